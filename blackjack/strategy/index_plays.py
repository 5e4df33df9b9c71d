"""Index plays: the true count at which one play becomes better than another, from the exact odds.

The quick estimates that luck uses pick the plays that are worth most. The exact odds then find
each one's index, on the average shoe with that count. docs/counting.md has the method.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import sqrt
from operator import mul, sub
from statistics import NormalDist
from typing import NamedTuple, cast

from ..core.cards import ACE, DECK, Card
from ..core.casino import first_actions
from ..core.hand import hand_of
from ..core.player import HIT, SPLIT, STAND, SURRENDER, Action
from ..core.rules import Rules
from .basic import basic_chart
from .charts.chart import HARD, PAIR, SOFT, Row, total_row
from .estimates import CARD_VALUES, CHANCES, Linear, best_play_estimates
from .odds.advice import Advice
from .odds.hands import KINDS, CardSet, Counts, card_set, counts_of, full_shoe, minus
from .odds.tree import why_no_odds

Tags = tuple[int, ...]
AverageShoe = Sequence[float]  # How many cards there are of each value, Ace to 10.

SHARE_LEFT = 0.58  # Of the shoe, in a typical round.
MOST_PLAYS = 24
PLAYS_BESIDE_SURRENDERS, MOST_SURRENDERS = 21, 5
FURTHEST = 8  # In Hi-Lo true counts. A play that waits for more hardly ever comes.
HI_LO_VARIANCE = 10 / 13
ROWS_TRIED = [Row(HARD, total) for total in range(8, 18)]
ROWS_TRIED += [Row(SOFT, total) for total in range(13, 21)]
ROWS_TRIED += [Row(PAIR, value) for value in CARD_VALUES if value != 5]


class IndexPlay(NamedTuple):
    row: Row
    up: int
    play: Action  # At the break-even count and above it.
    instead_of: Action
    is_in_chart: bool  # Whether the chart has `play`, so that the change comes below that count.
    chance: float  # Of meeting the hand in a round.
    break_even: float  # The true count at which the two plays are worth the same.
    slope: float  # What `play` gains on the other for each true count.

    def gain(self, bets: Iterable[tuple[float, float]]) -> float:
        """For each round, given true counts and the average amount that is bet at each."""
        sign = -1 if self.is_in_chart else 1
        gains = (bet * max(sign * (count - self.break_even), 0) for count, bet in bets)
        return self.chance * self.slope * sum(gains)


def count_scale(tags: Tags) -> float:
    """How much larger this count's true counts are than Hi-Lo's."""
    return sqrt(_variance(CHANCES, tags) / HI_LO_VARIANCE)


def _mean(chances: AverageShoe, tags: Tags) -> float:
    return float(sum(map(mul, chances, tags)))


def _variance(chances: AverageShoe, tags: Tags) -> float:
    mean = _mean(chances, tags)
    return sum(chance * (tag - mean) ** 2 for chance, tag in zip(chances, tags, strict=True))


def average_shoe(rules: Rules, tags: Tags, true_count: float, dealt: Sequence[Card]) -> AverageShoe:
    """What is unseen at this count. Each value's share moves in proportion to its tag."""
    cards = minus(full_shoe(rules.decks), counts_of(dealt))
    chances = [count / sum(cards) for count in cards]
    mean = _mean(chances, tags)
    shift = (mean - _mean(CHANCES, tags) + true_count / len(DECK)) / _variance(chances, tags)
    size = round(SHARE_LEFT * len(DECK) * rules.decks)
    return [size * max(p * (1 - shift * (t - mean)), 0) for p, t in zip(chances, tags, strict=True)]


def insurance_index(rules: Rules, tags: Tags) -> float | None:
    """The count at which a third of the unseen cards are tens. None if this count cannot tell."""
    if tags[-1] >= _mean(CHANCES, tags):
        return None
    shoes = (average_shoe(rules, tags, count, [ACE - 1]) for count in (0, 1))
    at_0, at_1 = (shoe[-1] / sum(shoe) for shoe in shoes)
    return (1 / 3 - at_0) / (at_1 - at_0) if at_1 > at_0 else None


@lru_cache(16)
def index_plays(rules: Rules, tags: Tags) -> list[IndexPlay]:
    """The most valuable first, for typical bets."""
    if len(set(tags)) == 1 or why_no_odds(rules):
        return []
    bets = _typical_bets(rules, tags)
    rough = [play for up in CARD_VALUES for play in _rough_plays(rules, tags, up)]
    rough = [play for play in rough if abs(play.break_even) < FURTHEST * count_scale(tags)]
    rough.sort(key=lambda play: -play.gain(bets))
    surrenders = [play for play in rough if SURRENDER in (play.play, play.instead_of)]
    others = [play for play in rough if play not in surrenders]
    others = others[: PLAYS_BESIDE_SURRENDERS if surrenders else MOST_PLAYS]
    exact = [_exact(rules, tags, play) for play in surrenders[:MOST_SURRENDERS] + others]
    return sorted((play for play in exact if play.slope > 0), key=lambda play: -play.gain(bets))


def true_count_spreads(rules: Rules, tags: Tags) -> list[tuple[float, float]]:
    """Ten depths in the shoe, each with the standard deviation of the true count there."""
    depths = [(rules.penetration or 0.5) * (step + 0.5) / 10 for step in range(10)]
    variance = _variance(CHANCES, tags) * len(DECK) / rules.decks
    return [(depth, sqrt(variance * depth / (1 - depth))) for depth in depths]


def _typical_bets(rules: Rules, tags: Tags) -> list[tuple[float, float]]:
    """True counts, each weighted by how often it comes and by a bet of 1 to 4 units.

    The narrow spread keeps the plays for low counts among those that matter.
    """
    scale, bets = count_scale(tags), []
    spreads = [NormalDist(0, spread) for _, spread in true_count_spreads(rules, tags)]
    for count in (half / 2 for half in range(-30, 31)):
        often = sum(spread.pdf(count * scale) for spread in spreads)
        bets.append((count * scale, often * min(max(count, 1), 4)))
    return bets


def _rough_plays(rules: Rules, tags: Tags, up: int) -> Iterator[IndexPlay]:
    """For each row, whether to surrender is one choice, and how to play on is another."""
    chart, estimates = basic_chart(rules), best_play_estimates(rules)
    chances = _chances_of_hands(rules, up)
    for row in ROWS_TRIED:
        hands = _two_card_hands(rules, row, up)
        if not hands:
            continue
        hand = hand_of(hands[0][1], rules)
        legal = first_actions(hand, up, rules)
        playing_on = tuple(action for action in legal if action is not SURRENDER)
        view = card_set(hand.cards, rules).view
        usual = chart.choose(view, up, playing_on)
        worths = {action: estimates.of_action(action, hand, up) for action in legal}
        shoes = [average_shoe(rules, tags, count, [*hand.cards, up - 1]) for count in (0, 1)]
        rivals = [action for action in playing_on if action is not usual]
        if row.kind == PAIR and usual is not SPLIT:  # Any other play goes by the pair's total.
            rivals = [SPLIT]
        plays = []
        for rival in rivals:
            is_any_hand = row.kind != PAIR and {usual, rival} == {HIT, STAND}
            chance = chances[row] if is_any_hand else sum(own for own, _ in hands)
            plays += _crossing(row, up, usual, rival, chance, worths, shoes)
        yield from sorted(plays, key=lambda play: abs(play.break_even))[:1]
        if SURRENDER in legal:
            if rules.surrenders_before_peek(up):
                worths[usual] = estimates.with_peek(worths[usual], hand, up)
            first, second = usual, SURRENDER
            if chart.choose(view, up, legal) is SURRENDER:
                first, second = second, first
            yield from _crossing(row, up, first, second, sum(c for c, _ in hands), worths, shoes)


def _crossing(
    row: Row,
    up: int,
    usual: Action,
    rival: Action,
    chance: float,
    worths: Mapping[Action, Linear],
    shoes: Sequence[AverageShoe],
) -> list[IndexPlay]:
    """Where a rival overtakes the chart's play, unless it is a hit that a high count favours."""
    gap = list(map(sub, worths[rival][1:], worths[usual][1:]))
    at_0, at_1 = (sum(map(mul, shoe, gap)) / sum(shoe) for shoe in shoes)
    slope = at_1 - at_0
    high, low = (rival, usual) if slope > 0 else (usual, rival)
    if not slope or high is HIT:
        return []
    return [IndexPlay(row, up, high, low, high is usual, chance, -at_0 / slope, abs(slope))]


def _two_card_hands(rules: Rules, row: Row, up: int) -> list[tuple[float, list[Card]]]:
    """Those that are played by this row, each with its chance against this up card."""
    hands = []
    for first, second in combinations_with_replacement(KINDS, 2):
        hand = hand_of([first, second], rules)
        is_pair = first == second and first + 1 != 5 and rules.may_split()
        if row == (Row(PAIR, first + 1) if is_pair else total_row(hand)):
            orders = 1 if first == second else 2
            hands.append((orders * CHANCES[first] * CHANCES[second] * CHANCES[up - 1], hand.cards))
    return hands


def _chances_of_hands(rules: Rules, up: int) -> dict[Row, float]:
    """How often basic strategy has to choose between a hit and a stand on each total."""
    chart, chances = basic_chart(rules), defaultdict[Row, float](float)
    hands: dict[CardSet, float] = defaultdict(float)
    for first, second in product(KINDS, repeat=2):
        hands[card_set([first, second], rules)] += (
            CHANCES[first] * CHANCES[second] * CHANCES[up - 1]
        )
    while hands:
        bigger: dict[CardSet, float] = defaultdict(float)
        for held, chance in hands.items():
            legal = first_actions(held.hand, up, rules)
            action = chart.choose(held.view, up, legal)
            if action in (HIT, STAND):
                chances[total_row(held.hand)] += chance
            if action is HIT and chance > 1e-7:
                for card_chance, after in zip(CHANCES, held.after, strict=False):
                    bigger[after] += chance * card_chance
        hands = bigger
    return chances


def _exact(rules: Rules, tags: Tags, rough: IndexPlay) -> IndexPlay:
    """The gap between the plays is nearly a straight line, so two points near its zero will do."""
    hands = _two_card_hands(rules, rough.row, rough.up)
    plays, up = (rough.play, rough.instead_of), rough.up - 1

    def gap_at(count: float) -> float:
        gaps = []
        for _, cards in hands:
            shoe = cast(Counts, tuple(average_shoe(rules, tags, count, [*cards, up])))
            returns = Advice(cards, up, shoe, plays, rules, 0).returns
            gaps.append(returns[rough.play] - returns[rough.instead_of])
        chances = [chance for chance, _ in hands]
        return float(sum(map(mul, chances, gaps)) / sum(chances))

    step = count_scale(tags) / 2
    below, above = gap_at(rough.break_even - step), gap_at(rough.break_even + step)
    slope = (above - below) / (2 * step)
    index = rough.break_even - step - below / slope if slope else rough.break_even
    return rough._replace(break_even=index, slope=slope)
