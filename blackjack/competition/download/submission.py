"""What a download says about one hand-in, apart from the player in it."""

from typing import NamedTuple

from ...players.entry import Entry
from ...players.hand_ins.entries import name_in


class Submission(NamedTuple):
    entry: Entry
    items: tuple[str, ...]  # Its files and folders at the top of the download.
    files_played: tuple[str, ...]
    files_passed_over: tuple[str, ...]  # Earlier uploads, and other player files.
    student: str | None = None  # Where a course site's names say who it is.
    student_id: str | None = None
    is_late: bool = False
    may_be_helper: bool = False  # It is one, if it turns out to have no player in it.

    @classmethod
    def of(cls, entry: Entry, *items: str) -> "Submission":
        played = tuple(name_in(entry.root, file) for file in entry.files_played)
        return cls(entry, items, played, entry.files_passed_over)

    @property
    def name(self) -> str:
        return self.entry.name
