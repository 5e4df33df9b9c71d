"""Intervals, verdicts and the risk of ruin. docs/methods.md explains them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import comb, exp, prod, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeVar

from .rounds import FINE
from .sums import BETS, MONEY, ROUNDS, SQUARES, BlockSums

Thing = TypeVar("Thing")

FLUKE = 0.05  # The chance of any false verdict in a whole report.
MIN_BLOCKS = 20
SCORE_ROUNDING = 1e-5  # The same play at larger stakes gives the same SCORE only to this share.
# With luck removed, a run that happened to miss a player's rare, costly mistakes would look far too
# sure of itself. So its interval allows for one more surprise, of this many average bets.
UNSEEN_MISTAKE = 2


def standard_error(squares: float, blocks: int, allowance: float = 0.0, means: int = 1) -> float:
    """The error of any of our figures. Each is money for each round, bet or evening.

    A block's surprise is its money less what the figure predicts for it, divided by all the rounds,
    bets or evenings. `squares` is the sum of the squared surprises, `means` is how many means they
    were measured from, and `allowance` is one more surprise that the run may have missed.
    """
    if squares <= 0:
        return 0.0
    return sqrt(squares * blocks / max(blocks - means, 1) + allowance**2)


def interval(error: float, blocks: int, players: int = 2) -> float | None:
    """Half the width of a 95% interval, or None if there are too few blocks to trust one."""
    return error * errors_in_interval(blocks, players) if blocks >= MIN_BLOCKS else None


class Measure(NamedTuple):
    """Money for each round, or for each unit bet."""

    sums: BlockSums
    per: int  # ROUNDS or BETS.
    may_make_rare_mistakes: Sequence[bool]  # For each player.

    def of(self, player: int) -> float:
        total = self.sums.total
        return total(player, MONEY) / max(total(player, self.per), 1) / FINE

    def interval(self, player: int) -> float | None:
        error = self.standard_error({player: 1})
        return None if error is None else interval(error, self.sums.blocks[player])

    def standard_error(self, signs: dict[int, int]) -> float | None:
        """The error of one player's figure, or with a second of sign -1, of their difference."""
        sums = self.sums
        blocks = min(sums.blocks[player] for player in signs)
        sizes = {player: sums.total(player, self.per) for player in signs}
        if blocks < MIN_BLOCKS or min(sizes.values()) <= 0:
            return None
        # The weights are whole numbers, so that players who do alike differ by exactly nothing.
        common, weights = prod(size**2 for size in sizes.values()), {}
        for player, sign in signs.items():
            share = sign * common // sizes[player] ** 2
            weights[player, MONEY] = share * sizes[player]
            weights[player, self.per] = -share * sums.total(player, MONEY)
        squares = sums.mixed_product(weights, weights) / (common * FINE) ** 2
        return standard_error(squares, blocks, max(map(self.allowance, signs)))

    def allowance(self, player: int) -> float:
        if not self.may_make_rare_mistakes[player]:
            return 0.0
        total = self.sums.total
        return (
            UNSEEN_MISTAKE * total(player, BETS) / total(player, ROUNDS) / total(player, self.per)
        )


class ScoreMeasure(NamedTuple):
    """The SCORE of players who win."""

    returns: Measure
    scores: Mapping[int, float]

    @property
    def sums(self) -> BlockSums:
        return self.returns.sums

    def of(self, player: int) -> float:
        return self.scores[player]

    def standard_error(self, signs: dict[int, int]) -> float | None:
        """SCORE goes as the money squared, over the rounds and over the sum of squares."""
        sums = self.sums
        blocks = min(sums.blocks[player] for player in signs)
        if blocks < MIN_BLOCKS:
            return None
        weights = {
            (player, series): sign * power * self.of(player) / sums.total(player, series)
            for player, sign in signs.items()
            for series, power in ((MONEY, 2), (ROUNDS, -1), (SQUARES, -1))
        }
        returns = self.returns
        allowance = max(2 * self.of(p) * returns.allowance(p) / returns.of(p) for p in signs)
        error = standard_error(sums.mixed_product(weights, weights), blocks, allowance)
        return max(error, SCORE_ROUNDING * max(map(self.of, signs)))


def errors_in_interval(blocks: int, players: int = 2) -> float:
    """The standard errors in an interval. By Bonferroni, all pairs share the chance of a fluke."""
    return t_quantile(1 - FLUKE / 2 / max(comb(players, 2), 1), blocks - 1)


def t_quantile(share: float, freedom: int) -> float:
    """Student's t by Fisher's expansion, which is good to 0.1% from 19 degrees of freedom."""
    z = NormalDist().inv_cdf(share)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))


def risk_of_ruin(mean: float, sd: float, bankroll: float) -> float:
    """The chance that a random walk with this drift and spread ever loses the bankroll."""
    if not sd:
        return float(mean < 0)
    return exp(-2 * mean * bankroll / sd**2) if mean > 0 else 1.0


def risk_range(returns: Measure, player: int, sd: float, bankroll: float) -> list[float] | None:
    """The risk of ruin goes by the return over the variance, and a run errs in both."""
    sums, mean = returns.sums, returns.of(player)
    rounds, blocks = sums.total(player, ROUNDS), sums.blocks[player]
    weights = {
        (player, MONEY): 1 / FINE / max(rounds, 1),
        (player, SQUARES): -mean / max(sums.total(player, SQUARES), 1),
    }
    if blocks < MIN_BLOCKS or not sd:
        return None
    error = standard_error(sums.mixed_product(weights, weights), blocks, returns.allowance(player))
    margin = error * errors_in_interval(blocks)
    return [risk_of_ruin(mean + margin, sd, bankroll), risk_of_ruin(mean - margin, sd, bankroll)]


def share_interval(share: float, count: int) -> float | None:
    """The longer side of Wilson's interval, which does not shrink to nothing at 0% or 100%."""
    if count < MIN_BLOCKS:
        return None
    z = NormalDist().inv_cdf(1 - FLUKE / 2)
    shift = z**2 * abs(0.5 - share)
    return (shift + z * sqrt(count * share * (1 - share) + z**2 / 4)) / (count + z**2)


def groups(order: Iterable[Thing], beats: Callable[[Thing, Thing], bool]) -> list[list[Thing]]:
    """Going down from the best, a new group starts with each that is beaten by one in the last."""
    found: list[list[Thing]] = []
    for thing in order:
        if not found or any(beats(other, thing) for other in found[-1]):
            found.append([])
        found[-1].append(thing)
    return found
