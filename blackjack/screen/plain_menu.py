"""A menu in plain mode: its lines are listed, and people type a line's label."""

from ..core.errors import InputError, Leave
from ..text.width import WIDTH, clip, pad, paragraph, width
from ..text.words import listed
from .console import Console
from .keys import ENTER, ESCAPE
from .menu import ActionLine, ChoiceLine, Line, Menu, NameLine
from .question import Option, Question

GO_BACK = Option("Enter", "back", (ENTER, ESCAPE, "."), "")
SEAT_HELP = "Type a name, - to empty the seat, or * for a computer player."


def run_plain_menu(menu: Menu, console: Console) -> None:
    while menu.is_open:
        lines = menu.lines()
        console.page(_listing(menu.title, lines))
        typed = _ask(console, f"Type the start of a line, as in {menu.example}.")
        if typed.lower() in ("q", "quit"):
            raise Leave
        try:
            line, answer = _line_and_answer(lines, typed) if typed else (None, "")
            if not line or (isinstance(line, ActionLine) and line.closes):
                _make_first_offer(console, lines)
            if line:
                _use(console, line, answer)
            else:
                menu.close()
        except InputError as error:
            console.page([str(error)])


def _make_first_offer(console: Console, lines: list[Line]) -> None:
    for line in lines:
        if isinstance(line, NameLine) and line.offer:
            line.offer.take_answer(console.ask(line.offer.question))
            return


def _listing(title: str, lines: list[Line]) -> list[str]:
    listing = [title]
    label_width = max(width(line.label) for line in lines)
    for line in lines:
        if line.group.title and line.group.title not in listing:
            listing.append(line.group.title)
        value = line.value
        if isinstance(line, NameLine):
            value = clip(line.value, 40) or "(empty)"
        note = f" ({line.note})" if line.note else ""
        listing.append(clip(f"  {pad(line.label, label_width)}  {value}{note}", 2 * WIDTH).rstrip())
    return listing


def _line_and_answer(lines: list[Line], typed: str) -> tuple[Line, str]:
    """The line whose label, or its first word, was typed, and whatever was typed after that."""
    for line in sorted(lines, key=lambda line: -len(line.label)):
        if f"{typed.lower()} ".startswith(f"{line.label.lower()} "):
            return line, typed[len(line.label) :].strip()
    first, _, rest = typed.partition(" ")
    for line in lines:
        if line.label.lower().startswith(f"{first.lower()} ") and not line.label[-1].isdigit():
            return line, rest.strip()
    raise InputError(f"No line starts with '{clip(typed, 30)}'.")


def _use(console: Console, line: Line, answer: str) -> None:
    if isinstance(line, ActionLine):
        line.run()
    elif isinstance(line, NameLine):
        _set_name(line, answer or _ask(console, f"{line.prompt} {SEAT_HELP}"))
    else:
        choices = listed(line.choices, "or")
        _choose(line, answer or _ask(console, f"{line.prompt} Type {choices}."))


def _set_name(line: NameLine, answer: str) -> None:
    if answer == "*":
        line.choose_computer()
    elif answer == "-":
        line.change("")
    elif answer:
        line.change(answer)


def _choose(line: ChoiceLine, answer: str) -> None:
    choices = {choice.lower(): choice for choice in line.choices}
    if answer.lower() in choices:
        line.change(choices[answer.lower()])
    elif line.takes_number and answer.isdecimal():
        line.change(answer)
    elif answer:
        offered = listed(line.choices, "or")
        raise InputError(f"'{clip(answer, 30)}' is not an answer here. Type {offered}.")


def _ask(console: Console, text: str) -> str:
    question = Question("\n".join(paragraph(text)), [GO_BACK], "text", read=str)
    return str(console.ask(question))
