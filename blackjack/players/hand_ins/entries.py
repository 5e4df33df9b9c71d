"""The entry for one person's file, folder or zip."""

import os
from pathlib import Path

from ...core.errors import InputError
from ...strategy.charts.reader import looks_like_chart
from ..entry import Entry
from ..syntax import is_python, modules_used_by
from .copies import with_latest_copies
from .own_files import OwnFiles, contents, files_in, fingerprint, name_in
from .player_files import find_player, is_zip
from .unzip import MOST_ZIPS_DEEP, Unzipper
from .wrong_files import is_wrong_kind


def file_entry(path: Path, within: Path) -> Entry:
    """The entry that is one file. Its path starts from `within`."""
    file = (within / path).resolve()
    files = OwnFiles(file.parent, file.name, _played(file, file.parent), fingerprint([file]))
    return Entry(path.stem, path, within=within.absolute(), own_file=path.name, files=files)


def handed_in_entry(path: Path, unzipper: Unzipper, name: str = "") -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    entry = Entry(name or (path.name if path.is_dir() else path.stem), "")
    unzipper.start_entry()
    try:
        entry = entry._replace(own_file=_as_a_whole(path))
        files = _own_files(path, unzipper, 0)
    except InputError as error:
        return entry._replace(flaw=str(error))
    if files.root == path:
        entry = entry._replace(own_file=files.player)
    elif path.is_dir() and files.zip_name:
        entry = entry._replace(own_file=files.zip_name)
    return entry.with_files(files)


def _own_files(path: Path, unzipper: Unzipper, zips_deep: int) -> OwnFiles:
    root = path
    if not path.is_dir():
        zips_deep += 1
        if zips_deep > MOST_ZIPS_DEEP:
            raise InputError(f"its zips go over {MOST_ZIPS_DEEP} deep")
        root = unzipper.unpack(path)
    root, replaced = with_latest_copies(root, unzipper)
    files = files_in(root)
    player, others = find_player(files, root)
    passed_over = (*(name_in(root, file) for file in others), *replaced)
    if is_zip(player) and player.is_file():
        inner = _own_files(player, unzipper, zips_deep)
        return inner._replace(passed_over=inner.passed_over + passed_over, zip_name=player.name)
    played = _played(player, root)
    passed_over = tuple(name for name in passed_over if name not in played)
    return OwnFiles(root, name_in(root, player), played, fingerprint(files, root), passed_over)


def _played(player: Path, root: Path) -> tuple[str, ...]:
    files = [player]
    if player.is_dir():
        files = list(filter(looks_like_chart, contents(player)))
    elif is_python(player):
        files = modules_used_by(player, root)
    return tuple(name_in(root, file) for file in files)


def _as_a_whole(path: Path) -> str:
    """How its student would name all of a folder or a zip."""
    inside = contents(path) if path.is_dir() else [path]
    if len(inside) == 1 and (is_wrong_kind(inside[0]) or is_zip(inside[0])):
        return inside[0].name
    return "."
