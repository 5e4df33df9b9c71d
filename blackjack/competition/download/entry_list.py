"""From what a teacher names, which may be several downloads and late files, to the submissions."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from ...core.errors import InputError
from ...players.catalogue import BUILT_IN
from ...players.entry import Entry
from ...players.hand_ins.unzip import Unzipper
from ...players.lookup import named_entries
from ...players.player_classes import seems_to_have_player
from ...strategy.charts.reader import looks_like_chart
from .class_folder import Download, class_in, read_download, with_labels
from .site_names import site_name
from .submission import Submission

Entries = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def read_entries(
    entries: Entries, unzipper: Unzipper, but: Collection[Path], finds_classes: bool
) -> Download:
    """One path is a class's. If it `finds_classes`, a folder or zip in a list may be one too."""
    if isinstance(entries, str | os.PathLike):
        return read_download(Path(entries), unzipper, but)
    if not entries or not all(isinstance(entry, str | os.PathLike) for entry in entries):
        raise InputError("a tournament needs a folder, or a list of players' names or paths")
    submissions: list[Submission] = []
    passed_over = []
    for entry in named_entries([os.fspath(entry) for entry in entries], unzipper):
        may_be_class = finds_classes and entry.source not in BUILT_IN
        download = class_in(Path(entry.given), unzipper, but) if may_be_class else None
        later = download.submissions if download else [Submission(entry)]
        if may_be_class and not download:
            later = [_as_resubmission(entry, submissions)]
        submissions = _with_later_work(submissions, later)
        passed_over += download.passed_over if download else []
    return Download(with_labels(submissions), passed_over)


def _as_resubmission(entry: Entry, earlier: list[Submission]) -> Submission:
    """A file or folder that is named alone is a student's, if it has a site's name for them."""
    named = site_name(Path(entry.given).name)
    if named:
        own = Submission(entry, student=named.student, student_id=named.student_id or None)
        if any(own.is_same_student_as(one) for one in earlier):
            return own._replace(is_late=named.is_late)
    return Submission(entry)


def _with_later_work(earlier: list[Submission], later: list[Submission]) -> list[Submission]:
    """What comes later on the command line replaces all of the same student's earlier work.

    A report or a helper that comes alone replaces nothing, or it would take a mark away.
    """
    added = []
    for new in later:
        replaced = list(filter(new.is_same_student_as, earlier))
        if replaced and _seems_playable(new.entry):
            earlier = [old for old in earlier if old not in replaced]
            items = [item for old in replaced for item in old.items]
            new = new._replace(earlier=(*items, *new.earlier), is_resubmission=True)
        added.append(new)
    return earlier + added


def _seems_playable(entry: Entry) -> bool:
    if not entry.files:
        return False
    path = entry.files.root / entry.files.player
    return path.is_dir() or looks_like_chart(path) or seems_to_have_player(path, entry.files.root)
