"""The columns of `simulate`, for its tables and its CSV."""

from typing import NamedTuple

from ..text.rules import rules_in_full
from .figures import per_100, percent
from .formats import Column, Sheet, sheet_of
from .results import LuckRemovedPlayer, PlayerReport, Report


class Row(NamedTuple):
    report: Report
    dealt: PlayerReport
    fair: LuckRemovedPlayer | None
    label: str = ""  # The name, made to fit a table.

    @property
    def best(self) -> PlayerReport | LuckRemovedPlayer:
        return self.fair or self.dealt

    @property
    def rules(self) -> str:
        return rules_in_full(self.report.rules)

    def share_of_hands(self, hands: int) -> str:
        return f"{hands / (self.dealt.wins + self.dealt.losses + self.dealt.ties or 1):.1%}"


def _edge(row: Row) -> str:
    return "no bets" if row.best.edge is None else percent(row.best.edge, row.best.edge_ci95)


COLUMNS = [
    Column("name", "dealt.name", "Player", lambda row: row.label),
    Column(
        "return_per_round",
        "dealt.return_per_round",
        "Units/100 rounds\nas dealt",
        lambda row: per_100(row.dealt.return_per_round, row.dealt.ci95),
    ),
    Column("ci95", "dealt.ci95"),
    Column("sd", "dealt.sd", "SD", lambda row: f"{row.dealt.sd:.2f}"),
    Column("average_bet", "dealt.average_bet", "Avg bet", lambda r: f"{r.dealt.average_bet:.2f}"),
    Column("wins", "dealt.wins", "Wins", lambda row: row.share_of_hands(row.dealt.wins)),
    Column("losses", "dealt.losses", "Losses", lambda row: row.share_of_hands(row.dealt.losses)),
    Column("ties", "dealt.ties", "Ties", lambda row: row.share_of_hands(row.dealt.ties)),
    Column("risk_of_ruin", "dealt.risk_of_ruin"),
    Column("rounds", "report.rounds"),
    Column("seed", "report.seed"),
    Column("partial", "report.partial"),
    Column(
        "luck_removed_return_per_round",
        "fair.return_per_round",
        "Units/100 rounds\nluck removed",
        lambda row: per_100(row.fair.return_per_round, row.fair.ci95),
    ),
    Column("luck_removed_ci95", "fair.ci95"),
    Column("luck_removed_edge", "fair.edge"),
    Column("luck_removed_score", "fair.score"),
    Column("luck_removed_n0", "fair.n0"),
    Column("luck_removed_risk_of_ruin", "fair.risk_of_ruin"),
    Column("edge", "dealt.edge", "Edge on the\nmoney bet", _edge),
    Column("edge_ci95", "dealt.edge_ci95"),
    Column("bets_over_limit", "dealt.bets_over_limit"),
    Column("rules", "rules"),
]


def rows_of(report: Report) -> list[Row]:
    fair = {one.name: one for one in report.luck_removed.players} if report.luck_removed else {}
    return [Row(report, dealt, fair.get(dealt.name)) for dealt in report.players]


def report_sheet(report: Report) -> Sheet:
    return sheet_of(COLUMNS, rows_of(report))
