"""A tournament's table, and the note that each entry gets."""

from ..game.luck_and_mistakes import LuckAndMistakes
from ..simulation.figures import per_100
from ..simulation.formats import csv_text, members
from ..text.rules import heading, why_no_luck
from ..text.width import WIDTH, clip, columns, paragraph, printable, shorten
from ..text.words import listed, plural
from .tournament import Ranked, TournamentReport

NOTE_TITLE = "Blackjack tournament:"


def ranking_lines(report: TournamentReport) -> list[str]:
    in_heats = report.rules.player_deals
    how = "in heats of up to eight" if in_heats else "on the same shoes"
    luck = "as dealt" if why_no_luck(report.rules) else "with the luck removed"
    lines = heading(report.rules)
    lines += paragraph(f"{plural(report.rounds, 'round')} each, {how}, {luck}. Seed {report.seed}.")
    names = shorten([one.name for one in report.ranking], 32)
    rows = [["", "Entry", "Units per 100 rounds", ""]]
    for one in sorted(report.ranking + report.yardsticks, key=lambda one: -one.return_per_round):
        is_shared = sum(other.rank == one.rank for other in report.ranking) > 1
        rank = f"{one.rank}=" if is_shared else str(one.rank or "")
        name = names[one.name] if one.rank else f"({one.name}, built in)"
        note = f"slow: {plural(one.rounds, 'round')}" if one.slow else ""
        rows.append([rank, name, _result(one), note])
    lines += ["", *columns(rows), ""]
    lines += paragraph("Entries that share a rank cannot be told apart. Each ± is a 95% interval.")
    if report.disqualified:
        lines += ["", "Disqualified:"]
    for out in report.disqualified:
        first, *rest = paragraph(printable(f"{clip(out.name, 32)}: {out.message}"), WIDTH - 5)
        lines += [f"   {first}", *(f"     {line}" for line in rest)]
    if report.passed_over:
        lines += [
            "",
            *paragraph(printable(f"Not a player or a chart: {listed(report.passed_over)}.")),
        ]
    if report.unplayed:
        lines += [
            "",
            *paragraph(f"PARTIAL: stopped before {listed(report.unplayed)} had finished."),
        ]
    return lines


def _result(one: Ranked) -> str:
    return per_100(one.return_per_round, one.ci95)


def result_note(one: Ranked, report: TournamentReport, record: LuckAndMistakes | None) -> list[str]:
    lines = [f"Rank {one.rank} of {len(report.ranking)}: {_result(one)} units per 100 rounds."]
    lines += [f"For comparison, {other.name} got {_result(other)}." for other in report.yardsticks]
    if one.slow:
        lines.append(f"It ran out of time, and is ranked on {plural(one.rounds, 'round')}.")
    if not record:
        return [*lines, "", "The arena has no best chart, so there are no habits to list."]
    if not record.habits:
        return [*lines, "", "It never played worse than basic strategy."]
    decisions = plural(record.decisions, "decision")
    count = f"It played worse than basic in {record.mistakes:,} of {decisions}."
    habits = [f"  {habit}" for habit in record.costliest_mistakes()]
    return [
        *lines,
        "",
        count,
        "Its costliest mistakes, each with the better play and the units lost:",
        *habits,
    ]


def ranking_csv(report: TournamentReport) -> str:
    keys = ["rank", "name", "return_per_round", "ci95", "rounds", "slow", "problem", "message"]
    return csv_text(keys, (members(one, keys) for one in [*report.ranking, *report.disqualified]))
