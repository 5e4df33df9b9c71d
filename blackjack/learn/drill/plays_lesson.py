"""The lesson of index plays: a hand and a count, on one side of the index or the other."""

from collections.abc import Mapping
from random import Random

from ...core.errors import InputError
from ...screen.question import ACTION_OPTIONS
from ...strategy.basic import basic_action
from ...strategy.charts.chart import value_name
from ...text.rules import heading
from ...text.width import two_columns
from ..reasons import COUNT_CHANGES_NOTHING, COUNT_OVERRULES
from .chart_lesson import ANSWER_KEYS, INSURANCE_KEYS, hands_in, insurance_question, play_question
from .indices import Index, Indices, Play, play_word
from .lesson import Asked, ScheduledLesson, Verdict
from .progress import PLAYS
from .progress_file import ProgressFile
from .screen import Picture
from .strategy import Strategy

DISTANCES = (0, 0, 1, 2)  # From the nearest count on that side of the index.


def cell_for(index: Index, is_above: bool) -> str:
    play = index.play if is_above else index.instead_of
    side = "from" if is_above else "below"
    return f"{PLAYS}: {index.situation}, {play_word(play)} {side} {index.from_count:+d}"


class PlaysLesson(ScheduledLesson):
    title = "Index plays"
    thing = "play"

    def __init__(self, strategy: Strategy) -> None:
        strategy.check_table("index plays")
        self._strategy = strategy
        self._indices = Indices(strategy)
        if not self._indices.all:
            cure = "choose a strategy such as hilo:deviations=best"
            raise InputError(f"{strategy.spec} plays the same at every count: {cure}")
        self.rules = strategy.rules
        worths = self._indices.worths()
        self._in_order = sorted(worths, key=lambda index: -worths[index])
        self._sides = {
            cell_for(index, is_above): (index, is_above)
            for index in self._in_order
            for is_above in (True, False)
        }
        self.that_matter = list(self._sides)
        self._worths = {cell: worths[index] for cell, (index, _) in self._sides.items()}

    @property
    def worths(self) -> Mapping[str, float]:
        return self._worths

    def introduction(self) -> list[str]:
        return [
            "When many tens and Aces are left, a few plays change. The count at which a play"
            " changes is its index.",
            f"Make one play when the {self._strategy.count.kind} is at the index or above it, and"
            " the other below it. Insurance has an index too, and is worth most.",
        ]

    def instructions(self) -> list[str]:
        return [*heading(self.rules), ANSWER_KEYS, INSURANCE_KEYS]

    def chart(self) -> list[str]:
        plays = list(map(_in_brief, self._in_order))
        title = "Make each play from its count up, and the one in brackets below that"
        return [title, *two_columns(plays, left_width=39)]

    def ask(self, cell: str, file: ProgressFile, random: Random) -> Asked:
        index, is_above = self._sides[cell]
        view = self._indices.deal(index.cell, index.is_three_cards, random)
        nearest, step = (index.from_count, 1) if is_above else (index.from_count - 1, -1)
        count = nearest + step * random.choice(DISTANCES)
        right = index.play if is_above else index.instead_of
        is_known = count in self._strategy.count.counts
        if not is_known or self._indices.play_at(index, view, count) != right:
            count = nearest  # Another index is near.
        stated = f"The {self._strategy.count.kind} is {count:+d}."
        if isinstance(right, bool):
            question = insurance_question(view, stated)
            go_on = question.options[0 if right else 1]
        else:
            question = play_question(view, stated)
            go_on = ACTION_OPTIONS[right]

        def judge(played: Play) -> Verdict:
            if played == right:
                return Verdict(True, [f"Right. {index}"])
            is_basic = not right if isinstance(right, bool) else right is basic_action(view)
            reason = COUNT_CHANGES_NOTHING if is_basic else COUNT_OVERRULES
            return Verdict(False, [f"At {count:+d}, {play_word(right)}. {reason}", str(index)])

        picture = Picture(hands_in(view), large_text=f"{count:+d}", paragraphs=self.introduction())
        return Asked(cell, question, judge, lambda is_answered: picture, go_on)


def _in_brief(index: Index) -> str:
    hand = f"{index.cell.row} v {value_name(index.cell.up)}"
    if index.is_insurance:
        hand = "insurance"
    return f"{index.from_count:+3d} {hand}: {play_word(index.play)} ({play_word(index.instead_of)})"
