"""The cards. Each is still to come, face down in the hole, or seen since the shuffle."""

from collections.abc import Sequence
from math import floor
from random import Random

from .cards import DECK, Card
from .rules import Rules


class OutOfCards(Exception):
    """Every card is on the table."""


class Shoe:
    def __init__(self, rules: Rules, random: Random, top: Sequence[Card] = ()) -> None:
        self.rules = rules
        self.random = random
        self.all_cards = bytes(DECK) * rules.decks
        self.cut = max(1, round(rules.penetration * len(self.all_cards)))  # Dealt for each shuffle.
        self.stacked = list(top)  # Cards whose order is fixed. They come first.
        self.fixed = len(top)  # How many there were, until the next shuffle.
        self.loose = self._all_but(top)  # The rest, in no order.
        self.seen = bytearray()  # Each view gets a copy, as `View.seen_bytes`.
        self.hole: Card | None = None
        self.discards = 0  # How many of the cards seen are from earlier rounds.
        self.shuffles = 1
        self.ran_out = False
        if rules.cards_go_under:
            self._put_under(self.loose)

    def shuffle(self, keep_out: Sequence[Card] = ()) -> None:
        """Put every card back in a loose heap.

        Nothing is put in order here, because `draw` picks from the heap at random. That is as fair
        as shuffling first, and a round needs only a few of the cards.
        """
        self._skip_random_numbers(len(self.loose) + len(keep_out))
        self.stacked = []
        self.fixed = 0
        self.loose = self._all_but(keep_out)
        self.shuffles += 1

    def _skip_random_numbers(self, cards: int) -> None:
        """Use up the random numbers of the cards that were never drawn, 64 bits for each.

        Players who take different numbers of cards then still meet the same shoes.
        """
        self.random.getrandbits(64 * cards)

    def draw(self) -> Card:
        """Deal the next card, face up."""
        if self.stacked:
            card = self.stacked.pop(0)
        else:
            loose = self.loose or self._shuffle_in_discards()
            # Shuffling the whole deck first would cost the lab game 73% more time.
            card = loose.pop(floor(self.random.random() * len(loose)))
        self.seen.append(card)
        return card

    def hide_last(self) -> None:
        """The card just drawn is the hole card, which nobody has seen."""
        self.hole = self.seen.pop()

    def turn_hole(self) -> Card:
        card, self.hole = self.hole, None
        assert card is not None
        self.seen.append(card)
        return card

    def gather(self) -> None:
        """Take in the last round's cards, and shuffle if it is time. In the lab it always is."""
        if self.hole is not None:  # The round was cut short.
            self.turn_hole()
        if self.is_due_for_shuffle:
            if self.rules.cards_go_under:
                self._put_under(self.seen)
            else:
                self.shuffle()
            self.seen.clear()
            self.ran_out = False
        self.discards = len(self.seen)

    @property
    def is_due_for_shuffle(self) -> bool:
        return len(self.seen) >= self.cut or self.ran_out

    def on_table(self) -> list[Card]:
        """This round's cards, in the order shown."""
        face_up = list(self.seen[self.discards :])
        return face_up if self.hole is None else face_up + [self.hole]

    def _shuffle_in_discards(self) -> bytearray:
        self.ran_out = True
        if self.discards == 0:
            raise OutOfCards
        self.shuffle(keep_out=self.on_table())
        del self.seen[: self.discards]
        self.discards = 0
        return self.loose

    def _put_under(self, cards: bytearray) -> None:
        self.random.shuffle(cards)
        self.stacked.extend(cards)
        cards.clear()

    def _all_but(self, taken: Sequence[Card]) -> bytearray:
        cards = bytearray(self.all_cards)
        for card in taken:
            cards.remove(card)
        return cards
