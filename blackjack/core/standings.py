"""Who is in which place."""

from collections.abc import Sequence
from typing import NamedTuple

from .snapshot import Score

Merit = tuple[float, ...]  # The greater comes first.


class Standing(NamedTuple):
    place: int
    score: Score
    is_away: bool = False
    has_given_up: bool = False  # By leaving a match that has a winner.
    has_missed_a_round: bool = False  # Of such a match, and so came in no better than last.
    matches_won: int = 0
    purse: float | None = None  # In a knockout, where it decides the places.
    out_in_round: int | None = None


def merit_by_net(score: Score) -> Merit:
    """Whoever has yet to play comes last."""
    return score.has_played, float(score.net)


def places_by(merits: Sequence[Merit]) -> list[int]:
    """Equal merits share a place."""
    best_first = sorted(merits, reverse=True)
    return [best_first.index(merit) + 1 for merit in merits]


def in_order(standings: Sequence[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda standing: standing.place)


def ranked(scores: Sequence[Score]) -> list[Standing]:
    places = places_by([merit_by_net(score) for score in scores])
    return in_order([Standing(*pair) for pair in zip(places, scores, strict=True)])
