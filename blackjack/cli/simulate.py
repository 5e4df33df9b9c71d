"""`python -m blackjack simulate`."""

import argparse
from functools import partial

from ..core.errors import PlayerError
from ..core.rules import MAX_OPPONENTS
from ..simulation.formats import Sheet
from ..simulation.results import Report
from ..simulation.simulate import DEFAULT_ROUNDS, Simulation
from ..simulation.simulate_columns import report_sheet
from ..simulation.simulate_report import report_lines
from ..text.command_line import command_line
from ..text.signals import signals_end_tidily
from .long_run import LongRun
from .numbers import count, whole_between
from .options import rule_words
from .report import add_report_options
from .tool_options import ToolParser, given, rules_for, with_chart_ready

EXAMPLES = """\
examples:
  $ simulate simple cautious basic
  $ simulate mine.py basic hilo:spread=8 --rules casino
  $ simulate hilo --rules casino --rounds 10M --bankroll 1000
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    with LongRun("Simulating", args) as long_run:
        return _simulate(args, long_run)


def _simulate(args: argparse.Namespace, long_run: LongRun) -> int:
    loaded = long_run.load()
    rules, about_rules = rules_for(args, loaded.players)
    options = given(args, "table", "bankroll", "raw", "company", "by_count")
    simulation = Simulation(loaded, with_chart_ready(rules), args.rounds, args.seed, **options)

    def results() -> tuple[Report, list[str], Sheet]:
        report = simulation.report()
        return report, about_rules + report_lines(report), report_sheet(report)

    replay = partial(_replay, args, simulation)
    return long_run.run(loaded, simulation.notices, simulation.run, results, replay)


def _parse(words: list[str]) -> argparse.Namespace:
    parser = ToolParser(
        "simulate PLAYER...", "Find out which tactic is better, and how sure that is.", EXAMPLES
    )
    add = parser.add_argument
    parser.add_players()
    parser.add_rounds(f"such as 5000 or 10M; by default, enough and up to {DEFAULT_ROUNDS:,}")
    parser.add_jobs()
    add("--table", action="store_true", help="seat the players together, rotating the seats")
    add("--bankroll", type=count, metavar="N", help="add the risk of ruin with N units")
    add("--raw", action="store_true", help="leave the luck in: quicker, and far less precise")
    add("--by-count", action="store_true", help="show the edge at each true count")
    company = whole_between(0, MAX_OPPONENTS)
    add("--company", type=company, metavar="N", help="seat N basic players beside each")
    parser.add_seed()
    add_report_options(parser, "a row for each player")
    parser.add_rules()
    return parser.read(words)


def _replay(args: argparse.Namespace, simulation: Simulation, error: Exception) -> str:
    rounds = simulation.rounds
    if isinstance(error, PlayerError) and error.round_number:
        rounds = error.round_number
    settings = simulation.settings
    seating = ["--table"] if args.table else []
    if args.company:
        seating += ["--company", args.company]
    options = [*rule_words(settings.rules), *seating, "--seed", settings.seed]
    return command_line(
        "simulate", *args.players, *options, "--rounds", rounds, "--jobs", args.jobs
    )
