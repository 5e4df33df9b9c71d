"""Card counters: basic strategy, with bets and a few plays that follow the count."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import inf
from numbers import Real
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from ..core.cards import VALUES
from ..core.errors import InputError, is_yes_or_no, whole_number
from ..core.player import Action, View
from ..core.rules import HIGHEST_LIMIT, MIN_BET, Rules
from ..strategy.charts.chart import Chart
from ..strategy.counting import SYSTEMS, KeptCount, ko_start, tags_of
from ..strategy.index_plays import (
    IndexPlay,
    count_chances,
    count_scale,
    index_plays,
    insurance_index,
    true_count_spreads,
)
from .builtin import Basic
from .deviations import (
    BEST,
    NUMBER,
    Deviation,
    by_up_and_total,
    deviate,
    deviation_texts,
    deviations_of,
    parse_deviations,
)

# Where insurance breaks even. Other counts go by Hi-Lo's published +3, scaled to their tags.
INSURE_FROM = {SYSTEMS["hiopt2"]: 4.7, SYSTEMS["omega2"]: 5.3, SYSTEMS["zen"]: 5.3}
# The running count from which KO has the edge, for 1 to 8 decks. Vancura and Fuchs publish it for
# 1, 2, 6 and 8, and the others lie between those.
KO_KEY_COUNTS = (2, 1, 0, -1, -3, -4, -5, -6)
KO_PIVOT = 4
DOUBLINGS = range(1, HIGHEST_LIMIT.bit_length() + 1)  # Enough for any spread.
MOST_PLAYS = 30
# The best plays and insurance take a while to find, and each evening has a new player.
_worked_out: dict[object, tuple[list[Deviation], float | None]] = {}


class BestPlay(NamedTuple):
    play: IndexPlay
    from_count: int  # Its index, as the player counts.
    gain: float  # In units for each round.


class Counter(Basic):
    """Counts Hi-Lo and bets by the true count, from 1 up to spread=8."""

    system = "hilo"
    lowest_count = -3  # In Hi-Lo true counts: a plan lumps together all below it.

    def __init__(
        self,
        spread: int | None = None,
        ramp: str | Mapping[float, int] | None = None,
        insure: float | None = None,
        deviations: str | Sequence[str] = (),
        tags: str | Sequence[int] | None = None,
        enter: float | None = None,
        unit: int = MIN_BET,
    ) -> None:
        super().__init__(unit)
        self.tags = own_tags = tags_of(self.system if tags is None else tags)
        self._kept = KeptCount(own_tags)
        self._level = max(1, *map(abs, own_tags))  # Tags twice as large double the counts.
        if spread is None:
            spread = 8 if ramp is None else HIGHEST_LIMIT
        self._spread = whole_number("spread", spread, MIN_BET, HIGHEST_LIMIT)
        self._own_ramp = None if ramp is None else sorted(_parse_ramp(ramp).items())
        self._insure_from = _count("insure", insure, INSURE_FROM.get(own_tags, 3 * self._level))
        self._enter_from = _count("enter", enter, float("-inf"))
        texts = deviation_texts(deviations)
        self._own_deviations = parse_deviations(texts, own_tags == SYSTEMS["hilo"])
        self._deviations = by_up_and_total(self._own_deviations)
        self._wants_best = BEST in texts
        self._has_own_insurance = insure is not None
        self._best_for: Rules | None = None
        self._ramp_for: Rules | None = None

    def count(self, view: View) -> float:
        return self.count_after(view.seen_bytes, view.rules)

    def count_after(self, seen: bytes, rules: Rules) -> float:
        return self._kept.true_count(seen, rules)

    def to_true_count(self, count: float, rules: Rules) -> float:
        """The true count when this player's own count is `count`, on average."""
        return count

    def from_true_count(self, true_count: float, rules: Rules) -> float:
        return true_count

    def best_insurance(self, rules: Rules) -> float | None:
        index = insurance_index(rules, self.tags)
        return None if index is None else round(self.from_true_count(index, rules), 1)

    def best_plays(self, rules: Rules) -> list[BestPlay]:
        """The index plays that are worth most with this player's own bets, the best first."""
        bets = [
            (count, chance * self.bet_at(self.from_true_count(count, rules), rules))
            for count, chance in count_chances(rules, self.tags)
        ]
        plays = []
        for play in index_plays(rules, self.tags):
            index = round(self.from_true_count(play.break_even, rules))
            is_sat_out = play.is_in_chart and index <= self._enter_from
            if play.gain(bets) > 0 and not is_sat_out:
                plays.append(BestPlay(play, index, play.gain(bets)))
        return sorted(plays, key=lambda one: -one.gain)[:MOST_PLAYS]

    def chart_for(self, rules: Rules) -> Chart:
        self._work_out_best(rules)
        return super().chart_for(rules)

    def _work_out_best(self, rules: Rules) -> None:
        if not self._wants_best or rules is self._best_for or rules == self._best_for:
            return
        bets = self._spread, self._enter_from, self.unit, tuple(self.ramp(rules))
        key = type(self), self.tags, bets, rules
        if key not in _worked_out:
            plays = self.best_plays(rules)
            best = [one for play, index, _ in plays for one in deviations_of(play, index)]
            _worked_out[key] = best, self.best_insurance(rules)
        best, insurance = _worked_out[key]
        self._deviations = by_up_and_total(best + self._own_deviations)
        if not self._has_own_insurance:
            self._insure_from = inf if insurance is None else insurance
        self._best_for = rules

    def usual_ramp(self, rules: Rules) -> list[tuple[float, int]]:
        return [(self._level * (step + 1), 2**step) for step in DOUBLINGS]

    def ramp(self, rules: Rules) -> list[tuple[float, int]]:
        """Each count from which the bet changes, with that bet before the spread caps it."""
        if rules is not self._ramp_for:
            self._ramp = self._own_ramp or self.usual_ramp(rules)
            self._ramp_for = rules
        return self._ramp

    def bet(self, view: View) -> int:
        return self.bet_at(self.count(view), view.rules)

    def bet_at(self, count: float, rules: Rules) -> int:
        if count < self._enter_from:
            return 0
        units = MIN_BET
        for start, bet in self.ramp(rules):
            if count < start:
                break
            units = min(bet, self._spread)
        return units * self.unit

    def insure(self, view: View) -> bool:
        self._work_out_best(view.rules)
        return self.count(view) >= self._insure_from

    def decide(self, view: View) -> Action:
        if self._wants_best:
            self._work_out_best(view.rules)
        deviations = self._deviations.get((VALUES[view.dealer_up], view.hand.total))
        if deviations and not view.is_dealer:
            count = self.count(view)
            in_force = [one for one in deviations if (count < one.threshold) == one.is_below]
            if in_force:
                return deviate(self.chart_for(view.rules), view, in_force)
        return super().decide(view)


class KnockOut(Counter):
    """Like hilo, with the Knock-Out count, which goes by the running count."""

    system = "ko"
    lowest_count = 0  # A running count has many more values.

    def count_after(self, seen: bytes, rules: Rules) -> float:
        return ko_start(rules) + self._kept.running_count(seen)

    def to_true_count(self, count: float, rules: Rules) -> float:
        """A running count means more the deeper it comes, so average over where it does come."""
        drift = sum(self.tags[value - 1] for value in VALUES)  # For each deck that is dealt.
        weights, true_counts = [], []
        for depth, spread in true_count_spreads(rules, self.tags):
            decks_left = rules.decks * (1 - depth)
            true_count = (count - ko_start(rules) - drift * rules.decks * depth) / decks_left
            weights.append(NormalDist(0, spread).pdf(true_count) / decks_left + 1e-300)
            true_counts.append(true_count)
        return float(sum(map(mul, weights, true_counts)) / sum(weights))

    def from_true_count(self, true_count: float, rules: Rules) -> float:
        reach = round(400 * count_scale(self.tags)) * rules.decks
        tenths = range(-reach, reach)
        found = bisect_left(tenths, true_count, key=lambda t: self.to_true_count(t / 10, rules))
        return (found - reach) / 10

    def usual_ramp(self, rules: Rules) -> list[tuple[float, int]]:
        """2 units from the key count, and 8 from the pivot."""
        key = KO_KEY_COUNTS[rules.decks - 1]
        return [(key + (KO_PIVOT - key) * (step - 1) / 2, 2**step) for step in DOUBLINGS]


class HiOpt1(Counter):
    """Like hilo, with the Hi-Opt I count."""

    system = "hiopt1"


class HiOpt2(Counter):
    """Like hilo, with the Hi-Opt II count."""

    system = "hiopt2"


class Omega2(Counter):
    """Like hilo, with the Omega II count."""

    system = "omega2"


class Zen(Counter):
    """Like hilo, with the Zen count."""

    system = "zen"


def _parse_ramp(ramp: object) -> dict[float, int]:
    steps = (
        [f"{c}:{b}" for c, b in ramp.items()] if isinstance(ramp, Mapping) else str(ramp).split("/")
    )
    bets: dict[float, int] = {}
    if steps[1:] and re.fullmatch(r"\d{1,9}", steps[0]):  # The bet below the first count.
        bets[-inf] = whole_number("a ramp's bet", int(steps.pop(0)), 0, HIGHEST_LIMIT)
    for step in steps:
        match = re.fullmatch(rf"({NUMBER}):(\d{{1,9}})", step)
        if not match or float(match[1]) in bets:
            raise InputError(
                f"a ramp is COUNT:BET, once for each count, as in 1:2/3:8, not {ramp!r}"
            )
        bets[float(match[1])] = whole_number("a ramp's bet", int(match[2]), 0, HIGHEST_LIMIT)
    return bets


def _count(name: str, given: float | None, default: float) -> float:
    if given is not None and (is_yes_or_no(given) or not isinstance(given, Real) or given != given):
        raise InputError(f"{name} is the count to {name} from, not {given!r}")
    return default if given is None else given
