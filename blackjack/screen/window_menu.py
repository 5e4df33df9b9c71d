"""A menu in a curses window: its cursor, its keys and its cells."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.errors import InputError, Leave
from ..text.width import clip, pad, width
from .cells import (
    Bar,
    Cell,
    Room,
    Scene,
    Style,
)
from .editor import EDITING_KEYS, Editor
from .keys import (
    BACKSPACES,
    DELETE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    TAB,
    UP,
    latin_key,
)
from .layout import FOOT_ROW, PROMPT_ROW, bar_cells
from .menu import ActionLine, ChoiceLine, Line, Menu, NameLine
from .question import Question

TypedKey = Callable[[Scene, Bar], str]  # Shows the scene, and waits for a key.
Ask = Callable[[Question, Scene], Any]

COLUMNS = {"left": 1, "right": 29, "below": 1}
LEFT_WIDTH = 26
CHOICE_STEPS = {LEFT: -1, RIGHT: 1, " ": 1}
KEYS: dict[type, dict[str, str]] = {
    NameLine: {"Enter": "next", "↑↓": "move", "Tab": "computer", "Del": "empty"},
    ChoiceLine: {"←→": "change", "Enter": "next", "↑↓": "move"},
    ActionLine: {"Enter": "choose", "↑↓": "move"},
}
KEYS_IN_A_NAME = {"Enter": "next", "←→": "move in the name", "Ctrl-U": "clear"}


class WindowMenu:
    def __init__(self, menu: Menu, typed_key: TypedKey, ask: Ask) -> None:
        self._menu = menu
        self._typed_key = typed_key
        self._ask = ask
        self._lines = menu.lines()
        labels = [line.label for line in self._lines]
        self._cursor = labels.index(menu.first_label) if menu.first_label in labels else 0
        self._editor: Editor | None = None  # Once a key has been typed on this line.

    @property
    def _line(self) -> Line:
        return self._lines[self._cursor]

    @property
    def _is_typing_a_name(self) -> bool:
        return self._editor is not None and isinstance(self._line, NameLine)

    def run(self) -> None:
        problem = ""
        while self._menu.is_open:
            closing = "apply" if self._is_typing_a_name else self._menu.closing_label
            bar = Bar(problem or self._prompt(), self._keys() | {"Esc": closing})
            key = self._typed_key(Scene(self._cells), bar)
            try:
                self._press(key)
                problem = ""
            except InputError as error:
                problem = str(error)
            self._refresh()

    def _keys(self) -> dict[str, str]:
        line = self._line
        if self._is_typing_a_name:
            return KEYS_IN_A_NAME
        if isinstance(line, ActionLine) and line.deletion:
            return KEYS[ActionLine] | {"Del": "delete"}
        return KEYS[type(line)]

    def _prompt(self) -> str:
        if isinstance(self._line, NameLine):
            return f"{self._line.prompt} Type a name."
        return self._line.prompt

    def _refresh(self) -> None:
        """Lines come and go, so the cursor follows its label."""
        label = self._line.label
        self._lines = self._menu.lines()
        labels = [line.label for line in self._lines]
        if label in labels:
            self._cursor = labels.index(label)
        self._cursor = min(self._cursor, len(labels) - 1)

    def _press(self, key: str) -> None:
        line = self._line
        actions: dict[str, Callable[[], None]] = {
            UP: partial(self._move, -1),
            DOWN: partial(self._move, 1),
            ENTER: self._enter,
            ESCAPE: self._close,
        }
        if key in actions:
            actions[key]()
        elif isinstance(line, NameLine):
            self._press_on_name(line, key)
        elif latin_key(key) == "q":
            raise Leave
        elif isinstance(line, ChoiceLine):
            self._press_on_choice(line, key)
        elif key == DELETE and line.deletion:
            line.deletion.take_answer(self._ask(line.deletion.question, Scene(self._cells)))

    def _enter(self) -> None:
        line = self._line
        if isinstance(line, ActionLine):
            line.run()
            return
        if isinstance(line, NameLine) and line.offer and not self._editor:
            is_taken = self._ask(line.offer.question, Scene(self._cells))
            line.offer.take_answer(is_taken)
            while is_taken and self._lines[self._cursor + 1].group == line.group:
                self._cursor += 1
        self._move(1)

    def _move(self, step: int) -> None:
        self._finish_typing()
        self._cursor = (self._cursor + step) % len(self._lines)

    def _close(self) -> None:
        self._finish_typing()
        self._menu.close()

    def _finish_typing(self) -> None:
        editor, self._editor = self._editor, None
        if editor and isinstance(self._line, NameLine) and editor.text != self._line.value:
            self._line.change(editor.text)

    def _press_on_name(self, line: NameLine, key: str) -> None:
        """A letter starts the name afresh, and a key such as Left starts to edit it."""
        if key == TAB:
            self._finish_typing()
            line.choose_computer()
        elif self._editor:
            self._editor.press(key)
        elif key == DELETE:
            line.change("")
        elif key in EDITING_KEYS or (key and key.isprintable()):
            self._editor = Editor(line.value if key in EDITING_KEYS else "")
            self._editor.press(key)

    def _press_on_choice(self, line: ChoiceLine, key: str) -> None:
        if key in CHOICE_STEPS:
            self._editor = None
            place = line.choices.index(line.value) + CHOICE_STEPS[key]
            line.change(line.choices[place % len(line.choices)])
        elif line.takes_number and (key.isdecimal() or key in BACKSPACES):
            editor = Editor(self._editor.text if self._editor else "")
            editor.press(key)
            line.change(editor.text or "0")
            self._editor = editor

    def _cells(self, room: Room, bar: Bar) -> list[Cell]:
        cells = [Cell(1, 0, self._menu.title, "gold")]
        cells += self._place_cells("left", 1, LEFT_WIDTH)
        cells += self._place_cells("right", 1, room.columns - COLUMNS["right"])
        top = max(cell.row for cell in cells) + 2
        cells += self._place_cells("below", top, room.columns - 2)
        return cells + bar_cells(bar, room.columns) + bar.notice.cells(FOOT_ROW)

    def _place_cells(self, place: str, top: int, across: int) -> list[Cell]:
        """The groups in one place, each under its title. A long list scrolls."""
        lines = [line for line in self._lines if line.group.place == place]
        label_width = max((width(line.label) for line in lines), default=0)
        rows: list[tuple[str, Style]] = []
        cursor_row = 0
        for index, line in enumerate(lines):
            if index == 0 or line.group != lines[index - 1].group:
                if index and line.group.title:
                    rows.append(("", "dim"))
                if index or line.group.title:
                    rows.append((line.group.title, "dim"))
            style: Style = "plain" if line.value or isinstance(line, ActionLine) else "dim"
            if line is self._line:
                style, cursor_row = "title", len(rows)
            rows.append((f" {pad(line.label, label_width)}  {self._shown(line)} ", style))
        first = max(0, cursor_row + 1 - (PROMPT_ROW - top))
        return [
            Cell(COLUMNS[place], row, _within(text, across), style)
            for row, (text, style) in zip(range(top, PROMPT_ROW), rows[first:], strict=False)
        ]

    def _shown(self, line: Line) -> str:
        if isinstance(line, NameLine):
            room = LEFT_WIDTH - len(" 1   ")
            if line is self._line and self._editor:
                return pad(self._editor.shown(room), room)
            return pad(line.value or "(empty)", room - len(line.note) - 1) + f" {line.note}"
        value = f"< {line.value} >" if isinstance(line, ChoiceLine) else line.value
        return f"{value}  {line.note}".strip()


def _within(text: str, cells: int) -> str:
    """A line that is too long loses whole words, and says so."""
    if width(text) <= cells:
        return text
    return clip(text, cells - 1).rpartition(" ")[0].rstrip(",: ") + "…"
