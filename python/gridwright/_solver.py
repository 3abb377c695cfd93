"""The exact Connect Four solver."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _native
from gridwright._arguments import numbers, optional_whole
from gridwright._boards import as_cells
from gridwright._game import Game

Position: TypeAlias = str | Game | ArrayLike
Positions: TypeAlias = Iterable[Position] | ArrayLike


def solve(
    position: Position,
    *,
    weak: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    to_move: int | None = None,
    bottom_first: bool = False,
) -> int:
    """The exact score of a Connect Four position, for the player to move.

    The score is 0 for a draw, positive for a win and negative for a loss. It is further from 0
    the sooner the game ends: a win with the nth disc on the grid scores `1 + (cells - n) // 2`.

    Args:
        position: A string in any of the command line's notations, a `Game` of Connect 4, or a
            (rows, cols) array with 0 for empty, and either 1 and 2 or 1 and -1 for the players. A
            flat list of all cells, as Kaggle's ConnectX gives, will do too, and so will two planes
            on the first or the last axis, as PettingZoo and pgx give them.
        weak: Find only who wins, as 1, 0 or -1, which is quicker.
        rows: The grid's rows, for a position that has no size of its own. The default is 6.
        cols: The grid's columns, in the same way. The default is 7.
        to_move: Whose turn it is where both players have as many discs, as their value in the array
            or the index of their plane. The default is 1 of 1 and 2, and plane 0. A board of 1 and
            -1 has no default.
        bottom_first: Whether an array starts with its bottom row, and not its top one.

    >>> solve("4453"), solve("4453", weak=True), solve(np.zeros((6, 7)))
    (-2, -1, 1)
    """
    request = _request(rows, cols, weak, analyze=False, is_batch=False)
    return _one(request, position, to_move, bottom_first)[0] or 0


def analyze(
    position: Position,
    *,
    weak: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    to_move: int | None = None,
    bottom_first: bool = False,
) -> list[int | None]:
    """The score that each column gives the player to move, or None for a full column.

    The arguments are those of `solve`.

    >>> analyze("4453")
    [-5, -5, -2, -3, -4, -2, -2]
    """
    request = _request(rows, cols, weak, analyze=True, is_batch=False)
    return _one(request, position, to_move, bottom_first)


def solve_many(
    positions: Positions,
    *,
    weak: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    to_move: int | None = None,
    bottom_first: bool = False,
) -> NDArray[np.int32]:
    """The scores of many positions, as an (n,) array. It uses every core.

    `positions` is an array of n boards, or any iterable of what `solve` takes. If one is
    invalid, nothing is solved, and the error gives its index.

    >>> solve_many(["4453", "empty"]).tolist()
    [-2, 1]
    """
    request = _request(rows, cols, weak, analyze=False, is_batch=True)
    return _many(request, positions, to_move, bottom_first)[0]


def analyze_many(
    positions: Positions,
    *,
    weak: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    to_move: int | None = None,
    bottom_first: bool = False,
) -> NDArray[np.float64]:
    """The score of each column of many positions, as an (n, cols) array with NaN for a full column.

    The arguments are those of `solve_many`. `np.nanargmax(scores, axis=1)` gives a best column.

    >>> analyze_many(["444444"], weak=True).tolist()
    [[-1.0, 0.0, 1.0, nan, 1.0, 0.0, -1.0]]
    """
    request = _request(rows, cols, weak, analyze=True, is_batch=True)
    scores, width = _many(request, positions, to_move, bottom_first)
    return np.where(scores == _native.FULL_COLUMN, np.nan, scores).reshape(-1, width)


def _request(
    rows: object, cols: object, weak: object, *, analyze: bool, is_batch: bool
) -> _native.Request:
    size = optional_whole("rows", rows), optional_whole("cols", cols)
    return _native.Request(*size, analyze, bool(weak), is_batch)


def _one(
    request: _native.Request, position: object, to_move: int | None, bottom_first: bool
) -> list[int | None]:
    if isinstance(position, str):
        return request.of_text(position)
    scores, _ = request.of_items([_item(position, to_move, bottom_first)])
    return [None if score == _native.FULL_COLUMN else score for score in scores.tolist()]


def _many(
    request: _native.Request, positions: object, to_move: int | None, bottom_first: bool
) -> tuple[NDArray[np.int32], int]:
    """The scores of all positions in a row, and how many each has."""
    # A data frame or a tensor does not iterate as an array does.
    if hasattr(positions, "__array__"):
        positions = array = np.asanyarray(positions)
        if array.dtype.kind not in "OUT" or array.ndim == 0:
            cells = as_cells(numbers("the boards", array), to_move, bottom_first, is_batch=True)
            flat = cells.reshape(len(cells), math.prod(cells.shape[1:]))
            return request.of_boards(flat, _shape(cells.shape[1:]))
    if isinstance(positions, str | bytes) or not isinstance(positions, Iterable):
        raise ValueError("give a list or an array of positions, or call solve or analyze for one")
    items = []
    for index, position in enumerate(positions):
        try:
            items.append(_item(position, to_move, bottom_first))
        except ValueError as error:
            raise ValueError(f"at index {index}: {error}") from None
    return request.of_items(items)


def _item(
    position: object, to_move: int | None, bottom_first: bool
) -> str | tuple[bytes, tuple[int, int] | None]:
    """A position's text, or its cells and their shape."""
    if isinstance(position, str):
        return position.encode(errors="replace").decode()
    if isinstance(position, Game):
        if position.name != "connect4":
            raise ValueError("the solver is for Connect 4; for LineUp use the game's values()")
        return str(position)
    board = numbers("a board", position)
    if board.ndim == 0:
        raise ValueError(f"a position is a string or a (rows, cols) array, not {position!r:.40}")
    cells = as_cells(board[np.newaxis], to_move, bottom_first, is_batch=False)[0]
    return cells.tobytes(), _shape(cells.shape)


def _shape(shape: tuple[int, ...]) -> tuple[int, int] | None:
    return (shape[0], shape[1]) if len(shape) == 2 else None
