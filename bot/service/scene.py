"""An encounter as one caller finds it, and what they may do there."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.errors import UserError
from bot.game.changes import Change, Document
from bot.game.context import Context
from bot.game.encounter import MAX_COMBATANTS, Combatant, Encounter
from bot.game.facts import Fact, Line
from bot.game.names import fold, split_list
from bot.game.ruleset import Ruleset
from bot.game.view import Audience, View
from bot.service.caller import Caller
from bot.service.directory import is_gm
from bot.service.undoable import Record
from bot.store.campaigns import Campaign
from bot.store.characters import Character
from bot.store.database import Tx
from bot.store.encounters import Saved
from bot.store.journal import Entry, Highlight, Leaf
from bot.values import value

_CROWD = 50
_MOST_RANGES = 25
_RANGE_END = re.compile(r"[0-9] ?(-|to) ?[0-9]+$")


def distinct_names(typed: str | None) -> list[str]:
    """The items of a list of names, each once. Every one costs a search, and a range a longer one."""
    items = {fold(item): item for item in split_list(typed)}
    if len(items) > MAX_COMBATANTS or sum(bool(_RANGE_END.search(key)) for key in items) > _MOST_RANGES:
        raise UserError(f"A list holds at most {MAX_COMBATANTS} names, {_MOST_RANGES} of them ranges. Name a group.")
    return list(items.values())


@dataclass
class Scene:
    """A private copy of an encounter: changing it does nothing until the keeper commits it.

    `camped` are the characters of a scene between fights. `veiled` becomes true once the command has named
    someone hidden, which makes its reply private.
    """

    caller: Caller
    campaign: Campaign
    saved: Saved
    ruleset: Ruleset
    ctx: Context
    camped: Sequence[Character] = ()
    veiled: bool = False

    def __post_init__(self) -> None:
        self.ctx.sees = self.view.sees

    @property
    def encounter(self) -> Encounter:
        return self.ctx.encounter

    @property
    def crowded(self) -> bool:
        """Whether going through all of it for each combatant would hold up other commands."""
        return len(self.encounter.combatants) > _CROWD

    @property
    def campaign_gm(self) -> bool:
        return is_gm(self.campaign, self.caller)

    @property
    def gm(self) -> bool:
        """Whether the caller runs this scene: a GM of the campaign, or whoever started the encounter."""
        return self.saved.runner == self.caller.user or self.campaign_gm

    @property
    def view(self) -> View:
        """What the caller may know, as things stand now."""
        return self._view(Audience(self.caller.user, self.gm, self.campaign.open_numbers))

    @property
    def public(self) -> View:
        """What the whole channel may know, as things stand now."""
        return self._view(Audience(open_numbers=self.campaign.open_numbers))

    @property
    def omniscient(self) -> View:
        """Everything, for the journal."""
        return self._view(Audience(gm=True))

    def _view(self, audience: Audience) -> View:
        return View(self.encounter, self.ruleset, audience, self.ctx.commons)

    def require_gm(self, doing: str) -> None:
        if not self.gm:
            raise UserError(f"Only the GM can {doing}.")

    def require_running(self) -> None:
        if self.encounter.status != "running":
            raise UserError("That encounter is over, so its buttons no longer apply.")

    def require_turn(self, serial: int) -> None:
        """Refuse a button that belongs to another turn."""
        self.require_running()
        if self.encounter.serial != serial:
            raise UserError("That turn has passed, so nothing was done. Use the newest turn card.")

    def commands(self, combatant: Combatant) -> bool:
        return self.gm or combatant.answers_to(self.caller.user)

    def find(self, names: str) -> list[Combatant]:
        if (named := self.encounter.named(names)) and not named.hidden:
            return [named]
        return self._noted(self.view.find(", ".join(distinct_names(names))))

    def usual(self) -> list[Combatant]:
        """Who the caller means when they name nobody: for a GM whoever is up, else their own combatant."""
        up = [combatant for combatant in self.encounter.up if self.commands(combatant)]
        mine = [combatant for combatant in self.encounter.roster if combatant.answers_to(self.caller.user)]
        own = [combatant for combatant in mine if combatant.player == self.caller.user]
        return up or own[-1:] or mine[:1]

    def named_or_usual(self, who: str | None) -> list[Combatant]:
        if who is not None:
            return self.find(who)
        if usual := self.usual():
            return self._noted(usual)
        if self.gm:
            raise UserError("Nobody is up, so name someone in the who option.")
        raise UserError("You have nobody in this fight. Press Join on the tracker, or use /init join.")

    def actors(self, who: str | None) -> list[Combatant]:
        """Those named, or the usual, provided that the caller may act for them."""
        actors = self.named_or_usual(who)
        for actor in actors:
            if not self.commands(actor):
                raise UserError(f"{actor.name} is not yours to play. The GM can hand them over with /init edit.")
        return actors

    def require_sheet(self, combatant: Combatant) -> None:
        """Refuse to rewrite a character's sheet for anyone but its player and the campaign's GMs."""
        if combatant.character and combatant.player != self.caller.user and not self.campaign_gm:
            raise UserError(f"Only {combatant.name}'s player or a GM of the campaign can change that sheet.")

    def actions_left(self, combatant: Combatant) -> str:
        """`Ayla has 3 of 6 action points left`, while the combatant has a turn or phase to spend them in."""
        waiting = self.encounter.turn and combatant.id not in self.encounter.turn
        if not self.ctx.timed or waiting or combatant.id not in self.encounter.combatants:
            return ""
        left = self.ruleset.clock.actions_left(self.ctx, combatant)
        return left and f"{combatant.name} has {left}"

    def _noted(self, combatants: list[Combatant]) -> list[Combatant]:
        for combatant in combatants:
            self.veiled |= combatant.hidden
        return combatants


@dataclass(frozen=True)
class Played:
    """What the bot played, and its place in a `chain` of such turns. The `steps` are the first of its report's facts.

    With no more than a `chain` of 0, it lets those who play themselves have a turn that was handed to the GM.
    """

    chain: int
    actors: Sequence[str] = ()
    steps: Sequence[Sequence[Fact]] = ()


@value
class Report:
    """What a command did to a scene. `summary` names it in the journal, and must hold no secret numbers.

    A `secret` report is answered privately. The channel is told its `facts`, or its `announcement` if it has one;
    with an empty announcement, players never learn of it. `actors` get the buttons to carry on. `reverses` is the
    entry that an undo or redo takes back, and `also` writes more in the same transaction, and returns the records
    that an undo is to take back with it. An `aside`, such as a check, is passed over by undo unless it changed
    something. `highlights` are for a recap, beyond those that its facts show. What is done `on_card` is told in
    the turn's card, and has no reply of its own.

    A command may write on the scene directly, and is journalled as edits. One that is `by_rules` promises that it
    only applied effects, which spares the search for them: anything else that it wrote would be lost. An undo
    starts its effects from the `replayed` document.
    """

    summary: Line
    facts: Sequence[Fact]
    involved: Sequence[Combatant] = ()
    actors: Sequence[Combatant] = ()
    secret: bool = False
    announcement: Sequence[Fact] | None = None
    reverses: Entry | None = None
    also: Callable[[Tx], Awaitable[Sequence[Record] | None]] | None = None
    aside: bool = False
    by_rules: bool = False
    on_card: bool = False
    played: Played | None = None
    highlights: Sequence[Highlight] = ()
    replayed: Document | None = None

    def undoable(self, changes: Sequence[Change]) -> bool:
        """A miss or a needless heal counts too: an undo meant for it must not take back the action before."""
        return bool(changes) or not self.aside


Rule: TypeAlias = Callable[[Scene], Awaitable[Report]]


@value
class Committed:
    """A report that is committed. `hurt` are those whose health it changed, for better or worse."""

    scene: Scene
    report: Report
    changes: Sequence[Change]
    hurt: Sequence[Combatant]
    leaf: Leaf | None = None
