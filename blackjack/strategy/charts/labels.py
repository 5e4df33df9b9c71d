"""The many ways in which people write a chart's hands, up cards and actions.

Each function returns None for what it does not know. None of them guesses.
"""

import re
import unicodedata
from functools import lru_cache

from ...core.cards import ACE
from ...core.player import SPLIT
from .chart import CODES, HARD, PAIR, ROWS, SOFT, Choice, Row

_NUMBERS = "ace two three four five six seven eight nine ten"
_VALUES = {
    **{word: value for value, word in enumerate(_NUMBERS.split(), 1)},
    **{str(value): value for value in range(2, 11)},
    **dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king"), 10),
    "a": ACE,
}
_CARD = f"({'|'.join(_VALUES)})"
_KINDS = {"h": HARD, "s": SOFT, "p": PAIR, "hard": HARD, "soft": SOFT, "pair": PAIR, "split": PAIR}
_KIND = r"(?<![a-z])(hard|soft|pair|split)(?:s|ting)?(?=[atjqk]{0,2}(?![a-z]))"
_AND_UP = r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))"
_AND_DOWN = r"(?:<=|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))"

_ACTIONS = {
    "h": "h hit",
    "s": "s st stand stay stick",
    "d": "d db dd dbl double",
    "p": "p sp spl split",
    "r": "r u su sr sur surr surrender",
}
_LETTERS = {word: letter for letter, words in _ACTIONS.items() for word in words.split()}
_FILLERS = ("if", "allowed", "possible", "otherwise", "else", "or", "down")
_CHOICES = {code.lower(): choice for code, choice in CODES.items()}
_CHOICES |= {"d": CODES["Dh"], "r": CODES["Rh"]}
_ACTION_WORD = "|".join(sorted(_LETTERS, key=len, reverse=True))
_SURRENDER = r"(?:late |early )?surrender"
SURRENDER_SECTION = "surrender"  # Its rows say when to surrender hands that have other rows too.
LONGEST_LABEL = 40
TWO_ACES = Row(PAIR, ACE)
# A pair's row may only say whether to split. These two then go by the total's row.
NOT_SPLIT: Choice = ()
IF_DOUBLED: Choice = (SPLIT, SPLIT)
_ANSWERS = {"y": CODES["P"], "yes": CODES["P"], "n": NOT_SPLIT, "no": NOT_SPLIT, "y/n": IF_DOUBLED}
_ANSWERS["yn"] = IF_DOUBLED


@lru_cache(4096)
def tidy(cell: str) -> str:
    """Undo what spreadsheets and word processors do to text."""
    text = unicodedata.normalize("NFKC", cell).lower()
    text = re.sub("[\u200b-\u200f\u2060\ufeff\"'‘’“”]", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", text).replace("_", " ")
    # Between two hands any sign makes a range, even a dash that Excel wrote in its own encoding.
    text = re.sub(r"(?<=\d) ?\ufffd+ ?(?=(?:[ahsp]\W?)?\d)", "-", text)
    text = re.sub(r"\ufffd(?=s\b)|\x1a", "", text).replace("\ufffd", " ")
    text = " ".join(text.split()).lstrip("=")
    number = re.fullmatch(r"(\d+)(?:[.,]0+)?", text)
    return number[1].lstrip("0") or "0" if number else text


@lru_cache(4096)
def parse_up_card(cell: str) -> int | None:
    text = re.sub(r"^(?:dealers?|up ?card|up|vs?\.?|d) ?", "", tidy(cell))
    # A column may be headed 10/J/Q/K, JQK or A (11).
    words = re.findall(r"[^-/,() ]+", text.replace("jqk", " k"))
    values = {ACE if word in ("1", "11") else _VALUES.get(word) for word in words}
    return values.pop() if len(values) == 1 else None


@lru_cache(4096)
def _code(cell: str) -> str:
    """A letter for each action. Two actions' words may be run together, as in Usp."""
    letters = ""
    for word in re.findall(r"[^-/,() ]+", tidy(cell).rstrip(".")):
        match = re.fullmatch(f"({_ACTION_WORD})({_ACTION_WORD})?", word)
        if match:
            letters += _LETTERS[match[1]] + _LETTERS.get(match[2], "")
        elif word not in _FILLERS:
            letters += word
    return letters


def parse_choice(cell: str) -> Choice | None:
    return _CHOICES.get(_code(cell))


def is_bare_double(cell: str) -> bool:
    return _code(cell) == "d"


def parse_split_answer(cell: str) -> Choice | None:
    return _ANSWERS.get(tidy(cell).rstrip("."))


def is_code(cell: str) -> bool:
    return parse_choice(cell) is not None or parse_split_answer(cell) is not None


def parse_section(text: str) -> str | None:
    """The kind of hand that a heading such as `Soft totals (with an Ace)` announces."""
    text = tidy(text)
    if re.fullmatch(rf"\W*{_SURRENDER}(?: \(.*\))?\W*", text):
        return SURRENDER_SECTION
    match = re.match(rf"\W*(?:player )?{_KIND}(?: (?:totals?|hands?|{_KIND}))?", text)
    rest = text[match.end() :] if match else "x"
    if rest.lstrip().startswith("("):
        rest = rest.rpartition(")")[2]
    return _KINDS[match[1]] if match and not re.search(r"\w", rest) else None


def without_surrender(label: str) -> str:
    """The hand in a label such as `Surrender: 16`."""
    return tidy(re.sub(rf"{_SURRENDER}:?", " ", tidy(label)))


def parse_kind(cell: str) -> str | None:
    """In a column of kinds, where a letter will do."""
    return _KINDS.get(tidy(cell)) or parse_section(cell)


def parse_hands(
    label: str, section: str | None = None, pairs_by_total: bool = False
) -> list[Row] | None:
    """The rows that a label stands for: `16`, `S18`, `A,7`, `pair of 8s`, `13-16`, `17+`."""
    kinds, text = _kinds_and_rest(label)
    if kinds == {PAIR, SOFT} and text in ("2", "12"):
        return [TWO_ACES]
    if len(kinds) > 1:
        return None
    kind = next(iter(kinds), None)
    if pairs_by_total and (kind or section) == PAIR and text.isdecimal():
        total = int(text)
        row = TWO_ACES if total in (2, 11, 22) else Row(PAIR, total // 2)
        return [row] if row in ROWS and (total == 11 or total % 2 == 0) else None
    rows = _span(text, kind or section)
    return rows if rows and kind in (None, rows[0].kind) else None


def plain_number(label: str, section: str | None) -> tuple[str | None, int] | None:
    """The kind and the number of a label that is no more than those."""
    kinds, text = _kinds_and_rest(label)
    return (next(iter(kinds), section), int(text)) if text.isdecimal() and len(kinds) < 2 else None


@lru_cache(4096)
def _kinds_and_rest(label: str) -> tuple[frozenset[str], str]:
    text = tidy(label)
    if len(text) > LONGEST_LABEL:
        return frozenset(), ""
    kinds = {_KINDS[word] for word in re.findall(_KIND, text)}
    text = tidy(re.sub(rf"{_KIND}[-:]?|\b(?:totals?|hands?|of)\b|[()]", " ", text))
    before = re.fullmatch(r"([hsp])[- ]?([\dat].*)", text)
    after = re.fullmatch(r"(\d+|a)(h|s|p|d|ds|sd)", text)
    if before:
        kinds.add(_KINDS[before[1]])
        text = before[2]
    elif after and not _one(text, None):
        # After the number, D is a doublet. Up to 10, an s makes a plural, and so a pair.
        kinds |= {_KINDS.get(letter, PAIR) for letter in after[2]}
        text = after[1]
    return frozenset(kinds), text


def _span(text: str, kind: str | None) -> list[Row]:
    row = _one(text, kind)
    if row:
        return [row]
    for pattern in (_AND_UP, _AND_DOWN):
        match = re.fullmatch(pattern, text)
        row = _one(match[1] or match[2], kind) if match else None
        if row and pattern == _AND_UP:
            return _between(row, ROWS[-1], row.kind)
        if row:
            return _between(ROWS[0], row, row.kind)
    for dash in re.finditer(r" ?(?:-|to|\.\.)[ hsp]*", text):
        first = _one(text[: dash.start()], kind)
        last = _one(text[dash.end() :], first.kind) if first else None
        if first and last and last.kind == first.kind:
            return _between(first, last, first.kind) or _between(last, first, first.kind)
    return []


def _between(first: Row, last: Row, kind: str) -> list[Row]:
    return [row for row in ROWS[ROWS.index(first) : ROWS.index(last) + 1] if row.kind == kind]


def _one(text: str, kind: str | None) -> Row | None:
    row = None
    number = int(text) if text.isdecimal() else _VALUES.get(text) if kind == PAIR else None
    two_cards = re.fullmatch(rf"{_CARD} ?[-,;:./+&]? ?{_CARD}", text)
    plural = re.fullmatch(rf"{_CARD}e?s", text)
    if number is not None and number <= 21:
        if kind == PAIR:
            row = Row(PAIR, ACE if number == 11 else number)
        elif kind == SOFT:  # Some charts give the card beside the Ace. 11 is two Aces.
            row = Row(SOFT, number + 11 if number <= 10 else max(number, 12))
        else:
            row = Row(HARD, number)
    elif two_cards:
        low, high = sorted(_VALUES[card] for card in two_cards.groups())
        if low == ACE and (high != ACE or kind == SOFT):
            row = Row(SOFT, high + 11)
        elif low == high:
            row = Row(PAIR, low)
    elif re.fullmatch(r"11[,;:/+& ]*11|1 ?[-,;:/+& ] ?1", text):
        row = TWO_ACES
    elif plural:
        row = Row(PAIR, _VALUES[plural[1]])
    return row if row in ROWS else None
