"""From all that was uploaded to a course site, to one submission for each student."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...players.entry import Entry
from ...players.hand_ins.copies import CANVAS_NUMBER, copy_number, without_number
from ...players.hand_ins.entries import handed_in_entry
from ...players.hand_ins.own_files import copy_into, files_in, fingerprint, name_in
from ...players.hand_ins.player_files import is_zip
from ...players.hand_ins.unzip import Unzipper
from ...players.player_classes import seems_to_have_player
from ...players.syntax import is_python, module_names_in
from .site_names import SiteName, blackboard_user, site_name
from .submission import Submission

YEARS = range(1990, 2100)


class Upload(NamedTuple):
    path: Path  # A file or a folder in the download.
    named: SiteName
    flaw: str = ""  # Why it could not be unpacked.

    @property
    def entry_name(self) -> str:
        return self.path.stem if self.named.file or self.path.is_file() else self.path.name


def by_student(paths: Sequence[Path], refused: dict[str, str]) -> list[list[Upload]]:
    """Those whose names are a course site's. A name that only looks like one is left out."""
    groups: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    for path in paths:
        named = site_name(path.name)
        if named and not (named.file and path.is_dir()):
            groups[named.site, named.who].append(Upload(path, named, refused.get(path.name, "")))
    on_blackboard = [who for site, who in groups if site == "Blackboard"]
    for who in on_blackboard:
        user = blackboard_user(who, on_blackboard)
        groups["Blackboard", who] = [
            one._replace(named=one.named._replace(student=user, student_id=user))
            for one in groups["Blackboard", who]
        ]
    on_canvas = [uploads[0].named for (site, _), uploads in groups.items() if site == "Canvas"]
    return [
        own
        for own in groups.values()
        if own[0].named.site != "Canvas" or _is_surely_canvas(own, on_canvas)
    ]


def _is_surely_canvas(uploads: list[Upload], everyone: list[SiteName]) -> bool:
    """Canvas's names are only words and numbers, and so are those that people make up."""
    named = uploads[0].named
    if sum(other.student_id == named.student_id for other in everyone) > 1:
        return False  # An ID is one student's, so this is a date or the number of the lab.
    players = [one for one in uploads if seems_to_have_player(one.path, one.path.parent)]
    if len(players) < 2:
        return True  # Nobody's player would be passed over.
    if len({one.named.when for one in players}) < len(players):
        return False  # Canvas gives each file a number of its own.
    number = int(named.student_id) if named.student_id.isdecimal() else 100
    return len(everyone) > 1 or (number >= 100 and number not in YEARS)


def submission_of(
    uploads: Sequence[Upload], shared: Sequence[Path], unzipper: Unzipper
) -> Submission:
    """`shared` are the modules that the teacher has put beside the students' files."""
    work = _work_to_mark(uploads)
    try:
        submission = _submission_from(work, shared, unzipper)
    except InputError as error:
        submission = Submission(Entry(work[0].entry_name, "", flaw=str(error)))
    earlier = [one.path.name for one in uploads if one not in work and not one.named.is_comment]
    return submission._replace(
        items=tuple(one.path.name for one in uploads),
        earlier=(*earlier, *submission.earlier),
        student=work[-1].named.student,
        student_id=work[-1].named.student_id or None,
        is_late=work[-1].named.is_late,
    )


def _work_to_mark(uploads: Sequence[Upload]) -> list[Upload]:
    """With the oldest first. A comment counts only if there is nothing else."""
    work = [one for one in uploads if not one.named.is_comment] or list(uploads)
    site = work[0].named.site
    if site == "Canvas":  # All its files are one upload, and their numbers say nothing of time.
        return sorted(work, key=lambda one: copy_number(one.named.file))
    work.sort(key=lambda one: one.named.when)
    if site == "Blackboard":  # Each attempt is whole.
        return [one for one in work if one.named.when == work[-1].named.when]
    return work


def _submission_from(work: list[Upload], shared: Sequence[Path], unzipper: Unzipper) -> Submission:
    for upload in work:
        if upload.flaw:
            raise InputError(upload.flaw)
    if len(work) == 1 and work[0].path.is_dir():
        return Submission(handed_in_entry(work[0].path, unzipper))
    names = _own_names(work)
    files = {name: path for path, name in names.items()}  # A later one replaces an earlier one.
    if len(files) < len(names) and not all(one.named.when for one in work):
        raise InputError("a file came twice, and the dates cannot be read: delete the older one")
    folder = unzipper.new_folder()
    copy_into(folder, names)
    _add_shared(folder, shared)
    entry = handed_in_entry(folder, unzipper, work[0].entry_name)
    earlier = [name_in(work[0].path.parent, path) for path in names if path not in files.values()]
    for upload in work:  # It is named after the file that its player came from.
        if without_number(names.get(upload.path, "")) in (entry.own_name, str(entry.source)):
            entry = entry._replace(name=upload.entry_name)
    if entry.files and len(names) == 1 and not is_zip(work[0].path):
        entry = entry._replace(files=entry.files._replace(sha256=fingerprint(list(names))))
    if entry.files and work[0].named.site == "Canvas":
        candidates = entry.all_files
        for root in {one.root for one in candidates if is_python(Path(one.player))}:
            files = _add_data_without_numbers(root, files) | files
        entry = entry.with_candidates(
            [one._replace(own_name=_without_canvas_number(one.own_name)) for one in candidates]
        )
    uploads = tuple((name, path.name) for name, path in files.items())
    return Submission(entry, uploads=uploads, earlier=tuple(earlier))


def _add_shared(folder: Path, shared: Sequence[Path]) -> None:
    """Those of the teacher's modules that the student imports, unless they have their own."""
    imported = module_names_in(files_in(folder))
    wanted = [one for one in shared if one.stem in imported and not (folder / one.name).exists()]
    copy_into(folder, {file: file.name for file in wanted})


def _own_names(work: list[Upload]) -> dict[Path, str]:
    """Each file with the name that its student gave it, so that they can import one another."""
    names: dict[Path, str] = {}
    for path, named, _ in work:
        if path.is_dir():
            names |= {file: name_in(path, file) for file in files_in(path, with_hidden=True)}
        elif named.site == "Canvas" and (is_python(path) or is_zip(path)):
            names[path] = without_number(named.file)
        else:
            names[path] = named.file or path.name
    return names


def _add_data_without_numbers(folder: Path, files: dict[str, Path]) -> dict[str, Path]:
    """Nothing says if the number in data-1.txt is Canvas's, so the file gets both names."""
    added = {_without_canvas_number(name): path for name, path in files.items()}
    copy_into(folder, {path: name for name, path in added.items() if name not in files})
    return added


def _without_canvas_number(name: str) -> str:
    """Canvas adds -1, -2 and so on to the name of a file that is uploaded again."""
    return re.sub(rf"(?<=.){CANVAS_NUMBER}(?=\.[^.]+$)", "", name)
