import pickle

import numpy as np
import pytest

import gridwright as gw


def hall():
    planner = gw.Planner([[0, 0, 0, 1, 0, 0, 0, 0, 0], [1] * 9])
    planner.add_obstacle("lookout", at=(1, 5), patrol=[(1, 1)], range=1, name="Bo")
    planner.add_obstacle("door", at=(1, 7), open=2, shut=6)
    return planner


def test_a_route_waits_and_has_a_point_for_each_tick():
    planner = pickle.loads(pickle.dumps(hall()))
    route = planner.path((0, 3), (1, 8))
    assert (route.cost, route.steps, route.ticks, len(route.points)) == (9, 6, 9, 10)
    assert "H" in str(route)
    assert "<animate" in route._repr_svg_()
    assert planner.paths([(0, 3)], [(1, 8)], tick=1)[0].ticks == 8
    assert planner.directions((0, 3)) == []
    assert planner.directions((0, 3), tick=2) == ["S"]
    assert planner.chokepoints((0, 3), (1, 5)) == [(1, 3), (1, 4)]
    with pytest.raises(ValueError, match="cannot take time into account"):
        planner.distances((0, 3))


def test_obstacles_come_back_as_they_were_given():
    planner = hall()
    planner.add_obstacle("lookout", at=(0, 0), sweep=["e", 135], range=2, angle=60, pause=1)
    copy = gw.Planner(planner.costs)
    for obstacle in planner.obstacles:
        copy.add_obstacle(**obstacle)
    assert copy.obstacles == planner.obstacles
    assert planner.obstacles[0]["patrol"] == [(1, 1)]


def test_views_follow_walls_and_glass():
    planner = gw.Planner([[1, 1, 1], [0, 1, 0], [0, 1, 0]])
    planner.add_obstacle("lookout", at=(2, 1), facing="N", range=5, angle=10)
    assert planner.path((0, 0), (0, 2)) is None
    assert planner.path((0, 0), (0, 2), least_seen=True).seen == [1]
    assert planner.explain((0, 0), (0, 2)).smallest == [0]
    planner.set_cost((1, 1), 0)
    assert planner.path((0, 0), (0, 2)).cost == 2
    assert not planner.sees((2, 1), (0, 1))
    planner.set_glass((1, 1))
    assert planner.path((0, 0), (0, 2)) is None
    assert planner.sees((2, 1), (0, 1))


def test_visible_agrees_with_sees():
    costs = np.random.default_rng(1).random((14, 17)) > 0.2
    planner, (rows, cols) = gw.Planner(costs), np.indices(costs.shape)
    clear = np.array([[planner.sees((6, 9), (row, col)) for col in range(17)] for row in range(14)])
    assert planner.visible((6, 9)).dtype == bool
    assert np.array_equal(planner.visible((6, 9)), clear)
    cone = (abs(rows - 6) <= cols - 9) & (np.hypot(rows - 6, cols - 9) <= 5)
    for facing in ("E", 90):
        assert np.array_equal(planner.visible((6, 9), range=5, facing=facing), clear & cone)


@pytest.mark.parametrize(
    "arguments",
    [{"range": -1}, {"range": np.nan}, {"facing": "up"}, {"angle": 60}, {"facing": 0, "angle": 0}],
)
def test_a_bad_view_is_refused(arguments):
    with pytest.raises(ValueError, match=r"range|direction|angle"):
        hall().visible((1, 0), **arguments)
