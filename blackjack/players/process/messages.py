"""What may pass between a program and a player's process."""

import datetime
import io
import pickle
from decimal import Decimal
from enum import Enum
from numbers import Number
from pathlib import PurePath
from traceback import format_list
from types import BuiltinFunctionType, FunctionType
from typing import Any, NamedTuple

from ...core.errors import InputError, calls_of, is_yes_or_no, safely
from ...core.player import View
from ...core.rules import Rules
from ..syntax import is_standard

# A player's process sends one of these, with a value. The first two end a piece of work.
ANSWER, ERROR, WANTS_INPUT, PROGRESS = range(4)

UNCHANGEABLE = (type(None), str, bytes, range, Number, Decimal, Enum, PurePath, Rules)
UNCHANGEABLE_TIMES = (datetime.date, datetime.time, datetime.timedelta)
IMPORT_THE_CLASS = "import the class, which gives an ordinary object"


def is_known_to_both(kind: Any) -> bool:
    """To unpickle any other class or function, we would import a namesake of its module."""
    module = getattr(kind, "__module__", None) or ""
    return is_standard(module) or module.partition(".")[0] == "numpy"


def is_unchangeable(thing: object) -> bool:
    if not is_known_to_both(type(thing)):
        return False
    if isinstance(thing, View):
        return True
    if isinstance(thing, tuple | frozenset):
        return all(map(is_unchangeable, thing))
    return isinstance(thing, UNCHANGEABLE + UNCHANGEABLE_TIMES) or is_yes_or_no(thing)


def check_unchangeable(thing: object, what: str) -> None:
    """The other process would get a copy, and a change to that would be lost without a word."""
    if not is_unchangeable(thing):
        problem = f"{what} is of type {type(thing).__name__}, which cannot be shared"
        raise InputError(f"{problem} with a player in a process of its own: {IMPORT_THE_CLASS}")


class _ProgramsPickler(pickle.Pickler):
    def reducer_override(self, thing: object) -> Any:
        is_code = isinstance(thing, type | FunctionType | BuiltinFunctionType)
        if is_code and not is_known_to_both(thing):
            raise pickle.PicklingError(f"{getattr(thing, '__name__', thing)} is the player's own")
        return NotImplemented


def pickled_for_program(thing: object) -> bytes:
    file = io.BytesIO()
    _ProgramsPickler(file).dump(thing)
    return file.getvalue()


class SentError(NamedTuple):
    """An exception on its way to the parent, which may not know its class."""

    pickled: bytes  # Empty if it could not be.
    name: str
    base: type[BaseException]
    text: str
    details: dict[str, Any]

    @classmethod
    def of(cls, error: BaseException) -> "SentError":
        try:
            pickled = pickled_for_program(error)
            pickle.loads(pickled)
        except Exception:
            pickled = b""
        built_in = [kind for kind in type(error).__mro__ if kind.__module__ == "builtins"]
        base = next(kind for kind in built_in if "Group" not in kind.__name__)
        added = {key: vars(error)[key] for key in ("advice", "hidden_method") if key in vars(error)}
        details = added | {"calls_in_process": calls_of(error)}
        return cls(pickled, type(error).__name__, base, safely(str, error), details)

    def rebuilt(self) -> BaseException:
        kind: Any = type(self.name, (self.base,), {"__str__": lambda _: self.text})
        error: BaseException = pickle.loads(self.pickled) if self.pickled else kind.__new__(kind)
        vars(error).update(self.details)
        # From Python 3.11, a traceback that nobody catches shows these.
        last_calls = "".join(format_list(self.details["calls_in_process"][-3:]))
        vars(error)["__notes__"] = [f"In the player's process:\n{last_calls}"]
        return error
