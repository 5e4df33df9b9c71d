"""The sums that a run keeps. They are whole numbers, so the order of adding cannot change them.

Each player has four series, with a number for each block: see `Blocks`. `products` holds the sum
over the blocks of each such number times each other, which is all that any interval needs.
"""

from dataclasses import dataclass
from operator import add, mul

from .rounds import Blocks

ROUNDS, BETS, NET, LESS_LUCK = SERIES = range(len(Blocks._fields))


@dataclass(frozen=True)
class CountSums:
    """Over the blocks, for the rounds at one true count."""

    blocks: int = 0
    rounds: int = 0
    bets: int = 0
    money: int = 0
    bet_squares: int = 0
    products: int = 0
    money_squares: int = 0

    def __add__(self, other: "CountSums") -> "CountSums":
        return CountSums(*map(add, vars(self).values(), vars(other).values()))


@dataclass(frozen=True)
class PlayerTotals:
    """One player's results."""

    wins: int
    losses: int
    ties: int
    net_squares: int  # Each round's net in tenths of a unit, squared.
    blocks: int
    raises_after_wins: int  # How often the bet went up.
    raises_after_losses: int
    largest_bet: int
    is_unknown: bool  # Whether it might make rare mistakes that this run has not met.
    by_count: dict[int, CountSums]

    def __add__(self, other: "PlayerTotals") -> "PlayerTotals":
        mine, theirs, none = self.by_count, other.by_count, CountSums()
        return PlayerTotals(
            self.wins + other.wins,
            self.losses + other.losses,
            self.ties + other.ties,
            self.net_squares + other.net_squares,
            self.blocks + other.blocks,
            self.raises_after_wins + other.raises_after_wins,
            self.raises_after_losses + other.raises_after_losses,
            max(self.largest_bet, other.largest_bet),
            self.is_unknown or other.is_unknown,
            {count: mine.get(count, none) + theirs.get(count, none) for count in mine | theirs},
        )


@dataclass(frozen=True)
class BlockSums:
    rounds: int
    records: list[PlayerTotals]
    totals: list[int]  # Of each series. Player p's start at 4p.
    products: list[list[int]]  # A triangle: row i goes up to column i.

    @classmethod
    def of(cls, rounds: int, records: list[PlayerTotals], blocks: list[Blocks]) -> "BlockSums":
        """A player who needed fewer shoes has shorter series: the blocks not played count as 0."""
        series = [one for player in blocks for one in player]
        products = [
            [sum(map(mul, one, other)) for other in series[: row + 1]]
            for row, one in enumerate(series)
        ]
        return cls(rounds, records, list(map(sum, series)), products)

    def __add__(self, other: "BlockSums") -> "BlockSums":
        return BlockSums(
            self.rounds + other.rounds,
            list(map(add, self.records, other.records)),
            list(map(add, self.totals, other.totals)),
            [list(map(add, *rows)) for rows in zip(self.products, other.products, strict=True)],
        )

    def total(self, player: int, series: int) -> int:
        return self.totals[len(SERIES) * player + series]

    def squares(self, weights: dict[tuple[int, int], int]) -> int:
        """The sum over the blocks of the square of a weighted sum of (player, series)."""
        settings = [(len(SERIES) * player + series, w) for (player, series), w in weights.items()]
        return sum(
            v * w * self.products[max(i, j)][min(i, j)] for i, v in settings for j, w in settings
        )
