"""The sums that a run keeps. They are whole numbers, so the order of adding cannot change them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import add, mul
from typing import TypeVar

# Each player has these series, with a number for each block. Any shoe controls come after them.
ROUNDS, BETS, MONEY, SQUARES, FIRST_CONTROL = range(5)

Key = tuple[int, int]  # A player and a series.
Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class PlayerTotals:
    """One player's results."""

    wins: int
    losses: int
    ties: int
    luck: int  # Like all money in blocks, in FINE parts of a unit.
    luck_squares: int  # Each block's luck, squared.
    raises_after_wins: int  # How often the bet went up.
    raises_after_losses: int
    largest_bet: int
    bets_over_limit: int
    may_make_rare_mistakes: bool  # Which this run may not have met.
    by_count: dict[int, "BlockSums"]

    def __add__(self, other: "PlayerTotals") -> "PlayerTotals":
        return PlayerTotals(
            self.wins + other.wins,
            self.losses + other.losses,
            self.ties + other.ties,
            self.luck + other.luck,
            self.luck_squares + other.luck_squares,
            self.raises_after_wins + other.raises_after_wins,
            self.raises_after_losses + other.raises_after_losses,
            max(self.largest_bet, other.largest_bet),
            self.bets_over_limit + other.bets_over_limit,
            self.may_make_rare_mistakes or other.may_make_rare_mistakes,
            added_by_key(self.by_count, other.by_count),
        )


@dataclass(frozen=True)
class BlockSums:
    """Over the blocks, the sum of each series, and of each series times each other one.

    That is all that any interval needs, and it takes no more room as the run goes on.
    """

    blocks: list[int]  # How many each player has.
    width: int  # How many series each player has.
    totals: list[int]
    products: list[list[int]]  # A triangle: row i goes up to column i.

    @classmethod
    def of(cls, players: Sequence[Sequence[Sequence[int]]]) -> "BlockSums":
        """A player who needed fewer shoes has shorter series: the blocks not played count as 0."""
        series = [one for player in players for one in player]
        products = [
            [sum(map(mul, one, other)) for other in series[: row + 1]]
            for row, one in enumerate(series)
        ]
        blocks = [len(player[ROUNDS]) for player in players]
        return cls(blocks, len(players[0]), list(map(sum, series)), products)

    def __add__(self, other: "BlockSums") -> "BlockSums":
        return BlockSums(
            list(map(add, self.blocks, other.blocks)),
            self.width,
            list(map(add, self.totals, other.totals)),
            [list(map(add, *rows)) for rows in zip(self.products, other.products, strict=True)],
        )

    def total(self, player: int, series: int) -> int:
        return self.totals[self.width * player + series]

    def product(self, player: int, series: int, other: int, others_series: int) -> int:
        one, two = self.width * player + series, self.width * other + others_series
        return self.products[max(one, two)][min(one, two)]

    def mixed_product(self, one: Mapping[Key, Number], other: Mapping[Key, Number]) -> Number:
        """The same for two weighted sums of series."""
        return sum(v * w * self.product(*a, *b) for a, v in one.items() for b, w in other.items())

    def mixed(self, mixes: Sequence[Mapping[Key, float]]) -> "BlockSums":
        """The sums for new series, each of which is a weighted sum of the old ones."""
        totals = [round(sum(w * self.total(*key) for key, w in mix.items())) for mix in mixes]
        products = [
            [round(self.mixed_product(mix, other)) for other in mixes[: row + 1]]
            for row, mix in enumerate(mixes)
        ]
        return BlockSums(self.blocks, len(mixes) // len(self.blocks), totals, products)


def added_by_key(one: dict[int, BlockSums], other: dict[int, BlockSums]) -> dict[int, BlockSums]:
    both = dict(one)
    for key, sums in other.items():
        both[key] = both[key] + sums if key in both else sums
    return both


@dataclass(frozen=True)
class RunSums:
    rounds: int
    players: list[PlayerTotals]
    dealt: BlockSums
    less_luck: dict[int, BlockSums]  # For the even chunks and for the odd ones.

    def __add__(self, other: "RunSums") -> "RunSums":
        halves = added_by_key(self.less_luck, other.less_luck)
        players = list(map(add, self.players, other.players))
        return RunSums(self.rounds + other.rounds, players, self.dealt + other.dealt, halves)
