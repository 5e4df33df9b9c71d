"""Opening the screen for a game at the table, and the closing lines afterwards."""

from contextlib import closing

from ..core.seed import seed_or_new
from ..screen.console import open_console
from ..text.output import say
from .loop import play
from .match.match import Match
from .match.setup import LAB_SETUP
from .table_bots import TableBots
from .table_game import TableGame, TableOptions


def play_lab_game() -> None:
    seed = seed_or_new(None)
    play_match(Match(LAB_SETUP), TableOptions(seed), TableBots(seed))


def play_match(match: Match, options: TableOptions, bots: TableBots) -> None:
    game = None
    try:
        with closing(bots):
            # Before curses starts, so that what is wrong with a bot's file can be read.
            bots.make_all_for(match)
            with open_console(options.plain) as console:
                game = TableGame(match, options, bots, console)
                play(game)
    finally:
        lines = game.close() if game else []
        if lines:
            say(lines)
