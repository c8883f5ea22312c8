"""The forms for hired swords, lores and races."""

import pytest
from django.urls import reverse

from campaigns.rules.career import Effect, EffectKind
from campaigns.services import hiring
from tests.campaigns.editors import editor, named, upload
from tests.campaigns.warbands.lists import RULES, found
from tests.factories import hero
from tests.table import Table, carried, fresh, gold, sheet

SPELLS = {f"spell-{roll}-name": f"Shanty {roll}" for roll in range(1, 7)}


@pytest.fixture
def save(visit, table):
    olga = visit(table.organiser)
    return lambda kind, address=(), **typed: olga.form(editor(table, kind, **dict(address)), "save").send(**typed)


def rules_of(table):
    return fresh(table.campaign).rules


@pytest.mark.parametrize(
    ("kind", "entry"),
    [("hired-sword", "ogre-bodyguard"), ("hired-sword", "warlock"), ("lore", "nurgle"), ("race", "elf")],
)
def test_saving_a_shipped_entry_untouched_changes_nothing(save, kind, entry):
    assert "That changes nothing" in save(kind, {"entry": entry}).text


@pytest.mark.parametrize(
    "entry", ["bertha", "johann", "marquand", "charmers-snake", "hired-witch-hunter", "bounty-hunter"]
)
def test_changing_a_hired_swords_fee_keeps_the_terms_that_the_form_does_not_show(save, table, entry):
    save("hired-sword", {"entry": entry}, cost=1)
    assert rules_of(table).hired_swords[entry].as_data() == RULES.hired_swords[entry].as_data() | {"cost": 1}


def test_a_new_hired_sword_is_hired_with_his_gear_by_the_kinds_that_are_ticked(save, table, red):
    save("hired-sword", name="Ratter", plural="Ratters", cost=20, part1="axe", part2="helmet", hired_by=["human"])
    rules, before = rules_of(table), gold(red)
    ratter = named(rules.hired_swords, "Ratter").slug
    hiring.hire(table.by(red), team=red, unit=ratter, name="Piet")
    assert gold(red) == before - 20
    assert carried("Piet") == ["axe", "helmet"]
    assert ratter not in rules.hireable_units(rules.warbands["undead"])


def test_a_hired_sword_needs_some_gear(save):
    assert "Give him at least one item." in save("hired-sword", {"entry": "warlock"}, part1="").text


def test_a_copy_of_a_hired_sword_keeps_his_other_kits_and_has_no_grade(save, table):
    save("hired-sword", {"entry": "ogre-bodyguard", "copy": "yes"}, name="Yhetee")
    copy = named(rules_of(table).hired_swords, "Yhetee")
    assert copy.kits == RULES.hired_swords["ogre-bodyguard"].kits
    assert copy.grade is None


def test_a_warband_that_drops_one_hired_sword_still_takes_new_ones(save, table):
    save("warband", {"entry": "undead"}, hires=["warlock", "freelancer"])
    save("hired-sword", name="Ratter", plural="Ratters", cost=20)
    rules = rules_of(table)
    swords = rules.hired_swords_for(rules.warbands["undead"]).values()
    assert [each.name for each in swords] == ["Warlock", "Freelancer", "Ratter"]


def test_a_wizard_keeps_a_spell_that_is_moved_and_one_that_is_renamed(save, table):
    found(table, "undead", hero("Necro", "necromancer"))
    first, second, third = RULES.lores["necromancy"].spells[:3]
    table.add_to_career("Necro", *(Effect(EffectKind.SPELL, slug=f"necromancy:{each.slug}") for each in (first, third)))
    typed = {"spell-1-name": second.name, "spell-2-name": first.name, "spell-3-name": "Rattle"}
    save("lore", {"entry": "necromancy"}, **typed)
    assert sheet("Necro").spells[f"necromancy:{first.slug}"].name == first.name
    assert sheet("Necro").spells[f"necromancy:{third.slug}"].name == "Rattle"


def test_two_spells_cannot_share_a_name(save):
    assert (
        "Two of the spells are called shanty 1."
        in save("lore", name="Sea", **SPELLS | {"spell-4-name": "shanty 1"}).text
    )


def test_a_maximum_can_rise_but_not_fall_under_a_warrior(save, red):
    assert "WS: it cannot be lowered, since warriors are of this race." in save("race", {"entry": "human"}, WS=5).text
    save("race", {"entry": "human"}, WS=7)
    assert sheet("Red Lad").maximums["WS"] == 7


def test_the_maximum_of_a_race_that_nobody_has_hired_can_fall(save, table, red):
    save("race", {"entry": "vampire"}, WS=5)
    assert rules_of(table).maximums["vampire"]["WS"] == 5


@pytest.mark.parametrize(
    ("name", "why"), [("Жаба", "needs a letter from A to Z"), ("Bog toad!", "already one called Bog Toad")]
)
def test_a_race_needs_a_name_of_its_own(save, name, why):
    save("race", name="Bog Toad")
    assert why in save("race", name=name).text


def test_all_three_go_to_another_campaign_in_the_rules_file(save, table, visit):
    save("race", name="Merfolk", M=7)
    save("lore", name="Shanties", **SPELLS)
    lore = named(rules_of(table).lores, "Shanties").slug
    save("hired-sword", name="Siren", plural="Sirens", cost=40, race="merfolk_own", lore=lore)
    file = visit(table.organiser).get(reverse("download_rules", args=[table.campaign.slug])).json()
    other = Table("Elsewhere")
    upload(visit(other.organiser), other, file)
    assert other.last_action.sentence == "Added the Merfolk maximums. Added Shanties. Added Siren."
    assert named(rules_of(other).hired_swords, "Siren") == named(rules_of(table).hired_swords, "Siren")


def test_a_campaigns_own_spell_has_its_line_and_simple_effects(save, table):
    boxes = {"note": "A wave.", "target": "foes", "range": 6, "hits": "D3", "strength": 4, "save": "no"}
    boxes |= {"figure": "hit", "amount": "-1", "lasts": "turn"}
    save("lore", name="Sea", **SPELLS | {f"spell-2-{name}": value for name, value in boxes.items()})
    sea = named(rules_of(table).lores, "Sea")
    assert sea.spells[1].note == "A wave."
    assert sea.spells[1].as_data()["effects"] == [
        {"target": "foes", "range": 6, "hits": "D3", "strength": 4, "combat": [{"ignores": ["armour"]}]},
        {"target": "same", "lasts": "turn", "combat": [{"add": {"hit": -1}}]},
    ]
    assert "That changes nothing" in save("lore", {"entry": sea.slug}).text


def test_a_spells_hits_need_a_strength(save):
    sent = save("lore", name="Sea", **SPELLS | {"spell-1-target": "foe", "spell-1-hits": "2"})
    assert "Hits need both a number and a Strength." in sent.text


def test_a_moved_spell_takes_its_line_and_effects_with_it(save, table):
    first, second = RULES.lores["nurgle"].spells[:2]
    save("lore", {"entry": "nurgle"}, **{"spell-1-name": second.name, "spell-2-name": first.name})
    moved = rules_of(table).lores["nurgle"].spells[0]
    assert (moved.note, moved.effects) == (second.note, second.effects)


def test_a_blank_plural_adds_an_s(save, table):
    save("hired-sword", name="Ratter", cost=20)
    assert named(rules_of(table).hired_swords, "Ratter").plural == "Ratters"


def test_a_campaigns_own_entries_are_linked_for_changing(save, table, visit):
    save("hired-sword", name="Ratter", cost=20)
    page = visit(table.organiser).get(reverse("own_content", args=[table.campaign.slug])).text
    assert f"?entry={named(rules_of(table).hired_swords, 'Ratter').slug}" in page
