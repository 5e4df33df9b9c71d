"""A fresh copy of an entry's folder, for it to run in."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ..entry import Entry
from ..syntax import is_python
from .own_files import MOST_BYTES_COPIED, MOST_FILES_COPIED, OwnFiles, contents, copy_into, too_much
from .temporary import is_our_temporary_folder, stop_if_full


def fresh_copy(entry: Entry, empty_folder: Path) -> Entry:
    """The same entry, but whatever it writes beside itself reaches nobody, and is thrown away."""
    if entry.plays:
        entry = entry._replace(plays=fresh_copy(entry.plays, empty_folder))
    files = entry.files
    if not files:
        return entry
    # It keeps its folder's name, which an import may go by.
    root = empty_folder.resolve() / (files.root.name or "work")
    originals = _to_copy(files)
    copy_into(root, {files.root / name: name for name in files.played})
    for original in originals:
        place = root / original.relative_to(files.root)
        try:
            if original.is_dir():
                place.mkdir(exist_ok=True)
            else:
                shutil.copyfile(original, place)
        except OSError as error:  # If we cannot read it, then neither could the player.
            stop_if_full(error)
    return entry.with_files(files._replace(root=root))


def why_not_copied(entry: Entry) -> str:
    """Empty if its folder is within the limits."""
    if entry.plays:
        return why_not_copied(entry.plays)
    try:
        for files in {one.root: one for one in entry.all_files}.values():
            _to_copy(files)
    except InputError as error:
        return str(error)
    return ""


def _to_copy(files: OwnFiles) -> list[Path]:
    """All of the folder or none, since a player that misses a file may fall back without a word."""
    if not is_python(Path(files.player)):
        return []  # A chart reads nothing else.
    found, size = [], 0
    for path in _everything_under(files.root, files.other_entries):
        found.append(path)
        with suppress(OSError):
            size += path.stat().st_size if path.is_file() else 0
        if len(found) > MOST_FILES_COPIED:
            raise too_much(f"{MOST_FILES_COPIED:,} files")
        if size > MOST_BYTES_COPIED:
            raise too_much(f"{MOST_BYTES_COPIED // 10**6} MB")
    return found


def _everything_under(folder: Path, but: frozenset[str] = frozenset()) -> Iterator[Path]:
    """Each folder comes before what it holds. A link is followed, unless it leads back up."""
    try:
        paths = [path for path in contents(folder, with_hidden=True) if path.name not in but]
    except InputError:  # It has gone, or is someone else's.
        return
    for path in paths:
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and not (_leads_back(path) or is_our_temporary_folder(path)):
            yield path
            yield from _everything_under(path)


def _leads_back(folder: Path) -> bool:
    if not folder.is_symlink():
        return False
    return any(above.resolve().is_relative_to(folder.resolve()) for above in folder.parents)
