"""An exact Connect Four solver, LineUp and Connect 4 with an engine, and a grid route planner.

Strings use the command line's notation, in which columns count from 1. Integers are array indices
from 0, and a place is `(row, col)`. Bad input raises `ValueError`. Long calls release the GIL and
stop on Ctrl-C.

>>> import gridwright as gw
>>> gw.solve("4453")
-2
>>> gw.Planner([[1, 9], [1, 1]]).path((0, 0), (1, 1)).cost
2.0
"""

from gridwright import _native
from gridwright._flow import Flow
from gridwright._game import Choice, Game, PlayValue
from gridwright._games import Games
from gridwright._planner import Explanation, Planner
from gridwright._route import Route
from gridwright._solver import analyze, analyze_many, solve, solve_many

__version__: str = _native.VERSION

__all__ = [
    "Choice",
    "Explanation",
    "Flow",
    "Game",
    "Games",
    "Planner",
    "PlayValue",
    "Route",
    "analyze",
    "analyze_many",
    "solve",
    "solve_many",
]
