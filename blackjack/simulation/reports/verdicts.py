"""What `simulate` tells people."""

from collections.abc import Sequence

from ...strategy.luck import why_no_luck
from ...text.summary import heading
from ...text.width import WIDTH, columns, pad, paragraph, shorten, width, wrap
from ...text.words import plural
from ..results import Comparison, FairReport, PlayerReport, Report
from ..statistics import MIN_BLOCKS, groups, risk_of_ruin
from .figures import plus_or_minus

Figures = PlayerReport | FairReport

NAME_WIDTH = 22
MOST_IN_PAIRS = 4  # With more players, groups say it better.
TOO_LUCKY = 5  # Standard errors.
LUCK_REMOVED = (
    "Luck removed means that the luck of each card was measured and taken off, which leaves the"
    " same long-run result with far less noise."
)


def report_lines(report: Report) -> list[str]:
    seating = "together at one table" if report.table else "each alone against the same shoes"
    lines = heading(report.rules)
    lines += paragraph(f"{plural(report.rounds, 'round')}, {seating}. Seed {report.seed}.")
    if report.partial:
        lines.append("PARTIAL: the run was stopped early, and these are the results so far.")
    if not report.players:
        return lines
    names = shorten([player.name for player in report.players], NAME_WIDTH)
    best = report.luck_removed or report
    players: Sequence[Figures] = best.players
    ranking = sorted(players, key=lambda player: -player.return_per_round)
    dealt = {player.name: player for player in report.players}
    lines += ["", *_table(ranking, dealt, names), "", *_warnings(ranking, names)]
    if any(player.ci95 is None for player in ranking):
        need = f"that takes {MIN_BLOCKS} shoes or blocks of rounds. Try --rounds 10k"
        lines += paragraph(f"This run is too short for an interval or a verdict: {need}.")
        return lines
    lines += [*_picture(ranking, names), ""]
    lines += _verdicts(ranking, best.comparisons, names)
    if report.comparisons:
        lines.append("")
    if report.bankroll:
        lines += [*_ruin(ranking, dealt, names, report.bankroll), ""]
    notes = ["Returns are per round, in % of one unit, ± a 95% interval."]
    notes.append(LUCK_REMOVED if report.luck_removed else why_no_luck(report.rules) or "")
    if report.comparisons[1:]:
        notes.append(f"The verdicts allow for there being {len(report.comparisons)} pairs.")
    return lines + paragraph(" ".join(notes))


def _warnings(ranking: list[Figures], names: dict[str, str]) -> list[str]:
    lines = []
    for player in ranking:
        if isinstance(player, FairReport) and abs(player.luck_in_errors) > TOO_LUCKY:
            lines += paragraph(
                f"WARNING: the luck of {names[player.name]} is {abs(player.luck_in_errors):.0f}"
                " standard errors from zero. Either it sees hidden cards, or this program has a"
                " bug. Go by its result as dealt."
            ) + [""]
    return lines


def _table(
    ranking: list[Figures], dealt: dict[str, PlayerReport], names: dict[str, str]
) -> list[str]:
    is_fair = isinstance(ranking[0], FairReport)
    rows = [["", "Player", *["Luck removed"] * is_fair, "As dealt", "Avg bet", "SD"]]
    for place, player in enumerate(ranking, 1):
        own = dealt[player.name]
        figures = [
            plus_or_minus(one.return_per_round, one.ci95) for one in [player] * is_fair + [own]
        ]
        rows.append(
            [str(place), names[own.name], *figures, f"{own.average_bet:.2f}", f"{own.sd:.2f}"]
        )
    return columns(rows)


def _interval(player: Figures) -> tuple[float, float, float]:
    mean, error = player.return_per_round, player.ci95 or 0
    return mean - error, mean, mean + error


def _picture(ranking: list[Figures], names: dict[str, str]) -> list[str]:
    room = max(map(width, ["Player", *names.values()]))
    cells = 51
    points = [0.0, *(point for player in ranking for point in _interval(player))]
    low, high = min(points), max(points)

    def place(number: float) -> int:
        return round((number - low) / (high - low or 1) * (cells - 1))

    lines = []
    for player in ranking:
        start, middle, end = map(place, _interval(player))
        bar = ["─" if start <= cell <= end else " " for cell in range(cells)]
        bar[place(0)], bar[middle] = "│", "●"
        lines.append(f"   {pad(names[player.name], room)}  {''.join(bar)}".rstrip())
    scale = f"{low:<+12.1%}{'│ marks 0':^{cells - 24}}{high:>+12.1%}"
    return [*lines, " " * (room + 5) + scale]


def _verdicts(ranking: list[Figures], pairs: list[Comparison], names: dict[str, str]) -> list[str]:
    if len(ranking) <= MOST_IN_PAIRS:
        return [line for pair in pairs for line in _verdict(pair, names)]
    wins = {(pair.better, pair.worse) for pair in pairs if pair.significant}
    lines = ["From best to worst, with those that cannot be told apart together:"]
    order = [player.name for player in ranking]
    for number, group in enumerate(groups(order, lambda *pair: pair in wins), 1):
        first, *rest = wrap([names[name] for name in group], WIDTH - 5)
        lines += [f"{number:>3}  {first}", *(f"     {line}" for line in rest)]
    return lines


def _verdict(pair: Comparison, names: dict[str, str]) -> list[str]:
    better, worse = names[pair.better], names[pair.worse]
    if pair.significant:
        return [f"{better} beats {worse} by {plus_or_minus(pair.difference, pair.ci95, '')}."]
    if pair.rounds_needed:
        why = f"about {pair.rounds_needed:,} rounds would tell"
    else:
        why = "they are exactly level" if pair.ci95 else "they won the same from every shoe"
    return wrap([f"{better} and {worse} are too close to call:", f"{why}."], WIDTH, " ")


def _ruin(
    ranking: list[Figures], dealt: dict[str, PlayerReport], names: dict[str, str], bankroll: int
) -> list[str]:
    lines = [f"Risk of ruin with a bankroll of {plural(bankroll, 'unit')}:"]
    for player in ranking:
        worst, risk, best = (
            risk_of_ruin(mean, dealt[player.name].sd, bankroll) for mean in _interval(player)
        )
        detail = f"{best:.1%} to {worst:.1%} over the interval"
        if best == 1 and player.return_per_round:
            detail = f"it lasts {bankroll / -player.return_per_round:,.0f} rounds on average"
        lines.append(f"   {pad(names[player.name], NAME_WIDTH)} {risk:>6.1%}  ({detail})")
    return lines + paragraph(
        "This assumes play without end, the return and SD above, independent rounds, and bets that"
        " ignore the bankroll and are small beside it."
    )
