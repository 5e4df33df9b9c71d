"""Ending the program when a player's code would hold it up."""

import os
import threading
from contextlib import suppress
from typing import NoReturn

from ..players.hand_ins.temporary import remove_temporary_folders
from ..text.output import real_stream


def leave_if_threads_are_left(status: int) -> None:
    """A thread that a player has left might never end."""
    if sum(not thread.daemon for thread in threading.enumerate()) > 1:
        leave_now(status)


def leave_now(status: int) -> NoReturn:
    """End the program without waiting for any thread, and without leaving files behind."""
    remove_temporary_folders()
    for stream in (real_stream("stdout"), real_stream("stderr")):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)
