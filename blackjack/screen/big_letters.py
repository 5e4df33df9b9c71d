"""Letters and digits large enough to read from the back of the room."""

import unicodedata
from functools import lru_cache

from ..core.outcome import LOSE, WIN
from ..core.snapshot import ShownHand
from ..text.width import clip, fit, width
from .cells import Box, Style

# fmt: off
_FONT = {
    "0123456789": """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### .## ### ### ### .#. ### ###
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    ### ### ### ### ..# ### ### .#. ### ###""",
    "ABCDEFGHIJKLM": """
    .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#
    #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##
    ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#
    #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#
    #.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#""",
    "NOPQRSTUVWXYZ": """
    #..# .#. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
    ##.# #.# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
    #.## #.# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
    #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
    #..# .#. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###""",
    " !-'.#⑩+": """
    .. # ... # . .#.#. #.### ...
    .. # ... # . ##### #.#.# .#.
    .. # ### . . .#.#. #.#.# ###
    .. . ... . . ##### #.#.# .#.
    .. # ... . # .#.#. #.### ...""",
}
# fmt: on
NARROW_TEN = "⑩"  # Stands for a 10 that fits on a card.
DOTS = {
    sign: [line.split()[place] for line in picture.strip().splitlines()]
    for signs, picture in _FONT.items()
    for place, sign in enumerate(signs)
}
BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(256)
def big(text: str, scale: int, has_blocks: bool = True) -> list[str]:
    """Lines in which a dot is `scale` cells wide and `scale` half cells high.

    Text that the letters cannot spell, or that is too small to draw, comes back as it is.
    """
    if not has_blocks:
        scale -= scale % 2  # An odd scale needs half cells.
    signs = _without_accents(text).upper()
    if not (scale and signs and set(signs) <= set(DOTS)):
        return [text.replace(NARROW_TEN, "10")]
    lines = (".".join(parts) for parts in zip(*(DOTS[sign] for sign in signs), strict=True))
    dots = ["".join(dot * scale for dot in line) for line in lines for _ in range(scale)]
    if len(dots) % 2:
        dots.append("." * len(dots[0]))
    return [
        "".join(BLOCKS[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(dots[::2], dots[1::2], strict=True)
    ]


def biggest(text: str, box: Box, has_blocks: bool) -> list[str]:
    """The text as large as will fit in the box, or else in ordinary letters."""
    for scale in (3, 2, 1):
        lines = big(text, scale, has_blocks)
        if width(lines[0]) <= box.width and len(lines) <= box.height:
            return lines
    return [fit(text, box.width)]


def big_name(name: str, box: Box, has_blocks: bool) -> list[str]:
    """A name that is too long loses its end, as it does above its column."""
    start = clip(name, box.width // 2)
    while len(start) > 1 and width(big(start, 1)[0]) > box.width:
        start = fit(start, width(start) - 1)
    lines = biggest(start, box, has_blocks)
    if len(lines) == 1 or len(big(clip(name, 40), 1)) == 1:
        return [fit(name, box.width)]
    return lines


def total_style(hand: ShownHand) -> Style:
    """For a hand's total in large digits."""
    if hand.is_bust or hand.outcome is LOSE:
        return "bad"
    if hand.is_blackjack or hand.outcome is WIN:
        return "gold"
    return "dim" if None in hand.cards else "bold"


def _without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
