"""The speed of `odds` and `simulate`, as ratios to a bare blackjack loop run in between.

Usage: python tests/benchmarks/speed.py BASELINE.py [--peer PATH/TO/blackjack-simulator]

The baseline is a script that takes a number of rounds and prints, on its last line, the rounds
that it plays per CPU second. The peer is the command of the npm package
@blackjacktrainer/blackjack-simulator. Whole commands are measured, start-up included.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
BLACKJACK = [sys.executable, "-m", "blackjack"]
ROUNDS = 1_000_000
SIMULATE = [*BLACKJACK, "simulate", "--rules", "casino", "--seed", "1", "--rounds", str(ROUNDS)]
PEER_RULES = "--deck-count 6 --hit-soft17 false --player-strategy basic-strategy"
ODDS_BUDGETS = {"odds --rules casino": 5, "odds --solve --rules casino": 15, "odds --solve": 0.5}


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(command, **environment):
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, cwd=ROOT, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def baseline_speed(path):
    return float(subprocess.check_output([sys.executable, path, str(ROUNDS)]).split()[-1])


def show(name, figures, unit):
    print(f"{name:<32}{median(figures):6.2f} ({min(figures):.2f} to {max(figures):.2f}) {unit}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("baseline")
    parser.add_argument("--peer", type=os.path.abspath)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    speeds = [baseline_speed(args.baseline)]

    def measure(command, **environment):
        """For each run, its cost in baseline rounds by the baseline's speed before and after."""
        for _ in range(args.runs):
            cost = cost_of(command, **environment)
            speeds.append(baseline_speed(args.baseline))
            yield cost.cpu * (speeds[-2] + speeds[-1]) / 2, cost

    for arguments, budget in ODDS_BUDGETS.items():
        rounds, costs = zip(*measure([*BLACKJACK, *arguments.split()]), strict=True)
        usage = f"{median(c.cpu for c in costs):.1f} s, {max(c.megabytes for c in costs):.0f} MB"
        show(arguments, [r / 1e6 for r in rounds], f"M baseline rounds (at most {budget}); {usage}")

    for player in ("basic", "hilo"):
        ratios = [ROUNDS / rounds for rounds, _ in measure([*SIMULATE, player, "--jobs", "1"])]
        show(f"simulate {player} --jobs 1", ratios, "of the baseline's speed")
    if args.peer:
        peer = [args.peer, "simulate", "--hands", str(5 * ROUNDS), *PEER_RULES.split()]
        ratios = [5 * ROUNDS / rounds for rounds, _ in measure(peer, CORES="1")]
        show("npm blackjack-simulator", ratios, "of the baseline's speed")

    walls = [
        [cost_of([*SIMULATE, "basic", "--jobs", j]).wall for j in "12"] for _ in range(args.runs)
    ]
    show("two jobs against one", [one / two for one, two in walls], "times as fast")
    show("the baseline", [speed / 1e6 for speed in speeds], "M rounds per CPU second")


if __name__ == "__main__":
    main()
