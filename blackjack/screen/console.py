"""The two ways to talk to people, curses and plain text, and the choice between them."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from ..system.output import is_terminal, real_stream
from .cells import Scene
from .plain import PlainConsole
from .window import WindowConsole


class Console(Protocol):
    is_text: bool

    def show(self, scene: Scene, seconds: float = 0) -> None:
        """Show a passing moment, such as a card being dealt."""

    def hold(self, scene: Scene, seconds: float) -> None:
        """Show a moment that no key can skip. Keys pressed meanwhile are ignored, but for Q."""

    def wait(self, scene: Scene) -> None:
        """Show that a bot is holding things up, and see whether people want to quit."""

    def ask(self, scene: Scene) -> str:
        """Return what is typed next, in lower case. Raise `Leave` if that is to quit."""

    def read_text(self, scene_with: Callable[[str], Scene], is_number: bool) -> str:
        """Return what is typed before Enter, or "" if that is cancelled."""

    def refuse(self, answer: str) -> str:
        """What was typed is no answer. Return any words to add to the question."""

    def page(self, lines: list[str]) -> None:
        """Show some text until it has been read."""

    def has_room(self, needs: tuple[int, int]) -> bool: ...


def can_use_curses() -> bool:
    """Where curses cannot run, say why. This comes first, because on Windows it would just exit."""
    reason = _why_no_curses()
    if reason:
        print(f"blackjack: plain mode, because {reason}", file=real_stream("stderr"))
    return not reason


def _why_no_curses() -> str | None:
    for name, stream in (("input", real_stream("stdin")), ("output", real_stream("stdout"))):
        if not is_terminal(stream):
            return f"the {name} is not a terminal"
    try:
        from .terminal import why_unusable
    except ImportError:
        cure = " (pip install windows-curses)" if os.name == "nt" else ""
        return f"this Python has no curses module{cure}"
    return why_unusable()


@contextmanager
def open_console(plain: bool) -> Iterator[Console]:
    if plain or not can_use_curses():
        yield PlainConsole()
    else:
        from .terminal import Terminal  # Some Pythons have no curses.

        with Terminal() as terminal:
            yield WindowConsole(terminal)
