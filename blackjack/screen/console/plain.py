"""The console without curses: the same table printed as text, and a line read for each answer."""

import sys

from ...core.errors import Leave
from ...text.width import clip
from ..draw.cells import Scene, as_lines
from ..draw.layout import KEYS_ROW, PROMPT_ROW
from .keys import ENTER, QUIT_KEYS
from .output import say


class PlainConsole:
    def __init__(self) -> None:
        self._last_table: list[str] = []
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(errors="replace")

    def show(self, scene: Scene, seconds: float = 0) -> None:
        """Text has no animation."""

    def ask(self, scene: Scene) -> str:
        cells = [cell for cell in scene.cells if cell.row not in (PROMPT_ROW, KEYS_ROW)]
        table = as_lines([*cells, *scene.panel])
        if table != self._last_table:
            say(["", *table])
        self._last_table = table
        say(as_lines(cell for cell in scene.cells if cell.row in (PROMPT_ROW, KEYS_ROW)))
        line = sys.stdin.readline() if sys.stdin else ""
        answer = line.strip().lower()
        if not line or answer in (*QUIT_KEYS, "quit"):
            raise Leave
        return answer or ENTER

    def refuse(self, answer: str) -> None:
        typed = "An empty line" if answer == ENTER else f"'{clip(answer, 30)}'"
        say([f"{typed} is not an answer here."])

    def page(self, lines: list[str]) -> None:
        say(["", *lines])
        self._last_table = []

    def has_room(self, needs: tuple[int, int]) -> bool:
        return True
