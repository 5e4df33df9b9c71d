"""What a process for each player costs: time on the clock, as a share of that in another checkout.

Usage: python tests/benchmarks/own_process.py OTHER_CHECKOUT

The two take turns, so that both meet the same conditions.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
RUNS = 5
PLAYER = """from blackjack import Action, Player, value
class Mine(Player):
    def decide(self, view):
        limit = 13 if 2 <= value(view.dealer_up) <= 6 else {}
        return Action.HIT if view.hand.total < limit else Action.STAND
"""
GAME = """from blackjack import *
from players.p0 import Mine
game = Game(seed=1)
game.add_player({})
game.play(20_000)"""
CASES = {
    "simulate": "simulate p0 --seed 1",
    "simulate, 200,000 rounds": "simulate p0 --seed 1 --rounds 200k",
    "simulate --raw": "simulate p0 --seed 1 --raw",
    "evenings": "evenings p0 --seed 1",
    "tournament of eight": "tournament",
    "arena of eight": "tournament --rules arena",
    "simulate, in an arena of eight": "simulate p0 p1 p2 p3 p4 p5 p6 p7 --rules arena --rounds 10k",
    "Game, created": ["-c", GAME.format("PlayerDirectory().create('p0')")],
    "Game, imported": ["-c", GAME.format("Mine()")],
    "first screen": "--plain --no-save",
}


def seconds(case, checkout, folder):
    words = case if isinstance(case, list) else ["-m", "blackjack", *case.split()]
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *words],
        cwd=folder,
        env=environment,
        input=b"",
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    other = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder:
        Path(folder, "players").mkdir()
        for number in range(8):
            Path(folder, "players", f"p{number}.py").write_text(PLAYER.format(12 + number))
        for name, case in CASES.items():
            pairs = [[seconds(case, one, folder) for one in (ROOT, other)] for _ in range(RUNS)]
            share = median(ours / theirs for ours, theirs in pairs)
            print(f"{name:<32}{share:.2f}, of {median(theirs for _, theirs in pairs):.2f} s")
