"""What one learner knows of one chart, and when each cell is due to be asked again."""

from dataclasses import dataclass, field
from datetime import date

from ..strategy.charts.chart import ChartCell
from .answer_score import AnswerScore

# A cell goes up a level with each right answer, and back to 0 with a miss.
QUESTION_GAPS = (4, 16, 60)  # For levels 0, 1 and 2. These are due on any later day too.
DAY_GAPS = (1, 3, 7, 16, 35, 75)  # For the levels from 3 up.
MASTERED = len(QUESTION_GAPS)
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


@dataclass
class DrillProgress:
    cells: dict[ChartCell, CellProgress] = field(default_factory=dict)  # Those that have been met.
    days: dict[date, AnswerScore] = field(default_factory=dict)
    counts: AnswerScore = field(default_factory=AnswerScore)  # In the drill of counting.
    quickest_deck: float | None = None  # In seconds, with no running count wrong.

    @property
    def answers(self) -> int:
        return sum(score.answers for score in self.days.values())

    def mastered(self, cells: list[ChartCell]) -> int:
        return sum(self.cells[cell].is_mastered for cell in cells if cell in self.cells)

    def due(self, cells: list[ChartCell], today: date) -> list[ChartCell]:
        answers, due = self.answers, []
        for cell in filter(self.cells.__contains__, cells):
            known = self.cells[cell]
            days = (today - known.day).days
            if known.is_mastered:
                is_due = days >= DAY_GAPS[known.level - MASTERED]
            else:
                is_due = days > 0 or answers - known.question >= QUESTION_GAPS[known.level]
            if is_due:
                due.append(cell)
        return due

    def add_right_answer(self, cell: ChartCell, today: date) -> None:
        self.days.setdefault(today, AnswerScore()).add(True)
        if cell not in self.cells:  # It may have been a guess, so it needs one more.
            self.cells[cell] = CellProgress(MASTERED - 1, self.answers, today)
            return
        known = self.cells[cell]
        if not known.is_mastered or self.due([cell], today):
            known.level = min(known.level + 1, TOP_LEVEL)
            known.day = today
        known.question = self.answers

    def add_wrong_answer(self, cell: ChartCell, cost: float, today: date) -> None:
        self.days.setdefault(today, AnswerScore()).add(False)
        self.add_miss(cell, cost, today)

    def add_miss(self, cell: ChartCell, cost: float, today: date) -> None:
        """A mistake at the table is a miss too, though it is no answer in the drill."""
        misses = self.cells[cell].misses if cell in self.cells else 0
        self.cells[cell] = CellProgress(0, self.answers, today, misses + 1, cost)
