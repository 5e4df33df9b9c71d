"""What the drill's loop needs from a lesson: cells to learn, and a question for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from random import Random
from typing import Any, NamedTuple

from ...core.rules import Rules
from ...screen.console import Console
from ...screen.question import Option, Question
from .progress import CellKey, DrillProgress
from .progress_file import ProgressFile
from .schedule import next_cell
from .screen import Picture


class Verdict(NamedTuple):
    is_right: bool
    lines: Sequence[str]
    cost: float = 0.0  # Of a wrong play, for each unit bet.
    rule: str = ""  # For hands like this one.


class Asked(NamedTuple):
    cell: CellKey
    question: Question
    judge: Callable[[Any], Verdict]
    picture: Callable[[bool], Picture]  # It is told whether the question has been answered.
    go_on: Option | None = None  # In a window, a miss stays up until this is pressed.


class Lesson(ABC):
    title = "Drill"
    thing = "cell"
    rules: Rules
    that_matter: Sequence[CellKey]  # All that there is to master,
    obvious: Sequence[CellKey] = ()  # and what is only asked now and then.

    @property
    def worths(self) -> Mapping[Any, float]:
        """What it is worth to know each cell. Those that are left out are all alike."""
        return {}

    @abstractmethod
    def introduction(self) -> list[str]:
        """A few paragraphs that teach it."""

    @abstractmethod
    def instructions(self) -> list[str]:
        """What plain mode says before the first question."""

    @abstractmethod
    def chart(self) -> list[str]:
        """A page with all the answers, under a title."""

    @abstractmethod
    def questions(self, file: ProgressFile, console: Console, random: Random) -> Iterator[Asked]:
        """One after another. Each is made when the one before has been answered."""

    def first_words(self, progress: DrillProgress) -> list[str]:
        """For a beginner, beside the first question. The command shows no introduction."""
        return []

    def standing(self, progress: DrillProgress) -> str:
        return progress.standing(self.that_matter, self.thing)


class ScheduledLesson(Lesson):
    """One whose cells can be asked in any order."""

    @abstractmethod
    def ask(self, cell: Any, file: ProgressFile, random: Random) -> Asked: ...

    def questions(self, file: ProgressFile, console: Console, random: Random) -> Iterator[Asked]:
        while True:
            yield self.ask(next_cell(self, file.progress, date.today(), random), file, random)
