"""What the commands that run players' own code have in common."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from ..core.player import Player
from ..game.game import Game
from ..players.seeding import global_random_seeded
from ..players.spec import check_chart, create_player, why_idle
from . import complain
from .options import PROGRAM


@contextmanager
def computer_players(specs: list[str], game: Game) -> Iterator[list[Player]]:
    """The players, for as long as a game with them lasts."""
    with global_random_seeded(game.seed):
        with prints_to_stderr():
            players = [create_player(spec) for spec in specs]
        for player in players:
            check_chart(player, game.rules)
            if reason := why_idle(player, game.rules):
                complain(reason)
        yield players


def command_line(*words: object) -> str:
    """A command that can be pasted into this system's shell."""
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{PROGRAM} {quote([str(word) for word in words])}"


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
