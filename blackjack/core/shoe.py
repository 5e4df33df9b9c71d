"""The cards: those still to come, and those seen since the shuffle."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse
from math import floor
from random import Random

from .cards import DECK, Card, card_text
from .errors import InputError, whole_number
from .rules import Rules

PAST_THE_CUT = 5  # Cards are picked in batches, which is quicker than one by one.


class OutOfCards(Exception):
    """Every card is on the table."""


class Shoe:
    """`next(shoe.cards)` deals a card face up. Each card is seen, in the hole, or still to come."""

    def __init__(self, rules: Rules, random: Random, top: Sequence[Card] = ()) -> None:
        check_supply(top, rules.decks)
        self._goes_under = rules.cards_go_under
        self._random = random
        self._all = bytes(DECK) * rules.decks
        self._countdown = list(map(float, range(len(self._all), 0, -1)))  # Floats multiply faster.
        self.cut = max(1, round(rules.penetration * len(self._all)))  # Cards dealt per shuffle.
        self.shuffles = 1
        self.seen = bytearray()
        self.hole: Card | None = None  # Only while it is face down.
        self._round_start = 0  # Where this round's cards begin in `seen`.
        self._shuffle_at = self.cut

        self._stack = deque(top)  # Cards whose order is fixed. They come first.
        self._loose = self._all_but(top)
        self.cards = self._deal()
        if self._goes_under:
            self._put_under(self._loose)

    @property
    def cards_left(self) -> int:
        return len(self._all) - len(self.seen) - (self.hole is not None)

    @property
    def on_table(self) -> list[Card]:
        """This round's cards, in the order shown."""
        return [*self.seen[self._round_start :], *([] if self.hole is None else [self.hole])]

    def draw_hole(self) -> Card:
        card = self.hole = next(self.cards)
        del self.seen[-1]
        return card

    def turn_hole(self) -> None:
        if self.hole is not None:
            self.seen.append(self.hole)
            self.hole = None

    def gather(self) -> None:
        """Take in the last round's cards, and shuffle if it is time."""
        if self.hole is not None:  # The round was cut short.
            self.turn_hole()
        self._round_start = len(self.seen)
        if self._round_start >= self._shuffle_at:
            if self._goes_under:
                self._put_under(self.seen)
            else:
                self._shuffle(keep_out=())
                self._shuffle_at = self.cut
                self.cards = self._deal()
            self.seen.clear()
            self._round_start = 0

    def _deal(self) -> Iterator[Card]:
        # `append` returns None, so every card is noted as seen and then let through.
        return filterfalse(self.seen.append, chain.from_iterable(self._batches()))

    def _batches(self) -> Iterator[list[Card]]:
        while self._stack:
            yield [self._stack.popleft()]
        # Picking each card at random from those left is a fair shuffle, done only as far as needed.
        count, random = self.cut + PAST_THE_CUT, self._random.random
        while True:
            loose = self._loose or self._shuffle_in_discards()
            take, sizes = loose.pop, self._countdown[-len(loose) :][:count]
            yield [take(floor(random() * size)) for size in sizes]
            count = PAST_THE_CUT

    def _shuffle(self, keep_out: Sequence[Card]) -> None:
        # Spend the random numbers of the cards that were not picked, 64 bits each. Every shoe then
        # costs the same, so players who use different numbers of cards still meet the same shoes.
        self._random.getrandbits(64 * (len(self._loose) + len(keep_out)))
        self._stack.clear()
        self._loose = self._all_but(keep_out)
        self.shuffles += 1

    def _shuffle_in_discards(self) -> bytearray:
        self._shuffle_at = 1  # This round has passed the cut card, however deep it was.
        if not self._round_start:
            self.cards = self._deal()  # An iterator that has raised is of no more use.
            raise OutOfCards
        self._shuffle(keep_out=self.on_table)
        del self.seen[: self._round_start]
        self._round_start = 0
        return self._loose

    def _put_under(self, cards: bytearray) -> None:
        self._random.shuffle(cards)
        self._stack.extend(cards)
        cards.clear()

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
