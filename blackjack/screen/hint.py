"""The odds of a hand in words."""

from ..core.player import HIT, View
from ..strategy.odds.advice import Advice
from ..strategy.odds.situation import why_no_odds


def hint_lines(view: View) -> list[str]:
    """Two lines at most, of 80 cells."""
    if reason := why_no_odds(view.rules):
        return [f"{reason[0].upper()}{reason[1:]}."]
    advice = Advice.for_view(view)
    bust = f" A card busts you {advice.bust_chance:.0%} of the time." if HIT in view.legal else ""
    lead = "Expected gain per unit:" if advice.is_exact else "Few cards left; roughly:"
    returns = (f"{action.value.title()} {gain:+.3f}" for action, gain in advice.returns.items())
    return [f"Best: {advice.best.value}.{bust} {lead}", "   ".join(returns)]
