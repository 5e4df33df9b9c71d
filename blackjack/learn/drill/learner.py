"""One learner, with the table and the strategy that they chose last."""

from functools import cached_property

from ...core.rules import CASINO, Rules
from ...players.lookup import with_full_path
from .bets_lesson import BetsLesson
from .chart_lesson import ChartLesson
from .count_lesson import CountLesson
from .lesson import Lesson
from .plays_lesson import PlaysLesson
from .progress import Choice
from .progress_file import ProgressFile, latest_choice
from .questions import Questions
from .strategy import FIRST_STRATEGY, USUAL_COUNTER, Strategy

FIRST_CHOICE = Choice(0, CASINO, FIRST_STRATEGY)


class Learner:
    def __init__(self, name: str, choice: Choice, may_save: bool = True) -> None:
        self.name = name
        self.choice = choice
        self._may_save = may_save

    @classmethod
    def as_last_time(cls, name: str, may_save: bool = True) -> "Learner":
        return cls(
            name, latest_choice(name, FIRST_STRATEGY, USUAL_COUNTER) or FIRST_CHOICE, may_save
        )

    def choosing(self, rules: Rules | None = None, strategy: str | None = None) -> "Learner":
        strategy = self.choice.strategy if strategy is None else strategy
        choice = Choice(self.choice.number, rules or self.rules, strategy)
        return Learner(self.name, choice, self._may_save)

    @property
    def rules(self) -> Rules:
        return self.choice.rules

    @cached_property
    def file(self) -> ProgressFile:
        return ProgressFile(self.name, self.rules, self._may_save)

    @cached_property
    def strategy(self) -> Strategy:
        return Strategy(self.choice.strategy, self.rules)

    def remember(self) -> None:
        """Choices are numbered, not timed, so that a wrong clock cannot fix one for ever."""
        latest = Learner.as_last_time(self.name).choice
        choice = Choice(latest.number, self.rules, with_full_path(self.choice.strategy))
        if choice != latest:
            with self.file.changing() as progress:
                progress.choice = choice._replace(number=latest.number + 1)

    def questions(self, topic: str | None = None) -> Questions:
        return Questions(self.rules, topic, self.strategy.chart_action)

    def _insurance(self, topic: str | None) -> Strategy | None:
        """A counter learns it among the index plays, and anyone else with the whole chart."""
        return self.strategy if topic is None and self.strategy.has_fixed_insurance else None

    def lesson(self, topic: str | None, delay: float | None = None) -> Lesson:
        """Raise InputError if this table or this strategy has no such lesson."""
        if topic == "count":
            return CountLesson(self.strategy, delay)
        if topic == "bets":
            return BetsLesson(self.strategy)
        if topic == "plays":
            return PlaysLesson(self.strategy)
        return ChartLesson(self.questions(topic), self._insurance(topic))
