"""When the game at the table is saved, and in which file.

The imports inside functions are of things that the first screen does not have to wait for.
"""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..screen.cells import FULL_WINDOW, Notice
from ..screen.console import Console
from ..text.output import is_terminal, real_stream
from ..text.width import WIDTH, fit
from .match.match import Match

if TYPE_CHECKING:
    from pathlib import Path

    from .match.saver import Saver

SERIES_SECONDS = 7 * 24 * 3600


class Autosave:
    def __init__(self, saver: "Saver | None", may_save: bool, tell: Callable[[str], None]) -> None:
        """Without a `saver`, only a game at a terminal is saved."""
        self._saver = saver
        self._may_save = may_save
        self._tell = tell
        self._kept: list[Saver] = []  # The files of matches that were left unfinished.
        self.mentioned: Path | None = None  # The game that people were told they can carry on.
        self.is_on = may_save and (saver is not None or is_terminal(real_stream("stdin")))

    @property
    def path(self) -> "Path | None":
        return self._saver.path if self._saver else None

    def save(self, match: Match) -> None:
        notice = self._save_quietly(match)
        if notice:
            self._tell(notice)

    def _save_quietly(self, match: Match) -> str | None:
        if not self.is_on:
            return None
        if not self._saver:
            from .match.saver import Saver

            self._saver = Saver()
        return self._saver.save(match)

    def keep_if_unfinished(self, old: Match) -> None:
        """A match that is left for a new one keeps its file, and the new one gets another."""
        if not (self.is_on and self._saver and old.rounds) or old.is_over:
            return
        self.save(old)
        kept, self._saver = self._saver, self._saver.for_next_match()
        self._kept.append(kept)
        if kept.is_in_state_folder:
            self._tell("The match so far is kept among the menu's saved games.")
        elif kept.path and self._saver.path:
            files = kept.path.name, self._saver.path.name
            self._tell("The match so far is kept in {}. This one is saved in {}.".format(*files))

    def change_file(self, old: Match, saver: "Saver") -> None:
        if self._has_tried:
            self.save(old)
        self._saver = saver
        self._kept = [kept for kept in self._kept if kept.path != saver.path]
        self.is_on = self._may_save

    @property
    def _has_tried(self) -> bool:
        return self._saver is not None and (bool(self._saver.contents) or self._saver.has_failed)

    def close(self, match: Match) -> list[str]:
        """Save for the last time, and return the closing lines about the files."""
        if not (self.is_on and self._saver and self._has_tried):
            return []
        self._save_quietly(match)
        lines = [f"The match that was left is kept: {kept.command}" for kept in self._kept]
        return lines + self._saver.how_to_resume()

    def mention_last_match(self, console: Console) -> None:
        """If it is unfinished, or ended so lately that people may want to carry its series on."""
        from .match.saver import latest_match

        saved = latest_match()
        if not saved or not console.has_room(FULL_WINDOW):
            return
        if saved.match.is_over and time.time() - saved.saved_at > SERIES_SECONDS:
            return
        _, people, progress = saved.description
        what = "Last match" if saved.match.is_over else "Unfinished match"
        rest = f" ({progress}). Press M to carry on."
        console.tell(Notice([fit(f"{what}: {people}", WIDTH - len(rest)) + rest]), is_minor=True)
        self.mentioned = saved.path
