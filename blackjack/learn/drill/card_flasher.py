"""Shows cards one after another, at a pace that the learner sets."""

import time
from collections.abc import Sequence

from ...core.cards import Card
from ...core.rules import Rules
from ...screen.cells import Bar, Scene
from ...screen.console import Console
from ...screen.keys import ENTER, ESCAPE
from ...screen.question import Option, Question
from ...screen.window import POLL, WindowConsole
from ...text.cards import card_names
from ...text.output import say
from ...text.width import WIDTH, wrap
from .screen import DrillScreen, Picture

DEFAULT_DELAY = 1.0
FASTER = {"+": 0.8, "=": 0.8, "-": 1.25}  # What each key multiplies the delay by.
OPTIONS = [
    Option("Enter", "start", (ENTER,)),
    Option("+", "faster"),
    Option("-", "slower"),
    Option("Esc", "back", (ESCAPE,), "back"),
]


class CardFlasher:
    def __init__(
        self, console: Console, rules: Rules, paragraphs: Sequence[str], delay: float | None
    ) -> None:
        """With a `delay` of 0, the cards wait for a key."""
        self._console = console
        self._rules = rules
        self._paragraphs = paragraphs
        self._delay = DEFAULT_DELAY if delay is None else delay
        self._news: list[str] = []

    def add_news(self, sentence: str) -> None:
        """It is shown until the next cards come."""
        if self._console.is_text:
            say([sentence])
        else:
            self._news.append(sentence)

    def wait_until_ready(self, cards: int, at_a_time: int) -> bool:
        """Return False if the learner leaves."""
        while not self._console.is_text:
            pace = "for each key"
            if self._delay:
                seconds = f"{self._delay:.2g}"
                pace = "every second" if seconds == "1" else f"every {seconds} seconds"
            text = f"{cards} cards come next, {'two' if at_a_time == 2 else 'one'} {pace}."
            key = self._console.ask(Question(text, OPTIONS, read=str), self._scene([None]))
            if key not in FASTER:
                self._news = []
                return bool(key != "back")
            self._delay = min(max((self._delay or DEFAULT_DELAY) * FASTER[key], 0.1), 10)
        return True

    def flash(self, cards: list[Card], at_a_time: int) -> None:
        groups = [cards[start : start + at_a_time] for start in range(0, len(cards), at_a_time)]
        if not isinstance(self._console, WindowConsole):
            say(wrap(list(map(card_names, groups)), WIDTH, " " if at_a_time == 1 else "    "))
            return
        for number, group in enumerate(groups, 1):
            prompt = f"{'Card' if at_a_time == 1 else 'Pair'} {number} of {len(groups)}"
            scene = self._scene(group)
            self._console.show(scene, Bar(prompt, {"Any key": "next", "Q": "quit"}))
            end = time.monotonic() + (self._delay or float("inf"))
            while time.monotonic() < end:
                if self._console.key(scene, max(0, min(end - time.monotonic(), POLL))):
                    break

    def _scene(self, cards: Sequence[Card | None]) -> Scene:
        picture = Picture([("", cards)], paragraphs=[*self._news, *self._paragraphs])
        return DrillScreen("Counting drill", "", self._rules, picture).scene()
