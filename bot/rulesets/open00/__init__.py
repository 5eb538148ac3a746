"""Open00: open-ended d100 rolls, attack tables, and a round of nine phases."""

from bot.rulesets.open00 import attack, checks, criticals, movement, odds, parry, wounds
from bot.rulesets.open00.budget import take_full_action, take_half_action
from bot.rulesets.open00.conditions import CONDITIONS
from bot.rulesets.open00.phases import Phases
from bot.rulesets.open00.ruleset import Open00

RULESET = Open00(
    __name__,
    clock=Phases(),
    conditions=CONDITIONS,
    actions={
        "attack": attack.attack,
        "odds": odds.odds,
        "check": checks.check,
        "save": checks.save,
        "rest": wounds.rest,
        "parry": parry.parry,
        "move": movement.move,
        "disengage": movement.disengage,
        "run away": movement.run_away,
        "stand": movement.stand,
        "crawl": movement.crawl,
        "full action": take_full_action,
        "half action": take_half_action,
        "result": attack.enter_result,
        "critical": criticals.roll_by_hand,
        "choose critical": criticals.choose,
    },
)
