"""The console without curses: the same table printed as text, and a line read for each answer."""

from collections.abc import Callable

from ..core.errors import Leave
from ..system.output import real_stream, say
from ..text.width import clip
from .cells import TEXT_ROOM, Cell, Scene, as_lines
from .keys import CTRL_D, ENTER, ESCAPE, latin_key
from .layout import KEYS_ROW, PROMPT_ROW


class PlainConsole:
    is_text = True

    def __init__(self) -> None:
        self._last_table: list[str] = []
        self._rest_of_line = ""
        self._input = real_stream("stdin")
        if hasattr(self._input, "reconfigure"):
            self._input.reconfigure(errors="replace")

    def show(self, scene: Scene, seconds: float = 0) -> None:
        """Text has no animation."""

    def wait(self, scene: Scene) -> None:
        """Without a line, only Ctrl-C reaches us."""

    def hold(self, scene: Scene, seconds: float) -> None:
        self._print_table(scene.in_room(TEXT_ROOM))

    def ask(self, scene: Scene) -> str:
        answer = self._answer_to(scene, may_quit=True)
        if answer.startswith(("+", "-")):  # "+Ann" and "-3" answer the next question too.
            answer, self._rest_of_line = answer[0], answer[1:].strip()
        return answer or ENTER

    def read_text(self, scene_with: Callable[[str], Scene], is_number: bool) -> str:
        text = self._answer_to(scene_with(""), may_quit=is_number)
        return "" if text.startswith(ESCAPE) else text

    def _answer_to(self, scene: Scene, may_quit: bool) -> str:
        rest, self._rest_of_line = self._rest_of_line, ""
        if rest:
            return rest
        cells = scene.in_room(TEXT_ROOM)
        self._print_table(cells)
        question = as_lines(cell for cell in cells if cell.row in (PROMPT_ROW, KEYS_ROW))
        return self.read_key(question) if may_quit else self.read_line(question)

    def _print_table(self, cells: list[Cell]) -> None:
        table = as_lines(cell for cell in cells if cell.row not in (PROMPT_ROW, KEYS_ROW))
        if table != self._last_table:
            say(["", *table])
        self._last_table = table

    def read_line(self, question: list[str]) -> str:
        say(question)
        line = self._input.readline() if self._input else ""
        if not line:
            raise Leave
        return line.strip()

    def read_key(self, question: list[str]) -> str:
        return as_key(self.read_line(question))

    def refuse(self, answer: str) -> str:
        say([not_an_answer(answer)])
        return ""

    def page(self, lines: list[str]) -> None:
        self._rest_of_line = ""
        say(["", *lines])
        if lines[1:]:  # The table has scrolled away.
            self._last_table = []

    def has_room(self, needs: tuple[int, int]) -> bool:
        return True


def as_key(line: str) -> str:
    """A line that stands for a key, in lower case. Raise `Leave` if it is to quit."""
    if not line.startswith("+"):  # A name follows that.
        line = latin_key(line) if len(line) == 1 else line.lower()
    if line in ("q", "quit", CTRL_D):
        raise Leave
    return line


def not_an_answer(typed: str) -> str:
    what = f"'{clip(typed, 30)}'" if typed.strip() else "An empty line"
    return f"{what} is not an answer here."
