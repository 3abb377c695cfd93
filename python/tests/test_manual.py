"""Runs the examples in the manual and in the docstrings."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import gridwright as gw

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def recipe_text(heading):
    section = MANUAL.read_text(encoding="utf-8").split(f"### {heading}\n")[1]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def run_recipe(heading):
    """Runs the first program under a heading, and gives its variables."""
    variables = {}
    exec(recipe_text(heading), variables)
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


def test_the_training_loop_finishes_games():
    assert run_recipe("Many games at once").games.final_planes[..., :2].any()


# It kills a worker that has a block in hand, as soon as a first part is written.
DRIVER = """
import os, signal, threading, time
from pathlib import Path
from dask.distributed import Client, LocalCluster
from label import label_file

def kill_a_worker(client):
    while not any(Path("labels").glob("part-*")):
        time.sleep(0.005)
    busy = next(worker for worker, tasks in client.processing().items() if tasks)
    os.kill(pids[busy], signal.SIGKILL)
    print("killed with", len(list(Path("labels").glob("part-*"))), "parts", flush=True)

if __name__ == "__main__":
    local = {"host": "127.0.0.1", "dashboard_address": None}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **local)
    with cluster, Client(cluster) as client:
        pids = client.run(os.getpid)
        threading.Thread(target=kill_a_worker, args=[client]).start()
        label_file(client, "positions.txt", Path("labels"), blocksize=600)
        # This is what a stop leaves: some parts are missing.
        parts = sorted(Path("labels").glob("part-*"))
        kept = parts[0].stat().st_mtime_ns
        for part in parts[-3:]:
            part.unlink()
        label_file(client, "positions.txt", Path("labels"), blocksize=600)
        assert parts[0].stat().st_mtime_ns == kept
"""


def test_the_cluster_labels_every_position_despite_a_lost_worker_and_a_stop():
    import pyarrow.parquet as pq

    games, random, positions = gw.Games("connect4", 3000), np.random.default_rng(1), []
    for _ in range(18):
        games.step((random.random(games.masks.shape) * games.masks).argmax(axis=1))
    for index in range(len(games)):
        positions.append("".join(play[1:] for play in games.game(index).moves) or "empty")
    Path("positions.txt").write_text("\n".join(positions) + "\n\n")
    Path("label.py").write_text(recipe_text("Label millions of positions on a cluster"))
    Path("driver.py").write_text(DRIVER)
    output = subprocess.check_output([sys.executable, "driver.py"], text=True, timeout=300)

    done_at_the_kill = int(re.search(r"killed with (\d+) parts", output)[1])
    assert done_at_the_kill < len(list(Path("labels").glob("part-*")))
    table = pq.read_table("labels")
    assert table["position"].to_pylist() == positions
    np.testing.assert_array_equal(table["scores"].to_pylist(), gw.analyze_many(positions))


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
