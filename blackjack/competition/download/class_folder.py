"""From a class's folder or zip, as a course site delivers it, to a submission for each student."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...players.entry import Entry, with_distinct_names
from ...players.hand_ins.entries import file_entry, handed_in_entry
from ...players.hand_ins.own_files import files_in, is_this_game
from ...players.hand_ins.player_files import TEST_FOLDERS, is_test, is_zip
from ...players.hand_ins.unzip import (
    ENVIRONMENT_PARTS,
    ENVIRONMENT_SIGNS,
    Unzipper,
    is_clutter,
    is_hidden,
)
from ...players.hand_ins.wrong_files import is_meant_as_code, why_no_player
from ...players.lookup import is_folder_or_zip
from ...players.player_classes import seems_to_have_player
from ...players.syntax import is_python, module_names_in
from ...strategy.charts.reader import looks_like_chart
from ...text.files import is_same_file
from .class_zip import is_left_by_system, unpack_class
from .site_names import labels_by_name, site_name
from .students import by_student, submission_of
from .submission import Submission


class Download(NamedTuple):
    submissions: list[Submission]
    passed_over: list[str]  # What is neither a player nor a part of anyone's work.


def read_download(path: Path, unzipper: Unzipper, but: Collection[Path] = ()) -> Download:
    """`but` are the files and folders that the results go to."""
    is_packed = is_zip(path) and not path.is_dir()
    folder, refused = unpack_class(path, unzipper) if is_packed else (path, {})
    paths = sorted({*_everything_in(folder), *(folder / name for name in refused)})
    paths = [one for one in paths if not any(is_same_file(one, ours) for ours in but)]
    if len(paths) == 1 and not is_packed:
        inner = class_in(paths[0], unzipper, but)
        if inner:
            return inner

    students = by_student(paths, refused)
    uploaded = {one.path for uploads in students for one in uploads}
    others = [one for one in paths if one not in uploaded]
    shared = [one for one in others if one.suffix == ".py" and one.is_file()]
    submissions = [submission_of(uploads, shared, unzipper) for uploads in students]
    imported = module_names_in(one for one in paths if not is_test(one))
    more, passed_over = _unnamed_submissions(others, imported, refused, unzipper)
    submissions += more
    if not submissions:
        raise InputError(f"{path}: there is no .py file, chart, zip or sub-folder in it")
    _check_all_accounted_for(paths, submissions, passed_over)
    comments = [one.path for uploads in students for one in uploads if one.named.is_comment]
    passed_over += [one.name for one in comments if one.is_file()]
    submissions.sort(key=lambda one: one.name)
    return Download(with_labels(_without_others_work(submissions, folder)), sorted(passed_over))


def class_in(path: Path, unzipper: Unzipper, but: Collection[Path]) -> Download | None:
    """None unless it is a whole class's folder or zip, and not one student's."""
    if not is_folder_or_zip(path) or site_name(path.name):
        return None
    try:
        download = read_download(path, unzipper, but)
    except InputError:
        return None
    # A student's own file may look like a site's, as log_2026_12_31.txt does.
    if sum(bool(one.student) for one in download.submissions) > len(download.submissions) / 2:
        return download
    if sum(not one.entry.flaw for one in download.submissions) < 2:
        return None
    return None if _is_one_students(handed_in_entry(path, unzipper)) else download


def _is_one_students(entry: Entry) -> bool:
    """With no site's names to go by, it is if one player file imports all of its rivals."""
    rivals = entry.rival_files
    if not rivals:
        return False
    if "/" in rivals[0].full_name:  # Each student may have a sub-folder or a zip.
        rivals = list(entry.all_files)
    rivals = [one for one in rivals if not one.has_syntax_error] or rivals[:1]
    leader = max(rivals, key=lambda one: len(one.played))
    imported = [leader._replace(player=name).full_name for name in leader.played]
    return all(one is leader or one.full_name in imported for one in rivals)


def _everything_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not is_left_by_system(path.name)]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def _check_all_accounted_for(
    paths: list[Path], submissions: list[Submission], passed_over: list[str]
) -> None:
    """No marks at all are better than marks that lack a student."""
    times = Counter([*passed_over, *(item for one in submissions for item in one.items)])
    for path in paths:
        if times[path.name] != 1:
            raise InputError(f"{path.name} is not accounted for, which is a bug: please report it")


def _without_others_work(submissions: list[Submission], folder: Path) -> list[Submission]:
    """A lone file's copy leaves out other people's work. A chart or a helper may be its own."""
    others = frozenset(
        item
        for one in submissions
        for item in one.items
        if one.student or (not one.may_be_helper and _has_player(folder / item))
    )
    kept = []
    for one in submissions:
        files = one.entry.files
        if files and files.root == folder.resolve():
            one = one._replace(entry=one.entry._replace(files=files._replace(other_entries=others)))
        kept.append(one)
    return kept


def with_labels(submissions: list[Submission]) -> list[Submission]:
    entries = with_distinct_names(one.entry for one in submissions)
    submissions = [one._replace(entry=new) for one, new in zip(submissions, entries, strict=True)]
    labels = labels_by_name(submissions)
    return [
        one._replace(entry=one.entry._replace(shown_as=labels[one.name])) if one.student else one
        for one in submissions
    ]


def _unnamed_submissions(
    paths: list[Path], imported: set[str], refused: dict[str, str], unzipper: Unzipper
) -> tuple[list[Submission], list[str]]:
    """Where names do not say whose work is whose, each file, folder or zip is one."""
    is_environment = any(one.name in ENVIRONMENT_SIGNS for one in paths)
    submissions, passed_over = [], []
    for one in paths:
        is_tools = is_this_game(one) or (is_environment and one.name.lower() in ENVIRONMENT_PARTS)
        is_tools = is_tools or (is_hidden(one.name) and is_clutter(one.name))
        is_test_file = is_python(one) and is_test(one)
        is_private = one.name.startswith(("_", ".")) or is_clutter(one.name) or is_test_file
        if is_tools or (is_private and (one.stem in imported or not _has_player(one))):
            entry = None
        elif one.name in refused:
            entry = Entry(one.name.removesuffix(".zip"), "", flaw=refused[one.name])
        else:
            entry = _entry_for(one, paths, unzipper)
        if not entry:
            passed_over.append(one.name)
            continue
        is_helper = one.stem in imported or one.name in TEST_FOLDERS
        submissions.append(Submission(entry, (one.name,), may_be_helper=is_helper))
    return submissions, passed_over


def _has_player(path: Path) -> bool:
    try:
        files = files_in(path) if path.is_dir() else [path]
    except InputError:
        return False
    return is_zip(path) or any(seems_to_have_player(one, path.parent) for one in files)


def _entry_for(path: Path, beside: list[Path], unzipper: Unzipper) -> Entry | None:
    if is_folder_or_zip(path):
        return handed_in_entry(path, unzipper)
    # A text file is a README or a receipt, unless it looks like a chart.
    if is_python(path) or path.suffix.lower() == ".csv" or looks_like_chart(path):
        return file_entry(Path(path.name), path.parent)
    if is_meant_as_code(path) and path.with_name(f"{_bare_name(path)}.py") not in beside:
        return Entry(_bare_name(path), "", flaw=why_no_player([path]), own_name=path.name)
    return None


def _bare_name(path: Path) -> str:
    return path.stem.removesuffix(".py")
