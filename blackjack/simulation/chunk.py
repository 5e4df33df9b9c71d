"""A chunk: a fixed number of rounds, with its own seed and fresh players, for any process."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from operator import gt, mul

from ..core.errors import PlayerError
from ..core.rules import Rules
from ..core.table import Table
from ..players.builtin import Basic, Cautious, Random, Simple
from ..players.entry import Entrant
from ..runners.streams import global_random_seeded
from .by_count import CountNotes, count_sums
from .rounds import Blocks, RoundRecorder, block_edges, in_blocks
from .sums import BlockSums, PlayerTotals

CHUNK_ROUNDS = 5_000


@dataclass(frozen=True)
class SimulateSettings:
    """What all the chunks of a run have in common."""

    entrants: list[Entrant]
    rules: Rules
    seed: int
    together: bool
    removes_luck: bool
    company: int
    by_count: bool


def play_chunk(settings: SimulateSettings, number: int, rounds: int) -> BlockSums:
    records, blocks = [], []
    for group in [settings.entrants] if settings.together else [[one] for one in settings.entrants]:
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
    settings: SimulateSettings, number: int, rounds: int, group: list[Entrant]
) -> Iterator[tuple[PlayerTotals, Blocks]]:
    table = Table(settings.rules, settings.seed, part=number)
    seats = [table.new_seat(entrant.make(), entrant.name) for entrant in group]
    company = [table.new_seat(Basic(), "company") for _ in range(settings.company)]
    notes = CountNotes(table) if settings.by_count else None
    all_results = RoundRecorder(table, seats, settings.removes_luck, company).play(rounds, notes)
    edges = block_edges(table, all_results[0].shoes)
    for seat, results in zip(seats, all_results, strict=True):
        gains, bets = results.gains, results.bets
        chooses_bets = seat in table.bettors
        results_before_raises = (
            list(compress(gains, map(gt, bets[1:], bets))) if chooses_bets else []
        )
        yield (
            PlayerTotals(
                seat.wins,
                seat.losses,
                seat.ties,
                net_squares=sum(map(mul, gains, gains)),
                blocks=len(edges) - 1,
                raises_after_wins=sum(gain > 0 for gain in results_before_raises),
                raises_after_losses=sum(gain < 0 for gain in results_before_raises),
                largest_bet=max(bets) if chooses_bets else bets[0],
                is_unknown=type(seat.player) not in (Basic, Simple, Cautious, Random),
                by_count=count_sums(results, notes.counts, edges) if notes else {},
            ),
            in_blocks(results, edges),
        )
