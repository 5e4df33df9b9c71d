"""What the commands that run players' own code have in common."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from ..core.player import Player
from ..core.rules import Rules
from ..game.game import Game
from ..players.seeding import global_random_seeded
from ..players.spec import check_chart, create_player, why_idle
from . import complain


def computer_player(spec: str, rules: Rules, folder: str = "") -> Player:
    with prints_to_stderr():
        player = create_player(spec, Path(folder) if folder and folder != os.getcwd() else None)
    check_chart(player, rules)
    if reason := why_idle(player, rules):
        complain(reason)
    return player


@contextmanager
def computer_players(specs: list[str], game: Game) -> Iterator[list[Player]]:
    """The players, for as long as a game with them lasts."""
    with global_random_seeded(game.seed):
        yield [computer_player(spec, game.rules) for spec in specs]


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Keep standard output for results, even from a player's subprocess or a worker's print."""
    stdout = sys.stdout
    stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
