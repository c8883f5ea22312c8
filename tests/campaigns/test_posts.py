"""Stories, epitaphs, accounts, comments, announcements and written house rules."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Campaign, Post, PostKind
from campaigns.rules.refusal import Refusal
from campaigns.services import fixtures, gear, people, posts
from pitfighter.corrections.services import seats
from pitfighter.hosting.campaign_deletion import delete_campaign_rows
from pitfighter.league.services import archiving, public_links
from tests.background import exported, imported
from tests.table import fresh, warrior
from tests.tournaments.evening import Evening

STORY, EPITAPH, ACCOUNT, COMMENT = PostKind.STORY, PostKind.EPITAPH, PostKind.ACCOUNT, PostKind.COMMENT


def url(route, *args):
    return reverse(route, args=[getattr(each, "slug", each) for each in args])


def write(who, kind, subject, text="Sand and glory", **options):
    posts.write_post(Actor(getattr(who, "owner", who)), kind=kind, subject=subject, text=text, **options)
    return Post.objects.get(text=text)


def page_of(post):
    return url("post", post.campaign, post)


def in_the_box(response):
    return BeautifulSoup(response.text, "html.parser").select_one("#id_text").text.strip()


def schedule(table, *teams):
    fixtures.schedule_match(table.as_organiser(), teams=teams, at=timezone.now() + timedelta(days=1))
    return table.campaign.fixtures.last()


@pytest.fixture
def match(table, red, blue):
    return table.play(red, blue)


@pytest.fixture
def fatal_match(table, red, blue):
    """Blue Vet dies in it."""
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    return fresh(ours.match)


@pytest.fixture
def token(table):
    public_links.set_public_link(table.as_organiser(), on=True)
    return fresh(table.campaign).public_token


def test_a_teams_story_is_on_its_roster_even_while_that_is_locked(table, red, blue, visit):
    table.start_fight(red, blue)
    assert "Write the team's story" in visit(red).reads(red)
    visit(red).form(url("team_story", red), "save").send(text="Bought *cheap*\r\nin Marienburg")
    assert "Bought <em>cheap</em><br>\nin Marienburg" in visit(blue).get(red).text


def test_a_warriors_story_asks_for_his_objective_and_is_on_his_page(red, blue, visit):
    king, phone = warrior("Red King"), visit(red)
    assert "objective in the pit, and what is the motivation" in phone.reads(url("warrior_story", king))
    phone.form(url("warrior_story", king), "save").send(text="To buy back his name")
    assert "To buy back his name" in visit(blue).reads(king)


def test_an_organiser_writes_for_a_guests_team_in_their_own_name_but_not_for_a_players(table, red):
    people.add_guest(table.as_organiser(), name="Gus")
    guests = table.team("Grey", owner=table.campaign.members.get(name="Gus"))
    assert write(table.organiser, STORY, guests).author == table.organiser
    with pytest.raises(Refusal, match="Only Red can write the story"):
        write(table.organiser, STORY, red)


def test_an_organiser_can_neither_change_nor_publish_anothers_words(table, red, visit):
    post = write(red, STORY, red)
    reply = visit(table.organiser).send(page_of(post), "save", text="We cheat", is_public="on")
    assert reply.status_code == 403
    assert (fresh(post).text, fresh(post).is_public) == ("Sand and glory", False)


def test_a_player_cannot_remove_anothers_words(red, blue):
    with pytest.raises(Refusal, match="Only an organiser can remove"):
        posts.remove_post(Actor(blue.owner), post=write(red, STORY, red))


def test_removing_asks_first_and_leaves_no_copy(table, red, match, visit):
    post, olga = write(red, COMMENT, match, "A first slander"), visit(table.organiser)
    visit(red).form(page_of(post), "save").send(text="A second slander")
    asked = olga.form(page_of(post), "remove").send()
    assert "cannot be brought back" in olga.question(asked)
    assert Post.objects.count() == 1
    olga.agree(asked)
    assert table.last_action.sentence == f"{table.organiser} removed Red's comment on Match 1."
    assert b"slander" not in exported(table.campaign)


def test_nothing_is_removed_that_the_organiser_has_not_read(table, red, visit):
    post, olga = write(red, STORY, red), visit(table.organiser)
    asked = olga.form(page_of(post), "remove").send()
    write(red, STORY, red, "Mended")
    assert "Mended" in olga.reads(olga.agree(asked))
    assert Post.objects.count() == 1


@pytest.mark.parametrize("exists", [True, False])
def test_an_old_tab_is_shown_the_newer_text_before_it_can_replace_it(red, visit, exists):
    phone = visit(red)
    old_tab = phone.form(page_of(write(red, STORY, red)) if exists else url("team_story", red), "save")
    write(red, STORY, red, "From the laptop")
    refused = old_tab.send(text="From the phone")
    assert Post.objects.get().text == "From the laptop"
    assert "From the laptop" in phone.reads(refused)
    assert in_the_box(refused) == "From the phone"
    phone.form(refused, "save").send()
    assert Post.objects.get().text == "From the phone"


def test_an_old_tab_does_not_publish_what_has_since_been_made_private(red, visit):
    old_tab = visit(red).form(page_of(write(red, STORY, red, is_public=True)), "save")
    write(red, STORY, red, is_public=False)
    old_tab.send()
    assert Post.objects.get().is_public is False


def test_an_edit_of_what_has_been_removed_hands_the_text_back(table, red, visit):
    tab = visit(red).form(page_of(post := write(red, STORY, red)), "save")
    posts.remove_post(table.as_organiser(), post=post)
    assert in_the_box(tab.send(text="An hour's work")) == "An hour's work"
    assert Post.objects.count() == 0


def test_archiving_hands_back_a_comment_that_came_too_late(table, red, match, visit):
    tab = visit(red).form(match, "comment")
    archiving.archive_campaign(table.as_organiser())
    assert in_the_box(tab.send(text="Too late")) == "Too late"
    assert Post.objects.count() == 0


def test_a_text_past_the_limit_is_refused_whole_and_a_line_break_counts_once(red, match, visit):
    phone = visit(red)
    refused = phone.form(match, "comment").send(text="a" * 1001)
    assert "That is 1,001 characters long, and the most is 1,000." in phone.reads(refused)
    assert in_the_box(refused) == "a" * 1001
    phone.form(match, "comment").send(text="a\r\n" * 499 + "aa")
    assert len(Post.objects.get().text) == 1000


def test_a_double_tap_posts_one_comment(red, match, visit):
    form = visit(red).form(match, "comment")
    assert [form.send(text="Fixed!").status_code for _ in range(2)] == [302, 302]
    assert Post.objects.count() == 1


def test_a_comment_is_news_to_open_pages_but_not_to_the_cache_or_the_log(table, red, green, match, visit):
    def cached_by():
        campaign = Campaign.objects.values("general_revision", "teams_revision", "matches_revision").get()
        return campaign, fresh(match).revision, fresh(red).revision

    phone, logs = visit(red), [url("campaign_log", table.campaign), url("log", match)]
    before, logged, seen = cached_by(), [phone.reads(each) for each in logs], fresh(table.campaign).revision
    phone.get(match)
    write(green, COMMENT, match, "Fixed!")
    assert "Fixed!" in phone.reads(phone.get(match, headers={"Seen-Revision": str(seen)}))
    assert cached_by() == before
    assert [phone.reads(each) for each in logs] == logged


def test_a_long_thread_is_paged_from_its_end_in_no_more_queries(red, match, visit):
    def shown(query=""):
        page = BeautifulSoup(phone.get(match.get_absolute_url() + query).text, "html.parser")
        return [int(each.text) for each in page.select("#thread .prose")]

    phone = visit(red)
    phone.get(match)
    with CaptureQueriesContext(connection) as empty:
        assert shown() == []
    before = len(empty)
    write(red, ACCOUNT, match)
    for number in range(32):
        write(red, COMMENT, match, str(number))
    with CaptureQueriesContext(connection) as full:
        assert shown() == list(range(2, 32))
    assert len(full) == before
    assert shown("?comments=2") == [0, 1]
    assert "Earlier comments" in phone.reads(match)


@pytest.mark.parametrize(("limit", "refusal"), [("MOST_COMMENTS", "thread is full"), ("MOST_POSTS", "at most 1 ")])
def test_there_is_a_limit_to_how_many(red, match, monkeypatch, limit, refusal):
    monkeypatch.setattr(posts, limit, 1)
    write(red, COMMENT, match)
    with pytest.raises(Refusal, match=refusal):
        write(red, COMMENT, match, "One more")


def test_each_owner_gives_an_account_which_outlasts_a_void(table, red, blue, green, match, visit):
    for team in (red, blue):
        visit(team).form(url("match_account", match), "save").send(text=f"{team} were robbed")
    assert visit(green).get(url("match_account", match)).status_code == 403
    table.void(match)
    assert [f"{team} were robbed" in visit(green).reads(match) for team in (red, blue)] == [True, True]


def test_a_match_that_is_still_being_fought_takes_no_account(table, red, blue):
    with pytest.raises(Refusal, match="has not been fought to its end"):
        write(red, ACCOUNT, table.start_fight(red, blue))


def test_after_a_hand_over_each_owners_words_stay_their_own(table, red, green, match, visit):
    old_owner, old = red.owner, write(red, STORY, red, "The old days")
    old_tab = visit(old_owner).form(url("warrior_story", warrior("Red King")), "save")
    seats.hand_over_team(table.as_organiser(), team=red, seat=green.owner, reason="Moved away")
    write(green, STORY, red, "Under new colours")
    assert [each in visit(green).reads(red) for each in ("The old days", "Under new colours")] == [True, True]
    assert [visit(who).get(page_of(old)).status_code for who in (old_owner, green)] == [200, 403]
    assert [visit(who).get(url("match_account", match)).status_code for who in (old_owner, green)] == [200, 403]
    assert in_the_box(old_tab.send(text="Half written")) == "Half written"
    assert Post.objects.count() == 2


def test_an_epitaph_is_on_the_grave_and_his_page_until_he_is_revived(table, red, blue, fatal_match, visit):
    vet, graveyard = warrior("Blue Vet"), url("graveyard", table.campaign)
    visit(blue).form(url("epitaph", vet), "save").send(text="He dodged left")
    assert ["He dodged left" in visit(red).reads(page) for page in (graveyard, vet)] == [True, True]
    table.amend(fatal_match, red)
    assert ["He dodged left" in visit(red).reads(page) for page in (graveyard, vet)] == [False, False]
    assert "He dodged left" in visit(blue).reads(vet)


def test_the_living_get_no_epitaph(red):
    with pytest.raises(Refusal, match="Red King is not dead"):
        write(red, EPITAPH, warrior("Red King"))


def test_writing_neither_blocks_an_undo_nor_goes_with_it(table, red):
    bought = gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    write(red, STORY, warrior("Red Vet"))
    table.undo(bought)
    assert fresh(bought).undone_in is not None
    assert Post.objects.count() == 1


@pytest.mark.parametrize("is_public", [True, False])
def test_the_public_link_shows_only_what_its_author_has_ticked(red, match, token, visit, is_public):
    tick = {"is_public": "on"} if is_public else {}
    for route, subject in (("team_story", red), ("warrior_story", warrior("Red King")), ("match_account", match)):
        visit(red).form(url(route, subject), "save").send(text=f"<{route}>", **tick)
    visit(red).form(match, "comment").send(text="<comment>", is_public="on")
    pages = visit().reads(url("public_team", token, red)) + visit().reads(url("public_match", token, match))
    shown = [f"<{each}>" in pages for each in ("team_story", "warrior_story", "match_account", "comment")]
    assert shown == [is_public, is_public, is_public, False]


def test_a_removed_members_words_stay_but_leave_the_public_link(table, red):
    post = write(red, STORY, red, is_public=True)
    seats.remove_member(table.as_organiser(), seat=red.owner, reason="Gone")
    assert fresh(post).is_public is False


def test_a_deleted_account_takes_its_words_but_not_the_house_rules(table, red):
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    write(red, STORY, red)
    rules = write(red, PostKind.HOUSE_RULES, table.campaign, "No cocked dice")
    people.delete_account(red.owner.user)
    assert list(Post.objects.all()) == [rules]


def test_a_fixture_and_the_match_that_it_becomes_share_a_thread(table, red, blue, green, visit):
    other, fixture = schedule(table, red, green), schedule(table, red, blue)
    visit(green).form(fixture, "comment").send(text="Red by a mile")
    assert "Red by a mile" not in visit(blue).reads(other)
    match = table.play(red, blue)
    write(green, COMMENT, match, "Told you")
    assert ["Red by a mile" in visit(blue).reads(match), "Told you" in visit(blue).reads(fixture)] == [True, True]


@pytest.mark.parametrize("verb", ["drop", "clear"])
def test_dropping_a_fixture_says_first_that_its_comments_go(table, red, blue, visit, verb):
    write(red, COMMENT, schedule(table, red, blue))
    olga = visit(table.organiser)
    asked = olga.form(url("fixtures", table.campaign), verb).send()
    assert "1 comment will be erased too" in olga.question(asked)
    olga.agree(asked)
    assert Post.objects.count() == 0


def test_a_gms_announcement_is_on_the_front_page_for_two_weeks_and_its_own_page_for_good(db, visit):
    evening = Evening()
    gm, page = visit(evening.gm), url("announcements", evening.campaign)
    posts.announce(Actor(evening.gm, at=timezone.now() - timedelta(days=15)), text="Old news")
    assert "Old news" not in gm.reads(evening.campaign)
    gm.form(page, "announce").send(text="Doors at seven")
    assert "Doors at seven" in gm.reads(evening.campaign)
    assert "Old news" in gm.reads(page)


def test_a_player_makes_no_announcement(table, red, visit):
    assert visit(red).send(url("announcements", table.campaign), "announce", text="I win").status_code == 403


def test_any_organiser_can_change_the_written_rules_and_is_named_for_it(table, red, blue, visit):
    visit(table.organiser).form(url("write_rules", table.campaign), "save").send(text="No cocked dice")
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    visit(red).form(page_of(Post.objects.get()), "save").send(text="Cocked dice stand")
    assert "Cocked dice stand Last changed by Red" in visit(blue).reads(url("written_rules", table.campaign))


def test_no_page_of_posts_takes_more_than_fifteen_queries(table, red, blue, fatal_match, visit):
    vet, olga, phone = warrior("Blue Vet"), visit(table.organiser), visit(blue)
    written = [write(blue, kind, vet, kind.label) for kind in (STORY, EPITAPH)]
    for number in range(16):
        posts.announce(table.as_organiser(), text=str(number))
    pages = [(olga, url(route, table.campaign)) for route in ("announcements", "written_rules", "write_rules")]
    pages += [(phone, each) for each in (vet, url("epitaph", vet), url("match_account", fatal_match))]
    for visitor, page in [*pages, *((phone, page_of(each)) for each in written)]:
        with CaptureQueriesContext(connection) as queries:
            assert visitor.get(page).status_code == 200
        assert len(queries) <= 15, page


@pytest.fixture
def one_of_each(table, red, blue, fatal_match):
    vet = warrior("Blue Vet")
    subjects = [(STORY, blue), (STORY, vet), (EPITAPH, vet), (ACCOUNT, fatal_match), (COMMENT, fatal_match)]
    for number, (kind, subject) in enumerate([*subjects, (COMMENT, schedule(table, red, blue))]):
        write(blue, kind, subject, f"Text {number}\n{vet.slug}", is_public=number == 1)
    write(table.organiser, PostKind.HOUSE_RULES, table.campaign)
    posts.announce(table.as_organiser(), text="Doors at seven")


def test_every_kind_survives_an_export_and_goes_with_its_campaign(table, one_of_each):
    def held_by(campaign):
        return [(str(each), each.text, each.is_public, each.written_at) for each in campaign.posts.all()]

    copy = imported(exported(table.campaign))
    assert held_by(copy) == held_by(table.campaign)
    delete_campaign_rows(copy)
    assert Post.objects.count() == 8


@pytest.mark.parametrize(
    ("row", "cells", "refusal"),
    [
        (4, {"is_public": True}, "posts: its rows contradict"),
        (0, {"warrior": 1}, "posts: its rows contradict"),
        (2, {"text": "a" * 201}, "too long for its kind"),
    ],
)
def test_a_file_cannot_bring_in_what_could_not_be_written(table, one_of_each, row, cells, refusal):
    file = json.loads(exported(table.campaign))
    written = file["tables"]["posts"]
    for column, value in cells.items():
        written["rows"][row][written["columns"].index(column)] = value
    with pytest.raises(Refusal, match=refusal):
        imported(json.dumps(file).encode())
