"""What `evenings` tells people."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import ceil

from ..text.rules import heading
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
    names = shorten([player.name for player in report.players], 20)
    rows = [["", "Player", "Ahead", "Broke", "Mean net", "Median", "Worst"]]
    for one in report.players:
        shares = f"{one.ahead:.1%}", f"{one.broke:.1%}"
        figures = with_interval(one.mean, one.ci95), money(one.median, "+"), money(one.worst, "+")
        rows.append(["", names[one.name], *shares, *figures])
    lines += ["", *columns(rows), *_histograms(list(names.values()), nets), ""]
    for player in report.players:
        lines += paragraph(_sentence(names[player.name], player))
    return lines


def _sentence(name: str, player: EveningsOf) -> str:
    mean = player.luck_removed or player
    ahead, broke = _share(player.ahead), _share(player.broke)
    start = f"{name} goes home ahead on {ahead} of evenings and broke on {broke}"
    if mean.ci95 is None:
        return f"{start}, but that is too few evenings to go by."
    luck = "with the luck removed" if player.luck_removed else "on average"
    if abs(mean.mean) <= mean.ci95:
        return f"{start}, and {luck} it is too close to level to call."
    amount = with_interval(abs(mean.mean), mean.ci95, "")
    return (
        f"{start}, and {luck} it {'wins' if mean.mean > 0 else 'loses'} {amount} units an evening."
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
    labels = {n: f"{n * step:+,}" for n in range(int(high // step), int(low // step) - 1, -1)}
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
