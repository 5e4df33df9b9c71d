"""The lab's program: deal, the players' turns, the dealer's turn, the results, and play again.

The few imports inside functions are of things that the first screen does not have to wait for.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple

from ..core import casino
from ..core.errors import InputError
from ..core.round import deal, dealers_turn, players_turns, settle, start_round
from ..core.table import Step, Table
from ..game.seed import seed_or_new
from ..game.snapshot import Score, score_of, snapshot
from ..screen.console import is_terminal, open_console
from ..screen.keys import ENTER
from ..system.output import own, say
from ..text.cards import stacked_cards
from ..text.rules import why_no_luck
from ..text.width import WIDTH
from .closing_score import closing_lines
from .display import Display, Pace
from .human import Human
from .messages import match_result, round_news
from .scoreboard import Scoreboard
from .seating import Seating

if TYPE_CHECKING:
    from .coach import Coach
    from .review import Review
    from .saver import Saver

# Only Y starts a rematch, so that one Enter too many cannot clear the final standings.
BETWEEN_MATCHES = {"y": "deal", "yes": "deal", "n": "end", "no": "end", "+": "join", "-": "leave"}
BETWEEN_ROUNDS = BETWEEN_MATCHES | {ENTER: "deal"}


class TableSettings(NamedTuple):
    scoreboard: Scoreboard
    bots: tuple[str, ...] = ()  # Those that are not yet on the scoreboard.
    seed: int | None = None
    deck: str | None = None
    delay: float | None = None
    plain: bool = False
    saver: "Saver | None" = None  # For a file that has been chosen.
    may_save: bool = True
    is_coached: bool = False


class TableGame:
    def __init__(self, settings: TableSettings) -> None:
        self._settings = settings
        self._scoreboard = scoreboard = settings.scoreboard
        try:
            top = stacked_cards(settings.deck, scoreboard.rules.decks)
        except InputError as error:
            raise InputError(f"--deck: {error}") from None
        self._table = Table(scoreboard.rules, seed_or_new(settings.seed), top)
        self._table.round_number = scoreboard.rounds  # The arena's deal goes on round the table.
        self._display = Display(self._table, scoreboard, Pace.of(settings.delay))
        self._seating = Seating(self._table, scoreboard, self._display)
        self._saver = settings.saver
        self._past_matches: list[str] = []
        self._review: Review | None = None
        self._coach: Coach | None = None
        if settings.is_coached:
            from . import coach

            self._coach = coach.Coach(self._table, scoreboard, self._display)

    def play(self) -> None:
        """The lab's extra credit: another game, without restarting."""
        with ExitStack() as stack:
            self._open(stack)
            if self._scoreboard.is_over and not self._play_again():
                return
            while self._seating.check_purses():
                self._play_round()
                if not self._play_again():
                    return

    def _play_round(self) -> None:
        table = self._table
        self._display.news = ()
        start_round(table)
        self._show(deal(table))
        self._show(casino.insure_and_peek(table))
        self._show(players_turns(table))
        self._show(dealers_turn(table))
        before = [score_of(seat) for seat in table.seats]
        try:
            settle(table)
        finally:  # A bot's fault in `end_round` comes after the results, and must not lose them.
            self._show_results(before)
        if self._coach and self._coach.quiz_if_due():
            self._save()

    def _show(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._display.animate(step)
            if not why_no_luck(self._table.rules):
                self._review_step(step)

    def _show_results(self, before: list[Score]) -> None:
        scoreboard, table = self._scoreboard, self._table
        for participant, old, seat in zip(scoreboard.seated, before, table.seats, strict=True):
            participant.add_round(old, score_of(seat))
        scoreboard.end_round()
        if self._review:
            self._review.end_round()
        self._display.news = round_news(snapshot(table), scoreboard)
        self._save()

    def _play_again(self) -> bool:
        while (answer := self._ask_what_next()) in ("join", "leave"):
            if answer == "join":
                self._seating.let_in()
            else:
                self._seating.let_go()
            self._save()
        if answer == "deal" and self._scoreboard.is_over:
            self._past_matches = [*self._closing_lines(), ""]
            self._scoreboard.rematch()
        return answer == "deal"

    def _ask_what_next(self) -> str:
        prompt, keys, answers = "Play again?", {"Y/Enter": "deal"}, BETWEEN_ROUNDS
        if self._scoreboard.is_over:
            prompt = f"{match_result(self._scoreboard, 47)} Rematch?"
            keys, answers = {"Y": "rematch"}, BETWEEN_MATCHES
            self._display.news = self._display.news or [match_result(self._scoreboard, WIDTH)]
        keys |= {"N": "end", "+": "join", "-": "leave"}
        self._display.show(prompt, keys)
        if self._review and self._review.is_behind:  # The results are up while the odds finish.
            self._review.catch_up()
            self._save()
        return self._display.ask(prompt, keys, answers)

    def _review_step(self, step: Step) -> None:
        if not self._review:
            from .review import Review

            self._review = Review(self._table, self._scoreboard)
        verdict = self._review.follow(step)
        seat = step[1].seat
        if verdict and self._coach and isinstance(seat.player, Human):
            self._coach.remark_on(seat, verdict.result())

    def _save(self) -> None:
        if not self._saver and self._settings.may_save and is_terminal(own("stdin")):
            from .saver import Saver

            self._saver = Saver()
        notice = self._saver.save(self._scoreboard) if self._saver else None
        if notice:
            self._display.tell(notice)

    def _open(self, stack: ExitStack) -> None:
        """Seat everyone and take over the screen. The `stack` undoes this, last things first."""
        self._seating.seat_everyone(self._settings.bots)
        stack.callback(self._say_closing_lines)
        stack.callback(self._seating.close)
        self._display.console = stack.enter_context(open_console(self._settings.plain))
        self._seating.hold_back_prints()

    def _say_closing_lines(self) -> None:
        lines = self._closing_lines()
        if self._review:
            self._review.close()
        if self._saver and self._saver.contents:
            from ..system.command_line import command_line

            words: list[object] = ["--resume"]
            if not self._saver.is_latest:
                words.append(self._saver.path)
            if self._coach:
                words.append("--coach")
            lines += ["", f"To carry on: {command_line(*words)}"]
        say(lines)

    def _closing_lines(self) -> list[str]:
        """The score of every match since the program started, for the scrollback."""
        if self._review:
            self._review.catch_up()
        lines = closing_lines(self._scoreboard, self._table.seed, bool(self._coach))
        return self._past_matches + lines
