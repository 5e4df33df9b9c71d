"""The exact odds, for other programs. Each returns what `odds --json` prints."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.cards import VALUES, Card
from ..core.casino import first_actions
from ..core.errors import InputError
from ..core.hand import hand_of
from ..core.player import STAND
from ..core.rules import Rules
from ..text.cards import card_numbers, parse_cards
from ..text.words import plural
from .basic import basic_chart
from .charts.chart import UP_CARDS, Chart, value_name
from .charts.reader import read_chart
from .odds.advice import Advice
from .odds.hands import counts_of, full_shoe, minus
from .odds.values import exact_return

Cards = str | Iterable[Card]


@dataclass(frozen=True)
class ChartReturn:
    rules: Rules
    chart: dict[str, dict[str, str]]  # By row, and then by up card.
    return_per_round: float

    @classmethod
    def of(cls, rules: Rules, chart: Chart, gain: float) -> "ChartReturn":
        ups = list(map(value_name, UP_CARDS))
        cells = {str(row): dict(zip(ups, chart.codes(row), strict=True)) for row in chart.rows}
        return cls(replace(rules, penetration=0.0), cells, gain)

    def __float__(self) -> float:
        return self.return_per_round


@dataclass(frozen=True)
class HandOdds:
    rules: Rules
    best: str
    actions: dict[str, float]
    bust_chance: float
    is_exact: bool  # False when so few cards are left that the discards might be needed.


def chart_return(rules: Rules, chart: str | os.PathLike[str] | None = None) -> ChartReturn:
    """The return of a chart's file, or of basic strategy, from a full shoe.

    >>> from blackjack import LAB
    >>> round(chart_return(LAB).return_per_round, 4)
    -0.0526
    """
    played = chart_named(chart, rules)
    return ChartReturn.of(rules, played, exact_return(played, rules))


def chart_named(name: str | os.PathLike[str] | None, rules: Rules) -> Chart:
    """A chart in the players folder goes by its name, here as everywhere."""
    if name in (None, "basic"):
        return basic_chart(rules)
    path = Path(name or "")
    if not path.suffix:
        named = (Path("players", f"{name}{suffix}") for suffix in (".csv", ".py"))
        path = next(filter(os.path.isfile, named), path)
    if path.suffix.lower() == ".py":
        raise InputError(f"{path}: exact odds take a chart, not a program: use simulate for that")
    return read_chart(path).under(rules)


def hand_odds(cards: Cards, up: str | Card, rules: Rules, seen: Cards = ()) -> HandOdds:
    """The value of each action. `seen` is the other cards that have left the shoe.

    >>> from blackjack import CASINO
    >>> hand_odds("10 6", "K", CASINO).best
    'hit'
    """
    own, gone = read_cards("the hand", cards), read_cards("the cards seen", seen)
    ups = read_cards("the up card", up if isinstance(up, str) else [up])
    if len(own) < 2 or len(ups) != 1:
        raise InputError("give two cards or more for the hand, and one up card")
    hand, left = hand_of(own, rules), minus(full_shoe(rules.decks), counts_of(own + ups + gone))
    if hand.is_bust:
        raise InputError(f"the hand is already bust, with {hand.total}")
    if min(left) < 0:
        value = value_name(left.index(min(left)) + 1)
        raise InputError(f"those cards hold more {value}s than {plural(rules.decks, 'deck')}")
    legal = first_actions(hand, VALUES[ups[0]], rules)
    advice = Advice(own, ups[0], left, legal or (STAND,), rules, splits=0)
    actions = {action.value: gain for action, gain in advice.returns.items()}
    fresh = replace(rules, penetration=0.0)
    return HandOdds(fresh, advice.best.value, actions, advice.bust_chance, advice.is_exact)


def read_cards(what: str, cards: Cards) -> list[Card]:
    try:
        if isinstance(cards, str):
            return parse_cards(cards, need_suits=False)
        return card_numbers(cards)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
