"""When the game at the table is saved, and in which file.

A signal may come half-way through any change to the match. So the last save and the closing lines
never look at the match itself, but at how it was when it last stood at a question.
"""

import sys
import time
from pathlib import Path

from ..core.table import Step
from ..screen.cells import FULL_WINDOW, Notice
from ..text.output import is_terminal
from ..text.width import WIDTH, fit
from .extra import Extra
from .match.match import Match
from .match.saved_game import decode
from .match.saved_list import (
    RECENT_GAMES,
    SavedGame,
    latest_match,
    people_in,
    progress_of,
    saved_games,
)
from .match.saver import Saver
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
        self._saver.remember(game.match)
        self._kept: list[Saver] = []  # The files of matches that were left unfinished.
        is_wanted = saver is not None or is_terminal(sys.stdin)
        self._is_on = game.options.may_save and is_wanted
        self._may_mention = is_bare and self._is_on
        self.mentioned: SavedGame | None = None  # People were told that they can carry it on.

    @property
    def file_name(self) -> str | None:
        """This game's, if it is among the menu's saved games."""
        saver = self._saver
        return saver.path.name if saver.path and saver.is_in_state_folder else None

    @property
    def match_at_last_question(self) -> Match:
        return decode(self._saver.latest)

    def _is_worth_saving(self, match: Match) -> bool:
        """A game that was only opened and closed leaves no file."""
        is_touched = match.rounds or match.answers or match.setup != self._first_setup
        return self._is_on and bool(self._saver.path or match.has_end or is_touched)

    def match_changed(self) -> None:
        old = self._match
        is_left = self._game.match is not old and old.rounds and not old.is_over
        if is_left and self._is_on:
            self._keep_and_start_a_new_file(self._game.match)
        else:
            self._match = self._game.match
            self._save()

    def _save(self) -> None:
        self._saver.remember(self._match)
        notice = self._saver.write() if self._is_worth_saving(self._match) else None
        if notice:
            self._game.tell(notice)

    def _keep_and_start_a_new_file(self, match: Match) -> None:
        """A match that is left for a new one keeps its file, and the new one gets another."""
        self._save()
        kept, saver = self._saver, self._saver.for_next_match()
        self._match = match
        saver.remember(match)
        self._saver = saver
        self._kept.append(kept)
        self._save()
        if not (kept.path and kept.is_saved):
            self._game.tell("The match so far could not be saved.")
        elif kept.is_in_state_folder:
            self._game.tell("The match so far is kept among the menu's saved games.")
        elif saver.path and saver.is_saved:
            files = kept.path.name, saver.path.name
            self._game.tell(
                "The match so far is kept in {}. This one is saved in {}.".format(*files)
            )

    def leave_for(self, match: Match) -> None:
        """Change to a new game, even in the middle of a round."""
        if self._is_worth_saving(self._match):
            self._keep_and_start_a_new_file(match)
        self._match = match
        self._game.change_match(match)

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

    def closing_lines(self) -> list[str]:
        """Save for the last time, and say what the files hold."""
        match = self.match_at_last_question
        if self._is_worth_saving(match):
            self._saver.write()  # The window has closed, so any failure is told below.
        kept = [saver for saver in self._kept if saver.is_saved]
        lines = [f"The match that was left is kept: {saver.command}" for saver in kept]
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
        console, latest = self._game.console, latest_match(saved_games()[:RECENT_GAMES])
        if not latest or not console.has_room(FULL_WINDOW):
            return
        saved, match = latest
        if match.is_over and time.time() - saved.saved_at > SERIES_SECONDS:
            return
        what = "Last match" if match.is_over else "Unfinished match"
        rest = f" ({progress_of(match)}). Press M to carry on."
        start = fit(f"{what}: {people_in(match)}", WIDTH - len(rest))
        console.tell(Notice([start + rest]), is_minor=True)
        self.mentioned = saved
