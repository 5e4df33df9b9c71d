"""What a download says about one hand-in, apart from the player in it."""

import os
from collections.abc import Collection
from typing import NamedTuple

from ...players.entry import Entry


class Submission(NamedTuple):
    entry: Entry
    items: tuple[str, ...] = ()  # Its files and folders at the top of the download.
    uploads: tuple[tuple[str, str], ...] = ()  # Each file's own name, and its name in the download.
    earlier: tuple[str, ...] = ()  # Uploads that later ones have replaced.
    student: str | None = None  # Where a course site's names say who it is.
    student_id: str | None = None
    is_late: bool = False
    may_be_helper: bool = False  # It is one, if it turns out to have no player in it.

    @property
    def name(self) -> str:
        return self.entry.name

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
        zips = [self.entry.files.zip_name] if self.entry.files and self.entry.files.zip_name else []
        return self._as_uploaded([*self.used(files_read), *zips])

    def files_passed_over(self, files_read: Collection[str] = ()) -> list[str]:
        others = self._as_uploaded(self.entry.files.passed_over if self.entry.files else ())
        played = self.files_played(files_read)
        return [*self.earlier, *(name for name in others if name not in played)]

    def _as_uploaded(self, names: Collection[str]) -> list[str]:
        return [dict(self.uploads).get(name, name) for name in names]
