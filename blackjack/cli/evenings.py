"""`python -m blackjack evenings`."""

import argparse

from ..core.rules import CASINO
from ..players.betting_systems import BettingSystem
from ..players.catalogue import BUILT_IN
from ..simulation.evenings import EveningsReport, EveningsSimulation, has_stakes
from ..simulation.evenings_report import evenings_lines, evenings_sheet
from ..simulation.evenings_settings import BANKROLL, EVENING_ROUNDS, EVENINGS, evenings_settings
from ..simulation.formats import Sheet
from ..text.command_line import command_line
from ..text.signals import signals_end_tidily
from .long_run import LongRun
from .numbers import count, money
from .report import add_report_options
from .tool_options import ToolParser, check_limit, given, rules_for, with_chart_ready

ABOUT = """\
See how a betting system's nights out would end.

systems:
{}
Each plays basic strategy and never insures, unless you add plays=PLAYER or
insure=True. The player called cautious never busts."""
EXAMPLES = """\
examples:
  $ evenings martingale paroli flat --unit 10 --bankroll 300 --hours 2
  $ evenings martingale:plays=cautious,insure=True --unit 10 --bankroll 300 --stop-win 100
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    check_limit(args)
    with LongRun("Playing", args) as long_run:
        return _play(words, args, long_run)


def _play(words: list[str], args: argparse.Namespace, long_run: LongRun) -> int:
    loaded = long_run.load()
    options = given(args, "rounds", "bankroll", "stop_win", "stop_loss", "hours", "per_hour")
    options |= given(args, "unit", "limit")
    if has_stakes(options):
        args.rules = args.rules or CASINO.name
    rules, about_rules = rules_for(args, loaded.players)
    settings = evenings_settings(with_chart_ready(rules), args.evenings, args.seed, **options)
    simulation = EveningsSimulation(loaded, settings)

    def results() -> tuple[EveningsReport, list[str], Sheet]:
        report = simulation.report()
        lines = evenings_lines(report, nets=[totals.nets for totals in simulation.totals])
        return report, about_rules + lines, evenings_sheet(report)

    seeded = [*words, "--seed", settings.seed] if args.seed is None else words
    replay = command_line("evenings", *seeded)
    return long_run.run(loaded, simulation.notices, simulation.run, results, lambda error: replay)


def _parse(words: list[str]) -> argparse.Namespace:
    systems = [
        f"  {name:<12}{kind.__doc__}"
        for name, kind in BUILT_IN.items()
        if issubclass(kind, BettingSystem)
    ]
    parser = ToolParser("evenings PLAYER...", ABOUT.format("\n".join(systems)), EXAMPLES)
    parser.add_players()
    for flag, meaning in (
        ("--unit", "the table's smallest bet, 1 by default; it implies casino rules"),
        ("--bankroll", f"what each starts with; {BANKROLL} smallest bets by default"),
        ("--stop-win", "go home when this much up"),
        ("--stop-loss", "go home when this much down"),
    ):
        parser.add_argument(flag, type=money, metavar="MONEY", help=meaning)
    parser.add_stakes("the most in an evening")
    parser.add_rounds(f"the most in an evening, in place of --hours; {EVENING_ROUNDS} by default")
    nights = f"{EVENINGS:,} by default"
    parser.add_argument("--evenings", type=count, metavar="N", help=nights)
    parser.add_jobs()
    parser.add_seed()
    add_report_options(parser, "a row for each player")
    parser.add_rules(offered=("lab", "casino"))
    return parser.read(words)
