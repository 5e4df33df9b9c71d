"""`tournament --feedback`: a folder with a note for each entry, and for nobody else."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from ..competition.hints import hints
from ..competition.notes import NOTE_TITLE, doubt_lines, mistake_lines, rank_lines
from ..competition.report import about_files
from ..competition.results import Disqualified, Ranked, TournamentReport
from ..competition.tournament import Tournament
from ..core.errors import InputError
from ..core.seat import distinct_name
from ..players.entry import Entry
from ..players.syntax import source_of
from ..text.command_line import portable_command
from ..text.output import complain
from ..text.rules import heading
from ..text.width import WIDTH, printable, wrap
from ..text.words import listed
from .players import options_for
from .report import can_write_in

LONGEST_FILE_NAME = 245  # Bytes. Disks allow 255.


def note_files(folder: Path, entries: list[Entry]) -> dict[str, Path]:
    """By name. Raise InputError, before any round is played, if they could not be written."""
    nearest = next(one for one in [folder, *folder.absolute().parents] if os.path.lexists(one))
    if not can_write_in(nearest):
        raise InputError(f"--feedback {folder}: {nearest} is not a folder that can be written in")
    files, taken = {}, list[str]()
    for entry in entries:
        name = re.sub(r'[\\/:*?"<>|]', "_", entry.name)
        name = name.encode()[:LONGEST_FILE_NAME].decode(errors="ignore")
        taken.append(distinct_name(name.lower(), taken))  # Some disks ignore case.
        files[entry.name] = folder / f"{name}{taken[-1][len(name.lower()) :]}.txt"
    return files


def notes_of(
    files: dict[str, Path], contest: Tournament, report: TournamentReport
) -> dict[Path, bytes]:
    rows = {one.name: one for one in report.entries}
    notes = {}
    for entry in contest.entries:
        if entry.name in files and entry.name in rows:  # A helper has no row.
            lines = _note(entry, rows[entry.name], contest, report)
            text = "".join(f"{printable(line)}\n" for line in lines)
            notes[files[entry.name]] = text.encode(errors="replace")
    return notes


def name_old_notes(folder: Path, new: Collection[Path]) -> None:
    others = [one for one in sorted(folder.glob("*.txt")) if one not in new]
    old = [one.name for one in others if NOTE_TITLE in source_of(one)]
    if old:
        complain(printable(f"old notes are left in {folder}: {listed(old)}"))


def _note(
    entry: Entry, row: Ranked | Disqualified, contest: Tournament, report: TournamentReport
) -> list[str]:
    if isinstance(row, Ranked):
        lines = rank_lines(entry, row, report) + mistake_lines(entry, row, contest, report)
    else:
        lines = [f"Disqualified: {row.message}", *contest.faults[entry].details.splitlines()[1:]]
    for hint in hints(entry, contest):
        lines += ["", hint]
    output = contest.outputs[entry].text
    if output:
        lines += ["", "It printed:", *(f"  {line}" for line in output.splitlines())]
    doubts = doubt_lines(entry, contest, report)
    if doubts:
        lines = [*doubts, "", *lines]
    files = about_files(row)
    if files:
        lines = [*wrap(files.split(" "), WIDTH, " "), "", *lines]
    title = f"{NOTE_TITLE} {entry.label} ({report.rules.name} rules, seed {report.seed})"
    return [title, *heading(report.rules), "", *lines, "", *_how_to_check(entry, contest)]


def _how_to_check(entry: Entry, contest: Tournament) -> list[str]:
    aim = "To see the same for yourself"
    if contest.settings.rules.player_deals and (
        entry in contest.in_heat or entry not in contest.faults
    ):
        aim = "To try it in the arena yourself, though without the rest of the class"
    name = f"./{entry.own_name}" if entry.own_name.startswith("-") else entry.own_name
    spec = f"{name}:{','.join(entry.arguments)}" if entry.arguments else name
    command = portable_command("players", "check", spec, *options_for(entry, contest))
    return [f"{aim}, run this in the folder with your work:", f"  {command}"]
