"""The entry for one person's file, folder or zip."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import InputError
from ..entry import Entry
from .copies import copy_into, own_names
from .find_player import (
    contents,
    files_in,
    find_player,
    fingerprint,
    work_fingerprint,
    working_folder,
)
from .unzip import Unzipper
from .wrong_files import is_wrong_kind


def file_entry(path: Path) -> Entry:
    """The entry that is one file in a class's folder."""
    home = path.parent.absolute()
    return with_file(Entry(path.stem, Path(path.name), within=home, folder=home), path)


def with_file(entry: Entry, file: Path) -> Entry:
    digest = fingerprint([file])
    return entry._replace(sha256=digest, work=digest or "", own_file=file.name, root=file.parent)


def handed_in_entry(
    path: Path, unzipper: Unzipper, name: str = "", oldest_first: Sequence[str] = ()
) -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    entry = Entry(name or (path.name if path.is_dir() else path.stem), "")
    unzipper.start_entry()
    try:
        entry = entry._replace(own_file=_as_a_whole(path))
        latest = _with_latest_copies(path, unzipper)
        player, root, files = find_player(latest, entry.name, unzipper, oldest_first)
    except InputError as error:
        return entry._replace(flaw=str(error))
    entry = entry._replace(sha256=fingerprint(files, root), work=work_fingerprint(files), root=root)
    if player.is_dir():
        return entry._replace(source=player)
    if root == path:
        entry = entry._replace(own_file=player.relative_to(root).as_posix())
    folder = working_folder(player, [up for up in player.parents if up.is_relative_to(root)])
    return entry._replace(source=player.relative_to(folder), within=folder, folder=folder)


def _as_a_whole(path: Path) -> str:
    """How its student would name all of a folder or a zip."""
    inside = contents(path) if path.is_dir() else [path]
    if len(inside) == 1 and (is_wrong_kind(inside[0]) or inside[0].suffix.lower() == ".zip"):
        return inside[0].name
    return "."


def _with_latest_copies(path: Path, unzipper: Unzipper) -> Path:
    """The folder itself, or else a copy in which player (1).py has replaced player.py."""
    files = files_in(path) if path.is_dir() else []
    renamed = own_names([file for file in files if file.parent == path])
    if not renamed:
        return path
    folder = unzipper.new_folder()
    copy_into(folder, {one: str(one.relative_to(path)) for one in files if one not in renamed})
    copy_into(folder, renamed)
    return folder
