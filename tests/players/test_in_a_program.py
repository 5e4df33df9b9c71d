"""A player from a file has its own folder and modules, and the program keeps its own."""

import copy
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import ENVIRONMENT, closing, run, seated

import blackjack
from blackjack import LAB, Action, Game, InputError, PlayerDirectory, make_view, simulate

HEAD = "import importlib, os, sys, time\nfrom pathlib import Path\nfrom blackjack import *\n"


def player(limit, before="", after=""):
    return f"""{HEAD}{before}
class Mine(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < {limit} else Action.STAND
{after}"""


CAREFUL = player(
    "self.limit", after="    def __init__(self): self.limit = int(open('limit.txt').read())"
)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in the program's folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    write({"players/careful.py": CAREFUL, "players/limit.txt": "12"})
    return write


def limit_of(one):
    """The lowest total on which it stands."""
    views = {total: make_view(f"10 {total - 10}", "K") for total in range(12, 21)}
    return next(total for total, view in views.items() if one.decide(view) is Action.STAND)


def program(source, **environment):
    """What a program prints. It has a process of its own, so that it can import what it likes."""
    start = f"from blackjack import *\nfrom {__name__} import limit_of\n"
    paths = [os.getcwd(), ENVIRONMENT["PYTHONPATH"], *sys.path]
    environment = ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(paths)} | environment
    command = [sys.executable, "-c", start + source]
    return subprocess.check_output(command, env=environment, text=True, timeout=60).split()


def log(line):
    with open("log.txt", "a") as file:
        file.write(f"{line}\n")


@pytest.mark.parametrize("name", ["careful", "flat:plays=careful"])
def test_a_front_end_adds_players_during_play_and_misplaces_nothing(write, name):
    directory, events = PlayerDirectory(), []
    game = seated(LAB, directory.create(name))
    game.subscribe(lambda event: events.append(log("event")))
    game.start()
    for _ in range(20):
        newcomer = directory.create(name)
        game.add_player(newcomer)
        log("added")
        game.remove_player(newcomer)
    game.stop()
    game.wait()
    assert not Path("players/log.txt").exists()
    assert len(Path("log.txt").read_text().split()) == 20 + len(events)


def test_a_copy_is_a_player_of_its_own(write):
    original = PlayerDirectory().create("careful")
    assert (original.limit, original.name) == (12, "careful")
    bold = copy.copy(original)
    bold.limit, bold.name = 18, "bold"
    assert (limit_of(original), limit_of(bold)) == (12, 18)
    assert limit_of(pickle.loads(pickle.dumps(bold))) == 18
    first, second = simulate([original, bold], LAB, 100, seed=1, raw=True).players
    assert first.losses != second.losses


WAITS = """def wait():
    Path('thinking').touch()
    while not os.path.exists('go on'): time.sleep(0.01)
    return 14"""


def wait_for_file(name):
    deadline = time.monotonic() + 30
    while not os.path.exists(name):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_slow_player_holds_up_no_other_game(write):
    write({"players/slow.py": player("wait()", WAITS)})
    held = seated(LAB, PlayerDirectory().create("slow"))
    held.start(1)
    wait_for_file("players/thinking")
    seated(LAB, PlayerDirectory().create("careful")).play(5)
    assert held.thinking == "slow"
    write({"players/go on": ""})
    assert held.wait()


USES_UTILS = {
    "at once": player("utils.LIMIT", "import utils"),
    "by name": player("importlib.import_module('utils').LIMIT"),
    "by a library": player("LIMIT", "import pkgutil\nLIMIT = pkgutil.resolve_name('utils:LIMIT')"),
    "in play": player("limit()", "def limit():\n    from utils import LIMIT\n    return LIMIT"),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.slow
def test_the_program_and_each_player_have_their_own_utils(write, order):
    write({"utils.py": "LIMIT = 20"})
    for limit, source in enumerate(USES_UTILS.values(), 13):
        write({f"s{limit}/player.py": source, f"s{limit}/utils.py": f"LIMIT = {limit}"})
    steps = ["import utils", "made = [PlayerDirectory().create(f's{n}') for n in (13, 14, 15, 16)]"]
    steps = [*steps[::order], "print(*map(limit_of, made))", "import utils; print(utils.LIMIT)"]
    assert program("\n".join(steps)) == ["13", "14", "15", "16", "20"]


def test_a_player_has_its_own_copy_of_a_module_that_the_program_has_too(write):
    write({"utils.py": "LIMIT = 20", "mine.py": USES_UTILS["at once"]})
    source = "import utils; utils.LIMIT = 15; print(limit_of(PlayerDirectory().create('mine.py')))"
    assert program(source) == ["20"]


def test_a_player_without_the_module_never_gets_a_rivals(write):
    write({"a/player.py": USES_UTILS["at once"], "a/utils.py": "LIMIT = 13"})
    write({"b/player.py": USES_UTILS["in play"]})
    assert limit_of(PlayerDirectory().create("a")) == 13
    with pytest.raises(ModuleNotFoundError):
        limit_of(PlayerDirectory().create("b"))


@pytest.mark.parametrize("lib", ["'lib'", "str(Path(__file__).parent / 'lib')"])
@pytest.mark.slow
def test_each_players_own_lib_is_its_own(write, lib):
    source = player("strat.LIMIT", f"sys.path.insert(0, {lib})\nimport strat")
    for name, limit in (("a", 14), ("b", 30)):
        write({f"{name}/player.py": source, f"{name}/lib/strat.py": f"LIMIT = {limit}"})
    path = sys.path.copy()
    for table in (False, True):
        results = simulate(["a", "b"], LAB, 50, seed=1, raw=True, table=table).players
        assert [one.wins > 0 for one in results] == [True, False]
    assert sys.path == path and "strat" not in sys.modules


def test_a_players_own_module_comes_before_a_library_but_not_before_the_standard_one(write):
    source = player("pytest.LIMIT + len(json.dumps(1))", "import json, pytest")
    write({"a/player.py": source, "a/pytest.py": "LIMIT = 14", "a/json.py": "1 / 0"})
    assert limit_of(PlayerDirectory().create("a")) == 15
    assert sys.modules["pytest"] is pytest


def test_a_bare_folder_does_not_hide_a_library(write):
    write({"a/player.py": player("len(pyte.__all__)", "import pyte"), "a/pyte/notes.txt": ""})
    assert simulate(["a"], LAB, 5, raw=True).rounds == 5


@pytest.mark.slow
def test_one_player_can_call_another_and_then_go_on_at_home(write):
    late = "importlib.import_module('utils').LIMIT + int(open('more.txt').read())"
    made = "    def __init__(self): self.rival = PlayerDirectory().create('../b')"
    asks = "simulate([self.rival], LAB, 1, raw=True).rounds * 0"
    write({"a/player.py": player(f"{asks} + {late}", after=made), "b/player.py": player(late)})
    write({"a/utils.py": "LIMIT = 7", "a/more.txt": "7", "plain.py": player(14)})
    write({"b/utils.py": "LIMIT = 30", "b/more.txt": "30"})
    ours, plain = simulate(["a", "plain.py"], LAB, 10, seed=1, raw=True).players
    assert ours.wins == plain.wins > 0


def test_a_players_own_thread_can_import_its_module(write):
    helper = "from concurrent.futures import ThreadPoolExecutor as Pool\n"
    helper += "def limit():\n    import utils\n    return utils.LIMIT"
    write({"a/player.py": player("Pool().submit(limit).result(20)", helper)})
    write({"a/utils.py": "LIMIT = 14"})
    assert simulate(["a"], LAB, 5, raw=True).rounds == 5


WAKES_WHILE_THE_RIVAL_THINKS = {
    "a/sloth.py": player(
        "nap()",
        "def nap():\n    while not os.path.exists('../wake'): time.sleep(0.01)\n    return 14",
    ),
    "b/rival.py": player(
        "limit()",
        "def limit():\n    open('../wake', 'w').close()\n    time.sleep(0.1)\n"
        "    return int(open('limit.txt').read())",
    ),
    "b/limit.txt": "14",
}


@pytest.mark.slow
def test_a_benched_player_that_wakes_up_harms_nobody(write):
    write(WAKES_WHILE_THE_RIVAL_THINKS)
    result = run("watch", "a/sloth.py", "b/rival.py", "--rounds", 2, "--seed", 1, cwd=Path.cwd())
    assert "sloth is benched" in result.stdout and "rival is benched" not in result.stdout
    assert sum(closing(result.stdout)["rival"][1:4]) == 2


@pytest.mark.parametrize("command", ["simulate", "players check"])
@pytest.mark.parametrize("is_in_play", [False, True])
@pytest.mark.slow
def test_a_name_that_fails_is_answered_with_the_one_that_works(write, command, is_in_play):
    limit = "int(open('players/limit.txt').read())"
    write({"players/lost.py": player(limit) if is_in_play else player(14, limit)})
    said = run(*command.split(), "lost", "--rounds", 5, cwd=Path.cwd()).stderr
    spelling = 'Path(__file__).parent / "limit.txt"'
    advice = f"It ran in the folder that lost.py is in. A file beside lost.py is {spelling}"
    assert said.count(advice) == 1
    write({"players/lost.py": player(f"int(({spelling}).read_text())")})
    assert limit_of(PlayerDirectory().create("lost")) == 12


def test_an_error_in_a_library_is_blamed_on_the_players_line(write, monkeypatch):
    write({"user/site-packages/faulty.py": "1 / 0", "a.py": player(14, "import faulty")})
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("user/site-packages"))
    with pytest.raises(InputError, match=r"^a\.py, line 4: ZeroDivisionError"):
        PlayerDirectory().create("a.py")


ON_ANOTHER_DRIVE = """def relpath(path, start): raise ValueError("path is on mount 'D:'")
os.path.relpath = relpath
1 / 0"""


def test_an_error_on_another_drive_is_still_one_line(write):
    write({"a.py": player(14, ON_ANOTHER_DRIVE)})
    with pytest.raises(InputError, match="line 6: ZeroDivision"):
        PlayerDirectory().create("a.py")


@pytest.mark.parametrize(
    "call",
    [
        "Game('casino')",
        "simulate(['basic'], 'casino')",
        "evenings(['basic'], 'casino')",
        "tournament(['basic'], 'casino')",
        "plan('hilo', 'casino', bankroll=1000, unit=1)",
        "chart_return('casino')",
        "hand_odds('10 6', 'K', 'casino')",
        "make_view('10 6', 'K', 'casino')",
        "make_hand('10 6', 'casino')",
    ],
)
def test_rules_that_are_only_named_are_refused_with_what_to_give(call):
    with pytest.raises(InputError, match="LAB, ARENA or CASINO.*not 'casino'"):
        eval(call, {name: getattr(blackjack, name) for name in blackjack.__all__})


def test_a_player_that_is_only_named_is_refused_with_what_to_give():
    game = Game()
    game.add_player(PlayerDirectory().create("basic"), name="fay")
    with pytest.raises(InputError, match="the player that was given to add_player, not 'fay'"):
        game.remove_player("fay")


def test_a_players_modules_are_the_same_ones_at_every_call(write):
    same = "14 / (importlib.import_module('utils') is utils)"
    write({"a/player.py": player(same, "import utils"), "a/utils.py": ""})
    assert simulate(["a", "a"], LAB, 5, raw=True, table=True).rounds == 5


KEEPS_A_TABLE = """    def end_round(self, result):
        file = Path(__file__).parent / "table.pkl"
        table = pickle.loads(file.read_bytes()) if file.exists() else tables.Table()
        self.rounds = table.rounds = table.rounds + 1
        with open(file, "wb") as saved:
            dump(table, saved)
"""


def test_in_a_game_a_player_can_pickle_objects_from_its_own_module(write):
    source = player(14, "import pickle, tables\nfrom pickle import dump", KEEPS_A_TABLE)
    write({"a/player.py": source, "a/tables.py": "class Table:\n    rounds = 0"})
    for rounds_so_far in (3, 6):
        learner = PlayerDirectory().create("a")
        seated(LAB, learner).play(3)
        assert learner.rounds == rounds_so_far
    assert "tables" not in sys.modules


def test_the_programs_other_threads_keep_their_folder_while_a_player_runs(write):
    """A log must not land among the players, nor a player's results.csv on the program's."""
    saves = "    def end_round(self, result): Path('results.csv').write_text('player')"
    write({"players/slow.py": player("wait()", WAITS, saves), "results.csv": "program"})
    with ThreadPoolExecutor() as threads:
        running = threads.submit(simulate, ["slow"], LAB, 5, raw=True)
        wait_for_file("players/thinking")
        log("meanwhile")
        write({"players/go on": ""})
        assert running.result().rounds == 5
    assert Path("log.txt").exists() and not Path("players/log.txt").exists()
    assert Path("results.csv").read_text() == "program"
    assert Path("players/results.csv").read_text() == "player"


LEFT_ALONE = """
import builtins, os, pickle, random, signal, sys, numpy.random
def state():
    generators = random.getstate(), numpy.random.get_state()[1].tobytes()
    modules = [dict(vars(module)) for module in (builtins, os, os.path, pickle)]
    hooks = list(sys.meta_path), list(sys.path_hooks), signal.getsignal(signal.SIGINT)
    return os.getcwd(), list(sys.path), sys.stdout, sys.stdin, generators, modules, hooks
changes = []
sys.addaudithook(lambda event, _: event in ('os.chdir', 'sys.addaudithook') and changes.append(1))
before = state()
{}
print(state() == before, len(changes), 'utils' in sys.modules)
"""


@pytest.mark.parametrize(
    "call",
    [
        "game = Game(); game.add_player(PlayerDirectory().create('a')); game.play(5)",
        "simulate(['a', 'simple'], LAB, 5, raw=True)",
        "simulate(['a', 'a'], LAB, 5, raw=True, table=True)",
        "evenings(['a'], LAB, 2, rounds=5)",
        "tournament(['a'], LAB, 5)",
        "chart_return(LAB, 'a')",
    ],
)
@pytest.mark.slow
def test_the_program_is_left_alone(write, call):
    source = player("utils.LIMIT + 0 * random.random()", "import random, utils")
    write({"a/player.py": source, "a/utils.py": "LIMIT = 14"})
    assert program(LEFT_ALONE.format(call)) == ["True", "0", "False"]
