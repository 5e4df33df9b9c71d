"""The menu, in a window and in plain mode."""

from helpers import closing, run

from blackjack import LAB
from blackjack.match.match import Scoreboard
from blackjack.match.saver import Saver

FRIENDS = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus"]
UP, DOWN, RIGHT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[3~"
TWO = ["--names", "Ann", "Bo", "--deck", "KH 10S 9S QH 2S 8S"]


def menu(*seats, rules="", rounds="", coach="", saved=""):
    """What to type for one visit to the plain menu."""
    answers = ["m", *seats, *[""] * (7 - len(seats)), rules, rounds, coach]
    return "\n".join(answers) + "\n" + (saved and saved + "\n")


def seats_shown(text):
    return [line[7:56].split() for line in text.splitlines() if line.startswith("Dealer ")][-1]


def test_a_whole_night_and_the_next_day_without_a_flag(terminal):
    game = terminal("--delay", 0)
    game.wait_for("M menu")
    hands = [game.at(0, row, 56) for row in (1, 2)]
    game.answer("m", "Who sits in seat 1?")
    game.answer("\r".join(FRIENDS) + "\r" + DOWN + "1", "Match < 1 round >")
    game.answer("\x1b", "Ann, you have")
    assert game.at(7, 0, 49).split() == FRIENDS
    assert [game.at(0, row, 56) for row in (1, 2)] == hands
    game.answer("n" * 7, "Rematch?")
    assert "played best." in game.text
    game.answer("m", "Who sits in seat 1?")
    game.answer(DOWN * 7 + RIGHT + DOWN + RIGHT, "Match < 3 rounds >")
    game.answer("\x1b", "Ann, you have 100 units")
    game.send("q")
    assert game.wait_for_exit() == 0
    assert b"P1" not in game.output.rpartition(b"\x1b[?2004l")[2]

    game = terminal("--delay", 0)
    game.wait_for("Unfinished match: Ann, Ben")
    game.answer("m", "lab, match over")
    assert "casino, round 1 of 3" in game.text
    game.answer(DOWN * 11, "Carry on this game?")
    game.answer("\r", "Ann, you have 100 units")


def test_emptying_a_seat_and_seating_a_computer_player(terminal):
    game = terminal("--players", 3, "--delay", 0, size=(56, 20))
    game.wait_for("Another card?")
    game.answer("m", "Who sits in seat 1?")
    game.answer(DELETE + DOWN + DELETE + DOWN + "\t", "Which computer player?")
    game.answer(DOWN + "\r", "computer")
    game.answer("\x1b", "At least one seat needs a person.")
    game.answer("Quinn", "Quinn_")
    game.answer("\x1b", "Quinn, you have")
    assert game.at(0, 0, 56) == "Dealer cautio Quinn"


def test_renaming_keeps_the_cards_and_the_score():
    text = run(*TWO, typed="n\n" + menu("Bo", "Zoë") + "n\nn\n").stdout
    assert "Zoë, you have 12." in text
    assert closing(text) == {"Bo": [1, 1, 0, 0, 1], "Zoë": [2, 0, 1, 0, -1]}


def test_changes_wait_for_the_end_of_a_round_in_which_someone_has_acted():
    text = run(*TWO, typed="n\n" + menu("", "-", "*\nbasic") + "n\ny\n").stdout
    before, _, after = text.partition("Play again?")
    assert "after this round" in before
    assert seats_shown(before) == ["Ann", "Bo"]
    assert seats_shown(after) == ["Ann", "basic"]
    assert closing(text)["Bo"][1:] == [0, 1, 0, -1]


def test_seats_that_never_played_leave_no_line():
    text = run(typed=menu("Ann", *"------") + "n\nn\n").stdout
    assert list(closing(text)) == ["Ann"]


def test_new_rules_keep_the_people_and_start_a_new_match():
    text = run(*TWO, typed="n\nn\n" + menu(rules="casino", rounds="5", coach="on")).stdout
    assert "Round 1 of 5" in text
    assert "Ann, you have 100 units" in text
    assert "C count" in text
    assert text.index("Score after 1 round") < text.index("Score after 0 rounds")


def test_a_match_can_be_made_longer():
    text = run(*TWO, "--rounds", 2, typed="n\nn\n" + menu(rounds="9") + "y\n").stdout
    assert "Round 2 of 9" in text


def test_a_saved_game_whose_bot_has_gone_changes_nothing():
    scoreboard = Scoreboard(LAB)
    scoreboard.add("Cy")
    scoreboard.add("gone", "gone.py")
    Saver().save(scoreboard)
    text = run(*TWO, typed=menu(saved="1")).stdout
    assert "Nothing has changed" in text
    assert seats_shown(text) == ["Ann", "Bo"]
