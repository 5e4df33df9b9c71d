"""The console without curses: the same table printed as text, and a line read for each answer."""

import sys
from collections.abc import Callable
from typing import Any

from ..core.errors import InputError, Leave
from ..text.output import say
from ..text.width import WIDTH, clip, pad, paragraph, width
from ..text.words import listed
from .cells import NO_SCENE, TEXT_ROOM, Bar, Notice, Scene, as_lines
from .keys import CTRL_D, ENTER, ESCAPE, latin_key
from .menu import ActionLine, ChoiceLine, Line, Menu, NameLine
from .question import Option, Question


class PlainConsole:
    is_text = True

    def __init__(self, read_line: Callable[[], str] | None = None) -> None:
        """`read_line` raises EOFError when there is no more to read."""
        self._read_line = read_line or _read_standard_input
        self._last_table: list[str] = []
        self._rest_of_line = ""

    def show(self, scene: Scene, bar: Bar, seconds: float = 0) -> None:
        """Text has no animation."""

    def wait_for_rest_of_burst(self) -> bool:
        return False

    def hold(self, scene: Scene, bar: Bar, seconds: float) -> None:
        """A line is typed on purpose, so there is no slip to guard against."""

    def ignore_second_tap(self, seconds: float) -> None:
        """Nor is there here."""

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

    def run_menu(self, menu: Menu) -> None:
        while menu.is_open:
            lines = menu.lines()
            self.page(_listing(menu.title, lines))
            how = f"Type the start of a line, as in {menu.example}."
            typed = _ask(self, how, menu.closing_label)
            if typed.lower() in ("q", "quit"):
                raise Leave
            try:
                line, answer = _line_and_answer(lines, typed) if typed else (None, "")
                if not line or (isinstance(line, ActionLine) and line.closes):
                    _make_first_offer(self, lines)
                if line:
                    _use(self, line, answer)
                else:
                    menu.close()
            except InputError as error:
                self.page([str(error)])


def _read_standard_input() -> str:
    line = sys.stdin.readline() if sys.stdin else ""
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


SEAT_HELP = "Type a name, - to empty the seat, or * for a computer player."


def _make_first_offer(console: PlainConsole, lines: list[Line]) -> None:
    for line in lines:
        if isinstance(line, NameLine) and line.offer:
            line.offer.take_answer(console.ask(line.offer.question))
            return


def _listing(title: str, lines: list[Line]) -> list[str]:
    listing = [title]
    label_width = max(width(line.label) for line in lines)
    for line in lines:
        if line.group.title and line.group.title not in listing:
            listing.append(line.group.title)
        value = line.value
        if isinstance(line, NameLine):
            value = clip(line.value, 40) or "(empty)"
        note = f" ({line.note})" if line.note else ""
        listing.append(clip(f"  {pad(line.label, label_width)}  {value}{note}", 2 * WIDTH).rstrip())
    labels = [line.label for line in lines if isinstance(line, ActionLine) and line.deletion]
    if labels:
        listing.append(f'To delete one, type "{labels[0]} delete".')
    return listing


def _line_and_answer(lines: list[Line], typed: str) -> tuple[Line, str]:
    """The line whose label, or its first word, was typed, and whatever was typed after that."""
    for line in sorted(lines, key=lambda line: -len(line.label)):
        if f"{typed.lower()} ".startswith(f"{line.label.lower()} "):
            return line, typed[len(line.label) :].strip()
    first, _, rest = typed.partition(" ")
    for line in lines:
        if line.label.lower().startswith(f"{first.lower()} ") and not line.label[-1].isdigit():
            return line, rest.strip()
    raise InputError(f"No line starts with '{clip(typed, 30)}'.")


def _use(console: PlainConsole, line: Line, answer: str) -> None:
    if isinstance(line, ActionLine) and line.deletion and answer.lower() in ("-", "delete"):
        line.deletion.take_answer(console.ask(line.deletion.question))
    elif isinstance(line, ActionLine):
        line.run()
    elif isinstance(line, NameLine):
        _set_name(line, answer or _ask(console, f"{line.prompt} {SEAT_HELP}"))
    else:
        choices = listed(line.choices, "or")
        _choose(line, answer or _ask(console, f"{line.prompt} Type {choices}."))


def _set_name(line: NameLine, answer: str) -> None:
    if answer == "*":
        line.choose_computer()
    elif answer == "-":
        line.change("")
    elif answer:
        line.change(answer)


def _choose(line: ChoiceLine, answer: str) -> None:
    choices = {choice.lower(): choice for choice in line.choices}
    if answer.lower() in choices:
        line.change(choices[answer.lower()])
    elif line.takes_number and answer.isdecimal():
        line.change(answer)
    elif answer:
        offered = listed(line.choices, "or")
        raise InputError(f"'{clip(answer, 30)}' is not an answer here. Type {offered}.")


def _ask(console: PlainConsole, text: str, enter_label: str = "back") -> str:
    go_back = Option("Enter", enter_label, (ENTER, ESCAPE, "."), "")
    question = Question("\n".join(paragraph(text)), [go_back], "text", read=str)
    return str(console.ask(question))
