"""A chunk: a fixed number of rounds, with its own seed and fresh players, for any process."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import mul

from ..core.errors import PlayerError
from ..core.rules import Rules
from ..core.table import Table
from ..players.seeding import global_random_seeded
from .entrants import Entrant
from .sitting import Blocks, Sitting, block_edges, in_blocks
from .tally import Record, Tally

CHUNK_ROUNDS = 5_000


@dataclass(frozen=True)
class Chunk:
    entrants: list[Entrant]
    rules: Rules
    together: bool
    removes_luck: bool
    seed: int
    number: int
    rounds: int


def play_chunk(chunk: Chunk) -> Tally:
    records, blocks = [], []
    for group in [chunk.entrants] if chunk.together else [[one] for one in chunk.entrants]:
        try:
            with global_random_seeded(chunk.seed, f"{chunk.number}/{group[0].name!a}"):
                for record, own_blocks in _play_table(chunk, group):
                    records.append(record)
                    blocks.append(own_blocks)
        except PlayerError as error:
            error.round_number += chunk.number * CHUNK_ROUNDS
            raise
    return Tally.of(chunk.rounds, records, blocks)


def _play_table(chunk: Chunk, group: list[Entrant]) -> Iterator[tuple[Record, Blocks]]:
    table = Table(chunk.rules, chunk.seed, part=chunk.number)
    seats = [table.new_seat(entrant.make(), entrant.name) for entrant in group]
    ledgers = Sitting(table, seats, chunk.removes_luck).play(chunk.rounds)
    edges = block_edges(table, ledgers[0].shoes)
    for seat, ledger in zip(seats, ledgers, strict=True):
        squares = sum(map(mul, ledger.gains, ledger.gains))
        record = Record(seat.wins, seat.losses, seat.ties, squares, len(edges) - 1)
        yield record, in_blocks(ledger, edges)
