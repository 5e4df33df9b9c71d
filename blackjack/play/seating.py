"""Comings and goings between rounds: who sits down, who gets up, and who is broke."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import MIN_BET, UNIT
from ..core.seat import Seat
from ..core.table import Table
from ..screen.keys import ENTER, ESCAPE
from ..text.width import clip, printable
from .display import Display
from .human import YES_OR_NO, Human
from .scoreboard import MAX_PARTICIPANTS, Participant, Scoreboard

if TYPE_CHECKING:
    from ..runners.bots import Bots


class Seating:
    def __init__(self, table: Table, scoreboard: Scoreboard, display: Display) -> None:
        self._table = table
        self._scoreboard = scoreboard
        self._display = display
        self._players: dict[Participant, Player] = {}
        self._seats: dict[Participant, Seat] = {}
        self._bots: Bots | None = None

    def seat_everyone(self, new_bots: Sequence[str]) -> None:
        if new_bots:
            for spec, (name, bot) in zip(new_bots, self._make_bots(new_bots), strict=True):
                self._players[self._scoreboard.add(name, spec)] = bot
        for participant in self._scoreboard.seated:
            self.seat(participant)

    def seat(self, participant: Participant) -> None:
        if participant not in self._players:
            self._players[participant] = self._new_player(participant)
        participant.is_seated = True
        player = self._players[participant]
        self._seats[participant] = self._table.new_seat(player, participant.name)
        self._arrange()

    def _unseat(self, participant: Participant) -> None:
        participant.is_seated = False
        del self._seats[participant]
        self._arrange()

    def _arrange(self) -> None:
        for participant, seat in self._seats.items():
            seat.purse = participant.purse
        self._table.arrange(list(self._seats.values()))

    def _new_player(self, participant: Participant) -> Player:
        if participant.bot is None:
            return Human(participant, self._display)
        ((_, bot),) = self._make_bots([participant.bot])
        return bot

    def _make_bots(self, specs: Sequence[str]) -> list[tuple[str, Player]]:
        if not self._bots:
            from ..runners.bots import Bots  # A table of people starts sooner without it.

            self._bots = Bots(self._table.rules, self._table.seed, self._scoreboard.folder)
        return self._bots.make_all(specs)

    def hold_back_prints(self) -> None:
        """In a window, keep what bots print off the screen, and say who is holding things up."""
        if self._bots and not self._display.console.is_text:
            self._bots.use_window(self._display.wait_for)

    def close(self) -> None:
        if self._bots:
            self._bots.close()

    def let_in(self) -> None:
        scoreboard = self._scoreboard
        if len(scoreboard.seated) == scoreboard.rules.table_sizes[-1]:
            self._display.tell("The table is full. Press - to let someone go first.")
            return
        name = " ".join(printable(self._display.ask_name("Who joins?")).split())
        if name:
            self._display.tell(self._join(name))

    def _join(self, name: str) -> str:
        """Seat someone if that can be done, and return what people should be told."""
        scoreboard = self._scoreboard
        known = [one for one in scoreboard.participants if _same_name(one.name, name)]
        away = [one for one in known if not one.is_seated]
        if away:
            participant = away[0]
            scoreboard.participants.remove(participant)
            scoreboard.participants.append(participant)
        elif known:
            return f"{clip(name, 20)} is at the table already. Choose another name."
        elif len(scoreboard.participants) == MAX_PARTICIPANTS:
            return f"The standings are full, with {MAX_PARTICIPANTS} names."
        else:
            participant = scoreboard.add(name)
        try:
            self.seat(participant)
        except InputError as error:  # A bot's file has gone.
            return str(error)
        return f"{clip(participant.name, 20)} {'is back' if away else 'sits down'}."

    def let_go(self) -> None:
        scoreboard, tell = self._scoreboard, self._display.tell
        seats: dict[str, Participant | None] = {
            str(n): participant for n, participant in enumerate(scoreboard.seated, 1)
        }
        keys = {f"1-{len(seats)}": "seat", "Esc": "cancel"}
        answers = seats | {ESCAPE: None, ENTER: None}
        participant = self._display.ask("Who leaves?", keys, answers, numbers_seats=True)
        if participant is None:
            return
        if (
            scoreboard.people == [participant]
            or len(scoreboard.seated) == scoreboard.rules.table_sizes[0]
        ):
            name = clip(participant.name, 20)
            tell(f"The game cannot go on without {name}. Seat someone else first.")
        else:
            self._unseat(participant)
            tell(f"{clip(participant.name, 20)} leaves, and stays in the standings.")

    def check_purses(self) -> bool:
        """Offer the broke a fresh start. Return whether anyone is left to play."""
        scoreboard = self._scoreboard
        for participant in scoreboard.people:
            if participant.purse is not None and participant.purse < MIN_BET * UNIT:
                question = f"you are broke. Start afresh with {scoreboard.bankroll} units?"
                keys = {"Y": "fresh start", "N": "leave the table"}
                if self._display.ask(f"{clip(participant.name, 20)}, {question}", keys, YES_OR_NO):
                    participant.purse = scoreboard.starting_purse(participant)
                elif scoreboard.people == [participant]:
                    return False
                else:
                    self._unseat(participant)
        self._arrange()
        return True


def _same_name(one: str, other: str) -> bool:
    return printable(one).casefold().split() == other.casefold().split()
