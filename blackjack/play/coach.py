"""`--coach`: a word after each decision, and practice at keeping the count."""

import re
from datetime import date

from ..core.errors import InputError
from ..core.player import SURRENDER, View, is_person
from ..core.seat import Seat
from ..core.table import Step
from ..drill.answer_score import AnswerScore
from ..drill.progress_file import ProgressFile
from ..screen.cells import Notice
from ..screen.keys import ENTER
from ..screen.layout import SEAT_WIDTH
from ..screen.question import Option, Question
from ..strategy.basic import basic_action, basic_chart
from ..strategy.charts.sentence import row_sentence
from ..strategy.counting import KeptCount
from ..strategy.mistakes import Mistake, cell_of, play_name
from ..text.width import WIDTH, clip
from .asking import ask
from .review import JUDGES, Review
from .table_game import TableGame

QUIZ_EVERY = 4  # Rounds.


def _read_count(typed: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,8}", typed):
        raise InputError(f"'{clip(typed, 30)}' is not a count: type one such as 3 or -2.")
    return int(typed)


QUIZ_OPTIONS = [
    Option("2-6", "+1"),
    Option("10-A", "-1"),
    Option("Enter", "skip", (ENTER,)),
    Option("X", "stop asking", ("x",), "stop"),
]
QUIZ = Question("What is the running count?", QUIZ_OPTIONS, "number", _read_count)


class Coach:
    def __init__(self, game: TableGame) -> None:
        self._game = game
        self._told_of_problem: set[str] = set()
        self._count = KeptCount("hilo")
        self._is_quizzing = False

    @property
    def _cards_carry_over(self) -> bool:
        return self._game.match.rules.penetration > 0

    def options(self) -> list[Option]:
        """The keys that work at every question while the coach is on."""
        if not self._cards_carry_over:
            return []
        return [Option("C", "count", ("c", "count"), self._show_count)]

    def remark_on(self, step: Step, review: Review) -> None:
        happening, hand, detail = step
        if happening not in JUDGES or not is_person(hand.seat.player):
            return
        view, _ = detail
        console = self._game.console
        mistake, score = review.last_mistake(), review.score_of(hand.seat)
        if not mistake:
            right = Notice.right(f"{clip(hand.seat.name, 20)}: {score.with_share()} so far.")
            console.tell(right, "The coach", is_minor=True)
            return
        reason = "Insurance needs over a third of the unseen cards to be tens."
        if happening == "decision":
            reason = _what_chart_says(view, mistake)
            reason = self._add_to_drill(hand.seat.name, view, mistake) or reason
        console.tell(Notice.wrong(_verdict(hand.seat, mistake, score), reason), "The coach")

    def _add_to_drill(self, name: str, view: View, mistake: Mistake) -> str | None:
        """Return what went wrong, if anything did, the first time that it does."""
        if not self._game.options.may_save or name in self._told_of_problem:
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
            self._game.tell("No looking it up during the question.")
            return
        table = self._game.table
        seen = bytes(table.shoe.seen)
        count = self._count.running_count(seen)
        true = self._count.true_count(seen, table.rules)
        text = f"Hi-Lo: running count {count:+d}, true count {true:+.1f}."
        self._game.console.tell(Notice([text]), "The count")

    def quiz_if_due(self) -> None:
        game, match = self._game, self._game.match
        if not (self._cards_carry_over and match.asks_count and match.rounds % QUIZ_EVERY == 0):
            return
        self._is_quizzing = True
        answer = ask(game, QUIZ)
        self._is_quizzing = False
        if answer == "stop":
            match.asks_count = False
            game.tell("The coach will not ask again. C still shows the count.")
        elif answer is not None:
            count = self._count.running_count(bytes(game.table.shoe.seen))
            match.counts_asked += 1
            match.counts_right += answer == count
            verdict = "Right" if answer == count else "No"
            score = f"{match.counts_right} of {match.counts_asked} right so far"
            game.tell(f"{verdict}: the running count is {count:+d}. That is {score}.")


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
