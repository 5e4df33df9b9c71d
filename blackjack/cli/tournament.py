"""`python -m blackjack tournament`."""

import argparse
from contextlib import suppress
from pathlib import Path

from ..competition.marks import notices_of, report_of
from ..competition.report import WORKBOOK_COLUMNS, ranking_lines, ranking_sheet
from ..competition.tournament import DEFAULT_ROUNDS, DEFAULT_SEED, Tournament
from ..players.lookup import is_folder_or_zip
from ..text.progress import Progress
from ..text.signals import signals_end_tidily
from .feedback import name_old_notes, note_files, notes_of
from .options import rules_from
from .report import add_report_options, check_may_write, excel_file, show_report, write_files
from .tool_options import ToolParser, given, with_chart_ready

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
    contest = Tournament(
        named[0] if is_folder else named,
        with_chart_ready(rules_from(args)),
        args.rounds,
        args.seed,
        **given(args, "time_limit", "patience"),
        outputs=[path for path in (args.feedback, args.excel) if path],
        wants_mistakes=args.feedback is not None,
    )
    paths = note_files(args.feedback, contest.entries) if args.feedback else {}
    check_may_write([args.excel, *paths.values()], args.force)
    has_finished = False
    with suppress(KeyboardInterrupt), Progress("Playing") as progress:
        contest.run(args.jobs, progress)
        has_finished = True
    report = report_of(contest)
    sheet, workbook = ranking_sheet(report), ranking_sheet(report, WORKBOOK_COLUMNS)
    files = notes_of(paths, contest, report) | excel_file(args.excel, sheet, workbook)
    try:
        show_report(args, report, ranking_lines(report), sheet, notices_of(contest))
    finally:  # Even if nobody is reading the report.
        status = write_files(files, args.force, has_finished)
    if args.feedback and has_finished:
        name_old_notes(args.feedback, files)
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
    parser.add_seed(default=DEFAULT_SEED)
    add_report_options(parser, "a row for each entry")
    parser.add_rules()
    return parser.read(words)
