"""Quitting changes nothing."""

import json
import re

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


def test_a_betting_system_goes_on_from_where_it_was(tmp_path):
    options = ["--rules", "casino", "--names", "Ann", "--bots", "martingale"]
    deck = ["--deck", "KH KS QS QH 7S QD " * 4]
    play(*options, *deck, "--save", tmp_path / "a", typed="\nn\ny\n" * 2 + "\nn\n")
    assert "Bet    1      8 " in play("--resume", tmp_path / "a", typed="y\n\n")


def test_a_bots_random_numbers_go_on_from_round_to_round_and_after_a_stop(tmp_path):
    drawn = tmp_path / "drawn.txt"
    draws = f"print(view.random.random(), file=open({str(drawn)!r}, 'a'), flush=True)"
    bot = write_player(tmp_path / "bot.py", f"{draws}; return Action.STAND")
    options = ["--names", "Ann", "--bots", bot, "--seed", 2]
    play(*options, typed="n\ny\nn\ny\nn\nn\n")
    straight = drawn.read_text().split()
    assert len(set(straight)) == 3
    drawn.unlink()
    play(*options, "--save", tmp_path / "a", typed="n\nn\n")
    play("--resume", tmp_path / "a", typed="y\ny\nn\ny\nn\nn\n")
    assert drawn.read_text().split() == straight


def test_a_friend_can_join_a_game_that_was_ended_between_rounds(tmp_path):
    first = play("--names", "Ann", "--save", tmp_path / "a", typed="n\nn\n")
    second = play("--resume", tmp_path / "a", typed="+Bo\ny\nn\n")
    assert second.partition("Play again?")[0] in first
    assert "Bo, you have" in second


def test_the_match_goes_on_without_the_coachs_strategy(tmp_path):
    strategy = write_player(tmp_path / "mine.py", "return Action.STAND")
    options = ["--strategy", strategy, "--seed", 1]  # No blackjack ends the second round at once.
    play(*BOB_BUSTS, *options, "--save", tmp_path / "a", typed="1\n1\n")
    strategy.unlink()
    text = play("--resume", tmp_path / "a", "--seed", 1, typed="y\nh\ns\ny\na\n")
    assert text.count("mine.py is missing, so the coach goes by the exact odds.") == 1
    assert "Score after 1 round" in text


def test_the_match_goes_on_without_a_bots_file_until_it_is_back(tmp_path):
    bot = write_player(tmp_path / "bot.py", "return Action.HIT")
    deck = ["--deck", "KH KS QS QH QD 9D"]
    play("--names", "Ann", "--bots", f"{bot}:name=Bo", *deck, "--save", tmp_path / "a")
    moved = bot.rename(tmp_path / "moved.py")
    text = play("--resume", tmp_path / "a", typed="y\nn\n")
    assert text.count("bot.py is missing, so basic plays for Bo.") == 1
    assert "Everyone wins!" in text
    moved.rename(bot)
    text = play("--resume", tmp_path / "a", typed="y\ny\nn\n")
    assert "is missing" not in text
    assert "BUST" in text


def test_the_seed_is_printed_only_when_it_deals_the_game_in_the_score(tmp_path):
    ann = ["--names", "Ann", "--seed", 5]
    assert "Score after 1 round (seed 5)" in play(*ann, "--save", tmp_path / "a", typed="n\n")
    assert "Score after 2 rounds\n" in play("--resume", tmp_path / "a", typed="y\nn\n")
    assert "Score after 1 round\n" in play(*ann, typed="n\nm\nrules casino\ndeal\n0\n")
    assert "Score after 1 round\n" in play(*ann, "--rounds", 1, typed="n\ny\nn\n")
    assert "Score after 1 round\n" in play(*ann, typed="m\n2 Bo\n\nn\nn\n")


def test_a_bot_is_not_asked_again(tmp_path):
    bot = write_player(tmp_path / "bot.py", "return Action.STAND")
    options = ["--rules", "arena", "--names", "Ann", "--bots", bot, "--save", tmp_path / "a"]
    play(*options)
    write_player(bot, "return 1 / 0")
    assert "Ann, you have" in play("--resume", tmp_path / "a", typed="y\n")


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
