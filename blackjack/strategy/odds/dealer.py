"""The chance that the dealer beats or ties a total, from any shoe.

The sets of cards that the dealer can draw and stand on, each with its number of possible orders,
are the same for every shoe, so they are listed once. The chance of one set is

    orders / (the ways to draw that many cards) * (the ways to draw its cards, value by value)

That product is taken in two parts: the low cards (Aces and twos), and the high cards. Thousands of
shoes share a few hundred parts, so each part is worked out once, as a column of numbers, and a
shoe then costs one dot product.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import add, mul

from ...core.cards import Card
from ...core.round import dealer_must_draw
from ...core.rules import DEALER_STANDS_ON, Rules
from .hands import CardSet, Counts, card_set, without

Column = Sequence[float]
LowSet = tuple[int, int, int, int, int]  # Orders, cards, Aces, twos, and the place of its highs.

TOO_LOW = DEALER_STANDS_ON - 1  # This total and all below it lose to any dealer who stands.
LONGEST_DRAW = TOO_LOW  # A card for each point, at the most.


@lru_cache(4096)
def _ways(in_shoe: float) -> Column:
    """The ways to draw 0, 1, 2... cards in order from so many. An average shoe has fractions."""
    left = (max(in_shoe - drawn, 0) for drawn in range(LONGEST_DRAW))
    return [float(ways) for ways in accumulate(left, mul, initial=1)]


def _ends(up: Card, rules: Rules) -> Iterable[tuple[CardSet, int]]:
    """Every hand of 17 to 21 that the dealer can end on, but blackjack, and its count of orders."""
    ends: Counter[CardSet] = Counter()
    drawing = Counter([card_set([up], rules)])
    while drawing:
        going_on: Counter[CardSet] = Counter()
        for held, orders in drawing.items():
            for bigger in held.after:
                (going_on if dealer_must_draw(bigger.hand, rules) else ends)[bigger] += orders
        drawing = going_on
    return ((held, orders) for held, orders in ends.items() if not held.hand.is_blackjack)


@cache
def _draws(up: Card, rules: Rules) -> tuple[dict[int, list[LowSet]], list[Counts]]:
    """The sets by their total, highest first, and for each high value its count in each place."""
    by_total: dict[int, list[LowSet]] = {total: [] for total in range(21, TOO_LOW, -1)}
    places: dict[tuple[int, ...], int] = {}
    for held, orders in _ends(up, rules):
        aces, twos, *highs = drawn = without(held.counts, up)
        place = places.setdefault(tuple(highs), len(places))
        by_total[held.hand.total].append((orders, sum(drawn), aces, twos, place))
    return by_total, list(zip(*places, strict=True))


class Dealer:
    """A dealer who shows `up`. It remembers its working, so keep it for one calculation only."""

    def __init__(self, up: Card, rules: Rules) -> None:
        drawing_rules = Rules(soft_aces=rules.soft_aces, hit_soft_17=rules.hit_soft_17)
        self._by_total, self._high_counts = _draws(up, drawing_rules)
        self._places = len(self._high_counts[0])
        self._lows: dict[tuple[int, int, int], dict[int, Column]] = {}
        self._highs: dict[Counts, Column] = {(): [1.0] * self._places}

    def shortfall(self, total: int, shoe: Counts) -> float:
        """How far standing on `total` falls short of a sure win: 2 when beaten, and 1 when tied."""
        low = sum(shoe), shoe[0], shoe[1]
        if low not in self._lows:
            self._lows[low] = self._low(*low)
        return float(sum(map(mul, self._lows[low][max(total, TOO_LOW)], self._high(shoe[2:]))))

    def _low(self, cards: int, aces: int, twos: int) -> dict[int, Column]:
        """For each total of the player's, the low parts summed over the sets that share highs."""
        card_ways, ace_ways, two_ways = _ways(cards), _ways(aces), _ways(twos)
        columns: dict[int, Column] = {}
        reaches = [0.0] * self._places
        for total, sets in self._by_total.items():
            beats = reaches.copy()
            for orders, size, set_aces, set_twos, place in sets:
                if set_aces < aces + 1 and set_twos < twos + 1 and size <= cards:
                    ways = ace_ways[set_aces] * two_ways[set_twos]
                    reaches[place] += ways * orders / card_ways[size]
            columns[total] = tuple(map(add, beats, reaches))
        columns[TOO_LOW] = tuple(map(add, reaches, reaches))
        return columns

    def _high(self, tail: Counts) -> Column:
        """The ways to draw each place's cards of the highest values, given how many are left."""
        column = self._highs.get(tail)
        if not column:
            ways = map(_ways(tail[0]).__getitem__, self._high_counts[-len(tail)])
            column = self._highs[tail] = tuple(map(mul, ways, self._high(tail[1:])))
        return column
