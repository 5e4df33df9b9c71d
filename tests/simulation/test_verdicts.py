"""Tactics are judged fairly, whatever they bet."""

import re
from dataclasses import replace
from statistics import fmean, stdev

import pytest
from helpers import REFERENCE, Scripted, assert_refused, assert_share, run

from blackjack import CASINO, simulate
from blackjack.players.builtin import Basic
from blackjack.simulation.figures import picture
from blackjack.simulation.results import score_and_n0
from blackjack.simulation.simulate_report import report_lines
from blackjack.text.width import shorten

COUNTING = REFERENCE["counting"]


class Big(Basic):
    def bet(self, view):
        return 10


def text_of(report):
    return " ".join(" ".join(report_lines(report)).split())


def test_losers_go_by_what_they_lose_and_the_same_edge_is_pointed_out():
    report = simulate([Big, "simple", "basic"], replace(CASINO, blackjack_pays="6:5"), 3000, seed=1)
    text = text_of(report)
    assert "basic beats Big by" in text
    assert "simple beats Big by" in text
    assert text.count("only the stakes differ") == 1
    assert "Big bets 10.0 times as much" in text
    big, _, basic = report.luck_removed.players
    assert big.edge == pytest.approx(basic.edge, rel=1e-4)
    assert report.players[0].edge_ci95 == pytest.approx(report.players[2].edge_ci95)
    assert big.return_per_round == pytest.approx(10 * big.edge)


@pytest.mark.slow
def test_winners_go_by_score_whatever_their_stakes():
    players = ["hilo:enter=6", "hilo:enter=1", "hilo:enter=1,unit=10"]
    report = simulate(players, CASINO, 10_000, seed=1)
    same, *others = report.luck_removed.score_comparisons
    assert not same.significant
    assert [(pair.worse, pair.significant) for pair in others] == [("hilo:enter=6", True)] * 2
    assert re.search(r"hilo:enter=1 beats hilo:enter=6 by [\d. ±]+ in SCORE", text_of(report))
    assert max(map(len, report_lines(report))) <= 80


@pytest.mark.slow
def test_the_interval_for_score_is_as_wide_as_its_spread_over_seeds():
    found = [
        simulate(["hilo:enter=1"], CASINO, 11_000, s).luck_removed.players[0] for s in range(60)
    ]
    spread = stdev(one.score for one in found)
    assert fmean(one.score_ci95 for one in found) / 1.96 == pytest.approx(spread, rel=4 / 120**0.5)


@pytest.mark.slow
def test_a_bet_that_is_cut_to_the_limit_is_reported():
    report = simulate(["martingale:unit=200", "basic:unit=100"], CASINO, 50, seed=1, raw=True)
    assert [player.bets_over_limit for player in report.players] == [50, 0]
    assert [player.average_bet for player in report.players] == [100, 100]
    assert "limit of 100 in 50 of 50 rounds (100.0%). --max-bet" in text_of(report)
    for command in (["evenings", "--bankroll", 999, "--evenings", 2], ["tournament"], ["watch"]):
        options = ["flat:unit=200", "--rules", "casino", "--rounds", 3]
        assert "--max-bet" in run(*command, *options).stdout


@pytest.mark.slow
def test_the_edges_interval_is_honest_when_bets_swing():
    rules, exact = replace(CASINO, penetration=0), REFERENCE["casino"]["returns"][0]["best_chart"]
    players = [simulate(["paroli"], rules, 500, seed, raw=True).players[0] for seed in range(300)]
    assert_share(sum(abs(one.edge - exact) <= one.edge_ci95 for one in players), 300, 0.95)


@pytest.mark.slow
@pytest.mark.parametrize("row", COUNTING["players"], ids=lambda row: row["player"])
def test_counters_match_the_reference(row):
    report = simulate([row["player"]], CASINO, 120_000, seed=1)
    (dealt,), (fair,) = report.players, report.luck_removed.players
    error = ((fair.ci95 / 1.96) ** 2 + row["standard_error"] ** 2) ** 0.5
    assert abs(fair.return_per_round - row["return"]) < 4 * error
    assert (fair.score, fair.n0) == score_and_n0(fair.return_per_round, dealt.sd)
    assert "SCORE" in " ".join(report_lines(report))
    if share := row.get("share_of_rounds_played"):
        # A round has 1.03 hands. A shoe's share has an SD under 0.3, and there are 2,700 shoes.
        hands = dealt.wins + dealt.losses + dealt.ties
        assert abs(hands / 1.03 / 120_000 - share) < 4 * 0.3 / 2700**0.5


def test_score_and_n0():
    row = COUNTING["players"][-1]
    assert score_and_n0(row["return"], row["sd"]) == pytest.approx(
        (row["score"], row["n0"]), rel=0.005
    )
    assert score_and_n0(-0.01, 1) == (None, None)


@pytest.mark.slow
def test_by_count_matches_the_reference():
    report = simulate(["hilo:spread=1"], CASINO, 100_000, seed=1, by_count=True)
    found = {str(at.true_count): at for at in report.players[0].by_count}
    assert sum(at.share for at in found.values()) == pytest.approx(1)
    for count in map(str, range(-2, 5)):
        share, edge = COUNTING["by_floored_true_count"][count]
        # A shoe's share at one count has an SD under 0.2, and there are 2,300 shoes.
        assert abs(found[count].share - share) < 4 * 0.2 / 2300**0.5
        assert abs(found[count].edge - edge) < 4 * found[count].ci95 / 1.96
    assert max(map(len, report_lines(report))) <= 80


def test_a_watcher_meets_the_same_cards_and_has_no_edge_where_it_did_not_bet():
    report = simulate(
        ["hilo", "hilo:enter=2", "hilo:enter=99"], CASINO, 3000, seed=1, by_count=True
    )
    all_in, picky, never = ({at.true_count: at for at in one.by_count} for one in report.players)
    assert picky[1].edge is None
    assert picky[2] == all_in[2]
    assert picky[1].share == all_in[1].share
    assert report.players[2].wins == 0
    assert report.players[2].average_bet == 0
    assert report.players[2].edge is None
    assert "no bets" in " ".join(report_lines(report))


def test_company_takes_cards_and_is_not_ranked():
    player = Scripted()
    report = simulate([lambda: player], CASINO, 50, seed=1, company=4)
    assert [one.name for one in report.players] == ["Scripted"]
    assert min(len(result.cards) for result in player.results) == 12
    assert_refused(run("simulate", "basic", "basic", "--table", "--company", 6), "1 to 7", "8")
    assert_refused(run("simulate", "basic", "--by-count"), "--by-count", "casino")


@pytest.mark.slow
def test_the_risk_of_ruin_is_given_only_where_its_assumptions_hold():
    players = ["martingale", "paroli", "oscar", "1326", "hilo", "hilo:spread=100"]
    report = simulate(players, CASINO, 15_000, seed=1, bankroll=500)
    caveats = [one.ruin_caveat and one.ruin_caveat[:14] for one in report.players]
    assert caveats == ["its bets follo"] * 4 + [None, "its bets of 10"]
    risks = [one.risk_of_ruin for one in report.luck_removed.players]
    assert set(risks[:4]) <= {1, None}
    assert risks[1] == 1
    assert risks[-1] is None
    assert [one.risk_of_ruin for one in report.players][:4] == risks[:4]
    assert 0 < risks[4] < 1
    assert "evenings" in " ".join(report_lines(report))


def test_long_names_keep_what_tells_them_apart():
    start = "hilo:spread=12,deviations="
    names = [f"{start}i18", f"{start}16v10:S:0/15v10:S:4", f"{start}16v10:S:1/15v10:S:4", "x" * 30]
    labels = list(shorten(names, 22).values())
    assert [
        part in label for part, label in zip(["=i18", "S:0", "S:1", "x…"], labels, strict=True)
    ] == [True] * 4
    assert all(len(label) <= 22 and "#" not in label for label in labels)


def test_the_pictures_scale_has_its_zero_under_the_mark():
    assert picture([(0.03, 0.01), (-0.05, 0.01)], "%", 21) == [
        "            │   ──●──",
        "──●──       │        ",
        "-6.0%       0   +4.0%",
    ]
