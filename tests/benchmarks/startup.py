"""The CPU for the first screen, beside a bare curses program, and the time that a key takes.

Usage: python tests/benchmarks/startup.py
"""

import compileall
import fcntl
import os
import resource
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
BARE = "import curses; curses.wrapper(lambda w: (w.addstr('Dealer'), w.getch()))"
RUNS = 31
STATE = TemporaryDirectory()


@contextmanager
def in_terminal(columns, rows, *arguments):
    master, slave = os.openpty()
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
    process = subprocess.Popen(
        [sys.executable, "-S", *arguments],
        stdin=slave,
        stdout=slave,
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm-256color", "XDG_STATE_HOME": STATE.name},
    )
    os.close(slave)
    yield master
    process.kill()
    process.wait()
    os.close(master)


def cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds_to_first_screen(*arguments):
    output, before = b"", cpu_of_children()
    with in_terminal(80, 24, *arguments) as terminal:
        while b"Dealer" not in output:
            output += os.read(terminal, 4096)
    return cpu_of_children() - before


def seconds_to_last_byte(terminal, key, silence):
    start = end = time.perf_counter()
    os.write(terminal, key)
    while select.select([terminal], [], [], silence)[0]:
        os.read(terminal, 65536)
        end = time.perf_counter()
    return end - start


def seconds_for_each_key(seed, first_keys):
    """Six people pass, with two keys in turn: a repeat would wait to be told from a hold."""
    with in_terminal(200, 50, "-m", "blackjack", "--seed", str(seed)) as terminal:
        seconds_to_last_byte(terminal, b"", 1)
        seconds_to_last_byte(terminal, first_keys, 0.4)
        return [seconds_to_last_byte(terminal, key, 0.4) for key in [b"n", b"s"] * 3]


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "blackjack", quiet=1)  # As it is after the first run.
    pairs = [
        (seconds_to_first_screen("-c", BARE), seconds_to_first_screen("-m", "blackjack"))
        for _ in range(RUNS)
    ]
    bare, game = (1000 * median(times) for times in zip(*pairs, strict=True))
    ratio = median(game / bare for bare, game in pairs)
    print(f"bare curses {bare:.0f} ms, blackjack {game:.0f} ms: {ratio:.1f} times")
    for table, first_keys in {"the columns": b"", "the large table": b"z"}.items():
        keys = [1000 * one for seed in range(5) for one in seconds_for_each_key(seed, first_keys)]
        print(f"a key at 200x50, {table}: {median(keys):.0f} ms, and {max(keys):.0f} at the most")
