"""A campaign's own entries have slugs that nothing shipped can have, and a spell is known by its slug."""

import json

import pytest
from django.urls import reverse

from campaigns.rules.career import Effect, EffectKind
from pitfighter.transfers import team_export
from tests.background import imported
from tests.campaigns.editors import as_rules_file, editor, named, upload
from tests.campaigns.warbands.lists import RULES
from tests.factories import group, hero
from tests.hosting.release_files import MID_PLAY, OWN_RULES, unpacked
from tests.table import Table, fresh, roster, sheet
from tests.transfers.rosters import import_roster, read

HOOK = {"name": "Hook", "category": "melee", "price": 4}
ZOMBIE = RULES.warbands["undead"].units["zombie"].as_data()


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


def rules_of(table):
    return fresh(table.campaign).rules


def load(olga, table, file):
    response = upload(olga, table, file)
    return olga.agree(response) if olga.question(response) else response


def test_an_entry_that_is_made_by_form_is_marked(olga, table):
    olga.form(editor(table, "warband"), "save").send(name="Bog Folk")
    warband = named(rules_of(table).warbands, "Bog Folk")
    assert [slug[-4:] for slug in (warband.slug, *warband.units)] == ["_own"] * 3


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ({"goods": {"hook": HOOK}}, "goods.hook"),
        ({"warbands": {"undead": {"units": {"warrior": ZOMBIE}}}}, "warbands.undead.units.warrior"),
        ({"warbands": {"undead": {"equipment": {"rags": {"name": "Rags"}}}}}, "warbands.undead.equipment.rags"),
    ],
)
def test_a_new_entry_must_be_marked_in_a_version_3_file_and_is_marked_for_an_older_one(olga, table, rules, place):
    refusal = olga.reads(load(olga, table, as_rules_file(**rules) | {"version": 3}))
    assert f"its slug should be up to 40 characters, and then _own ({place} in the file)." in refusal
    load(olga, table, as_rules_file(**rules))
    entry = olga.get(reverse("download_rules", args=[table.campaign.slug])).json()["rules"]
    for step in f"{place}_own".split("."):
        entry = entry[step]
    assert entry["name"] in ("Hook", "Zombie", "Rags")


def test_an_older_file_can_still_change_and_refer_to_what_an_earlier_one_added(olga, table):
    load(olga, table, unpacked(MID_PLAY, "rules.json"))
    spare = {"name": "Spare", "items": ["boat-hook"]}
    load(olga, table, as_rules_file(warbands={"pirates": {"most": 12, "equipment": {"spare": spare}}}))
    pirates = rules_of(table).warbands["pirates_own"]
    assert pirates.name == "River Pirates"
    assert pirates.most == 12
    assert pirates.equipment["spare"].items == ("boat-hook_own",)


def test_a_list_whose_slug_was_a_tag_of_the_shipped_rules_keeps_the_tag(olga, table):
    load(olga, table, unpacked(MID_PLAY, "rules.json"))
    assert set(RULES.goods["belaying-pin"].only) & set(rules_of(table).warbands["pirates_own"].tags) == {"pirates"}


@pytest.mark.django_db
def test_what_a_release_stored_as_an_edit_of_a_shipped_entry_stays_one():
    rules = imported(unpacked(OWN_RULES, "league.json")).rules
    assert rules.goods["flail"].price == 18
    assert rules.lores["necromancy"].spells[0].name == "Grave Chill"
    assert [slug for slug in (*rules.goods, *rules.lores, *rules.warbands) if slug.endswith("_own")][-2:] == [
        "shanties_own",
        "sea-wolves_own",
    ]
    assert "flail_own" not in rules.goods
    assert named(rules.goods, "Marlinspike").slug[-4:] == "_own"


@pytest.mark.django_db
def test_the_rules_file_that_a_campaign_came_from_changes_nothing_in_it(visit):
    table = Table(campaign=imported(unpacked(OWN_RULES, "league.json")))
    olga = visit(table.organiser)
    assert "That changes nothing" in olga.reads(upload(olga, table, unpacked(OWN_RULES, "rules.json")))


def test_an_old_team_file_with_no_rules_to_match_comes_in_as_written(table):
    team = import_roster(table, reading := read(unpacked(OWN_RULES, "team.json"), table.campaign.rules))
    assert "“Sea Wolves” is not in these rules, and comes in as written." in reading.notes
    assert sorted(team.gear.filter(is_free=False).values_list("item", flat=True)) == [
        "boat-hook_own",
        "dag_own-brace",
        "gromril-boat-hook_own",
        "log-book_own",
    ]


@pytest.fixture
def undead(table):
    team = table.team(
        "Bones",
        hero("Count", "vampire"),
        hero("Necro", "necromancer"),
        group("Dead", "Zed", unit="zombie"),
        warband="undead",
    )
    table.add_to_career("Necro", Effect(EffectKind.SPELL, "Learns Lifestealer", "necromancy:lifestealer"))
    return team


def necromancy(*names):
    return {"name": "Necromancy", "spells": [{"name": name, "difficulty": 7} for name in names]}


NAMES = [spell.name for spell in RULES.lores["necromancy"].spells]


@pytest.mark.parametrize(
    ("names", "knows"),
    [
        (NAMES[::-1], "Lifestealer"),
        (["Soul Thief", *NAMES[1:]], "Soul Thief"),
        ([*NAMES[1:], "Soul Thief"], "Soul Thief"),
    ],
    ids=["reordered", "renamed", "both"],
)
def test_a_wizard_keeps_his_spell_when_a_file_changes_his_lore(olga, table, undead, names, knows):
    load(olga, table, as_rules_file(lores={"necromancy": necromancy(*names)}))
    assert [spell.name for spell in rules_of(table).lores["necromancy"].spells] == names
    assert sheet("Necro").ability_names == [knows]


def test_a_lore_keeps_its_slugs_even_if_a_file_gives_others(table, undead):
    lore = RULES.lores["necromancy"].as_data()
    lore["spells"][0] |= {"slug": "soul-thief", "name": "Soul Thief"}
    table.edit_rules({"lores": {"necromancy": lore}})
    assert sheet("Necro").ability_names == ["Soul Thief"]


@pytest.mark.parametrize(
    ("version", "slug", "text"),
    [(2, "lifestealer", ""), (1, "0", "Learns Lifestealer"), (1, "0", ""), (1, "0", "First spell")],
)
def test_a_team_files_spell_is_the_same_spell_under_a_reordered_lore(table, undead, version, slug, text):
    file = json.loads(team_export.team_file_json(roster(undead))) | {"version": version}
    file["squads"][1]["members"][0]["career"][-1] |= {"slug": f"necromancy:{slug}", "text": text}
    table.edit_rules({"lores": {"necromancy": necromancy(*NAMES[::-1])}})
    reading = read(json.dumps(file).encode(), table.campaign.rules)
    assert reading.living_groups[1][1].ability_names == ["Lifestealer"]


def test_spells_with_no_latin_letters_or_the_same_name_get_slugs_of_their_own(table):
    table.edit_rules({"lores": {"ice_own": necromancy("Лёд", "Снег", "Frost", "Frost", "Hail", "Rime")}})
    assert len(table.campaign.rules.lores["ice_own"].spells_by_key) == 6
