"""The kinds of decision that a test must see, and hands for those that its shoes did not deal."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from ...core.player import SPLIT, SURRENDER, Action, View
from ...strategy.charts.chart import ChartCell
from ...strategy.views import make_view
from .chart_lesson import insurance_view
from .questions import Questions
from .strategy import Strategy

TIMES_FOR_EACH_KIND = 3
INSURING = "insurance"
DOING = {"hit": "hitting", "stand": "standing on", "double": "doubling"}


def kind_of(view: View, right: Action) -> str:
    """Such as "doubling a soft hand"."""
    if right is SURRENDER:
        return "surrendering"
    if SPLIT in view.legal:
        return "splitting a pair" if right is SPLIT else "leaving a pair unsplit"
    return f"{DOING[right.value]} a {'soft' if view.hand.is_soft else 'hard'} hand"


def missing_hands(
    strategy: Strategy, times_asked: Counter[str], random: Random
) -> list[tuple[str, View]]:
    """Each with its kind, from a fresh shoe, and in an order that gives nothing away."""
    hands = []
    for kind, views in _hands_by_kind(strategy, random).items():
        hands += [(kind, next(views)) for _ in range(TIMES_FOR_EACH_KIND - times_asked[kind])]
    random.shuffle(hands)
    return hands


def _hands_by_kind(strategy: Strategy, random: Random) -> dict[str, Iterator[View]]:
    rules = strategy.rules
    questions = Questions(rules, None, strategy.chart_action)

    def deal(cell: ChartCell) -> View:
        hand = questions.deal(cell, random)
        return make_view(hand.hand.cards, hand.up, rules)

    def hands_from(cells: list[ChartCell]) -> Iterator[View]:
        while True:
            yield from map(deal, random.sample(cells, len(cells)))

    cells = defaultdict(list)
    for cell in questions.that_matter:
        cells[kind_of(deal(cell), questions.plays[cell])].append(cell)
    hands = {kind: hands_from(own) for kind, own in cells.items()}
    if rules.peek:
        hands[INSURING] = iter(insurance_view(rules, random) for _ in range(TIMES_FOR_EACH_KIND))
    return hands
