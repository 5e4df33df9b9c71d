"""Evenings out: a purse, some rounds, and what is left at the end."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from math import fsum
from typing import Any, NamedTuple

from ..core.errors import InputError, PlayerError, whole_number
from ..core.rules import LAB, MIN_BET, UNIT, Rules
from ..core.table import Table
from ..game.seed import seed_or_new
from ..players.entry import Entry, PlayerSource, check_portable, enter
from ..players.unzip import Unzipper
from ..runners.pool import Workers
from ..runners.streams import global_random_seeded
from ..text.rules import why_no_luck
from .rounds import RoundRecorder
from .statistics import interval, standard_error

EVENINGS, EVENING_ROUNDS, BANKROLL = 2000, 200, 100
BATCH = 25
# Luck is most of an evening, so its mean says little. It is taken off these first few hundred,
# which pins the mean down better than all the rest do, and spares them the cost.
MEASURED = 400


class EveningsSettings(NamedTuple):
    rules: Rules
    seed: int
    rounds: int
    bankroll: int
    stop_win: int | None
    stop_loss: int | None


@dataclass
class EveningNets:
    """One player's evenings, as how many there were of each net."""

    nets: Counter[float] = field(default_factory=Counter)
    broke: int = 0
    nets_less_luck: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Mean:
    mean: float
    ci95: float | None


@dataclass(frozen=True)
class EveningsOf:
    name: str
    ahead: float
    broke: float
    mean: float
    ci95: float | None
    median: float
    worst: float
    luck_removed: Mean | None


@dataclass(frozen=True)
class EveningsReport:
    rules: Rules
    seed: int
    rounds: int
    bankroll: int
    stop_win: int | None
    stop_loss: int | None
    evenings: int
    partial: bool
    players: list[EveningsOf]


def evenings(
    players: Sequence[PlayerSource],
    rules: Rules = LAB,
    evenings: int = EVENINGS,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    rounds: int = EVENING_ROUNDS,
    bankroll: int = BANKROLL,
    stop_win: int | None = None,
    stop_loss: int | None = None,
) -> EveningsReport:
    """Send players out for many evenings, and return what `evenings --json` prints.

    >>> report = evenings(["simple"], evenings=30, rounds=10, seed=1)
    >>> report.players[0].broke
    0.0
    """
    settings = EveningsSettings(rules, seed_or_new(seed), rounds, bankroll, stop_win, stop_loss)
    simulation = EveningsSimulation(players, evenings, settings)
    with Workers(jobs) as workers:
        simulation.run(workers)
    return simulation.report()


class EveningsSimulation:
    def __init__(
        self, players: Sequence[PlayerSource], evenings: int, settings: EveningsSettings
    ) -> None:
        if settings.rules.player_deals:
            raise InputError(
                f"an evening is against the house, and {settings.rules.name} rules have none"
            )
        stops = {"stop_win": settings.stop_win, "stop_loss": settings.stop_loss}
        given = {"rounds": settings.rounds, "bankroll": settings.bankroll}
        given |= {name: units for name, units in stops.items() if units is not None}
        limits: dict[str, Any] = {name: whole_number(name, given[name], 1) for name in given}
        self.settings = settings._replace(**limits)
        self._evenings = whole_number("evenings", evenings, 1)
        self._unzipper = Unzipper()
        self.entries, self.notices = enter(players, settings.rules, self._unzipper)
        self.outcomes = [EveningNets() for _ in self.entries]

    def run(self, workers: Workers) -> None:
        workers.on_progress(0, self._evenings)
        if workers.are_our_processes:
            check_portable(self.entries)
        numbers = range(self._evenings)
        batches = (numbers[start : start + BATCH] for start in numbers[::BATCH])
        tasks = (partial(play_evenings, self.entries, self.settings, batch) for batch in batches)
        for batch in workers.results(tasks):
            self.outcomes = [
                EveningNets(
                    old.nets + new.nets,
                    old.broke + new.broke,
                    old.nets_less_luck + new.nets_less_luck,
                )
                for old, new in zip(self.outcomes, batch, strict=True)
            ]
            workers.on_progress(self.outcomes[0].nets.total(), self._evenings)

    def report(self) -> EveningsReport:
        played = self.outcomes[0].nets.total()
        both = zip(self.entries, self.outcomes, strict=True)
        players = [_summary(entry.name, outcomes) for entry, outcomes in both if played]
        return EveningsReport(*self.settings, played, played < self._evenings, players)


def play_evenings(
    entries: list[Entry], settings: EveningsSettings, numbers: range
) -> list[EveningNets]:
    batch = [EveningNets() for _ in entries]
    for entry, outcomes in zip(entries, batch, strict=True):
        with global_random_seeded(settings.seed, f"{numbers[0]}/{entry.name!a}"):
            for number in numbers:
                try:
                    _play_evening(entry, settings, number, outcomes)
                except PlayerError as error:
                    error.problem += f" on evening {number + 1}"
                    raise
    return batch


def _play_evening(
    entry: Entry, settings: EveningsSettings, number: int, outcomes: EveningNets
) -> None:
    table = Table(settings.rules, settings.seed, part=number)
    seat = table.new_seat(entry.make(), entry.name)
    seat.purse = settings.bankroll * UNIT
    broke = MIN_BET * UNIT - seat.purse - 1  # At this net or below, the purse cannot bet.
    low = max(broke, -UNIT * (settings.stop_loss or settings.bankroll))
    high = UNIT * settings.stop_win if settings.stop_win else float("inf")
    is_measured = number < MEASURED and not why_no_luck(settings.rules)
    (results,) = RoundRecorder(table, [seat], is_measured).play(
        settings.rounds, lambda: not low < seat.net < high
    )
    outcomes.nets[seat.net / UNIT] += 1
    outcomes.broke += seat.net <= broke
    if is_measured:
        outcomes.nets_less_luck.append(seat.net / UNIT - results.lucks[-1])


def _summary(name: str, outcomes: EveningNets) -> EveningsOf:
    nets, count = outcomes.nets, outcomes.nets.total()
    order = sorted(nets)
    so_far = list(accumulate(nets[net] for net in order))
    middles = (order[bisect_right(so_far, place)] for place in ((count - 1) // 2, count // 2))
    mean = _mean(nets)
    return EveningsOf(
        name=name,
        ahead=sum(nets[net] for net in order if net > 0) / count,
        broke=outcomes.broke / count,
        mean=mean.mean,
        ci95=mean.ci95,
        median=sum(middles) / 2,
        worst=order[0],
        luck_removed=_mean(Counter(outcomes.nets_less_luck)) if outcomes.nets_less_luck else None,
    )


def _mean(nets: Counter[float]) -> Mean:
    count = nets.total()
    mean = fsum(net * times for net, times in nets.items()) / count
    squares = fsum((net - mean) ** 2 * times for net, times in nets.items())
    return Mean(mean, interval(standard_error(squares / count**2, count), count))
