"""Nobody's work is lost, no entry changes a mark, and nothing of the teacher's is overwritten."""

import csv
import io
import struct
import warnings
import zipfile
import zlib
from random import Random

import openpyxl
import pytest
from helpers import assert_refused, run, run_json, write_player
from test_handed_in import write_all, zipped

from blackjack.competition.download.class_folder import read_download
from blackjack.players.hand_ins.unzip import Unzipper

UNZIPPER = Unzipper()
QUICK = ["--rounds", 300, "--seed", 1]


def player(limit, before=""):
    return f"""from blackjack import Action, Player
{before}
class Mine(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < {limit} else Action.STAND
"""


def submissions(tmp_path, files, form="folder"):
    path = tmp_path / "class"
    if form == "zip":
        (path := tmp_path / "class.zip").write_bytes(zipped(files))
    else:
        write_all(path, files)
    return read_download(path, UNZIPPER).submissions


def random_name(random):
    def number():
        return random.choice(["1", "3", "03", "12", "101", "2026", "50006", "50020"])

    who = random.choice(
        ["ann", "lab", "Bo Ray", "van_der_berg", "李", "_cy", ".di", "test", "venv"]
    )
    file = random.choice(["player.py", "player-1.py", "player (1).py", "bo.py", "test.py", "01.py"])
    return random.choice(
        [
            f"{who}.py",
            f"{who}/{file}",
            f"{who}_{number()}_{number()}_{file}",
            f"{who}_LATE_{number()}_{number()}_{file}",
            f"{who}_{number()}_assignsubmission_file{random.choice('/_')}{file}",
            f"Lab 3_{who}_attempt_2026-03-0{random.randint(1, 3)}-10-15-00_{file}",
            f"{number()}-678 - {who} - Mar {random.randint(1, 3)}, 2026 915 AM - {file}",
        ]
    )


def check_download(tmp_path, seed):
    random = Random(seed)
    names = sorted({random_name(random) for _ in range(random.randint(1, 30))} | {"zed.py"})
    files = {name: player(12, f"MARK = {number}") for number, name in enumerate(names)}
    found = submissions(tmp_path / str(seed), files)
    played = "".join(one.entry.file.read_text() for one in found if one.entry.file)
    for number, name in enumerate(names):
        (own,) = [one for one in found if name.partition("/")[0] in one.items]
        file = name.rpartition("/")[2]
        is_named = any(
            text in file or file in text for text in map(first_name, own.files_passed_over())
        )
        assert f"MARK = {number}\n" in played or own.entry.flaw or is_named, (seed, name)
    in_zip = submissions(tmp_path / str(seed), files, "zip")
    assert [one[1:] for one in in_zip] == [one[1:] for one in found], seed


def first_name(text):
    return text.partition(" (replaced")[0]


@pytest.mark.parametrize(
    "seeds",
    [range(25), pytest.param(range(25, 1000), marks=pytest.mark.slow)],
    ids=["some", "more"],
)
def test_every_player_file_is_played_disqualified_or_named_as_passed_over(tmp_path, seeds):
    for seed in seeds:
        check_download(tmp_path, seed)


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize(
    "names",
    [
        ["ann_2026_03_01.py", "bo_2026_03_02.py", "cy_2026_03_02.py"],
        ["ann_2026_11_11.py", "bo_2026_11_12.py", "cy_2026_11_12.py"],
        ["lab_3_2026_ann.py", "lab_3_2026_bo.py", "lab_3_2026_cy.py"],
        ["lab_3_1001_ann.py", "lab_3_1002_bo.py", "lab_3_1003_cy.py"],
        ["_ann.py", ".bo/player.py", "test_cy.py"],
    ],
)
def test_a_name_that_only_looks_like_a_sites_removes_nobody(tmp_path, names, form):
    found = submissions(tmp_path, dict.fromkeys(names, player(12)), form)
    assert [(one.student, one.entry.flaw) for one in found] == [(None, "")] * 3


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_virtual_environment_beside_the_player_hides_only_itself(tmp_path, form):
    files = {"ann/player.py": player(12), "ann/pyvenv.cfg": "", "ann/lib/x.py": player(13)}
    ann, _ = submissions(tmp_path, files | {"bo.py": player(12)}, form)
    assert (ann.files_played(), ann.files_passed_over()) == (["player.py"], [])


def test_what_only_a_zip_can_hold(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in ("李明", "王芳"):
            member = zipfile.ZipInfo("__.py")
            field = struct.pack("<BI", 1, zlib.crc32(b"__.py")) + f"{name}.py".encode()
            member.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(member, player(12))
        for name in ("ann.py", "ann.py", "bo/player.py", "bo/player.py", f"{'x' * 300}.py"):
            archive.writestr(name, player(13))
        archive.writestr("empty/", "")
        archive.writestr(f"{'é' * 200}.docx", "")
    found = run_json(
        "tournament", tmp_path / "class.zip", "--rounds", 5, "--feedback", tmp_path / "n"
    )
    names = {one["name"][:5] for one in found["ranking"]}
    assert names == {"李明", "王芳", "ann", "ann#2", "bo", "bo#2", "xxxxx"}
    assert [one["name"] for one in found["disqualified"]] == ["empty"]
    assert [name[-5:] for name in found["passed_over"]] == [".docx"]
    assert len(list((tmp_path / "n").iterdir())) == 8


@pytest.mark.parametrize(
    ("title", "users"),
    [
        ("Lab 3", ["van_der_berg", "bo"]),
        ("Lab_3", ["st_01", "st_02"]),
        ("Lab_one", ["a_b", "c"]),
        ("Lab 3", ["a_b"]),
    ],
)
def test_a_blackboard_user_name_stays_whole(tmp_path, title, users):
    files = {f"{title}_{user}_attempt_2026-03-01-10-15-00_a.py": player(12) for user in users}
    assert {one.student_id for one in submissions(tmp_path, files)} == set(users)


def test_everyone_is_told_which_file_is_marked(tmp_path):
    old, new = "evansed_LATE_1005_50020_train.py", "evansed_LATE_1005_50006_player.py"
    write_all(tmp_path / "class", {old: player(21), new: player(13)})
    options = ["--feedback", tmp_path / "notes", "--excel", tmp_path / "marks.xlsx"]
    report = run("tournament", tmp_path / "class", *QUICK, *options).stdout
    (note,) = (tmp_path / "notes").iterdir()
    for text in (report, note.read_text()):
        said = f"Counted: {new}. Passed over: {old}. It was handed in late."
        assert said in " ".join(text.split())
    head, row = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    assert head[:4] == ("student", "units_per_100", "check", "ci95_per_100")
    assert row[0] == "evansed"
    assert -12 < row[1] < -3
    assert 0.3 < row[3] < 5
    cells = dict(zip(head, row, strict=True))
    assert (cells["late"], cells["files_played"], cells["files_passed_over"]) == (True, new, old)


CACHE = """import json, os
if not os.path.exists("table.json"):
    json.dump({}, open("table.json", "w"))
LIMIT = json.load(open("table.json"))
json.dump(LIMIT + 3, open("table.json", "w"))"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", ["tournament", "watch", "tournament --rules arena"])
@pytest.mark.slow
def test_no_entry_changes_anothers_mark_or_its_own_files(tmp_path, command):
    files = {
        f"{name}.py": player("LIMIT", CACHE.format(limit)) for name, limit in (("a", 21), ("b", 13))
    }
    files |= {"c/player.py": player("LIMIT", CACHE.format(0)), "c/table.json": "13"}
    write_all(tmp_path, files | {"d.py": player(13)})
    before = contents(tmp_path)
    first, second = (run(*command.split(), tmp_path, "--rounds", 60, "--seed", 1) for _ in "12")
    assert first.stdout == second.stdout != ""
    assert contents(tmp_path) == before
    if command == "tournament":
        marks = {
            one["name"]: one["return_per_round"]
            for one in run_json(command, tmp_path, *QUICK)["ranking"]
        }
        assert marks["a"] < marks["b"] == marks["c"] == marks["d"]


@pytest.mark.slow
def test_only_force_replaces_a_file_and_nothing_deletes_one(tmp_path):
    write_all(tmp_path / "class", {"ann.py": player(12), "bo.py": player(13)})
    write_all(tmp_path, {"notes/to do.txt": "mine"})
    options = ["--rounds", 20, "--feedback", tmp_path / "notes", "--excel", tmp_path / "marks.csv"]
    assert run("tournament", tmp_path / "class", *options).returncode == 0
    written = contents(tmp_path)
    ann = tmp_path / "class" / "ann.py"
    assert_refused(run("tournament", ann, *options), "marks.csv and 1 more", "--force")
    assert_refused(run("tournament", ann, *options[:4]), "ann.txt", "--force")
    assert contents(tmp_path) == written
    forced = run("tournament", ann, *options, "--force")
    assert forced.stderr == f"blackjack: old notes are left in {tmp_path / 'notes'}: bo.txt\n"
    changed = [path.name for path in written if path.read_bytes() != written[path]]
    assert sorted(changed) == ["ann.txt", "marks.csv"]


@pytest.mark.parametrize("command", ["simulate", "evenings --evenings 2"])
def test_the_other_commands_need_force_too(tmp_path, command):
    (tmp_path / "a.csv").write_text("mine")
    words = [*command.split(), "simple", "--rounds", 5, "--excel", tmp_path / "a.csv"]
    assert_refused(run(*words), "a.csv", "--force")
    assert run(*words, "--force").returncode == 0
    assert "simple" in (tmp_path / "a.csv").read_text("utf-8-sig")


def test_a_simulation_that_is_stopped_writes_no_file(terminal, tmp_path):
    game = terminal("simulate", "simple", "--rounds", "1000M", "--excel", tmp_path / "a.csv")
    game.wait_for("Simulating")
    game.send("\x03")
    assert game.wait_for_exit() == 130
    assert "PARTIAL" in game.text
    assert list(tmp_path.iterdir()) == []


def test_copies_are_found_by_their_code_and_so_is_the_template(tmp_path):
    run("players", "new", "di", cwd=tmp_path)
    copy = player(12, "# By Bo").replace("Mine", "Bo").replace("\n", "\r\n")
    write_all(
        tmp_path / "players", {"ann.py": player(12, "# By Ann"), "bo.py": copy, "cy.py": player(13)}
    )
    text = run("tournament", "--rounds", 5, "--excel", "marks.xlsx", cwd=tmp_path).stdout
    head, *rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    assert head[6:9] == ("slow", "same_code_as", "template")
    said = {row[0]: (row[7] or "", row[8]) for row in rows}
    assert said == {"ann": ("bo", False), "bo": ("ann", False), "cy": ("", False), "di": ("", True)}
    assert "Identical files: ann and bo.\n" in text
    assert "di: untouched template.\n" in text


def test_data_is_part_of_an_entry_and_is_no_entry_itself(tmp_path):
    reads = player("LIMIT", "LIMIT = int(open('lim' + 'it.csv').read())")
    files = {f"{name}/player.py": reads for name in ("ann", "bo")}
    files |= {"ann/limit.csv": "12", "bo/limit.csv": "13", "limit.csv": "14"}
    files["cy.py"] = f"{reads}import os\nassert sorted(os.listdir()) == ['cy.py', 'limit.csv']"
    write_all(tmp_path, files)
    found = run_json("tournament", tmp_path, "--rounds", 5)
    assert [one["files_played"][1:] for one in found["ranking"]] == [["limit.csv"]] * 3
    assert (found["identical"], found["disqualified"]) == ([], [])
    assert found["passed_over"] == ["limit.csv"]


@pytest.mark.slow
def test_the_rounds_that_are_said_to_tell_entries_apart_do(tmp_path):
    write_all(tmp_path, {"a.py": player(14), "b.py": player(16)})  # Exactly, -6.9 and -8.3.
    short = run_json("tournament", tmp_path, "--rounds", 250, "--seed", 1)
    assert [one["rank"] for one in short["ranking"]] == [1, 1]
    text = run("tournament", tmp_path, "--rounds", 250, "--seed", 1).stdout
    assert f"About {short['rounds_needed']:,} rounds would settle" in text
    long = run_json("tournament", tmp_path, "--rounds", short["rounds_needed"], "--seed", 1)
    assert [one["rank"] for one in long["ranking"]] == [1, 2]


@pytest.mark.parametrize("line", ["x = nowhere", "x = = 1"])
def test_a_fault_in_a_helper_is_blamed_on_the_helper(tmp_path, line):
    write_all(
        tmp_path, {"ann/player.py": player(12, "import helpers"), "ann/helpers.py": f"\n\n\n{line}"}
    )
    (out,) = run_json("tournament", tmp_path, "--rounds", 5)["disqualified"]
    assert out["message"].startswith("helpers.py, line 4: ")


@pytest.mark.slow
def test_an_arena_note_lists_mistakes_and_a_misnamed_method_is_pointed_out(tmp_path):
    extra = "    def get_bet(self, view): return 5\n    def size_of_bet(self): self.size_of_bet"
    path = write_player(tmp_path / "a.py", "return Action.STAND", extra)
    run("tournament", path, "--rules", "arena", "--rounds", 30, "--feedback", tmp_path / "notes")
    note = (tmp_path / "notes" / "a.txt").read_text()
    assert ": stood " in note
    said = "get_bet() is never called. The game asks for bet()"
    assert said in note
    assert "size_of_bet" not in note
    assert said in run("simulate", path, "--rounds", 5).stderr


@pytest.mark.slow
def test_thirty_hand_ins_are_marked_twice_alike_with_a_row_each(tmp_path):
    random = Random(1)
    forms = [
        "s{0}.py",
        "s{0}/main.py",
        "s{0}_2026_03_01.py",
        "s{0}_10{0}_900{0}_a.py",
        "lab_3_2026_s{0}.py",
    ]
    files = {
        random.choice(forms).format(n): player("LIMIT", CACHE.format(10 + n % 8)) for n in range(30)
    }
    write_all(tmp_path, files)
    before = contents(tmp_path)
    first, second = (run("tournament", tmp_path, "--rounds", 300, "--csv").stdout for _ in "12")
    assert first == second
    assert [row["problem"] for row in csv.DictReader(io.StringIO(first))] == [""] * 30
    assert contents(tmp_path) == before
