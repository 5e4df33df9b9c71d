"""Index plays: the true count at which one play becomes better than another, from the exact odds.

The quick estimates that luck uses pick the plays that are worth most. The exact odds then find
each one's index, on the average shoe with that count. docs/methods.md has the method.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import sqrt
from operator import mul, sub
from statistics import NormalDist, fmean
from typing import NamedTuple, cast

from ..core.cards import ACE, DECK, Card
from ..core.casino import first_actions
from ..core.hand import hand_of
from ..core.player import HIT, SPLIT, SURRENDER, Action
from ..core.rules import Rules
from .basic import basic_chart
from .charts.chart import HARD, PAIR, SOFT, ChartCell, Row
from .estimates import CARD_VALUES, CHANCES, Linear, best_play_estimates
from .hand_chances import LikelyHand, hands_for, two_card_hands
from .odds.advice import Advice
from .odds.hands import Counts, card_set, counts_of, full_shoe, minus
from .odds.modelled_rules import why_no_odds

Tags = tuple[int, ...]
AverageShoe = Sequence[float]  # How many cards there are of each value, Ace to 10.

FEWEST_CARDS = 26  # With fewer, the odds might need the discards.
MOST_CANDIDATES = 44
RAREST_COUNTS = 0.002  # Of rounds. A play that waits for rarer counts hardly ever comes.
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

    def is_a_change_at(self, true_count: float) -> bool:
        """Whether the better play at this count is not the chart's."""
        return (true_count < self.break_even) == self.is_in_chart

    def gain(self, bets: Iterable[tuple[float, float]]) -> float:
        """For each round, given true counts, each with its chance times the bet there."""
        gaps = (
            bet * abs(count - self.break_even) for count, bet in bets if self.is_a_change_at(count)
        )
        return self.chance * self.slope * sum(gaps)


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
    size = _cards_left_at(rules, tags, true_count)
    return [size * max(p * (1 - shift * (t - mean)), 0) for p, t in zip(chances, tags, strict=True)]


@lru_cache(8)
def _cards_left_at(rules: Rules, tags: Tags, true_count: float) -> int:
    """On average. Counts near zero come early in a shoe, and those far from it come late."""
    depths, spreads = zip(*true_count_spreads(rules, tags), strict=True)
    chances = [NormalDist(0, spread).pdf(true_count) + 1e-300 for spread in spreads]
    depth = sum(map(mul, chances, depths)) / sum(chances)
    return max(round((1 - depth) * len(DECK) * rules.decks), FEWEST_CARDS)


def insurance_index(rules: Rules, tags: Tags) -> float | None:
    """The count at which a third of the unseen cards are tens. None if this count cannot tell."""
    if tags[-1] >= _mean(CHANCES, tags):
        return None
    shoes = (average_shoe(rules, tags, count, [ACE - 1]) for count in (0, 1))
    at_0, at_1 = (shoe[-1] / sum(shoe) for shoe in shoes)
    return (1 / 3 - at_0) / (at_1 - at_0) if at_1 > at_0 else None


@lru_cache(16)
def index_plays(rules: Rules, tags: Tags) -> list[IndexPlay]:
    """All that any counter might want. Each picks those that are worth most with its own bets."""
    if len(set(tags)) == 1 or why_no_odds(rules):
        return []
    chances, scale = count_chances(rules, tags), count_scale(tags)
    typical_bets = [(count, chance * min(max(count / scale, 1), 4)) for count, chance in chances]
    rough = [play for up in CARD_VALUES for play in _rough_plays(rules, tags, up)]
    rough = [play for play in rough if _comes_up(play, chances)]
    rough.sort(key=lambda play: -play.gain(typical_bets))
    exact = [_exact(rules, tags, play) for play in rough[:MOST_CANDIDATES]]
    return [play for play in exact if play.slope > 0 and _comes_up(play, chances)]


def _comes_up(play: IndexPlay, chances: Sequence[tuple[float, float]]) -> bool:
    return sum(chance for count, chance in chances if play.is_a_change_at(count)) > RAREST_COUNTS


def true_count_spreads(rules: Rules, tags: Tags) -> list[tuple[float, float]]:
    """Ten depths in the shoe, each with the standard deviation of the true count there."""
    depths = [(rules.penetration or 0.5) * (step + 0.5) / 10 for step in range(10)]
    variance = _variance(CHANCES, tags) * len(DECK) / rules.decks
    return [(depth, sqrt(variance * depth / (1 - depth))) for depth in depths]


def count_chances(rules: Rules, tags: Tags) -> list[tuple[float, float]]:
    """True counts in small steps, each with the share of rounds that start nearest to it."""
    step = count_scale(tags) / 4
    spreads = [NormalDist(0, spread) for _, spread in true_count_spreads(rules, tags)]
    counts = [step * (number + 0.5) for number in range(-80, 80)]
    return [(count, step * fmean(spread.pdf(count) for spread in spreads)) for count in counts]


def _rough_plays(rules: Rules, tags: Tags, up: int) -> Iterator[IndexPlay]:
    """For each row, whether to surrender is one choice, and how to play on is another."""
    chart, estimates = basic_chart(rules), best_play_estimates(rules)
    for row in ROWS_TRIED:
        hands = two_card_hands(rules, row, up)
        if not hands:
            continue
        hand = hand_of(hands[0][1], rules)
        legal = first_actions(hand, up, rules)
        playing_on = tuple(action for action in legal if action is not SURRENDER)
        view = card_set(hand.cards, rules).view
        usual = chart.choose(view, up, playing_on)
        worths = {action: estimates.of_action(action, hand, up) for action in legal}
        rivals = [action for action in playing_on if action is not usual]
        if row.kind == PAIR and usual is not SPLIT:  # Any other play goes by the pair's total.
            rivals = [SPLIT]
        plays = []
        for rival in rivals:
            plays += _crossing(rules, tags, ChartCell(row, up), usual, rival, worths)
        yield from sorted(plays, key=lambda play: abs(play.break_even))[:1]
        if SURRENDER in legal:
            if rules.surrenders_before_peek(up):
                worths[usual] = estimates.with_peek(worths[usual], hand, up)
            first, second = usual, SURRENDER
            if chart.choose(view, up, legal) is SURRENDER:
                first, second = second, first
            yield from _crossing(rules, tags, ChartCell(row, up), first, second, worths)


def _crossing(
    rules: Rules,
    tags: Tags,
    cell: ChartCell,
    usual: Action,
    rival: Action,
    worths: Mapping[Action, Linear],
) -> list[IndexPlay]:
    """Where a rival overtakes the chart's play, unless it is a hit that a high count favours."""
    row, up = cell
    hands = hands_for(rules, row, up, {usual, rival})
    if not hands:
        return []
    chance = sum(own for own, _ in hands)
    shoes = [_shoe_for(hands, up, rules, tags, count) for count in (0, 1)]
    gap = list(map(sub, worths[rival][1:], worths[usual][1:]))
    at_0, at_1 = (sum(map(mul, shoe, gap)) / sum(shoe) for shoe in shoes)
    slope = at_1 - at_0
    high, low = (rival, usual) if slope > 0 else (usual, rival)
    if not slope or high is HIT:
        return []
    return [IndexPlay(row, up, high, low, high is usual, chance, -at_0 / slope, abs(slope))]


def _shoe_for(
    hands: Sequence[LikelyHand], up: int, rules: Rules, tags: Tags, true_count: float
) -> AverageShoe:
    """Hands of one total differ only in the cards that they leave, so those are averaged."""
    chances = [chance for chance, _ in hands]
    shoes = [average_shoe(rules, tags, true_count, [*cards, up - 1]) for _, cards in hands]
    return [sum(map(mul, chances, left)) / sum(chances) for left in zip(*shoes, strict=True)]


def _exact(rules: Rules, tags: Tags, rough: IndexPlay) -> IndexPlay:
    """The gap between the plays is nearly a straight line, so two points near its zero will do."""
    plays, up = (rough.play, rough.instead_of), rough.up - 1
    hands = hands_for(rules, rough.row, rough.up, set(plays))
    _, commonest = max(hands)
    # Tens are split only at a high count, and one more ten lowers it. So they are split just once.
    splits = rules.max_hands - 2 if rough.row == Row(PAIR, 10) else 0

    def gap_at(count: float) -> float:
        shoe = _shoe_for(hands, rough.up, rules, tags, count)
        advice = Advice(commonest, up, cast(Counts, tuple(shoe)), plays, rules, splits)
        returns = advice.returns
        if SPLIT in plays:  # Taking the better way to resplit would bend the line at its zero.
            returns[SPLIT] = advice.return_always_resplitting
        return returns[rough.play] - returns[rough.instead_of]

    step = count_scale(tags) / 2
    below, above = gap_at(rough.break_even - step), gap_at(rough.break_even + step)
    slope = (above - below) / (2 * step)
    index = rough.break_even - step - below / slope if slope else rough.break_even
    return rough._replace(break_even=index, slope=slope)
