"""What everyone at the table should hear before, during and after a round, in a few words."""

from collections.abc import Sequence

from ...core.snapshot import ShownTable
from ...text.width import WIDTH, clip
from ...text.words import listed, money, ordinal
from .match import Match

NOTABLE_STREAK = 3


def round_news(table: ShownTable, match: Match) -> list[str]:
    """A headline, and then sentences, the most important first."""
    dealer, who = table.dealer.hands[0], clip(table.dealer.name, 9) or "Dealer"
    fate = "has blackjack" if dealer.is_blackjack else f"has {dealer.total}"
    news = [f"{who} busts with {dealer.total}!" if dealer.is_bust else f"{who} {fate}"]
    gains = {
        seat.name: seat.gain or 0 for seat in table.seats if seat.hands and seat.hands[0].stake
    }
    winners = sorted((name for name in gains if gains[name] > 0), key=lambda name: -gains[name])
    level = [name for name in gains if not gains[name]]
    if len(winners) == len(gains) > 1:
        news.append("Everyone wins!")
    elif winners and match.rules.betting and len(winners) < 4:
        news.append(
            ", ".join(f"{clip(name, 12)} wins {money(gains[name])}" for name in winners) + "."
        )
    else:
        news.append(f"{_doing(winners, 'win')}." if winners else "Nobody beats the dealer.")
    if level:
        news.append(f"{_doing(level, 'tie')}.")
    insured = [seat.name for seat in table.seats if seat.is_insured]
    if insured:
        news.append(f"{_doing(insured, 'win' if dealer.is_blackjack else 'lose')} on insurance.")
    best = max(match.seated, key=lambda participant: participant.streak)
    if best.streak >= NOTABLE_STREAK:
        news.insert(2, f"{clip(best.name, 12)} has won {best.streak} in a row.")
    if match.is_over:
        news.insert(0, match_result(match, WIDTH))
    return news


def match_result(match: Match, room: int) -> str:
    names = [participant.name for participant in match.leaders]
    if len(names) == 1:
        return f"{clip(names[0], room - 16)} wins the match!"
    text = f"{listed([clip(name, 20) for name in names])} tie for the match!"
    return text if clip(text, room) == text else f"{len(names)} players tie for the match!"


def _doing(names: Sequence[str], verb: str) -> str:
    return f"{listed([clip(name, 12) for name in names])} {verb}{'s' if len(names) == 1 else ''}"


def before_round(match: Match) -> str:
    if match.rounds and match.rounds + 1 == match.length:
        return f"This is the last round. {_who_can_win(match)}".strip()
    return match.rise_in_bets()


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
