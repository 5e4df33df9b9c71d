"""A split as a weighted sum of single hands.

A split is worth two hands that start from one card. Each resplit then swaps a pair, played as it
is, for two more. Whatever else the other hands draw is unknown, and so changes nothing on average:
only the number of the pair's own cards that are gone matters.
"""

from collections import Counter
from collections.abc import Iterator
from math import comb

from ...core.cards import Card
from ...core.casino import legal_actions
from ...core.hand import hand_of
from ...core.player import SPLIT
from .hands import card_set
from .tree import Legal, Situation, Start


def split_hands(pair: Situation, splits: int) -> Iterator[Start]:
    """Hands whose values add up to that of splitting, and of resplitting whenever allowed."""
    tree, rules, kind = pair.tree, pair.tree.rules, pair.hand.cards[0]

    def legal(second: Card, made: int = rules.max_hands) -> Legal:
        return legal_actions(hand_of([kind, second], rules, is_split=True), rules, made)

    resplits = sum(SPLIT in legal(kind, made) for made in range(splits + 1, rules.max_hands))
    chance = 1.0
    for gone, times in enumerate([1, *_resplit_counts(resplits)]):
        if gone:
            yield -times * chance, tree[pair.held], legal(kind)
        tree = tree.without(kind)
        half = tree[card_set([kind], rules)]
        for second_chance, hand in half.draws():
            second = sum(hand.hand.cards) - kind
            yield 2 * times * chance * second_chance, hand, legal(second)
        chance *= half.left[kind] / sum(half.left)
        if not chance:
            return


def _resplit_counts(resplits: int) -> list[int]:
    """How often a resplit counts with 1, 2, 3... more of the pair's cards gone.

    A resplit comes after some second cards that matched the pair and some that missed. "A miss" is
    "any card, less a match", which leaves matches alone, some of them with a negative count.
    """
    counts: Counter[int] = Counter()

    def deal(waiting: int, matches: int, misses: int) -> None:
        if waiting and matches < resplits:
            for swapped in range(misses + 1):
                counts[matches + 1 + swapped] += (-1) ** swapped * comb(misses, swapped)
            deal(waiting + 1, matches + 1, misses)
            deal(waiting - 1, matches, misses + 1)

    deal(2, 0, 0)
    return [counts[gone] for gone in range(1, len(counts) + 1)]
