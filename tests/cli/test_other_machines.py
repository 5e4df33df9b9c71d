"""Other people's machines."""

import multiprocessing
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from helpers import (
    CHARTS,
    ENVIRONMENT,
    Scripted,
    assert_refused,
    one_round,
    run,
    started_by,
    write_player,
)

from blackjack import CASINO, Game, simulate
from blackjack.screen.keys import UP, Keyboard
from blackjack.text.command_line import command_line
from blackjack.text.progress import Progress
from blackjack.text.width import printable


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
    compare(one, two, "bot.py")
"""
NOTEBOOK = """class Mine(Player):
    def decide(self, view): return Action.STAND
compare(Mine)
"""


@pytest.mark.slow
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
@pytest.mark.slow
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


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Python 3.10 has no PYTHONSAFEPATH")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_player_may_have_the_name_of_a_module_that_workers_need(tmp_path, method):
    body = "return Action.STAND if 'PYTHONSAFEPATH' not in os.environ else None"
    write_player(tmp_path / "select.py", body)
    write_player(tmp_path / "signal.py", body)
    script = tmp_path / "bin" / "start.py"  # Like the installed command, it is kept elsewhere.
    script.parent.mkdir()
    script.write_text(f"if __name__ == '__main__':\n    {started_by(method)[-1]}")
    result = subprocess.run(
        [sys.executable, script, "simulate", "select.py", "--jobs=2", "--rounds=5100", "--raw"],
        cwd=tmp_path,
        env=ENVIRONMENT,
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize(
    "command", ["simulate", "evenings --rules casino --evenings 2", "tournament"]
)
def test_excel_gets_the_same_csv_with_a_byte_order_mark(command, tmp_path):
    path = tmp_path / "marks.csv"
    options = ["simple:name=Zoë", "--rounds", 9, "--csv", "--excel", path]
    printed = run(*command.split(), *options).stdout
    assert "Zoë" in printed
    assert not printed.startswith("\ufeff")
    assert path.read_bytes().decode() == f"\ufeff{printed}"


def test_excel_never_overwrites_a_player(tmp_path):
    chart = shutil.copy(CHARTS / "plain.csv", tmp_path)
    for path, words in [(chart, "chart"), ("a.py", "marks.csv"), ("no/a.csv", "no folder")]:
        assert_refused(run("simulate", "--excel", path, "basic", cwd=tmp_path), words)


@pytest.mark.parametrize("space", "\xa0\u202f\u3000")
def test_any_space_in_a_name_is_a_space(space):
    assert printable(f"Zoë{space}Li") == "Zoë Li"
    typed = iter(space)
    assert Keyboard(lambda seconds: next(typed, "")).get(0, typing=True) == " "


def test_a_device_that_only_claims_to_be_a_terminal_gets_no_progress_bar(monkeypatch, tmp_path):
    """As NUL does on Windows."""
    with (tmp_path / "nul").open("w") as device:
        monkeypatch.setattr(device, "isatty", lambda: True)
        monkeypatch.setattr("sys.stderr", device)
        with Progress("Playing") as progress:
            progress(1, 2)
    assert (tmp_path / "nul").read_text() == ""


def test_windows_tells_letters_from_the_function_keys_with_their_codes(monkeypatch):
    curses = pytest.importorskip("curses")
    from blackjack.screen import terminal

    keys = ["Ł", ord("Ł"), "ř", curses.KEY_UP]

    def get_wch():
        if not keys:
            raise curses.error
        return keys.pop(0)

    monkeypatch.setattr(terminal, "WINDOWS", True)
    window = terminal.Terminal()
    window._window = SimpleNamespace(timeout=lambda wait: None, get_wch=get_wch)
    assert [window.read(0) for _ in range(3)] == ["Ł", "ř", UP]


def test_help_has_the_commands_then_the_options_then_the_rules():
    text = run("--help").stdout
    assert text.index("tournament") < text.index("--names") < text.index("--hit-soft-17")
