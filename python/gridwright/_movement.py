"""Checks of the arguments that say how the agent moves."""

from collections.abc import Callable, Mapping

from gridwright._arguments import number, whole
from gridwright._places import Pair, place_list


def _corners(name: str, value: object) -> tuple[Pair, Pair]:
    corners = place_list(name, list(value) if isinstance(value, tuple) else value)
    if len(corners) != 2:
        raise ValueError(f"{name} must be two opposite corners, such as ((0, 0), (9, 9))")
    return corners[0], corners[1]


_CHECKS: dict[str, Callable[[str, object], object]] = {
    "moves": lambda _, value: str(value),
    "diagonals": lambda _, value: str(value),
    "radius": number,
    "size": lambda name, value: whole(name, value, 1, 10_000_000),
    "clearance": number,
    "clearance_weight": number,
    "margin": number,
    "within": _corners,
}


def checked_movement(given: Mapping[str, object]) -> dict[str, object]:
    """Every argument of the movement, with None for those that were not given."""
    for name in given.keys() - _CHECKS.keys():
        raise TypeError(f"unexpected argument {name!r}; the movement has {', '.join(_CHECKS)}")
    return {
        name: None if given.get(name) is None else check(name, given[name])
        for name, check in _CHECKS.items()
    }


def for_one_call(given: Mapping[str, object]) -> dict[str, object] | None:
    """The same, or None if the call keeps the planner's own movement."""
    return checked_movement(given) if given else None
