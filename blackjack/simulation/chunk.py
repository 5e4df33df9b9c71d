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
from ..runners.seeding import global_random_seeded
from .by_count import CountNotes, count_sums
from .rounds import Blocks, Sitting, block_edges, in_blocks
from .sums import Record, Tally

CHUNK_ROUNDS = 5_000


@dataclass(frozen=True)
class Setting:
    """What all the chunks of a run have in common."""

    entrants: list[Entrant]
    rules: Rules
    seed: int
    together: bool
    removes_luck: bool
    company: int
    by_count: bool


def play_chunk(setting: Setting, number: int, rounds: int) -> Tally:
    records, blocks = [], []
    for group in [setting.entrants] if setting.together else [[one] for one in setting.entrants]:
        try:
            with global_random_seeded(setting.seed, f"{number}/{group[0].name!a}"):
                for record, own_blocks in _play_table(setting, number, rounds, group):
                    records.append(record)
                    blocks.append(own_blocks)
        except PlayerError as error:
            error.round_number += number * CHUNK_ROUNDS
            raise
    return Tally.of(rounds, records, blocks)


def _play_table(
    setting: Setting, number: int, rounds: int, group: list[Entrant]
) -> Iterator[tuple[Record, Blocks]]:
    table = Table(setting.rules, setting.seed, part=number)
    seats = [table.new_seat(entrant.make(), entrant.name) for entrant in group]
    company = [table.new_seat(Basic(), "company") for _ in range(setting.company)]
    notes = CountNotes(table) if setting.by_count else None
    ledgers = Sitting(table, seats, setting.removes_luck, company).play(rounds, notes)
    edges = block_edges(table, ledgers[0].shoes)
    for seat, ledger in zip(seats, ledgers, strict=True):
        gains, bets = ledger.gains, ledger.bets
        chooses_bets = seat in table.bettors
        results_before_raises = (
            list(compress(gains, map(gt, bets[1:], bets))) if chooses_bets else []
        )
        yield (
            Record(
                seat.wins,
                seat.losses,
                seat.ties,
                net_squares=sum(map(mul, gains, gains)),
                blocks=len(edges) - 1,
                raises_after_wins=sum(gain > 0 for gain in results_before_raises),
                raises_after_losses=sum(gain < 0 for gain in results_before_raises),
                largest_bet=max(bets) if chooses_bets else bets[0],
                is_unknown=type(seat.player) not in (Basic, Simple, Cautious, Random),
                by_count=count_sums(ledger, notes.counts, edges) if notes else {},
            ),
            in_blocks(ledger, edges),
        )
