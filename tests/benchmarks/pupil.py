"""How many questions a simulated pupil needs, with the drill and with hands picked at random.

The pupil starts by hitting below 17 and standing otherwise. It takes in four corrections out of
five. It forgets a play after about 150 questions, and each time that it meets a play that it still
remembers, it will keep it four times as long. It has mastered the chart when it would answer 98%
of the cells that matter rightly.
"""

from datetime import date
from random import Random
from statistics import median

from blackjack import CASINO, Action
from blackjack.drill.progress import DrillProgress
from blackjack.drill.questions import Questions
from blackjack.drill.schedule import next_cell
from blackjack.strategy.charts.chart import PAIR, pair_total

TODAY = date(2026, 1, 1)
MOST_QUESTIONS = 30_000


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


def questions_needed(choose, seed):
    questions, progress, random = Questions(CASINO), DrillProgress(), Random(seed)
    pupil = Pupil(questions, random)
    for now in range(1, MOST_QUESTIONS):
        cell = choose(questions, progress, TODAY, random)
        if pupil.is_right(cell, now):
            progress.add_right_answer(cell, TODAY)
        else:
            progress.add_wrong_answer(cell, 0.1, TODAY)
        pupil.meet(cell, now)
        if now % 20 == 0:
            right = sum(pupil.is_right(cell, now) for cell in questions.that_matter)
            if right >= 0.98 * len(questions.that_matter):
                return now
    return MOST_QUESTIONS


if __name__ == "__main__":
    for name, choose in (("the drill", next_cell), ("at random", at_random)):
        needed = [questions_needed(choose, seed) for seed in range(21)]
        print(f"{name}: a median of {median(needed)}, from {min(needed)} to {max(needed)}")
