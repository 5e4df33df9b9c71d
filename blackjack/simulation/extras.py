"""The parts of a simulation's report that have to be asked for."""

from collections.abc import Sequence

from ..text.width import columns, pad, paragraph, width
from ..text.words import plural
from .by_count import AtCount
from .figures import percent, picture
from .results import FairReport, PlayerReport
from .statistics import risk_of_ruin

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
    if rest := sum(at.share for at in counts if at not in shown):
        lines.append(f"   Rarer counts make up {rest:.1%} of rounds.")
    return lines


def ruin_lines(
    players: Sequence[tuple[str, PlayerReport | FairReport, PlayerReport]], bankroll: int
) -> list[str]:
    """Each player comes as a name, the best figures that there are, and those as dealt."""
    lines = [f"Risk of ruin with a bankroll of {plural(bankroll, 'unit')}:"]
    room = max(width(name) for name, _, _ in players)
    for name, player, dealt in players:
        mean, error, risk = player.return_per_round, player.ci95 or 0, player.risk_of_ruin
        worst, best = (risk_of_ruin(mean + sign * error, dealt.sd, bankroll) for sign in (-1, 1))
        if dealt.ruin_caveat:
            detail = dealt.ruin_caveat
        elif best == 1 and mean:
            detail = f"it lasts about {float(f'{bankroll / -mean:.2g}'):,.0f} rounds"
        else:
            detail = f"{best:.1%} to {worst:.1%} over the interval"
        figure = "no figure" if risk is None else f"{risk:.1%}"
        lines.append(f"   {pad(name, room)} {figure:>9}  ({detail})")
    note = "This assumes play without end, independent rounds, and bets that are small beside the"
    note += " bankroll and ignore it and past results."
    if any(dealt.ruin_caveat for _, _, dealt in players):
        note += " Any loser is ruined in the end. For one night out, use the evenings command."
    return lines + paragraph(note)
