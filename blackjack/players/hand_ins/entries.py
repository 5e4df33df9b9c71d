"""The entry for one person's file, folder or zip."""

import os
from pathlib import Path

from ...core.errors import InputError
from ..entry import Entry
from .copies import copy_into, own_names
from .find_player import (
    contents,
    files_in,
    find_player,
    fingerprint,
    working_folder,
)
from .own_files import files_used_by
from .unzip import Unzipper
from .wrong_files import is_wrong_kind


def file_entry(path: Path) -> Entry:
    """The entry that is one file in a class's folder."""
    home = path.parent.absolute()
    return with_file(Entry(path.stem, Path(path.name), within=home, folder=home), path)


def with_file(entry: Entry, file: Path) -> Entry:
    played = tuple(files_used_by(file, [file.parent]))
    entry = entry._replace(root=file.parent, own_file=file.name, files_played=played)
    return entry._replace(sha256=fingerprint([file]))


def handed_in_entry(path: Path, unzipper: Unzipper, name: str = "") -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    entry = Entry(name or (path.name if path.is_dir() else path.stem), "")
    unzipper.start_entry()
    try:
        entry = entry._replace(own_file=_as_a_whole(path))
        latest, replaced = _with_latest_copies(path, unzipper)
        player, root, files, others = find_player(latest, entry.name, unzipper)
    except InputError as error:
        return entry._replace(flaw=str(error))
    folders = [up for up in player.parents if up.is_relative_to(root)]
    passed_over = [name_in(root, file) for file in others] + replaced
    entry = entry._replace(
        root=root,
        is_whole_folder=True,
        sha256=fingerprint(files, root),
        files_played=tuple(files_used_by(player, folders)),
        files_passed_over=tuple(passed_over),
    )
    if player.is_dir():
        return entry._replace(source=player)
    if root == path:
        entry = entry._replace(own_file=player.relative_to(root).as_posix())
    folder = working_folder(player, folders)
    return entry._replace(source=player.relative_to(folder), within=folder, folder=folder)


def name_in(root: Path | None, file: Path) -> str:
    return file.relative_to(root).as_posix() if root and file.is_relative_to(root) else file.name


def _as_a_whole(path: Path) -> str:
    """How its student would name all of a folder or a zip."""
    inside = contents(path) if path.is_dir() else [path]
    if len(inside) == 1 and (is_wrong_kind(inside[0]) or inside[0].suffix.lower() == ".zip"):
        return inside[0].name
    return "."


def _with_latest_copies(path: Path, unzipper: Unzipper) -> tuple[Path, list[str]]:
    """The folder, or a copy in which player (1).py has replaced player.py, and what it replaced."""
    files = files_in(path) if path.is_dir() else []
    renamed = own_names([file for file in files if file.parent == path])
    if not renamed:
        return path, []
    folder = unzipper.new_folder()
    copy_into(folder, {one: str(one.relative_to(path)) for one in files if one not in renamed})
    copy_into(folder, renamed)
    latest = {name: file for file, name in renamed.items()}
    copies = [
        file for file in files if file.parent == path and renamed.get(file, file.name) in latest
    ]
    return folder, [
        f"{file.name} (replaced by {latest[renamed.get(file, file.name)].name})"
        for file in copies
        if file not in latest.values()
    ]
