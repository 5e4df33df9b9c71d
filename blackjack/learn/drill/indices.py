"""A strategy's indices: the counts at which its answer to a hand changes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from math import floor
from random import Random
from typing import NamedTuple

from ...core.cards import ACE, Card
from ...core.player import Action, View
from ...strategy.charts.chart import HARD, PAIR, ChartCell, Row, pair_total
from ...strategy.index_plays import count_chances, index_plays
from ...strategy.views import make_view
from ...text.words import with_capital
from .questions import Questions, random_cards
from .strategy import Strategy

INSURANCE = ChartCell(Row(HARD, 18), ACE)  # The hand makes no difference.
STIFF_TOTALS = range(12, 18)

Play = Action | bool  # Or whether to insure.


class Index(NamedTuple):
    cell: ChartCell
    from_count: int
    play: Play  # At that count and above it.
    instead_of: Play
    is_three_cards: bool = False  # Two would be surrendered.

    @property
    def is_insurance(self) -> bool:
        return isinstance(self.play, bool)

    @property
    def situation(self) -> str:
        if self.is_insurance:
            return "insurance"
        return f"{self.cell}{', with three cards' if self.is_three_cards else ''}"

    def __str__(self) -> str:
        plays = f"{play_word(self.play)} at {self.from_count:+d} or more"
        return f"{with_capital(self.situation)}: {plays}, or else {play_word(self.instead_of)}."


def play_word(play: Play) -> str:
    if isinstance(play, bool):
        return "insure" if play else "decline"
    return play.value


class Indices:
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._questions = Questions(strategy.rules)
        self.all = list(self._find())

    def _find(self) -> Iterator[Index]:
        rules = self._strategy.rules
        if rules.peek:
            yield from self._changes(INSURANCE, self._strategy.insures)
        found: set[Index] = set()
        for cell in self._questions.plays:  # Totals come before pairs.
            own = self._changes(cell, self._strategy.action)
            if cell.row.kind == HARD and cell.row.number in STIFF_TOTALS:
                if rules.may_surrender(cell.up):
                    longer = self._changes(cell, self._strategy.action, is_three_cards=True)
                    own += [one for one in longer if one._replace(is_three_cards=False) not in own]
            elif cell.row.kind == PAIR:  # One that only follows its total is nothing new.
                total = ChartCell(pair_total(cell.row, rules), cell.up)
                own = [one for one in own if one._replace(cell=total) not in found]
            found.update(own)
            yield from own

    def _changes(
        self, cell: ChartCell, ask: Callable[[View], Play], is_three_cards: bool = False
    ) -> list[Index]:
        count = self._strategy.count
        view = self.deal(cell, is_three_cards, Random(1))
        if ask(count.at(count.counts[0], view)) == ask(count.at(count.counts[-1], view)):
            return []
        plays = [(number, ask(count.at(number, view))) for number in count.counts]
        return [
            Index(cell, number, play, before, is_three_cards)
            for (_, before), (number, play) in pairwise(plays)
            if play != before
        ]

    def deal(self, cell: ChartCell, is_three_cards: bool, random: Random) -> View:
        """A hand for this cell, with no count yet."""
        dealt = self._questions.deal(cell, random)
        cards: Sequence[Card] = dealt.hand.cards
        if is_three_cards:
            cards = _three_cards(cell.row.number, dealt.up, random)
        return make_view(cards, dealt.up, self._strategy.rules)

    def play_at(self, index: Index, view: View, count: int) -> Play:
        ask = self._strategy.insures if index.is_insurance else self._strategy.action
        return ask(self._strategy.count.at(count, view))

    def worths(self) -> dict[Index, float]:
        """What each gains in a round, with this strategy's bets. Insurance is always worth most."""
        strategy, count = self._strategy, self._strategy.count
        bets = [
            (true_count, chance * strategy.bets.get(floor(count.from_true_count(true_count)), 0))
            for true_count, chance in count_chances(strategy.rules, count.tags)
        ]
        gains: dict[tuple[ChartCell, Play, Play], float] = {
            (ChartCell(play.row, play.up), play.play, play.instead_of): play.gain(bets)
            for play in index_plays(strategy.rules, count.tags)
        }
        worths = {one: gains.get((one.cell, one.play, one.instead_of), 0.0) for one in self.all}
        most = max(worths.values(), default=0.0) or 1.0
        return {one: 3 * most if one.is_insurance else worth for one, worth in worths.items()}


def _three_cards(total: int, up: Card, random: Random) -> list[Card]:
    choices = [one for one in combinations_with_replacement(range(2, 11), 3) if sum(one) == total]
    values = random.sample(random.choice(choices), 3)
    return random_cards(values, random, dealt=[up])
