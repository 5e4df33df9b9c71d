"""Nobody gains by being away, and nobody answers for anybody else."""

import json
import re
from random import Random

import pytest
from fake_terminal import DELETE, DOWN, ESCAPE, RESIZE, converse, play
from helpers import closing
from test_stopping import is_in_dialogue, random_move, table_and_question

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus"]
MATCHES = [
    ["--rounds", 7],
    ["--rounds", 7, "--rules", "casino", "--bankroll", 1000],
    ["--rounds", 5, "--rules", "arena"],
    ["--knockout", "--bankroll", 30],
]


def seeds(quick, slow):
    later = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, quick + slow))
    return pytest.mark.parametrize("seed", [*range(quick), *later])


class Host:
    """Plays one match while people come and go, and holds the saved game to the rule."""

    def __init__(self, seed, file):
        self.random, self.file = Random(seed), file
        self.lines = []  # That are still to be typed.
        self.had = {}  # Each one's net and purse after the last round, if they were there for it.
        self.have_missed = set()
        self.settled = 0

    def __call__(self, keys, text):
        if self.lines:
            return self.lines.pop(0)
        if "Q quit" not in keys or "seat" in keys:  # The answer before was refused.
            return ""
        saved = json.loads(self.file.read_text())
        seated = {one["name"]: one for one in saved["players"] if one["seated"]}
        if saved["rounds"] > self.settled:
            self.settled = saved["rounds"]
            self.had = {name: self.figures(one) for name, one in seated.items()}
        question = text.splitlines()[-2]
        if "Rematch?" in question:
            return "q"
        is_bet = "Your bet?" in question
        if "Next round?" in question or is_bet:
            if self.random.random() < (0.1 if is_bet else 0.55):
                return self.change(saved, seated, may_use_door=not is_bet)
            if is_bet:
                least, most = map(int, re.match(r"(\d+)-(\d+)", keys).groups())
                return str(min(least * self.random.randint(1, 6), most))
        if "Y/Enter" in keys:
            return "y"
        self.check(seated)
        total = re.search(r"you have (?:soft )?(\d+)", question)
        return "y" if total and int(total[1]) < 12 else "n"

    @staticmethod
    def figures(one):
        return None if one["went_out"] else (one["net"], one["purse"] or 0)

    def change(self, saved, seated, may_use_door):
        random = self.random
        seats = [one["name"] for one in saved.get("waiting", {}).get("seats", seated.values())]
        name, seat = random.choice(NAMES), random.randrange(len(seats))
        kind = random.choice(["+", "-"] * may_use_door * 2 + ["empty", "fill", "rename", "coach"])
        if kind == "+":
            return f"+{random.choice([name, *seated])}"
        if kind == "-":
            return f"-{list(seated).index(seats[seat]) + 1}" if seats[seat] in seated else "+Ann"
        line = "coach off"
        if kind == "empty" and len(seats) > 2:
            line = f"{seat + 1} -"
        elif kind == "fill" and len(seats) < 7:
            known = [one["name"] for one in saved["players"] if one["name"] not in seats]
            name = random.choice([name, *known])
            line = line if name in seats else f"7 {name}"
        elif kind == "rename" and seats[seat] in seated:
            old, new = seats[seat], f"N{random.randrange(10**6)}"
            line = f"{seat + 1} {new}"
            if old in self.had:
                self.had[new] = self.had.pop(old)
            if old in self.have_missed:
                self.have_missed ^= {old, new}
        self.lines = [line, ""]
        return "m"

    def check(self, seated):
        """The cards are down, so these are the figures that everyone has come in with."""
        if not self.settled:
            return
        nets, purses = zip(*filter(None, self.had.values()), strict=True)
        for name, one in seated.items():
            if name in self.had:
                assert self.figures(one) == self.had[name], name
            elif self.figures(one):
                self.have_missed.add(name)
                assert one["net"] <= min(nets) and (one["purse"] or 0) <= min(purses), name


@seeds(3, 125)
def test_missing_a_round_never_helps_and_missing_none_never_costs(tmp_path, seed):
    host = Host(seed, tmp_path / "a")
    options = [*MATCHES[seed % len(MATCHES)], "--seed", seed, "--save", host.file]
    text = converse(host, "--names", *NAMES[:4], *options)
    players = json.loads(host.file.read_text())["players"]
    gone = {one["name"] for one in players if not one["seated"]}
    winners = {one["name"] for one in players if one["matches_won"]}
    assert winners and not winners & gone
    last_page = text.rpartition("Next round?")[2]
    for names in re.findall(r"(?m)^(.*) (?:played best|was luckiest|were luckiest)", last_page):
        assert not set(re.findall(r"\w+", names)) & (gone | host.have_missed)
    for one in players:
        if one["name"] in gone and not one["went_out"]:
            assert re.search(rf"Left before the end:[^.]*\b{one['name']}\b", last_page)


# In each round Ann wins, and Bo and Cy lose.
ANN_LEADS = ["--names", *NAMES[:3], "--decks", 6, "--penetration", 0.5]
ROUND = "KH 2S 2D 9S QH 10S 10D 8S "


def test_a_latecomer_cannot_win_on_one_hand_or_play_best():
    deck = ROUND * 2 + "2H 2S 2D KC 9S 10H 10S 10D QC 8S"
    typed = "n\nn\nn\ny\nn\nn\nn\n+Di\ny\n" + "n\n" * 4
    text = play(*ANN_LEADS, "--rounds", 3, "--deck", deck, typed=typed)
    assert "Di missed a round, so can start no better than last. That cuts" in text
    assert "That cuts a net of +0 to -2." in text
    assert closing(text)["Di"] == [2, 1, 0, 0, -1]
    assert "Ann wins the match!" in text
    assert "Ann played best." in text


def test_going_home_ahead_does_not_win():
    typed = "n\nn\nn\n-1\ny\nn\nn\n"
    text = play(*ANN_LEADS, "--rounds", 2, "--deck", ROUND + "2S 2D 9S 10S 10D 8S", typed=typed)
    assert "Bo and Cy tie for the match!" in text
    assert "Ann left the table, and so cannot win." in text
    assert re.search(r"3 Ann +1 +0 +0 +left", text)
    assert re.search(r"3 +Ann +\+1 +left", text)
    assert "Bo and Cy played best." in text


def test_an_open_ended_game_keeps_everyones_own_score():
    text = play(*ANN_LEADS, "--deck", ROUND, typed="n\nn\nn\n-1\n+Di\ny\n")
    assert closing(text)["Ann"] == [1, 1, 0, 0, 1]
    assert closing(text)["Di"][-1] == 0


def test_a_leader_whose_seat_is_emptied_and_filled_again_keeps_every_chip(screen):
    game = screen("--knockout", *ANN_LEADS, "--deck", ROUND, "--delay", 0)
    game.send("15\r55\r5\r", "sss", "y")
    game.answer("m", "Esc back")
    game.answer(DELETE, "Esc apply")
    game.send(ESCAPE, "m", DOWN * 2, "Ann", ESCAPE)
    assert re.search(r"1 Ann +1 +0 +0 +115", game.text)


def who_is_asked(game):
    return re.match(r"(\w+), |", game.rows[18])[1]


@seeds(4, 100)
def test_a_second_tap_never_answers_for_someone_else(screen, seed):
    random = Random(seed)
    options = ["--names", *NAMES[: random.randint(2, 7)], *MATCHES[seed % 4], "--seed", seed]
    game, moves = screen(*options, "--no-save"), []
    while len(moves) < 30 and game.status is None and not is_in_dialogue(game):
        before, keys = who_is_asked(game), random_move(game, random)
        if "--knockout" in options and keys[0] in ("a", "0"):
            keys = ["\r"]
        for key in keys:
            if game.status is None:
                game.send(key)
        if game.status is None:
            is_passed_on = who_is_asked(game) not in (before, None) and keys[0] != "m"
            moves.append((keys, is_passed_on, table_and_question(game)[:20]))
    assert any(is_passed_on for _, is_passed_on, _ in moves)

    game = screen(*options, "--no-save")
    for (*keys, last), is_passed_on, rows in moves:
        game.send(*keys)
        if is_passed_on:
            game.send_at(last, [random.choice([0, 0.03, 0.1, 0.15, 0.2])])
        if is_passed_on and "Held key ignored" not in game.text:
            game.send_at(RESIZE, [0.6] * 5)  # Until the word about an ignored key has gone.
        else:
            game.send(last)
        assert table_and_question(game)[:20] == rows


@pytest.mark.parametrize(("options", "gap"), [([], 0.28), (["--delay", 0], 0.05)])
def test_one_person_can_play_seven_named_seats_briskly(screen, options, gap):
    game = screen("--seed", 1, "--names", *NAMES, *options)
    game.send_at("n", [gap] * 5)
    game.wait_for("Gus, you have")


def test_in_a_knockout_everyone_bets_for_themselves_and_each_in_turn_first():
    deck = ["--deck", "KH KS KD 9S QH QS QD 8S " * 3]
    text = play("--knockout", *ANN_LEADS, *deck, typed="100a\n" + "\n\n\nn\nn\nn\ny\n" * 3)
    assert "'100a' is not a bet" in text
    assert "same for all" not in text
    bettors = "".join(re.findall(r"(\w)\w*, you have \d+ units", text))
    assert bettors == "AABC" + "BCA" + "CAB" + "A"
    assert "".join(re.findall(r"(\w)\w*, you have 20\.", text)) == "ABC" * 3
    assert "Bet           5 " in text  # Bo's is down, and Ann's is still to come.


def test_seats_keep_their_numbers_until_the_next_deal(screen):
    game = screen("--names", *NAMES, "--seed", 1, "--delay", 0)
    game.send("n" * 7, "-6", "+Fay\r", "-")
    assert re.findall(r"seat (\d)", game.rows[17]) == list("1234567")
    game.send("2", "-")
    assert re.findall(r"seat (\d)", game.rows[17]) == list("134567")
    game.answer("6", "Fay leaves")
    game.send("y")
    assert game.at(7, 0, 49).split() == ["Ann", "Cy", "Di", "Ed", "Gus"]


# Ann wins 50, and Bo and Cy lose 10 each.
ANN_HAS_150 = "50\n10\n10\nn\nn\nn\n"
CASINO_MATCH = [*ANN_LEADS, "--rules", "casino", "--rounds", 3, "--deck", ROUND]


@pytest.mark.parametrize("leaves", ["-1\n", "m\n1 -\n"])
def test_the_price_of_missing_a_round_is_told_while_coming_back_is_free(leaves):
    text = play(*CASINO_MATCH, typed=ANN_HAS_150 + leaves)
    assert "Ann leaves. Coming back before the next deal is free." in text
    assert "Missing a round would cut 150 units to 90 and a net of +50 to -10" in text


def test_the_price_is_named_when_it_is_paid_and_marked_ever_after():
    typed = ANN_HAS_150 + "-1\ny\n0\n0\n+\nann\ny\n0\n0\n0\n"
    text = play(*CASINO_MATCH, typed=typed)
    assert "Ann has left. To come back, type the same name." in text
    assert "Ann is back. For the missed round, the deal will cut 150 units to 90" in text
    assert "That cuts 150 units to 90 and a net of +50 to -10." in text
    panel, last_page, score = re.split(r"A tie!|Score after", text.rpartition("That cuts")[2])
    for standings in (panel, last_page, score):
        assert re.search("Ann.*-10†", standings) and "† missed a round" in standings
        assert not re.search(r"Bo +[-\d ]+†", standings)
    assert "★ won a match" in last_page


def test_leaving_a_game_that_has_no_winner_has_no_price():
    text = play(*ANN_LEADS, "--deck", ROUND, typed="n\nn\nn\n-1\n")
    assert "Ann leaves, and stays in the standings." in text


@pytest.mark.parametrize("first", ["", "-2\n"])
def test_someone_who_is_knocked_out_is_told_so(first):
    typed = f"5\n100\n5\nn\nn\nn\n{first}+bo\n"
    text = play("--knockout", *ANN_LEADS, "--deck", ROUND, typed=typed)
    assert "Bo is out of this knockout, and has a seat for the next one." in text
    assert "already" not in text and "is back" not in text


@pytest.mark.parametrize("size", [(80, 24), (100, 28)])
def test_a_full_knockout_has_room_for_everyone_and_for_what_the_mark_means(screen, size):
    options = ["--knockout", "--names", *NAMES[:6], "--decks", 8, "--delay", 0]
    game = screen(*options, "--deck", "KH QH " * 7, size=size)
    game.send("\r" * 6, "n" * 6, "+Gus\r", "y")
    assert re.search(r"Gus.* 100†", game.text) and "† missed a round" in game.text
    assert all(re.search(rf"\d {name} ", game.text) for name in NAMES)


@pytest.mark.parametrize("size", [(56, 20), (80, 24)])
def test_several_latecomers_each_hear_their_price_in_any_window(screen, size):
    game = screen(*ANN_LEADS[:4], "--rounds", 3, "--deck", ROUND, "--delay", 0, size=size)
    game.send("nnn", *(f"+{name}\rx" for name in NAMES[3:]), "y")
    for name in NAMES[3:]:
        assert f"For {name}, that cuts a net of +0 to -1." in " ".join(game.text.split())


def test_a_small_window_names_who_has_left_and_takes_the_whole_name(screen):
    game = screen(*ANN_LEADS[:4], "--rounds", 3, "--deck", ROUND, "--delay", 0, size=(56, 20))
    game.send("nnn", "-2", " ", "ynn")
    game.answer("+", "Bo has left. Who joins?")
    game.answer("Bo\r", "Bo is back.")


def test_the_offer_of_a_free_return_goes_with_the_next_deal(screen):
    game = screen(*ANN_LEADS, "--rounds", 3, "--deck", ROUND, "--delay", 0)
    game.answer("nnn-1", "is free")
    game.send("y")
    assert "is free" not in game.text
