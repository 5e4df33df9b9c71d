"""The estimates after every value of a card, packed so that the unseen cards weigh all ten at once.

Ten sums of ten products for each card would take most of a simulation's time. So the ten numbers
that are multiplied by the same count share one long int, with 32 bits for each. Then one sum of ten
products gives all ten results, about four times sooner.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from operator import mul

from ..core.rules import Rules
from .estimates import CARD_VALUES, AfterCard, Estimates, Plays, best_play_estimates


class CardRow(tuple[int, ...]):
    """Item 0 takes out the card that is drawn, and the rest go by value."""

    __hash__ = object.__hash__  # Each row is made once, and its long ints are slow to hash.


PARTS = 2**14  # Of a unit. Rounding an estimate costs no correctness.
LIMIT = 64  # Added to each estimate, so that none is negative. It cancels out of any luck.
LANES = struct.Struct("<11I")


def _packed(estimates: Iterable[float]) -> int:
    lanes = [round((LIMIT + e) * PARTS) if -LIMIT < e < LIMIT else 0 for e in estimates]
    return int.from_bytes(LANES.pack(0, *lanes), "little")


def _row(after: AfterCard) -> CardRow:
    _, *columns = zip(*after, strict=True)
    drawn = [-after[value - 1][value] for value in CARD_VALUES]
    return CardRow([_packed(drawn), *map(_packed, columns)])


def weigh(row: CardRow, unseen: Sequence[int]) -> tuple[Sequence[int], int]:
    """The worth after each value, and the sum of that over the unseen cards.

    Both are in PARTS of a unit, and are still to be divided by the number of cards that are left.
    """
    after = LANES.unpack(sum(map(mul, unseen, row), row[0]).to_bytes(LANES.size, "little"))
    return after, sum(map(mul, unseen, after))


# The first few cards after a shuffle can fall in few ways. Remembering them saves a fifth of the
# time that luck takes under lab rules, where every round follows a shuffle.
weigh_after_shuffle = lru_cache(8192)(weigh)
FEW_CARDS = 5


def _rows_of(method: Callable[..., AfterCard]) -> Callable[..., CardRow]:
    return cache(lambda *position: _row(method(*position)))


class CardRows:
    """A row for each of the estimates' methods that is named after a card. Each is made once."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates = estimates
        self.first_card = _rows_of(estimates.first_card)
        self.second_card = _rows_of(estimates.second_card)
        self.up_card = _rows_of(estimates.up_card)
        self.next_card = _rows_of(estimates.next_card)
        self.split_card = _rows_of(estimates.split_card)
        self.dealers_card = _rows_of(estimates.dealer.dealers_card)


@lru_cache(12)  # Each takes about 3 MB.
def card_rows(rules: Rules, plays: Plays) -> CardRows:
    return CardRows(Estimates(rules, plays) if plays else best_play_estimates(rules))
