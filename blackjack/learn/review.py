"""Looks on at one round, and adds each player's luck and mistakes to their record."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from ..core.player import is_person
from ..core.seat import Seat
from ..core.table import Step, Table
from ..play.match.participant import Participant
from ..strategy.luck import Luck
from ..strategy.mistakes import Mistake, mistake_in, mistake_in_insurance
from .drill.answer_score import AnswerScore
from .drill.strategy import Strategy

JUDGES: dict[str, Callable[..., Mistake | None]] = {
    "decision": mistake_in,
    "insurance": mistake_in_insurance,
}


class Review:
    def __init__(
        self, table: Table, seats: Mapping[Participant, Seat], strategy: Strategy | None
    ) -> None:
        """People are judged by the `strategy`, if there is one, and otherwise by the odds."""
        self._table = table
        self._strategy = strategy
        self._records = {seat: one.record for one, seat in seats.items()}
        self._luck = Luck(table, seats.values())
        self._judge = ThreadPoolExecutor(1)  # Exact odds take longer than a key should.
        self._verdicts: list[tuple[Seat, Future[Mistake | None]]] = []

    def follow(self, step: Step) -> None:
        happening, hand, detail = step
        self._luck.follow([step])
        if happening not in JUDGES:
            return
        if self._strategy and is_person(hand.seat.player):
            verdict: Future[Mistake | None] = Future()  # A player's code stays on this thread.
            verdict.set_result(self._strategy.mistake_at(step))
        else:
            verdict = self._judge.submit(JUDGES[happening], *detail)
        self._verdicts.append((hand.seat, verdict))

    def last_mistake(self) -> Mistake | None:
        """What was wrong with the latest decision, if anything. This may take a moment."""
        _, verdict = self._verdicts[-1]
        return verdict.result()

    def score_of(self, seat: Seat) -> AnswerScore:
        """Someone's decisions so far, with this round's."""
        record = self._records[seat]
        score = AnswerScore(record.decisions, record.decisions - record.mistakes)
        for whose, verdict in self._verdicts:
            if whose is seat:
                score.add(verdict.result() is None)
        return score

    def close(self, is_wanted: bool) -> None:
        """A round that is not over counts for nothing: it is reviewed again if it is carried on."""
        is_counted = is_wanted and self._table.is_settled
        self._judge.shutdown(cancel_futures=not is_counted)
        if not is_counted:
            return
        for seat, luck in self._luck.of.items():
            self._records[seat].luck += luck
            self._records[seat].bets_squared += seat.bet**2
        for seat, verdict in self._verdicts:
            self._records[seat].decisions += 1
            mistake = verdict.result()
            if mistake:
                habit = mistake.situation, mistake.played, mistake.better
                self._records[seat].add_mistake(habit, mistake.cost, seat.bet)
