"""What the scrollback is told at the end: the score, and with the coach how well each played."""

from collections.abc import Callable, Sequence
from functools import partial

from ...screen.question import word_at_table
from ...screen.standings import closing_score
from ...text.rules import why_no_luck
from ...text.width import WIDTH, clip, paragraph
from ...text.words import plural, signed
from .match import Match
from .participant import Participant, names_of
from .round_news import match_result


def closing_lines(match: Match, seed: int | None) -> list[str]:
    has_review = match.is_coached and match.rounds and not why_no_luck(match.rules)
    players = [match.named(standing.score.name) for standing in match.standings]
    review = _review_columns(players) if has_review else None
    lines = closing_score(match.standings, match.rounds, seed, review)
    gone = [match.named(one.score.name) for one in match.standings if one.has_given_up]
    if gone and match.rounds:
        lines += paragraph(f"Left before the end: {names_of(gone)}.")
    if match.is_over:
        lines += [match_result(match, WIDTH), *paragraph(" ".join(match.what_decided()))]
    lines += paragraph(series(match))
    if has_review:
        lines += paragraph(" ".join(awards(players)))
        lines += _coaching(match, [player for player in players if player.bot is None])
    return lines


def series(match: Match) -> str:
    """Who has won how many, once there has been more than this match."""
    winners = [one for one in match.participants if one.matches_won]
    won_just_now = len(match.leaders) if match.is_over else 0
    if sum(one.matches_won for one in winners) <= won_just_now:
        return ""
    winners.sort(key=lambda one: -one.matches_won)
    counts = ", ".join(f"{clip(one.name, 20)} {one.matches_won}" for one in winners)
    return f"Matches won: {counts}."


def _review_columns(players: list[Participant]) -> dict[str, list[str]]:
    records = [player.record for player in players]
    return {
        "Luck": [signed(record.luck) for record in records],
        "Mistakes": [str(record.mistakes) for record in records],
        "Cost": [f"{record.cost:.2f}" for record in records],
    }


def awards(players: Sequence[Participant]) -> list[str]:
    """Who played best, and who was really lucky, of those who were there from start to end."""
    rivals = [player for player in players if player.score.has_played]
    players = [player for player in rivals if player.is_seated and not player.has_missed_a_round]
    deciders = [player for player in players if player.record.decisions]
    if len(rivals) < 2 or not deciders:
        return []
    best = _top(deciders, lambda one: -one.record.cost_per_unit / one.record.decisions)
    sentences = [f"{names_of(best)} played best."]
    lucky = [player for player in players if player.record.is_really_lucky and player.net > 0]
    if lucky:
        luckiest = _top(lucky, lambda one: one.record.luck)
        sentences.append(f"{names_of(luckiest)} {'were' if luckiest[1:] else 'was'} luckiest.")
    return sentences


def _top(players: list[Participant], measure: Callable[[Participant], float]) -> list[Participant]:
    most = max(map(measure, players))
    return [player for player in players if measure(player) == most]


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
            habits = person.record.costliest_mistakes(word=partial(word_at_table, match.rules))
            lines += [f"  {habit}" for habit in habits]
    if match.counts_asked:
        score = f"{match.counts_right} of {match.counts_asked}"
        lines += ["", f"Running counts: {score} right."]
    return lines
