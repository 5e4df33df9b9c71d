"""Hands and shoes as the odds see them: only how many cards there are of each value."""

from collections.abc import Iterable
from functools import cache, cached_property
from operator import sub

from ...core.cards import DECK, VALUES, Card
from ...core.hand import hand_of
from ...core.player import hand_view
from ...core.rules import Rules

Counts = tuple[int, ...]  # Aces first and tens last, so index 4 counts the fives.

# The first ten cards of the deck have the values 1 to 10, so each can stand for its value, and is
# its own index in Counts.
KINDS = range(10)
_COUNTING_RULES = {soft_aces: Rules(soft_aces=soft_aces) for soft_aces in (False, True)}


def kind_of(card: Card) -> Card:
    return VALUES[card] - 1


def counts_of(cards: Iterable[Card]) -> Counts:
    counts = [0] * len(KINDS)
    for card in cards:
        counts[kind_of(card)] += 1
    return tuple(counts)


def full_shoe(decks: int) -> Counts:
    return tuple(count * decks for count in counts_of(DECK))


def minus(shoe: Counts, taken: Counts) -> Counts:
    return tuple(map(sub, shoe, taken))


def without(shoe: Counts, kind: Card) -> Counts:
    return (*shoe[:kind], shoe[kind] - 1, *shoe[kind + 1 :])


class CardSet:
    """A hand whose order and suits do not matter. There is one object for each: see `card_set`."""

    def __init__(self, kinds: tuple[Card, ...], soft_aces: bool) -> None:
        self._soft_aces = soft_aces
        self.hand = hand_of(kinds, _COUNTING_RULES[soft_aces])
        self.view = hand_view(self.hand)
        self.counts = counts_of(kinds)

    @cached_property
    def after(self) -> list["CardSet"]:
        """What this becomes with an Ace, a two and so on, up to the first card that busts it."""
        safe = KINDS[: 21 - sum(VALUES[card] for card in self.hand.cards)]
        return [_card_set(tuple(sorted((*self.hand.cards, k))), self._soft_aces) for k in safe]


_card_set = cache(CardSet)


def card_set(cards: Iterable[Card], rules: Rules) -> CardSet:
    return _card_set(tuple(sorted(map(kind_of, cards))), rules.soft_aces)


def blackjack_hole(up: Card, rules: Rules) -> Card | None:
    """The kind of card, if any, that makes a blackjack with this one."""
    return _blackjack_holes(rules.soft_aces)[up]


@cache
def _blackjack_holes(soft_aces: bool) -> list[Card | None]:
    pairs = [[hand_of([up, kind], _COUNTING_RULES[soft_aces]) for kind in KINDS] for up in KINDS]
    return [next((hand.cards[1] for hand in row if hand.is_blackjack), None) for row in pairs]
