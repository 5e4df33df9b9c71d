"""A mark depends on the student's player alone: not on what lies beside it, or on the machine."""

import csv
import io
import shlex
import subprocess

import openpyxl
import pytest
from helpers import COMMAND, ENVIRONMENT, assert_refused, closing, run, run_json
from student_projects import BASE, CHART, OWN_GAME, SUBCLASS, player
from test_handed_in import write_all, zipped

from blackjack import LAB, simulate, tournament
from blackjack.competition.download.entry_list import read_entries
from blackjack.players.hand_ins.unzip import Unzipper

ROUNDS = 300
BO = "Bo_1_assignsubmission_file"


def figure(path):
    return tournament([path], rounds=ROUNDS).ranking[0].return_per_round


@pytest.fixture(scope="module")
def draws_to_14(tmp_path_factory):
    """The figure of the player that most of these students hand in."""
    folder = tmp_path_factory.mktemp("plain")
    write_all(folder, {"plain.py": player(14)})
    return figure(folder / "plain.py")


NOISY = player("12 + 6 * numpy.random.rand()", "import numpy")


@pytest.mark.slow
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


FROM_TOP = {"agents/eli.py": player("config.LIMIT", "import config"), "config.py": "LIMIT = 14"}
UUID = "3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d"
USES_HELPER = player("helper.LIMIT + int(open('more.txt').read())", "import helper")


def test_hand_ins_with_awkward_names_and_layouts_play(tmp_path, draws_to_14):
    files = {
        "team_1_106_9012_player.py": USES_HELPER,
        "team_1_106_9013_helper.py": "LIMIT = 14",
        "team_1_106_9014_more.txt": "0",
        "team_1_106_text.html": "",
        f"team_2_LATE_107_9015_player-{UUID}.py": USES_HELPER,
        f"team_2_LATE_107_9016_helper-{UUID}.py": "LIMIT = 14",
        f"team_2_LATE_107_9017_more-{UUID}.txt": "0",
        "cy_108_9018_work.zip": zipped(FROM_TOP),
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
    ],
    ids=["copying", "unpacking", "renaming", "the player's own file"],
)
@pytest.mark.slow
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


def marked(tmp_path, files, **options):
    """The one row of a student who hands in these files."""
    write_all(tmp_path / "class" / BO, files)
    (row,) = tournament(tmp_path / "class", rounds=ROUNDS, **options).entries
    return row


def outcomes(row):
    return {one.file: one.outcome for one in row.other_files}


@pytest.mark.slow
def test_the_best_file_counts_and_everyone_is_told_of_the_rest(tmp_path, draws_to_14):
    files = {"bo.py": player(14), "a_old.py": player(21), "raises.py": player("1 / 0")}
    files["errors.py"] = "class Oops(Exception): pass"
    write_all(tmp_path / "class" / BO, files)
    options = ["--rounds", ROUNDS, "--feedback", "notes", "--excel", "marks.csv"]
    report = run("tournament", "class", *options, cwd=tmp_path).stdout
    (note,) = [path.read_text() for path in (tmp_path / "notes").iterdir()]
    check = run("players", "check", ".", "--rounds", ROUNDS, cwd=tmp_path / "class" / BO).stdout
    (row,) = csv.DictReader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig")))
    assert (float(row["return_per_round"]), row["files_played"]) == (draws_to_14, "bo.py")
    old = 100 * figure(tmp_path / "class" / BO / "a_old.py")
    others = f"a_old.py got {old:+.1f} units per 100 rounds. raises.py failed (raised ZeroDivision"
    assert row["other_files"].startswith(others)
    for text in (report, note, check):
        assert f"Counted: bo.py. {others}" in " ".join(text.split())
        assert "errors.py" not in text


WIPES_THE_TABLE = player(30, "open('limit.txt', 'w').write('30')", after="while True: pass")
READS = player("int(open('limit.txt').read())")


@pytest.mark.parametrize(
    ("files", "counted", "others"),
    [
        ({"player.py": player(14), "better.py": player(13)}, "player.py", []),
        ({"bot.py": player(14), "bot-2.py": player(19)}, "bot.py", ["bot-2.py"]),
        ({"player.py": OWN_GAME, "mine.py": player(14)}, "mine.py", []),
        ({"player.py": f"{player(13)}x = = 1", "old.py": player(14)}, "old.py", ["player.py"]),
        ({"chart.csv": CHART, "plots.py": "class Plot(Figure): pass"}, "chart.csv", ["plots.py"]),
        (
            {"a.zip": zipped({"a.py": player(21)}), "b.zip": zipped({"b.py": player(14)})},
            "b.py",
            ["a.zip/a.py"],
        ),
        ({"a.py": WIPES_THE_TABLE, "b.py": READS, "limit.txt": "14"}, "b.py", ["a.py"]),
    ],
)
@pytest.mark.slow
def test_which_file_counts(tmp_path, draws_to_14, files, counted, others):
    row = marked(tmp_path, files, patience=1 if "limit.txt" in files else 4)
    assert (row.files_played[0], list(outcomes(row))) == (counted, others)
    assert row.return_per_round == draws_to_14


def test_a_player_py_that_fails_in_play_counts_all_the_same(tmp_path):
    row = marked(tmp_path, {"player.py": player("1 / 0"), "old.py": player(14)})
    assert (row.problem, row.files_passed_over) == ("raised", ["old.py"])


@pytest.mark.slow
def test_the_teacher_sees_that_only_a_base_class_could_play(tmp_path):
    mine = SUBCLASS.format("from base import Strategy", "Strategy") + "x = = 1"
    row = marked(tmp_path, {"base.py": BASE, "mine.py": mine})
    assert row.files_played == ["base.py"]
    assert "mine.py, line 4: SyntaxError" in outcomes(row)["mine.py"]


def test_a_finished_figure_comes_before_a_slow_one(tmp_path):
    slow = player("(time.sleep(0.02) or 14)", "import time")
    row = marked(tmp_path, {"slow.py": slow, "poor.py": player(30)}, time_limit=0.3)
    assert (row.files_played, row.slow) == (["poor.py"], False)
    assert outcomes(row)["slow.py"].endswith("ran out of time")


@pytest.mark.slow
def test_files_past_the_limit_are_named(tmp_path):
    files = {f"attempt_{letter}.py": player(21) for letter in "abcdefghijkl"}
    row = marked(tmp_path, files | {"a.py": player(14)})
    assert outcomes(row)["attempt_l.py"].startswith("was not played, because only 12 are")
    assert (row.files_played, len(row.other_files)) == (["a.py"], 12)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["lab", "arena"])
def test_a_shared_table_seats_every_students_best_file(tmp_path, rules):
    write_all(tmp_path, {"bo/a.py": player(30), "bo/b.py": player(15), "cy.py": player(15)})
    score = closing(run("watch", tmp_path, "--rules", rules, "--rounds", 40, "--seed", 1).stdout)
    assert set(score) == {"bo", "cy"} and score["bo"][1] > 5
    report = run_json("tournament", tmp_path, "--rules", rules, "--rounds", ROUNDS)
    assert {one["files_played"][0] for one in report["ranking"]} == {"b.py", "cy.py"}
    assert report["identical"] in ([["bo", "cy"]], [["cy", "bo"]])


def test_a_command_that_needs_one_player_lists_the_files_to_name(tmp_path):
    write_all(tmp_path, {"zoe/mine.py": player(14), "zoe/train.py": player(30, "import mine")})
    assert_refused(run("simulate", "zoe", cwd=tmp_path), "(mine.py, train.py)", "give the path")


@pytest.mark.parametrize("late", ["late.zip", "ann_101_9005_mine.py"])
@pytest.mark.slow
def test_a_resubmission_replaces_the_first_hand_in(tmp_path, draws_to_14, late):
    first = {"ann_101_9001_mine.py": player(13), "bo_102_9002_bo.py": player(15)}
    second = {"ann_101_9005_mine.py": player(14)}
    write_all(tmp_path, {"download.zip": zipped(first), "late.zip": zipped(second)} | second)
    options = ["--rounds", ROUNDS, "--feedback", "notes"]
    report = run_json("tournament", "download.zip", late, *options, cwd=tmp_path)
    rows = {one["student"]: one for one in report["ranking"]}
    assert len(report["ranking"]) == len(rows) == len(list((tmp_path / "notes").iterdir())) == 2
    assert (rows["ann"]["return_per_round"], rows["ann"]["resubmitted"]) == (draws_to_14, True)
    assert rows["ann"]["files_passed_over"] == ["ann_101_9001_mine.py"]
    note = (tmp_path / "notes" / "ann_101_9005_mine.txt").read_text()
    assert "It replaces an earlier hand-in." in " ".join(note.split())


@pytest.mark.parametrize(
    ("at_home", "handed_in"),
    [
        ({"players/eli.py": player(14)}, {"eli_101_9001_eli.py": player(14)}),
        (FROM_TOP, {f"eli/{name}": text for name, text in FROM_TOP.items()}),
    ],
)
@pytest.mark.slow
def test_a_notes_command_works_where_the_student_works(tmp_path, at_home, handed_in):
    write_all(tmp_path / "home", at_home)
    write_all(tmp_path / "class", handed_in)
    run("tournament", "class", "--rounds", ROUNDS, "--feedback", "notes", cwd=tmp_path)
    (note,) = [path.read_text().splitlines() for path in (tmp_path / "notes").iterdir()]
    (score,) = [line for line in note if line.startswith("It got")]
    assert score in run(*shlex.split(note[-1])[3:], cwd=tmp_path / "home").stdout


@pytest.mark.slow
def test_a_player_comes_from_its_zip_and_does_not_use_it(tmp_path):
    write_all(tmp_path, {"eli/players.zip": zipped({"players/eli.py": player(14)})})
    report = run("tournament", tmp_path, "--rounds", 5).stdout
    assert "eli: Counted: players/eli.py from players.zip.\n" in report


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (["a.zip", "b.zip"], 2),
        (["a.py", "b.py", "broken.py"], 3),
        (["a/player.py", "b/player.py"], 2),
        (["a.py", "broken.py"], 1),
        (["player.py", "old.py"], 1),
        (["main.py", "old.py"], 2),
    ],
)
def test_a_folder_in_a_list_is_a_class_only_if_it_has_rival_players(tmp_path, names, rows):
    texts = {"broken.py": f"{player(14)}x = = 1"}
    texts |= {name: zipped({"player.py": player(14)}) for name in names if name.endswith(".zip")}
    write_all(tmp_path, {name: texts.get(name, player(14)) for name in names})
    assert len(read_entries([tmp_path], Unzipper(), (), finds_classes=True).submissions) == rows


@pytest.mark.parametrize("name", ["report.pdf", "helper.py", "figures.csv"])
def test_a_later_hand_in_with_no_player_takes_no_mark_away(tmp_path, draws_to_14, name):
    first, second = {"ann_101_9001_mine.py": player(14)}, {f"ann_101_9005_{name}": "class A: pass"}
    write_all(tmp_path, {"download.zip": zipped(first), "late.zip": zipped(second)})
    report = tournament([tmp_path / "download.zip", tmp_path / "late.zip"], rounds=ROUNDS)
    (row,) = report.ranking
    assert (row.student, row.return_per_round, row.resubmitted) == ("ann", draws_to_14, False)
    assert [one.student for one in report.disqualified] == ["ann"]


@pytest.mark.slow
def test_a_folder_of_old_versions_does_not_crowd_out_the_file_above_it(tmp_path, draws_to_14):
    files = {f"old/{letter}.py": player(21) for letter in "abcdefghijkl"}
    row = marked(tmp_path, files | {"zbot.py": player(14)})
    assert (row.files_played, row.return_per_round) == (["zbot.py"], draws_to_14)


@pytest.mark.parametrize(
    ("broken", "status", "verdict"),
    [
        ("player.py", 1, "player.py failed, so old.py would be marked in its place."),
        ("sketch.py", 0, "gus passed: 5 rounds, with seed 1."),
    ],
)
@pytest.mark.slow
def test_a_check_does_not_pass_while_player_py_is_broken(tmp_path, broken, status, verdict):
    write_all(tmp_path / "gus", {broken: player(14, "import nosuchlib"), "old.py": player(19)})
    result = run("players", "check", ".", "--rounds", 5, cwd=tmp_path / "gus")
    assert (result.returncode, result.stdout.splitlines()[0]) == (status, verdict)
    assert "nosuchlib" in result.stdout
