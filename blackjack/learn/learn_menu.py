"""The menu's page for a learner: their table, and the steps from the first hand to the test."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random
from typing import Any

from ..core.errors import InputError
from ..core.rules import CASINO, LAB, MAX_DECKS, PRESETS, Rules
from ..core.seed import seed_or_new
from ..play.match.match import Match
from ..play.match.setup import SeatSetup, Setup
from ..play.table_game import TableGame, TableOptions
from ..screen.cells import Bar, Scene
from ..screen.layout import bar_cells
from ..screen.menu import ActionLine, ChoiceLine, Group, Line, Menu
from ..strategy.counting import SYSTEMS
from ..text.width import clip, paragraph
from ..text.words import with_capital
from .drill.learner import Learner
from .drill.lesson import Lesson
from .drill.loop import Drill
from .drill.marks_report import STEPS
from .drill.progress import ABOUT_MASTERED, PLAYS
from .drill.strategy import FIRST_STRATEGY, USUAL_COUNTER
from .readiness_test import ReadinessTest

TABLE, STEPS_GROUP, GAME = Group("Your table"), Group("The steps, in order"), Group("")
# For each field of the rules: a label, a question, and the words for False and for True.
RULE_LINES = {
    "hit_soft_17": ("Soft 17", "What does the dealer do on a soft 17?", "stands", "hits"),
    "surrender": ("Surrender", "May you give up a hand for half your bet?", "no", "yes"),
    "double_after_split": ("Double after split", "May you double a split hand?", "no", "yes"),
}
STRATEGIES = {"basic": "basic"} | {name: f"{name}:deviations=best" for name in SYSTEMS}
PAGE_ROWS, PAGE_WIDTH = 20, 76


class LearnMenu(Menu):
    example = '"Decks 2", "Basic" or "Test"'

    def __init__(
        self, name: str, game: TableGame, on_closing_lines: Callable[[str, list[str]], None]
    ) -> None:
        """Each drill or test that is taken gives its title and its lines to `on_closing_lines`."""
        self._on_closing_lines = on_closing_lines
        self.title = f"Learn, for {clip(name, 20)}"
        self._game = game
        self._console = game.console
        self._learner = Learner.as_last_time(name, game.options.may_save)
        self._lessons: dict[str, Lesson | str] = {}  # Or else why there is no such lesson.
        self._strategies = dict(STRATEGIES)
        if self._learner.choice.strategy not in STRATEGIES.values():
            self._strategies["your own"] = self._learner.choice.strategy
        self.wanted_match: Match | None = None  # It is to be dealt when this page closes.

    @property
    def closing_label(self) -> str:
        return "done"

    def lines(self) -> list[Line]:
        steps = [self._step_line(topic) for topic in STEPS]
        prompt = "Start a game of your own, with the coach?"
        play = ActionLine(GAME, "Game", prompt, "Play at your table", self._start_game)
        return [*self._table_lines(), self._strategy_line(), *steps, self._test_line(), play]

    def close(self) -> None:
        super().close()  # First, so that a damaged file cannot keep anyone here.
        self._learner.remember()

    def _choose(self, rules: Rules | None = None, strategy: str | None = None) -> None:
        self._learner = self._learner.choosing(rules, strategy)
        self._lessons = {}

    def _set_rule(self, field: str, value_of: Callable[[str], Any], choice: str) -> None:
        self._choose(replace(self._learner.rules, **{field: value_of(choice)}))

    def _table_lines(self) -> list[Line]:
        rules = self._learner.rules

        def change_preset(name: str) -> None:
            self._choose(PRESETS[name])

        decks = [str(number) for number in range(1, MAX_DECKS + 1)]
        set_decks = partial(self._set_rule, "decks", int)
        presets = [CASINO.name, LAB.name]
        lines: list[Line] = [
            ChoiceLine(TABLE, "Rules", "Which rules?", rules.name, change_preset, presets),
            ChoiceLine(TABLE, "Decks", "How many decks?", str(rules.decks), set_decks, decks),
        ]
        for field, (label, prompt, *words) in RULE_LINES.items():
            if rules.uses(field):
                change = partial(self._set_rule, field, words[True].__eq__)
                lines.append(
                    ChoiceLine(TABLE, label, prompt, words[getattr(rules, field)], change, words)
                )
        return lines

    def _strategy_line(self) -> Line:
        spec = self._learner.choice.strategy
        (name,) = [name for name, one in self._strategies.items() if one == spec]
        notes = {USUAL_COUNTER: "the usual count", "basic": "no counting"}
        note = spec if name == "your own" else notes.get(spec, "")

        def change(name: str) -> None:
            self._choose(strategy=self._strategies[name])

        prompt = "Will you count cards? With basic, you need only the first step and the test."
        return ChoiceLine(TABLE, "Strategy", prompt, name, change, list(self._strategies), note)

    def _lesson(self, topic: str) -> Lesson | str:
        if topic not in self._lessons:
            try:
                self._lessons[topic] = self._learner.lesson(None if topic == "chart" else topic)
            except InputError as error:
                self._lessons[topic] = with_capital(str(error))
        return self._lessons[topic]

    def _step_line(self, topic: str) -> Line:
        label = STEPS[topic]
        run = partial(self._practise, topic)
        return ActionLine(
            STEPS_GROUP, label, f"Practise {label.lower()}?", self._how_far(topic), run
        )

    def _how_far(self, topic: str) -> str:
        try:
            progress, strategy = self._learner.file.progress, self._learner.strategy
        except InputError:
            return "Press Enter to see what is wrong"
        if topic != "chart" and not strategy.keeps_count:
            return "not needed"
        if topic == "plays" and PLAYS not in progress.scores:  # Indices take a while to work out.
            return "not started, 0 due"
        lesson = self._lesson(topic)
        if isinstance(lesson, str):
            return "not needed"
        due = progress.due(lesson.that_matter, date.today())
        return f"{lesson.standing(progress)}, {len(due)} due"

    def _practise(self, topic: str) -> None:
        only_bar = Scene(lambda room, bar: bar_cells(bar, room.columns))
        self._console.show(only_bar, Bar("Getting the questions ready..."))
        lesson = self._lesson(topic)
        if isinstance(lesson, str):
            raise InputError(lesson)
        self._learner.remember()
        self._introduce(STEPS[topic], [*lesson.introduction(), ABOUT_MASTERED])
        drill = Drill(lesson, self._learner.file, self._console)
        try:
            drill.run(Random())
        finally:
            self._on_closing_lines(STEPS[topic], drill.closing_lines())

    def _introduce(self, title: str, paragraphs: list[str]) -> None:
        lines = [line for text in paragraphs for line in ["", *paragraph(text, PAGE_WIDTH)]]
        self._console.page([title, *lines], "Any key starts.")

    def _test_line(self) -> Line:
        try:
            last = self._learner.file.progress.last_test
        except InputError:
            last = None
        about = "not taken"
        if last:
            about = f"{'ready' if last.is_ready else 'not ready'} on {last.day}"
        return ActionLine(
            STEPS_GROUP, "Test", "Are you ready for a casino?", about, self._take_test
        )

    def _take_test(self) -> None:
        self._learner.remember()
        options = TableOptions(seed_or_new(None), delay=self._game.options.delay)
        test = ReadinessTest(self._learner, self._console, options)
        self._introduce("The test", test.introduction())
        try:
            test.run()
        finally:
            lines = test.closing_lines()
            self._on_closing_lines("The test", lines)
        for start in range(0, len(lines), PAGE_ROWS):
            self._console.page(["Your test", *lines[start : start + PAGE_ROWS]], "Any key goes on.")

    def _start_game(self) -> None:
        learner = self._learner
        self.close()
        match = Match(Setup((SeatSetup(learner.name),), learner.rules, is_coached=True))
        if learner.choice.strategy != FIRST_STRATEGY:
            match.strategy = learner.choice.strategy
        self.wanted_match = match
