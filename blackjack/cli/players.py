"""`python -m blackjack players`: list them, start one, or check one."""

import argparse
from pathlib import Path

from ..core.errors import InputError, PlayerError
from ..game.game import Game
from ..players.directory import PlayerDirectory
from ..players.template import write_player
from ..screen.console.output import say
from ..text.width import pad, printable, width
from ..text.words import money, plural
from . import DONE, FAILED, complain
from .invocation import command_line
from .options import PLAYER_HELP, Parser, rule_words, rules_from
from .seating import computer_players, prints_to_stderr

CHECK_ROUNDS = 3000
EXAMPLES = """\
examples:
  $ players               list the built-in ones and those in players/
  $ players new mine      write players/mine.py, ready to edit
  $ players check mine --rules casino
"""


def run(words: list[str]) -> int:
    if words[:1] == ["new"]:
        parser = Parser("players new", "Write a working player into players/.", EXAMPLES)
        parser.add_argument("name", metavar="NAME")
        return _new(parser.parse_args(words[1:]).name)
    if words[:1] == ["check"]:
        parser = Parser("players check", "Play seeded rounds, and report any fault.", EXAMPLES)
        parser.add_argument("player", metavar="PLAYER", help=PLAYER_HELP)
        parser.add_rounds(CHECK_ROUNDS, f"{CHECK_ROUNDS} by default")
        parser.add_seed(default=1)
        parser.add_rules()
        return _check(parser.parse_args(words[1:]))
    parser = Parser("players [new NAME | check PLAYER]", "List the computer players.", EXAMPLES)
    if extra := parser.parse_known_args(words)[1]:
        raise InputError(f"players takes new NAME, check PLAYER or nothing, not {extra[0]!r}")
    return _list()


def _list() -> int:
    directory = PlayerDirectory()
    room = max(map(width, directory.names))
    for name in directory.names:
        try:
            with prints_to_stderr():
                about = directory.describe(name)
        except InputError as error:
            about = f"BROKEN: {error}"
        say([f"{pad(name, room)}  {printable(about)}"])
    return DONE


def _new(name: str) -> int:
    path = write_player(name, Path("players"))
    steps = (
        ["players", "check", path.stem],
        *([c, path.stem, "simple"] for c in ("watch", "simulate")),
    )
    say([f"Wrote {path}. Edit it, and then try:", *(f"  {command_line(*step)}" for step in steps)])
    return DONE


def _check(args: argparse.Namespace) -> int:
    game = Game(rules_from(args), args.seed)
    rivals = ["simple"] if game.rules.player_deals else []
    try:
        with computer_players([args.player, *rivals], game) as players, prints_to_stderr():
            for player in players:
                game.add_player(player)
            game.play(args.rounds)
    except PlayerError as error:
        options = [*rule_words(game.rules), "--seed", game.seed, "--rounds", error.round_number]
        complain(f"{error}\nReplay it: {command_line('players', 'check', args.player, *options)}")
        return FAILED
    name, wins, losses, ties, net = game.scores[0]
    say(
        [
            f"{printable(name)} passed: {plural(args.rounds, 'round')} of {game.rules.name} rules.",
            f"It won {wins:,}, lost {losses:,} and tied {ties:,}, for a net of {money(net, '+')}.",
        ]
    )
    return DONE
