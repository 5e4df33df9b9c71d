"""Everything that a release gave, it still gives. New keys, names and flags may join the old."""

import json
from pathlib import Path

import pytest
import record

import blackjack

RELEASED = json.loads(Path(__file__).with_name("ddd459f.json").read_text())


def assert_kept(old, new):
    if isinstance(old, dict):
        for key in old:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_kept(one, other)
    else:
        # Python 3.12 changed the last bits of a sum of floats.
        assert new == (pytest.approx(old, abs=1e-13) if isinstance(old, float) else old)


@pytest.mark.parametrize("name", RELEASED["games"])
def test_a_seed_gives_the_same_cards_views_events_and_scores(name):
    assert record.game_record(*record.GAMES[name]) == RELEASED["games"][name]


@pytest.mark.parametrize("command", RELEASED["json"])
def test_json_keys_keep_their_values(command):
    assert_kept(RELEASED["json"][command], record.command_record(command))


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_every_flag_is_still_there(command):
    assert set(RELEASED["flags"][command]) <= set(record.flags(command))


def test_every_name_and_argument_is_still_there():
    assert set(RELEASED["names"]["exports"]) <= set(blackjack.__all__)
    assert set(RELEASED["names"]["players"]) <= set(blackjack.PlayerDirectory("-").names)
    for name, parameters in RELEASED["parameters"].items():
        assert record.parameters(name)[: len(parameters)] == parameters
