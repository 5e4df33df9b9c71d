"""`tournament --feedback`: a folder with a note for each entry, and for nobody else."""

import re
from pathlib import Path

from ..competition.hints import hints
from ..competition.notes import NOTE_TITLE, mistake_lines, rank_lines
from ..competition.report import about_files
from ..competition.results import Disqualified, Ranked, TournamentReport
from ..competition.tournament import Tournament
from ..core.errors import InputError
from ..core.seat import distinct_name
from ..players.entry import Entry
from ..text.command_line import portable_command
from ..text.files import as_text, read_start
from ..text.output import complain
from ..text.rules import heading
from ..text.width import WIDTH, printable, wrap
from ..text.words import plural
from .own_reports import check_may_replace, is_as_we_wrote_it, write_report
from .players import options_for

LONGEST_FILE_NAME = 245  # Bytes. Disks allow 255.
LONGEST_NOTE = 100_000


class Feedback:
    def __init__(self, folder: Path, entries: list[Entry]) -> None:
        """Raise InputError, before any round is played, if a teacher's file is in the way."""
        self._folder = folder
        self._files = _note_files(folder, entries)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--feedback {folder}: {error.strerror}") from None
        for path in self._files.values():
            check_may_replace(path, "--feedback")
        for path in self._notes_there():
            if not is_as_we_wrote_it(path):
                problem = f"{path} is a changed note for someone who is not in this tournament"
                raise InputError(f"{problem}: move it, or choose another folder")

    def _notes_there(self) -> list[Path]:
        texts = [path for path in sorted(self._folder.glob("*.txt")) if path.is_file()]
        return [path for path in texts if NOTE_TITLE in as_text(read_start(path, LONGEST_NOTE))]

    def write(self, contest: Tournament, report: TournamentReport) -> None:
        notes = {path: _note(entry, contest, report) for entry, path in self._files.items()}
        old = [
            path for path in self._notes_there() if not notes.get(path) and is_as_we_wrote_it(path)
        ]
        for path in old:
            path.unlink()
        if old:
            complain(f"removed {plural(len(old), 'old note')}, for those who have no result now")
        for path, lines in notes.items():
            text = "".join(f"{printable(line)}\n" for line in lines)
            try:
                if lines:
                    write_report(path, text.encode(errors="replace"), "--feedback")
            except InputError as error:
                complain(printable(str(error)))


def _note_files(folder: Path, entries: list[Entry]) -> dict[Entry, Path]:
    files, taken = {}, list[str]()
    for entry in entries:
        name = re.sub(r'[\\/:*?"<>|]', "_", entry.name)
        name = name.encode()[:LONGEST_FILE_NAME].decode(errors="ignore")
        taken.append(distinct_name(name.lower(), taken))  # Some disks ignore case.
        files[entry] = folder / f"{name}{taken[-1][len(name.lower()) :]}.txt"
    return files


def _note(entry: Entry, contest: Tournament, report: TournamentReport) -> list[str]:
    ranked = next((one for one in report.ranking if one.name == entry.name), None)
    fault = dict(contest.disqualified).get(entry)
    if ranked:
        lines = rank_lines(entry, ranked, report)
        lines += mistake_lines(entry, ranked, contest, report)
    elif fault:
        lines = [f"Disqualified: {fault.message}", *fault.details.splitlines()[1:]]
    else:
        return []
    for hint in hints(entry, fault, contest.is_slowed_by_printing(entry)):
        lines += ["", hint]
    output = contest.outputs[entry].text
    if output:
        lines += ["", "It printed:", *(f"  {line}" for line in output.splitlines())]
    rows: list[Ranked | Disqualified] = [*report.ranking, *report.disqualified]
    files = about_files(next(one for one in rows if one.name == entry.name))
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
    own_file = f"./{entry.own_file}" if entry.own_file.startswith("-") else entry.own_file
    command = portable_command("players", "check", own_file, *options_for(entry, contest))
    return [f"{aim}, run this in the folder with your work:", f"  {command}"]
