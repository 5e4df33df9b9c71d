"""One game's file: finding it, opening it, and writing it after every answer."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...text.command_line import command_line
from ...text.files import (
    clear_stale_drafts,
    is_same_file,
    make_state_folder,
    replace_file,
    state_folder,
)
from ...text.json_files import read_json_bytes
from ...text.width import clip
from ...text.words import plural
from .match import Match
from .saved_game import decode, encode, has_end


class Saver:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the game gets a file of its own in the state folder."""
        self.path = path
        self.contents: bytes | None = None  # The file as we last saw it.
        self.rounds = 0  # How many the file has.
        self.has_failed = False  # At the last try.
        self._has_written = False

    @classmethod
    def to_new_file(cls, name: str) -> "Saver":
        path = Path(os.path.realpath(name))
        try:
            path.stat()
        except FileNotFoundError:
            if not path.parent.is_dir():
                raise InputError(f"--save {name}: there is no such folder") from None
            return cls(path)
        except OSError as error:
            raise InputError(f"--save {name}: {error.strerror}") from None
        raise InputError(f"--save {name}: it exists already; use --resume, or choose another name")

    @classmethod
    def resume(cls, path: Path | None) -> tuple["Saver", Match]:
        path = path or game_to_resume()
        if path is None:
            raise InputError("--resume: there is no saved game yet")
        saver = cls(Path(os.path.realpath(path)))
        saver.contents = read_json_bytes(path)
        try:
            match = decode(saver.contents)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        saver.rounds = match.rounds
        return saver, match

    def save(self, match: Match) -> str | None:
        """Return anything that people should be told. Play goes on, whatever happens here."""
        contents = encode(match)
        if self._has_written and contents == self.contents and not self.has_failed:
            return None
        notice = None
        try:
            if self.path and self._is_taken(self.path):
                notice = f"Another game has written {self.path.name}, so this one has a new file."
                self.path = self.contents = None
            self._write(contents)
            self.rounds = match.rounds
            self.has_failed = False
        except OSError as error:
            if not self.has_failed:
                notice = f"This game cannot be saved ({error.strerror}), but play goes on."
            self.has_failed = True
        return notice

    def _write(self, contents: bytes) -> None:
        path = self.path or _new_path()
        replace_file(path, contents)
        self.path = path
        self.contents = contents
        self._has_written = True
        clear_stale_drafts(path.parent)

    @property
    def is_in_state_folder(self) -> bool:
        return self.path is None or self.path.resolve() in map(Path.resolve, saved_games())

    def for_next_match(self) -> "Saver":
        """A file that was chosen gets a numbered one beside it: night.json, night-2.json."""
        if self.path is None or self.is_in_state_folder:
            return Saver()
        stem, suffix = self.path.stem, self.path.suffix
        paths = (self.path.with_name(f"{stem}-{number}{suffix}") for number in count(2))
        return Saver(next(path for path in paths if not os.path.lexists(path)))

    @property
    def command(self) -> str:
        """The shortest that carries this game on."""
        if is_same_file(game_to_resume(), self.path):
            return command_line("--resume")
        return command_line("--resume", self.path)

    def how_to_resume(self) -> list[str]:
        """The closing lines about the file. They promise only what is really in it."""
        if not (self.path and self.contents):
            return ["This game could not be saved."] if self.has_failed else []
        if self.has_failed:
            kept = f"The file has the game as it was after {plural(self.rounds, 'round')}."
            return [f"The last save failed. {kept}", f"To carry on from there: {self.command}"]
        return [f"To carry on: {self.command}"]

    def _is_taken(self, path: Path) -> bool:
        try:
            return read_json_bytes(path) != self.contents
        except InputError:  # It has gone.
            return False


def saved_games() -> list[Path]:
    """Those in the state folder, latest first."""
    games = []
    with suppress(OSError):
        for path in state_folder().glob("game-*.json"):
            with suppress(OSError):  # Another game may be clearing it away.
                games.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(games, reverse=True)]


def _new_path() -> Path:
    name = f"game-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"
    return make_state_folder() / name


class SavedGame(NamedTuple):
    path: Path
    saved_at: float
    match: Match

    @property
    def description(self) -> tuple[str, str, str]:
        """The day, the people and the progress."""
        match = self.match
        progress = plural(match.rounds, "round")
        if match.is_over:
            progress = "match over"
        elif match.length:
            progress = f"round {match.rounds + 1} of {match.length}"
        elif match.has_end or match.is_in_round:
            progress = f"round {match.rounds + 1}"
        day = time.strftime("%a %d %b", time.localtime(self.saved_at))
        people = ", ".join(clip(person.name, 20) for person in match.people)
        return day, people, f"{clip(match.kind, 8)}, {progress}"


def readable_games(is_wanted: Callable[[bytes], bool] = bool) -> Iterator[SavedGame]:
    """Those in the state folder that are not damaged, latest first."""
    for path in saved_games():
        with suppress(InputError, OSError):
            contents = read_json_bytes(path)
            if is_wanted(contents):
                yield SavedGame(path, path.stat().st_mtime, decode(contents))


def latest_match() -> SavedGame | None:
    """Games that have no end do not hide it."""
    return next(readable_games(has_end), None)


def game_to_resume() -> Path | None:
    """The file that a bare --resume opens."""
    latest = latest_match()
    if latest and latest.match.is_unfinished:
        return latest.path
    return next(iter(saved_games()), None)
