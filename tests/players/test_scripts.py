"""A script that has no player is never run."""

import os
from pathlib import Path

import pytest
from helpers import ROOT, assert_refused, run
from student_projects import CHART, player

from blackjack import InputError, PlayerDirectory, tournament

NO_PLAYERS = [
    "from enum import Enum\nclass Phase(Enum): A = 1",
    "import enum as e\nclass Phase(str, e.Enum): A = 'a'",
    "from enum import *\nfrom blackjack import *\nclass Phase(Enum): A = 1",
    "class Oops(Exception): pass\nclass Worse(Oops): pass",
    "from collections import namedtuple\nclass Row(namedtuple('Row', 'a')): pass",
    "from typing import *\nT = TypeVar('T')\nclass Box(Generic[T]): pass",
    "import numpy as np\nclass Table(np.ndarray): pass",
    "from tools import Tool\nclass Trainer(Tool): pass",
    "from mine import Mine\nclass Log(dict):\n    def decide(self): return Mine()",
    "from mine import Mine\ndef go():\n    class B(Mine): pass\nif __name__ == '__main__': go()",
    "from mine import Mine\nif __name__ == '__main__':\n    class Trial(Mine): pass",
    "class Player: pass\nclass Dealer(Player): pass",
]
DECIDES = "\n    def decide(self, view): pass"
MAKES = "from mine import Mine\ndef make(*_):\n    class B(Mine): pass\n    return B\n"
PLAYERS = [
    f"import blackjack as bj\nclass A(bj.Player):{DECIDES}",
    f"from blackjack import *\nfrom enum import *\nclass A(Player):{DECIDES}",
    f"try: from blackjack import Player as P\nexcept OSError: P = object\nclass A(P):{DECIDES}",
    "import importlib\nclass A(importlib.import_module('mine').Mine): pass",
    "import sys; sys.path.append('lib')\nfrom far import Far\nclass A(Far): pass",
    "from tools import base\nclass A(base()): pass",
    f"{MAKES}A = make()",
    f"{MAKES}def best(): return make()\ntry: A: type = best()\nexcept OSError: pass",
    f"{MAKES}@make\ndef A(view): pass",
    "from . import mine\nclass A(mine.Mine): pass",
    "from blackjack import Player\nA = type('A', (Player,), {'decide': print})",
    f"import abc\nfrom mine import *\nclass A(abc.ABC, Mine):{DECIDES}",
]


@pytest.fixture
def write_script(tmp_path, monkeypatch):
    """It leaves a trace, even if it is run in a copy of its folder."""
    monkeypatch.chdir(tmp_path)
    Path("players/lib").mkdir(parents=True)
    Path("players/mine.py").write_text(player(14))
    Path("players/lib/far.py").write_text(player(14, name="Far"))
    Path("players/tools.py").write_text(
        "from abc import ABC\nfrom mine import Mine\nclass Tool(ABC): pass\nbase = lambda: Mine"
    )
    trace = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    return lambda source: Path("players/train.py").write_text(trace + source)


@pytest.mark.parametrize("source", NO_PLAYERS)
def test_classes_from_libraries_are_no_players(write_script, source):
    write_script(source)
    with pytest.raises(InputError, match="train.py: no class in it is derived from"):
        PlayerDirectory().create("train")
    assert not Path("ran").exists()


@pytest.mark.parametrize("source", PLAYERS)
def test_a_player_is_found_however_it_gets_its_base(write_script, source):
    write_script(source)
    assert PlayerDirectory().create("train").name == "train"


@pytest.mark.parametrize("command", ["players", "players check players/", "tournament"])
@pytest.mark.slow
def test_no_command_runs_it(write_script, command):
    write_script(NO_PLAYERS[0])
    rounds = ["--rounds", 5] if command != "players" else []
    result = run(*command.split(), *rounds, cwd=Path.cwd())
    assert (result.returncode, "mine" in result.stdout) == (0, True)
    assert not Path("ran").exists()


def test_a_courses_own_library_may_have_the_base(write_script, tmp_path):
    library = tmp_path / "site-packages"
    library.mkdir()
    (library / "course.py").write_text(player(14, name="Starter"))
    write_script("from course import Starter\nclass A(Starter): pass")
    paths = os.pathsep.join([str(ROOT), str(library)])
    assert run("simulate", "train", "--rounds", 5, cwd=tmp_path, PYTHONPATH=paths).returncode == 0


def test_a_script_is_not_one_of_a_folders_rival_players(write_script):
    write_script(NO_PLAYERS[0])
    Path("players/lib/far.py").unlink()
    assert PlayerDirectory().create("players/").name == "mine"
    assert tournament(["players/"], rounds=5).ranking[0].other_files == []


def test_a_base_class_is_a_rival_like_any_other(write_script):
    write_script("from mine import Mine\nclass A(Mine): pass")
    result = run("simulate", "players/", cwd=Path.cwd())
    assert_refused(result, "several players (mine.py, train.py, lib/far.py)", "give the path")


NEEDS_A_LIBRARY = [
    "import nolib\nclass Net(nolib.nn.Module): pass",
    "from nolib import nn\nclass Net(nn.Module): pass\nclass Deep(Net): pass",
]


@pytest.mark.parametrize("source", NEEDS_A_LIBRARY)
def test_a_file_whose_base_is_missing_is_no_rival(write_script, source):
    write_script(source)
    Path("players/lib/far.py").unlink()
    assert PlayerDirectory().create("players/").name == "mine"
    assert tournament(["players/"], rounds=5).entries[0].check == "train.py needs the module nolib"
    assert not Path("ran").exists()


@pytest.mark.slow
def test_a_file_whose_base_is_missing_does_not_hide_a_chart(tmp_path):
    (tmp_path / "train.py").write_text(NEEDS_A_LIBRARY[0])
    (tmp_path / "chart.csv").write_text(CHART)
    assert PlayerDirectory().create(str(tmp_path)).name == "chart"


@pytest.mark.parametrize("command", ["simulate players/ --rounds 5", "--names Ann --bots players/"])
@pytest.mark.slow
def test_a_file_that_is_passed_over_for_its_base_is_named(write_script, command):
    write_script(NEEDS_A_LIBRARY[0])
    Path("players/lib/far.py").unlink()
    result = run(*command.split(), typed="n\nn\n", cwd=Path.cwd())
    told = " ".join((result.stdout + result.stderr).split())
    assert "train.py is passed over, because it needs the module nolib." in told


def test_a_base_is_not_missing_if_the_file_may_say_where_it_is(write_script):
    Path("players/paths.py").write_text("import sys; sys.path.append('lib')")
    write_script("import paths\nfrom far import Far\nclass A(Far): pass")
    with pytest.raises(InputError, match=r"several players \(mine.py, train.py"):
        PlayerDirectory().create("players/")
