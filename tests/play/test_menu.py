"""The menu, in a window and in plain mode."""

from random import Random

import pytest
from fake_terminal import DELETE, DOWN, END, ESCAPE, HOME, LEFT, RIGHT, UP, play
from helpers import closing, save, saved_games

from blackjack.play.match.match import Match
from blackjack.play.match.saved_game import decode
from blackjack.play.match.saver import Saver
from blackjack.play.match.setup import SeatSetup, Setup

FRIENDS = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus"]
TWO = ["--names", "Ann", "Bo", "--deck", "KH 10S 9S QH 2S 8S"]
SEEDED = ["--seed", 1, "--delay", 0]


def menu(*lines):
    """What to type for one visit to the plain menu."""
    return "\n".join(["m", *lines, "", ""])


def seats_shown(text):
    return [line[7:56].split() for line in text.splitlines() if line.startswith("Dealer ")][-1]


def saved():
    return decode(saved_games()[0].read_bytes())


def test_a_whole_night_and_the_next_day_without_a_flag(screen):
    game = screen("--delay", 0)
    hands = [game.at(0, row, 56) for row in (1, 2)]
    game.answer("m", "Who sits in seat 1?")
    game.send("\r".join(FRIENDS))
    game.go_to("Match")
    game.answer("1", "< 1 round >")
    game.answer(ESCAPE, "Ann, you have")
    assert game.at(7, 0, 49).split() == FRIENDS
    assert [game.at(0, row, 56) for row in (1, 2)] == hands
    game.answer("n" * 7, "That was the last round.")
    game.answer(" ", "Rematch?")
    assert "played best." in game.text
    game.send("m")
    game.choose("Rules", "casino")
    game.choose("Match", "3 rounds")
    game.answer(ESCAPE, "Rematch?")
    game.answer("y", "Ann, you have 100 units")
    assert "P1" not in game.quit()

    game = screen("--delay", 0)
    game.wait_for("Unfinished match: Ann, Ben")
    game.answer("m", "casino, round 1 of 3")
    game.wait_for("Carry on this game?")
    game.answer("\r", "Ann, you have 100 units")


def test_the_menu_in_a_real_terminal(terminal):
    game = terminal("--players", 2, "--delay", 0)
    game.wait_for("Another card?")
    game.answer("m", "Who sits in seat 1?")
    game.answer(DELETE + DOWN + "Quinn", "Quinn_")
    game.answer(ESCAPE, "Quinn, you have")


def test_emptying_a_seat_and_seating_a_computer_player(screen):
    game = screen("--players", 3, "--delay", 0, size=(56, 20))
    game.answer("m" + DELETE + DOWN + DELETE + DOWN + "\t", "Which computer player?")
    game.go_to("cautious")
    game.answer("\r", "computer")
    game.answer(ESCAPE, "At least one seat needs a person.")
    game.answer(DOWN + "Quinn", "Quinn_")
    game.answer(ESCAPE, "Quinn, you have")
    assert game.at(0, 0, 56) == "Dealer cautio Quinn"


def test_renaming_keeps_the_cards_and_the_score():
    text = play(*TWO, typed="n\n" + menu("1 Bo", "2", "Zoë") + "n\nn\n")
    assert "Zoë, you have 12." in text
    assert closing(text) == {"Bo": [1, 1, 0, 0, 1], "Zoë": [2, 0, 1, 0, -1]}


def test_changes_wait_for_the_end_of_a_round_in_which_someone_has_acted():
    text = play(*TWO, typed="n\n" + menu("2 -", "3 *", "basic") + "n\ny\n")
    before, _, after = text.partition("Play again?")
    assert "at the next deal" in before
    assert seats_shown(before) == ["Ann", "Bo"]
    assert seats_shown(after) == ["Ann", "basic"]
    assert closing(text)["Bo"][1:] == [0, 1, 0, -1]


def test_seats_that_never_played_leave_no_line():
    text = play(typed=menu("1 Ann", *(f"{seat} -" for seat in range(2, 8))) + "n\nn\n")
    assert list(closing(text)) == ["Ann"]


def test_new_rules_keep_the_people_and_start_a_new_match():
    text = play(*TWO, typed="n\nn\n" + menu("rules casino", "Match 5", "coach", "on") + "y\n")
    assert "Round 1 of 5" in text
    assert "Ann, you have 100 units" in text
    assert "C count" in text


def test_a_match_can_be_made_longer():
    assert "Round 2 of 9" in play(*TWO, "--rounds", 2, typed="n\nn\n" + menu("match 9") + "y\n")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("colour red", "No line starts with 'colour red'."),
        ("rules vegas", "'vegas' is not an answer here. Type lab, casino or arena."),
        ("match 1234567", "999,999 rounds at most"),
        ("2 ANN\n", "is at the table already"),
    ],
)
def test_what_the_plain_menu_refuses(typed, words):
    assert words in play(*TWO, typed=f"m\n{typed}\n")


def test_a_saved_game_whose_bot_has_gone_carries_on():
    save(Saver(), Match(Setup((SeatSetup("Cy"), SeatSetup("Di", "gone.py")))))
    text = play(*TWO, typed=menu("game 1"))
    assert text.count("gone.py is missing, so basic plays for Di.") == 1
    assert seats_shown(text) == ["Cy", "Di"]


def test_a_saved_game_whose_bot_is_broken_changes_nothing(tmp_path):
    bot = tmp_path / "broken.py"
    bot.write_text("class (")
    save(Saver(), Match(Setup((SeatSetup("Cy"), SeatSetup("Di", str(bot))))))
    text = play(*TWO, typed=menu("game 1"))
    assert "broken.py" in text
    assert seats_shown(text) == ["Ann", "Bo"]


def test_quitting_in_the_menu_leaves_a_game_that_opens(screen):
    game = screen(*SEEDED, "--names", "Ann", "Bo", "--rounds", 10)
    game.send(*"nsyn", "m", DELETE, ESCAPE, "m", DELETE, DOWN, DELETE)
    game.quit()
    assert [seat.name for seat in saved().setup.seats] == ["Bo"]


def test_a_bot_that_returns_by_name_cannot_play_alone(screen):
    game = screen(*SEEDED, "--names", "Ann", "--bots", "basic")
    game.send(*"n-2m", DELETE, DOWN, "basic")
    game.answer(ESCAPE, "At least one seat needs a person.")
    game.quit()
    assert [one.name for one in saved().people] == ["Ann"]


def test_new_rules_leave_the_old_match_in_its_file(tmp_path):
    options = [*TWO, "--rounds", 5, "--save", tmp_path / "night.json"]
    (tmp_path / "night-2.json").write_text("somebody's")
    text = play(*options, typed="n\nn\n" + menu("rules casino") + "y\n")
    assert "kept in night.json. This one is saved in night-3.json." in text
    assert f"--resume {tmp_path / 'night.json'}" in text
    old, new = (decode((tmp_path / name).read_bytes()) for name in ("night.json", "night-3.json"))
    assert (old.rules.name, old.rounds, old.waiting) == ("lab", 1, None)
    assert (new.rules.name, new.rounds) == ("casino", 0)


@pytest.mark.parametrize(
    ("keys", "purses"),
    [(DELETE + "bo", {"Bo": 102, "Cy": 103}), (DELETE + "Di", {"Bo": 102, "Cy": 103, "Di": 100})],
)
def test_an_emptied_seat_gives_nobody_its_score(screen, keys, purses):
    deck = ["--deck", "KH KS KD 9S QH QS QD 8S"]
    game = screen(*SEEDED, *deck, "--rules", "casino", "--names", "Ann", "Bo", "Cy")
    game.send("1\r2\r3\r", "nnn", "-2", "m", DOWN, keys, ESCAPE, "y")
    game.quit()
    assert {one.name: one.purse / 10 for one in saved().participants} == {"Ann": 101} | purses


def test_a_change_of_seats_gives_no_fresh_deal_after_the_first_round(screen):
    game = screen(*SEEDED, "--rules", "arena", "--names", "Ann", "--bots", "cautious")
    while "Play again?" not in game.text:
        game.send("n")
    game.send("y")
    hands = [game.at(0, row, 56) for row in range(4)]
    game.send("m", DOWN * 2, "Cy")
    game.answer(ESCAPE, "at the next deal")
    assert [game.at(0, row, 56) for row in range(4)] == hands


def test_nothing_is_dealt_unasked_while_a_change_is_waiting(screen):
    game = screen(*SEEDED, *TWO, "--rounds", 2)
    game.send("n", "m", DOWN * 2, "Cy", ESCAPE, "n")
    game.answer("-", "1 is Ann, 2 is Bo, 3 is Cy.")
    game.answer(ESCAPE, "Next round?")
    game.answer("ynnn ", "Rematch?")
    game.send("m", DELETE)
    game.answer(ESCAPE, "Rematch?")
    game.answer("y", "Bo, you have")


def test_new_rules_that_are_waiting_survive_quitting(tmp_path):
    play(*TWO, "--save", tmp_path / "a", typed="n\nn\n" + menu("rules casino"))
    assert "Ann, you have 100 units" in play("--resume", tmp_path / "a", typed="y\n")


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))]
)
def test_random_keys_always_leave_a_game_that_opens(screen, seed):
    random = Random(seed)
    keys = [*"nnnyym+-12\t\r\r", UP, DOWN, DOWN, LEFT, RIGHT, DELETE, ESCAPE, ESCAPE, ESCAPE]
    keys += [HOME, "z", "Bo", "basic", "\x7f"]
    for _ in range(3):
        game = screen(*SEEDED, "--names", "Ann", "Bo", "--bots", "basic", "--rounds", 3)
        for key in random.choices(keys, k=200):
            if game.status is None:
                game.send(key)
                assert game.status is not None or game.text.strip()
            for path in saved_games()[:1]:
                assert decode(path.read_bytes()).people
        game.quit()
        assert game.status == 0


def test_enter_all_the_way_empties_the_spare_seats_and_deals(screen):
    game = screen(*SEEDED)
    game.send("m", "\r".join(FRIENDS[:5]) + "\r")
    game.answer("\r", "Empty the seats of P6 and P7?")
    game.answer("\r", "Which rules?")
    while "Ready?" not in game.text:
        game.send("\r")
    game.answer("\r", "Ann, you have")
    assert game.at(7, 0, 49).split() == FRIENDS[:5]


def test_the_spare_seats_can_be_kept_and_plain_mode_asks_too(screen):
    game = screen(*SEEDED)
    game.send("m", "Ann\r\r")
    game.answer("n\r", "Who sits in seat 4?")
    game.quit()
    assert seats_shown(play(typed="m\n1 Ann\ndeal\ny\n")) == ["Ann"]


def test_deal_answers_play_again(screen):
    game = screen(*SEEDED, *TWO)
    game.send("nnm")
    game.go_to("Deal")
    game.answer("\r", "Round 2")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("Anabel" + LEFT * 4 + "n", "Annabel"),
        (END + "a", "Anna"),
        (HOME + DELETE + "I" + RIGHT + "x", "Inxn"),
        ("\x7f\x7fl", "Al"),
        ("Zed\x15Di", "Di"),
    ],
)
def test_a_name_is_edited_in_place(screen, keys, name):
    game = screen(*SEEDED, *TWO)
    game.send("nnm", keys, ESCAPE)
    assert closing(game.quit())[name] == [1, 1, 0, 0, 1]


def test_choosing_a_knockout_switches_the_rules_and_passing_it_by_does_not(screen):
    game = screen(*SEEDED, *TWO)
    game.send("m")
    game.choose("Match", "knockout")
    game.wait_for("< casino >")
    game.answer(RIGHT, "< lab >")
    game.send(LEFT)
    game.answer(ESCAPE, "Smallest bet 5")


def test_yesterdays_series_is_carried_on(screen):
    screen(*SEEDED, *TWO, "--rounds", 1).send("nn ")
    game = screen(*SEEDED)
    game.wait_for("Last match: Ann, Bo (lab, match over). Press M to carry on.")
    game.answer("m\r", "Ann wins the match! Rematch?")
    game.answer("y", "1 Ann ★")


def test_a_saved_game_is_deleted_only_after_asking(screen):
    for name in ("Cy", "Di", "Ed"):
        save(Saver(), Match(Setup((SeatSetup(name),))))
    game = screen(*SEEDED)
    game.send("m")
    game.go_to("Game 2")
    game.answer(DELETE, "Delete game 2 for good?")
    game.answer("n", "Game 3")
    game.send(DELETE, "y", ESCAPE)
    game.quit()
    assert len(saved_games()) == 2
    text = play(typed=menu("game 1 delete", "y"))
    assert 'type "Game 1 delete"' in text
    assert len(saved_games()) == 1


def test_a_change_at_the_bets_applies_at_once_and_the_cards_are_the_same():
    options = [*TWO[:3], "--rules", "casino", "--rounds", 1, "--seed", 2]
    first_match = "0\n0\n"
    text = play(*options, typed=f"{first_match}y\n5\n" + menu("2 -") + "5\n")
    after = text.rpartition("Set the table")[2]
    assert "Finish this round first" not in text
    assert "Bo, " not in after
    changed_earlier = play(*options, typed=f"{first_match}-2\ny\n5\n")
    assert text.rpartition("Dealer Ann")[2] == changed_earlier.rpartition("Dealer Ann")[2]


@pytest.mark.parametrize(("length", "rise"), [("short", 3), ("usual", 5), ("long", 9)])
def test_the_host_chooses_how_long_a_knockout_is(tmp_path, length, rise):
    typed = menu("match knockout", f"length {length}")
    assert f"10 from round {rise}" in play(*TWO, "--save", tmp_path / "a", typed=typed)
    assert f"10 from round {rise}" in play("--resume", tmp_path / "a")
