"""What `simulate` and `evenings` share: progress, Ctrl-C, and a command that replays a fault."""

import argparse
import signal
from collections.abc import Callable
from types import FrameType
from typing import Any

from ..core.errors import PlayerError
from ..players.entry import stand_in_notices
from ..players.lookup import LoadedPlayers
from ..runners.ending import leave_now
from ..runners.pool import WorkerError, Workers
from ..runners.streams import give_players_own_streams
from ..runners.watchdog import StuckNotice, Watchdog
from ..simulation.formats import Sheet
from ..text.output import complain
from ..text.progress import Progress
from . import FAILED, INTERRUPTED
from .report import check_may_write, excel_file, show_report, write_files

Results = Callable[[], tuple[Any, list[str], Sheet]]  # The report so far, its lines and its rows.


class LongRun:
    def __init__(self, doing: str, args: argparse.Namespace) -> None:
        check_may_write([args.excel], args.force)
        self._args, jobs = args, args.jobs
        give_players_own_streams(is_for_results=True, has_keyboard=jobs == 1)  # For a debugger.
        self._notice = StuckNotice()
        self._progress = Progress(doing)
        self._workers = Workers(jobs, None, self._progress, self._notice)
        self._results: Results | None = None
        self._watchdog = Watchdog()
        signal.signal(signal.SIGINT, self._on_interrupt)
        if not self._workers.are_our_processes:  # A thread and a fork do not mix.
            Watchdog().start(self._notice)
        self.loaded = LoadedPlayers(args.players)

    def run(
        self,
        notices: list[str],
        work: Callable[[Workers], None],
        results: Results,
        replay: Callable[[PlayerError | WorkerError], str],
    ) -> int:
        self._results = results
        for notice in notices:
            complain(notice)
        try:
            with self._progress, self._workers:
                work(self._workers)
        except KeyboardInterrupt:
            return self._end(has_finished=False)
        except (PlayerError, WorkerError) as error:
            complain(f"{error}\nReplay it: {replay(error)}")
            return FAILED
        return self._end(has_finished=True)

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        running = self._watchdog.running_player()
        if not running:
            raise KeyboardInterrupt
        # An exception would land in the player's code, which might swallow it.
        self._notice.last = running
        self._progress.__exit__()
        leave_now(self._end(has_finished=False))

    def _end(self, has_finished: bool) -> int:
        if self._notice.last and not has_finished:
            complain(f"stopped while {self._notice.last} was running")
        if not self._results:
            return INTERRUPTED
        report, lines, sheet = self._results()
        try:
            show_report(self._args, report, lines, sheet, stand_in_notices(self.loaded.entries))
        finally:  # Even if nobody is reading the report.
            files = excel_file(self._args.excel, sheet, sheet)
            status = write_files(files, self._args.force, has_finished)
        return status
