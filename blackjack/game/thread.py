"""Start, pause, resume, stop and wait, for one run of rounds at a time.

The one lock is never held while a listener or a player runs, so they may call anything here.
"""

import threading
from collections.abc import Callable

RESUME_WAIT = 2.0  # Seconds that `wait` gives another thread to resume a paused game.


class GameThread:
    def __init__(self) -> None:
        self.lock = threading.Condition()
        self.is_running = False
        self.is_stopping = False
        self._is_paused = False
        self._is_held = False  # Paused, and come to rest.
        self._thread: threading.Thread | None = None
        self._is_own_thread = False
        self._error: BaseException | None = None

    def run(self, work: Callable[[], None]) -> None:
        self._claim(threading.current_thread())
        try:
            work()
        finally:
            self._release()

    def start(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except BaseException as error:
                self._error = error
            finally:
                self._release()

        # As a daemon, a stuck player cannot keep the program alive.
        thread = threading.Thread(target=run, name="blackjack game", daemon=True)
        self._claim(thread)
        thread.start()

    def _claim(self, thread: threading.Thread) -> None:
        with self.lock:
            if self.is_running:
                raise RuntimeError("the game is already being played")
            self.is_running, self._thread, self._error = True, thread, None
            self._is_own_thread = thread is not threading.current_thread()
            self.is_stopping = self._is_paused = False

    def _release(self) -> None:
        with self.lock:
            self.is_running = False
            self.lock.notify_all()

    def set_paused(self, paused: bool) -> None:
        with self.lock:
            # A listener that paused `run` would hold up the very thread that has to resume it.
            can_resume = self._is_own_thread or self._thread is not threading.current_thread()
            self._is_paused = paused and can_resume and not self.is_stopping
            self.lock.notify_all()

    def stop(self) -> None:
        with self.lock:
            self.is_stopping = True
            self.set_paused(False)

    def hold_while_paused(self) -> None:
        with self.lock:
            if self._is_paused:
                self._is_held = True
                self.lock.notify_all()
                self.lock.wait_for(lambda: not self._is_paused)
                self._is_held = False

    def wait(self, timeout: float | None) -> bool:
        with self.lock:
            if self.is_running and self._thread is threading.current_thread():
                return False  # A listener would be waiting for itself.
            if timeout is not None:
                self.lock.wait_for(lambda: not self.is_running, timeout)
            while timeout is None and self.is_running:
                self.lock.wait_for(lambda: self._is_at_rest() or not self.is_running)
                if not self.lock.wait_for(lambda: not self._is_at_rest(), RESUME_WAIT):
                    break
            if self.is_running:
                return False
            error, self._error = self._error, None
        if error:
            raise error
        return True

    def _is_at_rest(self) -> bool:
        return self._is_paused and self._is_held
