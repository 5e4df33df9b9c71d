"""The page on which a match ends: the winner, the places, and who played best."""

from collections.abc import Sequence

from ..game.snapshot import Score
from ..text.width import clip, paragraph, shorten, width
from .big_letters import big_name, biggest
from .cells import Bar, Box, Cell, Room, Scene, line_cells
from .layout import FOOT_ROW, KEYS_ROW, PROMPT_ROW, bar_cells
from .standings import NAME_WIDTH, race_lines, ranked

TITLE_ROWS = 5
PLACES_ROW, PLACES_SHOWN = 6, 8
AWARDS_ROW = 15
PAGE_WIDTH = 76


def match_end_scene(scores: Sequence[Score], awards: Sequence[str]) -> Scene:
    def in_room(room: Room, bar: Bar) -> list[Cell]:
        across = min(room.columns, PAGE_WIDTH)
        left = (room.columns - across) // 2
        places = ranked([score for score in scores if score.has_played] or scores)
        names = shorten([score.name for score in scores], NAME_WIDTH)
        cells = _title([names[score.name] for place, score in places if place == 1], room)
        # In a tall window, a long list of places pushes all that follows it down.
        extra = max(min(len(places) - PLACES_SHOWN, room.rows - KEYS_ROW - 1), 0)
        for index, line in enumerate(race_lines(places, names, across)):
            row = PLACES_ROW + index
            if index >= PLACES_SHOWN + extra:  # A window has no room for it, but text has.
                row = KEYS_ROW + 1 + index - PLACES_SHOWN
            cells.append(Cell(left, row, line, "gold" if places[index][0] == 1 else "plain"))
        lines = [line for award in awards for line in paragraph(award, across)]
        if room.rows:
            cells += line_cells(lines[: PROMPT_ROW - AWARDS_ROW], AWARDS_ROW + extra, "bold", left)
        else:  # As text, there is room for them after the last place.
            cells += line_cells(lines, KEYS_ROW + len(places), "bold", left)
        cells += bar_cells(bar, room.columns, PROMPT_ROW + extra)
        return cells + bar.notice.cells(FOOT_ROW + extra)

    return Scene(in_room)


def _title(winners: list[str], room: Room) -> list[Cell]:
    box = Box(0, 0, room.columns, TITLE_ROWS if room.rows else 1)
    words = f"{clip(winners[0], 40)} wins!" if len(winners) == 1 else "A tie!"
    lines = biggest(words, box, room.has_blocks)
    if len(lines) == 1 and len(winners) == 1:
        name = big_name(winners[0], box, room.has_blocks)
        lines = name if len(name) > 1 else lines
    column = (room.columns - width(lines[0])) // 2
    return line_cells(lines, (TITLE_ROWS - len(lines) + 1) // 2, "gold", column)
