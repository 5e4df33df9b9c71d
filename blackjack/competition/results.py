"""What a tournament found. These are the keys of `tournament --json`."""

from dataclasses import dataclass

from ..core.rules import Rules


@dataclass(frozen=True)
class OtherFile:
    """One of a student's player files that did not count."""

    file: str
    return_per_round: float | None  # None if it failed, or was not played.
    outcome: str  # In words.


@dataclass(frozen=True)
class Ranked:
    rank: int | None  # None for a reference player, and for an entry that is slow.
    name: str
    return_per_round: float
    ci95: float | None
    rounds: int
    slow: bool
    sha256: str | None  # None for a built-in player.
    bets_over_limit: int  # How many were cut to fit `max_bet`.
    student: str | None
    student_id: str | None
    luck_in_errors: float | None  # None in the arena.
    late: bool
    files_played: list[str]
    files_passed_over: list[str]  # Earlier uploads, and player files that were not played.
    other_files: list[OtherFile]
    zip_file: str | None  # The one in the student's work that the files were in.
    resubmitted: bool
    check: str  # Why the teacher should look at this row, or nothing.


@dataclass(frozen=True)
class Disqualified:
    name: str
    problem: str
    message: str
    sha256: str | None
    student: str | None
    student_id: str | None
    late: bool
    files_played: list[str]
    files_passed_over: list[str]
    other_files: list[OtherFile]
    zip_file: str | None
    resubmitted: bool
    check: str


@dataclass(frozen=True)
class TournamentReport:
    rules: Rules
    seed: int
    rounds: int
    ranking: list[Ranked]
    disqualified: list[Disqualified]
    yardsticks: list[Ranked]  # The reference players.
    unplayed: list[str]  # After Ctrl-C.
    passed_over: list[str]  # Files that are neither players nor charts.
    time_limit: float
    version: str
    identical: list[list[str]]  # The names of entries whose code is the same.
    templates: list[str]  # Those that are still as `players new` wrote them.
    rounds_needed: int | None  # To tell apart about half of the neighbours who share a rank.

    @property
    def entries(self) -> list[Ranked | Disqualified]:
        return [*self.ranking, *self.disqualified]
