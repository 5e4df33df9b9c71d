"""The speed of a round, as a share of its speed in another checkout.

Usage, on Linux: python tests/benchmarks/against.py OTHER_CHECKOUT

The two run at once on one core, so that both meet the same conditions.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
RUNS = 5
COUNT_ROUNDS = """
import time, blackjack
start, runs = time.process_time(), 0
while time.process_time() < start + 1:
    blackjack.simulate(["basic"], blackjack.%s, 10_000, runs, raw=True)
    runs += 1
print(runs / (time.process_time() - start))
"""


def share(rules, other):
    command = [sys.executable, "-c", COUNT_ROUNDS % rules]
    both = [subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE) for home in (ROOT, other)]
    ours, theirs = (float(process.communicate()[0]) for process in both)
    return ours / theirs


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for rules in ("CASINO", "LAB"):
        shares = [share(rules, sys.argv[1]) for _ in range(RUNS)]
        print(f"{rules.lower():<8}{median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})")
