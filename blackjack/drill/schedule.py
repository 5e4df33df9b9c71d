"""Which cell to ask next."""

from datetime import date
from random import Random

from ..strategy.charts.chart import ChartCell
from .progress import DrillProgress
from .questions import Questions

REVIEW_EVERY = 5  # Questions, while there are still new cells to meet.
OBVIOUS_EVERY = 50


def next_cell(
    questions: Questions, progress: DrillProgress, today: date, random: Random
) -> ChartCell:
    """Missed cells that are due come first, then new cells, and then the least known."""
    known, number = progress.cells, progress.answers + 1

    def least_known(cells: list[ChartCell]) -> ChartCell:
        return min(cells, key=lambda cell: (known[cell].level, known[cell].question))

    due = progress.due(questions.cells, today)
    missed = [cell for cell in due if known[cell].misses]
    if missed:
        return least_known(missed)
    if questions.obvious and number % OBVIOUS_EVERY == 0:
        return random.choice(questions.obvious)
    due = [cell for cell in due if cell not in questions.obvious]
    new = [cell for cell in questions.that_matter if cell not in known]
    if due and (not new or number % REVIEW_EVERY == 0):
        return least_known(due)
    if new:
        return random.choice(list(filter(questions.is_near_change, new)) or new)
    # Nothing is due. Choose from the half that has waited longest, so nothing comes twice running.
    by_age = sorted(questions.that_matter, key=lambda cell: known[cell].question)
    waiting = by_age[: len(by_age) // 2 + 1]
    unmastered = [cell for cell in waiting if not known[cell].is_mastered]
    return random.choice(unmastered or waiting)
