"""Everything that a release gave, it still gives. New keys, names and flags may join the old."""

import json
from pathlib import Path

import pytest
import record
from helpers import assert_refused, run

import blackjack
from blackjack.play.match.saved_game import decode, encode
from blackjack.text.files import make_state_folder

RELEASES = {
    path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))
}


def in_any_release(part):
    return sorted({name for release in RELEASES.values() for name in release.get(part, {})})


def pinned(part, name):
    """What each release that had this name gave for it."""
    return [release[part][name] for release in RELEASES.values() if name in release.get(part, {})]


def slow_if_plan(command):
    return pytest.param(command, marks=[pytest.mark.slow] if command.startswith("plan") else [])


def assert_kept(old, new):
    if isinstance(old, dict):
        for key in old:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_kept(one, other)
    elif old != record.ESTIMATE:
        # Python 3.12 changed the last bits of a sum of floats.
        assert new == (pytest.approx(old, rel=1e-15, abs=1e-13) if isinstance(old, float) else old)


@pytest.mark.parametrize("name", in_any_release("games"))
def test_a_seed_gives_the_same_cards_views_events_and_scores(name):
    new = record.game_record(*record.GAMES[name])
    for old in pinned("games", name):
        assert new == old


@pytest.mark.parametrize("command", [slow_if_plan(command) for command in in_any_release("json")])
def test_json_keys_keep_their_values(command):
    new = record.command_record(command)
    for old in pinned("json", command):
        if "version" in old:  # It names whichever release ran the command.
            old = old | {"version": blackjack.__version__}
        assert_kept(old, new)


@pytest.mark.parametrize("command", in_any_release("flags"))
def test_every_flag_is_still_there(command):
    flags = set(record.flags(command))
    for old in pinned("flags", command):
        for flag in set(old) - flags:  # The help leaves out a flag that can only be refused.
            assert_refused(run(*command.split(), flag, "0.5"), f"{flag} means nothing")


@pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)
def test_every_name_and_argument_is_still_there(release):
    assert set(release["names"]["exports"]) <= set(blackjack.__all__)
    assert set(release["names"]["players"]) <= set(blackjack.PlayerDirectory("-").names)
    for name, parameters in release["parameters"].items():
        assert record.parameters(name)[: len(parameters)] == parameters
    for name, members in release.get("members", {}).items():
        assert set(members) <= set(dir(getattr(blackjack, name)))


@pytest.mark.parametrize("name", in_any_release("files"))
def test_a_released_saved_game_opens_whole(name):
    for old in pinned("files", name):
        assert_kept(old, json.loads(encode(decode(json.dumps(old).encode()))))


@pytest.mark.parametrize("name", in_any_release("files"))
def test_the_same_keys_at_the_table_give_the_same_game(name):
    new = record.saved_game(*record.SAVED_GAMES[name])
    for old in pinned("files", name):
        players = [player | {"luck": record.ESTIMATE} for player in old["players"]]
        assert_kept(old | {"players": players}, new)


@pytest.mark.parametrize("old", pinned("drills", "progress"))
def test_a_released_drills_progress_opens_whole(old):
    (make_state_folder() / old["name"]).write_text(old["file"])
    assert_kept(old["report"], json.loads(record.output(old["asked"])))


@pytest.mark.parametrize("name", in_any_release("episodes"))
def test_a_seed_gives_the_same_episodes(name):
    new = record.episodes(record.EPISODES[name])
    for old in pinned("episodes", name):
        assert new == old
