"""What `evenings` is asked for, and whether it makes sense."""

from functools import partial
from typing import NamedTuple

from ..core.errors import InputError, whole_number
from ..core.rules import UNIT, Rules
from ..core.seed import seed_or_new
from .stakes import (
    MOST_MONEY,
    MOST_ROUNDS,
    PER_HOUR,
    checked_money,
    checked_rounds,
    rounds_in,
    times_in,
    with_limit,
)

EVENING_ROUNDS = 200
BANKROLL = 100  # Units.
EVENINGS, MOST_EVENINGS = 2000, 10**7


class EveningsSettings(NamedTuple):
    """Every amount is money, but for the `max_bet` of the rules."""

    rules: Rules
    seed: int
    rounds: int
    bankroll: float
    stop_win: float | None
    stop_loss: float | None
    unit: float
    per_hour: int
    evenings: int

    def in_tenths(self, money: float) -> float:
        """Of a unit, as a table counts."""
        return times_in(money * UNIT, self.unit)


def evenings_settings(
    rules: Rules,
    evenings: int | None,
    seed: int | None,
    *,
    rounds: int | None = None,
    bankroll: float | None = None,
    stop_win: float | None = None,
    stop_loss: float | None = None,
    unit: float | None = None,
    limit: float | None = None,
    hours: float | None = None,
    per_hour: int | None = None,
) -> EveningsSettings:
    """Without a `unit`, the amounts are whole units."""
    if rules.player_deals:
        raise InputError(f"an evening is against the house, and {rules.name} rules have none")
    check = partial(whole_number, low=1, high=MOST_MONEY) if unit is None else checked_money
    amounts = {"unit": unit, "bankroll": bankroll, "stop_win": stop_win, "stop_loss": stop_loss}
    for name, money in (amounts | {"limit": limit}).items():
        if money is not None:
            check(name, money)
    unit = unit or 1
    bankroll = bankroll or BANKROLL * unit
    if bankroll < unit:
        raise InputError("the bankroll is less than the smallest bet")
    rules = with_limit(rules, unit, limit)
    rounds = _rounds(rounds, hours, per_hour)
    evenings = whole_number(
        "evenings", EVENINGS if evenings is None else evenings, 1, MOST_EVENINGS
    )
    if evenings * rounds > MOST_ROUNDS:
        raise InputError(f"all the evenings together may have {MOST_ROUNDS:,} rounds at most")
    amounts_used = bankroll, stop_win, stop_loss, unit
    return EveningsSettings(
        rules, seed_or_new(seed), rounds, *amounts_used, per_hour or PER_HOUR, evenings
    )


def _rounds(rounds: int | None, hours: float | None, per_hour: int | None) -> int:
    if hours is None:
        if per_hour is not None:
            raise InputError("--per-hour goes with --hours")
        return checked_rounds(EVENING_ROUNDS if rounds is None else rounds)
    if rounds is not None:
        raise InputError("--hours and --rounds both say how long an evening is: choose one")
    return rounds_in(hours, PER_HOUR if per_hour is None else per_hour)
