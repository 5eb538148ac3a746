"""Who is in the fight: adding, editing and removing combatants."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from bot.errors import UserError
from bot.game.applying import settle
from bot.game.arms import arm_all
from bot.game.autoplay import due_to_act, read_tactics, tactics_of
from bot.game.book import READY_MADE, Preset
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.facts import Line, each, say
from bot.game.names import candidates, fold, group_key, nearest, new_name, numbering, pick, plural_name
from bot.game.revisions import differences, raises
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet
from bot.service.caller import Caller, Press
from bot.service.presenting import present
from bot.service.reply import Reply
from bot.service.rules_service import RulesService
from bot.service.scene import Played, Report, Scene
from bot.service.scene_keeper import Place
from bot.service.whereabouts import draft_or_here
from bot.store import bestiary, characters
from bot.store.characters import Character
from bot.store.database import Tx

_SIDES = {
    **dict.fromkeys(("party", "ally", "allies", "friend", "friendly", "player", "players", "pc"), Side.PARTY),
    **dict.fromkeys(("enemy", "enemies", "foe", "monster", "hostile"), Side.ENEMY),
    "neutral": Side.NEUTRAL,
}


@dataclass(frozen=True)
class Particulars:
    """The options that `/init add` and `/init edit` share. None leaves a thing as it is."""

    stats: str | None = None
    traits: str | None = None
    initiative: int | None = None
    side: str | None = None
    hidden: bool | None = None
    controller: int | None = None
    away: bool | None = None
    auto: bool | None = None
    tactics: str | None = None


@dataclass(frozen=True)
class Recruits:
    """What `/init add` makes. `group` is yes, no, or the name of a group to form or join."""

    name: str
    particulars: Particulars
    weapon: str | None = None
    count: int = 1
    group: str | None = None
    save: bool = False

    @property
    def is_bare(self) -> bool:
        """Whether nothing of a sheet was given, so that the name is all there is to go by."""
        return (self.particulars.stats, self.particulars.traits, self.weapon) == (None, None, None)


def from_preset(ruleset: Ruleset, preset: Preset) -> Sheet:
    return ruleset.new_sheet(preset.name, preset.stats, preset.traits, preset.weapons)


async def add(rules: RulesService, caller: Caller, recruits: Recruits, prepared: str | None) -> Reply:
    async def rule(scene: Scene) -> Report:
        scene.require_gm("add combatants; players use /init join")
        encounter, given = scene.encounter, recruits.particulars
        if recruits.count < 1:
            raise UserError("count must be at least 1.")
        encounter.require_room(recruits.count)
        sheet, origin = await _sheet_for(rules, scene, recruits)
        group = _group_name(encounter, recruits, sheet)
        one_of_many = any(fold(stem) == fold(sheet.name) for stem, number in map(numbering, _names(scene)) if number)
        names = encounter.numbered(sheet.name, recruits.count) if recruits.count > 1 or one_of_many else [sheet.name]
        added = [encounter.add(sheet.model_copy(update={"name": name})) for name in names]
        for combatant in added:
            combatant.group = group
            place(scene, combatant, given)
        lines = [] if encounter.status == "draft" else scene.ruleset.clock.enter(scene.ctx, added)
        lines += [line for combatant in added for line in settle(scene.ctx, combatant)]
        where = f"the draft {encounter.name}" if encounter.status == "draft" else "the fight"
        joins = say(*each(added), f" {'join' if added[1:] else 'joins'} {where}{', hidden' if given.hidden else ''}")
        details = [*_described(scene.ruleset, added[0]), *_orders(added, given), *(say(note) for note in origin)]
        details += [say(doubt, label="Note")] if (doubt := scene.ruleset.doubt(added[0])) else []

        async def save(tx: Tx) -> None:
            await bestiary.save(tx, scene.campaign, encounter.game, [sheet])

        secret = not scene.public.reads(added[0]) or recruits.save or given.tactics is not None
        facts, also = [joins, *details, *lines], save if recruits.save else None
        return Report(joins, facts, added, secret=secret, announcement=[joins, *lines] if secret else None, also=also)

    return present(await rules.scenes.change(caller, rule, await draft_or_here(rules, caller, prepared)))


async def edit(rules: RulesService, caller: Caller, name: str, given: Particulars, prepared: str | None) -> Reply:
    if given == Particulars():
        raise UserError(
            "Say what to change: stats, traits, initiative, side, hidden, away, controller, auto or tactics."
        )

    async def rule(scene: Scene) -> Report:
        return _edit(scene, scene.actors(name), given)

    return present(await rules.scenes.change(caller, rule, await draft_or_here(rules, caller, prepared)))


async def reveal(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """Bring a hidden combatant, and its group, into sight."""

    async def rule(scene: Scene) -> Report:
        scene.require_gm("reveal a combatant")
        one = scene.encounter.combatants.get(press.args[1])
        if one is None or not one.hidden or not scene.saved.running:
            raise UserError("There is nobody left for that button to reveal.")
        crowd = [other for other in scene.encounter.roster if other is one or (one.group and other.group == one.group)]
        return _edit(scene, [other for other in crowd if other.hidden], Particulars(hidden=False))

    return present(await rules.scenes.change(caller, rule, Place(caller.channel, encounter=press.number(0))))


async def remove(rules: RulesService, caller: Caller, name: str, prepared: str | None) -> Reply:
    async def rule(scene: Scene) -> Report:
        leavers = scene.find(name)
        if any(leaver.player != caller.user for leaver in leavers):
            scene.require_gm("remove anyone but your own character")
        return leave(scene, leavers)

    return present(await rules.scenes.change(caller, rule, await draft_or_here(rules, caller, prepared)))


def leave(scene: Scene, leavers: Sequence[Combatant]) -> Report:
    lines = [say(leaver, " leaves the fight") for leaver in leavers]
    return Report(say(*each(leavers), " removed"), lines + scene.ruleset.clock.leave(scene.ctx, leavers), leavers)


def _edit(scene: Scene, edited: Sequence[Combatant], given: Particulars) -> Report:
    if (given.initiative, given.side, given.hidden) != (None, None, None):
        scene.require_gm("change initiative, side or hidden")
    if ordered := (given.auto, given.tactics) != (None, None):
        scene.require_gm("change auto or tactics")
    rewritten = given.stats is not None or given.traits is not None
    lines, details = [], []
    for combatant in edited:
        if (rewritten or given.controller) and combatant.player != scene.caller.user:
            scene.require_gm("change the sheet or controller of a combatant that is not your own")
        if rewritten:
            scene.require_sheet(combatant)
            before = combatant.model_copy(deep=True)
            scene.ruleset.edit_sheet(combatant, given.stats, given.traits)
            scene.ctx.effects += raises(scene.ruleset, combatant, given.stats)
            details += differences(scene.ruleset, before, combatant) + _described(scene.ruleset, combatant)
        was_hidden = combatant.hidden
        place(scene, combatant, given)
        lines += _news(combatant, given, was_hidden) + settle(scene.ctx, combatant)
    if given.initiative is not None:
        _split_groups(scene, edited)
        lines += [] if scene.encounter.status == "draft" else scene.ruleset.clock.reorder(scene.ctx, edited)
    played = Played(0) if given.auto and any(one in edited for one in due_to_act(scene.ctx)) else None
    report = Report(say(*each(edited), " edited"), details + _orders(edited, given) + lines, edited, played=played)
    closed = not all(map(scene.public.reads, edited))
    if given.tactics is not None or ((rewritten or ordered) and closed):
        return replace(report, secret=True, announcement=tuple(lines if closed else details + lines))
    return report


def _orders(combatants: Sequence[Combatant], given: Particulars) -> list[Line]:
    """What `auto` and `tactics` came to. They were all given the same."""
    lines = []
    if given.auto is not None:
        how = "the bot plays each turn" if given.auto else "played by hand"
        lines.append(say(*each(combatants), f": {how}", label="Auto"))
    if given.tactics is not None:
        lines.append(say(*each(combatants), f": {tactics_of(combatants[0]) or 'the usual'}", label="Tactics"))
    return lines


def place(scene: Scene, combatant: Combatant, given: Particulars) -> None:
    """Apply the particulars that are not on the sheet."""
    if given.side is not None:
        combatant.side = pick(given.side, _SIDES, "side")
    if given.initiative is not None:
        combatant.initiative = given.initiative
    if given.hidden is not None:
        combatant.hidden, combatant.fogged = given.hidden, False
    if given.away is not None:
        combatant.away = given.away
    if given.auto is not None:
        combatant.auto = given.auto
    if given.tactics is not None:
        combatant.prefers, combatant.flee_at = read_tactics(given.tactics)
    if given.controller is not None:
        # Naming its own player takes a character back, as naming yourself does a combatant that has none.
        owner = combatant.player or scene.caller.user
        combatant.controller = None if given.controller == owner else given.controller


def _news(combatant: Combatant, given: Particulars, was_hidden: bool) -> list[Line]:
    news = {
        " appears": was_hidden and not combatant.hidden,
        " is hidden from the players": given.hidden,
        " is in plain sight": given.hidden is False and not was_hidden,
        " is away: turns are skipped, though effects tick": given.away,
        " is back": given.away is False,
        f" now has initiative {given.initiative}": given.initiative is not None,
        f" is now on the {combatant.side} side": given.side,
        " has a stand-in" if combatant.controller else " has no stand-in": given.controller,
    }
    return [say(combatant, words) for words, applies in news.items() if applies]


def _split_groups(scene: Scene, moved: Sequence[Combatant]) -> None:
    """Those who get an initiative without the rest of their group take their turn alone from now on."""
    ids = {combatant.id for combatant in moved}
    left_behind = {combatant.group for combatant in scene.encounter.roster if combatant.id not in ids}
    for combatant in moved:
        if combatant.group in left_behind:
            combatant.group = None


def _described(ruleset: Ruleset, combatant: Combatant) -> list[Line]:
    sheet = [ruleset.stats.line(combatant), ", ".join(combatant.traits)]
    sheet += [f"{weapon.name} ({weapon.properties})" for weapon in combatant.arsenal]
    if ruleset.stats.counts_up(combatant):
        sheet.append("no hp given, so damage is counted up")
    return [say(combatant, f": {' · '.join(filter(None, sheet)) or 'no stats'}", label="Sheet")]


async def _sheet_for(rules: RulesService, scene: Scene, recruits: Recruits) -> tuple[Sheet, list[str]]:
    """A ready-made foe, a creature of the bestiary or a blank sheet, with the options written over it."""
    ruleset, name, notes = scene.ruleset, recruits.name.strip(), []
    keeper = scene.campaign_gm
    if recruits.save and not keeper:
        raise UserError("Only a GM of this campaign can save to its bestiary. Leave the save option out.")
    if name.lower().endswith(READY_MADE):
        preset = pick(name[: -len(READY_MADE)], ruleset.foes | ruleset.characters, "ready-made creature")
        sheet = from_preset(ruleset, preset)
    else:
        sheet = ruleset.new_sheet(name)
        async with rules.database.read() as tx:
            known = await bestiary.named(tx, scene.campaign, scene.encounter.game, [name] if keeper else [])
        if known:
            sheet, notes = known[fold(name)], ["From the bestiary"]
        elif recruits.is_bare:
            notes = [await _blank_note(rules, scene, sheet.name)]
        if twin := await namesake(rules, scene, name):
            notes.append(f"This is not the character {twin.name}, whom /init add brings in when given only the name")
    is_new = sheet.stats == ruleset.stats.defaults()
    ruleset.edit_sheet(sheet, recruits.particulars.stats, recruits.particulars.traits, new=is_new)
    if recruits.weapon is not None:
        arm_all(ruleset, sheet, recruits.weapon)
    return sheet, [*notes, *(["Saved to the bestiary"] if recruits.save else [])]


async def namesake(rules: RulesService, scene: Scene, name: str) -> Character | None:
    """The campaign's character of exactly this name."""
    async with rules.database.read() as tx:
        return await characters.named(tx, scene.campaign, name)


async def _blank_note(rules: RulesService, scene: Scene, name: str) -> str:
    """Say that a sheet is blank, and what its name may have meant."""
    meant = {preset: f"{preset}{READY_MADE}" for preset in scene.ruleset.foes | scene.ruleset.characters}
    if scene.campaign_gm:
        async with rules.database.read() as tx:
            meant |= {known: known for known in await bestiary.names(tx, scene.campaign, scene.encounter.game)}
            known = (await characters.names(tx, scene.campaign)).values()
            meant |= {character: character for character in known if fold(character) != fold(name)}
    near = nearest(name, meant) or next(iter(candidates(name, meant)), None)
    offer = "For the ready-made one, press" if fold(near or "") == fold(name) else f"Did you mean {near}? Press"
    hint = f" {offer} Undo, then use /init add name:{meant[near]}" if near else ""
    return f"{name} is a blank sheet, which /init edit can fill in.{hint}"


def _names(scene: Scene) -> list[str]:
    return [combatant.name for combatant in scene.encounter.combatants.values()]


def _group_name(encounter: Encounter, recruits: Recruits, sheet: Sheet) -> str | None:
    """The group to form or join. With yes, a second wave joins the first unless it has an initiative of its own."""
    word, score = fold(recruits.group or "no"), recruits.particulars.initiative
    if word in ("no", "false"):
        return None
    leads = {group_key(one.group): one for one in reversed(encounter.roster) if one.group}

    def joinable(name: str) -> bool:
        return group_key(name) not in leads or score in (None, leads[group_key(name)].initiative)

    if word in ("yes", "true"):
        plural = plural_name(sheet.name)
        name = next(filter(joinable, chain([plural], (f"{plural} (wave {wave})" for wave in count(2)))))
    else:
        name = new_name(recruits.group or "", "group name")
    if fold(name) == "party":
        raise UserError("party already means everyone on the players' side. Give the group another name.")
    return leads[group_key(name)].group if group_key(name) in leads else name
