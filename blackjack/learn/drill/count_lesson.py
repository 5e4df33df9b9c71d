"""The lesson of counting: flash half a deck, and ask for the running count and the true count."""

import re
import sys
import time
from collections.abc import Callable, Generator, Iterator
from random import Random

from ...core.cards import DECK
from ...core.errors import InputError
from ...core.shoe import Shoe
from ...screen.console import Console
from ...screen.question import Option, Question
from ...text.output import is_terminal, say
from ...text.width import clip, paragraph
from .answer_score import AnswerScore
from .card_flasher import CardFlasher
from .lesson import Asked, Lesson, Verdict
from .progress import DECKS_LEFT, RUNNING_COUNT, TRUE_COUNT, DrillProgress
from .progress_file import ProgressFile
from .screen import Picture, tray_lines
from .strategy import Strategy

HALF_DECK = len(DECK) // 2
UNEVEN_HALVES = range(18, 36, 2)  # So that the decks left cannot be had by counting the pauses.
STEADY_AFTER = 5  # Right running counts, once that cell is mastered.


class CountLesson(Lesson):
    title = "Counting drill"
    thing = "skill"

    def __init__(self, strategy: Strategy, delay: float | None = None) -> None:
        self.rules = strategy.rules
        self._count = count = strategy.count
        self._delay = delay
        self._running = f"{RUNNING_COUNT}: {count.title}"
        self._true = f"{TRUE_COUNT}: {count.title}"
        self._decks = f"{DECKS_LEFT}: tray"
        self.that_matter = [self._running]
        if count.is_divided_by_decks:
            self.that_matter = [self._running, self._true, self._decks]

    def introduction(self) -> list[str]:
        running = f"The running count starts at {self._count.start} after a shuffle. Each card adds"
        paragraphs = [f"{running} its tag. {self._count.tags_in_words()}"]
        if self._count.is_divided_by_decks:
            paragraphs.append(
                "The true count is the running count divided by the decks that are left, so 6"
                " with 3 decks left is 2. The higher it is, the better for you."
            )
        return paragraphs

    def instructions(self) -> list[str]:
        return paragraph(self._count.tags_in_words())

    def chart(self) -> list[str]:
        return ["The tags", "", *paragraph(self._count.tags_in_words())]

    def _is_steady(self, progress: DrillProgress) -> bool:
        right = progress.scores.get(RUNNING_COUNT, AnswerScore()).right
        return right >= STEADY_AFTER and progress.mastered([self._running]) == 1

    def questions(self, file: ProgressFile, console: Console, random: Random) -> Iterator[Asked]:
        self._file, self._console = file, console
        self._flasher = CardFlasher(console, self.rules, self.introduction(), self._delay)
        while True:
            shoe = Shoe(self.rules, random)
            self._flasher.add_news(
                f"This is a new shoe, so the count starts at {self._count.start}."
            )
            for _ in range(self.rules.decks):
                if not (yield from self._one_deck(shoe, self._is_steady(file.progress), random)):
                    return

    def _one_deck(
        self, shoe: Shoe, is_steady: bool, random: Random
    ) -> Generator[Asked, None, bool]:
        """Return False if the learner leaves."""
        self._seconds, self._is_faultless = 0.0, True
        first = random.choice(UNEVEN_HALVES) if is_steady else HALF_DECK
        for size in (first, len(DECK) - first):
            at_a_time = 2 if is_steady else 1
            if not self._flasher.wait_until_ready(size, at_a_time):
                return False
            start = time.monotonic()
            self._flasher.flash([shoe.draw() for _ in range(size)], at_a_time)
            seen = bytes(shoe.seen)
            yield self._ask_running_count(seen, start)
            if shoe.loose and self._count.is_divided_by_decks:
                if is_steady:
                    yield self._ask_decks_left(seen)
                yield self._ask_true_count(seen)
        self._time_deck()
        return True

    def _ask_running_count(self, seen: bytes, start: float) -> Asked:
        running = self._count.running(seen)

        def judge(answer: float) -> Verdict:
            self._seconds += time.monotonic() - start
            self._is_faultless &= answer == running
            return _verdict(answer == running, f"The running count is {running:+d}.")

        return self._asked(self._running, "What is the running count?", judge)

    def _ask_decks_left(self, seen: bytes) -> Asked:
        left = self._count.decks_left(seen)
        tray = tray_lines(self.rules.decks - left, self.rules.decks)
        if self._console.is_text:
            say(tray)

        def judge(answer: float) -> Verdict:
            return _verdict(abs(answer - left) <= 0.5, f"The shoe has {left:.1f} decks left.")

        return self._asked(self._decks, "How many decks are left, to half a deck?", judge, tray)

    def _ask_true_count(self, seen: bytes) -> Asked:
        count = self._count
        decks, rough = count.rough_decks_left(seen), count.rough(seen)

        def judge(answer: float) -> Verdict:
            # Counters round in different ways.
            is_right = min(abs(answer - rough), abs(answer - count.exact(seen))) < 1
            working = f"{count.running(seen):+d} / {decks:g}, which is {rough:+.1f}"
            return _verdict(is_right, f"The true count is {working}.")

        left = "1 deck is" if decks == 1 else f"{decks:g} decks are"
        if decks != count.decks_left(seen):
            left = f"About {left}"
        return self._asked(self._true, f"{left} left. What is the true count?", judge)

    def _asked(
        self, cell: str, text: str, judge: Callable[[float], Verdict], tray: list[str] | None = None
    ) -> Asked:
        question = Question(text, [Option("Enter", "answer")], "number", read_number, one_line=text)
        hands = [] if tray else [("", [None])]  # Between the cards, the deck lies face down.
        picture = Picture(hands, tray=tray or (), paragraphs=self.introduction())
        return Asked(cell, question, judge, lambda is_answered: picture)

    def _time_deck(self) -> None:
        news = f"That deck took {self._seconds:.1f} seconds."
        # Answers that come down a pipe take no time, and would set a record that nobody can beat.
        if self._is_faultless and is_terminal(sys.stdin):
            with self._file.changing() as progress:
                if progress.quickest_deck is None or self._seconds < progress.quickest_deck:
                    progress.quickest_deck = self._seconds
                    news += " That is your quickest with no slip."
        self._flasher.add_news(news)


def _verdict(is_right: bool, truth: str) -> Verdict:
    return Verdict(is_right, [f"{'Right' if is_right else 'No'}. {truth}"])


def read_number(typed: str) -> float:
    """3, -2, .5 or 1,5."""
    text = typed.replace(",", ".").replace("−", "-")
    if not re.fullmatch(r"[-+]?(\d{1,4}(\.\d*)?|\.\d+)", text):
        raise InputError(f"'{clip(typed, 30)}' is not a count: type one such as 3, -2 or 1.5.")
    return float(text)
