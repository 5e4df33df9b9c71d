"""The lesson of bets: a count, and how much to bet at it."""

from itertools import groupby
from random import Random

from ...core.errors import InputError
from ...screen.keys import ENTER
from ...screen.question import Option, Question
from ...text.width import WIDTH, clip, wrap
from .lesson import Asked, ScheduledLesson, Verdict
from .progress import BETS
from .progress_file import ProgressFile
from .screen import Picture
from .strategy import Strategy

BEYOND = 2  # How many counts are asked on each side of those where the bet changes.


def cell_for(count: int, bet: int) -> str:
    return f"{BETS}: {bet} at {count:+d}"


def ramp_phrases(strategy: Strategy) -> list[str]:
    """Such as "1 below +2", "2 from +2" and "4 from +3"."""
    steps = [next(run) for _, run in groupby(strategy.bets.items(), key=lambda item: item[1])]
    (_, lowest), (first_rise, _), *_ = steps
    return [f"{lowest} below {first_rise:+d}", *(f"{bet} from {n:+d}" for n, bet in steps[1:])]


def ramp_sentence(strategy: Strategy) -> str:
    return f"Bet {', '.join(ramp_phrases(strategy))}."


class BetsLesson(ScheduledLesson):
    title = "Bets"
    thing = "bet"

    def __init__(self, strategy: Strategy) -> None:
        strategy.check_table("bets")
        if not strategy.has_ramp:
            cure = "choose a strategy such as hilo"
            raise InputError(f"{strategy.spec} bets the same at every count: {cure}")
        self._strategy = strategy
        self.rules = strategy.rules
        bets = strategy.bets
        changes = [count for count in bets if bets.get(count - 1, bets[count]) != bets[count]]
        counts = [count for count in bets if changes[0] - BEYOND <= count <= changes[-1] + BEYOND]
        self._counts = {cell_for(count, bets[count]): count for count in counts}
        self.that_matter = list(self._counts)

    def introduction(self) -> list[str]:
        return [
            "The house has the edge at low counts, and you have it at high ones. So you bet little"
            " until the count rises. Your list of bets is called a ramp.",
            f"Bet by the {self._strategy.count.kind}, rounded down, before the cards are dealt."
            " Press C to see your ramp.",
        ]

    def instructions(self) -> list[str]:
        return ["Type each bet as a number. A bet of 0 sits out."]

    def chart(self) -> list[str]:
        phrases = ramp_phrases(self._strategy)
        return [f"Your bets, by the {self._strategy.count.kind}", "", *wrap(phrases, WIDTH)]

    def ask(self, cell: str, file: ProgressFile, random: Random) -> Asked:
        count = self._counts[cell]
        right = self._strategy.bets[count]
        text = f"The {self._strategy.count.kind} is {count:+d}. Your bet?"
        question = Question(text, [Option("Enter", "answer")], "number", _read_bet, one_line=text)

        def judge(bet: int) -> Verdict:
            if bet == right:
                return Verdict(True, [f"Right. At {count:+d}, bet {right}."])
            return Verdict(False, [f"At {count:+d}, bet {right}.", ramp_sentence(self._strategy)])

        picture = Picture(large_text=f"{count:+d}", paragraphs=self.introduction())
        go_on = Option("Enter", "go on", (ENTER,))
        return Asked(cell, question, judge, lambda is_answered: picture, go_on)


def _read_bet(typed: str) -> int:
    if not typed.isdecimal() or len(typed) > 20:
        raise InputError(f"'{clip(typed, 30)}' is not a bet: type a whole number.")
    return int(typed)
