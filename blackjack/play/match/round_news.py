"""What everyone at the table should hear before, during and after a round, in a few words."""

from collections.abc import Sequence

from ...core.outcome import TIE, judge
from ...core.rules import UNIT
from ...core.seat import Seat
from ...core.table import Table
from ...text.width import WIDTH, clip
from ...text.words import listed, money, ordinal
from .absence import price_paid
from .match import Match

NOTABLE_STREAK = 3


def round_news(table: Table, match: Match) -> list[str]:
    """A headline, and then sentences, the most important first."""
    dealer, who = table.dealer.hand, clip(table.dealer.name, 9) or "Dealer"
    fate = "has blackjack" if dealer.is_blackjack else f"has {dealer.total}"
    news = [f"{who} busts with {dealer.total}!" if dealer.is_bust else f"{who} {fate}"]
    seats = list(dict.fromkeys(hand.seat for hand in table.hands if hand.stake))
    winners = [seat for seat in seats if seat.gain_on_hands(dealer.is_blackjack) > 0]
    winners.sort(key=lambda seat: -seat.gain)
    if len(winners) == len(seats) > 1:
        news.append("Everyone wins!")
    elif winners and match.rules.betting and len(winners) < 4:
        wins = [f"{clip(seat.name, 12)} wins {money(seat.gain / UNIT)}" for seat in winners]
        news.append(f"{', '.join(wins)}.")
    else:
        news.append(f"{_doing(winners, 'win')}." if winners else "Nobody beats the dealer.")
    untied = {hand.seat for hand in table.hands if judge(hand, dealer) is not TIE}
    tied = [seat for seat in seats if seat not in untied]
    if tied:
        news.append(f"{_doing(tied, 'tie')}.")
    insured = [seat for seat in seats if seat.insurance]
    if insured:
        news.append(f"{_doing(insured, 'win' if dealer.is_blackjack else 'lose')} on insurance.")
    even = [seat for seat in seats if seat in untied and not seat.gain]
    if even:
        news.append(f"{_doing(even, 'break')} even.")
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


def _doing(seats: Sequence[Seat], verb: str) -> str:
    return f"{_listed([seat.name for seat in seats])} {verb}{'s' if len(seats) == 1 else ''}"


def before_round(match: Match) -> str:
    news = [price_paid(match), match.rise_in_bets()]
    if match.rounds and match.rounds + 1 == match.length:
        news += ["This is the last round.", _who_can_win(match)]
    return " ".join(filter(None, news))


def _who_can_win(match: Match) -> str:
    """It is simple only where a round moves each net by one at most."""
    if match.rules.betting or match.rules.player_deals or len(match.seated) < 2:
        return ""
    best = max(one.score.net for one in match.seated)
    names = [one.name for one in match.seated if one.score.net + 1 >= best - 1]
    if len(names) == 1:
        return f"{clip(names[0], 20)} cannot be caught."
    if len(names) == len(match.seated):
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
