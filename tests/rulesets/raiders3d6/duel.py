"""The fight that most of this game's tests start from."""

from bot.game.encounter import Combatant, Side
from bot.game.facts import Attack, Line, Secret
from bot.game.modifiers import Roll
from tests.rulesets.fight import Fight

HIT = (3, 3, 3, 4)
"""Just meets the Orc's PD of 16, and deals 13 with a weapon of 4 damage."""
MISS = (3, 3, 2)
CRITICAL = (6, 6, 1, 4)
"""For a 2-critical weapon: 26 damage."""


class Duel(Fight):
    """Ayla attacks at +7 for 1d6 + weapon + 5. The Orc attacks at +5 for 1d6 + 7, against her PD of 14."""

    def __init__(self, weapon="4 weapon", *, traits=None, orc=None, begun=False, **house_rules):
        super().__init__("raiders3d6", {rule.replace("_", "-"): value for rule, value in house_rules.items()})
        self.ayla = self.add("Ayla", "height=2 hp=40 pa=3 pd=2 ma=1 md=1", traits, weapon, side=Side.PARTY)
        self.orc = self.add("Orc", "height=1 hp=100 pa=2 pd=5 md=1", orc, "4 weapon")
        if begun:
            self.next()

    def strike(self, *faces, **options):
        """Ayla attacks the Orc, and this is what came of it."""
        self.facts = self.do("attack", self.ayla, self.orc, faces=faces, **options)
        return next(fact for fact in self.facts if isinstance(fact, Attack)).outcomes[0]

    def fake(self, **options):
        return self.do("fake attack", self.ayla, **options)

    def odds(self, **options):
        return self.do("odds", self.ayla, self.orc, **options)[0]

    def points(self, combatant):
        """Its action points, as in `3 of 6`."""
        (left,) = self.run(lambda ctx: [self.ruleset.clock.actions_left(ctx, combatant)])
        return left.removesuffix(" action points left")


def hp(combatant):
    return combatant.current("hp")


def text(facts):
    """The lines among some facts, as the GM would read them."""
    return "\n".join("".join(map(_word, fact.parts)) for fact in facts if isinstance(fact, Line))


def _word(part):
    match part:
        case Combatant():
            return part.name
        case Secret():
            return _word(part.shown)
        case Roll():
            return str(part.total)
    return part
