"""What would mend a plan that loses, or that risks too much."""

from collections.abc import Sequence
from math import ceil, floor

from ...text.words import amount, listed
from ..figures import two_digits
from .ramps import BetSizes, CountRow, Ramp, best_ramp, ramps
from .settings import PlanSettings

WIDER_SPREADS = (4, 8, 12, 16, 20, 30, 50, 100)
HIGH_RISK, SAFE_RISK = 0.1, 0.05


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


def advice_on_risk(ramp: Ramp, rows: Sequence[CountRow], settings: PlanSettings) -> str | None:
    """If a ramp that wins has a high risk of ruin, what would make it safe."""
    bankroll = settings.bankroll
    if ramp.win <= 0 or ramp.risk(bankroll) <= HIGH_RISK:
        return None
    needed = ramp.bankroll_for(SAFE_RISK)
    step = 10 ** max(len(str(ceil(needed))) - 2, 0)  # Only two digits are known.
    advice = (
        f"That risk is high. A bankroll of {ceil(needed / step) * step:,} would bring it to"
        f" {SAFE_RISK:.0%}."
    )
    if settings.bets is None:
        choices = ramps(rows, settings.sizes(settings.spread_or_default))
        safer = best_ramp(choices, bankroll, SAFE_RISK)
        if safer.risk(bankroll) <= SAFE_RISK:
            win = two_digits(safer.win * settings.per_hour)
            return (
                f"{advice} So would the smaller bets that --risk {SAFE_RISK:.0%} finds, which win"
                f" about {win} an hour."
            )
    unit = settings.unit * bankroll / needed
    unit = floor(unit) if unit >= 1 else floor(100 * unit) / 100
    if not unit:
        return advice
    return f"{advice} So would a smallest bet of {amount(unit)}, with the rest cut in proportion."
