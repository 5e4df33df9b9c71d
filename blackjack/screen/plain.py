"""The console without curses: the same table printed as text, and a line read for each answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, Leave
from ..text.output import real_stream, say
from .cells import NO_SCENE, TEXT_ROOM, Bar, Notice, Scene, as_lines
from .keys import CTRL_D, ENTER, ESCAPE, latin_key
from .question import Question

if TYPE_CHECKING:
    from .menu import Menu


class PlainConsole:
    is_text = True

    def __init__(self, read_line: Callable[[], str] | None = None) -> None:
        """`read_line` raises EOFError when there is no more to read."""
        self._read_line = read_line or _read_standard_input
        self._last_table: list[str] = []
        self._rest_of_line = ""
        keyboard = real_stream("stdin")
        if not read_line and hasattr(keyboard, "reconfigure"):
            keyboard.reconfigure(errors="replace")

    def show(self, scene: Scene, bar: Bar, seconds: float = 0) -> None:
        """Text has no animation."""

    def hold(self, scene: Scene, bar: Bar, seconds: float) -> None:
        """A line is typed on purpose, so there is no slip to guard against."""

    def wait(self, scene: Scene, bar: Bar) -> None:
        """Without a line, only Ctrl-C reaches us."""

    def ask(self, question: Question, scene: Scene = NO_SCENE) -> Any:
        if question.is_pause:
            self._print_table(scene)
            return None
        while True:
            try:
                return question.answer_to(self._typed_for(question, scene))
            except InputError as error:
                say([str(error)])

    def _typed_for(self, question: Question, scene: Scene) -> str:
        line, self._rest_of_line = self._rest_of_line, ""
        if not line or question.option_for("+"):  # Then the question that it was for never came.
            self._print_table(scene)
            say(_lines_of(question))
            try:
                line = self._read_line().strip()
            except EOFError:
                raise Leave from None
        if line.startswith(ESCAPE):
            return ESCAPE
        if question.takes == "text":
            return line or ENTER
        if line.startswith(("+", "-")) and question.option_for(line[0]):
            self._rest_of_line = line[1:].strip()  # "+Ann" and "-3" answer the next question too.
            return line[0]
        return _as_key(line) or ENTER

    def _print_table(self, scene: Scene) -> None:
        table = as_lines(scene.in_room(TEXT_ROOM, Bar()))
        if table and table != self._last_table:
            say(["", *table])
            self._last_table = table

    def tell(self, notice: Notice, title: str = "Notice", is_minor: bool = False) -> None:
        say(["", notice.as_text()] if self._last_table else [notice.as_text()])

    def page(self, lines: list[str], foot: str = "") -> None:
        say(["", *lines])
        if lines[1:]:  # The table has scrolled away.
            self._last_table = []

    def has_room(self, needs: tuple[int, int]) -> bool:
        return True

    def run_menu(self, menu: "Menu") -> None:
        from .plain_menu import run_plain_menu  # The first screen does not wait for it.

        run_plain_menu(menu, self)


def _read_standard_input() -> str:
    keyboard = real_stream("stdin")
    line = keyboard.readline() if keyboard else ""
    if not line:
        raise EOFError
    return line


def _lines_of(question: Question) -> list[str]:
    if question.one_line:
        return [question.one_line]
    return [question.text, "  ".join(f"{key} {label}" for key, label in question.keys.items())]


def _as_key(line: str) -> str:
    """A line that stands for a key, in lower case. Raise `Leave` if it is to quit."""
    key = latin_key(line) if len(line) == 1 else line.lower()
    if key in ("q", "quit", CTRL_D):
        raise Leave
    return key
