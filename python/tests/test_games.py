"""Many games at once, against the PettingZoo environment, which plays through `Game`."""

import numpy as np
import pytest

import gridwright as gw
from gridwright.pettingzoo import raw_env


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("connect4", {}),
        ("connect4", {"rows": 7, "cols": 9}),
        ("lineup", {}),
        ("lineup", {"specials": ["boring", "exploding"], "win": 6}),
    ],
)
def test_random_play_agrees_with_the_environment(game, rules):
    games, random = gw.Games(game, 6, **rules), np.random.default_rng(2)
    envs, endings = [raw_env(game, **rules) for _ in range(len(games))], 0
    for env in envs:
        env.reset()
    for _ in range(120):
        planes, masks = games.planes, games.masks
        actions = (random.random(masks.shape) * masks).argmax(axis=1)
        assert games.players.tolist() == [env.game.next_player for env in envs]
        rewards, done = games.step(actions)
        for index, env in enumerate(envs):
            agent = env.agent_selection
            seen = env.observe(agent)
            np.testing.assert_array_equal(planes[index], seen["observation"], strict=True)
            np.testing.assert_array_equal(masks[index], seen["action_mask"], strict=True)
            env.step(actions[index])
            assert (rewards[index], done[index]) == (env.rewards[agent], env.terminations[agent])
            if done[index]:
                ending = env.observe(agent)["observation"]
                np.testing.assert_array_equal(games.final_planes[index], ending)
                env.reset()
                endings += 1
            assert games.game(index) == env.game
    assert endings > 6


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 3], "at index 1: .*column 4 is full"),
        ([7, 0], "at index 0: there is no action 7"),
        ([0], "2 whole numbers"),
        ([0.5, 1], "2 whole numbers"),
    ],
)
def test_an_illegal_action_changes_no_game(actions, cause):
    games = gw.Games("connect4", 2)
    for action in range(6):
        games.step([action, 3])
    before = games.planes
    with pytest.raises(ValueError, match=cause):
        games.step(actions)
    np.testing.assert_array_equal(games.planes, before)


def test_too_many_games_are_refused():
    with pytest.raises(ValueError, match="count must be"):
        gw.Games("connect4", 10**9)


@pytest.mark.parametrize("game", ["connect4", "lineup"])
def test_the_engine_is_an_opponent_whose_games_differ_and_repeat(game):
    games, wins = gw.Games(game, 20), np.zeros(3)
    assert len(set(games.best("random", seed=1))) > 1
    np.testing.assert_array_equal(games.best(4, seed=1), games.best(4, seed=1))
    for seed in range(30):
        players = games.players
        actions = np.where(players == 2, games.best(5, seed=seed), games.best(1, seed=seed))
        np.add.at(wins, players, games.step(actions)[0])
    assert wins[2] > 3 * wins[1]
    assert games.masks[np.arange(20), games.best("best", time_ms=5)].all()
