"""How one player has played, apart from how the cards fell."""

from collections.abc import Callable

from .words import plural

PAST_TENSE = {"hit": "hit", "stand": "stood", "split": "split", "surrender": "surrendered"}
PAST_TENSE |= {"play on": "played on", "take a card": "took a card", "pass": "passed"}

Habit = tuple[str, str, str]  # The situation, what was played, and what is better.


class LuckAndMistakes:
    def __init__(self) -> None:
        self.luck = 0.0  # In units.
        self.bets_squared = 0.0  # Their sum, which is about the variance of the luck.
        self.decisions = 0
        self.cost_per_unit = 0.0  # What the mistakes would have cost with bets of one unit.
        self.habits: dict[Habit, tuple[int, float]] = {}  # How often, and the units that it cost.

    def add_mistake(self, habit: Habit, cost: float, bet: int) -> None:
        times, units = self.habits.get(habit, (0, 0.0))
        self.habits[habit] = times + 1, units + cost * bet
        self.cost_per_unit += cost

    @property
    def mistakes(self) -> int:
        return sum(times for times, _ in self.habits.values())

    @property
    def cost(self) -> float:
        return sum(units for _, units in self.habits.values())

    @property
    def is_really_lucky(self) -> bool:
        """By a standard deviation or more, as about one player in six is."""
        return self.luck > 0 and self.luck**2 >= self.bets_squared

    def costliest_mistakes(self, most: int = 3, word: Callable[[str], str] = str) -> list[str]:
        """`word` may put each play in other words."""
        costliest = sorted(self.habits.items(), key=lambda item: -item[1][1])[:most]
        return [
            f"{situation}: {PAST_TENSE.get(word(played), played + 'd')} "
            f"{'once' if times == 1 else plural(times, 'time')}; {word(better)} (cost {units:,.2f})"
            for (situation, played, better), (times, units) in costliest
            if units >= 0.005  # Less would show as nothing.
        ]
