"""What a note tells a student is true."""

import pytest
from helpers import assert_refused, run, write_player
from student_projects import player
from test_handed_in import write_all

from blackjack import tournament
from blackjack.competition.hints import line_with_card_as_value


def notes_for(tmp_path, *arguments):
    run("tournament", *arguments, "--seed", 1, "--feedback", tmp_path / "notes")
    return {
        path.stem: " ".join(path.read_text("utf-8").split()) for path in tmp_path.glob("notes/*")
    }


@pytest.mark.slow
def test_a_play_that_the_exact_odds_justify_is_no_mistake(tmp_path):
    notes = notes_for(tmp_path, "perfect", "--penetration", 0.75, "--rounds", 400)
    assert "It never played worse than basic strategy." in notes["perfect"]


@pytest.mark.slow
def test_a_casino_note_says_what_the_bets_did(tmp_path):
    for name, bet in (("big", 50), ("watcher", 0)):
        write_player(tmp_path / f"{name}.py", "return Action.STAND", f"    bet = lambda *_: {bet}")
    players = tmp_path / "big.py", tmp_path / "watcher.py", "basic"
    notes = notes_for(tmp_path, *players, "--rules", "casino", "--rounds", 60)
    assert "its bets cost about" in notes["big"]
    assert "(cost " in notes["big"]
    assert "(cost " not in notes["watcher"]
    assert "always bet 1 unit" in notes["basic"]


@pytest.mark.parametrize(
    ("code", "is_slip"),
    [
        ("view.dealer_up >= 7", True),
        ("up = view.dealer_up; up in (2, 3, 4)", True),
        ("sum(view.hand.cards)", True),
        ("[1 for card in view.seen if card == 10]", True),
        ("for card in view.hand.cards: print(card >= 10)", True),
        ("view.seen.count(10)", True),
        ("view.hand.cards[0] == 1", True),
        ("[1 for card in view.seen if value(card) == 10]", False),
        ("len(view.seen) > 5 or view.hand.cards[0] == view.hand.cards[1]", False),
        ("value(view.dealer_up) >= 7", False),
        ("view.dealer_up % 13 == 0", False),
        ("up = view.dealer_up; up = value(up); up < 7", False),
    ],
)
def test_the_hint_about_a_card_used_as_its_value(tmp_path, code, is_slip):
    line = line_with_card_as_value(write_player(tmp_path / "a.py", code))
    assert line == (5 if is_slip else None)


@pytest.mark.slow
def test_check_names_the_rules_and_the_costliest_mistakes_as_a_note_does(tmp_path):
    options = [write_player(tmp_path / "a.py", "return Action.STAND"), "--rounds", 200]
    options += ["--penetration", 0.75]
    text = run("players", "check", *options).stdout
    assert "shuffle at 75%" in text
    mistakes = [line.strip() for line in text.splitlines() if "(cost " in line]
    assert len(mistakes) == 3
    assert " ".join(mistakes) in notes_for(tmp_path, *options)["a"]


@pytest.mark.slow
def test_only_an_entry_that_prints_a_lot_is_told_that_printing_slows_it(tmp_path):
    loud = write_player(
        tmp_path / "loud.py", "[print(view) for _ in range(99)]; return view.legal[1]"
    )
    slow = write_player(tmp_path / "slow.py", "print(1); time.sleep(0.01); return view.legal[1]")
    notes = notes_for(tmp_path, loud, slow, "--time-limit", 0.2, "--rounds", 2000)
    assert ["prints so much" in notes[name] for name in ("loud", "slow")] == [True, False]
    assert notes["slow"].endswith(
        "check slow.py --rules lab --seed 1 --rounds 2000 --time-limit 0.2"
    )


@pytest.mark.slow
def test_a_file_does_not_take_a_built_in_players_name_in_silence(tmp_path):
    assert_refused(run("players", "new", "Basic", cwd=tmp_path), "built-in")
    write_player(tmp_path / "players" / "hilo.py", "return Action.STAND")
    for command in ("simulate", "evenings --evenings 2", "tournament", "players check", "watch"):
        result = run(*command.split(), "hilo", "simple", "--rounds", 2, cwd=tmp_path)
        said = result.stderr if command == "watch" else result.stdout
        assert (
            said.count("is the file players/")
            == said.count("hilo is the file players/hilo.py")
            == 1
        )


@pytest.mark.parametrize(
    ("source", "own"),
    [
        (player(14, "from blackjack.hand import LIMIT"), "blackjack/hand.py"),
        (player("blackjack.hand.LIMIT", "import blackjack"), "blackjack/hand.py"),
        (player(14, "from blackjack import LIMIT"), "blackjack.py"),
        ("from blackjack.hand import Base\nclass Mine(Base): pass", "blackjack/hand.py"),
        (player(14, "from blackjack.hand import LIMIT"), "other/hand.py"),
    ],
)
@pytest.mark.slow
def test_a_student_whose_package_is_called_blackjack_is_told_to_rename_it(tmp_path, source, own):
    write_all(tmp_path / "ann", {"mine.py": source, own: "LIMIT = 14"})
    (row,) = tournament([tmp_path / "ann"], rounds=5).disqualified
    assert ("same name as the game, so rename it" in row.message) == ("blackjack" in own)
