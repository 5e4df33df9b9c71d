"""The hands that each row of a chart is for, and how often they come."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement

from ..core.cards import Card
from ..core.casino import first_actions
from ..core.hand import hand_of
from ..core.player import HIT, STAND, Action
from ..core.rules import Rules
from .basic import basic_chart
from .charts.chart import PAIR, Row, total_row
from .estimates import CARD_VALUES, CHANCES
from .odds.hands import KINDS, CardSet, card_set, full_shoe, minus, without

LikelyHand = tuple[float, list[Card]]  # Its chance in a round against some up card, and its cards.

RAREST_HAND = 1e-7


def two_card_hands(rules: Rules, row: Row, up: int) -> list[LikelyHand]:
    """Those that are played by this row, each with its chance against this up card."""
    hands = []
    for first, second in combinations_with_replacement(KINDS, 2):
        hand = hand_of([first, second], rules)
        is_pair = first == second and first + 1 != 5 and rules.may_split()
        if row == (Row(PAIR, first + 1) if is_pair else total_row(hand)):
            orders = 1 if first == second else 2
            hands.append((orders * CHANCES[first] * CHANCES[second] * CHANCES[up - 1], hand.cards))
    return hands


@lru_cache(len(CARD_VALUES))
def _hits_or_stands(rules: Rules, up: int) -> dict[Row, list[LikelyHand]]:
    """The hands of any length on which basic strategy chooses between a hit and a stand."""
    chart, shoe = basic_chart(rules), without(full_shoe(rules.decks), up - 1)
    by_row: dict[Row, list[LikelyHand]] = defaultdict(list)
    hands = {card_set([], rules): CHANCES[up - 1]}
    while hands:
        bigger: dict[CardSet, float] = defaultdict(float)
        for held, chance in hands.items():
            action = HIT
            if len(held.hand.cards) >= 2:
                action = chart.choose(held.view, up, first_actions(held.hand, up, rules))
                if action in (HIT, STAND):
                    by_row[total_row(held.hand)].append((chance, held.hand.cards))
            if action is HIT and chance > RAREST_HAND:
                left = minus(shoe, held.counts)
                for count, after in zip(left, held.after, strict=False):
                    if count:
                        bigger[after] += chance * count / sum(left)
        hands = bigger
    return by_row


def hands_for(rules: Rules, row: Row, up: int, plays: set[Action]) -> list[LikelyHand]:
    """Those on which a player chooses between these plays."""
    if row.kind != PAIR and plays == {HIT, STAND}:
        return _hits_or_stands(rules, up)[row]
    return two_card_hands(rules, row, up)
