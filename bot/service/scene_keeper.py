"""Loading a scene, and changing it one command at a time."""

from dataclasses import replace
from weakref import WeakValueDictionary

from bot.dice import Dice, Die
from bot.errors import UserError
from bot.game.context import Context
from bot.game.encounter import MAX_COMBATANTS, Encounter
from bot.recent import Recent
from bot.service.caller import Caller
from bot.service.commit import Preview, commit
from bot.service.commons import with_commons
from bot.service.directory import FRESH_SECONDS, Directory
from bot.service.games import game_of
from bot.service.scene import Committed, Rule, Scene
from bot.service.shares import give_way, leave_seat, take_seat, turn, wait_no_more
from bot.service.sheet_links import camp_document
from bot.store import characters, encounters
from bot.store.characters import Character
from bot.store.database import Conflict, Database, Repeated
from bot.store.encounters import Saved
from bot.store.outages import Outage, OutageLock
from bot.values import value

_ATTEMPTS = 20
_COMBATANT_BYTES, _LARGE_BYTES = 1_000, 40_000
# The JSON of the fights in memory, and of the copies kept for the next command. Objects take several times that.
_RUNNING_BYTES, _SPARE_BYTES = 6_000_000, 1_000_000


class NoEncounter(UserError):
    def __init__(self) -> None:
        super().__init__("No encounter is running here. Begin one with /encounter start.")


@value
class Place:
    """Where a scene is. With only a `channel`, it is the fight running there.

    Otherwise it is an `encounter` by id, some characters `camped` between fights, or a `new` encounter of that game.
    """

    channel: int
    encounter: int | None = None
    camped: tuple[int, ...] = ()
    new: str | None = None

    def is_running(self, running: Saved | None) -> bool:
        """Whether this is whatever is `running` in the channel."""
        if self.encounter is None:
            return not self.camped and self.new is None
        return running is not None and running.id == self.encounter


class SceneKeeper:
    """Running fights stay in memory while they are played. The database's compare-and-swap has the last word."""

    def __init__(self, database: Database, directory: Directory, die: Die) -> None:
        self._database, self._directory, self._die = database, directory, die
        self._running: Recent[int, Saved | None] = Recent(_RUNNING_BYTES, FRESH_SECONDS)
        self._spares: Recent[int, tuple[Saved, Encounter]] = Recent(_SPARE_BYTES, FRESH_SECONDS)
        self._locks: WeakValueDictionary[int, OutageLock] = WeakValueDictionary()

    async def running(self, guild: int, channel: int) -> Saved | None:
        """The fight in a channel, from memory if it is there."""
        if (saved := self._running.get(channel, False)) is not False:
            return saved
        # While a change is under way, what the database has is not worth keeping, nor the change worth waiting for.
        if (lock := self._lock(channel)).locked():
            return await self._fetch(guild, Place(channel))
        async with lock:
            return await self._recall(guild, channel)

    async def glance(self, caller: Caller) -> Scene:
        """The channel's fight to read, as memory has it."""
        await take_seat()
        return await self._load(caller, Place(caller.channel), await self.running(caller.guild, caller.channel))

    async def look(self, caller: Caller, place: Place | None = None) -> Scene:
        """A scene to read, as the database has it now."""
        place = place or Place(caller.channel)
        await take_seat()
        return await self._load(caller, place, await self._fetch(caller.guild, place))

    async def change(
        self, caller: Caller, rule: Rule, place: Place | None = None, meanwhile: Preview | None = None
    ) -> Committed:
        """Run `rule` on the scene and commit what it did, or change nothing. It may be run again after a conflict."""
        place = place or Place(caller.channel)
        known = self._running.get(place.channel)
        if not (known and known.size < _LARGE_BYTES and place.is_running(known)):
            await take_seat()
        wait_no_more()
        async with self._lock(place.channel):
            if caller.once and await self._database.claimed(caller.once):
                raise Repeated
            for _ in range(_ATTEMPTS):
                remembered = await self._recall(caller.guild, place.channel)
                try:
                    return await self._attempt(caller, rule, place, remembered, meanwhile)
                except Conflict:
                    self.forget(place.channel)
                except (Outage, Repeated):
                    self.forget(place.channel)
                    raise
                except UserError:
                    # A refusal is final only if it was made on the true state, and not on this command's own effect.
                    if await self._database.claimed(caller.claim):
                        raise Repeated from None
                    stored = self._remember(place.channel, await self._fetch(caller.guild, Place(place.channel)))
                    if stored == remembered:
                        raise
            raise Conflict

    def hand_back(self, done: Committed) -> None:
        """Let the next command have this one's copy of the fight. Nothing of `done` may be used afterwards.

        One that was written on by hand is built again instead, which checks what was written.
        """
        saved = done.scene.saved
        if done.report.by_rules and saved.parts and saved.running:
            self._spares.put(saved.id, (saved, done.scene.encounter), saved.size)

    async def set_tracker(self, saved: Saved, message: int | None) -> None:
        async with self._lock(saved.channel):
            async with self._database.write(None) as tx:
                await encounters.set_tracker(tx, saved.id, message)
            self.forget(saved.channel)

    def forget(self, channel: int | None = None) -> None:
        """Drop a channel's fight from memory, or all of them, after writing to encounters by another way."""
        if channel is None:
            self._running.clear()
        else:
            self._running.pop(channel)

    async def _attempt(
        self, caller: Caller, rule: Rule, place: Place, running: Saved | None, meanwhile: Preview | None
    ) -> Committed:
        is_running = place.is_running(running)
        saved = running if is_running else await self._fetch(caller.guild, place)
        spare = self._spares.pop(saved.id) if saved else None
        scene = await self._load(caller, place, saved, spare[1] if spare and spare[0] is saved else None)
        await give_way()
        report = with_commons(scene, await rule(scene))
        await give_way()
        if scene.encounter.status == "running" and running is not None and not is_running:
            raise UserError("An encounter is already running here. Finish it with /encounter end, or use a thread.")
        try:
            done = await commit(self._database, scene, report, meanwhile)
        finally:
            if report.also or (report.reverses and report.reverses.detail.records):
                self._directory.packs.forget(caller.guild)
                if scene.campaign.commons.counters:
                    self._directory.forget(caller.guild)
        if is_running or scene.saved.running:
            self._remember(scene.saved.channel, scene.saved if scene.saved.running else None)
        return done

    def _remember(self, channel: int, saved: Saved | None) -> Saved | None:
        return self._running.put(channel, saved, _COMBATANT_BYTES + (saved.size if saved else 0))

    def _lock(self, channel: int) -> OutageLock:
        return self._locks.get(channel) or self._locks.setdefault(channel, OutageLock())

    async def _recall(self, guild: int, channel: int) -> Saved | None:
        if (saved := self._running.get(channel, False)) is not False:
            return saved
        return self._remember(channel, await self._fetch(guild, Place(channel)))

    async def _fetch(self, guild: int, place: Place) -> Saved | None:
        if place.camped or place.new:
            return None
        async with self._database.read(admitted=True) as tx:
            if place.encounter is None:
                saved = await encounters.running_in(tx, guild, place.channel)
            else:
                saved = await encounters.by_id(tx, guild, place.encounter)
        await turn()
        # An older document gains its missing defaults here, so that they are not taken for the next command's doing.
        return saved and replace(saved, document=Encounter.model_validate(saved.document).model_dump(mode="json"))

    async def _load(self, caller: Caller, place: Place, saved: Saved | None, spare: Encounter | None = None) -> Scene:
        # Only a large scene keeps its command's seat, so that few of them are in memory at once.
        if (saved.size if saved else len(place.camped) * _COMBATANT_BYTES) < _LARGE_BYTES:
            leave_seat()
        server = await self._directory.server(caller.guild)
        campaign = server.campaigns.get(saved.campaign) if saved else await self._directory.campaign(caller)
        if campaign is None or (saved is None and place.encounter):
            raise UserError("That encounter no longer exists.")
        camped: list[Character] = []
        if saved is None:
            saved = Saved(0, caller.guild, campaign.id, place.channel, runner=None, document={})
            if place.new:
                blank = Encounter(game=place.new, status="discarded").model_dump(mode="json")
                saved = replace(saved, document=blank)
            elif len(set(place.camped)) > MAX_COMBATANTS:
                raise UserError(f"One command reaches at most {MAX_COMBATANTS} characters. Name those that you mean.")
            elif place.camped:
                async with self._database.read() as tx:
                    found = await characters.with_sheets(tx, campaign, place.camped)
                saved, camped = replace(saved, document=camp_document(found)), [one for one, _ in found]
            else:
                raise NoEncounter
        await turn()
        encounter = spare or Encounter.model_validate(saved.document)
        game = game_of(campaign, encounter.game)
        await self._directory.packs.equip(campaign, game, encounter.combatants.values())
        ctx = Context(game, encounter, Dice(self._die), stamp=caller.stamp)
        if campaign.commons.counters:
            ctx.commons = campaign.commons.model_copy(deep=True)
        return Scene(caller, campaign, saved, game, ctx, camped)
