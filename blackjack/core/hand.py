"""A hand of cards and its total."""

from collections.abc import Iterable
from functools import cache

from .cards import ACE, VALUES, Card
from .rules import Rules

MANY = 3  # Too many cards for a blackjack. A split hand counts as that many from the start.


def plus(points: int, is_soft: bool, value: int, soft_aces: bool) -> tuple[int, bool]:
    """Add a card's value. A soft total has an Ace that is counting 11, and can drop back to 1."""
    points += value
    if value == ACE and soft_aces and points + 10 <= 21:
        return points + 10, True
    if is_soft and points > 21:
        return points - 10, False
    return points, is_soft


class Total:
    """What some cards add up to. Each is made once and knows where every next card leads."""

    __slots__ = ("after", "is_blackjack", "is_bust", "is_soft", "points")

    def __init__(self, points: int, is_soft: bool, cards: int, soft_aces: bool) -> None:
        self.points = points
        self.is_soft = is_soft
        self.is_bust = points > 21
        self.is_blackjack = points == 21 and cards == 2
        self.after = [self]  # Indexed by a card's value, which starts from 1.
        if not self.is_bust:
            for value in range(1, 11):
                bigger = plus(points, is_soft, value, soft_aces)
                self.after.append(_total(*bigger, min(cards + 1, MANY), soft_aces))


_total = cache(Total)


class Hand:
    """The live hand, which only the engine holds. Players get a `HandView`."""

    __slots__ = ("_empty", "bets", "cards", "is_split", "is_surrendered", "total")

    def __init__(self, rules: Rules, is_split: bool = False) -> None:
        self.is_split = is_split
        self._empty = _total(0, False, MANY if is_split else 0, rules.soft_aces)
        self.clear()

    def clear(self) -> None:
        self.cards: list[Card] = []
        self.total = self._empty
        self.bets = 1  # Two, once it is doubled.
        self.is_surrendered = False

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self.total = self.total.after[VALUES[card]]


def hand_of(cards: Iterable[Card], rules: Rules, is_split: bool = False) -> Hand:
    hand = Hand(rules, is_split)
    for card in cards:
        hand.add(card)
    return hand
