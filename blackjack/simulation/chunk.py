"""A chunk: a fixed number of rounds, with its own seed and fresh players, for any process."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import gt, mul
from typing import NamedTuple

from ..core.errors import PlayerError
from ..core.rules import Rules
from ..core.seat import Seat
from ..core.table import Table
from ..players.builtin import Basic, may_make_rare_mistakes
from ..players.hand_ins.entry import Entry
from ..runners.streams import global_random_seeded
from ..strategy.counting import KeptCount
from ..strategy.estimates import Plays
from .by_count import CountNotes, count_sums
from .plays_for_luck import PlayCounts
from .rounds import CHUNK_ROUNDS, Blocks, RoundRecorder, RoundResults
from .shoe_luck import ShoeControls
from .sums import BlockSums, PlayerTotals, RunSums


@dataclass(frozen=True)
class SimulateSettings:
    """What all the chunks of a run have in common."""

    entries: list[Entry]
    rules: Rules
    seed: int
    together: bool
    removes_luck: bool
    company: int
    by_count: bool


class ChunkResult(NamedTuple):
    sums: RunSums
    play_counts: list[PlayCounts]  # For each player. Only the first chunks keep them.


class _PlayerChunk(NamedTuple):
    totals: PlayerTotals
    dealt: list[Sequence[int]]
    less_luck: list[Sequence[int]]
    play_counts: PlayCounts


def play_chunk(
    settings: SimulateSettings, number: int, rounds: int, plays: Mapping[str, Plays]
) -> ChunkResult:
    """`plays` has each player's usual plays by name, once those have been learnt."""
    controls = ShoeControls(settings.rules, settings.seed, number)
    players: list[_PlayerChunk] = []
    for group in [settings.entries] if settings.together else [[one] for one in settings.entries]:
        try:
            with global_random_seeded(settings.seed, f"{number}/{group[0].name!a}"):
                players += _play_table(settings, number, rounds, group, plays, controls)
        except PlayerError as error:
            error.round_number += number * CHUNK_ROUNDS
            raise
    totals, dealt, less_luck, play_counts = map(list, zip(*players, strict=True))
    halves = {number % 2: BlockSums.of(less_luck)} if settings.removes_luck else {}
    return ChunkResult(RunSums(rounds, totals, BlockSums.of(dealt), halves), play_counts)


def _play_table(
    settings: SimulateSettings,
    number: int,
    rounds: int,
    group: list[Entry],
    plays: Mapping[str, Plays],
    controls: ShoeControls,
) -> Iterator[_PlayerChunk]:
    table = Table(settings.rules, settings.seed, part=number)
    seats = [table.new_seat(entry.make(), entry.name) for entry in group]
    company = [table.new_seat(Basic(), "company") for _ in range(settings.company)]
    notes = CountNotes(table, KeptCount("hilo").true_count) if settings.by_count else None
    recorder = RoundRecorder(table, seats, settings.removes_luck, company)
    if plays:
        recorder.expect_plays([plays[seat.name] for seat in seats])
    else:
        recorder.count_plays()
    for seat, results in zip(seats, recorder.play(rounds, notes), strict=True):
        blocks = Blocks.empty()
        blocks.add(results)
        totals = _totals(seat, results, blocks, notes)
        less_luck: list[Sequence[int]] = []
        if settings.removes_luck:
            whole = blocks.of_whole_shoes(table.rules, keeps_one=number == 0)
            less_luck += whole.rounds, whole.bets, whole.less_luck, whole.squares
            less_luck += controls.series(len(whole.rounds), recorder.shoes_per_block)
        dealt: list[Sequence[int]] = [blocks.rounds, blocks.bets, blocks.net, blocks.squares]
        yield _PlayerChunk(totals, dealt, less_luck, recorder.play_counts[seat])


def _totals(
    seat: Seat, results: RoundResults, blocks: Blocks, notes: CountNotes | None
) -> PlayerTotals:
    gains, bets = results.gains, results.bets
    before_raises = list(compress(gains, map(gt, bets[1:], bets))) if seat.has("bet") else []
    lucks = blocks.lucks
    return PlayerTotals(
        seat.wins,
        seat.losses,
        seat.ties,
        luck=sum(lucks),
        luck_squares=sum(map(mul, lucks, lucks)),
        raises_after_wins=sum(gain > 0 for gain in before_raises),
        raises_after_losses=sum(gain < 0 for gain in before_raises),
        largest_bet=max(bets),
        bets_over_limit=seat.bets_over_limit,
        may_make_rare_mistakes=may_make_rare_mistakes(seat.player),
        by_count=count_sums(results, notes.counts) if notes else {},
    )
