"""The players' processes of one run."""

from typing import Any
from weakref import WeakSet

from .parent import Options, PlayerProcess


class Processes:
    """Use it in a `with`, which ends them all."""

    def __init__(self, **options: Any) -> None:
        self._options = Options(**options)
        self._in_use: WeakSet[PlayerProcess] = WeakSet()
        self._spares: list[PlayerProcess] = []

    def start(self, name: str) -> PlayerProcess:
        """It returns at once, while Python is still starting."""
        process = self._spares.pop(0) if self._spares else PlayerProcess(self._options)
        process.name = name
        self._in_use.add(process)
        return process

    def start_spares(self, count: int) -> None:
        """For later calls of `start`, so that Python gets ready while other work is done."""
        for _ in range(count):
            self._spares.append(PlayerProcess(self._options))

    def end_those_in_use(self) -> None:
        in_use = list(self._in_use)
        try:
            for process in in_use:
                process.ask_to_end()
            for process in in_use:
                process.end()
        finally:  # A second Ctrl-C does not wait.
            for process in in_use:
                process.kill()

    def end_all(self) -> None:
        while self._spares:
            self._spares.pop().kill()
        self.end_those_in_use()

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, *error: object) -> None:
        self.end_all()
