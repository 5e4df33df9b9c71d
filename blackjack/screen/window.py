"""The console in a curses window: one key to answer, and pauses that a key skips."""

import time
from collections.abc import Callable

from ..core.errors import Leave
from .cells import Scene, line_cells
from .keys import BACKSPACES, CTRL_D, ENTER, ESCAPE, Keyboard
from .terminal import Terminal

POLL = 0.1  # Seconds between checks that the terminal is still there.
LONGEST_TEXT = 40


class WindowConsole:
    is_text = False

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._keyboard = Keyboard(terminal.read)
        self._is_skipping = False
        self.has_room = terminal.has_room

    def wait(self, scene: Scene) -> None:
        self._terminal.draw(scene)
        while self.key(scene, 0):
            pass

    def show(self, scene: Scene, seconds: float = 0) -> None:
        self._terminal.draw(scene)
        end = time.monotonic() + seconds
        # Keys that came in one burst with the last answer are answers too, so they are kept.
        while not (self._is_skipping or self._keyboard.typed_ahead):
            left = end - time.monotonic()
            if left <= 0:
                return
            self._is_skipping = bool(self.key(scene, min(left, POLL)))

    def ask(self, scene: Scene) -> str:
        self._is_skipping = False
        self._terminal.draw(scene)
        while not (key := self.key(scene, POLL)):
            pass
        return key

    def read_text(self, scene_with: Callable[[str], Scene], is_number: bool) -> str:
        self._is_skipping = False
        text = ""
        while True:
            scene = scene_with(f"{text}_")
            self._terminal.draw(scene)
            while not (key := self.key(scene, POLL, typing=True)):
                pass
            if key == ENTER:
                return text
            if key == ESCAPE and not is_number:
                return ""
            if key in (*BACKSPACES, ESCAPE):
                text = "" if key == ESCAPE else text[:-1]
            elif is_number and key.lower() == "q":
                raise Leave
            elif is_number and key.lower() in ("?", "c"):
                return key.lower()
            elif key.isprintable() and not (is_number and key.isalpha()):
                text = (text + key)[:LONGEST_TEXT]

    def refuse(self, answer: str) -> None:
        """The keys that work are on the screen already."""

    def page(self, lines: list[str]) -> None:
        title, *body = lines
        cells = line_cells([title], 0, "bold") + line_cells(body, 1)
        cells += line_cells(["Any key goes back to the table."], max(19, len(lines)), "gold")
        self.ask(Scene(cells))

    def key(self, scene: Scene, seconds: float, typing: bool = False) -> str:
        """The next key, or "". While the window is too small for `scene`, only quitting works."""
        key = self._keyboard.get(seconds, typing)
        has_room = self.has_room(scene.needs)
        if key == CTRL_D or (key.lower() == "q" and not (typing and has_room)):
            raise Leave
        return key if has_room else ""
