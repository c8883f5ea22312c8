"""A campaign's own combat rules, from the editor to the referee, and the copy that a match keeps."""

import pytest

from campaigns.models import Match
from campaigns.models.ruleset import pinned_combat, ruleset_data
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.rulebook import shipped_rules
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.ruling_builder import RulingBuilder
from tests.background import exported, imported
from tests.campaigns.editors import editor, named
from tests.campaigns.rules.combatants import figures
from tests.table import fresh, warrior

RULES = shipped_rules()


@pytest.fixture
def save(visit, table):
    def send(kind, entry="", combat=None, **fields):
        boxes = {f"combat-{name}": value for name, value in (combat or {}).items()}
        return visit(table.organiser).form(editor(table, kind, entry=entry), "save").send(**fields, **boxes)

    return send


def give(table, kind, entries, name, to):
    table.add_to_career(to, Effect(kind, slug=named(getattr(fresh(table.campaign).rules, entries), name).slug))


def ruling(match, **terms):
    """Red Vet, who is S4, against Blue King, who is T4."""
    match = Match.objects.get(pk=match.pk)
    who, foe = (match.fighters.get(name=name).slug for name in ("Red Vet", "Blue King"))
    return RulingBuilder(FightLog.for_match(match), CallDetails(who=who, foe=foe, **terms)).ruling()


def test_a_weapon_armour_and_skill_from_the_editors_count_in_the_numbers(save, table, red, blue):
    save(
        "item", name="Maul", category="melee", price=9, combat={"hands": "both", "strength": 1, "pierce": 1, "range": 4}
    )
    save("item", name="Plate", category="armour", price=9, combat={"armour": 2})
    save("skill", name="Flurry", list="combat", combat={"attacks": 2, "by_hand": "He shouts."})
    give(table, EffectKind.GAINS, "goods", "Maul", "Red Vet")
    give(table, EffectKind.SKILL, "skills", "Flurry", "Red Vet")
    give(table, EffectKind.GAINS, "goods", "Plate", "Blue King")
    match = table.start_fight(red, blue)
    found = figures(attack := ruling(match))
    # A1, +1 for Pit Fighter and +2, with no hand for his dagger. The 2+ save is 2 worse for S5, and 1 for the maul.
    assert found["Attacks"] == "4"
    assert found["To wound"] == "3+"
    assert found["Armour save"] == "5+"
    assert attack.notes == [("Red Vet: Flurry", "He shouts.")]
    assert figures(ruling(match, kind="throw", distance=2))["Range"] == "4″"


def test_an_edit_keeps_the_rules_that_no_box_shows(save, table):
    save("item", "sigmarite-warhammer", combat={"strength": 2})
    first, *rest = fresh(table.campaign).rules.goods["sigmarite-warhammer"].combat
    assert first.as_data() == {"add": {"strength": 2}, "has": ["concussion"]}
    assert tuple(rest) == RULES.goods["sigmarite-warhammer"].combat[1:]
    assert "In a fight: “+2 Strength, concussion. " in table.last_action.sentence


def test_clearing_a_shipped_weapons_only_rule_makes_it_plain(save, table):
    save("item", "axe", combat={"pierce": ""})
    assert fresh(table.campaign).rules.goods["axe"].combat == ()


def test_a_first_rule_leaves_the_rest_of_the_description_to_the_players(save, table):
    table.edit_rules({"skills": {"fly_own": {"name": "Fly", "list": "speed", "note": "He flies."}}})
    save("skill", "fly_own", combat={"fearless": "on"})
    assert fresh(table.campaign).rules.skills["fly_own"].combat[-1].by_hand == "He flies."


def test_a_page_without_the_boxes_changes_no_combat_rule(save, table):
    save("item", "halberd", price=11, combat={"shown": "", "strength": "", "hands": "one"})
    assert fresh(table.campaign).rules.goods["halberd"] == RULES.goods["halberd"].model_copy(update={"price": 11})
    assert ruleset_data(fresh(table.campaign).edits_id)["goods"]["halberd"]["combat"] is None


@pytest.mark.parametrize(
    ("category", "combat", "why"),
    [
        ("armour", {"parry": "on"}, "only for an item whose kind is Close combat or Shield"),
        ("missile", {"strength": 1}, "needs a range"),
    ],
)
def test_a_rule_that_could_never_count_is_refused(save, category, combat, why):
    assert why in save("item", name="Thing", category=category, price=1, combat=combat).text


def test_an_edit_changes_nothing_in_a_match_under_way_even_in_an_imported_copy(save, table, red, blue):
    match = table.start_fight(red, blue)
    save("item", "dagger", combat={"strength": 2})
    assert figures(ruling(match))["To wound"] == "4+"
    assert figures(ruling(imported(exported(table.campaign)).matches.get()))["To wound"] == "4+"


def test_a_match_that_pinned_none_goes_by_todays_rules(save, table, red, blue):
    match = table.start_fight(red, blue)
    Match.objects.update(combat_rules=None)
    save("item", "dagger", combat={"strength": 2})
    assert figures(ruling(match))["To wound"] == "2+"


def test_a_match_pins_only_what_its_fighters_can_use(table, red, blue):
    entries = pinned_combat(fresh(table.open_book(red, blue)).combat_rules_id).entries
    assert {"items:dagger", "traits:regeneration"} <= entries.keys()
    assert "items:halberd" not in entries


def test_a_units_rules_reach_a_warrior_whose_copy_has_none(table, red, blue):
    veteran = RULES.warbands["pit-fighters"].units["pit-veteran"].as_data() | {"combat": [{"add": {"wound": 1}}]}
    table.edit_rules({"warbands": {"pit-fighters": {"units": {"pit-veteran": veteran}}}})
    assert warrior("Red Vet").hired_as["combat"] is None
    assert figures(ruling(table.start_fight(red, blue)))["To wound"] == "3+"
