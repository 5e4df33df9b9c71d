"""What would mend a plan that loses, or that risks too much."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from ...core.rules import Rules
from ...text.words import amount, listed
from ..figures import two_digits
from .ramps import BetSizes, CountRow, Ramp, best_ramp, ramps
from .settings import PlanSettings

WIDER_SPREADS = (4, 8, 12, 16, 20, 30, 50, 100)
HIGH_RISK, SAFE_RISK = 0.1, 0.05


@dataclass(frozen=True)
class SafePlan:
    """What `plan` finds with this spread, with `--risk` at SAFE_RISK, and perhaps `--sit-out`."""

    spread: int
    sit_out: bool
    bets: dict[str, float]  # In money, from each count at which they change. First, the "lowest".
    win_per_hour: float
    risk_of_ruin: float


def problem_with(ramp: Ramp, rows: Sequence[CountRow], settings: PlanSettings) -> str | None:
    """If the ramp is not what was asked for, why not, and what would be."""
    risk, spread = settings.risk, settings.spread_or_default

    def will_do(ramp: Ramp) -> bool:
        return ramp.win > 0 and (risk is None or ramp.risk(settings.bankroll) <= risk)

    def has_one(sizes: BetSizes) -> bool:
        return any(map(will_do, ramps(rows, sizes)))

    if will_do(ramp):
        return None
    cures = []
    if ramp.win > 0 and risk:
        cures.append(f"a bankroll of {ceil(ramp.bankroll_for(risk)):,}")
    if settings.bets is not None:
        if risk and cures:
            return f"Your bets risk more than {100 * risk:g}%. They need {cures[0]}."
        return "Your bets lose. Leave out --bets, and the plan will look for some that win."
    for wider in WIDER_SPREADS:
        if wider > spread and has_one(settings.sizes(wider)):
            cures.append(f"a spread of {wider}")
            break
    sizes = settings.sizes(spread)
    if not settings.sit_out and has_one(sizes._replace(may_sit_out=True)):
        cures.append("sitting out the poor counts (--sit-out)")
    aim = f"keeps the risk of ruin within {100 * risk:g}%" if ramp.win > 0 and risk else "wins"
    cure = "Nor would a wider one at this table."
    if cures:
        cure = f"This would: {listed(cures, 'or')}."
    return f"No ramp with bets up to {amount(sizes.largest)} {aim}. {cure} The nearest is below."


def is_risky(ramp: Ramp, settings: PlanSettings) -> bool:
    return ramp.win > 0 and ramp.risk(settings.bankroll) > HIGH_RISK


def safe_plan(rows: Sequence[CountRow], settings: PlanSettings, rules: Rules) -> SafePlan | None:
    """The largest safe win at this table. A wider spread is tried only if it has to be."""
    bankroll, widest = settings.bankroll, rules.max_bet
    own = min(settings.spread_or_default, widest)
    for spread in [own, *(wider for wider in WIDER_SPREADS if own < wider <= widest)]:
        sizes = settings.sizes(spread)
        choices = [*ramps(rows, sizes), *ramps(rows, sizes._replace(may_sit_out=True))]
        best = best_ramp(choices, bankroll, SAFE_RISK)
        if best.risk(bankroll) <= SAFE_RISK:
            bets = {"lowest": float(best.bets[0])}
            for row, (before, bet) in zip(rows[1:], pairwise(best.bets), strict=True):
                if bet != before:
                    bets[f"{row.from_count:+d}"] = float(bet)
            win = best.win * settings.per_hour
            return SafePlan(spread, not best.bets[0], bets, win, best.risk(bankroll))
    return None


def advice_on_risk(ramp: Ramp, safe: SafePlan | None, settings: PlanSettings) -> str | None:
    """If a ramp that wins has a high risk of ruin, what would be safe."""
    if not is_risky(ramp, settings):
        return None
    needed = ramp.bankroll_for(SAFE_RISK)
    step = 10 ** max(len(str(ceil(needed))) - 2, 0)  # Only two digits are known.
    advice = (
        f"That risk is high. A bankroll of {ceil(needed / step) * step:,} would bring it to"
        f" {SAFE_RISK:.0%}."
    )
    if not safe:
        return f"{advice} With your bankroll, no plan at this table is that safe."
    (_, lowest), *rises = safe.bets.items()
    start = f"bet {amount(lowest)}" if lowest else "sit out"
    bets = listed([f"{amount(bet)} from {count}" for count, bet in rises])
    return (
        f"{advice} With your bankroll, the best safe plan at this table is to {start} at low counts"
        f"{f', and bet {bets}' if bets else ''}. It wins about {two_digits(safe.win_per_hour)} an"
        f" hour, at a risk of {safe.risk_of_ruin:.1%}. Its command is at the end."
    )
