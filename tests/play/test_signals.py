"""A signal, at whichever line it comes, leaves the game as it was at a question."""

import json
import re
import sys
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from fake_terminal import Stream, converse, play, streams
from helpers import ROOT, closing

from blackjack.cli import main

WATCHED = tuple(str(ROOT / "blackjack" / part) for part in ("play", "core/round", "text/files"))
ONLY_READ = ("display.py", "round_news.py", "saved_game.py", "closing_score.py")
# Two rounds, a newcomer, and a third round.
SCORES = ["--names", "Ann", "Bo", "--seed", 3], "n\nn\ny\nn\nn\n+Cy\ny\nn\nn\nn\n"
# A round, and then new rules, which take a new file.
FILES = ["--names", "Ann", "--seed", 3], "n\nm\nrules arena\n2 Bo\n\ny\n"


@contextmanager
def tracing(on_line):
    def trace(frame, event, argument):
        file = frame.f_code.co_filename
        if not file.startswith(WATCHED) or file.endswith(ONLY_READ):
            return None
        if event == "line":
            on_line((file, frame.f_lineno))
        return trace

    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(None)


def session(options, typed, folder, stop_at=None):
    """Return what it prints, and each line of code that it meets anew after each answer."""
    folder.mkdir()
    keyboard, output, places = Stream(typed), Stream(), Counter()

    def on_line(line):
        place = keyboard.tell(), line
        places[place] += 1
        if place == stop_at:
            raise KeyboardInterrupt

    with streams(keyboard, output), patch("os.fsync"), tracing(on_line):
        main([*map(str, options), "--plain", "--save", str(folder / "a.json")])
    return output.getvalue(), list(places)


def stopped_sessions(options, typed, folder, every):
    _, places = session(options, typed, folder / "whole")
    assert len(places) > 1000
    for number, place in list(enumerate(places))[::every]:
        text, _ = session(options, typed, folder / str(number), place)
        yield text, folder / str(number), place


def to_the_third_round(line, text):
    if "deal" not in line:
        return "n"
    table = text.rpartition("Dealer Ann")[2]
    if "Round 3" in table:
        return "n"
    has_cy = "Cy" in text or "is at the table" in text
    return "+Cy" if "Round 2" in table and not has_cy else "y"


EVERY = pytest.mark.parametrize("every", [97, pytest.param(1, marks=pytest.mark.slow)])


@EVERY
def test_no_round_is_lost_or_counted_twice(tmp_path, every):
    straight = closing(play(*SCORES[0], typed=SCORES[1]))
    for text, folder, place in stopped_sessions(*SCORES, tmp_path, every):
        file = folder / "a.json"
        if not file.exists():
            assert "Score after" not in text and "To carry on" not in text, place
            continue
        if "shoe" not in json.loads(file.read_text()):  # It was stopped before the first shuffle.
            assert "Dealer" not in text, place
            continue
        said = re.search(r"Score after (\d)", text)
        assert not said or int(said[1]) == json.loads(file.read_text())["rounds"], place
        with patch("os.fsync"):
            assert closing(converse(to_the_third_round, "--resume", file)) == straight, place


@EVERY
def test_no_match_is_saved_over_another(tmp_path, every):
    for text, folder, place in stopped_sessions(*FILES, tmp_path, every):
        saved = [json.loads(file.read_text()) for file in sorted(folder.glob("*.json"))[::-1]]
        games = [(one["rules"]["name"], one["rounds"]) for one in saved]
        allowed = [[("lab", 1)], [("lab", 1), ("arena", 0)]]
        if "Play again?" not in text:
            allowed += [[], [("lab", 0)]]
        assert games in allowed, place
