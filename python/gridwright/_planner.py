"""Cheapest routes over a grid of costs, with obstacles."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _native
from gridwright._arguments import number, numbers, optional_whole, whole
from gridwright._route import Route

Place: TypeAlias = Sequence[float] | NDArray[Any]
Places: TypeAlias = Sequence[Place] | NDArray[Any]
_Pair: TypeAlias = tuple[float, float]

# The types that the native code reads as they are. Any other is converted first.
_NATIVE_TYPES = [np.dtype(name) for name in ("float32", "float64", "uint8", "int32", "int64")]
# An obstacle's fields that hold a place, by their names here and in a world file.
_PLACE_FIELDS = {"at": "at", "from_": "from", "to": "to"}


@dataclass(frozen=True)
class Explanation:
    """Why there is no path. Obstacles are named by their index in `Planner.obstacles`.

    Attributes:
        barrier: The obstacles that close the way. It is empty if the grid alone closes it.
        remove: Each obstacle whose removal alone opens the way, with the cost, cheapest first.
        complete: False if the work reached its limit, so that `remove` may lack some.
    """

    barrier: list[int]
    remove: list[tuple[int, float]]
    complete: bool


class Planner:
    """Finds cheapest routes. A place is `(row, col)`, and one outside the grid raises `ValueError`.

    Args:
        costs: A 2-D array of any numeric or bool type and any layout, which is copied. It holds the
            cost of entering each cell, up to 1,000,000. 0, False, a negative number and inf are
            wall. With None the world is endless, and only obstacles are in the way.
        moves: 4 for straight steps, or 8 for diagonal ones too. A diagonal step costs √2 times the
            cell that it enters, and needs both cells beside it to be passable.
        margin: The agent keeps more than this far from every blocked cell, centre to centre.
        within: Two opposite corners of a box that the agent stays in. Both are inside it.

    >>> planner = Planner([[1, 1, 1], [1, 0, 1], [1, 5, 1]])
    >>> route = planner.path((1, 0), (1, 2))
    >>> route.cost, route.points.tolist()
    (4.0, [[1, 0], [0, 0], [0, 1], [0, 2], [1, 2]])
    >>> planner.set_cost((0, 1), 0)
    >>> planner.path((1, 0), (1, 2)).cost
    8.0
    """

    _marked: Mapping[str, _Pair] = {}

    def __init__(
        self,
        costs: ArrayLike | None = None,
        moves: int = 4,
        *,
        margin: float = 0,
        within: Places | None = None,
    ) -> None:
        grid = None if costs is None else _costs(costs)
        self._planner = _native.Planner(grid, _movement(moves, margin, within))

    @classmethod
    def load(
        cls,
        file: str | PathLike[str],
        *,
        world: str | PathLike[str] | None = None,
        legend: Mapping[Any, float | str] | None = None,
        layer: str | None = None,
        map: str | None = None,
        places: Sequence[str] = (),
        skip_rows: int | None = None,
        skip_columns: int | None = None,
        decimal: str | None = None,
        metres: bool = False,
        moves: int | None = None,
        margin: float | None = None,
        within: Places | None = None,
    ) -> "Planner":
        """Opens a grid file or a world file.

        A file that could be read in two ways raises `ValueError`, which names the arguments that
        settle it.

        Args:
            file: A Moving AI `.map`, a `.txt` picture, `.csv`, `.tsv`, `.npy`, `.png`, `.pgm`,
                `.bmp`, a ROS map's `.yaml`, Tiled's `.tmx` or `.tmj`, LDtk's `.ldtk`,
                or a world's `.json`.
            world: A world file whose obstacles lie on top of the grid file.
            legend: Meanings for the file's symbols, such as `{"~": 5, 3: "wall", "unknown": 10}`.
            layer: The layer of a Tiled or LDtk file, if it has several.
            map: The level of an LDtk project, if it has several.
            places: Symbols that each occur once in a text grid, such as `["S", "E"]`. Their cells
                are free, and `Planner.places` tells where they are.
            skip_rows: How many lines stand above the cells of a table. With 0 it has no header.
            skip_columns: How many columns of labels stand before its cells.
            decimal: Its decimal mark, "." or ",".
            metres: With a ROS map, places are `(x, y)` in metres in the map's own frame, where y
                points up. Margins, ranges and costs of routes are then in metres too.
            moves: As for `Planner`. The default is the world file's, or 4.
            margin: As for `Planner`. The default is the world file's, or 0.
            within: As for `Planner`. The default is the world file's, or no box.
        """
        is_world = world is None and Path(file).suffix.lower() == ".json"
        is_world = is_world and not _native.Planner.is_grid_file(file)
        reading: dict[str, object] = {
            "legend": [f"{symbol}={meaning}" for symbol, meaning in dict(legend or {}).items()],
            "layer": None if layer is None else str(layer),
            "map": None if map is None else str(map),
            "places": [str(symbol) for symbol in places],
            "skip_rows": optional_whole("skip_rows", skip_rows),
            "skip_columns": optional_whole("skip_columns", skip_columns),
            "decimal": None if decimal is None else str(decimal),
        }
        planner = cls.__new__(cls)
        planner._planner, marked, doubts = _native.Planner.load(
            file if is_world else world,
            None if is_world else file,
            reading,
            bool(metres),
            _movement(moves, margin, within),
        )
        planner._marked = {symbol: planner._planner.places.place_of(xy) for symbol, xy in marked}
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        return planner

    def save(self, file: str | PathLike[str], *, force: bool = False) -> None:
        """Writes the grid, the obstacles and the movement as one world file.

        Without `force`, it raises FileExistsError if the file holds anything but a world.
        """
        self._planner.save(file, bool(force))

    @property
    def places(self) -> dict[str, _Pair]:
        """The place of each symbol that `load` was given in `places`."""
        return dict(self._marked)

    @property
    def shape(self) -> tuple[int, int] | None:
        """The grid's rows and columns, or None if the world is endless."""
        return self._planner.places.shape

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A read-only copy of the grid's costs, with inf for wall and water, but no obstacles."""
        if self.shape is None:
            return None
        costs = self._planner.costs().reshape(self.shape)
        costs.flags.writeable = False
        return costs

    def set_cost(self, place: Place, cost: float) -> None:
        """Changes one cell of the grid. A cost of 0 makes it wall."""
        self._planner.set_cost(_place("place", place), number("cost", cost))

    @property
    def obstacles(self) -> list[dict[str, Any]]:
        """The obstacles, each as the arguments of `add_obstacle`."""
        places = self._planner.places
        obstacles: list[dict[str, Any]] = json.loads(self._planner.obstacles())["obstacles"]
        for obstacle in obstacles:
            for name, key in _PLACE_FIELDS.items():
                if key in obstacle:
                    obstacle[name] = places.place_of(obstacle.pop(key))
            if "range" in obstacle:
                obstacle["range"] = places.length_of(obstacle["range"])
        return obstacles

    def add_obstacle(self, type: str, **fields: object) -> int:
        """Adds an obstacle, and returns its index. The fields are those of a world file.

        | type | fields |
        |---|---|
        | "guard" | at, and perhaps name |
        | "fence" | from_, to |
        | "sensor" | at, range |
        | "camera" | at, facing |
        | "spotlight" | at, facing, range |
        | "quicksand" | at, range, depth, and perhaps seed |

        `facing` is "N", "S", "E" or "W", where north is towards row 0.

        >>> planner = Planner()
        >>> planner.add_obstacle("fence", from_=(-2, 1), to=(5, 1))
        0
        >>> planner.path((0, 0), (0, 2)).cost
        8.0
        """
        places = self._planner.places
        obstacle: dict[str, object] = {"type": str(type)}
        for name, value in fields.items():
            if name in _PLACE_FIELDS or name in _PLACE_FIELDS.values():
                obstacle[name.rstrip("_")] = places.xy_of(_place(name, value))
            elif name == "range":
                obstacle[name] = places.cells_of(number(name, value))
            else:
                obstacle[name] = value if isinstance(value, str) else numbers(name, value).tolist()
        try:
            text = json.dumps({"obstacles": [obstacle]}, allow_nan=False)
        except ValueError:
            raise ValueError("an obstacle's numbers must be finite") from None
        return self._planner.add_obstacle(text)

    def remove_obstacle(self, index: int) -> None:
        """Removes an obstacle. Those after it move down by one."""
        self._planner.remove_obstacle(whole("index", index))

    def path(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
        nearest: bool = False,
        fewest_turns: bool = False,
    ) -> Route | None:
        """A cheapest route, or None if there is none or an end is blocked.

        Args:
            start: Where to start. Without any places, a loaded world's own are taken. Either end
                may be a symbol among `Planner.places`.
            objective: Where to go. Of several places, the route leads to the cheapest.
            via: Places to pass through, in order.
            nearest: If no objective can be reached, go to the reachable cell that is closest to
                one. The objective may then be outside the grid.
            fewest_turns: Among the cheapest routes, take one with the fewest turns.
        """
        places = _question(self._named(start), self._named(objective), via)
        route = self._planner.path(places, bool(nearest), bool(fewest_turns))
        return None if route is None else Route(self._planner, route)

    def paths(
        self,
        starts: Places,
        objectives: Places,
        *,
        nearest: bool = False,
        fewest_turns: bool = False,
    ) -> list[Route | None]:
        """The route from each start to the objective at the same index. It uses every core.

        Both are (n, 2) arrays or lists of places. An error gives the index of its pair.
        """
        froms, tos = _places("starts", starts), _places("objectives", objectives)
        if len(froms) != len(tos):
            raise ValueError(f"there are {len(froms)} starts, but {len(tos)} objectives")
        pairs = list(zip(froms, tos, strict=True))
        routes = self._planner.paths(pairs, bool(nearest), bool(fewest_turns))
        return [None if route is None else Route(self._planner, route) for route in routes]

    def distances(
        self, starts: Place | Places, *, limit: float | None = None
    ) -> NDArray[np.float64]:
        """The cost of reaching every cell from the nearest start, with inf where there is no path.

        The array has the grid's shape. An endless world needs `within`, and the array is then that
        box. A cell that costs more than `limit` to reach is inf too, and so is a blocked start.
        """
        costs, (top, left) = self._planner.distances(_starts(starts), _limit(limit))
        if self.shape is None or costs.shape == self.shape:
            return costs
        whole_grid = np.full(self.shape, np.inf)
        whole_grid[top : top + costs.shape[0], left : left + costs.shape[1]] = costs
        return whole_grid

    def directions(self, place: Place) -> list[str] | None:
        """The safe steps from a place, such as `["N", "E"]`, or None if it is blocked itself."""
        return self._planner.directions(_place("place", place))

    def explain(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
    ) -> Explanation | None:
        """Why `path` finds no route and what to remove, or None if it finds one."""
        explanation = self._planner.explain(
            _question(self._named(start), self._named(objective), via)
        )
        return None if explanation is None else Explanation(*explanation)

    def _named(self, place: object) -> object:
        if isinstance(place, str) and place not in self._marked:
            raise ValueError(f"{place!r:.40} is not among the symbols given to load(places=...)")
        return self._marked[place] if isinstance(place, str) else place

    def __repr__(self) -> str:
        return "<Planner endless>" if self.shape is None else "<Planner {}×{}>".format(*self.shape)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._planner.to_json(), self._planner.places.metres, *self._marked.items()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._planner = _native.Planner.from_json(*state[:2])
        self._marked = dict(state[2:])

    def _repr_svg_(self) -> str:
        return self._planner.to_svg(None)


# A pickle names this module, so it must be one that stays.
Planner.__module__ = Explanation.__module__ = "gridwright"


def _costs(costs: object) -> NDArray[Any]:
    if isinstance(costs, str | PathLike):
        raise ValueError("costs must be an array; to open a file, call Planner.load")
    array = numbers("costs", costs)
    if array.ndim != 2:
        raise ValueError(f"costs must have two dimensions, not the shape {array.shape}")
    _native.Planner.check_shape(*array.shape)
    if array.dtype == np.bool_:
        array = array.astype(np.uint8)
    dtype = array.dtype if array.dtype in _NATIVE_TYPES else np.float64
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def _movement(
    moves: object, margin: object, within: object
) -> tuple[str | None, float | None, tuple[_Pair, _Pair] | None]:
    # A box is always two corners, so a tuple of two arrays is no result of np.nonzero here.
    within = list(within) if isinstance(within, tuple) else within
    corners = None if within is None else _places("within", within)
    if corners is not None and len(corners) != 2:
        raise ValueError("within must be two opposite corners, such as ((0, 0), (9, 9))")
    return (
        None if moves is None else str(moves),
        None if margin is None else number("margin", margin),
        None if corners is None else (corners[0], corners[1]),
    )


def _place(name: str, place: object) -> _Pair:
    array = numbers(name, place)
    if array.shape != (2,):
        raise ValueError(f"{name} must be one place, as two numbers, not {place!r:.40}")
    first, second = array.tolist()
    return first, second


def _places(name: str, places: object, *, or_one: bool = False) -> list[_Pair]:
    if _is_two_arrays(places):
        raise ValueError(
            f"{name} is a tuple of two arrays, which may be the rows and the columns that "
            "np.nonzero gives; pass np.argwhere(mask), or a list of places"
        )
    array = numbers(name, places)
    if array.shape != (0,) and array.shape[1:] != (2,) and not (or_one and array.shape == (2,)):
        raise ValueError(f"{name} must be places, in the shape (n, 2), not {array.shape}")
    return [(first, second) for first, second in array.reshape(-1, 2).tolist()]


def _is_two_arrays(value: object) -> bool:
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and all(isinstance(part, np.ndarray) and part.ndim == 1 for part in value)
    )


def _starts(starts: object) -> list[_Pair]:
    places = _places("starts", starts, or_one=True)
    if not places:
        raise ValueError("give at least one start")
    return places


def _limit(limit: object) -> float | None:
    return None if limit is None else number("limit", limit)


def _question(
    start: object, objective: object, via: object
) -> tuple[_Pair, list[_Pair], list[_Pair]] | None:
    waypoints = _places("via", via, or_one=True)
    if start is None and objective is None and not waypoints:
        return None
    if start is None or objective is None:
        raise ValueError("give both a start and an objective")
    return _place("start", start), _places("objective", objective, or_one=True), waypoints
