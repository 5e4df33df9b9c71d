"""Other people's machines."""

import multiprocessing
import os
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import ENVIRONMENT, Scripted, assert_refused, one_round, run, write_player

from blackjack import CASINO, Game, simulate
from blackjack.system.command_line import command_line


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=ENVIRONMENT, timeout=120, **options
    )


def test_an_old_python_gets_one_line():
    result = python("-c", "import sys; sys.version_info = (3, 9, 6); import blackjack")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "Python 3.10 or later" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="these paths are for Unix")
def test_printed_commands_start_the_way_that_we_were_started(tmp_path, monkeypatch):
    for name in ("python3", "blackjack"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for script, program, start in [
        ("/app/blackjack/__main__.py", tmp_path / "python3", "python3 -m blackjack"),
        ("/app/blackjack/__main__.py", "/my env/python3", "'/my env/python3' -m blackjack"),
        (tmp_path / "blackjack", "/pipx/python", "blackjack"),
        (".venv/bin/blackjack", "/app/python", ".venv/bin/blackjack"),
    ]:
        monkeypatch.setattr(sys, "argv", [str(script)])
        monkeypatch.setattr(sys, "executable", str(program))
        assert command_line("simulate", "hilo:tags=[1]") == f"{start} simulate 'hilo:tags=[1]'"


def test_a_printed_command_works(tmp_path):
    command = run("players", "new", "mine", cwd=tmp_path).stdout.splitlines()[1]
    result = subprocess.run(
        [*shlex.split(command), "--rounds", "9"], cwd=tmp_path, env=ENVIRONMENT, capture_output=True
    )
    assert b"mine passed" in result.stdout


START = """import multiprocessing, sys
from blackjack import *
multiprocessing.set_start_method(sys.argv[1], force=True)
def compare(*players):
    try:
        one, two = (simulate(players, LAB, 5100, 1, jobs, raw=True) for jobs in (2, 1))
        print(one == two)
    except InputError as error:
        print(error)
"""
GUARDED = """if __name__ == "__main__":
    one, two = (PlayerDirectory(".").create("bot") for _ in "12")
    compare(one, two, type(one))
"""
NOTEBOOK = """class Mine(Player):
    def decide(self, view): return Action.STAND
compare(Mine)
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_every_start_method_works_or_names_the_cure(tmp_path, method):
    write_player(tmp_path / "bot.py", "return _help.ANSWER", "import _help")
    (tmp_path / "_help.py").write_text("from blackjack import Action\nANSWER = Action.STAND")
    (tmp_path / "guarded.py").write_text(START + GUARDED)
    (tmp_path / "bare.py").write_text(START + "compare('simple')")
    for script, cure in [
        (["guarded.py"], "True"),
        (["bare.py"], "__main__"),
        (["-c", START + NOTEBOOK], "in a .py file"),
    ]:
        result = python(*script, method, cwd=tmp_path)
        (line,) = result.stdout.splitlines()
        assert ("True" if method == "fork" else cure) in line
        assert "Traceback" not in result.stderr


class Int64:
    """Like NumPy's, an integer that is no int."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


def test_any_kind_of_integer_will_do():
    rules = replace(CASINO, decks=Int64(2))
    assert one_round(rules, "K 9 K 8", Scripted(bet=Int64(7))).seats[0].gain == 7
    assert simulate(["simple"], rules, Int64(10), jobs=Int64(1), bankroll=Int64(50)).rounds == 10
    game = Game(deck=[Int64(5)])
    game.add_player(player := Scripted())
    game.play(Int64(2))
    assert player.received[0] == 5
    assert len(player.results) == 2


def test_redirected_data_is_utf_8_whatever_the_code_page():
    result = run("simulate", "simple:name=Женя", "--rounds", 9, "--csv", PYTHONIOENCODING="cp1252")
    assert "\nЖеня," in result.stdout


@pytest.mark.parametrize(
    "command", ["odds", "simulate", "watch", "players check", "players new", "tournament"]
)
@pytest.mark.parametrize("suffix", ["", ".csv", ".py"])
def test_a_name_that_is_too_long_is_bad_input(command, suffix, tmp_path):
    assert_refused(run(*command.split(), "x" * 300 + suffix, cwd=tmp_path))


def test_direct_colour(terminal):
    if subprocess.run(["sh", "-c", "infocmp xterm-direct"], capture_output=True).returncode:
        pytest.skip("this system has no description of xterm-direct")
    game = terminal("--delay", 0, TERM="xterm-direct")
    game.wait_until(lambda: b"Another card?" in game.output)
    assert b"48:2::0:95:0m" in game.output or b"\x1b[42m" in game.output  # Green felt.


def test_a_report_in_ascii_keeps_its_columns():
    arguments = ["simulate", "basic", "--rounds", 1000, "--seed", 1]
    rich, plain = (run(*arguments, LC_ALL=name).stdout.splitlines() for name in ("C.UTF-8", "C"))
    assert plain[5] == rich[5].replace(" ± ", "+/-") != rich[5]
    assert "Each +/- is" in " ".join(plain)
