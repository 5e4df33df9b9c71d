"""How many answers were right, for the drill and the coach."""

from dataclasses import dataclass


@dataclass
class AnswerScore:
    answers: int = 0
    right: int = 0

    def add(self, is_right: bool) -> None:
        self.answers += 1
        self.right += is_right

    def take_back(self, was_right: bool) -> None:
        """Another program may have reset the progress meanwhile."""
        self.answers = max(self.answers - 1, 0)
        self.right = min(max(self.right - was_right, 0), self.answers)

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means no mistake."""
        return 100 * self.right // max(self.answers, 1)

    def __str__(self) -> str:
        return f"{self.right:,} of {self.answers:,} right"

    def with_share(self) -> str:
        return f"{self} ({self.percent}%)"
