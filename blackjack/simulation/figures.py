"""Numbers with their intervals, as text and as pictures."""

from collections.abc import Sequence
from math import floor, log10

from ..text.words import amount

PICTURE_CELLS = 51
TOO_LUCKY = 5  # Standard errors.
LEAST_RISK_SHOWN = 0.0001
PARTIAL = "PARTIAL: the run was stopped early, and these are the results so far."


def with_interval(number: float, error: float | None, sign: str = "+", unit: str = "") -> str:
    """Both to the second digit of the error."""
    if not error:
        return f"{number:{sign}.1f}{unit}"
    digits = min(max(1 - floor(log10(error)), 0), 4)
    return f"{number:{sign}.{digits}f}{unit} ± {error:.{digits}f}"


def per_100(number: float, error: float | None, sign: str = "+", unit: str = "") -> str:
    return with_interval(100 * number, error and 100 * error, sign, unit)


def percent(number: float, error: float | None, sign: str = "+") -> str:
    return per_100(number, error, sign, "%")


def two_digits(number: float) -> str:
    return amount(float(f"{number:.2g}"))


def share_text(share: float, error: float | None, unit: str = "%") -> str:
    """A share to the first digit of its error."""
    digits = min(max(-floor(log10(100 * error)), 0), 2) if error else 0
    return f"{100 * share:.{digits}f}{unit}"


def share_with_interval(share: float, error: float | None) -> str:
    text = share_text(share, error)
    return f"{text} ± {share_text(error, error, '')}" if error else text


def risk_text(risk: float, limits: Sequence[float] | None) -> str:
    low, high = limits or (risk, risk)
    if high < LEAST_RISK_SHOWN:
        return f"under {LEAST_RISK_SHOWN:.2%}"
    error = (high - low) / 2
    if not error:
        return share_text(risk, None)
    return f"{share_text(risk, error)} ({share_text(low, error)} to {share_text(high, error)})"


def range_text(number: float, limits: Sequence[float] | None) -> str:
    low, high = map(two_digits, limits or (number, number))
    return f"about {low}" if low == high else f"{low} to {high}"


def luck_warning(name: str, luck_in_errors: float) -> str:
    if abs(luck_in_errors) <= TOO_LUCKY:
        return ""
    return (
        f"WARNING: the luck of {name} is {abs(luck_in_errors):.0f} standard errors from zero."
        " Either it sees hidden cards, or this program has a bug."
    )


def picture(
    figures: Sequence[tuple[float, float]], unit: str, cells: int = PICTURE_CELLS
) -> list[str]:
    """A line for each figure and its interval, and then their scale, in hundredths."""
    points = [0.0, *(mean + sign * error for mean, error in figures for sign in (-1, 1))]
    low, high = min(points), max(points)

    def place(number: float) -> int:
        return round((number - low) / (high - low or 1) * (cells - 1))

    lines, zero = [], place(0)
    for mean, error in figures:
        bar = [
            "─" if place(mean - error) <= n <= place(mean + error) else " " for n in range(cells)
        ]
        bar[zero], bar[place(mean)] = "│", "●"
        lines.append("".join(bar))
    left, right = (f"{100 * end:+.1f}{unit}" for end in (low, high))
    if len(left) >= zero:
        left = ""
    if len(right) >= cells - 1 - zero:
        right = ""
    return [*lines, f"{left:<{zero}}0{right:>{cells - 1 - zero}}"]
