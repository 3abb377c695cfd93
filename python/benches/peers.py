"""Times the package against bitbully, pyastar2d and tcod, and checks that the answers agree.

    pip install ./python bitbully pyastar2d tcod
    python python/benches/peers.py [--positions FILE ...] [--maps FILE ...]

Each pair gets the same NumPy array, in the type that the peer wants, and takes turns. A time runs
from that array to an answer in Python's terms, so it includes every conversion and preparation.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import bitbully
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import gridwright as gw

Array: TypeAlias = NDArray[Any]
Place: TypeAlias = tuple[int, int]
Call: TypeAlias = Callable[[], Any]

SIDE = 512
PATCH = 16


def race(name: str, rounds: Iterable[tuple[Call, Call]], agree: Callable[[Any, Any], bool]) -> None:
    """Times our call and the peer's in each round, and prints their means as a table's row."""
    seconds = []
    for calls in rounds:
        answers = []
        for call in calls:
            began = time.perf_counter()
            answers.append(call())
            seconds.append(time.perf_counter() - began)
        if not agree(*answers):
            raise SystemExit(f"{name}: the answers differ")
    ours, theirs = 1000 * np.reshape(seconds, (-1, 2)).mean(axis=0)
    print(f"| {name} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.3g}× |", flush=True)


def random_boards(count: int, discs: range, seed: int) -> Array:
    """Unfinished games of random play in which the player to move cannot win at once."""
    rng, boards = random.Random(seed), list[Array]()
    while len(boards) < count:
        game, length = gw.Game("connect4"), rng.choice(discs)
        while game.result == "ongoing" and len(game.moves) < length:
            game.play(rng.choice(game.legal_plays()))
        if game.result == "ongoing" and not bitbully.Board(game.board.tolist()).can_win_next():
            boards.append(game.board)
    return np.array(boards)


def read_boards(file: Path) -> Array:
    """The boards of a file of `POSITION SCORE` lines."""
    lines = file.read_text().splitlines()
    return np.array([gw.Game("connect4", position=line.split()[0]).board for line in lines])


def race_solvers(name: str, boards: Array, *, peer_has_book: bool = False) -> None:
    """bitbully has one thread, and we have every core and our book."""
    peer = bitbully.BitBully(opening_book="default" if peer_has_book else None)

    def theirs() -> list[int]:
        return [peer.mtdf(bitbully.Board(board)) for board in boards.tolist()]

    race(f"bitbully, {name}", [(partial(gw.solve_many, boards), theirs)], np.array_equal)


def grids(maps: list[Path], rng: np.random.Generator) -> Iterator[tuple[str, Array]]:
    """Two made-up grids and some Moving AI maps, each with 0 for wall."""
    patches = rng.choice([0, 1, 2, 3, 5, 9], (SIDE // PATCH,) * 2, p=[0.1, 0.4, 0.2, 0.1, 0.1, 0.1])
    yield "patches of ground", patches.repeat(PATCH, axis=0).repeat(PATCH, axis=1)
    yield "random costs", rng.integers(1, 10, (SIDE, SIDE))
    for file in maps:
        yield file.stem, np.isfinite(np.asarray(gw.Planner.load(file).costs))


def our_path(costs: Array, start: Place, end: Place) -> Array | None:
    """The points of a path, from a fresh planner."""
    route = gw.Planner(costs).path(start, end)
    return None if route is None else route.points


def our_field(costs: Array, start: Place) -> Array:
    """A field, from a fresh planner."""
    return gw.Planner(costs).distances([start])


def tcod_field(costs: Array, start: Place) -> Array:
    """A field, with the largest integer where there is no path."""
    field: Array = tcod.path.maxarray(costs.shape, dtype=np.int32)
    field[start] = 0
    tcod.path.dijkstra2d(field, costs, 1, None, out=field)
    return field


def race_planners(name: str, costs: Array, queries: int, rng: np.random.Generator) -> None:
    """Four-way queries between random free cells, and a tenth as many fields."""
    floats, integers = np.where(costs, costs, np.inf).astype(np.float32), costs.astype(np.int32)
    pairs = [(tuple(a), tuple(b)) for a, b in rng.choice(np.argwhere(costs), (queries, 2)).tolist()]

    def cost(points: Array | None) -> float | None:
        return None if points is None else float(floats[tuple(points[1:].T)].sum())

    def is_same_field(ours: Array, theirs: Array) -> bool:
        return np.array_equal(ours, np.where(theirs < np.iinfo(np.int32).max, theirs, np.inf))

    paths = [
        (partial(our_path, floats, *pair), partial(pyastar2d.astar_path, floats, *pair))
        for pair in pairs
    ]
    race(f"pyastar2d, {name}", paths, lambda ours, theirs: cost(ours) == cost(theirs))
    fields = [
        (partial(our_field, integers, start), partial(tcod_field, integers, start))
        for start, _ in pairs[::10]
    ]
    race(f"tcod, {name}", fields, is_same_field)


def main() -> None:
    """Runs every race."""
    parser = argparse.ArgumentParser(description="Times the package against its peers.")
    parser.add_argument("--positions", nargs="*", type=Path, default=[], help="solver test files")
    parser.add_argument("--maps", nargs="*", type=Path, default=[], help="Moving AI maps")
    parser.add_argument("--boards", type=int, default=1000, help="random boards; 0 for none")
    parser.add_argument("--queries", type=int, default=200, help="paths on each grid; 0 for none")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)

    print("| Peer and input | Gridwright, ms | Peer, ms | Ratio |\n|---|--:|--:|--:|")
    if options.boards:
        race_solvers("13 to 28 discs", random_boards(options.boards, range(13, 29), options.seed))
        # Each race needs its own boards, because our table keeps what it has proved.
        early = random_boards(options.boards // 10, range(8, 13), options.seed)
        race_solvers("8 to 12 discs", early[::2])
        race_solvers("8 to 12 discs, with its book", early[1::2], peer_has_book=True)
    for file in options.positions:
        race_solvers(file.stem, read_boards(file))
    if options.queries:
        for name, costs in grids(options.maps, rng):
            race_planners(name, costs, options.queries, rng)


if __name__ == "__main__":
    main()
