import csv
import hashlib
import os
import re
import shlex
import shutil
import sys
from collections import Counter
from dataclasses import asdict
from itertools import combinations
from random import Random

import pytest
from helpers import ACCIDENTS, CHARTS, assert_refused, run, run_json, write_player

import blackjack
from blackjack import ARENA, CASINO, LAB, InputError, simulate, tournament
from blackjack.competition.heats import HeatPart, draw_heats, standings_from
from blackjack.competition.marks import report_of
from blackjack.competition.ranking import Standing, with_ranks
from blackjack.competition.solo import REFERENCE_PLAYERS
from blackjack.competition.tournament import Tournament
from blackjack.players.entry import Entry
from blackjack.runners.supervisor import Fault
from blackjack.simulation.rounds import FINE, Blocks


def draws_to(limit):
    return f"return Action.HIT if view.hand.total < {limit} else Action.STAND"


def by_name(rows):
    return {row["name"]: row for row in rows}


@pytest.mark.slow
def test_a_class(tmp_path):
    folder = tmp_path / "handed in"
    for name in ("Zoë Müller", "=twin", "basic"):
        write_player(folder / f"{name}.py", draws_to(17))
    for name in ("one", "two"):
        shutil.copytree(ACCIDENTS / name, folder / name, ignore=shutil.ignore_patterns("__*"))
    shutil.copy(CHARTS / "plain.csv", folder / "chart.csv")
    write_player(folder / "user.py", f"print('x' * 99); {draws_to('tools.N')}", "import tools")
    write_player(folder / "late.py", "return 1 / 0 if view.round_number == 900 else Action.STAND")
    write_player(
        folder / "learns.py", f"self.n += 1; {draws_to('(0 if self.n < 9 else 17)')}", "    n = 0"
    )
    for name, text in [("tools.py", "N = 14"), ("orphan.py", ""), ("essay.docx", "")]:
        (folder / name).write_text(text)
    options = ["--rounds", 2500, "--seed", 1, "--feedback", "notes"]
    found = run_json("tournament", "handed in", *options, cwd=tmp_path)

    ranking, yardsticks = by_name(found["ranking"]), by_name(found["yardsticks"])
    twins = [ranking[name] for name in ("Zoë Müller", "=twin", "basic", "learns")]
    assert {twin["rank"] for twin in twins} == {4}
    assert twins[2]["return_per_round"] == yardsticks["simple"]["return_per_round"]
    assert [ranking[name]["rank"] for name in ("chart", "one", "user", "two")] == [1, 2, 2, 8]
    assert abs(yardsticks["basic"]["return_per_round"] + 0.052586) < 2 * yardsticks["basic"]["ci95"]
    assert [(out["name"], out["problem"]) for out in found["disqualified"]] == [
        ("late", "raised"),
        ("orphan", "no player"),
    ]
    assert "(late.py, line 5, round 900)" in found["disqualified"][0]["message"]
    assert found["passed_over"] == ["essay.docx", "tools.py"]
    assert not list(folder.rglob("__pycache__"))

    notes = {path.stem: path.read_text("utf-8") for path in (tmp_path / "notes").iterdir()}
    assert set(notes) == {*ranking, "late", "orphan"}
    assert notes["two"].count("; stand (cost ") == 3
    assert "hard 20 against 10: hit " in notes["two"]
    assert 4000 < len(notes["user"]) < 6000
    replay = run(*shlex.split(notes["late"].partition("-m blackjack")[2]), cwd=folder)
    assert "late raised ZeroDivisionError (round 900, seed 1)" in replay.stderr


@pytest.mark.slow
def test_the_table_the_csv_and_the_function_agree_for_any_jobs(tmp_path):
    paths = [
        write_player(tmp_path / f"{name}.py", "return random.choice(view.legal)")
        for name in ("=1+1", "李" * 40)
    ]
    paths.append(write_player(tmp_path / "bad.py", "return 'x' * 300"))
    arguments = ["tournament", *paths, "hilo", "--rules", "casino", "--rounds", 1500, "--seed", 2]
    lines = run(*arguments, "--jobs", 1).stdout.splitlines()
    assert max(len(line) + line.count("李") for line in lines) <= 80
    assert [line[:2] for line in lines if line[:1].isdigit()][1:] == ["1 ", "2=", "2="]
    assert sum("built in)" in line for line in lines) == 2
    assert lines[lines.index("Disqualified:") + 1].startswith("   bad: gave an illegal answer")
    rows = list(csv.DictReader(run(*arguments, "--csv", "--jobs", 2).stdout.splitlines()))
    assert [(row["rank"], row["name"][:5]) for row in rows[1::2]] == [("2", "'=1+1"), ("", "bad")]
    report = tournament(paths[:1], LAB, 500, seed=3, jobs=1)
    assert asdict(report) == run_json("tournament", paths[0], "--rounds", 500, "--seed", 3)


FAULTS = {
    "exits": ("sys.exit(1)", "exited"),
    "interrupts": ("raise KeyboardInterrupt", "raised"),
    "stuck in C é": ("10**10**10", "stuck"),
    "dies": ("os.abort()", "died" if sys.platform != "win32" else "exited"),
}


@pytest.mark.slow
def test_no_entry_can_spoil_the_run(tmp_path):
    faults = FAULTS | (
        {"greedy": ("bytearray(3 << 30)", "raised")} if sys.platform == "linux" else {}
    )
    for name, (body, _) in faults.items():
        write_player(tmp_path / f"{name}.py", body)
    write_player(tmp_path / "slow.py", "time.sleep(0.3); return Action.STAND")
    write_player(tmp_path / "sound.py", draws_to(17))
    report = tournament(tmp_path, rounds=300, patience=1, time_limit=1)
    assert {out.name: out.problem for out in report.disqualified} == {
        n: f[1] for n, f in faults.items()
    }
    assert all(f"({out.name}.py, line 5, round 1)" in out.message for out in report.disqualified)
    assert {one.name: (one.slow, one.rounds < 10) for one in report.ranking} == {
        "slow": (True, True),
        "sound": (False, False),
    }


@pytest.mark.slow
def test_ctrl_c_prints_what_is_known_and_leaves_no_process(terminal, tmp_path):
    write_player(tmp_path / "a.py", draws_to(17))
    tells_pid = f"open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))"
    write_player(tmp_path / "b.py", f"{tells_pid}; time.sleep(99)")
    options = ["--rounds", 300, "--patience", 99, "--jobs", 1]
    options += ["--feedback", "notes", "--excel", "marks.xlsx", "--force"]
    (tmp_path / "marks.xlsx").write_text("old")
    game = terminal("tournament", ".", *options, cwd=tmp_path)
    game.wait_until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    assert "Playing [" in game.text
    game.send("\x03")
    assert game.wait_for_exit() == 130
    assert "1  a " in game.text
    assert "PARTIAL: stopped before b had finished." in game.text
    assert "no file is written" in game.text
    assert (tmp_path / "marks.xlsx").read_text() == "old"
    assert not (tmp_path / "notes").exists()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


@pytest.mark.slow
def test_the_arena_plays_a_spoilt_heat_again(tmp_path):
    for name, limit in (("good", 17), ("twin", 17), ("reckless", 21)):
        write_player(tmp_path / f"{name}.py", draws_to(limit))
    write_player(tmp_path / "late.py", "return 1 / 0 if view.round_number > 220 else Action.STAND")
    report = tournament(tmp_path, ARENA, 1500, seed=1)
    assert sorted((one.rank, one.name) for one in report.ranking) == [
        (1, "good"),
        (1, "twin"),
        (3, "reckless"),
    ]
    assert [out.name for out in report.disqualified] == ["late"]
    assert {one.rounds for one in report.ranking} == {1500}
    assert sum(one.return_per_round for one in report.ranking + report.yardsticks) == pytest.approx(
        0, abs=1e-9
    )


@pytest.mark.slow
def test_a_slow_entry_leaves_a_heat_and_the_rest_play_on(tmp_path):
    write_player(tmp_path / "slow.py", "time.sleep(0.01); return Action.STAND")
    report = tournament(tmp_path, ARENA, 900, seed=1, time_limit=0.6)
    assert (report.ranking[0].slow, report.ranking[0].rank) == (True, None)
    assert report.ranking[0].rounds < 100
    assert all(one.rounds >= 900 for one in report.yardsticks)


@pytest.mark.parametrize("count", [2, 8, 9, 32, 300])
def test_heats_are_balanced(count):
    heats = draw_heats(range(count), 8, seed=1)
    assert {len(set(heat)) for heat in heats} == {min(count, 8)}
    assert all(sorted(seat) == list(range(count)) for seat in zip(*heats, strict=True))
    meetings = Counter(pair for heat in heats for pair in combinations(sorted(heat), 2))
    assert max(meetings.values()) <= min(count, 56 // (count - 1) + 2)


def test_a_rating_allows_for_the_company():
    strengths = {Entry(str(n), ""): (n - 9.5) / 100 for n in range(20)}
    parts = []
    for heat in draw_heats(list(strengths), 8, seed=1):
        average = sum(map(strengths.get, heat)) / 8
        parts.append(
            HeatPart(heat, 80, [80 * (strengths[e] - average) for e in heat], [0] * 8, 10, [])
        )
    assert {s.entry: s.mean for s in standings_from(parts)} == pytest.approx(strengths)


@pytest.mark.slow
def test_equal_entries_are_told_apart_5_times_in_100_at_most():
    chance, split = Random(1), 0
    for _ in range(300):
        series = [[round(chance.gauss(0, 5) * FINE) for _ in range(40)] for _ in range(12)]
        blocks = [Blocks([50] * 40, [50] * 40, one, one, one) for one in series]
        standings = [
            Standing.of(Entry(str(n), ""), own, [], False, True) for n, own in enumerate(blocks)
        ]
        split += with_ranks(standings)[-1][0] > 1
    assert split / 300 <= 0.05 + 4 * (0.05 * 0.95 / 300) ** 0.5


def test_a_slow_entry_has_no_rank_and_is_listed_apart(tmp_path):
    write_player(tmp_path / "class" / "slow.py", f"time.sleep(0.005); {draws_to(13)}")
    write_player(tmp_path / "class" / "poor.py", draws_to(21))
    options = ["--rounds", 200, "--time-limit", 0.2, "--feedback", "notes", "--excel", "marks.csv"]
    table, _, rest = run("tournament", "class", *options, cwd=tmp_path).stdout.partition(
        "Not ranked"
    )
    assert "1  poor " in table
    to_check, _, table = table.partition("Units per 100 rounds")
    assert "slow: ran out of time." in to_check
    assert "slow" not in table
    assert re.search(r"slow: [-+][\d.]+ .*units per 100 rounds, in \d\d? rounds", rest)
    rows = by_name(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["rank"], row["slow"]) for row in rows.values()] == [("1", "False"), ("", "True")]
    assert "It has no rank" in (tmp_path / "notes" / "slow.txt").read_text("utf-8")
    assert "Rank 1 of 1." in (tmp_path / "notes" / "poor.txt").read_text("utf-8")


@pytest.mark.slow
def test_the_engines_time_is_not_the_entrys():
    report = tournament(["simple"], CASINO, 12_000, seed=1, time_limit=0.2, patience=0.01)
    assert [(one.slow, one.rounds) for one in report.ranking + report.yardsticks] == [
        (False, 12_000)
    ] * 3


def test_a_reference_player_that_fails_is_mentioned():
    contest = Tournament(["simple"], LAB, 10, 1, 1, 1)
    contest.faults[REFERENCE_PLAYERS[0]] = Fault(0, "died", "died")
    report = report_of(contest)
    assert [out.name for out in report.disqualified] == ["simple (built in)"]
    assert report.unplayed == ["simple", "basic (built in)"]


@pytest.mark.slow
def test_every_output_says_how_to_repeat_the_run(tmp_path):
    path = write_player(tmp_path / "a.py", "assert os.environ['OPENBLAS_NUM_THREADS'] == '2'")
    options = [path, "--rules", "casino", "--decks", 2, "--rounds", 10, "--seed", 5]
    found = run_json("tournament", *options, OPENBLAS_NUM_THREADS="2")
    assert found["version"] == blackjack.__version__
    (out,) = found["disqualified"]
    assert out["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert "AssertionError" in out["message"]  # NumPy is kept to one thread, whatever we are told.
    (row,) = csv.DictReader(run("tournament", *options, "--csv").stdout.splitlines())
    assert row["seed"] == "5"
    assert row["rules"].startswith("Casino rules: 2 decks")


@pytest.mark.slow
def test_bad_arguments(tmp_path):
    assert_refused(run("tournament", cwd=tmp_path), "players", "No such file")
    assert_refused(run("tournament", tmp_path), "no .py file")
    assert_refused(run("tournament", "simpel"), "did you mean simple")
    assert_refused(run("tournament", "absent.py"), "absent.py")
    (tmp_path / "simple.txt").write_text("precious")
    assert_refused(run("tournament", "simple", "--feedback", tmp_path), "simple.txt", "--force")
    with pytest.raises(InputError, match="folder"):
        tournament([object])


@pytest.mark.slow
@pytest.mark.parametrize("rules", [LAB, CASINO])
def test_the_same_run_has_the_same_interval_in_simulate(tmp_path, rules):
    players = ["basic", write_player(tmp_path / "own.py", draws_to(15))]
    ranking = tournament(players, rules, 3000, seed=1).ranking
    simulated = simulate(players, rules, 3000, seed=1).luck_removed.players
    for one, other in zip(ranking, simulated, strict=True):
        assert one.return_per_round == pytest.approx(other.return_per_round, abs=1e-6)
        assert one.ci95 == pytest.approx(other.ci95, rel=1e-3)
