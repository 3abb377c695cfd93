"""Each call would run for hours, so it ends only if another thread runs and Ctrl-C is heard."""

import _thread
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
