"""The console in a curses window: one key to answer, and pauses that a key skips."""

import time
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, Leave
from ..text.width import paragraph, width
from .cells import (
    FULL_WINDOW,
    NO_SCENE,
    SMALL_WINDOW,
    Bar,
    Cell,
    Notice,
    Room,
    Scene,
    line_cells,
)
from .editor import Editor
from .keys import (
    CTRL_D,
    EARLY_KEY,
    ENTER,
    ESCAPE,
    Keyboard,
    latin_key,
)
from .menu import Menu
from .question import Question
from .window_menu import WindowMenu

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
        self._scene, self._bar = NO_SCENE, Bar()  # As they were last drawn.
        self._why_ignored = ""  # That was drawn with them.

    def has_room(self, needs: tuple[int, int]) -> bool:
        return self._terminal.has_room(needs)

    def _draw(self, scene: Scene, bar: Bar) -> None:
        self._scene, self._bar = scene, bar
        self._why_ignored = self._keyboard.why_ignored
        if self._why_ignored:
            bar = self._with_remark(bar, self._why_ignored)
        self._terminal.draw(scene, bar._replace(notice=self._notice))

    def _with_remark(self, bar: Bar, remark: str) -> Bar:
        """It follows the question where there is room, and otherwise takes the keys' place."""
        prompt = f"{bar.prompt} {remark}".lstrip()
        if self.has_room((width(prompt) + 1, 0)):
            return bar._replace(prompt=prompt)
        return bar._replace(problem=remark)

    def _say_if_ignored(self) -> None:
        if self._keyboard.why_ignored != self._why_ignored:
            self._draw(self._scene, self._bar)

    def _ignore_key(self, scene: Scene, seconds: float) -> bool:
        """Listen only for Q, and return whether another key came."""
        if not self.key(scene, seconds):
            return False
        self._keyboard.note_ignored(EARLY_KEY)
        self._say_if_ignored()
        return True

    def wait(self, scene: Scene, bar: Bar) -> None:
        self._draw(scene, bar)
        while self._ignore_key(scene, 0):
            pass

    def show(self, scene: Scene, bar: Bar, seconds: float = 0) -> None:
        self._draw(scene, bar)
        end = time.monotonic() + seconds
        # Keys that came in one burst with the last answer are answers too, so they are kept.
        while not (self._is_skipping or self._keyboard.has_rest_of_burst):
            left = end - time.monotonic()
            if left <= 0:
                return
            self._is_skipping = bool(self.key(scene, min(left, POLL)))

    def wait_for_rest_of_burst(self) -> bool:
        return self._keyboard.wait_for_rest_of_burst()

    def hold(self, scene: Scene, bar: Bar, seconds: float) -> None:
        if not seconds:
            return
        self._draw(scene, bar)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._ignore_key(scene, min(left, POLL))

    def ignore_second_tap(self, seconds: float) -> None:
        self._keyboard.ignore_second_tap(seconds)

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
            key = self._typed_key(scene, bar)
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

    def _typed_key(self, scene: Scene, bar: Bar) -> str:
        """Wait for a key, and return it as it was typed. Q is only a letter here."""
        return self._next_key(scene, bar, typing=True)

    def _next_key(self, scene: Scene, bar: Bar, typing: bool) -> str:
        self._is_skipping = False
        self._draw(scene, bar)
        while not (key := self.key(scene, POLL, typing)):
            pass
        return key

    def tell(self, notice: Notice, title: str = "Notice", is_minor: bool = False) -> None:
        """A notice that is too long, or in a small window, gets a page, unless it `is_minor`.

        Nor does a minor notice cover another that may still be being read.
        """
        if not (notice.fits and self.has_room(FULL_WINDOW)):
            if notice.lines and not is_minor:
                whole = notice.with_aside().lines
                lines = [part for line in whole for part in paragraph(line, SMALL_WINDOW[0])]
                self.page([title, "", *lines])
        elif not is_minor or self._is_notice_minor or not self._notice.lines:
            self._notice = notice if self._is_notice_seen else notice.after(self._notice)
            self._is_notice_seen = False
            self._notice_ends = time.monotonic() + notice.seconds
            self._is_notice_minor = is_minor

    def page(self, lines: list[str], foot: str = GO_BACK) -> None:
        title, *body = lines
        cells = line_cells([title], 0, "bold") + line_cells(body, 1)

        def in_room(room: Room, bar: Bar) -> list[Cell]:
            return [*cells, Cell(0, max(19, len(lines)), bar.problem or bar.prompt, "gold")]

        self._next_key(Scene(in_room), Bar(foot), typing=False)

    def run_menu(self, menu: Menu) -> None:
        self._notice = Notice()
        WindowMenu(menu, self._typed_key, self.ask).run()

    def key(self, scene: Scene, seconds: float, typing: bool = False) -> str:
        """The next key, or "". While the window is too small for `scene`, only quitting works."""
        key = self._keyboard.get(seconds, typing)
        if not key:
            self._say_if_ignored()
        has_room = self.has_room(scene.needs)
        if key == CTRL_D or (key.lower() == "q" and not (typing and has_room)):
            raise Leave
        return key if has_room else ""


def _ended_by_letter(question: Question, digits: str, letter: str) -> str:
    """A key such as M does its job whatever was typed before it."""
    if letter == "q":
        raise Leave
    return letter if question.option_for(letter) else digits + letter
