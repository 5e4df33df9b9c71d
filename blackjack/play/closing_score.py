"""What the scrollback is told at the end: the score, and how much of it was luck."""

from collections.abc import Callable

from ..screen.standings import closing_score, ranked
from ..text.rules import why_no_luck
from ..text.width import WIDTH, clip, columns, paragraph, shorten
from ..text.words import listed, plural
from .messages import match_result
from .scoreboard import Guest, Night


def closing_lines(night: Night, seed: int, is_coached: bool) -> list[str]:
    lines = closing_score(night.scores, night.rounds, seed)
    if night.is_over:
        lines.append(match_result(night, WIDTH))
    winners = [guest for guest in night.guests if guest.matches_won]
    if sum(guest.matches_won for guest in winners) > len(night.leaders) * night.is_over:
        tally = ", ".join(f"{clip(guest.name, 20)} {guest.matches_won}" for guest in winners)
        lines += paragraph(f"Matches won: {tally}.")
    by_name = {guest.name: guest for guest in night.guests}
    guests = [by_name[score.name] for _, score in ranked(night.scores) if score.has_played]
    if guests and not why_no_luck(night.rules):
        lines += ["", *_luck_and_skill(guests)]
        if is_coached:
            lines += _coaching(night, [guest for guest in guests if guest.bot is None])
    return lines


def _luck_and_skill(guests: list[Guest]) -> list[str]:
    names = shorten([guest.name for guest in guests], 20)
    rows = [["", "Player", "Luck", "Net less luck", "Decisions", "Mistakes", "Cost"]]
    for guest in guests:
        record = guest.record
        money = (
            f"{round(units, 1) + 0:+.1f}"
            for units in (record.luck, float(guest.score.net) - record.luck)
        )
        counts = str(record.decisions), str(record.mistakes)
        rows.append(["", names[guest.name], *money, *counts, f"{record.cost:.2f}"])
    lines = columns(rows)
    deciders = [guest for guest in guests if guest.record.decisions]
    if len(guests) > 1 and deciders:
        best = _top(deciders, names, lambda g: -g.record.cost_per_unit / g.record.decisions)
        luckiest = _top(guests, names, lambda guest: guest.record.luck)
        verb = "was" if len(luckiest) == 1 else "were"
        lines += paragraph(
            f"{listed(best)} played best. {listed(luckiest)} {verb} luckiest.", WIDTH
        )
    return lines


def _top(
    guests: list[Guest], names: dict[str, str], measure: Callable[[Guest], float]
) -> list[str]:
    most = max(map(measure, guests))
    return [names[guest.name] for guest in guests if measure(guest) == most]


def _coaching(night: Night, people: list[Guest]) -> list[str]:
    lines = []
    for guest in people:
        if decisions := guest.record.decisions:
            right = decisions - guest.record.mistakes
            score = (
                f"{right} of {plural(decisions, 'decision')} right ({100 * right // decisions}%)"
            )
            habits = guest.record.dearest_habits()
            lines += ["", f"{clip(guest.name, 20)} got {score}.{' Dearest habits:' * bool(habits)}"]
            lines += [f"  {habit}" for habit in habits]
    if night.counts_asked:
        lines += ["", f"Running counts: {night.counts_right} of {night.counts_asked} right."]
    return lines
