"""The standard streams that a player is given."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from ..text.output import REAL_STREAMS, real_stream
from ..text.width import printable


class NoKeyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("a player cannot use input(): all that it may know is in its view")

    readline = read


class _ConsoleOrPipe(io.FileIO):
    def write(self, data: Any) -> int:
        # A Windows console needs another kind of file than a pipe does. `open` picks the right
        # one, and it is asked each time because we point the descriptor at both in turn.
        with open(self.fileno(), "wb", closefd=False) as file:
            return file.write(data)


def stream_to(descriptor: int) -> io.TextIOWrapper:
    """It keeps nothing back, and closing it leaves the descriptor open."""
    file = _ConsoleOrPipe(descriptor, "w", closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)


OUTPUT_BYTES = 10_000
KEPT_LINES = 20

_lent: list[int] = []  # The descriptor behind the players' streams, once there is one.


def give_players_own_streams(is_for_results: bool = False, has_keyboard: bool = False) -> None:
    """From now on, players print to standard error.

    Where standard output `is_for_results`, so do their subprocesses and our workers.
    """
    if REAL_STREAMS:
        return
    REAL_STREAMS.update(stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr)
    if not has_keyboard:
        sys.stdin = NoKeyboard()
    with suppress(AttributeError, OSError, ValueError):  # IDLE's streams have no file behind them.
        _lent.append(os.dup(sys.stderr.fileno()))
        if is_for_results:
            sys.stdout.flush()
            ours = os.fdopen(os.dup(sys.stdout.fileno()), "wb", closefd=False)
            REAL_STREAMS["stdout"] = io.TextIOWrapper(ours, sys.stdout.encoding, "replace")
            os.dup2(2, 1)
        sys.stdout, sys.stderr = stream_to(_lent[0]), stream_to(_lent[0])


@contextmanager
def players_prints_held_back() -> Iterator[None]:
    """Keep what players print off the curses screen, and show the last of it afterwards."""
    printed = bytearray()

    def collect() -> None:
        while more := os.read(source, 65536):
            printed[:] = (printed + more)[-OUTPUT_BYTES:]
        os.close(source)

    source, sink = os.pipe()
    collector = threading.Thread(target=collect, daemon=True)
    collector.start()
    errors = os.dup(2)
    for descriptor in (2, *_lent):
        os.dup2(sink, descriptor)
    os.close(sink)
    try:
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
        with open(os.devnull, "wb") as nowhere:
            for descriptor in _lent:  # A stuck player may still be printing.
                os.dup2(nowhere.fileno(), descriptor)
        collector.join(1)
        lines = printed.decode(errors="replace").splitlines()[-KEPT_LINES:]
        if lines:
            with suppress(OSError):
                print(
                    "Last printed by players:",
                    *map(printable, lines),
                    sep="\n  ",
                    file=real_stream("stderr"),
                )
