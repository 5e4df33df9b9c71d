"""The files that are an entry's own."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...text.files import read_start
from ..syntax import has_syntax_error, is_python
from .temporary import stop_if_full
from .unzip import (
    ENVIRONMENT_PARTS,
    ENVIRONMENT_SIGNS,
    MOST_BYTES,
    MOST_FOLDERS_DEEP,
    is_clutter,
    is_hidden,
)

MOST_FILES_PLAYED = 12  # Of one student's player files.
MOST_BYTES_COPIED, MOST_FILES_COPIED = 500_000_000, 10_000  # Of a folder.


class OwnFiles(NamedTuple):
    root: Path  # A student's folder, or the one that a lone file is in. The names start here.
    player: str  # A file, or the folder that holds a chart's parts.
    played: tuple[str, ...]  # The player's file and the modules that it imports, or those parts.
    sha256: str | None
    own_name: str  # How its author names it on a command line, in their own folder.
    group: tuple[int, ...] = ()  # It counts only if no file in an earlier group has a player.
    is_template: bool = False
    passed_over: tuple[str, ...] = ()  # Earlier copies, tests with players, and unopened zips.
    past_limit: tuple[str, ...] = ()  # The files of its group that are too many to play.
    unplayable: tuple[str, ...] = ()  # Those that may hold a player, such as a notebook.
    zip_name: str = ""  # The zip in the student's folder that the root was unpacked from.
    other_entries: frozenset[str] = frozenset()  # Other people's work, beside a lone file.

    @property
    def has_syntax_error(self) -> bool:
        path = self.root / self.player
        return is_python(path) and has_syntax_error(path)

    @property
    def full_name(self) -> str:
        return f"{self.zip_name}/{self.player}" if self.zip_name else self.player


def name_in(root: Path, file: Path) -> str:
    return file.relative_to(root).as_posix()


def files_in(folder: Path, with_hidden: bool = False) -> list[Path]:
    files = list(islice(_files_under(folder, with_hidden), MOST_FILES_COPIED + 1))
    if len(files) > MOST_FILES_COPIED:
        raise too_much(f"{MOST_FILES_COPIED:,} files")
    return files


def too_much(limit: str) -> InputError:
    cure = "put the player in a folder of its own, with only the files that it needs"
    return InputError(f"its folder has over {limit}, which is too much to copy: {cure}")


def _files_under(folder: Path, with_hidden: bool, depth: int = 0) -> Iterator[Path]:
    if depth > MOST_FOLDERS_DEEP:
        raise InputError(f"its folders go over {MOST_FOLDERS_DEEP} deep")
    for path in contents(folder, with_hidden):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_under(path, with_hidden, depth + 1)


def contents(folder: Path, with_hidden: bool = False) -> list[Path]:
    """What is in a folder, without virtual environments, copies of this game and other clutter."""
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    if not with_hidden:
        paths = [path for path in paths if not is_hidden(path.name)]
    if any(path.name in ENVIRONMENT_SIGNS for path in paths):
        paths = [path for path in paths if path.name.lower() not in ENVIRONMENT_PARTS]
    return [path for path in paths if not is_this_game(path)]


def is_this_game(folder: Path) -> bool:
    return all(os.path.exists(folder / part) for part in ("core/round.py", "players"))


def fingerprint(files: Sequence[Path], root: Path | None = None) -> str | None:
    """The SHA-256 of a lone file, or of the names and contents of the files under a root."""
    digest = hashlib.sha256()
    try:
        for path in files:
            if root:
                digest.update(os.fsencode(name_in(root, path)) + b"\0")
            digest.update(read_start(path, MOST_BYTES))
    except InputError:
        return None
    return digest.hexdigest()


def copy_into(folder: Path, names: Mapping[Path, str]) -> None:
    """Copy each file under its new name. A later one replaces an earlier one."""
    for file, name in names.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        except OSError as error:
            stop_if_full(error)
            reason = error.strerror or "it is no file"
            raise InputError(f"{name} cannot be read: {reason}") from None
