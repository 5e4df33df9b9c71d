"""Asking people for their bets."""

import re

from ..core.player import View
from ..core.rules import MIN_BET
from ..match.match import Participant
from ..text.width import clip
from ..text.words import money
from .display import Display


class Betting:
    def __init__(self, display: Display) -> None:
        self._display = display
        # After A: the bet for everyone who is still to be asked, or "" for their own last bets.
        self._for_all: str | None = None

    def end(self) -> None:
        self._for_all = None

    def ask(self, person: Participant, view: View) -> int:
        units = view.bankroll or 0
        most = highest_bet(view)
        again = min(person.bet, most)
        if self._for_all is not None:
            return min(int(self._for_all or again), most)
        keys = bet_keys(most, again)
        if len(self._display.scoreboard.people) > 1:
            keys["A"] = "same for all"
        question, hint = f"you have {money(units)} units. Your bet?", ""
        while True:
            typed = self._display.ask_number(question, keys, who=person, hint=hint)
            is_for_all = re.fullmatch(r"\d*a", typed) is not None
            digits = typed[:-1] if is_for_all else typed
            hint = why_no_bet(digits, most)
            if not hint:
                break
        if is_for_all:
            self._for_all = digits
        return int(digits or again)


def highest_bet(view: View) -> int:
    if view.bankroll is None:
        return view.rules.max_bet
    return min(int(view.bankroll), view.rules.max_bet)


def bet_keys(most: int, again: int) -> dict[str, str]:
    return {f"{MIN_BET}-{most}": "bet", "0": "sit out", "Enter": f"bet {again}"}


def why_no_bet(typed: str, most: int) -> str:
    """Return "" for a good bet, or for nothing typed."""
    if typed and not typed.isdecimal():
        return f"'{clip(typed, 30)}' is not a bet: type a whole number."
    if len(typed) > 20 or int(typed or 0) > most:
        return f"The most that you can bet is {most}."
    return ""
