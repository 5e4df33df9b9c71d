"""What a student is told about their entry: its result and its mistakes."""

from ..core.rules import MIN_BET
from ..players.entry import Entry
from ..simulation.figures import per_100
from ..text.rules import limit_notice
from ..text.width import paragraph
from ..text.words import plural
from .doubts import doubts_about
from .report import about_shared_ranks
from .results import Ranked, TournamentReport
from .solo import SoloResult
from .tournament import Tournament

NOTE_TITLE = "Blackjack tournament:"


def score_lines(entry: Entry, one: Ranked, report: TournamentReport) -> list[str]:
    lines = [f"It got {per_100(one.return_per_round, one.ci95)} units per 100 rounds."]
    for other in report.yardsticks:
        figure = per_100(other.return_per_round, other.ci95)
        lines.append(f"For comparison, {other.name} got {figure}.")
    return lines + limit_notice(entry.label, one.bets_over_limit, one.rounds, report.rules)


def rank_lines(entry: Entry, one: Ranked, report: TournamentReport) -> list[str]:
    if one.slow:
        limit = f"it used up its {report.time_limit:g} seconds in {plural(one.rounds, 'round')}"
        return [*paragraph(f"It has no rank, because {limit}."), *score_lines(entry, one, report)]
    rank = f"Rank {one.rank} of {sum(not other.slow for other in report.ranking)}."
    others = sum(other.rank == one.rank for other in report.ranking) - 1
    if others:
        rounds = plural(report.rounds, "round")
        rank += f" It is shared with {plural(others, 'other')}, which {rounds} cannot tell from it."
        rank += f" {about_shared_ranks(report)}"
    return [*paragraph(rank), *score_lines(entry, one, report)]


def doubt_lines(entry: Entry, contest: Tournament, report: TournamentReport) -> list[str]:
    doubts = doubts_about(entry, contest, report.identical, report.templates)
    if not doubts:
        return []
    reasons = ", ".join(doubt.words for doubt in doubts)
    cures = " ".join(dict.fromkeys(doubt.cure for doubt in doubts))
    return paragraph(f"A teacher is asked to check this mark ({reasons}). {cures}")


def mistake_lines(
    entry: Entry, one: Ranked, contest: Tournament, report: TournamentReport
) -> list[str]:
    result, record = contest.results.get(entry), contest.mistakes.get(entry)
    lines: list[str] = []
    if result:
        record = result.record
        if report.rules.betting:
            lines += ["", *paragraph(_about_bets(one, report, result))]
    elif record:
        lines += ["", "To find its mistakes, it also played against a dealer who draws to 17."]
    else:
        return []
    mistakes = record.costliest_mistakes()
    if not mistakes:
        return [*lines, "", "It never played worse than basic strategy."]
    decisions = plural(record.decisions, "decision")
    return [
        *lines,
        "",
        f"It played worse than basic in about {record.mistakes:,} of {decisions}.",
        "Its costliest mistakes, each with the better play and the units lost:",
        *(f"  {mistake}" for mistake in mistakes),
    ]


def _about_bets(one: Ranked, report: TournamentReport, result: SoloResult) -> str:
    if result.largest_bet == result.average_bet == MIN_BET:
        return "It always bet 1 unit, so its bets neither gained nor cost anything."
    bets = f"Its average bet was {result.average_bet:.2f} units."
    basic = [other for other in report.yardsticks if other.name == "basic"]
    if not basic:
        return bets
    with_flat_bets = basic[0].return_per_round - result.record.cost_per_unit / one.rounds
    gain = 100 * (one.return_per_round - with_flat_bets)
    amount = f"{'gained' if gain > 0 else 'cost'} about {abs(gain):.1f} units per 100 rounds"
    return f"{bets} Compared with always betting 1, its bets {amount}."
