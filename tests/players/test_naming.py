"""Any player, named in any way, is the same player to every command."""

import shutil
import zipfile

import pytest
from helpers import CHARTS, assert_refused, create_player, run, run_json, write_player

from blackjack import LAB, Action, PlayerDirectory, evenings, make_view, simulate

CAREFUL = "return Action.HIT if view.hand.total < self.limit else Action.STAND"
LIMIT = "    def __init__(self, limit=12, note=''): self.limit = limit"
WAYS = [
    "bot.v2",
    "players/bot.v2.py",
    "zoe",
    "zoe/",
    "zoe.zip",
    "basic",
    "other.py:limit=12,note=a",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Every one of the `WAYS` leads to a player that plays as `cautious` does."""
    for name in ("players/bot.v2.py", "players/basic.py", "zoe/player.py", "other.py"):
        write_player(tmp_path / name, CAREFUL, LIMIT)
    with zipfile.ZipFile(tmp_path / "zoe.zip", "w") as archive:
        archive.write(tmp_path / "other.py", "player.py")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.slow
def test_every_function_finds_the_same_player(folder, way):
    ours, cautious = simulate([way, "cautious"], LAB, 300, seed=1).players
    assert ours.return_per_round == cautious.return_per_round
    system = f"flat:unit=2,plays={way},insure=False"
    ours, cautious = evenings([system, system.replace(way, "cautious")], evenings=5, seed=1).players
    assert ours.mean == cautious.mean
    assert PlayerDirectory().create(way).decide(make_view("10 2", "K")) is Action.STAND


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS[:6])
def test_odds_and_the_tournament_find_it_too(folder, way):
    exact = run_json("odds", way, cwd=folder)["return_per_round"]
    assert exact == pytest.approx(-0.0823, abs=0.003)
    report = run_json("tournament", way, "cautious", "--rounds", 300, cwd=folder)
    assert len({entry["return_per_round"] for entry in report["ranking"]}) == 1


@pytest.mark.parametrize("command", ["odds", "simulate", "evenings", "watch", "players check"])
def test_a_name_that_could_mean_two_files_is_refused_with_both(folder, command):
    shutil.copy(CHARTS / "plain.csv", folder / "players" / "bot.v2.csv")
    result = run(*command.split(), "bot.v2", cwd=folder)
    assert_refused(result, "players/bot.v2.csv", "players/bot.v2.py")


def test_the_arguments_of_a_system_and_of_its_player_are_told_apart(folder):
    player = create_player("martingale:plays=hilo:insure=9,spread=3,unit=5")
    assert player.unit == 5
    assert player.plays.name == "hilo:insure=9,spread=3"
    assert player.name == "martingale:plays=hilo:insure=9,spread=3,unit=5"
