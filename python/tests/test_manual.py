"""Runs the examples in the manual and in the docstrings."""

import doctest
import inspect
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import gridwright as gw

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_recipe(heading):
    """Runs the first program under a heading, and gives its variables."""
    section = MANUAL.read_text(encoding="utf-8").split(f"### {heading}\n")[1]
    variables = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], variables)
    return SimpleNamespace(**variables)


def test_the_manuals_sessions():
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.failed == 0 < results.attempted


def test_the_docstrings():
    assert all(inspect.getdoc(getattr(gw, name)) for name in gw.__all__)
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(gw, module=False, globs={"np": np, **vars(gw)}):
        runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 15


def test_the_pettingzoo_loop_plays_to_the_end():
    assert run_recipe("PettingZoo").env.unwrapped.game.result != "ongoing"


def test_the_labels_are_true():
    run_recipe("Label a data set")
    with np.load("labelled.npz") as data:
        boards, outcomes, columns = data["boards"], data["outcomes"], data["columns"]
    np.testing.assert_array_equal(outcomes, gw.solve_many(boards, weak=True))
    assert gw.analyze(boards[0])[columns[0]] == gw.solve(boards[0])


def test_the_connectx_agent_wins_as_the_first_player():
    agent = run_recipe("A perfect Kaggle ConnectX agent").agent
    game, configuration = gw.Game("connect4"), SimpleNamespace(rows=6, columns=7, inarow=4)
    while game.result == "ongoing":
        observation = SimpleNamespace(board=game.board.ravel().tolist(), mark=game.next_player)
        is_agents_turn = game.next_player == 1
        game.play(agent(observation, configuration) if is_agents_turn else game.best(2, seed=1).col)
    assert game.result == "player1"


def test_the_robot_keeps_clear_of_a_pillar():
    # A room of 4 m by 2 m around the origin, with a pillar of 0.4 m in its middle.
    pixels = np.full((40, 80), 254, dtype=np.uint8)
    pixels[16:24, 36:44] = 0
    Path("map.pgm").write_bytes(b"P5 80 40 255\n" + pixels.tobytes())
    Path("map.yaml").write_text(
        "image: map.pgm\nresolution: 0.05\norigin: [-2, -1, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    recipe = run_recipe("A robot on a ROS map")
    points = recipe.waypoints
    np.testing.assert_allclose(points[[0, -1]], [(-1.5, -0.5), (1.5, 0.5)], atol=0.03)
    along = np.linspace(points[:-1], points[1:], 50).reshape(-1, 2)
    assert np.hypot(*np.maximum(abs(along) - 0.2, 0).T).min() > 0.2
    assert recipe.route.cost >= np.hypot(*np.diff(points, axis=0).T).sum() - 1e-9

    recipe.planner.add_obstacle("sensor", at=(1.025, 0.025), range=0.25)
    assert recipe.planner.obstacles == [{"type": "sensor", "at": (1.025, 0.025), "range": 0.25}]
    assert recipe.planner.directions((1.025, 0.42)) is None


def test_the_crowd_reaches_the_player_through_the_door():
    game = run_recipe("A game's loop")
    assert game.rats.tolist() == [list(game.player)] * 3
    assert tuple(game.ogre) == game.player
