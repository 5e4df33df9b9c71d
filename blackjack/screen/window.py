"""The console in a curses window: one key to answer, and pauses that a key skips."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, Leave
from ..text.width import clip, pad, paragraph, width
from .cells import (
    FULL_WINDOW,
    NO_SCENE,
    SMALL_WINDOW,
    Bar,
    Cell,
    Notice,
    Room,
    Scene,
    Style,
    line_cells,
)
from .editor import EDITING_KEYS, Editor
from .keys import (
    BACKSPACES,
    CTRL_D,
    DELETE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    TAB,
    UP,
    Keyboard,
    latin_key,
)
from .layout import FOOT_ROW, PROMPT_ROW, bar_cells
from .menu import ActionLine, ChoiceLine, Line, Menu, NameLine
from .question import Question

if TYPE_CHECKING:
    from .terminal import Terminal  # Some Pythons have no curses.

GO_BACK = "Any key goes back."
POLL = 0.1  # Seconds between checks that the terminal is still there.


class WindowConsole:
    is_text = False

    def __init__(self, terminal: "Terminal") -> None:
        self._terminal = terminal
        self._keyboard = Keyboard(terminal.read)
        self._is_skipping = False
        self._notice = Notice()
        self._notice_ends = 0.0  # The first answer after this time clears it.
        self._is_notice_minor = False
        self._is_notice_seen = False  # Somebody has answered since it came.

    def has_room(self, needs: tuple[int, int]) -> bool:
        return self._terminal.has_room(needs)

    def _draw(self, scene: Scene, bar: Bar) -> None:
        self._terminal.draw(scene, bar._replace(notice=self._notice))

    def wait(self, scene: Scene, bar: Bar) -> None:
        self._draw(scene, bar)
        while self.key(scene, 0):
            pass

    def show(self, scene: Scene, bar: Bar, seconds: float = 0) -> None:
        self._draw(scene, bar)
        end = time.monotonic() + seconds
        # Keys that came in one burst with the last answer are answers too, so they are kept.
        while not (self._is_skipping or self._keyboard.typed_ahead):
            left = end - time.monotonic()
            if left <= 0:
                return
            self._is_skipping = bool(self.key(scene, min(left, POLL)))

    def hold(self, scene: Scene, bar: Bar, seconds: float) -> None:
        if not seconds:
            return
        self._draw(scene, bar)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.key(scene, min(left, POLL))

    def ask(self, question: Question, scene: Scene = NO_SCENE) -> Any:
        problem = ""
        while True:
            if question.takes == "key":
                bar = Bar(f"{question.text} {problem}".rstrip(), question.keys)
                typed = self._next_key(scene, bar, typing=False)
            else:
                typed = self._read_text(question, scene, problem)
            try:
                answer = question.answer_to(typed)
            except InputError as error:
                is_unknown_key = question.takes == "key" and not question.option_for(typed)
                problem = "Use a key shown below." if is_unknown_key else str(error)
            else:
                self._is_notice_seen = True
                if time.monotonic() >= self._notice_ends:
                    self._notice = Notice()
                return answer

    def _read_text(self, question: Question, scene: Scene, problem: str) -> str:
        """What is typed before Enter, or else the key of one of the question's options."""
        editor = Editor()
        while True:
            bar = Bar(f"{question.text} {editor.shown()}", question.keys, problem=problem)
            key = self.typed_key(scene, bar)
            problem = ""
            if key == ENTER:
                return editor.text.strip() or ENTER
            if key == ESCAPE and question.option_for(ESCAPE):
                return ESCAPE
            if key == ESCAPE:
                editor = Editor()
            elif question.takes == "number" and (key.isalpha() or key == "?"):
                return _ended_by_letter(question, editor.text, latin_key(key))
            else:
                editor.press(key)

    def typed_key(self, scene: Scene, bar: Bar) -> str:
        """Wait for a key, and return it as it was typed. Q is only a letter here."""
        return self._next_key(scene, bar, typing=True)

    def _next_key(self, scene: Scene, bar: Bar, typing: bool) -> str:
        self._is_skipping = False
        self._draw(scene, bar)
        while not (key := self.key(scene, POLL, typing)):
            pass
        return key

    def tell(self, notice: Notice, title: str = "Notice", is_minor: bool = False) -> None:
        """A small window has no room for a notice, so there it gets a page, unless it `is_minor`.

        Nor does a minor notice cover another that may still be being read.
        """
        if not self.has_room(FULL_WINDOW):
            if notice.lines and not is_minor:
                lines = [part for line in notice.lines for part in paragraph(line, SMALL_WINDOW[0])]
                self.page([title, "", *lines])
        elif not is_minor or self._is_notice_minor or not self._notice.lines:
            self._notice = notice if self._is_notice_seen else notice.after(self._notice)
            self._is_notice_seen = False
            self._notice_ends = time.monotonic() + notice.seconds
            self._is_notice_minor = is_minor

    def page(self, lines: list[str], foot: str = GO_BACK) -> None:
        title, *body = lines
        cells = line_cells([title], 0, "bold") + line_cells(body, 1)
        cells += line_cells([foot], max(19, len(lines)), "gold")
        self._next_key(Scene(lambda room, bar: cells), Bar(), typing=False)

    def run_menu(self, menu: Menu) -> None:
        self._notice = Notice()
        WindowMenu(menu, self).run()

    def key(self, scene: Scene, seconds: float, typing: bool = False) -> str:
        """The next key, or "". While the window is too small for `scene`, only quitting works."""
        key = self._keyboard.get(seconds, typing)
        has_room = self.has_room(scene.needs)
        if key == CTRL_D or (key.lower() == "q" and not (typing and has_room)):
            raise Leave
        return key if has_room else ""


def _ended_by_letter(question: Question, digits: str, letter: str) -> str:
    """A key such as M does its job whatever was typed before it."""
    if letter == "q":
        raise Leave
    return letter if question.option_for(letter) else digits + letter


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
    def __init__(self, menu: Menu, console: WindowConsole) -> None:
        self._menu = menu
        self._console = console
        self._lines = menu.lines()
        labels = [line.label for line in self._lines]
        self._cursor = labels.index(menu.first_label) if menu.first_label in labels else 0
        self._editor: Editor | None = None  # Once a key has been typed on this line.

    @property
    def _line(self) -> Line:
        return self._lines[self._cursor]

    def run(self) -> None:
        problem = ""
        while self._menu.is_open:
            bar = Bar(problem or self._prompt(), self._keys() | {"Esc": "back"})
            key = self._console.typed_key(Scene(self._cells), bar)
            try:
                self._press(key)
                problem = ""
            except InputError as error:
                problem = str(error)
            self._refresh()

    def _keys(self) -> dict[str, str]:
        line = self._line
        if self._editor and isinstance(line, NameLine):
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
            line.deletion.take_answer(self._console.ask(line.deletion.question, Scene(self._cells)))

    def _enter(self) -> None:
        line = self._line
        if isinstance(line, ActionLine):
            line.run()
            return
        if isinstance(line, NameLine) and line.offer and not self._editor:
            is_taken = self._console.ask(line.offer.question, Scene(self._cells))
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
