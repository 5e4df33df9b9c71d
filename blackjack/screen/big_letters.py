"""Playing cards and big digits, as lines of text."""

from functools import cache

from ..core.cards import Card, rank, suit

# fmt: off
_SIGNS = "0123456789JQK", """
.###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..### .###. #...#
#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ...#. #...# #..#.
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ...#. #...# #.#..
#...# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .#### ...#. #...# ##...
#...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# ...#. #.#.# #.#..
#...# ..#.. .#... ....# ...#. #...# #...# .#... #...# ....# #..#. #..#. #..#.
.###. .###. ##### ####. ...#. .###. .###. .#... .###. .###. .##.. .##.# #...#
"""
_SUITS = "♥♦♣♠", """
.##.##. ...#... ..###.. ...#...
####### ..###.. ..###.. ..###..
####### .#####. ##.#.## .#####.
.#####. .#####. ####### #######
..###.. ..###.. ##.#.## ##.#.##
...#... ...#... ..###.. ..###..
"""
# Where the pips go, in twelfths of the way down: those at both sides, and those in the middle.
PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (0, 12)),         "3": ((), (0, 6, 12)),       "4": ((0, 12), ()),
    "5": ((0, 12), (6,)),       "6": ((0, 6, 12), ()),       "7": ((0, 6, 12), (3,)),
    "8": ((0, 6, 12), (3, 9)),  "9": ((0, 4, 8, 12), (6,)),  "10": ((0, 4, 8, 12), (2, 10)),
}
# fmt: on
DOTS = {
    sign: [line.split()[place] for line in picture.strip().splitlines()]
    for signs, picture in (_SIGNS, _SUITS)
    for place, sign in enumerate(signs)
}
BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
WIDE_ENOUGH_FOR_PIPS, WIDE_ENOUGH_FOR_BIG_PIPS = 11, 31


@cache
def big(text: str, scale: int) -> list[str]:
    """A dot is `scale` cells wide and `scale` half cells high."""
    lines = (".".join(parts) for parts in zip(*(DOTS[sign] for sign in text), strict=True))
    dots = ["".join(dot * scale for dot in line) for line in lines for _ in range(scale)]
    dots += ["." * len(dots[0])] * (len(dots) % 2)
    return [
        "".join(BLOCKS[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(dots[::2], dots[1::2], strict=True)
    ]


def card_picture(card: Card, width: int, height: int, has_blocks: bool) -> list[str]:
    lines = [" " * width] * height

    def put(column: int, row: int, picture: list[str]) -> None:
        for down, text in enumerate(picture, row):
            lines[down] = lines[down][:column] + text + lines[down][column + len(text) :]

    def centre(picture: list[str]) -> None:
        put((width - len(picture[0])) // 2, (height - len(picture)) // 2, picture)

    name, pip = rank(card), suit(card)
    if width < WIDE_ENOUGH_FOR_PIPS or not (has_blocks or name in PIPS):
        centre([pip] if height > 3 else [" "])
    elif name not in PIPS:
        centre(big(pip if name == "A" else name, max(1, height // 6)))
    else:
        shape = big(pip, 1) if has_blocks and width >= WIDE_ENOUGH_FOR_BIG_PIPS else [pip]
        middle, top = (width - len(shape[0])) // 2, 1 + (height > 9)
        aside, span = max(2, width // 4 + (len(shape) > 1)), height - 2 * top - len(shape)
        sides, middles = PIPS[name]
        for column, places in ((middle - aside, sides), (middle, middles), (middle + aside, sides)):
            for twelfths in places:
                put(column, top + round(span * twelfths / 12), shape)
    if width < WIDE_ENOUGH_FOR_PIPS:
        put(1, 0, [name, pip])
        put(width - 1 - len(name), height - 1, [name])
    else:  # On one line, so that the corner's suit is not taken for a pip.
        put(1, 0, [name + pip])
        put(width - 2 - len(name), height - 1, [name + pip])
    return lines
