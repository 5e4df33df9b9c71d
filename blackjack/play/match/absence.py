"""What people are told about missing a round: its price beforehand, and then what it has cost."""

from ...core.rules import UNIT
from ...text.width import clip
from ...text.words import listed, money
from .match import Match
from .participant import Holdings


def price_of_leaving(match: Match, name: str) -> str:
    """For someone who is giving up their seat, if missing a round has a price for them."""
    is_playing = name in [one.name for one in match.playing]
    if not (is_playing and match.is_unfinished and match.rounds):
        return ""
    one = match.named(name)
    cut = _cut_in_words(match, one.holdings, match.holdings_after_absence(one))
    free = f"{clip(name, 12)} leaves. Coming back before the next deal is free."
    if cut:
        return f"{free} Missing a round would cut {cut}, to match last place."
    return f"{free} Whoever misses a round comes back no better than last."


def price_of_joining(match: Match, name: str) -> str:
    """For someone who has just been given a seat for the next deal."""
    one = match.named(name) if name in match.known else None
    if not match.is_unfinished or (one.seated_until if one else 0) == match.rounds:
        return ""
    cut = _cut_in_words(match, one.holdings, match.holdings_after_absence(one)) if one else ""
    if cut:
        return f"For the missed round, the deal will cut {cut}."
    return "Whoever has missed a round starts no better than last."


def price_paid(match: Match) -> str:
    """For the round in which latecomers are dealt in."""
    latecomers = match.latecomers
    if not latecomers:
        return ""
    names = listed([clip(one.name, 12) for one in latecomers])
    news = f"{names} missed a round, so can start no better than last."
    cuts = [_cut_in_words(match, one.holdings_before_absence, one.holdings) for one in latecomers]
    if not any(cuts):
        return news
    if len(latecomers) == 1:
        return f"{news} That cuts {cuts[0]}."
    sentences = [f"{names} missed a round."]
    for one, cut in zip(latecomers, cuts, strict=True):
        if cut:
            sentences.append(f"For {clip(one.name, 12)}, that cuts {cut}.")
    return " ".join(sentences)


def _cut_in_words(match: Match, before: Holdings | None, after: Holdings) -> str:
    """Such as "150 units to 90". A knockout goes by the purse alone."""
    if not before:
        return ""
    cuts = []
    if before.purse and before.purse != after.purse:
        cuts.append(f"{money(before.purse / UNIT)} units to {money((after.purse or 0) / UNIT)}")
    if before.net != after.net and not match.setup_in_play.is_knockout:
        nets = money(before.net / UNIT, "+"), money(after.net / UNIT, "+")
        cuts.append("a net of {} to {}".format(*nets))
    return listed(cuts)
