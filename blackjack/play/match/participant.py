"""One person or computer player, and how they stand. Money is in tenths of a unit."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ...core.player import in_units
from ...core.rules import MIN_BET, UNIT
from ...core.snapshot import Score
from ...text.luck_and_mistakes import LuckAndMistakes
from ...text.width import clip
from ...text.words import listed


class Exit(NamedTuple):
    """How someone went out of a knockout. The greater lasted longer."""

    round_number: int
    purse_before: int


class Holdings(NamedTuple):
    net: int
    purse: int | None


class Participant:
    def __init__(self, name: str, bot: str | None = None, purse: int | None = None) -> None:
        self.name = name
        self.bot = bot  # As it was written on the command line. None is a person.
        self.purse = purse  # None has no limit.
        self.is_seated = True
        self.seated_until = 0  # The last round that was dealt while they were at the table.
        self.has_missed_a_round = False  # Of a match that has a winner.
        self.holdings_before_absence: Holdings | None = None  # Kept for the round of their return.
        self.bet = MIN_BET  # A person's last, in whole units.
        self.wins = self.losses = self.ties = self.net = 0
        self.bet_first_in = 0  # The last round of a knockout in which they did.
        self.streak = 0  # Rounds won in a row.
        self.matches_won = 0
        self.went_out: Exit | None = None
        self.record = LuckAndMistakes()
        self.random: Random | None = None  # A bot's `view.random`, once it has sat down.
        self.memory: list[int] = []  # Where a betting system has got to.

    def add_round(self, result: Score, bet: int) -> None:
        gain = int(result.net * UNIT)
        self.wins += result.wins
        self.losses += result.losses
        self.ties += result.ties
        self.net += gain
        self.streak = self.streak + 1 if gain > 0 else 0
        if self.purse is not None:
            self.purse += gain
            assert self.purse >= 0, "nobody stakes money that they lack"
        if self.bot is None:
            self.bet = bet

    @property
    def score(self) -> Score:
        return Score(self.name, self.wins, self.losses, self.ties, in_units(self.net))

    @property
    def holdings(self) -> Holdings:
        return Holdings(self.net, self.purse)

    @property
    def is_broke(self) -> bool:
        return self.purse is not None and self.purse < MIN_BET * UNIT


def names_of(participants: Iterable[Participant]) -> str:
    return listed([clip(one.name, 20) for one in participants])
