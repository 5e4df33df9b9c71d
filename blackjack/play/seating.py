"""Comings and goings between rounds: who sits down, who gets up, and who is broke."""

from collections.abc import Callable

from ..core.errors import InputError
from ..core.player import Player, in_units
from ..core.rules import MIN_BET, UNIT
from ..game.game import Game
from ..screen.keys import ENTER, ESCAPE
from ..text.width import clip, printable
from .display import Presenter
from .human import YES_OR_NO, Person
from .scoreboard import MAX_GUESTS, Guest, Night


class Door:
    def __init__(
        self, game: Game, night: Night, presenter: Presenter, make_bot: Callable[[str], Player]
    ) -> None:
        self._game = game
        self._night = night
        self._presenter = presenter
        self._make_bot = make_bot
        self._players: dict[Guest, Player] = {}

    def seat(self, guest: Guest, bot: Player | None = None) -> None:
        if guest not in self._players:
            self._players[guest] = bot or (
                Person(guest, self._presenter) if guest.bot is None else self._make_bot(guest.bot)
            )
        self._game.add_player(self._players[guest], name=guest.name)
        guest.is_seated = True

    def _unseat(self, guest: Guest) -> None:
        self._game.remove_player(self._players[guest])
        guest.is_seated = False

    def let_in(self) -> None:
        night, tell = self._night, self._presenter.tell
        if len(night.seated) == night.rules.table_sizes[-1]:
            return tell("The table is full. Press - to let someone go first.")
        if not (name := " ".join(printable(self._presenter.ask_name("Who joins?")).split())):
            return None
        namesakes = [guest for guest in night.guests if _same_name(guest.name, name)]
        if guest := next((guest for guest in namesakes if not guest.is_seated), None):
            night.guests.remove(guest)
            night.guests.append(guest)
        elif namesakes:
            return tell(f"{clip(name, 20)} is at the table already. Choose another name.")
        elif len(night.guests) == MAX_GUESTS:
            return tell(f"The standings are full, with {MAX_GUESTS} names.")
        try:
            self.seat(guest := guest or night.welcome(name))
        except InputError as error:  # A bot's file has gone.
            return tell(str(error))
        return tell(f"{clip(guest.name, 20)} {'is back' if namesakes else 'sits down'}.")

    def let_go(self) -> None:
        night, tell = self._night, self._presenter.tell
        seats: dict[str, Guest | None] = {str(n): guest for n, guest in enumerate(night.seated, 1)}
        keys = {f"1-{len(seats)}": "seat", "Esc": "cancel"}
        answers = seats | {ESCAPE: None, ENTER: None}
        guest = self._presenter.ask("Who leaves?", keys, answers, numbers_seats=True)
        if guest is None:
            return
        if night.people == [guest] or len(night.seated) == night.rules.table_sizes[0]:
            tell(f"The game cannot go on without {clip(guest.name, 20)}. Seat someone else first.")
        else:
            self._unseat(guest)
            tell(f"{clip(guest.name, 20)} leaves, and stays in the standings.")

    def check_purses(self) -> bool:
        """Offer the broke a fresh start. Return whether anyone is left to play."""
        night = self._night
        for guest in night.people:
            if guest.purse is not None and guest.purse < MIN_BET * UNIT:
                question = f"you are broke. Start afresh with {night.bankroll} units?"
                keys = {"Y": "fresh start", "N": "leave the table"}
                if self._presenter.ask(f"{clip(guest.name, 20)}, {question}", keys, YES_OR_NO):
                    guest.purse = night.starting_purse(guest)
                elif night.people == [guest]:
                    return False
                else:
                    self._unseat(guest)
        for guest in night.people:
            if guest.purse is not None:
                self._game.set_bankroll(self._players[guest], in_units(guest.purse))
        return True


def _same_name(one: str, other: str) -> bool:
    return printable(one).casefold().split() == other.casefold().split()
