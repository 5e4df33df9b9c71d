"""The alarm that notes a stuck entry's line can crash a process that is running normally."""

import sys
import time
from pathlib import Path

from blackjack.runners.subprocess_parent import run_isolated


def work_between_calls(supervisor):
    supervisor.seconds.append(0.0)
    supervisor.timed_call(0, int)
    end = time.monotonic() + 1
    while time.monotonic() < end:
        pass
    return (Path(sys.argv[1]) / "dump").read_text()


def test_it_does_not_go_off_while_the_engine_works():
    (finished,) = run_isolated([work_between_calls], 1, patience=0.3)
    assert finished.result == ""
