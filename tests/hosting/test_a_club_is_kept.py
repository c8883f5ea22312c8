"""One campaign with all that a club does between nights, through a backup and through its own file."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign, Photo, Post, PostKind
from campaigns.services import challenges, fixtures, posts
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.league.services import public_links
from pitfighter.notifications.chats.services import connect_chat
from pitfighter.notifications.models import GroupChat, Notice, NoticeSettings
from tests.background import exported, imported
from tests.hosting.disks import command
from tests.notifications.players import challenge
from tests.photos import add_photo, picture
from tests.table import Table, fresh, gold, warrior
from wagers.fixture_services import place_fixture_wager, withdraw_fixture_wager
from wagers.models import FixtureWager, Wager


@pytest.fixture
def club(live):
    table = Table()
    red, blue, green = (table.team(name) for name in ("Red", "Blue", "Green"))

    def schedule(*teams):
        fixtures.schedule_match(table.as_organiser(), teams=teams, at=timezone.now() + timedelta(days=3))
        return table.campaign.fixtures.latest("pk")

    def bet(fixture, purse, backs, stake):
        place_fixture_wager(table.by(purse), fixture=fixture, purse=purse, backs=backs, stake=stake)

    def write(who, kind, subject, **options):
        posts.write_post(table.by(who), kind=kind, subject=subject, text=f"*{kind}* of {subject} ⚔", **options)

    bet(played := schedule(red, blue), green, red, 20)
    write(green, PostKind.COMMENT, played)
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red, out={"Blue Vet": "Red King"}, wounds=[("Red King", "Blue Vet")])
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)

    bet(dropped := schedule(blue, green), red, blue, 7)
    fixtures.drop_fixture(table.as_organiser(), fixture=dropped)
    challenges.accept_challenge(table.by(green), challenge=challenge(table, red, green))
    challenges.decline_challenge(table.by(red), challenge=challenge(table, blue, red))
    challenge(table, green, blue)
    bet(ahead := table.campaign.fixtures.unplayed().get(), blue, red, 5)
    withdraw_fixture_wager(table.by(blue), fixture=ahead, seat=blue.owner)
    bet(ahead, blue, green, 30)

    write(red, PostKind.STORY, red, is_public=True)
    write(red, PostKind.STORY, warrior("Red King"))
    write(blue, PostKind.EPITAPH, warrior("Blue Vet"), is_public=True)
    write(blue, PostKind.ACCOUNT, match)
    write(green, PostKind.COMMENT, match)
    write(red, PostKind.COMMENT, ahead)
    posts.edit_post(table.by(red), post=Post.objects.latest("pk"), text="On second thoughts")
    write(table.organiser, PostKind.HOUSE_RULES, table.campaign)
    posts.announce(table.as_organiser(), text="Doors at seven")
    for subject, colour in ((red, "red"), (warrior("Red King"), "blue"), (match, "green")):
        images = {"small": picture("WEBP", (8, 8), colour), "large": picture("WEBP", colour=colour)}
        add_photo(red.owner, subject, images=images, is_public=subject == red)

    public_links.set_public_link(table.as_organiser(), on=True)
    public_links.set_tv_link(table.as_organiser(), on=True)
    connect_chat(table.as_organiser(), provider="slack", secret="T0/B0/secret")
    NoticeSettings.objects.create(user=red.owner.user, muted=["email:book"])
    return fresh(table.campaign)


def between_nights(campaign):
    """Read from the models, so that a column which the file leaves out is missed."""
    subject = "author__name is_public team__name warrior__name match__number"
    wager = "bettor__name purse__name stake placed_in__sentence"
    listings = [
        (campaign.posts, f"{subject} fixture__at kind text written_at edited_at"),
        (campaign.photos, f"{subject} small large"),
        (campaign.challenges, "challenger__name challenged__name at sent_in__sentence closed_in__verb"),
        (campaign.fixtures, "at match__number"),
        (
            FixtureWager.objects.filter(purse__campaign=campaign),
            f"{wager} backs__name fixture__at ending ended_in__verb",
        ),
        (Wager.objects.filter(match__campaign=campaign), f"{wager} backs__team__name pays"),
    ]
    return [list(rows.order_by("pk").values(*columns.split())) for rows, columns in listings]


def on_this_site_only(campaign):
    return {
        "links": [token for token in (campaign.public_token, campaign.tv_token) if token],
        "notices": list(campaign.notices.values_list("user__username", "text", "is_done", "user__unread_notices")),
        "chats": list(GroupChat.objects.filter(campaign=campaign).values_list("provider", "secret", "topics")),
    }


def test_the_club_has_every_kind_of_thing(club):
    assert set(club.posts.values_list("kind", flat=True)) == set(PostKind)
    assert set(FixtureWager.objects.values_list("ending", flat=True)) == {"", *FixtureWager.Ending}
    assert all([*between_nights(club), *on_this_site_only(club).values()])


def test_a_backup_brings_all_of_it_to_a_new_site(live, club, tmp_path):
    before, here = between_nights(club), on_this_site_only(club)
    command("backup", file := tmp_path / "backup")
    connection.close()
    live.unlink()
    command("restore", file, "--moving")
    restored = Campaign.objects.get()
    assert between_nights(restored) == before
    assert on_this_site_only(restored) == here
    assert NoticeSettings.objects.get().muted == ["email:book"]
    assert list(audit_mismatches(restored)) == []


def test_a_restore_brings_back_what_was_erased_since(club, tmp_path):
    before = between_nights(club)
    command("backup", file := tmp_path / "backup")
    for model in (Post, Photo, Notice):
        model.objects.all().delete()
    command("restore", file, "--overwrite")
    assert between_nights(fresh(club)) == before


def test_its_file_brings_all_but_the_links_notices_and_chat_and_play_goes_on(club):
    copy = imported(file := exported(club))
    assert between_nights(copy) == between_nights(club)
    assert on_this_site_only(copy) == {"links": [], "notices": [], "chats": []}
    assert exported(copy) == file

    table = Table(campaign=copy)
    red, blue, green = (copy.teams.get(name=name) for name in ("Red", "Blue", "Green"))
    before = gold(blue)
    fixtures.drop_fixture(table.as_organiser(), fixture=copy.fixtures.unplayed().between([red, green]).get())
    assert gold(blue) == before + 30
    assert table.mismatches() == []
