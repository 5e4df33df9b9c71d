"""What many tests share: scripted players, stacked rounds, and the command line."""

import json
import os
import re
import subprocess
import sys
from math import sqrt
from pathlib import Path

from blackjack import Action, Game, Player
from blackjack.core.standings import ranked
from blackjack.players.hand_ins.unzip import Unzipper
from blackjack.players.lookup import look_up
from blackjack.screen.scene import TableScene
from blackjack.screen.standings import standings_cells
from blackjack.strategy.exact import score_chart
from blackjack.text.cards import parse_cards

ROOT = Path(__file__).parent.parent
CHARTS = ROOT / "tests" / "strategy" / "charts" / "files"
ACCIDENTS = ROOT / "tests" / "runners" / "accidents"
REFERENCE = json.loads((ROOT / "tests" / "reference.json").read_text())
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
ENVIRONMENT["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
ENVIRONMENT["PYTHONDONTWRITEBYTECODE"] = ""  # Or hundreds of runs would each compile the package.
COMMAND = [sys.executable, "-m", "blackjack"]

UNZIPPER = Unzipper()
MOVES = dict(zip("hsdpr", Action, strict=True))


def cards(text):
    return parse_cards(text, need_suits=False)


def stacked(text):
    """Cards by rank alone, taking the suits in turn so that one deck can supply them."""
    deck = []
    for rank in cards(text):
        deck.append(rank % 13 + 13 * (sum(card % 13 == rank % 13 for card in deck) % 4))
    return deck


class Scripted(Player):
    """Makes the moves given (h, s, d, p, r), then stands, and keeps all that it is told."""

    def __init__(self, moves="", bet=1, insures=False):
        self.moves, self.units, self.insures = list(moves), bet, insures
        self.views, self.received, self.results, self.offers = [], [], [], 0

    def decide(self, view):
        self.views.append(view)
        return MOVES[self.moves.pop(0)] if self.moves else Action.STAND

    def bet(self, view):
        return self.units

    def insure(self, view):
        self.offers += 1
        return self.insures

    def card_received(self, card):
        self.received.append(card)

    def end_round(self, result):
        self.results.append(result)


class Greedy(Player):
    def decide(self, view):
        return Action.HIT


def seated(rules, *players, seed=1, deck=""):
    game = Game(rules, seed, stacked(deck))
    for player in players:
        game.add_player(player)
    return game


def one_round(rules, deck, *players):
    """Play a round, and return the table as it ends. The deck is in the order of the deal."""
    game = seated(rules, *players, deck=deck)
    game.play(1)
    return game.look()


def outcomes(seat):
    return "".join(hand.outcome.value for hand in seat.hands)


def exact_return(chart, rules):
    return score_chart(chart.under(rules), rules).return_per_round


def scenes(game, rounds=1):
    """Play, and return what would be drawn at each event."""
    shown = []

    def keep(event):
        if hasattr(event, "table"):
            scores = game.scores

            def panel(box):
                return standings_cells(box, "Round 1", ranked(scores), game.rules.betting)

            shown.append(TableScene(event.table, game.rules, scores, panel))

    game.subscribe(keep)
    game.play(rounds)
    return shown


def paint(cells, columns, rows):
    lines = [" " * columns] * rows
    for column, row, text, *_ in cells:
        lines[row] = lines[row][:column] + text + lines[row][column + len(text) :]
    return lines


def closing(output):
    """The last closing score: for each name, its place, wins, losses, ties and net."""
    rows = re.findall(
        r"(?m)^(\d+) +(.+?) +(\d+) +(\d+) +(\d+) +([-+][\d.]+)†?( +[-+\d.]+){0,3}\r?$",
        output.rpartition("Score after")[2],
    )
    return {name: [float(number) for number in (place, *rest)] for place, name, *rest, _ in rows}


def run(*arguments, typed="", cwd=ROOT, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=ENVIRONMENT | environment,
        timeout=120,
    )


def started_by(method):
    """A command like COMMAND, whose workers start as they do on another system."""
    start = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    return [sys.executable, "-c", f"{start}; import blackjack.cli; blackjack.cli.main()"]


def run_json(*arguments, **options):
    result = run(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def assert_refused(result, *words):
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    for word in words:
        assert word in line


def assert_share(count, trials, chance):
    assert abs(count / trials - chance) <= 4 * sqrt(chance * (1 - chance) / trials)


def write_player(path, body, extra=""):
    """A player file whose `decide` has this body, on line 5."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        "import os, random, sys, time\nfrom blackjack import Action, Player\n"
        f"class Mine(Player):\n    def decide(self, view):\n        {body}\n{extra}\n",
        encoding="utf-8",
    )
    return path


def mean_and_error(text):
    """A reference's "71.4 ± 1.0", with its 95% interval turned into a standard error."""
    mean, _, interval = str(text).partition(" ± ")
    return float(mean), float(interval or 0) / 1.96


def has_picture(rows, picture):
    return any(
        all(
            row[column : column + len(line)] == line
            for row, line in zip(rows[top:], picture, strict=False)
        )
        for top in range(len(rows) - len(picture) + 1)
        for column in range(len(rows[0]))
    )


def create_player(spec, within=Path()):
    return look_up(spec, UNZIPPER, within).make()


def saved_games():
    """The files in the state folder, latest first."""
    files = Path(os.environ["XDG_STATE_HOME"], "blackjack").glob("game-*.json")
    return sorted(files, key=lambda file: -file.stat().st_mtime_ns)


def save(saver, match):
    saver.remember(match)
    return saver.write()
