"""The console in a curses window: one key to answer, and pauses that a key skips."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..core.errors import Leave
from .cells import Scene, line_cells
from .keys import BACKSPACES, CTRL_D, ENTER, ESCAPE, Keyboard, latin_key

if TYPE_CHECKING:
    from .terminal import Terminal  # Some Pythons have no curses.

POLL = 0.1  # Seconds between checks that the terminal is still there.
LONGEST_TEXT = 40


class WindowConsole:
    is_text = False

    def __init__(self, terminal: "Terminal") -> None:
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

    def hold(self, scene: Scene, seconds: float) -> None:
        if not seconds:
            return
        self._terminal.draw(scene)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.key(scene, min(left, POLL))

    def typed_key(self, scene: Scene) -> str:
        """Wait for a key, and return it as it was typed. Q is only a letter here."""
        self._is_skipping = False
        self._terminal.draw(scene)
        while not (key := self.key(scene, POLL, typing=True)):
            pass
        return key

    def read_text(self, scene_with: Callable[[str], Scene], is_number: bool) -> str:
        text = ""
        while (key := self.typed_key(scene_with(f"{text}_"))) != ENTER:
            if key == ESCAPE and not is_number:
                return ""
            if key == ESCAPE:
                text = ""
            elif is_number and (key.isalpha() or key == "?"):
                if latin_key(key) == "q":
                    raise Leave
                return text + latin_key(key)
            else:
                text = edited(text, key)
        return text

    def refuse(self, answer: str) -> str:
        return "Use a key shown below."

    def page(self, lines: list[str]) -> None:
        title, *body = lines
        cells = line_cells([title], 0, "bold") + line_cells(body, 1)
        cells += line_cells(["Any key goes back to the table."], max(19, len(lines)), "gold")
        self.ask(Scene(lambda room: cells))

    def key(self, scene: Scene, seconds: float, typing: bool = False) -> str:
        """The next key, or "". While the window is too small for `scene`, only quitting works."""
        key = self._keyboard.get(seconds, typing)
        has_room = self.has_room(scene.needs)
        if key == CTRL_D or (key.lower() == "q" and not (typing and has_room)):
            raise Leave
        return key if has_room else ""


def edited(text: str, key: str) -> str:
    """What is being typed, after one more key."""
    if key in BACKSPACES:
        return text[:-1]
    return (text + key)[:LONGEST_TEXT] if key.isprintable() else text
