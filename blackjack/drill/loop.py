"""The drill of basic strategy: show a hand, take one key, and say whether it was right."""

from datetime import date
from random import Random

from ..core.cards import rank_and_suit
from ..core.player import Action
from ..screen.action_keys import ACTION_OPTIONS
from ..screen.cells import Notice
from ..screen.console import Console
from ..screen.drill import DrillScreen
from ..screen.keys import ENTER, ESCAPE
from ..screen.question import Option, Question
from ..screen.rules_page import rules_page
from ..system.output import say
from ..text.cards import card_names
from ..text.rules import heading
from ..text.width import clip
from .answer_score import AnswerScore
from .progress_file import ProgressFile
from .questions import AskedHand, Questions
from .report import LETTERS, mastered_so_far, shown_charts
from .schedule import next_cell

BACK = Option("Esc", "back", (ESCAPE, "."))
RULES = Option("?", "rules", ("?",), "rules")


class Drill:
    def __init__(
        self, questions: Questions, file: ProgressFile, console: Console, random: Random
    ) -> None:
        self._questions = questions
        self._file = file
        self._console = console
        self._random = random
        self.score = AnswerScore()

    def run(self) -> None:
        """Ask until Escape is pressed. Q raises `Leave`, as it does at the table."""
        if self._console.is_text:
            keys = ", ".join(f"{letter} {action.value}" for action, letter in LETTERS.items())
            say([*heading(self._questions.rules), f"Answer {keys}.", "Q quits, and . goes back."])
        while True:
            cell = next_cell(self._questions, self._file.progress, date.today(), self._random)
            question = self._questions.deal(cell, self._random)
            played = self._ask(question)
            if not played:
                return
            self._judge(question, played)
            if played is not question.answer and not self._has_read_verdict(question):
                return

    def _ask(self, hand: AskedHand) -> Action | None:
        options = [ACTION_OPTIONS[action] for action in hand.legal]
        one_line = f"{card_names(hand.hand.cards)} against {rank_and_suit(hand.up)}?"
        question = Question("What is your play?", [*options, RULES, BACK], one_line=one_line)
        while True:
            answer: Action | str | None = self._console.ask(question, self._screen(hand).scene())
            if not isinstance(answer, str):
                return answer
            self._console.page(rules_page(self._questions.rules))

    def _judge(self, question: AskedHand, played: Action) -> None:
        self.score.add(played is question.answer)
        play = f"{str(question.cell).capitalize()}: {question.answer.value}."
        if played is question.answer:
            verdict = Notice.right(f"Right. {play}")
            with self._file.changing() as progress:
                progress.add_right_answer(question.cell, date.today())
        else:
            cost = self._questions.cost(question, played)
            sentence = self._questions.sentence(question)
            verdict = Notice.wrong(f"{play} {_cost_in_words(played, cost)}", sentence)
            with self._file.changing() as progress:
                progress.add_wrong_answer(question.cell, cost, date.today())
        self._console.tell(verdict._replace(seconds=0))  # It might answer the next question.
        if self._console.is_text and self._file.problem:
            say([self._file.problem])

    def _has_read_verdict(self, hand: AskedHand) -> bool:
        """The missed hand stays up until its right key is pressed. False if the learner leaves."""
        if self._console.is_text:
            return True
        right = ACTION_OPTIONS[hand.answer]
        options = [right, Option(typed=(ENTER, " "), answer=True), BACK]
        question = Question(f"Press {right.key} to go on. This hand will come back soon.", options)
        return bool(self._console.ask(question, self._screen(hand, is_answered=True).scene()))

    def _screen(self, question: AskedHand, is_answered: bool = False) -> DrillScreen:
        cell, progress = question.cell, self._file.progress
        charts = shown_charts(self._questions, progress, cell, is_answered)
        return DrillScreen(
            title=f"Drill for {clip(self._file.name, 12)}: {self.score}",
            score=mastered_so_far(self._questions, progress),
            rules=self._questions.rules,
            hands=[("Dealer", [question.up]), (f"You: {cell.row}", question.hand.cards)],
            charts=charts,
            chart_in_use=[cell.row in chart for chart in charts].index(True),
            problem=self._file.problem,
        )


def _cost_in_words(played: Action, cost: float) -> str:
    if not cost:
        return f"To {played.value} works only with these very cards."
    amount = f"{100 * cost:.1f}" if cost >= 0.0005 else "under 0.1"
    return f"To {played.value} costs {amount} in every 100 bet."
