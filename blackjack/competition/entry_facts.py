"""What a report says of an entry's student and files, whether it is ranked or disqualified."""

from collections.abc import Collection
from typing import Any

from ..core.rules import Rules
from ..players.hand_ins.own_files import MOST_FILES_PLAYED
from ..text.width import printable
from .best_file import Choice, PlayedFile
from .download.submission import Submission
from .results import OtherFile


def facts_about(
    submission: Submission, files_read: Collection[str], choice: Choice | None, rules: Rules
) -> dict[str, Any]:
    """There is a `choice` if several of its files have been weighed."""
    files = submission.entry.files
    others = [one for one in choice.others if not one.is_helper_of(choice.best)] if choice else []
    passed_over = submission.files_passed_over(files_read, choice.unplayed if choice else [])
    zip_name = files.zip_name if files else ""
    return {
        "sha256": files.sha256 if files else None,
        "student": submission.student,
        "student_id": submission.student_id,
        "late": submission.is_late,
        "files_played": list(map(printable, submission.files_played(files_read))),
        "files_passed_over": list(map(printable, passed_over)),
        "other_files": _other_files(submission, others, rules),
        "zip_file": printable(submission.as_uploaded(zip_name)) or None,
        "resubmitted": submission.is_resubmission,
    }


def _other_files(submission: Submission, others: list[PlayedFile], rules: Rules) -> list[OtherFile]:
    """What became of the player files that did not count, in the groups that were played."""
    counted = submission.entry.files
    found = []
    for one in others:
        assert one.entry.files
        mean = one.standing.mean if one.standing else None
        name = printable(submission.as_uploaded(one.entry.files.full_name))
        found.append(OtherFile(name, mean, _outcome(one, rules)))
    for name in counted.past_limit if counted else ():
        outcome = f"was not played, because only {MOST_FILES_PLAYED} are: call yours player.py"
        found.append(OtherFile(printable(submission.as_uploaded(name)), None, outcome))
    return found


def _outcome(played: PlayedFile, rules: Rules) -> str:
    if played.fault:
        return printable(f"failed ({played.fault.message})")
    assert played.standing
    outcome = f"got {100 * played.standing.mean:+.1f} units per 100 rounds"
    if rules.player_deals:
        outcome += " against simple"
    if played.is_template:
        return f"{outcome}, but is the untouched template"
    if played.standing.wrapped:
        return f"{outcome}, but only passes on the answers of {played.standing.wrapped}"
    return f"{outcome}, but ran out of time" if played.standing.is_slow else outcome
