"""Blackjack for the terminal, and a framework for computer players. See docs/players.md.

public.py lists the public interface. It is imported when one of its names is first used, so the
game at the table starts without loading the framework.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__ as __version__

if sys.version_info < (3, 10):  # noqa: UP036 (Apple's own python3 is 3.9)
    sys.exit(f"blackjack: Python 3.10 or later is needed, and this is {sys.version.split()[0]}")

if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:
    # A player's process starts much sooner if it imports only these, and not the whole framework.
    _FOR_PLAYERS = {
        ".core.cards": ["value"],
        ".core.outcome": ["Outcome"],
        ".core.player": ["Action", "Player", "Result", "View"],
        ".core.rules": ["ARENA", "CASINO", "LAB", "Rules"],
        ".strategy.views": ["make_hand", "make_view"],
        ".text.cards": ["card_name"],
    }

    def __dir__() -> list[str]:
        return sorted(name for name in vars(import_module(".public", __name__)) if name[0] != "_")

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        for module, names in _FOR_PLAYERS.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        if name.startswith("_") or name not in __dir__():
            raise AttributeError(f"module 'blackjack' has no attribute {name!r}")
        return getattr(globals()["public"], name)
