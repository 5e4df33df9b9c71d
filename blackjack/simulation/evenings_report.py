"""What `evenings` tells people."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import ceil

from ..text.rules import heading, limit_notice
from ..text.width import WIDTH, columns, pad, paragraph, shorten
from ..text.words import listed, money, plural
from .evenings import EveningsOf, EveningsReport
from .figures import PARTIAL, with_interval

MOST_BINS = 12
SIDE_BY_SIDE = 3


def evenings_lines(report: EveningsReport, nets: Sequence[Counter[float]]) -> list[str]:
    ends = [f"after {plural(report.rounds, 'round')}"]
    ends += [f"{report.stop_win:,} up"] if report.stop_win else []
    ends += [f"{report.stop_loss:,} down"] if report.stop_loss else []
    lines = heading(report.rules) + paragraph(
        f"{plural(report.evenings, 'evening')}, each from {plural(report.bankroll, 'unit')}, and"
        f" ending {listed([*ends, 'broke'], 'or')}. Seed {report.seed}."
    )
    if report.partial:
        lines.append(PARTIAL)
    if not report.players:
        return lines
    names = shorten([player.name for player in report.players], 18)
    rows = [["", "Player", "Mean net", "Money bet", "Ahead", "Broke", "Median", "Worst"]]
    for one in report.players:
        best = one.luck_removed or one
        mean = with_interval(best.mean, best.ci95), f"{one.money_bet:,.0f}"
        shares = f"{one.ahead:.1%}", f"{one.broke:.1%}"
        ends_of_range = money(one.median, "+"), money(one.worst, "+")
        rows.append(["", names[one.name], *mean, *shares, *ends_of_range])
    lines += ["", *columns(rows), ""]
    for one in report.players:
        lines += paragraph(_sentence(names[one.name], one))
        lines += limit_notice(names[one.name], one.bets_over_limit, one.rounds_played, report.rules)
        if one.bets_over_purse:
            often = f"{one.bets_over_purse:,} of {plural(one.rounds_played, 'round')}"
            lines += paragraph(
                f"Its bet was cut to fit its purse in {often}. --bankroll sets that."
            )
    lines += _histograms(list(names.values()), nets)
    if report.players[0].luck_removed:
        lines += ["", *paragraph("The mean net has the luck removed. All the rest is as dealt.")]
    return lines


def _sentence(name: str, player: EveningsOf) -> str:
    mean = player.luck_removed or player
    ends = (
        f"goes home ahead on {_share(player.ahead)} of evenings and broke on {_share(player.broke)}"
    )
    if mean.ci95 is None:
        return f"{name} {ends}, but that is too few evenings to go by."
    if abs(mean.mean) <= mean.ci95:
        return f"{name} is too close to level to call. It {ends}."
    verb, taker = ("wins", "it gains") if mean.mean > 0 else ("loses", "the house keeps")
    amount = with_interval(abs(mean.mean), mean.ci95, "")
    share = f"{taker} {abs(mean.mean) / player.money_bet:.2%} of that"
    return (
        f"{name} {verb} {amount} units an evening: it bets {player.money_bet:,.0f} units in all,"
        f" and {share}. It {ends}."
    )


def _share(share: float) -> str:
    return "0%" if not share else f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.2%}"


def _histograms(names: list[str], nets: Sequence[Counter[float]]) -> list[str]:
    """A row for each range of nets. All the players share the rows, and the scale of the bars."""
    low, high = min(map(min, nets)), max(map(max, nets))
    steps = (size * 10**power for power in count() for size in (1, 2, 5))
    step = next(step for step in steps if high // step - low // step < MOST_BINS)
    shares: list[Counter[int]] = [Counter() for _ in nets]
    for own, times in zip(shares, nets, strict=True):
        for net in times:
            own[int(net // step)] += times[net]
    most, total = max(max(own.values()) for own in shares), nets[0].total()
    labels = {n: f"{n * step:+,}" for n in range(int(high // step), int(low // step), -1)}
    labels[int(low // step)] = f"{low:+,.1f}".removesuffix(".0")  # Nobody lost more than this.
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


def _bar(evenings: int, most: int, total: int, cells: int) -> str:
    if not evenings:
        return ""
    return f"  {'█' * ceil(evenings / most * cells)} {_share(evenings / total)}"
