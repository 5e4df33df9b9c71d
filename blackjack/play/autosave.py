"""When the game at the table is saved, and in which file."""

import time
from pathlib import Path

from ..core.errors import InputError
from ..core.table import Step
from ..screen.cells import FULL_WINDOW, Notice
from ..text.output import is_terminal, real_stream
from ..text.width import WIDTH, fit
from .extra import Extra
from .match.saver import Saver, latest_match
from .table_game import TableGame

SERIES_SECONDS = 7 * 24 * 3600


class Autosave(Extra):
    def __init__(self, game: TableGame, saver: Saver | None, is_bare: bool) -> None:
        """Without a `saver`, only a game at a terminal is saved.

        A game `is_bare` if no option has said who plays what.
        """
        self._game = game
        self._match = game.match  # The one that the file is for.
        self._first_setup = game.match.setup
        self._saver = saver or Saver()
        self._kept: list[Saver] = []  # The files of matches that were left unfinished.
        is_wanted = saver is not None or is_terminal(real_stream("stdin"))
        self._is_on = game.options.may_save and is_wanted
        self._may_mention = is_bare and self._is_on
        self.mentioned: Path | None = None  # The game that people were told they can carry on.

    @property
    def path(self) -> Path | None:
        return self._saver.path

    @property
    def _has_something_to_save(self) -> bool:
        """A game that was only opened and closed leaves no file."""
        match = self._match
        is_touched = match.rounds or match.answers or match.setup != self._first_setup
        return self._is_on and bool(self.path or match.has_end or is_touched)

    def match_changed(self) -> None:
        if self._game.match is not self._match:
            self._keep_if_unfinished()
            self._match = self._game.match
        self._save()

    def _save(self) -> None:
        notice = self._saver.save(self._match) if self._has_something_to_save else None
        if notice:
            self._game.tell(notice)

    def _keep_if_unfinished(self) -> None:
        """A match that is left for a new one keeps its file, and the new one gets another."""
        if not (self._is_on and self._match.rounds) or self._match.is_over:
            return
        self._save()
        kept, self._saver = self._saver, self._saver.for_next_match()
        self._kept.append(kept)
        if kept.is_in_state_folder:
            self._game.tell("The match so far is kept among the menu's saved games.")
        elif kept.path and self._saver.path:
            files = kept.path.name, self._saver.path.name
            self._game.tell(
                "The match so far is kept in {}. This one is saved in {}.".format(*files)
            )

    def carry_on(self, path: Path) -> None:
        """Change to a saved game. Raise InputError, and change nothing, if it cannot be played."""
        saver, match = Saver.resume(path)
        for notice in self._game.bots.get_ready(match):
            self._game.tell(notice)
        self._save()
        self._saver = saver
        self._match = match
        self._kept = [kept for kept in self._kept if kept.path != saver.path]
        self._is_on = self._game.options.may_save
        self._game.change_match(match)

    def delete(self, path: Path) -> None:
        """Another game's file."""
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"That game cannot be deleted ({error.strerror}).") from None
        self._kept = [kept for kept in self._kept if kept.path != path]

    def closing_lines(self) -> list[str]:
        """Save for the last time, and say what the files hold."""
        match = self._match
        if self._has_something_to_save:
            self._saver.save(match)  # The window has closed, so any failure is told below.
        lines = [f"The match that was left is kept: {kept.command}" for kept in self._kept]
        if self._is_on:
            lines += self._saver.how_to_resume()
        if match.is_in_round and (lines or match.rounds):
            fate = "It will go on from where it stopped" if lines else "It is not in the score"
            lines.insert(0, f"Round {match.rounds + 1} is not over. {fate}.")
        return lines

    def follow(self, step: Step) -> None:
        if self._may_mention:
            self._may_mention = False
            self._mention_last_match()

    def _mention_last_match(self) -> None:
        """If it is unfinished, or ended so lately that people may want to carry its series on."""
        console, saved = self._game.console, latest_match()
        if not saved or not console.has_room(FULL_WINDOW):
            return
        if saved.match.is_over and time.time() - saved.saved_at > SERIES_SECONDS:
            return
        _, people, progress = saved.description
        what = "Last match" if saved.match.is_over else "Unfinished match"
        rest = f" ({progress}). Press M to carry on."
        console.tell(Notice([fit(f"{what}: {people}", WIDTH - len(rest)) + rest]), is_minor=True)
        self.mentioned = saved.path
