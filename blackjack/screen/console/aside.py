"""Keep computer players' `print` off the curses screen, and show the last of it afterwards."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from ...text.width import printable

KEPT_CHARACTERS = 10_000
KEPT_LINES = 20


class _Aside(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.text = ""
        self.let_through: threading.Thread | None = None

    def write(self, text: str) -> int:
        if threading.current_thread() is self.let_through:
            return self.stream.write(text)
        self.text = (self.text + text)[-KEPT_CHARACTERS:]
        return len(text)

    def flush(self) -> None:
        if threading.current_thread() is self.let_through:
            self.stream.flush()


@contextmanager
def prints_set_aside() -> Iterator[None]:
    streams = sys.stdin, sys.stdout, sys.stderr
    threads = threading.active_count()
    out, err = _Aside(sys.stdout), _Aside(sys.stderr)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), out, err  # `input` must not take our keys.
    try:
        yield
    finally:
        if threading.active_count() > threads:  # A stuck player may still be printing.
            out.let_through = err.let_through = threading.current_thread()
        else:
            sys.stdin, sys.stdout, sys.stderr = streams
        for aside in (out, err):
            if lines := aside.text.splitlines()[-KEPT_LINES:]:
                print(
                    "Last printed by players:", *map(printable, lines), sep="\n  ", file=sys.stderr
                )
