"""A slug that the code or the combat data names, and that the rules lack, fails as it loads."""

import json
import runpy
from pathlib import Path

import pytest

from campaigns.rules import rulebook
from campaigns.rules.combat.slugs import check_combat_slugs

RULES_FOLDER = Path(rulebook.__file__).parent


def without(table, slug):
    return {key: entry for key, entry in table.items() if key != slug}


def load(module, monkeypatch, **tables):
    rules = rulebook.shipped_rules().model_copy(update=tables)
    monkeypatch.setattr(rulebook, "shipped_rules", lambda: rules)
    runpy.run_path(str(RULES_FOLDER / module))


@pytest.mark.parametrize(
    ("module", "table", "slug"),
    [
        ("used_up_gear.py", "conditions", "addicted"),
        ("used_up_gear.py", "goods", "crimson-shade"),
        ("carrying.py", "goods", "caltrops"),
        ("magic.py", "skills", "warrior-wizard"),
        ("combat/slugs.py", "traits", "animal"),
    ],
)
def test_removing_an_entry_stops_the_module_that_names_it(monkeypatch, module, table, slug):
    entries = without(getattr(rulebook.shipped_rules(), table), slug)
    with pytest.raises(ValueError, match=f"called '{slug}'"):
        load(module, monkeypatch, **{table: entries})


def test_removing_the_zombie_stops_the_spell_that_raises_one(monkeypatch):
    warbands = rulebook.shipped_rules().warbands
    undead = warbands["undead"].model_copy(update={"units": without(warbands["undead"].units, "zombie")})
    with pytest.raises(ValueError, match="called 'zombie'"):
        load("magic.py", monkeypatch, warbands=warbands | {"undead": undead})


def test_a_tag_that_nothing_gives_is_refused():
    with pytest.raises(ValueError, match="called 'rot-prof'"):
        rulebook.shipped_slug("tags", "rot-prof")


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"against": "human"', '"against": "humans"', "skills.manhater.combat: there is no tag called 'humans'"),
        ('"wielding": "sting"', '"wielding": "stinger"', "weapon called 'stinger'"),
        ('"beside": "shield"', '"beside": "shiled"', "weapon called 'shiled'"),
        ('"has": "concussion"', '"has": "concusion"', "goods.club.combat.0.has"),
        ('"fists":', '"fist":', "rule called 'fists'"),
        ('"snakes":', '"adders":', "fall called 'snakes'"),
    ],
)
def test_a_misspelling_in_a_combat_rule_does_not_load(right, wrong, fault):
    text = json.dumps(rulebook.shipped_data())
    with pytest.raises(ValueError, match=fault):
        check_combat_slugs(rulebook.Rulebook.model_validate(json.loads(text.replace(right, wrong))))
