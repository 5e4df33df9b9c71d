"""Ending by a signal without leaving processes or temporary folders behind."""

import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType
from typing import Any, NoReturn

from ..core.errors import Leave


class Signalled(Leave, SystemExit):
    """It ends any program, and is never taken for a player's own `sys.exit()`."""

    def __init__(self, number: int) -> None:
        self.status = self.code = 128 + number


def _end(number: int, frame: FrameType | None) -> NoReturn:
    raise Signalled(number)


@contextmanager
def _handling(names: list[str], handler: Any, is_only_if_unset: bool) -> Iterator[None]:
    before = {}
    if threading.current_thread() is threading.main_thread():
        for number in [getattr(signal, name) for name in names if hasattr(signal, name)]:
            if signal.getsignal(number) == signal.SIG_DFL or not is_only_if_unset:
                before[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number in before:
            signal.signal(number, before[number])


@contextmanager
def signals_end_tidily() -> Iterator[None]:
    """Meanwhile, SIGTERM and SIGHUP raise SystemExit, so that every `finally` runs."""
    with _handling(["SIGTERM", "SIGHUP"], _end, is_only_if_unset=True):
        yield


def signals_ignored() -> AbstractContextManager[None]:
    return _handling(["SIGINT", "SIGTERM", "SIGHUP"], signal.SIG_IGN, is_only_if_unset=False)
