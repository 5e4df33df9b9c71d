"""The parts of a chart that have no headings: files in a folder, or blocks of bare numbers."""

import re
from pathlib import Path

from ...core.player import SPLIT
from .chart import HARD, PAIR, SOFT
from .labels import parse_choice, parse_split_answer, tidy
from .table_shape import Statement

Block = dict[int, int]  # The number in each label, by its statement's position in the file.


def section_of_part(path: Path, said: list[Statement]) -> str | None:
    """The name counts only where the rows leave doubt, as when a Y might be for a surrender."""
    named = re.findall("hard|soft|surrender", path.stem.lower())
    bare = {place: number for block in _blocks(said) for place, number in block.items()}
    kind, coded = _kind_of(bare, said), {bare[place] for place in bare if said[place].is_coded}
    is_clear = coded >= {10, 12} or (kind == PAIR and named != ["surrender"])
    return named[0] if len(named) == 1 and not is_clear else kind


def has_split(said: Statement) -> bool:
    choices = (parse_choice(code) or parse_split_answer(code) or () for _, code in said.codes)
    return any(SPLIT in choice for choice in choices)


def name_blocks(said: list[Statement]) -> tuple[list[Statement], list[str]]:
    """Where bare numbers start over, tell each block's kind by what it holds. Also say so."""
    blocks = _blocks(said)
    numbers = [number for block in blocks for number in block.values()]
    kinds = [_kind_of(block, said) for block in blocks]
    if len(set(numbers)) == len(numbers) or None in kinds or len(set(kinds)) < len(kinds):
        return said, []
    named, starts = list(said), []
    for block, kind in zip(blocks, kinds, strict=True):
        starts.append(f"{kind} from {said[min(block)].place}")
        for position in block:
            named[position] = said[position]._replace(section=kind)
    return named, [f"its blocks have no headings, and were read as {', '.join(starts)}"]


def _blocks(said: list[Statement]) -> list[Block]:
    """The numbers in a block go up or down in even steps."""
    blocks: list[Block] = []
    run: list[int] = []
    for position, one in enumerate(said):
        label = tidy(" ".join(one.labels))
        label = {"t": "10", "a": "11"}.get(label, label)
        if one.section or not re.fullmatch(r"\d\d?", label):
            continue
        number = int(label)
        if not run or (run[1:] and number - run[-1] != run[1] - run[0]):
            blocks.append({})
            run = []
        run.append(number)
        blocks[-1][position] = number
    return blocks


def _kind_of(block: Block, said: list[Statement]) -> str | None:
    numbers = set(block.values())
    if any(has_split(said[position]) for position in block):
        return PAIR
    if numbers >= {11, 12}:
        return HARD
    return SOFT if numbers >= set(range(13, 19)) or numbers >= set(range(2, 10)) else None
