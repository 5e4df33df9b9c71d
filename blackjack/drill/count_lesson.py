"""The drill of counting: flash half a deck, and ask for the running count and the true count."""

import re
import time
from random import Random

from ..core.cards import DECK, Card
from ..core.errors import InputError
from ..core.rules import Rules
from ..core.shoe import Shoe
from ..screen.cells import Bar, Notice
from ..screen.console import Console
from ..screen.drill import DrillScreen
from ..screen.keys import ENTER
from ..screen.question import Option, Question
from ..screen.window import POLL, WindowConsole
from ..strategy.counting import KeptCount
from ..system.output import is_terminal, real_stream, say
from ..text.cards import card_names
from ..text.width import clip, paragraph
from .answer_score import AnswerScore
from .progress_file import ProgressFile

HALF_DECK = len(DECK) // 2
DEFAULT_DELAY = 1.0
FASTER = {"+": 0.8, "=": 0.8, "-": 1.25}  # What each key multiplies the delay by.
TAGS = "Hi-Lo: add 1 for 2 to 6, and take away 1 for tens, pictures and Aces."


class CountDrill:
    def __init__(
        self, rules: Rules, file: ProgressFile, console: Console, random: Random, delay: float
    ) -> None:
        """With a `delay` of 0, each card waits for a key."""
        self._rules = rules
        self._file = file
        self._console = console
        self._random = random
        self._delay = delay
        self._count = KeptCount("hilo")
        self._notice = Notice()
        self.score = AnswerScore()

    def run(self) -> None:
        """Go through one shoe after another, until Q raises `Leave`."""
        if self._console.is_text:
            say([TAGS, "Q quits."])
        while True:
            self._shoe = Shoe(self._rules, self._random)
            self._add_line("This is a new shoe, so the count starts at 0.")
            for _ in range(self._rules.decks):
                self._count_deck()

    def _count_deck(self) -> None:
        seconds, is_faultless = 0.0, True
        for _ in range(len(DECK) // HALF_DECK):
            self._wait_until_ready()
            start = time.monotonic()
            self._flash([self._shoe.draw() for _ in range(HALF_DECK)])
            running = self._count.running_count(bytes(self._shoe.seen))
            is_right = self._ask("What is the running count?") == running
            seconds += time.monotonic() - start
            is_faultless &= is_right
            self._judge(is_right, f"The running count is {running:+d}.")
            if self._shoe.loose:
                self._ask_true_count(running)
        # Answers that come down a pipe take no time, and would set a record that nobody can beat.
        self._time_deck(seconds, may_be_record=is_faultless and is_terminal(real_stream("stdin")))

    def _ask_true_count(self, running: int) -> None:
        decks = len(self._shoe.loose) / len(DECK)
        left = "1 deck is" if decks == 1 else f"{decks:g} decks are"
        true = self._count.true_count(bytes(self._shoe.seen), self._rules)
        answer = self._ask(f"{left} left. What is the true count?")
        is_right = abs(answer - true) < 1  # Counters round in different ways.
        self._judge(is_right, f"The true count is {running:+d} / {decks:g}, which is {true:+.1f}.")

    def _judge(self, is_right: bool, truth: str) -> None:
        self.score.add(is_right)
        with self._file.changing() as progress:
            progress.counts.add(is_right)
        self._notice = Notice.right(f"Right. {truth}") if is_right else Notice.wrong(f"No. {truth}")
        self._console.tell(self._notice)

    def _time_deck(self, seconds: float, may_be_record: bool) -> None:
        line = f"That deck took {seconds:.1f} seconds."
        with self._file.changing() as progress:
            if may_be_record and (
                progress.quickest_deck is None or seconds < progress.quickest_deck
            ):
                progress.quickest_deck = seconds
                line += " That is your quickest with no slip."
        self._add_line(line)

    def _add_line(self, line: str) -> None:
        """A third line joins the first, because the screen has room for two."""
        self._notice = self._notice._replace(lines=[" ".join(self._notice.lines), f"  {line}"])
        if self._console.is_text:
            say([line])
        else:
            self._console.tell(self._notice)

    def _ask(self, text: str) -> float:
        question = Question(text, [Option("Enter", "answer")], "number", _read_count, one_line=text)
        return float(self._console.ask(question, self._screen(None).scene()))

    def _wait_until_ready(self) -> None:
        while not self._console.is_text:
            pace = f"one every {self._delay:.2g} seconds" if self._delay else "one for each key"
            options = [
                Option("Enter", "start", (ENTER,)),
                Option("+", "faster"),
                Option("-", "slower"),
            ]
            question = Question(f"{HALF_DECK} cards come next, {pace}.", options, read=str)
            key = self._console.ask(question, self._screen(None).scene())
            if key not in FASTER:
                self._notice = Notice()
                self._console.tell(self._notice)
                return
            self._delay = min(max((self._delay or DEFAULT_DELAY) * FASTER[key], 0.1), 10)

    def _flash(self, cards: list[Card]) -> None:
        if not isinstance(self._console, WindowConsole):
            say(paragraph(card_names(cards)))
            return
        for number, card in enumerate(cards, 1):
            prompt = f"Card {number} of {HALF_DECK}"
            scene = self._screen(card).scene()
            self._console.show(scene, Bar(prompt, {"Any key": "next card", "Q": "quit"}))
            end = time.monotonic() + (self._delay or float("inf"))
            while time.monotonic() < end:
                if self._console.key(scene, max(0, min(end - time.monotonic(), POLL))):
                    break

    def _screen(self, card: Card | None) -> DrillScreen:
        title = f"Counting drill for {clip(self._file.name, 12)}: {self.score}"
        hands = [("", [card])]  # Between the cards, the deck lies face down.
        return DrillScreen(title, TAGS, self._rules, hands, problem=self._file.problem)


def _read_count(typed: str) -> float:
    if not re.fullmatch(r"[-+]?\d{1,4}(\.\d+)?", typed):
        raise InputError("Type a number, such as 3 or -2.")
    return float(typed)
