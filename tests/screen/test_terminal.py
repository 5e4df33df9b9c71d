"""The game at the table, in a real pseudo-terminal."""

import os
import shlex
import signal
import sys

import pytest
from helpers import COMMAND, write_player

EXAMPLE = ["--players", 3, "--deck", "AH 10S KD 5S KS 10C 7D 9C QH 3S 3D", "--delay", 0]
SEVEN = ["--seed", 1, "--delay", 0]


@pytest.fixture
def table(terminal):
    def start(*arguments, **options):
        game = terminal(*arguments, **options)
        game.wait_for("Another card?")
        return game

    return start


def test_a_round_and_another(table):
    game = table(*EXAMPLE)
    game.answer("Y", "P1, you have 21.")
    game.answer("s", "P2, you have 20.")
    game.answer("h", "P3, you have 17. Another card?")
    rows = {row: game.at(0, row, 56) for row in (0, 1, 2, 3, 15, 16, 18)}
    assert rows == {
        0: "Dealer P1     P2     P3",
        1: " ??     A♥    10♠     K♦",
        2: " 9♣     K♠    10♣     7♦",
        3: "        Q♥     3♠",
        15: " 9+?   21     23     17",
        16: "               L",
        18: "P3, you have 17. Another card?",
    }
    assert "5♠".encode() not in game.output
    assert game.screen.buffer[1][9].fg == "red"
    assert game.screen.buffer[1][16].fg == "black"
    assert [game.screen.buffer[10][column].bg for column in (14, 21)] == ["green", "cyan"]
    game.answer("N", "Play again?")
    assert [game.at(0, row) for row in (1, 2, 3, 15)] == [" 5♠", " 9♣", " 3♦", "17"]
    assert game.at(0, 16, 56) == "        W      L      T"
    assert game.at(58, 1, 22).split() == ["1", "P1", "1", "0", "0", "+1"]
    game.answer("\r", "Round 2")
    assert game.at(0, 3, 56) == game.at(0, 16, 56) == ""
    game.answer("?", "An Ace is always 1")
    game.answer("n", "P1, you have")
    game.send("\x04")
    assert game.wait_for_exit() == 0
    assert b"Score after 1 round" in game.output.rpartition(b"\x1b[?2004l")[2]
    game.assert_restored()


def test_seven_seats_by_default_and_n_leaves(table):
    game = table()
    assert [game.at(7 * seat, 0) for seat in range(8)] == [
        "Dealer",
        *(f"P{n}" for n in range(1, 8)),
    ]
    game.answer("nsnsnsn", "Play again?")
    game.send("n")
    assert game.wait_for_exit() == 0


def test_a_key_skips_the_deal_and_is_no_answer(terminal):
    game = terminal("--seed", 1, "--delay", 600)
    game.wait_for("Dealing")
    assert game.at(14, 1) == ""
    game.answer("y", "P1, you have")
    game.answer("?", "Any key goes back")
    game.answer("x", "P1, you have")
    assert game.at(7, 3) == ""


def test_names_never_shift_a_column(table):
    game = table(
        *SEVEN, "--names", "李小龙李小龙", "Zoe\u0308", "a\x1b[2J\tb", "x" * 500, "--players", 5
    )
    assert [game.at(7 * seat, 0) for seat in range(1, 6)] == [
        "李小龙",
        "Zoë",
        "a?[2J?",
        "x" * 6,
        "P5",
    ]


@pytest.mark.parametrize("size", [(1, 1), (55, 24), (80, 19), (12, 4)])
@pytest.mark.slow
def test_a_small_window_takes_no_answers_and_returns_to_the_same_hand(table, size):
    game = table(*EXAMPLE, LINES="24", COLUMNS="80", TERM="linux")  # It can write a last cell.
    game.answer("y", "you have 21")
    before = game.text
    game.resize(*size)
    game.wait_for("56x20"[: size[0]])
    game.send("yyn")
    game.wait_until(lambda: not game.has_unread_input)
    game.read(0.3)
    game.resize(80, 24)
    game.wait_until(lambda: game.text == before)
    game.answer("n", "P2, you have 20")


def test_starting_small_and_the_smallest_window_that_plays(terminal):
    game = terminal(*SEVEN, size=(20, 5))
    game.wait_for("56x20")
    game.resize(56, 20)
    game.wait_for("Q quit")
    assert game.at(49, 0) == "P7"
    game.answer("o", "Any key goes back")
    assert "Best:" in game.text


@pytest.mark.slow
@pytest.mark.parametrize("repeat", [0.017, 0.06])
def test_a_held_key_answers_for_one_seat(table, repeat):
    game = table(*SEVEN)
    game.send_at("n", [0.4] + [repeat] * 20)
    game.answer("?", "Any key goes back")
    game.answer("x", "you have")
    assert game.at(0, 18).startswith("P2,")


@pytest.mark.slow
def test_deliberate_taps_all_count(table):
    game = table(*SEVEN)
    game.send_at("n", [0.2, 0.4, 0.2, 0.3, 0.2])
    game.wait_for("P7, you have")


TERMS = ["xterm-256color", "tmux-256color", "vt100", "linux"]


@pytest.mark.parametrize("term", TERMS)
def test_the_number_pad_and_the_editing_keys_work_whatever_term_says(terminal, term):
    game = terminal("--rules", "casino", "--names", "Ann", "Bo", *SEVEN, TERM=term)
    game.wait_for("Your bet?")
    assert b"\x1b=" not in game.output  # The pad is left to send its own digits.
    game.answer("\x1bOr\x1bOu\x1bOM", "Bo, you have")
    assert "25" in game.text.splitlines()[20]
    game.answer("m", "Who sits in seat 1?")
    game.answer("\x1b[B\x1bOF\x1b[DXé\x1b[7~\x1b[3~", "_Xéo")


def test_ctrl_s_freezes_nothing_and_ctrl_l_mends_the_screen(table):
    game = table(*EXAMPLE)
    game.answer("\x13n", "P2, you have")
    before = game.text
    os.write(game.slave, b"\x1b[2J")
    game.wait_until(lambda: not game.text.strip())
    game.send("\x0c")
    game.wait_until(lambda: game.text == before)


WITH_LESS_CURSES = """import curses, sys
from blackjack.cli import main
class Window:
    def __getattr__(self, name):
        if name == "get_wch":
            raise AttributeError(name)
        return getattr(real, name)
real_initscr = curses.initscr
def initscr():
    global real
    real = real_initscr()
    return Window()
curses.initscr = initscr
for name in sys.argv.pop(1).split():
    delattr(curses, name)
sys.exit(main())"""


@pytest.mark.parametrize(
    ("lacks", "is_plain"),
    [
        ("set_escdelay resizeterm has_extended_color_support KEY_RESIZE", False),
        ("curs_set start_color", False),
        ("setupterm", True),
    ],
)
def test_a_curses_that_lacks_something_still_plays(table, lacks, is_plain):
    game = table(lacks, *EXAMPLE, command=[sys.executable, "-c", WITH_LESS_CURSES])
    assert (f"plain mode, because this Python's curses has no {lacks}" in game.text) == is_plain
    game.answer("n\n", "P2, you have 20")
    game.send("\x04")
    assert game.wait_for_exit() == 0


def test_arrows_and_pastes_answer_nothing(table):
    game = table(*SEVEN)
    assert b"\x1b[?2004h" in game.output
    game.answer(
        "\x1b[H\x1b[D\x1bOS\x1b[1;5H\x1bn\x1b[200~yes no q\n\x1b[201~é?", "Any key goes back"
    )
    game.answer("x", "P1, you have")
    assert game.at(7, 3) == ""


@pytest.mark.parametrize(
    ("ending", "status"),
    [("\x03", 130), ("\x1c", 131), ("SIGTERM", 143), ("SIGHUP", 129), ("Q", 0)],
)
def test_every_ending_leaves_a_working_terminal(table, ending, status):
    game = table(*SEVEN)
    game.answer("nsnsnsn", "Play again?")
    if ending.startswith("SIG"):
        game.process.send_signal(getattr(signal, ending))
    else:
        game.send(ending)
    assert game.wait_for_exit() == status
    assert b"Traceback" not in game.output
    assert b"Score after" in game.output
    game.assert_restored()


def test_ctrl_z_and_fg(terminal):
    shell = terminal(command=["sh", "-i"], PS1="ready> ", ENV="")
    shell.wait_for("ready>")
    modes = shell.modes
    shell.answer(shlex.join([*COMMAND, *map(str, EXAMPLE)]) + "\n", "Another card?")
    before = shell.text
    for _ in range(2):
        shell.answer("\x1a", "Stopped")
        assert shell.modes == modes
        assert shell.output.rfind(b"[?2004l") > shell.output.rfind(b"[?2004h")
        shell.send("fg\n")
        shell.wait_until(lambda: shell.text == before)
    shell.answer("\x13n", "P2, you have 20")


@pytest.mark.parametrize("arguments", [SEVEN, ["watch", "simple"]])
def test_a_closed_terminal_ends_the_process_even_with_sighup_ignored(terminal, arguments):
    # The shell leads the session, so the game is sent no signal at all.
    line = shlex.join([*COMMAND, *map(str, arguments)])
    game = terminal(command=["sh", "-c", f"trap '' HUP; {line}; exit 7"])
    game.wait_for("Dealer")
    os.close(game.master)
    game.master = None
    assert game.process.wait(30) == 7


def test_the_linux_console_gets_letters_for_suits_and_keeps_accents(table):
    game = table(*EXAMPLE, "--names", "Zoë", TERM="linux", size=(120, 30))
    assert game.at(0, 1, 56) == " ??     AH    10S     KD"
    game.answer("z", "AN ACE IS 1")
    assert "Zoë" in game.text
    assert not set("♥♦♣♠▀▄") & set(game.output.decode())


def test_letters_stand_in_for_suits(table):
    game = table(*EXAMPLE, "--names", "Zoë", "李", LC_ALL="C")
    assert game.at(0, 0, 56) == "Dealer Zoe    ??     P3"
    assert game.at(0, 1, 56) == " ??     AH    10S     KD"


@pytest.mark.parametrize("term", ["vt100", "no-such-terminal", ""])
def test_other_terminals(table, term):
    game = table(*EXAMPLE, TERM=term)
    game.answer("nnn", "Play again?")
    assert game.at(0, 15) == "24"
    game.send("q")
    assert game.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("term", "felt", "card", "back", "win", "lose"),
    [
        ("screen", "green", "white", "blue", "brown", "red"),
        ("screen-256color", "005f00", "ffffff", "005faf", "ffd700", "af0000"),
    ],
)
def test_the_colours(table, term, felt, card, back, win, lose):
    game = table(*EXAMPLE, TERM=term, size=(100, 28))
    buffer = game.screen.buffer
    assert buffer[1][1].bg == back
    assert buffer[2][1].bg == card
    assert buffer[27][99].bg == felt
    assert buffer[19][0].fg != buffer[19][4].fg  # A key stands out from its label.
    game.answer("ysh", "P3, you have")
    game.answer("n", "Play again?")
    assert buffer[16][8][:3:2] == ("W", win)
    assert buffer[16][15][:3:2] == ("L", lose)
    assert "default" not in {buffer[row][column].bg for row in range(28) for column in range(99)}


def test_the_labs_cells_stay_put_in_every_window(table):
    game = table(*EXAMPLE, size=(56, 20))
    cells = [game.at(0, row, 56) for row in range(18)]
    assert game.at(49, 18, 7) == "Round 1"
    for size, sign in [((80, 24), "1 P3"), ((200, 50), "██████"), ((120, 35), "╱╲")]:
        game.resize(*size)
        game.wait_for(sign)
        game.wait_until(lambda: [game.at(0, row, 56) for row in range(18)] == cells)


def test_no_color(table):
    game = table(*EXAMPLE, NO_COLOR="1")
    cells = [game.screen.buffer[row][column] for row in range(24) for column in range(80)]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
    assert game.screen.buffer[0][7].reverse
    assert game.at(7, 17) == "▲" * 6


WITHOUT_CURSES = "import sys; sys.modules['curses'] = None; from blackjack.cli import main; main()"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"TERM": "dumb"}, "TERM=dumb"),
        ({"command": [sys.executable, "-c", WITHOUT_CURSES]}, "no curses"),
    ],
)
def test_plain_mode_where_curses_cannot_run(table, options, reason):
    game = table(*EXAMPLE, **options)
    assert reason in game.text
    game.answer("n\n", "P2, you have 20")
    game.send("\x04")
    assert game.wait_for_exit() == 0
    assert b"\x1b" not in game.output


def test_the_hint_comes_only_when_asked_for(table):
    game = table("--players", 1, "--deck", "10H 5S 6D 10C", "--delay", 0)
    assert "Best" not in game.text
    game.answer("o", "Card -0.513   Pass -0.544")
    assert "Best: take a card. A card busts you 59% of the time." in game.text
    game.answer("n", "Play again?")
    assert "Best" not in game.text


def test_the_casino(terminal):
    deck = "8H 10S 8S 7D 3C 10D AH"
    game = terminal("--rules", "casino", "--names", "Ann", "--deck", deck, "--delay", 0)
    game.wait_for("Ann, you have 100 units. Your bet?")
    assert "Just shuffled" in game.text
    game.answer("5\r", "D double  P split  O odds")
    game.answer("r", "Ann, you have 16")
    game.answer("o", "Split +0.")
    assert b"Working out" in game.output
    game.answer("p", "Ann, you have 11")
    assert "P split" not in game.text
    game.answer("d", "Ann, you have soft 19")
    game.answer("s", "Play again?")
    column = [game.at(7, row) for row in (*range(1, 8), 15, 16, 20, 21)]
    assert column == [
        " 8♥",
        " 3♣",
        "10♦",
        "=21 W",
        " 8♠",
        " A♥",
        "=19sW",
        "21/19",
        " WW",
        "+15",
        "115",
    ]
    assert "6 decks, 305 left" in game.text
    assert "blackjack pays 3:2, dealer stands on soft 17" in game.text
    game.answer("y", "Enter bet 5")


def test_a_bots_print_stays_off_the_table_and_its_fault_comes_after_it(table, tmp_path):
    body = "print('noise\\n' * 30); return Action.STAND if view.round_number < 2 else 1 / 0"
    game = table(*SEVEN, "--players", 2, "--bots", write_player(tmp_path / "bot.py", body))
    game.answer("n", "Play again?")
    assert b"noise" not in game.output
    game.answer("y", "P1, you have")
    game.send("s")
    assert game.wait_for_exit() == 1
    after = game.output.rpartition(b"\x1b[?2004l")[2].decode()
    assert "Score after 1 round" in after
    assert "bot raised ZeroDivisionError (round 2, seed 1)" in after
    assert 'bot.py", line 5' in after
    game.assert_restored()


def test_the_dealer_draws_card_by_card(terminal):
    game = terminal("--players", 1, "--deck", "KH 2S QH 3S 4S 5S 6S", "--delay", 600)
    game.wait_for("Dealing")
    game.answer("x", "Another card?")
    game.answer("n", "The dealer's turn")
    assert [game.at(0, row) for row in (1, 2, 3)] == [" 2♠", " 3♠", ""]
    game.answer("x", "Play again?")
    assert game.at(0, 5) == " 6♠"
