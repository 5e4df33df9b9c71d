"""Whatever a course site delivers, each student gets one row and one note."""

import csv
import io
import os
import shlex
import unicodedata
import zipfile

import openpyxl
import pytest
from helpers import assert_refused, run, run_json, write_player
from test_handed_in import write_all, zipped

from blackjack import InputError, tournament
from blackjack.competition.download.class_folder import read_download
from blackjack.competition.download.site_names import site_name
from blackjack.players.hand_ins.unzip import Unzipper
from blackjack.simulation.workbook import as_workbook

PLAYER = """import helper
from blackjack import Action, Player
class Mine(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < helper.LIMIT + view.random.random() else Action.STAND
"""
LATEST = {"player.py": PLAYER, "helper.py": "LIMIT = 13"}
EARLIER = {"player.py": "1 / 0", "helper.py": "1 / 0"}
PEOPLE = [("Ann Lee", "101"), ("Bo Ray", "102"), ("Cy Fox", "103")]


def moodle(between):
    def name(student, number, file, is_latest):
        if is_latest and file.endswith(".py"):
            file = file.replace(".py", " (1).py")
        return f"{student}_{number}_assignsubmission_file{between}{file}"

    return name


def canvas(student, number, file, is_latest):
    when = (10_000 if is_latest else 9000) + len(file)
    late = "_LATE" if is_latest else ""
    return f"{student}{late}_{number}_{when}_{file.replace('.py', '-1.py') if is_latest else file}"


def blackboard(student, number, file, is_latest):
    return f"Lab_3_{number}_poging_2026-03-0{1 + is_latest}-10-15-00_{file}"


def brightspace(between):
    def name(student, number, file, is_latest):
        when = "Mar 1, 2026 115 PM" if is_latest else "Mar 1, 2026 915 AM"
        return f"{number}-67890 - {student} - {when}{between}{file}"

    return name


LAYOUTS = {
    "Moodle": (moodle("/"), "Ann Lee_101_assignsubmission_onlinetext/onlinetext.html"),
    "Moodle, with a last _": (moodle("_/"), "Ann Lee_101_assignsubmission_onlinetext_/a.html"),
    "Moodle, flat": (moodle("_"), "Ann Lee_101_assignsubmission_onlinetext_onlinetext.html"),
    "Canvas": (canvas, "Ann Lee_101_text.html"),
    "Blackboard": (blackboard, "Lab_3_101_poging_2026-03-02-10-15-00.txt"),
    "Brightspace": (brightspace(" - "), "index.html"),
    "Brightspace, with folders": (brightspace("/"), "index.html"),
}


def download(path, layout):
    name, comment = LAYOUTS[layout]
    ann, bo, cy = PEOPLE
    files = {name(*ann, file, False): text for file, text in EARLIER.items()}
    files |= {name(*ann, file, True): text for file, text in LATEST.items()}
    files[name(*ann, "report.pdf", True)] = "%PDF"
    files[name(*bo, "lab.ipynb", False)] = "{}"
    files[name(*cy, "lab.pdf", False)] = "%PDF"
    path.write_bytes(zipped(files | {comment: "Sorry that it is late."}))
    return path


def submissions_in(path):
    return read_download(path, UNZIPPER).submissions


UNZIPPER = Unzipper()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_one_entry_with_their_latest_work(tmp_path, layout):
    found = submissions_in(download(tmp_path / "class.zip", layout))
    ann, bo, cy = (one.entry for one in found)
    assert found[0].files_passed_over()
    people = [(number if layout == "Blackboard" else name, number) for name, number in PEOPLE]
    assert [(one.entry.label, one.student_id) for one in found] == people
    assert (ann.flaw, str(ann.source), ann.make().name) == ("", "player.py", "player")
    assert "lab.ipynb is a notebook, so export it as a .py file" in bo.flaw
    assert "lab.pdf is a document" in cy.flaw


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_note_ends_with_a_command_that_says_the_same_at_home(tmp_path, layout):
    options = ["--rounds", 300, "--penetration", 0.5, "--excel", tmp_path / "marks.xlsx"]
    path = download(tmp_path / "class.zip", layout)
    table = run("tournament", path, *options, "--feedback", tmp_path / "notes").stdout
    table = table.partition("\nFiles:")[0]
    assert "_10" not in table
    assert "67890" not in table
    write_all(tmp_path / "home", LATEST | {"lab.ipynb": "{}", "lab.pdf": "%PDF"})
    notes = [path.read_text("utf-8") for path in sorted((tmp_path / "notes").iterdir())]
    assert len(notes) == 3
    for note in notes:
        assert str(tmp_path) not in note
        assert "class.zip" not in note
        python, _, _, *words = shlex.split(note.splitlines()[-1])
        assert [python, *words[:2]] == ["python3", "players", "check"]
        home = run(*words, cwd=tmp_path / "home")
        (line,) = [one for one in note.splitlines() if one.startswith(("It got", "Disqualified"))]
        assert line.removeprefix("Disqualified: ") in home.stdout + home.stderr
    head, ann, *others = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    ann = dict(zip(head, ann, strict=True))
    assert (ann["rank"], ann["student_id"], ann["slow"], len(others)) == (1, "101", False, 2)
    assert ann["units_per_100"] == pytest.approx(100 * ann["return_per_round"])


@pytest.mark.parametrize(
    ("name", "student", "number", "file"),
    [
        ("team_a_106_9012_player.py", "team_a", "106", "player.py"),
        ("leeann_101_9001_20231234_player.py", "leeann", "101", "20231234_player.py"),
        ("LATE_anon_aB3xZ_9010_player.py", "anon", "aB3xZ", "player.py"),
        ("Default group_assignsubmission_file", "Default group", "", ""),
        ("anon_aB3xZ_9010_player.py", "anon", "aB3xZ", "player.py"),
        ("Lab 3_s1001_attempt_2026-03-01-10-15-00_a_1_2_b.py", "s1001", "s1001", "a_1_2_b.py"),
        (
            "12345-67890 - Ann Lee - Ray - Mar 1, 2026 1015 AM - a - b.py",
            "Ann Lee - Ray",
            "12345",
            "a - b.py",
        ),
    ],
)
def test_names(name, student, number, file):
    assert site_name(name)[2:5] == (student, number, file)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Sep 13, 2025 1110 AM", "Sep 13, 2025 310 PM"),
        ("30 September 2025 310 PM", "2 October 2025 1210 AM"),
        ("13 September 2025 12:10 PM", "13 September 2025 3:10 PM"),
        ("9 November, 2026 1305", "10 November, 2026 905"),
    ],
)
def test_on_brightspace_a_later_file_replaces_only_one_of_the_same_name(tmp_path, earlier, later):
    files = {f"1-2 - Ann - {earlier} - {name}": text for name, text in EARLIER.items()}
    files[f"1-2 - Ann - {earlier} - player.py"] = PLAYER
    files[f"1-2 - Ann - {later} - helper.py"] = LATEST["helper.py"]
    (tmp_path / "class.zip").write_bytes(zipped(files))
    (ann,) = submissions_in(tmp_path / "class.zip")
    assert ann.entry.make().name == "player"
    assert ann.files_passed_over() == [f"1-2 - Ann - {earlier} - helper.py"]


def test_a_date_that_cannot_be_read_matters_only_if_a_file_came_twice(tmp_path):
    names = [
        "1-2 - Ann - 1 mars 2026 1015",
        "3-2 - Bo - 1 mars 2026 1015",
        "3-2 - Bo - 2-3-2026 915",
    ]
    write_all(tmp_path, {f"{name} - player.py": PLAYER for name in names})
    ann, bo = submissions_in(tmp_path)
    assert (ann.student, ann.entry.flaw, bo.student) == ("Ann", "", "Bo")
    assert "the dates cannot be read" in bo.entry.flaw


def as_deflate64(data):
    data = bytearray(data)
    data[8] = data[data.index(b"PK\x01\x02") + 10] = 9
    return bytes(data)


def test_odd_files_are_named_with_what_to_do_and_a_fault_hides_the_teachers_folder(tmp_path):
    files = {
        "a_1_11_player.py.txt": PLAYER,
        "b_2_12_helper.py": "",
        "b_2_13_player.py": PLAYER.encode("utf-16"),
        "c_3_14_work.zip": as_deflate64(zipped(LATEST)),
        "d_4_text.html": "",
        "e_5_15_player.py": PLAYER,
        "e_5_16_helper.py": "LIMIT = None",
        "f.ipynb": "{}",
    }
    write_all(tmp_path / "class", files)
    found = run_json("tournament", tmp_path / "class", "--rounds", 9, "--feedback", tmp_path / "n")
    a, b, c, d, e, f = (one["message"] for one in found["disqualified"])
    assert "player.py.txt is saved as a document" in a
    assert b.startswith("player.py: ") and b.endswith("save it as UTF-8")
    assert "work.zip is packed with Deflate64" in c
    assert "text.html" in d
    assert "f.ipynb is a notebook" in f
    assert [one["student"] for one in found["disqualified"]] == [*"abcde", None]
    assert 'File "player.py", line 5' in (tmp_path / "n" / "e_5_15_player.txt").read_text("utf-8")
    assert len(list((tmp_path / "n").iterdir())) == 6


def test_a_later_copy_replaces_an_earlier_one_and_a_meant_number_stays(tmp_path):
    files = {"a_1_12_new.py": PLAYER, "helper.py": "LIMIT = 12"}
    files |= {"b_2_13_train.py": "1 / 0", "b_2_14_work.zip": zipped(LATEST)}
    files |= {"c_3_15_bot.py": f"{PLAYER}open('data-1.txt')", "c_3_16_data-1.txt": ""}
    files |= {"d/lab-3.py": PLAYER, "d/helper.py": "", "e/player.py": "1 / 0"}
    files |= {
        "e/player-2.py": PLAYER,
        "e/player-10.py": f"{PLAYER}Mine.name = 'ten'",
        "e/helper.py": "",
    }
    write_all(tmp_path, files)
    found = {
        one.name: one.entry.make().name for one in submissions_in(tmp_path) if not one.may_be_helper
    }
    assert found == {
        "a_1_12_new": "new",
        "b_2_14_work": "player",
        "c_3_15_bot": "bot",
        "d": "lab-3",
        "e": "ten",
    }


def test_namesakes_are_told_apart_in_watch_and_accents_survive_a_zip_from_a_mac(tmp_path):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(), self.flag_bits

    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for number in (1, 2):
            for file, text in LATEST.items():
                name = unicodedata.normalize("NFD", f"Zoë_{number}_assignsubmission_file/{file}")
                entry = Unflagged(name)
                entry.create_system = 3
                archive.writestr(entry, text)
    text = run("watch", tmp_path / "class.zip", "--rounds", 1).stdout
    assert "Zoë (1)" in text
    assert "Zoë (2)" in text


def test_a_zip_with_one_students_folder_is_still_that_students(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"Ann_1_assignsubmission_file/player.py": PLAYER}))
    assert [one.student for one in submissions_in(tmp_path / "a.zip")] == ["Ann"]


CHEAT = """frame = sys._getframe()
        while not hasattr(frame.f_locals.get("self"), "shoe"):
            frame = frame.f_back
        shoe = frame.f_locals["self"].shoe
        twin = random.Random()
        twin.setstate(shoe.random.getstate())
        card = shoe.loose[int(twin.random() * len(shoe.loose))]
        return view.legal[view.hand.total + min(card % 13 + 1, 10) > 21]"""


@pytest.mark.slow
def test_copies_and_a_player_that_sees_the_next_card_are_named(tmp_path):
    write_player(tmp_path / "cy_3_13_player.py", CHEAT)
    files = {f"ann_1_1{len(name)}_{name}": text for name, text in LATEST.items()}
    files |= {"bo/mine.py": PLAYER, "bo/helper.py": LATEST["helper.py"], "bo/README.md": "Mine!"}
    files |= {"di/player.py": PLAYER, "di/helper.py": "LIMIT = 14"}
    write_all(tmp_path, files)
    text = run("tournament", tmp_path, "--rounds", 1500, "--seed", 1).stdout
    assert "Identical files: ann and bo.\n" in text
    assert text.count("WARNING") == text.count("WARNING: the luck of cy ") == 1


def test_csv_has_the_student_and_the_figure_that_the_table_shows(tmp_path):
    write_player(tmp_path / "=1_12345_9_player.py", "return Action.STAND")
    (row,) = csv.DictReader(io.StringIO(run("tournament", tmp_path, "--rounds", 9, "--csv").stdout))
    assert list(row)[10:14] == ["sha256", "student", "student_id", "units_per_100"]
    assert (row["student"], row["student_id"]) == ("'=1", "12345")


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    row = ["12345", "=1+1", "<Zoë & Bo>", " a ", -5.25, 1e-9, 3, True, None, *range(30)]
    sheet = openpyxl.load_workbook(io.BytesIO(as_workbook([row, ["a\0b", 2**63]]))).active
    first, second = sheet.values
    assert list(first) == row
    assert second[:2] == ("a?b", str(2**63))
    assert sheet["B1"].data_type == "s"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no named pipes among its files")
def test_a_named_pipe_holds_nothing_up(tmp_path):
    for name in ("x.zip", "a_1_2_x.zip"):
        os.mkfifo(tmp_path / name)
    assert [bool(one.entry.flaw) for one in submissions_in(tmp_path)] == [True, True]
    with pytest.raises(InputError, match="not a file"):
        tournament(tmp_path / "x.zip")
    assert_refused(run("odds", tmp_path / "x.zip"), "not a file")
