"""What `evenings` tells people."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from ..text.rules import heading_without_limit, limit_notice
from ..text.width import WIDTH, clip, pad, paragraph, shorten, width
from ..text.words import amount, listed, plural
from .evenings import EveningsOf, EveningsReport, Mean
from .figures import PARTIAL, share_text, share_with_interval, with_interval
from .formats import Column, Sheet, sheet_of, table_of
from .stakes import times_in

MOST_BINS = 12
SIDE_BY_SIDE = 3


class Row(NamedTuple):
    report: EveningsReport
    player: EveningsOf
    label: str = ""  # The name, made to fit the table.

    @property
    def best(self) -> EveningsOf | Mean:
        return self.player.luck_removed or self.player


def _ahead(row: Row) -> str:
    return share_with_interval(row.player.ahead, row.player.ahead_ci95)


def _broke(row: Row) -> str:
    return share_with_interval(row.player.broke, row.player.broke_ci95)


def _money_bet(player: EveningsOf) -> str:
    return amount(player.money_bet) if player.money_bet < 100 else f"{player.money_bet:,.0f}"


COLUMNS = [
    Column("name", "player.name", "Player", lambda row: row.label),
    Column("ahead", "player.ahead", "Ahead", _ahead),
    Column("broke", "player.broke", "Broke", _broke),
    Column("mean", "player.mean", "Mean net", lambda r: with_interval(r.best.mean, r.best.ci95)),
    Column("ci95", "player.ci95"),
    Column("median", "player.median", "Median", lambda row: amount(row.player.median, "+")),
    Column("worst", "player.worst", "Worst", lambda row: amount(row.player.worst, "+")),
    Column("luck_removed_mean", "player.luck_removed.mean"),
    Column("luck_removed_ci95", "player.luck_removed.ci95"),
    Column("evenings", "report.evenings"),
    Column("seed", "report.seed"),
    Column("money_bet", "player.money_bet", "Money bet", lambda r: _money_bet(r.player)),
    Column("rounds_played", "player.rounds_played"),
    Column("bets_over_limit", "player.bets_over_limit"),
    Column("bets_over_purse", "player.bets_over_purse"),
    Column("ahead_ci95", "player.ahead_ci95"),
    Column("broke_ci95", "player.broke_ci95"),
    Column("unit", "report.unit"),
    Column("rounds_to_broke", "player.rounds_to_broke"),
]


def evenings_sheet(report: EveningsReport) -> Sheet:
    return sheet_of(COLUMNS, [Row(report, player) for player in report.players])


def evenings_lines(report: EveningsReport, nets: Sequence[Counter[float]]) -> list[str]:
    lines = _heading(report)
    if not report.players:
        return lines
    names = shorten([player.name for player in report.players], 18)
    rows = [Row(report, player, names[player.name]) for player in report.players]
    keys = ["name", "mean", "money_bet", "ahead", "broke"]
    table = table_of(COLUMNS, [*keys, "median", "worst"], rows)
    if max(map(width, table)) > WIDTH:  # The histograms show the rest.
        table = table_of(COLUMNS, keys, rows)
    lines += ["", *table]
    for row in rows:
        lines += ["", *paragraph(f"{_sentence(row)} {_how_long(row)}"), *_cut_bets(row)]
    lines += _histograms(list(names.values()), nets, report.unit)
    notes = "Each ± is a 95% interval."
    if report.players[0].luck_removed:
        notes += " The mean net has the luck removed. All the rest is as dealt."
    return [*lines, "", *paragraph(notes)]


def _heading(report: EveningsReport) -> list[str]:
    stakes = f"The smallest bet is {amount(report.unit)}"
    if report.unit == 1:
        stakes += " (--unit sets it)"
    if report.rules.betting:
        stakes += f", and the limit is {amount(report.rules.max_bet * report.unit)}"
    ends = [f"after {plural(report.rounds, 'round')}"]
    ends += [f"{amount(report.stop_win)} up"] if report.stop_win else []
    ends += [f"{amount(report.stop_loss)} down"] if report.stop_loss else []
    lines = [*heading_without_limit(report.rules), f"{stakes}."]
    lines += paragraph(
        f"{plural(report.evenings, 'evening')}, each from {amount(report.bankroll)}"
        f"{_units(report)}, and ending {listed([*ends, 'broke'], 'or')}. Seed {report.seed}."
    )
    return [*lines, PARTIAL] if report.partial else lines


def _units(report: EveningsReport) -> str:
    return " units" if report.unit == 1 else ""


def _sentence(row: Row) -> str:
    player, mean, units = row.player, row.best, _units(row.report)
    name = clip(player.name, WIDTH)
    ahead = share_text(player.ahead, player.ahead_ci95)
    broke = share_text(player.broke, player.broke_ci95)
    ends = f"goes home ahead on {ahead} of evenings and broke on {broke}"
    if mean.ci95 is None:
        return f"{name} {ends}, but that is too few evenings to go by."
    if abs(mean.mean) <= mean.ci95:
        return f"{name} is too close to level to call. It {ends}."
    verb, taker = ("wins", "it gains") if mean.mean > 0 else ("loses", "the house keeps")
    net = with_interval(abs(mean.mean), mean.ci95, "")
    share = share_text(abs(mean.mean) / player.money_bet, mean.ci95 / player.money_bet)
    return (
        f"{name} {verb} {net}{units} an evening: it bets {_money_bet(player)}{units} in all,"
        f" and {taker} {share} of that. It {ends}."
    )


def _how_long(row: Row) -> str:
    player, report = row.player, row.report
    usual = _duration(player.rounds_played / report.evenings, report)
    if player.rounds_to_broke is None:
        return f"The money always lasted, and an average evening took {usual}."
    to_broke = _duration(player.rounds_to_broke, report)
    broke = f"When it goes broke, the money typically lasts {to_broke}."
    return f"{broke} An average evening takes {usual}."


def _duration(rounds: float, report: EveningsReport) -> str:
    minutes = max(round(60 * rounds / report.per_hour), 1)
    time = plural(minutes, "minute") if minutes < 120 else f"{minutes / 60:,.1f} hours"
    return f"{plural(round(rounds), 'round')} ({time})"


def _cut_bets(row: Row) -> list[str]:
    one, report = row.player, row.report
    rounds = one.rounds_played
    lines = limit_notice(row.label, one.bets_over_limit, rounds, report.rules, report.unit)
    if one.bets_over_purse:
        often = f"{one.bets_over_purse:,} of {plural(rounds, 'round')}"
        lines += paragraph(
            f"Its bet was cut to fit its purse in {often}. A short purse cannot double or split,"
            " so the house keeps more of large bets. --bankroll sets the purse."
        )
    return lines


def _share(share: float) -> str:
    return "0%" if not share else f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.2%}"


def _histograms(names: list[str], nets: Sequence[Counter[float]], unit: float) -> list[str]:
    """A row for each range of nets. All the players share the rows, and the scale of the bars."""
    low, high = min(map(min, nets)), max(map(max, nets))
    smallest_power = min(floor(log10(unit)), 0)
    steps = (size * 10**power for power in count(smallest_power) for size in (1, 2, 5))
    step = next(step for step in steps if _bin(high, step) - _bin(low, step) < MOST_BINS)
    shares: list[Counter[int]] = [Counter() for _ in nets]
    for own, times in zip(shares, nets, strict=True):
        for net in times:
            own[_bin(net, step)] += times[net]
    most, total = max(max(own.values()) for own in shares), nets[0].total()
    labels = {n: amount(n * step, "+") for n in range(_bin(high, step), _bin(low, step), -1)}
    labels[_bin(low, step)] = amount(low, "+")  # Nobody lost more than this.
    margin = max(map(len, ["Net from", *labels.values()])) + 3
    room, lines = (WIDTH - margin) // min(len(names), SIDE_BY_SIDE), []
    for start in range(0, len(names), SIDE_BY_SIDE):
        some = slice(start, start + SIDE_BY_SIDE)
        lines += [
            "",
            "Net from".rjust(margin) + "".join(pad(f"  {name}", room) for name in names[some]),
        ]
        for number, label in labels.items():
            bars = [_bar(own[number], most, total, room - 9) for own in shares[some]]
            lines.append(label.rjust(margin) + "".join(pad(bar, room) for bar in bars))
    return [line.rstrip() for line in lines]


def _bin(net: float, step: float) -> int:
    return floor(times_in(net, step))


def _bar(evenings: int, most: int, total: int, cells: int) -> str:
    if not evenings:
        return ""
    return f"  {'█' * ceil(evenings / most * cells)} {_share(evenings / total)}"
