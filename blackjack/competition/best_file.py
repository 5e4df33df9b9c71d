"""A student may hand in several player files. They are played, and the best figure counts."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..players.entry import Entry
from ..runners.jobs import Finished, Output
from ..runners.supervisor import Fault, Job
from .ranking import Standing
from .solo import SoloResult


class PlayedFile(NamedTuple):
    entry: Entry  # The student's, with this file as its player.
    result: SoloResult | Standing | Fault
    output: Output

    @property
    def fault(self) -> Fault | None:
        return self.result if isinstance(self.result, Fault) else None

    @property
    def standing(self) -> Standing | None:
        if isinstance(self.result, Fault):
            return None
        return self.result.standing if isinstance(self.result, SoloResult) else self.result

    @property
    def has_loaded(self) -> bool:
        """A file that fails before its first round has not shown that it has a player."""
        return not self.fault or self.fault.round_number > 0

    @property
    def has_no_player(self) -> bool:
        return self.fault is not None and self.fault.problem == "no player"

    @property
    def merit(self) -> tuple[int, float]:
        """A finished figure comes first, then a slow one, and then a fault that says something."""
        if self.standing:
            return 2 if self.standing.is_slow else 3, self.standing.mean
        return 0 if self.has_no_player else 1, 0.0


class _FilesToPlay:
    """One student's. Their files come in groups, and the first group with a player is the last."""

    def __init__(self, entry: Entry) -> None:
        self._all = entry.one_for_each_file()
        by_group = groupby(self._all, lambda one: one.files.group if one.files else ())
        self._groups = [list(entries) for _, entries in by_group]
        self._played: dict[Entry, PlayedFile] = {}

    def add(self, played: PlayedFile) -> None:
        self._played[played.entry] = played

    @property
    def due(self) -> list[Entry]:
        """Those to play next. There are none once the best is known."""
        for group in self._groups:
            unplayed = [one for one in group if one not in self._played]
            if unplayed or any(self._played[one].has_loaded for one in group):
                return unplayed
        return []

    @property
    def played(self) -> list[PlayedFile]:
        """The best first. Of equals, a file comes before those that it imports."""
        in_order = [self._played[one] for one in self._all if one in self._played]
        return sorted(in_order, key=lambda one: (one.merit, len(one.entry.played)), reverse=True)


def play_each_file(
    entries: list[Entry],
    job: Callable[..., object],
    run: Callable[[Sequence[Job]], Generator[Finished, None, None]],
) -> Iterator[tuple[Entry, list[PlayedFile]]]:
    """Yield each entry with its files, the best first, as soon as that is known."""
    students = {entry: _FilesToPlay(entry) for entry in entries}
    while due := [(entry, one) for entry, files in students.items() for one in files.due]:
        with closing(run([partial(job, one) for _, one in due])) as results:
            for number, result, output in results:
                entry, one = due[number]
                students[entry].add(PlayedFile(one, result, output))
                if not students[entry].due:
                    yield entry, students[entry].played
