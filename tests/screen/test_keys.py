"""The keyboard, against a clock that the test controls."""

from itertools import accumulate
from unittest.mock import patch

import pytest

from blackjack.screen.keys import DELETE, DOWN, END, HOME, LEFT, RIGHT, UP, Keyboard


def heard(*arrivals, busy_after_first=0.0, typing=False):
    """The keys that count, out of (time, text) pairs."""
    waiting, now = [(time, char) for time, text in arrivals for char in text], 0.0

    def read(seconds):
        nonlocal now
        if waiting and waiting[0][0] <= now + seconds:
            now = max(now, waiting[0][0])
            return waiting.pop(0)[1]
        now += seconds
        return ""

    with patch("time.monotonic", lambda: now):
        keyboard, keys = Keyboard(read), ""
        while waiting or keyboard.typed_ahead:
            key = keyboard.get(0.1, typing)
            now += busy_after_first if key and not keys else 0
            keys += key
    return keys


def presses(key, gaps, start=1):
    return [(time, key) for time in accumulate(gaps, initial=start)]


@pytest.mark.parametrize("delay", [0.2, 0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("repeat", [0.015, 0.017, 0.03, 0.05, 0.09, 0.12])
def test_a_held_key_counts_once_and_works_again_when_released(delay, repeat):
    hold = presses("n", [delay] + [repeat] * 40)
    assert heard(*hold) == "n"
    assert heard(*hold, (hold[-1][0] + 0.15, "n")) == "nn"
    assert heard(*hold, (hold[-1][0], "y")) == "ny"


def test_repeats_that_pile_up_behind_a_slow_player_do_not_count():
    assert heard(*presses("n", [0.4] + [0.03] * 80), busy_after_first=1.5) == "n"


@pytest.mark.parametrize("gap", [0, 0.005, 0.02, 0.05, 0.1, 0.13, 0.14, 0.15, 0.2, 0.3, 0.66, 2])
def test_taps_and_bursts_all_count(gap):
    assert heard(*presses("n", [gap] * 6)) == "n" * 7


@pytest.mark.parametrize("busy", [0.02, 0.1, 0.2, 0.22, 0.25, 0.28, 0.3])
def test_quick_repeats_that_pile_up_behind_one_frame_do_not_count(busy):
    assert heard(*presses("n", [0.2] + [0.017] * 80), busy_after_first=busy) == "n"


@pytest.mark.parametrize("stall", [0.15, 0.17, 0.5])
def test_a_held_key_stays_held_through_a_stall_in_the_link(stall):
    assert heard(*presses("n", [0.4] + [0.03] * 9 + [stall] + [0.03] * 9)) == "n"


def test_a_held_key_is_known_although_the_link_makes_it_uneven():
    assert heard(*presses("n", [0.5] + [0.11, 0.06, 0.08] * 9)) == "n"


def test_a_quick_finger_that_starts_after_a_pause_is_no_held_key():
    assert heard(*presses("n", [0.5, 0.11, 0.13, 0.1, 0.12, 0.11])) == "n" * 7


def test_one_tap_counts_although_the_game_was_busy():
    assert heard(*presses("n", [0.3]), busy_after_first=0.5) == "nn"


def test_a_burst_after_a_tap_counts():
    assert heard((1, "n"), (1.4, "nnn"), (1.8, "YN\r")) == "nnnnyn\n"


@pytest.mark.parametrize(
    "sequence",
    [
        *("\x1b[H", "\x1b[D", "\x1bOH", "\x1bOS", "\x1bOP", "\x1b[1;5H", "\x1b[15~", "\x1b[[A"),
        *("\x1b\x1b[D", "\x1b[?1;2y", "\x1b[Myhn", "\x1b[<0;1;1M", "\x1bO2S"),
        *("\x1b]11;rgb:yy\x07", "\x1bP+rhs\x1b\\", "\x1b[200~yes\nno q \x1b[Hy\x1b[201~"),
    ],
)
def test_sequences_answer_nothing_however_they_are_cut_up(sequence):
    assert heard((1, sequence + "n")) == "n"
    assert heard(*((1 + 0.06 * i, char) for i, char in enumerate(sequence)), (9, "n")) == "n"


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("[A [B [C [D OA OB OC OD", (UP + DOWN + RIGHT + LEFT) * 2),
        ("[H OH [1~ [7~ [F OF [4~ [8~ [3~", HOME * 4 + END * 4 + DELETE),
        ("Op Oq Or Os Ot Ou Ov Ow Ox Oy Ok Om Oj Oo On OM", "0123456789+-*/.\n"),
    ],
)
def test_every_usual_form_of_a_key(sent, keys):
    arrivals = [(2 * number, f"\x1b{one}") for number, one in enumerate(sent.split(), 1)]
    assert heard(*arrivals, typing=True) == keys


def test_escape_alone_does_not_swallow_the_next_key():
    assert heard((1, "\x1b"), (1.15, "y")) == "\x1by"
    assert heard((1, "\x1b"), (2, "[H"), (3, "["), (3.15, "n")) == "\x1bn"


@pytest.mark.parametrize("gap", [0.02, 0.06, 0.13])
@pytest.mark.parametrize("letter", "yOP")
def test_a_letter_soon_after_escape_counts_and_so_does_the_escape(gap, letter):
    assert heard((1, "\x1b"), (1 + gap, letter)) == f"\x1b{letter.lower()}"


def test_alt_and_a_letter_answer_nothing():
    assert heard((1, "\x1byn")) == "n"


def test_letters_on_other_layouts():
    assert heard((1, "нРтыйь"), (3, "υηνσ;"), (5, "Ｙｎ;")) == "yhnsqm" + "yhnsq" + "yn;"


@pytest.mark.parametrize(("delay", "answers"), [(0.15, 1), (1.2, 2), (2.0, 2)])
def test_a_key_held_on_an_unusual_keyboard_does_not_run_away(delay, answers):
    assert heard(*presses("n", [delay] + [0.03] * 30)) == "n" * answers


def test_a_steady_script_loses_no_key_when_one_comes_late():
    assert heard(*presses("n", [0.1, 0.17, 0.03, 0.1, 0.1, 0.1])) == "n" * 7
