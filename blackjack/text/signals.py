"""Ending by a signal without leaving processes or temporary folders behind."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from ..core.errors import Leave


class Signalled(Leave, SystemExit):
    """It ends any program, and is never taken for a player's own `sys.exit()`."""

    def __init__(self, number: int) -> None:
        self.status = self.code = 128 + number


def _end(number: int, frame: FrameType | None) -> NoReturn:
    raise Signalled(number)


@contextmanager
def signals_end_tidily() -> Iterator[None]:
    """Meanwhile, SIGTERM and SIGHUP raise SystemExit, so that every `finally` runs."""
    numbers = []
    if threading.current_thread() is threading.main_thread():
        known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, _end)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
