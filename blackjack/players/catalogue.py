"""The built-in players by name, and what is known about them."""

from collections.abc import Callable
from typing import Any

from ..core.player import Player, real_player
from ..core.rules import MIN_BET, Rules
from . import betting_systems, builtin, counters
from .betting_systems import BettingSystem
from .builtin import Basic
from .counters import Counter
from .process.stand_in import instance_behind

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
    return not is_wholly_built_in(player)


def is_wholly_built_in(player: Player) -> bool:
    player = real_player(player)
    if isinstance(player, BettingSystem) and player.plays and not is_wholly_built_in(player.plays):
        return False
    return type(player) in BUILT_IN.values()


def on_real_player(player: Player, function: Callable[..., Any], *args: object) -> Any:
    """Call `function(player, *args)` in the process where the player itself is."""
    player = real_player(player)
    instance = instance_behind(player)
    return instance.apply(function, *args) if instance else function(player, *args)


def notices_for(player: Player, rules: Rules) -> list[str]:
    """Before play, refuse a chart that lacks rows or solve a missing one. Return any notices."""
    if not _is_from_built_in(player):
        return []
    notices = on_real_player(player, _notices_about_chart, rules)
    return [*notices, *filter(None, [why_idle(player, rules)])]


def why_idle(player: Player, rules: Rules) -> str | None:
    return on_real_player(player, _why_idle, rules) if _is_from_built_in(player) else None


def _is_from_built_in(player: Player) -> bool:
    instance = instance_behind(real_player(player))
    return instance.facts.is_from_built_in if instance else isinstance(real_player(player), Basic)


def _notices_about_chart(player: Player, rules: Rules) -> list[str]:
    return player.chart_for(rules).notices(rules) if isinstance(player, Basic) else []


def _why_idle(player: Player, rules: Rules) -> str | None:
    has_unit = isinstance(player, Basic) and player.unit != MIN_BET
    if (isinstance(player, BETTING_PLAYERS) or has_unit) and not rules.betting:
        aim = "counts to bet" if isinstance(player, Counter) else "is a way to bet"
        return f"{player.name} {aim}, and {rules.name} rules have no bets: add --rules casino"
    return None
