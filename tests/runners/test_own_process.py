"""What a process for each player does for the commands."""

import re

import pytest
from helpers import closing, run, run_json, write_player

CRASHES = "if view.round_number == 2: os.abort()\n        return Action.STAND"
IS_STUCK = "while view.round_number == 2: pass\n        return Action.STAND"
ENDINGS = [
    (CRASHES, "died"),
    pytest.param(IS_STUCK, "was stuck for", marks=pytest.mark.slow),
]


@pytest.mark.parametrize(("body", "what"), ENDINGS)
def test_the_table_plays_on_without_a_bot_whose_process_ends(tmp_path, body, what):
    write_player(tmp_path / "bad.py", body)
    options = ["--names", "Ann", "--bots", "bad.py", "--seed", "1"]
    result = run(*options, typed="n\ny\nn\ny\nn\nn\n", cwd=tmp_path)
    assert re.search(rf"bad {what}.*\(bad.py, line 5\), so basic plays its seat", result.stdout)
    assert result.returncode == 0
    assert [sum(row[1:4]) for row in closing(result.stdout).values()] == [3, 3]


@pytest.mark.parametrize(("body", "what"), ENDINGS)
def test_watch_benches_a_player_whose_process_ends(tmp_path, body, what):
    write_player(tmp_path / "bad.py", body)
    result = run("watch", "bad.py", "simple", "--rounds", 3, "--seed", 1, cwd=tmp_path)
    assert re.search(rf"(?s)bad {what}.*bad.py, line 5", result.stderr)
    assert sum(closing(result.stdout)["simple"][1:4]) == 3


@pytest.mark.slow
def test_an_exact_figure_repeats_for_a_player_that_draws_from_numpy(tmp_path):
    limits = "import numpy\nLIMITS = numpy.random.randint(12, 19, 13)"
    limit = "LIMITS[min(view.dealer_up % 13, 9)]"
    body = f"return Action.HIT if view.hand.total < {limit} else Action.STAND"
    write_player(tmp_path / "a.py", body, limits)
    first, second = (run_json("odds", "a.py", cwd=tmp_path) for _ in range(2))
    assert first == second


def test_a_debugger_works_with_one_job(tmp_path):
    write_player(tmp_path / "a.py", "breakpoint(); return Action.STAND")
    typed = "p 'round', view.round_number\nc\n"
    result = run("simulate", "a.py", "--rounds", 1, "--jobs", 1, typed=typed, cwd=tmp_path)
    assert (result.returncode, "('round', 1)" in result.stderr) == (0, True)


SAVES_AT_EXIT = """    def __init__(self):
        self.rounds = 0
        atexit.register(lambda: open("rounds.txt", "w").write(str(self.rounds)))
    def end_round(self, result): self.rounds += 1
import atexit"""


SAVES_WHEN_DROPPED = """    rounds = 0
    def end_round(self, result): self.rounds += 1
    def __del__(self):
        with open("rounds.txt", "w") as file: file.write(str(self.rounds))"""


@pytest.mark.parametrize("command", ["simulate", "watch"])
@pytest.mark.parametrize("saves", [SAVES_AT_EXIT, SAVES_WHEN_DROPPED], ids=["atexit", "del"])
@pytest.mark.slow
def test_a_learner_that_saves_at_the_end_keeps_what_it_learnt_in_the_run(tmp_path, command, saves):
    write_player(tmp_path / "players" / "a.py", "return Action.STAND", saves)
    result = run(command, "a", "--rounds", 7, cwd=tmp_path)
    assert (result.returncode, "Error" in result.stderr) == (0, False)
    assert (tmp_path / "players" / "rounds.txt").read_text() == "7"


@pytest.mark.slow
def test_a_learner_that_is_stuck_can_still_save(tmp_path):
    write_player(tmp_path / "a.py", IS_STUCK, SAVES_AT_EXIT)
    assert "was stuck" in run("watch", "a.py", "simple", "--rounds", 3, cwd=tmp_path).stderr
    assert (tmp_path / "rounds.txt").read_text() == "1"


@pytest.mark.slow
def test_a_seed_repeats_a_player_that_another_player_creates(tmp_path):
    write_player(tmp_path / "inner.py", "return random.choice(view.legal)")
    creates = "from blackjack import PlayerDirectory\nINNER = PlayerDirectory().create('inner.py')"
    write_player(tmp_path / "a.py", "return INNER.decide(view)", creates)
    options = ["a.py", "--rounds", 200, "--seed", 1]
    for command in ("simulate", "players check"):
        first, second = (run(*command.split(), *options, cwd=tmp_path) for _ in range(2))
        assert (first.returncode, first.stdout) == (0, second.stdout)
