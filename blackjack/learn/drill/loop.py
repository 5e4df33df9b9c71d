"""Every drill's loop: ask a question, say whether the answer was right, and keep the progress."""

from datetime import date
from random import Random
from typing import Any

from ...screen.cells import Notice
from ...screen.console import Console
from ...screen.keys import ENTER, ESCAPE
from ...screen.question import Option, Question
from ...screen.rules_page import rules_page
from ...text.output import say
from ...text.width import clip, paragraph
from .answer_score import AnswerScore
from .lesson import Asked, Lesson
from .progress import ABOUT_MASTERED, Answered
from .progress_file import ProgressFile
from .screen import DrillScreen

BACK = Option("Esc", "back", (ESCAPE, "."), "back")
UNDO = Option("U", "undo", ("u", "undo"), "undo")
CHART = Option("C", "chart", ("c", "chart"), "chart")
RULES = Option("?", "rules", ("?",), "rules")
KEYS = "C shows the chart, U takes back your last answer, . goes back and Q quits."
REPORT_EVERY = 20  # Answers.
NOTHING_DUE = "Nothing is due."


class Drill:
    def __init__(self, lesson: Lesson, file: ProgressFile, console: Console) -> None:
        self._lesson = lesson
        self._file = file
        self._console = console
        self._last: tuple[Asked, Answered] | None = None
        self._has_said_nothing_due = False
        self._were_right: list[bool] = []  # For each answer so far.

    @property
    def score(self) -> AnswerScore:
        return AnswerScore(len(self._were_right), sum(self._were_right))

    def run(self, random: Random, questions: int | None = None) -> None:
        """Ask so many, or until Escape is pressed. Q raises `Leave`, as it does at the table."""
        if self._console.is_text:
            say([*self._lesson.instructions(), KEYS])
        for asked in self._lesson.questions(self._file, self._console, random):
            self._say_if_nothing_is_due()
            if not self._get_answer_to(asked) or self.score.answers == questions:
                return

    def _get_answer_to(self, asked: Asked) -> bool:
        """An answer that is taken back is asked for again first. False if the learner leaves."""
        waiting = [asked]
        while waiting:
            answer = self._ask(waiting[-1], waiting[-1].question)
            if answer not in ("back", "undo"):
                answer = self._judge(waiting.pop(), answer)
            if answer == "back":
                return False
            if answer == "undo":
                waiting += self._take_back()
        return True

    def _ask(self, asked: Asked, question: Question, is_answered: bool = False) -> Any:
        undo = UNDO if self._last else UNDO._replace(key="")
        question = question._replace(options=[*question.options, CHART, undo, BACK, RULES])
        while True:
            answer = self._console.ask(question, self._screen(asked, is_answered).scene())
            if answer == "chart":
                self._console.page(self._lesson.chart())
            elif answer == "rules":
                self._console.page(rules_page(self._lesson.rules, is_drill=True))
            else:
                return answer

    def _judge(self, asked: Asked, answer: object) -> Any:
        """Return what the learner asks for while a miss is up, if anything."""
        is_right, lines, cost, rule = asked.judge(answer)
        self._were_right.append(is_right)
        with self._file.changing() as progress:
            self._last = asked, progress.add_answer(asked.cell, is_right, cost, date.today())
        notice = Notice.right(*lines) if is_right else Notice.wrong(*lines)
        notice = notice._replace(seconds=0, aside=rule)  # It might answer the next question.
        report = self._report_if_due()
        if self._console.is_text:
            self._console.tell(notice)
            for line in filter(None, (self._file.problem, report)):
                say([line])
        elif is_right or not asked.go_on:
            self._console.tell(notice._replace(aside=report))
        else:
            self._console.tell(notice)
            text = f"Press {asked.go_on.key} to go on. This will come back soon."
            options = [asked.go_on, Option(typed=(ENTER, " "))]
            wish = self._ask(asked, Question(text, options), is_answered=True)
            if report:
                self._console.tell(Notice([report], seconds=0))
            return wish
        return None

    def _report_if_due(self) -> str:
        if len(self._were_right) % REPORT_EVERY:
            return ""
        right = sum(self._were_right[-REPORT_EVERY:])
        report = f"You got {right} of your last {REPORT_EVERY} right"
        before = self._were_right[-2 * REPORT_EVERY : -REPORT_EVERY]
        if before:
            report += f" ({sum(before)} before)"
        return f"{report}. Now is a good time for a break."

    def _take_back(self) -> list[Asked]:
        """Return the question that is to be asked again, if there is one."""
        if not self._last:
            self._console.tell(Notice(["There is no answer to take back."], seconds=0))
            return []
        (asked, answered), self._last = self._last, None
        self._were_right.pop()
        with self._file.changing() as progress:
            progress.take_back(answered)
        self._console.tell(Notice(["That answer is taken back. Here it is again."], seconds=0))
        return [asked]

    @property
    def _is_nothing_due(self) -> bool:
        progress, cells = self._file.progress, self._lesson.that_matter
        return progress.mastered(cells) == len(cells) and not progress.due(cells, date.today())

    def _say_if_nothing_is_due(self) -> None:
        """A window always shows it."""
        if self._console.is_text and self._is_nothing_due and not self._has_said_nothing_due:
            self._has_said_nothing_due = True
            say([f"{NOTHING_DUE} You can stop for today, or go on for extra practice."])

    def _screen(self, asked: Asked, is_answered: bool) -> DrillScreen:
        lesson, file = self._lesson, self._file
        standing = lesson.standing(file.progress)
        if self._is_nothing_due:
            standing += f". {NOTHING_DUE}"
        title = f"{lesson.title} for {clip(file.name, 12)}: {self.score}"
        return DrillScreen(title, standing, lesson.rules, asked.picture(is_answered), file.problem)

    def closing_lines(self) -> list[str]:
        if not self.score.answers:
            return []
        standing = self._lesson.standing(self._file.progress)
        lines = [f"You got {self.score.with_share()}.", f"You have {standing}."]
        if self._is_nothing_due:
            lines[-1] += f" {NOTHING_DUE}"
        if self._console.is_text:  # A window has said it already.
            lines.append(ABOUT_MASTERED)
        return lines + paragraph(self._file.problem or "")
