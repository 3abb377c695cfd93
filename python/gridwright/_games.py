"""Many games at once, for training a network."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _native
from gridwright._arguments import engine_arguments, numbers, whole
from gridwright._game import Game

_MOST_CELLS = 2**28


class Games:
    """Games of LineUp or Connect 4 that are stepped together. Each starts again when it ends.

    Actions, planes and masks are those of `gridwright.pettingzoo`, with one row for each game.
    Every array that it gives is new, so later steps leave it as it is.

    Args:
        game: "lineup" or "connect4".
        count: How many games there are. All their grids may have 2**28 cells together.
        rows, cols, specials, win: The rules, as `Game` takes them.

    >>> games = Games("connect4", 3)
    >>> rewards, done = games.step([3, 3, 0])
    >>> games.planes.shape, games.masks.shape, games.players.tolist()
    ((3, 6, 7, 2), (3, 7), [2, 2, 2])
    """

    def __init__(
        self,
        game: str,
        count: int,
        rows: int | None = None,
        cols: int | None = None,
        *,
        specials: str | Iterable[str] | None = None,
        win: int | None = None,
    ) -> None:
        like = Game(game, rows, cols, specials=specials, win=win)
        count = whole("count", count, 1, _MOST_CELLS // (like.rows * like.cols))
        self._games = _native.Games(like._game, count)
        self._shape = (count, like.rows, like.cols, -1)

    def __len__(self) -> int:
        return self._shape[0]

    @property
    def planes(self) -> NDArray[np.int16]:
        """What the player to move sees, as a (count, rows, cols, planes) array."""
        return self._games.planes().reshape(self._shape)

    @property
    def final_planes(self) -> NDArray[np.int16]:
        """The end of each row's last finished game, as the player who ended it sees it.

        Until a row has finished a game, it holds the empty grid.
        """
        return self._games.final_planes().reshape(self._shape)

    @property
    def masks(self) -> NDArray[np.int8]:
        """1 for each legal action, as a (count, actions) array."""
        return self._games.masks().reshape(len(self), -1)

    @property
    def players(self) -> NDArray[np.int8]:
        """Who is to play in each game, 1 or 2. In LineUp a player may have two turns in a row."""
        return self._games.players()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Makes one play in each game. An illegal one raises `ValueError`, and no game changes.

        Returns:
            The reward of the player who has just played, and whether each game ended. The reward
            is 1 for a win, -1 for completing only the opponent's line, and otherwise 0.
        """
        array = numbers("actions", actions)
        if array.dtype.kind not in "iu" or array.shape != (len(self),):
            raise ValueError(
                f"actions must be {len(self)} whole numbers, not {array.shape} of {array.dtype}"
            )
        return self._games.step(np.ascontiguousarray(array, dtype=np.int64))

    def best(
        self, level: str | int = "best", time_ms: int = 1000, seed: int | None = None
    ) -> NDArray[np.int64]:
        """The computer's action in each game. None is made, and it uses every core.

        The arguments are those of `Game.best`, and `time_ms` is for each game.
        """
        return self._games.best(*engine_arguments(level, time_ms, seed))

    def game(self, index: int) -> Game:
        """A copy of the game that is under way in one row."""
        return Game._of(self._games.game(whole("index", index, most=len(self) - 1)))
