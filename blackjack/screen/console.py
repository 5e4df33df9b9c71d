"""The two ways to talk to people, curses and plain text, and the choice between them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from ..text.output import is_terminal
from .cells import NO_SCENE, Bar, Notice, Scene
from .menu import Menu
from .plain import PlainConsole
from .question import Question
from .window import WindowConsole


class Console(Protocol):
    is_text: bool

    def ask(self, question: Question, scene: Scene = NO_SCENE) -> Any:
        """Ask until there is an answer, and return it. Raise `Leave` if people quit."""

    def show(self, scene: Scene, bar: Bar, seconds: float = 0) -> None:
        """Show a passing moment, such as a card being dealt."""

    def wait_for_rest_of_burst(self) -> bool:
        """Whether more keys came with the last answer, or within an instant of it."""

    def hold(self, scene: Scene, bar: Bar, seconds: float) -> None:
        """Show a moment that no key can skip. Keys pressed meanwhile are ignored, but for Q."""

    def ignore_second_tap(self, seconds: float) -> None:
        """The key that gave the last answer does not count again within so many seconds."""

    def wait(self, scene: Scene, bar: Bar) -> None:
        """Show that a bot is holding things up, and see whether people want to quit."""

    def tell(self, notice: Notice, title: str = "Notice", is_minor: bool = False) -> None:
        """Say something that needs no answer. It stays up while play goes on."""

    def page(self, lines: list[str], foot: str = ...) -> None:
        """Show some text until it has been read. In a window, the `foot` says how to go on."""

    def has_room(self, needs: tuple[int, int]) -> bool:
        """Whether there are so many columns and rows."""

    def run_menu(self, menu: Menu) -> None:
        """Show a menu until it is closed."""


def can_use_curses() -> bool:
    """Where curses cannot run, say why. This comes first, because on Windows it would just exit."""
    reason = _why_no_curses()
    if reason:
        print(f"blackjack: plain mode, because {reason}", file=sys.stderr)
    return not reason


def _why_no_curses() -> str | None:
    for name, stream in (("input", sys.stdin), ("output", sys.stdout)):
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
