"""What `simulate` and `evenings` share: progress, Ctrl-C, and a command that replays a fault."""

import argparse
from collections.abc import Callable
from typing import Any

from ..core.errors import PlayerError
from ..players.entry import file_notices
from ..players.lookup import LoadedPlayers
from ..players.process.processes import Processes
from ..runners.pool import Workers
from ..runners.stuck_notice import StuckNotice
from ..runners.worker import WorkerError
from ..simulation.formats import Sheet
from ..text.output import complain
from ..text.progress import Progress
from . import FAILED
from .report import check_may_write, excel_file, show_report, write_files

Results = Callable[[], tuple[Any, list[str], Sheet]]  # The report so far, its lines and its rows.


class LongRun:
    """Use it in a `with`, which ends the players' processes."""

    def __init__(self, doing: str, args: argparse.Namespace) -> None:
        check_may_write([args.excel], args.force)
        self._args = args
        self._notice = StuckNotice()
        self._progress = Progress(doing)
        has_keyboard = args.jobs == 1  # For a debugger.
        self._processes = Processes(
            prints_to_stderr=True, has_keyboard=has_keyboard, on_wait=self._notice
        )

    def __enter__(self) -> "LongRun":
        return self

    def __exit__(self, *error: object) -> None:
        self._processes.end_all()

    def load(self) -> LoadedPlayers:
        return LoadedPlayers(self._args.players, self._processes, will_be_remade=True)

    def run(
        self,
        loaded: LoadedPlayers,
        notices: list[str],
        work: Callable[[Workers], None],
        results: Results,
        replay: Callable[[PlayerError | WorkerError], str],
    ) -> int:
        for notice in notices:
            complain(notice)
        has_finished = False
        workers = Workers(self._args.jobs, None, self._progress, self._processes)
        try:
            with self._progress, workers:
                work(workers)
            has_finished = True
        except KeyboardInterrupt:
            if self._notice.last:
                complain(f"stopped while {self._notice.last} was running")
        except (PlayerError, WorkerError) as error:
            complain(f"{error}\nReplay it: {replay(error)}")
            return FAILED
        report, lines, sheet = results()
        try:
            show_report(self._args, report, lines, sheet, file_notices(loaded.entries))
        finally:  # Even if nobody is reading the report.
            files = excel_file(self._args.excel, sheet, sheet)
            status = write_files(files, self._args.force, has_finished)
        return status
