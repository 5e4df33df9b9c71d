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
from .display import Display, Pace
from .human import Human
from .messages import match_result, round_news
from .scoreboard import Participant, Scoreboard
from .seating import Seating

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
        scoreboard: Scoreboard,
        pace: Pace,
        save: Callable[[Scoreboard], str | None],
        make_bot: Callable[[str], Player],
        bots: Mapping[Participant, Player],
        is_coached: bool,
    ) -> None:
        """`save` returns anything that people should be told. `bots` have been made already."""
        self._game = game
        self._scoreboard = scoreboard
        self._save_night = save
        self._display = Display(game, scoreboard, pace)
        self._seating = Seating(game, scoreboard, self._display, make_bot)
        self._past_matches: list[str] = []
        self._is_in_window = False
        self._review: Review | None = None
        self._coach: Coach | None = None
        if is_coached:
            from . import coach

            self._coach = coach.Coach(game, scoreboard, self._display)
        game.subscribe(self._on_event)
        if not why_no_luck(scoreboard.rules):
            game.follow(self._look_on)
        for participant in scoreboard.seated:
            self._seating.seat(participant, bots.get(participant))

    def play(self, plain: bool) -> None:
        """The lab's extra credit: another game, without restarting."""
        scoreboard = self._scoreboard
        has_bots = any(participant.bot for participant in scoreboard.participants)
        with open_console(plain, has_bots) as self._display.console:
            self._is_in_window = not self._display.console.is_text
            if scoreboard.is_over:
                self._display.news = [match_result(scoreboard, WIDTH)]
                if not self._play_again():
                    return
            while self._seating.check_purses():
                self._play_round()
                if self._coach and self._coach.quiz_if_due():
                    self._save()
                if not self._play_again():
                    return

    def wait_for(self, who: str) -> bool:
        """Say who is holding things up, and let people quit. Return False if there is no window."""
        if self._is_in_window:
            self._display.wait_for(who)
        return self._is_in_window

    def _play_round(self) -> None:
        game, scoreboard = self._game, self._scoreboard
        self._display.news = ()
        rounds, before = game.rounds_played, game.scores
        try:
            game.play(1)
        finally:  # A bot's fault in `end_round` comes after the results, and must not lose them.
            if game.rounds_played > rounds:
                for participant, old, new in zip(
                    scoreboard.seated, before, game.scores, strict=True
                ):
                    participant.add_round(old, new)
                scoreboard.end_round()
                if self._review:
                    self._review.end_round()
                result = [match_result(scoreboard, WIDTH)] if scoreboard.is_over else []
                self._display.news = result + round_news(game.look(), scoreboard)
                self._save()

    def _play_again(self) -> bool:
        scoreboard = self._scoreboard
        while (answer := self._ask_what_next()) in ("join", "leave"):
            self._seating.let_in() if answer == "join" else self._seating.let_go()
            self._save()
        if answer == "deal" and scoreboard.is_over:
            self._past_matches = [*self.closing_lines(), ""]
            scoreboard.rematch()
        return answer == "deal"

    def _ask_what_next(self) -> str:
        prompt, keys, answers = "Play again?", {"Y/Enter": "deal"}, BETWEEN_ROUNDS
        if self._scoreboard.is_over:
            prompt = f"{match_result(self._scoreboard, 47)} Rematch?"
            keys, answers = {"Y": "rematch"}, BETWEEN_MATCHES
        keys |= {"N": "end", "+": "join", "-": "leave"}
        self._display.show(prompt, keys)
        if self._review and self._review.is_behind:  # The results are up while the odds finish.
            self._review.catch_up()
            self._save()
        return self._display.ask(prompt, keys, answers)

    def _save(self) -> None:
        if notice := self._save_night(self._scoreboard):
            self._display.tell(notice)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TableChanged):
            self._display.animate(event)

    def _look_on(self, table: Table, step: Step) -> None:
        if not self._review:  # The first card is on the screen by now, so nobody waits for this.
            from .review import Review

            self._review = Review(table, self._scoreboard)
        verdict, seat = self._review.follow(step), step[1].seat
        if verdict and self._coach and isinstance(seat.player, Human):
            self._coach.remark_on(seat, verdict.result())

    def closing_lines(self) -> list[str]:
        """The score of every match since the program started, for the scrollback."""
        from .closing_score import closing_lines

        if self._review:
            self._review.catch_up()
        return self._past_matches + closing_lines(
            self._scoreboard, self._game.seed, bool(self._coach)
        )
