"""What a download says about one hand-in, apart from the player in it."""

import os
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...players.entry import Entry
from ...players.hand_ins.own_files import OwnFiles

TEMPLATE = " (the untouched template)"


class Submission(NamedTuple):
    entry: Entry
    items: tuple[str, ...] = ()  # Its files and folders at the top of the download.
    uploads: tuple[tuple[str, str], ...] = ()  # Each file's own name, and its name in the download.
    earlier: tuple[str, ...] = ()  # Uploads that later ones have replaced.
    student: str | None = None  # Where a course site's names say who it is.
    student_id: str | None = None
    is_late: bool = False
    is_resubmission: bool = False  # It replaces the same student's, from an earlier download.
    may_be_helper: bool = False  # It is one, if it turns out to have no player in it.

    @property
    def name(self) -> str:
        return self.entry.name

    def is_same_student_as(self, other: "Submission") -> bool:
        is_same = (self.student, self.student_id) == (other.student, other.student_id)
        return is_same and self.student is not None

    @property
    def is_lone_file(self) -> bool:
        return self.entry.files is not None and self.entry.files.player in self.items

    def used(self, files_read: Collection[str] = ()) -> list[str]:
        """The player's file, its modules, and those of its own files that it has opened."""
        files = self.entry.files
        if not files:
            return []
        data = [name for name in sorted(files_read) if os.path.isfile(files.root / name)]
        return list(dict.fromkeys([*files.played, *data]))

    def files_played(self, files_read: Collection[str] = ()) -> list[str]:
        return list(map(self.as_uploaded, self.used(files_read)))

    def files_passed_over(
        self, files_read: Collection[str] = (), unplayed: Sequence[OwnFiles] = ()
    ) -> list[str]:
        """`unplayed` are for when one of the entry's candidates has taken its place."""
        files = self.entry.files
        if not files:
            return list(self.earlier)
        unplayed = unplayed or self.entry.candidates[1:]
        names = [name for one in unplayed for name in (one.full_name, *one.past_limit)]
        used = [files._replace(player=name).full_name for name in self.used(files_read)]
        names = [name for name in dict.fromkeys([*names, *files.passed_over]) if name not in used]
        templates = {one.full_name for one in unplayed if one.is_template}
        shown = [self.as_uploaded(name) + (TEMPLATE if name in templates else "") for name in names]
        return [*self.earlier, *shown]

    def as_uploaded(self, name: str) -> str:
        return dict(self.uploads).get(name, name)
