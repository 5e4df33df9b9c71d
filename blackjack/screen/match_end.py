"""The page on which a match ends: the winner, the places, and who played best."""

from collections.abc import Sequence

from ..game.snapshot import Score
from ..text.width import clip, paragraph, shorten, width
from .big_letters import big_name, biggest
from .cells import FULL_WINDOW, LARGE_WINDOW, Bar, Box, Cell, Room, Scene, line_cells
from .layout import bar_cells
from .standings import NAME_WIDTH, place_style, race_lines, ranked

TITLE_ROWS, LARGE_TITLE_ROWS = 5, 8
AWARD_ROWS = 3
PAGE_WIDTH = 76


def match_end_scene(scores: Sequence[Score], awards: Sequence[str]) -> Scene:
    def in_room(room: Room, bar: Bar) -> list[Cell]:
        across = min(room.columns, PAGE_WIDTH)
        left = (room.columns - across) // 2
        places = ranked([score for score in scores if score.has_played] or scores)
        names = shorten([score.name for score in scores], NAME_WIDTH)
        winners = [names[score.name] for place, score in places if place == 1]
        title = _title(winners, room)
        race = race_lines(places, names, across)
        lines = [line for award in awards for line in paragraph(award, across)]
        bar_row = room.rows - 2
        spare = 0
        if room.rows:  # Text has room for everything.
            lines = lines[:AWARD_ROWS]
            race = race[: bar_row - len(title) - len(lines) - 2]
            spare = bar_row - len(title) - len(race) - len(lines) - 2
        row = spare // 3
        cells = line_cells(title, row, "gold", (room.columns - width(title[0])) // 2)
        row += len(title) + 1
        for line, (place, _) in zip(race, places, strict=False):
            cells.append(Cell(left, row, line, place_style(place, places)))
            row += 1
        cells += line_cells(lines, row + 1, "bold", left)
        if room.rows:
            cells += bar.notice.cells(bar_row - len(bar.notice.wrapped(FULL_WINDOW[0])))
            cells += bar_cells(bar.without("Z"), room.columns, bar_row)
        return cells

    return Scene(in_room)


def _title(winners: list[str], room: Room) -> list[str]:
    rows = LARGE_TITLE_ROWS if room.rows >= LARGE_WINDOW[1] else TITLE_ROWS
    box = Box(0, 0, room.columns, rows if room.rows else 1)
    words = f"{clip(winners[0], 40)} wins!" if len(winners) == 1 else "A tie!"
    lines = biggest(words, box, room.has_blocks)
    if len(lines) == 1 and len(winners) == 1:
        name = big_name(winners[0], box, room.has_blocks)
        return name if len(name) > 1 else lines
    return lines
