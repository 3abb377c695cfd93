"""A flow field, which leads many units after one search."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright import _native
from gridwright._arguments import number
from gridwright._places import Place, Places, place_array, whole_grid


class Flow:
    """The best step from every cell toward some goals. `Planner.flow` makes one.

    It keeps the map as it was then, so make a new one when a door opens or closes.

    >>> chase = Planner([[1, 1, 1, 1, 1]]).flow((0, 0))
    >>> chase.step([(0, 2), (0, 0)]).tolist()
    [[0, 1], [0, 0]]
    >>> chase.flee().step((0, 2)).tolist()
    [0, 3]
    """

    def __init__(self, flow: _native.Flow) -> None:
        self._flow = flow

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost to the best goal plus that goal's value, or inf if there is no way."""
        costs = whole_grid(self._flow.costs(), self._flow.places.shape)
        costs.flags.writeable = False
        return costs

    def step(self, places: Place | Places) -> NDArray[Any]:
        """Where each of n units is after one best step, as an (n, 2) array, or as one place.

        A unit stays in its cell if it has arrived, if it has no way or if that cell is blocked.
        Units do not block each other.
        """
        after = self._flow.step(place_array("places", places, or_one=True))
        return after[0] if np.asarray(places).shape == (2,) else after

    def flee(self, daring: float = 1.2) -> "Flow":
        """A flow that leads away from the goals, and past a pursuer if a corner is a trap.

        Args:
            daring: From 1 to 1,000. Every cell becomes a goal whose value is its cost times minus
                this. The greater it is, the sooner a cornered unit runs for more room.
        """
        return Flow(self._flow.flee(number("daring", daring)))


Flow.__module__ = "gridwright"
