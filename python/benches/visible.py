"""Times `Planner.visible` against tcod's symmetric shadow casting.

    pip install ./python tcod
    python python/benches/visible.py [SEED]

Each side gets its map ready beforehand, and gives a bool array of the whole map for each place.
The two differ in what a corner hides, so the table also shows how many cells each one saw.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

import gridwright as gw

Mask = NDArray[np.bool_]
Place = tuple[int, int]


def maps(rng: np.random.Generator) -> Iterator[tuple[str, Mask]]:
    """Maps of a roguelike's size and larger, with True for open ground."""
    for shape in (50, 80), (256, 256):
        size = f"{shape[1]}×{shape[0]}"
        rows, cols = np.indices(shape)
        is_wall = (rows % 16 == 0) | (cols % 16 == 0)
        yield f"{size}, open", np.ones(shape, bool)
        yield f"{size}, pillars", rng.random(shape) > 0.05
        yield f"{size}, rooms", ~is_wall | (rng.random(shape) < 0.1)


def measure(cast: Callable[[Place], Mask], places: list[Place]) -> float:
    """The mean processor time of a call, in microseconds."""
    began = time.process_time()
    for place in places:
        cast(place)
    return 1e6 * (time.process_time() - began) / len(places)


def main() -> None:
    """Prints the table."""
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else 1)
    print("| Map | Range | Gridwright, µs | tcod, µs | Ratio | Cells seen |")
    for name, ground in maps(rng):
        planner = gw.Planner(ground)
        places = [(row, col) for row, col in rng.choice(np.argwhere(ground), 300).tolist()]
        for reach in 8, 20, 60:
            algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
            casts: list[Callable[[Place], Mask]] = [
                partial(planner.visible, range=reach),
                partial(tcod.map.compute_fov, ground, radius=reach, algorithm=algorithm),
            ]
            ours, theirs = np.min([[measure(cast, places) for cast in casts] for _ in range(3)], 0)
            seen = " and ".join(f"{np.mean([c(p).sum() for p in places]):.0f}" for c in casts)
            print(
                f"| {name} | {reach} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.2f}× | {seen} |"
            )


if __name__ == "__main__":
    main()
