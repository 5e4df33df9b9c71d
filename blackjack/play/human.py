"""A person is a player whose `decide` reads a key."""

from collections.abc import Mapping

from ..core.hand import total_text
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, Player, View
from ..match.match import Participant
from ..screen.column import card_face
from ..text.words import money
from .betting import Betting
from .display import Display

YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
# For each action: its key and name as offered, then the keys and words that are taken for it.
ACTIONS = {
    HIT: ("Y/H", "card", "y h yes hit card"),
    STAND: ("N/S", "pass", "n s no stand pass"),
    DOUBLE: ("D", "double", "d double"),
    SPLIT: ("P", "split", "p split"),
    SURRENDER: ("R", "surrender", "r surrender"),
}


class Human(Player):
    def __init__(self, person: Participant, display: Display, betting: Betting) -> None:
        self.person = person
        self._display = display
        self._betting = betting

    def decide(self, view: View) -> Action:
        question, offers = question_about(view)
        keys = {key: name for key, name, _ in offers.values()} | {"O": "odds"}
        answers: dict[str, Action | None] = {"o": None, "odds": None, **answers_to(offers)}
        display, hint = self._display, list[str]()
        while (answer := display.ask(question, keys, answers, hint, self.person)) is None:
            hint = hint or display.advise(view)
        display.has_anyone_acted = True
        return answer

    def bet(self, view: View) -> int:
        self.person.bet = self._betting.ask(self.person, view)
        self._display.has_anyone_acted = True
        return self.person.bet

    def insure(self, view: View) -> bool:
        question = insurance_question(self.person.bet)
        return self._display.ask(question, {"Y": "insure", "N": "no"}, YES_OR_NO, who=self.person)


def insurance_question(bet: int) -> str:
    return f"the dealer shows an Ace. Insurance for {money(bet / 2)}?"


def answers_to(offers: Mapping[Action, tuple[str, str, str]]) -> dict[str, Action]:
    """Every key and word that is taken for one of the actions on offer."""
    return {word: action for action, (_, _, words) in offers.items() for word in words.split()}


def question_about(view: View) -> tuple[str, dict[Action, tuple[str, str, str]]]:
    """What to ask about a hand, and the actions to offer."""
    total = total_text(view.hand.total, view.hand.is_soft)
    if view.is_dealer:
        total += f" with your hidden {card_face(view.hand.cards[0]).strip()}"
    if view.is_before_peek:
        offers = {SURRENDER: ACTIONS[SURRENDER], STAND: ("N", "play on", "n no s")}
        return f"you have {total}. Surrender before the dealer peeks?", offers
    question = "Another card?" if HIT in view.legal else "Split again?"
    return f"you have {total}. {question}", {action: ACTIONS[action] for action in view.legal}
