"""How many answers were right, for the drill and the coach."""

from dataclasses import dataclass


@dataclass
class AnswerScore:
    answers: int = 0
    right: int = 0

    def add(self, is_right: bool) -> None:
        self.answers += 1
        self.right += is_right

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means no mistake."""
        return 100 * self.right // max(self.answers, 1)

    def __str__(self) -> str:
        return f"{self.right:,} of {self.answers:,} right"

    def with_share(self) -> str:
        return f"{self} ({self.percent}%)"
