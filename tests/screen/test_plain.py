"""Plain mode and the game's options, through pipes."""

import subprocess
import sys

import pytest
from helpers import COMMAND, ENVIRONMENT, assert_refused, closing, run

import blackjack

CASINO = ["--rules", "casino", "--players", 1]


def test_a_pipe_gets_the_same_table_as_text():
    result = run("--players", 2, "--deck", "AH 10S 5S KS 10C 9C QH 3D", typed="Y\nwhat\nno\ns\n")
    assert result.returncode == 0
    assert result.stderr == "blackjack: plain mode, because the input is not a terminal\n"
    lines = [line[:56].rstrip() for line in result.stdout.splitlines()]
    assert lines[1:4] == ["Dealer P1     P2", " ??     A♥    10♠", " 9♣     K♠    10♣"]
    assert "'what' is not an answer here." in lines
    assert {"17     21     20", "        W      W", "Play again?"} <= set(lines)
    assert "5♠" not in result.stdout.partition("P2, you have")[0]
    assert closing(result.stdout)["P2"] == [1, 1, 0, 0, 1]


def test_asking_for_plain_mode_needs_no_excuse_and_enter_deals_again():
    result = run("--plain", "--players", 1, typed="n\n\nn\nn\nunread\n")
    assert result.returncode == 0
    assert result.stderr == ""
    assert "Score after 2 rounds" in result.stdout


@pytest.mark.parametrize("environment", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "cp1252"}])
def test_letters_stand_in(environment):
    result = run("--names", "Zoë", "--deck", "AH 2C 3S 4D", typed="\xff\n", **environment)
    assert result.stdout.isascii()
    assert " ??     AH" in result.stdout


def test_no_standard_output_at_all():
    code = "import sys; sys.stdout = None; from blackjack.cli import main; sys.exit(main(['odds']))"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, env=ENVIRONMENT)
    assert result.returncode == 1
    assert result.stderr.strip() == b"blackjack: standard output is closed"


def test_streams_like_idles_have_no_file_behind_them():
    code = "import io, sys; sys.stdin = io.StringIO('n'); from blackjack.cli import main; main([])"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, env=ENVIRONMENT)
    assert result.returncode == 0
    assert result.stderr.count(b"\n") == 1
    assert b"P2, you have" in result.stdout


@pytest.mark.parametrize(
    "arguments", [[], ["odds"], ["simulate", "simple", "--rounds", "9"], ["players"]]
)
def test_a_closed_pipe_is_no_traceback(arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*COMMAND, *arguments], env=ENVIRONMENT, **pipes)
    process.stdout.close()
    process.stdin.close()
    assert b"Error" not in process.stderr.read()
    assert process.wait() == 0


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [
        ("--names Ann Bo", "Ann Bo"),
        ("--names Ann Ann --players 3", "Ann Ann#2 P3"),
        ("--bots simple simple", "P1 P2 P3 P4 P5 simple simp#2"),
        ("--names Ann --bots basic", "Ann basic"),
        ("--rules arena --players 8", "P2 P3 P4 P5 P6 P7 P8"),
    ],
)
def test_who_sits_where(arguments, seats):
    assert run(*arguments.split()).stdout.splitlines()[1][7:56].split() == seats.split()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--players 0", ["--players", "0"]),
        ("--players 8", ["--players", "8"]),
        ("--players x", ["--players", "'x'"]),
        ("--names a b c d e f g h", ["--names", "8"]),
        ("--names a b --players 1", ["--players 1"]),
        ("--names \u200b", ["--names"]),
        ("--players 1 --bots simple", ["--bots", "watch"]),
        ("--seed 1.5", ["--seed", "1.5"]),
        ("--deck AH,1X", ["--deck", "1X"]),
        ("--deck AH,ah", ["--deck", "AH"]),
        ("--delay -1", ["--delay", "-1"]),
        ("--delay nan", ["--delay", "nan"]),
        ("--colour", ["--colour"]),
        ("simulat", ["simulat", "simulate"]),
        ("--rules vegas", ["--rules", "vegas"]),
        ("--rules casino --decks 9", ["--decks", "9"]),
        ("--rules casino --blackjack-pays 2:1", ["--blackjack-pays", "2:1"]),
        ("--rules casino --max-hands 2 --resplit-aces", ["--resplit-aces"]),
        ("--rules arena --penetration 0.5", ["--penetration", "arena"]),
        ("--rules arena --players 1", ["--players", "2 to 8"]),
    ],
)
def test_a_bad_value_gets_one_line(arguments, words):
    assert_refused(run(*arguments.split()), *words)


@pytest.mark.parametrize("rules", ["lab", "arena"])
@pytest.mark.parametrize(
    "option",
    [
        *("--hit-soft-17", "--no-double-after-split", "--double any", "--surrender"),
        *("--max-hands 4", "--resplit-aces", "--blackjack-pays 1:1"),
    ],
)
def test_a_casino_option_is_refused_elsewhere(rules, option):
    assert_refused(run("--rules", rules, *option.split()), option.split()[0], rules)


def test_version_and_help():
    assert run("--version").stdout == f"blackjack {blackjack.__version__}\n"
    for command in ([], ["watch"], ["simulate"], ["odds"], ["players"], ["players", "check"]):
        assert "examples:" in run(*command, "--help").stdout


def test_nobody_stakes_what_they_do_not_have_and_the_broke_may_start_afresh():
    deck = "8H 9S 8S AD 8D 10C 8C 10D"
    result = run(*CASINO, "--deck", deck, typed="101\n100\nd\np\nn\ny\ny\n10\n")
    assert "The most that you can bet is 100." in result.stdout
    for refused in ("double", "split"):
        assert f"You have too little left to {refused}." in result.stdout
    assert "Insurance" not in result.stdout
    before, after = result.stdout.split("P1, you are broke. Start afresh with 100 units?")
    assert "D double" not in before
    assert "you have 100 units" in after
    assert "Bet    10 " in after


def test_someone_broke_may_leave_and_keeps_their_score():
    options = ["--rules", "casino", "--names", "Ann", "Bo", "--deck", "2H 3H AS 4H 5H KS"]
    result = run(*options, typed="100\n1\ny\nn\n")
    assert "Dealer Bo " in result.stdout
    assert closing(result.stdout)["Ann"] == [2, 0, 1, 0, -100]


def test_insurance_and_an_exact_balance():
    result = run(*CASINO, "--blackjack-pays", "6:5", "--deck", "AH 5S KS AD", typed="3\ny\ny\n")
    assert "Insurance for 1.5?" in result.stdout
    assert "you have 102.1 units" in result.stdout


def test_a_person_deals_in_the_arena_where_there_are_no_odds():
    options = ["--rules", "arena", "--names", "Ann", "--bots", "simple", "--deck", "KH 9S QH 7D 5C"]
    result = run(*options, typed="o\ny\nn\n")
    assert "Ann, you have 16 with your hidden 9♠. Another card?" in result.stdout
    assert "No exact odds exist" in result.stdout
    assert closing(result.stdout)["Ann"] == [1, 1, 0, 0, 1]


def test_r_surrenders():
    result = run(*CASINO, "--surrender", "--deck", "10H 9S 6S KD", typed="4\nr\n")
    assert "surr." in result.stdout
    assert "P1 0 1 0 -2" in " ".join(result.stdout.split())
