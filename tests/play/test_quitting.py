"""Quitting changes nothing."""

import json
import re
from random import Random

import pytest
from fake_terminal import play
from helpers import closing, run_json, write_player

from blackjack.play.match.saved_game import decode

BOB_BUSTS = ["--rules", "casino", "--names", "Bob", "Cy", "--deck", "KH 9S 7D 6H 9D 9C QS"]


def test_a_bust_cannot_be_undone(tmp_path):
    first = play(*BOB_BUSTS, "--save", tmp_path / "a", typed="100\n5\nh\nq\n")
    assert "Round 1 is not over." in first
    assert "Score" not in first
    assert not re.search(r"7D|7♦|\b19\b,", (tmp_path / "a").read_text().split('"shoe"')[0])
    second = play("--resume", tmp_path / "a", typed="n\n")
    assert "Bob, " not in second
    assert second.index("Cy, you have 18") > second.index("BUST")
    assert closing(second)["Bob"][-1] == -100


@pytest.mark.parametrize(
    "table",
    [
        "--names Ann Bo --bots basic --rounds 6",
        "--names Ann Bo --bots simple --rules arena --rounds 6",
        "--names Ann Bo --bots basic --knockout --decks 1 --penetration 1 --surrender",
    ],
)
def test_quitting_after_every_answer_gives_the_same_game(screen, tmp_path, table):
    random, keys, screens = Random(1), [], []
    game = screen(*table.split(), "--seed", 3, "--delay", 0, "--save", tmp_path / "whole")
    while len(keys) < 30 and "last round." not in game.rows[18]:
        offered = re.findall(r"(?:^|  )([ynhsdp])[ /]", game.rows[19].lower())
        key = "\r" if "bet?" in game.rows[18] else random.choice(offered)
        keys.append("y" if "again?" in game.rows[18] else key)
        screens.append(game.rows[:20])
        game.send(keys[-1])
    game = screen(*table.split(), "--seed", 3, "--delay", 0, "--save", tmp_path / "broken")
    for key, rows in zip(keys, screens, strict=True):
        was_between_rounds = "again?" in game.rows[18]
        game = screen("--resume", tmp_path / "broken", "--delay", 0)
        if not was_between_rounds:  # There, carrying on deals.
            assert game.rows[:20] == rows
            game.send(key)
    game.quit()
    whole, broken = (json.loads((tmp_path / name).read_text()) for name in ("whole", "broken"))
    assert whole == broken


def test_a_bot_is_not_asked_again(tmp_path):
    bot = write_player(tmp_path / "bot.py", "return Action.STAND")
    options = ["--rules", "arena", "--names", "Ann", "--bots", bot, "--save", tmp_path / "a"]
    play(*options)
    write_player(bot, "return 1 / 0")
    assert "Ann, you have" in play("--resume", tmp_path / "a")


def test_the_coach_counts_a_mistake_once(tmp_path):
    play(*BOB_BUSTS, "--coach", "--save", tmp_path / "a", typed="1\n1\ns\n")
    text = play("--resume", tmp_path / "a", typed="s\n")
    assert "Bob, hard 16" not in text
    assert "Bob got 0 of 1 decision right" in text
    assert run_json("drill", "--progress", "--name", "Bob")["weak"][0]["misses"] == 1


def test_a_deck_given_on_resuming_waits_for_the_round_to_end(tmp_path):
    play(*BOB_BUSTS, "--save", tmp_path / "a", typed="1\n1\n")
    text = play("--resume", tmp_path / "a", "--deck", "2H 3H 4H 5H 6H 7H", typed="s\ns\ny\na\n")
    assert text.index("Bob, you have 16.") < text.index("Bob, you have 7.")


def test_answers_that_do_not_fit_are_asked_again(tmp_path):
    play(*BOB_BUSTS, "--save", path := tmp_path / "a", typed="1\n1\n")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"answers": [1, 1, "split", "hit"]}))
    assert "Bob, you have 16." in play("--resume", path, typed="s\n")
    assert len(decode(path.read_bytes()).answers) == 3


def test_a_round_that_an_old_release_cut_short_is_dealt_afresh(tmp_path):
    play(*BOB_BUSTS, "--save", path := tmp_path / "a")
    old = json.loads(path.read_text()) | {"cut_short": True}
    del old["shoe"], old["answers"]
    path.write_text(json.dumps(old))
    assert "Round 1 was cut short, so it is dealt afresh." in play("--resume", path)
