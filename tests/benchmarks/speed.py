"""The speed of `odds` and `simulate`, as ratios to a bare blackjack loop in the same run.

Usage, on Linux: python tests/benchmarks/speed.py [PLAYER...] [--peer PATH/TO/blackjack-simulator]

The baseline is baseline.py, beside this file. The peer is the command of the npm package
@blackjacktrainer/blackjack-simulator. Whole commands are measured, start-up included.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import harmonic_mean, median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
BASELINE = Path(__file__).with_name("baseline.py")
BLACKJACK = [sys.executable, "-m", "blackjack"]
ROUNDS = 300_000
PLAYERS = ["basic", "hilo", "hilo:spread=12,deviations=i18", "zen", "ko", "hiopt1", "hiopt2"]
PLAYERS += ["omega2", "simple", "random"]
PRECISION = 0.0001
SIMULATE = [*BLACKJACK, "simulate", "--rules", "casino", "--seed", "1", "--rounds", str(ROUNDS)]
PEER_RULES = "--deck-count 6 --hit-soft17 false --player-strategy basic-strategy"
ODDS = ["odds --rules casino", "odds --solve --rules casino", "odds --solve"]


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
    megabytes = usage.ru_maxrss / 1024
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def beside_baseline(command, **environment):
    """Return a command's cost, and the same in baseline rounds.

    A shared machine's speed can halve from one second to the next. So the two take turns on one
    core for as long as the command runs, and meet the same conditions.
    """
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    speeds = []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(cost_of, command, **environment)
        while not speeds or not running.done():
            output = subprocess.check_output([sys.executable, BASELINE, "200000"])
            speeds.append(float(output.split()[-1]))
    os.sched_setaffinity(0, cores)
    return running.result(), running.result().cpu * harmonic_mean(speeds)


def show(name, figures, unit):
    print(f"{name:<32}{median(figures):6.2f} ({min(figures):.2f} to {max(figures):.2f}) {unit}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--peer", type=os.path.abspath)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("players", nargs="*", help="measure only these")
    args = parser.parse_args()

    def measure(command, **environment):
        runs = [beside_baseline(command, **environment) for _ in range(args.runs)]
        return zip(*runs, strict=True)

    for player in args.players or PLAYERS:
        report = json.loads(subprocess.check_output([*SIMULATE, player, "--json"], cwd=ROOT))
        interval = report["luck_removed"]["players"][0]["ci95"]
        fall = (report["players"][0]["ci95"] / interval) ** 2
        costs, rounds = measure([*SIMULATE, player, "--jobs", "1"])
        usage = f"{max(cost.megabytes for cost in costs):.0f} MB"
        show(f"simulate {player}", [ROUNDS / r for r in rounds], f"of its speed; {usage}")
        unit = f"times as soon to an answer; the variance falls {fall:.0f} times"
        show("", [fall * ROUNDS / r for r in rounds], unit)
        seconds = [cost.cpu * (interval / PRECISION) ** 2 for cost in costs]
        show("", seconds, f"CPU seconds to an interval of {PRECISION:.2%}")
    if args.players:
        return

    for arguments in ODDS:
        costs, rounds = measure([*BLACKJACK, *arguments.split()])
        usage = f"{median(c.cpu for c in costs):.1f} s, {max(c.megabytes for c in costs):.0f} MB"
        show(arguments, [r / 1e6 for r in rounds], f"M baseline rounds; {usage}")

    for player in ("basic", "hilo"):
        _, rounds = measure([*SIMULATE, player, "--jobs", "1", "--raw"])
        show(f"simulate {player} --raw", [ROUNDS / r for r in rounds], "of the baseline's speed")

    if args.peer:
        peer = [args.peer, "simulate", "--hands", str(5 * ROUNDS), *PEER_RULES.split()]
        _, rounds = measure(peer, CORES="1")
        show("npm blackjack-simulator", [5 * ROUNDS / r for r in rounds], "of the baseline's speed")

    speedups, ceilings = [], []
    for _ in range(args.runs):
        one_job, two_jobs = ([*SIMULATE, "basic", "--jobs", jobs] for jobs in "12")
        alone = cost_of(one_job).wall
        speedups.append(alone / cost_of(two_jobs).wall)
        with ThreadPoolExecutor(2) as threads:
            ceilings.append(sum(alone / cost.wall for cost in threads.map(cost_of, [one_job] * 2)))
    show("two jobs against one", speedups, "times as fast")
    show("two separate runs at once", ceilings, "times as fast: all that this machine can give")


if __name__ == "__main__":
    main()
