"""Computer players at a table that people are watching. The keys work even while one is stuck."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from ..core.player import Player
from ..core.rules import Rules
from ..players.catalogue import notices_for
from ..players.entry import Entry, stand_in_notices
from ..players.hand_ins.unzip import Unzipper
from ..players.lookup import named_entries
from ..players.proxy import PlayerProxy
from ..players.temporary_change import stop_waiting_for_stuck_player
from ..text.output import complain
from .global_random import global_random_seeded
from .streams import give_players_own_streams, players_prints_held_back
from .watchdog import CHECK_EVERY, PATIENCE, RunningPlayer, StuckNotice, Watchdog

SLOW = 0.5  # Seconds without an answer before anyone is told.


class BotThread:
    """Makes a table's computer players, and runs their code on a thread of its own."""

    def __init__(self, seed: int, gives_up: bool = False) -> None:
        """If it `gives_up`, being stuck is a fault like any other."""
        give_players_own_streams()
        self._on_wait: Callable[[RunningPlayer], object] = StuckNotice()
        self._watchdog = Watchdog()
        self._undo = ExitStack()
        self._undo.enter_context(global_random_seeded(seed))
        self.unzipper = Unzipper()
        self._gives_up = gives_up
        self._start_thread()

    def make_named(
        self, specs: Sequence[str], rules: Rules, folder: str
    ) -> list[tuple[str, Player]]:
        """Each with the name that it is to go by. Their paths start from the `folder`."""
        within = Path(folder) if folder != os.getcwd() else Path()
        entries = named_entries(specs, self.unzipper, within)
        return [self.name_and_proxy(entry, self.call(entry.make), rules) for entry in entries]

    def name_and_proxy(self, entry: Entry, player: Player, rules: Rules) -> tuple[str, Player]:
        """Give any notices about a player. Return its name, and a proxy that uses our thread."""
        for notice in [*stand_in_notices([entry]), *notices_for(player, rules)]:
            complain(notice)
        return entry.name_for(player), PlayerProxy(player, self.call)

    def _start_thread(self) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=_make_calls, args=[self._calls], daemon=True).start()

    def use_window(self, wait_for: Callable[[str], object]) -> None:
        """Hold back what bots print. While one is slow, call `wait_for` again and again."""
        self._undo.enter_context(players_prints_held_back())
        self._on_wait = lambda running: wait_for(str(running))

    def close(self) -> None:
        self._undo.close()

    def call(self, work: Callable[[], Any]) -> Any:
        answer: Future[Any] = Future()
        self._calls.put((work, answer))
        wait([answer], SLOW)
        while not answer.done():
            running = self._watchdog.running_player()
            if running and running.is_stuck and self._gives_up:
                self._start_thread()  # The stuck player keeps the old one.
                stop_waiting_for_stuck_player()
                raise TimeoutError(f"{running} was stuck for {PATIENCE:g} seconds")
            if running:
                self._on_wait(running)
            wait([answer], CHECK_EVERY)
        error = answer.exception()
        if error:
            raise error  # From here, `result` would add its own frames to the bot's traceback.
        return answer.result()


def _make_calls(calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]]) -> None:
    while True:
        work, answer = calls.get()
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)
