"""The luck of a whole shoe: some are rich in high cards for longer than others.

A control is a number that depends only on the order of a shoe, and whose average is exactly zero.
So any multiple of it can be taken off a result without bias. docs/methods.md has the method.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb, floor
from statistics import fmean

from ..core.cards import DECK, VALUES
from ..core.rules import Rules
from ..core.table import Table
from ..strategy.counting import SYSTEMS
from ..strategy.estimates import before_card, best_play_estimates
from .sums import ROUNDS, BlockSums, Key

HI_LO = [SYSTEMS["hilo"][value - 1] for value in VALUES]  # By card.
BENDS = (-2, 1, 2.5, 4, 6)  # True counts. Bets rise with the count, but not in a straight line.
BETS_RISE = (1.5, 5)  # The true counts between which a usual ramp climbs.
FIRST_BEND = 3  # Among the controls.
CONTROLS = FIRST_BEND + len(BENDS)
CONTROL_PARTS = 1000  # Controls are summed as ints, like money.
FEWEST_BLOCKS = 50  # With fewer, a fit would add more noise than it took off.
# A bend that few shoes have reached would get a wild weight. So the fit also sees one made-up block
# for each bend, in which that control alone is this large and nothing is won (ridge regression).
BEND_DAMPING = 10 * CONTROL_PARTS


class ShoeControls:
    """The controls of one table's shoes, in order. All who meet those shoes can share them."""

    def __init__(self, rules: Rules, seed: int, part: int = 0) -> None:
        # A twin of the table's shoe gives the order as drawn. In `seen`, the hole card comes late.
        self._shoe = Table(rules, seed, part=part).shoe
        self._rules = rules
        step = round(5 * rules.decks / 6)
        self._stops = range(step, self._shoe.cut, step)
        self._blocks: list[list[int]] = []

    def series(self, blocks: int, shoes_per_block: int) -> list[Sequence[int]]:
        """Each control's sum over each block. A shoe that is shuffled for every round has none."""
        if not self._stops:
            return []
        while len(self._blocks) < blocks:
            shoes = [self.next_shoe() for _ in range(shoes_per_block)]
            sums = map(sum, zip(*shoes, strict=True))
            self._blocks.append([round(CONTROL_PARTS * total) for total in sums])
        return [[block[index] for block in self._blocks[:blocks]] for index in range(CONTROLS)]

    def next_shoe(self) -> list[float]:
        shoe, stops = self._shoe, self._stops
        # These are the cards that `draw` would give, in a third of the time.
        pop, random, left = shoe.loose.pop, shoe.random.random, len(shoe.loose)
        cards = [pop(floor(random() * size)) for size in range(left, left - stops[-1], -1)]
        shoe.shuffle()

        def per_deck_at_stops(by_card: Sequence[float]) -> list[float]:
            sums = list(accumulate(map(by_card.__getitem__, cards)))
            return [len(DECK) * sums[stop - 1] / (len(shoe.all_cards) - stop) for stop in stops]

        counts, missed = per_deck_at_stops(HI_LO), per_deck_at_stops(_missed_by_hi_lo(self._rules))
        low, high = BETS_RISE
        with_big_bets = (
            m * (min(count, high) - low)
            for m, count in zip(missed, counts, strict=True)
            if count > low
        )
        controls = [sum(counts), sum(missed), sum(with_big_bets)]
        for bend, mean in zip(BENDS, _means_above_bends(self._rules.decks, stops), strict=True):
            controls.append(sum(count - bend for count in counts if count > bend) - mean)
        return controls


@lru_cache(8)
def _missed_by_hi_lo(rules: Rules) -> list[float]:
    """What each card is worth to the next round, less the mean for the cards with the same tag."""
    start = before_card(best_play_estimates(rules).first_card())
    means = {tag: fmean(start[VALUES[c]] for c in DECK if HI_LO[c] == tag) for tag in set(HI_LO)}
    return [start[VALUES[card]] - means[HI_LO[card]] for card in DECK]


@lru_cache(8)
def _means_above_bends(decks: int, stops: range) -> list[float]:
    """The exact mean of how far the true count is above each bend, summed over the stops."""
    cards = len(DECK) * decks
    tagged, neutral = _ways(HI_LO.count(1) * decks), _ways(HI_LO.count(0) * decks)
    # A count is as often negative as positive, so only the positive ones are summed: the mean
    # above a bend at -2 is 2 more than the mean above a bend at +2.
    means = [float(max(-bend, 0) * len(stops)) for bend in BENDS]
    for stop in stops:
        for running in range(1, len(tagged)):
            # There are `high` high cards, `running` more low ones, and the rest are neutral.
            fewest = max(0, (stop - running - len(neutral) + 2) // 2)
            highs = range(fewest, min((stop - running) // 2 + 1, len(tagged) - running))
            ways = sum(
                tagged[h] * tagged[h + running] * neutral[stop - running - 2 * h] for h in highs
            )
            count = len(DECK) * running / (cards - stop)
            for index, bend in enumerate(BENDS):
                means[index] += ways / _ways(cards)[stop] * max(count - abs(bend), 0)
    return means


@cache
def _ways(cards: int) -> list[float]:
    """The ways to choose 0, 1, 2 and so on from so many cards."""
    return [float(comb(cards, chosen)) for chosen in range(cards + 1)]


def less_controls(
    halves: Mapping[int, BlockSums], first: int, adjusted: Collection[int]
) -> BlockSums:
    """Take the controls, which are the series from the `first` on, off the `adjusted` series."""
    parts = []
    for half, sums in halves.items():
        mixes: list[dict[Key, float]] = []
        for player, series in product(range(len(sums.blocks)), range(first)):
            mixes.append({(player, series): 1})
            if series in adjusted:
                mixes[-1] |= control_weights(halves.get(1 - half), (player, series), first)
        parts.append(sums.mixed(mixes))
    return sum(parts[1:], parts[0])


def control_weights(other_half: BlockSums | None, key: Key, first: int) -> dict[Key, float]:
    """How much of each control to add to a series, by least squares on them and the rounds.

    Each half of a run takes its weights from the other, so that the fit adds no bias.
    """
    player, series = key
    if not other_half or other_half.blocks[player] < FEWEST_BLOCKS:
        return {}
    controls = range(first, other_half.width)
    terms = [ROUNDS, *controls]
    rows = [[other_half.product(player, a, player, b) for b in [*terms, series]] for a in terms]
    for index, term in enumerate(terms):
        if term >= first + FIRST_BEND:
            rows[index][index] += BEND_DAMPING**2
    _, *weights = _solve(rows)
    return {(player, control): -weight for control, weight in zip(controls, weights, strict=True)}


def _solve(equations: list[list[int]]) -> list[float]:
    """Gauss-Jordan elimination, exactly. A term that adds nothing to the others gets a 0."""
    rows = [[Fraction(number) for number in row] for row in equations]
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and pivot[index]:
                times = row[index] / pivot[index]
                row[:] = [own - times * other for own, other in zip(row, pivot, strict=True)]
    return [float(row[-1] / row[index]) if row[index] else 0.0 for index, row in enumerate(rows)]
