"""A student may hand in several player files. They are played, and the best figure counts."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from enum import IntEnum, auto
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..players.entry import Entry
from ..players.hand_ins.own_files import OwnFiles
from ..players.player_classes import seems_to_have_player
from ..runners.jobs import Finished, Output
from ..runners.supervisor import Fault, Job
from .ranking import Standing
from .solo import SoloResult


class Merit(IntEnum):
    """From the worst to the best. Only between files of equal merit does the figure decide."""

    NO_PLAYER = auto()
    NOT_OWN_WORK = auto()  # The template, or a wrapper of a built-in player.
    UNFINISHED = auto()  # It has no `decide`.
    FAULT = auto()
    SLOW = auto()
    FINISHED = auto()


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
    def is_template(self) -> bool:
        return bool(self.entry.files and self.entry.files.is_template)

    @property
    def is_own_work(self) -> bool:
        return not (self.is_template or (self.standing and self.standing.wrapped))

    @property
    def has_loaded(self) -> bool:
        """A file that fails before its first round has not shown that it has a player."""
        return not self.fault or self.fault.round_number > 0

    @property
    def lacks_decide(self) -> bool:
        """It has no player's class, or one with no `decide`."""
        return self.fault is not None and self.fault.problem == "no player"

    @property
    def has_no_player(self) -> bool:
        """A player that lacks `decide` still shows that its student has tried to write one."""
        if not self.lacks_decide:
            return False
        files = self.entry.files
        return not (files and seems_to_have_player(files.root / files.player, files.root))

    def is_helper_of(self, other: "PlayedFile") -> bool:
        """Whether it has no player, or only the unfinished base of the other's."""
        return self.has_no_player or (self.lacks_decide and self.entry.file in other.entry.played)

    @property
    def merit(self) -> tuple[Merit, float]:
        if self.has_no_player:
            return Merit.NO_PLAYER, 0.0
        mean = self.standing.mean if self.standing else 0.0
        if not self.is_own_work:
            return Merit.NOT_OWN_WORK, mean
        if self.fault:
            return Merit.UNFINISHED if self.lacks_decide else Merit.FAULT, mean
        assert self.standing
        return Merit.SLOW if self.standing.is_slow else Merit.FINISHED, mean


class Choice(NamedTuple):
    """What became of one student's player files."""

    best: PlayedFile
    others: list[PlayedFile]
    unplayed: list[OwnFiles]  # Those in later groups.


class _FilesToPlay:
    """One student's. Their files come in groups, up to the first with a player of their own."""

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
            played = [self._played[one] for one in group if one in self._played]
            if unplayed or any(one.has_loaded and one.is_own_work for one in played):
                return unplayed
        return []

    @property
    def choice(self) -> Choice:
        """Of equals, a file comes before those that it imports."""
        played = [self._played[one] for one in self._all if one in self._played]
        played.sort(key=lambda one: (one.merit, len(one.entry.played)), reverse=True)
        unplayed = [one.files for one in self._all if one.files and one not in self._played]
        return Choice(played[0], played[1:], unplayed)


def play_each_file(
    entries: list[Entry],
    job: Callable[..., object],
    run: Callable[[Sequence[Job]], Generator[Finished, None, None]],
) -> Iterator[tuple[Entry, Choice]]:
    """Yield each entry as soon as its best file is known."""
    students = {entry: _FilesToPlay(entry) for entry in entries}
    while due := [(entry, one) for entry, files in students.items() for one in files.due]:
        with closing(run([partial(job, one) for _, one in due])) as results:
            for number, result, output in results:
                entry, one = due[number]
                students[entry].add(PlayedFile(one, result, output))
                if not students[entry].due:
                    yield entry, students[entry].choice
