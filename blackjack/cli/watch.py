"""`python -m blackjack watch`."""

import argparse
from contextlib import closing
from functools import partial

from ..competition.tournament import Tournament
from ..core.errors import InputError, Leave
from ..core.player import Player
from ..core.rules import Rules
from ..core.seed import seed_or_new
from ..core.standings import ranked
from ..play.pace import Pace
from ..players.entry import Entry
from ..players.hand_ins.fresh_copy import fresh_copy
from ..players.lookup import is_folder_or_zip
from ..players.process.parent import PATIENCE
from ..runners.table_players import TablePlayers
from ..screen.console import open_console
from ..screen.standings import closing_score
from ..screen.window import WindowConsole
from ..simulation.stakes import checked_rounds
from ..text.output import complain, say
from ..text.progress import Progress
from ..text.rules import limit_notice
from ..text.signals import signals_end_tidily
from ..watch.display import TEXT_ROUNDS, WatchDisplay
from ..watch.watched_game import WatchedGame
from . import DONE, FAILED
from .options import Parser, rules_from, stacked_from
from .tool_options import rules_for, with_chart_ready

EXAMPLES = """\
examples:
  $ watch simple cautious random
  $ watch mine.py friend.py basic --rules arena --rounds 500
  $ watch handed-in/ --rounds 300
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    if args.rounds:
        checked_rounds(args.rounds)
    seed = seed_or_new(args.seed)
    is_folder = len(args.players) == 1 and is_folder_or_zip(args.players[0])
    trial_rules = with_chart_ready(rules_from(args)) if args.rules or is_folder else None
    trial = Tournament(args.players[0] if is_folder else args.players, trial_rules, 1, seed)
    with Progress("Checking") as progress:
        trial.get_ready_to_watch(progress)
    with closing(TablePlayers(seed, PATIENCE)) as bots:
        benched = {entry.label: fault.message for entry, fault in trial.disqualified}
        entries = [entry for entry in trial.entries if entry not in trial.faults]
        # A class's players are made as their turns come, and their bets must not change the rules.
        players = {} if trial.has_class else _make_now(entries, bots, benched)
        rules, about_rules = rules_for(args, list(players.values()))
        game = WatchedGame(with_chart_ready(rules), seed, stacked_from(args, rules))
        game.benched |= benched
        for entry, player in players.items():
            game.add(entry.name_for(player), partial(_with_notices, entry, player, bots, rules))
        for entry in entries if trial.has_class else []:
            name = trial.outputs[entry].observed.name or entry.label
            game.add(name, partial(_make_from_copy, entry, bots, rules))
        game.fill_seats()
        _check_enough_players(game)
        for line in about_rules:
            say([line])
        display = WatchDisplay(game, args.rounds, Pace.of(args.delay))
        try:
            with open_console(args.plain) as console:
                if isinstance(console, WindowConsole):
                    display.in_window(console, bots)
                else:
                    display.in_text()
        except Leave as leave:
            if leave.status:
                raise
        finally:
            bots.close()
            for line in closing_score(ranked(game.scores), game.rounds_played, game.table.seed):
                say([line])
            for seat in game.seats:
                for line in limit_notice(
                    seat.name, seat.bets_over_limit, game.table.round_number, rules
                ):
                    say([line])
            _say_who_was_benched(game)
    return FAILED if game.benched else DONE


def _parse(words: list[str]) -> argparse.Namespace:
    about = "Watch computer players compete. One folder or zip, given alone, is a whole class."
    parser = Parser("watch PLAYER...", about, EXAMPLES)
    parser.add_players()
    parser.add_rounds(f"when to stop; by default at Q, or after {TEXT_ROUNDS} as text")
    parser.add_seed()
    parser.add_delay()
    parser.add_deck()
    parser.add_plain()
    parser.add_rules()
    return parser.read(words)


def _make_now(
    entries: list[Entry], bots: TablePlayers, benched: dict[str, str]
) -> dict[Entry, Player]:
    players = {}
    for entry in entries:
        try:
            players[entry] = bots.make(entry)
        except InputError as error:
            benched[entry.label] = str(error)
    return players


def _make_from_copy(entry: Entry, bots: TablePlayers, rules: Rules) -> Player:
    player = bots.make(fresh_copy(entry, bots.unzipper.new_folder()))
    return _with_notices(entry, player, bots, rules)


def _with_notices(entry: Entry, player: Player, bots: TablePlayers, rules: Rules) -> Player:
    bots.give_notices(entry, player, rules)
    return player


def _check_enough_players(game: WatchedGame) -> None:
    if game.benched and not game.can_go_on:
        name, reason = next(iter(game.benched.items()))
        raise InputError(f"{name} cannot play: {reason}")
    if not game.can_go_on:
        game.table.rules.check_table_size(len(game.seats))


def _say_who_was_benched(game: WatchedGame) -> None:
    in_play = {fault.player: str(fault) for fault in game.faults}
    for name, reason in game.benched.items():
        complain(in_play.get(name) or f"{name} was benched: {reason}")
