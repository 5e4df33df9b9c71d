"""What people stored with a release opens whole. Each folder here is named after its release."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import closing, run, run_json

from blackjack import CASINO, chart_return
from blackjack.text.files import make_state_folder

HERE = Path(__file__).parent


def stored(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}"
    )


def assert_kept(old, new):
    """New keys may join the old."""
    if isinstance(old, dict):
        for key in old:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_kept(one, other)
    else:
        assert new == old


@stored("saved-game*.json")
def test_a_saved_game_is_carried_on_and_saved_again_whole(path, tmp_path):
    old, copy = json.loads(path.read_text()), Path(shutil.copy(path, tmp_path))
    result = run("--resume", copy)
    assert {name: line[-1] for name, line in closing(result.stdout).items()} == {
        player["name"]: player["net"] / 10 for player in old["players"]
    }
    old.pop("shoe", None)  # The same shoe need not be packed into the same text.
    assert_kept(old, json.loads(copy.read_text()))


@stored("drill-*.json")
def test_a_drills_progress_gives_the_same_report(path):
    shutil.copy(path, make_state_folder())
    report = run_json("drill", "--name", "Ann", "--hit-soft-17", "--progress")
    assert_kept(json.loads(path.with_name("report-on-drill.json").read_text()), report)


@stored("chart.csv")
def test_a_chart_plays_the_same(path):
    assert chart_return(CASINO, path).differences == []


def test_a_match_with_new_rules_waiting_is_kept_when_they_start_another(tmp_path):
    copy = Path(shutil.copy(HERE / "32949e1" / "new-rules-waiting.json", tmp_path / "g.json"))
    old = json.loads(copy.read_text())
    text = run("--resume", copy).stdout
    assert "The match so far is kept in g.json. This one is saved in g-2.json." in text
    assert "Ann, you have 100 units" in text
    kept = json.loads(copy.read_text())
    assert kept["rounds"] == 2
    assert_kept(old["players"], kept["players"])


def test_a_knockout_that_was_saved_in_mid_round_keeps_each_bet_with_its_owner(tmp_path):
    copy = shutil.copy(HERE / "da0988c" / "saved-game-in-mid-round.json", tmp_path)
    text = run("--resume", copy, typed="n\nn\n").stdout
    assert "Bet    7      9      11 " in text
    nets = {name: line[-1] for name, line in closing(text).items()}
    assert nets == {"Bo": 14, "Ann": 0, "Cy": -16}
