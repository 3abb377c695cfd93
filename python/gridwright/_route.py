"""A route that the planner found."""

from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from gridwright import _native


class Route:
    """A cheapest route. As a string it is its runs, such as "3E2SE", where N is towards row 0.
    An H is a wait.

    With `moves="any"` it is straight legs, and its points and its string are its corners.

    In a notebook it draws itself, on its planner's world as that is now. A copy or a pickle
    keeps everything but that picture.
    """

    def __init__(self, planner: _native.Planner, route: _native.Route) -> None:
        self._planner = planner
        self._route = route

    @cached_property
    def cost(self) -> float:
        """The sum of the costs of the cells entered, times √2 for each diagonal step.

        A wait costs 1.
        """
        return self._route.cost

    @cached_property
    def points(self) -> NDArray[Any]:
        """An (n, 2) array of the place at each tick, from the start to the end."""
        return self._route.points()

    @cached_property
    def corners(self) -> NDArray[Any]:
        """An (n, 2) array of floats: the start, each place where it turns, and the end."""
        return self._route.corners()

    @cached_property
    def length(self) -> float:
        """How long it is, whatever the ground costs."""
        return self._route.length

    @cached_property
    def exact(self) -> bool:
        """Whether none costs less. It can be false for legs on uneven ground, or with a body."""
        return self._route.exact

    @cached_property
    def steps(self) -> int:
        """The number of steps."""
        return self._route.steps

    @cached_property
    def ticks(self) -> int:
        """The number of steps and waits, which is one less than the number of points."""
        return self._route.ticks

    @cached_property
    def seen(self) -> list[int]:
        """The ticks at which a lookout sees the agent, if `least_seen` allowed any."""
        return self._route.seen

    @cached_property
    def turns(self) -> int:
        """The number of changes of direction."""
        return self._route.turns

    @cached_property
    def status(self) -> str:
        """Either "found", or "nearest" if the route only ends as near as it can get."""
        return self._route.status

    @cached_property
    def escaped(self) -> bool:
        """Whether it starts too near a wall, and first gets clear."""
        return self._route.escaped

    @cached_property
    def _runs(self) -> str:
        return self._route.runs()

    def __str__(self) -> str:
        return self._runs

    def __repr__(self) -> str:
        return f"<Route {self.status}: cost {self.cost:.10g}, {self.steps} steps>"

    def __getstate__(self) -> dict[str, object]:
        names = ("cost", "points", "steps", "ticks", "seen", "turns", "status", "escaped", "_runs")
        return {name: getattr(self, name) for name in (*names, "corners", "length", "exact")}

    def _repr_svg_(self) -> str | None:
        return self._planner.to_svg(self._route) if hasattr(self, "_planner") else None


# A pickle names this module, so it must be one that stays.
Route.__module__ = "gridwright"
