"""Starting, preparing, showing and ending encounters."""

import json
from dataclasses import replace
from typing import Any

from bot.embeds.counters import counters_of
from bot.embeds.sheets import status_card
from bot.embeds.story import story
from bot.embeds.text import bold, card, plural
from bot.embeds.tracker import roll_call, summary, tracker
from bot.errors import UserError
from bot.game.autoplay import tactics_of
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import say
from bot.game.names import fold, new_title, pick_whole
from bot.game.sheet import Counted
from bot.game.view import Audience, View
from bot.service.caller import Caller, Press
from bot.service.cards import drawing
from bot.service.cards.buttons import next_button
from bot.service.cards.log import Log
from bot.service.games import game_of
from bot.service.maps.pictures import pictured
from bot.service.presenting import present, trackers_of, undo_button
from bot.service.reply import Button, Card, Control, File, Message, Page, Reply, Tracked, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Report, Scene
from bot.service.scene_keeper import Place
from bot.service.shares import in_thread
from bot.service.whereabouts import draft_or_here, drafts, locate
from bot.store import encounters
from bot.store.encounters import Saved

EXPORT_FORMAT = 1
MAX_DRAFTS = 50
_PAGE = 20


async def start(rules: RulesService, caller: Caller, name: str | None, game: str | None, prepared: str | None) -> Reply:
    """Begin an encounter, empty or from a draft. The draft is kept, and its name stays the GM's secret."""
    key = await _game_key(rules, caller, game)
    draft = Encounter(game=key)
    if prepared is not None:
        kept = await rules.scenes.look(caller, await draft_or_here(rules, caller, prepared))
        draft = Encounter.model_validate(kept.saved.document)
        if game and draft.game != key:
            raise UserError(
                f"That draft is for {(await rules.game(caller, draft.game)).book.title}. Leave the game option out."
            )

    async def rule(scene: Scene) -> Report:
        scene.saved = replace(scene.saved, runner=caller.user)
        title = "" if name is None else new_title(name)
        encounter = scene.ctx.encounter = draft.model_copy(deep=True, update={"status": "running", "name": title})
        return Report(say("The encounter starts"), scene.ruleset.clock.enter(scene.ctx, encounter.roster))

    done = await rules.scenes.change(caller, rule, Place(caller.channel, new=draft.game))
    scene = done.scene
    buttons = [Button("Join", "join", (scene.saved.id,), "primary"), next_button(scene), undo_button(scene)]
    lines = ["Players: press **Join**.", "GM: add foes with `/init add`, then begin."]
    call = card(f"{scene.encounter.name or 'An encounter'} starts", lines, footer=scene.ruleset.book.title)
    rolled = story(scene.public, done.report.facts, most=3000)
    public = Message([call, *([rolled] if rolled else [])], buttons)
    private = _page(scene, 0, playing=False).private if prepared else None
    return Reply(public, private, trackers=trackers_of(done))


async def prepare(rules: RulesService, caller: Caller, name: str, game: str | None) -> Reply:
    kept, title = await drafts(rules, caller), new_title(name)
    if fold(title) in map(fold, kept):
        raise UserError(f"{title} is already prepared. Add to it with /init add, or drop it with /encounter discard.")
    if len(kept) >= MAX_DRAFTS:
        raise UserError(f"A campaign keeps at most {MAX_DRAFTS} drafts. Drop one with /encounter discard.")

    async def rule(scene: Scene) -> Report:
        scene.encounter.name, scene.encounter.status = title, "draft"
        advice = f"Fill it with /init add prepared:{title}, and play it with /encounter start prepared:{title}"
        return Report(
            say(f"{title} prepared"), [say(f"{title} is a draft for {scene.ruleset.book.title}"), say(advice)]
        )

    key = await _game_key(rules, caller, game)
    return present(await rules.scenes.change(caller, rule, Place(caller.channel, new=key)))


async def discard(rules: RulesService, caller: Caller, prepared: str) -> Reply:
    pick_whole(prepared, await drafts(rules, caller), "prepared encounter")

    async def rule(scene: Scene) -> Report:
        scene.encounter.status = "discarded"
        gone = say(f"The draft {scene.encounter.name} is discarded")
        return Report(gone, [gone], secret=True, announcement=())

    return present(await rules.scenes.change(caller, rule, await draft_or_here(rules, caller, prepared)))


async def listing(rules: RulesService, caller: Caller) -> Reply:
    """The campaign's running fights and drafts, for a GM."""
    campaign, kept = await rules.directory.campaign(caller), await drafts(rules, caller)
    async with rules.database.read() as tx:
        running = await encounters.with_status(tx, campaign, "running")
    lines = [f"{_titled(saved)}, round {saved.document['round']} in <#{saved.channel}>" for saved in running]
    lines += [f"{_titled(saved)}, prepared" for saved in kept.values()]
    return tell(card("Encounters", lines or ["None. `/encounter start` begins one; `/encounter prepare` drafts one."]))


async def show(rules: RulesService, caller: Caller, prepared: str | None) -> Reply:
    """The order as the caller may know it. It also puts back a tracker that has gone missing."""
    scene = await rules.scenes.look(caller, await draft_or_here(rules, caller, prepared))
    tracked = Tracked(caller.guild, caller.channel, scene.saved.id)
    return replace(_page(scene, 0), trackers=(tracked,) if scene.saved.running else ())


async def show_page(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """The tracker's own button, and the buttons between pages."""
    scene = await rules.scenes.look(caller, Place(caller.channel, encounter=press.number(0)))
    if scene.encounter.status in ("draft", "discarded"):
        scene.require_gm("read a prepared encounter")
    paging = len(press.args) > 1
    return replace(_page(scene, press.number(1) if paging else 0), replace=paging)


async def status(rules: RulesService, caller: Caller, who: str | None) -> Reply:
    """One combatant's sheet, or the state of several. A GM with nobody up gets the whole fight."""
    try:
        scene = await rules.scenes.look(caller, await locate(rules, caller, who))
    except UserError:
        if who is not None or not await rules.scenes.running(caller.guild, caller.channel):
            raise
        return await show(rules, caller, None)
    first, *others = scene.named_or_usual(who)
    if others:
        return tell(
            roll_call(
                scene.view, [first, *others][:_PAGE], "/encounter show lists the rest." if others[_PAGE - 1 :] else None
            )
        )
    return tell(status_card(scene.view, first, scene.actions_left(first)))


async def end(rules: RulesService, caller: Caller, press: Press | None = None) -> Reply:
    async def rule(scene: Scene) -> Report:
        scene.require_running()
        scene.require_gm("end the encounter")
        return await _close(scene)

    done = await rules.scenes.change(caller, rule, Place(caller.channel, press.number(0) if press else None))
    scene = done.scene
    buttons = [Button("Award XP", "xp", (scene.saved.id,), "primary"), Button("Loot", "loot", (scene.saved.id,))]
    buttons += [Button(f"{kind.title()} rest", "rest", (scene.saved.id, kind)) for kind in scene.ruleset.book.rests]
    buttons.append(Button("Reopen", "undo", (caller.stamp,)))
    return Reply(
        Message([summary(scene.public)], buttons),
        trackers=trackers_of(done),
        cards=(Card(scene.saved.id, scene.encounter.serial),),
    )


async def abandon(rules: RulesService, guild: int, channel: int) -> None:
    """End the fight of a channel that has been deleted, so that its characters are free again."""
    if saved := await rules.scenes.running(guild, channel):
        runner = Caller(saved.runner or 0, "", guild, channel, stamp=channel, once=f"abandon-{saved.id}")
        await rules.scenes.change(runner, _close)


async def export(rules: RulesService, caller: Caller) -> Reply:
    """The encounter as the caller may know it, as JSON."""
    # The largest fight takes too long for the event loop.
    text = await in_thread(_as_json, (await rules.scenes.look(caller)).view)
    return tell("The encounter as you can see it.", files=[File("encounter.json", text)])


def _as_json(view: View) -> bytes:
    encounter = view.encounter
    document = {
        "format": EXPORT_FORMAT,
        "game": encounter.game,
        "name": encounter.name,
        "round": encounter.round,
        "stage": view.ruleset.clock.stage(encounter) if encounter.round else "",
        "turn": view.up[0].name if view.up else None,
        "combatants": [_exported(view, combatant) for combatant in view.order],
        "counters": _counted(view.commons or Counted()),
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


async def tracker_of(rules: RulesService, tracked: Tracked) -> tuple[Saved, Message] | None:
    """An encounter as it stands, and what its tracker should say. None if it no longer exists."""
    saved = await rules.scenes.running(tracked.guild, tracked.channel)
    if saved is None or saved.id != tracked.encounter:
        async with rules.database.read() as tx:
            saved = await encounters.by_id(tx, tracked.guild, tracked.encounter)
    campaign = (await rules.directory.server(tracked.guild)).campaigns.get(saved.campaign) if saved else None
    if saved is None or campaign is None:
        return None
    encounter = Encounter.model_validate(saved.document)
    audience = Audience(open_numbers=campaign.open_numbers)
    view = View(encounter, game_of(campaign, encounter.game), audience, campaign.commons)
    buttons = [Button("Join", "join", (saved.id,), "primary"), Button("My view", "show", (saved.id,))]
    message = Message(tracker(view), buttons if saved.running else [])
    return saved, await pictured(rules, campaign.id, view, message)


async def _game_key(rules: RulesService, caller: Caller, named: str | None) -> str:
    """A new encounter plays the game named or the campaign's, whatever is running here."""
    campaign = await rules.directory.campaign(caller)
    return campaign.games.find(named).book.key if named else campaign.game


async def _close(scene: Scene) -> Report:
    scene.encounter.status = "ended"
    return Report(say("The encounter ends"), [])


def _page(scene: Scene, number: int, *, playing: bool = True) -> Reply:
    """A page of the order. With `playing`, whoever may play the turn gets its buttons too."""
    view = scene.view
    page = Page.of(view.order, number, _PAGE)
    controls: list[Control] = [*page.buttons("show", scene.saved.id)]
    if playing and scene.saved.running and (scene.gm or any(map(scene.commands, view.up))):
        controls += drawing.live(scene, view, Log()).controls if scene.ctx.timed else [next_button(scene)]
    return tell(roll_call(view, page.items, page.footer), *controls)


def _titled(saved: Saved) -> str:
    document = saved.document
    size = plural(len(document["combatants"]), "combatant")
    return f"{bold(document['name'] or 'Encounter')}: {document['game']}, {size}"


def _counted(holder: Counted) -> list[dict[str, Any]]:
    return [{"name": one.name, "value": holder.left(one), "max": one.max} for one in counters_of(holder)]


def _exported(view: View, combatant: Combatant) -> dict[str, Any]:
    conditions = [
        {"name": name, "value": held.value, "ends": held.expiry and held.expiry.model_dump(include={"at", "left"})}
        for name, held in sorted(combatant.conditions.items())
    ]
    exported = combatant.model_dump(mode="json", include={"name", "side", "initiative", "away", "at"})
    exported |= {
        "group": view.group_of(combatant),
        "health": view.health(combatant).term or view.health(combatant).word,
        "stats": {},
        "conditions": conditions,
        "counters": _counted(combatant) if view.reads(combatant) else [],
        "temp_hp": combatant.temp_hp if view.reads(combatant) else None,
    }
    if view.reads(combatant):
        weapons = [weapon.model_dump(exclude={"position"}) for weapon in combatant.arsenal]
        stats = {"temp_hp": combatant.temp_hp} | view.ruleset.stats.readout(combatant)
        exported |= {"stats": stats, "traits": combatant.traits, "weapons": weapons}
    secrets = {"hidden": combatant.hidden, "auto": combatant.auto, "tactics": tactics_of(combatant)}
    return exported | (secrets if view.audience.gm else {})
