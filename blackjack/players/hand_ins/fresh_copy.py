"""A fresh copy of an entry's files, for it to run in."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core.errors import InputError
from ..entry import Entry
from .links import Links
from .own_files import OwnFiles, contents, copy_into
from .temporary import stop_if_full
from .unzip import MOST_BYTES, MOST_FILES


def fresh_copy(entry: Entry, empty_folder: Path) -> Entry:
    """The same entry, but whatever it writes beside itself reaches nobody, and is thrown away."""
    if entry.plays:
        entry = entry._replace(plays=fresh_copy(entry.plays, empty_folder))
    files = entry.files
    if not files:
        return entry
    # It keeps its folder's name, which an import may go by.
    root = empty_folder.resolve() / (files.root.name or "work")
    copy_into(root, {files.root / name: name for name in files.played})
    copier = _FolderCopier(files, root)
    for name in copier.folders:  # The list grows as we go, so the nearest come first.
        copier.add_folder(name)
    copier.links.protect_originals()
    return entry.with_files(files._replace(root=root))


class _FolderCopier:
    """A lone file may lie among any number of others, so what is past the limits is linked."""

    def __init__(self, files: OwnFiles, top: Path) -> None:
        self._files = files
        self._top = top
        self._room, self._files_left = MOST_BYTES, MOST_FILES
        self.folders = [Path()]
        self.links = Links()

    def add_folder(self, name: Path) -> None:
        original, place = self._files.root / name, self._top / name
        with _unless_unreadable():
            if not place.exists() and (self._files_left <= 0 or original.is_symlink()):
                self.links.add(original, place)
                return
            place.mkdir(parents=True, exist_ok=True)
            self._files_left -= 1
            for path in sorted(contents(original), key=_size):
                inner = name / path.name
                if inner.as_posix() in self._files.other_entries or self._top.is_relative_to(path):
                    continue
                if os.path.isdir(path):
                    self.folders.append(inner)
                elif os.path.isfile(path) and not (self._top / inner).exists():
                    self._add_file(path, self._top / inner)

    def _add_file(self, original: Path, place: Path) -> None:
        size = _size(original)
        self._files_left -= 1
        with _unless_unreadable():
            if size <= self._room and self._files_left >= 0:
                self._room -= size
                shutil.copyfile(original, place)
            else:
                self.links.add(original, place)


@contextmanager
def _unless_unreadable() -> Iterator[None]:
    """What lies beside a player may have gone, or be someone else's."""
    try:
        yield
    except (InputError, OSError) as error:
        stop_if_full(error)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0
