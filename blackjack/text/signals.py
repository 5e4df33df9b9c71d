"""Ending by a signal without leaving processes or temporary folders behind."""

import os
import signal
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from ..core.errors import Leave

RETRY_SECONDS = 0.05


class Signalled(Leave, SystemExit):
    """It ends any program, and is never taken for a player's own `sys.exit()`."""

    def __init__(self, number: int) -> None:
        self.status = self.code = 128 + number


def _end(number: int, frame: FrameType | None) -> None:
    callers = [caller.f_code for caller, _ in walk_stack(frame)]
    if weakref.finalize.__call__.__code__ in callers:  # A folder or a process must go whole.
        _send_again(number)
        return
    sys.unraisablehook = _on_ignored_error
    raise Signalled(number)


def _on_ignored_error(ignored: "sys.UnraisableHookArgs") -> None:
    """Python ignores what is raised in a `__del__` or in a weak reference's callback."""
    if isinstance(ignored.exc_value, Signalled):
        _send_again(ignored.exc_value.status - 128)
    else:
        sys.__unraisablehook__(ignored)


def _send_again(number: int) -> None:
    again = threading.Timer(RETRY_SECONDS, os.kill, [os.getpid(), number])
    again.daemon = True
    again.start()


@contextmanager
def signals_end_tidily() -> Iterator[None]:
    """Meanwhile, SIGTERM and SIGHUP raise SystemExit, so that every `finally` runs."""
    numbers, hook = [], sys.unraisablehook
    if threading.current_thread() is threading.main_thread():
        known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, _end)
    try:
        yield
    finally:
        if sys.unraisablehook is _on_ignored_error:
            sys.unraisablehook = hook
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
