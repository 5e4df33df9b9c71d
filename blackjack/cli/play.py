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
from ..play.loop import Host
from ..play.pace import Pace
from ..play.scoreboard import Night
from ..screen.console import is_terminal
from ..system.output import say
from . import DONE

if TYPE_CHECKING:
    from ..play.saver import Saver
    from ..runners.bots import Bots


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
        self._bots: Bots | None = None
        self._saves_unasked = setup.may_save and is_terminal(sys.stdin)
        try:
            self._game = Game(setup.night.rules, setup.seed, setup.deck)
        except InputError as error:
            raise InputError(f"--deck: {error}") from None
        self._game.skip_rounds(setup.night.rounds)

    def run(self) -> int:
        setup, night = self._setup, self._setup.night
        with ExitStack() as stack:
            bots = {}
            if setup.bots or any(guest.bot for guest in night.guests):
                from ..runners import bots as seating
                from ..runners.seeding import global_random_seeded

                stack.enter_context(global_random_seeded(self._game.seed))
                self._bots = seating.Bots(night.rules, night.folder)
                for spec, (name, bot) in zip(
                    setup.bots, self._bots.make_all(setup.bots), strict=True
                ):
                    bots[night.welcome(name, spec)] = bot
            pace = Pace.of(setup.delay)
            host = Host(self._game, night, pace, self._save, self._make_bot, bots, setup.is_coached)
            if self._bots:
                in_text = self._bots.minder.on_wait
                self._bots.minder.on_wait = lambda who: host.wait_for(str(who)) or in_text(who)
            try:
                host.play(setup.plain)
            finally:
                say(host.closing_lines() + self._how_to_resume())
        return DONE

    def _make_bot(self, spec: str) -> Player:
        assert self._bots
        return self._bots.make(spec)

    def _save(self, night: Night) -> str | None:
        if self._saves_unasked and not self._saver:
            from ..play.saver import Saver

            self._saver = Saver()
        return self._saver.save(night) if self._saver else None

    def _how_to_resume(self) -> list[str]:
        if not (self._saver and self._saver.contents):
            return []
        from ..system.command_line import command_line

        coach = ["--coach"] * self._setup.is_coached
        file = [] if self._saver.is_latest else [self._saver.path]
        return ["", f"To carry on: {command_line('--resume', *file, *coach)}"]
