"""The report of a tournament, from what its entries did."""

from typing import Any

from ..core.rules import Rules
from ..players.entry import Entry, file_notices
from ..text.width import printable
from ..text.words import listed
from ..version import __version__
from .doubts import doubts_about
from .download.entry_list import Entries
from .entry_facts import facts_about
from .heats import standings_from
from .ranking import Standing, rounds_to_settle_ties, with_ranks
from .results import Disqualified, Ranked, TournamentReport
from .same_code import copies_and_templates
from .tournament import Tournament


def tournament(
    entries: Entries = "players",
    rules: Rules | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> TournamentReport:
    """Rank a folder or zip of players, or a list, and return what `tournament --json` prints.

    The `options` are `time_limit` and `patience`, in seconds.

    >>> report = tournament(["random", "basic"], rounds=500, seed=1)
    >>> [(entry.rank, entry.name) for entry in report.ranking]
    [(1, 'basic'), (2, 'random')]
    """
    contest = Tournament(entries, rules, rounds, seed, **options)
    contest.run(jobs)
    return report_of(contest)


def report_of(contest: Tournament) -> TournamentReport:
    """What is known so far."""
    parts = [part for number in sorted(contest.heats) for part in contest.heats[number]]
    standings = [result.standing for result in contest.results.values()] or standings_from(parts)
    known = {standing.entry: standing for standing in standings}
    field = [known[entry] for entry in contest.entries if entry in known]
    ranking = with_ranks([one for one in field if not one.is_slow])
    slow = [one for one in field if one.is_slow]
    everyone = contest.entries + contest.references
    helpers = contest.helpers()
    with_rows = [entry for entry in contest.entries if entry not in helpers]
    used = {e: contest.submission(e).used(contest.files_read(e)) for e in with_rows}
    identical, templates = copies_and_templates(used)
    facts = {entry: _facts(contest, entry, identical, templates) for entry in everyone}
    helpers_files = [item for entry in helpers for item in contest.submission(entry).items]
    return TournamentReport(
        *contest.settings[:3],
        ranking=[_ranked(contest, rank, standing, facts) for rank, standing in ranking]
        + [_ranked(contest, None, standing, facts) for standing in slow],
        disqualified=[
            Disqualified(_name_in_lists(entry), fault.problem, fault.message, **facts[entry])
            for entry, fault in contest.disqualified
        ],
        yardsticks=[
            _ranked(contest, None, known[entry], facts)
            for entry in contest.references
            if entry in known
        ],
        unplayed=[
            _name_in_lists(e) for e in everyone if e not in known and e not in contest.faults
        ],
        passed_over=sorted([*contest.passed_over, *helpers_files]),
        time_limit=float(contest.settings.time_limit),
        version=__version__,
        identical=identical,
        templates=templates,
        rounds_needed=rounds_to_settle_ties(ranking),
    )


def _ranked(
    contest: Tournament, rank: int | None, standing: Standing, facts: dict[Entry, dict[str, Any]]
) -> Ranked:
    entry = standing.entry
    figures = standing.mean, standing.ci95, standing.rounds, standing.is_slow
    result = contest.results.get(entry)
    cut, luck = (result.bets_over_limit, result.luck_in_errors) if result else (0, None)
    return Ranked(
        rank, entry.name, *figures, bets_over_limit=cut, luck_in_errors=luck, **facts[entry]
    )


def _facts(
    contest: Tournament, entry: Entry, identical: list[list[str]], templates: list[str]
) -> dict[str, Any]:
    submission, choice = contest.submission(entry), contest.choices.get(entry)
    facts = facts_about(submission, contest.files_read(entry), choice, contest.settings.rules)
    doubts = doubts_about(entry, contest, identical, templates)
    return facts | {"check": ", ".join(doubt.words for doubt in doubts)}


def notices_of(contest: Tournament) -> list[str]:
    """What a teacher might otherwise miss."""
    notices = file_notices(contest.entries)
    handed_in = [one for one in map(contest.submission, contest.entries) if one.items]
    helpers = contest.helpers()
    unnamed = [one for one in handed_in if not one.student and one.entry not in helpers]
    if unnamed and any(one.student for one in handed_in):
        names = listed([one.items[0] for one in unnamed])
        notices.append(f"No student's name was recognised in {names}.")
    elif unnamed and not contest.is_players_folder:
        notices.append("No names were recognised, so each file, folder or zip is one entry.")
    bettors = [entry.label for entry in contest.entries if contest.has_idle_bet(entry)]
    if bettors:
        rules = f"{contest.settings.rules.name.capitalize()} rules have no bets"
        notices.append(f"{rules}, so bet() was never called for {listed(bettors)}.")
    return list(map(printable, notices))


def _name_in_lists(entry: Entry) -> str:
    return f"{entry.name} (built in)" if entry.is_reference else entry.name
