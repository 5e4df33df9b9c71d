"""From all that was uploaded to a course site, to one submission for each student."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...players.entry import Entry
from ...players.hand_ins.copies import all_source, copy_into, without_number
from ...players.hand_ins.entries import handed_in_entry
from ...players.hand_ins.find_player import (
    are_parts_of_a_chart,
    files_in,
    fingerprint,
    imported_by,
    player_files,
)
from ...players.hand_ins.unzip import Unzipper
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
    players = player_files([one.path for one in uploads])
    numbers = [one.named.when for one in uploads if one.path in players]
    if len(numbers) < 2:
        return True  # Nobody's player would be passed over.
    if len(set(numbers)) < len(numbers) and not all(one.suffix == ".csv" for one in players):
        return False  # Canvas gives each file a number of its own.
    number = int(named.student_id) if named.student_id.isdecimal() else 100
    return len(everyone) > 1 or (number >= 100 and number not in YEARS)


def submission_of(
    uploads: Sequence[Upload], shared: Sequence[Path], unzipper: Unzipper
) -> Submission:
    """`shared` are the modules that the teacher has put beside the students' files."""
    work = _latest_work(uploads)
    flaws = [one.flaw for one in work if one.flaw]
    submission = Submission.of(Entry(work[0].entry_name, "", flaw=flaws[0] if flaws else ""))
    if not flaws:
        try:
            submission = _submission_from(work, shared, unzipper)
        except InputError as error:
            submission = Submission.of(submission.entry._replace(flaw=str(error)))
    earlier = [one.path.name for one in uploads if one not in work and not one.named.is_comment]
    return submission._replace(
        items=tuple(one.path.name for one in uploads),
        files_passed_over=(*earlier, *submission.files_passed_over),
        student=work[-1].named.student,
        student_id=work[-1].named.student_id,
        is_late=work[-1].named.is_late,
    )


def _latest_work(uploads: Sequence[Upload]) -> list[Upload]:
    """With the oldest first. A comment counts only if there is nothing else."""
    work = [one for one in uploads if not one.named.is_comment] or list(uploads)
    work.sort(key=lambda one: one.named.when)
    latest = work[-1].named
    if latest.is_by_attempt:
        return [one for one in work if one.named.when == latest.when]
    return work


def _submission_from(work: list[Upload], shared: Sequence[Path], unzipper: Unzipper) -> Submission:
    if len(work) == 1 and work[0].path.is_dir():
        return Submission.of(handed_in_entry(work[0].path, unzipper))
    uploads = _own_names(work)
    files = {name: path for path, name in uploads.items()}  # A later copy replaces an earlier one.
    folder = unzipper.new_folder()
    copy_into(folder, uploads)
    if not work[0].named.is_by_attempt:
        for name in _earlier_players(folder, list(uploads.values()), unzipper):
            (folder / name).unlink()
            del files[name]
    _add_shared(folder, shared)
    entry = handed_in_entry(folder, unzipper, work[0].entry_name)
    for upload in work:  # It is named after the latest file that its player can have come from.
        own = without_number(uploads.get(upload.path, ""))
        if own == without_number(entry.own_file) or own == str(entry.source):
            entry = entry._replace(name=upload.entry_name)
    if len(uploads) == 1 and entry.sha256 and not entry.own_file.lower().endswith(".zip"):
        entry = entry._replace(sha256=fingerprint(list(uploads)))
    submission = Submission.of(entry)
    played = [entry.own_file] if entry.own_file.lower().endswith(".zip") else []
    played += submission.files_played
    replaced = [path.name for path in uploads if path not in files.values()]
    return submission._replace(
        files_played=tuple(files[name].name if name in files else name for name in played),
        files_passed_over=(*replaced, *submission.files_passed_over),
    )


def _earlier_players(folder: Path, oldest_first: list[str], unzipper: Unzipper) -> list[str]:
    """Where each file has its own date, the latest player counts, whatever it is called."""
    players = {file.name: file for file in player_files(files_in(folder))}
    names = [name for name in dict.fromkeys(reversed(oldest_first)) if name in players]
    zips = [name for name in names if name.lower().endswith(".zip")]
    names = [
        name
        for name in names
        if name not in zips or not handed_in_entry(players[name], unzipper).flaw
    ]
    if not names:
        return []
    if names[0] in zips:  # It replaces all the code that was uploaded before it.
        code = [name for name in oldest_first if name.lower().endswith(".py")]
        return list(dict.fromkeys([*names[1:], *code]))
    if not names[0].lower().endswith(".py"):  # The other charts may be its other parts.
        charts = [name for name in names if not name.lower().endswith((".py", ".zip"))]
        if are_parts_of_a_chart([players[name] for name in charts]):
            return [name for name in names if name not in charts]
    return names[1:]


def _add_shared(folder: Path, shared: Sequence[Path]) -> None:
    """Those of the teacher's modules that the student imports, unless they have their own."""
    imported = imported_by([file for file in files_in(folder) if file.suffix.lower() == ".py"])
    wanted = [
        file for file in shared if file.stem in imported and not (folder / file.name).exists()
    ]
    copy_into(folder, {file: file.name for file in wanted})


def _own_names(work: list[Upload]) -> dict[Path, str]:
    """Each file with the name that its student gave it, so that they can import one another."""
    names: dict[Path, str] = {}
    source = all_source([one.path for one in work])
    for path, named, _ in work:
        if path.is_dir():
            names |= {file: file.relative_to(path).as_posix() for file in files_in(path)}
        elif named.site == "Canvas" and named.file not in source:
            names[path] = without_number(named.file)
        else:
            names[path] = named.file or path.name
    return names
