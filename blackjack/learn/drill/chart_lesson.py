"""The lesson of basic strategy: two cards, an up card, and one key."""

from collections.abc import Mapping
from random import Random

from ...core.cards import rank_and_suit
from ...core.player import Action
from ...screen.question import ACTION_OPTIONS, Question
from ...strategy.charts.chart import ChartCell
from ...strategy.charts.grid import grid_lines
from ...text.cards import card_names
from ...text.rules import heading
from ...text.words import with_capital
from .lesson import Asked, ScheduledLesson, Verdict
from .progress_file import ProgressFile
from .questions import AskedHand, Questions
from .report import LETTERS, shown_charts
from .screen import Picture

ANSWER_KEYS = f"Answer {', '.join(f'{key} {action.value}' for action, key in LETTERS.items())}."
INTRODUCTION = [
    "For every hand against every card that the dealer shows, one play loses least. Together they"
    " are called basic strategy, and they are written as a chart.",
    "A hand is soft while it has an Ace that counts as 11, and otherwise it is hard. To double is"
    " to bet as much again for just one more card. To split is to make two hands of a pair.",
    "Guess if you do not know. A miss shows the answer, and that hand soon comes back.",
]


class ChartLesson(ScheduledLesson):
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self.rules = questions.rules
        self.that_matter = questions.that_matter
        self.obvious = questions.obvious

    @property
    def worths(self) -> Mapping[ChartCell, float]:
        return self._questions.worths

    def introduction(self) -> list[str]:
        return INTRODUCTION

    def instructions(self) -> list[str]:
        return [*heading(self.rules), ANSWER_KEYS]

    def chart(self) -> list[str]:
        return ["The whole chart", *grid_lines(self._questions.chart, in_colour=False)]

    def ask(self, cell: ChartCell, file: ProgressFile, random: Random) -> Asked:
        hand = self._questions.deal(cell, random)

        def picture(is_answered: bool) -> Picture:
            charts = shown_charts(self._questions, file.progress, cell, is_answered)
            return Picture(
                hands=[("Dealer", [hand.up]), (f"You: {cell.row}", hand.hand.cards)],
                charts=charts,
                chart_in_use=[cell.row in chart for chart in charts].index(True),
            )

        options = [ACTION_OPTIONS[action] for action in hand.legal]
        one_line = f"{card_names(hand.hand.cards)} against {rank_and_suit(hand.up)}?"
        question = Question("What is your play?", options, one_line=one_line)
        go_on = ACTION_OPTIONS[hand.answer]
        return Asked(cell, question, lambda played: self._judge(hand, played), picture, go_on)

    def _judge(self, hand: AskedHand, played: Action) -> Verdict:
        play = f"{with_capital(str(hand.cell))}: {hand.answer.value}."
        if played is hand.answer:
            return Verdict(True, [f"Right. {play}"])
        cost = self._questions.cost(hand, played)
        lines = [f"{play} {_cost_in_words(played, cost)}", self._questions.sentence(hand)]
        return Verdict(False, lines, cost)


def _cost_in_words(played: Action, cost: float) -> str:
    if not cost:
        return f"To {played.value} works only with these very cards."
    amount = f"{100 * cost:.1f}" if cost >= 0.0005 else "under 0.1"
    return f"To {played.value} costs {amount} in every 100 bet."
