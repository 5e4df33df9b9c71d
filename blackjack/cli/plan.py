"""`python -m blackjack plan`."""

import argparse
import re

from ..counter_plan.plan import DEFAULT_SPREAD, PER_HOUR, PLAN_ROUNDS, PlanSettings, make_plan
from ..counter_plan.report import plan_lines
from ..game.seed import seed_or_new
from ..runners.pool import Workers
from ..simulation.formats import as_json
from ..strategy.counting import SYSTEMS
from ..system.command_line import command_line
from ..system.output import say, say_data
from ..system.progress import Progress
from . import DONE
from .options import Parser, count, number_between, rule_words, rules_from, with_chart_ready

EXAMPLES = """\
examples:
  $ plan --bankroll 10000 --unit 15 --spread 12 --hit-soft-17 --surrender
  $ plan zen --bankroll 5000 --unit 10 --sit-out --risk 0.02
  $ plan "[0,1,1,1,1,1,0,0,-1,-1]" --bankroll 5000 --unit 10
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    rules = with_chart_ready(rules_from(args))
    settings = PlanSettings(*(getattr(args, name) for name in PlanSettings._fields))
    with Progress("Planning") as progress, Workers(args.jobs, None, progress) as workers:
        plan = make_plan(args.count, rules, settings, seed_or_new(args.seed), workers)
    if args.json:
        say_data(as_json(plan))
    else:
        say(plan_lines(plan, command_line("simulate", plan.player, *rule_words(rules))))
    return DONE


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        "plan [COUNT] --bankroll MONEY --unit MONEY",
        "Tell a card counter what to bet, and which plays to change.",
        EXAMPLES,
    )
    add = parser.add_argument
    counts = f"{', '.join(SYSTEMS)}, or ten tags for Ace to 10; hilo by default"
    add("count", nargs="?", default="hilo", metavar="COUNT", help=counts)
    add("--bankroll", type=_money, required=True, metavar="MONEY", help="all that you can lose")
    add("--unit", type=_money, required=True, metavar="MONEY", help="your smallest bet")
    spread = f"your largest bet, in units; {DEFAULT_SPREAD} by default"
    add("--spread", type=count, default=DEFAULT_SPREAD, metavar="N", help=spread)
    add("--sit-out", action="store_true", help="allow bets of nothing")
    risk = "win the most within this risk of ruin, such as 0.02"
    add("--risk", type=number_between(0, 1), metavar="SHARE", help=risk)
    per_hour = f"rounds in an hour; {PER_HOUR} by default"
    add("--per-hour", type=count, default=PER_HOUR, metavar="N", help=per_hour)
    parser.add_rounds(PLAN_ROUNDS, f"to simulate; {PLAN_ROUNDS:,} by default")
    parser.add_jobs()
    parser.add_seed()
    add("--json", action="store_true", help="print JSON, for other programs")
    parser.add_rules("casino")
    return parser.read(words)


def _money(text: str) -> float:
    """As people write it: 15, 2.50, $10,000 or 10k."""
    match = re.fullmatch(r"[$£€]?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d{1,2})?)([kK]?)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not an amount such as 15, 2.50 or 10000")
    return float(match[1].replace(",", "")) * (1000 if match[2] else 1)
