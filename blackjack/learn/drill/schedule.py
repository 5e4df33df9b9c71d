"""Which cell to ask next."""

from collections.abc import Mapping, Sequence
from datetime import date
from random import Random
from typing import Any, Protocol

from .progress import CellKey, DrillProgress

REVIEW_EVERY = 5  # Questions, while there are still new cells to meet.
OBVIOUS_EVERY = 50
# A worth varies at random by up to this share, so that the order cannot give the answers away.
WORTH_NOISE = 0.3


class Cells(Protocol):
    @property
    def that_matter(self) -> Sequence[CellKey]: ...

    @property
    def obvious(self) -> Sequence[CellKey]: ...

    @property
    def worths(self) -> Mapping[Any, float]: ...


def next_cell(cells: Cells, progress: DrillProgress, today: date, random: Random) -> CellKey:
    """Missed cells that are due come first, then new ones by their worth, then the least known."""
    known, number = progress.cells, progress.questions_asked + 1

    def least_known(choices: list[CellKey]) -> CellKey:
        return min(choices, key=lambda cell: (known[cell].level, known[cell].question))

    def noisy_worth(cell: CellKey) -> float:
        return cells.worths.get(cell, 1.0) * random.uniform(1 - WORTH_NOISE, 1 + WORTH_NOISE)

    due = progress.due([*cells.that_matter, *cells.obvious], today)
    missed = [cell for cell in due if known[cell].misses]
    if missed:
        return least_known(missed)
    if cells.obvious and number % OBVIOUS_EVERY == 0:
        return random.choice(cells.obvious)
    due = [cell for cell in due if cell not in cells.obvious]
    new = [cell for cell in cells.that_matter if cell not in known]
    if due and (not new or number % REVIEW_EVERY == 0):
        return least_known(due)
    if new:
        return max(new, key=noisy_worth)
    # Nothing is due. Choose from the half that has waited longest, so nothing comes twice running.
    by_age = sorted(cells.that_matter, key=lambda cell: known[cell].question)
    waiting = by_age[: len(by_age) // 2 + 1]
    unmastered = [cell for cell in waiting if not known[cell].is_mastered]
    return random.choice(unmastered or waiting)
