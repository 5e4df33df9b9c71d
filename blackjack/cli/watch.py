"""`python -m blackjack watch`."""

from contextlib import closing

from ..game.game import Game
from ..play.display import Pace
from ..play.watch import TEXT_ROUNDS, Watcher
from ..runners.bots import Bots
from ..screen.console import can_use_curses
from ..screen.standings import closing_score
from ..system.output import say
from . import DONE
from .options import Parser, rules_from, with_chart_ready

EXAMPLES = """\
examples:
  $ watch simple cautious random
  $ watch mine.py friend.py basic --rules arena --rounds 500
"""


def run(words: list[str]) -> int:
    parser = Parser("watch", "Watch computer players compete, with a live leaderboard.", EXAMPLES)
    parser.add_players()
    parser.add_rounds(None, f"when to stop; by default at Q, or after {TEXT_ROUNDS} as text")
    parser.add_seed()
    parser.add_delay()
    parser.add_argument("--plain", action="store_true", help="print text, without curses")
    parser.add_rules()
    args = parser.read(words)
    game = Game(with_chart_ready(rules_from(args)), args.seed)
    game.rules.check_table_size(len(args.players))
    with closing(Bots(game.seed)) as bots:
        for name, player in bots.make_all(args.players, game.rules):
            game.add_player(player, name=name)
        watcher = Watcher(game)
        try:
            if args.plain or not can_use_curses():
                watcher.in_text(args.rounds)
            else:
                bots.use_window(watcher.wait_for)
                watcher.in_window(args.rounds, Pace.of(args.delay))
        finally:
            bots.close()
            say(closing_score(game.scores, game.rounds_played, game.seed))
    return DONE
