"""Plays that depart from the chart at some counts. Each changes only the choice that it names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..core.cards import ACE, VALUES
from ..core.errors import InputError
from ..core.player import DOUBLE, SPLIT, SURRENDER, Action, View
from ..strategy.charts.chart import PAIR, Chart, Choice, Row, allowed, total_row
from ..strategy.charts.labels import parse_choice, parse_hands, parse_up_card
from ..strategy.index_plays import IndexPlay

I18, BEST = "i18", "best"
NUMBER = r"[-+]?\d{1,9}(?:\.\d{1,30})?"
# Don Schlesinger's Hi-Lo indices, from Blackjack Attack. Insurance from +3 is the eighteenth.
ILLUSTRIOUS_18 = """16v10:S:0 16v10:H:below0 15v10:S:4 TTv5:P:5 TTv6:P:4 10v10:D:4 12v3:S:2 12v2:S:3
11vA:D:1 9v2:D:1 10vA:D:4 9v7:D:3 16v9:S:5 13v2:H:below-1 12v4:H:below0 12v5:H:below-2
12v6:H:below-1 13v3:H:below-2"""
FAB_4 = "14v10:R:3 15v10:R:0 15v10:N:below0 15v9:R:2 15vA:R:1"
# Codes that leave the chart's own play for when they are not allowed. N is "do not surrender".
BARE_CODES: dict[str, Choice] = {"d": (DOUBLE,), "r": (SURRENDER,), "n": ()}


class Deviation(NamedTuple):
    rows: list[Row]
    up: int
    choice: Choice
    threshold: float
    is_below: bool


def deviation_texts(given: str | Sequence[str]) -> list[str]:
    texts = list(map(str, given)) if isinstance(given, list | tuple) else str(given).split("/")
    return [text.lower() if text.lower() in (I18, BEST) else text for text in texts]


def parse_deviations(texts: list[str], is_hi_lo: bool) -> list[Deviation]:
    """A player's own come after the published ones, and so overrule them."""
    if I18 in texts and not is_hi_lo:
        raise InputError(
            "deviations=i18 goes by the Hi-Lo count: with another, use deviations=best"
        )
    published = f"{ILLUSTRIOUS_18} {FAB_4}".split() if I18 in texts else []
    return [_parse(text) for text in published + texts if text not in (I18, BEST)]


def deviations_of(play: IndexPlay, index: int) -> list[Deviation]:
    """One play from the index up, and the other below it."""
    above: Choice = (play.play,)
    below: Choice = (play.instead_of,)
    if play.play is SURRENDER:
        below = BARE_CODES["n"]
    elif play.instead_of is SURRENDER:
        above = BARE_CODES["n"]
    return [
        Deviation([play.row], play.up, above, index, is_below=False),
        Deviation([play.row], play.up, below, index, is_below=True),
    ]


def _parse(text: str) -> Deviation:
    match = re.fullmatch(rf"(.{{1,40}})v(.{{1,20}}):(.{{1,40}}):(below)?({NUMBER})", text.lower())
    if match:
        rows, up = parse_hands(match[1]), parse_up_card(match[2])
        choice = BARE_CODES.get(match[3], parse_choice(match[3]))
        if rows and up and choice is not None and (rows[0].kind == PAIR or SPLIT not in choice):
            return Deviation(rows, up, choice, float(match[5]), bool(match[4]))
    examples = "16v10:S:0 or 13v2:H:below-1"
    raise InputError(
        f"a deviation is best, i18 or HANDvUP:CODE:COUNT, as in {examples}, not {text!r}"
    )


def by_up_and_total(deviations: Sequence[Deviation]) -> dict[tuple[int, int], list[Deviation]]:
    """Those that may concern each hand, so that most decisions need no count."""
    found: dict[tuple[int, int], list[Deviation]] = {}
    for one in deviations:
        totals = {2 * row.number if row.kind == PAIR else row.number for row in one.rows}
        if Row(PAIR, ACE) in one.rows:
            totals.add(12)
        for total in totals:
            found.setdefault((one.up, total), []).append(one)
    return found


def deviate(chart: Chart, view: View, in_force: Sequence[Deviation]) -> Action:
    """Whether to surrender is one choice, and how to play on is another."""
    hand, up, legal = view.hand, VALUES[view.dealer_up], view.legal
    surrenders = chart.choose(hand, up, legal) is SURRENDER
    action = chart.choose(hand, up, tuple(one for one in legal if one is not SURRENDER))
    # A pair that is not split is played by its total's row.
    rows = [] if action is SPLIT else [total_row(hand)]
    if len(hand.cards) == 2 and VALUES[hand.cards[0]] == VALUES[hand.cards[1]]:
        rows.append(Row(PAIR, VALUES[hand.cards[0]]))
    for choice in (one.choice for row in rows for one in in_force if row in one.rows):
        if not choice or choice[0] is SURRENDER:
            surrenders = bool(choice)
        plays = allowed(choice, hand.total, up, view.rules) if choice[1:] else choice
        action = next((one for one in plays if one in legal and one is not SURRENDER), action)
    return SURRENDER if surrenders and SURRENDER in legal else action
