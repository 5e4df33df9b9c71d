"""Why a teacher should look at a row, and how its student can settle that."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..players.entry import Entry
from ..players.hand_ins.own_files import OwnFiles
from ..players.hand_ins.player_files import has_chosen_name
from ..players.player_classes import missing_module
from ..simulation.figures import TOO_LUCKY
from ..text.width import printable
from .best_file import PlayedFile
from .same_code import code_of
from .tournament import Tournament

CHOOSE_A_FILE = "Put the class that is to count in player.py, or hand in no other player."
CHOOSE_A_CLASS = "Merge that file's players into one class, or delete those that you do not use."
MEND_PLAYER_PY = "Mend player.py, or take it out."
WRITE_YOUR_OWN = "Write your own plays in decide."
CHANGE_THE_WRAPPER = "Give that file plays of your own, or take it out."
HAND_IN_THE_MODULE = "Hand that module in, or ask your teacher if it may be installed."
ADD_THE_MODULE = "If that file is your player, hand that module in. If not, call yours player.py."
MAKE_IT_QUICKER = "Make it quicker."
ASK_YOUR_TEACHER = "Ask your teacher about it."


class Doubt(NamedTuple):
    words: str  # A few, for the `check` column.
    cure: str  # A sentence for the student.


NOT_PLAYED = Doubt("not played", CHOOSE_A_FILE)


def doubts_about(
    entry: Entry, contest: Tournament, identical: list[list[str]], templates: list[str]
) -> list[Doubt]:
    doubts = []
    if entry.name in templates:
        doubts.append(Doubt("untouched template", WRITE_YOUR_OWN))
    if contest.wrapped.get(entry):
        doubts.append(Doubt(f"only wraps {contest.wrapped[entry]}", WRITE_YOUR_OWN))
    doubts += _about_choice(entry, contest)
    classes = contest.outputs[entry].observed.other_classes
    if classes:
        doubts.append(Doubt(f"class {_first_of(classes)} not played", CHOOSE_A_CLASS))
    doubts += _about_machine(entry, contest)
    if any(entry.name in names for names in identical):
        doubts.append(Doubt("same code as another entry", ASK_YOUR_TEACHER))
    used = _entries_used_by(entry, contest)
    if used:
        doubts.append(Doubt(f"uses the entry {_first_of(used)}", ASK_YOUR_TEACHER))
    result = contest.results.get(entry)
    if result and abs(result.luck_in_errors) > TOO_LUCKY:
        doubts.append(Doubt("may see hidden cards", ASK_YOUR_TEACHER))
    return doubts


def _entries_used_by(entry: Entry, contest: Tournament) -> list[str]:
    """Where a class's files lie side by side, one student's can load another's."""
    if not entry.files:
        return []
    used = set(contest.submission(entry).used(contest.files_read(entry))) - {entry.files.player}
    return [
        other.files.player
        for other in contest.entries
        if other.files and other.files.player in used and other.files.root == entry.files.root
        if other not in contest.faults
    ]


def _about_choice(entry: Entry, contest: Tournament) -> Iterator[Doubt]:
    """One for each thing that became of the student's other player files."""
    names_by_doubt = defaultdict(list)
    for name, doubt in _other_files(entry, contest):
        names_by_doubt[doubt].append(name)
    for doubt, names in names_by_doubt.items():
        yield Doubt(f"{_first_of(names)} {doubt.words}", doubt.cure)


def _first_of(names: Sequence[str]) -> str:
    first = printable(names[0])
    return f"{first} and {len(names) - 1} more" if names[1:] else first


def _about_machine(entry: Entry, contest: Tournament) -> Iterator[Doubt]:
    """What may have gone better on the student's own machine."""
    fault, result = contest.faults.get(entry), contest.results.get(entry)
    missing = re.search(r"No module named '(\w+)", fault.message) if fault else None
    if missing and missing[1] != "blackjack":
        yield Doubt(f"needs the module {missing[1]}", HAND_IN_THE_MODULE)
    parts = [part for heat in contest.heats.values() for part in heat]
    if (result and result.standing.is_slow) or any(entry in part.too_slow for part in parts):
        yield Doubt("ran out of time", MAKE_IT_QUICKER)


def _other_files(entry: Entry, contest: Tournament) -> Iterator[tuple[str, Doubt]]:
    """Each that might have given another mark, and what became of it."""
    if not entry.files:
        return
    choice = contest.choices.get(entry)
    for other in choice.others if choice else []:
        assert choice and other.entry.files
        doubt = _about_other(other, choice.best)
        if doubt:
            yield other.entry.files.full_name, doubt
    counted = entry.files
    used = contest.submission(entry).used(contest.files_read(entry))
    rivals = [counted._replace(player=name) for name in counted.unplayable]
    rivals += [one for one in choice.unplayed if _is_other_work(one, counted)] if choice else []
    is_own_work = not (counted.is_template or contest.wrapped.get(entry))
    if is_own_work and has_chosen_name(Path(counted.player)):
        rivals = [one for one in rivals if not _is_settled_by(counted, one)]
    for files in rivals:
        if not (files.root == counted.root and files.player in used):
            yield files.full_name, _about_unplayed(files)
    for name in counted.past_limit:
        yield name, NOT_PLAYED


def _is_settled_by(chosen: OwnFiles, rival: OwnFiles) -> bool:
    """A player.py is its student's choice in its folder, unless it may be only the rival's base."""
    if rival.has_syntax_error:  # Nothing tells what it would import.
        return False
    is_imported = rival.root == chosen.root and chosen.player in rival.played[1:]
    is_in_folder = Path(rival.full_name).is_relative_to(Path(chosen.full_name).parent)
    return is_in_folder and not is_imported


def _about_unplayed(files: OwnFiles) -> Doubt:
    module = missing_module(files.root / files.player, files.root)
    return Doubt(f"needs the module {module}", ADD_THE_MODULE) if module else NOT_PLAYED


def _about_other(other: PlayedFile, best: PlayedFile) -> Doubt | None:
    """Its words are to follow that file's name."""
    if other.is_template or other.is_helper_of(best):
        return None
    if not other.standing:
        is_chosen = other.entry.path and has_chosen_name(other.entry.path)
        return Doubt("failed", MEND_PLAYER_PY if is_chosen else CHOOSE_A_FILE)
    if other.standing.wrapped:
        return Doubt(f"set aside as a wrapper of {other.standing.wrapped}", CHANGE_THE_WRAPPER)
    if other.standing.is_slow:
        return Doubt("ran out of time", CHOOSE_A_FILE)
    if best.standing and best.standing.mean == other.standing.mean:
        return None
    return Doubt("got another figure", CHOOSE_A_FILE)


def _is_other_work(files: OwnFiles, counted: OwnFiles) -> bool:
    is_same = code_of(files, files.played) == code_of(counted, counted.played)
    return not (files.is_template or is_same)
