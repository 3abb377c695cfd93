"""Checks of arguments, so that a bad one raises `ValueError` with its name."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST = 2**63 - 1
_HOUR_MS = 3_600_000


def whole(name: str, value: object, least: int = 0, most: int = LARGEST) -> int:
    """The value, if it is a whole number in the range."""
    if (
        isinstance(value, int | np.integer)
        and not isinstance(value, bool)
        and least <= int(value) <= most
    ):
        return int(value)
    upto = "up" if most == LARGEST else f"to {most}"
    raise ValueError(f"{name} must be a whole number from {least} {upto}, not {value!r:.40}")


def optional_whole(name: str, value: object) -> int | None:
    """The value, if it is None or a whole number from 0."""
    return None if value is None else whole(name, value)


def milliseconds(time_ms: object) -> int:
    """The engine's time, if it is at most an hour."""
    return whole("time_ms", time_ms, 1, _HOUR_MS)


def engine_arguments(level: object, time_ms: object, seed: object) -> tuple[str, int, int]:
    """A level, its time and its seed, which is drawn if it is None."""
    seed = secrets.randbits(32) if seed is None else whole("seed", seed, most=2**64 - 1)
    return str(level), milliseconds(time_ms), seed


def number(name: str, value: object) -> float:
    """The value, if it is one real number."""
    if isinstance(value, int | float) and abs(value) <= LARGEST:
        return float(value)
    array = numbers(name, value)
    if array.ndim != 0:
        raise ValueError(f"{name} must be one number")
    return float(array)


def numbers(name: str, value: object) -> NDArray[Any]:
    """The value as an array of real numbers or booleans, without a copy if it is one."""
    if _has_mask(value):
        raise ValueError(f"{name} has a mask, which would be ignored; use its filled() method")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be rectangular: {error}") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def _has_mask(value: object, depth: int = 3) -> bool:
    """Whether the value is a masked array, or a sequence with one among its rows."""
    if not isinstance(value, Sequence) or isinstance(value, str) or depth == 0:
        return isinstance(value, np.ma.MaskedArray)
    # Looking at the types first spares a call for each number of a long row.
    has_rows = any(issubclass(kind, Sequence | np.ndarray) for kind in set(map(type, value)))
    return has_rows and any(_has_mask(row, depth - 1) for row in value)
