"""`python -m blackjack` with options: people at the table."""

import argparse
import os
from pathlib import Path

from .. import __version__
from ..core.errors import InputError
from ..core.rules import MAX_OPPONENTS, Rules
from ..match.match import STARTING_UNITS, Scoreboard
from ..match.saver import Saver
from ..play.game_state import TableSettings
from ..play.loop import TableGame
from ..text.width import printable
from . import DONE
from .options import FLAGS, PLAYER_HELP, Parser, count, rules_from, stacked_from, with_chart_ready


def run(words: list[str]) -> int:
    TableGame(_settings_from(words)).play()
    return DONE


LATEST = ""  # What a bare --resume gives.
SET_BY_SAVED_GAME = ("players", "names", "bots", "rounds", "bankroll", "rules", *FLAGS)
ABOUT = """\
Blackjack for up to seven people at one keyboard. With no command, it deals.

commands, each with its own --help:
  drill                 learn basic strategy, or counting
  watch PLAYER...       watch computer players compete
  simulate PLAYER...    find out which tactic is better
  evenings PLAYER...    see how a betting system's nights out would end
  plan                  tell a card counter what to bet
  tournament FOLDER     rank a class's players
  odds                  strategy charts and exact odds
  players               list, start or check computer players
"""
EXAMPLES = """\
examples:
  $
  $ --names Ann Bo Cy --rounds 10
  $ --resume
  $ --players 1 --deck "AH 10S 5D 6C"
  $ --rules casino --names Ann --bots basic hilo
"""


def _settings_from(words: list[str]) -> TableSettings:
    args = _parse(words)
    saver = None
    if args.resume is None:
        scoreboard = _new_scoreboard(args)
    else:
        for option in SET_BY_SAVED_GAME:
            if getattr(args, option) not in (None, []):
                flag = FLAGS.get(option, f"--{option}")
                raise InputError(f"{flag} cannot go with --resume: the saved game has its own")
        saver, scoreboard = Saver.resume(Path(args.resume) if args.resume else None)
    if args.coach and scoreboard.rules.player_deals:
        raise InputError(f"--coach goes by exact odds, and {scoreboard.rules.name} rules have none")
    if args.save is not None and not (saver and os.path.realpath(args.save) == str(saver.path)):
        saver = Saver.to_new_file(args.save)
    with_chart_ready(scoreboard.rules)
    scoreboard.is_coached |= args.coach
    if args.no_count_question:
        scoreboard.asks_count = False
    is_bare = args.resume is None and not any(getattr(args, name) for name in SET_BY_SAVED_GAME)
    return TableSettings(
        scoreboard,
        tuple(args.bots),
        args.seed,
        stacked_from(args, scoreboard.rules),
        args.delay,
        args.plain,
        None if args.no_save else saver,
        not args.no_save,
        is_bare,
    )


def _new_scoreboard(args: argparse.Namespace) -> Scoreboard:
    rules = rules_from(args)
    if args.bankroll and not rules.betting:
        raise InputError(f"--bankroll means nothing under {rules.name} rules: try --rules casino")
    scoreboard = Scoreboard(rules, args.rounds, args.bankroll or STARTING_UNITS)
    scoreboard.folder = os.getcwd() if args.bots else ""
    for name in _names(args, rules):
        scoreboard.add(name)
    return scoreboard


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("[COMMAND]", ABOUT, EXAMPLES)
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="how many seats, 1 to 7 (arena: 2 to 8)")
    add("--names", nargs="+", default=[], metavar="NAME", help="the people, from the first seat")
    add("--bots", nargs="+", default=[], metavar="PLAYER", help=f"the last seats: {PLAYER_HELP}")
    parser.add_rounds(None, "play a match of N rounds")
    add(
        "--bankroll",
        type=count,
        metavar="N",
        help=f"each person's units; {STARTING_UNITS} by default",
    )
    add("--coach", action="store_true", help="point out mistakes, and practise counting")
    add("--no-count-question", action="store_true", help="the coach never asks for the count")
    add("--resume", nargs="?", const=LATEST, metavar="FILE", help="carry on the last game, or FILE")
    saving = parser.add_mutually_exclusive_group().add_argument
    saving("--save", metavar="FILE", help="save the game in a new file of your choosing")
    saving("--no-save", action="store_true", help="write nothing")
    parser.add_seed()
    parser.add_deck()
    parser.add_delay()
    parser.add_plain()
    add("--version", action="version", version=f"blackjack {__version__}")
    parser.add_rules()
    return parser.read(words)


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
