"""Hit points, and the wound tiers that they fall through."""

import re
from collections.abc import Mapping
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

from bot.errors import UserError
from bot.game import narration
from bot.game.applying import apply
from bot.game.conditions import lift
from bot.game.context import Context
from bot.game.effects import Lose, Regain
from bot.game.encounter import Combatant
from bot.game.facts import Health, Line, say
from bot.game.sheet import Sheet
from bot.game.sheet_rules import pool_health

QUARTERS = "3/4 1/2 1/4"
FALL, TICK = "fall", "tick"
SCRATCHED = "scratched"
"""The word for the unharmed tier once some hit points are gone, since "unharmed (32/40)" reads as a mistake."""
_NAMED = {"quarters": QUARTERS, "default": QUARTERS, "thirds": "2/3 1/3 1/6"}


class Tier(IntEnum):
    """Its number is what bleeding costs in it."""

    UNHARMED = 1
    HARMED = 2
    WOUNDED = 3
    SEVERELY_WOUNDED = 4
    DEFEATED = 5

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


@lru_cache(maxsize=64)
def read_thresholds(typed: str) -> tuple[Fraction, ...]:
    """Three falling shares of the maximum, written like `3/4 1/2 1/4`, `75/50/25` or `0.75, 0.5, 0.25`."""
    words = re.findall(r"[^\s,;%]+", _NAMED.get(typed, typed))
    if len(words) == 1:
        words = words[0].split("/")
    words = [word.strip("/") for word in words if word != "/"]
    if len(words) == 3 and all(re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2})?|0?\.[0-9]{1,3}", word) for word in words):
        first, second, third = (Fraction(word) / (100 if word.isdigit() else 1) for word in words)
        if 1 > first > second > third > 0:
            return first, second, third
    raise UserError(f"Give three falling shares of maximum hit points, like {QUARTERS} or 75 50 25.")


def _ceilings(sheet: Sheet, house_rules: Mapping[str, str]) -> list[int]:
    """The most hit points of each tier below unharmed."""
    maximum, shares = sheet.stat("hp"), read_thresholds(house_rules.get("wound-thresholds", QUARTERS))
    return [*(maximum * share.numerator // share.denominator for share in shares), 0]


def tier(sheet: Sheet, house_rules: Mapping[str, str]) -> Tier:
    """A creature that was given no hit points is always unharmed."""
    if "hp" not in sheet.stats:
        return Tier.UNHARMED
    current = sheet.current("hp")
    return Tier(1 + sum(current <= ceiling for ceiling in _ceilings(sheet, house_rules)))


def health(sheet: Sheet, house_rules: Mapping[str, str]) -> Health:
    if "hp" not in sheet.stats:
        return pool_health(sheet, "hp")
    thresholds = house_rules.get("wound-thresholds", QUARTERS)
    return _health(sheet.stats["hp"], sheet.taken("hp"), thresholds, knocked_out=sheet.has("knocked out"))


@lru_cache(maxsize=1024)
def _health(maximum: int, taken: int, thresholds: str, *, knocked_out: bool) -> Health:
    """Every reply and every tracker asks for it several times."""
    sheet = Sheet(name="", stats={"hp": maximum}, lost={"hp": taken})
    plain = pool_health(sheet, "hp")
    word = "knocked out" if plain.defeated and knocked_out else tier(sheet, {"wound-thresholds": thresholds}).word
    if word == Tier.UNHARMED.word and taken:
        return Health(SCRATCHED, plain.numbers, plain.share, defeated=False, term=word)
    return Health(word, plain.numbers, plain.share, plain.defeated)


def bearable(sheet: Sheet, amount: int, *, light: bool) -> int:
    """How much of a loss is suffered: a light attack stops at 0 hit points."""
    return min(amount, max(sheet.current("hp"), 0) + sheet.temp_hp) if light and "hp" in sheet.stats else amount


def toll(sheet: Sheet, house_rules: Mapping[str, str], rule: str) -> int:
    """The hit points of a `FALL` to the next tier, or of a `TICK` of bleeding or regeneration."""
    now = tier(sheet, house_rules)
    if now is Tier.DEFEATED or (rule == FALL and "hp" not in sheet.stats):
        return 0
    if rule == TICK:
        return int(now)
    return sheet.temp_hp + sheet.current("hp") - _ceilings(sheet, house_rules)[now - 1]


def drop_a_tier(ctx: Context, creature: Combatant, cause: str) -> list[Line]:
    """Fall to the top of the next wound tier, as instant kill and self-sacrifice have it."""
    if "hp" not in creature.stats:
        return [say(creature, f" has no hp set, so {cause} is left to the GM")]
    fall = toll(creature, ctx.ruleset.chosen, FALL)
    apply(ctx, Lose(creature.id, "hp", fall, toll=FALL))
    if not fall:
        return []
    return [say(creature, f" drops a tier, to {tier(creature, ctx.ruleset.chosen).word} ({cause})")]


def restore(ctx: Context, creature: Combatant, amount: int, cause: str) -> list[Line]:
    return [narration.healed(creature, amount, cause), *apply(ctx, Regain(creature.id, "hp", amount))]


def come_round(ctx: Context, creature: Combatant) -> list[Line]:
    return lift(ctx, creature, "knocked out") if creature.has("knocked out") and creature.current("hp") > 0 else []
