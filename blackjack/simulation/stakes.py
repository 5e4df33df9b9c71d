"""People think in money and hours, and a table in units and rounds. A unit is the smallest bet."""

from dataclasses import replace
from math import floor

from ..core.errors import InputError, is_yes_or_no, whole_number
from ..core.rules import HIGHEST_LIMIT, Rules

PER_HOUR = 100
MOST_MONEY = 10**15
MOST_ROUNDS = 10**10  # In any run. It would take one core several days.


def checked_rounds(rounds: object, least: int = 1) -> int:
    return whole_number("rounds", rounds, least, MOST_ROUNDS)


def checked_money(name: str, given: object) -> float:
    if is_yes_or_no(given) or not (isinstance(given, int | float) and 0.01 <= given <= MOST_MONEY):
        raise InputError(
            f"{name} must be an amount of money from 0.01 to {MOST_MONEY:,}, not {given!r}"
        )
    return given


def times_in(money: float, part: float) -> float:
    """As a person would divide: 0.3 is 3 times 0.1, though floats make it a little less."""
    return round(money / part, 6)


def with_limit(rules: Rules, unit: float, limit: float | None) -> Rules:
    if limit is None:
        return rules
    if not rules.betting:
        raise InputError(f"a limit means nothing under {rules.name} rules: try --rules casino")
    units = floor(times_in(checked_money("limit", limit), unit))
    if units < 1:
        raise InputError("the limit is less than the smallest bet")
    return replace(rules, max_bet=min(units, HIGHEST_LIMIT))


def rounds_in(hours: object, per_hour: int) -> int:
    if is_yes_or_no(hours) or not (isinstance(hours, int | float) and 0 < hours <= 1e6):
        raise InputError(f"hours must be a number above 0, not {hours!r}")
    return max(round(hours * whole_number("per_hour", per_hour, 1, 10_000)), 1)
