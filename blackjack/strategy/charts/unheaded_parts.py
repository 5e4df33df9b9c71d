"""The parts of a chart that have no headings: files in a folder, or blocks of bare numbers."""

import re
from pathlib import Path

from ...core.player import SPLIT
from .chart import HARD, PAIR, SOFT
from .labels import parse_choice, parse_section, parse_split_answer, tidy
from .table_shape import Statement

Block = dict[int, int]  # The number in each label, by its statement's position in the file.


def section_of_file(path: Path) -> str | None:
    """The heading that a name such as `my-soft-totals.csv` stands for."""
    sections = set(map(parse_section, re.findall(r"[a-z]+", path.stem.lower()))) - {None}
    return sections.pop() if len(sections) == 1 else None


def are_parts(files: list[Path]) -> bool:
    """Whether these files lie side by side, and each is named for a different part of a chart."""
    sections = set(map(section_of_file, files)) - {None}
    return len(sections) == len(files) > 1 and len({file.parent for file in files}) == 1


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
    return SOFT if numbers >= set(range(13, 19)) else None
