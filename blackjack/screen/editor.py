"""A line of text that is being typed, with a caret that moves."""

from ..text.width import width
from .keys import BACKSPACES, CTRL_U, DELETE, END, HOME, LEFT, RIGHT

LONGEST_TEXT = 40
EDITING_KEYS = (LEFT, RIGHT, HOME, END, CTRL_U, *BACKSPACES)


class Editor:
    def __init__(self, text: str = "") -> None:
        self._before = text  # The caret.
        self._after = ""

    @property
    def text(self) -> str:
        return self._before + self._after

    def shown(self, cells: int = 2 * LONGEST_TEXT) -> str:
        """With `_` for the caret. Where it is too long, its start is left out."""
        before = self._before
        while width(before) >= cells:
            before = before[1:]
        return f"{before}_{self._after}"

    def press(self, key: str) -> None:
        caret = len(self._before)
        moves = {LEFT: max(caret - 1, 0), RIGHT: caret + 1, HOME: 0, END: len(self.text)}
        if key in moves:
            self._before, self._after = self.text[: moves[key]], self.text[moves[key] :]
        elif key in BACKSPACES:
            self._before = self._before[:-1]
        elif key == DELETE:
            self._after = self._after[1:]
        elif key == CTRL_U:
            self._before = ""
        elif key.isprintable():
            self._before += key[: max(LONGEST_TEXT - len(self.text), 0)]
