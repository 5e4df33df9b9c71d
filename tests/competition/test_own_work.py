"""A mark comes from the student's own work, and a doubtful one says so."""

import csv
import io
import json

import openpyxl
import pytest
from helpers import CHARTS, run
from student_projects import BASE, CHART, HEAD, SUBCLASS, player
from test_handed_in import write_all, zipped

from blackjack import ARENA, CASINO, LAB, PlayerDirectory, tournament
from blackjack.players.template import TEMPLATE

ROUNDS = 300
SLOW = pytest.mark.slow
UNTOUCHED = TEMPLATE.format(name="start", class_name="Start")
OWN = player(18)  # The template and `basic` both beat it.
CRASHES = player("1 / 0")
CHANGED = UNTOUCHED.replace("= 17", "= 16")


def wrapper(built_in="basic", decide="self.inner.decide(view)", more=""):
    return f"""from blackjack import *
class Compare(Player):
    def __init__(self): self.inner = PlayerDirectory().create({built_in!r})
    def decide(self, view): return {decide}
{more}"""


def row_for(tmp_path, files, rules=LAB, **options):
    write_all(tmp_path / "ann", files)
    return tournament([tmp_path / "ann"], rules, ROUNDS, **options).entries[0]


def marked(tmp_path, files, **options):
    """The row of a student in a class's download."""
    write_all(tmp_path / "Ann_1_assignsubmission_file", files)
    (row,) = tournament(tmp_path, rounds=ROUNDS, **options).entries
    return row


def case(name, files, counted, check, is_quick=False):
    return pytest.param(files, counted, check, id=name, marks=[] if is_quick else SLOW)


NO_DECIDE = player(14).replace("decide", "deside")
NOTEBOOK = json.dumps({"cells": [{"source": player(14)}]})
CASES = [
    case("plain", {"mine.py": OWN, "report.pdf": "%PDF"}, "mine.py", ""),
    case("script", {"mine.py": OWN, "t.py": "class E(Exception): 1\ninput()"}, "mine.py", ""),
    case("template", {"mine.py": OWN, "start.py": UNTOUCHED}, "mine.py", ""),
    case("template as player.py", {"mine.py": OWN, "player.py": UNTOUCHED}, "mine.py", "", True),
    case("template in players", {"z.py": OWN, "players/a.py": f"# Hi\n{UNTOUCHED}"}, "z.py", ""),
    case("template and chart", {"chart.csv": CHART, "player.py": UNTOUCHED}, "chart.csv", ""),
    case("template and zip", {"w.zip": zipped({"a.py": OWN}), "b.py": UNTOUCHED}, "a.py", ""),
    case("only the template", {"player.py": UNTOUCHED}, "player.py", "untouched template"),
    case("changed template", {"a.py": CHANGED}, "a.py", ""),
    case(
        "wrapper",
        {"mine.py": OWN, "compare.py": wrapper()},
        "mine.py",
        "compare.py set aside as a wrapper of basic",
        True,
    ),
    case(
        "wrapper as player.py",
        {"mine.py": OWN, "player.py": wrapper()},
        "mine.py",
        "player.py set aside as a wrapper of basic",
    ),
    case("only a wrapper", {"a.py": wrapper("random")}, "a.py", "only wraps random"),
    case(
        "wrapper made in play",
        {"a.py": wrapper("simple", "PlayerDirectory().create('cautious').decide(view)")},
        "a.py",
        "only wraps cautious",
    ),
    case(
        "bare subclass",
        {"a.py": "from blackjack.players.builtin import Basic\nclass A(Basic): pass"},
        "a.py",
        "only wraps basic",
    ),
    case(
        "improves on a built-in player",
        {
            "a.py": wrapper(
                decide="Action.HIT if view.hand.total == 13 else self.inner.decide(view)"
            )
        },
        "a.py",
        "",
        True,
    ),
    case("typed in what simple does", {"a.py": player(17)}, "a.py", ""),
    case("typed in the best chart", {"a.csv": (CHARTS / "plain.csv").read_text()}, "a.csv", ""),
    case("syntax error", {"v1.py": OWN, "v2.py": f"{OWN}x = = 1"}, "v1.py", "v2.py failed", True),
    case(
        "no class line", {"a.py": OWN, "b.py": OWN.replace("class", "clas")}, "a.py", "b.py failed"
    ),
    case("library", {"v1.py": OWN, "v2.py": player(14, "import nolib")}, "v1.py", "v2.py failed"),
    case(
        "lost base",
        {"v1.py": OWN, "v2.py": "from lost import B\nclass A(B): top = 14"},
        "v1.py",
        "v2.py needs the module lost",
    ),
    case("misspelt decide", {"v1.py": OWN, "v2.py": NO_DECIDE}, "v1.py", "v2.py failed"),
    case(
        "two fail",
        {"a.py": OWN, "b.py": CRASHES, "c.py": CRASHES},
        "a.py",
        "b.py and 1 more failed",
    ),
    case(
        "draft", {"draft.py": player(14), "last.py": OWN}, "draft.py", "last.py got another figure"
    ),
    case("same figure", {"a.py": OWN, "b.py": f"{OWN}x = 1"}, "a.py", ""),
    case("settled", {"player.py": OWN, "draft.py": player(14), "x.py": CRASHES}, "player.py", ""),
    case(
        "base",
        {"base.py": BASE, "mine.py": SUBCLASS.format("from base import *", "Strategy")},
        "mine.py",
        "base.py got another figure",
    ),
    case(
        "base as player.py",
        {"player.py": BASE, "mine.py": SUBCLASS.format("from player import *", "Strategy")},
        "player.py",
        "mine.py not played",
    ),
    case(
        "base of a broken file as player.py",
        {"player.py": BASE, "mine.py": "from player import Strategy\nclass Mine(Strategy)"},
        "player.py",
        "mine.py not played",
    ),
    case(
        "base with no decide",
        {
            "base.py": f"{HEAD}class Base(Player): pass",
            "mine.py": player(14, "from base import Base").replace("(Player)", "(Base)"),
        },
        "mine.py",
        "",
    ),
    case("unread chart", {"a.py": OWN, "b.csv": CHART}, "a.py", "b.csv not played"),
    case("chart as data", {"a.py": player(14, "open('b.csv')"), "b.csv": CHART}, "a.py", ""),
    case("copy in a zip", {"a.py": OWN, "w.zip": zipped({"a.py": OWN})}, "a.py", ""),
    case("data in a zip", {"a.py": OWN, "w.zip": zipped({"log.csv": "1,2"})}, "a.py", ""),
    case(
        "later work in a zip",
        {"a.py": OWN, "w.zip": zipped({"a.py": player(14)})},
        "a.py",
        "w.zip/a.py not played",
    ),
    case("notebook", {"a.py": OWN, "b.ipynb": NOTEBOOK}, "a.py", "b.ipynb not played"),
    case(
        "no base",
        {"a.py": OWN, "player.py": OWN.replace("(Player)", "")},
        "a.py",
        "player.py not played",
    ),
    case(
        "its own helper",
        {"a.py": player(14, "import b"), "b.py": "def decide(view): 1"},
        "a.py",
        "",
    ),
    case("rar", {"a.py": OWN, "final.rar": "Rar!"}, "a.py", "final.rar not played"),
    case("packed data", {"a.py": OWN, "results.csv.gz": "1"}, "a.py", ""),
    case("damaged zip", {"a.py": OWN, "final.zip": "PK"}, "a.py", "final.zip not played"),
    case("named as a test", {"a.py": OWN, "test_2.py": OWN}, "a.py", "test_2.py not played"),
    case("real test", {"a.py": OWN, "test_a.py": f"{OWN}def test_it(): 1"}, "a.py", ""),
    case(
        "player.py below",
        {"a.py": OWN, "old/player.py": CHANGED},
        "old/player.py",
        "a.py not played",
    ),
    case("subclass", {"a.py": f"{OWN}class Trial(Mine): pass"}, "a.py", "class Mine not played"),
    case("two classes", {"start.py": UNTOUCHED + OWN}, "start.py", "class Mine not played"),
    case(
        "template with no test",
        {"a.py": OWN, "player.py": UNTOUCHED.partition("def test")[0]},
        "a.py",
        "",
    ),
    case("notebook of plots", {"a.py": OWN, "b.ipynb": "{}"}, "a.py", ""),
]


@pytest.mark.parametrize(("files", "counted", "check"), CASES)
def test_which_file_counts_and_what_is_to_check(tmp_path, files, counted, check):
    row = marked(tmp_path, files)
    assert (row.rank, row.files_played[0], row.check) == (1, counted, check)


@SLOW
def test_a_file_that_runs_out_of_time_is_to_check(tmp_path):
    slow = player("(time.sleep(0.02) or 14)", "import time")
    row = marked(tmp_path, {"slow.py": slow, "poor.py": OWN}, time_limit=0.3)
    assert row.check == "slow.py ran out of time"
    assert row_for(tmp_path, {"slow.py": slow}, time_limit=0.3).check == "ran out of time"


@SLOW
def test_a_fault_is_to_check_only_if_it_may_be_the_teachers_machine(tmp_path):
    assert row_for(tmp_path, {"a.py": player(14, "import nolib")}).check == "needs the module nolib"
    assert row_for(tmp_path, {"a.py": CRASHES}).check == ""


@SLOW
def test_a_player_whose_base_is_missing_still_comes_before_the_template(tmp_path):
    files = {"a.py": "from lost import B\nclass A(B): top = 14", "player.py": UNTOUCHED}
    assert row_for(tmp_path, files).check == "needs the module lost"


@pytest.mark.parametrize(
    ("own", "fault"),
    [
        (CRASHES, "ZeroDivisionError"),
        pytest.param(f"{OWN}x = = 1", "SyntaxError", marks=SLOW),
        pytest.param(NO_DECIDE, "has no method decide", marks=SLOW),
    ],
)
@pytest.mark.parametrize("other", [UNTOUCHED, pytest.param(wrapper(), marks=SLOW)])
def test_a_student_gets_their_own_fault(tmp_path, own, fault, other):
    write_all(tmp_path, {"player.py": other, "mine.py": own})
    result = run("players", "check", ".", "--rounds", ROUNDS, cwd=tmp_path)
    assert result.returncode and fault in result.stderr
    assert "passed" not in result.stdout
    assert "player.py" in result.stderr  # They are told why it was left out.


BETS = "    def bet(self, view): return {}"


@SLOW
@pytest.mark.parametrize(
    ("source", "check"),
    [
        (wrapper("hilo:spread=4", more=BETS.format("self.inner.bet(view)")), "only wraps hilo"),
        (wrapper("hilo"), "only wraps basic"),
        (wrapper("basic", more=BETS.format(2)), ""),
    ],
)
def test_a_wrapper_is_known_by_its_bets_too(tmp_path, source, check):
    assert row_for(tmp_path, {"a.py": source}, CASINO).check == check


@SLOW
def test_in_the_arena_a_wrapper_is_told_from_one_that_seldom_differs(tmp_path):
    seldom = "Action.STAND if view.round_number > 250 else self.inner.decide(view)"
    files = {"a.py": wrapper(), "b.py": wrapper(decide=seldom), "c/compare.py": wrapper()}
    write_all(tmp_path, files | {"c/mine.py": player(21), "d.py": player(17)})
    rows = {one.name: one for one in tournament(tmp_path, ARENA, ROUNDS).entries}
    assert (rows["a"].check, rows["b"].check) == ("only wraps basic", "")
    assert rows["d"].check == ""  # It met `simple` in its trial, but it did not make it.
    assert rows["c"].files_played == ["mine.py"]


@SLOW
def test_a_helper_that_is_named_like_a_test_still_tells_two_entries_apart(tmp_path):
    for name, top in (("ann", 13), ("bo", 16)):
        helper = f"def test_top(): return {top}"
        write_all(tmp_path / name, {"a.py": player("b.test_top()", "import b"), "b.py": helper})
    assert tournament(tmp_path, rounds=5).identical == []


@SLOW
@pytest.mark.parametrize("rules", [LAB, ARENA])
def test_a_lone_file_that_uses_another_entry_is_to_check(tmp_path, rules):
    files = {
        "ann.py": player(14),
        "bo.py": "from ann import Mine\nclass Bo(Mine): pass",
        "cy.py": player(15, "from base import Base").replace("(Player)", "(Base)"),
        "base.py": f"{HEAD}class Base(Player): pass",
        "di.py": "import importlib\nclass Di(importlib.import_module('ann').Mine): pass",
        "eli.py": "from _start import Mine\nclass Eli(Mine): pass",
        "_start.py": player(16),
    }
    write_all(tmp_path, files)
    checks = {row.name: row.check for row in tournament(tmp_path, rules, 20).entries}
    uses = "uses the entry ann.py"
    assert checks == {"ann": "", "bo": uses, "cy": "", "di": uses, "eli": ""}


def test_other_commands_leave_the_template_out_too(tmp_path):
    write_all(tmp_path, {"player.py": UNTOUCHED, "mine.py": OWN})
    assert PlayerDirectory().create(str(tmp_path)).name == "mine"


@pytest.mark.slow
def test_the_teacher_and_the_student_are_told_everywhere(tmp_path):
    files = {"ann/v1.py": OWN, "ann/v2.py": CRASHES, "bo.py": player(15), "eli.py": player(14)}
    write_all(tmp_path / "class", files | {"cy.py": f"# Mine\n{player(15)}"})
    options = ["--rounds", ROUNDS, "--excel", "marks.xlsx", "--feedback", "notes"]
    report = run("tournament", "class", *options, cwd=tmp_path).stdout
    copy = "same code as another entry"
    expected = {"ann": "v2.py failed", "bo": copy, "cy": copy, "eli": ""}

    listed, _, table = report.partition("Units per 100 rounds")
    assert "ann: v2.py failed." in listed and "eli" not in listed
    is_marked = {line[3:].split()[0]: line.endswith("check") for line in table.splitlines()[1:7]}
    assert all(is_marked[name] == bool(check) for name, check in expected.items())

    heading, *rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    assert heading[:3] == ("student", "units_per_100", "check")
    assert {row[0]: row[2] or "" for row in rows} == expected
    text = run("tournament", "class", "--rounds", 5, "--csv", cwd=tmp_path).stdout
    assert {row["name"]: row["check"] for row in csv.DictReader(io.StringIO(text))} == expected

    checked = run("players", "check", ".", "--rounds", 5, cwd=tmp_path / "class" / "ann").stdout
    for told in (checked, (tmp_path / "notes" / "ann.txt").read_text()):
        advice = "(v2.py failed). Put the class that is to count in player.py"
        assert advice in " ".join(told.split())
    assert "teacher" not in (tmp_path / "notes" / "eli.txt").read_text()
