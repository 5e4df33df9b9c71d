"""Looks on at the table, and keeps each player's luck and mistakes."""

from concurrent.futures import Future, ThreadPoolExecutor

from ..core.table import Step, Table
from ..drill.answer_score import AnswerScore
from ..game.luck_and_mistakes import LuckAndMistakes
from ..match.match import Scoreboard
from ..strategy.luck import Luck
from ..strategy.mistakes import Mistake, mistake_in, mistake_in_insurance

Verdict = Future[Mistake | None]


class Review:
    def __init__(self, table: Table, scoreboard: Scoreboard) -> None:
        self._table = table
        self._scoreboard = scoreboard
        self._luck = Luck(table, [])
        self._judge = ThreadPoolExecutor(1)  # Exact odds take longer than a key should.
        self._this_round: list[tuple[LuckAndMistakes, int, Verdict]] = []
        self._finished: list[tuple[LuckAndMistakes, int, Verdict]] = []

    def follow(self, step: Step) -> Verdict | None:
        """For a decision, return the verdict on it, which may take a moment."""
        happening, hand, detail = step
        if not self._luck.of:
            self._luck.of = dict.fromkeys(self._table.seats, 0.0)
        self._luck.follow([step])
        if happening == "decision":
            verdict = self._judge.submit(mistake_in, *detail)
        elif happening == "insurance":
            verdict = self._judge.submit(mistake_in_insurance, *detail)
        else:
            return None
        self._this_round.append((self._record_of(hand.seat.name), hand.seat.bet, verdict))
        return verdict

    def end_round(self) -> None:
        """A round that is cut short never gets here, and so counts for nothing."""
        for seat, luck in self._luck.of.items():
            self._record_of(seat.name).luck += luck
        self._luck.of = {}
        self._finished += self._this_round
        self._this_round = []
        if all(verdict.done() for _, _, verdict in self._finished):
            self.catch_up()

    def score_of(self, name: str) -> AnswerScore:
        """Someone's decisions so far, with this round's. It waits for their verdicts."""
        record = self._record_of(name)
        score = AnswerScore(record.decisions, record.decisions - record.mistakes)
        for whose, _, verdict in self._finished + self._this_round:
            if whose is record:
                score.add(verdict.result() is None)
        return score

    @property
    def is_behind(self) -> bool:
        return bool(self._finished)

    def catch_up(self) -> None:
        while self._finished:
            record, bet, verdict = self._finished[0]
            mistake = verdict.result()
            if mistake:
                record.add_mistake(mistake[:3], mistake.cost, bet)
            record.decisions += 1
            del self._finished[0]

    def close(self) -> None:
        """End our thread, so that any that is left at the end must be a player's."""
        self.catch_up()
        self._judge.shutdown(cancel_futures=True)

    def _record_of(self, name: str) -> LuckAndMistakes:
        return next(
            participant.record
            for participant in self._scoreboard.participants
            if participant.name == name
        )
