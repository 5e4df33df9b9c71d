"""An entry runs in a real copy of all of its folder, or not at all."""

import os

import pytest
from helpers import assert_refused, run
from student_projects import player
from test_handed_in import write_all

from blackjack import tournament

CHANGES_ALL_THAT_IT_READS = """import os, shutil
from pathlib import Path
LIMIT = 21
for name in ("table.txt", "deep/er/table.txt"):
    file = (Path(__file__).parent / name).resolve()
    LIMIT = int(file.read_text()[:2]) if file.exists() else 21
    with open(file, "r+") as opened: opened.write("30")
    file.with_name("new.txt").write_text("new")
os.replace("table.txt", "deep/other.txt")
os.system("echo 30 > large.bin")
"""
OWN = {"table.txt": "14", "deep/er/table.txt": "14", "deep/other.txt": "other"}


def write_empty(file, size):
    """It takes no room on the disk."""
    with open(file, "wb") as opened:
        opened.truncate(size)


@pytest.mark.parametrize("command", ["players check players/mine.py", "tournament", "players"])
@pytest.mark.slow
def test_no_original_changes(tmp_path, command):
    folder = tmp_path / "players"
    write_all(folder, OWN | {"mine.py": player("LIMIT", CHANGES_ALL_THAT_IT_READS)})
    write_empty(folder / "large.bin", 60_000_000)
    rounds = ["--rounds", 5] if command != "players" else []
    result = run(*command.split(), *rounds, cwd=tmp_path)
    assert (result.returncode, "Error" in result.stdout) == (0, False)
    left = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.txt")}
    assert {name: path.read_text() for name, path in left.items()} == OWN
    assert (folder / "large.bin").stat().st_size == 60_000_000


@pytest.mark.skipif(os.name != "posix", reason="Links need a privilege on Windows.")
def test_a_linked_folder_is_copied_too_but_not_round_and_round(tmp_path):
    write_all(tmp_path, {"data/er/table.txt": "14", "ann/table.txt": "14"})
    write_all(tmp_path, {"ann/mine.py": player("LIMIT", CHANGES_ALL_THAT_IT_READS)})
    (tmp_path / "ann" / "deep").symlink_to(tmp_path / "data")
    (tmp_path / "data" / "back").symlink_to(tmp_path / "ann")
    (row,) = tournament([tmp_path / "ann" / "mine.py"], rounds=50).ranking
    assert row.files_played == ["mine.py", "deep/er/table.txt", "table.txt"]
    assert (tmp_path / "data" / "er" / "table.txt").read_text() == "14"


@pytest.mark.parametrize("name", ["mine.py", "."])
@pytest.mark.parametrize("limit", ["500 MB", "10,000 files"])
@pytest.mark.slow
def test_a_folder_past_the_limits_is_refused(tmp_path, name, limit):
    write_all(tmp_path, {"mine.py": player(14)})
    if limit == "500 MB":
        write_empty(tmp_path / "film.mp4", 500_000_001)
    else:
        write_all(tmp_path, {f"{number}.pdf": "" for number in range(10_000)})
    result = run("players", "check", name, "--rounds", "10M", cwd=tmp_path)
    assert_refused(result, f"its folder has over {limit}", "put the player in a folder of its own")
    assert run("watch", "mine.py", "--rounds", 1, cwd=tmp_path).returncode == 0


def test_one_students_large_folder_harms_nobody_else(tmp_path):
    write_all(tmp_path, {"ann/mine.py": player(14), "bo.py": player(15)})
    write_empty(tmp_path / "ann" / "film.mp4", 500_000_001)
    report = tournament(tmp_path, rounds=5)
    assert [one.name for one in report.ranking] == ["bo"]
    assert "over 500 MB" in report.disqualified[0].message
