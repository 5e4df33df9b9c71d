"""Comings and goings between rounds: who sits down, who gets up, and who is broke."""

from collections.abc import Callable

from ..core.errors import InputError
from ..core.player import Player, in_units
from ..core.rules import MIN_BET, UNIT
from ..game.game import Game
from ..screen.keys import ENTER, ESCAPE
from ..text.width import clip, printable
from .display import Display
from .human import YES_OR_NO, Human
from .scoreboard import MAX_PARTICIPANTS, Participant, Scoreboard


class Seating:
    def __init__(
        self,
        game: Game,
        scoreboard: Scoreboard,
        display: Display,
        make_bot: Callable[[str], Player],
    ) -> None:
        self._game = game
        self._scoreboard = scoreboard
        self._display = display
        self._make_bot = make_bot
        self._players: dict[Participant, Player] = {}

    def seat(self, participant: Participant, bot: Player | None = None) -> None:
        if participant not in self._players:
            self._players[participant] = bot or (
                Human(participant, self._display)
                if participant.bot is None
                else self._make_bot(participant.bot)
            )
        self._game.add_player(self._players[participant], name=participant.name)
        participant.is_seated = True

    def _unseat(self, participant: Participant) -> None:
        self._game.remove_player(self._players[participant])
        participant.is_seated = False

    def let_in(self) -> None:
        scoreboard, tell = self._scoreboard, self._display.tell
        if len(scoreboard.seated) == scoreboard.rules.table_sizes[-1]:
            return tell("The table is full. Press - to let someone go first.")
        if not (name := " ".join(printable(self._display.ask_name("Who joins?")).split())):
            return None
        namesakes = [
            participant
            for participant in scoreboard.participants
            if _same_name(participant.name, name)
        ]
        if participant := next(
            (participant for participant in namesakes if not participant.is_seated), None
        ):
            scoreboard.participants.remove(participant)
            scoreboard.participants.append(participant)
        elif namesakes:
            return tell(f"{clip(name, 20)} is at the table already. Choose another name.")
        elif len(scoreboard.participants) == MAX_PARTICIPANTS:
            return tell(f"The standings are full, with {MAX_PARTICIPANTS} names.")
        try:
            self.seat(participant := participant or scoreboard.add(name))
        except InputError as error:  # A bot's file has gone.
            return tell(str(error))
        return tell(f"{clip(participant.name, 20)} {'is back' if namesakes else 'sits down'}.")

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
            tell(
                f"The game cannot go on without {clip(participant.name, 20)}. Seat someone else first."
            )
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
        for participant in scoreboard.people:
            if participant.purse is not None:
                self._game.set_bankroll(self._players[participant], in_units(participant.purse))
        return True


def _same_name(one: str, other: str) -> bool:
    return printable(one).casefold().split() == other.casefold().split()
