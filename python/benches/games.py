"""Times `Games` against pgx's `connect_four`, in steps for each second of processor time.

    pip install ./python pgx
    python python/benches/games.py

Both replay the same random plays. A step includes the planes, the masks and a new start for each
finished game, and leaves out the choice of the plays.
"""

import time

import jax
import numpy as np
import pgx
from numpy.typing import NDArray
from pgx.experimental import auto_reset

import gridwright as gw

GAMES = 4096
STEPS = 500


def random_actions(game: str) -> list[NDArray[np.int64]]:
    """The legal actions of each step."""
    games, random, steps = gw.Games(game, GAMES), np.random.default_rng(1), []
    for _ in range(STEPS):
        steps.append((random.random(games.masks.shape) * games.masks).argmax(axis=1))
        games.step(steps[-1])
    return steps


def ours(game: str, steps: list[NDArray[np.int64]]) -> tuple[float, gw.Games]:
    """Our steps a second, and the games at the end."""
    games, began = gw.Games(game, GAMES), time.process_time()
    for actions in steps:
        games.step(actions)
        _ = games.planes, games.masks
    return GAMES * STEPS / (time.process_time() - began), games


def theirs(steps: list[NDArray[np.int64]]) -> tuple[float, NDArray[np.bool_]]:
    """The peer's steps a second once it is compiled, and its planes at the end."""
    env = pgx.make("connect_four")
    keys = jax.random.split(jax.random.PRNGKey(1), GAMES)
    state = jax.jit(jax.vmap(env.init))(keys)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    on_device = [jax.numpy.asarray(actions) for actions in steps]
    jax.block_until_ready(step(state, on_device[0], keys))
    began = time.process_time()
    for actions in on_device:
        state = step(state, actions, keys)
    jax.block_until_ready(state)
    return GAMES * STEPS / (time.process_time() - began), np.asarray(state.observation)


def main() -> None:
    """Prints each rate."""
    steps = random_actions("connect4")
    (rate, games), (peer_rate, planes) = ours("connect4", steps), theirs(steps)
    if not np.array_equal(games.planes, planes):
        raise SystemExit("the planes differ")
    print(
        f"Connect 4: {rate / 1e6:.1f} million; pgx: {peer_rate / 1e6:.2f}; {rate / peer_rate:.1f}×"
    )
    print(f"LineUp: {ours('lineup', random_actions('lineup'))[0] / 1e6:.1f} million")


if __name__ == "__main__":
    main()
