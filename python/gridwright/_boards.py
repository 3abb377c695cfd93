"""Boards as other programs hold them, turned into the solver's 0, 1 and 2."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Stands for a value that no board may hold.
_OTHER = 3


def as_cells(
    boards: NDArray[Any], to_move: int | None, bottom_first: bool, *, is_batch: bool
) -> NDArray[np.uint8]:
    """Boards with 1 for the first player, 2 for the second and the top row first.

    Each board is a flat list, a grid, or a grid with two planes on its first or its last axis.
    """
    if boards.ndim == 4 and 2 in (boards.shape[1], boards.shape[3]):
        planes = np.moveaxis(boards, 3 if boards.shape[3] == 2 else 1, 0)
        sides, marks = planes == 1, (0, 1)
        is_valid = (sides | (planes == 0)).all(axis=0) & ~sides.all(axis=0)
        # PettingZoo and pgx put the player to move first.
        to_move = to_move or 0
    elif boards.ndim in (2, 3):
        marks = (1, -1) if (boards == -1).any() else (1, 2)
        sides = np.stack([boards == mark for mark in marks])
        is_valid = sides.any(axis=0) | (boards == 0)
    else:
        each = "each board" if is_batch else "a board"
        raise ValueError(
            f"{each} must have the shape (rows, cols) or (rows, cols, 2), not {boards.shape[1:]}"
        )
    cells = np.where(is_valid, sides[0] + np.uint8(2) * sides[1], np.uint8(_OTHER))
    if marks != (1, 2) or to_move == 2:
        swaps = _second_mark_began(sides, marks, to_move, is_batch)
        cells[swaps] = np.array([0, 2, 1, _OTHER], np.uint8)[cells[swaps]]
    if bottom_first and cells.ndim == 2:
        raise ValueError("bottom_first needs rows, so reshape the flat board")
    return np.ascontiguousarray(cells[:, ::-1] if bottom_first else cells)


def _second_mark_began(
    sides: NDArray[np.bool_], marks: tuple[int, int], to_move: int | None, is_batch: bool
) -> NDArray[np.bool_]:
    """The player with more discs began. With equal counts, the player to move did."""
    one, other = sides.sum(axis=tuple(range(2, sides.ndim)))
    is_open = (one == other) & (one > 0)
    if to_move not in marks and is_open.any():
        place = f"at index {is_open.argmax()}: " if is_batch else ""
        raise ValueError(
            f"{place}both players have as many discs, so say whose turn it is, "
            f"with to_move={marks[0]} or to_move={marks[1]}"
        )
    began: NDArray[np.bool_] = (other > one) | (is_open & (to_move == marks[1]))
    return began
