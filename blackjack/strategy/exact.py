"""The exact odds, for other programs. Each returns what `odds --json` prints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..core.cards import VALUES, Card
from ..core.player import STAND
from ..core.rules import Rules
from ..text.cards import Cards
from .basic import basic_chart
from .charts.chart import UP_CARDS, Chart, value_name
from .odds.advice import Advice
from .odds.hands import KINDS
from .odds.tree import Tree
from .odds.values import ChartPlay, up_card_return
from .views import make_view


@dataclass(frozen=True)
class Difference:
    """A cell that is not played as `basic` plays it."""

    hand: str
    up: int
    play: str
    basic: str
    cost: float  # For each round.


@dataclass(frozen=True)
class ChartReturn:
    rules: Rules
    chart: dict[str, dict[str, str]]  # By row, and then by up card.
    return_per_round: float
    differences: Sequence[Difference] = ()  # The costliest first.

    @classmethod
    def of(
        cls, rules: Rules, chart: Chart, gain: float, differences: Sequence[Difference] = ()
    ) -> "ChartReturn":
        ups = list(map(value_name, UP_CARDS))
        cells = {str(row): dict(zip(ups, chart.codes(row), strict=True)) for row in chart.rows}
        return cls(replace(rules, penetration=0.0), cells, gain, list(differences))


@dataclass(frozen=True)
class HandOdds:
    rules: Rules
    best: str
    actions: dict[str, float]
    bust_chance: float
    is_exact: bool  # False when so few cards are left that the discards might be needed.


def score_chart(chart: Chart, rules: Rules) -> ChartReturn:
    """A cell's cost is what `basic` would lose by playing that one cell this chart's way."""
    basic = basic_chart(rules)
    cells = list(chart.differences(basic, rules))
    gain, differences = 0.0, []
    for kind in KINDS:
        tree = Tree.of_full_shoe(kind, rules)
        gain += up_card_return(ChartPlay(chart), tree)
        column = [cell for cell in cells if cell[1] == VALUES[kind]]
        best = up_card_return(ChartPlay(basic), tree) if column else 0.0
        for row, up, play, basics in column:
            changed = Chart({**basic.cells, (row, up): chart.cells[row, up]})
            cost = best - up_card_return(ChartPlay(changed), tree)
            differences.append(Difference(str(row), up, play, basics, cost))
    differences.sort(key=lambda difference: -difference.cost)
    return ChartReturn.of(rules, chart, gain, differences)


def hand_odds(cards: Cards, up: str | Card, rules: Rules, seen: Cards = ()) -> HandOdds:
    """The value of each action. `seen` is the other cards that have left the shoe.

    >>> from blackjack import CASINO
    >>> hand_odds("10 6", "K", CASINO).best
    'hit'
    """
    view = make_view(cards, up, rules, seen)
    advice = Advice.for_view(view._replace(legal=view.legal or (STAND,)))
    actions = {action.value: gain for action, gain in advice.returns.items()}
    fresh = replace(rules, penetration=0.0)
    return HandOdds(fresh, advice.best.value, actions, advice.bust_chance, advice.is_exact)
