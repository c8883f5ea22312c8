"""The replay's page, its public copy, and the showing on a TV."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from campaigns.models import AppFight, Phase
from campaigns.rules.replay.moments import moments_of
from pitfighter.league.services import public_links
from pitfighter.matches.services import app_fights
from tests.app_matches import in_days, settled, showing
from tests.table import fresh


def replay(match, turn=None):
    return reverse("replay", args=[match.slug]) + ("" if turn is None else f"?turn={turn}")


def soup(visitor, where):
    return BeautifulSoup(visitor.get(where).text, "html.parser")


def record(match):
    return AppFight.objects.get(match=match).record


def winner_and_loser(match):
    return sorted(match.entrants.all(), key=lambda each: each.slug != record(match)["winner"])


def test_a_settled_match_is_read_turn_by_turn_and_only_the_last_page_has_its_result(table, red, blue, visit):
    match, reader = settled(table, red, blue), visit(red)
    pages = [soup(reader, replay(match))]
    while link := pages[-1].select_one("a[rel=next]"):
        pages.append(soup(reader, replay(match) + link["href"]))
    steps = record(match)["steps"]
    turns = [each["words"] for each in steps if each["kind"] == "turn"]
    assert [page.select_one(".replay-lines li").text for page in pages[1:]] == turns
    assert [page for page in pages if steps[-1]["words"] in page.get_text()] == pages[-1:]
    assert [page for page in pages if page.select(f".winner, a[href='{match.get_absolute_url()}']")] == pages[-1:]
    assert len({page.title.text for page in pages}) == 1
    assert len(pages[-1].select("[data-stance='out of action']")) == match.fighters.filter(out=True).count()


def test_the_end_says_what_the_viewers_wager_did_or_will_do(table, red, blue, visit):
    match = showing(table, red, blue)
    winner, loser = winner_and_loser(match)
    won, lost = (match.wagers.get(backs=each) for each in (winner, loser))
    assert f"Your {won.stake} gc on {winner} will pay {won.pays} gc." in visit(winner.team).reads(replay(match, "end"))
    assert f"Your {lost.stake} gc on {loser} is lost." in visit(loser.team).reads(replay(match, "end"))
    assert fresh(match).phase == Phase.APP_FIGHT
    app_fights.take_due_steps(match, in_days(1))
    assert f"on {winner} paid {won.pays} gc." in visit(winner.team).reads(replay(match, "end"))


def test_the_end_keeps_the_fights_own_winner_and_says_that_it_was_overturned(table, red, blue, visit):
    winner, loser = winner_and_loser(match := settled(table, red, blue))
    table.amend(match, loser.team)
    assert f"{winner} win An organiser has since changed the result." in visit(red).reads(replay(match, "end"))


@pytest.mark.parametrize("turn", ["", "-1", "x", "٣", "9" * 5000])
def test_a_turn_that_is_no_number_gives_the_opening(table, red, blue, visit, turn):
    assert "The gates open on" in visit(red).reads(replay(showing(table, red, blue), turn))


def test_a_match_with_no_fight_to_replay_leads_to_its_own_page(table, red, blue, visit):
    match = table.open_book(red, blue, by_app=True)
    assert visit(red).get(replay(match)).url == match.get_absolute_url()


def test_the_public_link_has_the_replay_once_the_match_has_settled(table, red, blue, visit):
    public_links.set_public_link(table.as_organiser(), on=True)
    match, token = showing(table, red, blue), fresh(table.campaign).public_token
    address = reverse("public_replay", args=[token, match.slug])
    assert visit().get(address).status_code == 404
    app_fights.take_due_steps(match, in_days(1))
    assert address in visit().get(reverse("public_match", args=[token, match.slug])).text
    opening = soup(visit(), address)
    assert len(opening.select(".replay-token")) == match.fighters.count()
    assert opening.select_one("[property='og:title']")["content"].startswith(f"Replay of {match}")
    assert f"{winner_and_loser(match)[0]} win Read the report" in visit().reads(f"{address}?turn=end")


def test_a_tv_that_joins_late_is_at_the_showings_moment_and_then_has_the_result(table, red, blue, visit):
    public_links.set_tv_link(table.as_organiser(), on=True)
    match, link = showing(table, red, blue), reverse("campaign_tv", args=[fresh(table.campaign).tv_token])
    blow = next(each for each in moments_of(record(match)) if each.kind == "strike")
    fight = AppFight.objects.get(match=match)
    AppFight.objects.update(began_at=fight.began_at - timedelta(seconds=blow.starts + 0.1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timezone, "now", lambda: fight.began_at)
        for tv in (soup(visit(), link), soup(visit(red), reverse("tv", args=[match.slug]))):
            assert tv.select_one(".replay-lines li").text == blow.words
    AppFight.objects.update(ends_at=timezone.now())
    assert f"{winner_and_loser(match)[0]} win at" in visit().reads(link)


def test_the_last_owner_to_watch_goes_from_the_end_to_their_winnings(table, red, blue, green, visit):
    match = showing(table, red, blue)
    assert "Settle it" not in visit(red).reads(replay(match, "end"))
    app_fights.ask_for_result(table.by(blue), entrant=table.entrant(match, blue))
    assert visit(green).send(replay(match), "ask_for_result", entrant=table.entrant(match, red)).status_code == 403
    visit(red).form(replay(match, "end"), "ask_for_result").send()
    assert fresh(match).phase == Phase.SETTLED
    assert "On to winnings" in visit(blue).reads(replay(match, "end"))
