import re
from itertools import cycle

import pytest
from helpers import assert_refused, closing, run, write_player

from blackjack.core.snapshot import Score
from blackjack.screen.cells import Box
from blackjack.watch.race import Race


def round_shown(watch):
    return int(re.match(r"Round ([\d,]+)", watch.at(0, 18, 30))[1].replace(",", ""))


def test_pause_step_speed_and_stop(terminal):
    watch = terminal("watch", "simple", "random", "--delay", 600)
    watch.wait_for("Round 1.")
    assert watch.at(0, 0, 80).split() == ["Dealer", "simple", "random", "Player", "Trend", "Net"]
    watch.answer(" ", "Paused")
    watch.answer("+++++", "flat out")
    for number in (1, 2):
        watch.send("n")
        watch.wait_until(lambda n=number: sum(map(int, watch.at(58, 2, 22).split()[::2])) == n)
        watch.wait_for(f"Round {number}. Paused")
    assert watch.at(7, 16).strip() in ("W", "L", "T")
    watch.send(" ")
    watch.wait_until(lambda: round_shown(watch) > 200)
    watch.answer("-", "x16")
    watch.send("q")
    assert watch.wait_for_exit() == 0
    assert re.search(rb"Score after .*simple.*random", watch.output[-400:], re.DOTALL)
    watch.assert_restored()


@pytest.mark.slow
@pytest.mark.parametrize("stuck", ["time.sleep(999)", "print('noise')"])
@pytest.mark.parametrize(("key", "status"), [("q", 0), ("\x03", 130)])
def test_keys_work_while_a_player_is_stuck(terminal, tmp_path, stuck, key, status):
    path = write_player(tmp_path / "sloth.py", f"while True: {stuck}")
    watch = terminal("watch", "simple", path, "--delay", 0)
    watch.wait_for("Waiting for sloth")
    watch.answer(" ", "Space resume")
    assert b"noise" not in watch.output
    watch.send(key)
    assert watch.wait_for_exit() == status
    assert b"noise" not in watch.output.partition(b"Last printed")[0]
    assert b"Error" not in watch.output


def test_a_player_stuck_before_the_first_card_is_named(terminal, tmp_path):
    path = write_player(tmp_path / "sloth.py", "pass", "    def bet(self, view): time.sleep(999)")
    watch = terminal("watch", path, "--rules", "casino")
    watch.wait_for("Waiting for sloth")
    watch.send("q")
    assert watch.wait_for_exit() == 0


def test_a_player_that_fails_is_benched_and_the_rest_play_on(terminal, tmp_path):
    body = "return Action.STAND if view.round_number < 4 else sys.exit(3)"
    path = write_player(tmp_path / "quitter.py", body)
    watch = terminal("watch", path, "simple", "--delay", 0, "--seed", 9)
    watch.wait_for("quitter is benched: exited")
    watch.wait_until(lambda: round_shown(watch) > 20)
    watch.send("q")
    assert watch.wait_for_exit() == 1
    after = watch.output.rpartition(b"\x1b[?2004l")[2]
    assert sum(closing(after.decode())["quitter"][1:4]) == 3
    assert b"quitter exited (round 4, seed 9)" in after
    watch.assert_restored()


@pytest.mark.slow
def test_a_class_takes_turns_and_an_entry_that_dies_cannot_end_the_show(tmp_path):
    for number in range(10):
        write_player(tmp_path / f"s{number}.py", "return Action.STAND")
    write_player(tmp_path / "dies.py", "pass", "os._exit(1)")
    result = run("watch", tmp_path, "--rounds", 10)
    assert result.returncode == 1
    assert "dies was benched: exited" in result.stderr
    assert [sum(line[1:4]) for line in closing(result.stdout).values()] == [7] * 10
    assert "Luck made about" in result.stdout


def test_the_race_chart_has_one_scale():
    scores = [Score("near", 0, 1, 0, -170), Score("far", 0, 1, 0, -943)]
    cells = Race(["near", "far"]).cells(Box(0, 0, 100, 18), scores)
    near, far = (cell.text.count("▇") for cell in cells if "▇" in cell.text)
    assert near / far == pytest.approx(170 / 943, abs=0.02)


def test_the_window_and_the_text_play_the_same_game(terminal):
    arguments = [
        "watch",
        "basic",
        "random",
        "hilo",
        "--rules",
        "casino",
        "--seed",
        3,
        "--rounds",
        40,
    ]
    watch, text = terminal(*arguments, "--delay", 0), run(*arguments).stdout
    watch.wait_for("Luck made about")
    keys = cycle("xz")  # One key over and over would be taken for a key that is held down.
    watch.wait_until(lambda: watch.send(next(keys)) or watch.process.poll() is not None)
    assert watch.wait_for_exit() == 0
    assert text.count("Dealer basic  random hilo") == 40
    assert closing(text) == closing(watch.output.decode())


def test_text_ends_by_itself():
    assert "Score after 20 rounds" in run("watch", *["simple"] * 8, "--rules", "arena").stdout


def test_too_few_players():
    assert_refused(run("watch", "simple", "--rules", "arena"), "2 to 8")


def test_the_leaderboard_ranks_by_net_and_its_trend_covers_the_whole_game():
    board = Race(["down", "up"])
    for n in range(1, 1001):
        board.record(n, scores := [Score("down", 0, n, 0, -n), Score("up", n, 0, 0, n)])
    cells = board.cells(Box(58, 0, 22, 18), scores)
    assert [(cell.row, cell.style == "gold") for cell in cells] == [(n, n == 1) for n in range(5)]
    assert len(cells[0].text) == len(cells[1].text) == 22
    rows = [cell.text.split() for cell in cells]
    assert rows[1] == ["1", "up", "▅▅▆▇▇█", "+1000"]
    assert rows[3:] == [["2", "down", "▅▄▃▂▂▁", "-1000"], ["0", "W", "1000", "L", "0", "T"]]


def test_those_who_are_waiting_sit_down_in_the_order_that_they_came():
    players = [f"simple:name={name}" for name in "abcdefghi"]
    lines = run("watch", *players, "--rounds", 3).stdout.splitlines()
    seated = ["".join(line[7:56].split()) for line in lines if line.startswith("Dealer ")]
    assert seated == ["abcdefg", "hiabcde", "fghiabc"]


@pytest.mark.parametrize("players", [9, 12, 16, 32])
def test_everyone_in_a_crowded_arena_gets_the_same_turns(players):
    names = [f"simple:name=p{number}" for number in range(players)]
    scores = closing(run("watch", *names, "--rules", "arena", "--rounds", 2 * players).stdout)
    hands = {sum(line[1:4]) for line in scores.values()}
    assert hands == {2 * 7 + 2 * 7}  # Each deals twice to seven, and plays 14 hands.
