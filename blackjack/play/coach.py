"""`--coach`: a word after each mistake, and practice at keeping the count."""

import re

from ..core.seat import Seat
from ..strategy.counting import KeptCount
from ..strategy.mistakes import Mistake
from ..text.width import clip
from .display import Display

QUIZ_EVERY = 4  # Rounds.


class Coach:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._count = KeptCount("hilo")
        self._cards_carry_over = display.table.rules.penetration > 0
        self._is_quizzing = False
        if self._cards_carry_over:
            display.services = {"c": ("count", self._show_count), **display.services}

    def leave(self) -> None:
        self._display.services.pop("c", None)

    def remark_on(self, seat: Seat, mistake: Mistake | None) -> None:
        if not mistake:
            return
        cost = mistake.cost * seat.bet
        units = f"{cost:.2f} units" if cost >= 0.005 else "under 0.01 units"
        advice = f"{mistake.situation}: {mistake.better}. To {mistake.played} costs {units}."
        self._display.tell(f"{clip(seat.name, max(6, 78 - len(advice)))}, {advice}", "The coach")

    def _show_count(self) -> None:
        if self._is_quizzing:
            self._display.tell("No looking it up during the question.")
            return
        table = self._display.table
        seen = bytes(table.shoe.seen)
        count = self._count.running_count(seen)
        true = self._count.true_count(seen, table.rules)
        notice = f"Hi-Lo: running count {count:+d}, true count {true:+.1f}."
        self._display.tell(notice, "The count")

    def quiz_if_due(self) -> None:
        if self._cards_carry_over and self._display.scoreboard.rounds % QUIZ_EVERY == 0:
            self._is_quizzing = True
            try:
                self._quiz()
            finally:
                self._is_quizzing = False

    def _quiz(self) -> None:
        display, scoreboard = self._display, self._display.scoreboard
        keys = {"2 to 6": "+1", "10s and Aces": "-1", "Enter": "skip"}
        hint = ""
        while typed := display.ask_number("What is the running count?", keys, hint=hint):
            if re.fullmatch(r"[-+]?\d{1,8}", typed):
                count = self._count.running_count(bytes(display.table.shoe.seen))
                scoreboard.counts_asked += 1
                scoreboard.counts_right += int(typed) == count
                verdict = "Right" if int(typed) == count else "No"
                score = f"{scoreboard.counts_right} of {scoreboard.counts_asked} right so far"
                display.tell(f"{verdict}: the running count is {count:+d}. That is {score}.")
                return
            hint = f"'{clip(typed, 30)}' is not a count: type one such as 3 or -2."
