"""Which file in one student's folder or zip is the player. Nothing here runs any of it."""

import ast
import hashlib
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...strategy.charts.chart import HARD, Row
from ...strategy.charts.labels import parse_hands
from ...strategy.charts.reader import looks_like_chart, read_part
from ...text.files import as_text, read_start
from .unzip import (
    ENVIRONMENT_PARTS,
    ENVIRONMENT_SIGNS,
    MOST_BYTES,
    MOST_FILES,
    MOST_FOLDERS_DEEP,
    MOST_ZIPS_DEEP,
    Unzipper,
    is_clutter,
)
from .wrong_files import is_meant_as_code, why_no_player

USUAL_NAMES = ("player", "main", "myplayer", "my_player")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)[ \t]+([\w., ]+)")
_SUBCLASS = re.compile(r"(?m)^[ \t]*class[ \t]+\w+[ \t]*\(")
_TEST = re.compile(r"(?i)test_.*|.*_tests?|tests?|conftest")
_STRING = re.compile(r"""["']([^"'\n\0]{1,200})["']""")


class FoundPlayer(NamedTuple):
    player: Path  # A file, or the folder that holds a chart's parts.
    root: Path  # The folder that was searched, or the one that its zip was unpacked into.
    files: list[Path]
    others: list[Path]  # The player files among them that were passed over.


def find_player(path: Path, name: str, unzipper: Unzipper, zips_deep: int = 0) -> FoundPlayer:
    """Raise InputError, with the reason, unless there is just one, or one has a usual name."""
    root = path
    if not path.is_dir():
        zips_deep += 1
        if zips_deep > MOST_ZIPS_DEEP:
            raise InputError(f"its zips go over {MOST_ZIPS_DEEP} deep")
        root = unzipper.unpack(path)
    files = files_in(root)
    found = _likeliest_players(files, root)
    if not found:
        raise InputError(why_no_player(files))
    if are_parts_of_a_chart(found):
        return FoundPlayer(found[0].parent, root, files, [])
    found = [file for file in found if file.stem.lower() in (name.lower(), *USUAL_NAMES)] or found
    if len(found) > 1:
        names = ", ".join(file.relative_to(root).as_posix() for file in found[:5])
        raise InputError(f"it has several players ({names}): call one player.py")
    others = [file for file in player_files(files) if file != found[0]]
    if found[0].suffix.lower() == ".zip":
        inner = find_player(found[0], name, unzipper, zips_deep)
        return inner._replace(others=inner.others + others)
    return FoundPlayer(found[0], root, files, others)


def player_files(files: Sequence[Path]) -> list[Path]:
    """Those that could be meant as the player: not its helpers, its data or its tests."""
    modules = [file for file in files if is_module(file)]
    source = "\n".join(map(source_of, modules))
    players = _players_among(modules, only_deciders=False)
    others = [file for file in files if looks_like_chart(file) or file.suffix.lower() == ".zip"]
    return players + [file for file in others if file.name not in source]


def _likeliest_players(files: list[Path], root: Path) -> list[Path]:
    modules = [file for file in files if file.suffix.lower() == ".py"]
    own = [file for file in modules if not _is_test(file.relative_to(root))]
    found = (
        _players_among(own)
        or [file for file in files if looks_like_chart(file)]
        or [file for file in files if file.suffix.lower() == ".zip"]
        or [file for file in modules if "def decide" in source_of(file)]  # Such as test.py.
    )
    if found or any(map(is_meant_as_code, files)):
        return found
    # Loading one of these will say what is wrong with it.
    return [file for file in files if file.suffix.lower() == ".csv"] or own[:1]


def are_parts_of_a_chart(files: list[Path]) -> bool:
    """They lie side by side, and no two of them both say how to play hard 12."""
    is_together = len(files) > 1 and len({file.parent for file in files}) == 1
    if not (is_together and all(map(looks_like_chart, files))):
        return False
    return sum(map(_has_hard_12, files)) <= 1


def _has_hard_12(file: Path) -> bool:
    try:
        plays = [one for one in read_part(file) if one.is_coded]
    except InputError:  # Reading the whole chart will say what is wrong.
        return False
    rows = [parse_hands(" ".join(one.labels), one.section) or [] for one in plays]
    return any(Row(HARD, 12) in own for own in rows)


def files_in(folder: Path) -> list[Path]:
    files = list(islice(_files_under(folder), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise InputError(f"it has over {MOST_FILES:,} files")
    return files


def _files_under(folder: Path, depth: int = 0) -> Iterator[Path]:
    if depth > MOST_FOLDERS_DEEP:
        raise InputError(f"its folders go over {MOST_FOLDERS_DEEP} deep")
    for path in contents(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_under(path, depth + 1)


def contents(folder: Path) -> list[Path]:
    """What is in a folder, without virtual environments, copies of this game and other clutter."""
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    if any(path.name in ENVIRONMENT_SIGNS for path in paths):
        paths = [path for path in paths if path.name.lower() not in ENVIRONMENT_PARTS]
    return [path for path in paths if not is_this_game(path)]


def is_this_game(folder: Path) -> bool:
    return all(os.path.exists(folder / part) for part in ("core/round.py", "players"))


def _is_test(path: Path) -> bool:
    return any(_TEST.fullmatch(part) for part in path.with_suffix("").parts)


def is_module(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not _is_only_a_test(path)


def _is_only_a_test(path: Path) -> bool:
    return _is_test(Path(path.name)) and "def decide" not in source_of(path)


def _players_among(modules: list[Path], only_deciders: bool = True) -> list[Path]:
    """A file that another of them imports is only that one's helper."""
    players = []
    for path in modules:
        source = source_of(path)
        is_private = path.name.startswith("_") and path.name != "__init__.py"
        if _SUBCLASS.search(source) and re.search("decide|Player", source) and not is_private:
            players.append(path)
    deciders = [path for path in players if "decide" in source_of(path)]
    helpers = imported_by(players)
    found = [path for path in players if path.stem not in helpers] or players
    return [path for path in found if path in deciders or not only_deciders] or found


def source_of(path: Path) -> str:
    try:
        return as_text(read_start(path, 1_000_000))
    except InputError:
        return ""


def imported_by(paths: list[Path]) -> set[str]:
    return {
        word
        for path in paths
        for names in _IMPORT.findall(source_of(path))
        for word in re.findall(r"\w+", names)
        if word != path.stem
    }


def files_named_in(module: Path, folder: Path) -> set[str]:
    """The files and folders there whose names are among the module's strings."""
    names = set(_STRING.findall(source_of(module))[:5000])
    names = {name for name in names if name.strip("./\\ ") and not os.path.isabs(name)}
    return {name for name in names if os.path.exists(os.path.join(folder, name))}


def working_folder(player: Path, choices: Sequence[Path]) -> Path:
    """The first of the folders that has a file that the player names, or else the very first."""
    return next((folder for folder in choices if files_named_in(player, folder)), choices[0])


def fingerprint(files: Sequence[Path], root: Path | None = None) -> str | None:
    """The SHA-256 of a lone file, or of the names and contents of the files under a root."""
    digest = hashlib.sha256()
    try:
        for path in files:
            if root:
                digest.update(os.fsencode(path.relative_to(root).as_posix()) + b"\0")
            digest.update(read_start(path, MOST_BYTES))
    except InputError:
        return None
    return digest.hexdigest()


def syntax_tree(source: str) -> ast.Module | None:
    """None if it is not Python. Running it will say why."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
