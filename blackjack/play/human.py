"""A person is a player whose `decide` reads a key."""

from collections.abc import Sequence

from ..core.hand import total_text
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, Player, View
from ..core.rules import MIN_BET
from ..screen.column import card_face
from ..text.width import clip
from ..text.words import money
from .display import Display
from .scoreboard import Participant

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
    def __init__(self, participant: Participant, display: Display) -> None:
        self.name = participant.name
        self._participant = participant
        self._display = display

    def _say(self, words: str) -> str:
        return f"{clip(self.name, 20)}, {words}"

    def decide(self, view: View) -> Action:
        question, offers = _question(view)
        prompt = self._say(question)
        keys = {key: name for key, name, _ in offers.values()} | {"O": "odds"}
        answers: dict[str, Action | None] = {"o": None, "odds": None}
        for action, (_, _, words) in offers.items():
            answers |= dict.fromkeys(words.split(), action)
        hint: Sequence[str] = ()
        while (answer := self._display.ask(prompt, keys, answers, hint)) is None:
            hint = hint or self._display.advise(prompt, view)
        return answer

    def bet(self, view: View) -> int:
        units = view.bankroll or 0
        most = min(int(units), view.rules.max_bet)
        again = min(self._participant.bet, most)
        prompt = self._say(f"you have {money(units)} units. Your bet?")
        keys = {f"{MIN_BET}-{most}": "then Enter", "0": "sit out", "Enter": f"bet {again}"}
        was_refused = False
        while True:
            typed = self._display.ask_number(prompt, keys) or str(again)
            if not typed.isdecimal():
                self._display.tell(f"'{clip(typed, 30)}' is not a bet: type a whole number.")
            elif len(typed) > 20 or int(typed) > most:
                self._display.tell(f"The most that you can bet is {most}.")
            else:
                break
            was_refused = True
        if was_refused:
            self._display.clear_notice()
        self._participant.bet = int(typed)
        return self._participant.bet

    def insure(self, view: View) -> bool:
        prompt = self._say(
            f"the dealer shows an Ace. Insurance for {money(self._participant.bet / 2)}?"
        )
        return self._display.ask(prompt, {"Y": "insure", "N": "no"}, YES_OR_NO)


def _question(view: View) -> tuple[str, dict[Action, tuple[str, str, str]]]:
    """What to ask about a hand, and the actions to offer."""
    total = total_text(view.hand.total, view.hand.is_soft)
    if view.is_dealer:
        total += f" with your hidden {card_face(view.hand.cards[0]).strip()}"
    if view.is_before_peek:
        offers = {SURRENDER: ACTIONS[SURRENDER], STAND: ("N", "play on", "n no s")}
        return f"you have {total}. Surrender before the dealer peeks?", offers
    question = "Another card?" if HIT in view.legal else "Split again?"
    return f"you have {total}. {question}", {action: ACTIONS[action] for action in view.legal}
