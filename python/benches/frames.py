"""Times a game's frame against pyastar2d: 200 units replan on a 256 by 256 level of rooms.

    pip install ./python pyastar2d
    python python/benches/frames.py [--seed N] [--frames N]

A time is the median processor time of a frame, over all threads, on a planner that is new in the
first frame. The last rows time one path on a new planner, on 500 by 500 cells.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pyastar2d
from numpy.typing import NDArray

import gridwright as gw

Array: TypeAlias = NDArray[Any]
Door: TypeAlias = list[tuple[int, int]]
Row: TypeAlias = tuple[str, float, float]


def rooms(rng: np.random.Generator) -> tuple[Array, list[Door]]:
    """Rooms of 16 cells, with a door in every wall and a pillar in half of them."""
    costs, doors = np.ones((256, 256), np.float32), list[Door]()
    costs[::16, :] = costs[:, ::16] = 0
    for row in range(0, 256, 16):
        for col in range(0, 256, 16):
            width = int(rng.integers(1, 6))
            down, along = (int(n) for n in rng.integers(2, 15 - width, 2))
            doors += [[(row + down + i, col) for i in range(width)]] * bool(col)
            doors += [[(row, col + along + i) for i in range(width)]] * bool(row)
            costs[row + 7 : row + 9, col + 7 : col + 9] = rng.random() < 0.5
    for door in doors:
        costs[tuple(np.transpose(door))] = 1
    return costs, doors


def milliseconds(work: Callable[[], object], runs: int) -> float:
    """The median processor time, over all threads."""
    times = []
    for _ in range(runs):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def peer_paths(costs: Array, pairs: Array, moves: int) -> Callable[[], object]:
    """A call that has pyastar2d find a path for each pair of places."""
    weights = np.where(costs > 0, costs, np.inf).astype(np.float32)
    ends = [(tuple(start), tuple(goal)) for start, goal in pairs.tolist()]
    return lambda: [pyastar2d.astar_path(weights, *pair, moves == 8) for pair in ends]


def frames(rng: np.random.Generator, count: int) -> Iterator[Row]:
    """Each kind of frame. The peer's time is always that of the still level."""
    costs, doors = rooms(rng)
    starts, goals = rng.integers(0, 16, (2, 200, 2)) * 16 + rng.choice([4, 11], (2, 200, 2))

    def frame(grid: Array, changes: int, ends: Array = goals, margin: float = 0) -> float:
        planner = gw.Planner(grid, moves=8, margin=margin)

        def work() -> None:
            for door in rng.integers(0, len(doors), changes):
                cost = int(rng.random() < 0.8)
                for cell in doors[door]:
                    planner.set_cost(cell, cost)
            planner.paths(starts, ends, nearest=grid is sealed)

        return milliseconds(work, count)

    odd, sealed, one_goal = costs.copy(), costs.copy(), np.array([132, 132])
    odd[3, 3] = 1.5
    sealed[[128, 144], 128:145] = sealed[128:145, [128, 144]] = 0
    mud = np.where((rng.random(costs.shape) < 0.3) & (costs > 0), 3, costs)
    peer = milliseconds(peer_paths(costs, np.stack([starts, goals], 1), 8), 3)
    yield "Still", frame(costs, 0), peer
    yield "Still, one cell costs 1.5", frame(odd, 0), peer
    yield "Ten doors change", frame(costs, 10), peer
    yield "Doors, with mud", frame(mud, 10), peer
    yield "Doors, with a margin", frame(costs, 10, margin=1), peer
    yield "Doors, with one goal", frame(costs, 10, one_goal), peer
    yield "A sealed goal, with `nearest`", frame(sealed, 0, one_goal), peer


def first_paths(rng: np.random.Generator) -> Iterator[Row]:
    """One path on a new planner, as the mean over 40 pairs of free cells."""

    def ours(costs: Array, pairs: Array, moves: int) -> object:
        return [gw.Planner(costs, moves).path(*pair) is None for pair in pairs]

    for name, drawn in [
        ("whole costs 1 to 9", rng.integers(1, 10, (500, 500))),
        ("real costs 1 to 10", rng.uniform(1, 10, (500, 500))),
        ("walls and mud", rng.choice([0, 0, 1, 1, 1, 1, 1, 1, 3, 5], (500, 500))),
    ]:
        costs, pairs = drawn.astype(np.float32), rng.choice(np.argwhere(drawn), (40, 2))
        for moves in (4, 8):
            calls = partial(ours, costs, pairs, moves), peer_paths(costs, pairs, moves)
            own, peer = (milliseconds(call, 1) / len(pairs) for call in calls)
            yield f"First path, {name}, {moves} moves", own, peer


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description="Times a game's frame against pyastar2d.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--frames", type=int, default=9)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    print("| Work | Gridwright, ms | pyastar2d, ms | Times as fast |\n|---|--:|--:|--:|")
    for name, own, peer in [*frames(rng, options.frames), *first_paths(rng)]:
        print(f"| {name} | {own:.1f} | {peer:.1f} | {peer / own:.1f} |")


if __name__ == "__main__":
    main()
