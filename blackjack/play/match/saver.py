"""One game's file: opening it, and writing it after every answer."""

import os
import time
from itertools import count
from pathlib import Path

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
from ...text.words import plural
from .match import Match
from .saved_game import decode, encode
from .saved_list import GAME_FILE, RECENT_GAMES, game_to_resume


class Saver:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the game gets a file of its own in the state folder."""
        self.path = path
        self.latest = b""  # The game, as it is to be written.
        self._in_file = b""  # As we last saw it.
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
        saver.latest = saver._in_file = read_json_bytes(path)
        try:
            match = decode(saver.latest)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return saver, match

    def remember(self, match: Match) -> None:
        self.latest = encode(match)

    def write(self) -> str | None:
        """Return anything that people should be told. Play goes on, whatever happens here."""
        if self._has_written and self.latest == self._in_file and self.is_saved:
            return None
        notice = None
        try:
            if self.path and self._is_taken(self.path):
                notice = f"Another game has written {self.path.name}, so this one has a new file."
                self.path = None
                self._in_file = b""
            self.path = self.path or _new_path()
            replace_file(self.path, self.latest)
            self._in_file = self.latest
            if not self._has_written:
                clear_stale_drafts(self.path.parent)
            self._has_written = True
            self.has_failed = False
        except OSError as error:
            if not self.has_failed:
                notice = f"This game cannot be saved ({error.strerror}), but play goes on."
            self.has_failed = True
        return notice

    @property
    def _has_file(self) -> bool:
        return bool(self.path and self._in_file and os.path.isfile(self.path))

    @property
    def is_saved(self) -> bool:
        """Another window may have deleted the file."""
        return self._has_file and not self.has_failed

    @property
    def is_in_state_folder(self) -> bool:
        if self.path is None:
            return True
        if not GAME_FILE.fullmatch(self.path.name):
            return False
        try:
            return is_same_file(self.path.parent, state_folder())
        except OSError:  # There is no home folder.
            return False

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
        if is_same_file(game_to_resume(RECENT_GAMES), self.path):
            return command_line("--resume")
        return command_line("--resume", self.path)

    def how_to_resume(self) -> list[str]:
        """The closing lines about the file. They promise only what is really in it."""
        if not self._has_file:
            return ["This game could not be saved."] if self.has_failed else []
        if self.has_failed:
            rounds = plural(decode(self._in_file).rounds, "round")
            kept = f"The file has the game as it was after {rounds}."
            return [f"The last save failed. {kept}", f"To carry on from there: {self.command}"]
        return [f"To carry on: {self.command}"]

    def _is_taken(self, path: Path) -> bool:
        try:
            return read_json_bytes(path) not in (self._in_file, self.latest)
        except InputError:  # It has gone.
            return False


def _new_path() -> Path:
    name = f"game-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"
    return make_state_folder() / name
