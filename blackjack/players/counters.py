"""Card counters: basic strategy, with bets and a few plays that follow the count."""

import re
from collections.abc import Mapping, Sequence
from numbers import Real

from ..core.cards import VALUES
from ..core.errors import InputError, is_yes_or_no, whole_number
from ..core.player import Action, View
from ..core.rules import HIGHEST_LIMIT, MIN_BET, Rules
from ..strategy.counting import SYSTEMS, KeptCount, ko_start, tags_of
from .builtin import Basic
from .deviations import NUMBER, deviate, parse_deviations

# Where insurance breaks even. Other counts go by Hi-Lo's published +3, scaled to their tags.
INSURE_FROM = {SYSTEMS["hiopt2"]: 4.7, SYSTEMS["omega2"]: 5.3, SYSTEMS["zen"]: 5.3}
# The running count from which KO has the edge, for 1 to 8 decks. Vancura and Fuchs publish it for
# 1, 2, 6 and 8, and the others lie between those.
KO_KEY_COUNTS = (2, 1, 0, -1, -3, -4, -5, -6)
KO_PIVOT = 4
DOUBLINGS = range(1, 8)


class Counter(Basic):
    """Counts Hi-Lo and bets by the true count, from 1 up to spread=8."""

    system = "hilo"

    def __init__(
        self,
        spread: int | None = None,
        ramp: str | Mapping[float, int] | None = None,
        insure: float | None = None,
        deviations: str | Sequence[str] = (),
        tags: str | Sequence[int] | None = None,
        enter: float | None = None,
    ) -> None:
        own_tags = tags_of(self.system if tags is None else tags)
        self._kept = KeptCount(own_tags)
        self._level = max(1, *map(abs, own_tags))  # Tags twice as large double the counts.
        if spread is None:
            spread = 8 if ramp is None else HIGHEST_LIMIT
        self._spread = whole_number("spread", spread, MIN_BET, HIGHEST_LIMIT)
        self._ramp = None if ramp is None else sorted(_parse_ramp(ramp).items())
        self._insure_from = _count("insure", insure, INSURE_FROM.get(own_tags, 3 * self._level))
        self._enter_from = _count("enter", enter, float("-inf"))
        self._deviations = parse_deviations(deviations, own_tags == SYSTEMS["hilo"])

    def count(self, view: View) -> float:
        return self._kept.true_count(view.seen_bytes, view.rules)

    def usual_ramp(self, rules: Rules) -> list[tuple[float, int]]:
        return [(self._level * (step + 1), 2**step) for step in DOUBLINGS]

    def bet(self, view: View) -> int:
        count, units = self.count(view), MIN_BET
        if count < self._enter_from:
            return 0
        self._ramp = self._ramp or self.usual_ramp(view.rules)
        for start, bet in self._ramp:
            if count < start:
                break
            units = min(bet, self._spread)
        return units

    def insure(self, view: View) -> bool:
        return self.count(view) >= self._insure_from

    def decide(self, view: View) -> Action:
        if self._deviations and not view.is_dealer:
            count, up = self.count(view), VALUES[view.dealer_up]
            ours = [
                d for d in self._deviations if d.up == up and (count < d.threshold) == d.is_below
            ]
            if ours:
                return deviate(self.chart_for(view.rules), view, ours)
        return super().decide(view)


class KnockOut(Counter):
    """Like hilo, with the Knock-Out count, which goes by the running count."""

    system = "ko"

    def count(self, view: View) -> float:
        return ko_start(view.rules) + self._kept.running_count(view.seen_bytes)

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
