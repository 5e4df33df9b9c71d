"""`python -m blackjack tournament`."""

import argparse
import re
from pathlib import Path

from ..competition.hints import hints
from ..competition.notes import NOTE_TITLE, mistake_lines, rank_lines, without_our_folders
from ..competition.report import ranking_lines, ranking_sheet
from ..competition.tournament import DEFAULT_ROUNDS, Tournament, TournamentReport
from ..core.errors import InputError
from ..core.seat import distinct_name
from ..players.entry import Entry
from ..players.lookup import is_folder_or_zip
from ..screen.signals import signals_end_tidily
from ..text.command_line import portable_command
from ..text.output import complain
from ..text.progress import Progress
from ..text.rules import heading
from ..text.width import printable
from . import DONE, INTERRUPTED
from .players import options_for
from .report import add_report_options, show_report
from .tool_options import ToolParser, given, rules_for, with_chart_ready

LONGEST_FILE_NAME = 245  # Bytes. Disks allow 255.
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
        **given(args, "time_limit", "patience", "feedback"),
        wants_mistakes=args.feedback is not None,
    )
    notes = _note_files(args.feedback, contest.entries) if args.feedback else {}
    status = DONE
    try:
        with Progress("Playing") as progress:
            contest.run(args.jobs, progress)
    except KeyboardInterrupt:
        status = INTERRUPTED
    report = contest.report()
    for entry, path in notes.items():
        lines = _note(entry, contest, report)
        if lines:
            try:
                path.write_text("\n".join(map(printable, lines)) + "\n", "utf-8", "replace")
            except OSError as error:
                complain(f"cannot write {path}: {error.strerror}")
    show_report(args, report, ranking_lines, ranking_sheet, contest.entries, about_rules)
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


def _note_files(folder: Path, entries: list[Entry]) -> dict[Entry, Path]:
    """Checked before play, and never a file that is anything but one of our notes."""
    files, taken = {}, list[str]()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for entry in entries:
            name = re.sub(r'[\\/:*?"<>|]', "_", entry.name)
            name = name.encode()[:LONGEST_FILE_NAME].decode(errors="ignore")
            taken.append(distinct_name(name.lower(), taken))  # Some disks ignore case.
            path = files[entry] = folder / f"{name}{taken[-1][len(name.lower()) :]}.txt"
            if path.exists() and not path.read_bytes().startswith(NOTE_TITLE.encode()):
                raise InputError(f"--feedback would overwrite {path}: choose another folder")
    except OSError as error:
        raise InputError(f"--feedback {folder}: {error.strerror}") from None
    return files


def _note(entry: Entry, contest: Tournament, report: TournamentReport) -> list[str]:
    ranked = next((one for one in report.ranking if one.name == entry.name), None)
    fault = dict(contest.disqualified).get(entry)
    if ranked:
        lines = rank_lines(entry, ranked, report)
        lines += mistake_lines(ranked, report, contest.results.get(entry))
    elif fault:
        lines = [f"Disqualified: {fault.message}", *fault.details.splitlines()[1:]]
    else:
        return []
    for hint in hints(entry, fault, contest.is_slowed_by_printing(entry)):
        lines += ["", hint]
    output = contest.outputs[entry].text
    if output:
        lines += ["", "It printed:", *(f"  {line}" for line in output.splitlines())]
    lines = [without_our_folders(line, entry) for line in lines]
    title = f"{NOTE_TITLE} {entry.label} ({report.rules.name} rules, seed {report.seed})"
    return [title, *heading(report.rules), "", *lines, "", *_how_to_check(entry, contest)]


def _how_to_check(entry: Entry, contest: Tournament) -> list[str]:
    aim = "To see the same for yourself"
    if contest.settings.rules.player_deals and (
        entry in contest.in_heat or entry not in contest.faults
    ):
        aim = "To try it in the arena yourself, though without the rest of the class"
    own_file = f"./{entry.own_file}" if entry.own_file.startswith("-") else entry.own_file
    command = portable_command("players", "check", own_file, *options_for(entry, contest))
    return [f"{aim}, run this in the folder with your work:", f"  {command}"]
