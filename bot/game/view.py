"""An encounter as one audience may know it. Everything shown, suggested or matched goes through here."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from bot.errors import UserError
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.facts import Health, Line, Secret
from bot.game.modifiers import Roll, Stack
from bot.game.names import candidates, fold, group_key, numbering, pick, plural_name, quoted, spanned, split_list
from bot.game.ruleset import Ruleset
from bot.game.sheet import Counted
from bot.values import value

_RANGE = re.compile(r"(.+?) ?([0-9]{1,4}) ?(?:-|to|\.\.) ?([0-9]{1,4})")


@value
class Audience:
    """Who is looking: a GM, one player, or (with no `user`) the whole channel."""

    user: int | None = None
    gm: bool = False
    open_numbers: bool = False


@dataclass
class View:
    encounter: Encounter
    ruleset: Ruleset
    audience: Audience
    commons: Counted | None = None
    """The table's shared counters."""

    def sees(self, combatant: Combatant) -> bool:
        """Whether the audience may know that this combatant exists."""
        return not combatant.hidden or self.audience.gm or combatant.answers_to(self.audience.user)

    def reads(self, combatant: Combatant) -> bool:
        """Whether the audience may know this combatant's numbers."""
        if self.audience.gm or combatant.answers_to(self.audience.user):
            return True
        return not combatant.hidden and (combatant.side is Side.PARTY or self.audience.open_numbers)

    @cached_property
    def order(self) -> list[Combatant]:
        """Everyone in sight, in turn order."""
        return [combatant for combatant in self.ruleset.clock.order(self.encounter) if self.sees(combatant)]

    @property
    def up(self) -> list[Combatant]:
        """Whose turn it is, as far as they are in sight. A group's fallen come last."""
        return sorted(filter(self.sees, self.encounter.up), key=lambda combatant: self.health(combatant).defeated)

    def group_of(self, combatant: Combatant) -> str | None:
        """The name of a combatant's group. While some of it are out of sight, it is named after those who are not."""
        return self._aliases.get(combatant.group or "", combatant.group)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        veiled = {one.group for one in self.encounter.combatants.values() if one.group and not self.sees(one)}
        leads = {one.group: one for one in reversed(self.order) if one.group in veiled} if veiled else {}
        return {group or "": plural_name(numbering(lead.name)[0]) for group, lead in leads.items()}

    def health(self, combatant: Combatant) -> Health:
        """A combatant's health, as no more than a word unless its numbers may be read."""
        health = self.ruleset.health(combatant)
        if not self.reads(combatant):
            return Health(health.word, "", None, health.defeated, health.term)
        return (
            replace(health, numbers=f"{health.numbers} +{combatant.temp_hp} temporary") if combatant.temp_hp else health
        )

    def parts(self, line: Line) -> list[str | Roll | Stack] | None:
        """A line with its names and secrets filled in, or None if it tells of someone out of sight."""
        parts: list[str | Roll | Stack] = []
        for part in line.parts:
            if isinstance(part, Combatant):
                if not self.sees(part):
                    return None
                parts.append(part.name)
            elif isinstance(part, Secret):
                shown = part.shown if self.reads(part.owner) else part.otherwise
                parts += shown if isinstance(shown, tuple) else [shown]
            else:
                parts.append(part)
        return parts

    def words(self, line: Line) -> str | None:
        """A line as plain text, with each roll cut down to its total."""
        parts = self.parts(line)
        return None if parts is None else "".join(p if isinstance(p, str) else str(p.total) for p in parts)

    @cached_property
    def names(self) -> dict[str, list[Combatant]]:
        """Whom each name stands for: every combatant in sight, every group, and the party."""
        names = {combatant.name: [combatant] for combatant in self.order}
        crowds: dict[str, list[Combatant]] = {}
        for combatant in self.order:
            if group := self.group_of(combatant):
                crowds.setdefault(group, []).append(combatant)
            if combatant.side is Side.PARTY:
                crowds.setdefault("party", []).append(combatant)
        return names | {name: crowd for name, crowd in crowds.items() if name not in names}

    def find(self, typed: str) -> list[Combatant]:
        """Those meant by a name, several with commas, a range like `Goblin 1-4`, a group's name or `party`."""
        found = {combatant.id: combatant for item in split_list(typed) for combatant in self._find_item(item)}
        if not found:
            raise UserError("Name at least one combatant.")
        return list(found.values())

    def is_range(self, typed: str) -> bool:
        """Whether this is a range that holds someone in sight."""
        try:
            return bool(_RANGE.fullmatch(fold(typed)) and self._find_item(typed))
        except UserError:
            return False

    def _find_item(self, item: str) -> list[Combatant]:
        if (named := self.encounter.named(item)) and self.sees(named):
            return [named]
        wanted = fold(item)
        key = group_key(item)
        if crowd := next((members for name, members in self.names.items() if fold(name) in (wanted, key)), None):
            return crowd
        if span := _RANGE.fullmatch(wanted):
            return self._find_range(item, span[1], *sorted((int(span[2]), int(span[3]))))
        # A crowd is never meant by part of its name: "p" should find Pike, and not strike the whole party.
        everyone = {combatant.name: combatant for combatant in self.order}
        alike = spanned(found := candidates(item, everyone))
        if len(found) > len(alike) == 1:
            raise UserError(f"{quoted(item)} could be any of {alike[0]}. Add the number, or write {alike[0]} for all.")
        return [pick(item, everyone, "combatant")]

    def _find_range(self, item: str, stem: str, first: int, last: int) -> list[Combatant]:
        numbered: dict[str, list[Combatant]] = {}
        for combatant in sorted(self.order, key=lambda combatant: combatant.number):
            name, number = numbering(combatant.name)
            if number is not None:
                crowd = numbered.setdefault(name, [])
                if first <= number <= last:
                    crowd.append(combatant)
        stem = stem if candidates(stem, numbered) else stem.removesuffix("s")
        if not (found := pick(stem, numbered, "numbered combatant")):
            raise UserError(f"Nobody here is numbered within {quoted(item)}. The tracker lists who is.")
        return found
