"""Numbers with their intervals, as text and as pictures."""

from collections.abc import Sequence
from math import floor, log10

PICTURE_CELLS = 51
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
