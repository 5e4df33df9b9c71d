"""A games night: matches, comings and goings, and typed bets."""

import pytest
from fake_terminal import play
from helpers import assert_refused, closing, run

# Two seats, and the dealer has 17. Ann's 20 wins, and Bo's 12 loses.
ANN_WINS = ["--names", "Ann", "Bo", "--deck", "KH 10S 9S QH 2S 8S"]
CASINO = ["--rules", "casino", "--names", "Ann", "Bo", "--delay", 0]


def test_a_match_names_its_winner_and_a_rematch_starts_level():
    text = play(*ANN_WINS, "--rounds", 1, typed="n\nn\n\ny\n")
    before, after = text.split("An empty line is not an answer here.")
    assert "Round 1 of 1" in before
    assert "Ann wins the match! Rematch?" in before
    assert "Dealer has 17" in before
    assert "Score after" not in after
    assert "Matches won: Ann 1." in after


def test_a_match_lasts_its_rounds_and_can_be_tied():
    deck = "KH KS 9S QH QS 8S"
    assert "Ann and Bo tie for the match!" in play(
        *ANN_WINS[:4], deck, "--rounds", 1, typed="n\n" * 3
    )
    text = play("--players", 1, "--rounds", 3, typed="n\ny\nn\ny\nn\nn\n")
    assert (text.count("Next round?"), text.count("Play again?")) == (2, 0)
    assert text.count("Rematch?") == 1
    assert "Score after 3 rounds" in text


def test_the_casinos_match_goes_by_units():
    text = play(*CASINO, "--rounds", 1, "--deck", "KH KS 9S QH QS 8S", typed="2\n30\nn\nn\nn\n")
    assert "Bo wins the match!" in text
    assert closing(text) == {"Bo": [1, 1, 0, 0, 30], "Ann": [2, 1, 0, 0, 2]}


def test_whoever_leaves_keeps_their_line_and_gets_it_back():
    typed = "n\nn\n-\n1\n+\n李 小龙\ny\nn\nn\n+ann\ny\n"
    text = play(*ANN_WINS, "--seed", 1, typed=typed)
    seats = [line[7:56].split() for line in text.splitlines() if line.startswith("Dealer ")]
    assert ["Bo", "李", "小"] in [names[:3] for names in seats]
    assert seats[-1][:4] == ["Bo", "李", "小", "Ann"]
    assert "Ann is back." in text
    assert "Score after 2 rounds" in text
    assert closing(text)["Ann"][1:] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("options", "typed", "words"),
    [
        ([], "n\n" * 7 + "+\n", "The table is full."),
        (ANN_WINS, "n\nn\n+\nBO\n", "Bo is at the table already."),
        (ANN_WINS, "n\nn\n-2\n-1\n", "cannot go on without Ann"),
        (ANN_WINS, "n\nn\n-\n3\n", "'3' is not an answer here."),
        (["--names", "Ann", "--bots", "simple"], "n\n-1\n", "cannot go on without Ann"),
        (["--rules", "arena", "--players", 2], "n\nn\n-1\n", "cannot go on without P1"),
    ],
)
def test_what_cannot_be_done_at_the_door(options, typed, words):
    assert words in play(*options, typed=typed)


def test_the_arenas_dealer_may_leave_and_a_bot_may_return():
    options = ["--rules", "arena", "--names", "Ann", "Bo", "--bots", "simple"]
    text = play(*options, typed="n\nn\n-1\n-3\n+Cy\n-3\n+simple\ny\nn\nn\nn\n")
    assert "simple is back." in text
    assert sum(line[-1] for line in closing(text).values()) == 0


def test_joining_and_leaving_in_the_window(screen):
    game = screen(*ANN_WINS, "--delay", 0)
    game.wait_for("Another card?")
    game.answer("nn", "Play again?")
    game.answer("+", "Who joins?")
    game.answer("Nobody", "Who joins? Nobody_")
    game.answer("\x1b", "Play again?")
    game.answer("+", "Who joins?")
    game.answer("Qx\x7fun\x1bODi\x1bOCn \x1b[200~Ж\n李\x1b[201~", "Quinn Ж李_")
    game.answer("\r", "sits down")
    game.answer("-", "3 is Quinn")
    game.answer("1", "Ann leaves")
    game.answer("y", "Bo, you have")
    assert game.at(0, 0, 56) == "Dealer Bo     Quinn"
    assert [game.at(58, row, 7) for row in (1, 2, 3)] == ["1 Ann", "2 Bo", "3 Quinn"]
    assert "Nobody" not in game.text


def test_bets_are_typed(terminal):
    game = terminal(*CASINO, "--bankroll", 2000, "--deck", "KH KS 9S QH QS 8S")
    game.wait_for("Ann, you have 2000 units. Your bet?")
    game.send("1")
    game.send_at("0", [0.06] * 2)  # Quick typing is no held key.
    game.wait_for("Your bet? 1000_")
    game.answer("\r", "The most that you can bet is 100.")
    game.answer("2.5\r", "'2.5' is not a bet")
    game.answer("29\x7f5\r", "Bo, you have 2000 units")
    assert game.at(7, 20) == "25"
    assert game.at(14, 20) == ""
    assert "not a bet" not in game.text
    game.answer("\r", "Another card?")
    game.answer("nn", "Play again?")
    assert [game.at(column, 21) for column in (7, 14)] == ["2025", "2001"]
    game.answer("y", "Enter bet 25")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--rounds 0", "--rounds"), ("--bankroll 50", "lab"), ("--rules casino --bankroll 0", "0")],
)
def test_bad_options(arguments, words):
    assert_refused(run(*arguments.split()), words)


def test_the_news():
    deck = "KH 10S 10H 9S QH 2S 7H 8S"
    text = play("--names", "Ann", "Bo", "Cy", "--deck", deck, typed="n\nn\nn\n")
    assert "Ann wins." in text
    assert "Cy ties." in text
    options = ["--players", 1, "--penetration", 1, "--deck", "KH 9S QH 8S KS 9H QS 8H KD 9D QD 8D"]
    before, _, after = play(*options, typed="n\ny\n" * 3).partition("P1 has won 3 in a row.")
    assert after
    assert "in a row" not in before


@pytest.mark.parametrize(("third", "has_streak"), [("KH 9S QH 8S", True), ("KH KS QH QS", False)])
def test_a_tie_ends_a_streak(third, has_streak):
    deck = f"{'KH 9S QH 8S ' * 2}{third} KH 9S QH 8S"
    options = ["--names", "Ann", "--decks", 6, "--penetration", 0.5, "--deck", deck]
    assert ("Ann has won" in play(*options, typed="n\ny\n" * 4)) == has_streak


@pytest.mark.parametrize(
    ("deck", "typed", "words"),
    [("10H KS 7H AS", "10\ny\n", "insurance."), ("9H 9S 9D 10S AH 5D", "10\np\ns\ns\n", "even.")],
)
def test_only_a_tie_is_called_a_tie(deck, typed, words):
    text = play(*CASINO[:4], "--deck", deck, typed=typed)
    assert words in text
    assert "Ann breaks even." in text
    assert "Ann ties" not in text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("60\rd", "You have too little left to double."),
        ("1\rhd", "You can double only on two cards."),
        ("1\rp", "You can split only a pair."),
        ("1\rr", "The rules do not let you surrender now."),
    ],
)
def test_a_play_that_is_not_allowed_gets_its_reason(screen, keys, words):
    screen(*CASINO[:4], "--delay", 0, "--deck", "5H 9S 6H 7S 2D").answer(keys, words)


def test_the_end_says_why_a_loser_beats_someone_who_sat_out():
    text = play(*CASINO, "--rounds", 1, "--deck", "5H 10S 6H 9S", typed="0\n5\ns\n")
    assert "Bo wins the match!" in text
    assert text.count("Ann played no hand, and so cannot win.") == 2
