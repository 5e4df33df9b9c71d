"""A progress bar with the time left, on standard error, and only if that is a terminal."""

import shutil
import sys
import time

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
        if now < self._next_draw or not sys.stderr.isatty():
            return
        self._next_draw = now + REDRAW
        bar = ("#" * (BAR_CELLS * done // total)).ljust(BAR_CELLS, ".")
        left = f", {_duration((now - self._start) * (total - done) / done)} left" if done else ""
        self._draw(f"{self._doing} [{bar}] {done / total:.0%}{left}")

    def _draw(self, line: str) -> None:
        room = shutil.get_terminal_size().columns - 1
        # Two more blanks than were drawn, for the ^C that the terminal may have echoed.
        print(f"\r{line.ljust(self._drawn + 2)[:room]}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
