"""The entry for one person's file, folder or zip."""

import os
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ...strategy.charts.reader import looks_like_chart
from ..entry import Entry
from ..player_classes import seems_to_have_player
from ..syntax import is_python, modules_used_by
from ..template import is_template
from .copies import with_latest_copies
from .own_files import MOST_FILES_PLAYED, OwnFiles, contents, files_in, fingerprint, name_in
from .player_files import (
    file_that_shows_why_not,
    is_test,
    is_zip,
    outside_test_folders,
    player_files,
    unplayable_files,
)
from .unzip import MOST_ZIPS_DEEP, Unzipper, opened_zip
from .wrong_files import is_wrong_kind


def file_entry(path: Path, within: Path) -> Entry:
    """The entry that is one file. Its path starts from `within`."""
    file = (within / path).resolve()
    played = _played(file, file.parent)
    files = OwnFiles(file.parent, file.name, played, fingerprint([file]), own_name=path.name)
    return Entry(path.stem, path, within=within.absolute(), files=files, own_name=path.name)


def handed_in_entry(path: Path, unzipper: Unzipper, name: str = "") -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    entry = Entry(name or (path.name if path.is_dir() else path.stem), "")
    unzipper.start_entry()
    try:
        entry = entry._replace(own_name=_as_a_whole(path))
        found = _own_files(path, unzipper, 0)
    except InputError as error:
        return entry._replace(flaw=str(error))
    found = [one._replace(own_name=_own_name(one, path) or entry.own_name) for one in found]
    found.sort(key=lambda one: one.is_template)  # Even work in a zip comes before a template.
    return entry.with_candidates(found)


def _own_name(files: OwnFiles, handed_in: Path) -> str:
    """Empty if only the work as a whole can be named."""
    if files.root != handed_in:
        return files.zip_name if handed_in.is_dir() else ""
    folder = Path(files.player).parent
    stands_alone = all(Path(name).is_relative_to(folder) for name in files.played)
    return files.player if stands_alone else ""


def _own_files(
    path: Path, unzipper: Unzipper, zips_deep: int, is_beside_player: bool = False
) -> list[OwnFiles]:
    """One for each file that may be the player, in the order of their groups."""
    root = path
    if not path.is_dir():
        zips_deep += 1
        if zips_deep > MOST_ZIPS_DEEP:
            raise InputError(f"its zips go over {MOST_ZIPS_DEEP} deep")
        root = unzipper.unpack(path)
    root, passed_over = with_latest_copies(root, unzipper)
    files = files_in(root)
    groups = player_files(files, root)
    others = outside_test_folders(files, root)
    zips = [one for one in others if is_zip(one) and not is_test(one)]
    tests = [one for one in others if is_test(one) and seems_to_have_player(one, root)]
    if not (any(groups) or zips or is_beside_player):
        groups = [[file_that_shows_why_not(files, root)]]
    found = _in_groups(groups, root, fingerprint(files, root))
    is_beside_player = is_beside_player or bool(found)
    data_zips = [one for one in zips if is_beside_player and _has_only_data(one)]
    zips = [one for one in zips if one not in data_zips]
    in_zips, empty, unopened = _in_zips(zips, unzipper, zips_deep, is_beside_player)
    found += [one._replace(group=(len(groups), *one.group)) for one in in_zips]
    passed_over = [name_in(root, file) for file in tests + data_zips + empty] + passed_over
    unplayable = [name_in(root, file) for file in unplayable_files(others, root) + unopened]
    return [
        one._replace(
            passed_over=(*one.passed_over, *unplayable, *passed_over),
            unplayable=(*one.unplayable, *unplayable),
        )
        for one in found
    ]


def _in_groups(groups: list[list[Path]], root: Path, sha256: str | None) -> list[OwnFiles]:
    found = []
    for number, group in enumerate(groups):
        rest = [name_in(root, path) for path in group[MOST_FILES_PLAYED:]]
        for path in group[:MOST_FILES_PLAYED]:
            files = OwnFiles(
                root,
                name_in(root, path),
                _played(path, root),
                sha256,
                own_name="",
                group=(number,),
                is_template=is_python(path) and is_template(path),
                past_limit=tuple(rest),
            )
            found.append(files)
    return found


def _in_zips(
    zips: list[Path], unzipper: Unzipper, zips_deep: int, is_beside_player: bool
) -> tuple[list[OwnFiles], list[Path], list[Path]]:
    """What they hold, those that have no player, and those that could not be opened."""
    found, empty, unopened, errors = [], [], zips[MOST_FILES_PLAYED:], []
    for one in zips[:MOST_FILES_PLAYED]:
        try:
            inside = _own_files(one, unzipper, zips_deep, is_beside_player)
        except InputError as error:
            unopened.append(one)
            errors.append(error)
            continue
        found += [files._replace(zip_name=one.name) for files in inside]
        if not inside:
            empty.append(one)
    if errors and not (is_beside_player or found):
        raise errors[0]
    return sorted(found, key=lambda files: files.group), empty, unopened


def _has_only_data(path: Path) -> bool:
    with suppress(InputError), opened_zip(path) as (_, files):
        return not any(file.filename.lower().endswith((".py", ".csv", ".zip")) for file in files)
    return False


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
