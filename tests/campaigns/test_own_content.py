import json

import pytest
from django.urls import reverse

from campaigns.forms.content import EDITORS
from campaigns.forms.content.base import PLAIN_PROFILE
from campaigns.rules.rulebook import shipped_rules
from campaigns.services import gear
from tests.campaigns.editors import as_rules_file, editor, named, upload
from tests.factories import group, hero
from tests.table import Table, fresh, gold, sequence

RULES = shipped_rules()


@pytest.fixture
def save(visit, table):
    """Opens an editor, changes some of what it shows, and sends it."""

    def send(kind, *, slug="", like="", warband="", **changes):
        form = EDITORS[kind](campaign=fresh(table.campaign), initial={"slug": slug, "like": like, "warband": warband})
        shown = {field.name: field.value() for field in form if field.value() is not None}
        shown |= {
            name: next(iter(field.choices))[0]
            for name, field in form.fields.items()
            if field.required and name not in shown and hasattr(field, "choices")
        }
        shown["shown_rules"] = form.campaign.edits_id or ""
        return visit(table.organiser).send(
            reverse("edit_entry", args=[table.campaign.slug, kind]), "save", **shown | changes
        )

    return send


def test_a_units_editor_says_how_being_large_is_rated(table):
    form = EDITORS["unit"](campaign=table.campaign, initial={"warband": "undead"})
    assert form["large"].label == "Large: rated 20 instead of 5"


def test_opening_any_shipped_entry_and_saving_it_untouched_changes_nothing(save):
    entries = [("item", {"slug": slug}) for slug in ("net", "elven-cloak", "ball-and-chain")]
    entries += [("skill", {"slug": "sorcery"}), ("monster", {"slug": "troll"})]
    for slug in ("undead", "pit-fighters", "kislevites"):
        entries += [("warband", {"slug": slug})]
        entries += [("unit", {"slug": unit, "warband": slug}) for unit in RULES.warbands[slug].units]
        entries += [("list", {"slug": each, "warband": slug}) for each in RULES.warbands[slug].equipment]
    assert [(kind, address) for kind, address in entries if "changes nothing" not in save(kind, **address).text] == []


def test_a_stale_editor_says_what_it_would_undo_whatever_has_changed_since(save, visit, table):
    olga = visit(table.organiser)
    old_tab = olga.form(editor(table, "item", entry="axe"), "save")
    save("item", slug="axe", price=7)
    save("item", slug="net", price=6)
    refused = old_tab.send(rarity=4)
    assert "would do this: Changed Axe. Price: 5 gc (was 7 gc). Rarity: 4 (was common)." in olga.reads(refused)
    assert fresh(table.campaign).rules.goods["axe"].price == 7
    olga.form(refused, "save").send()
    assert fresh(table.campaign).rules.goods["axe"].rarity == 4


def test_a_new_item_is_for_sale_once_it_is_on_a_list(save, table, red):
    save("item", name="Ржавый крюк", category="melee", price=7)
    hook = named(fresh(table.campaign).rules.goods, "Ржавый крюк").slug
    save("list", slug="fighter", warband="pit-fighters", **{f"item-on-{hook}": True, f"item-at-{hook}": 4})
    gear.buy(table.by(red), team=red, item=hook)
    assert gold(red) == 346


def test_a_new_skill_and_a_new_monster_are_offered_in_play(save, table, red, blue):
    save("skill", name="Sand in the Eyes", list="combat")
    save("monster", like="bear", name="Cave Bear", W=4)
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, (1, 2))
    assert sequence(match).next_question().question.options[-1].note.startswith("M6 WS3 BS0 S5 T5 W4")
    table.take_back(match)
    ours, _ = table.settle(table.pick_line_ups(match), red, wounds=[("Red Vet", "Blue Lad")])
    table.answer(ours, 1, (1, 1))
    assert "Sand in the Eyes" in [option.label for option in sequence(ours).next_question().question.options]


def test_a_copied_warband_keeps_its_special_rules_and_leaves_the_original_alone(save, table):
    save("warband", like="orc-mob", name="Iron Orcs", starting_gold=700)
    copy = named(fresh(table.campaign).rules.warbands, "Iron Orcs").slug
    save("unit", slug="troll", warband=copy, cost=150)
    save("unit", like="undead:vampire", warband=copy, name="Odd Guest", equipment="orc")
    rules = fresh(table.campaign).rules
    assert rules.warbands[copy].units["troll"].cost == 150
    assert rules.warbands[copy].units["troll"].dies_on == 0
    assert rules.warbands["orc-mob"] == RULES.warbands["orc-mob"]
    assert gold(table.team("Ours", hero("Boss", "orc-boss"), group("B", "A", "B", unit="orc-boy"), warband=copy)) == 570


@pytest.mark.parametrize(
    ("kind", "changes", "why"),
    [
        ("item", {"slug": "sword", "price": "-3"}, "The price cannot be negative"),
        ("item", {"slug": "sword", "category": "armour"}, "an item cannot change its kind"),
        ("item", {"like": "sword", "name": "AXE"}, "already one called AXE"),
        ("monster", {"slug": "troll", "WS": 99}, "WS can be at most 20"),
        ("warband", {"slug": "undead", "fewest": 16}, "smallest team cannot be larger"),
        ("unit", {"slug": "vampire", "warband": "undead", "most": 2}, ">A leader is a hero"),
        ("unit", {"slug": "ghoul", "warband": "undead", "race": ""}, "needs a race"),
        (
            "list",
            {"slug": "fighter", "warband": "pit-fighters", "item-on-axe": False},
            "The Orc style includes the axe. Change its parts first.",
        ),
    ],
)
def test_an_invalid_form_names_the_field_and_changes_nothing(save, table, kind, changes, why):
    assert why in save(kind, **changes).text
    assert fresh(table.campaign).edits is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_file_gives_another_campaign_the_same_content_without_the_house_rules(
    save, visit, table, encoding
):
    table.set_house_rules(fighters=4)
    save("warband", name="Zéros")
    save("item", slug="sword", price=12)
    file = visit(table.organiser).get(reverse("download_rules", args=[table.campaign.slug])).json()
    other = Table("Elsewhere")
    olga = visit(other.organiser)
    olga.agree(upload(olga, other, json.dumps(file, ensure_ascii=False).encode(encoding)))
    ours, theirs = fresh(table.campaign).rules, fresh(other.campaign).rules
    assert (theirs.warbands, theirs.goods, theirs.house) == (ours.warbands, ours.goods, RULES.house)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"{\n\nnope", "breaks at line 3"),
        (b"\xff\xfe\xfd", "should be JSON"),
        (b"[" * 29_000, "should be JSON"),
        (b" " * 1_000_001, "at most 1 MB"),
        ([], "not a rules file"),
        (as_rules_file() | {"version": 5}, "reads rules files up to version 4"),
        (as_rules_file(charts={}), "not a part of the rules"),
        (as_rules_file(house={"fighters": 1}), "House rules are set on their own page"),
        (as_rules_file(goods=[]), "should hold named entries"),
        (as_rules_file(warbands={"x": 3}), "should hold named entries"),
        (
            as_rules_file(goods={"x": {"name": "X", "category": "melee", "price": "dear"}}),
            "Item “X”, Price: it should be a valid integer",
        ),
        (as_rules_file(goods={"x": {"name": "\ud800", "category": "melee", "price": 1}}), "goods.x.name"),
        (as_rules_file(goods={"\x00\ud800": {}}), "goods."),
        (
            as_rules_file(monsters={"x": {"name": "X", "profile": [1, 2]}}),
            "Monster “X”, Profile: a profile is nine figures",
        ),
        (as_rules_file(monsters={"x": {"name": "X", "profile": PLAIN_PROFILE, "wings": 2}}), "monsters.x.wings"),
        (
            as_rules_file(skills={"x": {"name": "X", "list": "cooking"}}),
            "Skill “X”, Skill list: there is no skill list",
        ),
        (
            as_rules_file(warbands={"x": {"name": "X", "starting_gold": 1, "fewest": 1, "most": 2}}),
            "Warband “X”: exactly one unit is the leader (warbands.x in the file).",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_file_names_the_fault_and_changes_nothing(visit, table, content, why):
    response = upload(visit(table.organiser), table, content)
    assert response.status_code == 422
    assert why in response.text
    assert fresh(table.campaign).edits is None


def test_an_editors_error_names_the_field_by_its_label(save):
    assert ">Kind: an item cannot change its kind." in save("item", slug="axe", category="armour").text


def test_an_editors_error_about_the_whole_entry_names_no_path(save):
    assert ">The smallest team cannot be larger" in save("warband", slug="undead", fewest=30).text
