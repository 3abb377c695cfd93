"""LineUp and Connect 4, with the engine."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _native
from gridwright._arguments import engine_arguments, milliseconds, numbers, optional_whole, whole


@dataclass(frozen=True)
class PlayValue:
    """A play and what it is worth to the player who makes it.

    Attributes:
        play: The play, such as "O4".
        score: Larger is better. A proof in Connect 4 has the solver's score. In LineUp a win in n
            plays is `10000 - n`. An estimate is in hundredths of the log-odds of winning.
        proved: Whether the score is certain.
        value: The score in words, such as "wins in 3".
    """

    play: str
    score: int
    proved: bool
    value: str

    @property
    def col(self) -> int:
        """The index of the play's column, from 0."""
        return int(self.play[1:]) - 1


@dataclass(frozen=True)
class Choice(PlayValue):
    """The play that the engine chose, and what its search found.

    Attributes:
        depth: How many plays it looked ahead.
        nodes: How many positions it examined.
        line: The plays that it expects, starting with this one.
        bound: Whether the score is proved only as the least that the player gets.
    """

    depth: int
    nodes: int
    line: list[str]
    bound: bool = False


class Game:
    """A game of LineUp or Connect 4. It can be copied and pickled, and draws itself in a notebook.

    Args:
        game: "lineup" or "connect4".
        rows: The grid's rows. The default is 6, or the size of a board given as `position`.
        cols: The grid's columns. The default is 7, or that board's.
        specials: In LineUp, the special discs in play: "none", or some of "boring", "magnetic" and
            "exploding", as a list or with commas. The default is all three.
        win: In LineUp, the discs in a winning line. The default is `rows * cols // 10`.
        position: Where to start: plays or a board, in any of the command line's notations. In
            Connect 4 it may be an array of 0, 1 and 2, with the top row first.

    >>> game = Game("lineup", position="O4,O5")
    >>> game.play("B4")
    >>> game.board[-1].tolist(), game.next_player, game.result
    ([0, 0, 0, 1, 2, 0, 0], 2, 'ongoing')
    """

    def __init__(
        self,
        game: str = "lineup",
        rows: int | None = None,
        cols: int | None = None,
        *,
        specials: str | Iterable[str] | None = None,
        win: int | None = None,
        position: str | ArrayLike = "empty",
    ) -> None:
        if specials is not None and not isinstance(specials, str):
            names = specials if isinstance(specials, Iterable) else [specials]
            specials = ",".join(map(str, names)) or "none"
        if not isinstance(position, str):
            position = str(numbers("position", position).tolist())
        size = optional_whole("rows", rows), optional_whole("cols", cols)
        self._game = _native.Game(str(game), size, specials, optional_whole("win", win), position)

    @classmethod
    def load(cls, file: str | PathLike[str]) -> "Game":
        """Opens a save of either game, as the program writes it."""
        return cls._of(_native.Game.load(file))

    def save(self, file: str | PathLike[str], *, force: bool = False) -> None:
        """Writes a save that the program opens. It replaces the file in one step.

        Without `force`, it raises FileExistsError unless the file is this game's own save, or a
        save whose plays this game begins with.
        """
        self._game.save(file, bool(force))

    @property
    def name(self) -> str:
        """Which game this is: "lineup" or "connect4"."""
        return self._game.rules()[0]

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._game.rules()[1]

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._game.rules()[2]

    @property
    def win(self) -> int:
        """The number of discs in a winning line."""
        return self._game.rules()[3]

    @property
    def discs(self) -> str:
        """The letters of the kinds of disc in play, such as "OBME"."""
        return self._game.rules()[4]

    @property
    def board(self) -> NDArray[np.int8]:
        """A new (rows, cols) array, top row first, with 0 for empty and 1 and 2 for the players."""
        _, rows, cols, _, _ = self._game.rules()
        return np.frombuffer(self._game.cells(), dtype=np.int8).reshape(rows, cols).copy()

    @property
    def hands(self) -> list[dict[str, int]] | None:
        """Each player's discs by kind, such as "ordinary". It is None in Connect 4."""
        hands = self._game.hands()
        return None if hands is None else [dict(hand) for hand in hands]

    @property
    def next_player(self) -> int | None:
        """Who is to play, 1 or 2, or None once the game is over."""
        return self._game.next_player()

    @property
    def result(self) -> str:
        """How the game stands: "ongoing", "player1", "player2" or "tie"."""
        return self._game.result()

    @property
    def moves(self) -> list[str]:
        """The plays so far, such as `["O4", "B4"]`."""
        return self._game.moves()

    def legal_plays(self) -> list[str]:
        """Every legal play, by kind of disc and then by column."""
        return self._game.legal_plays()

    def play(self, play: str | int | np.integer[Any]) -> None:
        """Makes a play. An illegal one raises `ValueError` and changes nothing.

        A string such as "B4" or "4" counts columns from 1. An integer is a column's index from 0,
        and plays an ordinary disc.
        """
        if isinstance(play, str):
            return self._game.play(play)
        index = whole("a column's index", play, most=self.cols - 1)
        try:
            self._game.play(str(index + 1))
        except ValueError as error:
            raise ValueError(f"index {index} is the play O{index + 1}, but {error}") from None

    def undo(self) -> str:
        """Takes back the last play, and returns it. If there is none, it raises `ValueError`."""
        return self._game.undo()

    def copy(self) -> "Game":
        """A game that can be played on without changing this one."""
        return self._of(self._game.copy())

    def best(
        self, level: str | int = "best", time_ms: int = 1000, seed: int | None = None
    ) -> Choice:
        """The play that the computer would make. It is not made.

        Args:
            level: 1 to 12, or "random", "easy", "medium", "hard" or "best".
            time_ms: How long the level "best" may think. In Connect 4 on 6×7 it is perfect, and
                finishes its proof even if that takes longer.
            seed: Makes the choice among equal plays repeat.
        """
        # The engine works on a copy, so another thread may play on meanwhile.
        return Choice(*self._game.copy().best(*engine_arguments(level, time_ms, seed)))

    def values(self, time_ms: int = 1000) -> list[PlayValue]:
        """The value of every legal play, best first. In Connect 4 on 6×7 all are exact."""
        plays = json.loads(self._game.copy().analysis(milliseconds(time_ms)))["plays"]
        return [PlayValue(p["play"], p["score"], p["proved"], p["value"]) for p in plays]

    def review(self, time_ms: int = 1000) -> dict[str, Any]:
        """Judges every play so far. The result is what `gridwright review --json` prints."""
        review: dict[str, Any] = json.loads(self._game.copy().review(milliseconds(time_ms)))
        return review

    def __str__(self) -> str:
        """The position as a board on one line, which every command reads."""
        return self._game.board()

    def __repr__(self) -> str:
        return f"<Game {self.name} {self.rows}×{self.cols}, {self.result}: {self._game.line()}>"

    def __eq__(self, other: object) -> bool:
        """Whether both have the same rules, plays, position and result."""
        return isinstance(other, Game) and self._essence() == other._essence()

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Game":
        return self.copy()

    def __getstate__(self) -> str:
        return self._game.to_json()

    def __setstate__(self, state: str) -> None:
        self._game = _native.Game.from_json(state)

    def _repr_svg_(self) -> str:
        return self._game.to_svg()

    def _essence(self) -> tuple[object, ...]:
        return self._game.rules(), self.moves, str(self), self.result

    @classmethod
    def _of(cls, native: _native.Game) -> "Game":
        game = cls.__new__(cls)
        game._game = native
        return game


# A pickle names this module, so it must be one that stays.
Game.__module__ = PlayValue.__module__ = Choice.__module__ = "gridwright"
