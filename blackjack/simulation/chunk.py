"""A chunk: a fixed number of rounds, with its own seed and fresh players, for any process."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from operator import gt, mul

from ..core.errors import PlayerError
from ..core.rules import Rules
from ..core.table import Table
from ..players.builtin import Basic, may_make_rare_mistakes
from ..players.entry import Entry
from ..runners.streams import global_random_seeded
from .by_count import CountNotes, count_sums
from .rounds import Blocks, RoundRecorder
from .sums import BlockSums, PlayerTotals

CHUNK_ROUNDS = 5_000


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


def play_chunk(settings: SimulateSettings, number: int, rounds: int) -> BlockSums:
    records, blocks = [], []
    for group in [settings.entries] if settings.together else [[one] for one in settings.entries]:
        try:
            with global_random_seeded(settings.seed, f"{number}/{group[0].name!a}"):
                for record, own_blocks in _play_table(settings, number, rounds, group):
                    records.append(record)
                    blocks.append(own_blocks)
        except PlayerError as error:
            error.round_number += number * CHUNK_ROUNDS
            raise
    return BlockSums.of(rounds, records, blocks)


def _play_table(
    settings: SimulateSettings, number: int, rounds: int, group: list[Entry]
) -> Iterator[tuple[PlayerTotals, Blocks]]:
    table = Table(settings.rules, settings.seed, part=number)
    seats = [table.new_seat(entry.make(), entry.name) for entry in group]
    company = [table.new_seat(Basic(), "company") for _ in range(settings.company)]
    notes = CountNotes(table) if settings.by_count else None
    recorder = RoundRecorder(table, seats, settings.removes_luck, company)
    for seat, results in zip(seats, recorder.play(rounds, notes), strict=True):
        blocks = Blocks([], [], [], [])
        blocks.add(results)
        gains, bets = results.gains, results.bets
        before_raises = []
        if seat in table.bettors:
            before_raises = list(compress(gains, map(gt, bets[1:], bets)))
        totals = PlayerTotals(
            seat.wins,
            seat.losses,
            seat.ties,
            net_squares=sum(map(mul, gains, gains)),
            blocks=len(blocks.rounds),
            raises_after_wins=sum(gain > 0 for gain in before_raises),
            raises_after_losses=sum(gain < 0 for gain in before_raises),
            largest_bet=max(bets),
            is_unknown=may_make_rare_mistakes(seat.player),
            by_count=count_sums(results, notes.counts) if notes else {},
        )
        yield totals, blocks
