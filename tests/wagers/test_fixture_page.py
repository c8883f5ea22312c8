import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.services import fixtures, people
from pitfighter.league.services import archiving
from tests.table import fresh, gold
from wagers.models import FixtureWager


def listing(table, route="fixtures"):
    return reverse(route, args=[table.campaign.slug])


def test_the_list_leads_to_the_page(table, red, fixture, visit):
    assert f'href="{fixture.get_absolute_url()}"' in visit(red).get(listing(table)).text


@pytest.mark.parametrize(
    "words",
    [
        "Wednesday 6 January 2027, 19:00",
        "They move with the ratings until the book opens.",
        "Red · rated 43 1-6 pays ×6",
        "Blue · rated 103 1-4 pays ×4",
        "Green 20 gc would pay 120",
        "They have never met in the pit.",
        "Blue King Pit King",
        "At today’s odds a win pays 120 gc, a profit of 100 gc. It breaks even if they win 17% of the time.",
    ],
)
def test_the_page_follows_todays_ratings(table, red, green, fixture, bet, visit, words):
    bet(green, 20, on=red)
    table.add_to_career("Blue King", xp=60)
    assert words in visit(green).reads(fixture)


def test_a_double_tap_stakes_once_and_an_old_tab_changes_nothing(red, blue, green, fixture, visit):
    first, old = (visit(green).form(fixture, "wager") for _ in range(2))
    first.send(backs=red, stake=20)
    first.send(backs=red, stake=20)
    assert "changed while this page was open" in old.visitor.reads(old.send(backs=blue, stake=50))
    assert gold(green) == 330


@pytest.mark.parametrize("verb", ["wager", "withdraw"])
def test_a_slip_from_before_the_book_opened_is_refused(table, red, blue, green, fixture, bet, visit, verb):
    bet(green, 20, on=red)
    form = visit(green).form(fixture, verb)
    match = table.open_book(red, blue)
    response = form.send(stake=50)
    assert response.status_code == 422
    assert f'href="{match.get_absolute_url()}"' in response.text
    assert gold(green) == 330


def test_only_an_organiser_stakes_for_another(table, red, blue, green, fixture, visit):
    url = f"{fixture.get_absolute_url()}?for={green.owner.slug}"
    assert visit(red).get(url).status_code == 404
    assert visit(red).send(fixture, "wager", purse=green, backs=red, stake=5).status_code == 403
    visit(table.organiser).form(url, "wager").send(backs=blue, stake=5)
    assert FixtureWager.objects.get().bettor == green.owner


def test_a_guests_wager_stays(table, red, fixture, visit):
    people.add_guest(table.as_organiser(), name="Guest")
    guests = table.team("Visitors", owner=(guest := table.campaign.members.last()))
    visit(table.organiser).form(f"{fixture.get_absolute_url()}?for={guest.slug}", "wager").send(backs=red, stake=5)
    people.add_guest(table.as_organiser(), name="Another")
    assert gold(guests) == 345


@pytest.mark.parametrize("verb", ["drop", "clear"])
def test_dropping_a_fixture_says_first_whose_stakes_it_returns(table, red, green, fixture, bet, visit, verb):
    bet(green, 20, on=red)
    phone = visit(table.organiser)
    asked = phone.form(listing(table), verb).send()
    assert "Green gets back the 20 gc staked on Red." in phone.question(asked)
    bet(red, 7)
    asked = phone.agree(asked)
    assert "Red gets back the 7 gc staked on Red." in phone.question(asked)
    assert gold(green) == 330
    phone.agree(asked)
    assert (gold(red), gold(green)) == (350, 350)


def test_proposing_from_a_later_fixture_plays_that_one(red, blue, fixture, schedule, visit):
    later, phone = schedule(red, blue, day=13), visit(red)
    url = f"{reverse('propose', args=[red.campaign.slug])}?teams={red.slug}&teams={blue.slug}&fixture={later.slug}"
    assert url.replace("&", "&amp;") in phone.get(later).text
    phone.form(url, "propose").send()
    assert (fresh(fixture).match, fresh(later).match.number) == (None, 1)
    assert later.get_absolute_url() in phone.get(fresh(later).match).text


def test_a_match_can_still_be_proposed_once_its_fixture_is_dropped(table, red, blue, fixture, visit):
    phone = visit(red)
    form = phone.form(f"{listing(table, 'propose')}?fixture={fixture.slug}", "propose")
    fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    assert phone.form(form.send(teams=[red, blue]), "propose").send().status_code == 302


@pytest.mark.parametrize(
    ("verb", "entries", "handed_back"),
    [("comment", {"text": "Mind the <eel>"}, "Mind the <eel>"), ("wager", {"stake": 20}, "20 gc was not placed")],
)
def test_a_form_for_a_dropped_fixture_is_handed_back(table, red, fixture, visit, verb, entries, handed_back):
    form = visit(red).form(fixture, verb)
    fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    response = form.send(**entries)
    assert response.status_code == 422
    assert "That fixture is off" in response.text
    assert handed_back in form.visitor.reads(response)


def test_an_archived_fixture_has_no_slip(table, green, fixture, visit):
    archiving.archive_campaign(table.as_organiser())
    assert "Your wager" not in visit(green).reads(fixture)


def test_an_early_wager_is_on_its_bettors_page_and_in_the_spreadsheet(table, red, green, bet, visit):
    bet(green, 20, on=red)
    assert "20 gc on Red6 Jan 2027 · from Green" in visit(green).reads(listing(table, "wagers"))
    assert '"","Green","Green","Red","",20,"on a fixture",0,0' in visit(red).get(listing(table, "wagers_csv")).text


def test_the_page_keeps_to_fifteen_queries_however_many_bet(table, red, blue, green, fixture, bet, visit):
    def queries():
        phones = [visit(who) for who in (red, green, table.organiser)]
        counts = []
        for phone in phones:
            phone.get(fixture)
            caches["pages"].clear()
            with CaptureQueriesContext(connection) as captured:
                phone.get(fixture)
            counts.append(len(captured))
        return counts

    bet(green, 5, on=red)
    table.propose(red, blue)
    few = queries()
    for name in ("Grey", "Gold", "Black"):
        bet(table.team(name), 5, on=blue)
    assert queries() == few
    assert max(few) <= 15
