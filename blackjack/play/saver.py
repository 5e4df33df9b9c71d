"""One game's file: finding it, opening it, and writing it after every round."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ..core.errors import InputError
from ..system.files import read_start, replace_file, state_folder
from .saved_game import MAX_BYTES, decode, encode
from .scoreboard import Scoreboard

GAMES_KEPT = 20


class Saver:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the game gets a file of its own in the state folder."""
        self.path = path
        self.contents: bytes | None = None  # The file as we last saw it.
        self._has_failed = False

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
    def resume(cls, name: str | None) -> tuple["Saver", Scoreboard]:
        name = name or next(map(str, saved_games()), None)
        if name is None:
            raise InputError("--resume: there is no saved game yet")
        contents = read_start(Path(name), MAX_BYTES + 1)
        saver = cls(Path(os.path.realpath(name)))
        saver.contents = contents
        try:
            return saver, decode(contents)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    def save(self, scoreboard: Scoreboard) -> str | None:
        """Return anything that people should be told. Play goes on, whatever happens here."""
        notice = None
        try:
            if self.path and self._is_taken(self.path):
                notice = f"Another game has written {self.path.name}, so this one has a new file."
                self.path = self.contents = None
            is_new = self.path is None
            path = self.path or _new_path()
            contents = encode(scoreboard)
            replace_file(path, contents)
            self.path, self.contents = path, contents
            if is_new:
                _forget_old_games()
        except OSError as error:
            if not self._has_failed:
                notice = f"This game cannot be saved ({error.strerror}), but play goes on."
            self._has_failed = True
        return notice

    def _is_taken(self, path: Path) -> bool:
        try:
            return read_start(path, MAX_BYTES + 1) != self.contents
        except InputError:  # It has gone.
            return False

    @property
    def is_latest(self) -> bool:
        return self.path is not None and self.path.name in [game.name for game in saved_games()[:1]]


def saved_games() -> list[Path]:
    """Those in the state folder, latest first."""
    games = []
    with suppress(OSError):
        for path in state_folder().glob("game-*.json"):
            with suppress(OSError):  # Another game may be clearing it away.
                games.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(games, reverse=True)]


def _new_path() -> Path:
    folder = state_folder()
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"game-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def _forget_old_games() -> None:
    for path in saved_games()[GAMES_KEPT:]:
        with suppress(OSError):
            path.unlink()
