"""A progress bar with the time left, on standard error, and only if that is a terminal."""

import os
import sys
import time

from .output import is_terminal

BAR_CELLS = 30
REDRAW = 0.1


class Progress:
    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._start = time.monotonic()
        self._next_draw = self._start
        self._drawn = 0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._drawn:
            self._draw("")

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._next_draw or not is_terminal(sys.stderr):
            return
        self._next_draw = now + REDRAW
        bar = ("#" * (BAR_CELLS * done // max(total, 1))).ljust(BAR_CELLS, ".")
        left = f", {_duration((now - self._start) * (total - done) / done)} left" if done else ""
        self._draw(f"{self._doing} [{bar}] {done / max(total, 1):.0%}{left}")

    def _draw(self, line: str) -> None:
        room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        # Two more blanks than were drawn, for the ^C that the terminal may have echoed.
        print(
            f"\r{line.ljust(self._drawn + 2)[:room]}\r",
            end="",
            file=sys.stderr,
            flush=True,
        )
        self._drawn = len(line)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
