"""The lab's program: deal, the players' turns, the dealer's turn, the results, and play again."""

from collections.abc import Iterable
from contextlib import suppress

from ..core import casino
from ..core.round import deal, dealers_turn, players_turns, settle, start_round
from ..core.table import Step
from ..game.snapshot import score_of
from ..match.closing_score import awards
from ..match.round_news import match_result
from ..screen.keys import ENTER, ESCAPE
from .game_state import DealAgain, GameState, TableSettings
from .human import YES_OR_NO

NEXT_ROUND = {"y": "deal", "yes": "deal", "n": "end", "no": "end", "+": "join", "-": "leave"}


class TableGame:
    def __init__(self, settings: TableSettings) -> None:
        self._state = GameState(settings)
        self._display = self._state.display

    def play(self) -> None:
        """The lab's extra credit: another game, without restarting."""
        state = self._state
        with state.opened():
            while True:
                with suppress(DealAgain):  # The menu has changed the table.
                    if not state.scoreboard.is_over:
                        if not state.seating.check_purses():
                            return
                        self._play_round()
                    if not self._play_again():
                        return
                state.prepare_next_round()

    def _play_round(self) -> None:
        table = self._state.table
        start_round(table)
        self._state.seating.leave_out_those_sitting_out()
        self._show(deal(table))
        self._show(casino.insure_and_peek(table))
        self._show(players_turns(table))
        self._show(dealers_turn(table))
        before = [score_of(seat) for seat in table.seats]
        try:
            settle(table)
        finally:  # A bot's fault in `end_round` comes after the results, and must not lose them.
            self._state.record_results(before)
        self._state.quiz_if_due()
        if self._state.scoreboard.is_over:
            self._display.show_last_results()

    def _show(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._display.animate(step)
            self._state.follow(step)

    def _play_again(self) -> bool:
        while True:
            answer = self._ask_rematch() if self._state.scoreboard.is_over else self._ask_next()
            if answer == "deal":
                return True
            if answer == "end" and self._really_ends():
                return False
            if answer != "end" and self._state.has_changes_waiting:
                self._state.open_menu()  # It already has the seats as they are going to be.
            elif answer == "join":
                self._state.seating.let_in()
            elif answer == "leave":
                self._state.seating.let_go()
            self._state.save()

    def _ask_next(self) -> str:
        keys = {"Y/Enter": "deal", "N": "end", "+": "join", "-": "leave"}
        self._display.show("Play again?", keys)  # The results are up while the odds finish.
        self._state.finish_review()
        return self._display.ask("Play again?", keys, NEXT_ROUND | {ENTER: "deal"})

    def _ask_rematch(self) -> str:
        """Only Y starts a rematch, so that one Enter too many cannot clear the standings."""
        scoreboard = self._state.scoreboard
        self._state.finish_review()
        self._display.awards = awards(scoreboard.participants)
        try:
            prompt = f"{match_result(scoreboard, 47)} Rematch?"
            return self._display.ask(prompt, {"Y": "rematch", "N": "end"}, NEXT_ROUND)
        finally:
            self._display.awards = None

    def _really_ends(self) -> bool:
        """N also means "pass", so one too many must not end a match."""
        scoreboard = self._state.scoreboard
        if not scoreboard.is_unfinished_match:
            return True
        question = f"Leave the match after round {scoreboard.rounds} of {scoreboard.length}?"
        keys = {"Y": "leave", "N": "stay"}
        return self._display.ask(question, keys, YES_OR_NO | {ESCAPE: False, ENTER: False})
