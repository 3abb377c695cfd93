"""Checks of places, and of sets of cells."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwright._arguments import number, numbers

Place: TypeAlias = Sequence[float] | NDArray[Any]
Places: TypeAlias = Sequence[Place] | NDArray[Any]
Pair: TypeAlias = tuple[float, float]
Slices: TypeAlias = slice | tuple[slice | int, ...]


def one_place(name: str, place: object) -> Pair:
    """The value, if it is two numbers."""
    # NumPy takes longer to look at a pair than a small view takes to cast.
    if type(place) is tuple and len(place) == 2 and type(place[0]) is type(place[1]) is int:
        return number(name, place[0]), number(name, place[1])
    array = numbers(name, place)
    if array.shape != (2,):
        raise ValueError(f"{name} must be one place, as two numbers, not {place!r:.40}")
    first, second = array.tolist()
    return first, second


def place_array(name: str, places: object, *, or_one: bool = False) -> NDArray[np.float64]:
    """The value as a contiguous (n, 2) array."""
    if _is_two_arrays(places):
        raise ValueError(
            f"{name} is a tuple of two arrays, which may be the rows and the columns that "
            "np.nonzero gives; pass np.argwhere(mask), or a list of places"
        )
    array = numbers(name, places)
    if array.dtype == np.bool_:
        raise ValueError(f"{name} must be places, not a mask; pass np.argwhere(mask)")
    if array.shape != (0,) and array.shape[1:] != (2,) and not (or_one and array.shape == (2,)):
        raise ValueError(f"{name} must be places, in the shape (n, 2), not {array.shape}")
    return np.require(array.reshape(-1, 2), np.float64, ["C_CONTIGUOUS", "ALIGNED"])


def place_list(name: str, places: object, *, or_one: bool = False) -> list[Pair]:
    """The value as a list of pairs."""
    return [(first, second) for first, second in place_array(name, places, or_one=or_one).tolist()]


def has_slices(index: object) -> bool:
    """Whether an index is a slice, or a tuple with one."""
    return any(isinstance(part, slice) for part in (index if isinstance(index, tuple) else [index]))


def positions(shape: tuple[int, int], index: Any) -> NDArray[np.uint32]:  # noqa: ANN401
    """The cells that a mask or slices pick from a grid, counted row by row."""
    rows, cols = np.indices(shape, np.uint32, sparse=True)
    try:
        firsts, offsets = (np.broadcast_to(part, shape)[index] for part in (rows * shape[1], cols))
    except (IndexError, TypeError) as error:
        raise ValueError(f"the cells do not fit a grid of the shape {shape}: {error}") from None
    return np.asarray(firsts + offsets, np.uint32)


def whole_grid(
    field: tuple[NDArray[np.float64], tuple[int, int]], shape: tuple[int, int] | None
) -> NDArray[np.float64]:
    """The costs of a box as an array of the grid's shape, with inf around the box."""
    costs, (top, left) = field
    if shape is None or costs.shape == shape:
        return costs
    grid = np.full(shape, np.inf)
    grid[top : top + costs.shape[0], left : left + costs.shape[1]] = costs
    return grid


def _is_two_arrays(value: object) -> bool:
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and all(isinstance(part, np.ndarray) and part.ndim == 1 for part in value)
    )
