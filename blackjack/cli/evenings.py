"""`python -m blackjack evenings`."""

import argparse

from ..game.seed import seed_or_new
from ..simulation.evenings import (
    BANKROLL,
    EVENING_ROUNDS,
    EVENINGS,
    EveningsSettings,
    EveningsSimulation,
)
from ..simulation.evenings_report import evenings_lines
from ..simulation.formats import evenings_csv
from ..system.command_line import command_line
from .long_run import LongRun
from .options import Parser, count, rules_from, with_chart_ready
from .report import add_report_options, show_report

EXAMPLES = """\
examples:
  $ evenings martingale paroli basic --rules casino --bankroll 200 --stop-win 50
  $ evenings oscar:unit=5 1326:unit=5 --rules casino --bankroll 500
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    long_run = LongRun("Playing", args.jobs)
    seed = seed_or_new(args.seed)
    rules = with_chart_ready(rules_from(args))
    settings = EveningsSettings(
        rules, seed, args.rounds, args.bankroll, args.stop_win, args.stop_loss
    )
    simulation = EveningsSimulation(args.players, args.evenings, settings)

    def show() -> None:
        report = simulation.report()
        lines = evenings_lines(report, [totals.nets for totals in simulation.totals])
        show_report(args, report, lines, evenings_csv(report))

    seeded = [*words, "--seed", seed] if args.seed is None else words
    return long_run.run(
        simulation.notices, simulation.run, show, lambda error: command_line("evenings", *seeded)
    )


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        "evenings PLAYER...", "See how a betting system's nights out would end.", EXAMPLES
    )
    parser.add_players()
    parser.add_rounds(EVENING_ROUNDS, f"the most in an evening; {EVENING_ROUNDS} by default")
    for flag, default, meaning in (
        ("--evenings", EVENINGS, f"{EVENINGS:,} by default"),
        ("--bankroll", BANKROLL, f"the units that each starts with; {BANKROLL} by default"),
        ("--stop-win", None, "go home when N units up"),
        ("--stop-loss", None, "go home when N units down"),
    ):
        parser.add_argument(flag, type=count, default=default, metavar="N", help=meaning)
    parser.add_jobs()
    parser.add_seed()
    add_report_options(parser, "a row for each player")
    parser.add_rules()
    return parser.read(words)
