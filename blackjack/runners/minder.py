"""Runs the bots' code on a thread of its own, so that the keys work even while a bot is stuck."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any

from .watchdog import GLANCE, Lookout, Sighting

SLOW = 0.5  # Seconds without an answer before anyone is told.


class BotMinder:
    def __init__(self, on_wait: Callable[[Sighting], object]) -> None:
        self.on_wait = on_wait  # Called again and again, on the caller's thread. It may raise.
        self._lookout = Lookout()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def __call__(self, work: Callable[[], Any]) -> Any:
        answer: Future[Any] = Future()
        self._jobs.put((work, answer))
        wait([answer], SLOW)
        while not answer.done():
            if sighting := self._lookout.glance():
                self.on_wait(sighting)
            wait([answer], GLANCE)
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
