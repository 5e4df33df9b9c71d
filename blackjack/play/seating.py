"""Who is in each seat, and the comings and goings between rounds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import MIN_BET, UNIT
from ..core.seat import Seat
from ..core.table import Table
from ..match.match import Participant, Scoreboard, same_name, tidy_name
from ..screen.keys import ENTER, ESCAPE
from ..text.width import clip
from .betting import Betting
from .display import Display
from .human import YES_OR_NO, Human

if TYPE_CHECKING:
    from ..runners.bot_thread import BotThread


class Seating:
    """Keeps the table's seats in step with the scoreboard."""

    def __init__(self, display: Display, seed: int) -> None:
        self._display = display
        self._seed = seed
        self._seats: dict[str, Seat] = {}  # By name. A bot that leaves and returns is the same one.
        self._bots: BotThread | None = None
        self._is_in_window = False
        self._betting = Betting(display)

    def use(self, table: Table, scoreboard: Scoreboard, new_bots: Sequence[str] = ()) -> None:
        """Seat a scoreboard's players. If a bot cannot be made, nothing changes."""
        seats = dict(self._seats) if self._seats and table is self._table else {}
        for spec, (name, bot) in zip(new_bots, self._make_bots(new_bots, scoreboard), strict=True):
            name = scoreboard.add(name, spec).name
            seats[name] = table.new_seat(bot, name)
        for one in scoreboard.seated:
            seat = seats.get(one.name)
            if not seat or isinstance(seat.player, Human) != (one.bot is None):
                seat = seats[one.name] = table.new_seat(self._new_player(one, scoreboard), one.name)
            if isinstance(seat.player, Human):
                seat.player.person = one  # The menu's changes are made on a copy of the scoreboard.
            seat.purse = one.purse
        self._table: Table = table
        self._scoreboard = scoreboard
        self._seats = seats
        table.arrange([seats[one.name] for one in scoreboard.seated])

    def _new_player(self, participant: Participant, scoreboard: Scoreboard) -> Player:
        if participant.bot is None:
            return Human(participant, self._display, self._betting)
        ((_, bot),) = self._make_bots([participant.bot], scoreboard)
        return bot

    def follow_renaming(self) -> None:
        for participant, seat in zip(self._scoreboard.seated, self._table.seats, strict=True):
            seat.name = participant.name
        self._seats = {seat.name: seat for seat in [*self._seats.values(), *self._table.seats]}

    def leave_out_those_sitting_out(self) -> None:
        """Call it once the bets are in. A bot that bets nothing still plays, for nothing."""
        self._betting.end()
        for seat in self._table.bettors:
            if not seat.bet and isinstance(seat.player, Human):
                self._table.hands.remove(seat.hand)

    def let_in(self) -> None:
        scoreboard = self._scoreboard
        if len(scoreboard.seated) == scoreboard.rules.table_sizes[-1]:
            self._display.tell("The table is full. Press - to let someone go first.")
            return
        name = tidy_name(self._display.ask_name("Who joins?"))
        if name:
            self._display.tell(self._join(name))

    def _join(self, name: str) -> str:
        """Seat someone if that can be done, and return what people should be told."""
        scoreboard = self._scoreboard
        if any(same_name(one.name, name) for one in scoreboard.seated):
            return f"{clip(name, 20)} is at the table already. Choose another name."
        known, seated = list(scoreboard.participants), scoreboard.seated
        try:
            participant = scoreboard.seat_by_name(name)
            self.use(self._table, scoreboard)
        except InputError as error:  # The standings are full, or a bot's file has gone.
            for one in scoreboard.seated:
                one.is_seated = one in seated
            return str(error)
        return f"{clip(participant.name, 20)} {'is back' if participant in known else 'sits down'}."

    def let_go(self) -> None:
        scoreboard = self._scoreboard
        answers: dict[str, Participant | None] = {ESCAPE: None, ENTER: None}
        answers |= {str(number): one for number, one in enumerate(scoreboard.seated, 1)}
        keys = {f"1-{len(scoreboard.seated)}": "seat", "Esc": "cancel"}
        participant = self._display.ask("Who leaves?", keys, answers, numbers_seats=True)
        if participant is None:
            return
        name = clip(participant.name, 20)
        is_smallest_table = len(scoreboard.seated) == scoreboard.rules.table_sizes[0]
        if scoreboard.people == [participant] or is_smallest_table:
            self._display.tell(f"The game cannot go on without {name}. Seat someone else first.")
            return
        if participant.score.has_played:
            self._display.tell(f"{name} leaves, and stays in the standings.")
        scoreboard.unseat(participant)
        self.use(self._table, scoreboard)

    def check_purses(self) -> bool:
        """Offer the broke a fresh start. Return whether anyone is left to play."""
        scoreboard = self._scoreboard
        for person in scoreboard.people:
            if person.purse is not None and person.purse < MIN_BET * UNIT:
                question = f"you are broke. Start afresh with {scoreboard.bankroll} units?"
                keys = {"Y": "fresh start", "N": "leave the table"}
                if self._display.ask(question, keys, YES_OR_NO, who=person):
                    person.purse = scoreboard.starting_purse(person)
                elif scoreboard.people == [person]:
                    return False
                else:
                    person.is_seated = False
                    self.use(self._table, scoreboard)
        self._betting.end()
        self.use(self._table, scoreboard)
        return True

    def _make_bots(self, specs: Sequence[str], scoreboard: Scoreboard) -> list[tuple[str, Player]]:
        if not specs:
            return []
        if not self._bots:
            from ..runners.bot_thread import (
                BotThread,  # A table of people starts sooner without it.
            )

            self._bots = BotThread(self._seed)
            if self._is_in_window:
                self.use_window()
        return self._bots.make_named(specs, scoreboard.rules, scoreboard.folder)

    def use_window(self) -> None:
        """Keep what bots print off the screen, and say there who is holding things up."""
        self._is_in_window = True
        if self._bots:
            self._bots.use_window(self._display.wait_for)

    def close(self) -> None:
        if self._bots:
            self._bots.close()
