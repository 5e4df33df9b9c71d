"""Why a teacher should look at a row, and how its student can settle that."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..players.entry import Entry
from ..players.hand_ins.own_files import OwnFiles
from ..players.hand_ins.player_files import has_chosen_name
from ..simulation.figures import TOO_LUCKY
from ..text.width import printable
from .best_file import PlayedFile
from .same_code import code_of
from .tournament import Tournament

CHOOSE_A_FILE = "Call the file that is to count player.py, or hand in no other player."
MEND_PLAYER_PY = "Mend player.py, or take it out."
WRITE_YOUR_OWN = "Write your own plays in decide."
ASK_YOUR_TEACHER = "Ask your teacher about it."


class Doubt(NamedTuple):
    words: str  # A few, for the `check` column.
    cure: str  # A sentence for the student.


def doubts_about(
    entry: Entry, contest: Tournament, identical: list[list[str]], templates: list[str]
) -> list[Doubt]:
    doubts = []
    if entry.name in templates:
        doubts.append(Doubt("untouched template", WRITE_YOUR_OWN))
    if contest.wrapped.get(entry):
        doubts.append(Doubt(f"only wraps {contest.wrapped[entry]}", WRITE_YOUR_OWN))
    doubts += _about_choice(entry, contest)
    if any(entry.name in names for names in identical):
        doubts.append(Doubt("same code as another entry", ASK_YOUR_TEACHER))
    result = contest.results.get(entry)
    if result and abs(result.luck_in_errors) > TOO_LUCKY:
        doubts.append(Doubt("may see hidden cards", ASK_YOUR_TEACHER))
    return doubts


def _about_choice(entry: Entry, contest: Tournament) -> Iterator[Doubt]:
    """One for each thing that became of the student's other player files."""
    names_by_outcome = defaultdict(list)
    for name, outcome in _other_files(entry, contest):
        names_by_outcome[outcome].append(name)
    for outcome, (first, *others) in names_by_outcome.items():
        names = f"{first} and {len(others)} more" if others else first
        is_broken_choice = outcome == "failed" and has_chosen_name(Path(first))
        cure = MEND_PLAYER_PY if is_broken_choice else CHOOSE_A_FILE
        yield Doubt(printable(f"{names} {outcome}"), cure)


def _other_files(entry: Entry, contest: Tournament) -> Iterator[tuple[str, str]]:
    """Each that might have given another mark, and what became of it."""
    if not entry.files:
        return
    choice = contest.choices.get(entry)
    for other in choice.others if choice else []:
        assert choice and other.entry.files
        outcome = _outcome(other, choice.best)
        if outcome:
            yield other.entry.files.full_name, outcome
    unplayed = list(entry.files.past_limit)
    is_students_choice = has_chosen_name(Path(entry.files.player)) and not entry.files.is_template
    if not is_students_choice or contest.wrapped.get(entry):
        used = contest.submission(entry).used(contest.files_read(entry))
        for files in choice.unplayed if choice else []:
            is_used = files.root == entry.files.root and files.player in used
            if not is_used and _is_other_work(files, entry.files):
                unplayed.append(files.full_name)
        unplayed += entry.files.unplayable
    for name in unplayed:
        yield name, "not played"


def _outcome(other: PlayedFile, best: PlayedFile) -> str:
    """Empty if that file casts no doubt."""
    if other.is_template or other.is_helper_of(best):
        return ""
    if not other.standing:
        return "failed"
    if other.standing.wrapped:
        return f"set aside as a wrapper of {other.standing.wrapped}"
    if other.standing.is_slow:
        return "ran out of time"
    is_same = best.standing and best.standing.mean == other.standing.mean
    return "" if is_same else "got another figure"


def _is_other_work(files: OwnFiles, counted: OwnFiles) -> bool:
    is_same = code_of(files, files.played) == code_of(counted, counted.played)
    return not (files.is_template or is_same)
