"""Numbers with their intervals."""

from math import floor, log10


def per_100(number: float, error: float | None, sign: str = "+", unit: str = "") -> str:
    """Both times 100, to the second digit of the error."""
    if not error:
        return f"{100 * number:{sign}.1f}{unit}"
    digits = min(max(1 - floor(log10(100 * error)), 0), 4)
    return f"{100 * number:{sign}.{digits}f}{unit} ± {100 * error:.{digits}f}"


def plus_or_minus(number: float, error: float | None, sign: str = "+") -> str:
    return per_100(number, error, sign, "%")
