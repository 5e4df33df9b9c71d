"""The cards: those still to come, those on the table, and those seen since the shuffle."""

from collections import deque
from collections.abc import Sequence
from math import floor
from random import Random

from .cards import DECK, Card, card_text
from .errors import InputError, whole_number
from .rules import Rules


class OutOfCards(Exception):
    """Every card is on the table."""


class Shoe:
    """Drawing each card at random from those left is a fair shuffle, done only as far as needed."""

    def __init__(self, rules: Rules, random: Random, top: Sequence[Card] = ()) -> None:
        check_supply(top, rules.decks)
        self._rules = rules
        self._random = random
        self._all = bytes(DECK) * rules.decks
        self.cut = max(1, round(rules.penetration * len(self._all)))  # Cards dealt per shuffle.

        self._ordered = deque(top)  # Dealt first, in this order.
        self._loose = self._all_but(top)
        self._hole: Card | None = None
        self._ran_out = False
        self.on_table: list[Card] = []
        self.seen = bytearray()
        self.shuffles = 1

    @property
    def cards_left(self) -> int:
        return len(self._ordered) + len(self._loose)

    def draw(self) -> Card:
        """Deal the next card face up."""
        if self._ordered:
            card = self._ordered.popleft()
        else:
            loose = self._loose or self._shuffle_in_discards()
            card = loose.pop(floor(self._random.random() * len(loose)))
        self.on_table.append(card)
        self.seen.append(card)
        return card

    def draw_hole(self) -> Card:
        """Deal the next card face down."""
        self.draw()
        self._hole = self.seen.pop()
        return self._hole

    def turn_hole(self) -> None:
        if self._hole is not None:
            self.seen.append(self._hole)
            self._hole = None

    def gather(self) -> None:
        """Take in the last round's cards, and shuffle if it is time."""
        self.turn_hole()  # A round that was cut short leaves it face down.
        if self._rules.cards_go_under:
            self._put_under(self.on_table)
        elif len(self.seen) >= self.cut or self._ran_out:
            self._shuffle(keep_out=())
            self._ran_out = False
        self.on_table = []

    def _shuffle(self, keep_out: Sequence[Card]) -> None:
        # Spend the random numbers of the cards that are not dealt, 64 bits each. Every shoe then
        # costs the same, so players who use different numbers of cards still meet the same shoes.
        self._random.getrandbits(64 * (len(self._loose) + len(keep_out)))
        self._ordered.clear()
        self._loose = self._all_but(keep_out)
        self.seen = bytearray(keep_out)
        self.shuffles += 1

    def _shuffle_in_discards(self) -> bytearray:
        if len(self.on_table) == len(self._all):
            raise OutOfCards
        self._shuffle(keep_out=self.on_table)
        if self._hole is not None:
            self.seen.remove(self._hole)
        self._ran_out = True
        return self._loose

    def _put_under(self, used: Sequence[Card]) -> None:
        for pile in (list(self._loose), list(used)):
            self._random.shuffle(pile)
            self._ordered.extend(pile)
        self._loose.clear()
        self.seen.clear()

    def _all_but(self, taken: Sequence[Card]) -> bytearray:
        cards = bytearray(self._all)
        for card in taken:
            cards.remove(card)
        return cards


def check_supply(cards: Sequence[Card], decks: int) -> None:
    for card in cards:
        whole_number("a card", card, DECK[0], DECK[-1])
        if (count := cards.count(card)) > decks:
            raise InputError(f"{card_text(card)} is there {count} times, but the shoe has {decks}")
