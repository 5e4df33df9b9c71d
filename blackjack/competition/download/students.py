"""From all that one student uploaded to a course site, to their one entry."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...players.entry import Entry
from ...players.hand_ins.copies import all_source, copy_into, without_number
from ...players.hand_ins.entries import handed_in_entry
from ...players.hand_ins.find_player import files_in, fingerprint, imported_by
from ...players.hand_ins.unzip import Unzipper
from .site_names import SiteName


class Upload(NamedTuple):
    path: Path  # A file or a folder in the download.
    named: SiteName
    flaw: str = ""  # Why it could not be unpacked.

    @property
    def entry_name(self) -> str:
        return self.path.stem if self.named.file or self.path.is_file() else self.path.name


def student_entry(uploads: Sequence[Upload], shared: Sequence[Path], unzipper: Unzipper) -> Entry:
    """`shared` are the modules that the teacher has put beside the students' files."""
    work = _latest_work(uploads)
    flaws = [one.flaw for one in work if one.flaw]
    entry = Entry(work[0].entry_name, "", flaw=flaws[0] if flaws else "")
    if not flaws:
        try:
            entry = _entry_from(work, shared, unzipper)
        except InputError as error:
            entry = entry._replace(flaw=str(error))
    _, _, student, student_id, *_ = work[-1].named
    return entry._replace(student=student, student_id=student_id)


def _latest_work(uploads: Sequence[Upload]) -> list[Upload]:
    """With the oldest first. A comment counts only if there is nothing else."""
    work = [one for one in uploads if not one.named.is_comment] or list(uploads)
    work.sort(key=lambda one: one.named.when)
    latest = work[-1].named
    if latest.is_by_attempt:
        return [one for one in work if one.named.when == latest.when]
    return work


def _entry_from(work: list[Upload], shared: Sequence[Path], unzipper: Unzipper) -> Entry:
    if len(work) == 1 and work[0].path.is_dir():
        return handed_in_entry(work[0].path, unzipper)
    names = _own_names(work)
    code = [file for file in names if file.suffix.lower() in (".py", ".zip")]
    if not work[0].named.is_by_attempt and code and code[-1].suffix.lower() == ".zip":
        zipped = _copied_entry({code[-1]: names[code[-1]]}, work, shared, unzipper)
        if not zipped.flaw:  # It replaces whatever was uploaded before it.
            return zipped
    return _copied_entry(names, work, shared, unzipper)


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


def _copied_entry(
    names: dict[Path, str], work: list[Upload], shared: Sequence[Path], unzipper: Unzipper
) -> Entry:
    folder = unzipper.new_folder()
    imported = imported_by([file for file in names if file.suffix.lower() == ".py"])
    copy_into(folder, {file: file.name for file in shared if file.stem in imported} | names)
    oldest_first = [] if work[0].named.is_by_attempt else list(names.values())
    entry = handed_in_entry(folder, unzipper, work[0].entry_name, oldest_first)
    for upload in work:  # It is named after the latest file that its player can have come from.
        own = without_number(names.get(upload.path, ""))
        if own == without_number(entry.own_file) or own == str(entry.source):
            entry = entry._replace(name=upload.entry_name)
    if len(names) == 1 and entry.sha256 and not entry.own_file.lower().endswith(".zip"):
        return entry._replace(sha256=fingerprint(list(names)))
    return entry
