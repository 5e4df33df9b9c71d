"""Whatever is in a chart, a saved game or a player's arguments, only InputError comes out.

Set FUZZ_RUNS for a longer run.
"""

import json
import os
from random import Random

import pytest
from helpers import CHARTS, ROOT, create_player, seated

from blackjack import CASINO, LAB, InputError
from blackjack.play.match.closing_score import closing_lines
from blackjack.play.match.saved_game import decode, encode
from blackjack.players.catalogue import BUILT_IN
from blackjack.strategy.charts.reader import read_chart

RUNS = int(os.environ.get("FUZZ_RUNS", 400))
SCRAPS = [
    *',;\t| \n\r"()-:/+.\0²٣\ud800',
    "",
    "A",
    "11",
    "16D",
    "soft",
    "pair",
    "Y/N",
    "P",
    "9" * 5000,
]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    10**400,
    0.5,
    float("nan"),
    float("inf"),
    "",
    "\x1b\ud800",
    [],
    [[]],
    {},
]
ARGUMENTS = ["spread", "ramp", "insure", "deviations", "tags", "enter", "unit", "name", "x"]
TEXTS = [
    "-" * 5000 + "1",
    "(" * 300,
    "9" * 5000,
    "1e999",
    "1j",
    "{[]}",
    "{1:[]}",
    "b'x'",
    "'\\d'",
    "0x" + "f" * 5000,
]
TEXTS += [
    "i18",
    "16v10:S:0",
    "1:2/3:8",
    "[1,1,1,1,1,0,0,0,0,-1]",
    "ko",
    "3",
    "-1",
    "None",
    "[]",
    "{}",
]


def mangled(text, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(text) + 1)
        text = (
            text[:start] + chance.choice(SCRAPS) + text[start + chance.choice([0, 1, 1, 3, 40]) :]
        )
    return text


def survivors(attempt):
    """How many runs were accepted. The rest were refused in one line."""
    accepted = 0
    for seed in range(RUNS):
        try:
            attempt(Random(seed))
            accepted += 1
        except InputError as error:
            assert len(str(error).splitlines()) == 1, seed
    return accepted


@pytest.mark.slow
def test_charts(tmp_path):
    texts = [path.read_bytes().decode(errors="replace") for path in sorted(CHARTS.glob("*.*"))]

    def attempt(chance):
        (tmp_path / "a.csv").write_bytes(
            mangled(chance.choice(texts), chance).encode(errors="replace")
        )
        for rules in (LAB, CASINO):
            read_chart(tmp_path / "a.csv").under(rules).notices(rules)

    assert 0 < survivors(attempt) < RUNS


def test_saved_games():
    text = (ROOT / "tests" / "play" / "match" / "saved-game-1.json").read_text()

    def attempt(chance):
        place = saved = json.loads(text)
        key = chance.choice([*saved, "rules", "players", "players", "players"])
        while place[key] and isinstance(place[key], dict | list) and chance.random() < 0.9:
            place = place[key]
            key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
        place[key] = chance.choice(ODD_VALUES)
        data = json.dumps(saved) if chance.random() < 0.8 else mangled(text, chance)
        match = decode(encode(decode(data.encode(errors="replace"))))
        assert closing_lines(match, 1) or not match.rounds

    assert 0 < survivors(attempt) < RUNS


def test_player_arguments():
    def attempt(chance):
        arguments = (
            f"{chance.choice(ARGUMENTS)}={chance.choice(TEXTS)}"
            for _ in range(chance.choice([1, 1, 2]))
        )
        spec = f"{chance.choice([*list(BUILT_IN)[5:], 'a.py', 'x/y.csv'])}:{','.join(arguments)}"
        seated(
            CASINO, create_player(mangled(spec, chance) if chance.random() < 0.4 else spec)
        ).play(3)

    assert 0 < survivors(attempt) < RUNS
