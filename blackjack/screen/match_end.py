"""The page on which a match ends: the winner, the places, and who played best."""

from collections.abc import Mapping, Sequence

from ..game.snapshot import Score
from ..text.width import clip, columns, paragraph, shorten, width
from ..text.words import money
from .big_letters import big_name, biggest
from .cells import Box, Cell, Room, Scene, line_cells
from .layout import KEYS_ROW, PROMPT_ROW, prompt_cells
from .standings import net_bars, ranked

TITLE_ROWS = 5
PLACES_ROW, PLACES_SHOWN = 6, 8
AWARDS_ROW = 15
PAGE_WIDTH = 76
NAME_WIDTH = 18


def match_end_scene(
    scores: Sequence[Score], awards: Sequence[str], prompt: str, keys: Mapping[str, str]
) -> Scene:
    def in_room(room: Room) -> list[Cell]:
        across = min(room.columns, PAGE_WIDTH)
        left = (room.columns - across) // 2
        places = ranked([score for score in scores if score.has_played] or scores)
        cells = _title([score.name for place, score in places if place == 1], room)
        for index, cell in enumerate(_place_cells(places, left, across)):
            row = PLACES_ROW + index
            if index >= PLACES_SHOWN:  # The rest go on under the question.
                row = KEYS_ROW + 1 + index - PLACES_SHOWN
            cells.append(cell._replace(row=row))
        lines = [line for award in awards for line in paragraph(award, across)]
        cells += line_cells(lines[: PROMPT_ROW - AWARDS_ROW], AWARDS_ROW, "bold", left)
        return cells + prompt_cells(prompt, keys, room.columns)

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


def _place_cells(places: list[tuple[int, Score]], left: int, across: int) -> list[Cell]:
    """A line for each player, with a bar from zero to their net."""
    names = shorten([score.name for _, score in places], NAME_WIDTH)
    rows = [[str(place), names[score.name], money(score.net, "+")] for place, score in places]
    lines = columns(rows)
    bars = net_bars([float(score.net) for _, score in places], across - width(lines[0]) - 2)
    return [
        Cell(left, 0, f"{line}  {bar}".rstrip(), "gold" if place == 1 else "plain")
        for line, bar, (place, _) in zip(lines, bars, places, strict=True)
    ]
