"""Entries are found however they arrive."""

import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from helpers import closing, run, run_json, write_player

from blackjack import InputError, simulate
from blackjack.competition.download.class_folder import read_download
from blackjack.players.hand_ins.unzip import Unzipper

HANDED_IN = Path(__file__).with_name("handed-in")
BOT = (HANDED_IN / "with-test" / "player.py").read_text()
STUDENTS = [
    "Lab 3_s1001_attempt_2026-03-01-10-15-00_my bot",
    "data-file",
    "package",
    "readme-above",
]
STUDENTS += ["Lab 3_s1002_attempt_2026-03-01-11-00-00_bot", "repository", "with-test", "zipped"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def write_all(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())


def players_in(path):
    entries = [one.entry for one in read_download(path, Unzipper()).submissions]
    return {
        entry.name: entry.flaw or ", ".join(str(one.source) for one in entry.one_for_each_file())
        for entry in entries
    }


@pytest.mark.slow
def test_a_class_as_it_really_arrives(tmp_path):
    options = ["--rounds", 300, "--seed", 1, "--time-limit", 0.5, "--feedback", tmp_path]
    found = run_json("tournament", HANDED_IN, *options)
    ranks = {one["name"]: one["rank"] for one in found["ranking"]}
    assert ranks == dict.fromkeys([*STUDENTS, "fails-late"], 1) | {"slow": None}
    assert len({one["return_per_round"] for one in found["ranking"][:9]}) == 1
    assert [out["name"] for out in found["disqualified"]] == ["no-return", "recursion"]
    assert found["passed_over"] == ["Lab 3_s1001_attempt_2026-03-01-10-15-00.txt"]
    assert {note.stem for note in tmp_path.iterdir()} == {*ranks, "no-return", "recursion"}
    assert "without a `return`" in (tmp_path / "no-return.txt").read_text("utf-8")
    assert "breakpoint()" in (tmp_path / "recursion.txt").read_text("utf-8")


@pytest.mark.slow
def test_other_commands_take_the_same_entries(tmp_path):
    entries = [HANDED_IN / name for name in ("data-file", "package", "zipped.zip")]
    entries.append(HANDED_IN / "data-file" / "player.py")
    options = ["--rounds", 50, "--seed", 1]
    players = run_json("simulate", *entries, *options, "--jobs", 2, TMPDIR=str(tmp_path))["players"]
    assert [player["name"] for player in players] == ["data-file", "package", "zipped", "player"]
    assert len({player["wins"] for player in players}) == 1
    assert run("players", "check", *entries, *options).stdout.count(" passed: ") == 4
    assert len(closing(run("watch", *entries, TMPDIR=str(tmp_path)).stdout)) == 4
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_found_in_the_folder_where_the_check_is_typed(tmp_path):
    write_player(tmp_path / "players" / "a.py", "return Action.STAND", "open('data.txt')")
    write_player(tmp_path / "players" / "b.py", "return Action.STAND", "import tables")
    write_all(tmp_path, {"data.txt": "", "tables.py": ""})
    said = run("players", "check", "a", "b", "--rounds", 9, cwd=tmp_path).stderr
    assert "a.py, line 6: FileNotFoundError" in said
    assert "b.py, line 6: ModuleNotFoundError" in said


@pytest.mark.slow
def test_check_predicts_the_tournament():
    result = run("players", "check", HANDED_IN / "fails-late.py", HANDED_IN / "slow.py", *LIMIT)
    assert result.returncode == 1
    assert "(round 3616, seed 1)" in result.stderr
    assert "slow is too slow: its 0.5 seconds ran out after" in result.stdout
    assert "For comparison, basic got" in result.stdout


LIMIT = ["--time-limit", 0.5]
CLASS = {
    "Zoë Müller_12_assignsubmission_file/work.zip": zipped({"a\\b\\bot.py": BOT}),
    "doejane_12_345_bot.py": "import tools\n" + BOT,
    "doejane_12_346_tools.py": "",
    "github/.venv/lib/x.py": BOT,
    "github/env/pyvenv.cfg": "",
    "github/env/lib/y.py": BOT,
    "github/tests/fakes.py": BOT,
    "github/blackjack/core/round.py": "",
    "github/blackjack/players/builtin.py": BOT,
    "github/players/ann.py": BOT,
    "two/a.py": BOT,
    "two/old/b.py": BOT,
    "usual/old.py": BOT,
    "usual/player.py": BOT,
    "empty/README.md": "",
    "__MACOSX/two/._a.py": "",
    "test_everyone.py": "",
}


@pytest.mark.parametrize("form", ["folder", "zip", "zipped folder"])
def test_what_course_sites_deliver(tmp_path, form):
    path = tmp_path / "class.zip"
    if form == "folder":
        path = tmp_path
        write_all(path, CLASS)
    else:
        top = "" if form == "zip" else "Lab 3/"
        path.write_bytes(zipped({top + name: text for name, text in CLASS.items()}))
    assert players_in(path) == {
        "Zoë Müller_12_assignsubmission_file": "bot.py",
        "doejane_12_345_bot": "bot.py",
        "empty": "it has no player: README.md is not one, so hand in a .py file",
        "github": "ann.py",
        "two": "a.py, b.py",
        "usual": "player.py, old.py",
    }


def test_an_entry_past_a_limit_is_refused_alone_and_nothing_lands_outside(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    nested = zipped({"bot.py": BOT})
    for _ in range(3):
        nested = zipped({"again.zip": nested})
    files = {
        "big/bot.py": bytes(50_000_001),
        "many.zip": zipped({f"{number}.txt": "" for number in range(2001)}),
        "deep.zip": nested,
        "damaged.zip": "PK",
        "climbs.zip": zipped({"../../bot.py": BOT, f"{tmp_path}/outside.txt": ""}),
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    found = players_in(tmp_path / "class.zip")
    assert "over 50 MB" in found["big"]
    assert "over 2,000 files" in found["many"]
    assert "over 3 deep" in found["deep"]
    assert "damaged" in found["damaged"]
    assert found["climbs"] == "bot.py"
    assert list(tmp_path.iterdir()) == [tmp_path / "class.zip"]


@pytest.mark.parametrize("line", ["from ..shared import N", "from src.near import N"])
def test_imports_from_the_rest_of_a_repository(tmp_path, line):
    write_all(tmp_path, {"src/bot.py": f"{line}\n{BOT}", "shared.py": "N=1", "src/near.py": "N=1"})
    assert simulate([tmp_path], rounds=5, raw=True).rounds == 5
    write_all(tmp_path, {"src/bot.py": f"from .absent import N\n{BOT}"})
    with pytest.raises(
        InputError, match=r"line 1: ModuleNotFoundError: No module named '\.absent'"
    ):
        simulate([tmp_path])


def test_a_zip_with_too_many_files_is_refused_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(2001):
            archive.writestr(f"{number}.txt", "")
    with pytest.raises(InputError, match="over 2,000 files"):
        Unzipper().unpack(tmp_path / "many.zip")
