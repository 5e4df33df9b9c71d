"""The built-in computer players, and the loading of people's own."""

import sys

# Release 1.5 pickled a player inside a `blackjack.players.home.PlayerAtHome`. Such pickles are
# people's data, so both names still lead somewhere. loader.py opens the rest of them.
sys.modules[f"{__name__}.home"] = sys.modules[__name__]


def PlayerAtHome(player: object) -> object:
    return player
