"""Making a player from its class, and giving it its name."""

import inspect
from collections.abc import Callable
from typing import NamedTuple

from ..core.errors import InputError, Leave
from ..core.player import METHODS, Player

Maker = Callable[..., Player]


class Construction(NamedTuple):
    name: str  # Its file's, or a built-in player's.
    default_name: str  # What it is called, unless it has a name of its own.
    is_name_given: bool  # On the command line, which overrules a name of its own.
    args: tuple[object, ...]
    kwargs: dict[str, object]

    def make(self, maker: Maker, describe: Callable[[BaseException], str] | None = None) -> Player:
        """`describe` words an error in the constructor."""
        kwargs = dict(self.kwargs)
        if "name" in kwargs and not _takes_name(maker):
            del kwargs["name"]
        try:
            player = maker(*self.args, **kwargs)
            for method in METHODS:  # Any of these may be a property, and at fault.
                getattr(player, method)
            has_own_name = str(player.name) not in (type(player).__name__, self.name)
        except (KeyboardInterrupt, Leave):
            raise
        except BaseException as error:
            self._check_arguments(maker, kwargs)
            raise InputError(describe(error) if describe else f"{self.name}: {error}") from error
        if not has_own_name or (self.is_name_given and "name" not in kwargs):
            object.__setattr__(player, "name", self.default_name)  # It may be a frozen dataclass.
        return player

    def _check_arguments(self, maker: Maker, kwargs: dict[str, object]) -> None:
        signature = inspect.signature(maker)
        try:
            signature.bind(*self.args, **kwargs)
        except TypeError as error:
            takes = ", ".join(signature.parameters) or "no arguments"
            raise InputError(f"{self.name}: {error}; it takes {takes}") from None


def _takes_name(maker: Maker) -> bool:
    parameters = inspect.signature(maker).parameters
    return "name" in parameters or any(one.kind is one.VAR_KEYWORD for one in parameters.values())


def summary_of(maker: Maker) -> str:
    """The first line of the player's docstring, or of its file's."""
    text = maker.__doc__ or ""
    if not text or text.startswith(f"{maker.__name__}("):  # A dataclass makes one up.
        text = inspect.getmodule(maker).__doc__ or ""
    return text.strip().partition("\n")[0]
