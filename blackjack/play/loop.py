"""The lab's program: deal, the players' turns, the dealer's turn, the results, and play again."""

from collections.abc import Iterable

from ..core.casino import insure_and_peek
from ..core.round import deal, dealers_turn, players_turns, settle, start_round
from ..core.table import Step
from .between_rounds import ask_what_next, get_everyone_seated, let_go, let_in, really_ends
from .table_game import TableGame


def play(game: TableGame) -> None:
    """The lab's extra credit: another game, without restarting."""
    while True:
        if not game.match.is_over:  # A saved game may open on its match's last page.
            play_round(game)
        if not play_again(game):
            return


def play_round(game: TableGame) -> None:
    """One round, from the shuffle to the results."""
    get_everyone_seated(game)
    if game.is_round_called_off or game.match.is_over:  # Leaving can end a knockout.
        return
    table = game.set_table()
    start_round(table)
    show(game, deal(table))
    show(game, insure_and_peek(table))  # Only in a casino.
    show(game, players_turns(table))
    show(game, dealers_turn(table))
    if not game.is_round_called_off:
        settle(table)
        game.show_results()


def show(game: TableGame, steps: Iterable[Step]) -> None:
    """Play part of a round, a card at a time. The menu can call a round off, to reset the table."""
    if game.is_round_called_off:
        return
    for step in steps:
        if game.is_round_called_off:
            return
        game.show_step(step)


def play_again(game: TableGame) -> bool:
    """Ask "Play again?" until people deal or end the game. Meanwhile they may come and go."""
    while not game.is_round_called_off:
        answer = ask_what_next(game)
        if answer == "deal":
            break
        if answer == "rematch":
            game.make_waiting_changes()
            break
        if answer == "join":
            let_in(game)
        elif answer == "leave":
            let_go(game)
        elif answer == "end" and really_ends(game):
            return False
    game.is_round_called_off = False
    return True
