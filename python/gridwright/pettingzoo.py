"""LineUp and Connect 4 as a PettingZoo environment. It needs the extra `gridwright[pettingzoo]`.

The agents are "player_0", who starts, and "player_1". In LineUp an agent may move twice in a row,
when the other's hand is empty. A win gives a reward of 1, a loss -1 and a tie 0.

An action is `disc * cols + col`, where `disc` is an index into `Game.discs` and 0 is ordinary.
An observation is a dict of `action_mask` and `observation`. The latter is a (rows, cols, planes)
array, top row first. Plane 0 marks the agent's discs, and plane 1 the opponent's. In LineUp, one
plane for each kind of disc then holds the count in the agent's hand, and as many more hold the
opponent's.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from gridwright import Game
from gridwright._arguments import whole

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this module needs PettingZoo: pip install pettingzoo") from error

__all__ = ["env", "raw_env"]

_REWARDS = {"player1": (1, -1), "player2": (-1, 1)}


def env(
    game: str = "lineup",
    *,
    rows: int | None = None,
    cols: int | None = None,
    specials: str | Iterable[str] | None = None,
    win: int | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """The environment, wrapped as PettingZoo's own board games are: an illegal action loses.

    The arguments are those of `Game`. `render_mode` is None, "ansi" or "human".
    """
    raw = raw_env(game, rows=rows, cols=cols, specials=specials, win=win, render_mode=render_mode)
    forgiving = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(forgiving))


class raw_env(AECEnv):  # type: ignore[misc]
    """The environment without wrappers, in which an illegal action raises `ValueError`.

    Its attribute `game` is the `Game` in progress, so `env.unwrapped.game.best()` asks the engine.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "gridwright_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str = "lineup",
        *,
        rows: int | None = None,
        cols: int | None = None,
        specials: str | Iterable[str] | None = None,
        win: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be None, "ansi" or "human", not {render_mode!r}')
        self.render_mode = render_mode
        self._start = Game(game, rows, cols, specials=specials, win=win)
        self.game = self._start.copy()
        self.possible_agents = ["player_0", "player_1"]
        self._plays = [
            f"{disc}{col + 1}" for disc in self.game.discs for col in range(self.game.cols)
        ]
        self._actions = {play: action for action, play in enumerate(self._plays)}

        # No hand can hold more than the discs that were dealt.
        high = np.ones_like(self._planes(0))
        high[:, :, 2:] = self.game.rows * self.game.cols // 2
        self.action_spaces = {
            agent: spaces.Discrete(len(self._plays)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.zeros_like(high), high, dtype=np.int16),
                action_mask=spaces.Box(0, 1, (len(self._plays),), dtype=np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of the agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """The space of the agent's actions."""
        return self.action_spaces[agent]

    def action_of(self, play: str) -> int:
        """The action for a play such as "B4"."""
        if play not in self._actions:
            raise ValueError(f"{play!r} is not a play of this game, such as {self._plays[0]!r}")
        return self._actions[play]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. Nothing in it is random, so the seed has no effect."""
        self.game = self._start.copy()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What the agent sees. Its mask is all zeros unless it is to play."""
        index = self.possible_agents.index(agent)
        mask = np.zeros(len(self._plays), dtype=np.int8)
        if self.game.next_player == index + 1:
            mask[[self._actions[play] for play in self.game.legal_plays()]] = 1
        return {"observation": self._planes(index), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Makes the selected agent's play. Once the game is over, each agent steps with None."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        mover = self.possible_agents.index(self.agent_selection)
        number = action[()] if isinstance(action, np.ndarray) else action
        self.game.play(self._plays[whole("action", number, most=len(self._plays) - 1)])
        next_player = self.game.next_player
        if next_player is None:
            rewards = _REWARDS.get(self.game.result, (0, 0))
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[
            1 - mover if next_player is None else next_player - 1
        ]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The grid as text, which the mode "human" prints and the mode "ansi" returns."""
        text = "\n".join(" ".join(".@#"[cell] for cell in row) for row in self.game.board.tolist())
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Does nothing, since the environment holds no resources."""

    def _planes(self, index: int) -> NDArray[np.int16]:
        board, hands = self.game.board, self.game.hands
        counts = [] if hands is None else [*hands[index].values(), *hands[1 - index].values()]
        planes = np.empty((*board.shape, 2 + len(counts)), dtype=np.int16)
        planes[:, :, 0] = board == index + 1
        planes[:, :, 1] = board == 2 - index
        planes[:, :, 2:] = counts
        return planes
