"""`--coach`: a word after each decision, and practice at keeping the count."""

import os
from collections.abc import Callable
from datetime import date
from functools import partial

from ..core.errors import InputError
from ..core.player import SURRENDER, Action, View, is_person
from ..core.rules import Rules
from ..core.seat import Seat
from ..core.table import Step
from ..play.extra import Extra
from ..play.table_game import TableGame
from ..players.spec import split_spec
from ..screen.cells import Notice
from ..screen.keys import ENTER
from ..screen.layout import SEAT_WIDTH
from ..screen.question import Option, Question, word_at_table
from ..strategy.basic import basic_action, basic_chart
from ..strategy.charts.sentence import row_sentence
from ..strategy.mistakes import Mistake, cell_of, play_name
from ..strategy.odds.modelled_rules import why_no_odds
from ..text.rules import why_no_luck
from ..text.width import WIDTH, clip, width
from ..text.words import listed
from .drill.answer_score import AnswerScore
from .drill.bets_lesson import ramp_sentence
from .drill.count_lesson import read_number
from .drill.learners_count import LearnersCount
from .drill.progress_file import ProgressFile
from .drill.strategy import USUAL_COUNTER, Strategy
from .reasons import (
    COUNT_CHANGES_NOTHING,
    COUNT_OVERRULES,
    OWN_STRATEGY,
    insurance_reason,
    is_clearly_better,
    reason_for,
)
from .review import JUDGES, Review

QUIZ_EVERY = 4  # Rounds.
QUIZ_OPTIONS = [Option("Enter", "skip", (ENTER,)), Option("X", "stop asking", ("x",), "stop")]
HI_LO_TAGS = [Option("2-6", "+1"), Option("10-A", "-1")]


class Coach(Extra):
    """It reviews each round of a match, and speaks only while it is switched on."""

    def __init__(self, game: TableGame) -> None:
        self._game = game
        self._told_of_problem: set[str] = set()
        self._strategies: dict[tuple[str, Rules], Strategy] = {}
        self._lost: set[str] = set()  # Strategies that could not be loaded.
        self._is_quizzing = False
        self._review: Review | None = None

    @property
    def _is_on(self) -> bool:
        match = self._game.match
        return match.is_coached and not (why_no_luck(match.rules) or why_no_odds(match.rules))

    def follow(self, step: Step) -> None:
        game = self._game
        if why_no_luck(game.match.rules):
            return
        may_speak = self._is_on and not game.replay.was_last_replayed
        if not self._review:
            self._review = Review(game.table, game.seats, self.strategy)
            if may_speak and not game.replay.is_replaying:
                self._remark_on_bets()
        self._review.follow(step)
        if may_speak:
            self._remark_on(step, self._review)

    def end_round(self) -> None:
        if self._review:
            self._review.close(is_wanted=self._game.match.is_reviewed)
        self._review = None

    def between_rounds(self) -> None:
        if self._is_on and self._game.has_person_at_table:
            self._quiz_if_due()

    def _strategy_for(self, spec: str) -> Strategy:
        key = spec, self._game.match.rules
        if key not in self._strategies:
            self._strategies[key] = Strategy(*key)
        return self._strategies[key]

    @property
    def strategy(self) -> Strategy | None:
        """Without one, the coach goes by the exact odds."""
        spec = self._game.match.strategy
        if not spec or spec in self._lost:
            return None
        try:
            return self._strategy_for(spec)
        except InputError:  # The people's match goes on, and the file may be back next time.
            self._lost.add(spec)
            path = split_spec(spec)[0]
            fate = "cannot be loaded" if os.path.exists(path) else "is missing"
            name = clip(os.path.basename(path), 28)
            self._game.tell(f"{name} {fate}, so the coach goes by the exact odds.")
            return None

    @property
    def _count(self) -> LearnersCount:
        return (self.strategy or self._strategy_for(USUAL_COUNTER)).count

    @property
    def _cards_carry_over(self) -> bool:
        return self._game.match.rules.penetration > 0

    def keys(self, view: View | None) -> list[Option]:
        """The keys that work at every question while the coach is on."""
        if not (self._is_on and self._cards_carry_over):
            return []
        return [Option("C", "count", ("c", "count"), self._show_count)]

    def _remark_on_bets(self) -> None:
        """In a knockout, the rising smallest bet overrules any ramp."""
        strategy, table = self.strategy, self._game.table
        if not (strategy and strategy.has_ramp) or self._game.match.smallest_bet:
            return
        people = [seat for seat in table.seats if is_person(seat.player)]
        errors = {seat.name: strategy.error_in_bet(table, seat) for seat in people}
        wrong = {clip(name, 12): error for name, error in errors.items() if error}
        if wrong:
            error = max(wrong.values(), key=lambda error: error.right)
            made = f", not {error.bet}" if len(wrong) == 1 else ""
            advice = f"at a {strategy.count.kind} of {error.at_count:+d}, bet {error.right}{made}."
            notice = Notice.wrong(f"{listed(list(wrong))}, {advice}", ramp_sentence(strategy))
            self._remark(notice)

    def _remark_on(self, step: Step, review: Review) -> None:
        happening, hand, detail = step
        if happening not in JUDGES or not is_person(hand.seat.player):
            return
        view, answer = detail
        mistake, score = review.last_mistake(), review.score_of(hand.seat)
        if not mistake:
            right = Notice.right(f"{clip(hand.seat.name, 20)}: {score.with_share()} so far.")
            self._remark(right, is_minor=True)
            return
        if happening == "insurance":
            reason, rule = self._reason_about_insurance(view, is_right_to=not answer), ""
        else:
            reason, rule = self._explain_play(hand.seat.name, view, answer, mistake)
        verdict = _verdict(hand.seat, view.rules, mistake, score)
        self._remark(Notice.wrong(verdict, reason)._replace(aside=rule))

    def _explain_play(
        self, name: str, view: View, played: Action, mistake: Mistake
    ) -> tuple[str, str]:
        """The reason, and the rule to remember. A miss of the chart also goes into the drill."""
        word = partial(word_at_table, view.rules)
        keeps_count = self.strategy is not None and self.strategy.keeps_count
        chart_play = play_name(view, basic_action(view))
        if self.strategy and mistake.better != chart_play:
            return COUNT_OVERRULES if keeps_count else OWN_STRATEGY, ""
        better = next(one for one in view.legal if play_name(view, one) == mistake.better)
        if keeps_count and not is_clearly_better(view, better, played):
            reason = COUNT_CHANGES_NOTHING  # At another count, their play may be right.
        else:
            reason = reason_for(view, better, played, word)
        if mistake.better == chart_play:
            rule = _rule_to_remember(view, word)
        else:
            rule = f"The chart says {word(chart_play)}, but the cards seen overrule it."
        problem = self._add_to_drill(name, view, mistake)
        return problem or reason, rule

    def _reason_about_insurance(self, view: View, is_right_to: bool) -> str:
        if is_right_to and self.strategy and self.strategy.keeps_count:
            return COUNT_OVERRULES
        return insurance_reason(view, is_right_to)

    def _remark(self, notice: Notice, is_minor: bool = False) -> None:
        """It goes at the next answer, so that it is never taken for a verdict on that one."""
        self._game.console.tell(notice._replace(seconds=0), "The coach", is_minor)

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
        count, seen = self._count, bytes(self._game.table.shoe.seen)
        true = "" if count.is_running else f", true count {count.exact(seen):+.1f}"
        self._tell_count(f"{count.title}: running count {count.running(seen):+d}{true}.")

    def _tell_count(self, text: str) -> None:
        """It goes at the next answer, because the next card would make it wrong."""
        self._game.console.tell(Notice([text], seconds=0), "The count")

    def _quiz_if_due(self) -> None:
        game, match = self._game, self._game.match
        if not (self._cards_carry_over and match.asks_count and match.rounds % QUIZ_EVERY == 0):
            return
        self._is_quizzing = True
        options = HI_LO_TAGS + QUIZ_OPTIONS if self._count.title == "Hi-Lo" else QUIZ_OPTIONS
        try:
            answer = game.ask(
                Question("What is the running count?", options, "number", read_number)
            )
        finally:
            self._is_quizzing = False
        if answer == "stop":
            match.asks_count = False
            game.tell("The coach will not ask again. C still shows the count.")
        elif answer is not None:
            count = self._count.running(bytes(game.table.shoe.seen))
            match.counts_asked += 1
            match.counts_right += answer == count
            verdict = "Right" if answer == count else "No"
            score = f"{match.counts_right} of {match.counts_asked} right so far"
            self._tell_count(f"{verdict}: the running count is {count:+d}. That is {score}.")


def _verdict(seat: Seat, rules: Rules, mistake: Mistake, score: AnswerScore) -> str:
    """One line. If it is long, the score is left out, and then the name is cut."""
    cost = mistake.cost * seat.bet
    units = f"{cost:.2f} units" if cost >= 0.005 else "under 0.01 units"
    better, played = word_at_table(rules, mistake.better), word_at_table(rules, mistake.played)
    advice = f", {mistake.situation}: {better}. To {played} costs {units}."
    room = WIDTH - len("✗ ")
    verdict = clip(seat.name, max(room - len(advice), SEAT_WIDTH)) + advice
    with_score = f"{verdict} Score: {score.right} of {score.answers}."
    return with_score if width(with_score) <= room else verdict


def _rule_to_remember(view: View, word: Callable[[str], str]) -> str:
    legal = view.legal
    if len(view.hand.cards) == 2 and not view.splits:  # The chart knows against which up cards.
        legal += (SURRENDER,)
    return row_sentence(basic_chart(view.rules), view.hand, legal, word)
