"""What an action costs in items: one of each that it used up leaves the ledger, in the action's own transaction."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.applying import apply
from bot.game.effects import Disarm, Set
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.holding import lasts, take_one
from bot.game.names import fold, listed
from bot.game.sheet import Held
from bot.game.treasure import Goods, Holder
from bot.service.records.ledger import Books, post_in
from bot.service.scene import Report, Scene
from bot.service.undoable import Record
from bot.store.database import Tx
from bot.store.ledger import LedgerLine


def using_up(scene: Scene, report: Report, *, as_item: bool) -> Report:
    """The report of an action, with what it used up.

    That is anything used `as_item`, and otherwise an item that heals, is cast, or that its game consumes.
    """
    if not (as_item or any(actor.held for actor in report.actors)):
        return report
    consumed = {(one.who, fold(one.weapon)) for one in scene.ctx.effects if isinstance(one, Disarm)}
    wielded = {one.who: one.value for one in scene.ctx.effects if isinstance(one, Set) and one.field == "last_weapon"}
    spent, lines = list[tuple[Combatant, Held]](), list[Line]()
    for actor in report.actors:
        key = next((key for key in actor.held if (actor.id, key) in consumed), wielded.get(actor.id, ""))
        if item := actor.held.get(key):
            if (actor.id, key) in consumed or ((as_item or item.clauses.heals) and not lasts(item)):
                spent.append((actor, item))
                lines.append(say(actor, f"'s {item.item}: {item.count - 1 or 'none'} left"))
                take_one(actor, item)
        elif as_item and (weapon := actor.weapons.get(key)) and not lasts(weapon):
            lines += [*apply(scene.ctx, Disarm(actor.id, weapon.name)), say(actor, " has used it up")]

    if not lines:
        return report
    summary = say(spent[0][0], f" uses {spent[0][1].item}") if as_item and spent else report.summary

    def draw_up(current: Books) -> LedgerLine:
        moves = [
            Goods("item", 1, item.item, current.value_of(item.item)).out_of(Holder(actor.character or 0, actor.name))
            for actor, item in spent
        ]
        return LedgerLine(listed((f"{move.who} uses {move.item}" for move in moves), 3), moves)

    async def enter(tx: Tx) -> Sequence[Record]:
        return (await post_in(tx, scene.caller, scene.campaign, draw_up)).records

    return replace(report, summary=summary, facts=[*report.facts, *lines], also=enter if spent else None)
