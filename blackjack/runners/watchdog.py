"""Which player's code is running, and at which line, found without slowing it down."""

import os
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from ..core.errors import is_engine_file
from ..core.player import METHODS, Player, has_own

PATIENCE = 4.0  # Seconds in one call, after which a player is taken to be stuck.
CHECK_EVERY = 0.1
LIBRARIES = ("<", *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")))


def own_line(frames: Iterable[tuple[str, int | None]]) -> str:
    """Given files and lines from the outermost, the last of a player's that the engine led to."""
    found, is_inside = "", False
    for file, line in frames:
        if is_engine_file(file):
            is_inside = True
        elif is_inside and not file.startswith(LIBRARIES):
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
        calls = [
            (frame, name) for stack in stacks for frame, _ in stack if (name := _caller(frame))
        ]
        if not calls:
            return None
        call, name = calls[0]
        if call is not self._call:
            self._call, self._since = call, time.monotonic()
        lines = (own_line((f.f_code.co_filename, line) for f, line in stack) for stack in stacks)
        return RunningPlayer(name, max(lines), time.monotonic() - self._since > PATIENCE)

    def start(self, report: Callable[[RunningPlayer], None]) -> None:
        """Report each running, from a thread that lasts as long as the program."""

        def watch() -> None:
            while True:
                time.sleep(CHECK_EVERY)
                if running := self.running_player():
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
    """The player's name, if this frame is one of the two doors to their code."""
    door = frame.f_globals.get("__name__"), frame.f_code.co_name
    if door == ("blackjack.core.table", "call"):
        return str(frame.f_locals["seat"].name)
    if door == ("blackjack.players.directory", "create"):
        return os.path.basename(str(frame.f_locals["name"]))
    return None


Caller = Callable[[Callable[[], Any]], Any]  # It runs the work, and returns the result.


class PlayerProxy(Player):
    def __init__(self, player: Player, minder: Caller) -> None:
        def relay(method: str, given: object) -> object:
            return minder(lambda: getattr(player, method)(given))

        self.name = str(player.name)
        self.proxied = player
        for method in METHODS:
            if has_own(player, method):
                setattr(self, method, partial(relay, method))
