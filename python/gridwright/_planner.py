"""Cheapest routes over a grid of costs, with obstacles."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _native
from gridwright._arguments import number, numbers, optional_whole, whole
from gridwright._flow import Flow
from gridwright._movement import checked_movement, for_one_call
from gridwright._places import (
    Pair,
    Place,
    Places,
    Slices,
    has_slices,
    one_place,
    place_array,
    place_list,
    positions,
    whole_grid,
)
from gridwright._route import Route

# The types that the native code reads as they are. Any other is converted first.
_NATIVE_TYPES = [np.dtype(name) for name in ("float32", "float64", "uint8", "int32", "int64")]
# An obstacle's fields that hold a place, by their names here and in a world file.
_PLACE_FIELDS = {"at": "at", "from_": "from", "to": "to"}


@dataclass(frozen=True)
class Explanation:
    """Why there is no path. Obstacles are named by the numbers that `add_obstacle` gave.

    Attributes:
        barrier: The obstacles that close the way. It is empty if the grid alone closes it.
        remove: Each obstacle whose removal alone opens the way, with the cost, cheapest first.
        complete: False if the work reached its limit, so that `remove` may lack some.
        smallest: As few obstacles as open the way if all of them are removed.
    """

    barrier: list[int]
    remove: list[tuple[int, float]]
    complete: bool
    smallest: list[int] = field(default_factory=list, repr=False, compare=False)


class Planner:
    """Finds cheapest routes. A place is `(row, col)`, and one outside the grid raises `ValueError`.

    Args:
        costs: A 2-D array of any numeric or bool type and any layout, which is copied. It holds the
            cost of entering each cell, up to 1,000,000. 0, False, a negative number and inf are
            wall. With None the world is endless, and only obstacles are in the way.
        moves: 4 for straight steps, 8 for diagonal ones too, or "any" for legs at any angle, which
            in metres join the very places given. A diagonal step costs √2 times the cell that it
            enters.
        resolution: The side of a cell in metres. Row 0 is the top of the map, as in an image.
        origin: The `(x, y)` of the grid's bottom-left corner in metres, and perhaps its yaw.
        metres: Whether places are `(x, y)` in metres, with lengths and costs in metres too. They
            are if there is a resolution, unless this is False.
        diagonals: Which of the two places beside a diagonal step must be open: "both-free", the
            default, "one-free" or "always".
        radius: The agent is a disc, which stays more than this far from every blocked square.
        size: The agent covers this many rows and columns, and its place is the top-left cell.
        clearance: Where the gap g from the agent's edge to a blocked square is less than this, a
            cell costs 1 + clearance_weight * (1 - g / clearance)**2 times as much.
        clearance_weight: The default is 4.
        margin: The agent keeps more than this far from every blocked cell, centre to centre.
        within: Two opposite corners of a box that the agent stays in. Both are inside it.

    `moves` and the arguments from `diagonals` on are the *movement*. Every question takes them too,
    for that call alone, so one planner serves agents of several bodies.

    >>> planner = Planner([[1, 1, 1], [1, 0, 1], [1, 5, 1]])
    >>> route = planner.path((1, 0), (1, 2))
    >>> route.cost, route.points.tolist()
    (4.0, [[1, 0], [0, 0], [0, 1], [0, 2], [1, 2]])
    >>> planner.set_cost((0, 1), 0)
    >>> planner.path((1, 0), (1, 2)).cost
    8.0
    """

    _marked: Mapping[str, Pair] = {}

    def __init__(
        self,
        costs: ArrayLike | None = None,
        moves: int | str = 4,
        *,
        resolution: float | None = None,
        origin: Sequence[float] | None = None,
        metres: bool | None = None,
        diagonals: str | None = None,
        radius: float | None = None,
        size: int | None = None,
        clearance: float | None = None,
        clearance_weight: float | None = None,
        margin: float = 0,
        within: Places | None = None,
    ) -> None:
        grid = None if costs is None else _costs(costs)
        if resolution is None and (origin is not None or metres):
            raise ValueError("an origin and metres need a resolution")
        if resolution is not None and grid is None:
            raise ValueError("a resolution needs an array of costs")
        frame = None if resolution is None else _frame(resolution, origin)
        in_metres = frame is not None if metres is None else bool(metres)
        movement = checked_movement(
            {
                "moves": moves,
                "diagonals": diagonals,
                "radius": radius,
                "size": size,
                "clearance": clearance,
                "clearance_weight": clearance_weight,
                "margin": margin,
                "within": within,
            }
        )
        self._planner = _native.Planner(grid, frame, in_metres, movement)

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
        moves: int | str | None = None,
        diagonals: str | None = None,
        radius: float | None = None,
        size: int | None = None,
        clearance: float | None = None,
        clearance_weight: float | None = None,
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
                points up. Lengths and the costs of routes are then in metres too.

        The other arguments are as for `Planner`, and take the place of the world file's.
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
        movement = checked_movement(
            {
                "moves": moves,
                "diagonals": diagonals,
                "radius": radius,
                "size": size,
                "clearance": clearance,
                "clearance_weight": clearance_weight,
                "margin": margin,
                "within": within,
            }
        )
        planner = cls.__new__(cls)
        planner._planner, marked, doubts = _native.Planner.load(
            file if is_world else world,
            None if is_world else file,
            reading,
            bool(metres),
            movement,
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
    def places(self) -> dict[str, Pair]:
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

    def set_cost(self, place: Place | Places | Slices, cost: ArrayLike) -> None:
        """Changes cells of the grid, for agents of every body. A cost of 0 makes a cell wall.

        Args:
            place: One place, several places, a bool mask of the grid's shape, or slices such as
                `np.s_[2:5, 7]`. A mask and slices index the array, even with metres.
            cost: One number, one for each of those cells, or with a mask a whole grid of them.
        """
        shape, costs = self.shape, numbers("cost", cost)
        array = None if has_slices(place) else numbers("place", place)
        if array is not None and array.shape == (2,) and array.dtype != np.bool_:
            self._planner.set_cost(one_place("place", place), number("cost", costs))
            return
        if shape is None:
            raise ValueError("the world has no grid, so it has no cell to change")
        if array is None:
            cells = positions(shape, place)
        elif array.dtype != np.bool_:
            cells = positions(shape, tuple(self._planner.cells_at(place_array("place", place)).T))
        elif array.shape == shape:
            cells, costs = positions(shape, array), costs[array] if costs.shape == shape else costs
        else:
            raise ValueError(f"a mask must have the grid's shape {shape}, not {array.shape}")
        try:
            costs = np.broadcast_to(costs, cells.shape)
        except ValueError:
            raise ValueError(f"cost has the shape {costs.shape}, not {cells.shape}") from None
        self._planner.set_costs(cells.ravel(), costs.astype(np.float64).ravel())

    def to_cells(self, places: Place | Places) -> NDArray[np.int64]:
        """The `(row, col)` of the cell at each `(x, y)` in metres, which may be off the grid."""
        cells = self._planner.convert(place_array("places", places, or_one=True), False)
        return cells[0] if np.asarray(places).shape == (2,) else cells

    def to_metres(self, cells: Place | Places) -> NDArray[np.float64]:
        """The `(x, y)` in metres of the centre of each `(row, col)`."""
        places = self._planner.convert(place_array("cells", cells, or_one=True), True)
        return places[0] if np.asarray(cells).shape == (2,) else places

    @property
    def obstacle_numbers(self) -> list[int]:
        """The number of each of `obstacles`. Those of a world file are numbered from 0."""
        return self._planner.numbers()[0]

    @property
    def obstacles(self) -> list[dict[str, Any]]:
        """The obstacles, each as the arguments of `add_obstacle`."""
        places = self._planner.places
        obstacles: list[dict[str, Any]] = json.loads(self._planner.obstacles())["obstacles"]
        for obstacle in obstacles:
            for name, key in _PLACE_FIELDS.items():
                if key in obstacle:
                    obstacle[name] = places.place_of(obstacle.pop(key))
            if "patrol" in obstacle:
                obstacle["patrol"] = [places.place_of(stop) for stop in obstacle["patrol"]]
            if "range" in obstacle:
                obstacle["range"] = places.length_of(obstacle["range"])
        return obstacles

    def add_obstacle(self, type: str, **fields: object) -> int:
        """Adds an obstacle, and returns its number. The fields are those of a world file.

        | type | fields |
        |---|---|
        | "guard" | at, and perhaps name |
        | "fence" | from_, to |
        | "sensor" | at, range |
        | "camera" | at, facing |
        | "spotlight" | at, facing, range |
        | "quicksand" | at, range, depth, and perhaps seed |
        | "lookout" | at, range, a facing, sweep or patrol, and perhaps angle, pause, phase, name |
        | "door" | at, a key or open and shut, and perhaps phase |
        | "key" | at, name |

        `facing` is "N", "S", "E" or "W", where north is towards row 0. A lookout may also face
        any degrees clockwise from north.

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
                obstacle[name.rstrip("_")] = places.xy_of(one_place(name, value))
            elif name == "patrol":
                obstacle[name] = [
                    places.xy_of(stop) for stop in place_list(name, value, or_one=True)
                ]
            elif name == "sweep" and isinstance(value, list | tuple):
                obstacle[name] = [_facing(name, facing) for facing in value]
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
        """Removes the obstacle with this number. The others keep theirs."""
        self._planner.remove_obstacle(whole("index", index))

    def path(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
        nearest: bool = False,
        fewest_turns: bool = False,
        least_seen: bool = False,
        tick: int | None = None,
        **movement: object,
    ) -> Route | None:
        """A cheapest route, or None if there is none or an end is blocked. `status` says which.

        It raises RuntimeError if the status is "unknown".

        Args:
            start: Where to start. Without any places, a loaded world's own are taken. Either end
                may be a symbol among `Planner.places`.
            objective: Where to go. Of several places, the route leads to the cheapest.
            via: Places to pass through, in order.
            nearest: If no objective can be reached, go to the reachable cell that is closest to
                one. The objective may then be outside the grid, and an agent that starts too near
                a wall first gets clear.
            fewest_turns: Among the cheapest routes, take one with the fewest turns.
            least_seen: Let lookouts see the agent, for as few ticks as possible.
            tick: When to start. The default is a loaded world's own, or 0.
            **movement: As for `Planner`, for this call alone.
        """
        places = _question(self._named(start), self._named(objective), via)
        choices = bool(nearest), bool(fewest_turns), bool(least_seen), _tick(tick)
        route = self._planner.path(places, choices, for_one_call(movement))
        return None if route is None else Route(self._planner, route)

    def status(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
        tick: int | None = None,
        **movement: object,
    ) -> str:
        """Either "found", or why not: "start_blocked", "objective_blocked" or "no_path".

        A blocked waypoint counts as a blocked objective. Among lookouts and doors it may also be
        "unknown", if the search reaches its limit of work.
        """
        places = _question(self._named(start), self._named(objective), via)
        return self._planner.status(places, _tick(tick), for_one_call(movement))

    def paths(
        self,
        starts: Places,
        objectives: Place | Places,
        *,
        nearest: bool = False,
        fewest_turns: bool = False,
        least_seen: bool = False,
        tick: int | None = None,
        **movement: object,
    ) -> list[Route | None]:
        """The route from each start to the objective at the same index. It uses every core.

        Both are (n, 2) arrays or lists of places, or `objectives` is one place for all the starts.
        An error gives the index of its pair.
        """
        froms, tos = place_list("starts", starts), place_list("objectives", objectives, or_one=True)
        if len(tos) == 1 and np.asarray(objectives).shape == (2,):
            tos *= len(froms)
        if len(froms) != len(tos):
            raise ValueError(f"there are {len(froms)} starts, but {len(tos)} objectives")
        pairs = list(zip(froms, tos, strict=True))
        choices = bool(nearest), bool(fewest_turns), bool(least_seen), _tick(tick)
        routes = self._planner.paths(pairs, choices, for_one_call(movement))
        return [None if route is None else Route(self._planner, route) for route in routes]

    def distances(
        self, starts: Place | Places, *, limit: float | None = None, **movement: object
    ) -> NDArray[np.float64]:
        """The cost of reaching every cell from the nearest start, with inf where there is no path.

        The array has the grid's shape. An endless world needs `within`, and the array is then that
        box. A cell that costs more than `limit` to reach is inf too, and so is a blocked start.
        """
        field = self._planner.distances(_starts(starts), _limit(limit), for_one_call(movement))
        return whole_grid(field, self.shape)

    def flow(
        self,
        goals: Place | Places,
        values: ArrayLike | None = None,
        *,
        limit: float | None = None,
        **movement: object,
    ) -> Flow:
        """The way from every cell to the best of some goals, for any number of units.

        Args:
            goals: One place or several. A blocked one is left out.
            values: What each goal adds to the cost of getting there, so a lower one attracts more.
            limit: A cell that costs more than this has no way.
            **movement: As for `Planner`, for this flow alone.
        """
        places = place_array("goals", goals, or_one=True)
        extras = numbers("values", 0 if values is None else values)
        if not len(places):
            raise ValueError("give at least one goal")
        if extras.shape not in ((), (len(places),)):
            raise ValueError(
                f"there are {len(places)} goals, but values has the shape {extras.shape}"
            )
        each = np.broadcast_to(extras, len(places)).tolist()
        return Flow(self._planner.flow(places, each, _limit(limit), for_one_call(movement)))

    def directions(
        self, place: Place, *, tick: int | None = None, **movement: object
    ) -> list[str] | None:
        """The safe steps from a place, such as `["N", "E"]`, or None if it is blocked itself."""
        return self._planner.directions(
            one_place("place", place), _tick(tick), for_one_call(movement)
        )

    def visible(
        self,
        place: Place,
        *,
        range: float | None = None,
        facing: float | str | None = None,
        angle: float | None = None,
        tick: int | None = None,
    ) -> NDArray[np.bool_]:
        """Whether each cell is seen from a place, by a lookout's rules.

        Args:
            place: Where the eye is.
            range: How far it sees, centre to centre. The default is without end.
            facing: "N", "S", "E", "W" or degrees clockwise from north. The default is all round.
            angle: The width of the view in degrees. With a facing, the default is 90.
            tick: The tick at which the timed doors are taken.

        >>> Planner([[1, 1, 0, 1]]).visible((0, 0), range=8, facing="E")
        array([[ True,  True,  True, False]])
        """
        view = (
            None if range is None else number("range", range),
            None if facing is None else _facing("facing", facing),
            None if angle is None else number("angle", angle),
        )
        return self._planner.visible(one_place("place", place), view, _tick(tick))

    def sees(self, a: Place, b: Place, *, tick: int | None = None) -> bool:
        """Whether the line between two places is clear of walls and shut doors."""
        return self._planner.sees((one_place("a", a), one_place("b", b)), _tick(tick))

    def set_glass(self, places: Place | Places) -> None:
        """Turns cells of the grid to glass, which stops the agent but not the view."""
        self._planner.set_glass(place_list("places", places, or_one=True))

    def chokepoints(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
        **movement: object,
    ) -> list[Pair]:
        """The places between the ends that every way passes through, lookouts and doors aside."""
        places = _question(self._named(start), self._named(objective), via)
        cells = self._planner.chokepoints(places, for_one_call(movement))
        return [self._planner.places.place_of(cell) for cell in cells]

    def explain(
        self,
        start: Place | str | None = None,
        objective: Place | Places | str | None = None,
        *,
        via: Places = (),
        tick: int | None = None,
        **movement: object,
    ) -> Explanation | None:
        """Why `path` finds no route and what to remove, or None if it finds one."""
        explanation = self._planner.explain(
            _question(self._named(start), self._named(objective), via),
            _tick(tick),
            for_one_call(movement),
        )
        return None if explanation is None else Explanation(*explanation)

    def _named(self, place: object) -> object:
        if isinstance(place, str) and place not in self._marked:
            raise ValueError(f"{place!r:.40} is not among the symbols given to load(places=...)")
        return self._marked[place] if isinstance(place, str) else place

    def __repr__(self) -> str:
        return "<Planner endless>" if self.shape is None else "<Planner {}×{}>".format(*self.shape)

    def __getstate__(self) -> tuple[Any, ...]:
        native = self._planner
        return native.to_json(), native.places.metres, native.numbers(), self._marked

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The pickles of earlier releases hold only the first two.
        text, metres, *rest = state
        numbering, self._marked = rest or (None, {})
        self._planner = _native.Planner.from_json(text, metres, numbering)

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


def _frame(resolution: object, origin: object) -> tuple[float, list[float]]:
    corner = numbers("origin", (0, 0) if origin is None else origin)
    if corner.shape not in ((2,), (3,)):
        raise ValueError("origin must be (x, y) or (x, y, yaw)")
    return number("resolution", resolution), [*corner.tolist(), 0][:3]


def _facing(name: str, facing: object) -> float | str:
    return facing if isinstance(facing, str) else number(name, facing)


def _tick(tick: object) -> int | None:
    return optional_whole("tick", tick)


def _starts(starts: object) -> list[Pair]:
    places = place_list("starts", starts, or_one=True)
    if not places:
        raise ValueError("give at least one start")
    return places


def _limit(limit: object) -> float | None:
    return None if limit is None else number("limit", limit)


def _question(
    start: object, objective: object, via: object
) -> tuple[Pair, list[Pair], list[Pair]] | None:
    waypoints = place_list("via", via, or_one=True)
    if start is None and objective is None and not waypoints:
        return None
    if start is None or objective is None:
        raise ValueError("give both a start and an objective")
    return one_place("start", start), place_list("objective", objective, or_one=True), waypoints
