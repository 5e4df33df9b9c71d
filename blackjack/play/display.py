"""Shows a game to the people at it, and puts its questions to them."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..core.player import View
from ..core.rules import UNIT
from ..core.table import Step, Table
from ..game.events import MOMENTS, Moment
from ..game.snapshot import snapshot
from ..screen.cells import FULL_WINDOW, SMALL_WINDOW, Box, Cell, Scene
from ..screen.console import Console
from ..screen.layout import seat_number_cells
from ..screen.rules_page import rules_page
from ..screen.scene import TableScene
from ..screen.standings import standings_cells
from ..text.width import clip, paragraph
from .scoreboard import Scoreboard

Answer = TypeVar("Answer")
Keys = Mapping[str, str]  # Each key as it is offered, and what it does.

TIME_TO_READ = 4.0  # Seconds for which a notice outlasts the questions after it.
STANDINGS_ROWS = 10


class Pace(NamedTuple):
    """Seconds between cards. By default a full table is dealt in two thirds of a second."""

    deal: float = 0.04
    card: float = 0.4

    @classmethod
    def of(cls, delay: float | None) -> "Pace":
        return cls() if delay is None else cls(delay, delay)

    def after(self, step: Moment) -> float:
        if step == "deal":
            return self.deal
        return self.card / 2 if step == "turn" else self.card


class Display:
    console: Console

    def __init__(self, table: Table, scoreboard: Scoreboard, pace: Pace) -> None:
        self._table = table
        self._scoreboard = scoreboard
        self._pace = pace
        self.news: Sequence[str] = ()  # Between rounds.
        self._notice: Sequence[str] = ()
        self._noticed_at = 0.0
        self._keys = {"?": "rules", "Q": "quit"}  # These work at every question.
        self._services = {"?": lambda: self.console.page(rules_page(table.rules))}

    def offer(self, key: str, label: str, service: Callable[[], None]) -> None:
        self._keys = {key: label, **self._keys}
        self._services[key.lower()] = service

    def ask(
        self,
        prompt: str,
        keys: Keys,
        answers: Mapping[str, Answer],
        hint: Sequence[str] = (),
        numbers_seats: bool = False,
    ) -> Answer:
        """Wait for a key that is one of the answers."""
        while True:
            scene = self._scene(prompt, {**keys, **self._keys}, hint)
            if numbers_seats:
                names = [participant.name for participant in self._scoreboard.seated]
                numbers = seat_number_cells(snapshot(self._table), names)
                scene = scene._replace(cells=[*scene.cells, *numbers])
            typed = self.console.ask(scene)
            if typed in answers:
                self._answered()
                return answers[typed]
            if typed in self._services:
                hint = ()
                self._services[typed]()
            else:
                self.console.refuse(typed)

    def ask_number(self, prompt: str, keys: Keys, may_look: bool = True) -> str:
        """Return what is typed before Enter. Unless people `may_look`, they get no other help."""
        keys = {**keys, **self._keys} if may_look else keys
        while (typed := self._ask_text(prompt, keys, is_number=True)) in self._services:
            if may_look:
                self._services[typed]()
        return typed

    def ask_name(self, prompt: str) -> str:
        """Return "" if it is cancelled."""
        return self._ask_text(prompt, {"Enter": "sit down", "Esc": "cancel"}, is_number=False)

    def _ask_text(self, prompt: str, keys: Keys, is_number: bool) -> str:
        text = self.console.read_text(
            lambda typed: self._scene(f"{prompt} {typed}".rstrip(), keys), is_number
        )
        self._answered()
        return text

    def _answered(self) -> None:
        if time.monotonic() > self._noticed_at + TIME_TO_READ:
            self._notice = ()

    def tell(self, notice: str, title: str = "Notice") -> None:
        """Say something that needs no answer. It stays up while play goes on."""
        if self.console.is_text:
            self.console.page([notice])
        else:
            self._notice = self._at_foot(title, paragraph(notice, FULL_WINDOW[0]))
            self._noticed_at = time.monotonic()

    def clear_notice(self) -> None:
        self._notice = ()

    def advise(self, prompt: str, view: View) -> Sequence[str]:
        self.console.show(self._scene(prompt, {"": "Working out the odds..."}))
        from .hint import hint_lines

        return self._at_foot("The odds", hint_lines(view))

    def _at_foot(self, title: str, lines: Sequence[str]) -> Sequence[str]:
        """Return lines for the foot of the screen, or where there is none show them on a page."""
        if self.console.has_room(FULL_WINDOW):
            return lines
        narrow = [part for line in lines for part in paragraph(line, SMALL_WINDOW[0])]
        self.console.page([title, "", *narrow])
        return ()

    def show(self, prompt: str, keys: Keys) -> None:
        self.console.show(self._scene(prompt, {**keys, **self._keys}))

    def wait_for(self, who: str) -> None:
        self.console.wait(self._scene(f"Waiting for {who}...", {"Q": "quit"}))

    def animate(self, step: Step) -> None:
        """Show a step of the round, and pause on it."""
        happening, hand, _ = step
        moment = MOMENTS.get(happening)
        if moment is None:
            return
        if moment == "deal":
            doing = "Dealing..."
        elif moment == "dealer":
            doing = "The dealer's turn..."
        elif any(person.name == hand.seat.name for person in self._scoreboard.people):
            return  # People set their own pace, and their next question shows the card.
        else:
            doing = f"{clip(hand.seat.name, 20)} is playing..."
        scene = self._scene(doing, {"Any key": "skips", "Q": "quit"})
        self.console.show(scene, self._pace.after(moment))

    def _scene(self, prompt: str, keys: Keys, hint: Sequence[str] = ()) -> Scene:
        scoreboard = self._scoreboard
        number = scoreboard.rounds + (not self.news)
        title = f"Round {number}" + (f" of {scoreboard.length}" if scoreboard.length else "")
        purses = {
            participant.name: participant.purse / UNIT
            for participant in scoreboard.participants
            if participant.purse is not None
        }
        table, foot = snapshot(self._table), hint or self._notice
        scene = TableScene(
            table,
            scoreboard.rules,
            scoreboard.scores,
            self._panel(title),
            title,
            purses,
            self.news,
            foot,
        )
        return scene.scene(prompt, keys)

    def _panel(self, title: str) -> Callable[[Box], list[Cell]]:
        scoreboard = self._scoreboard
        scores, away = (
            scoreboard.scores,
            [
                participant.name
                for participant in scoreboard.participants
                if not participant.is_seated
            ],
        )
        return lambda box: standings_cells(
            box._replace(height=STANDINGS_ROWS + 2), title, scores, away, scoreboard.rules.betting
        )
