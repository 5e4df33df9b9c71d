"""What each position is worth for each unit bet, as a linear function of the unseen cards.

Luck is measured with these estimates. There a rough value costs precision, and never correctness.
A method named after a card gives the position after every value that the card could have.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import compress
from operator import mul

from ..core.cards import DECK, VALUES
from ..core.casino import HALF_UNIT, legal_actions, payout
from ..core.hand import Hand, hand_of
from ..core.outcome import judge
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from ..core.round import dealer_must_draw
from ..core.rules import UNIT, Rules
from .odds.dealer import TOO_LOW
from .odds.hands import blackjack_hole

# Item 0 is a position's worth in a full shoe. Item v is its worth in a shoe of nothing but cards of
# value v, if the worth went on changing as it does near a full shoe. So with any unseen cards, the
# worth is the average of items 1 to 10, weighted by how many there are of each value.
Linear = tuple[float, ...]
AfterCard = tuple[Linear, ...]  # For the values 1 to 10.
# A total, whether it is soft, the up card, and what is legal.
Decision = tuple[int, bool, int, tuple[Action, ...]]
Plays = frozenset[tuple[Decision, tuple[int, ...]]]  # How often a player makes each legal play.

CARD_VALUES = range(1, 11)
CHANCES = [VALUES.count(value) / len(DECK) for value in CARD_VALUES]
BLACKJACK = 0  # Stands for the total of a hand that is one.
MANY = 3  # Too many cards for anything but a hit or a stand.


def constant(worth: float) -> Linear:
    return (worth,) * 11


def twice(worth: Linear) -> Linear:
    return tuple(2 * item for item in worth)


def mixture(worths: Sequence[Linear], times: Sequence[int]) -> Linear:
    if len(worths) == 1:
        return worths[0]
    return tuple(sum(map(mul, times, items)) / sum(times) for items in zip(*worths, strict=True))


def before_card(after: AfterCard, barred: int = 0) -> Linear:
    """The position before a card is drawn, which is known not to have the `barred` value.

    One more card of some value in the shoe changes every later position. It also makes the position
    after that value more likely, which is the second term.
    """
    share = 1 - CHANCES[barred - 1] if barred else 1
    chances = [0 if v == barred else chance / share for v, chance in enumerate(CHANCES, 1)]
    items = [sum(map(mul, chances, column)) for column in zip(*after, strict=True)]
    for value in CARD_VALUES:
        if value != barred:
            items[value] += (after[value - 1][0] - items[0]) / share
    return tuple(items)


def _hand(rules: Rules, *values: int, is_split: bool = False) -> Hand:
    return hand_of([value - 1 for value in values], rules, is_split)


def _hand_of_total(rules: Rules, total: int, is_soft: bool, cards: int, *then: int) -> Hand:
    """A hand of which only the total and the number of cards matter, with any more added."""
    hand = Hand(rules)
    hand.total, hand.is_soft, hand.cards = total, is_soft, [0] * cards
    for value in then:
        hand.add(value - 1)
    return hand


class _CachedMethods:
    def __init__(self, *methods: str) -> None:
        """These are cached for each object, so that the answers go when the object does."""
        for name in methods:
            setattr(self, name, cache(getattr(self, name)))


class DealerEstimates(_CachedMethods):
    """Positions in which the player has finished, and so are the same for every player."""

    def __init__(self, rules: Rules) -> None:
        super().__init__("dealers_card", "stand", "peeked_for", "_drawing")
        self._rules = rules
        alone = {up: _hand(rules, up) for up in CARD_VALUES}
        self.alone = {up: (hand.total, hand.is_soft) for up, hand in alone.items()}

    def dealers_card(self, mine: int, total: int, is_soft: bool, is_second: bool) -> AfterCard:
        """For a player who stands on `mine`, against a dealer who has `total` so far."""
        if BLACKJACK < mine < TOO_LOW:
            return self.dealers_card(TOO_LOW, total, is_soft, is_second)
        rules = self._rules
        hand = (
            _hand(rules, 1, 10) if mine == BLACKJACK else _hand_of_total(rules, mine, False, MANY)
        )
        after = []
        for value in CARD_VALUES:
            dealer = _hand_of_total(rules, total, is_soft, 1 if is_second else MANY, value)
            if dealer_must_draw(dealer, rules):
                after.append(self._drawing(mine, dealer.total, dealer.is_soft))
            else:
                after.append(constant(payout(hand, judge(hand, dealer), rules) / UNIT))
        return tuple(after)

    def _drawing(self, mine: int, total: int, is_soft: bool) -> Linear:
        return before_card(self.dealers_card(mine, total, is_soft, False))

    def stand(self, mine: int, up: int) -> Linear:
        return before_card(self.dealers_card(mine, *self.alone[up], True), self.peeked_for(up))

    def peeked_for(self, up: int) -> int:
        """The value that the hole card is known not to have once play starts, or else 0."""
        hole = blackjack_hole(up - 1, self._rules) if self._rules.peeks_under(up) else None
        return 0 if hole is None else VALUES[hole]


class Estimates(_CachedMethods):
    """For a player who makes the `plays` given, and the best play wherever none is given."""

    def __init__(self, rules: Rules, plays: Plays) -> None:
        super().__init__("second_card", "split_card", "after_peek", "before_peek")
        super().__init__("next_card", "_after_hit", "_hit", "_double", "_split")
        self._rules = rules
        self._plays = dict(plays)
        self.dealer = dealer_estimates(rules)

    def first_card(self) -> AfterCard:
        return tuple(before_card(self.second_card(first)) for first in CARD_VALUES)

    def second_card(self, first: int) -> AfterCard:
        return tuple(before_card(self.up_card(first, second)) for second in CARD_VALUES)

    def up_card(self, first: int, second: int) -> AfterCard:
        low, high = sorted((first, second))
        return tuple(self.before_peek(low, high, up) for up in CARD_VALUES)

    def next_card(self, total: int, is_soft: bool, up: int, is_double: bool) -> AfterCard:
        after = []
        for value in CARD_VALUES:
            hand = _hand_of_total(self._rules, total, is_soft, MANY, value)
            if hand.is_bust:
                after.append(constant(-2 if is_double else -1))
            elif is_double:
                after.append(twice(self.dealer.stand(hand.total, up)))
            else:
                after.append(self._after_hit(hand.total, hand.is_soft, up))
        return tuple(after)

    def split_card(self, first: int, up: int, splits: int) -> AfterCard:
        hands = (_hand(self._rules, first, second, is_split=True) for second in CARD_VALUES)
        return tuple(self._in_turn(hand, up, splits) for hand in hands)

    def after_peek(self, first: int, second: int, up: int) -> Linear:
        return self._in_turn(_hand(self._rules, first, second), up, 0)

    def before_peek(self, first: int, second: int, up: int) -> Linear:
        hand = _hand(self._rules, first, second)
        worth = self.with_peek(self.after_peek(first, second, up), hand, up)
        if not self._rules.surrenders_before_peek(up):
            return worth
        legal = legal_actions(hand, self._rules, may_surrender=True)
        usual = self._plays.get((hand.total, hand.is_soft, up, legal))
        if usual:
            return mixture([SURRENDERED if play is SURRENDER else worth for play in legal], usual)
        return max(worth, SURRENDERED)

    def with_peek(self, going_on: Linear, hand: Hand, up: int) -> Linear:
        """A hand's worth before the peek, given its worth if the dealer has no blackjack."""
        hole = self.dealer.peeked_for(up)
        if not hole:
            return going_on
        beaten = constant(0 if hand.is_blackjack else -1)
        return before_card(tuple(beaten if value == hole else going_on for value in CARD_VALUES))

    def of_action(self, action: Action, hand: Hand, up: int, splits: int = 0) -> Linear:
        if action is STAND:
            return self.dealer.stand(BLACKJACK if hand.is_blackjack else hand.total, up)
        if action is HIT:
            return self._hit(hand.total, hand.is_soft, up)
        if action is DOUBLE:
            return self._double(hand.total, hand.is_soft, up)
        if action is SPLIT:
            return self._split(VALUES[hand.cards[0]], up, splits + 1)
        return SURRENDERED

    def _hit(self, total: int, is_soft: bool, up: int) -> Linear:
        return before_card(self.next_card(total, is_soft, up, False))

    def _double(self, total: int, is_soft: bool, up: int) -> Linear:
        return before_card(self.next_card(total, is_soft, up, True))

    def _split(self, first: int, up: int, splits: int) -> Linear:
        return twice(before_card(self.split_card(first, up, splits)))

    def _after_hit(self, total: int, is_soft: bool, up: int) -> Linear:
        return self._in_turn(_hand_of_total(self._rules, total, is_soft, MANY), up, 0)

    def _in_turn(self, hand: Hand, up: int, splits: int) -> Linear:
        may_surrender = self._rules.surrenders_in_turn(up)
        legal = legal_actions(hand, self._rules, splits, True, may_surrender) or (STAND,)
        usual = self._plays.get((hand.total, hand.is_soft, up, legal))
        if usual:
            worths = [self.of_action(play, hand, up, splits) for play in compress(legal, usual)]
            return mixture(worths, [times for times in usual if times])
        return max(self.of_action(action, hand, up, splits) for action in legal)


SURRENDERED = constant(-HALF_UNIT / UNIT)
dealer_estimates = lru_cache(8)(DealerEstimates)
best_play_estimates = lru_cache(4)(partial(Estimates, plays=frozenset()))
