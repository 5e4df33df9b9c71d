"""The options that the tools share, and the game at the table has no use for."""

import argparse
from collections.abc import Sequence
from typing import Any

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import LAB, Rules
from ..players.lookup import usual_rules
from ..players.process.parent import PATIENCE
from ..runners.pool import usable_cores
from ..runners.supervisor import TIME_LIMIT
from ..simulation.stakes import PER_HOUR
from ..strategy.basic import is_shipped, solved_chart
from ..text.output import complain
from ..text.progress import Progress
from ..text.words import amount
from .numbers import count, money, number_between, whole_between
from .options import Parser, rules_from

BECAUSE_OF_BETS = "A player bets or counts, so the rules are the casino's. --rules sets others."


class ToolParser(Parser):
    def add_jobs(self) -> None:
        jobs, meaning = whole_between(1, 1024), "processes; one for each core by default"
        self.add_argument("--jobs", type=jobs, default=usable_cores(), metavar="N", help=meaning)

    def add_patience(self) -> None:
        meaning = f"the seconds in one call that count as stuck; {PATIENCE:g} by default"
        seconds = number_between(0.1, 10**6)
        self.add_argument("--patience", type=seconds, metavar="S", help=meaning)

    def add_time_limit(self) -> None:
        meaning = f"the seconds that each has in its own code; {TIME_LIMIT:g} by default"
        seconds = number_between(0.01, 10**6)
        self.add_argument("--time-limit", type=seconds, metavar="S", help=meaning)

    def add_formats(self, csv_help: str) -> None:
        formats = self.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON, for other programs")
        formats.add_argument("--csv", action="store_true", help=csv_help)

    def add_stakes(self, hours_help: str) -> None:
        add = self.add_argument
        add("--limit", type=money, metavar="MONEY", help="the table's largest bet")
        add("--hours", type=number_between(0.01, 10**6), metavar="N", help=hours_help)
        add("--per-hour", type=count, metavar="N", help=f"rounds in an hour; {PER_HOUR} by default")


def check_limit(args: argparse.Namespace) -> None:
    """People who think in money take --max-bet for money too."""
    if args.max_bet and args.limit:
        raise InputError("--limit and --max-bet both set the table's limit: choose one")
    if args.max_bet and args.unit not in (None, 1):
        complain(
            f"--max-bet counts smallest bets, so the limit is {amount(args.max_bet * args.unit)}."
            f" For a limit of {args.max_bet:,} in money, use --limit {args.max_bet}."
        )


def with_chart_ready(rules: Rules) -> Rules:
    """If basic strategy has to be solved for these rules, do it now, where progress can show."""
    if not is_shipped(rules):
        with Progress("Solving these rules, just once") as progress:
            solved_chart(rules, progress)
    return rules


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The options that were typed. The rest keep the defaults that a program would get too."""
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def rules_for(args: argparse.Namespace, players: Sequence[Player]) -> tuple[Rules, list[str]]:
    """The rules for these players, and any line that says why they are not the lab's."""
    usual = LAB if args.rules else usual_rules(players)
    return rules_from(args, usual), [BECAUSE_OF_BETS] if usual.betting else []
