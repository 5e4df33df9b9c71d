"""A menu as a list of lines, which both consoles can show."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .question import Question


class Group(NamedTuple):
    title: str
    place: Literal["left", "right", "below"] = "below"


class Offer(NamedTuple):
    """A question that the menu asks before it acts, and what it does with the answer."""

    question: Question
    take_answer: Callable[[bool], None]


class NameLine(NamedTuple):
    """A name that is typed."""

    group: Group
    label: str
    prompt: str
    value: str
    change: Callable[[str], None]  # It is given "" to empty the line.
    choose_computer: Callable[[], None]
    note: str = ""
    offer: Offer | None = None  # It is made to whoever passes this line without changing it.


class ChoiceLine(NamedTuple):
    """One of a few choices."""

    group: Group
    label: str
    prompt: str
    value: str
    change: Callable[[str], None]
    choices: Sequence[str]
    note: str = ""
    takes_number: bool = False  # Then `change` may be given digits too.


class ActionLine(NamedTuple):
    """Something that Enter does."""

    group: Group
    label: str
    prompt: str
    value: str
    run: Callable[[], None]
    note: str = ""
    closes: bool = False  # The menu.
    deletion: Offer | None = None  # It is made to whoever presses Delete here.


Line = NameLine | ChoiceLine | ActionLine


class Menu(ABC):
    """Any of its lines' functions, and `close`, may refuse by raising InputError."""

    title = ""
    example = ""  # Of what to type in plain mode.
    first_label = ""  # Of the line where the cursor starts, if that is not the first.
    is_open = True

    @property
    def closing_label(self) -> str:
        """What closing it would do just now."""
        return "back"

    @abstractmethod
    def lines(self) -> list[Line]:
        """As they are now. No two have the same label."""

    def close(self) -> None:
        self.is_open = False
