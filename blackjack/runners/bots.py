"""What the commands that run players' own code have in common."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from ..cli import complain
from ..core.player import Player
from ..core.rules import Rules
from ..players.spec import create_player, notices_for, tell_apart
from .streams import give_players_own_streams
from .watchdog import CHECK_EVERY, PlayerProxy, RunningPlayer, Watchdog


class StuckNotice:
    """Says once of each player that it is stuck, and remembers who was last seen running."""

    def __init__(self) -> None:
        self.last: RunningPlayer | None = None
        self._named: set[str] = set()

    def __call__(self, running: RunningPlayer) -> None:
        self.last = running
        if running.is_stuck and running.name not in self._named:
            self._named.add(running.name)
            complain(f"{running} seems to be stuck. Ctrl-C stops.")


class Bots:
    """Makes the computer players for a table, each under the minder's eye."""

    def __init__(self, rules: Rules, folder: str = "") -> None:
        give_players_own_streams()
        self._rules = rules
        self._within = Path(folder) if folder and folder != os.getcwd() else None
        self.minder = BotThread(StuckNotice())

    def make(self, spec: str) -> Player:
        player = self.minder(partial(create_player, spec, self._within))
        for notice in notices_for(player, self._rules):
            complain(notice)
        return PlayerProxy(player, self.minder)

    def make_all(self, specs: Sequence[str]) -> list[tuple[str, Player]]:
        """Each with the name that it is to go by."""
        players = list(map(self.make, specs))
        names = tell_apart(specs, [player.name for player in players])
        return list(zip(names, players, strict=True))


SLOW = 0.5  # Seconds without an answer before anyone is told.


class BotThread:
    def __init__(self, on_wait: Callable[[RunningPlayer], object]) -> None:
        self.on_wait = on_wait  # Called again and again, on the caller's thread. It may raise.
        self._watchdog = Watchdog()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def __call__(self, work: Callable[[], Any]) -> Any:
        answer: Future[Any] = Future()
        self._jobs.put((work, answer))
        wait([answer], SLOW)
        while not answer.done():
            if running := self._watchdog.running_player():
                self.on_wait(running)
            wait([answer], CHECK_EVERY)
        if error := answer.exception():
            raise error  # From here, `result` would add its own frames to the bot's traceback.
        return answer.result()

    def _work(self) -> None:
        while True:
            work, answer = self._jobs.get()
            try:
                answer.set_result(work())
            except BaseException as error:
                answer.set_exception(error)
