"""Editing a combatant's stats, traits or weapons, and saying what the edit did."""

from bot.game.effects import Raise
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.sheet import Sheet
from bot.game.sheet_rules import SheetRules


def raises(rules: SheetRules, combatant: Combatant, stats: str | None) -> list[Raise]:
    """The additions in a line that was written. Journalled as such, they outlive the undoing of an earlier one."""
    return [Raise(combatant.id, stat, by) for stat, by in rules.stats.additions(stats).items()]


def differences(rules: SheetRules, before: Sheet, after: Combatant) -> list[Line]:
    """Each stat, trait line and weapon that an edit changed, as it was and as it is. They are secrets of the sheet."""
    was, now = _facets(rules, before), _facets(rules, after)
    pairs = ((name, was.get(name, "none"), now.get(name, "none")) for name in was | now)
    changed = [f"{name} {old} → {new}" for name, old, new in pairs if old != new]
    lines = [say(after, f": {'; '.join(changed)}", label="Changed")] if changed else []
    if (doubt := rules.doubt(after)) and doubt != rules.doubt(before):
        lines.append(say(after, f": {doubt}", label="Note"))
    if rules.defeated(after) and not rules.defeated(before):
        lowered = (pool for pool in sorted(rules.stats.pools) if 0 < after.stat(pool) < before.stat(pool))
        for pool in (pool for pool in lowered if after.current(pool) <= 0 and after.taken(pool) == before.taken(pool)):
            most = after.stat(pool)
            why = f" had lost {after.taken(pool)} {pool}, which is all of the new maximum. To set both, write "
            lines.append(say(after, why, f"{pool}={min(most, before.current(pool))}/{most}", label="Defeated"))
    return lines


def _facets(rules: SheetRules, sheet: Sheet) -> dict[str, str]:
    stats = dict(item.split("=", 1) for item in rules.stats.line(sheet).split())
    weapons = {f"{weapon.name}:": f"({weapon.properties})" for weapon in sheet.weapons.values()}
    return stats | ({"traits:": ", ".join(sheet.traits)} if sheet.traits else {}) | weapons
