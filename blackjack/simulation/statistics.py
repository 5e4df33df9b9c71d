"""From a tally to returns, intervals and verdicts."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil, comb, exp, sqrt
from statistics import NormalDist

from ..core.rules import UNIT, Rules
from .tally import Tally

FLUKE = 0.05  # The chance of any false verdict in a whole report.
POWER = 0.8  # The chance that the rounds said to be needed will do.
MIN_BLOCKS = 20


@dataclass(frozen=True)
class PlayerReport:
    name: str
    return_per_round: float
    ci95: float | None  # A half-width. None when the run is too short for one.
    sd: float
    average_bet: float
    wins: int
    losses: int
    ties: int
    risk_of_ruin: float | None


@dataclass(frozen=True)
class Comparison:
    better: str
    worse: str
    difference: float
    ci95: float | None  # Widened so that all the comparisons hold together.
    significant: bool
    rounds_needed: int | None


@dataclass(frozen=True)
class Report:
    rules: Rules
    seed: int
    rounds: int
    partial: bool
    table: bool
    bankroll: int | None
    players: list[PlayerReport]
    comparisons: list[Comparison]


def player_reports(tally: Tally, names: list[str], bankroll: int | None) -> list[PlayerReport]:
    reports = []
    for player, (name, record) in enumerate(zip(names, tally.records, strict=True)):
        spread = record.net_squares - Fraction(record.net**2, tally.rounds)
        mean, sd = record.net / tally.rounds / UNIT, sqrt(spread / max(tally.rounds - 1, 1)) / UNIT
        error = _standard_error(tally, {player: 1})
        reports.append(
            PlayerReport(
                name=name,
                return_per_round=mean,
                ci95=None
                if error is None
                else error * t_quantile(1 - FLUKE / 2, record.blocks - 1),
                sd=sd,
                average_bet=record.units_bet / tally.rounds,
                wins=record.wins,
                losses=record.losses,
                ties=record.ties,
                risk_of_ruin=risk_of_ruin(mean, sd, bankroll) if bankroll else None,
            )
        )
    return reports


def comparisons(tally: Tally, names: list[str]) -> list[Comparison]:
    ranking = sorted(range(len(names)), key=lambda player: -tally.records[player].net)
    return [_compare(tally, names, *pair) for pair in combinations(ranking, 2)]


def _compare(tally: Tally, names: list[str], better: int, worse: int) -> Comparison:
    first, second = tally.records[better], tally.records[worse]
    gap = (first.net - second.net) / tally.rounds / UNIT
    error = _standard_error(tally, {better: 1, worse: -1})
    if error is None:
        return Comparison(names[better], names[worse], gap, None, False, None)
    # Bonferroni's correction: the pairs share the chance of a fluke between them.
    reach = t_quantile(1 - FLUKE / 2 / comb(len(names), 2), min(first.blocks, second.blocks) - 1)
    is_significant, needed = gap > reach * error, None
    if gap and not is_significant:
        needed = ceil(tally.rounds * ((reach + NormalDist().inv_cdf(POWER)) * error / gap) ** 2)
        needed = round(needed, 2 - len(str(needed)))
    return Comparison(names[better], names[worse], gap, reach * error, is_significant, needed)


def _standard_error(tally: Tally, signs: dict[int, int]) -> float | None:
    """The error of one player's return, or with a second of sign -1, of their difference.

    A block's surprise is its net less its rounds times the player's mean. The sum of the squared
    surprises expands into the tally's products.
    """
    blocks = min(tally.records[player].blocks for player in signs)
    if blocks < MIN_BLOCKS:
        return None
    weights: dict[int, Fraction] = {}
    for player, sign in signs.items():
        weights[2 * player] = Fraction(sign)
        weights[2 * player + 1] = Fraction(-sign * tally.records[player].net, tally.rounds)
    squares = sum(weights[i] * weights[j] * tally.products[i][j] for i in weights for j in weights)
    return sqrt(squares * blocks / (blocks - 1)) / tally.rounds / UNIT


def t_quantile(share: float, freedom: int) -> float:
    """Student's t by Fisher's expansion, which is good to 0.1% from 19 degrees of freedom."""
    z = NormalDist().inv_cdf(share)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))


def risk_of_ruin(mean: float, sd: float, bankroll: int) -> float:
    """The chance that a random walk with this drift and spread ever loses the bankroll."""
    if not sd:
        return float(mean < 0)
    return exp(-2 * mean * bankroll / sd**2) if mean > 0 else 1.0
