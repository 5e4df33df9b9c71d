"""What a player's process is doing. Its parent can read this even when the process is stuck."""

import mmap
import os
import re
import time
from collections.abc import Iterable

from ...core.errors import is_engine_file
from ...text.files import is_players_own

SIZE = 65_536  # Of the file that both processes map into memory.
NOTE_START = 32  # Four numbers come first. After them, faulthandler writes its tracebacks.
CALL_START = 0  # When the player's code was called, or 0 while that is not running.
SECONDS = 1  # That it has spent playing.
ROUND = 2  # The latest that it was shown, or 0 while it is being loaded.
IS_WORKING = 3  # Whether there is work to interrupt.

SLOW = 0.5  # Seconds in one call, after which people are told whom they are waiting for.
CHECK_EVERY = 0.1
ALARM_DELAY = 0.2  # Seconds beyond the patience, after which faulthandler notes the line itself.


class Status:
    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, SIZE)
        self.numbers = memoryview(self._memory)[:NOTE_START].cast("d")

    @property
    def seconds_in_call(self) -> float:
        start = self.numbers[CALL_START]
        return time.perf_counter() - start if start else 0.0

    @property
    def round_number(self) -> int:
        return int(self.numbers[ROUND])

    @property
    def note(self) -> str:
        return self._memory[NOTE_START:].partition(b"\0")[0].decode("ascii", "replace")

    def clear_note(self) -> None:
        if self._memory[NOTE_START]:
            self._memory[NOTE_START:] = bytes(SIZE - NOTE_START)

    @property
    def has_crashed(self) -> bool:
        return "Fatal Python error" in self.note or "Windows fatal exception" in self.note

    @property
    def line(self) -> str:
        """Where the player was when the last traceback was noted."""
        last = re.split("Timeout|Fatal Python error|Windows fatal exception", self.note)[-1]
        lines = []
        for thread in last.replace("\r", "").split("\n\n"):
            calls = re.findall(r'File "(.*)", line (\d+)', thread)[::-1]
            lines.append(own_line((_unescaped(file), int(line)) for file, line in calls))
        return max(lines)


def own_line(calls: Iterable[tuple[str, int | None]]) -> str:
    """Given files and lines from the outermost, the last of a player's that the engine led to."""
    found, is_inside = "", False
    for file, line in calls:
        if is_engine_file(file):
            is_inside = True
        elif is_inside and is_players_own(file):
            found = f"{os.path.basename(file)}, line {line}"
    return found


def _unescaped(file: str) -> str:
    """faulthandler writes ë as \\xeb."""
    return re.sub(
        r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})", lambda m: chr(int(m[1][1:], 16)), file
    )
