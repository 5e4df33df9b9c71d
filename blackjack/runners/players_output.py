"""What players print at a table that people are watching."""

import sys
from contextlib import suppress

from ..text.width import printable

KEPT_CHARACTERS = 10_000
KEPT_LINES = 20


class PlayersOutput:
    """It goes to standard error, but is held back while curses has the screen."""

    def __init__(self) -> None:
        self._held: str | None = None

    def write(self, text: str) -> None:
        if self._held is None:
            print(text, end="", file=sys.stderr, flush=True)
        else:
            self._held = (self._held + text)[-KEPT_CHARACTERS:]

    def hold_back(self) -> None:
        self._held = self._held or ""

    def show_what_was_held(self) -> None:
        lines = (self._held or "").splitlines()[-KEPT_LINES:]
        self._held = None
        if lines:
            with suppress(OSError):
                print(
                    "Last printed by players:", *map(printable, lines), sep="\n  ", file=sys.stderr
                )
