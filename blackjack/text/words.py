"""Numbers as people read them."""

from collections.abc import Sequence
from typing import SupportsFloat


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def money(units: SupportsFloat, sign: str = "") -> str:
    """Units to the tenth, which is exact: `7.5`, `100`, or with a sign `+3`."""
    return f"{float(units):{sign}.1f}".removesuffix(".0")


def amount(real_money: float, sign: str = "") -> str:
    """`1,500` or `2.50`."""
    return f"{real_money:{sign},.2f}".removesuffix(".00")


def signed(units: float) -> str:
    return f"{round(units, 1) + 0:+.1f}"  # Adding 0 turns -0.0 into 0.0.


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def compact(number: float, cells: int, sign: str = "") -> str:
    """A number that keeps within its cells by rounding, to thousands if need be."""
    forms = (money(number, sign), f"{number:{sign}.0f}", f"{number / 1e3:{sign}.0f}k")
    return next((form for form in forms if len(form) <= cells), f"{number / 1e6:{sign}.0f}M")


def with_capital(text: str) -> str:
    """`capitalize` would also make a small letter of the A in "pair A"."""
    return text[:1].upper() + text[1:]


def listed(things: Sequence[str], word: str = "and") -> str:
    """`Ann`, `Ann and Bo`, `Ann, Bo and Cy`."""
    return f" {word} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
