"""One row of a chart in a sentence."""

from collections.abc import Callable
from itertools import groupby

from ...core.cards import ACE
from ...core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, HandView
from ...text.words import listed, with_capital
from .chart import UP_CARDS, Chart, row_of, value_name

ORDER = (SURRENDER, SPLIT, DOUBLE, STAND, HIT)  # As a player thinks of them.


def row_sentence(
    chart: Chart, hand: HandView, legal: tuple[Action, ...], word: Callable[[str], str] = str
) -> str:
    """Such as "Soft 18: double against 3 to 6, stand against 2, 7 and 8, or else hit.".

    `word` may put each play in other words.
    """
    plays = {up: chart.choose(hand, up, legal) for up in UP_CARDS}
    *exceptions, usual = (action for action in ORDER if action in plays.values())
    row = with_capital(str(row_of(hand, legal)))
    if not exceptions:
        return f"{row}: always {word(usual.value)}."
    parts = []
    for action in exceptions:
        ups = [up for up in UP_CARDS if plays[up] is action]
        parts.append(f"{word(action.value)} against {_up_cards(ups)}")
    return f"{row}: {', '.join(parts)}, or else {word(usual.value)}."


def _up_cards(ups: list[int]) -> str:
    """Three or more in a row become a range. The Ace is never part of one."""
    names = []
    for _, neighbours in groupby(ups, lambda up: up - ups.index(up) if up != ACE else None):
        run = list(map(value_name, neighbours))
        if len(run) >= 3:
            names.append(f"{run[0]} to {run[-1]}")
        else:
            names += run
    return listed(names)
