import json

from bot.game.encounter import Encounter
from bot.game.sheet import Sheet
from bot.store.dumps import dump


def test_a_dump_is_the_models_own_and_shares_only_those_who_are_unchanged():
    encounter = Encounter(game="freeform", name='The "}" crypt')
    assert json.loads(dump(encounter, {}).text) == encounter.model_dump(mode="json")
    hurt, spared = (encounter.add(Sheet(name=name, stats={"hp": 9})) for name in ('Zoë "}', "Orc"))
    before = dump(encounter, {})
    hurt.lose("hp", 4)
    after, whole = dump(encounter, before.parts), encounter.model_dump(mode="json")
    assert json.loads(after.text) == whole
    assert list(after.document.items()) == list(whole.items())
    assert after.document["combatants"][spared.id] is before.document["combatants"][spared.id]
    assert before.document["combatants"][hurt.id]["lost"] == {}
    assert len(after.parts) == 2


def test_only_those_who_were_touched_or_are_new_are_looked_at():
    encounter = Encounter(game="freeform")
    touched, passed_over, gone = (encounter.add(Sheet(name=name)) for name in "ABC")
    before = dump(encounter, {})
    touched.temp_hp = passed_over.temp_hp = 3
    del encounter.combatants[gone.id]
    encounter.add(Sheet(name="D"))
    combatants = json.loads(dump(encounter, before.parts, {touched.id}).text)["combatants"]
    assert {one["name"]: one["temp_hp"] for one in combatants.values()} == {"A": 3, "B": 0, "D": 0}
