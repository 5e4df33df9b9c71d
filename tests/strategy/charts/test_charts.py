import re
from dataclasses import replace

import pytest
from helpers import CHARTS, assert_refused, one_round, run

from blackjack import ARENA, CASINO, LAB, InputError
from blackjack.players.builtin import ChartPlayer
from blackjack.strategy.charts.chart import CODE_OF
from blackjack.strategy.charts.labels import parse_choice, parse_hands
from blackjack.strategy.charts.reader import chart_lines, read_chart

PLAIN = (CHARTS / "plain.csv").read_text()
ROWS = [line.split(",") for line in PLAIN.splitlines()]
EXPECTED = read_chart(CHARTS / "plain.csv").under(CASINO).cells


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mine.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_chart(path)

    return read


def joined(rows, separator=","):
    return "\n".join(separator.join(row) for row in rows)


def with_row(label, code):
    return re.sub(rf"(?m)^{label},.*$", ",".join([label, *[code] * 10]), PLAIN)


def test_the_plain_chart_is_read_cell_by_cell():
    chart = read_chart(CHARTS / "plain.csv")
    assert [chart.codes(row) for row in chart.rows] == [
        ["Dh" if code == "D" else code for code in row[1:]] for row in ROWS[1:]
    ]


OTHER_PLAYS = ("bad-", "bare-double", "surrender", "h17-", "no-pair", "tens-", "three-")


@pytest.mark.parametrize(
    "path", sorted(p for p in CHARTS.iterdir() if not p.name.startswith(OTHER_PLAYS))
)
def test_every_layout_plays_the_same(path):
    assert read_chart(path).under(CASINO).cells == EXPECTED


SECTIONS = [
    ["Hard", *ROWS[0][1:]],
    *ROWS[1:18],
    ["Soft totals", *ROWS[0][:0:-1]],
    *([str(13 + n), *row[:0:-1]] for n, row in enumerate(ROWS[18:26])),
    ["PAIRS:"],
    ROWS[0],
    *([row[0].split("-")[0], *row[1:]] for row in ROWS[26:]),
]
VARIANTS = {
    "tabs": joined(ROWS, "\t"),
    "tabs that line up": joined(ROWS, "\t").replace("\n5\t", "\n5\t\t"),
    "spaces": joined([[cell.rjust(4) for cell in row] for row in ROWS], " "),
    "spaces and long labels": re.sub(r"(?m)^(\d+) ", r"Hard \1 ", joined(ROWS, " ")).replace(
        "hand", ""
    ),
    "markdown": joined([["", *row, ""] for row in [ROWS[0], ["---"] * 11, *ROWS[1:]]], " | "),
    "lower case": PLAIN.lower(),
    "quoted": joined([[f'"{cell}"' for cell in row] for row in ROWS], ", "),
    "padding": joined([[""] * 13, *(["", *row, ""] for row in ROWS)]),
    "no corner": PLAIN.removeprefix("hand,"),
    "label last": joined([row[::-1] for row in ROWS]),
    "label in the middle": joined([row[5:] + row[:5] for row in ROWS]),
    "row numbers": joined([[str(n) if n else "", *row] for n, row in enumerate(ROWS)]),
    "notes": joined([[*row, "easy" if n else "Notes"] for n, row in enumerate(ROWS)]),
    "title and legend": f"sep=,\nStands on soft 17\n\n{PLAIN}\nH,Hit\nDs = double, else stand",
    "bare commas in labels": re.sub(r"(?m)^A(\d)", r"A,\1", PLAIN),
    **{
        f"Aces as 1{between}1, with {separator!r}": re.sub(
            r"(?m)^(\w+)-", rf"\1{between}", joined(ROWS, separator).replace("A-A", "1-1")
        )
        for between, separator in (" ,", ",,", "  ", " \t")
    },
    "floats": re.sub(r"(?m)^(\d+),", r"\1.0,", PLAIN),
    "sections": joined(SECTIONS),
    "unmarked UTF-16 that starts with a quote": f"“Basic”\n{PLAIN}".encode("utf-16-le"),
    "surrender as a title": f"Surrender\n{PLAIN}",
    "old dashes, apostrophes and spaces": (
        re.sub(r"(?m)^1[456],.*\n|^A3,.*\n", "", PLAIN)
        .replace("\n13,", "\nhard\xa013\xa0–\xa016,")
        .replace("\nA2,", "\nA2–A3,")
        .replace("8-8", "8’s")
        .encode("cp1252")
    ),
    **{
        encoding: ("Stratégie – 6\r\n" + PLAIN.replace("-", "–")).encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman")
    },
}


@pytest.mark.parametrize("name", VARIANTS)
def test_as_people_save_it(read, name):
    assert read(VARIANTS[name]).under(CASINO).cells == EXPECTED


@pytest.mark.parametrize(
    ("labels", "meaning"),
    [
        ("16|H16|hard 16|Hard_16|hard16|16 hard|hard total 16", "hard 16"),
        ("11", "hard 11"),
        ("soft 11|11s|soft AA", "soft 12"),
        ("A7|a-7|7,A|A/7|S18|soft 18|Ace-Seven|soft A7|A + 7|A:7|18S|SoftA7", "soft 18"),
        ("88|8-8|8,8|P8|8s|pair of 8's|Eights|split 8|Pair 8,8|'8-8", "pair 8"),
        ("TT|1010|10-10|T,T|KK|10/J|P10|tens", "pair 10"),
        ("AA|A-A|PA|P11|aces|pair A|PairA|1111|11,11|12DS|1 1|1,1|1-1", "pair A"),
        ("20+|20 or more|>=20|20-21|21-20|20 to 21|H20-H21", "hard 20, hard 21"),
        ("<=3|3 or less|≤ 3", "hard 2, hard 3"),
        ("A2-A3|A,2-A,3|soft 13-14|A2-3", "soft 13, soft 14"),
        ("10,6|23|hard A7|pair 12|soft hard 13|2-Feb|A|", ""),
    ],
)
def test_labels(labels, meaning):
    for label in labels.split("|"):
        assert ", ".join(map(str, parse_hands(label) or [])) == meaning, label


def test_codes():
    spellings = "D|d/s|Double if allowed, otherwise hit|SP|R|Surrender/Split|stay|PH"
    assert [CODE_OF[parse_choice(s)] for s in spellings.split("|")] == [
        "Dh",
        "Ds",
        "Dh",
        "P",
        "Rh",
        "Rp",
        "S",
        "Ph",
    ]
    assert [CODE_OF[parse_choice(s)] for s in ("Usp", "uh", "DbS")] == ["Rp", "Rh", "Ds"]
    assert not any(map(parse_choice, ["", "X", "HS", "Y", "1", "hit?", "-"]))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bad-unknown-code", ["line 9", "against 5", "'Z'"]),
        ("bad-missing-row", ["hard 14"]),
        ("bad-rows-disagree", ["hard 16", "line 37", "line 13"]),
        ("absent", ["No such file"]),
    ],
)
@pytest.mark.parametrize("command", ["odds", "simulate", "watch"])
def test_faulty_files(command, name, words):
    assert_refused(run(command, CHARTS / f"{name}.csv"), f"{name}.csv", *words)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        (bytes(range(256)), "no header"),
        ('"' + "x" * 200_000, "no header"),
        (b"PK\x03\x04", "save it as CSV"),
        (PLAIN + " " * 1_000_000, "over 1 MB"),
        (joined([row[:-1] for row in ROWS]), "line 1: .* no column for up card A"),
        (PLAIN.replace("\n14,S,", "\n14,,"), "line 11: no action for hard 14 against 2"),
        (PLAIN.replace("\n14,S,", "\n14,"), "line 11: no action for hard 14 against A"),
        (PLAIN.replace("\n14,S,", "\n14,S,S,"), "line 11: the action 'H' is under no up card"),
        (joined(ROWS, " ").replace("\n14 S ", "\n14 "), "line 11: no action"),
        (PLAIN.replace("2-2", "2-Feb"), "line 27: unknown hand '2-Feb'"),
        (PLAIN.replace("\n21,", "\n,"), "line 18: .* which hand"),
        (with_row("16", "P"), "line 13: .* not a pair"),
        (joined([ROWS[17], *ROWS]), "line 1: .* before the header"),
        (
            joined([[*row, "S" if n else "K"] for n, row in enumerate(ROWS)]),
            "line 2: .* another column",
        ),
    ],
    ids=lambda value: str(value)[:25],
)
def test_what_is_in_doubt_is_an_error(read, content, message):
    with pytest.raises(InputError, match=f"mine.csv.*{message}"):
        read(content)


def test_which_rows_the_rules_need(read, tmp_path):
    hard_only = read(joined(ROWS[:17]))
    assert len(hard_only.under(LAB).rows) == 20
    with pytest.raises(InputError, match="no row for soft 13"):
        hard_only.under(ARENA)
    assert_refused(run("watch", tmp_path / "mine.csv", "--rules", "casino"), "soft 13")
    assert read(joined(ROWS[:26])).under(ARENA)


@pytest.mark.parametrize(
    ("code", "options", "played"),
    [
        ("Dh", {}, "doubled"),
        ("Dh", {"double": "10-11"}, "hit"),
        ("Ds", {"double": "10-11"}, "stood"),
        ("Rh", {"surrender": True}, "surrendered"),
        ("Rh", {}, "hit"),
        ("Rs", {}, "stood"),
        ("Rp", {"surrender": True}, "surrendered"),
        ("Rp", {}, "split"),
        ("Ph", {}, "split"),
        ("Ph", {"max_hands": 1}, "hit"),
        ("Ph", {"double_after_split": False}, "hit"),
        ("P", {"max_hands": 1}, "stood"),  # By its total, 16 against 6.
    ],
)
def test_fallbacks(read, code, options, played):
    player = ChartPlayer(read(with_row("8-8", code)))
    hands = one_round(replace(CASINO, **options), "8 K 8 6 5 K", player).seats[0].hands
    signs = {
        "split": len(hands) == 2,
        "surrendered": hands[0].is_surrendered,
        "doubled": hands[0].stake == 2,
        "hit": len(hands[0].cards) == 3,
        "stood": True,
    }
    assert next(name for name, is_so in signs.items() if is_so) == played


def test_a_written_chart_reads_back(read):
    assert read("\n".join(chart_lines(read(PLAIN)))).cells == read(PLAIN).cells
