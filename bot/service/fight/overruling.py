"""Overruling a rule. A refused command is kept, to be given again over the objection: at once, or if a GM allows it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import TypeAlias, TypeVar

from discord import Embed
from pydantic import Field

from bot.embeds.rulings import request_card
from bot.embeds.text import Tone, notice
from bot.errors import Objection, UserError
from bot.game.stored import Stored
from bot.service.caller import Caller, Press
from bot.service.calls import Call, calling, gms_of
from bot.service.directory import is_gm
from bot.service.reply import Button, Message, Reply, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Report, Rule, Scene
from bot.store import stash
from bot.store.campaigns import Campaign
from bot.store.encounters import Saved

Turn: TypeAlias = tuple[int, int]
"""An encounter's id and its turn's serial. Between fights both are 0."""


class Overrulable(Stored):
    """A command that a rule may object to. A GM may have `allowed` its override, for that turn only."""

    override: bool = False
    allowed: Turn | None = None

    @property
    def typed_as(self) -> str:
        """The command as one would type it, for a GM to judge."""
        raise NotImplementedError

    @property
    def secret(self) -> bool:
        """Whether its caller asked for it to be kept from the channel."""
        return False

    def _with_options(self, head: str, **options: object) -> str:
        return " ".join([head, *(f"{name}:{value}" for name, value in options.items() if value not in (None, ""))])


C = TypeVar("C", bound=Overrulable)


class Request(Stored):
    """A player's wish to overrule an `objection`. `action` is the button that would have given the `command` again.

    A `discreet` one could give something away, so its card only says who asks. `answer` is what the allowed command
    told its player alone.
    """

    campaign: int
    turn: Turn
    objection: str
    discreet: bool
    player: str = ""
    action: str = ""
    command: str = ""
    typed_as: str = ""
    answer: list[dict[str, object]] = Field(default_factory=list)

    def card(self, outcome: str = "", tone: Tone = Tone.GREAT, *, whole: bool = False) -> Embed:
        details = (self.typed_as, self.objection) if whole or not self.discreet else None
        return request_card(self.player, details, outcome, tone)


class Plea(Objection):
    """An objection that the caller would overrule, and may not without a GM."""

    def __init__(self, request: Request, gms: Call) -> None:
        super().__init__(request.objection)
        self.request, self.gms = request, gms


def overrulable(command: Overrulable, rule: Rule) -> Rule:
    """The rule, with the command's override in force if its caller has the right."""

    async def judged(scene: Scene) -> Report:
        if _may_overrule(scene.campaign, scene.saved, scene.caller, command):
            scene.ctx.override = True
            return await rule(scene)
        public, user = scene.public, scene.caller.user
        # Whoever plays a hidden or closed foe knows more than the channel, and so may their command and its objection.
        discreet = any(one.answers_to(user) and not public.reads(one) for one in scene.encounter.combatants.values())
        with _hearing(scene.campaign, scene.saved, scene.caller, command, discreet=discreet) as scene.ctx.override:
            return await rule(scene)

    return judged if command.override else rule


@asynccontextmanager
async def overriding(rules: RulesService, caller: Caller, command: Overrulable) -> AsyncIterator[bool]:
    """For a command that needs no scene: whether its override is in force."""
    campaign, running = await rules.directory.campaign(caller), await rules.scenes.running(caller.guild, caller.channel)
    with _hearing(campaign, running, caller, command, discreet=False) as override:
        yield override


async def objected(
    rules: RulesService, caller: Caller, objection: Objection, action: str, command: C, *remedies: Button
) -> Reply:
    """The objection, with a button whose handler is registered as `action`. `remedies` get the same arguments.

    If the caller has insisted already, and needs a GM's say, it is a request instead.
    """
    if isinstance(objection, Plea):
        return await _requested(rules, caller, objection, action, command)
    async with rules.database.write(None) as tx:
        await stash.put(tx, caller.stamp, caller.guild, caller.user, command.model_dump_json())
    anyway = Button("Do it anyway", action, (caller.stamp, caller.once or f"anyway-{caller.stamp}"), "danger")
    return tell(notice(str(objection), Tone.BAD), *(replace(one, args=anyway.args) for one in remedies), anyway)


async def insisted(rules: RulesService, caller: Caller, press: Press, kind: type[C]) -> tuple[Caller, C]:
    """The kept command with its override set, and the caller, who can give it only once."""
    async with rules.database.read() as tx:
        found = await stash.get(tx, press.number(0), caller.guild)
    if found is None or found[0] != caller.user:
        raise UserError("That button no longer applies. Give the command again.")
    command = kind.model_validate_json(found[1]).model_copy(update={"override": True})
    return replace(caller, once=press.args[1]), command


def turn_of(saved: Saved | None) -> Turn:
    return (saved.id, saved.document["serial"]) if saved and saved.running else (0, 0)


def _may_overrule(campaign: Campaign, saved: Saved | None, caller: Caller, command: Overrulable) -> bool:
    if command.allowed is not None:
        if command.allowed != turn_of(saved):
            raise UserError("The turn has passed.")
        return True
    runs_it = saved is not None and caller.user == saved.runner
    return runs_it or campaign.overrides == "anyone" or is_gm(campaign, caller)


@contextmanager
def _hearing(
    campaign: Campaign, saved: Saved | None, caller: Caller, command: Overrulable, *, discreet: bool
) -> Iterator[bool]:
    """Yield whether the override is in force. If it is wanted and not, an objection becomes a `Plea`."""
    runner, turn = saved.runner if saved else None, turn_of(saved)
    may = _may_overrule(campaign, saved, caller, command)
    try:
        yield command.override and may
    except Objection as objection:
        if may or not command.override:
            raise
        request = Request(
            campaign=campaign.id, turn=turn, objection=str(objection), discreet=discreet or command.secret
        )
        raise Plea(request, gms_of(campaign, runner, "your say, please.")) from None


async def _requested(rules: RulesService, caller: Caller, plea: Plea, action: str, command: Overrulable) -> Reply:
    """It uses up the caller's claim, so a double tap asks once."""
    request = plea.request
    request.player, request.action = caller.name, action
    request.command, request.typed_as = command.model_dump_json(), command.typed_as
    async with rules.database.write(caller.claim) as tx:
        await stash.put(tx, caller.stamp, caller.guild, caller.user, request.model_dump_json())
    buttons = [Button("Allow", "allow", (caller.stamp,), "success"), Button("Deny", "deny", (caller.stamp,), "danger")]
    buttons += [Button("Read (GM)", "request-read", (caller.stamp,))] * request.discreet
    public = calling(Message([request.card()], buttons), plea.gms)
    private = tell("The GM has been asked. Nothing happens until they allow it.").private
    return Reply(public, private if caller.once or request.discreet else None, replace=True)
