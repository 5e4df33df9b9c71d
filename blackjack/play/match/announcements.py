"""What everyone at the table should hear: the last round, a rise, an all-in, and who is out."""

from collections.abc import Sequence

from ...text.width import clip
from ...text.words import listed, ordinal
from .match import ROUNDS_FOR_EACH_RISE, Match


def before_round(match: Match) -> str:
    if match.is_knockout and match.rounds and match.rounds % ROUNDS_FOR_EACH_RISE == 0:
        return f"The smallest bet rises to {match.smallest_bet:,}."
    if match.rounds and match.rounds + 1 == match.length:
        return f"This is the last round. {_who_can_win(match)}".strip()
    return ""


def _who_can_win(match: Match) -> str:
    """It is simple only where a round moves each net by one at most."""
    if match.rules.betting or match.rules.player_deals or len(match.participants) < 2:
        return ""
    swing = {one.name: int(one.is_seated) for one in match.participants}
    needed = max(one.score.net - swing[one.name] for one in match.participants)
    names = [one.name for one in match.participants if one.score.net + swing[one.name] >= needed]
    if len(names) == 1:
        return f"{clip(names[0], 20)} cannot be caught."
    if len(names) == len(match.participants):
        return "Anyone can still come first."
    return f"{_listed(names)} can still come first."


def all_in(names: Sequence[str]) -> str:
    return f"{_listed(names)} {'is' if len(names) == 1 else 'are'} all in." if names else ""


def after_round(match: Match) -> str:
    out = [one for one in match.standings if one.out_in_round == match.rounds and one.place > 1]
    if len(out) == 1:
        return f"{clip(out[0].score.name, 20)} is out, in {ordinal(out[0].place)} place."
    return f"{_listed([one.score.name for one in out])} are out." if out else ""


def _listed(names: Sequence[str]) -> str:
    return listed([clip(name, 12) for name in names])
