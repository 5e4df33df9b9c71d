import shlex
from dataclasses import replace

import pytest
from helpers import (
    CHARTS,
    assert_refused,
    create_player,
    one_round,
    run,
    run_json,
    seated,
    write_player,
)

from blackjack import ARENA, CASINO, LAB, Action, InputError, PlayerDirectory, make_view
from blackjack.players.catalogue import BUILT_IN
from blackjack.players.spec import split_spec

STANDS = "return Action.STAND"
CAREFUL = '''\
"""Takes care."""
from __future__ import annotations
import random
from dataclasses import dataclass
from blackjack import Action, Player

@dataclass(frozen=True)
class Careful(Player):
    limit: int = 12
    note: str = random.choice("x")

    def decide(self, view):
        return Action.HIT if view.hand.total < self.limit else Action.STAND
'''


@pytest.mark.parametrize(
    "rules",
    [
        LAB,
        ARENA,
        CASINO,
        replace(CASINO, decks=1, penetration=1, surrender=True, resplit_aces=True),
    ],
)
@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.slow
def test_the_contract(name, rules):
    """Every built-in player plays legally, repeatably and under its own name."""

    def scores():
        game = seated(rules, create_player(name), create_player(name))
        game.play(25 if name == "perfect" else 500)
        return game.scores

    first = scores()
    assert first == scores()
    assert [score.name for score in first] == [name, f"{name}#2"]
    assert first[0].wins > 0 < first[0].losses


@pytest.mark.parametrize(("name", "stands_on"), [("simple", 17), ("cautious", 12)])
def test_where_the_plain_players_stand(name, stands_on):
    table = one_round(LAB, f"{stands_on - 8} K 7 K A A", create_player(name))
    assert table.seats[0].hands[0].total == stands_on


def test_basic_deals_like_the_house_and_plays_only_hits_and_stands_in_the_arena():
    table = one_round(ARENA, "A 10 7 3 3 2", create_player("basic"), create_player("basic"))
    assert table.seats[0].hands[0].total == 18
    assert table.dealer.hands[0].total == 18


def test_a_folder_of_players(tmp_path):
    (tmp_path / "random.py").write_text(CAREFUL)
    (tmp_path / "broken.py").write_text("x = 1\ndef (\n")
    (tmp_path / "_helper.py").write_text("")
    directory = PlayerDirectory(tmp_path)
    assert directory.names == [*BUILT_IN, "broken"]
    first, second = directory.create("random", 15), directory.create("random", limit=13)
    assert first.name == "random"
    assert first.limit == 15
    assert second.limit == 13
    assert directory.load(CHARTS / "plain.csv") == "plain" == directory.create("plain").name
    with pytest.raises(InputError, match=r"broken\.py, line 2: SyntaxError"):
        directory.create("broken")
    with pytest.raises(InputError, match="did you mean cautious"):
        directory.create("catious")
    with pytest.raises(InputError, match="'limt'; it takes limit, note"):
        directory.create("random", limt=1)


HEAD = "from blackjack import *\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport nowhere\nclass A(Player): pass", "line 2: ModuleNotFoundError"),
        ("raise SystemExit\nclass A(Player): pass", "line 1: SystemExit"),
        ("\0", "null bytes"),
        ("x = 1", "no class"),
        (HEAD + "class A(Player): pass", "no method decide"),
        (
            HEAD + "class A(Player): decide = 1\nclass B(Player): decide = 1",
            r"several players \(A, B\)",
        ),
        (
            HEAD + "class A(Player):\n decide = 1\n def __init__(s): 1 / 0",
            "line 4: ZeroDivisionError",
        ),
    ],
)
def test_a_broken_file(tmp_path, source, message):
    (path := tmp_path / "bad.py").write_text(source)
    with pytest.raises(InputError, match=message):
        create_player(str(path))


def test_a_program_can_change_a_player_from_a_file(tmp_path):
    path = write_player(tmp_path / "a.py", "return self.answer")
    player = PlayerDirectory().create(str(path))
    player.answer, player.name = Action.HIT, "Ann"
    assert (player.decide(make_view("10 9", "K")), player.name) == (Action.HIT, "Ann")


def test_a_base_class_beside_the_player_is_passed_over(tmp_path):
    path = write_player(tmp_path / "two.py", STANDS, "class Child(Mine): name = 'Junior'")
    assert create_player(str(path)).name == "Junior"


def test_arguments(tmp_path):
    (tmp_path / "careful.py").write_text(CAREFUL)
    player = PlayerDirectory(tmp_path).create("careful:limit=13,note=a:b,c")
    assert player.limit == 13
    assert player.note == "a:b,c"
    assert player.name == "careful:limit=13,note=a:b,c"
    assert split_spec(r"C:\bots\a.py:limit=1") == (r"C:\bots\a.py", ["limit=1"])
    assert split_spec(r"C:\bots\a.py") == (r"C:\bots\a.py", [])
    for spec, message in (("careful.py:13", "name=value"), ("careful.py:limit=1,limit=2", "twice")):
        with pytest.raises(InputError, match=message):
            create_player(spec, tmp_path)


def test_anyone_can_be_given_a_name(tmp_path):
    assert create_player("hilo:name=007,spread=4").name == "007"
    assert create_player(f"{CHARTS / 'plain.csv'}:name=Ann Lee").name == "Ann Lee"
    own = write_player(
        tmp_path / "a.py", STANDS, "    def __init__(self, name): self.name = name * 2"
    )
    assert create_player(f"{own}:name=Bo").name == "BoBo"
    with pytest.raises(InputError, match="name="):
        create_player("simple:name=")


@pytest.mark.slow
def test_from_nothing_to_a_working_player(tmp_path):
    assert "Wrote" in run("players", "new", "my_first", cwd=tmp_path).stdout
    for rules in ("lab", "arena", "casino"):
        result = run(
            "players", "check", "my_first", "--rules", rules, "--rounds", 300, cwd=tmp_path
        )
        assert "my_first passed: 300 rounds" in result.stdout
    (tmp_path / "players" / "my_first.py").write_text("precious")
    assert_refused(run("players", "new", "my_first", cwd=tmp_path), "already exists")
    assert_refused(run("players", "new", "../up", cwd=tmp_path), "../up")
    assert (tmp_path / "players" / "my_first.py").read_text() == "precious"


def test_the_listing_shows_everyone_despite_a_broken_file(tmp_path):
    write_player(tmp_path / "players" / "bad.py", "return return")
    (tmp_path / "players" / "careful.py").write_text(CAREFUL)
    lines = dict(line.split(None, 1) for line in run("players", cwd=tmp_path).stdout.splitlines())
    assert list(lines) == [*BUILT_IN, "bad", "careful"]
    assert "line 5: SyntaxError" in lines["bad"]
    assert lines["careful"].startswith("Takes care.")


def test_the_ordinary_game_runs_no_player_file(tmp_path):
    write_player(tmp_path / "players" / "loud.py", STANDS, "open('ran', 'w')")
    assert run(cwd=tmp_path).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_a_file_called_random_in_the_current_folder(tmp_path):
    (tmp_path / "random.py").write_text(CAREFUL)
    assert run("simulate", "random.py", "--rounds", "6k", "--jobs", 2, cwd=tmp_path).returncode == 0


@pytest.mark.slow
def test_check_shows_the_fault_and_a_command_that_replays_it(tmp_path):
    write_player(tmp_path / "my bot.py", "return 'hit' if random.random() < 0.01 else Action.STAND")
    result = run("players", "check", "my bot.py", "--rules", "casino", "--decks", 2, cwd=tmp_path)
    assert result.returncode == 1
    for words in ("cards:", "answer:  'hit'", "allowed: Action.HIT, Action.STAND"):
        assert words in result.stderr
    replay = shlex.split(result.stderr.partition(" -m blackjack")[2])
    assert run(*replay, cwd=tmp_path).stderr == result.stderr


KEEPS_ITS_OWN_HAND = """from blackjack import Action, Player, make_hand
class MyPlayer(Player):
    def __init__(self):
        self.hand = []
    def new_round(self, view):
        self.hand.clear()
    def card_received(self, card):
        self.hand.append(card)
    def decide(self, view):
        return Action.HIT if make_hand(self.hand, view.rules).total <= 17 else Action.STAND
"""


@pytest.mark.parametrize("rules", ["lab", "arena", "casino"])
@pytest.mark.slow
def test_the_frameworks_sample_player_knows_its_own_hand(tmp_path, rules):
    """It clears its hand at a new round, and adds each card that it is given."""
    sample = tmp_path / "sample.py"
    sample.write_text(KEEPS_ITS_OWN_HAND)
    twin = write_player(
        tmp_path / "twin.py", "return Action.HIT if view.hand.total <= 17 else Action.STAND"
    )
    company = ["simple"] if rules == "arena" else []
    options = ["--rules", rules, "--rounds", 500, "--seed", 1, "--raw", "--jobs", 1]
    results = [
        run_json("simulate", f"{file}:name=a", *company, *options)["players"][0]
        for file in (sample, twin)
    ]
    assert results[0] == results[1]
    if rules == "lab":
        assert run_json("odds", sample) == run_json("odds", twin)
