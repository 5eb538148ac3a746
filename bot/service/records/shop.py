"""The campaign's shop: what a GM stocks, and buying and selling it."""

from collections.abc import Callable
from dataclasses import replace

from bot.embeds.treasure import shop_card, stocked_card, ware_text
from bot.errors import UserError
from bot.game.names import new_name, pick_thing
from bot.game.treasure import MAX_HELD, PARTY, Goods, Holder, Item, amount_of, held_by
from bot.service.caller import Caller, Press, Typing
from bot.service.directory import is_gm, require_gm
from bot.service.records import catalogue
from bot.service.records.ledger import Books, books, campaign_of, post, receipt
from bot.service.reply import MAX_OPTIONS, Button, Control, Menu, Message, Option, Page, Reply, announce
from bot.service.rules_service import RulesService
from bot.service.suggestions import one_of
from bot.service.undoable import remember, undo_button
from bot.store import campaigns, items
from bot.store.campaigns import Campaign
from bot.store.ledger import LedgerLine

_PAGE = 15


async def stock(
    rules: RulesService, caller: Caller, name: str, price: int, quantity: int | None, properties: str | None
) -> Reply:
    """Put an item on sale, or change its price and stock. Without a quantity it never runs out."""
    campaign, name = await rules.directory.campaign_run_by(caller, "stock the shop"), new_name(name, "item's name")
    line = None if properties is None else catalogue.read_properties(await rules.game(caller), properties)
    async with rules.directory.change(caller.guild, caller.claim) as tx:
        await campaigns.lock(tx, campaign.guild)
        old = (await Books.read(tx, campaign)).item(name)
        new = Item(name=old.name, properties=old.properties if line is None else line, price=price, stock=quantity)
        await remember(tx, caller, campaign, f"The shop stocks {new.name}", await catalogue.file(tx, campaign, new))
    return announce(stocked_card(new, old), _shop_button(campaign), undo_button(caller))


async def remove(rules: RulesService, caller: Caller, name: str) -> Reply:
    """Take an item off sale. Those who hold one keep it, with its properties."""
    campaign = await rules.directory.campaign_run_by(caller, "take things out of the shop")
    async with rules.database.write(caller.claim) as tx:
        await campaigns.lock(tx, campaign.guild)
        old = _ware(await items.of_campaign(tx, campaign), name)
        summary = f"The shop no longer sells {old.name}"
        record = await catalogue.file(tx, campaign, Item(name=old.name, properties=old.properties))
        await remember(tx, caller, campaign, summary, record)
    return announce(f"{summary}.", undo_button(caller))


async def listing(rules: RulesService, caller: Caller) -> Reply:
    return Reply(private=await _counter(rules, caller, await rules.directory.campaign(caller), 0))


async def turn_page(rules: RulesService, caller: Caller, press: Press) -> Reply:
    campaign = await campaign_of(rules, caller, press)
    return Reply(private=await _counter(rules, caller, campaign, press.number(1)), replace=True)


async def display(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """Post the shop in the channel, for anyone to buy from."""
    campaign = await campaign_of(rules, caller, press)
    require_gm(campaign, caller, "show the shop to the table")
    page = Page.of(list(_wares((await books(rules, campaign)).items).values()), press.number(1), _PAGE)
    embed = shop_card(page.items, None, campaign.sell_percent, page.footer)
    return announce(embed, *_buy_menu(campaign, page), _shop_button(campaign))


async def buy(rules: RulesService, caller: Caller, name: str, quantity: int | None, who: str | None) -> Reply:
    campaign = await rules.directory.campaign(caller)
    return await _trade(rules, caller, campaign, who, lambda current, buyer: _buying(current, buyer, name, quantity))


async def sell(rules: RulesService, caller: Caller, name: str, quantity: int | None, who: str | None) -> Reply:
    campaign = await rules.directory.campaign(caller)
    return await _trade(
        rules, caller, campaign, who, lambda current, seller: _selling(current, campaign, seller, name, quantity)
    )


async def chosen(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """One item from the Buy or the Sell menu, whose value holds the price that it showed."""
    campaign, (shown, _, name) = await campaign_of(rules, caller, press), press.values[0].partition(" ")

    def draw_up(current: Books, holder: Holder) -> LedgerLine:
        buying = press.args[2] == "buy"
        line = _buying(current, holder, name, 1) if buying else _selling(current, campaign, holder, name, 1)
        if (price := sum(abs(move.amount) for move in line.moves if move.asset == "gold")) != int(shown):
            raise UserError(f"The price of {name} is now {price:,} gp, so nothing was done. Open /shop list again.")
        return line

    reply = await _trade(rules, caller, campaign, None, draw_up)
    return replace(reply, private=await _counter(rules, caller, campaign, press.number(1)), replace=True)


async def suggest_wares(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    campaign = await rules.directory.campaign(caller)
    async with rules.database.read() as tx:
        wares = _wares(await items.of_campaign(tx, campaign))
    return [Option(f"{one.value}: {ware_text(wares[one.value])}", one.value) for one in one_of(typing, wares)]


async def suggest_sellable(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    campaign = await rules.directory.campaign(caller)
    current = await books(rules, campaign)
    held = held_by(current.holdings, _customer(current, campaign, caller, typing.option("who")).id, "item")
    return one_of(typing, (goods.item for goods in held if _worth(current, goods)))


async def _trade(
    rules: RulesService,
    caller: Caller,
    campaign: Campaign,
    who: str | None,
    draw_up: Callable[[Books, Holder], LedgerLine],
) -> Reply:
    entered = await post(rules, caller, campaign, lambda now: draw_up(now, _customer(now, campaign, caller, who)))
    return receipt(caller, campaign, entered, (), _shop_button(campaign))


def _buying(current: Books, buyer: Holder, name: str, quantity: int | None) -> LedgerLine:
    ware, quantity = _ware(current.items, name), quantity or 1
    cost, gold = (ware.price or 0) * quantity, amount_of(current.holdings, buyer.id, "gold")
    goods = Goods("item", quantity, ware.name, current.value_of(ware.name) or ware.price or 0)
    if ware.stock is not None and ware.stock < quantity:
        left = f"The shop has only {ware.stock:,} of {ware.name} left" if ware.stock else f"{ware.name} is sold out"
        raise UserError(f"{left}. A GM can add more with /shop stock.")
    if cost > gold:
        purse = amount_of(current.holdings, PARTY.id, "gold")
        advice = " A GM can share out the party's purse with /loot split." if purse and buyer != PARTY else ""
        raise UserError(f"{goods} costs {cost:,} gp, and {buyer.name} has only {gold:,} gp.{advice}")
    paid = [Goods("gold", cost).out_of(buyer)] if cost else []
    return LedgerLine(f"{buyer.name} buys {goods} for {cost:,} gp", [*paid, goods.to(buyer).through_shop])


def _selling(current: Books, campaign: Campaign, seller: Holder, name: str, quantity: int | None) -> LedgerLine:
    goods = replace(current.held(seller, name), amount=quantity or 1)
    if not (worth := _worth(current, goods)):
        raise UserError(f"{goods.item} has no price. A GM can give it one with /shop stock; /loot spend drops it.")
    paid = min(worth * goods.amount * campaign.sell_percent // 100, MAX_HELD)
    moves = [goods.out_of(seller).through_shop, *([Goods("gold", paid).to(seller)] if paid else [])]
    return LedgerLine(f"{seller.name} sells {goods} for {paid:,} gp", moves)


def _worth(current: Books, goods: Goods) -> int:
    """The shop's price for one, or else its value as loot."""
    price = current.item(goods.item).price
    return goods.value or current.value_of(goods.item) if price is None else price


def _customer(current: Books, campaign: Campaign, caller: Caller, who: str | None) -> Holder:
    """As whoever pays for anything else, except that a GM with a character in the party shops as that character."""
    mine = (Holder(one.id, one.name) for one in current.everyone if one.player == caller.user and not one.npc)
    if who is None and (own := next(mine, None)):
        return own
    if who is None and not (is_gm(campaign, caller) or any(one.player == caller.user for one in current.everyone)):
        raise UserError("You have no character in this campaign. Make one with /character create.")
    return current.payer(campaign, caller, who)


def _wares(known: dict[str, Item]) -> dict[str, Item]:
    return {item.name: item for item in known.values() if item.price is not None}


def _ware(known: dict[str, Item], name: str) -> Item:
    if not (wares := _wares(known)):
        raise UserError("The shop is empty. A GM fills it with /shop stock.")
    return pick_thing(name, wares, "item in the shop")


async def _counter(rules: RulesService, caller: Caller, campaign: Campaign, number: int) -> Message:
    """A page of the shop, with the caller's gold and their menus."""
    current = await books(rules, campaign)
    page = Page.of(list(_wares(current.items).values()), number, _PAGE)
    controls: list[Control] = [*page.buttons("shop", campaign.id)]
    gm, purse = is_gm(campaign, caller), None
    if gm or any(one.player == caller.user for one in current.everyone):
        customer = _customer(current, campaign, caller, None)
        purse = (customer.name, amount_of(current.holdings, customer.id, "gold"))
        controls += [*_buy_menu(campaign, page), *_sell_menu(current, campaign, customer, page.number)]
    if gm and page.items:
        controls.append(Button("Show the table", "shop-show", (campaign.id, page.number)))
    return Message([shop_card(page.items, purse, campaign.sell_percent, page.footer)], controls)


def _buy_menu(campaign: Campaign, page: Page[Item]) -> list[Menu]:
    options = [Option(one.name, f"{one.price} {one.name}", ware_text(one)) for one in page.items if one.stock != 0]
    return [Menu("Buy one", "shop-trade", (campaign.id, page.number, "buy"), options)] if options else []


def _sell_menu(current: Books, campaign: Campaign, seller: Holder, page: int) -> list[Menu]:
    options: list[Option] = []
    for goods in held_by(current.holdings, seller.id, "item"):
        if len(options) < MAX_OPTIONS and (paid := _worth(current, goods) * campaign.sell_percent // 100):
            options.append(
                Option(f"Sell {goods.item}", f"{paid} {goods.item}", f"{paid:,} gp · you have {goods.amount:,}")
            )
    return [Menu("Sell one", "shop-trade", (campaign.id, page, "sell"), options)] if options else []


def _shop_button(campaign: Campaign) -> Button:
    return Button("Shop", "shop", (campaign.id, 0), "primary")
