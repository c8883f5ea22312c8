"""Writing on a phone, while others change the page."""

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import PostKind
from campaigns.services import posts
from pitfighter.league.services import archiving
from tests.browser.page_checks import check_page
from tests.table import warrior

STORY = f"#### Origins\nBought *cheap*.\n\n- A [map](https://example.org)\n- {'Waaagh' * 30}\n\n> Never again"


def test_a_comment_that_is_being_typed_outlasts_anothers_a_refusal_and_archiving(phone, table, red, blue):
    match = table.play(red, blue)
    ours, theirs = phone(red.owner), phone(blue.owner)
    for each in (ours, theirs):
        each.open(match)
    ours.fill("Your comment", "a" * 1001)
    theirs.fill("Your comment", STORY)
    theirs.tap("Post the comment")
    expect(theirs.page.get_by_label("Your comment")).to_have_value("")
    ours.sees("Never again", "#thread")
    ours.tap("Post the comment")
    ours.sees("the most is 1,000", "#comments")
    expect(ours.page.get_by_label("Your comment")).to_have_value("a" * 1001)
    check_page(theirs, "comments")
    archiving.archive_campaign(table.as_organiser())
    expect(ours.page.get_by_label("This was not saved")).to_be_visible()
    expect(ours.page.get_by_label("This was not saved")).to_have_value("a" * 1001)


def test_a_story_is_written_changed_in_another_tab_and_removed(phone, table, red):
    player, olga, king = phone(red.owner), phone(table.organiser), warrior("Red King")
    player.open(king)
    player.tap("Write the story of Red King")
    player.fill("Story", STORY)
    posts.write_post(table.by(red), kind=PostKind.STORY, subject=king, text="From the laptop")
    player.tap("Save")
    player.sees("From the laptop", "#as-it-stands")
    check_page(player, "post-changed")
    player.tap("Save")
    player.sees("Never again", "#story")
    check_page(player, "warrior-story")
    player.tap("Edit")
    player.fill("Story", "Second thoughts")

    olga.open(king)
    olga.tap("Remove")
    olga.tap("Remove it…")
    olga.sees("cannot be brought back", "dialog")
    olga.tap("Remove")
    olga.sees("Career")
    player.tap("Save")
    expect(player.page.get_by_label("This was not saved")).to_have_value("Second thoughts")
    check_page(player, "post-removed")


def test_an_organiser_announces_and_writes_down_the_house_rules(phone, table):
    olga, slug = phone(table.organiser), table.campaign.slug
    olga.open(reverse("announcements", args=[slug]))
    olga.fill("What should everyone know?", STORY)
    olga.tap("Announce it")
    olga.sees("Never again", "#announced")
    check_page(olga, "announcements")
    olga.open(reverse("campaign_rules", args=[slug]))
    olga.tap("Written house rules")
    olga.tap("Write them")
    olga.fill("Written house rules", STORY)
    olga.tap("Save")
    olga.sees("Last changed by")
    check_page(olga, "written-rules")
