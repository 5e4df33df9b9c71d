"""What a program holds in place of a player that lives in a process of its own."""

import copy
import os
import pickle
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path, PureWindowsPath
from random import Random
from types import MappingProxyType
from typing import Any

from ...core.errors import InputError, ProcessEnded
from ...core.player import METHODS, Player, View, real_player
from ...core.rules import Rules
from . import instances
from .generators import seed_generators
from .loading import PlayerCode, enter
from .messages import IMPORT_THE_CLASS, check_unchangeable
from .parent import PlayerProcess
from .processes import Processes


class LoadedFile:
    """A player's file, in a process that ends when the last of its stand-ins is dropped."""

    def __init__(self, code: PlayerCode, process: PlayerProcess, seed: str | None = None) -> None:
        """With a `seed`, the generators of the process are seeded before the file is run."""
        self.code = code
        self.process = process
        self._dropped: deque[int] = deque()
        weakref.finalize(self, process.end)
        self.load(enter, code)
        if seed:
            self.load(seed_generators, seed)

    def load(self, work: Callable[..., Any], *args: object) -> Any:
        """Run work that comes before any round, and so can only show that the file is broken."""
        try:
            return self.process.run(work, *args)
        except ProcessEnded as error:
            raise InputError(f"{self.code.shown}: {error.problem} ({error.place})") from error

    def new_stand_in(self, make: Callable[[], Player]) -> "StandIn":
        """`make` is called in the process."""
        facts = self.load(instances.add, make)
        stand_in = object.__new__(_stand_in_class(facts.class_name, facts.methods))
        object.__setattr__(stand_in, "_StandIn__instance", Instance(self, facts))
        return stand_in

    def forget(self, number: int) -> None:
        """The garbage collector may call this in the middle of other work. Then it must wait."""
        self._dropped.append(number)
        process = self.process
        if process.is_usable and not process.is_busy and process.lock.acquire(blocking=False):
            try:
                with suppress(ProcessEnded):
                    dropped = [self._dropped.pop() for _ in range(len(self._dropped))]
                    process.send(instances.forget, dropped)
                    process.receive()
            finally:
                process.lock.release()


class Instance:
    """The way to one instance in a player's process."""

    def __init__(self, file: LoadedFile, facts: instances.Facts) -> None:
        self.file = file
        self.facts = facts
        self._rules: Rules | None = None  # These are the last that it was sent.
        self._random: Random | None = None
        self._random_state: Any = None  # As it left it, if it has ever drawn.
        weakref.finalize(self, file.forget, facts.number).atexit = False

    def work(self, function: Callable[..., Any], *args: object) -> Callable[[], Any]:
        """Work for its process, which calls `function(player, *args)` there."""
        return partial(instances.apply, self.facts.number, function, *args)

    def apply(self, function: Callable[..., Any], *args: object) -> Any:
        return self.file.process.run(self.work(function, *args))

    def call(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        run, number = self.file.process.run, self.facts.number
        is_tables_call = len(args) == 1 and not kwargs and method in METHODS
        if is_tables_call and type(args[0]) is View:
            reply = run(instances.show_view, number, method, *self._news_in(args[0]))
        else:
            check_arguments(method, args, kwargs)
            if not (is_tables_call and method in ("card_received", "end_round")):
                return pickle.loads(self.apply(instances.call, method, args, kwargs))
            reply = run(instances.tell, number, method, args[0])
        if isinstance(reply, int):
            return instances.ACTIONS[reply]
        answer, state = reply
        if state and self._random:
            self._random.setstate(state)
            self._random_state = state
        return answer

    def _news_in(self, view: View) -> tuple[Any, Rules | None, Any]:
        """The rules and the generator are large, so each is sent only if it has changed."""
        rules = None if view.rules is self._rules else view.rules
        state = None
        if view.random is not self._random:
            state = view.random.getstate()
        elif self._random_state and view.random.getstate() != self._random_state:
            state = self._random_state = view.random.getstate()
        self._rules, self._random = view.rules, view.random
        return instances.flat_view(view), rules, state


def check_arguments(name: str, args: tuple[object, ...], kwargs: dict[str, object]) -> None:
    for argument in args:
        check_unchangeable(argument, f"an argument of {name}")
    for key, argument in kwargs.items():
        check_unchangeable(argument, key)


class _UnchangeableClass(type):
    def __setattr__(cls, name: str, value: object) -> None:
        raise InputError(f"this only stands in for {cls.__name__}: {IMPORT_THE_CLASS}")


class StandIn(Player, metaclass=_UnchangeableClass):
    """Its methods can be called, and its settings read and set. It can be copied and pickled."""

    __instance: Instance

    def __new__(cls, *args: object, **kwargs: object) -> "StandIn":
        raise InputError(
            f"this only stands in for {cls.__name__}: use create, or {IMPORT_THE_CLASS}"
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Libraries look for such names, to see what an object can do.
            raise AttributeError(name)
        is_method, value = self.__instance.apply(instances.read, name)
        return partial(self.__instance.call, name) if is_method else value

    # Player has these two, so Python would not ask `__getattr__`.
    name = property(lambda self: self.__getattr__("name"))
    keeps_nothing = property(lambda self: self.__getattr__("keeps_nothing"))

    # A change through `vars` would never reach the player.
    __dict__ = property(lambda self: MappingProxyType({}))

    def __setattr__(self, name: str, value: object) -> None:
        check_unchangeable(value, name)
        self.__instance.apply(setattr, name, value)

    def __delattr__(self, name: str) -> None:
        self.__instance.apply(delattr, name)

    def __dir__(self) -> list[str]:
        return list(self.__instance.apply(dir))

    def __repr__(self) -> str:
        return f"<stand-in for {type(self).__name__} in {self.__instance.file.code.shown}>"

    def __copy__(self) -> "StandIn":
        return self.__instance.file.new_stand_in(self.__instance.work(copy.copy))

    def __deepcopy__(self, memo: object) -> "StandIn":
        return self.__instance.file.new_stand_in(self.__instance.work(copy.deepcopy))

    def __reduce__(self) -> tuple[Any, ...]:
        file, depth, _ = self.__instance.file.code
        return unpickle_player, (str(file), depth, self.__instance.apply(pickle.dumps))


@cache
def _stand_in_class(name: str, methods: tuple[str, ...]) -> type[StandIn]:
    """It has just the methods that the player has, so a table never sends a needless call."""
    return type(name, (StandIn,), {method: _forwarded(method) for method in methods})


def _forwarded(method: str) -> Callable[..., Any]:
    def forward(self: Any, *args: object, **kwargs: object) -> Any:
        return self._StandIn__instance.call(method, *args, **kwargs)

    forward.__name__ = method  # A bound method is pickled by its name.
    return forward


def instance_behind(player: object) -> Instance | None:
    """None unless the player is a stand-in."""
    return player._StandIn__instance if isinstance(player, StandIn) else None


def process_of(player: Player) -> PlayerProcess | None:
    """That of a stand-in, even behind a proxy or a betting system."""
    player = real_player(player)
    instance = instance_behind(player) or instance_behind(vars(player).get("plays"))
    return instance.file.process if instance else None


def unpickle_player(path: str, depth: int, pickled: bytes) -> StandIn:
    """People's pickles hold the name of this function, so it must stay where it is."""
    file = load_pickled_file(find_pickled_file(path), depth)
    return file.new_stand_in(partial(instances.unpickle, pickled))


def load_pickled_file(file: Path, depth: int) -> LoadedFile:
    return LoadedFile(PlayerCode(file.resolve(), depth, file), Processes().start(file.stem))


def find_pickled_file(path: str) -> Path:
    """If its folder has moved, the end of its path is looked for under the current folder."""
    parts = PureWindowsPath(path).parts[1:]  # That takes either kind of slash.
    for file in [Path(path), *(Path(*parts[start:]) for start in range(len(parts)))]:
        if os.path.isfile(file):
            return file
    raise InputError(f"this pickle needs {path}: run the program in or above that file's folder")
