"""Asking people for their bets."""

from ..core.player import View
from ..core.rules import MIN_BET
from ..text.width import clip
from ..text.words import money
from .display import Display
from .scoreboard import Participant


class Betting:
    def __init__(self, display: Display) -> None:
        self._display = display
        # After A: the bet for everyone who is still to be asked, or "" for their own last bets.
        self._for_all: str | None = None

    def end(self) -> None:
        self._for_all = None

    def ask(self, person: Participant, view: View) -> int:
        units = view.bankroll or 0
        most = min(int(units), view.rules.max_bet)
        again = min(person.bet, most)
        if self._for_all is not None:
            return min(int(self._for_all or again), most)
        keys = {f"{MIN_BET}-{most}": "bet", "0": "sit out", "Enter": f"bet {again}"}
        if len(self._display.scoreboard.people) > 1:
            keys["A"] = "same for all"
        question, hint = f"you have {money(units)} units. Your bet?", ""
        while True:
            typed = self._display.ask_number(question, keys, who=person, hint=hint)
            digits = typed.removesuffix("a")
            if digits and not digits.isdecimal():
                hint = f"'{clip(typed, 30)}' is not a bet: type a whole number."
            elif len(digits) > 20 or int(digits or 0) > most:
                hint = f"The most that you can bet is {most}."
            else:
                break
        if digits != typed:
            self._for_all = digits
        return int(digits or again)
