"""A counter's plan as one page."""

from dataclasses import astuple
from itertools import zip_longest

from ...core.rules import Rules
from ...strategy.charts.chart import value_name
from ...text.rules import heading_without_limit
from ...text.width import columns, paragraph, two_columns
from ...text.words import amount, plural, signed
from ..figures import range_text, risk_text, two_digits, with_interval
from .plan import Plan
from .settings import PLAN_ROUNDS

HOW_TO_READ = (
    "About {:.0%} of hours end within one standard deviation of the average. The risk of ruin is"
    " the chance of ever losing the whole bankroll. SCORE is the win for the risk taken, and N0 is"
    " how long the win takes to reach one standard deviation. Each ± and range is a 95% interval."
    " All this assumes flawless counting, alone at the table."
)


def plan_lines(plan: Plan) -> list[str]:
    is_running = plan.count.startswith("ko")
    kind = "running count" if is_running else "true count"
    limit = ""
    if plan.limit != Rules.max_bet * plan.unit:
        limit = f" The table's limit is {amount(plan.limit)}."
    lines = heading_without_limit(plan.rules) + paragraph(
        f"The {plan.count} count, with a bankroll of {amount(plan.bankroll)} and a smallest bet of"
        f" {amount(plan.unit)}.{limit} From {plural(plan.rounds, 'round')}, seed {plan.seed}."
    )
    if plan.problem:
        lines += ["", *paragraph(plan.problem)]
    lines += ["", *_results(plan), ""]
    if plan.advice or plan.trip:
        lines += [*paragraph(plan.advice or ""), *_trip(plan), ""]
    lines += [f"Bet by the {kind}{'' if is_running else ', rounded down'}:", *_bets(plan), ""]
    insurance = "Never insure."
    if plan.insure_from is not None:
        insurance = f"Insure from a {kind} of {plan.insure_from:+.1f}."
    lines += paragraph(
        f"{insurance} Make each play below at its count or above, and the one in brackets below"
        " that. The most valuable come first, down the left. Play the rest by basic strategy."
        f"{' Decide whether to surrender first.' if plan.rules.may_surrender(10) else ''}"
    )
    return [*lines, *_indices(plan), "", *paragraph(HOW_TO_READ.format(plan.hours_within_one_sd))]


def _results(plan: Plan) -> list[str]:
    hour = f"an hour of {plural(plan.per_hour, 'round')}"
    rows = [
        (f"Win in {hour}", with_interval(plan.win_per_hour, plan.win_per_hour_ci95)),
        ("Standard deviation of an hour", f"about {two_digits(plan.sd_per_hour)}"),
        ("Risk of ruin", risk_text(plan.risk_of_ruin, plan.risk_of_ruin_range)),
    ]
    if plan.score:
        rows.append(("SCORE", with_interval(plan.score, plan.score_ci95, "")))
    if plan.n0 and plan.n0_range:
        hours = range_text(plan.n0, [rounds / plan.per_hour for rounds in plan.n0_range])
        rows.append(("N0", f"{range_text(plan.n0, plan.n0_range)} rounds, or {hours} hours"))
    return [f"   {label:<32}{figure}" for label, figure in rows]


def _trip(plan: Plan) -> list[str]:
    if not plan.trip:
        return []
    money, hours, broke, ahead = astuple(plan.trip)
    how_sure = "Each is good to 3 points."
    if plan.rounds < PLAN_ROUNDS:
        how_sure = "With so few rounds, both are rough."
    return paragraph(
        f"On a {hours:g}-hour trip with {amount(money)}, the chance of losing it all is"
        f" {broke:.0%}, and of coming home ahead {ahead:.0%}. {how_sure}"
    )


def _bets(plan: Plan) -> list[str]:
    rows = [["", "", "Count", "Bet", "Rounds", "Edge"]]
    for step, after in zip_longest(plan.ramp, plan.ramp[1:]):
        count = f"{step.count:+d}"
        if after is None:
            count += " or more"
        elif step is plan.ramp[0]:
            count = f"{after.count - 1:+d} or less"
        elif after.count > step.count + 1:
            count += f" to {after.count - 1:+d}"
        bet = amount(step.bet) if step.bet else "sit out"
        edge = f"{signed(100 * step.edge)}%" if step.edge else ""
        rows.append(["", "", count, bet, f"{step.share:.1%}", edge])
    return columns(rows)


def _indices(plan: Plan) -> list[str]:
    plays = [
        f"{one.index:+3d} {one.hand} v {value_name(one.up)}: {one.play} ({one.instead_of})"
        for one in plan.indices
    ]
    return two_columns(plays)
