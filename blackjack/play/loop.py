"""The lab's program: deal, the players' turns, the dealer's turn, the results, and play again.

core/round.py plays each round. It stops after every card, and this file shows that card.
"""

from ..core.round import play_round
from ..core.table import Step
from .between_rounds import (
    ask_after_round,
    ask_what_next,
    get_everyone_seated,
    let_go,
    let_in,
    really_ends,
)
from .match.round_news import after_round, before_round
from .table_game import StartOver, TableGame


def play(game: TableGame) -> None:
    """The lab's extra credit: another game, without restarting."""
    while True:
        try:
            get_everyone_seated(game)
            if game.match.stage == "round":  # A saved game may open after its round.
                show_round(game)
            ask_after_round(game)
            if not play_again(game):
                return
        except StartOver:  # Someone has changed the game in the menu.
            continue


def show_round(game: TableGame) -> None:
    """Shuffle, deal two cards each, ask "Another card?", finish the dealer and say who won."""
    game.set_table()
    game.announce(before_round(game.match), must_be_seen=bool(game.match.latecomers))
    for step in play_round(game.table):
        show_step(game, step)
    show_results(game)


def show_step(game: TableGame, step: Step) -> None:
    """Put the latest card in its column, and bring the totals on row 15 up to date."""
    if game.has_person_at_table and not game.replay.is_replaying:
        game.animation.show(step)
    game.follow(step)


def show_results(game: TableGame) -> None:
    """Win, lose or tie."""
    game.record_results()
    game.announce(after_round(game.match))
    game.animation.show_results(is_unattended=not game.has_person_at_table)


def play_again(game: TableGame) -> bool:
    """Ask "Play again?" until people deal or end the game. Meanwhile they may come and go."""
    while True:
        answer = ask_what_next(game)
        if answer == "deal":
            game.make_waiting_changes()
            return True
        if answer == "join":
            let_in(game)
        elif answer == "leave":
            let_go(game)
        elif really_ends(game):
            return False
