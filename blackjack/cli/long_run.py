"""What `simulate` and `evenings` share: progress, Ctrl-C, and a command that replays a fault."""

import signal
from collections.abc import Callable
from types import FrameType

from ..core.errors import PlayerError
from ..runners.ending import leave_now
from ..runners.pool import WorkerError, Workers
from ..runners.streams import give_players_own_streams
from ..runners.watchdog import StuckNotice, Watchdog
from ..text.output import complain
from ..text.progress import Progress
from . import DONE, FAILED, INTERRUPTED


class LongRun:
    def __init__(self, doing: str, jobs: int) -> None:
        give_players_own_streams(is_for_results=True, has_keyboard=jobs == 1)  # For a debugger.
        self._notice = StuckNotice()
        self._progress = Progress(doing)
        self._workers = Workers(jobs, None, self._progress, self._notice)
        self._show: Callable[[], None] = lambda: None
        self._watchdog = Watchdog()
        signal.signal(signal.SIGINT, self._on_interrupt)
        if not self._workers.are_our_processes:  # A thread and a fork do not mix.
            Watchdog().start(self._notice)

    def run(
        self,
        notices: list[str],
        work: Callable[[Workers], None],
        show: Callable[[], None],
        replay: Callable[[PlayerError | WorkerError], str],
    ) -> int:
        self._show = show
        for notice in notices:
            complain(notice)
        try:
            with self._progress, self._workers:
                work(self._workers)
        except KeyboardInterrupt:
            self._stop()
            return INTERRUPTED
        except (PlayerError, WorkerError) as error:
            complain(f"{error}\nReplay it: {replay(error)}")
            return FAILED
        show()
        return DONE

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        running = self._watchdog.running_player()
        if not running:
            raise KeyboardInterrupt
        # An exception would land in the player's code, which might swallow it.
        self._notice.last = running
        self._progress.__exit__()
        self._stop()
        leave_now(INTERRUPTED)

    def _stop(self) -> None:
        if self._notice.last:
            complain(f"stopped while {self._notice.last} was running")
        self._show()
