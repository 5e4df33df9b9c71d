"""Who sits at the table for one round. A seat borrows a purse, and hands back a result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.player import Player
from ..core.seat import Seat
from ..core.table import Table
from .extra import Bots
from .human import BetForAll, Human
from .match.match import Match
from .match.participant import Participant
from .replay import Replay
from .seated_bot import SeatedBot


def seat_players(
    table: Table, match: Match, bots: Bots, ask: Callable[..., Any], replay: Replay
) -> dict[Participant, Seat]:
    playing = match.playing or match.seated
    people = [one for one in playing if one.bot is None]
    for_all = BetForAll() if match.offers_bet_for_all and len(people) > 1 else None
    players = bots.players_for(match.setup_in_play, match.folder)
    seats = {}
    for one in playing:
        player: Player
        if one.bot:
            bots.set_memory(players[one.name], one.memory)
            player = SeatedBot(players[one.name], replay, match.smallest_bet)
        else:
            player = Human(
                partial(ask, person=one),
                replay,
                one.bet,
                for_all,
                match.smallest_bet,
                match.offers_sitting_out,
            )
        seat = table.new_seat(player, one.name)
        seat.purse = one.purse
        if one.bot:  # Its random choices go on from round to round.
            one.random = one.random or seat.random
            seat.random = one.random
        seats[one] = seat
    table.arrange(list(seats.values()))
    table.bettors = [seats[one] for one in match.in_betting_order if seats[one] in table.bettors]
    return seats
