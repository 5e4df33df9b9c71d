"""Time to the first screen, beside a bare curses program. Both run with `python -S`.

Usage: python tests/benchmarks/startup.py
"""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
BARE = "import curses; curses.wrapper(lambda w: (w.addstr('Dealer'), w.getch()))"
RUNS = 31


def seconds_to_first_screen(*arguments):
    master, slave = os.openpty()
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-S", *arguments],
        stdin=slave,
        stdout=slave,
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm-256color"},
    )
    os.close(slave)
    output = b""
    while b"Dealer" not in output:
        output += os.read(master, 4096)
    seconds = time.perf_counter() - start
    process.kill()
    process.wait()
    os.close(master)
    return seconds


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "blackjack", quiet=1)  # As it is after the first run.
    pairs = [
        (seconds_to_first_screen("-c", BARE), seconds_to_first_screen("-m", "blackjack"))
        for _ in range(RUNS)
    ]
    bare, game = (1000 * median(times) for times in zip(*pairs, strict=True))
    ratio = median(game / bare for bare, game in pairs)
    print(f"bare curses {bare:.0f} ms, blackjack {game:.0f} ms: {ratio:.1f} times")
