"""Betting systems: bets that follow the last results, with basic strategy or anyone's plays."""

from collections import deque
from fractions import Fraction

from ..core.errors import InputError, is_yes_or_no
from ..core.player import Player, Result, View, has_own, real_player
from ..core.rules import MIN_BET, Rules
from ..strategy.charts.chart import Chart
from .builtin import Basic


def _always(view: View) -> bool:
    return True


def _never(view: View) -> bool:
    return False


class BettingSystem(Basic):
    keeps_nothing = False

    def __init__(
        self, unit: int = MIN_BET, plays: Player | None = None, insure: bool | None = None
    ) -> None:
        """`plays` is who plays the hands. Without `insure`, that player decides on insurance."""
        super().__init__(unit)
        self.start()
        if not isinstance(plays, Player | None):
            raise InputError(f"plays names a player, and {plays!r} is none")
        self.plays = plays
        if plays and not real_player(plays).keeps_nothing:
            self.keeps_nothing = False
        # Having no method of its own spares a player the time that each call would take.
        for method in ("decide", "new_round", "insure", "card_received"):
            if self.plays and has_own(self.plays, method):
                setattr(self, method, getattr(self.plays, method))
        if insure is not None:
            if not is_yes_or_no(insure):
                raise InputError(f"insure is True or False, not {insure!r}")
            vars(self)["insure"] = _always if insure else _never

    def start(self) -> None:
        self.multiple = 1
        self.wins = 0  # In a row, with ties passed over.

    def memory(self) -> list[int]:
        """All that its bets depend on, for a saved game."""
        return [self.multiple, self.wins]

    def set_memory(self, memory: list[int]) -> None:
        self.multiple, self.wins, *_ = memory

    def chart_for(self, rules: Rules) -> Chart:
        plays = self.plays and real_player(self.plays)
        if isinstance(plays, Basic):
            return plays.chart_for(rules)
        return super().chart_for(rules)

    def bet(self, view: View) -> int:
        return self.multiple * self.unit  # The table cuts it to fit its limit and the purse.

    def end_round(self, result: Result) -> None:
        if self.plays:
            self.plays.end_round(result)
        if result.net:
            self.wins = self.wins + 1 if result.net > 0 else 0
            self.multiple = self.next_multiple(result)

    def next_multiple(self, result: Result) -> int:
        raise NotImplementedError


class Flat(BettingSystem):
    """Bets the same every time."""

    keeps_nothing = True

    def next_multiple(self, result: Result) -> int:
        return 1


class DAlembert(BettingSystem):
    """Bets one more unit after each loss, and one less after each win."""

    def next_multiple(self, result: Result) -> int:
        return max(self.multiple - 1, 1) if self.wins else self.multiple + 1


class Fibonacci(BettingSystem):
    """Steps along 1, 1, 2, 3, 5 after a loss, and two back after a win."""

    def start(self) -> None:
        super().start()
        self.step = 0

    def memory(self) -> list[int]:
        return [*super().memory(), self.step]

    def set_memory(self, memory: list[int]) -> None:
        self.multiple, self.wins, self.step = memory

    def next_multiple(self, result: Result) -> int:
        self.step = max(self.step - 2, 0) if self.wins else self.step + 1
        multiple, following = 1, 1
        for _ in range(min(self.step, 40)):  # By then it is past any table's limit.
            multiple, following = following, multiple + following
        return multiple


class Labouchere(BettingSystem):
    """Bets the two ends of a line, which losses make longer."""

    def start(self) -> None:
        super().start()
        self.line: deque[int] = deque()
        self.multiple = self._ends()

    def memory(self) -> list[int]:
        return [*super().memory(), *self.line]

    def set_memory(self, memory: list[int]) -> None:
        _, self.wins, *line = memory
        self.line = deque(line)
        self.multiple = self._ends()

    def next_multiple(self, result: Result) -> int:
        if self.wins:
            self.line.pop()
            if self.line:
                self.line.popleft()
        else:
            self.line.append(self.multiple)
        return self._ends()

    def _ends(self) -> int:
        self.line = self.line or deque([1, 2, 3, 4])
        return self.line[0] + self.line[-1] if len(self.line) > 1 else self.line[0]


class Martingale(BettingSystem):
    """Doubles its bet after each loss, and starts again after a win."""

    def next_multiple(self, result: Result) -> int:
        return 1 if self.wins else 2 * self.multiple


class Paroli(BettingSystem):
    """Bets 1, 2 and 4 while it wins, and starts again after a loss."""

    def next_multiple(self, result: Result) -> int:
        return (1, 2, 4)[self.wins % 3]


class OneThreeTwoSix(BettingSystem):
    """Bets 1, 3, 2 and 6 while it wins, and starts again after a loss."""

    def next_multiple(self, result: Result) -> int:
        return (1, 3, 2, 6)[self.wins % 4]


class Oscar(BettingSystem):
    """Bets one more after each win, until the series is one unit up."""

    def start(self) -> None:
        super().start()
        self.series: int | Fraction = 0

    def memory(self) -> list[int]:
        return [*super().memory(), *self.series.as_integer_ratio()]

    def set_memory(self, memory: list[int]) -> None:
        self.multiple, self.wins, numerator, denominator = memory
        self.series = Fraction(numerator, denominator)

    def next_multiple(self, result: Result) -> int:
        self.series += result.net
        if self.series >= self.unit:
            self.series = 0
            return 1
        enough = -((self.series - self.unit) // self.unit)  # To end the series with one win.
        return min(self.multiple + bool(self.wins), enough)


def memory_of(player: Player) -> list[int]:
    """No other built-in player carries anything from one round to the next."""
    player = real_player(player)
    return player.memory() if isinstance(player, BettingSystem) else []


def set_memory(player: Player, memory: list[int]) -> None:
    player = real_player(player)
    if isinstance(player, BettingSystem):
        player.start()
        try:
            player.set_memory(memory or player.memory())
        except (ValueError, ZeroDivisionError):
            raise InputError(f"the saved game is damaged: the memory of {player.name}") from None
