"""The game at the table: deal, show the results, save, and play again."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ..core.player import Player
from ..core.table import Step, Table
from ..game.events import Event, TableChanged
from ..game.game import Game
from ..screen.console import open_console
from ..screen.keys import ENTER
from ..text.rules import why_no_luck
from ..text.width import WIDTH
from .display import Presenter
from .human import Person
from .messages import match_result, round_news
from .pace import Pace
from .scoreboard import Guest, Night
from .seating import Door

if TYPE_CHECKING:
    from .coach import Coach
    from .review import Review

# Only Y starts a rematch, so that one Enter too many cannot clear the final standings.
BETWEEN_MATCHES = {"y": "deal", "yes": "deal", "n": "end", "no": "end", "+": "join", "-": "leave"}
BETWEEN_ROUNDS = BETWEEN_MATCHES | {ENTER: "deal"}


class Host:
    def __init__(
        self,
        game: Game,
        night: Night,
        pace: Pace,
        save: Callable[[Night], str | None],
        make_bot: Callable[[str], Player],
        bots: Mapping[Guest, Player],
        is_coached: bool,
    ) -> None:
        """`save` returns anything that people should be told. `bots` have been made already."""
        self._game = game
        self._night = night
        self._save_night = save
        self._presenter = Presenter(game, night, pace)
        self._door = Door(game, night, self._presenter, make_bot)
        self._past_matches: list[str] = []
        self._is_in_window = False
        self._review: Review | None = None
        self._coach: Coach | None = None
        if is_coached:
            from . import coach

            self._coach = coach.Coach(game, night, self._presenter)
        game.subscribe(self._on_event)
        if not why_no_luck(night.rules):
            game.follow(self._look_on)
        for guest in night.seated:
            self._door.seat(guest, bots.get(guest))

    def play(self, plain: bool) -> None:
        """The lab's extra credit: another game, without restarting."""
        night = self._night
        has_bots = any(guest.bot for guest in night.guests)
        with open_console(plain, has_bots) as self._presenter.console:
            self._is_in_window = not self._presenter.console.is_text
            if night.is_over:
                self._presenter.news = [match_result(night, WIDTH)]
                if not self._play_again():
                    return
            while self._door.check_purses():
                self._play_round()
                if self._coach and self._coach.quiz_if_due():
                    self._save()
                if not self._play_again():
                    return

    def wait_for(self, who: str) -> bool:
        """Say who is holding things up, and let people quit. Return False if there is no window."""
        if self._is_in_window:
            self._presenter.wait_for(who)
        return self._is_in_window

    def _play_round(self) -> None:
        game, night = self._game, self._night
        self._presenter.news = ()
        rounds, before = game.rounds_played, game.scores
        try:
            game.play(1)
        finally:  # A bot's fault in `end_round` comes after the results, and must not lose them.
            if game.rounds_played > rounds:
                for guest, old, new in zip(night.seated, before, game.scores, strict=True):
                    guest.add_round(old, new)
                night.end_round()
                if self._review:
                    self._review.end_round()
                result = [match_result(night, WIDTH)] if night.is_over else []
                self._presenter.news = result + round_news(game.look(), night)
                self._save()

    def _play_again(self) -> bool:
        night = self._night
        while (answer := self._ask_what_next()) in ("join", "leave"):
            self._door.let_in() if answer == "join" else self._door.let_go()
            self._save()
        if answer == "deal" and night.is_over:
            self._past_matches = [*self.closing_lines(), ""]
            night.rematch()
        return answer == "deal"

    def _ask_what_next(self) -> str:
        prompt, keys, answers = "Play again?", {"Y/Enter": "deal"}, BETWEEN_ROUNDS
        if self._night.is_over:
            prompt = f"{match_result(self._night, 47)} Rematch?"
            keys, answers = {"Y": "rematch"}, BETWEEN_MATCHES
        keys |= {"N": "end", "+": "join", "-": "leave"}
        self._presenter.show(prompt, keys)
        if self._review and self._review.is_behind:  # The results are up while the odds finish.
            self._review.catch_up()
            self._save()
        return self._presenter.ask(prompt, keys, answers)

    def _save(self) -> None:
        if notice := self._save_night(self._night):
            self._presenter.tell(notice)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TableChanged):
            self._presenter.animate(event)

    def _look_on(self, table: Table, step: Step) -> None:
        if not self._review:  # The first card is on the screen by now, so nobody waits for this.
            from .review import Review

            self._review = Review(table, self._night)
        verdict, seat = self._review.follow(step), step[1].seat
        if verdict and self._coach and isinstance(seat.player, Person):
            self._coach.remark_on(seat, verdict.result())

    def closing_lines(self) -> list[str]:
        """The score of every match since the program started, for the scrollback."""
        from .closing_score import closing_lines

        if self._review:
            self._review.catch_up()
        return self._past_matches + closing_lines(self._night, self._game.seed, bool(self._coach))
