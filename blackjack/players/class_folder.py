"""From a folder of handed-in work to entries. Nothing here runs any of it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core.errors import InputError
from ..core.seat import distinct_name
from ..players.directory import CHART_SUFFIXES, PLAYER_SUFFIXES, PlayerDirectory, is_path
from ..players.entry import Entry
from ..players.spec import default_name, split_spec, tell_apart
from ..text.width import printable

USUAL_NAMES = ("player", "main", "myplayer", "my_player")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)[ \t]+([\w., ]+)")
_SUBCLASS = re.compile(r"(?m)^[ \t]*class[ \t]+\w+[ \t]*\(")


def named_entries(specs: Sequence[str]) -> list[Entry]:
    directory = PlayerDirectory()
    for name in (split_spec(spec)[0] for spec in specs):
        if not is_path(name):
            directory.check_name(name)
        elif not os.path.isfile(name):
            raise InputError(f"{name}: there is no such file (a folder must be given alone)")
    names = tell_apart(specs, list(map(default_name, specs)))
    return _distinct([Entry(name, spec) for name, spec in zip(names, specs, strict=True)])


def folder_entries(folder: Path, but: Path | None = None) -> tuple[list[Entry], list[str]]:
    """Return the entries, and the names of the files that are of no kind that we know."""
    paths = [path for path in _contents(folder) if not (but and path.resolve() == but.resolve())]
    imported = _imported_by([*folder.glob("*.py")])
    entries, others = [], []
    for path in paths:
        if path.is_dir():
            entries.append(_folder_entry(path)._replace(is_imported=path.name in imported))
        elif path.suffix.lower() in PLAYER_SUFFIXES:
            entries.append(Entry(path.stem, str(path), is_imported=path.stem in imported))
        else:
            others.append(path.name)
    if not entries:
        raise InputError(f"{folder}: there is no .py file, chart or sub-folder in it")
    return _distinct(entries), others


def _folder_entry(folder: Path) -> Entry:
    try:
        paths = _contents(folder)
        while len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink():
            paths = _contents(paths[0])  # Unzipping often adds a level.
    except InputError as error:
        return Entry(folder.name, "", flaw=str(error))
    modules = [path for path in paths if path.suffix.lower() == ".py"]
    imported = _imported_by(modules)
    players = [path for path in modules if _may_have_player(_source(path))]
    found = (
        [path for path in players if path.stem not in imported]
        or players
        or [path for path in paths if path.suffix.lower() == ".csv"]
        or modules[:1]
        or [path for path in paths if path.suffix.lower() in CHART_SUFFIXES]
    )
    usual = [path for path in found if path.stem.lower() in (folder.name.lower(), *USUAL_NAMES)]
    found = usual or found
    if len(found) == 1:
        return Entry(folder.name, str(found[0]))
    files = ", ".join(path.name for path in found)
    flaw = f"it has several players ({files}): call one player.py" if found else "it has no player"
    return Entry(folder.name, "", flaw=flaw)


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith(("_", ".")))
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def _source(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                return file.read(1_000_000)
    return ""


def _may_have_player(source: str) -> bool:
    return bool(_SUBCLASS.search(source)) and ("decide" in source or "Player" in source)


def _imported_by(paths: list[Path]) -> set[str]:
    return {
        word
        for path in paths
        for names in _IMPORT.findall(_source(path))
        for word in re.findall(r"\w+", names)
        if word != path.stem
    }


def _distinct(entries: list[Entry]) -> list[Entry]:
    names: list[str] = []
    for entry in entries:
        names.append(distinct_name(printable(entry.name) or "?", names))
    return [entry._replace(name=name) for entry, name in zip(entries, names, strict=True)]
