"""Evenings out: a purse, some rounds, and what is left at the end."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from math import floor, fsum
from typing import Any

from ..core.errors import PlayerError
from ..core.player import Player
from ..core.rules import CASINO, MIN_BET, UNIT, Rules, check_is_rules
from ..core.table import Table
from ..players.entry import Entry, check_portable
from ..players.lookup import LoadedPlayers, PlayerSource, usual_rules
from ..players.process.generators import seed_generators, seed_text
from ..players.process.processes import Processes
from ..players.process.stand_in import process_of
from ..runners.pool import PlayersTask, Task, Workers
from ..runners.seeding import seeded_for
from ..text.rules import why_no_luck
from .evenings_settings import EveningsSettings, evenings_settings
from .rounds import RoundRecorder
from .statistics import interval, share_interval, standard_error

BATCH = 25
# Luck is most of an evening, so its mean says little. It is taken off these first few hundred,
# which pins the mean down better than all the rest do, and spares them the cost.
MEASURED = 400


@dataclass
class EveningTotals:
    """One player's evenings."""

    nets: Counter[float] = field(default_factory=Counter)  # How many there were of each, in money.
    counts: Counter[str] = field(default_factory=Counter)  # Sums over all of them, by name.
    # For each evening that was measured: its net less luck, and its bets, in units.
    measured: list[tuple[float, int]] = field(default_factory=list)
    broke_after: Counter[float] = field(default_factory=Counter)  # How many, by their rounds.

    def __add__(self, other: "EveningTotals") -> "EveningTotals":
        measured = self.measured + other.measured
        broke_after = self.broke_after + other.broke_after
        return EveningTotals(
            self.nets + other.nets, self.counts + other.counts, measured, broke_after
        )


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
    money_bet: float  # In an average evening, leaving out doubles and splits.
    rounds_played: int  # Over all the evenings, like the next two.
    bets_over_limit: int
    bets_over_purse: int
    ahead_ci95: float | None
    broke_ci95: float | None
    rounds_to_broke: float | None  # The median over the evenings that ended so, if any did.


@dataclass(frozen=True)
class EveningsReport:
    rules: Rules
    seed: int
    rounds: int
    bankroll: float
    stop_win: float | None
    stop_loss: float | None
    evenings: int
    partial: bool
    players: list[EveningsOf]
    unit: float
    per_hour: int


def evenings(
    players: Sequence[PlayerSource],
    rules: Rules | None = None,
    evenings: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> EveningsReport:
    """Send players out for many evenings, and return what `evenings --json` prints.

    The `options` are `rounds`, `bankroll`, `stop_win`, `stop_loss`, `unit`, `limit`, `hours` and
    `per_hour`. `unit` is the smallest bet. With it, every amount is money. See docs/simulate.md.

    >>> report = evenings(["simple"], evenings=30, rounds=10, seed=1)
    >>> report.players[0].broke
    0.0
    """
    processes = Processes()
    with Workers(jobs, processes=processes) as workers:
        loaded = LoadedPlayers(players, processes, will_be_remade=True)
        if not rules:
            rules = CASINO if has_stakes(options) else usual_rules(loaded.players)
        check_is_rules(rules)
        simulation = EveningsSimulation(loaded, evenings_settings(rules, evenings, seed, **options))
        simulation.run(workers)
    return simulation.report()


def has_stakes(options: Mapping[str, Any]) -> bool:
    """Someone who names a table's smallest or largest bet, and no rules, is at a casino."""
    return options.get("unit") is not None or options.get("limit") is not None


class EveningsSimulation:
    def __init__(self, loaded: LoadedPlayers, settings: EveningsSettings) -> None:
        self.settings = settings
        self._loaded = loaded  # It keeps the files that have been unpacked.
        self.entries = loaded.entries
        self.notices = loaded.check_for(settings.rules)
        self.totals = [EveningTotals() for _ in self.entries]

    def run(self, workers: Workers) -> None:
        workers.on_progress(0, self.settings.evenings)
        # What they save as they end must not undo what the run's own players save.
        self._loaded.processes.end_those_in_use()
        if workers.are_our_processes:
            check_portable(self.entries)
        numbers = range(self.settings.evenings)
        batches = [numbers[start : start + BATCH] for start in numbers[::BATCH]]
        tasks = (self._task(entry, batch) for batch in batches for entry in self.entries)
        results = workers.results(tasks)
        for _ in batches:
            self.totals = [totals + next(results) for totals in self.totals]
            workers.on_progress(self.totals[0].nets.total(), self.settings.evenings)

    def _task(self, entry: Entry, numbers: range) -> Task[EveningTotals]:
        if entry.has_own_process:
            work = partial(play_evenings, entry.for_own_process(), self.settings, numbers)
            return PlayersTask(entry, work)
        return partial(play_evenings, entry, self.settings, numbers)

    def report(self) -> EveningsReport:
        played = self.totals[0].nets.total()
        both = zip(self.entries, self.totals, strict=True)
        players = [
            _summary(entry.name, totals, self.settings.unit) for entry, totals in both if played
        ]
        return EveningsReport(
            **self.settings._replace(evenings=played)._asdict(),
            partial=played < self.settings.evenings,
            players=players,
        )


def play_evenings(entry: Entry, settings: EveningsSettings, numbers: range) -> EveningTotals:
    totals = EveningTotals()
    seed = seed_text(settings.seed, f"{numbers[0]}/{entry.name!a}")
    with seeded_for([entry], seed):
        for number in numbers:
            player = entry.make()
            process = process_of(player)  # A function of the program's may make stand-ins.
            if process:
                process.run(seed_generators, f"{seed}/{number}")
            try:
                _play_evening(entry.name, settings, number, totals, player)
            except PlayerError as error:
                error.problem += f" on evening {number + 1}"
                raise
    return totals


def _play_evening(
    name: str, settings: EveningsSettings, number: int, totals: EveningTotals, player: Player
) -> None:
    table = Table(settings.rules, settings.seed, part=number)
    seat = table.new_seat(player, name)
    seat.purse = floor(settings.in_tenths(settings.bankroll))
    broke = MIN_BET * UNIT - seat.purse - 1  # At this net or below, the purse cannot bet.
    low = max(broke, -settings.in_tenths(settings.stop_loss or settings.bankroll))
    high = settings.in_tenths(settings.stop_win) if settings.stop_win else float("inf")
    is_measured = number < MEASURED and not why_no_luck(settings.rules)
    (results,) = RoundRecorder(table, [seat], is_measured).play(
        settings.rounds, lambda: not low < seat.net < high
    )
    totals.nets[round(seat.net * settings.unit / UNIT, 3)] += 1
    bet = sum(results.bets)
    totals.counts.update(
        bet=bet,
        bet_squares=bet**2,
        rounds=len(results.bets),
        over_limit=seat.bets_over_limit,
        over_purse=seat.bets_over_purse,
    )
    if seat.net <= broke:
        totals.broke_after[len(results.bets)] += 1
    if is_measured:
        totals.measured.append((seat.net / UNIT - results.lucks[-1], bet))


def _summary(name: str, totals: EveningTotals, unit: float) -> EveningsOf:
    nets, count = totals.nets, totals.nets.total()
    mean = _mean(nets)
    ahead = sum(nets[net] for net in nets if net > 0) / count
    broke = totals.broke_after.total() / count
    return EveningsOf(
        name=name,
        ahead=ahead,
        broke=broke,
        mean=mean.mean,
        ci95=mean.ci95,
        median=_median(nets),
        worst=min(nets),
        luck_removed=_mean_less_luck(totals, unit) if totals.measured else None,
        money_bet=totals.counts["bet"] * unit / count,
        rounds_played=totals.counts["rounds"],
        bets_over_limit=totals.counts["over_limit"],
        bets_over_purse=totals.counts["over_purse"],
        ahead_ci95=share_interval(ahead, count),
        broke_ci95=share_interval(broke, count),
        rounds_to_broke=_median(totals.broke_after) if broke else None,
    )


def _median(times: Counter[float]) -> float:
    order, count = sorted(times), times.total()
    so_far = list(accumulate(times[one] for one in order))
    return sum(order[bisect_right(so_far, place)] for place in ((count - 1) // 2, count // 2)) / 2


def _mean_less_luck(totals: EveningTotals, unit: float = 1) -> Mean:
    """The edge in the evenings that were measured, times the money bet in all of them."""
    count, measured = totals.nets.total(), totals.measured
    mean_bet, measured_bets = totals.counts["bet"] / count, sum(bet for _, bet in measured) or 1
    edge = fsum(net for net, _ in measured) / measured_bets
    # Every evening's bets add to the error, and a measured evening's net does too.
    squares = edge**2 * (totals.counts["bet_squares"] - count * mean_bet**2) / count**2
    for net, bet in measured:
        from_net = (net - edge * bet) * mean_bet / measured_bets
        squares += from_net**2 + 2 * from_net * edge * (bet - mean_bet) / count
    error = standard_error(squares, len(measured))
    return Mean(edge * mean_bet * unit, interval(error * unit, len(measured)))


def _mean(nets: Counter[float]) -> Mean:
    count = nets.total()
    mean = fsum(net * times for net, times in nets.items()) / count
    squares = fsum((net - mean) ** 2 * times for net, times in nets.items())
    return Mean(mean, interval(standard_error(squares / count**2, count), count))
