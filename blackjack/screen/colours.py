"""Each style's colours. The felt is painted too, so the terminal's theme makes no difference."""

import curses
import os
from curses import A_BOLD, A_REVERSE, A_UNDERLINE

from .cells import Style

BLACK, WHITE = curses.COLOR_BLACK, curses.COLOR_WHITE
RED, YELLOW, GREEN = curses.COLOR_RED, curses.COLOR_YELLOW, curses.COLOR_GREEN
BLUE, CYAN = curses.COLOR_BLUE, curses.COLOR_CYAN
FELT, LIT_FELT = (22, GREEN), (28, CYAN)

# For each style: ink and ground in 256 colours, the same in 8, and how it looks with no colour.
# fmt: off
LOOKS: dict[Style, tuple[tuple[int, int], tuple[int, int], int]] = {
    "plain":      ((231,  22), (BLACK,  GREEN),  0),
    "bold":       ((231,  22), (WHITE,  GREEN),  A_BOLD),
    "dim":        ((151,  22), (BLACK,  GREEN),  0),
    "gold":       ((220,  22), (WHITE,  GREEN),  A_BOLD),
    "bad":        ((217,  22), (BLACK,  GREEN),  A_BOLD),
    "lettering":  ((108,  22), (BLACK,  GREEN),  0),
    "black card": ((16,  231), (BLACK,  WHITE),  A_REVERSE),
    "red card":   ((160, 231), (RED,    WHITE),  A_REVERSE),
    "foot":       ((245, 231), (BLACK,  WHITE),  A_REVERSE | A_UNDERLINE),
    "back":       ((231,  25), (WHITE,  BLUE),   0),
    "title":      ((16,  229), (BLACK,  WHITE),  A_REVERSE | A_BOLD),
    "badge":      ((231, 235), (WHITE,  BLACK),  A_BOLD),
    "rail":       ((231,  52), (WHITE,  RED),    A_BOLD),
    "win":        ((16,  220), (BLACK,  YELLOW), A_REVERSE | A_BOLD),
    "lose":       ((231, 124), (WHITE,  RED),    A_BOLD),
    "tie":        ((16,  250), (BLACK,  CYAN),   A_UNDERLINE),
    "mastered":   ((16,  114), (BLACK,  CYAN),   A_REVERSE),
    "learning":   ((16,  222), (BLACK,  YELLOW), A_UNDERLINE),
    "prompt":     ((231, 233), (WHITE,  BLACK),  A_BOLD),
    "key":        ((220, 233), (YELLOW, BLACK),  A_BOLD),
    "label":      ((250, 233), (WHITE,  BLACK),  0),
}
# fmt: on
Palette = dict[tuple[Style, bool], int]  # The attribute for a style, lit or not.


def no_colours() -> Palette:
    return {(style, lit): looks[2] for style, looks in LOOKS.items() for lit in (False, True)}


def mix_colours() -> Palette:
    """Raises curses.error or ValueError on a terminal that has none."""
    curses.start_color()
    # On Windows, colours past the first 16 go out as escape sequences that a console may lack.
    is_basic = curses.COLORS < 256 or os.name == "nt"
    if curses.COLORS > 256 and not curses.has_extended_color_support():
        is_basic = True
    palette: Palette = {}
    pairs: dict[tuple[int, int], int] = {}  # A terminal with 8 colours has only 63 to give.
    for style, lit in no_colours():
        rich, basic, attributes = LOOKS[style]
        ink, ground = basic if is_basic else rich
        if lit and ground == FELT[is_basic]:
            ground = LIT_FELT[is_basic]
        if curses.COLORS > 256 and not is_basic:  # Such as xterm-direct, where a colour is its RGB.
            ink, ground = _rgb(ink), _rgb(ground)
        number = pairs.setdefault((ink, ground), len(pairs) + 1)
        curses.init_pair(number, ink, ground)
        bold = attributes & A_BOLD if ink != BLACK else 0  # Bold would turn black to grey.
        palette[style, lit] = curses.color_pair(number) | bold
        if style == "foot":
            palette[style, lit] |= A_UNDERLINE
    return palette


def _rgb(colour: int) -> int:
    if colour >= 232:
        return (8 + 10 * (colour - 232)) * 0x010101
    levels = [(0, 95, 135, 175, 215, 255)[(colour - 16) // step % 6] for step in (36, 6, 1)]
    return int.from_bytes(levels, "big")
