"""The accidents that students' files have, in every command that runs them."""

import json
import multiprocessing
import os
import shlex

import pytest
from helpers import (
    ACCIDENTS,
    COMMAND,
    assert_refused,
    closing,
    run,
    run_json,
    started_by,
    write_player,
)

from blackjack import LAB, simulate
from blackjack.simulation.simulate_report import report_lines

ONE, TWO = (ACCIDENTS / name / "player.py" for name in ("one", "two"))
LAZY = "from utils import LIMIT; return Action.HIT if view.hand.total < LIMIT else Action.STAND"


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_namesakes_keep_their_own_helpers_and_go_by_their_folders(method, monkeypatch):
    monkeypatch.setattr("helpers.COMMAND", started_by(method))
    options = ["--rounds", 500, "--seed", 1, "--jobs", 2]
    alone = [run_json("simulate", one, *options)["players"][0] for one in (ONE, TWO)]
    both = run_json("simulate", ONE, TWO, *options)["players"]
    assert both == [alone[0] | {"name": "one"}, alone[1] | {"name": "two"}]
    assert both[0]["wins"] > 2 * both[1]["wins"]
    assert set(closing(run("watch", ONE, TWO).stdout)) == {"one", "two"}


def test_so_do_players_at_one_table_who_import_as_they_play(tmp_path):
    for name, limit in (("a", 0), ("b", 30)):
        write_player(tmp_path / name / f"{name}.py", LAZY)
        (tmp_path / name / "utils.py").write_text(f"LIMIT = {limit}")
    options = ["--table", "--rounds", 200]
    found = run_json("simulate", "a.py", "../b/b.py", *options, cwd=tmp_path / "a")["players"]
    assert [player["wins"] > 0 for player in found] == [True, False]


def test_a_helpers_state_does_not_depend_on_the_jobs():
    arguments = ["simulate", ACCIDENTS / "keeps_state.py", "--rounds", "11k", "--seed", 1, "--raw"]
    assert run_json(*arguments, "--jobs", 1) == run_json(*arguments, "--jobs", 3)


@pytest.mark.slow
def test_check_takes_several_players_and_names_each_fault():
    expected = {
        "loops": "loops was stuck for 1 seconds (loops.py, line 4, round 3)",
        "loops_and_swallows": "(loops_and_swallows.py, line 6, round 3)",
        "asks_for_input": "a player cannot use input()",
        "exits_hard": "exits_hard exited: exit status 0 (exits_hard.py, line 5, round 3)",
        "hides_bet": "has self.bet, which hides the method bet()",
        "repr_raises": "answer:  <MyPlayer object>",
        "closes_stdout": 'closes_stdout.py", line 5',
    }
    paths = [ACCIDENTS / f"{name}.py" for name in [*expected, "writes_bytes", "leaves_a_thread"]]
    result = run("players", "check", *paths, "--rules", "casino", "--patience", 1, "--rounds", 50)
    assert result.returncode == 1
    assert [words for words in expected.values() if words not in result.stderr] == []
    assert result.stdout.count(" passed: ") == 2
    assert f"blackjack{os.sep}core" not in result.stderr


@pytest.mark.slow
def test_the_line_of_a_hard_exit_is_kept_on_a_busy_machine(tmp_path):
    held_up = "f.dump_traceback = lambda to, dump=f.dump_traceback: (dump(to), time.sleep(0.3))"
    path = write_player(tmp_path / "a.py", f"import faulthandler as f; {held_up}; os._exit(0)")
    assert "exit status 0 (a.py, line 5, round 1)" in run("players", "check", path).stderr


@pytest.mark.parametrize("command", ["simulate", "watch", "--bots", "players check"])
@pytest.mark.slow
def test_a_name_that_raises(command):
    assert_refused(run(*command.split(), ACCIDENTS / "name_raises.py"), "line 4", "nick")


@pytest.mark.slow
def test_the_listing_outlasts_a_file_that_loops(tmp_path):
    write_player(tmp_path / "players" / "a.py", "pass", "while True: pass")
    assert "BROKEN: was stuck for 4 seconds (a.py, line 6" in run("players", cwd=tmp_path).stdout


@pytest.mark.parametrize("name", ["fails_in_end_round", "repr_raises", "closes_stdout"])
@pytest.mark.parametrize("command", ["watch", "--names Ann --bots"])
@pytest.mark.slow
def test_a_fault_is_the_players_and_the_score_is_kept(command, name):
    result = run(*command.split(), ACCIDENTS / f"{name}.py", typed="n\ny\nn\n")
    assert result.returncode == 1
    assert f"blackjack: {name} " in result.stderr
    assert result.stderr.count('File "') == result.stderr.count(f'{name}.py"')
    rounds = int(name != "repr_raises")
    assert (f"Score after {rounds} round" in result.stdout) == (rounds > 0)
    hands = {sum(line[1:4]) for line in closing(result.stdout).values()}
    assert hands == ({rounds} if rounds else set())


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_a_thread_that_is_left_does_not_hold_up_the_end(jobs):
    result = run(
        "simulate", ACCIDENTS / "leaves_a_thread.py", "--rounds", "6k", "--jobs", jobs, "--json"
    )
    assert result.returncode == 0
    assert json.loads(result.stdout)["rounds"] == 6000


def test_logging_and_bytes_are_held_back(terminal):
    bots = [ACCIDENTS / "logs.py", ACCIDENTS / "writes_bytes.py"]
    game = terminal("--names", "Ann", "--bots", *bots, "--delay", 0)
    game.wait_for("Another card?")
    game.answer("n", "Play again?")
    assert b"LOGLINE" not in game.output
    game.send("q")
    assert game.wait_for_exit() == 0
    assert b"LOGLINE" in game.output


def at_a_stuck_table(terminal, name, trap=False):
    line = shlex.join(
        [*COMMAND, "--names", "Ann", "--bots", str(ACCIDENTS / f"{name}.py"), "--delay", "0"]
    )
    game = terminal(
        command=["sh", "-c", f"trap '' HUP; {line}; exit 7" if trap else f"exec {line}"]
    )
    game.wait_for("Another card?")
    game.answer("nynyn", f"Waiting for {name} ({name}.py, line ")
    return game


@pytest.mark.parametrize(
    ("name", "key", "status"), [("loops", "q", 0), ("loops_and_swallows", "\x03", 130)]
)
@pytest.mark.slow
def test_people_can_leave_while_a_bot_is_stuck(terminal, name, key, status):
    game = at_a_stuck_table(terminal, name)
    game.send(key)
    assert game.wait_for_exit() == status
    assert b"Score after 2 rounds" in game.output
    game.assert_restored()


def test_a_stuck_bot_does_not_outlive_its_terminal(terminal):
    game = at_a_stuck_table(terminal, "loops_and_swallows", trap=True)
    os.close(game.master)
    game.master = None
    assert game.process.wait(30) == 7


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_simulate_names_a_stuck_player_and_ctrl_c_ends_it(terminal, jobs):
    path = ACCIDENTS / "loops_and_swallows.py"
    simulation = terminal("simulate", "simple", path, "--jobs", jobs, size=(200, 24))
    simulation.wait_for("loops_and_swallows (loops_and_swallows.py, line 6) seems to be stuck")
    simulation.send("\x03")
    assert simulation.wait_for_exit() == 130
    assert "stopped while loops_and_swallows (" in simulation.text
    assert "PARTIAL" in simulation.text


@pytest.mark.slow
def test_many_players_get_groups_and_not_every_pair():
    lines = report_lines(simulate(["basic", "simple", "cautious"] * 4, LAB, 2000, seed=1))
    assert "  1  basic, basic#2, basic#3, basic#4" in lines
    assert "  3  simple, simple#2, simple#3, simple#4" in lines
    assert not any(" beats " in line for line in lines)
