"""The built-in players by name, and what is known about them."""

from ..core.player import Player, real_player
from ..core.rules import MIN_BET, Rules
from . import betting_systems, builtin, counters
from .betting_systems import BettingSystem
from .builtin import Basic
from .counters import Counter

BUILT_IN: dict[str, type[Player]] = {
    "simple": builtin.Simple,
    "cautious": builtin.Cautious,
    "random": builtin.Random,
    "basic": builtin.Basic,
    "perfect": builtin.Perfect,
    "hilo": counters.Counter,
    "hiopt1": counters.HiOpt1,
    "hiopt2": counters.HiOpt2,
    "omega2": counters.Omega2,
    "zen": counters.Zen,
    "ko": counters.KnockOut,
    "martingale": betting_systems.Martingale,
    "paroli": betting_systems.Paroli,
    "oscar": betting_systems.Oscar,
    "1326": betting_systems.OneThreeTwoSix,
    "flat": betting_systems.Flat,
    "dalembert": betting_systems.DAlembert,
    "fibonacci": betting_systems.Fibonacci,
    "labouchere": betting_systems.Labouchere,
}
BETTING_PLAYERS = (Counter, BettingSystem)  # Without bets, these are just `basic`.


def may_make_rare_mistakes(player: Player) -> bool:
    """Whether a run might miss a costly mistake. The built-in players make none that is rare."""
    player = real_player(player)
    if isinstance(player, BettingSystem) and player.plays and may_make_rare_mistakes(player.plays):
        return True
    return type(player) not in BUILT_IN.values()


def notices_for(player: Player, rules: Rules) -> list[str]:
    """Before play, refuse a chart that lacks rows or solve a missing one. Return any notices."""
    player = real_player(player)
    notices = player.chart_for(rules).notices(rules) if isinstance(player, Basic) else []
    return [*notices, *filter(None, [why_idle(player, rules)])]


def why_idle(player: Player, rules: Rules) -> str | None:
    player = real_player(player)
    has_unit = isinstance(player, Basic) and player.unit != MIN_BET
    if (isinstance(player, BETTING_PLAYERS) or has_unit) and not rules.betting:
        aim = "counts to bet" if isinstance(player, Counter) else "is a way to bet"
        return f"{player.name} {aim}, and {rules.name} rules have no bets: add --rules casino"
    return None
