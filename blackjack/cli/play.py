"""`python -m blackjack`: people at the table."""

import argparse
from contextlib import AbstractContextManager, nullcontext

from .. import __version__
from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import MAX_OPPONENTS, Rules
from ..game.game import Game
from ..screen.console.output import say
from ..screen.draw.standings import standings
from ..screen.host import Host
from ..screen.pace import Pace
from ..text.width import printable
from . import COMMANDS, DONE
from .options import PLAYER_HELP, Parser, rules_from

EXAMPLES = """\
examples:
  $                          seven people, one keyboard
  $ --names Ann Bo Cy
  $ --players 1 --deck "AH 10S 5D 6C"
  $ --rules casino --names Ann --bots basic hilo

other commands, each with its own --help:
  watch PLAYER...      watch computer players compete
  simulate PLAYER...   find out which tactic is better
  odds                 strategy charts and exact odds
  players              list, start or check computer players
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    rules = rules_from(args)
    names = _names(args, rules)
    try:
        game = Game(rules, args.seed, args.deck)
    except InputError as error:
        raise InputError(f"--deck: {error}") from None
    with _bots(args.bots, game) as bots:
        host = Host(game, names, bots, Pace.of(args.delay))
        try:
            host.play(args.plain)
        finally:
            say(standings(host.scores, host.rounds_played, game.seed))
    return DONE


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("", "Blackjack for up to seven people at one keyboard.", EXAMPLES)
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="how many seats, 1 to 7 (arena: 2 to 8)")
    add("--names", nargs="+", default=[], metavar="NAME", help="the people, from the first seat")
    add("--bots", nargs="+", default=[], metavar="PLAYER", help=f"the last seats: {PLAYER_HELP}")
    parser.add_seed()
    add("--deck", metavar="CARDS", help='cards on top of the first shuffle: "AH 10S KD"')
    parser.add_delay()
    add("--plain", action="store_true", help="print text and read lines, without curses")
    add("--version", action="version", version=f"blackjack {__version__}")
    parser.add_rules()
    args, extra = parser.parse_known_args(words)
    if extra and extra[0].startswith("-"):
        raise InputError(f"unknown option {extra[0]!r}: see --help")
    if extra:
        raise InputError(f"unexpected {extra[0]!r}: a command ({', '.join(COMMANDS)}) comes first")
    return args


def _names(args: argparse.Namespace, rules: Rules) -> list[str]:
    """A name for each seat that a person takes."""
    for name in args.names:
        if not printable(name).strip():
            raise InputError(f"--names: {name!r} has nothing to show")
    named = len(args.names) + len(args.bots)
    if args.players is not None:
        option, seats = "--players", args.players
    elif args.names:
        option, seats = "--names and --bots" if args.bots else "--names", named
    else:
        option, seats = "--bots", max(MAX_OPPONENTS, named + 1)
    try:
        rules.check_table_size(seats)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None
    if seats < named:
        raise InputError(f"--players {seats} is too few for the {named} in --names and --bots")
    if seats == len(args.bots):
        raise InputError(f"--bots takes all {seats} seats: leave one for a person, or use watch")
    unnamed = range(len(args.names) + 1, seats - len(args.bots) + 1)
    return [*args.names, *(f"P{seat}" for seat in unnamed)]


def _bots(specs: list[str], game: Game) -> AbstractContextManager[list[Player]]:
    if not specs:
        return nullcontext([])
    from .seating import computer_players

    return computer_players(specs, game)
