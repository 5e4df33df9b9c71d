"""A chunk: a fixed number of rounds, with its own seed and fresh players, for any process."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from operator import mul

from ..core.errors import PlayerError
from ..core.player import Player
from ..core.round import play_round
from ..core.rules import Rules
from ..core.table import Table
from ..players.seeding import global_random_seeded
from .tally import Record, Tally, sums_of_products

CHUNK_ROUNDS = 5_000
BLOCK_CARDS = 50  # A block is enough whole shoes to deal about this many cards, or more.
CARDS_PER_ROUND = 5


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Callable[[], Player]


@dataclass(frozen=True)
class Chunk:
    entrants: list[Entrant]
    rules: Rules
    together: bool
    seed: int
    number: int
    rounds: int


def play_chunk(chunk: Chunk) -> Tally:
    records, series = [], []
    for group in [chunk.entrants] if chunk.together else [[one] for one in chunk.entrants]:
        try:
            with global_random_seeded(chunk.seed, f"{chunk.number}/{group[0].name!a}"):
                for record, nets, lengths in _play_table(chunk, group):
                    records.append(record)
                    series += [nets, lengths]
        except PlayerError as error:
            error.round_number += chunk.number * CHUNK_ROUNDS
            raise
    return Tally(chunk.rounds, records, sums_of_products(series))


def _play_table(
    chunk: Chunk, group: list[Entrant]
) -> Iterator[tuple[Record, list[int], list[int]]]:
    """For each player: their record, and their net and rounds in each block."""
    table = Table(chunk.rules, chunk.seed, part=chunk.number)
    seats = [table.new_seat(entrant.make(), entrant.name) for entrant in group]
    table.arrange(seats)
    shoe, shoes, all_gains, all_bets = table.shoe, [], [], []
    rotates = len(seats) > 1
    for _ in range(chunk.rounds):
        for _step in play_round(table):
            pass
        shoes.append(shoe.shuffles)
        for seat in seats:
            all_gains.append(seat.gain)
            all_bets.append(seat.bet)
        if rotates and len(shoes) % len(seats) == 0:  # In the arena, everyone has now dealt once.
            table.arrange(table.seats[1:] + table.seats[:1])

    blocks = list(pairwise(_block_edges(table, shoes)))
    for place, seat in enumerate(seats):
        gains, bets = all_gains[place :: len(seats)], sum(all_bets[place :: len(seats)])
        squares = sum(map(mul, gains, gains))
        record = Record(seat.wins, seat.losses, seat.ties, bets, seat.net, squares, len(blocks))
        yield record, [sum(gains[a:b]) for a, b in blocks], [b - a for a, b in blocks]


def _block_edges(table: Table, shoes: list[int]) -> list[int]:
    """The round on which each block starts, given each round's shoe, and lastly the end."""
    if table.rules.cards_go_under:
        # With no shuffle to go by, a block is whole orbits that go through the cards at least once.
        starts = list(range(0, len(shoes), len(table.seats) * 5 * table.rules.decks))
    else:
        step = ceil(BLOCK_CARDS / max(table.shoe.cut, CARDS_PER_ROUND))
        starts = [bisect_left(shoes, shoe) for shoe in range(1, shoes[-1] + 1, step)]
    return [*starts, len(shoes)]
