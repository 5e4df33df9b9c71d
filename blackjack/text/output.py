"""Printing for terminals and pipes that may lack suits or colour."""

import io
import locale
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from .width import is_utf8, printable, to_ascii, without_symbols


def is_terminal(stream: TextIO) -> bool:
    try:
        descriptor = stream.fileno()
    except (AttributeError, OSError, ValueError):  # IDLE's streams have no file behind them.
        return False
    if sys.platform == "win32":  # There, isatty is true of NUL too.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def prepare_streams() -> None:
    """No name may stop a report. Windows would write files in a code page that lacks most names."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def say(lines: Iterable[str]) -> None:
    text = "\n".join(lines)
    if not _has_symbols():  # After a figure, +/- takes the blanks' cells too, so columns hold.
        text = to_ascii(re.sub(r"(?<=[\d%]) ± |±", "+/-", text))
    elif is_linux_console() and is_terminal(sys.stdout):
        text = without_symbols(text)
    print(text, flush=True)


def is_linux_console() -> bool:
    return os.environ.get("TERM", "").partition("-")[0] == "linux"


def say_data(text: str) -> None:
    """Print for another program, with every symbol as it is. A file or a pipe always gets UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not is_terminal(sys.stdout):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(text, flush=True)


def _has_symbols() -> bool:
    encodings = [getattr(sys.stdout, "encoding", None) or "utf-8"]
    if sys.platform != "win32":  # With LC_ALL=C, only the locale admits to being ASCII.
        encodings.append(locale.nl_langinfo(locale.CODESET))
    return all(map(is_utf8, encodings))


def has_colour() -> bool:
    if os.environ.get("NO_COLOR") or not is_terminal(sys.stdout):
        return False
    if sys.platform == "win32":
        # Windows Terminal knows the codes; the old console may not.
        return "WT_SESSION" in os.environ
    return os.environ.get("TERM") != "dumb"


def complain(message: str) -> None:
    """Print an error or a notice on standard error."""
    with suppress(OSError):
        lines = map(printable, message.splitlines())
        print("blackjack:", "\n".join(lines), file=sys.stderr, flush=True)
