import csv
from collections import Counter
from dataclasses import asdict, replace
from statistics import fmean, median

import pytest
from helpers import (
    REFERENCE,
    Scripted,
    assert_refused,
    assert_share,
    create_player,
    run,
    run_json,
    write_player,
)

from blackjack import CASINO, LAB, Action, InputError, Outcome, Player, Result, evenings
from blackjack.players.builtin import Simple
from blackjack.simulation.evenings import EveningTotals, _mean_less_luck
from blackjack.simulation.figures import with_interval

WIN, LOSE, TIE = (REFERENCE["lab"]["hit_below_17"][key] for key in ("win", "lose", "tie"))
LAB_WITH_BETS = replace(LAB, betting=True)  # Even money, no doubling, and independent rounds.


@pytest.mark.parametrize(
    ("spec", "results", "bets"),
    [
        ("martingale", "LLTLWL", [1, 2, 4, 4, 8, 1, 2]),
        ("martingale:unit=5", "LW", [5, 10, 5]),
        ("paroli", "WTWWWL", [1, 2, 2, 4, 1, 2, 1]),
        ("1326", "WWWWWL", [1, 3, 2, 6, 1, 3, 1]),
        ("oscar", "LLLLWLWWW", [1, 1, 1, 1, 1, 2, 2, 3, 1, 1]),
        ("oscar:unit=2", "LLWW", [2, 2, 2, 4, 2]),
        ("flat:unit=3", "LW", [3, 3, 3]),
        ("dalembert", "LLTWWW", [1, 2, 3, 3, 2, 1, 1]),
        ("fibonacci", "LLLLWLWW", [1, 1, 2, 3, 5, 2, 3, 1, 1]),
        ("labouchere", "LWTWWW", [5, 6, 6, 6, 3, 5, 5]),
    ],
)
def test_the_progressions(spec, results, bets):
    player, made = create_player(spec), []
    for result in results:
        made.append(player.bet(None))
        player.end_round(Result(Outcome(result), made[-1] * ("LTW".index(result) - 1), ()))
    assert [*made, player.bet(None)] == bets


@pytest.mark.slow
def test_a_martingale_that_can_be_worked_out_exactly():
    """With 7 units and a goal of 1, only three losses before a win can stop it."""

    class Doubler(type(create_player("martingale"))):
        decide = Simple.decide

    (player,) = evenings([Doubler], LAB_WITH_BETS, 6000, 1, bankroll=7, stop_win=1).players
    broke = (LOSE / (WIN + LOSE)) ** 3
    assert_share(round(player.broke * 6000), 6000, broke)
    assert player.ahead + player.broke == pytest.approx(1)
    assert player.median == 1
    assert player.worst == -7
    for found in (player, player.luck_removed):
        assert abs(found.mean - (1 - 8 * broke)) < 4 * found.ci95 / 1.96
    assert player.ci95 == pytest.approx(1.96 * 8 * (broke * (1 - broke) / 6000) ** 0.5, rel=0.05)


@pytest.mark.slow
def test_the_gamblers_ruin_between_a_stop_win_and_a_stop_loss():
    (player,) = evenings(["simple"], LAB, 3000, 1, rounds=999, stop_win=2, stop_loss=3).players
    odds = LOSE / WIN
    assert_share(round(player.ahead * 3000), 3000, (odds**3 - 1) / (odds**5 - 1))
    assert player.broke == 0
    assert player.worst == -3


def test_going_home_level_is_not_going_home_ahead():
    (player,) = evenings(["simple"], LAB, 3000, 1, rounds=1).players
    assert_share(round(player.ahead * 3000), 3000, WIN)


def test_each_evening_has_a_fresh_player_who_never_stakes_what_they_lack():
    made = []

    class Plunger(Player):
        def __init__(self):
            self.net = self.rounds = 0
            made.append(self)

        def bet(self, view):
            assert view.bankroll == 50 + self.net >= 1
            return 500

        def insure(self, view):
            return True

        def decide(self, view):
            return view.legal[-1] if len(view.legal) > 2 else Action.STAND

        def end_round(self, result):
            self.net, self.rounds = self.net + result.net, self.rounds + 1

    (player,) = evenings(
        [Plunger], replace(CASINO, max_bet=21), 200, 1, rounds=6, bankroll=50
    ).players
    nets = [float(one.net) for one in made[1:]]
    assert len(nets) == 200
    assert max(one.rounds for one in made) == 6
    assert min(nets) == -50
    assert player.broke == fmean(net < -49 for net in nets)
    assert (player.mean, player.median) == pytest.approx((fmean(nets), median(nets)))


@pytest.mark.slow
def test_the_report_and_the_same_answer_for_any_jobs():
    arguments = [
        "evenings",
        "martingale",
        "1326",
        "--rules",
        "casino",
        "--evenings",
        60,
        "--rounds",
        40,
        "--seed",
        1,
    ]
    report = evenings(["martingale", "1326"], CASINO, 60, 1, rounds=40)
    assert asdict(report) == run_json(*arguments, "--jobs", 2)
    lines = run(*arguments).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert Counter(" ".join(lines).split())["ahead"] == 2
    assert f"It goes home ahead on {report.players[0].ahead:.0%}" in " ".join(lines)
    shares = [
        int(word[:-1]) for line in lines if "█" in line for word in line.split() if "%" in word
    ]
    assert abs(sum(shares) - 200) < 6
    rows = list(csv.DictReader(run(*arguments, "--csv").stdout.splitlines()))
    assert [(row["name"], float(row["mean"])) for row in rows][1] == (
        "'1326",
        report.players[1].mean,
    )


def test_bad_arguments_and_faults(tmp_path):
    assert_refused(run("evenings", "martingale", "--rules", "lab"), "add --rules casino")
    assert_refused(run("evenings", "simple", "--rules", "arena"), "arena")
    assert_refused(run("evenings", "oscar:unit=0", "--rules", "casino"), "unit")
    with pytest.raises(InputError, match="stop_win"):
        evenings([Scripted], stop_win=0)
    result = run("evenings", write_player(tmp_path / "a.py", "1 / 0"))
    assert result.returncode == 1
    assert "on evening 1 (round 1" in result.stderr


def test_the_table_leads_with_the_figure_to_believe_and_the_histogram_stops_at_the_purse():
    options = ["--rules", "casino", "--bankroll", 33, "--evenings", 40, "--seed", 1]
    lines = run("evenings", "martingale", *options).stdout.splitlines()
    (player,) = evenings(["martingale"], CASINO, 40, 1, bankroll=33).players
    row = next(line for line in lines if line.startswith("   martingale"))
    assert with_interval(player.luck_removed.mean, player.luck_removed.ci95) in row
    assert f" {player.money_bet:,.0f} " in row
    assert [line.split()[0] for line in lines if "█" in line][-1] == "-33"


def test_the_mean_uses_the_money_bet_in_evenings_whose_luck_was_not_measured():
    counts = Counter(bet=30 * 10 + 30 * 30, bet_squares=30 * 10**2 + 30 * 30**2)
    mean = _mean_less_luck(EveningTotals(Counter({0: 60}), counts, [(-1.0, 10)] * 30))
    assert mean.mean == pytest.approx(-0.1 * 20)
    assert mean.ci95 == pytest.approx(1.96 * 0.1 * 10 / 60**0.5, rel=0.1)
