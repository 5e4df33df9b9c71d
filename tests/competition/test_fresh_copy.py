"""An entry runs in a real copy of all of its folder, or not at all."""

import os

import pytest
from helpers import assert_refused, run
from student_projects import player
from test_handed_in import write_all, zipped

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


READS_HIDDEN_FILES = """import os
names = [name for name in (".limit", ".cache/more") if os.path.exists(name)]
LIMIT = sum(int(open(name).read()) for name in names) + 100 * os.path.exists(".git")
"""


@pytest.mark.parametrize("form", ["folder", "zip", "class zip", "later copy", "Brightspace"])
@pytest.mark.slow
def test_hidden_files_are_copied_but_are_never_players(tmp_path, form):
    name = "player (1).py" if form == "later copy" else "mine.py"
    files = {name: player("LIMIT", READS_HIDDEN_FILES), ".limit": "10", ".cache/more": "4"}
    files |= {".old/mine.py": player(15), ".git/HEAD": ""}
    download = tmp_path / "class"
    if form == "zip":
        write_all(download, {"ann.zip": zipped(files)})
    elif form == "class zip":
        download = tmp_path / "class.zip"
        moodle = {f"Ann_1_assignsubmission_file/{name}": text for name, text in files.items()}
        write_all(tmp_path, {"class.zip": zipped(moodle)})
    elif form == "Brightspace":
        write_all(download / "11-22 - Ann Lee - Oct 1, 2026 900 AM", {"notes.txt": "To do"})
        write_all(download / "11-22 - Ann Lee - Oct 2, 2026 900 AM", files)
    else:
        write_all(download / "ann", files)
    write_all(tmp_path, {"plain.py": player(14)})
    (expected,) = tournament([tmp_path / "plain.py"], rounds=200).ranking
    (row,) = tournament(download, rounds=200).entries
    assert (row.return_per_round, row.check) == (expected.return_per_round, "")


@pytest.mark.slow
def test_a_zip_that_is_too_large_names_a_hidden_folder(tmp_path):
    files = {f"ann/.hidden/{number}": "" for number in range(2001)} | {"ann/a.py": player(14)}
    write_all(tmp_path, {"ann.zip": zipped(files)})
    (row,) = tournament(tmp_path, rounds=5).disqualified
    assert "over 2,000 files, counting the hidden folder .hidden" in row.message


@pytest.mark.slow
def test_what_an_editor_leaves_in_a_classs_folder_is_no_entry(tmp_path):
    write_all(tmp_path, {"ann.py": player(14), ".ipynb_checkpoints/ann.py": player(15)})
    report = tournament(tmp_path, rounds=5)
    assert [row.name for row in report.entries] == ["ann"]
    assert report.passed_over == [".ipynb_checkpoints"]
