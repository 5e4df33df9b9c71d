"""Shows a game to the people at it, and puts its questions to them."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..core.player import View
from ..core.rules import UNIT
from ..core.seat import SeatHand
from ..core.table import Step, Table
from ..game.events import MOMENTS, Moment
from ..game.snapshot import snapshot
from ..match.match import Participant, Scoreboard
from ..screen.cells import FULL_WINDOW, SMALL_WINDOW, Box, Cell, Notice, Scene
from ..screen.console import Console
from ..screen.match_end import match_end_scene
from ..screen.rules_page import rules_page
from ..screen.scene import TableScene
from ..screen.standings import standings_cells
from ..text.width import clip, paragraph

Answer = TypeVar("Answer")
Keys = Mapping[str, str]  # Each key as it is offered, and what it does.

TIME_TO_READ = 4.0  # Seconds for which a notice outlasts the questions after it.
STANDINGS_ROWS = 11
SLIP_SECONDS = 0.6  # A key this soon after a turn has passed was meant for the turn before.
LAST_RESULTS_SECONDS = 2.5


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
    table: Table
    scoreboard: Scoreboard

    def __init__(self, pace: Pace, open_menu: Callable[[], None]) -> None:
        self._pace = pace
        self.news: Sequence[str] = ()  # Between rounds.
        self.awards: Sequence[str] | None = None  # While these are set, the match's end is shown.
        self.has_anyone_acted = False  # In this round.
        self._notice = Notice()
        self._noticed_at = 0.0
        self._is_notice_minor = False
        self._last_card: tuple[SeatHand, Scene] | None = None  # A person's, in a turn not ended.
        # The keys that work at every question, each with its label and what it does.
        self.services: dict[str, tuple[str, Callable[[], None]]] = {
            "m": ("menu", open_menu),
            "?": ("rules", lambda: self.console.page(rules_page(self.table.rules))),
        }

    def ask(
        self,
        question: str,
        keys: Keys,
        answers: Mapping[str, Answer],
        hint: Sequence[str] = (),
        who: Participant | None = None,
        numbers_seats: bool = False,
    ) -> Answer:
        """Wait for a key that is one of the answers."""
        refusal = ""
        while True:
            prompt = f"{_addressed(question, who)} {refusal}".rstrip()
            scene = self._scene(prompt, self._with_services(keys), hint, numbers_seats)
            typed = self.console.ask(scene)
            if typed in answers:
                self._answered()
                return answers[typed]
            refusal = ""
            if self._serve(typed):
                hint = ()
            else:
                refusal = self.console.refuse(typed)

    def ask_number(
        self, question: str, keys: Keys, who: Participant | None = None, hint: str = ""
    ) -> str:
        """Return what is typed before Enter, or up to a letter. A `hint` says what was wrong."""
        foot = [hint] if hint else []
        if hint and self.console.is_text:
            self.console.page([foot.pop()])
        while True:
            prompt = _addressed(question, who)
            typed = self._ask_text(prompt, self._with_services(keys), foot, is_number=True)
            if not self._serve(typed.lstrip("0123456789+-")):
                return typed

    def ask_name(self, prompt: str) -> str:
        """Return "" if it is cancelled."""
        return self._ask_text(prompt, {"Enter": "sit down", "Esc": "cancel"}, (), is_number=False)

    def _ask_text(self, prompt: str, keys: Keys, hint: Sequence[str], is_number: bool) -> str:
        text = self.console.read_text(
            lambda typed: self._scene(f"{prompt} {typed}".rstrip(), keys, hint), is_number
        )
        self._answered()
        return text

    def _with_services(self, keys: Keys) -> Keys:
        labels = {key.upper(): label for key, (label, _) in self.services.items()}
        return {**keys, **labels, "Q": "quit"}

    def _serve(self, typed: str) -> bool:
        """Do what one of the keys that always work does. Plain mode takes its label too."""
        for key, (label, service) in self.services.items():
            if typed in (key, label):
                service()
                return True
        return False

    def _answered(self) -> None:
        if time.monotonic() > self._noticed_at + TIME_TO_READ:
            self._notice = Notice()

    def tell(self, text: str, title: str = "Notice", is_minor: bool = False) -> None:
        """Say something that needs no answer. It stays up while play goes on."""
        lines = [text] if self.console.is_text else paragraph(text, FULL_WINDOW[0])
        self.post(Notice(lines), title, is_minor)

    def post(self, notice: Notice, title: str, is_minor: bool = False) -> None:
        """A small window has no room for a notice, so there it gets a page, unless it `is_minor`.

        Nor does a minor notice cover another that may still be being read.
        """
        if self.console.is_text:
            self.console.page([notice.on_one_line()])
        elif not is_minor:
            self._notice = notice._replace(lines=self._at_foot(title, list(notice.lines)))
            self._noticed_at = time.monotonic()
            self._is_notice_minor = False
        elif self.console.has_room(FULL_WINDOW) and (
            self._is_notice_minor or not self._notice.lines
        ):
            self._notice = notice
            self._noticed_at = time.monotonic()
            self._is_notice_minor = True

    def advise(self, view: View) -> list[str]:
        self.show("Working out the odds...", {})
        from .hint import hint_lines  # The first screen does not wait for the odds to load.

        return self._at_foot("The odds", hint_lines(view))

    def _at_foot(self, title: str, lines: list[str]) -> list[str]:
        """Return lines for the foot of the screen, or where there is none show them on a page."""
        if self.console.has_room(FULL_WINDOW):
            return lines
        narrow = [part for line in lines for part in paragraph(line, SMALL_WINDOW[0])]
        self.console.page([title, "", *narrow])
        return []

    def show(self, prompt: str, keys: Keys) -> None:
        self.console.show(self._scene(prompt, self._with_services(keys)))

    def show_last_results(self) -> None:
        """Leave the last round of a match up for a moment, before its closing page."""
        seconds = LAST_RESULTS_SECONDS if self._pace.card else 0
        self.console.hold(self._scene("That was the last round.", {"Q": "quit"}), seconds)

    def wait_for(self, who: str) -> None:
        self.console.wait(self._scene(f"Waiting for {who}...", {"Q": "quit"}))

    def animate(self, step: Step) -> None:
        """Show a step of the round, and pause on it."""
        happening, hand, _ = step
        name = clip(hand.seat.name, 20)
        is_person = any(person.name == hand.seat.name for person in self.scoreboard.people)
        self._guard_against_slips(step, is_person)
        moment = MOMENTS.get(happening)
        if moment == "deal":
            doing = "Dealing..."
        elif moment == "dealer":
            doing = "The dealer's turn..."
        elif moment is None or is_person:
            return  # People set their own pace, and their next question shows the card.
        else:
            doing = f"{name} is playing..."
        scene = self._scene(doing, {"Any key": "skips", "Q": "quit"})
        self.console.show(scene, self._pace.after(moment))

    def _guard_against_slips(self, step: Step, is_person: bool) -> None:
        """When a turn ends without a pass, show how it ended, and ignore keys for a moment."""
        if not self._pace.card or self.console.is_text:
            return
        happening, hand, detail = step
        if self._last_card and self._last_card[0] is not hand:
            self.console.hold(self._last_card[1], SLIP_SECONDS)
        self._last_card = None
        name = clip(hand.seat.name, 20)
        if is_person and MOMENTS.get(happening) == "card":
            fate = f"is bust, with {hand.total}" if hand.is_bust else f"has {hand.total}"
            self._last_card = hand, self._scene(f"{name} {fate}.", {"Q": "quit"})
        elif is_person and happening == "insurance" and detail[1]:
            self.console.hold(self._scene(f"{name} is insured.", {"Q": "quit"}), SLIP_SECONDS)

    def _scene(
        self, prompt: str, keys: Keys, hint: Sequence[str] = (), numbers_seats: bool = False
    ) -> Scene:
        scoreboard = self.scoreboard
        if self.awards is not None:
            return match_end_scene(scoreboard.scores, self.awards, prompt, keys)
        title = f"Round {scoreboard.rounds if self.news else scoreboard.rounds + 1}"
        if scoreboard.length:
            title += f" of {scoreboard.length}"
        everyone = scoreboard.participants
        purses = {one.name: one.purse / UNIT for one in everyone if one.purse is not None}
        away = [one.name for one in everyone if not one.is_seated]
        scores, rules = scoreboard.scores, scoreboard.rules

        def panel(box: Box) -> list[Cell]:
            box = box._replace(height=STANDINGS_ROWS)
            return standings_cells(box, title, scores, away, rules.betting)

        numbered = [one.name for one in scoreboard.seated] if numbers_seats else []
        foot = Notice(hint) if hint else self._notice
        table = snapshot(self.table)
        scene = TableScene(table, rules, scores, panel, title, purses, self.news, foot, numbered)
        return scene.scene(prompt, keys)


def _addressed(question: str, who: Participant | None) -> str:
    return f"{clip(who.name, 20)}, {question}" if who else question
