"""A mark depends on the student's player alone: not on what lies beside it, or on the machine."""

import csv
import io
import subprocess

import openpyxl
import pytest
from helpers import COMMAND, ENVIRONMENT, run, run_json
from student_projects import player
from test_handed_in import write_all, zipped

from blackjack import LAB, simulate, tournament

ROUNDS = 300


def figure(path):
    return tournament([path], rounds=ROUNDS).ranking[0].return_per_round


@pytest.fixture(scope="module")
def draws_to_14(tmp_path_factory):
    """The figure of the player that most of these students hand in."""
    folder = tmp_path_factory.mktemp("plain")
    write_all(folder, {"plain.py": player(14)})
    return figure(folder / "plain.py")


NOISY = player("12 + 6 * numpy.random.rand()", "import numpy")


def test_a_player_that_uses_numpys_generator_gets_the_same_figure_again(tmp_path):
    write_all(tmp_path, {"a/noisy.py": NOISY, "b/noisy.py": NOISY})
    first, second = tournament(tmp_path, rounds=ROUNDS).ranking
    assert first.return_per_round == second.return_per_round


def test_numpy_is_seeded_alike_whenever_it_was_imported_and_is_left_as_it_was(tmp_path):
    numpy = pytest.importorskip("numpy")
    write_all(tmp_path, {"noisy.py": NOISY})
    numpy.random.seed(5)
    (here,) = simulate([tmp_path / "noisy.py"], LAB, ROUNDS, seed=1, raw=True).players
    assert numpy.random.rand() == numpy.random.RandomState(5).rand()
    options = ["--rounds", ROUNDS, "--seed", 1, "--raw"]
    (there,) = run_json("simulate", tmp_path / "noisy.py", *options)["players"]
    assert here.wins == there["wins"]


UUID = "3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d"
USES_HELPER = player("helper.LIMIT + int(open('more.txt').read())", "import helper")


def test_hand_ins_with_awkward_names_and_layouts_play(tmp_path, draws_to_14):
    from_top = {"agents/bot.py": player("config.LIMIT", "import config"), "config.py": "LIMIT = 14"}
    files = {
        "team_1_106_9012_player.py": USES_HELPER,
        "team_1_106_9013_helper.py": "LIMIT = 14",
        "team_1_106_9014_more.txt": "0",
        "team_1_106_text.html": "",
        f"team_2_LATE_107_9015_player-{UUID}.py": USES_HELPER,
        f"team_2_LATE_107_9016_helper-{UUID}.py": "LIMIT = 14",
        f"team_2_LATE_107_9017_more-{UUID}.txt": "0",
        "cy_108_9018_work.zip": zipped(from_top),
    }
    write_all(tmp_path, files)
    found = {
        (one.student, one.student_id): one for one in tournament(tmp_path, rounds=ROUNDS).entries
    }
    assert set(found) == {("team_1", "106"), ("team_2", "107"), ("cy", "108")}
    assert {one.return_per_round for one in found.values()} == {draws_to_14}


def test_on_blackboard_only_the_latest_attempt_counts(tmp_path):
    attempt = "Lab 3_s1001_attempt_2026-03-0{}-10-15-00_{}".format
    write_all(tmp_path, {attempt(1, "player.py"): player(14), attempt(2, "new.py"): player(21)})
    (row,) = tournament(tmp_path, rounds=5).ranking
    assert (row.files_played, row.files_passed_over) == (
        [attempt(2, "new.py")],
        [attempt(1, "player.py")],
    )


def test_the_spreadsheets_are_ready_to_read(tmp_path):
    write_all(tmp_path, {"class/Anneliese Longname-Smith_1_assignsubmission_file/a.py": player(14)})
    options = ["--rounds", ROUNDS, "--csv", "--excel", tmp_path / "marks.xlsx"]
    (row,) = csv.DictReader(io.StringIO(run("tournament", tmp_path / "class", *options).stdout))
    assert row["files_passed_over"] == row["same_code_as"] == ""
    sheet = openpyxl.load_workbook(tmp_path / "marks.xlsx").active
    assert sheet.column_dimensions["A"].width > len("Anneliese Longname-Smith")
    assert sheet.column_dimensions["B"].width > len("units_per_100")
    assert (sheet["B2"].value, sheet["B2"].number_format) == (float(row["units_per_100"]), "0.00")


@pytest.mark.parametrize(
    "files",
    [
        {"ann.py": player(14), "table.bin": bytes(300_000)},
        {"ann.zip": zipped({"ann.py": player(14), "table.bin": bytes(300_000)})},
        {"ann_101_9001_ann.py": player(14), "ann_101_9002_table.bin": bytes(300_000)},
        {"ann.py": player(14, "open('cache', 'wb').write(bytes(300_000))")},
        {"ann.py": player(14, "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (9, 9))")},
    ],
    ids=["copying", "unpacking", "renaming", "the player's own file", "the result"],
)
def test_a_full_disk_stops_the_run_and_is_no_students_fault(tmp_path, files):
    """A limit on the size of a file stands in for a disk that fills."""
    resource = pytest.importorskip("resource")
    write_all(tmp_path / "class", files)
    result = subprocess.run(
        [*COMMAND, "tournament", "class", "--rounds", "5", "--excel", "marks.xlsx"],
        cwd=tmp_path,
        env=ENVIRONMENT | {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert f"the temporary folder {tmp_path} has no room left" in line
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


CHANGES_ALL_THAT_IT_READS = """import os, shutil
from pathlib import Path
LIMIT = 21
for name in ("table.txt", "deep/er/table.txt"):
    file = Path(__file__).parent / name
    LIMIT = int(file.read_text()[:2]) if file.exists() else 21
    file.write_text("changed")
    file.with_name("new.txt").write_text("new")
os.replace("table.txt", "deep/other.txt")
shutil.rmtree("deep/er")
"""


@pytest.mark.parametrize("crowd", ["large", "many"])
def test_a_lone_file_has_all_of_a_crowded_folder_and_changes_none(tmp_path, draws_to_14, crowd):
    table = "14".ljust(600_000)
    own = {"table.txt": table, "deep/er/table.txt": table, "deep/other.txt": "other"}
    count, size = (130, 400_000) if crowd == "large" else (2001, 0)
    write_all(tmp_path, {f"{number}.pdf": bytes(size) for number in range(count)} | own)
    write_all(tmp_path, {"mine.py": player("LIMIT", CHANGES_ALL_THAT_IT_READS)})
    assert figure(tmp_path / "mine.py") == draws_to_14
    left = {path.relative_to(tmp_path).as_posix(): path for path in tmp_path.rglob("*.txt")}
    assert {name: path.read_text() for name, path in left.items()} == own
