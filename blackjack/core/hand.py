"""A hand of cards and its total."""

from collections.abc import Iterable

from .cards import ACE, VALUES, Card
from .rules import Rules


class Hand:
    """The live hand, which only the engine holds. Players get a `HandView`."""

    # Every hand starts like this.
    cards: tuple[Card, ...] = ()
    total = 0
    is_soft = False  # An Ace is counting 11.
    is_bust = False
    is_blackjack = False
    is_split = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def add(self, card: Card) -> None:
        self.cards += (card,)
        points = VALUES[card]
        total = self.total + points
        if points == ACE and total <= 11 and self.rules.soft_aces:
            total += 10
            self.is_soft = True
        if total > 21 and self.is_soft:
            total -= 10
            self.is_soft = False
        self.total = total
        if total >= 21 or self.is_blackjack:
            self.is_bust = total > 21
            self.is_blackjack = total == 21 and len(self.cards) == 2 and not self.is_split


def hand_of(cards: Iterable[Card], rules: Rules, is_split: bool = False) -> Hand:
    hand = Hand(rules)
    hand.is_split = is_split
    for card in cards:
        hand.add(card)
    return hand
