"""The sums that a run keeps. They are whole numbers, so the order of adding cannot change them.

Rounds from one shoe are not independent, so errors are estimated from *blocks* of whole shoes. Each
player has two numbers in each block, a net and a count of rounds, and `products` holds the sum over
the blocks of each such number times each other.
"""

from dataclasses import dataclass
from operator import add, mul


@dataclass(frozen=True)
class Record:
    """One player's results. Money is in tenths of a unit."""

    wins: int
    losses: int
    ties: int
    units_bet: int
    net: int
    net_squares: int  # Each round's net, squared.
    blocks: int

    def __add__(self, other: "Record") -> "Record":
        return Record(*map(add, vars(self).values(), vars(other).values()))


@dataclass(frozen=True)
class Tally:
    rounds: int
    records: list[Record]
    products: list[list[int]]  # Player p's nets are row and column 2p, and their rounds 2p + 1.

    def __add__(self, other: "Tally") -> "Tally":
        products = [
            list(map(add, *rows)) for rows in zip(self.products, other.products, strict=True)
        ]
        records = list(map(add, self.records, other.records))
        return Tally(self.rounds + other.rounds, records, products)


def sums_of_products(series: list[list[int]]) -> list[list[int]]:
    """A player who needed fewer shoes has a shorter series: the blocks not played count as 0."""
    return [[sum(map(mul, one, other)) for other in series] for one in series]
