"""Starting a match, and going from one match to the next with the same people."""

from .knockout import Knockout
from .match import STARTING_UNITS, Match
from .participant import Participant
from .setup import Setup


def new_match(setup: Setup, bankroll: int = STARTING_UNITS) -> Match:
    kind = Knockout if setup.is_knockout else Match
    return kind(setup, bankroll)


def match_for_next_deal(match: Match) -> Match:
    """Make the changes that were waiting, and return the match that is to be dealt.

    That is a new one after new rules or the end of this one. This one then keeps its scores.
    """
    if match.is_in_round:  # It was saved half-way, and comes first.
        return match
    setup = match.setup
    if match.needs_new_match(setup):
        match.waiting = None
        return _next_in_series(match, setup)
    match.stage = "round"
    match.make_waiting_changes()
    return match


def _next_in_series(old: Match, setup: Setup) -> Match:
    match = new_match(setup._replace(seats=()), old.bankroll)
    match.folder = old.folder
    match.strategy = old.strategy
    match.asks_count = old.asks_count
    match.counts_asked = old.counts_asked
    match.counts_right = old.counts_right
    for before in old.participants:
        one = Participant(before.name, before.bot, match.starting_purse(before.bot))
        if old.keeps_bets_for_rematch:
            one.bet = before.bet
        if setup.is_same_game_as(old.setup_in_play):  # The shoe goes on too.
            one.random = before.random
        one.matches_won = before.matches_won
        match.participants.append(one)
    match.seat(setup.seats)
    return match
