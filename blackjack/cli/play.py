"""`python -m blackjack` with no command: people at the table."""

import argparse
import os
from pathlib import Path

from ..core.errors import InputError
from ..core.rules import MAX_OPPONENTS, Rules
from ..core.seed import seed_or_new
from ..play.match.match import STARTING_UNITS, Match
from ..play.match.saver import Saver
from ..play.match.series import new_match
from ..play.match.setup import LONGEST_MATCH, SeatSetup, Setup, checked, placeholder
from ..play.table_game import TableOptions
from ..screen.plain import PlainConsole
from ..screen.question import yes_or_no
from ..text.names import unused_name
from ..text.output import say
from ..text.signals import signals_end_tidily
from ..text.width import printable
from ..version import __version__
from . import DONE
from .numbers import count
from .options import FLAGS, PLAYER_HELP, Parser, rules_from, stacked_from
from .table import play_match
from .table_bots import TableBots

LATEST = ""  # What a bare --resume gives.
SET_BY_SAVED_GAME = ("players", "names", "bots", "rounds", "knockout", "bankroll", "rules", *FLAGS)
ABOUT = """\
Blackjack for up to seven people at one keyboard. With no command, it deals.

commands, each with its own --help:
  drill                 learn to play and to count, and test if you are ready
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
  $ --names Ann Bo Cy --bots basic --knockout
  $ --resume
  $ --players 1 --deck "AH 10S 5D 6C"
  $ --rules casino --names Ann --bots basic hilo
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    seed = seed_or_new(args.seed)
    saver, saved = _saved_game(args)
    if saver and saved and not saver.is_in_state_folder and not _may_open(saved):
        say(["The game is not opened, and nothing has been run."])
        return DONE
    rules = saved.rules if saved else rules_from(args)
    if args.coach and rules.player_deals:
        raise InputError(f"--coach goes by exact odds, and {rules.name} rules have none")
    if args.save is not None and not (saver and os.path.realpath(args.save) == str(saver.path)):
        saver = Saver.to_new_file(args.save)
    stacked = stacked_from(args, rules)
    is_bare = not saved and not any(getattr(args, name) for name in SET_BY_SAVED_GAME)
    chooses_cards = args.seed is not None or bool(stacked)
    options = TableOptions(seed, stacked, args.delay, not args.no_save, chooses_cards)
    bots = TableBots(seed)
    if args.bots or args.strategy:
        _solve_chart(rules)
    match = saved or _new_match(args, rules, bots)
    if args.strategy is not None:
        match.strategy = _checked_strategy(args.strategy, rules)
    if args.coach:
        match.change(match.setup._replace(is_coached=True))
    if args.no_count_question:
        match.asks_count = False
    if match.is_reviewed:
        _solve_chart(rules)
    play_match(match, options, bots, args.plain, saver, is_bare)
    return DONE


def _solve_chart(rules: Rules) -> None:
    from .tool_options import with_chart_ready

    with_chart_ready(rules)


def _checked_strategy(spec: str, rules: Rules) -> str:
    from ..learn.drill.strategy import Strategy
    from ..players.lookup import with_full_path

    if Strategy(spec, rules).is_counter and not rules.betting:
        raise InputError(
            f"{spec} counts to bet, and {rules.name} rules have no bets: add --rules casino"
        )
    return with_full_path(spec)


def _saved_game(args: argparse.Namespace) -> tuple[Saver, Match] | tuple[None, None]:
    if args.resume is None:
        return None, None
    for option in SET_BY_SAVED_GAME:
        if getattr(args, option) not in (None, []):
            flag = FLAGS.get(option, f"--{option}")
            raise InputError(f"{flag} cannot go with --resume: the saved game has its own")
    return Saver.resume(Path(args.resume) if args.resume else None)


def _may_open(match: Match) -> bool:
    """A file that is not in this person's own list may be someone else's, and name any program."""
    files = _player_files(match)
    if match.folder and not files:
        match.folder = os.getcwd()  # Or a bot that is seated later might be found there.
        files = _player_files(match)
    if not files:
        return True
    say(["This saved game names player files, which can do anything that you can:"])
    say(f"  {printable(file)}" for file in files)
    return bool(PlainConsole().ask(yes_or_no("Run them?", "run them", "leave the game unopened")))


def _player_files(match: Match) -> list[str]:
    bots = [*match.known.values(), *(seat.bot for seat in match.setup.seats)]
    specs = [(bot, Path(match.folder)) for bot in bots if bot]
    if match.strategy:
        specs.append((match.strategy, Path()))
    if not specs:
        return []
    from ..players.lookup import files_named_by

    return sorted({os.path.abspath(file) for spec in specs for file in files_named_by(*spec)})


def _new_match(args: argparse.Namespace, rules: Rules, bots: TableBots) -> Match:
    if args.bankroll and not rules.betting:
        raise InputError(f"--bankroll means nothing under {rules.name} rules: try --rules casino")
    if args.rounds and args.rounds > LONGEST_MATCH:
        raise InputError(f"--rounds: a match has {LONGEST_MATCH:,} rounds at most")
    names: list[str] = []
    for name in _names(args, rules):
        names.append(unused_name(name, names))
    setup = Setup(tuple(map(SeatSetup, names)), rules, args.rounds, is_knockout=bool(args.knockout))
    setup = bots.add_to(setup, args.bots)
    match = new_match(checked(setup, {}), args.bankroll or STARTING_UNITS)
    match.folder = os.getcwd() if args.bots else ""
    return match


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("[COMMAND]", ABOUT, EXAMPLES)
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="how many seats, 1 to 7 (arena: 2 to 8)")
    add("--names", nargs="+", default=[], metavar="NAME", help="the people, from the first seat")
    add("--bots", nargs="+", default=[], metavar="PLAYER", help=f"the last seats: {PLAYER_HELP}")
    parser.add_rounds("play a match of N rounds")
    knockout = "play until only one has money, under casino rules"
    add("--knockout", action="store_true", default=None, help=knockout)
    add(
        "--bankroll",
        type=count,
        metavar="N",
        help=f"each person's units; {STARTING_UNITS} by default",
    )
    add("--coach", action="store_true", help="point out mistakes, and practise counting")
    add("--strategy", metavar="PLAYER", help="the coach goes by this player's plays and bets")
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
    args = parser.read(words)
    args.coach = args.coach or args.strategy is not None
    if args.knockout and args.resume is None:
        _check_knockout(args)
        args.rules = "casino"
    return args


def _check_knockout(args: argparse.Namespace) -> None:
    if args.rules not in (None, "casino"):
        raise InputError(f"--knockout needs casino rules, not {args.rules} rules")
    if args.rounds:
        raise InputError("--rounds cannot go with --knockout, which lasts until one player is left")
    if args.max_bet:
        raise InputError("--max-bet cannot go with --knockout, whose table has no limit")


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
    return [*args.names, *map(placeholder, unnamed)]
