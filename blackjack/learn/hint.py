"""The odds of a hand in words."""

from ..core.player import HIT, View
from ..screen.question import action_options, word_at_table
from ..strategy.basic import basic_action
from ..strategy.mistakes import TOO_CLOSE, advice_for
from ..strategy.odds.modelled_rules import why_no_odds
from ..text.width import WIDTH
from ..text.words import with_capital


def hint_lines(view: View) -> list[str]:
    """Two lines at most, of 80 cells."""
    reason = why_no_odds(view.rules)
    if reason:
        return [f"{with_capital(reason)}."]
    advice, chart = advice_for(view), basic_action(view)
    returns, best = advice.returns, advice.best
    rival = max((action for action in returns if action is not best), key=returns.__getitem__)
    words = {action: word_at_table(view.rules, action.value) for action in returns}
    if returns[best] - returns[rival] < TOO_CLOSE:
        line = f"Too close to matter: {words[best]} or {words[rival]}."
        line += f" The chart says {words[chart]}."
    elif best is chart:
        line = f"Best: {words[best]}."
    else:
        line = f'Best: {words[best]}. The cards seen overrule the chart\'s "{words[chart]}".'
    more = []
    if HIT in view.legal:
        more.append(f" A card busts you {advice.bust_chance:.0%} of the time.")
    if advice.is_exact:
        more.append(" Expected gain per unit:")
    else:
        more.insert(0, " Few cards left: roughly.")
    for sentence in more:
        if len(line + sentence) <= WIDTH:
            line += sentence
    keys = action_options(view.rules)
    gains = [f"{keys[action].label.title()} {gain:+.3f}" for action, gain in returns.items()]
    return [line, "   ".join(gains)]
