"""A knockout, and what every match announces."""

import re

import pytest
from fake_terminal import play
from helpers import assert_refused, closing, run, write_player

TWO = ["--knockout", "--names", "Ann", "Bo"]
BO_LOSES = ["--deck", "KH 10S 9S QH 2S 8S " * 6]


def test_nobody_sits_out_and_the_table_has_no_limit():
    text = play(*TWO, *BO_LOSES, "--bankroll", 1000, typed="0\n49\n900\n\nn\nn\n")
    assert text.count("The smallest bet is 50, and nobody may sit out.") == 2
    assert "50-1000 bet  Enter bet 50" in text
    assert closing(text) == {"Ann": [1, 1, 0, 0, 900], "Bo": [2, 0, 1, 0, -50]}


def test_a_rise_an_all_in_and_the_end():
    typed = "\n23\nn\nn\ny\n23\n\nn\nn\ny\n" * 2 + "\nn\nn\n"
    text = play(*TWO, *BO_LOSES, typed=typed)
    said = ["10 from round 5", "rises to 10.", "Enter bet 10", "Bo is all in.", "Bo is out, in 2nd"]
    assert sorted(said, key=text.index) == said
    assert "Bo, you have 8 units" not in text
    assert "out in round 5" in text
    assert "Ann wins the match! Rematch?" in text


@pytest.mark.parametrize(("bet", "staked"), [(3, 15), (0, 5), (50, 100)])
def test_a_bot_has_a_purse_and_bets_in_smallest_bets(tmp_path, bet, staked):
    extra = f"    def bet(self, view):\n        assert view.bankroll == 20\n        return {bet}"
    bot = write_player(tmp_path / "bot.py", "return Action.STAND", extra)
    text = play("--knockout", "--names", "Ann", "--bots", bot, *BO_LOSES, typed="\nn\n")
    assert closing(text)["bot"][-1] == -staked


def test_computer_players_finish_the_match_unasked():
    options = ["--knockout", "--names", "Ann", "--bots", "basic", "simple", "--seed", 1]
    text = play(*options, "--deck", "2H KH KS KD 3H QH QS 9D", typed="100\nn\ny\n")
    _, after = text.split("Only computer players are left. Let them finish?")
    assert "Play again?" not in after
    assert re.search(r"(basic|simple) wins the match! Rematch\?", after)
    assert closing(text)["Ann"][0] == 3


def test_the_last_but_one_to_leave_ends_it():
    options = ["--knockout", "--names", "Ann", "Bo", "Cy", "--deck", "KH KS 2H 9S QH QS 3H 8S"]
    text = play(*options, typed="\n\n100\nn\nn\nn\n-1\ny\n")
    assert "Bo wins the match! Rematch?" in text


@pytest.mark.parametrize("size", [(80, 24), (100, 28), (120, 30)])
def test_seven_see_the_smallest_bet_and_everyones_purse(screen, size):
    game = screen("--knockout", "--seed", 1, "--delay", 0, size=size)
    assert "Smallest bet 5" in game.text
    assert "10 from round 5" in game.text
    assert len(re.findall(r"1 P\d[ 0]+100", game.text)) == 7


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rules lab", "casino"),
        ("--rounds 5", "--rounds"),
        ("--max-bet 50", "no limit"),
        ("--players 1", "two players"),
        ("--resume", "--resume"),
    ],
)
def test_what_cannot_go_with_a_knockout(arguments, words):
    assert_refused(run("--knockout", *arguments.split()), words)


@pytest.mark.parametrize(
    ("rounds", "words"), [(2, "Anyone can still come first."), (3, "Ann cannot be caught.")]
)
def test_the_last_round_is_announced(rounds, words):
    options = ["--names", "Ann", "Bo", "--decks", 6, "--penetration", 0.5, "--rounds", rounds]
    text = play(*options, *BO_LOSES, typed="n\nn\ny\n" * (rounds - 1))
    assert text.count("last round") == 1
    assert f"This is the last round. {words}" in text


def test_the_deciding_round_waits_for_a_key_and_the_series_is_shown(screen):
    options = ["--names", "Ann", "Bo", "--decks", 6, "--penetration", 0.5, "--rounds", 1]
    game = screen(*options, *BO_LOSES, "--delay", 0)
    game.answer("nn", "That was the last round.")
    assert game.at(0, 16, 56) == "        W      L"
    game.answer("xynnx", "Matches won: Ann 2.")
    assert "Ann ★★" in game.text
    assert game.quit().count("Score after") == 1


def test_a_bot_is_told_its_net_in_smallest_bets(tmp_path):
    extra = "    def bet(self, view):\n        return 3\n    def end_round(self, result):\n"
    extra += f"        open({str(tmp_path / 'net')!r}, 'w').write(str(result.net))"
    bot = write_player(tmp_path / "bot.py", "return Action.STAND", extra)
    text = play("--knockout", "--names", "Ann", "--bots", bot, *BO_LOSES, typed="\nn\n")
    assert closing(text)["bot"][-1] == -15
    assert (tmp_path / "net").read_text() == "-3"


def test_the_end_says_why_one_of_two_who_went_out_together_won():
    deck = ["--deck", "KH 10S 9S QH 2S 8S 2H 3H KS 4H 5H QS"]
    text = play(*TWO, *deck, typed="\n\nn\nn\ny\n95\n105\nn\nn\n")
    assert "The last 2 went out together. Ann had more before that round: 105 to 95." in text


def test_the_end_says_why_someone_richer_did_not_win():
    options = ["--knockout", "--names", "Ann", "Bo", "Cy", "--deck", "KH KS 2H 9S QH 2S 3H 8S"]
    text = play(*options, typed="\n\n100\nn\nn\nn\n-1\ny\n")
    assert "Ann left the table, and so cannot win." in text


def test_the_end_gives_each_reason_that_applies():
    deck = "KH KS 10S 9S QH QS 2S 8S 2H 3H KS 4H 5H QS"
    options = ["--knockout", "--names", "Ann", "Bo", "Cy", "--deck", deck]
    text = play(*options, typed="\n\n\nn\nn\nn\n-1\ny\n105\n95\nn\nn\n")
    assert "Ann left the table, and so cannot win." in text
    assert "The last 2 went out together. Bo had more before that round: 105 to 95." in text
