"""A player with classes of its own. Releases 1.5 and 1.6 pickled it, from another folder."""

import pickle
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from blackjack import Action, Player


class Mood(Enum):
    CALM = 1


class Cell(NamedTuple):
    total: int


class Counts(dict):
    pass


def zero():
    return 0


class Memory:
    def __init__(self, limit):
        self.limit, self.mood = limit, Mood.CALM
        self.seen = defaultdict(zero, {Cell(12): Counts(won=3)})


class Learner(Player):
    def __init__(self, file=None):
        self.memory = pickle.loads(Path(file).read_bytes()) if file else Memory(21)

    def train(self):
        self.memory = Memory(14)

    def is_whole(self):
        memory = self.memory
        return memory.mood is Mood.CALM and memory.seen[Cell(12)]["won"] + memory.seen[0] == 3

    def decide(self, view):
        return Action.HIT if view.hand.total < self.memory.limit else Action.STAND
