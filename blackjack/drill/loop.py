"""The drill of basic strategy: show a hand, take one key, and say whether it was right."""

from datetime import date
from random import Random

from ..core.cards import rank_and_suit
from ..core.player import Action
from ..play.human import ACTIONS, answers_to
from ..screen.cells import Notice
from ..screen.console import Console
from ..screen.drill import DrillScreen
from ..screen.keys import ENTER, ESCAPE
from ..screen.plain import PlainConsole
from ..screen.rules_page import rules_page
from ..system.output import say
from ..text.cards import card_names
from ..text.rules import heading
from ..text.width import clip
from .answer_score import AnswerScore
from .progress_file import ProgressFile
from .questions import Question, Questions
from .report import LETTERS, mastered_so_far, shown_charts
from .schedule import next_cell

ENDS = (ESCAPE, ".")


class Drill:
    def __init__(
        self, questions: Questions, file: ProgressFile, console: Console, random: Random
    ) -> None:
        self._questions = questions
        self._file = file
        self._console = console
        self._random = random
        self._verdict = Notice()  # On the last answer.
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

    def _ask(self, question: Question) -> Action | None:
        answers = answers_to({action: ACTIONS[action] for action in question.legal})
        keys = {LETTERS[action]: action.value for action in question.legal}
        keys |= {"?": "rules", "Esc": "back", "Q": "quit"}
        refusal = ""
        while True:
            if isinstance(self._console, PlainConsole):
                cards = card_names(question.hand.cards)
                typed = self._console.read_key([f"{cards} against {rank_and_suit(question.up)}?"])
            else:
                prompt = f"What is your play? {refusal}"
                typed = self._console.ask(self._screen(question).scene(prompt, keys))
            if typed in answers or typed in ENDS:
                return answers.get(typed)
            if typed == "?":
                self._console.page(rules_page(self._questions.rules))
            else:
                refusal = self._console.refuse(typed)

    def _judge(self, question: Question, played: Action) -> None:
        self.score.add(played is question.answer)
        play = f"{str(question.cell).capitalize()}: {question.answer.value}."
        if played is question.answer:
            self._verdict = Notice.right(f"Right. {play}")
            with self._file.changing() as progress:
                progress.add_right_answer(question.cell, date.today())
        else:
            cost = self._questions.cost(question, played)
            sentence = self._questions.sentence(question)
            self._verdict = Notice.wrong(f"{play} {_cost_in_words(played, cost)}", sentence)
            with self._file.changing() as progress:
                progress.add_wrong_answer(question.cell, cost, date.today())
        if self._console.is_text:
            say([self._verdict.on_one_line()])
            if self._file.problem:
                say([self._file.problem])

    def _has_read_verdict(self, question: Question) -> bool:
        """The missed hand stays up until its right key is pressed. False if the learner leaves."""
        if self._console.is_text:
            return True
        letter = LETTERS[question.answer]
        prompt = f"Press {letter} to go on. This hand will come back soon."
        keys = {letter: question.answer.value, "Esc": "back", "Q": "quit"}
        scene = self._screen(question, is_answered=True).scene(prompt, keys)
        accepted = [*answers_to({question.answer: ACTIONS[question.answer]}), ENTER, " ", *ENDS]
        typed = self._console.ask(scene)
        while typed not in accepted:
            typed = self._console.ask(scene)
        self._verdict = Notice()  # Its sentence might answer the next question.
        return typed not in ENDS

    def _screen(self, question: Question, is_answered: bool = False) -> DrillScreen:
        cell, progress = question.cell, self._file.progress
        charts = shown_charts(self._questions, progress, cell, is_answered)
        return DrillScreen(
            title=f"Drill for {clip(self._file.name, 12)}: {self.score}",
            score=mastered_so_far(self._questions, progress),
            rules=self._questions.rules,
            hands=[("Dealer", [question.up]), (f"You: {cell.row}", question.hand.cards)],
            verdict=self._verdict,
            charts=charts,
            chart_in_use=[cell.row in chart for chart in charts].index(True),
            problem=self._file.problem,
        )


def _cost_in_words(played: Action, cost: float) -> str:
    if not cost:
        return f"To {played.value} works only with these very cards."
    amount = f"{100 * cost:.1f}" if cost >= 0.0005 else "under 0.1"
    return f"To {played.value} costs {amount} in every 100 bet."
