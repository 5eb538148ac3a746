"""Raiders & Ruins (3d6), by ARTHAN."""

from bot.rulesets.raiders3d6 import acts, attack, checks, movement, odds
from bot.rulesets.raiders3d6.clock import FirstStrike
from bot.rulesets.raiders3d6.ruleset import Raiders
from bot.rulesets.raiders3d6.vocabulary import CONDITIONS

RULESET = Raiders(
    __name__,
    clock=FirstStrike(),
    conditions=CONDITIONS,
    actions={
        "attack": attack.attack,
        "odds": odds.odds,
        "check": checks.check,
        "rest": acts.rest,
        "fake attack": attack.fake_attack,
        "counterattack": attack.counterattack,
        "stand": acts.stand,
        "escape": acts.escape,
        "drag": acts.drag,
        "wake": acts.wake,
        "revert": acts.revert,
        "reload": acts.reload,
        "parry": acts.parry,
        "feint": acts.feint,
        "demoralize": acts.demoralize,
        "pacify": acts.pacify,
        "hide": acts.hide,
        "share immunities": acts.share_immunities,
        "fall": acts.fall,
        **movement.MOVES,
        **{f"{cost} action": acts.plain_action(cost) for cost in ("heavy", "mediocre", "fast", "free")},
    },
)
