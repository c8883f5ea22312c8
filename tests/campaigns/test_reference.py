import re

import pytest
from django.urls import reverse

from campaigns.rules.how_to_play import CHAPTERS, topics_in_force
from campaigns.rules.reference_search import search
from campaigns.rules.rulebook import shipped_rules
from campaigns.views.reference import SECTIONS

RULES = shipped_rules()


def links(html):
    return set(re.findall(r'href="(/[^"#]*rules/[^"#]*)', html))


def test_every_page_is_linked_and_needs_no_login_or_database(client):
    pages = links(client.get("/rules/").text) - {"/rules/"}
    lists = {page for page in pages if "/warbands/" in page}
    assert len(lists) == len({each.list_slug for each in RULES.warbands.values()})
    assert pages - lists == {f"/rules/{name}/" for name in (*SECTIONS, *CHAPTERS, "fifth-edition")}
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_warbands_table_has_a_row_for_each_unit(client):
    body = client.get("/rules/warbands/orc-mob/").text.split("<tbody>")[1].split("</tbody>")[0]
    rows = [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in body.split("</tr>")[:-1]]
    assert rows[0] == ["Orc Boss", "80", *"444441318"]
    assert rows[5] == ["Cave Squig", "15", "2D6", *"40431415"]


@pytest.mark.parametrize(
    ("query", "hit"),
    [
        ("TROLL orc", "Orc Mob. 200 gc"),
        ("lotus", "10 + D6 gc, rare 9"),
        ("shards", "charts/#wyrdstone"),
        ("gromril sword", "40 gc, rare 11"),
        ("forfeit", "Ruling: Odds and wagers"),
        ("<b>", "Nothing in the rules"),
    ],
)
def test_search(client, query, hit):
    assert hit in client.get("/rules/", {"q": query}).text


def test_a_campaigns_reference_shows_its_own_rules_to_its_members_alone(visit, table, red):
    table.edit_rules({"goods": {"hook_own": {"name": "<i>Hook", "category": "melee", "price": 7}}})
    base = reverse("campaign_rules", args=[table.campaign.slug])
    assert "&lt;i&gt;Hook" in visit(red).get(f"{base}prices/").text
    assert "Hook" not in visit().get("/rules/prices/").text
    assert {visit(red).get(page).status_code for page in links(visit(red).get(base).text)} == {200}
    assert visit().get(base).status_code == 302


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("fire pit", "pits/#fire"),
        ("snake pit", "pits/#snakes"),
        ("Snake Pits", "pits/#snakes"),
        ("snake charmer", "hired-swords/?sword=snake-charmer"),
        ("parry", "combat/#parries"),
        ("rout", "psychology/#rout"),
        ("diving charge", "pits/#jumping"),
        ("armor save", "combat/#armour"),
        ("throwing stars", "prices/#throwing-knives"),
        ("great axe", "prices/#double-handed-weapon"),
        ("holy water", "prices/#blessed-water"),
    ],
)
def test_the_first_result_is_the_thing_itself(query, first):
    assert search(RULES, query)[0].path == first


def topic(chapter, anchor):
    return next(each for each in topics_in_force(RULES, chapter) if each.anchor == anchor)


def test_every_topic_is_found_by_its_name_and_has_its_anchor(client):
    for chapter in CHAPTERS:
        page = client.get(f"/rules/{chapter}/").text
        for each in topics_in_force(RULES, chapter):
            assert f'id="{each.anchor}"' in page
            assert f"{chapter}/#{each.anchor}" in [found.path for found in search(RULES, each.written.name)]


@pytest.mark.parametrize(
    ("pit", "harm"),
    [
        ("plain", "one hit at Strength 1 for each inch that he drops, and gets his armour save"),
        ("spiked", "one hit at Strength 2 for each inch that he drops, up to 10, and gets his armour save"),
        ("fire", "one hit at Strength 4, and gets no armour save"),
        ("snakes", "D6 hits at Strength 3, and gets his armour save"),
        ("walls", "D3 hits at Strength 1 for each inch that he drops, and gets no armour save"),
    ],
)
def test_what_a_fall_does(pit, harm):
    assert harm in topic("pits", pit).lines[0].text


def test_the_combat_charts():
    assert list(topic("combat", "to-hit").chart.scores[3].values()) == [3, 3, 4, 4, 4, 4, 5, 5, 5, 5]
    assert list(topic("combat", "to-wound").chart.scores[3].values()) == [2, 3, 4, 5, 6, 6, *[None] * 4]
    assert topic("combat", "injury").chart == [("1-2", "Knocked down"), ("3-4", "Stunned"), ("5-6", "Out of action")]
    assert ("BS 3", "4+") in topic("throws", "to-hit").chart


@pytest.mark.parametrize(
    ("house_rule", "chapter", "printed", "in_force"),
    [
        ({"owner_maximum": 70}, "match", "no upper limit", "5 to 70 gc on their own team. House rule"),
        ({"fighters": 6}, "match", "up to 10 warriors", "up to 6 warriors, unless it says otherwise. House rule"),
        ({"stake_on_top": True}, "match", "50 gc in all", "and the 10 as well. House rule"),
        ({"rout_tests": False}, "psychology", "your team yields", "to its last warrior. House rule"),
        ({"spear_range": 12}, "throws", "8″ Spear", "12″ Spear"),
    ],
)
def test_how_to_play_follows_the_house_rules(visit, table, house_rule, chapter, printed, in_force):
    olga, url = visit(table.organiser), reverse("campaign_rules_section", args=[table.campaign.slug, chapter])
    assert printed in olga.reads(url)
    table.set_house_rules(**house_rule)
    assert in_force in olga.reads(url)
    assert printed not in olga.reads(url)


@pytest.mark.parametrize(
    ("house_rule", "ruling"),
    [
        ({"stake_on_top": True}, "the payout includes it."),
        ({"rout_tests": False}, "a team that routs yields."),
        ({"wound_xp": "wound"}, "Each different opponent wounded is worth 1 XP."),
    ],
)
def test_a_ruling_says_when_a_house_rule_has_changed_it(visit, table, house_rule, ruling):
    olga, url = visit(table.organiser), reverse("campaign_rules_section", args=[table.campaign.slug, "rulings"])
    assert "Changed by a house rule" not in olga.reads(url)
    table.set_house_rules(**house_rule)
    assert f"{ruling} Changed by a house rule" in olga.reads(url)


def test_a_ruling_that_is_searched_for_says_so_too():
    rules = RULES.model_copy(update={"house": RULES.house.model_copy(update={"stake_on_top": True})})
    assert any("Changed by a house rule" in each.text for each in search(rules, "payout includes"))


@pytest.mark.parametrize(
    ("warband", "words"),
    [
        ("lizardmen", "Carries no missile weapons."),
        ("lizardmen", "(Skink Priest only)"),
        ("lizardmen", 'hired-swords/?sword=chameleon-skink"'),
        ("maneaters", "Fights only beside an Ogre Guide."),
        ("marauders-of-chaos-kurgan", "Carries nothing."),
        ("marauders-of-chaos-kurgan", "<h2>Marks of Chaos</h2>"),
        ("pirates", "Pirate Captain or Ship&#x27;s Mate"),
    ],
)
def test_a_warbands_page_speaks_as_a_player_would(client, warband, words):
    assert words in client.get(f"/rules/warbands/{warband}/").text


@pytest.mark.parametrize(("warband", "is_shown"), [("tomb-guardians", True), ("pirates", False)])
def test_a_skill_that_is_kept_for_one_list_is_only_on_its_page(client, warband, is_shown):
    assert ("Drive Chariot" in client.get(f"/rules/warbands/{warband}/").text) == is_shown
