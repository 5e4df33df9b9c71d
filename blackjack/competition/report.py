"""A tournament's ranking, as a table and as CSV."""

from typing import NamedTuple

from ..simulation.figures import luck_warning, per_100
from ..simulation.formats import Column, Sheet, sheet_of, table_of
from ..text.rules import heading, limit_notice, rules_in_full, why_no_luck
from ..text.width import WIDTH, paragraph, printable, shorten
from ..text.words import listed, plural
from .download.site_names import labels_by_name, site_name
from .results import Disqualified, Ranked, TournamentReport

MOST_FILES_NAMED = 5  # Besides the player's own.


class Row(NamedTuple):
    report: TournamentReport
    entry: Ranked | Disqualified
    label: str = ""  # The name, made to fit the table.

    @property
    def rules(self) -> str:
        return rules_in_full(self.report.rules)

    @property
    def who(self) -> str:
        return self.entry.student or self.entry.name

    @property
    def files_played(self) -> str:
        return ", ".join(self.entry.files_played)

    @property
    def files_passed_over(self) -> str:
        return ", ".join(self.entry.files_passed_over)

    @property
    def other_files(self) -> str:
        return _about_other_files(self.entry)

    @property
    def same_code_as(self) -> str:
        group = next((names for names in self.report.identical if self.entry.name in names), [])
        labels = labels_by_name(self.report.entries) if group else {}
        return ", ".join(labels.get(name, name) for name in group if name != self.entry.name)

    @property
    def is_template(self) -> bool:
        return self.entry.name in self.report.templates

    @property
    def ci95_per_100(self) -> float | None:
        ci95 = self.entry.ci95 if isinstance(self.entry, Ranked) else None
        return None if ci95 is None else 100 * ci95

    @property
    def units_per_100(self) -> float | None:
        return 100 * self.entry.return_per_round if isinstance(self.entry, Ranked) else None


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
    Column("slow", "entry.slow"),
    Column("problem", "entry.problem"),
    Column("message", "entry.message"),
    Column("seed", "report.seed"),
    Column("rules", "rules"),
    Column("sha256", "entry.sha256"),
    Column("student", "entry.student"),
    Column("student_id", "entry.student_id"),
    Column("units_per_100", "units_per_100"),
    Column("ci95_per_100", "ci95_per_100"),
    Column("late", "entry.late", "", lambda row: "late" if row.entry.late else ""),
    Column("files_played", "files_played"),
    Column("files_passed_over", "files_passed_over"),
    Column("same_code_as", "same_code_as"),
    Column("template", "is_template"),
    Column("other_files", "other_files"),
    Column("zip_file", "entry.zip_file"),
    Column("resubmitted", "entry.resubmitted"),
    Column("check", "entry.check", "", lambda row: "check" if row.entry.check else ""),
]
# Programs read the CSV, so its columns keep their places. People read the workbook.
_BY_KEY = {column.key: column for column in COLUMNS}
_AFTER_STUDENT = """units_per_100 check ci95_per_100 student_id rank slow same_code_as template
late resubmitted problem message files_played other_files files_passed_over zip_file name rounds
seed rules sha256 return_per_round"""
WORKBOOK_COLUMNS = [Column("student", "who"), *map(_BY_KEY.__getitem__, _AFTER_STUDENT.split())]


def _with_reference_players(report: TournamentReport) -> list[Ranked]:
    """Each goes before the first entry with a worse result."""
    rows = [one for one in report.ranking if one.rank]
    for reference in report.yardsticks:
        better = [one for one in rows if one.return_per_round >= reference.return_per_round]
        rows.insert(rows.index(better[-1]) + 1 if better else 0, reference)
    return rows


def ranking_lines(report: TournamentReport) -> list[str]:
    in_heats = report.rules.player_deals
    how = "in heats of up to eight" if in_heats else "on the same shoes"
    luck = "as dealt" if why_no_luck(report.rules) else "with the luck removed"
    lines = heading(report.rules)
    lines += paragraph(f"{plural(report.rounds, 'round')} each, {how}, {luck}. Seed {report.seed}.")
    labels = labels_by_name(report.entries)
    short = shorten(list(labels.values()), 32)
    names = {name: short[label] for name, label in labels.items()}
    rows, places = [], []
    for one in _with_reference_players(report):
        is_shared = one.rank and sum(other.rank == one.rank for other in report.ranking) > 1
        places.append(f"{one.rank}=" if is_shared else str(one.rank or ""))
        rows.append(Row(report, one, names[one.name] if one.rank else f"({one.name}, built in)"))
    doubtful = [one for one in report.entries if one.check]
    if doubtful:
        lines += ["", "Check these before you take their marks:"]
    for entry in doubtful:
        lines += _list_item(f"{names[entry.name]}: {entry.check}.")
    keys = ["name", "return_per_round", "check", "late"]
    lines += ["", *table_of(COLUMNS, keys, rows, places), ""]
    lines += paragraph("Entries that share a rank cannot be told apart. Each ± is a 95% interval.")
    lines += paragraph(about_shared_ranks(report))
    for one in report.ranking:
        lines += limit_notice(names[one.name], one.bets_over_limit, one.rounds, report.rules)
    lines += _suspicions(report, labels)
    slow = [one for one in report.ranking if one.slow]
    if slow:
        lines += ["", "Not ranked, because their time ran out:"]
    for one in slow:
        figure = f"{per_100(one.return_per_round, one.ci95)} units per 100 rounds"
        lines += _list_item(f"{names[one.name]}: {figure}, in {plural(one.rounds, 'round')}.")
    if report.disqualified:
        lines += ["", "Disqualified:"]
    for out in report.disqualified:
        lines += _list_item(printable(f"{names[out.name]}: {out.message}"))
    lines += _files(report.entries, names)
    others = [name for name in report.passed_over if not site_name(name)]  # Not the receipts.
    if others:
        lines += ["", *paragraph(printable(f"Not a player or a chart: {listed(others)}."))]
    if report.unplayed:
        lines += [
            "",
            *paragraph(f"PARTIAL: stopped before {listed(report.unplayed)} had finished."),
        ]
    return lines


def about_shared_ranks(report: TournamentReport) -> str:
    if not report.rounds_needed:
        return ""
    return (
        f"About {report.rounds_needed:,} rounds would settle half of the ties between neighbours."
    )


def about_files(entry: Ranked | Disqualified) -> str:
    """Which one counted, what became of the others, and whether the work was late."""
    sentences = []
    if entry.files_played:
        player, *others = entry.files_played
        if len(others) > MOST_FILES_NAMED:
            others[MOST_FILES_NAMED:] = [f"{len(others) - MOST_FILES_NAMED:,} more"]
        uses = f", which uses {listed(others)}" if others else ""
        source = f" from {entry.zip_file}" if entry.zip_file else ""
        sentences.append(f"Counted: {player}{source}{uses}.")
    if entry.other_files:
        sentences.append(_about_other_files(entry))
    if entry.resubmitted:
        sentences.append("It replaces an earlier hand-in.")
    if entry.files_passed_over:
        sentences.append(f"Passed over: {listed(entry.files_passed_over)}.")
    if entry.late:
        sentences.append("It was handed in late.")
    return " ".join(sentences)


def _about_other_files(entry: Ranked | Disqualified) -> str:
    return " ".join(f"{one.file} {one.outcome}." for one in entry.other_files)


def _files(entries: list[Ranked | Disqualified], names: dict[str, str]) -> list[str]:
    """An entry that is one file, and is called by that file's name, needs no line."""
    lines = []
    for one in sorted(entries, key=lambda one: not one.check):
        is_plain = [name.rpartition(".")[0] for name in one.files_played] == [names[one.name]]
        has_news = one.files_passed_over or one.other_files or one.late or one.resubmitted
        if about_files(one) and (has_news or one.zip_file or not is_plain):
            lines += _list_item(f"{names[one.name]}: {about_files(one)}")
    return ["", "Files:", *lines] if lines else []


def _list_item(text: str) -> list[str]:
    first, *rest = paragraph(text, WIDTH - 5)
    return [f"   {first}", *(f"     {line}" for line in rest)]


def _suspicions(report: TournamentReport, labels: dict[str, str]) -> list[str]:
    texts = [luck_warning(labels[one.name], one.luck_in_errors or 0) for one in report.ranking]
    for names in report.identical:
        texts.append(f"Identical files: {listed([labels.get(name, name) for name in names])}.")
    if report.identical:
        texts.append("That ignores comments and layout. A copy with any other change is not found.")
    lines = [line for text in texts for line in paragraph(text)]
    return ["", *lines] if lines else []


def ranking_sheet(report: TournamentReport, columns: list[Column] = COLUMNS) -> Sheet:
    """After Ctrl-C, even those who were not played have their rows."""
    entries = report.entries
    for name in report.unplayed:
        entries.append(
            Disqualified(
                name, "not played", "", None, None, None, False, [], [], [], None, False, ""
            )
        )
    return sheet_of(columns, [Row(report, one) for one in entries])
