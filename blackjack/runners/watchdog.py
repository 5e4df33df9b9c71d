"""Which player's code is running, and at which line, found without slowing it down."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import NamedTuple

from ..core.errors import is_engine_file
from ..core.table import Table
from ..players.entry import construct
from ..text.files import is_players_own
from ..text.output import complain

PATIENCE = 4.0  # Seconds in one call, after which a player is taken to be stuck.
TIME_LIMIT = 10.0  # Seconds that an entry may spend in its own code, over a whole tournament.
CHECK_EVERY = 0.1


def own_line(frames: Iterable[tuple[str, int | None]]) -> str:
    """Given files and lines from the outermost, the last of a player's that the engine led to."""
    found, is_inside = "", False
    for file, line in frames:
        if is_engine_file(file):
            is_inside = True
        elif is_inside and is_players_own(file):
            found = f"{os.path.basename(file)}, line {line}"
    return found


class RunningPlayer(NamedTuple):
    name: str
    line: str
    is_stuck: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.line})" if self.line else self.name


class Watchdog:
    def __init__(self) -> None:
        self._call: FrameType | None = None
        self._since = 0.0

    def running_player(self) -> RunningPlayer | None:
        stacks = [_stack_under(top) for top in sys._current_frames().values()]
        calls = [frame for stack in stacks for frame, _ in stack if _caller(frame) is not None]
        if not calls:
            return None
        call, name = calls[0], _caller(calls[0]) or ""
        if call is not self._call:
            self._call, self._since = call, time.monotonic()
        lines = (own_line((f.f_code.co_filename, line) for f, line in stack) for stack in stacks)
        return RunningPlayer(name, max(lines), time.monotonic() - self._since > PATIENCE)

    def start(self, report: Callable[[RunningPlayer], None]) -> None:
        """Report each player that is seen running, for as long as the program lasts."""

        def watch() -> None:
            while True:
                time.sleep(CHECK_EVERY)
                running = self.running_player()
                if running:
                    report(running)

        threading.Thread(target=watch, daemon=True).start()


def _stack_under(top: FrameType) -> list[tuple[FrameType, int]]:
    """Outermost first, and without our own frames.

    Those would make a cycle that keeps every thread's variables for the garbage collector, and
    Python 3.12 can crash when it collects one that holds a buffer, as a worker's queue does.
    """
    stack = list(traceback.walk_stack(top))[::-1]
    return [(frame, line) for frame, line in stack if frame.f_globals is not globals()]


def _caller(frame: FrameType) -> str | None:
    """The player's name, if this frame is one of the two that call a player's code."""
    if frame.f_code is Table.call.__code__:
        return str(frame.f_locals["seat"].name)
    if frame.f_code is construct.__code__:
        return os.path.basename(str(frame.f_locals["path"] or frame.f_locals["name"]))
    return None


class StuckNotice:
    """Says once of each player that it is stuck, and remembers who was last seen running."""

    def __init__(self) -> None:
        self.last: RunningPlayer | None = None
        self._named: set[str] = set()

    def __call__(self, running: RunningPlayer) -> None:
        self.last = running
        if running.is_stuck and running.name not in self._named:
            self._named.add(running.name)
            complain(f"{running} seems to be stuck. Ctrl-C stops.")
