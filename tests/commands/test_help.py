"""/help, whose examples are taken from its pages and given as commands."""

import re

import pytest

from bot.embeds.help import TOPICS, help_card
from bot.reference import commands_of, unconnected_bot
from bot.rulesets import games, ruleset
from tests.limits import check_message
from tests.table import Answer

PAGES = {topic.name: topic for topic in TOPICS}


def examples(embed):
    """Each command in a page's code spans, with its options."""
    for example in re.findall(r"`/([^`]+)`", embed.description):
        name, *parts = re.split(r" ([a-z_]+):", example)
        yield name, dict(zip(parts[::2], parts[1::2], strict=True))


async def give(person, name, options):
    """Give an example as Discord would, which sends numbers and booleans as such."""
    known = {option.display_name: option.type.name for option in commands_of(person.table.env.bot)[name].parameters}
    kinds = {"integer": int, "boolean": "True".__eq__}
    return await person(name, **{key: kinds.get(known[key], str)(value) for key, value in options.items()})


async def test_every_page_fits_and_names_only_real_commands_and_options():
    commands = {command.qualified_name: command for command in (await unconnected_bot()).tree.walk_commands()}
    for game in games().values():
        for topic in TOPICS:
            page = help_card(game, topic)
            check_message(None, [page], [])
            assert len(page) < 1400, f"{topic.name} is too long for a phone"
            for name, options in examples(page):
                assert name in commands, f"{topic.name} mentions /{name}"
                known = {option.display_name: option for option in getattr(commands[name], "parameters", ())}
                assert options.keys() <= known.keys(), f"{topic.name} misuses /{name}"
                required = {key for key, option in known.items() if option.required}
                assert not options or required <= options.keys(), f"{topic.name} leaves something out of /{name}"


@pytest.mark.parametrize("key", games())
async def test_the_first_fight_plays_as_written(table, key):
    gm, ann = table.gm, table.ann
    page = (await ann("help", game=key)).messages[0].embeds[0]
    assert len(page.description) < 600
    start, add, begin, attack, undo, end, *_ = examples(page)
    started = await give(gm, *start)
    assert "Bandit" in (await give(gm, *add)).public
    hero = next(iter(ruleset(key).characters))
    await ann.choose(await ann.press(started, "Join"), hero)
    assert "Attack" in (await give(gm, *begin)).public
    if (await gm.fight())["turn"] == "Bandit":
        await give(gm, *begin)
    assert f"{hero} attacks Bandit" in (await give(ann, *attack)).public
    assert not (await give(ann, *undo)).refused
    assert not (await give(gm, *end)).refused


@pytest.mark.parametrize("key", games())
async def test_the_games_own_examples_are_understood(table, key):
    gm, game = table.gm, ruleset(key)
    await gm("encounter start", game=key)
    await gm("init add", name="Bandit", stats=game.book.examples.stats)
    for topic in ("sheet", "weapons", "situations", "playing a turn"):
        for name, options in examples(help_card(game, PAGES[topic])):
            # An act may be a reaction, or need a turn of its own.
            if name != "act" and options and all(options.values()):
                answer = await give(gm, name, options)
                assert not answer.refused or "Do it anyway" in answer, (name, options, answer)
        if topic == "sheet":
            await gm("init join")


async def test_the_other_examples_work_one_after_another(table):
    gm, game = table.gm, ruleset("raiders3d6")
    await gm("encounter start")
    await gm("init add", name="Bandit", stats="hp=50")
    for topic in ("characters", "dice", "running a fight", "hordes and secrets", "campaign"):
        for name, options in examples(help_card(game, PAGES[topic])):
            if name == "init add" and "count" in options:
                await gm("encounter start")
                await gm("init join")
            if name == "encounter start":
                await gm("encounter end")
            # /bestiary is a family of commands, and /character edit alone opens a form.
            if name not in ("bestiary", "character edit") and all(options.values()):
                answer = await give(gm, name, options)
                assert not answer.refused, (name, options, answer)


async def test_topics_are_reached_by_menu_by_name_and_by_command(table):
    ann = table.ann
    await table.gm("encounter start", game="open00")
    first = await ann("help")
    assert not first.public
    assert "cmb=60" in first
    await table.restart()
    assert "flanking" in await ann.choose(first, "Situations")
    assert "Open00: topics" in await ann.press(await ann("help"), "Browse the rules")
    for typed, title in {"/roll": "Dice", "init add": "Running a fight", "charcters": "Characters"}.items():
        assert (await ann("help", topic=typed)).messages[0].embeds[0].title == title
    assert "/rules searches" in await ann("help", topic="zzzz")
    assert await ann.complete("help", "topic") == list(PAGES)
    assert await ann.complete("help", "topic", "loot") == ["campaign"]


async def test_it_works_in_a_dm(table):
    assert "Your first fight" in Answer(await table.ann.member.user.slash("help"))
