"""Inside a player's process: the instances that stand-ins stand for, and the work they send."""

import pickle
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any, NamedTuple

from ...core.errors import InputError, as_int, safely
from ...core.player import METHODS, Action, HandView, Player, View, has_own, hidden_method
from ...core.rules import Rules
from ..construction import Construction, summary_of
from .child import TimedPlayer, emptied_at_end, timed, timed_loading
from .loading import describe_failure, player_class
from .messages import IMPORT_THE_CLASS, check_unchangeable, is_unchangeable, pickled_for_program

ACTIONS = tuple(Action)


class Facts(NamedTuple):
    """What a stand-in is told of its instance."""

    number: int
    class_name: str
    methods: tuple[str, ...]  # Of those that a table calls, the ones that it has.
    is_from_built_in: bool


class _SeatsRandom(Random):
    """A copy of `view.random`. Its state is large, so it is sent back only if it was used."""

    was_used = False

    def random(self) -> float:
        self.was_used = True
        return super().random()

    def getrandbits(self, bits: int, /) -> int:
        self.was_used = True
        return super().getrandbits(bits)

    def __reduce__(self) -> tuple[Any, ...]:
        return Random, (), self.getstate()


class _Instance:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.methods = {method: timed(player, method) for method in METHODS}
        self.rules = Rules()
        self.random = _SeatsRandom()


class _Shown(NamedTuple):
    """In place of an illegal answer whose class only this process has."""

    text: str

    def __repr__(self) -> str:
        return self.text


_instances: dict[int, _Instance] = {}
_numbers = count()
emptied_at_end.append(_instances)


def construct(construction: Construction, afresh: bool = False) -> Player:
    return construction.make(player_class(afresh), describe_failure)


def made_for_table(make: Callable[[], Player]) -> Player:
    """For work that is sent whole, and so has its table in this process."""
    return timed_loading(lambda: TimedPlayer(make()))


def describe() -> str:
    return summary_of(timed_loading(player_class))


def add(make: Callable[[], Player]) -> Facts:
    player, number = timed_loading(make), next(_numbers)
    _instances[number] = _Instance(player)
    methods = tuple(method for method in METHODS if has_own(player, method))
    modules = [kind.__module__ for kind in type(player).__mro__]
    is_from_built_in = any(module.startswith("blackjack.players.") for module in modules)
    return Facts(number, type(player).__name__, methods, is_from_built_in)


def forget(numbers: list[int]) -> None:
    for number in numbers:
        del _instances[number]


def apply(number: int, function: Callable[..., Any], *args: object) -> Any:
    return function(_instances[number].player, *args)


def unpickle(pickled: bytes) -> Any:
    player_class()
    return pickle.loads(pickled)


def read(player: Player, name: str) -> tuple[bool, object]:
    """Whether it is a method, and otherwise its value."""
    value = getattr(player, name)
    if callable(value) and not is_unchangeable(value):
        return True, None
    check_unchangeable(value, f"its {name}")
    return False, value


def call(player: Player, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    answer = getattr(player, method)(*args, **kwargs)
    try:
        return pickled_for_program(answer)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        problem = f"what {method}() returned cannot leave the player's process ({error})"
        raise InputError(f"{problem}: {IMPORT_THE_CLASS}") from None


def flat_view(view: View) -> tuple[Any, ...]:
    """A view takes ten times as long to pickle as plain numbers do."""
    hand, up, legal, splits, seen, number, is_dealer, _, _, bankroll, is_before_peek = view
    actions = bytes(map(ACTIONS.index, legal))
    return tuple(hand), up, actions, splits, seen, number, is_dealer, bankroll, is_before_peek


def show_view(
    number: int, method: str, flat: tuple[Any, ...], rules: Rules | None, random_state: Any
) -> int | tuple[object, Any]:
    """The rules and the generator's state come only when they have changed."""
    instance = _instances[number]
    if rules:
        instance.rules = rules
    if random_state:
        instance.random.setstate(random_state)
    hand, up, actions, *middle, bankroll, is_before_peek = flat
    legal = tuple(map(ACTIONS.__getitem__, actions))
    end = instance.rules, instance.random, bankroll, is_before_peek
    view = View._make((HandView._make(hand), up, legal, *middle, *end))
    return tell(number, method, view)


def tell(number: int, method: str, given: object) -> int | tuple[object, Any]:
    """Make one of a table's calls. Return the answer, and the generator's state if it has drawn.

    An action and no draw is the usual case. That goes as its place in ACTIONS, which is quicker.
    """
    instance = _instances[number]
    try:
        answer = instance.methods[method](given)
    except TypeError as error:
        vars(error)["hidden_method"] = hidden_method(instance.player)
        raise
    if type(answer) is Action and not instance.random.was_used:
        return ACTIONS.index(answer)
    if not (answer is None or is_unchangeable(answer)):
        whole = as_int(answer)
        answer = _Shown(safely(repr, answer)) if whole is None else whole
    if not instance.random.was_used:
        return answer, None
    instance.random.was_used = False
    return answer, instance.random.getstate()
