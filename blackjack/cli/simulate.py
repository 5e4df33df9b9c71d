"""`python -m blackjack simulate`."""

import argparse

from ..core.errors import PlayerError
from ..screen.console.output import say, say_data
from ..screen.console.progress import Progress
from ..simulation.reports.export import as_csv, as_json
from ..simulation.reports.verdicts import report_lines
from ..simulation.run import DEFAULT_ROUNDS, Simulation
from ..simulation.workers import WorkerError, usable_cores
from . import DONE, FAILED, INTERRUPTED, complain
from .invocation import command_line
from .options import Parser, count, rule_words, rules_from, whole_between
from .seating import prints_to_stderr

EXAMPLES = """\
examples:
  $ simulate simple cautious basic
  $ simulate mine.py basic hilo:spread=8 --rules casino
  $ simulate hilo --rules casino --rounds 10M --bankroll 1000
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    status = DONE
    with prints_to_stderr():
        rules = rules_from(args)
        simulation = Simulation(
            args.players, rules, args.rounds, args.seed, args.table, args.bankroll, args.raw
        )
        try:
            with Progress("Simulating") as progress:
                simulation.run(args.jobs, on_progress=progress)
        except KeyboardInterrupt:
            status = INTERRUPTED
        except (PlayerError, WorkerError) as error:
            rounds = error.round_number if isinstance(error, PlayerError) else args.rounds
            complain(f"{error}\nReplay it: {_replay(args, simulation, rounds)}")
            return FAILED
    report = simulation.report()
    if args.json or args.csv:
        say_data(as_json(report) if args.json else as_csv(report))
    else:
        say(report_lines(report))
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("simulate", "Find out which tactic is better, and how sure that is.", EXAMPLES)
    add = parser.add_argument
    parser.add_players()
    parser.add_rounds(DEFAULT_ROUNDS, f"such as 5000, 10M or 1e7; {DEFAULT_ROUNDS:,} by default")
    jobs = whole_between(1, 1024)
    add("--jobs", type=jobs, default=usable_cores(), metavar="N", help="processes; one per core")
    add("--table", action="store_true", help="seat the players together, rotating the seats")
    add("--bankroll", type=count, metavar="N", help="add the risk of ruin with N units")
    add("--raw", action="store_true", help="leave the luck in: quicker, and far less precise")
    parser.add_seed()
    parser.add_formats("print CSV, with a row for each player")
    parser.add_rules()
    return parser.parse_intermixed_args(words)


def _replay(args: argparse.Namespace, simulation: Simulation, rounds: int) -> str:
    options = [*rule_words(simulation.rules), *["--table"] * args.table, "--seed", simulation.seed]
    return command_line(
        "simulate", *args.players, *options, "--rounds", rounds, "--jobs", args.jobs
    )
