"""Any layout of any chart reads back the same, and what is in doubt is refused."""

import shutil
from itertools import permutations
from random import Random

import pytest
from helpers import CHARTS, assert_refused, run

from blackjack import CASINO, LAB, InputError, simulate, tournament
from blackjack.players.hand_ins.entries import handed_in_entry
from blackjack.players.hand_ins.unzip import Unzipper
from blackjack.strategy.charts.chart import CODES, UP_CARDS, Chart, Row, rows_for, value_name
from blackjack.strategy.charts.reader import read_chart

PLAIN = (CHARTS / "plain.csv").read_text()
LIST = (CHARTS / "one-cell-per-line.csv").read_text()
SPELLINGS = {
    "H": ["H", "Hit.", "hit"],
    "S": ["S", "Stand.", "stay"],
    "Dh": ["Dh", "D/H", "double"],
    "Ds": ["Ds", "DS", "Double/Stand"],
    "Rh": ["Rh", "U", "Uh"],
    "Rs": ["Rs", "Us", "R/S"],
    "P": ["P", "Split", "SP"],
}


# For hard, soft and pair.
LABELS = [
    ("hard {n}", "soft {n}", "pair {card}"),
    ("{n}", "A:{other}", "{card}:{card}"),
    ("Hard{n}", "Soft{n}", "Pair{card}"),
    ("{n}H", "{n}S", "{total}D"),
    ("h{n}", "A{other}", "{eleven}{eleven}"),
]
COLUMNS = [
    ("kind", "hand", "up", "play"),
    ("Hand Type", "Player Total", "Dealer Card", "Action"),
    ("a", "b", "c", "d"),
]


def label(row, style):
    n, ace = row.number, row.number == 1
    if row == Row("soft", 12):
        return "soft 11"
    form = style[("hard", "soft", "pair").index(row.kind)]
    return form.format(n=n, other=n - 11, card=value_name(n), total=2 * n, eleven=11 if ace else n)


def written(codes, chance):
    """The chart as lines of cells, in some shape."""
    style, spelling = chance.choice(LABELS), chance.randrange(3)
    rows, ups = list(dict.fromkeys(row for row, _ in codes)), chance.sample(UP_CARDS, 10)
    chance.shuffle(rows)
    grid = [["hand", *map(value_name, ups)]]
    grid += [
        [label(row, style), *(SPELLINGS[codes[row, up]][spelling] for up in ups)] for row in rows
    ]
    shape = chance.choice(["grid", "turned", "list", "list with kinds"])
    if shape == "grid":
        return grid
    if shape == "turned":
        return list(zip(*grid, strict=True))
    lines = [
        [row.kind, value_name(row.number) if "kinds" in shape else line[0], up, code]
        for row, line in zip(rows, grid[1:], strict=True)
        for up, code in zip(grid[0][1:], line[1:], strict=True)
    ]
    chance.shuffle(lines)
    order = chance.sample(range(0 if "kinds" in shape else 1, 4), 4 if "kinds" in shape else 3)
    return [[line[n] for n in order] for line in [chance.choice(COLUMNS), *lines]]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
        return read_chart(tmp_path / "mine.csv")

    return read


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(30, 120))]
)
def test_any_layout_of_any_chart(read, seed):
    chance = Random(seed)
    codes = {
        (row, up): chance.choice(list(SPELLINGS)[: 7 if row.kind == "pair" else 6])
        for row in rows_for(CASINO)
        for up in UP_CARDS
    }
    separator, end = chance.choice(",;\t|"), chance.choice(["\n", "\r\n", "\r"])
    text = chance.choice(["", f"My chart{end}{end}"]) + end.join(
        map(separator.join, written(codes, chance))
    )
    found = read(text, chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    assert found.cells == Chart({cell: CODES[code] for cell, code in codes.items()}).cells


def without(text, *labels):
    return "\n".join(line for line in text.splitlines() if line.partition(",")[0] not in labels)


def test_blocks_down_the_side_with_their_kinds_above(read):
    rows = [line.split(",") for line in PLAIN.splitlines()]
    softs = [[str(13 + n), *row[1:]] for n, row in enumerate(rows[18:26])]
    pairs = [[row[0].partition("-")[0], *row[1:]] for row in rows[26:]]
    blocks = {"Hard": rows[1:18], "Soft totals": softs, "Pairs": pairs}
    text = ""
    for title, block in blocks.items():
        text += "\n".join([title, *map(",".join, zip(rows[0], *block, strict=True)), ""])
    assert read(text).cells == read(PLAIN).cells
    kinds = [
        "",
        *(title if not n else "" for title, block in blocks.items() for n in range(len(block))),
    ]
    wide = [kinds, *zip(rows[0], *rows[1:18], *softs, *pairs, strict=True)]
    assert read("\n".join(map(",".join, wide))).cells == read(PLAIN).cells


def test_a_list_whose_kinds_are_flags_or_letters(read):
    lines = [line.split(",") for line in LIST.splitlines()[1:]]
    flags = [
        f"{hand},{kind == 'soft'},{int(kind == 'pair')},{up},{play}"
        for kind, hand, up, play in lines
    ]
    assert read("\n".join(["total,is_soft,is_pair,dealer,best", *flags])).cells == read(LIST).cells
    letters = [f"{kind[0]},{hand},{up},{play}" for kind, hand, up, play in lines]
    assert read("\n".join(["type,total,dealer,move", *letters])).cells == read(LIST).cells
    with pytest.raises(InputError, match="several columns could be the play: call the columns"):
        read("\n".join(letters))


def test_split_only_if_the_halves_may_be_doubled(read):
    chart = read(without(PLAIN, "4-4") + "\n4-4,N,N,N,Y/N,Y,N,N,N,N,N")
    assert chart.codes(Row("pair", 4))[2:5] == ["H", "Ph", "P"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{PLAIN}Insurance{',N' * 10}\nClose calls,12,13,15,16,A7,88\n6D,S17", "line 37"),
        (f"{PLAIN}give up 16,,,,,,,,Y,Y,Y", "'give up 16' is not a hand"),
        (f"{PLAIN}surrender 30{',N' * 10}", "'surrender 30' is not a hand"),
        (f"{PLAIN}Close{',✓' * 10}", "line 37"),
        (f"8-8{',Y' * 10}\n{PLAIN}", "line 1"),
    ],
    ids=range(5),
)
def test_a_row_of_answers_is_never_passed_over_without_a_word(read, text, words):
    chart = read(text)
    assert chart.cells == read(PLAIN).cells
    (notice,) = chart.under(CASINO).notices(CASINO)
    assert "passed over" in notice
    assert words in notice


def test_titles_and_the_line_under_a_header_get_no_notice(read):
    text = PLAIN.replace("\n", "\n" + ",".join([":--"] * 11) + "\n", 1)
    assert read(f"My chart{',' * 10}\n{text}H,Hit").notices(CASINO) == []


@pytest.mark.parametrize(
    "surrenders",
    [
        "surrender 16,N,N,N,N,N,N,N,Y,Y,Y\nSurrender: 17,,,,,,,,,,Y\n8-8 surrender,,,,,,,,,,Y\n",
        "Late surrender\n16,-,-,-,-,-,-,-,R,R,R\n17,S,S,S,S,S,S,S,S,S,R\n8-8,,,,,,,,,,SUR\n",
    ],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_rows_about_surrender_keep_the_other_rows_as_their_fallbacks(read, surrenders, is_first):
    header, _, rows = PLAIN.partition("\n")
    parts = [surrenders, f"Hard\n{rows}"]
    chart = read("".join([f"{header}\n", *(parts if is_first else parts[::-1])]))
    changed = {(Row("hard", 16), up): CODES["Rh"] for up in (9, 10, 1)}
    changed |= {(Row("hard", 17), 1): CODES["Rs"], (Row("pair", 8), 1): CODES["Rp"]}
    assert chart.cells == read(PLAIN).cells | changed


@pytest.mark.parametrize("step", [1, -1])
def test_blocks_with_no_headings_in_any_order(read, step):
    header, *rows = (line.split(",") for line in PLAIN.splitlines())
    softs = [[str(13 + n), *row[1:]] for n, row in enumerate(rows[17:25])]
    pairs = [[row[0].partition("-")[0], *row[1:]] for row in rows[25:]]
    for blocks in permutations([rows[:17], softs, pairs]):
        lines = [header, *(row for block in blocks for row in block[::step])]
        chart = read("\n".join(map(",".join, lines)))
        assert "no headings" in chart.notices(CASINO)[0]
        assert chart.cells == read(PLAIN).cells


@pytest.mark.parametrize(
    "names", [("hit", "strategy_Ace", "pairs"), ("c", "b", "a"), ("main", "x", "hard-to-split")]
)
def test_parts_are_told_by_what_they_hold(tmp_path, names):
    for part, name in zip(("hard", "soft", "split"), names, strict=True):
        shutil.copy(CHARTS / "three-files" / f"{part}.csv", tmp_path / f"{name}.csv")
    player = handed_in_entry(tmp_path, Unzipper()).make()
    assert player.chart.cells == read_chart(CHARTS / "three-files").cells


@pytest.mark.parametrize("other", ["hit-soft-17", "surrender"])
def test_two_whole_charts_are_not_parts(tmp_path, other):
    for name in ("hard", other):
        shutil.copy(CHARTS / "plain.csv", tmp_path / f"{name}.csv")
    with pytest.raises(InputError, match="several players"):
        handed_in_entry(tmp_path, Unzipper()).make()


def test_a_part_for_surrender_is_known_by_its_name(tmp_path):
    folder = shutil.copytree(CHARTS / "three-files", tmp_path / "zoe")
    (folder / "surrender.csv").write_text(",2,3,4,5,6,7,8,9,10,A\n16,N,N,N,N,N,N,N,Y,Y,Y\n")
    chart = handed_in_entry(folder, Unzipper()).make().chart
    assert chart.codes(Row("hard", 16))[-4:] == ["H", "Rh", "Rh", "Rh"]


def test_yn_splits_if_the_halves_may_be_doubled(tmp_path):
    folder = shutil.copytree(CHARTS / "three-files", tmp_path / "zoe")
    pairs = (folder / "split.csv").read_text()
    (folder / "split.csv").write_text(pairs.replace("2,Y,Y,", "2,Yn,Y/N,"))
    assert read_chart(folder).codes(Row("pair", 2))[:3] == ["Ph", "Ph", "P"]


def test_a_folder_of_parts_is_a_player_and_a_fault_names_its_file(tmp_path):
    folder = shutil.copytree(CHARTS / "three-files", tmp_path / "zoe")
    (folder / "README.txt").write_text("My chart")
    whole = CHARTS / "tens-column-JQK.csv"
    assert read_chart(folder).cells == read_chart(whole).cells
    parts, one = simulate([folder, whole], CASINO, 500, seed=1, raw=True).players
    assert parts.name == "zoe"
    assert parts.return_per_round == one.return_per_round
    assert [one.name for one in tournament(tmp_path, CASINO, 100, seed=1).ranking] == ["zoe"]
    (folder / "soft.csv").write_text((folder / "soft.csv").read_text().replace("14,H", "14,X"))
    with pytest.raises(InputError, match="zoe, soft.csv, line 3: unknown code 'X' for soft 14"):
        read_chart(folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "result", "notice"),
    [
        ("surrender-rows-yn.csv", "--surrender", "-0.3633%", ""),
        ("surrender-section-yn.csv", "--surrender", "-0.3633%", ""),
        ("no-pair-rows.csv", "", "-1.0022%", "never splits"),
        ("tens-column-JQK.csv", "", "-0.4360%", ""),
        ("three-blocks-no-headings.csv", "", "-0.4360%", "no headings"),
        ("three-files", "", "-0.4360%", ""),
        ("surrender-or-split-as-usp.csv", "--surrender --hit-soft-17", "-0.5283%", ""),
        ("h17-surrender-eights-Rp.csv", "--surrender --hit-soft-17", "No cell differs", ""),
    ],
)
def test_more_layouts_returns(name, options, result, notice):
    done = run("odds", CHARTS / name, "--rules", "casino", *options.split())
    assert result in done.stdout
    assert notice in done.stderr
    assert bool(notice) == bool(done.stderr)


def test_a_chart_with_no_pairs_plays_them_by_their_totals():
    chart = read_chart(CHARTS / "no-pair-rows.csv").under(CASINO)
    assert chart.codes(Row("pair", 8)) == chart.codes(Row("hard", 16))
    assert "never splits" in chart.notices(CASINO)[0]
    assert read_chart(CHARTS / "no-pair-rows.csv").under(LAB).notices(LAB) == []


@pytest.mark.slow
def test_what_was_filled_in_is_said_and_a_gap_names_the_rules(read, tmp_path):
    chart = read(without(PLAIN, "5", "6", "18", "19", "20", "21", "A9", "5-5"))
    (notice,) = chart.notices(CASINO)
    assert notice.endswith(
        "hard 5-6 (hit), hard 18-20 (stand), soft 20 (stand), pair 5 (by its total)"
    )
    assert chart.notices(LAB)[0].endswith("hard 18-20 (stand)")
    for command in (
        ["simulate", "--rounds", 9],
        ["watch"],
        ["players", "check", "--rounds", 9],
        ["odds"],
    ):
        assert "filled in hard 5-6" in run(*command, tmp_path / "mine.csv").stderr
    for gap in (["7"], ["19"], ["16", "17", "18", "19", "20", "21"], ["A7", "A8", "A9"], ["9-9"]):
        with pytest.raises(InputError, match="no row for .* which casino rules need"):
            read(without(PLAIN, *gap)).under(CASINO)


@pytest.mark.slow
def test_the_published_layouts_returns():
    result = run("odds", CHARTS / "bare-double-on-soft-18.csv", "--rules", "casino")
    assert "-0.4138%" in result.stdout
    assert "Ds would stand" in result.stderr
    result = run("odds", CHARTS / "surrender-as-u.csv", "--rules", "casino", "--surrender")
    assert "-0.3317%" in result.stdout
    assert result.stderr == ""
    assert_refused(
        run("odds", CHARTS / "bad-no-header-n-a-s-prefixes.csv"), "no header", "hand,2,3"
    )
    assert_refused(run("odds", CHARTS / "bad-numeric-codes.csv"), "'1'", "use H, S")
    assert_refused(run("odds", CHARTS / "bad-own-letter-codes.csv"), "'X'", "use H, S")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "pair 16" + ",P" * 10 + "\npair 7" + ",P" * 10, "'pair 7'.* go by their totals"),
        (PLAIN + "soft 9" + ",S" * 10 + "\nsoft 11" + ",H" * 10, "A,A or A,10"),
        (PLAIN.replace("\n16,S,", "\n16,Y,"), "unknown code 'Y' for hard 16"),
        (without(LIST, "").replace("hard,16,10,H\n", ""), "no action for hard 16 against 10"),
        (LIST + "hard,16,10,S", "is S here, but line"),
        (LIST + "hard,16,10,S,H", "line 382: it has not as many cells"),
        (LIST + "firm,16,10,S", "line 382: 'firm' is not hard"),
        (LIST + "hard,16,Z,S", "line 382: 'Z' is not an up card"),
        ((CHARTS / "up-cards-down-the-side.csv").read_text().replace("\n3,H,", "\n3,"), "line 3: "),
        ("x\n" * 500_000, "over 5,000 lines"),
        ("2,3,4,5,6,7,8,9,10,A," * 1000, "too many cells"),
        (("x," * 400 + "\n") * 1000, "too many cells"),
        ("0" * 100_000 + "x,2,3,4,5,6,7,8,9", "no column for"),
        (PLAIN + "hard (" + ")" * 100_000 + "x" + ",H" * 10, "unknown hand"),
    ],
    ids=range(14),
)
def test_what_is_refused(read, text, message):
    with pytest.raises(InputError, match=f"mine.csv.*{message}"):
        read(text)
