"""Card counters: basic strategy, with bets and a few plays that follow the true count."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.cards import VALUES
from ..core.errors import InputError, whole_number
from ..core.player import SPLIT, Action, View
from ..core.rules import MAX_BET, MIN_BET, Rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import PAIR, Chart, Choice, Row
from ..strategy.charts.labels import parse_choice, parse_hands, parse_up_card
from ..strategy.counting import KeptCount, per_deck, tags_of
from .builtin import Basic

_NUMBER = r"[-+]?\d+(?:\.\d+)?"


class Deviation(NamedTuple):
    rows: list[Row]
    up: int
    choice: Choice
    threshold: float
    is_below: bool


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
    ) -> None:
        self._tags = tags_of(self.system if tags is None else tags)
        self._kept = KeptCount(self._tags)
        level = max(1, *map(abs, self._tags))  # Tags twice as large make counts twice as large.
        if spread is None:
            spread = 8 if ramp is None else MAX_BET
        whole_number("spread", spread, MIN_BET, MAX_BET)
        doubling = {float(level * (step + 1)): 2**step for step in range(1, 8)}
        steps = doubling if ramp is None else _parse_ramp(ramp)
        self._ramp = sorted((count, min(bet, spread)) for count, bet in steps.items())
        if insure is not None and type(insure) not in (int, float):
            raise InputError(f"insure is the true count to insure from, not {insure!r}")
        self._insure_from = 3 * level if insure is None else insure
        if not isinstance(deviations, list | tuple):
            deviations = str(deviations).split("/")
        self._deviations = [_parse_deviation(str(text)) for text in deviations]
        self._charts: dict[tuple[Rules, tuple[bool, ...]], Chart] = {}

    def _count(self, view: View) -> float:
        seen = view.seen_bytes
        return per_deck(self._kept.after(seen), seen, view.rules)

    def bet(self, view: View) -> int:
        count, units = self._count(view), MIN_BET
        for start, bet in self._ramp:
            if count < start:
                break
            units = bet
        return units

    def insure(self, view: View) -> bool:
        return self._count(view) >= self._insure_from

    def decide(self, view: View) -> Action:
        if not self._deviations or view.is_dealer:
            return super().decide(view)
        count = self._count(view)
        key = view.rules, tuple((count < d.threshold) == d.is_below for d in self._deviations)
        if key not in self._charts:
            self._charts[key] = self._deviated_chart(*key)
        return self._charts[key].choose(view.hand, VALUES[view.dealer_up], view.legal)

    def _deviated_chart(self, rules: Rules, in_force: tuple[bool, ...]) -> Chart:
        cells = dict(basic_chart(rules).cells)
        for deviation, applies in zip(self._deviations, in_force, strict=True):
            if applies:
                cells |= {(row, deviation.up): deviation.choice for row in deviation.rows}
        return Chart(cells).under(rules)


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
        if not (match := re.fullmatch(rf"({_NUMBER}):(\d+)", step)) or float(match[1]) in bets:
            raise InputError(
                f"a ramp is COUNT:BET, once for each count, as in 1:2/3:8, not {ramp!r}"
            )
        bets[float(match[1])] = whole_number("a ramp's bet", int(match[2]), MIN_BET, MAX_BET)
    return bets


def _parse_deviation(text: str) -> Deviation:
    if match := re.fullmatch(rf"(.+)v(.+):(.+):(below)?({_NUMBER})", text.lower()):
        rows, up, choice = parse_hands(match[1]), parse_up_card(match[2]), parse_choice(match[3])
        if rows and up and choice and (rows[0].kind == PAIR or SPLIT not in choice):
            return Deviation(rows, up, choice, float(match[5]), bool(match[4]))
    examples = "16v10:S:0 or 13v2:H:below-1"
    raise InputError(f"a deviation is HANDvUP:CODE:COUNT, as in {examples}, not {text!r}")
