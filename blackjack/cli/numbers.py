"""Numbers on a command line, as people write them."""

import argparse
import re
from collections.abc import Callable

LARGEST = 10**15
THOUSANDS = r"\d{1,3}(?:,\d{3})+"


def whole_between(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def number_between(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        number = _number(text)
        if not low <= number <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return number

    return parse


def count(text: str) -> int:
    """A count as people write big ones: 5000, 5,000, 5k, 10M or 1e7."""
    if re.fullmatch(THOUSANDS, text):
        text = text.replace(",", "")
    exponent = {"k": "e3", "m": "e6", "b": "e9"}.get(text[-1:].lower())
    number = _number(text[:-1] + exponent if exponent else text)
    _refuse_if_huge(text, number)
    if not (number >= 1 and number.is_integer()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a count such as 500, 20k, 10M or 1e7")
    return int(number)


def money(text: str) -> float:
    """15, 2.50, $10,000 or 10k. A whole amount is an int."""
    match = re.fullmatch(rf"[$£€]?((?:{THOUSANDS}|\d+)(?:\.\d\d?)?)([kK]?)", text)
    _refuse_if_huge(text, _number(text))
    if not match:
        try:
            return count(text)
        except argparse.ArgumentTypeError:
            problem = f"{text!r} is not an amount such as 15, 2.50 or 10,000"
            raise argparse.ArgumentTypeError(problem) from None
    amount = round(float(match[1].replace(",", "")) * (1000 if match[2] else 1), 2)
    _refuse_if_huge(text, amount)
    return int(amount) if amount.is_integer() else amount


def share(text: str) -> float:
    """0.05 or 5%."""
    number = _number(text[:-1]) / 100 if text.endswith("%") else _number(text)
    if not 0 <= number <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a share from 0 to 1, or from 0% to 100%")
    return number


def spread(text: str) -> int:
    """12, 1-12 or 1:12."""
    try:
        return count(re.sub(r"^1(-|–|:|to)(?=\d)", "", text))
    except argparse.ArgumentTypeError:
        problem = f"{text!r} is not a spread in smallest bets, such as 12 or 1-12"
        raise argparse.ArgumentTypeError(problem) from None


def _refuse_if_huge(text: str, number: float) -> None:
    if number > LARGEST:
        raise argparse.ArgumentTypeError(f"{text!r:.40} is too large: the most is {LARGEST:,}")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return float("nan")  # Which is between no limits.
