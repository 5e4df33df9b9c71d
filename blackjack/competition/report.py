"""A tournament's ranking, as a table and as CSV."""

from typing import Any, NamedTuple

from ..simulation.figures import luck_warning, per_100
from ..simulation.formats import Column, Sheet, sheet_of, table_of
from ..text.rules import heading, limit_notice, rules_in_full, why_no_luck
from ..text.width import WIDTH, paragraph, printable, shorten
from ..text.words import listed, plural
from .download.site_names import labels_by_name, site_name
from .tournament import Disqualified, Ranked, TournamentReport

SLOW_RULE = "It goes above only those that it clearly beat in the rounds that it finished."


class Row(NamedTuple):
    report: TournamentReport
    entry: Ranked | Disqualified
    label: str = ""  # The name, made to fit the table.

    @property
    def rules(self) -> str:
        return rules_in_full(self.report.rules)

    @property
    def units_per_100(self) -> float | None:
        return 100 * self.entry.return_per_round if isinstance(self.entry, Ranked) else None


def _slow_note(row: Any) -> str:
    return f"slow: {plural(row.entry.rounds, 'round')}" if row.entry.slow else ""


COLUMNS = [
    Column("rank", "entry.rank"),
    Column("name", "entry.name", "Entry", lambda row: row.label),
    Column(
        "return_per_round",
        "entry.return_per_round",
        "Units per 100 rounds",
        lambda row: per_100(row.entry.return_per_round, row.entry.ci95),
    ),
    Column("ci95", "entry.ci95"),
    Column("rounds", "entry.rounds"),
    Column("slow", "entry.slow", "", _slow_note),
    Column("problem", "entry.problem"),
    Column("message", "entry.message"),
    Column("seed", "report.seed"),
    Column("rules", "rules"),
    Column("sha256", "entry.sha256"),
    Column("student", "entry.student"),
    Column("student_id", "entry.student_id"),
    Column("units_per_100", "units_per_100"),
]


def _with_reference_players(report: TournamentReport) -> list[Ranked]:
    """Each goes before the first entry that finished with a worse result."""
    rows = list(report.ranking)
    for reference in report.yardsticks:
        better = [one for one in rows if one.return_per_round >= reference.return_per_round]
        better = [one for one in better if not one.slow]
        rows.insert(rows.index(better[-1]) + 1 if better else 0, reference)
    return rows


def ranking_lines(report: TournamentReport) -> list[str]:
    in_heats = report.rules.player_deals
    how = "in heats of up to eight" if in_heats else "on the same shoes"
    luck = "as dealt" if why_no_luck(report.rules) else "with the luck removed"
    lines = heading(report.rules)
    lines += paragraph(f"{plural(report.rounds, 'round')} each, {how}, {luck}. Seed {report.seed}.")
    entries: list[Ranked | Disqualified] = [*report.ranking, *report.disqualified]
    labels = labels_by_name(entries)
    short = shorten(list(labels.values()), 32)
    names = {name: short[label] for name, label in labels.items()}
    rows, places = [], []
    for one in _with_reference_players(report):
        is_shared = sum(other.rank == one.rank for other in report.ranking) > 1
        places.append(f"{one.rank}=" if is_shared else str(one.rank or ""))
        rows.append(Row(report, one, names[one.name] if one.rank else f"({one.name}, built in)"))
    lines += ["", *table_of(COLUMNS, ["name", "return_per_round", "slow"], rows, places), ""]
    lines += paragraph("Entries that share a rank cannot be told apart. Each ± is a 95% interval.")
    if any(one.slow for one in report.ranking):
        lines += paragraph(f"A slow entry used up its {report.time_limit:g} seconds. {SLOW_RULE}")
    for one in report.ranking:
        lines += limit_notice(names[one.name], one.bets_over_limit, one.rounds, report.rules)
    lines += _suspicions(report, labels)
    if report.disqualified:
        lines += ["", "Disqualified:"]
    for out in report.disqualified:
        first, *rest = paragraph(printable(f"{names[out.name]}: {out.message}"), WIDTH - 5)
        lines += [f"   {first}", *(f"     {line}" for line in rest)]
    others = [name for name in report.passed_over if not site_name(name)]  # Not the receipts.
    if others:
        lines += ["", *paragraph(printable(f"Not a player or a chart: {listed(others)}."))]
    if report.unplayed:
        lines += [
            "",
            *paragraph(f"PARTIAL: stopped before {listed(report.unplayed)} had finished."),
        ]
    return lines


def _suspicions(report: TournamentReport, labels: dict[str, str]) -> list[str]:
    texts = [luck_warning(labels[one.name], one.luck_in_errors or 0) for one in report.ranking]
    for names in report.identical:
        texts.append(f"Identical files: {listed([labels.get(name, name) for name in names])}.")
    lines = [line for text in texts for line in paragraph(text)]
    return ["", *lines] if lines else []


def ranking_sheet(report: TournamentReport) -> Sheet:
    entries: list[Ranked | Disqualified] = [*report.ranking, *report.disqualified]
    return sheet_of(COLUMNS, [Row(report, one) for one in entries])
