"""The bracket, the stake, and what spectators see on a TV or by the public link."""

import pytest
from django.urls import reverse

from pitfighter.league.services import public_links
from pitfighter.tournaments.bracket import build_bracket
from pitfighter.tournaments.services import entries, rounds
from tests.table import fresh
from tests.tournaments.evening import Evening

pytestmark = pytest.mark.django_db


def names(bout):
    return [fighter.name for fighter in bout.fighters]


@pytest.fixture
def links(evening):
    """The public link and the TV link."""
    public_links.set_public_link(evening.as_gm(), on=True)
    public_links.set_tv_link(evening.as_gm(), on=True)
    campaign = fresh(evening.campaign)
    return reverse("public", args=[campaign.public_token]), reverse("campaign_tv", args=[campaign.tv_token])


def test_the_final_is_fed_by_the_bouts_that_its_fighters_won(evening, four):
    ada, _, _, di = four
    evening.win(ada)
    evening.win(di)
    evening.draw()
    evening.win(di)
    (final,) = build_bracket(evening.state).last_bouts
    assert (final.title, names(final)) == ("Final", ["Ada", "Di"])
    assert [names(bout) for bout in final.feeders] == [["Ada", "Bo"], ["Cy", "Di"]]
    assert [(each.has_lost, each.is_champion) for each in final.fighters] == [(True, False), (False, True)]


def test_a_winner_is_shown_quitting_only_once_the_round_is_drawn(evening, four):
    ada, _, cy, _ = four
    evening.win(ada)
    evening.win(cy)
    evening.act_for(rounds.stay_or_quit, ada, stay=False)
    assert build_bracket(evening.state).last_bouts[0].fighters[0].quit_with is None
    evening.draw()
    hers, his = (bout.fighters[0] for bout in build_bracket(evening.state).last_bouts)
    assert hers.quit_with == 100
    assert his.is_champion


def test_a_bye_and_a_fighter_who_never_fought_are_in_the_bracket(evening):
    *_, di = (evening.character(name) for name in ("Ada", "Bo", "Cy", "Di"))
    evening.begin()
    evening.draw(quitting=[di])
    bracket = build_bracket(evening.state)
    assert [names(bout) for bout in bracket.last_bouts] == [["Bo", "Cy"], ["Ada"]]
    assert bracket.quit_unfought == ["Di"]


def test_the_tv_follows_the_bout_in_which_something_last_happened(visit, evening, four, links):
    ada, _, cy, _ = four
    evening.adjust(ada, "hp", -3)
    assert f"Ada {ada.build.full_hp - 3} of" in visit().reads(links[1])
    evening.adjust(cy, "hp", -5)
    assert f"Cy {cy.build.full_hp - 5} of" in visit().reads(links[1])


def test_neither_link_shows_a_note_a_players_name_or_a_members_address(visit, evening, four, links):
    evening.adjust(four[0], "hp", -3)
    private = ["A class feature", "Adas-player", "Gwen", evening.campaign.slug, evening.bout_of(four[0]).slug]
    pages = " ".join(visit().get(link).text for link in links)
    assert [words for words in private if words in pages] == []


@pytest.mark.parametrize("which", [0, 1])
def test_a_link_hears_of_a_change_and_of_nothing_else(visit, evening, four, links, which):
    poll = {"HX-Request": "true", "Seen-Revision": str(fresh(evening.campaign).revision)}
    assert visit().get(links[which], headers=poll).status_code == 204
    evening.win(four[0])
    assert visit().get(links[which], headers=poll).status_code == 200


def test_the_gm_makes_and_withdraws_both_links_in_settings(visit, gm, evening):
    settings = reverse("settings", args=[evening.campaign.slug])
    for verb, route, field in (("publish", "public", "public_token"), ("tv_link", "campaign_tv", "tv_token")):
        gm.send(settings, verb, on=True, shown_link="")
        link = reverse(route, args=[token := getattr(fresh(evening.campaign), field)])
        assert "Nobody has entered yet" in visit().reads(link)
        gm.agree(gm.send(settings, verb, on=False, shown_link=token))
        assert visit().get(link).status_code == 404


def test_a_public_link_reaches_no_other_campaigns_tournament_and_no_league_page(visit, evening, links):
    token, other = fresh(evening.campaign).public_token, Evening(name="Elsewhere").tournament
    assert visit().get(reverse("public_tournament", args=[token, other.slug])).status_code == 404
    assert visit().get(reverse("public_results", args=[token])).status_code == 404


def test_a_tournament_under_way_keeps_the_tv_from_a_newer_one(visit, evening, four, links):
    entries.open_tournament(evening.as_gm(), name="Spring Cup", places=4)
    assert "Winter Cup" in visit().reads(links[1])


def test_the_stake_is_set_when_a_tournament_opens_and_every_page_follows_it(gm, evening):
    winter = evening.tournament
    gm.form(evening.campaign.get_absolute_url(), "open").send(stake=75)
    evening.tournament = tournament = evening.campaign.tournaments.first()
    assert "Pay the 75 GP stake" in gm.reads(reverse("enter", args=[tournament.slug]))
    rules = reverse("ring_rules", args=[evening.campaign.slug])
    assert "75 GP" in gm.reads(rules)
    assert "50 GP" in gm.reads(f"{rules}?tournament={winter.slug}")
    ada, _ = evening.character("Ada"), evening.character("Bo")
    evening.begin()
    evening.draw()
    evening.win(ada)
    assert "takes home 150 GP" in gm.reads(tournament)
    assert "50 GP" not in gm.reads(tournament).replace("150 GP", "")


@pytest.mark.parametrize(("stake", "why"), [(0, "at least 1"), (100_001, "at most 100,000"), ("", "Enter the stake")])
def test_a_stake_out_of_range_is_refused(gm, evening, stake, why):
    assert why in gm.form(evening.campaign.get_absolute_url(), "open").send(stake=stake).text


def test_a_tournament_that_was_left_unfinished_does_not_take_the_tv_from_a_new_champion(visit, evening, four, links):
    entries.open_tournament(evening.as_gm(), name="Spring Cup", places=2)
    evening.tournament = evening.campaign.tournaments.first()
    grim, _ = evening.npc("Grim"), evening.npc("Glum")
    evening.begin()
    evening.draw()
    evening.win(grim)
    assert "takes home 100 GP" in visit().reads(links[1])
