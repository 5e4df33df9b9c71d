"""What `simulate` tells people."""

from collections.abc import Sequence

from ..text.rules import heading, limit_notice, why_no_luck
from ..text.width import WIDTH, columns, pad, paragraph, shorten, width, wrap
from ..text.words import plural
from .by_count import AtCount
from .figures import (
    PARTIAL,
    luck_warning,
    per_100,
    percent,
    picture,
    range_text,
    risk_text,
    two_digits,
    with_interval,
)
from .formats import table_of
from .results import Comparison, LuckRemovedPlayer, PlayerReport, Report
from .simulate import PRECISE_EDGE
from .simulate_columns import COLUMNS, rows_of
from .statistics import MIN_BLOCKS, groups

NAME_WIDTH = 22
MOST_IN_PAIRS = 4  # With more players, groups say it better.
SAME_BET = 1.1  # Average bets within this ratio count as the same,
SAME_EDGE = 0.0005  # and so do edges within this much, or up to twice that in a short run.
MEASURES_USED = "Players who win are ranked by SCORE, and those who lose by the units they lose."
LUCK_REMOVED = (
    "Luck removed means that the luck of each card was measured and taken off, which leaves the"
    " same long-run result with far less noise."
)


def report_lines(report: Report) -> list[str]:
    seating = "together at one table" if report.table else "each alone against the same shoes"
    if report.company:
        seating = f"{seating.replace(' alone', '')}, with {plural(report.company, 'basic player')}"
    lines = heading(report.rules)
    lines += paragraph(f"{plural(report.rounds, 'round')}, {seating}. Seed {report.seed}.")
    if report.stopped_sooner:
        known = f"every edge to within ±{PRECISE_EDGE:.1%}"
        lines.append(f"That was enough to know {known}. --rounds plays more.")
    if report.partial:
        lines.append(PARTIAL)
    if report.players:
        for section in filter(None, _Sections(report).all()):
            lines += ["", *section]
    return lines


class _Sections:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._best = report.luck_removed or report
        self._dealt = {player.name: player for player in report.players}
        self._names = shorten(list(self._dealt), NAME_WIDTH)
        players: list[PlayerReport | LuckRemovedPlayer] = list(self._best.players)
        self._ranking = sorted(players, key=lambda one: -(self._score(one) or one.return_per_round))
        rows = {row.dealt.name: row for row in rows_of(report)}
        self._rows = [rows[one.name]._replace(label=self._names[one.name]) for one in self._ranking]

    def _score(self, player: PlayerReport | LuckRemovedPlayer) -> float | None:
        """Where there are bets, anyone can win more by betting more. So winners go by SCORE."""
        return player.score if self._report.rules.betting else None

    def _picture(self) -> list[str]:
        labels = [self._names[player.name] for player in self._ranking]
        if all(map(self._score, self._ranking)):
            labels.append("SCORE")
            figures = [((p.score or 0) / 100, (p.score_ci95 or 0) / 100) for p in self._ranking]
        else:
            labels.append("Units/100")
            figures = [(player.return_per_round, player.ci95 or 0) for player in self._ranking]
        room = max(map(width, labels))
        bars = zip(labels, picture(figures, ""), strict=True)
        return [f"   {pad(label, room)}  {bar}".rstrip() for label, bar in bars]

    def _verdicts(self) -> list[str]:
        report, best = self._report, self._best
        by_score = best.score_comparisons if report.rules.betting else []
        scored = {frozenset((pair.better, pair.worse)) for pair in by_score}
        pairs = by_score + [p for p in best.comparisons if {p.better, p.worse} not in scored]
        lines = []
        if pairs and report.rules.betting:
            lines += paragraph(MEASURES_USED)
        if len(self._ranking) <= MOST_IN_PAIRS:
            for pair in pairs:
                lines += self._verdict(pair, pair in by_score) + self._about_stakes(pair)
            return lines
        wins = {(pair.better, pair.worse) for pair in pairs if pair.significant}
        lines.append("From best to worst, with those that cannot be told apart together:")
        order = [player.name for player in self._ranking]
        for number, group in enumerate(groups(order, lambda *pair: pair in wins), 1):
            first, *rest = wrap([self._names[name] for name in group], WIDTH - 5)
            lines += [f"{number:>3}  {first}", *(f"     {line}" for line in rest)]
        if any(self._about_stakes(pair) for pair in pairs):
            lines += paragraph("Players with about the same edge differ only in their stakes.")
        return lines

    def _verdict(self, pair: Comparison, is_by_score: bool) -> list[str]:
        better, worse = self._names[pair.better], self._names[pair.worse]
        if pair.significant:
            gap = f"{per_100(pair.difference, pair.ci95, '')} units per 100 rounds"
            if is_by_score:
                gap = f"{with_interval(pair.difference, pair.ci95, '')} in SCORE"
            return wrap([f"{better} beats {worse}", f"by {gap}."], WIDTH, " ")
        if is_by_score and self._about_stakes(pair):
            why = "their SCORE is about the same"
        elif pair.rounds_needed:
            why = f"about {pair.rounds_needed:,} rounds would tell"
        elif pair.ci95 is None:
            why = "one of them never bet"
        else:
            why = "they are exactly level" if pair.ci95 else "they did alike in every shoe"
        return wrap([f"{better} and {worse} are too close to call:", f"{why}."], WIDTH, " ")

    def _about_stakes(self, pair: Comparison) -> list[str]:
        """Say so if two players have the same edge, and one just bets more."""
        names = {pair.better, pair.worse}
        less, more = sorted(map(self._dealt.__getitem__, names), key=lambda one: one.average_bet)
        edges = next(p for p in self._best.edge_comparisons if {p.better, p.worse} == names)
        is_same_edge = edges.difference < SAME_EDGE + min(edges.ci95 or 0, SAME_EDGE)
        if not (is_same_edge and more.average_bet > SAME_BET * less.average_bet > 0):
            return []
        times = f"{more.average_bet / less.average_bet:.1f} times as much"
        text = f"Their edge is about the same, and only the stakes differ: {self._names[more.name]}"
        return [f"   {line}" for line in paragraph(f"{text} bets {times}.", WIDTH - 3)]

    def all(self) -> list[list[str]]:
        report, names = self._report, self._names
        sections = [self._results(), self._hands(), self._scores(), self._warnings()]
        if any(player.ci95 is None for player in self._ranking):
            need = f"that takes {MIN_BLOCKS} shoes or blocks of rounds. Try --rounds 10k"
            return [
                *sections,
                paragraph(f"This run is too short for an interval or a verdict: {need}."),
            ]
        sections += [self._picture(), self._verdicts()]
        both = [(names[one.name], one, self._dealt[one.name]) for one in self._ranking]
        sections += [
            by_count_lines(name, dealt.by_count) for name, _, dealt in both if dealt.by_count
        ]
        if report.bankroll:
            sections.append(ruin_lines(both, report.bankroll))
        return [*sections, self._notes()]

    def _results(self) -> list[str]:
        keys = ["name", "return_per_round"]
        if self._report.luck_removed:
            keys.insert(1, "luck_removed_return_per_round")
        if self._report.rules.betting:
            keys.append("edge")
        places = [str(place) for place, _ in enumerate(self._rows, 1)]
        return table_of(COLUMNS, keys, self._rows, places)

    def _hands(self) -> list[str]:
        keys = ["name", "wins", "losses", "ties", "average_bet", "sd"]
        return table_of(COLUMNS, keys, self._rows)

    def _scores(self) -> list[str]:
        rows = [["", "Player", "SCORE", "N0, in rounds"]]
        for one in self._ranking:
            if one.score and one.n0 and self._is_winner(one):
                score = with_interval(one.score, one.score_ci95, "")
                rows.append(["", self._names[one.name], score, range_text(one.n0, one.n0_range)])
        return columns(rows) if rows[1:] else []

    def _is_winner(self, player: PlayerReport | LuckRemovedPlayer) -> bool:
        margin = player.ci95 or float("inf")
        return self._report.rules.betting and player.return_per_round > margin

    def _warnings(self) -> list[str]:
        lines, report = [], self._report
        for player in self._ranking:
            cut = self._dealt[player.name].bets_over_limit
            lines += limit_notice(self._names[player.name], cut, report.rounds, report.rules)
            if isinstance(player, LuckRemovedPlayer):
                warning = luck_warning(self._names[player.name], player.luck_in_errors)
                lines += paragraph(f"{warning} Go by its result as dealt.") if warning else []
        return lines

    def _notes(self) -> list[str]:
        report = self._report
        notes = [LUCK_REMOVED if report.luck_removed else why_no_luck(report.rules) or ""]
        notes.append("Each ± is a 95% interval.")
        if report.comparisons[1:]:
            notes.append(f"The verdicts allow for there being {len(report.comparisons):,} pairs.")
        if any(map(self._is_winner, self._ranking)):
            notes.append(
                "SCORE is the win for the risk taken, whatever the size of the bets. N0 is the"
                " rounds until the expected win is one standard deviation."
            )
        return paragraph(" ".join(notes))


RAREST_SHOWN = 0.003


def by_count_lines(name: str, counts: Sequence[AtCount]) -> list[str]:
    shown = [at for at in counts if at.share >= RAREST_SHOWN]
    figures = {at: (at.edge, at.ci95) for at in shown if at.edge is not None and at.ci95}
    *bars, scale = picture(list(figures.values()), "%", 41)
    bar_of = dict(zip(figures, bars, strict=True))
    rows = [["", "Count", "Rounds", "Edge"]]
    for at in shown:
        edge = "no bets" if at.edge is None else percent(at.edge, at.ci95)
        rows.append(["", f"{at.true_count:+d}".rjust(5), f"{at.share:.1%}", edge])
    head, *table = columns(rows)
    lines = [f"{name}, by the Hi-Lo true count before the deal, rounded down:", head]
    lines += [
        f"{line}  {bar_of.get(at, '')}".rstrip() for at, line in zip(shown, table, strict=True)
    ]
    lines.append(f"{' ' * len(head)}  {scale}".rstrip())
    rest = sum(at.share for at in counts if at not in shown)
    if rest:
        lines.append(f"   Rarer counts make up {rest:.1%} of rounds.")
    return lines


def ruin_lines(
    players: Sequence[tuple[str, PlayerReport | LuckRemovedPlayer, PlayerReport]], bankroll: int
) -> list[str]:
    """Each player comes as a name, the best figures that there are, and those as dealt."""
    lines = [f"Risk of ruin with a bankroll of {plural(bankroll, 'unit')}:"]
    room = max(width(name) for name, _, _ in players)
    for name, player, dealt in players:
        mean, risk, limits = player.return_per_round, player.risk_of_ruin, player.risk_of_ruin_range
        figure = "no figure" if risk is None else risk_text(risk, limits)
        if dealt.ruin_caveat:
            figure += f" ({dealt.ruin_caveat})"
        elif limits == [1, 1]:
            figure += f" (it lasts about {two_digits(bankroll / -mean)} rounds)"
        lines.append(f"   {pad(name, room)}  {figure}")
    note = "This assumes play without end, independent rounds, and bets that are small beside the"
    note += " bankroll and ignore it and past results."
    if any(dealt.ruin_caveat for _, _, dealt in players):
        note += " Any loser is ruined in the end. For one night out, use the evenings command."
    return lines + paragraph(note)
