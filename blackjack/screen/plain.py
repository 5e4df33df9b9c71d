"""The console without curses: the same table printed as text, and a line read for each answer."""

from collections.abc import Callable

from ..core.errors import Leave
from ..system.output import own, say
from ..text.width import clip
from .cells import TEXT_ROOM, Scene, as_lines
from .keys import CTRL_D, ENTER, ESCAPE
from .layout import KEYS_ROW, PROMPT_ROW


class PlainConsole:
    is_text = True

    def __init__(self) -> None:
        self._last_table: list[str] = []
        self._rest_of_line = ""
        self._input = own("stdin")
        if hasattr(self._input, "reconfigure"):
            self._input.reconfigure(errors="replace")

    def show(self, scene: Scene, seconds: float = 0) -> None:
        """Text has no animation."""

    def wait(self, scene: Scene) -> None:
        """Without a line, only Ctrl-C reaches us."""

    def ask(self, scene: Scene) -> str:
        answer = self._read_line(scene, may_quit=True)
        if answer.startswith(("+", "-")):  # "+Ann" and "-3" answer the next question too.
            answer, self._rest_of_line = answer[0], answer[1:].strip()
        return answer.lower() or ENTER

    def read_text(self, scene_with: Callable[[str], Scene], is_number: bool) -> str:
        text = self._read_line(scene_with(""), may_quit=is_number)
        return "" if text.startswith(ESCAPE) else text.lower() if is_number else text

    def _read_line(self, scene: Scene, may_quit: bool) -> str:
        rest = self._rest_of_line
        if rest:
            self._rest_of_line = ""
            return rest
        cells = scene.in_room(TEXT_ROOM)
        table = as_lines(cell for cell in cells if cell.row not in (PROMPT_ROW, KEYS_ROW))
        if table != self._last_table:
            say(["", *table])
        self._last_table = table
        say(as_lines(cell for cell in cells if cell.row in (PROMPT_ROW, KEYS_ROW)))
        line = self._input.readline() if self._input else ""
        if not line or (may_quit and line.strip().lower() in ("q", "quit", CTRL_D)):
            raise Leave
        return line.strip()

    def refuse(self, answer: str) -> None:
        typed = "An empty line" if answer == ENTER else f"'{clip(answer, 30)}'"
        say([f"{typed} is not an answer here."])

    def page(self, lines: list[str]) -> None:
        self._rest_of_line = ""
        say(["", *lines])
        if lines[1:]:  # The table has scrolled away.
            self._last_table = []

    def has_room(self, needs: tuple[int, int]) -> bool:
        return True
