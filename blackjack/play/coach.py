"""`--coach`: a word after each mistake, and practice at keeping the count."""

from ..core.seat import Seat
from ..core.table import Table
from ..strategy.counting import KeptCount
from ..strategy.mistakes import Mistake
from ..text.width import clip
from .display import Display
from .scoreboard import Scoreboard

QUIZ_EVERY = 4  # Rounds.


class Coach:
    def __init__(self, table: Table, scoreboard: Scoreboard, display: Display) -> None:
        self._shoe = table.shoe
        self._scoreboard = scoreboard
        self._display = display
        self._count = KeptCount("hilo")
        self._cards_carry_over = scoreboard.rules.penetration > 0
        if self._cards_carry_over:
            display.offer("C", "count", self._show_count)

    def remark_on(self, seat: Seat, mistake: Mistake | None) -> None:
        if not mistake:
            return
        cost = mistake.cost * seat.bet
        units = f"{cost:.2f} units" if cost >= 0.005 else "under 0.01 units"
        advice = f"{mistake.situation}: {mistake.better}. To {mistake.played} costs {units}."
        self._display.tell(f"{clip(seat.name, max(6, 78 - len(advice)))}, {advice}", "The coach")

    def _show_count(self) -> None:
        seen = bytes(self._shoe.seen)
        count = self._count.running_count(seen)
        true = self._count.true_count(seen, self._scoreboard.rules)
        notice = f"Hi-Lo: running count {count:+d}, true count {true:+.1f}."
        self._display.tell(notice, "The count")

    def quiz_if_due(self) -> bool:
        is_due = self._cards_carry_over and self._scoreboard.rounds % QUIZ_EVERY == 0
        if is_due:
            self._quiz()
        return is_due

    def _quiz(self) -> None:
        display, scoreboard = self._display, self._scoreboard
        keys = {"2 to 6": "+1", "10s and Aces": "-1", "Enter": "skip"}
        while typed := display.ask_number("What is the running count?", keys, may_look=False):
            digits = typed[1:] if typed[0] in "+-" else typed
            if digits.isdecimal() and len(digits) < 9:
                count = self._count.running_count(bytes(self._shoe.seen))
                scoreboard.counts_asked += 1
                scoreboard.counts_right += int(typed) == count
                verdict = "Right" if int(typed) == count else "No"
                score = f"{scoreboard.counts_right} of {scoreboard.counts_asked} right so far"
                display.tell(f"{verdict}: the running count is {count:+d}. That is {score}.")
                return
            display.tell(f"'{clip(typed, 30)}' is not a count: type one such as 3 or -2.")
