"""The lesson of basic strategy: two cards, an up card, and one key."""

from collections.abc import Mapping
from functools import cached_property
from random import Random

from ...core.cards import ACE, Card, rank_and_suit
from ...core.player import Action, View
from ...core.rules import Rules
from ...screen.question import ACTION_OPTIONS, Question, yes_or_no
from ...screen.rules_page import HIT_AND_STAND
from ...strategy.charts.chart import ChartCell
from ...strategy.charts.grid import grid_lines
from ...strategy.mistakes import returns_of
from ...strategy.views import make_view
from ...text.cards import card_names
from ...text.rules import heading
from ...text.words import with_capital
from ..reasons import CLOSE, insurance_reason, reason_for
from .lesson import Asked, ScheduledLesson, Verdict
from .progress import INSURANCE_CELL, CellKey, DrillProgress
from .progress_file import ProgressFile
from .questions import AskedHand, Questions, random_cards
from .report import LETTERS, shown_charts
from .screen import Picture
from .strategy import Strategy

ANSWER_KEYS = f"Answer {', '.join(f'{key} {action.value}' for action, key in LETTERS.items())}."
INSURANCE_KEYS = "For insurance, answer Y or N."
THE_AIM = (
    "Get closer to 21 than the dealer does. J, Q and K count as 10, and an Ace as {}. Over 21 is"
    " bust, and loses. The dealer plays last, and must draw to 17."
)
THE_CHART = (
    "For every hand against every card that the dealer shows, one play loses least. Together they"
    " are called basic strategy, and each is one cell of a chart."
)
GUESS = "Guess if you do not know. A miss shows the answer and why, and soon comes back."
ABOUT_INSURANCE = (
    "When the dealer shows an Ace, you are offered insurance. That is a side bet that the dealer"
    " has blackjack, which is 21 in two cards."
)


class ChartLesson(ScheduledLesson):
    def __init__(self, questions: Questions, insurer: Strategy | None = None) -> None:
        """With an `insurer`, whose answer is right, insurance is asked too."""
        self._insurer = insurer
        self._questions = questions
        self.rules = questions.rules
        self.that_matter = [*questions.that_matter, *([INSURANCE_CELL] if insurer else [])]
        self.obvious = questions.obvious

    @cached_property
    def worths(self) -> Mapping[CellKey, float]:
        worths = self._questions.worths
        return {INSURANCE_CELL: max(worths.values()) / 2} | worths

    def standing(self, progress: DrillProgress) -> str:
        return progress.standing(self._questions.that_matter, "cell")

    def introduction(self) -> list[str]:
        rules = self.rules
        words = [HIT_AND_STAND]
        if rules.double != "none":
            words.append("To double is to bet as much again for just one more card.")
        if rules.may_split():
            words.append("To split is to make two hands of a pair.")
        if rules.may_surrender(10):
            words.append("To surrender is to give up for half of your bet.")
        if rules.soft_aces:
            words.append("A hand is soft while an Ace in it counts as 11, and otherwise hard.")
        else:
            words.append("Every hand is called hard here, because no Ace counts as 11.")
        if self._insurer:
            words.append(ABOUT_INSURANCE)
        aim = THE_AIM.format("1 or 11" if rules.soft_aces else "1")
        return [aim, " ".join(words), THE_CHART, GUESS]

    def instructions(self) -> list[str]:
        insurance = [INSURANCE_KEYS] if self._insurer else []
        return [*heading(self.rules), ANSWER_KEYS, *insurance]

    def first_words(self, progress: DrillProgress) -> list[str]:
        if progress.answers:
            return []
        return [
            "Get closer to 21 than the dealer. Over 21 is bust. ? explains the rest.",
            HIT_AND_STAND,
        ]

    def chart(self) -> list[str]:
        return ["The whole chart", *grid_lines(self._questions.chart, in_colour=False)]

    def ask(self, cell: CellKey, file: ProgressFile, random: Random) -> Asked:
        if isinstance(cell, ChartCell):
            return self._ask_for_play(cell, file, random)
        assert self._insurer
        view = insurance_view(self.rules, random)
        is_right_to = self._insurer.insures(view)
        rule = "Never insure, whatever your hand."
        if is_right_to:
            rule = "Your strategy insures this hand."
        question = insurance_question(view)
        picture = Picture(hands_in(view), paragraphs=[ABOUT_INSURANCE])
        go_on = question.options[0 if is_right_to else 1]

        def judge(is_taken: bool) -> Verdict:
            if is_taken == is_right_to:
                return Verdict(True, [f"Right. {rule}"])
            return Verdict(False, [rule, insurance_reason(view, is_right_to)])

        return Asked(cell, question, judge, lambda is_answered: picture, go_on)

    def _ask_for_play(self, cell: ChartCell, file: ProgressFile, random: Random) -> Asked:
        hand = self._questions.deal(cell, random)

        def picture(is_answered: bool) -> Picture:
            charts = shown_charts(self._questions, file.progress, cell, is_answered)
            return Picture(
                hands=[("Dealer", [hand.up]), (f"You: {cell.row}", hand.hand.cards)],
                charts=charts,
                chart_in_use=[cell.row in chart for chart in charts].index(True),
            )

        question = play_question(make_view(hand.hand.cards, hand.up, self.rules))
        go_on = ACTION_OPTIONS[hand.answer]
        return Asked(cell, question, lambda played: self._judge(hand, played), picture, go_on)

    def _judge(self, hand: AskedHand, played: Action) -> Verdict:
        play = f"{with_capital(str(hand.cell))}: {hand.answer.value}."
        if played is hand.answer:
            return Verdict(True, [f"Right. {play}"])
        # One answer stands for the whole hand here, even where surrender comes before the peek.
        view = make_view(hand.hand.cards, hand.up, self.rules)._replace(is_before_peek=False)
        returns = returns_of(view)
        cost = max(returns[hand.answer] - returns[played], 0.0)
        lines = [f"{play} {_cost_in_words(played, cost)}", reason_for(view, hand.answer, played)]
        return Verdict(False, lines, cost, self._questions.sentence(hand))


def _cost_in_words(played: Action, cost: float) -> str:
    if not cost:
        return f"With these very cards, to {played.value} is no worse."
    if cost < 0.0005:
        share = "under 0.1%"
    elif cost < CLOSE:
        share = f"{cost:.1%}"
    elif cost < 1:
        share = f"{cost:.0%}"
    else:  # A double or a split can lose more than the first bet.
        return f"To {played.value} costs {cost:.1f} times your bet, on average."
    return f"To {played.value} costs {share} of your bet, on average."


def insurance_view(rules: Rules, random: Random) -> View:
    *cards, up = random_cards([10, random.randint(2, 10), ACE], random)
    return make_view(cards, up, rules)


def hands_in(view: View) -> list[tuple[str, list[Card]]]:
    return [("Dealer", [view.dealer_up]), ("You", list(view.hand.cards))]


def _in_one_line(view: View) -> str:
    return f"{card_names(view.hand.cards)} against {rank_and_suit(view.dealer_up)}?"


def play_question(view: View, stated: str = "") -> Question:
    """A count may be `stated` first."""
    options = [ACTION_OPTIONS[action] for action in view.legal]
    one_line = f"{_in_one_line(view)} {stated}".rstrip()
    return Question(f"{stated} What is your play?".lstrip(), options, one_line=one_line)


def insurance_question(view: View, stated: str = "") -> Question:
    text = f"{stated} Insurance?".lstrip()
    return yes_or_no(text, "insure", "no")._replace(one_line=f"{_in_one_line(view)} {text}")
