"""`--coach`: a word after each decision, and practice at keeping the count."""

import re
from datetime import date

from ..core.errors import InputError
from ..core.player import SURRENDER, View
from ..core.seat import Seat
from ..core.table import Step
from ..drill.answer_score import AnswerScore
from ..drill.progress_file import ProgressFile
from ..screen.cells import Notice
from ..screen.layout import SEAT_WIDTH
from ..strategy.basic import basic_action, basic_chart
from ..strategy.charts.sentence import row_sentence
from ..strategy.counting import KeptCount
from ..strategy.mistakes import Mistake, cell_of, play_name
from ..text.width import WIDTH, clip
from .display import Display

QUIZ_EVERY = 4  # Rounds.


class Coach:
    def __init__(self, display: Display, may_save: bool) -> None:
        self._display = display
        self._may_save = may_save
        self._told_of_problem: set[str] = set()
        self._count = KeptCount("hilo")
        self._cards_carry_over = display.table.rules.penetration > 0
        self._is_quizzing = False
        if self._cards_carry_over:
            display.services = {"c": ("count", self._show_count), **display.services}

    def leave(self) -> None:
        self._display.services.pop("c", None)

    def remark_on(self, step: Step, mistake: Mistake | None, score: AnswerScore) -> None:
        happening, hand, (view, _) = step
        if not mistake:
            right = Notice.right(f"{clip(hand.seat.name, 20)}: {score.with_share()} so far.")
            self._display.post(right, "The coach", is_minor=True)
            return
        reason = "Insurance needs over a third of the unseen cards to be tens."
        if happening == "decision":
            reason = _what_chart_says(view, mistake)
            reason = self._add_to_drill(hand.seat.name, view, mistake) or reason
        self._display.post(Notice.wrong(_verdict(hand.seat, mistake, score), reason), "The coach")

    def _add_to_drill(self, name: str, view: View, mistake: Mistake) -> str | None:
        """Return what went wrong, if anything did, the first time that it does."""
        if not self._may_save or name in self._told_of_problem:
            return None
        try:
            file = ProgressFile(name, view.rules)
        except InputError:
            problem: str | None = "This mistake cannot go to your drill. The drill will say why."
        else:
            with file.changing() as progress:
                progress.add_miss(cell_of(view), mistake.cost, date.today())
            problem = file.problem
        if problem:
            self._told_of_problem.add(name)
        return problem

    def _show_count(self) -> None:
        if self._is_quizzing:
            self._display.tell("No looking it up during the question.")
            return
        table = self._display.table
        seen = bytes(table.shoe.seen)
        count = self._count.running_count(seen)
        true = self._count.true_count(seen, table.rules)
        notice = f"Hi-Lo: running count {count:+d}, true count {true:+.1f}."
        self._display.tell(notice, "The count")

    def quiz_if_due(self) -> None:
        scoreboard = self._display.scoreboard
        if self._cards_carry_over and scoreboard.asks_count and scoreboard.rounds % QUIZ_EVERY == 0:
            self._is_quizzing = True
            try:
                self._quiz()
            finally:
                self._is_quizzing = False

    def _quiz(self) -> None:
        display, scoreboard = self._display, self._display.scoreboard
        keys = {"2-6": "+1", "10-A": "-1", "Enter": "skip", "X": "stop asking"}
        hint = ""
        while typed := display.ask_number("What is the running count?", keys, hint=hint):
            if typed == "x":
                scoreboard.asks_count = False
                display.tell("The coach will not ask again. C still shows the count.")
                return
            if re.fullmatch(r"[-+]?\d{1,8}", typed):
                count = self._count.running_count(bytes(display.table.shoe.seen))
                scoreboard.counts_asked += 1
                scoreboard.counts_right += int(typed) == count
                verdict = "Right" if int(typed) == count else "No"
                score = f"{scoreboard.counts_right} of {scoreboard.counts_asked} right so far"
                display.tell(f"{verdict}: the running count is {count:+d}. That is {score}.")
                return
            hint = f"'{clip(typed, 30)}' is not a count: type one such as 3 or -2."


def _verdict(seat: Seat, mistake: Mistake, score: AnswerScore) -> str:
    """One line. If it is long, the name is cut, and then the share right is left out."""
    cost = mistake.cost * seat.bet
    units = f"{cost:.2f} units" if cost >= 0.005 else "under 0.01 units"
    advice = f", {mistake.situation}: {mistake.better}. To {mistake.played} costs {units}."
    share = f" {score.percent}% right."
    room = WIDTH - len("✗ ") - len(advice)
    if room - len(share) < SEAT_WIDTH:
        share = ""
    return clip(seat.name, max(room - len(share), SEAT_WIDTH)) + advice + share


def _what_chart_says(view: View, mistake: Mistake) -> str:
    chart_play = play_name(view, basic_action(view))
    if chart_play != mistake.better:
        return f"The chart says {chart_play}, but the cards seen overrule it."
    legal = view.legal
    if len(view.hand.cards) == 2 and not view.splits:  # The chart knows against which up cards.
        legal += (SURRENDER,)
    return row_sentence(basic_chart(view.rules), view.hand, legal)
