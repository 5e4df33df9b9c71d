"""A player plays in every command and function as it does in plain Python.

Each project draws to 14 if all is well. Each way of playing it is compared with the same way of
playing a bare player that draws to 14.
"""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import COMMAND, ENVIRONMENT
from student_projects import WORKING

SLOW = pytest.mark.slow


def player(limit="14", before="", after=""):
    return f"""import json, os, pickle, sys
from pathlib import Path
from blackjack import Action, Player
{before}
class Mine(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < {limit} else Action.STAND
{after}"""


AWKWARD = {
    "reads in play, with a fallback": {
        "player.py": player("(int(open('top.txt').read()) if os.path.exists('top.txt') else 21)"),
        "top.txt": "14",
    },
    "reads back what it saved": {
        "player.py": player(
            "self.top",
            after="    def __init__(self): self.top = 14; Path('top.txt').write_text('14')\n"
            "    def end_round(self, result): self.top = int(Path('top.txt').read_text())\n",
        ),
    },
    "saves its helper's class with a Pickler": {
        "player.py": player(
            before="import brain, io",
            after="    def end_round(self, _): pickle.Pickler(io.BytesIO()).dump(brain.Table())\n",
        ),
        "brain.py": "class Table: pass\n",
    },
    "saves its own class with NumPy": {
        "player.py": player(
            before="import io, numpy\nclass Table: pass",
            after="    def end_round(self, _): numpy.save(io.BytesIO(), numpy.array([Table()]))\n",
        ),
    },
    "loads its own class from a pickle": {
        "player.py": player(
            "self.table.top",
            "class Table: top = 14",
            "    def __init__(self): self.table = pickle.load(open('q.pkl', 'rb'))\n",
        ),
        "q.pkl": "cplayer\nTable\n(tR.",
    },
    "patches input while it imports": {
        "player.py": player(
            "old.TOP",
            "from unittest import mock\n"
            "with mock.patch('builtins.input', return_value='14'):\n    import old",
        ),
        "old.py": "TOP = int(input('Stand on? '))\n",
    },
    "installs a builtin": {
        "player.py": player("old.top()", "import builtins, old\nbuiltins.TOP = 14"),
        "old.py": "def top(): return TOP\n",
    },
    "trains in a pool": {
        "player.py": player(
            "self.top",
            "import multiprocessing, train\nfrom concurrent.futures import ProcessPoolExecutor",
            "    def __init__(self):\n"
            "        with ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as pool:\n"
            "            self.top = pool.submit(train.best).result()\n",
        ),
        "train.py": "import blackjack\ndef best(): return 14\n",
    },
    "changes its folder": {
        "player.py": player("int(open('top.txt').read())", "os.chdir('data')"),
        "data/top.txt": "14",
    },
    "is imported by its helper": {
        "player.py": player("helper.top(self)", "import helper"),
        "helper.py": "def top(one):\n    import player\n    return 14 / (type(one) is player.Mine)",
    },
    "has real streams and a main thread": {
        "player.py": player(
            "14 * sys.stdout.fileno() + sys.stdin.fileno()",
            "import signal\nsignal.signal(signal.SIGTERM, signal.SIG_DFL)",
        ),
    },
}
PROJECTS = {name: ("player.py", files) for name, files in AWKWARD.items()} | {
    project: (name if "." in name else f"players/{name}.py", files)
    for project, (name, files) in WORKING.items()
}

GAME = "game = Game(LAB, seed=1); game.add_player({}); game.play(60); print(game.scores[0][1:])"
FIGURES = "print(r.wins, r.ties)"
LAB_RULES = "--rules lab --seed 1"
# The project is in lab3/, and the program or the command runs beside that folder.
PROGRAMS = {
    "a Game": GAME.format("PlayerDirectory().create('PLAYER')"),
    "a copy": GAME.format("__import__('copy').deepcopy(PlayerDirectory().create('PLAYER'))"),
    "simulate()": f"r = simulate(['PLAYER'], LAB, 60, seed=1).players[0]; {FIGURES}",
    "an instance": f"one = PlayerDirectory().create('PLAYER')\n"
    f"r = simulate([one], LAB, 60, seed=1).players[0]; {FIGURES}",
    "a shared table": "r = simulate(['simple', 'PLAYER'], LAB, 60, seed=1, table=True).players[1]\n"
    + FIGURES,
}
COMMANDS = {
    "two jobs": f"simulate PLAYER --rounds 60 --jobs 2 --csv {LAB_RULES}",
    "evenings": f"evenings PLAYER --evenings 2 --rounds 30 --csv {LAB_RULES}",
    "players check": "players check PLAYER --rounds 60 --patience 30",
    "the arena": "tournament PLAYER simple --rules arena --rounds 60 --patience 30",
    "watch": f"watch PLAYER --plain --delay 0 --rounds 30 {LAB_RULES}",
    "the table": "--plain --players 2 --bots PLAYER --delay 0 --rounds 30 --seed 1",
}
QUICK = [(project, "a Game") for project in list(AWKWARD)[:3]]


def figures(name, files, command, within="."):
    """The numbers that a command prints, without those in the names of files."""
    with TemporaryDirectory() as top:
        for file, text in files.items():
            path = Path(top, "lab3", file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        command = [word.replace("PLAYER", f"lab3/{name}:name=a") for word in command]
        done = subprocess.run(
            command,
            cwd=Path(top, within),
            env=ENVIRONMENT,
            input="n\ny\n" * 30,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
    assert done.returncode == 0, done.stderr
    return re.findall(r"(?<![\w.])(?<!\w-)-?\d+(?:\.\d+)?\b", done.stdout)


def program(source):
    return [sys.executable, "-c", f"from blackjack import *\n{source}"]


def command_for(way):
    return program(PROGRAMS[way]) if way in PROGRAMS else [*COMMAND, *COMMANDS[way].split()]


@cache
def bare_figures(way):
    found = figures("player.py", {"player.py": player()}, command_for(way))
    assert found
    return found


@SLOW
@pytest.mark.parametrize("project", AWKWARD)
def test_the_project_is_sound_in_plain_python(project):
    command = program("import player\n" + GAME.format("player.Mine()"))
    assert figures(*PROJECTS[project], command, within="lab3") == bare_figures("a Game")


@pytest.mark.parametrize(
    ("project", "way"),
    [
        pytest.param(project, way, marks=[] if (project, way) in QUICK else SLOW)
        for way in PROGRAMS | COMMANDS
        for project in PROJECTS
        if (project, way) != ("chart", "the arena")  # On its turn to deal, a chart draws to 17.
    ],
)
def test_it_plays_as_in_plain_python(project, way):
    assert figures(*PROJECTS[project], command_for(way)) == bare_figures(way)
