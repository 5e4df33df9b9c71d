"""What the scrollback is told at the end: the score, and how much of it was luck."""

from collections.abc import Callable, Sequence

from ..screen.standings import closing_score, ranked
from ..text.rules import why_no_luck
from ..text.width import WIDTH, clip, columns, paragraph, shorten
from ..text.words import listed, plural
from .match import Match
from .participant import Participant
from .round_news import match_result


def closing_lines(match: Match, seed: int) -> list[str]:
    lines = closing_score(match.scores, match.rounds, seed)
    if match.is_over:
        lines.append(match_result(match, WIDTH))
    winners = [participant for participant in match.participants if participant.matches_won]
    won_just_now = len(match.leaders) if match.is_over else 0
    if sum(participant.matches_won for participant in winners) > won_just_now:
        sums = ", ".join(
            f"{clip(participant.name, 20)} {participant.matches_won}" for participant in winners
        )
        lines += paragraph(f"Matches won: {sums}.")
    by_name = {participant.name: participant for participant in match.participants}
    participants = [by_name[score.name] for _, score in ranked(match.scores) if score.has_played]
    if participants and not why_no_luck(match.rules):
        lines += ["", *_luck_and_skill(participants)]
        if match.is_coached:
            lines += _coaching(
                match, [participant for participant in participants if participant.bot is None]
            )
    return lines


def _luck_and_skill(players: list[Participant]) -> list[str]:
    names = shorten([player.name for player in players], 20)
    rows = [["", "Player", "Luck", "Net less luck", "Decisions", "Mistakes", "Cost"]]
    for player in players:
        record = player.record
        luck, rest = signed(record.luck), signed(float(player.score.net) - record.luck)
        counts = str(record.decisions), str(record.mistakes)
        rows.append(["", names[player.name], luck, rest, *counts, f"{record.cost:.2f}"])
    return columns(rows) + paragraph(" ".join(awards(players)))


def signed(units: float) -> str:
    return f"{round(units, 1) + 0:+.1f}"  # Adding 0 turns -0.0 into 0.0.


def awards(players: Sequence[Participant]) -> list[str]:
    """Who played best and who was luckiest, where there is anyone to compare."""
    players = [player for player in players if player.score.has_played]
    deciders = [player for player in players if player.record.decisions]
    if len(players) < 2 or not deciders:
        return []
    best = _top(deciders, lambda one: -one.record.cost_per_unit / one.record.decisions)
    luckiest = _top(players, lambda one: one.record.luck)
    verb = "was" if len(luckiest) == 1 else "were"
    return [f"{_named(best)} played best.", f"{_named(luckiest)} {verb} luckiest."]


def _top(players: list[Participant], measure: Callable[[Participant], float]) -> list[Participant]:
    most = max(map(measure, players))
    return [player for player in players if measure(player) == most]


def _named(players: list[Participant]) -> str:
    return listed([clip(player.name, 20) for player in players])


def _coaching(match: Match, people: list[Participant]) -> list[str]:
    lines = []
    for person in people:
        decisions = person.record.decisions
        if not decisions:
            continue
        right = decisions - person.record.mistakes
        score = f"{right} of {plural(decisions, 'decision')} right ({100 * right // decisions}%)"
        lines += ["", f"{clip(person.name, 20)} got {score}."]
        if person.record.mistakes:
            lines[-1] += " Costliest mistakes:"
            lines += [f"  {habit}" for habit in person.record.costliest_mistakes()]
    if match.counts_asked:
        score = f"{match.counts_right} of {match.counts_asked}"
        lines += ["", f"Running counts: {score} right."]
    return lines
