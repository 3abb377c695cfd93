"""Legs at any angle."""

import pickle

import numpy as np
import pytest

import gridwright as gw

HALL = np.array([[1, 1, 0, 1, 1], [1, 1, 0, 1, 1], [1, 1, 1, 1, 1]])


def test_a_route_at_any_angle_is_its_corners():
    route = gw.Planner(HALL, moves="any").path((0, 0), (0, 4))
    corners = [[0, 0], [1.5, 1.5], [1.5, 2.5], [0, 4]]
    for copy in (route, pickle.loads(pickle.dumps(route))):
        assert copy.corners.tolist() == copy.points.tolist() == corners
        assert (copy.exact, copy.steps, copy.turns) == (True, 3, 2)
        assert copy.cost == copy.length == pytest.approx(1 + 3 * 2**0.5)
    assert str(route) == "(0, 0) (1.5, 1.5) (1.5, 2.5) (0, 4)"


def test_steps_have_corners_and_a_length_too():
    route = gw.Planner(2 * HALL).path((2, 0), (2, 4))
    assert (route.corners.tolist(), route.length, route.cost) == ([[2, 0], [2, 4]], 4, 8)


def test_in_metres_the_ends_are_the_very_places():
    planner = gw.Planner(HALL, resolution=0.5, origin=(0, 0))
    route = planner.path((0.1, 1.4), (2.3, 1.2), moves="any")
    assert route.corners.tolist() == [[0.1, 1.4], [1, 0.5], [1.5, 0.5], [2.3, 1.2]]
    assert not planner.path((0.25, 1.25), (2.25, 1.25), moves="any", radius=0.1).exact
