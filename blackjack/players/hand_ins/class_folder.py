"""From a class's folder or zip, as a course site delivers it, to an entry for each student."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

from ...core.errors import InputError
from ...strategy.charts.reader import looks_like_chart
from .entry import Entry, handed_in_entry, with_distinct_names
from .find_player import (
    contents,
    files_named_in,
    fingerprint,
    imported_by,
    is_only_a_test,
)
from .unzip import Unzipper

# Blackboard and Canvas put a student's files side by side, each with a prefix before its own name.
_PREFIXED = (
    re.compile(r"(.+_attempt_\d{4}(?:-\d\d){5})_(.+)"),
    re.compile(r"([^_]+(?:_LATE|_late)?_\d+)_\d+_(.+)"),
)


def class_entries(
    path: Path, unzipper: Unzipper, but: Path | None = None
) -> tuple[list[Entry], list[str]]:
    """Return the entries, and the names of the files that were passed over."""
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    folder, refused = unzipper.unpack_class(path) if is_zip else (path, {})
    entries = [Entry(name.removesuffix(".zip"), "", flaw=flaw) for name, flaw in refused.items()]
    paths = contents(folder) if folder.exists() or not is_zip else []
    paths = [one for one in paths if not one.name.startswith("_") and one.name not in refused]
    paths = [one for one in paths if not (but and one.resolve() == but.resolve())]
    for files in _prefixed_groups(paths):
        entries.append(_regrouped_entry(files, unzipper))
        paths = [one for one in paths if one not in files]

    modules = [one for one in paths if one.suffix.lower() == ".py" and not is_only_a_test(one)]
    imported = imported_by([*modules, *folder.glob("_*.py")])
    data = {name for module in modules for name in files_named_in(module, folder)}
    passed_over = []
    for one in paths:
        if one.is_dir() or one.suffix.lower() == ".zip":
            entry = handed_in_entry(one, unzipper)
        elif one in modules or _is_chart_entry(one, data):
            home = folder.absolute()
            entry = Entry(one.stem, one.name, home, home, sha256=fingerprint([one]))
        else:
            passed_over.append(one.name)
            continue
        is_helper = one.stem in imported or one.name in data or one.name in ("test", "tests")
        entries.append(entry._replace(given="" if is_zip else str(one), is_imported=is_helper))
    if not entries:
        raise InputError(f"{path}: there is no .py file, chart, zip or sub-folder in it")
    return with_distinct_names(sorted(entries, key=lambda entry: entry.name)), passed_over


def _is_chart_entry(path: Path, data: set[str]) -> bool:
    """A text file is a README or a receipt, unless it looks like a chart."""
    if path.suffix.lower() == ".csv" and path.name not in data:
        return True
    return looks_like_chart(path)


def _prefixed_groups(paths: list[Path]) -> list[dict[Path, str]]:
    """For each student who handed in several files, those files and their own names."""
    groups: dict[str, dict[Path, str]] = defaultdict(dict)
    for path in filter(Path.is_file, paths):
        match = _PREFIXED[0].fullmatch(path.name) or _PREFIXED[1].fullmatch(path.name)
        if match:
            groups[match[1]][path] = match[2]
    return [files for files in groups.values() if 1 < len(files) == len(set(files.values()))]


def _regrouped_entry(files: dict[Path, str], unzipper: Unzipper) -> Entry:
    """The files get their own names back, so that they can import and open one another."""
    folder = unzipper.new_folder()
    for path, name in files.items():
        shutil.copyfile(path, folder / name)
    entry = handed_in_entry(folder, unzipper, next(iter(files)).stem)
    for path, name in files.items():
        if name == entry.source:
            return entry._replace(name=path.stem)
    return entry
