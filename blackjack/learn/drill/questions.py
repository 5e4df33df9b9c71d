"""The cells of the chart that the drill can ask about, and a hand of cards for each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from ...core.cards import DECK, VALUES, Card
from ...core.casino import first_actions
from ...core.errors import InputError
from ...core.hand import hand_of
from ...core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, HandView, View, hand_view
from ...core.rules import DEALER_STANDS_ON, Rules
from ...strategy.basic import basic_action, basic_chart
from ...strategy.charts.chart import (
    CODES,
    HARD,
    PAIR,
    ROWS,
    SOFT,
    UP_CARDS,
    Chart,
    ChartCell,
    Row,
    pair_total,
    row_of,
)
from ...strategy.charts.sentence import row_sentence
from ...strategy.estimates import CHANCES, best_play_estimates
from ...strategy.hand_chances import hands_for
from ...strategy.odds.hands import KINDS
from ...strategy.views import make_view

TOPICS = {"hard": HARD, "soft": SOFT, "pairs": PAIR, "surrender": None}  # Each one's kind of row.
USUAL_CODES = {HIT: "H", STAND: "S", DOUBLE: "Dh", SPLIT: "P", SURRENDER: "Rh"}
UNLIKELY = 0.02
# Of a bet. Where the chart changes, a mistake may cost little, but that is where people doubt.
LEAST_COST, DOUBTFUL_COST = 0.005, 0.03


class AskedHand(NamedTuple):
    cell: ChartCell
    hand: HandView
    up: Card
    legal: tuple[Action, ...]
    answer: Action


class Questions:
    """Every cell that two cards can reach, or those of one topic."""

    def __init__(
        self, rules: Rules, topic: str | None = None, play: Callable[[View], Action] = basic_action
    ) -> None:
        """`play` gives the right answers."""
        self.rules = rules
        self._play = play
        self._hands: dict[Row, list[tuple[Card, Card]]] = defaultdict(list)
        for cards in combinations_with_replacement(KINDS, 2):
            hand = hand_of(cards, rules)
            legal = first_actions(hand, UP_CARDS[0], rules)
            if legal:
                self._hands[row_of(hand, legal)].append(cards)
        self.plays = {
            ChartCell(row, up): self._question(self._hands[row][0], VALUES.index(up)).answer
            for row in ROWS
            if row in self._hands
            for up in UP_CARDS
        }
        self.chart = self._chart_of_plays()
        obvious_rows = set(filter(self._is_obvious, self._hands))
        self.cells = [cell for cell in self.plays if self._is_about(topic, cell)]
        if all(cell.row in obvious_rows for cell in self.cells):  # Something must be left to ask.
            obvious_rows = set()
        self.obvious = [cell for cell in self.cells if cell.row in obvious_rows]
        self.that_matter = [cell for cell in self.cells if cell.row not in obvious_rows]
        if not self.cells:
            cure = (
                "add --surrender"
                if topic == "surrender" and rules.betting
                else "try --rules casino"
            )
            raise InputError(f"these {rules.name} rules have nothing to drill in {topic!r}: {cure}")

    def _chart_of_plays(self) -> Chart:
        """Basic strategy's codes also say what to do where a play is not allowed."""
        basic = basic_chart(self.rules).cells
        own = {cell: play for cell, play in self.plays.items() if basic[cell][0] is not play}
        return Chart({**basic, **{cell: CODES[USUAL_CODES[play]] for cell, play in own.items()}})

    @cached_property
    def worths(self) -> dict[ChartCell, float]:
        """How often each cell comes, times what a mistake there is likely to cost."""
        worths = {}
        for cell, play in self.plays.items():
            chance = self.chance_of_two_cards(cell)
            if cell.row.kind != PAIR and play in (HIT, STAND):
                hands = hands_for(self.rules, *cell, {HIT, STAND})
                chance += sum(own for own, cards in hands if len(cards) > 2)
            worths[cell] = chance * self._likely_cost(cell, play)
        # A miss explains the whole row, so meeting it at all is worth much.
        for row in self._hands:
            cells = [ChartCell(row, up) for up in UP_CARDS]
            first = max(cells, key=worths.__getitem__)
            worths[first] = max(worths[first], sum(worths[cell] for cell in cells) / 2)
        return worths

    def chance_of_two_cards(self, cell: ChartCell) -> float:
        chance = 0.0
        for first, second in self._hands[cell.row]:
            orders = 1 if first == second else 2
            chance += orders * CHANCES[first] * CHANCES[second]
        return chance * CHANCES[cell.up - 1]

    def _likely_cost(self, cell: ChartCell, play: Action) -> float:
        """A beginner plays as the dealer does. Where that is right, mistakes are far rarer."""
        hand = hand_of(self._hands[cell.row][0], self.rules)
        estimates = best_play_estimates(self.rules)
        legal = first_actions(hand, cell.up, self.rules)
        returns = {action: estimates.of_action(action, hand, cell.up)[0] for action in legal}
        right = returns.pop(play)
        habit = HIT if hand.total < DEALER_STANDS_ON else STAND
        if habit is play:
            cost = UNLIKELY * (right - max(returns.values()))
        else:
            cost = right - returns[habit]
        return max(cost, DOUBTFUL_COST if self.is_near_change(cell) else LEAST_COST)

    def _neighbours(self, cell: ChartCell) -> list[ChartCell]:
        (kind, number), column = cell.row, UP_CARDS.index(cell.up)
        beside = [ChartCell(cell.row, up) for up in UP_CARDS[max(column - 1, 0) : column + 2]]
        above_and_below = [ChartCell(Row(kind, number + step), cell.up) for step in (-1, 1)]
        return [other for other in beside + above_and_below if other in self.plays]

    def is_near_change(self, cell: ChartCell) -> bool:
        """Whether the play is different in a cell that touches this one."""
        return any(self.plays[other] is not self.plays[cell] for other in self._neighbours(cell))

    def _is_obvious(self, row: Row) -> bool:
        """Such as hard 19, which always stands, as the totals on both sides of it do."""
        cells = [ChartCell(row, up) for up in UP_CARDS]
        if row.kind == PAIR or self.plays[cells[0]] not in (HIT, STAND):
            return False
        return not any(map(self.is_near_change, cells))

    def _is_about(self, topic: str | None, cell: ChartCell) -> bool:
        if topic != "surrender":
            return topic is None or cell.row.kind == TOPICS[topic]
        # The cells that look like a surrender are asked too, or the answer would always be R.
        alike = self._neighbours(cell)
        if cell.row.kind == PAIR:
            alike.append(ChartCell(pair_total(cell.row, self.rules), cell.up))
        return any(self.plays.get(other) is SURRENDER for other in alike)

    def deal(self, cell: ChartCell, random: Random) -> AskedHand:
        """Three different cards that make the cell's hand and up card."""
        kinds = random.sample(random.choice(self._hands[cell.row]), 2)
        cards = random_cards([VALUES[kinds[0]], VALUES[kinds[1]], cell.up], random)
        return self._question((cards[0], cards[1]), cards[2])

    def _question(self, cards: tuple[Card, Card], up: Card) -> AskedHand:
        hand = hand_of(cards, self.rules)
        legal = first_actions(hand, VALUES[up], self.rules)
        answer = self._play(make_view(cards, up, self.rules))
        return AskedHand(
            ChartCell(row_of(hand, legal), VALUES[up]), hand_view(hand), up, legal, answer
        )

    def sentence(self, question: AskedHand) -> str:
        return row_sentence(self.chart, question.hand, (*question.legal, SURRENDER))


def random_cards(values: Iterable[int], random: Random, dealt: Sequence[Card] = ()) -> list[Card]:
    """A different card for each value, and none that has been dealt."""
    cards: list[Card] = []
    for value in values:
        left = [card for card in DECK if VALUES[card] == value and card not in (*dealt, *cards)]
        cards.append(random.choice(left))
    return cards
