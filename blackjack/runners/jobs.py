"""A tournament's jobs, each in a process with fresh copies. That is no sandbox."""

import re
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..core.errors import ProcessEnded
from ..players.hand_ins.temporary import PREFIX, stopping_if_full
from ..players.process.processes import Processes
from ..players.process.status import CHECK_EVERY
from ..text.signals import signals_end_tidily
from .pool import usable_cores
from .supervisor import COPY, Fault, Job, Observed, supervise

KEPT_CHARACTERS = 2000  # Of the start of a job's output, and as many of its end.


class Output(NamedTuple):
    text: str = ""  # Its start and its end.
    size: int = 0  # Of all of it, in characters.
    observed: Observed = Observed()


class Finished(NamedTuple):
    job: int
    result: Any  # What the job returned, or a Fault.
    output: Output


def run_jobs(
    jobs: Sequence[Job], at_once: int, patience: float, are_heats: bool = False
) -> Generator[Finished, None, None]:
    """Yield each job as it ends. A heat's process holds only the table, and so has no limits."""
    waiting, running = list(enumerate(jobs))[::-1], dict[int, _RunningJob]()
    with ExitStack() as undo:
        undo.enter_context(signals_end_tidily())
        undo.enter_context(stopping_if_full())
        while waiting or running:
            # More processes than cores would make quick entries look slow.
            while waiting and len(running) < min(at_once, usable_cores()):
                number, job = waiting.pop()
                running[number] = _RunningJob(is_heat=are_heats)
                undo.callback(running[number].clear_away)
                running[number].start(job, patience)
            ready = wait([one.process.answers for one in running.values()], CHECK_EVERY)
            for number, one in list(running.items()):
                if one.process.answers in ready:
                    yield Finished(number, *running.pop(number).result())


class _RunningJob:
    def __init__(self, is_heat: bool) -> None:
        self._is_heat = is_heat
        self._scratch = TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name).resolve()
        self._undo = ExitStack()
        self._undo.callback(self._scratch.cleanup)
        self._head = self._tail = ""
        self._size = 0

    def start(self, job: Job, patience: float) -> None:
        processes = Processes(
            on_output=self._keep_output,
            has_keyboard=False,
            patience=None if self._is_heat else patience,
            is_limited=not self._is_heat,
        )
        self.process = self._undo.enter_context(processes).start("the table")
        self.process.send(supervise, job, self._folder, patience)

    def _keep_output(self, more: str) -> None:
        room = KEPT_CHARACTERS - len(self._head)
        self._head += more[:room]
        self._tail = (self._tail + more[room:])[-KEPT_CHARACTERS:]
        self._size += len(more)

    def result(self) -> tuple[Any, Output]:
        try:
            result, observed = self.process.receive()
        except ProcessEnded as error:
            if self._is_heat:  # No entry runs there, so none can be blamed.
                raise
            result, observed = Fault.of_ending(error), Observed()
        self.clear_away()
        if isinstance(result, Fault):
            message, details = map(self._without_our_folder, (result.message, result.details))
            result = result._replace(message=message, details=details)
        cut = "\n[...]\n" if self._size > 2 * KEPT_CHARACTERS else ""
        text = self._without_our_folder(self._head + cut + self._tail)
        return result, Output(text, self._size, observed)

    def _without_our_folder(self, text: str) -> str:
        """Where an entry's files were copied to is nothing to its author."""
        copy = re.escape(str(self._folder / COPY))
        return re.sub(rf"{copy}\d+[/\\][^/\\\n]+[/\\]", "", text)

    def clear_away(self) -> None:
        self._undo.close()
        vars(self).pop("process", None)  # A class may be larger than the limit on open files.
