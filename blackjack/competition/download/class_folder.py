"""From a class's folder or zip, as a course site delivers it, to an entry for each student."""

from collections import defaultdict
from pathlib import Path

from ...core.errors import InputError
from ...players.entry import Entry, with_distinct_names
from ...players.hand_ins.entries import file_entry, handed_in_entry
from ...players.hand_ins.find_player import contents, files_named_in, imported_by, is_only_a_test
from ...players.hand_ins.unzip import Unzipper
from ...players.hand_ins.wrong_files import is_meant_as_code, why_no_player
from ...strategy.charts.reader import looks_like_chart
from ...text.files import is_same_file
from .class_zip import unpack_class
from .site_names import SiteName, labels_by_name, site_name
from .students import Upload, student_entry


def class_entries(
    path: Path, unzipper: Unzipper, but: Path | None = None
) -> tuple[list[Entry], list[str]]:
    """Return the entries, and the names of the files that were passed over."""
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    folder, refused = unpack_class(path, unzipper) if is_zip else (path, {})
    paths = contents(folder) if folder.exists() or not is_zip else []
    paths = sorted({*paths, *(folder / name for name in refused)})
    paths = [one for one in paths if not is_same_file(one, but)]

    by_student: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    others = []
    for one in paths:
        named = _site_name_of(one)
        if named:
            by_student[named.site, named.who].append(Upload(one, named, refused.get(one.name, "")))
        else:
            others.append(one)
    shared = [one for one in others if one.suffix == ".py" and one.is_file()]
    entries = [student_entry(uploads, shared, unzipper) for uploads in by_student.values()]

    imported = imported_by([one for one in paths if _is_module(one)])
    others = [one for one in others if not one.name.startswith("_")]
    more, passed_over = _unnamed_entries(others, imported, refused, unzipper)
    entries += [one._replace(given="") if is_zip else one for one in more]
    if not entries:
        raise InputError(f"{path}: there is no .py file, chart, zip or sub-folder in it")
    for uploads in by_student.values():
        passed_over += [
            one.path.name for one in uploads if one.named.is_comment and one.path.is_file()
        ]
    entries = with_distinct_names(sorted(entries, key=lambda entry: entry.name))
    labels = labels_by_name(entries)
    return [one._replace(shown_as=labels[one.name]) for one in entries], sorted(passed_over)


def _site_name_of(path: Path) -> SiteName | None:
    """A folder whose name only looks like a file's, such as lab_3_2026_ann, is no site's."""
    named = site_name(path.name)
    return None if named and named.file and path.is_dir() else named


def _is_module(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not is_only_a_test(path)


def _unnamed_entries(
    paths: list[Path], imported: set[str], refused: dict[str, str], unzipper: Unzipper
) -> tuple[list[Entry], list[str]]:
    """Where names do not say whose work is whose, each file, folder or zip is one entry."""
    modules = list(filter(_is_module, paths))
    data = {name for module in modules for name in files_named_in(module, module.parent)}
    entries, passed_over = [], []
    for one in paths:
        if one.name in refused:
            entries.append(Entry(one.name.removesuffix(".zip"), "", flaw=refused[one.name]))
            continue
        if one.is_dir() or one.suffix.lower() == ".zip":
            entry = handed_in_entry(one, unzipper)
        elif one in modules or _is_chart_entry(one, data):
            entry = file_entry(one)
        elif is_meant_as_code(one) and one.with_name(f"{_bare_name(one)}.py") not in paths:
            entry = Entry(_bare_name(one), "", flaw=why_no_player([one]), own_file=one.name)
        else:
            passed_over.append(one.name)
            continue
        is_helper = one.stem in imported or one.name in data or one.name in ("test", "tests")
        entries.append(entry._replace(given=str(one), is_imported=is_helper))
    return entries, passed_over


def _bare_name(path: Path) -> str:
    return path.stem.removesuffix(".py")


def _is_chart_entry(path: Path, data: set[str]) -> bool:
    """A text file is a README or a receipt, unless it looks like a chart."""
    if path.suffix.lower() == ".csv" and path.name not in data:
        return True
    return looks_like_chart(path)
