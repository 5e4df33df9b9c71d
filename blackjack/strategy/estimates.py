"""What a position is worth for each unit bet, by best play from a shoe without end.

Luck is measured with it. There a rough value costs precision and never correctness. A method
named after a card gives the worth after every card that it could be, as a row indexed by value.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import mul

from ..core.cards import DECK, VALUES
from ..core.casino import HALF_UNIT, legal_actions, payout
from ..core.hand import Hand, hand_of
from ..core.outcome import judge
from ..core.player import DOUBLE, HIT, SPLIT, STAND, Action
from ..core.round import dealer_must_draw
from ..core.rules import UNIT, Rules
from .counting import SYSTEMS
from .odds.dealer import TOO_LOW
from .odds.hands import blackjack_hole

ByValue = tuple[float, ...]  # Index 0 is unused.

CARD_VALUES = range(1, 11)
HI_LO = (0.0, *map(float, SYSTEMS["hilo"]))
BLACKJACK = 0  # Stands for the total of a hand that is one.
SURRENDERED = -HALF_UNIT / UNIT
MANY = 3  # Too many cards for anything but a hit or a stand.
REMEMBERED = ["second_card", "up_card", "after_peek", "next_card", "split_card", "dealers_card"]
REMEMBERED += ["stand", "peeked_for"]


class Estimates:
    def __init__(self, rules: Rules, true_count: int = 0) -> None:
        """The shoe is as rich in high cards as a Hi-Lo `true_count` says."""
        self.rules = rules
        # A true count of 1 is half a high card too many in each deck, and half a low card too few.
        per_deck = (VALUES.count(v) * (1 - true_count * tag / 40) for v, tag in enumerate(HI_LO))
        self._chances = [count / len(DECK) for count in per_deck]
        for name in REMEMBERED:
            setattr(self, name, cache(getattr(self, name)))
        self.alone = {up: (self._hand(up).total, self._hand(up).is_soft) for up in CARD_VALUES}
        self.first_card = _row(self._average(self.second_card(first)) for first in CARD_VALUES)

    def second_card(self, first: int) -> ByValue:
        return _row(self._average(self.up_card(first, second)) for second in CARD_VALUES)

    def up_card(self, first: int, second: int) -> ByValue:
        return _row(self._before_peek(first, second, up) for up in CARD_VALUES)

    def next_card(self, total: int, is_soft: bool, up: int, is_double: bool) -> ByValue:
        hands = [self._made_up(total, is_soft, MANY, value) for value in CARD_VALUES]
        if is_double:
            return _row(-2 if hand.is_bust else 2 * self.stand(hand.total, up) for hand in hands)
        return _row(-1 if hand.is_bust else self._best(hand, up, 0) for hand in hands)

    def split_card(self, first: int, up: int, splits: int) -> ByValue:
        hands = (self._hand(first, second, is_split=True) for second in CARD_VALUES)
        return _row(self._best(hand, up, splits) for hand in hands)

    def dealers_card(self, mine: int, total: int, is_soft: bool, is_second: bool) -> ByValue:
        """For a player who stands on `mine`, against a dealer who has `total` so far."""
        if BLACKJACK < mine < TOO_LOW:
            return self.dealers_card(TOO_LOW, total, is_soft, is_second)
        hand = self._hand(1, 10) if mine == BLACKJACK else self._made_up(mine, False, MANY)
        worths = []
        for value in CARD_VALUES:
            dealer = self._made_up(total, is_soft, 1 if is_second else MANY, value)
            if dealer_must_draw(dealer, self.rules):
                worths.append(
                    self._average(self.dealers_card(mine, dealer.total, dealer.is_soft, False))
                )
            else:
                worths.append(payout(hand, judge(hand, dealer), self.rules) / UNIT)
        return _row(worths)

    def stand(self, mine: int, up: int) -> float:
        row = self.dealers_card(mine, *self.alone[up], True)
        hole = self.peeked_for(up)
        return (self._average(row) - self._chances[hole] * row[hole]) / (1 - self._chances[hole])

    def peeked_for(self, up: int) -> int:
        """The value that the hole card is known not to have once play starts, or else 0."""
        hole = blackjack_hole(up - 1, self.rules) if self.rules.peeks_under(up) else None
        return 0 if hole is None else VALUES[hole]

    def of_action(self, action: Action, hand: Hand, up: int, splits: int) -> float:
        if action is STAND:
            return self.stand(BLACKJACK if hand.is_blackjack else hand.total, up)
        if action in (HIT, DOUBLE):
            return self._average(self.next_card(hand.total, hand.is_soft, up, action is DOUBLE))
        if action is SPLIT:
            return 2 * self._average(self.split_card(VALUES[hand.cards[0]], up, splits + 1))
        return SURRENDERED

    def _best(self, hand: Hand, up: int, splits: int) -> float:
        may_surrender = self.rules.surrenders_in_turn(up)
        legal = legal_actions(hand, self.rules, splits, True, may_surrender) or (STAND,)
        return max(self.of_action(action, hand, up, splits) for action in legal)

    def after_peek(self, first: int, second: int, up: int) -> float:
        return self._best(self._hand(first, second), up, 0)

    def _before_peek(self, first: int, second: int, up: int) -> float:
        worth = self.playing_on(first, second, up)
        return max(worth, SURRENDERED) if self.rules.surrenders_before_peek(up) else worth

    def playing_on(self, first: int, second: int, up: int) -> float:
        """Before the peek."""
        chance = self._chances[self.peeked_for(up)]
        loss = not self._hand(first, second).is_blackjack
        return (1 - chance) * self.after_peek(first, second, up) - chance * loss

    def _average(self, row: ByValue) -> float:
        return float(sum(map(mul, self._chances, row)))

    def _hand(self, *values: int, is_split: bool = False) -> Hand:
        return hand_of([value - 1 for value in values], self.rules, is_split)

    def _made_up(self, total: int, is_soft: bool, cards: int, *then: int) -> Hand:
        """A hand of which only the total and the number of cards matter, with any more added."""
        hand = Hand(self.rules)
        hand.total, hand.is_soft, hand.cards = total, is_soft, [0] * cards
        for value in then:
            hand.add(value - 1)
        return hand


estimates_for = lru_cache(64)(Estimates)


def _row(worths: Iterable[float]) -> ByValue:
    return (0.0, *worths)
