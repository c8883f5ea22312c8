import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.rules.career import Effect, EffectKind
from campaigns.services import careers, gear
from pitfighter.league.services import public_links
from tests.factories import group, king
from tests.photos import add_photo
from tests.table import fresh, warrior


@pytest.fixture
def eels(table):
    return table.team("Eels", king("King"), group("Lads", "Udo", "Ivo", "Odo"), group("Others", "Abe"))


def names_by_card(response):
    cards = BeautifulSoup(response.text, "html.parser").select("article")
    return [[name for name in ("Udo", "Ivo", "Odo", "Abe") if name in card.text] for card in cards[1:]]


@pytest.mark.parametrize("route", ["team", "print", "offline_roster", "public_team"])
def test_identical_henchmen_of_one_group_share_a_card(table, eels, visit, route):
    public_links.set_public_link(table.as_organiser(), on=True)
    token = [fresh(table.campaign).public_token] if route == "public_team" else []
    page = visit(eels).get(reverse(route, args=[*token, eels.slug]))
    assert names_by_card(page) == [["Udo", "Ivo", "Odo"], ["Abe"]]


def test_a_henchman_with_other_gear_has_his_own_card(table, eels, visit):
    visit(eels).get(eels)
    gear.buy(table.by(eels), team=eels, item="axe", warrior=warrior("Ivo"))
    assert names_by_card(visit(eels).get(eels)) == [["Udo", "Odo"], ["Ivo"], ["Abe"]]


@pytest.mark.parametrize("kind", [EffectKind.MISS, EffectKind.STAT, EffectKind.SCAR, EffectKind.CAPTURED])
def test_a_henchman_who_is_hurt_or_held_has_his_own_card(eels, blue, visit, kind):
    slug = blue.slug if kind == EffectKind.CAPTURED else "M"
    careers.record(warrior("Ivo").hired_in, warrior("Ivo"), [Effect(kind, "Hurt", slug, 1)])
    assert names_by_card(visit(eels).get(eels)) == [["Udo", "Odo"], ["Ivo"], ["Abe"]]


def test_each_name_on_a_shared_card_links_to_his_page_with_his_own_photo(eels, visit):
    add_photo(eels.owner, warrior("Ivo"))
    links = BeautifulSoup(visit(eels).get(eels).text, "html.parser").select(".members a")
    assert [(link["href"], bool(link.img)) for link in links] == [
        (warrior(name).get_absolute_url(), name == "Ivo") for name in ("Udo", "Ivo", "Odo")
    ]
