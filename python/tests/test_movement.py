"""Bodies, flows, metres for arrays, and changes of many cells."""

import pickle

import numpy as np
import pytest

import gridwright as gw


def rooms():
    """Two rooms, with a door of one cell in row 1 and one of three cells in rows 5 to 7."""
    costs = np.ones((8, 9))
    costs[[0, 2, 3, 4], 4] = 0
    return costs


def test_one_planner_serves_several_bodies_and_a_door_closes_for_all():
    planner, ends = gw.Planner(rooms()), ((1, 1), (1, 7))
    bodies = [{}, {"size": 2}, {"radius": 1}]
    assert [planner.path(*ends, **body).cost for body in bodies] == [6, 14, 16]
    assert planner.path(*ends).cost == 6
    assert gw.Planner(rooms(), radius=1).path(*ends, size=2).cost == 14
    planner.set_cost(np.s_[5:, 4], 0)
    assert [planner.status(*ends, **body) for body in bodies] == ["found", "no_path", "no_path"]
    assert planner.paths([ends[0]], ends[1], size=2) == [None]
    assert planner.directions((1, 2), size=2) == ["N", "S", "W"]
    assert np.isinf(planner.distances(ends[0], size=2)[1, 7])
    assert planner.explain(*ends, size=2).barrier == []


def test_the_status_says_why_there_is_no_route():
    planner = gw.Planner([[1, 0, 1]])
    ends = [((0, 1), (0, 0)), ((0, 0), (0, 1)), ((0, 0), (0, 2))]
    statuses = [planner.status(*pair) for pair in ends]
    assert statuses == ["start_blocked", "objective_blocked", "no_path"]


def test_a_robot_against_a_wall_escapes():
    planner = gw.Planner(rooms(), radius=1)
    assert planner.path((3, 0), (5, 1)) is None
    route = planner.path((3, 0), (5, 1), nearest=True)
    assert (str(route), route.escaped, route.status) == ("1E2S", True, "found")


def test_a_body_is_pickled_and_saved(tmp_path):
    body = {"radius": 0.6, "diagonals": "always", "clearance": 2, "clearance_weight": 1.5}
    planner = gw.Planner(rooms(), 8, **body)
    planner.save(tmp_path / "scene.json")
    for other in (pickle.loads(pickle.dumps(planner)), gw.Planner.load(tmp_path / "scene.json")):
        np.testing.assert_array_equal(other.distances((1, 1)), planner.distances((1, 1)))


def test_a_flow_leads_each_unit_along_a_cheapest_route():
    rng = np.random.default_rng(1)
    costs = rng.choice([0, 1, 1, 2, 5.5], (20, 30))
    planner, places = gw.Planner(costs, 8), np.argwhere(costs)
    goal = places[100]
    flow, routes = planner.flow(goal), planner.paths(places, goal)
    expected = [np.inf if route is None else route.cost for route in routes]
    np.testing.assert_allclose(flow.costs[tuple(places.T)], expected)
    paid = np.zeros(len(places))
    for _ in range(200):
        after = flow.step(places)
        paid += np.hypot(*(after - places).T) * costs[tuple(after.T)]
        places = after
    np.testing.assert_allclose(paid, np.where(np.isinf(expected), 0, expected))


def test_a_goal_with_a_lower_value_attracts_more_and_a_cornered_unit_runs_past():
    planner = gw.Planner(np.ones((1, 60)))
    assert planner.flow([(0, 0), (0, 9)]).step((0, 3)).tolist() == [0, 2]
    assert planner.flow([(0, 0), (0, 9)], values=[0, -5]).step((0, 3)).tolist() == [0, 4]
    assert planner.flow((0, 2)).flee().step([(0, 1)]).tolist() == [[0, 2]]
    assert planner.flow((0, 28)).flee().step([(0, 27)]).tolist() == [[0, 26]]
    assert planner.flow((0, 0)).step(np.empty((0, 2))).shape == (0, 2)


def test_masks_slices_and_lists_change_cells_as_numpy_would():
    rng = np.random.default_rng(2)
    costs = np.ones((9, 12))
    planner, mask = gw.Planner(costs), rng.random(costs.shape) < 0.3
    for index, cost in [(mask, 3), (np.s_[2:5, -1], [4, 5, 6]), (np.s_[::4], 2), (np.s_[1:1], 9)]:
        planner.distances((0, 0))
        planner.set_cost(index, cost)
        costs[index] = cost
    planner.set_cost([(1, 1), (2, 2)], [7, 8])
    planner.set_cost(mask, costs * 2)
    doubled = costs * 2
    costs[[1, 2], [1, 2]] = 7, 8
    costs[mask] = doubled[mask]
    np.testing.assert_array_equal(planner.costs, costs)
    np.testing.assert_array_equal(planner.distances((0, 0)), gw.Planner(costs).distances((0, 0)))


def test_an_array_with_a_resolution_is_in_metres():
    planner = gw.Planner(rooms(), resolution=0.5, origin=(-1, 2), radius=0.5)
    assert planner.to_cells((-0.9, 2.1)).tolist() == [7, 0]
    start, end = planner.to_metres([(1, 1), (1, 7)]).tolist()
    assert start == [-0.25, 5.25]
    assert planner.path(start, end).cost == planner.flow(end).costs[1, 1] == 8
    assert planner.flow(end).step(start).tolist() == [-0.25, 4.75]
    assert pickle.loads(pickle.dumps(planner)).path(start, end).cost == 8
    assert gw.Planner(rooms(), resolution=0.5, metres=False).path((1, 1), (1, 7)).cost == 6


def test_obstacles_keep_their_numbers():
    planner = gw.Planner(np.ones((1, 9)))
    assert [planner.add_obstacle("guard", at=(0, col)) for col in (2, 4, 6)] == [0, 1, 2]
    planner.remove_obstacle(0)
    planner.remove_obstacle(1)
    for other in (pickle.loads(pickle.dumps(planner)), planner):
        assert (other.obstacle_numbers, other.obstacles[0]["at"]) == ([2], (0, 6))
        assert other.explain((0, 0), (0, 8)).remove == [(2, 8)]
        assert other.add_obstacle("guard", at=(0, 1)) == 3
        with pytest.raises(ValueError, match="no obstacle 1"):
            other.remove_obstacle(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda planner: planner.path((1, 1), (1, 2), radius=1, size=2), "cannot be both"),
        (lambda planner: planner.path((1, 1), (1, 2), diagonals="always"), "8 directions"),
        (lambda planner: planner.path((1, 1), (1, 2), size=1.5), "whole number"),
        (lambda planner: planner.flow([]), "at least one goal"),
        (lambda planner: planner.flow([(1, 1)], [1, 2]), "1 goals"),
        (lambda planner: planner.flow((1, 1), np.nan), "value"),
        (lambda planner: planner.flow((1, 1)).step([(1, 1), (99, 0)]), "at index 1.*outside"),
        (lambda planner: planner.flow((1, 1)).flee(0), "daring"),
        (lambda planner: planner.set_cost(np.ones((3, 3), bool), 0), "shape"),
        (lambda planner: planner.set_cost(np.s_[:, 99], 0), "do not fit"),
        (lambda planner: planner.set_cost(np.s_[0, :2], [2, np.nan]), "NaN"),
        (lambda planner: planner.set_cost([(0, 0), (-1, 0)], 2), "outside"),
        (lambda planner: planner.to_metres((0, 0)), "no resolution"),
        (lambda _: gw.Planner(rooms(), origin=(0, 0)), "resolution"),
        (lambda _: gw.Planner(rooms(), resolution=0.05, metres=False, radius=0.2), "metres=True"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, cause):
    planner = gw.Planner(rooms())
    with pytest.raises(ValueError, match=cause):
        call(planner)
    np.testing.assert_array_equal(planner.costs, gw.Planner(rooms()).costs)


def test_a_misspelt_argument_is_named():
    with pytest.raises(TypeError, match="raduis"):
        gw.Planner(rooms()).path((1, 1), (1, 2), raduis=1)
