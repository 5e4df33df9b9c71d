"""What `create` returns for a Python file stands in for a player in a process of its own."""

import copy
import gc
import os
import pickle
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest
from helpers import CHARTS, ENVIRONMENT, seated

from blackjack import LAB, Action, InputError, PlayerDirectory, PlayerError, make_view, simulate

SOURCE = """import atexit, os, time
from pathlib import Path
from blackjack import Action, Player

class Own: pass

class Mine(Player):
    made = 0

    def __init__(self, limit=14):
        Mine.made += 1
        self.limit, self.seen, self.rounds = limit, [], 0

    def decide(self, view):
        return Action.HIT if view.hand.total < self.limit else Action.STAND

    def end_round(self, result): self.rounds += 1
    def process(self): return os.getpid()
    def add(self, one, other=0): return one + other
    def table(self): return {12: [Action.HIT]}
    def own(self): return Own()
    def draw(self, view): return view.random.random()
    def fail(self): raise KeyError("no such cell")
    def crash(self): os.abort()
    def save_at_exit(self): atexit.register(lambda: Path("rounds.txt").write_text(str(self.rounds)))
"""
IMPORT_THE_CLASS = "import the class, which gives an ordinary object"
POSIX = pytest.mark.skipif(os.name != "posix", reason="It sends signals.")


@pytest.fixture
def directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("players").mkdir()
    Path("players/mine.py").write_text(SOURCE)
    return PlayerDirectory()


def with_decide(body):
    Path("players/mine.py").write_text(f"{SOURCE}    def decide(self, view):\n        {body}\n")


def program(source, typed=""):
    command = [sys.executable, "-c", f"from blackjack import *\n{source}"]
    options = {"input": typed, "capture_output": True, "text": True, "timeout": 60}
    return subprocess.run(command, env=ENVIRONMENT, **options)


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_its_methods_can_be_called_and_its_settings_read_and_set(directory):
    mine = directory.create("mine", limit=12)
    assert (mine.limit, mine.add(2, other=3), mine.table()) == (12, 5, {12: [Action.HIT]})
    assert mine.decide(make_view("10 6", "K")) is Action.STAND
    mine.limit = 17
    assert mine.decide(make_view("10 6", "K")) is Action.HIT
    seated(LAB, mine).play(3)
    assert mine.rounds == 3
    assert not hasattr(mine, "nothing")
    with pytest.raises(KeyError, match="no such cell"):
        mine.fail()


def test_what_could_be_changed_in_place_is_refused(directory):
    mine = directory.create("mine")
    for misleading in (
        lambda: directory.create("mine", []),
        lambda: directory.create("mine", limit={}),
        lambda: directory.create("mine", limit=(1, [])),
        lambda: mine.seen,
        lambda: mine.add([], []),
        lambda: setattr(mine, "limit", {1}),
        lambda: setattr(mine, "decide", lambda view: Action.HIT),
        mine.own,
        type(mine),
        lambda: setattr(type(mine), "limit", 18),
    ):
        with pytest.raises(InputError, match=IMPORT_THE_CLASS):
            misleading()
    with pytest.raises(TypeError):
        vars(mine)["limit"] = 18
    assert mine.limit == 14


def test_copies_keep_what_was_learnt_and_then_go_their_own_way(directory):
    mine = directory.create("mine")
    seated(LAB, mine).play(3)
    for other in (copy.copy(mine), copy.deepcopy(mine), pickle.loads(pickle.dumps(mine))):
        seated(LAB, other).play(2)
        assert (mine.rounds, other.rounds) == (3, 5)


def test_a_pickled_player_opens_after_its_folder_has_moved(directory, tmp_path, monkeypatch):
    pickled = pickle.dumps(directory.create("mine", limit=19))
    Path("later").mkdir()
    Path("players").rename("later/players")
    with pytest.raises(InputError, match="this pickle needs .*mine.py"):
        pickle.loads(pickled)
    monkeypatch.chdir("later")
    assert pickle.loads(pickled).limit == 19


def test_simulate_plays_a_copy_with_its_settings(directory):
    mine = directory.create("mine")
    mine.limit = 30
    for jobs in (1, 2):
        (result,) = simulate([mine], LAB, 20, raw=True, jobs=jobs).players
        assert (result.losses, mine.rounds) == (20, 0)


def test_a_function_that_creates_one_can_be_sent_to_workers(directory):
    reports = [simulate([partial(directory.create, "mine")], LAB, 20, 1, jobs) for jobs in (1, 2)]
    assert reports[0] == reports[1]


def test_instances_of_one_file_from_one_directory_share_a_process(directory):
    first, second = directory.create("mine"), directory.create("mine:limit=3")
    other = PlayerDirectory().create("mine")
    assert first.process() == second.process() not in (other.process(), os.getpid())
    assert (first.made, other.made) == (2, 1)


@POSIX
def test_the_process_ends_with_its_last_stand_in_and_has_time_to_save(directory):
    first, second = directory.create("mine"), directory.create("mine")
    process = first.process()
    first.rounds = 7
    first.save_at_exit()
    del first
    gc.collect()
    assert second.process() == process
    del second
    gc.collect()
    assert not is_running(process)
    assert Path("players/rounds.txt").read_text() == "7"


def test_a_player_saves_as_the_program_ends(directory):
    source = "mine = PlayerDirectory().create('mine'); mine.save_at_exit(); mine.rounds = 9"
    assert program(source).stderr == ""
    assert Path("players/rounds.txt").read_text() == "9"


@POSIX
@pytest.mark.slow
def test_a_stuck_player_does_not_outlive_a_program_that_is_killed(directory):
    with_decide("os.kill(os.getppid(), 9); time.sleep(100)")
    source = "PlayerDirectory().create('mine').decide(make_view('10 6', 'K'))"
    # The player has the program's streams, so this returns only once both have gone.
    assert program(source).returncode == -signal.SIGKILL


def test_a_crash_is_an_error_in_the_program(directory):
    with_decide("self.crash()")
    with pytest.raises(PlayerError, match=r"(?s)mine died.*mine\.py, line \d+"):
        seated(LAB, directory.create("mine")).play(1)
    assert directory.create("mine").limit == 14


def test_the_seats_generator_goes_on_as_if_it_were_shared(directory):
    with_decide("self.drawn = view.random.random(); return Action.STAND")
    mine, expected = directory.create("mine"), Random(5)
    view = make_view("10 6", "K")._replace(random=Random(5))
    for _ in range(3):
        mine.decide(view)
        assert (mine.drawn, view.random.random()) == (expected.random(), expected.random())


def test_a_player_can_ask_at_the_keyboard_and_so_can_the_program(directory):
    with_decide("print('heard', input('Card? ')); return Action.STAND")
    play = "game = Game(); game.add_player(PlayerDirectory().create('mine')); game.play(1)"
    result = program(f"print(input())\n{play}\nprint(input())", typed="one\ntwo\nthree\n")
    assert result.stdout == "one\nCard? heard two\nthree\n"


@POSIX
def test_after_ctrl_c_the_player_is_still_there(directory):
    with_decide("os.kill(os.getppid(), 2); time.sleep(100)")
    source = """import signal
signal.signal(2, signal.default_int_handler)  # A job in the background starts by ignoring it.
mine = PlayerDirectory().create('mine', 19)
try: mine.decide(make_view('10 6', 'K'))
except KeyboardInterrupt: print(mine.limit, mine.add(1, 2))"""
    assert program(source).stdout == "19 3\n"


def test_built_in_players_and_charts_are_ordinary_objects(directory):
    for name in ("basic", str(CHARTS / "plain.csv")):
        player = directory.create(name)
        player.notes = notes = []
        assert player.notes is notes
