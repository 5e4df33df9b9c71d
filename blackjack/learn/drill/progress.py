"""What one learner knows at one table, and when each cell is due to be asked again."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...core.rules import Rules
from ...strategy.charts.chart import ChartCell
from ...text.words import plural
from .answer_score import AnswerScore

# A cell is one thing to learn. Outside the chart it is text that starts with its kind and a colon.
CellKey = ChartCell | str
PLAYS, BETS = "plays", "bets"
INSURANCE_CELL = "insurance: against an Ace"  # For a strategy that keeps no count.
KINDS_OF_COUNTING = RUNNING_COUNT, TRUE_COUNT, DECKS_LEFT = (
    "running count",
    "true count",
    "decks left",
)

# A cell goes up a level with each right answer, and back to 0 with a miss.
QUESTION_GAPS = (4, 16, 60)  # For levels 0, 1 and 2. These are due on any later day too.
DAY_GAPS = (1, 3, 7, 16, 35, 75)  # For the levels from 3 up.
MASTERED = len(QUESTION_GAPS)
ABOUT_MASTERED = "Mastered means right twice in a row, or three times in a row after a miss."
TOP_LEVEL = MASTERED + len(DAY_GAPS) - 1


@dataclass
class CellProgress:
    level: int
    question: int  # How many answers had been given when it was last asked,
    day: date  # and on what day.
    misses: int = 0
    cost: float = 0.0  # Of the last miss, for each unit bet.

    @property
    def is_mastered(self) -> bool:
        return self.level >= MASTERED


class Answered(NamedTuple):
    """Enough to take an answer back."""

    cell: CellKey
    is_right: bool
    day: date
    before: CellProgress | None


class Choice(NamedTuple):
    number: int  # A learner's latest choice has the highest, in any of their files.
    rules: Rules
    strategy: str


class TestResult(NamedTuple):
    day: date
    is_ready: bool


@dataclass
class DrillProgress:
    cells: dict[CellKey, CellProgress] = field(default_factory=dict)  # Those that have been met.
    days: dict[date, AnswerScore] = field(default_factory=dict)  # For the chart's cells,
    scores: dict[str, AnswerScore] = field(default_factory=dict)  # and for each other kind.
    counts: AnswerScore = field(default_factory=AnswerScore)  # For all the kinds of counting.
    quickest_deck: float | None = None  # In seconds, with no running count wrong.
    choice: Choice | None = None
    last_test: TestResult | None = None

    @property
    def answers(self) -> int:
        """About the chart."""
        return sum(score.answers for score in self.days.values())

    @property
    def questions_asked(self) -> int:
        return self.answers + sum(score.answers for score in self.scores.values())

    @property
    def has_counted(self) -> bool:
        return bool(self.counts.answers) or PLAYS in self.scores or BETS in self.scores

    def mastered(self, cells: Iterable[CellKey]) -> int:
        return sum(self.cells[cell].is_mastered for cell in cells if cell in self.cells)

    def standing(self, cells: Sequence[CellKey], thing: str) -> str:
        """Mastering takes a second right answer much later, so the first one is counted too."""
        right = sum(self.cells[cell].level > 0 for cell in cells if cell in self.cells)
        mastered, of_all = self.mastered(cells), f"of {plural(len(cells), thing)}"
        if right == mastered:
            return f"{mastered} {of_all} mastered"
        return f"{right} {of_all} right and {mastered} mastered"

    def due(self, cells: Iterable[CellKey], today: date) -> list[CellKey]:
        asked, due = self.questions_asked, []
        for cell in filter(self.cells.__contains__, cells):
            known = self.cells[cell]
            days = (today - known.day).days
            if days < 0:  # The clock was wrong.
                is_due = True
            elif known.is_mastered:
                is_due = days >= DAY_GAPS[known.level - MASTERED]
            else:
                is_due = days > 0 or asked - known.question >= QUESTION_GAPS[known.level]
            if is_due:
                due.append(cell)
        return due

    def _scores_for(self, cell: CellKey, day: date) -> list[AnswerScore]:
        if isinstance(cell, ChartCell):
            return [self.days.setdefault(day, AnswerScore())]
        kind, _, _ = cell.partition(":")
        own = self.scores.setdefault(kind, AnswerScore())
        return [own, self.counts] if kind in KINDS_OF_COUNTING else [own]

    def add_answer(self, cell: CellKey, is_right: bool, cost: float, today: date) -> Answered:
        answered = Answered(cell, is_right, today, copy(self.cells.get(cell)))
        for score in self._scores_for(cell, today):
            score.add(is_right)
        if is_right:
            self._move_up(cell, today)
        else:
            self.add_miss(cell, cost, today)
        return answered

    def _move_up(self, cell: CellKey, today: date) -> None:
        if cell not in self.cells:  # It may have been a guess, so it needs one more.
            self.cells[cell] = CellProgress(MASTERED - 1, self.questions_asked, today)
            return
        known = self.cells[cell]
        if not known.is_mastered or self.due([cell], today):
            known.level = min(known.level + 1, TOP_LEVEL)
            known.day = today
        known.question = self.questions_asked

    def add_miss(self, cell: CellKey, cost: float, today: date) -> None:
        """A mistake at the table is a miss too, though it is no answer in the drill."""
        misses = self.cells[cell].misses if cell in self.cells else 0
        self.cells[cell] = CellProgress(0, self.questions_asked, today, misses + 1, cost)

    def take_back(self, answered: Answered) -> None:
        for score in self._scores_for(answered.cell, answered.day):
            score.take_back(answered.is_right)
        self.days = {day: score for day, score in self.days.items() if score.answers}
        self.cells.pop(answered.cell, None)
        if answered.before:
            self.cells[answered.cell] = answered.before
