"""What `evenings` is asked for, and whether it makes sense."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ..core.errors import InputError, whole_number
from ..core.rules import UNIT, Rules
from .stakes import PER_HOUR, checked_money, rounds_in, times_in, with_limit

EVENING_ROUNDS = 200
BANKROLL = 100  # Units.
AMOUNTS = ("bankroll", "stop_win", "stop_loss", "unit", "limit")


class EveningsSettings(NamedTuple):
    """Every amount is money, but for the `max_bet` of the rules."""

    rules: Rules
    seed: int
    rounds: int
    bankroll: float
    stop_win: float | None
    stop_loss: float | None
    unit: float

    def in_tenths(self, money: float) -> float:
        """Of a unit, as a table counts."""
        return times_in(money * UNIT, self.unit)


def evenings_settings(
    rules: Rules,
    seed: int,
    amounts: Mapping[str, float | None],
    rounds: int | None,
    hours: float | None,
    per_hour: int | None,
) -> EveningsSettings:
    """`amounts` has each of AMOUNTS, or None. Without a `unit` they are whole units."""
    if rules.player_deals:
        raise InputError(f"an evening is against the house, and {rules.name} rules have none")
    check = partial(whole_number, low=1) if amounts["unit"] is None else checked_money
    given = {name: check(name, money) for name, money in amounts.items() if money is not None}
    unit = given.get("unit", 1)
    bankroll = given.get("bankroll", BANKROLL * unit)
    if bankroll < unit:
        raise InputError("the bankroll is less than the smallest bet")
    rules = with_limit(rules, unit, given.get("limit"))
    rounds = _rounds(rounds, hours, per_hour)
    return EveningsSettings(
        rules, seed, rounds, bankroll, given.get("stop_win"), given.get("stop_loss"), unit
    )


def _rounds(rounds: int | None, hours: float | None, per_hour: int | None) -> int:
    if hours is None:
        if per_hour is not None:
            raise InputError("--per-hour goes with --hours")
        return whole_number("rounds", EVENING_ROUNDS if rounds is None else rounds, 1)
    if rounds is not None:
        raise InputError("--hours and --rounds both say how long an evening is: choose one")
    return rounds_in(hours, PER_HOUR if per_hour is None else per_hour)
