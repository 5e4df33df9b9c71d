"""Betting systems: basic strategy, with bets that follow the last results."""

from fractions import Fraction

from ..core.errors import whole_number
from ..core.player import Result, View
from ..core.rules import HIGHEST_LIMIT, MIN_BET
from .builtin import Basic


class BettingSystem(Basic):
    def __init__(self, unit: int = MIN_BET) -> None:
        self.unit = whole_number("unit", unit, MIN_BET, HIGHEST_LIMIT)
        self.multiple = 1
        self.wins = 0  # In a row, with ties passed over.

    def bet(self, view: View) -> int:
        return self.multiple * self.unit  # The table cuts it to fit its limit and the purse.

    def end_round(self, result: Result) -> None:
        if result.net:
            self.wins = self.wins + 1 if result.net > 0 else 0
            self.multiple = self.next_multiple(result)

    def next_multiple(self, result: Result) -> int:
        raise NotImplementedError


class Martingale(BettingSystem):
    """Doubles its bet after each loss, and starts again after a win."""

    def next_multiple(self, result: Result) -> int:
        return 1 if self.wins else 2 * self.multiple


class Paroli(BettingSystem):
    """Doubles its bet after each win, and starts again after a loss or a third win."""

    def next_multiple(self, result: Result) -> int:
        return (1, 2, 4)[self.wins % 3]


class OneThreeTwoSix(BettingSystem):
    """Bets 1, 3, 2 and 6 while it wins, and starts again after a loss."""

    def next_multiple(self, result: Result) -> int:
        return (1, 3, 2, 6)[self.wins % 4]


class Oscar(BettingSystem):
    """Oscar's Grind: one more unit after each win, until the series is one unit up."""

    series: int | Fraction = 0

    def next_multiple(self, result: Result) -> int:
        self.series += result.net
        if self.series >= self.unit:
            self.series = 0
            return 1
        enough = -((self.series - self.unit) // self.unit)  # To end the series with one win.
        return min(self.multiple + bool(self.wins), enough)
