"""How many questions a simulated pupil needs, with the drill and with hands picked at random.

The pupil starts by hitting below 17 and standing otherwise. It takes in four corrections out of
five. It forgets a play after about 150 questions, and each time that it meets a play that it still
remembers, it will keep it four times as long. It has mastered the chart when it would answer 98%
of the cells that matter rightly.
"""

from datetime import date
from functools import cache
from itertools import islice
from random import Random
from statistics import median
from types import SimpleNamespace

from blackjack import CASINO, Action, hand_odds
from blackjack.learn.drill.progress import DrillProgress
from blackjack.learn.drill.questions import Questions
from blackjack.learn.drill.schedule import next_cell
from blackjack.strategy.charts.chart import PAIR, pair_total

TODAY = date(2026, 1, 1)
MOST_QUESTIONS = 30_000
CHECKPOINTS = (1, 50, 150, 300, 600)
QUESTIONS = Questions(CASINO)


class Pupil:
    def __init__(self, questions, random):
        self.random = random
        self.plays = questions.plays
        self.lasts = {}  # For each play learnt: for how many questions it is kept, on average.
        self.forgets_at = {}
        self.habit = {}
        for cell in questions.cells:
            row = pair_total(cell.row, questions.rules) if cell.row.kind == PAIR else cell.row
            self.habit[cell] = Action.HIT if row.number < 17 else Action.STAND

    def remembers(self, cell, now):
        return self.forgets_at.get(cell, 0) > now

    def is_right(self, cell, now):
        return self.remembers(cell, now) or self.habit[cell] is self.plays[cell]

    def meet(self, cell, now):
        if self.remembers(cell, now):
            self.lasts[cell] *= 4
        elif self.random.random() < 0.8:
            self.lasts[cell] = 150
        else:
            return
        self.forgets_at[cell] = now + self.random.expovariate(1 / self.lasts[cell])


def at_random(questions, progress, today, random):
    return random.choice(questions.cells)


def edges_first(questions, progress, today, random):
    """The same schedule, but blind to costs: new cells come first where the chart changes."""
    worths = {cell: 1 + 9 * questions.is_near_change(cell) for cell in questions.cells}
    cells = SimpleNamespace(**vars(questions) | {"worths": worths})
    return next_cell(cells, progress, today, random)


def lesson(choose, seed):
    """Yield the pupil and the number of questions so far, after each question."""
    progress, random = DrillProgress(), Random(seed)
    pupil = Pupil(QUESTIONS, random)
    for now in range(1, MOST_QUESTIONS + 1):
        cell = choose(QUESTIONS, progress, TODAY, random)
        progress.add_answer(cell, pupil.is_right(cell, now), 0.1, TODAY)
        pupil.meet(cell, now)
        yield pupil, now


def questions_needed(choose, seed):
    cells = QUESTIONS.that_matter
    for pupil, now in lesson(choose, seed):
        if now % 20 == 0 and sum(pupil.is_right(c, now) for c in cells) >= 0.98 * len(cells):
            return now
    return MOST_QUESTIONS


@cache
def cost_of_habit(cell, habit):
    """For each round, by the exact odds, over two-card hands."""
    asked = QUESTIONS.deal(cell, Random(1))
    returns = hand_odds(asked.hand.cards, asked.up, CASINO).actions
    gap = returns[QUESTIONS.plays[cell].value] - returns[habit.value]
    return gap * QUESTIONS.chance_of_two_cards(cell)


def cost_after(questions, choose, seed):
    """What the pupil still gives away in 100 rounds, in units."""
    pupil, now = next(islice(lesson(choose, seed), questions - 1, None))
    unknown = [cell for cell in QUESTIONS.cells if not pupil.is_right(cell, now)]
    return 100 * sum(cost_of_habit(cell, pupil.habit[cell]) for cell in unknown)


if __name__ == "__main__":
    for choose in (next_cell, edges_first, at_random):
        needed = median(questions_needed(choose, seed) for seed in range(21))
        costs = [median(cost_after(n, choose, seed) for seed in range(21)) for n in CHECKPOINTS]
        left = ", ".join(
            f"{cost:.2f} after {n}" for cost, n in zip(costs, CHECKPOINTS, strict=True)
        )
        print(f"{choose.__name__}: {needed} questions to master the chart; gives away {left}")
