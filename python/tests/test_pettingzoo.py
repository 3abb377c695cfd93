import pytest
from pettingzoo.test import api_test, seed_test

from gridwright.pettingzoo import env


# These are advice, which PettingZoo's own board games are excused from by name.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each|numpy array is all zeros)")
@pytest.mark.parametrize(
    "rules",
    [{"game": "lineup"}, {"game": "connect4"}, {"rows": 7, "cols": 8, "specials": "boring"}],
)
def test_it_passes_pettingzoos_own_tests(rules):
    api_test(env(**rules), num_cycles=200)
    seed_test(lambda: env(**rules), num_cycles=50)


def test_each_agent_sees_its_own_side_and_the_winner_is_rewarded():
    game = env("lineup", render_mode="ansi")
    game.reset()
    game.step(game.unwrapped.action_of("B1"))
    mine, theirs = game.observe("player_0"), game.observe("player_1")
    assert mine["observation"][5, 0].tolist() == [1, 0, 15, 1, 2, 2, 15, 2, 2, 2]
    assert theirs["observation"][5, 0].tolist() == [0, 1, 15, 2, 2, 2, 15, 1, 2, 2]
    assert (mine["action_mask"].sum(), theirs["action_mask"].sum()) == (0, 28)
    for action in (1, 0, 1, 0, 1, 0):
        game.step(action)
    assert game.rewards == {"player_0": 1, "player_1": -1}
    assert game.render().endswith("@ # . . . . .")


def test_a_masked_action_loses():
    game = env("connect4")
    game.reset()
    for _ in range(6):
        game.step(0)
    assert game.last()[0]["action_mask"].tolist() == [0, 1, 1, 1, 1, 1, 1]
    game.step(0)
    assert game.rewards["player_0"] == -1
    assert all(game.terminations.values())
