"""What a counter asks `plan` for, and whether it makes sense."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.errors import InputError, whole_number
from ...core.rules import Rules, check_is_rules
from ...strategy.counting import tags_of
from ...text.words import amount
from ..stakes import PER_HOUR, checked_money, checked_rounds, rounds_in, times_in, with_limit
from .ramps import BetSizes
from .trips import LONGEST_TRIP

PLAN_ROUNDS, FEWEST_ROUNDS = 150_000, 10_000
DEFAULT_SPREAD = 8
MOST_OWN_BETS = 24


class PlanSettings(NamedTuple):
    bankroll: float
    unit: float
    spread: int | None = None
    sit_out: bool = False
    risk: float | None = None
    per_hour: int = PER_HOUR
    rounds: int = PLAN_ROUNDS
    limit: float | None = None
    chip: float | None = None
    bets: str | Mapping[int, float] | None = None
    trip: float | None = None
    hours: float | None = None

    @property
    def spread_or_default(self) -> int:
        return self.spread or DEFAULT_SPREAD

    def limit_at(self, rules: Rules) -> float:
        """The table's limit, in money."""
        return self.limit or rules.max_bet * self.unit

    def sizes(self, spread: int) -> BetSizes:
        most = min(spread * self.unit, self.limit or float("inf"))
        return BetSizes(self.unit, self.chip or self.unit, most, self.sit_out)

    @property
    def own_bets(self) -> dict[int, float]:
        """The counter's own bet from each count, with the lowest count first."""
        if self.bets is None:
            return {}
        text = self.bets
        if isinstance(text, Mapping):
            text = "/".join(f"{count}:{bet}" for count, bet in text.items())
        bets: dict[int, float] = {}
        for step in str(text).split("/"):
            match = re.fullmatch(r"([-+]?\d{1,4}):(\d{1,12}(?:\.\d\d?)?)", step.strip())
            if not match or int(match[1]) in bets or len(bets) == MOST_OWN_BETS:
                form = f"COUNT:MONEY for up to {MOST_OWN_BETS} different whole counts"
                raise InputError(f"bets are {form}, as in 1:50/2:100, not {text!r:.60}")
            bets[int(match[1])] = float(match[2])
        return dict(sorted(bets.items()))

    def own_bet_at(self, count: int) -> float:
        reached = [bet for start, bet in self.own_bets.items() if start <= count]
        if reached:
            return reached[-1]
        return 0 if self.sit_out else self.unit


def checked_rules(rules: Rules, settings: PlanSettings) -> Rules:
    """The rules with the table's limit. Raise InputError if there can be no such plan."""
    check_is_rules(rules)
    if not rules.betting:
        raise InputError(f"a plan is about bets, and {rules.name} rules have none")
    if rules.penetration < 0.1:
        raise InputError("counting needs a penetration of 0.1 or more, so that cards stay out")
    if checked_money("bankroll", settings.bankroll) < checked_money("unit", settings.unit):
        raise InputError("the bankroll is less than the smallest bet")
    rules = with_limit(rules, settings.unit, settings.limit)
    if not (settings.risk is None or (isinstance(settings.risk, float) and 0 < settings.risk < 1)):
        raise InputError(f"risk must be above 0 and below 1, such as 0.02, not {settings.risk!r}")
    whole_number("per_hour", settings.per_hour, 1, 10_000)
    checked_rounds(settings.rounds, FEWEST_ROUNDS)
    if settings.spread is not None:
        whole_number("spread", settings.spread, 1)
    if settings.chip is not None:
        checked_money("chip", settings.chip)
    if settings.bets is None:
        _check_spread(rules, settings)
    else:
        _check_own_bets(rules, settings)
    _check_trip(settings)
    return rules


def _check_spread(rules: Rules, settings: PlanSettings) -> None:
    if not settings.limit and settings.spread_or_default > rules.max_bet:
        limit = f"{amount(rules.max_bet * settings.unit)} (--max-bet {rules.max_bet})"
        raise InputError(f"the spread is over the table's limit of {limit}: set it with --limit")
    sizes = settings.sizes(settings.spread_or_default)
    if settings.chip and sizes.largest == sizes.unit < sizes.most:
        bets = f"above {amount(sizes.unit)} and up to {amount(sizes.most)}"
        raise InputError(f"no bet {bets} can be made with chips of {amount(settings.chip)}")


def _check_own_bets(rules: Rules, settings: PlanSettings) -> None:
    unit = settings.unit
    limit = settings.limit_at(rules)
    for bet in filter(None, settings.own_bets.values()):
        problem = ""
        if bet < unit:
            problem = f"is less than the smallest bet, {amount(unit)}"
        elif times_in(bet, limit) > 1:
            problem = f"is over the table's limit of {amount(limit)}, which --limit sets"
        elif settings.spread and times_in(bet, unit) > settings.spread:
            problem = f"is over the spread of {settings.spread}"
        elif settings.chip and bet != unit and times_in(bet, settings.chip) % 1:
            problem = f"cannot be made with chips of {amount(settings.chip)}"
        if problem:
            raise InputError(f"your bet of {amount(bet)} {problem}")
    if not any(settings.own_bets.values()) and settings.sit_out:
        raise InputError("these bets are all 0, so they sit out every round")


def _check_trip(settings: PlanSettings) -> None:
    if (settings.trip is None) != (settings.hours is None):
        raise InputError("--trip and --hours go together, as in --trip 3000 --hours 12")
    if settings.trip is None:
        return
    if checked_money("trip", settings.trip) < settings.unit:
        raise InputError("the money for the trip is less than the smallest bet")
    if rounds_in(settings.hours, settings.per_hour) > LONGEST_TRIP:
        raise InputError(f"a trip has {LONGEST_TRIP:,} rounds at most: give fewer hours")


def count_and_arguments(count: str | Sequence[int]) -> tuple[str, list[str]]:
    """A count's name, and any arguments that go after it in a player."""
    tags = None
    if isinstance(count, str):
        name, _, text = count.rpartition("tags=") if "tags=" in count else ("", "", count)
        name = name.removesuffix(":") or "hilo"
        if re.fullmatch(r"[\[(]?([-+]?\d{1,3}[, ]+){9}[-+]?\d{1,3}[\])]?", text.strip()):
            tags = [int(tag) for tag in re.findall(r"[-+]?\d+", text)]
        else:
            name = count
    else:
        name, tags = "hilo", list(count)
    tags_of(name)
    if tags is None:
        return name, []
    if len(set(tags_of(tags))) == 1:
        raise InputError("these tags are all the same, so they count nothing")
    return name, [f"tags={tags}".replace(" ", "")]
