"""A counter's plan as one page."""

from itertools import zip_longest
from math import ceil

from ..simulation.figures import with_interval
from ..strategy.charts.chart import value_name
from ..text.rules import heading
from ..text.width import columns, paragraph
from ..text.words import plural
from .plan import Plan

HOW_TO_READ = (
    "Two hours in three end within one standard deviation of the average."
    " The risk of ruin is the chance of ever losing the whole bankroll. SCORE is the win for the"
    " risk taken, and N0 is how long the win takes to reach one standard deviation."
    " All this assumes flawless counting, alone at the table."
)


def plan_lines(plan: Plan, check_command: str) -> list[str]:
    is_running = plan.count.startswith("ko")
    kind = "running count" if is_running else "true count"
    lines = heading(plan.rules) + paragraph(
        f"The {plan.count} count, with a bankroll of {_amount(plan.bankroll)} and a smallest bet of"
        f" {_amount(plan.unit)}. From {plural(plan.rounds, 'round')}, seed {plan.seed}."
    )
    if plan.problem:
        lines += ["", *paragraph(f"{plan.problem} The nearest ramp is below.")]
    lines += ["", *_results(plan), ""]
    lines += [f"Bet by the {kind}{'' if is_running else ', rounded down'}:", *_bets(plan), ""]
    insurance = "Never insure."
    if plan.insure_from is not None:
        insurance = f"Insure from a {kind} of {plan.insure_from:+.1f}."
    lines += paragraph(
        f"{insurance} Make each play below at its count or above, and the one in brackets below"
        " that. The most valuable come first, down the left. Play the rest by basic strategy."
        f"{' Decide whether to surrender first.' if plan.rules.may_surrender(10) else ''}"
    )
    lines += [*_indices(plan), "", *paragraph(HOW_TO_READ)]
    return [*lines, "", "To check it, in units of the smallest bet:", f"  {check_command}"]


def _amount(money: float) -> str:
    return f"{money:,.2f}".removesuffix(".00")


def _results(plan: Plan) -> list[str]:
    hour = f"an hour of {plural(plan.per_hour, 'round')}"
    rows = [
        (f"Win in {hour}", with_interval(plan.win_per_hour, plan.win_per_hour_ci95)),
        ("Standard deviation of an hour", f"{plan.sd_per_hour:,.0f}"),
        ("Risk of ruin", f"{plan.risk_of_ruin:.1%}"),
    ]
    if plan.score and plan.n0:
        hours = plural(round(plan.n0 / plan.per_hour), "hour")
        rows.append(("SCORE", f"{plan.score:.1f}"))
        rows.append(("N0", f"{round(plan.n0, -2):,.0f} rounds, or {hours}"))
    return [f"   {label:<32}{figure}" for label, figure in rows]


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
        bet = _amount(step.bet) if step.bet else "sit out"
        rows.append(["", "", count, bet, f"{step.share:.1%}", f"{step.edge:+.2%}"])
    return columns(rows)


def _indices(plan: Plan) -> list[str]:
    plays = [
        f"{one.index:+3d} {one.hand} v {value_name(one.up)}: {one.play} ({one.instead_of})"
        for one in plan.indices
    ]
    half = ceil(len(plays) / 2)
    room = max(map(len, plays[:half]), default=0) + 2
    pairs = zip_longest(plays[:half], plays[half:], fillvalue="")
    return [f"{left:<{room}}{right}".rstrip() for left, right in pairs]
