"""The marks of a test: a silent coach notes each error, and a rule says if the learner is ready."""

from collections import Counter

from ...core.player import Action, View
from ...core.table import Step, Table
from ...simulation.stakes import PER_HOUR
from ...strategy.basic import basic_action
from ...strategy.mistakes import Mistake, cell_of
from .kinds_of_play import INSURING, kind_of
from .progress import INSURANCE_CELL, CellKey
from .strategy import BetError, Strategy

# To be ready, a learner may get wrong
ONE_PLAY_IN, ONE_BET_IN = 50, 20
COUNT_OFF_BY = 1
MOST_COST = 0.5  # Of what the strategy wins or loses.


class Marks:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.rounds = self.plays = self.index_plays = self.raised_bets = 0
        self.chart_errors: list[tuple[CellKey, Mistake]] = []
        self.index_errors: list[Mistake] = []
        self.bet_errors: list[BetError] = []
        self.counts: list[tuple[float, int]] = []  # What the learner said, and the truth.
        self.kinds_asked: Counter[str] = Counter()
        self.kinds_missed: Counter[str] = Counter()
        self.cost_of_plays = 0.0  # In units.

    def follow(self, table: Table, step: Step) -> None:
        happening, hand, detail = step
        if table.round_number > self.rounds:
            self.rounds = table.round_number
            self._mark_bet(table)
        if happening not in ("decision", "insurance"):
            return
        view, _ = detail
        mistake = self.strategy.mistake_at(step)
        is_insurance = happening == "insurance"
        kind = INSURING if is_insurance else kind_of(view, self.strategy.action(view))
        goes_by_count = self.strategy.keeps_count
        if goes_by_count and not is_insurance:
            goes_by_count = self.strategy.action(view) is not basic_action(view)
        self.index_plays += goes_by_count
        self._add_play(kind, view, mistake, goes_by_count)
        if mistake:
            # Where bets are not judged, it is as if the learner had made the strategy's.
            bet = hand.seat.bet if self.strategy.has_ramp else self.strategy.bet(view)
            self.cost_of_plays += mistake.cost * bet

    def add_single_hand(self, kind: str, view: View, answer: Action | bool) -> None:
        """One that was asked after the shoes, with no money on it."""
        if isinstance(answer, bool):
            mistake = self.strategy.mistake_in_insurance(view, answer)
        elif answer is self.strategy.chart_action(view):
            mistake = None  # Even if these three cards alone would move an index play.
        else:
            mistake = self.strategy.mistake_in(view, answer)
        self._add_play(kind, view, mistake, kind == INSURING and self.strategy.keeps_count)

    def _add_play(self, kind: str, view: View, mistake: Mistake | None, by_count: bool) -> None:
        self.plays += 1
        self.kinds_asked[kind] += 1
        if not mistake:
            return
        self.kinds_missed[kind] += 1
        if by_count:
            self.index_errors.append(mistake)
        else:
            self.chart_errors.append(
                (INSURANCE_CELL if kind == INSURING else cell_of(view), mistake)
            )

    @property
    def weak_kinds(self) -> list[str]:
        """Those that were wrong at least half the time. A few such errors hide among many plays."""
        return [
            kind for kind, times in self.kinds_asked.items() if 2 * self.kinds_missed[kind] >= times
        ]

    def _mark_bet(self, table: Table) -> None:
        (seat,) = table.seats
        error = self.strategy.error_in_bet(table, seat)
        if error:
            self.bet_errors.append(error)
        if self.strategy.has_ramp:
            right = error.right if error else seat.bet
            self.raised_bets += right > min(self.strategy.bets.values())

    @property
    def play_errors(self) -> list[Mistake]:
        return [mistake for _, mistake in self.chart_errors] + self.index_errors

    @property
    def cost_of_bets(self) -> float:
        return sum(error.cost for error in self.bet_errors)

    def for_an_hour(self, units: float) -> float:
        return PER_HOUR * units / max(self.rounds, 1)

    def weak_topic(self, hours_win: float) -> str | None:
        """The first drill on the path that the learner needs, or None if they are ready.

        Someone whose only fault was to sit out needs nothing but the test again.
        """
        cost = self.for_an_hour(self.cost_of_plays + self.cost_of_bets)
        is_costly = cost > MOST_COST * abs(hours_win)
        has_weak_plays = len(self.play_errors) * ONE_PLAY_IN > self.plays or bool(self.weak_kinds)
        has_weak_bets = len(self.bet_errors) * ONE_BET_IN > self.rounds
        if is_costly:
            has_weak_plays |= self.cost_of_plays >= self.cost_of_bets
            has_weak_bets |= self.cost_of_bets > self.cost_of_plays
        is_chart_weaker = len(self.chart_errors) >= len(self.index_errors)
        if has_weak_plays and (is_chart_weaker or not self.strategy.keeps_count):
            return "chart"
        if any(abs(said - count) > COUNT_OFF_BY for said, count in self.counts):
            return "count"
        if has_weak_bets:
            return "bets" if self.strategy.has_ramp else "test"
        return "plays" if has_weak_plays else None
