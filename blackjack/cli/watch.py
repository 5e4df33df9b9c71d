"""`python -m blackjack watch`."""

import argparse
from contextlib import closing

from ..competition.tournament import TRIAL_ROUNDS, Tournament
from ..core.errors import InputError, Leave
from ..core.player import Player
from ..core.seed import seed_or_new
from ..core.standings import ranked
from ..play.pace import Pace
from ..players.entry import Entry
from ..players.hand_ins.fresh_copy import fresh_copy
from ..players.lookup import is_folder_or_zip
from ..runners.bot_thread import BotThread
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
    # A file that crashes as it loads must not end the show, so each is first tried on its own.
    is_folder = len(args.players) == 1 and is_folder_or_zip(args.players[0])
    trial_rules = with_chart_ready(rules_from(args)) if args.rules or is_folder else None
    trial = Tournament(args.players[0] if is_folder else args.players, trial_rules, 1, seed)
    with Progress("Checking") as progress:
        trial.try_out_all(TRIAL_ROUNDS if trial.has_class else 0, progress)
    with closing(BotThread(seed, gives_up=True)) as bots:
        benched = {entry.label: fault.message for entry, fault in trial.disqualified}
        players = _load_everyone(trial, bots, benched)
        # One student's bets must not change the rules for a whole class.
        rules, about_rules = rules_for(args, [] if trial.has_class else list(players.values()))
        game = WatchedGame(with_chart_ready(rules), seed, stacked_from(args, rules))
        game.benched |= benched
        _seat_everyone(game, players, bots)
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


def _load_everyone(
    trial: Tournament, bots: BotThread, benched: dict[str, str]
) -> dict[Entry, Player]:
    players = {}
    for entry in trial.entries:
        if entry not in trial.faults:
            try:
                own = fresh_copy(entry, bots.unzipper.new_folder()) if trial.has_class else entry
                players[entry] = bots.call(own.make)
            except (InputError, TimeoutError) as error:
                benched[entry.label] = str(error)
    return players


def _seat_everyone(game: WatchedGame, players: dict[Entry, Player], bots: BotThread) -> None:
    for entry, player in players.items():
        try:
            game.add(*bots.name_and_proxy(entry, player, game.table.rules))
        except InputError as error:
            game.benched[entry.label] = str(error)
    if game.benched and not game.can_go_on:
        name, reason = next(iter(game.benched.items()))
        raise InputError(f"{name} cannot play: {reason}")
    if not game.can_go_on:
        game.table.rules.check_table_size(len(game.seats))


def _say_who_was_benched(game: WatchedGame) -> None:
    in_play = {fault.player: str(fault) for fault in game.faults}
    for name, reason in game.benched.items():
        complain(in_play.get(name) or f"{name} was benched: {reason}")
