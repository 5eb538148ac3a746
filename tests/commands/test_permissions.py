import pytest

GM_ONLY = [
    ("init add", {"name": "Rat"}),
    ("init remove", {"name": "Ghoul"}),
    ("init remove", {"name": "Tam"}),
    ("init edit", {"name": "Ghoul", "stats": "hp=1"}),
    ("init edit", {"name": "Tam", "stats": "pa=9"}),
    ("init edit", {"name": "Tam", "initiative": 30}),
    ("init edit", {"name": "Tam", "hidden": True}),
    ("init next", {}),
    ("init round", {}),
    ("encounter end", {}),
    ("encounter prepare", {"name": "Mine"}),
    ("encounter list", {}),
    ("attack", {"who": "Ghoul", "target": "Tam"}),
    ("attack", {"target": "Ghoul", "odds": True}),
    ("weapon add", {"who": "Ghoul", "name": "Twig", "properties": "1 weapon"}),
    ("weapon list", {"who": "Ghoul"}),
    ("rest", {"who": "Ghoul", "kind": "long"}),
]


async def test_a_player_cannot_run_the_fight(duel):
    before = await duel.gm.fight()
    for command, options in GM_ONLY:
        assert (await duel.ann(command, **options)).refused, command
    assert await duel.gm.fight() == before


async def test_a_player_may_harm_heal_and_afflict_anyone_in_sight(duel):
    bob = duel.bob
    await bob("damage", target="Ghoul", amount="2d6", faces=[4, 5])
    await bob("heal", target="Ghoul", amount="2")
    await bob("condition add", target="Ghoul", condition="fear")
    assert (await duel.gm.stat("Ghoul"), await bob.conditions("Ghoul")) == (73, ["afraid"])


async def test_only_whoever_is_up_ends_the_turn(duel):
    await duel.gm("init next")
    assert (await duel.bob("init next")).refused
    await duel.ann("init next")
    assert (await duel.ann("init next")).refused
    assert (await duel.gm.fight())["turn"] == "Ghoul"


async def test_whoever_starts_an_encounter_runs_it_and_gains_nothing_else(table):
    bob = table.bob
    await table.ann("character create", name="Tam", stats="hp=30")
    await table.gm("bestiary add", name="Wyrm", stats="hp=900")
    await bob("encounter start")
    await table.ann("init join")
    await bob("init add", name="Wyrm")
    assert "hp" not in (await bob.fight())["combatants"]["Wyrm"]["stats"]
    assert "Wyrm" not in await bob.complete("init add", "name")
    assert (await bob("init add", name="Rat", save=True)).refused
    assert (await bob("init edit", name="Tam", stats="hp=1")).refused
    assert (await bob("weapon add", who="Tam", name="Twig", properties="1 weapon")).refused
    assert (await bob("encounter prepare", name="Mine")).refused
    assert (await bob("encounter end")).public


async def test_open_numbers_show_everyone_the_defence_and_the_odds(duel):
    await duel.gm("campaign settings", open_numbers=True)
    hit = await duel.ann("attack", target="Ghoul", faces=[3, 3, 3, 2])
    assert "vs PD 15" in hit.public
    assert "69/80" in hit.public
    assert "Hit 99.5% (215/216)" in await duel.ann("attack", target="Ghoul", odds=True, faces=[])


@pytest.mark.parametrize("name", ["@everyone", "**x", "2*3*4", "<@1> [a](b)", "x') DROP TABLE journal --"])
async def test_a_name_stays_text(duel, name):
    await duel.gm("init add", name=name, stats="hp=5", side="party")
    hurt = await duel.gm("damage", target=name, amount="1")
    assert f"{name} takes 1" in hurt.public
    bodies = [request.json for request in duel.env.http_requests if isinstance(request.json, dict)]
    messages = [message for body in bodies if "embeds" in (message := body.get("data", body))]
    assert {tuple(message["allowed_mentions"]["parse"]) for message in messages} == {()}
