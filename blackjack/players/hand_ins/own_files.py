"""The files that are an entry's own, and a fresh copy of them for it to run in."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ..entry import Entry
from .copies import copy_into
from .find_player import contents, files_in, files_named_in, imported_by, is_this_game

DATA_SUFFIXES = (".json", ".csv", ".dat", ".pkl", ".pickle", ".npy", ".npz")
LARGEST_UNNAMED_DATA = 1_000_000  # Bytes.


def files_used_by(player: Path, folders: Sequence[Path]) -> list[Path]:
    """The player's file, and all that it imports or names in those folders or beside it."""
    used = files_in(player) if player.is_dir() else [player]
    for file in used:  # The list grows as we go.
        if file.suffix.lower() != ".py":
            continue
        modules = imported_by([file])
        for folder in dict.fromkeys([file.parent, *folders]):
            names = {*modules, *(f"{name}.py" for name in modules), *files_named_in(file, folder)}
            for name in sorted(names):
                used += [one for one in _files_at(folder, name) if one not in used]
    return used


def _files_at(folder: Path, name: str) -> list[Path]:
    path = folder / name
    if os.pardir in Path(name).parts:
        return []
    if os.path.isdir(path) and not is_this_game(path):
        with suppress(InputError):  # A folder that is past the limits is nobody's data.
            return files_in(path)
    return [path] if os.path.isfile(path) else []


def fresh_copy(entry: Entry, empty_folder: Path) -> Entry:
    """The same entry, but whatever it writes beside itself reaches nobody, and is thrown away."""
    if entry.plays:
        entry = entry._replace(plays=fresh_copy(entry.plays, empty_folder))
    file, root = entry.file, entry.root
    if not (file and root):
        return entry
    # It keeps its folder's name, which an import may go by.
    home = empty_folder.resolve() / (root.name or "work")
    if not entry.is_whole_folder:
        copy_into(home, _lone_files_names(file, root, entry.folder or Path.cwd()))
        return entry._replace(source=Path(file.name), within=home, folder=home, root=home)
    copy_into(home, {one: str(one.relative_to(root)) for one in files_in(root)})
    folder = home / (entry.folder or root).relative_to(root)
    source = home / file.relative_to(root)
    if not source.is_dir():
        source = source.relative_to(folder)
    return entry._replace(source=source, within=folder, folder=folder, root=home)


def _lone_files_names(file: Path, root: Path, runs_in: Path) -> dict[Path, str]:
    """Small data files beside it come too, because it may work out their names as it runs."""
    data = [one for one in contents(root) if one.suffix.lower() in DATA_SUFFIXES and one.is_file()]
    data = [one for one in data if one.stat().st_size <= LARGEST_UNNAMED_DATA]
    names = {}
    for one in [*data, *files_used_by(root / file.name, [root, runs_in])]:
        names[one] = str(one.relative_to(root if one.is_relative_to(root) else runs_in))
    return names
