"""The games in the state folder. There may be thousands, so only those that are needed are read."""

import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...text.files import state_folder
from ...text.json_files import read_json_bytes
from ...text.width import clip
from ...text.words import plural
from .match import Match
from .saved_game import decode, has_end

GAME_FILE = re.compile(r"game-.*\.json")
RECENT_GAMES = 100  # Only so many are searched for a match that nobody has asked for.


class SavedGame(NamedTuple):
    saved_at: float
    file_name: str

    @property
    def path(self) -> Path:
        return state_folder() / self.file_name

    @property
    def day(self) -> str:
        when = time.localtime(self.saved_at)
        is_this_year = when.tm_year == time.localtime().tm_year
        return time.strftime("%a %d %b" if is_this_year else "%d %b %Y", when)

    def read(self) -> Match:
        return decode(read_json_bytes(self.path))


def saved_games() -> list[SavedGame]:
    """Latest first."""
    games = []
    with suppress(OSError), os.scandir(state_folder()) as files:
        for file in files:
            if GAME_FILE.fullmatch(file.name):
                try:
                    games.append(SavedGame(file.stat().st_mtime, file.name))
                except OSError:  # Another window has just deleted it.
                    continue
    return sorted(games, reverse=True)


def latest_match(games: Sequence[SavedGame]) -> tuple[SavedGame, Match] | None:
    """Games that have no end do not hide it, and nor do damaged files."""
    for saved in games:
        with suppress(InputError):
            if has_end(read_json_bytes(saved.path)):
                return saved, saved.read()
    return None


def game_to_resume(most_to_read: int | None = None) -> Path | None:
    """The file that a bare --resume opens, unless it takes more reading than that to tell."""
    games = saved_games()
    searched = games[:most_to_read]
    latest = latest_match(searched)
    if latest:
        saved, match = latest
        return saved.path if match.is_unfinished else games[0].path
    return games[0].path if games and searched == games else None


def people_in(match: Match) -> str:
    return ", ".join(clip(person.name, 20) for person in match.people)


def progress_of(match: Match) -> str:
    progress = plural(match.rounds, "round")
    if match.is_over:
        progress = "match over"
    elif match.length:
        progress = f"round {match.rounds + 1} of {match.length}"
    elif match.has_end or match.is_in_round:
        progress = f"round {match.rounds + 1}"
    return f"{clip(match.kind, 8)}, {progress}"
