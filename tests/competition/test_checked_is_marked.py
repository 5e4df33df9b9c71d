"""On every site, a student's mark is the figure or the fault that `players check` gave at home."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

import pytest
from helpers import CHARTS, assert_refused, closing, run, run_json
from student_projects import FAULTY, PROJECTS, UNDECIDED, WORKING, player
from test_handed_in import write_all, zipped

from blackjack import (
    LAB,
    Game,
    PlayerDirectory,
    chart_return,
    evenings,
    simulate,
    tournament,
)

ROUNDS = 200
SLOW = pytest.mark.slow
STARTER = {
    "README.md": "",
    "blackjack/core/round.py": "",
    "blackjack/players/builtin.py": player(19),
    "tests/runners/player.py": player(19),
    "tests/strategy/plain.csv": (CHARTS / "plain.csv").read_text(),
    "tests/competition/zipped.zip": zipped({"player.py": player(19)}),
}


def uploaded(name_for):
    """A site that takes files one by one. A student with folders has to zip them."""

    def deliver(number, files):
        if any("/" in name for name in files):
            files = {"lab3.zip": zipped({f"lab3/{name}": files[name] for name in files})}
        return {name_for(number, at, name): files[name] for at, name in enumerate(files)}

    return deliver


def again(name):
    return "{}-1{}".format(*os.path.splitext(name))


SITES = {
    "Moodle": uploaded(lambda n, at, name: f"S {n}_{n}_assignsubmission_file/{name}"),
    "Moodle, flat": uploaded(lambda n, at, name: f"S {n}_{n}_assignsubmission_file_{name}"),
    "Canvas": uploaded(lambda n, at, name: f"s{n}_{n}_{n}{at}_{name}"),
    "Canvas, again": uploaded(lambda n, at, name: f"s{n}_LATE_{n}_{n}{9 - at}_{again(name)}"),
    "Canvas, anonymous": uploaded(lambda n, at, name: f"LATE_anon_aB{n}_{n}{at}_{name}"),
    "Blackboard": uploaded(lambda n, at, name: f"Lab 3_s{n}_attempt_2026-03-01-10-15-00_{name}"),
    "Brightspace": uploaded(
        lambda n, at, name: f"{n}-7 - S {n} - {at + 1} May 2026 310 PM - {name}"
    ),
    "Brightspace, folders": uploaded(
        lambda n, at, name: f"{n}-7 - S {n} - Mar {9 - at}, 2026 1015 AM/{name}"
    ),
    "GitHub Classroom": lambda n, files: {
        f"lab3-submissions/lab3-s{n}/{name}": text for name, text in (STARTER | files).items()
    },
    "zips": lambda n, files: {f"s{n}.zip": zipped(files)},
}


def at_home(tmp_path, project):
    write_all(tmp_path / "lab3", PROJECTS[project][1])
    return tmp_path / "lab3"


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """What a project's student is told: a figure, or else a fault."""
    told = {}

    def check(project):
        if project not in told:
            folder = at_home(tmp_path_factory.mktemp("home"), project)
            result = run("players", "check", PROJECTS[project][0], "--rounds", ROUNDS, cwd=folder)
            figure = re.search(r"It got (\S+)", result.stdout)
            fault = result.stderr.strip().removeprefix("blackjack: ").removeprefix(".: ")
            told[project] = float(figure[1]) if figure else fault
        return told[project]

    return check


@pytest.mark.parametrize(
    ("site", "projects"),
    [
        pytest.param("Canvas, again", ["base", "works names out", "mistyped"], id="some"),
        *(pytest.param(site, list(PROJECTS), marks=SLOW, id=site) for site in SITES),
    ],
)
def test_the_mark_is_what_the_check_said(tmp_path, checked, site, projects):
    files = {}
    for number, project in enumerate(projects, 501):
        files |= SITES[site](number, PROJECTS[project][1])
    write_all(tmp_path / "download", files)
    report = tournament(tmp_path, rounds=ROUNDS)
    assert len(report.entries) == len(projects)
    for number, project in enumerate(projects, 501):
        (row,) = [one for one in report.entries if str(number) in (one.student_id or one.name)]
        if project in FAULTY:
            assert row.message == checked(project)
            assert row.message.startswith(FAULTY[project][2])
        else:
            assert round(100 * row.return_per_round, 1) == checked(project), project
        assert (row.student is None) == (site in ("GitHub Classroom", "zips"))
    assert len({one.return_per_round for one in report.ranking}) == 1


def path_at_home(tmp_path, project):
    name = PROJECTS[project][0]
    return at_home(tmp_path, project) / (name if "." in name else f"players/{name}.py")


@SLOW
@pytest.mark.parametrize("project", WORKING)
def test_it_plays_the_same_in_every_function(tmp_path, project):
    path, before = path_at_home(tmp_path, project), Path.cwd()
    write_all(tmp_path, {"plain/plain.py": player(14), "plain/tables.py": "LIMIT = 19"})
    plain = tmp_path / "plain" / "plain.py"
    instance = PlayerDirectory().create(str(path))
    folders = [] if project in UNDECIDED else [tmp_path / "lab3"]
    results = simulate([path, *folders, instance, plain], LAB, 50, seed=1, raw=True).players
    assert len({(one.wins, one.ties) for one in results}) == 1
    ours, theirs = evenings([path, plain], LAB, evenings=2, seed=1, rounds=5).players
    assert ours.mean == theirs.mean
    assert Path.cwd() == before


@SLOW
@pytest.mark.parametrize("project", WORKING)
def test_in_a_game_it_plays_the_same(tmp_path, project):
    path, before = path_at_home(tmp_path, project), Path.cwd()
    plain = tmp_path / "plain.py"
    plain.write_text(player(14))
    scores = []
    for one in (path, plain):
        game = Game(LAB, seed=1)
        game.add_player(deepcopy(PlayerDirectory().create(str(one))))
        game.subscribe(lambda event: scores.append(Path.cwd()))
        game.play(20)
        scores.append(game.scores[0][1:])
    assert set(scores) == {before, game.scores[0][1:]}


@SLOW
@pytest.mark.parametrize("project", WORKING)
def test_it_plays_in_every_command(tmp_path, project):
    folder, name = at_home(tmp_path, project), PROJECTS[project][0]
    write_all(tmp_path, {"plain.py": player(14)})
    exact = chart_return(LAB, tmp_path / "plain.py").return_per_round
    assert run_json("odds", name, "--rules", "lab", cwd=folder)["return_per_round"] == exact
    for command in ("simulate --jobs 2", "watch --plain", "evenings --evenings 2"):
        result = run(*command.split(), name, "simple", "--rules", "lab", "--rounds", 20, cwd=folder)
        assert (result.returncode, result.stderr) == (0, ""), command
    if project in UNDECIDED:
        assert_refused(run("--bots", "lab3", cwd=tmp_path), "several players", name)
        return
    table = run("--save", "g.json", "--names", "Bo", "--bots", "lab3", typed="n\nn\n", cwd=tmp_path)
    assert set(closing(table.stdout)) == {"Bo", "lab3"}
    assert (tmp_path / "g.json").exists()


@pytest.mark.parametrize("way", ["table", "threads"])
def test_players_with_namesake_files_each_find_their_own(tmp_path, way):
    files = PROJECTS["imports late"][1] | {"tables.py": "LIMIT = int(open('limit.txt').read())"}
    files["player.py"] = player(
        "min(helper.limit(), int(open('limit.txt').read()))", "import helper"
    )
    for name, limit in (("a", "14"), ("b", "30")):
        write_all(tmp_path / name, files | {"limit.txt": limit})
    players, before = [tmp_path / "a", tmp_path / "b"], Path.cwd()
    with ThreadPoolExecutor(2) as threads:
        if way == "table":
            results = simulate(players, LAB, 300, raw=True, table=True).players
        else:
            runs = threads.map(lambda one: simulate([one], LAB, 300, raw=True), players)
            results = [report.players[0] for report in runs]
    assert [one.wins > 0 for one in results] == [True, False]
    assert Path.cwd() == before


@pytest.mark.parametrize("site", ["Canvas", "GitHub Classroom"])
@pytest.mark.slow
def test_a_late_file_joins_the_class_and_moves_no_mark(tmp_path, site):
    files = SITES[site](501, {"player.py": player(13)}) | SITES[site](502, {"bo.py": player(15)})
    write_all(tmp_path, {"download.zip": zipped(files), "late.py": player(14)})
    alone = run("tournament", "download.zip", "--rounds", 50, "--csv", cwd=tmp_path)
    assert alone.stderr.count("No names were recognised") == (site != "Canvas")
    joined = run_json("tournament", "download.zip", "late.py", "--rounds", 50, cwd=tmp_path)
    marks = {one["name"]: one["return_per_round"] for one in joined["ranking"]}
    assert len(marks) == 3
    assert all(f"{name},{marks[name]}," in alone.stdout for name in marks if name != "late")


def test_one_students_folder_in_a_list_is_one_entry(tmp_path):
    write_all(tmp_path, {"lab3/log_2026_12_31.txt": ""})
    report = tournament([at_home(tmp_path, "trains"), "simple"], rounds=5)
    (row,) = [one for one in report.ranking if one.name == "lab3"]
    assert (row.files_played, row.files_passed_over) == (["player.py"], ["main.py", "train.py"])
