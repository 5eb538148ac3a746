"""A request for rolls as it is kept between taps, and the card that shows it."""

from typing import Literal

from pydantic import Field

from bot.embeds.asking import ask_card, rolled_line, waiting_line
from bot.errors import UserError
from bot.game.encounter import Combatant
from bot.game.stored import Stored
from bot.service.caller import Caller
from bot.service.reply import Button, Control, Menu, Message, Option
from bot.service.rules_service import RulesService
from bot.service.scene import Scene
from bot.service.secrets import Visibility
from bot.store import stash

MAX_ASKED = 25


class Someone(Stored):
    """A character, who is followed into and out of fights, or else a combatant of the request's encounter."""

    name: str
    character: int | None
    combatant: str


class Roller(Someone):
    """Once they have rolled, `whole` is the result as a GM may read it, and `told` as the channel may."""

    whole: list[str] = Field(default_factory=list)
    told: list[str] = Field(default_factory=list)


class Ask(Stored):
    """`title` is for the channel, and `whole_title` for the GM. `opposing` are the opponent's dice, once rolled."""

    campaign: int
    encounter: int
    action: Literal["check", "save"]
    subject: str
    title: str
    whole_title: str
    difficulty: int | None
    visibility: Visibility
    rollers: list[Roller]
    opponent: Someone | None
    opposing: list[tuple[int, int]] = Field(default_factory=list)

    @property
    def waiting(self) -> dict[int, Roller]:
        """Those who have yet to roll, by their place on the card."""
        return {place: roller for place, roller in enumerate(self.rollers) if not roller.whole}

    def find(self, scene: Scene, wanted: Someone) -> Combatant | None:
        if wanted.character:
            return next((one for one in scene.encounter.roster if one.character == wanted.character), None)
        here = scene.saved.running and scene.saved.id == self.encounter
        return scene.encounter.combatants.get(wanted.combatant) if here else None


async def recall(rules: RulesService, caller: Caller, stamp: int) -> tuple[Ask, int, str]:
    """The request, who made it, and the text that it is stored as."""
    async with rules.database.read() as tx:
        found = await stash.get(tx, stamp, caller.guild)
    if found is None:
        raise UserError("That request is no longer kept. The GM can make another with /ask.")
    return Ask.model_validate_json(found[1]), *found


def shown(ask: Ask, stamp: int) -> Message:
    """The card, as the channel sees it."""
    waiting = ask.waiting
    controls: list[Control] = [Button("Roll", "ask-roll", (stamp,), "primary")] if waiting else []
    if ask.visibility in ("gm", "blind"):
        controls.append(read_button(stamp))
    if len(waiting) > 1:
        options = [Option(roller.name, str(place)) for place, roller in waiting.items()]
        controls.append(Menu("Roll only for…", "ask-roll-for", (stamp,), options, most=len(options)))
    results = [_result(ask, roller) for roller in ask.rollers]
    return Message([ask_card(ask.title, results, ask.visibility, waiting=bool(waiting))], controls)


def read_button(stamp: int) -> Button:
    return Button("Read (GM)", "ask-read", (stamp,))


def _result(ask: Ask, roller: Roller) -> list[str]:
    if not roller.whole:
        return [waiting_line(roller.name)]
    return roller.told if ask.visibility == "public" and roller.told else [rolled_line(roller.name)]
