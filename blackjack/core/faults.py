"""The words for what a player's code did wrong."""

from .cards import card_text, cards_text
from .player import View
from .text import total_text


def describe_view(view: View) -> str:
    hand = view.hand
    if not hand.cards:
        return ""
    total = total_text(hand.total, hand.is_soft)
    return f"  cards:   {cards_text(hand.cards)} ({total}) against {card_text(view.dealer_up)}\n"


def describe_error(error: BaseException) -> tuple[str, str]:
    """Return what happened in a few words, and a traceback without the engine's own frame."""
    import traceback

    own_frames = error.__traceback__ and error.__traceback__.tb_next
    problem = "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
    return problem, "".join(traceback.format_exception(type(error), error, own_frames))
