"""Evenings in money and hours, systems that play their own way, and runs that stop sooner."""

import re
from math import hypot

import pytest
from helpers import (
    REFERENCE,
    assert_refused,
    assert_share,
    create_player,
    mean_and_error,
    run,
    run_json,
    seated,
    write_player,
)

from blackjack import CASINO, LAB, InputError, evenings, simulate
from blackjack.cli import main
from blackjack.cli.options import RULE_OPTIONS
from blackjack.players.catalogue import may_make_rare_mistakes
from blackjack.players.lookup import LoadedPlayers
from blackjack.runners.pool import Workers
from blackjack.simulation.figures import risk_text
from blackjack.simulation.simulate import Simulation
from blackjack.simulation.statistics import share_interval

SYSTEMS = ["martingale", "paroli", "oscar", "1326", "flat", "dalembert", "fibonacci", "labouchere"]


@pytest.mark.slow
@pytest.mark.parametrize("player", ["martingale", "martingale:plays=cautious,insure=True"])
def test_the_gamblers_night(player):
    night = "--unit 10 --bankroll 300 --limit 1,000 --hours 2 --per-hour 80 --stop-win 100"
    report = run_json("evenings", player, *night.split(), "--evenings", 6000, "--seed", 1)
    (found,), expected = report["players"], REFERENCE["money"]["evenings"][player]
    mean, error = mean_and_error(expected["mean"])
    fair = found["luck_removed"]
    assert abs(fair["mean"] - mean) < 4 * hypot(error, fair["ci95"] / 1.96)
    for key in ("ahead", "broke"):
        assert_share(6000 * found[key], 6000, expected[key])


@pytest.mark.parametrize("unit", [10, 0.1, 7.5])
def test_money_is_the_same_game_with_every_amount_multiplied(unit):
    amounts = {"bankroll": 30, "stop_win": 10, "stop_loss": 25, "limit": 12}
    (units,) = evenings(["martingale"], CASINO, 25, 1, rounds=20, **amounts).players
    amounts = {name: round(number * unit, 2) for name, number in amounts.items()}
    report = evenings(["martingale"], CASINO, 25, 1, hours=0.5, per_hour=40, unit=unit, **amounts)
    (money,) = report.players
    assert (report.unit, report.rules.max_bet, report.rounds) == (unit, 12, 20)
    assert (money.ahead, money.rounds_played) == (units.ahead, units.rounds_played)
    for key in ("mean", "ci95", "median", "worst", "money_bet"):
        assert getattr(money, key) == pytest.approx(unit * getattr(units, key))
    assert money.luck_removed.ci95 == pytest.approx(unit * units.luck_removed.ci95)


def test_the_heading_always_names_the_smallest_bet():
    short = ["evenings", "basic", "--evenings", 2, "--rounds", 2]
    assert "smallest bet is 1 (--unit sets it)" in run(*short).stdout
    result = run(*short, "--unit", "2.50", "--max-bet", 40)
    assert result.stdout.startswith("Casino rules")
    assert "smallest bet is 2.50, and the limit is 100." in result.stdout
    assert "each from 250," in result.stdout
    assert "use --limit 40" in result.stderr


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hours": 2, "rounds": 5}, "choose one"),
        ({"per_hour": 5}, "--hours"),
        ({"unit": 10, "bankroll": 5}, "smallest bet"),
        ({"limit": 10, "rules": LAB}, "casino"),
        ({"bankroll": 2.5}, "whole number"),
    ],
)
def test_bad_evenings(settings, words):
    with pytest.raises(InputError, match=words):
        evenings(["basic"], **{"rules": CASINO} | settings)


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_system_plays_and_insures_as_it_is_told(system):
    def hand_after(arguments):
        game = seated(CASINO, create_player(f"{system}:{arguments}"), deck="10 9 6 A 4")
        game.play(1)
        seat = game.look().seats[0]
        return seat.hands[0].total, seat.is_insured

    assert hand_after("plays=cautious,insure=True") == (16, True)
    assert hand_after("insure=False") == (20, False)


def test_a_system_can_play_as_a_file_does(tmp_path):
    path = write_player(tmp_path / "mine.py", "return Action.STAND")
    assert may_make_rare_mistakes(create_player(f"flat:plays={path}"))
    own, system = simulate([path, f"flat:plays={path}"], CASINO, 200, 1, raw=True).players
    assert own.return_per_round == system.return_per_round
    for bad, words in (("plays=nobody", "nobody"), ("insure=2", "True or False")):
        assert_refused(run("evenings", f"flat:{bad}", "--unit", 5), words)


def test_a_share_of_nothing_is_not_certain():
    assert share_interval(0, 100) == pytest.approx(0.037, abs=0.001)
    assert share_interval(0.5, 2000) == pytest.approx(1.96 * 0.5 / 2000**0.5, rel=0.01)
    assert share_interval(0.5, 19) is None


def test_a_risk_has_no_more_digits_than_are_known():
    assert risk_text(0.1834, [0.161, 0.219]) == "18% (16% to 22%)"
    assert risk_text(0.00523, [0.0031, 0.0079]) == "0.5% (0.3% to 0.8%)"
    assert risk_text(1e-9, [1e-10, 1e-8]) == "under 0.01%"


@pytest.mark.slow
def test_a_text_report_stops_once_every_edge_is_known():
    text = run("simulate", "basic", "--rules", "casino", "--seed", 1).stdout
    assert "20,000 rounds" in text
    assert "PARTIAL" not in text
    assert "That was enough" in text


@pytest.mark.slow
def test_one_unsure_edge_keeps_a_run_going():
    players = ["basic", "random"]
    simulation = Simulation(LoadedPlayers(players), LAB, None, 1)
    with Workers(2) as workers:
        simulation.run(workers)
    assert simulation.rounds_played > 20_000
    assert (
        simulation.report().players
        == simulate(players, LAB, simulation.rounds_played, 1, 2).players
    )


def test_help_offers_only_what_a_command_takes(capsys):
    def help_of(command):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        return capsys.readouterr().out

    assert "--rules {casino}" in help_of("plan")
    for command in ("odds", "evenings", "drill"):
        assert "arena" not in help_of(command)
    assert [flag for flag in RULE_OPTIONS if flag not in help_of("odds")] == ["--penetration"]
    assert all(re.search(rf"\n  {name} +\w+ \w+", help_of("evenings")) for name in SYSTEMS)
