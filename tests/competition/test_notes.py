"""What a note tells a student is true."""

import pytest
from helpers import run, write_player

from blackjack.competition.notes import hints
from blackjack.players.hand_ins.entry import Entry


def notes_for(tmp_path, *arguments):
    run("tournament", *arguments, "--seed", 1, "--feedback", tmp_path / "notes")
    return {
        path.stem: " ".join(path.read_text("utf-8").split()) for path in tmp_path.glob("notes/*")
    }


def test_a_play_that_the_exact_odds_justify_is_no_mistake(tmp_path):
    notes = notes_for(tmp_path, "perfect", "--penetration", 0.75, "--rounds", 400)
    assert "It never played worse than basic strategy." in notes["perfect"]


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
        ("value(view.dealer_up) >= 7", False),
        ("view.dealer_up % 13 == 0", False),
        ("up = view.dealer_up; up = value(up); up < 7", False),
    ],
)
def test_the_hint_about_a_card_used_as_its_value(tmp_path, code, is_slip):
    entry = Entry("a", str(write_player(tmp_path / "a.py", code)))
    assert any("line 5 seems to use a card" in hint for hint in hints(entry, None)) == is_slip
