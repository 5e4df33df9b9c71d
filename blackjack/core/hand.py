"""A hand of cards and its total."""

from collections.abc import Iterable

from .cards import ACE, VALUES, Card
from .rules import Rules


class Hand:
    """The live hand, which only the engine holds. Players get a `HandView`."""

    def __init__(self, rules: Rules) -> None:
        self.soft_aces = rules.soft_aces
        self.clear()

    def clear(self) -> None:
        self.cards: list[Card] = []
        self.total = 0
        self.is_soft = False  # An Ace is counting 11.
        self.is_bust = self.is_blackjack = False
        self.is_split = self.is_surrendered = False
        self.is_playing = True  # Its player has not yet passed.

    def add(self, card: Card) -> Card:
        self.cards.append(card)
        self.total += VALUES[card]
        if self.is_soft or (VALUES[card] == ACE and self.soft_aces):  # Never in the lab.
            self._count_ace()
        if self.total > 21:
            self.is_bust = True
        return card

    def _count_ace(self) -> None:
        """One Ace counts 11 for as long as there is room."""
        hard_total = self.total - 10 if self.is_soft else self.total
        self.is_soft = hard_total + 10 <= 21
        self.total = hard_total + 10 if self.is_soft else hard_total
        self.is_blackjack = self.total == 21 and len(self.cards) == 2 and not self.is_split


def hand_of(cards: Iterable[Card], rules: Rules, is_split: bool = False) -> Hand:
    hand = Hand(rules)
    hand.is_split = is_split
    for card in cards:
        hand.add(card)
    return hand


def total_text(total: int, is_soft: bool) -> str:
    return f"soft {total}" if is_soft else str(total)
