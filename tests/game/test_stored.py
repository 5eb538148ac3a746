import pickle

import pytest
from pydantic import ValidationError

from bot.game.encounter import Combatant, Encounter
from bot.game.sheet import Condition, Sheet
from bot.game.stored import UNKNOWN_KEY


@pytest.fixture
def fight():
    fight = Encounter(game="freeform")
    fight.add(Sheet(name="Orc", stats={"hp": 9}, conditions={"prone": Condition(name="prone")})).arm("Axe", "1d6")
    return fight


def test_a_copy_shares_its_parts_unless_it_is_deep(fight):
    orc = fight.named("Orc")
    shallow, deep = orc.model_copy(update={"name": "Twin"}), orc.model_copy(update={"lap": 2}, deep=True)
    orc.lose("hp", 3)
    orc.conditions["prone"].note = "in the mud"
    assert (orc.name, orc.lap, shallow.name, deep.lap) == ("Orc", 0, "Twin", 2)
    assert (shallow.current("hp"), shallow.conditions["prone"].note) == (6, "in the mud")
    assert (deep.current("hp"), deep.conditions["prone"].note) == (9, "")


def test_a_fight_comes_back_the_same_from_json_and_from_a_worker(fight):
    assert Encounter.model_validate_json(fight.model_dump_json()) == fight
    assert Encounter.model_validate(fight.model_dump(mode="json")) == fight
    assert pickle.loads(pickle.dumps(fight)) == fight


def test_an_unknown_key_or_field_is_an_error_at_any_depth(fight):
    document = fight.model_dump(mode="json")
    document["combatants"]["1"]["weapons"]["axe"]["edge"] = 1
    with pytest.raises(ValidationError) as raised:
        Encounter.model_validate(document)
    assert raised.value.errors()[0]["type"] in UNKNOWN_KEY
    with pytest.raises(AttributeError):
        Combatant(name="Orc").hiden = True
