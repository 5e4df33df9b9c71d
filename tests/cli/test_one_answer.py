"""A command, its function, its text, its JSON and its CSV give one answer."""

import csv
import json
from dataclasses import asdict, replace

import pytest
from fake_terminal import play
from helpers import assert_refused, create_player, run, run_json, write_player

import blackjack
from blackjack import CASINO, LAB, make_view

SLOW = pytest.mark.slow
# A command, the function that it stands for, and the figure that its text shows.
CASES = [
    (
        "simulate basic --rules casino --seed 1",
        lambda: blackjack.simulate(["basic"], CASINO, seed=1),
        lambda found: f"{found['rounds']:,} rounds",
    ),
    (
        "simulate hilo martingale --rounds 2000 --seed 1",
        lambda: blackjack.simulate(["hilo", "martingale"], rounds=2000, seed=1),
        lambda found: f"{found['players'][1]['average_bet']:.2f}",
    ),
    (
        "evenings basic --unit 10 --evenings 30 --seed 1",
        lambda: blackjack.evenings(["basic"], evenings=30, seed=1, unit=10),
        lambda found: f"{found['players'][0]['worst']:+,.0f}",
    ),
    (
        "tournament flat cautious --rounds 1500",
        lambda: blackjack.tournament(["flat", "cautious"], rounds=1500),
        lambda found: f"{100 * found['ranking'][1]['return_per_round']:+.1f}"[:3],
    ),
    (
        "odds cautious",
        lambda: blackjack.chart_return(LAB, "cautious"),
        lambda found: f"{found['return_per_round']:+.4%}",
    ),
    (
        "plan --bankroll 5000 --unit 10 --rounds 10k --seed 1",
        lambda: blackjack.plan(bankroll=5000, unit=10, rounds=10_000, seed=1),
        lambda found: f"Insure from a true count of {found['insure_from']:+.1f}",
    ),
]


@SLOW
@pytest.mark.parametrize(("command", "function", "figure"), CASES, ids=[case[0] for case in CASES])
def test_every_door_gives_one_answer(command, function, figure):
    words = command.split()
    found = run_json(*words)
    assert json.loads(json.dumps(asdict(function()))) == found
    assert figure(found) in run(*words).stdout
    players = found.get("players") or found.get("ranking")
    if players:
        rows = csv.DictReader(run(*words, "--csv").stdout.splitlines())
        for row, player in zip(rows, players, strict=True):
            numbers = {key: one for key, one in player.items() if type(one) is float and key in row}
            assert numbers == {key: float(row[key]) for key in numbers} != {}


def test_the_drills_report_is_about_one_table_in_either_format():
    play("drill", "--decks", 2, typed="h\n")
    assert "2 decks" in play("drill", "--progress")
    assert json.loads(play("drill", "--progress", "--json"))["rules"]["decks"] == 2


@pytest.mark.parametrize(
    "command",
    [
        "simulate hilo",
        "evenings martingale flat --evenings 3",
        "watch {} simple",
    ],
)
def test_players_who_bet_get_the_casinos_rules_and_are_told_so(tmp_path, command):
    bettor = write_player(
        tmp_path / "a.py", "return Action.STAND", "    def bet(self, v): return 2"
    )
    words = [*command.format(bettor).split(), "--rounds", 5]
    text = run(*words).stdout
    assert "so the rules are the casino's" in text
    assert "blackjack pays 3:2" in text
    assert "casino" not in run(*words, "--rules", "lab").stdout


@pytest.mark.slow
def test_bets_change_the_rules_of_neither_the_check_nor_the_marking_and_both_say_so(tmp_path):
    write_player(tmp_path / "a.py", "return Action.STAND", "    bet = lambda self, view: 2")
    check = run("players", "check", "a.py", "--rounds", 5, cwd=tmp_path).stdout
    table = run("tournament", "a.py", "--rounds", 5, "--feedback", ".", cwd=tmp_path).stdout
    for text in (check, table, (tmp_path / "a.txt").read_text("utf-8")):
        assert "Lab rules: 1 deck" in text
        assert "bet() was never called" in text
    in_casino = run("players", "check", "a.py", "--rounds", 5, "--rules", "casino", cwd=tmp_path)
    assert "never called" not in in_casino.stdout


@pytest.mark.parametrize(
    ("more", "rules"),
    [
        ("class Unused:\n    def bet(self, view): return 2", "lab"),
        ("Mine.bet = lambda self, view: 2", "casino"),
    ],
)
def test_the_rules_go_by_the_player_and_not_by_its_text(tmp_path, more, rules):
    path = write_player(tmp_path / "a.py", "return Action.STAND", more)
    assert blackjack.simulate([path], rounds=5, raw=True).rules.name == rules


def test_so_does_a_player_who_inherits_a_bet_from_a_helper(tmp_path):
    write_player(tmp_path / "base.py", "return Action.STAND", "    def bet(self, v): return 2")
    kid = tmp_path / "kid.py"
    kid.write_text("import base\nclass Kid(base.Mine): pass\n")
    assert "blackjack pays 3:2" in run("simulate", kid, "--rounds", 5).stdout


LEARNER = """    rounds = 0
    def end_round(self, result):
        self.rounds += 1
        assert self.rounds == self.last_round
    def new_round(self, view):
        self.last_round = view.round_number
"""


@pytest.mark.parametrize("jobs", [1, 3])
def test_one_player_lives_through_a_whole_run(tmp_path, jobs):
    body = "return Action.HIT if self.rounds < 5000 else Action.STAND"
    learner = write_player(tmp_path / "learner.py", body, LEARNER)
    report = blackjack.simulate([learner, "simple"], LAB, 11_000, 1, jobs, raw=True)
    assert report.players[0].wins > 2000
    assert report.players[1] == blackjack.simulate(["simple"], LAB, 11_000, 1, raw=True).players[0]


def test_a_ko_player_bets_by_the_table_that_it_is_at():
    used, fresh = create_player("ko"), create_player("ko")
    used.bet(make_view("10 7", "K", CASINO))
    view = make_view("9 8", "8", replace(CASINO, decks=1))
    assert used.bet(view) == fresh.bet(view) == 1


def test_an_evening_says_how_long_the_money_lasts_even_in_pennies():
    options = ["--unit", 0.01, "--bankroll", 0.05, "--evenings", 60, "--seed", 1, "--rounds", 40]
    text = " ".join(run("evenings", "flat", *options).stdout.split())
    (player,) = run_json("evenings", "flat", *options)["players"]
    assert 3 <= player["rounds_to_broke"] < 40
    assert f"the money typically lasts {round(player['rounds_to_broke'])} rounds (" in text
    assert f" {player['money_bet']:.2f} " in text


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("simulate basic --rounds 1e12", "10,000,000,000"),
        ("tournament basic --rounds 1e12", "10,000,000,000"),
        ("watch basic --rounds 1e12", "10,000,000,000"),
        ("plan --bankroll 9 --unit 1 --rounds 1e12", "10,000,000,000"),
        ("evenings basic --evenings 1e12", "10,000,000"),
        ("evenings basic --rounds 1e9", "10,000,000,000"),
        ("--rounds 1e12", "999,999"),
        ("evenings flat --unit 1e20", "too large"),
        ("evenings flat --unit 1 --bankroll 99999999999999999999", "too large"),
    ],
)
def test_what_is_past_a_limit_is_refused_at_once(command, words):
    assert_refused(run(*command.split()), words)
