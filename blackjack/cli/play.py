"""`python -m blackjack`: people at the table.

With no arguments, this imports as little as it can before the first deal: not even argparse.
"""

import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import LAB, MAX_OPPONENTS
from ..game.game import Game
from ..game.night import Night
from ..screen.console.choice import is_terminal
from ..screen.console.output import say
from ..screen.host import Host
from ..screen.pace import Pace
from . import DONE

if TYPE_CHECKING:
    from ..game.saver import Saver


class Setup(NamedTuple):
    night: Night
    bots: tuple[str, ...] = ()  # Still to be welcomed.
    seed: int | None = None
    deck: str | None = None
    delay: float | None = None
    plain: bool = False
    saver: "Saver | None" = None  # For a file that has been chosen.
    may_save: bool = True
    is_coached: bool = False


def run(words: list[str]) -> int:
    if words:
        from .table_options import setup_from

        return _Evening(setup_from(words)).run()
    night = Night(LAB)
    for seat in range(1, MAX_OPPONENTS + 1):
        night.welcome(f"P{seat}")
    return _Evening(Setup(night)).run()


class _Evening:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._saver = setup.saver
        self._saves_unasked = setup.may_save and is_terminal(sys.stdin)
        try:
            self._game = Game(setup.night.rules, setup.seed, setup.deck)
        except InputError as error:
            raise InputError(f"--deck: {error}") from None
        self._game.skip_rounds(setup.night.rounds)

    def run(self) -> int:
        setup, night = self._setup, self._setup.night
        with ExitStack() as stack:
            if setup.bots or any(guest.bot for guest in night.guests):
                from ..players.seeding import global_random_seeded

                stack.enter_context(global_random_seeded(self._game.seed))
            made = [(spec, self._make_bot(spec)) for spec in setup.bots]
            bots = {night.welcome(str(bot.name), spec): bot for spec, bot in made}
            host = Host(
                self._game,
                night,
                Pace.of(setup.delay),
                self._save,
                self._make_bot,
                bots,
                setup.is_coached,
            )
            try:
                host.play(setup.plain)
            finally:
                say(host.closing_lines() + self._how_to_resume())
        return DONE

    def _make_bot(self, spec: str) -> Player:
        from .seating import computer_player

        return computer_player(spec, self._game.rules, self._setup.night.folder)

    def _save(self, night: Night) -> str | None:
        if self._saves_unasked and not self._saver:
            from ..game.saver import Saver

            self._saver = Saver()
        return self._saver.save(night) if self._saver else None

    def _how_to_resume(self) -> list[str]:
        if not (self._saver and self._saver.contents):
            return []
        from .invocation import command_line

        coach = ["--coach"] * self._setup.is_coached
        file = [] if self._saver.is_latest else [self._saver.path]
        return ["", f"To carry on: {command_line('--resume', *file, *coach)}"]
