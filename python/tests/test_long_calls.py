"""Each call would run for hours, so it ends only if another thread runs and Ctrl-C is heard."""

import _thread
import os
import signal
import threading

import numpy as np
import pytest

import gridwright as gw

HOUR_MS = 3_600_000
PLANNER = gw.Planner(np.random.default_rng(1).uniform(1, 9, (600, 600)), moves=8)
CORNERS = np.tile([(599, 599), (0, 0)], (20_000, 1))


@pytest.mark.parametrize(
    "call",
    [
        lambda: gw.solve("empty", rows=9, cols=9),
        lambda: gw.analyze_many(np.zeros((50, 9, 9))),
        lambda: gw.Game().best(time_ms=HOUR_MS),
        lambda: gw.Game().values(time_ms=HOUR_MS),
        lambda: gw.Game(position="44").review(time_ms=HOUR_MS),
        lambda: PLANNER.path((0, 0), (1, 1), via=CORNERS),
        lambda: PLANNER.paths(CORNERS, CORNERS[::-1]),
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    ctrl_c = threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        call()
    assert gw.solve("4453") == -2
    assert PLANNER.path((0, 0), (0, 1)).steps == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_during_a_search_can_use_the_planner():
    statuses = []

    def fork():
        if (child := os.fork()) == 0:
            signal.alarm(60)
            PLANNER.set_cost((0, 1), 1)
            os._exit(int(PLANNER.paths([(0, 0)], [(0, 1)])[0].cost))
        statuses.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    cost = PLANNER.costs[0, 1]
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, fork).start()
        PLANNER.path((0, 0), (1, 1), via=CORNERS)
    assert statuses == [1]
    assert PLANNER.costs[0, 1] == cost
