"""No slip of a finger costs anyone a hand."""

import pytest
from fake_terminal import DOWN, ESCAPE, play

ANN_BUSTS = ["--names", "Ann", "Bo", "--deck", "KH 2S 9S QH 3S 8S KD 4D"]
CASINO = ["--rules", "casino", "--names", "Ann", "Bo", "Cy"]


@pytest.mark.parametrize(("options", "total"), [([], 5), (["--delay", 0], 9)])
def test_a_second_y_does_not_draw_for_the_next_person(terminal, options, total):
    game = terminal(*ANN_BUSTS, *options)
    game.wait_for("Ann, you have 20")
    game.send_at("y", [0.15])
    game.wait_for(f"Bo, you have {total}.")
    game.answer("?", "Any key goes back")
    game.answer("x", f"Bo, you have {total}.")


def test_one_n_too_many_does_not_end_a_match():
    text = play(*ANN_BUSTS, "--rounds", 3, typed="n\n" * 4 + "y\nn\nn\nn\ny\nunread\n")
    assert "Leave the match after round 1 of 3?" in text
    assert "Score after 2 rounds" in text
    assert "unread" not in text


def test_an_unknown_key_gets_a_hint_and_a_russian_one_works(terminal):
    game = terminal(*ANN_BUSTS, "--delay", 0)
    game.wait_for("Another card?")
    game.answer("x", "Another card? Use a key shown below.")
    game.answer("т", "Bo, you have 5")
    assert "Use a key" not in game.text


def test_one_key_bets_the_same_for_everyone():
    deck = ["--deck", "KH KS KD 9S QH QS QD 8S"]
    text = play(*CASINO, *deck, "--seed", 1, typed="2\n7a\nn\nn\nn\ny\na\n")
    assert text.count("Bet    2      7      7 ") > 3
    assert text.count("Your bet?") == 3


def test_someone_who_sits_out_gets_no_cards_and_no_questions():
    text = play(*CASINO[:-1], "--bots", "basic", "--deck", "KH KS 9S QH QS AS", typed="0\n1\n")
    assert " ??            K♥     K♠" in text
    assert "Bet    out    1" in text
    assert "Units  100    100    +0" in text
    assert text.count("Ann, ") == 1


@pytest.mark.parametrize("gap", [0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3])
def test_without_names_every_tap_counts(screen, gap):
    game = screen("--seed", 1)
    game.send_at("n", [gap] * 6)
    game.wait_for("Play again?")
    assert "ignored" not in game.text


def test_a_script_that_waits_for_each_question_plays_all_seven_seats(terminal):
    game = terminal("--seed", 1)
    for seat in range(1, 8):
        game.wait_for(f"P{seat}, you have")
        game.send("n")
    game.wait_for("Play again?")


@pytest.mark.parametrize("gap", [0.05, 0.1, 0.2, 0.4])
def test_without_names_a_tap_after_a_bust_is_ignored_too(screen, gap):
    game = screen("--players", 2, *ANN_BUSTS[3:])
    game.send_at("y", [gap])
    game.wait_for("P2, you have 5. Another card? Early key ignored.")
    game.answer("y", "P2, you have 9.")


@pytest.mark.parametrize("gap", [0, 0.01, 0.02])
def test_without_names_the_keys_of_one_burst_count_after_a_bust(screen, gap):
    game = screen("--players", 2, *ANN_BUSTS[3:])
    game.send_at("y", [gap])
    game.wait_for("P2, you have 9.")
    assert "ignored" not in game.text


def test_without_names_a_tap_after_a_turn_that_ends_on_21_is_ignored(screen):
    game = screen("--rules", "casino", "--players", 2, "--deck", "KH 2S 9S 6H 3S 8S 5D 4D")
    game.send("\r", "\r")
    game.send_at("h", [0.1])
    game.wait_for("P2, you have 5.")


@pytest.mark.slow
def test_a_script_that_waits_for_each_question_busts_all_seven_seats(terminal):
    game = terminal("--decks", 8, "--deck", "KH KS KD KC " * 6)
    for seat in range(1, 8):
        game.wait_for(f"P{seat}, you have")
        game.send("y")
    game.wait_for("Play again?")
    assert game.text.count("BUST") == 7


def test_a_tap_after_the_last_seats_bust_does_not_clear_the_results(screen):
    game = screen("--players", 1, "--deck", "KH 9S QH 8S KD")
    game.send_at("y", [0.2])
    game.wait_for("Play again?")
    assert game.at(7, 17) == "BUST"


def test_names_that_are_given_in_the_menu_bring_the_guard(screen):
    game = screen("--seed", 1)
    game.send("m", "Ann", ESCAPE)
    game.send_at("n", [0.1])
    game.wait_for("P2, you have")


@pytest.mark.parametrize("size", [(56, 20), (80, 24)])
@pytest.mark.parametrize(
    ("key", "gaps", "question", "why"),
    [
        ("n", [0.1], "Bo, you have 5.", "Second tap ignored. Answer when asked."),
        ("n", [0.4, 0.03, 0.03], "Bo, you have 5.", "Held key ignored. Let go, then press again."),
        ("y", [0.4], "Bo, you have 5.", "Early key ignored. Answer when asked."),
        ("\x1b[200~yes\x1b[201~", [], "Ann, you have 20.", "Pasted text ignored."),
        (DOWN, [], "Ann, you have 20.", "That key does nothing here."),
    ],
)
def test_an_ignored_key_is_explained_until_the_next_counts(screen, size, key, gaps, question, why):
    game = screen(*ANN_BUSTS, size=size)
    game.send_at(key, gaps)
    assert question in game.text and why in game.text
    game.send("s")
    assert why not in game.text and "Q quit" in game.text


def test_a_key_in_the_pause_after_a_bust_is_explained_at_once(terminal):
    game = terminal(*ANN_BUSTS)
    game.wait_for("Ann, you have 20")
    game.send("yn")
    game.wait_for("Bo, you have 5.")
    assert game.output.index(b"Early key ignored") < game.output.index(b"you have 5")


def test_a_page_says_that_the_key_that_opened_it_is_held(screen):
    game = screen("--seed", 1)
    game.send_at("?", [0.4, 0.03, 0.03])
    game.wait_for("Any key goes back. Held key ignored.")


@pytest.mark.parametrize("gap", [0.05, 0.12, 0.2])
def test_a_double_tap_for_the_last_seat_only_skips_the_dealers_turn(screen, gap):
    game = screen("--seed", 1)
    game.send("n" * 6)
    game.send_at("n", [gap])
    game.wait_for("Play again?")
