"""`python -m blackjack plan`."""

import argparse
from dataclasses import replace

from ..core.rules import HIGHEST_LIMIT, Rules
from ..core.seed import seed_or_new
from ..runners.pool import Workers
from ..simulation.counter_plan.plan import Plan, make_plan
from ..simulation.counter_plan.remedies import SAFE_RISK
from ..simulation.counter_plan.report import plan_lines
from ..simulation.counter_plan.settings import DEFAULT_SPREAD, PLAN_ROUNDS, PlanSettings
from ..simulation.formats import as_json
from ..strategy.counting import SYSTEMS
from ..text.command_line import command_line
from ..text.output import say, say_data
from ..text.progress import Progress
from ..text.width import paragraph
from ..text.words import amount
from . import DONE
from .numbers import money, share, spread
from .options import rule_words, rules_from
from .tool_options import ToolParser, check_limit, given, with_chart_ready

EXAMPLES = """\
examples:
  $ plan --bankroll 10,000 --unit 15 --spread 1-12 --hit-soft-17 --surrender
  $ plan --bankroll 20,000 --unit 15 --spread 20 --chip 25 --trip 3000 --hours 12
  $ plan --bankroll 20,000 --unit 15 --bets 1:50/2:100/3:175
  $ plan zen --bankroll 5000 --unit 10 --sit-out --risk 2%
  $ plan "[0,1,1,1,1,1,0,0,-1,-1]" --bankroll 5000 --unit 10
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    check_limit(args)
    rules = with_chart_ready(rules_from(args))
    settings = PlanSettings(**given(args, *PlanSettings._fields))
    with Progress("Planning") as progress, Workers(args.jobs, None, progress) as workers:
        plan = make_plan(args.count, rules, settings, seed_or_new(args.seed), workers)
    if args.json:
        say_data(as_json(plan))
    else:
        say([*plan_lines(plan), "", *_safe_command(plan, args, rules), *_commands(plan)])
    return DONE


def _safe_command(plan: Plan, args: argparse.Namespace, rules: Rules) -> list[str]:
    if not plan.safe_plan:
        return []
    options = given(
        args, "bankroll", "unit", "limit", "chip", "trip", "hours", "per_hour", "rounds"
    )
    options |= {"spread": plan.safe_plan.spread, "risk": f"{SAFE_RISK:.0%}", "seed": plan.seed}
    words = [word for name, one in options.items() for word in (f"--{name.replace('_', '-')}", one)]
    if plan.safe_plan.sit_out:
        words.append("--sit-out")
    return [
        "For the safe plan:",
        f"  {command_line('plan', args.count, *words, *rule_words(rules))}",
    ]


def _commands(plan: Plan) -> list[str]:
    unit = plan.player_unit
    largest = round(max(step.bet for step in plan.ramp) / unit)
    table = replace(plan.rules, max_bet=Rules.max_bet)
    roomy_table = replace(table, max_bet=min(max(largest, table.max_bet), HIGHEST_LIMIT))
    check = command_line("simulate", plan.player, *rule_words(roomy_table))
    per_100_rounds = 100 * plan.win_per_hour / plan.per_hour / unit
    margin = ""
    if plan.win_per_hour_ci95:
        margin_per_100 = 100 * plan.win_per_hour_ci95 / plan.per_hour / unit
        margin = f" and this plan's own margin of ±{margin_per_100:.2f}"
    strategy, in_units = plan.player, f", in units of {amount(unit)}"
    if unit.is_integer() and unit * largest <= HIGHEST_LIMIT:  # Then it can bet in money.
        strategy += f",unit={unit:.0f}" if unit > 1 else ""
        in_units = ""
    practice = command_line("drill", "plays", "--strategy", strategy, *rule_words(table))
    return [
        f"To check it, in units of {amount(unit)}:",
        f"  {check}",
        *paragraph(
            f"With the luck removed, that should show about {per_100_rounds:+.2f} units per 100"
            f" rounds, which is {plan.win_per_hour:+,.2f} an hour. Allow for the check's ±{margin}."
        ),
        f"To practise it{in_units} (drill bets and drill test will remember it):",
        f"  {practice}",
    ]


def _parse(words: list[str]) -> argparse.Namespace:
    parser = ToolParser(
        "plan [COUNT] --bankroll MONEY --unit MONEY",
        "Tell a card counter what to bet, which plays to change, and what that risks.",
        EXAMPLES,
    )
    add = parser.add_argument
    counts = f"{', '.join(SYSTEMS)}, or ten tags for Ace to 10; hilo by default"
    add("count", nargs="?", default="hilo", metavar="COUNT", help=counts)
    add("--bankroll", type=money, required=True, metavar="MONEY", help="all that you can lose")
    add("--unit", type=money, required=True, metavar="MONEY", help="your smallest bet")
    largest = f"your largest bet, in smallest bets; {DEFAULT_SPREAD} by default"
    add("--spread", type=spread, metavar="N", help=largest)
    add("--chip", type=money, metavar="MONEY", help="make every raised bet a multiple of this")
    own = "price your own bets, each from its count, as in 1:50/2:100"
    add("--bets", metavar="COUNT:MONEY/...", help=own)
    add("--sit-out", action="store_true", help="allow bets of nothing")
    risk = "win the most within this risk of ruin, such as 5%%"
    add("--risk", type=share, metavar="SHARE", help=risk)
    add("--trip", type=money, metavar="MONEY", help="the chance of losing this within --hours")
    parser.add_stakes("how long the trip is")
    parser.add_rounds(f"to simulate; {PLAN_ROUNDS:,} by default")
    parser.add_jobs()
    parser.add_seed()
    add("--json", action="store_true", help="print JSON, for other programs")
    parser.add_rules("casino", offered=["casino"])
    if "--bets" in words[:-1]:  # Bets that start at a negative count would pass for an option.
        at = words.index("--bets")
        words = [*words[:at], f"--bets={words[at + 1]}", *words[at + 2 :]]
    return parser.read(words)
