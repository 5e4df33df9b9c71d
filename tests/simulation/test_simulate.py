import csv
import gc
import json
import multiprocessing
import os
import shlex
import signal
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import pytest
from helpers import (
    CHARTS,
    REFERENCE,
    assert_refused,
    assert_share,
    exact_return,
    run,
    run_json,
    started_by,
    write_player,
)

from blackjack import ARENA, CASINO, LAB, Action, InputError, Player, simulate
from blackjack.cli.numbers import count
from blackjack.players.builtin import Cautious, ChartPlayer, Simple
from blackjack.players.lookup import LoadedPlayers
from blackjack.runners.pool import Workers
from blackjack.simulation import simulate as simulation_run
from blackjack.simulation.figures import percent
from blackjack.simulation.simulate_report import report_lines
from blackjack.simulation.statistics import risk_of_ruin, t_quantile
from blackjack.strategy.basic import basic_chart
from blackjack.strategy.charts.reader import read_chart

FRESH_SHOES = replace(CASINO, penetration=0)
# It keeps state in its class, uses the global generator and prints: none of that may matter.
MESSY = """Mine.calls += 1; print('noise'); os.write(1, b'more')
        return random.choice(view.legal[: 1 + Mine.calls % 2])"""


@pytest.mark.slow
def test_runs_match_the_reference():
    rounds, expected = 400_000, REFERENCE["casino"]
    rules = replace(FRESH_SHOES, max_hands=2)
    chart, nets = read_chart(CHARTS / "plain.csv"), Counter()

    class Noting(ChartPlayer):
        def end_round(self, result):
            nets[f"{float(result.net):g}"] += 1

    (player,) = simulate([lambda: Noting(chart)], rules, rounds, seed=1, raw=True).players
    chances = expected["net_distribution_plain_csv_max_hands_2"]
    assert set(nets) == set(chances)
    for net, chance in chances.items():
        assert_share(nets[net], rounds, chance)
    assert (
        abs(player.return_per_round - expected["returns"][-1]["plain_csv"])
        < 4 * player.sd / rounds**0.5
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        LAB,
        FRESH_SHOES,
        replace(FRESH_SHOES, decks=1, surrender=True, hit_soft_17=True, resplit_aces=True),
    ],
)
def test_runs_match_the_odds(rules):
    rounds = 200_000
    (player,) = simulate(["basic"], rules, rounds, seed=2, raw=True).players
    assert (
        abs(player.return_per_round - exact_return(basic_chart(rules), rules))
        < 4 * player.sd / rounds**0.5
    )
    if rules == FRESH_SHOES:
        chances = REFERENCE["casino"]["net_distribution_plain_csv_max_hands_2"]
        fourth = sum(float(net) ** 4 * chance for net, chance in chances.items())
        error = ((fourth - player.sd**4) / rounds) ** 0.5 / (2 * player.sd)
        assert abs(player.sd - REFERENCE["casino"]["sd_per_round_basic"]) < 4 * error


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "rounds", "exact"),
    [
        (LAB, 400, REFERENCE["lab"]["hit_below_17"]["return"]),
        (CASINO, 1000, REFERENCE["casino"]["hit_below_17"]),
    ],
)
def test_the_interval_covers_the_exact_value_95_times_in_100(rules, rounds, exact):
    # The cut card moves the casino's value by 0.0002, a fortieth of the narrower interval.
    reports = [simulate([Simple], rules, rounds, seed) for seed in range(600)]
    for players in ([r.players[0] for r in reports], [r.luck_removed.players[0] for r in reports]):
        assert_share(sum(abs(p.return_per_round - exact) <= p.ci95 for p in players), 600, 0.95)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "table", "players"),
    [(LAB, False, 2), (LAB, False, 4), (LAB, True, 3), (ARENA, True, 3)],
)
def test_equal_tactics_are_called_different_5_times_in_100_at_most(rules, table, players):
    reports = [simulate(["random"] * players, rules, 330, seed, table=table) for seed in range(300)]
    assert all(pair.ci95 for report in reports for pair in report.comparisons)
    for found in (reports, [report.luck_removed or report for report in reports]):
        flukes = sum(any(pair.significant for pair in one.comparisons) for one in found)
        assert flukes / 300 <= 0.05 + 4 * (0.05 * 0.95 / 300) ** 0.5


@pytest.mark.slow
def test_shared_shoes_cancel_shared_luck():
    report = simulate(["basic", "simple", "basic"], LAB, 20_000, seed=1)
    same, different, _ = report.comparisons
    assert asdict(same) == {
        "better": "basic",
        "worse": "basic#2",
        "difference": 0,
        "ci95": 0,
        "significant": False,
        "rounds_needed": None,
    }
    assert different.significant
    assert different.ci95 < report.players[0].ci95


def test_a_table_rotates_its_seats_and_the_arena_sums_to_nothing():
    first_to_play = []

    class Noting(Player):
        def decide(self, view):
            if len(first_to_play) < view.round_number:
                first_to_play.append(id(self))
            return Action.STAND

    simulate([Noting] * 3, LAB, 90, table=True)
    assert [first_to_play.count(one) for one in set(first_to_play)] == [30, 30, 30]
    report = simulate([Simple, Cautious(), "basic"], ARENA, 3000, seed=1)
    assert report.table
    assert sum(player.return_per_round for player in report.players) == pytest.approx(0)


def test_the_formulas():
    assert t_quantile(0.975, 19) == pytest.approx(2.0930, abs=2e-4)
    assert t_quantile(0.9995, 20) == pytest.approx(3.8495, rel=1e-3)
    assert risk_of_ruin(0.02, (1 - 0.02**2) ** 0.5, 50) == pytest.approx(
        (0.49 / 0.51) ** 50, rel=1e-2
    )
    assert risk_of_ruin(-0.001, 1, 10**6) == 1
    assert percent(-0.051234, 0.00456) == "-5.12% ± 0.46"
    assert percent(0.051234, 0.0321) == "+5.1% ± 3.2"
    assert [count(text) for text in ("1e7", "10M", "2.5k", "7")] == [10**7, 10**7, 2500, 7]


@pytest.mark.slow
def test_the_report_fits_and_gives_a_verdict_for_each_pair():
    long_name = type("李" * 40, (Simple,), {})
    report = simulate(
        [long_name, "hilo:spread=100", "basic", "random"], CASINO, 20_000, 1, bankroll=500
    )
    lines = report_lines(report)
    text = " ".join(lines)
    assert max(len(line) + line.count("李") for line in lines) <= 80
    assert text.count(" beats ") + text.count("too close to call: about") == 6
    assert "basic beats random by" in text
    assert "Risk of ruin" in text
    assert all(p.significant or p.rounds_needed > 20_000 for p in report.comparisons)


@pytest.mark.parametrize("rounds", [1, 500])
def test_a_short_run_says_so(rounds):
    arguments = ["simulate", "basic", "random", "--rules", "casino", "--rounds", rounds]
    assert "too short" in run(*arguments).stdout
    found = run_json(*arguments)
    assert found["players"][0]["ci95"] is None
    assert found["comparisons"][0]["significant"] is False


@pytest.mark.slow
def test_one_answer_for_any_jobs_and_start_method(tmp_path, monkeypatch):
    path = write_player(tmp_path / "messy.py", MESSY, "    calls = 0")
    arguments = [
        "simulate",
        path,
        "hilo",
        "--rules",
        "casino",
        "--rounds",
        10_500,
        "--seed",
        4,
        "--json",
    ]
    expected = run(*arguments, "--jobs", 1).stdout
    assert [player["name"] for player in json.loads(expected)["players"]] == ["messy", "hilo"]
    for method in multiprocessing.get_all_start_methods():
        monkeypatch.setattr("helpers.COMMAND", started_by(method))
        assert run(*arguments, "--jobs", 3).stdout == expected


@pytest.mark.slow
def test_the_function_returns_what_the_json_holds_on_any_executor():
    with ThreadPoolExecutor(2) as threads:
        report = simulate(["random", "simple"], LAB, 12_000, 5, executor=threads)
    assert asdict(report) == run_json(
        "simulate", "random", "simple", "--rounds", "12k", "--seed", 5
    )


def test_a_player_that_cannot_travel_is_refused():
    with pytest.raises(InputError, match="jobs=1"):
        simulate([lambda: Simple()], jobs=2)


def test_a_name_stays_text_in_a_spreadsheet(tmp_path):
    path = write_player(tmp_path / "a.py", "return Action.STAND", "    name = '=SUM(1,2)\\n;@x'")
    rows = list(
        csv.DictReader(
            run("simulate", path, "simple", "--rounds", 300, "--csv").stdout.splitlines()
        )
    )
    assert [row["name"] for row in rows] == ["'=SUM(1,2)?;'@x", "simple"]
    assert float(rows[0]["return_per_round"]) < 0


@pytest.mark.slow
def test_memory_stays_flat(monkeypatch):
    monkeypatch.setattr(simulation_run, "CHUNK_ROUNDS", 200)

    def peak(rounds):
        simulation = simulation_run.Simulation(LoadedPlayers([Simple]), LAB, rounds, 1, False, None)
        tracemalloc.start()
        # Each Python collects cycles at its own pace, which would hide what is really kept.
        simulation.run(Workers(on_progress=lambda done, of: gc.collect()))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(10_000)  # Fills the caches.
    assert peak(10_000) < 1.2 * peak(1_000)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit()", "exited"),
        ("None", "illegal answer"),
        ("os._exit(3)", "a exited: exit status 3"),
    ],
)
def test_a_fault_ends_the_run_with_a_command_that_replays_it(tmp_path, fault, cause):
    path = write_player(
        tmp_path / "a.py", f"return {fault} if view.random.random() < 5e-5 else Action.STAND"
    )
    result = run("simulate", "simple", path, "--rounds", "1e9", "--jobs", 2)
    assert result.returncode == 1
    assert result.stdout == ""
    assert cause in result.stderr
    replay = shlex.split(result.stderr.partition(" -m blackjack")[2])
    assert run(*replay).stderr == result.stderr


def has_processes(group):
    try:
        os.killpg(group, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_the_results_so_far_and_leaves_no_workers(terminal, jobs):
    simulation = terminal("simulate", "basic", "simple", "--rounds", "1e9", "--jobs", jobs)
    simulation.wait_for(" left")
    simulation.send("\x03")
    assert simulation.wait_for_exit() == 130
    assert "PARTIAL" in simulation.text
    assert "basic" in simulation.text
    assert b"Traceback" not in simulation.output
    simulation.wait_until(lambda: not has_processes(simulation.process.pid))


def test_ctrl_c_ends_a_run_that_is_stuck(terminal, tmp_path):
    path = write_player(tmp_path / "a.py", "print('stuck'); time.sleep(999)")
    simulation = terminal("simulate", path, "--jobs", 2)
    simulation.wait_for("stuck")
    simulation.process.send_signal(signal.SIGINT)
    assert simulation.wait_for_exit() == 130
    assert "0 rounds" in simulation.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "PLAYER"),
        ("simpel", "simple"),
        ("simple --rounds 0", "--rounds"),
        ("simple --rounds 1.5", "1.5"),
        ("simple --rounds inf", "inf"),
        ("simple --jobs 0", "--jobs"),
        ("simple --bankroll -5", "--bankroll"),
        ("simple --rules arena", "2 to 8"),
        ("simple:limit=3", "limit"),
    ],
)
def test_bad_arguments(arguments, words):
    assert_refused(run("simulate", *arguments.split()), words)
