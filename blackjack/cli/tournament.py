"""`python -m blackjack tournament`."""

import argparse
from functools import partial
from pathlib import Path

from ..competition.report import WORKBOOK_COLUMNS, ranking_lines, ranking_sheet
from ..competition.tournament import DEFAULT_ROUNDS, Tournament
from ..players.lookup import is_folder_or_zip
from ..text.progress import Progress
from ..text.signals import signals_end_tidily
from . import DONE, INTERRUPTED
from .feedback import Feedback
from .report import add_report_options, show_report
from .tool_options import ToolParser, given, rules_for, with_chart_ready

ABOUT = """\
Rank a class's players. Each plays in a process of its own. That is protection
from accidents, and not a sandbox: an entry can do anything that you can."""
EXAMPLES = """\
examples:
  $ tournament download.zip --feedback notes/ --excel marks.xlsx
  $ tournament ann.py bo.py hilo --rules casino
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    named = args.entries or ["players"]
    is_folder = len(named) == 1 and (is_folder_or_zip(named[0]) or not args.entries)
    rules, about_rules = rules_for(args, [] if is_folder else named)
    contest = Tournament(
        named[0] if is_folder else named,
        with_chart_ready(rules),
        args.rounds,
        args.seed,
        **given(args, "time_limit", "patience"),
        outputs=[path for path in (args.feedback, args.excel) if path],
        wants_mistakes=args.feedback is not None,
    )
    feedback = Feedback(args.feedback, contest.entries) if args.feedback else None
    status = DONE
    try:
        with Progress("Playing") as progress:
            contest.run(args.jobs, progress)
    except KeyboardInterrupt:
        status = INTERRUPTED
    report = contest.report()
    if feedback:
        feedback.write(contest, report)
    workbook = partial(ranking_sheet, columns=WORKBOOK_COLUMNS)
    show_report(args, report, ranking_lines, ranking_sheet, contest.entries, about_rules, workbook)
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    parser = ToolParser("tournament [FOLDER | ZIP | PLAYER...]", ABOUT, EXAMPLES)
    add = parser.add_argument
    add("entries", nargs="*", metavar="FOLDER | ZIP | PLAYER", help="players/ by default")
    parser.add_rounds(f"for each entry; {DEFAULT_ROUNDS:,} by default")
    parser.add_time_limit()
    parser.add_patience()
    add("--feedback", type=Path, metavar="FOLDER", help="write a note for each entry there")
    parser.add_jobs()
    parser.add_seed()
    add_report_options(parser, "a row for each entry")
    parser.add_rules()
    return parser.read(words)
