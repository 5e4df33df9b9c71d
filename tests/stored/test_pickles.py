"""Pickles from releases 1.5 and 1.6 hold the path that a player's file then had."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ENVIRONMENT

from blackjack import LAB, PlayerDirectory, simulate, tournament

STORED = Path(__file__).parent / "learner"
pytestmark = pytest.mark.parametrize("release", ["1.5", "1.6"])


@pytest.fixture(autouse=True)
def moved(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path / "players")
    monkeypatch.chdir(tmp_path)


def program(source, folder="."):
    command = [sys.executable, "-c", f"import pickle\n{source}"]
    return subprocess.check_output(command, cwd=folder, env=ENVIRONMENT, text=True, timeout=60)


def test_a_player_opens_its_own(release):
    learner = PlayerDirectory().create("learner", file=f"memory-{release}.pkl")
    assert learner.is_whole()
    trained = PlayerDirectory().create("learner")
    trained.train()
    ours, theirs = simulate([learner, trained], LAB, 50, seed=1, raw=True).players
    assert ours.wins == theirs.wins > 0


@pytest.mark.slow
def test_it_opens_on_the_teachers_machine(release):
    report = tournament([f"learner:file=memory-{release}.pkl"], rounds=50)
    assert (len(report.ranking), report.disqualified) == (1, [])


@pytest.mark.parametrize("folder", [".", "players"])
@pytest.mark.slow
def test_a_program_opens_a_pickled_player(release, folder):
    file = Path("players", f"player-{release}.pkl").resolve()
    source = f"""from blackjack import make_view
learner = pickle.load(open({str(file)!r}, 'rb'))
print(learner.is_whole(), learner.decide(make_view('10 4', 'K')))
open({str(file)!r}, 'wb').write(pickle.dumps(learner))"""
    assert program(source, folder) == "True Action.STAND\n"
    assert program(source, folder) == "True Action.STAND\n"  # As it was saved again.


def test_a_training_script_beside_the_player_opens_its_memory(release):
    source = f"""import learner
memory = pickle.load(open('memory-{release}.pkl', 'rb'))
print(type(memory) is learner.Memory, memory.limit)"""
    assert program(source, "players") == "True 14\n"


@pytest.mark.parametrize("order", [1, -1])
def test_a_program_opens_a_memory_with_the_classes_that_it_imports(release, order):
    steps = [
        "from players.learner import Cell",
        f"memory = pickle.load(open('players/memory-{release}.pkl', 'rb'))",
    ]
    assert program("\n".join([*steps[::order], "print(memory.seen[Cell(12)])"])) == "{'won': 3}\n"


def test_a_program_that_imports_the_class_gets_an_ordinary_player(release):
    source = f"""from players.learner import Learner
learner = pickle.load(open('players/player-{release}.pkl', 'rb'))
print(type(learner) is Learner, learner.memory.limit)"""
    assert program(source) == "True 14\n"


def test_a_program_that_cannot_import_a_memorys_classes_is_told_how(release):
    source = f"""import sys; sys.path.remove('')
try: pickle.load(open('players/memory-{release}.pkl', 'rb'))
except ValueError as error: print(error)"""
    assert "learner.py: put that file's folder on sys.path" in program(source)
