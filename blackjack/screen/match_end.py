"""The page on which a match ends: the winner, the places, and who played best."""

from collections.abc import Sequence

from ..core.standings import Standing
from ..text.width import clip, paragraph, width, wrap
from .big_letters import big_name, biggest
from .cells import FULL_WINDOW, LARGE_WINDOW, Bar, Box, Cell, Room, Scene, line_cells
from .layout import bar_cells
from .standings import (
    NAME_WIDTH,
    knockout_lines,
    names_with_stars,
    place_style,
    race_lines,
    short_legend,
)

TITLE_ROWS, LARGE_TITLE_ROWS = 5, 8
AWARD_ROWS = 4
PAGE_WIDTH = 76


def match_end_scene(standings: Sequence[Standing], awards: Sequence[str]) -> Scene:
    places = [one for one in standings if one.score.has_played or one.place == 1]

    def in_room(room: Room, bar: Bar) -> list[Cell]:
        across = min(room.columns, PAGE_WIDTH)
        names = names_with_stars(places, NAME_WIDTH)
        winners = [one.score.name for one in places if one.place == 1]
        title = _title(winners, room)
        if places[0].purse is None:
            race = race_lines(places, names, across)
        else:
            race = knockout_lines(places, names)
        lines = [line for award in awards for line in paragraph(award, across)]
        legend = wrap(short_legend(places), across, "  ")
        left = (room.columns - max(map(width, race + lines + legend))) // 2
        bar_row = room.rows - 2
        spare = 0
        if room.rows:  # Text has room for everything.
            lines = lines[:AWARD_ROWS]
            race = race[: bar_row - len(title) - len(lines) - 2]
            spare = bar_row - len(title) - len(race) - len(lines) - 2
        row = spare // 3
        cells = line_cells(title, row, "gold", (room.columns - width(title[0])) // 2)
        row += len(title) + 1
        for line, standing in zip(race, places, strict=False):
            cells.append(Cell(left, row, line, place_style(standing, places)))
            row += 1
        cells += line_cells(legend, row, "dim", left)
        cells += line_cells(lines, row + 1, "bold", left)
        if room.rows:
            cells += bar.notice.cells(bar_row - len(bar.notice.wrapped(FULL_WINDOW[0])))
            cells += bar_cells(bar.without("Z"), room.columns, bar_row)
        return cells

    return Scene(in_room)


def _title(winners: list[str], room: Room) -> list[str]:
    rows = LARGE_TITLE_ROWS if room.rows >= LARGE_WINDOW[1] else TITLE_ROWS
    box = Box(0, 0, room.columns, rows if room.rows else 1)
    words = f"{clip(winners[0], NAME_WIDTH)} wins!" if len(winners) == 1 else "A tie!"
    lines = biggest(words, box, room.has_blocks)
    if len(lines) == 1 and len(winners) == 1:
        name = big_name(winners[0], box, room.has_blocks)
        return name if len(name) > 1 else lines
    return lines
