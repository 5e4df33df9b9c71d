"""The saved games in the table's menu, a page at a time."""

from functools import partial
from math import ceil

from ..core.errors import InputError
from ..screen.menu import ActionLine, ChoiceLine, Group, Line, Offer
from ..screen.question import yes_or_no
from .autosave import Autosave
from .match.saved_list import SavedGame, people_in, progress_of, saved_games

SAVED = Group("Carry on a saved game")
GAMES_IN_A_WINDOW, GAMES_AS_TEXT = 4, 10  # On one page.


class SavedGamesPage:
    def __init__(self, autosave: Autosave, is_text: bool) -> None:
        self._autosave = autosave
        self._games = [saved for saved in saved_games() if saved.file_name != autosave.file_name]
        self._size = GAMES_AS_TEXT if is_text else GAMES_IN_A_WINDOW
        self._page = 1
        self._descriptions: dict[SavedGame, str] = {}

    @property
    def _pages(self) -> int:
        return max(ceil(len(self._games) / self._size), 1)

    def turn_to(self, saved: SavedGame | None) -> str:
        """Return the label of its line, if it has one."""
        if saved not in self._games:
            return ""
        index = self._games.index(saved)
        self._page = index // self._size + 1
        return f"Game {index + 1}"

    def lines(self) -> list[Line]:
        lines = [self._page_line()] if self._pages > 1 else []
        first = (self._page - 1) * self._size
        for number, saved in enumerate(self._games[first : first + self._size], first + 1):
            run = partial(self._autosave.carry_on, saved.path)
            question = yes_or_no(f"Delete game {number} for good?", "delete", "keep")
            deletion = Offer(question, partial(self._delete, saved))
            about, prompt = self._describe(saved), "Carry on this game?"
            lines.append(ActionLine(SAVED, f"Game {number}", prompt, about, run, deletion=deletion))
        return lines

    def _page_line(self) -> Line:
        def change(choice: str) -> None:
            self._page = min(max(int(choice[:20]), 1), self._pages)

        nearest = {(self._page - 1 + step) % self._pages + 1 for step in (-1, 0, 1)}
        choices = [str(page) for page in sorted(nearest)]
        prompt, note = "Which page? You can type any number.", f"of {self._pages:,}"
        return ChoiceLine(
            SAVED, "Page", prompt, str(self._page), change, choices, note, takes_number=True
        )

    def _describe(self, saved: SavedGame) -> str:
        if saved not in self._descriptions:
            try:
                match = saved.read()
                about = f"{progress_of(match)}: {people_in(match)}"
            except InputError:
                about = "cannot be opened"
            self._descriptions[saved] = f"{saved.day}, {about}"
        return self._descriptions[saved]

    def _delete(self, saved: SavedGame, is_sure: bool) -> None:
        if not is_sure:
            return
        try:
            saved.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"That game cannot be deleted ({error.strerror}).") from None
        self._games.remove(saved)
        self._page = min(self._page, self._pages)
