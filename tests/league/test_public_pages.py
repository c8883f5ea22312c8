"""The public link shows what it promises, and nothing that was written for members."""

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import models
from django.db.models import Value
from django.db.models.functions import Concat
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Action, Match, PostKind
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import fixtures, people
from campaigns.services.posts import write_post
from pitfighter.corrections.services import adjust
from pitfighter.league.public.fields import public_fields_only
from pitfighter.league.services import public_links, seasons
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import arenas, endings, results
from tests.photos import add_photo
from tests.table import fresh, warrior

MARKER = "~PRIVATE~"
# The text columns that the public pages do show, and those that hold keys rather than words.
SHOWN = """Campaign.name Member.name Team.name Team.own_list Group.name Warrior.name Fighter.name CareerEntry.text
    Incident.words Earning.reasons"""
KEYS = """slug Ruleset.digest Ruleset.text Campaign.public_token Campaign.time_zone Team.warband Team.colour Team.emblem
    Warrior.fate CareerEntry.kind CareerEntry.task Gear.item Match.scenario_slug Fighter.monster Entrant.gate
    Action.key Action.digest Action.verb Member.claim_token Campaign.invite_token Campaign.tv_token
    Answer.step Earning.facts"""
SHARED_PAGES = ("charts", "honours", "graveyard", "digest", "review")


@pytest.fixture
def pages(table, red, blue):
    """Each public page of a league with some of everything, beside the members' page for the same thing."""
    olga = table.as_organiser
    people.set_organiser(olga(), seat=red.owner, on=True)
    table.add_to_career("Red King", Effect(EffectKind.CONDITION, "Old battle wound", "old-battle-wound"))
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 1)
    match = table.pick_line_ups(match, (1, 2), "troll")
    slugs = {each.name: each.slug for each in match.fighters.all()}
    tracker.record_blow(
        table.by(red), match=match, striker=slugs["Red Vet"], victim=slugs["Blue Vet"], stance="stunned"
    )
    table.record(match, red, wounds=[("Red Vet", "Blue Vet")], out={"Blue Vet": "Red Vet"})
    # An organiser with a team in the match disputes it for the other, so that the reason is among her listed acts.
    results.dispute_result(table.by(red), entrant=table.entrant(match, blue), reason=MARKER)
    results.rule_on_result(table.by(red), match=match)
    table.answer(table.entrant(match, blue), 3, (2, 2))
    table.finish(*match.entrants.all())
    table.amend(match, blue, out={"Blue Vet": "Red Vet"})
    table.roll_harmlessly(red)
    table.roll_harmlessly(blue)
    arenas.save_venue(olga(), match=match, name="The Sump")
    seasons.close_season(olga())
    endings.call_off(olga(), match=table.propose(red, blue))
    adjust.adjust_gold(olga(), team=red, amount=5, reason=MARKER)
    adjust.teach_skill(olga(), warrior=warrior("Red Vet"), skill="dodge", reason=MARKER)
    adjust.give_item(olga(), team=red, item="axe", reason=MARKER)
    fixtures.schedule_match(olga(), teams=[red, blue], at=timezone.now())
    public_links.set_public_link(olga(), on=True)
    token = fresh(table.campaign).public_token
    return {
        **{reverse(route, args=[token]): None for route in ("public", "public_results", "public_calendar")},
        **{reverse(f"public_{route}", args=[token]): None for route in (*SHARED_PAGES, "fixtures")},
        reverse("public", args=[token]) + f"?season=1&against={red.slug}": None,
        **{reverse("public_match", args=[token, each.slug]): each for each in Match.objects.all()},
        **{reverse("public_team", args=[token, each.slug]): each for each in (red, blue)},
    }


def test_no_other_text_in_any_table_reaches_a_public_page(pages, visit):
    spared = {*SHOWN.split(), *KEYS.split()}
    for model in (each for label in ("campaigns", "wagers", "accounts") for each in apps.all_models[label].values()):
        for field in model._meta.concrete_fields:
            is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
            if is_text and spared.isdisjoint((field.name, f"{model.__name__}.{field.name}")):
                model._default_manager.update(**{field.name: Concat(field.name, Value(MARKER), output_field=field)})
    for url in pages:
        response = visit().get(url)
        assert response.status_code == 200
        assert MARKER not in response.text, url


def test_a_public_report_and_roster_say_what_the_members_do(pages, visit, blue):
    def parts(response):
        page = BeautifulSoup(response.text, "html.parser").main
        for private in page.select("[href*='/past/'], #comments"):
            private.decompose()
        return [" ".join(each.get_text(" ").split()) for each in page.select("h1, section.card, article, figure")]

    for url, subject in pages.items():
        if subject:
            ours = [each.removesuffix(" The full plan") for each in parts(visit(blue).get(subject))]
            assert [each for each in ours if not each.startswith("Stash")] == parts(visit().get(url))


def test_a_public_report_says_that_it_was_disputed_ruled_on_and_corrected(pages, visit):
    report = visit().reads(next(url for url, subject in pages.items() if str(subject) == "Match 1"))
    assert "Blue disputed the result, and an organiser ruled on it." in report
    assert "Red had a team or a wager in this match, and ruled on it as an organiser." in report
    assert "Corrected on" in report


def test_a_public_report_opens_with_who_won(visit, token):
    report = visit().get(reverse("public_match", args=[token, Match.objects.get().slug]))
    assert BeautifulSoup(report.text, "html.parser").select_one(".lede").text == "Red saw off Blue."


def test_a_field_that_is_not_listed_does_not_exist_to_a_template(table):
    action = public_fields_only(Action.objects.last())
    page = Template("{{ action.actor.name }}|{{ action }}|{{ action.sentence }}|{{ action.actor.user.username }}")
    assert page.render(Context({"action": action})) == "Olga|||"


@pytest.fixture
def token(table, red, blue):
    """The public link of a league whose one season cost Blue Vet his life."""
    ours, theirs = table.settle(
        table.start_fight(red, blue), red, out={"Blue Vet": "Red King"}, wounds=[("Red King", "Blue Vet")]
    )
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    seasons.close_season(table.as_organiser())
    public_links.set_public_link(table.as_organiser(), on=True)
    return fresh(table.campaign).public_token


@pytest.mark.parametrize("is_public", [True, False])
def test_a_public_grave_has_only_a_public_photo_and_epitaph(visit, table, blue, token, is_public):
    vet = warrior("Blue Vet")
    photo = add_photo(blue.owner, vet, is_public=is_public)
    write_post(table.by(blue), kind=PostKind.EPITAPH, subject=vet, text="He dodged left", is_public=is_public)
    page = visit().get(reverse("public_graveyard", args=[token])).text
    assert ("He dodged left" in page) == is_public
    assert (photo.slug in page) == is_public


def test_the_leagues_public_pages_say_what_the_members_do_and_lead_only_to_public_ones(visit, table, blue, token):
    member = visit(blue)
    for route in SHARED_PAGES:
        private = BeautifulSoup(member.get(reverse(route, args=[table.campaign.slug])).text, "html.parser").main
        public = BeautifulSoup(visit().get(reverse(f"public_{route}", args=[token])).text, "html.parser").main
        assert [link for link in public.select("a") if not link["href"].startswith((f"/p/{token}/", "?"))] == []
        # The ledgers stay private.
        assert "Where the gold came from" not in public.text
        for part in (*private.select(".subtabs, section:has(.bars)"), *public.select(".subtabs")):
            part.decompose()
        assert public.text.split() == private.text.split(), route


def test_every_public_page_has_a_preview_of_its_own(pages, visit):
    def preview(url):
        tags = BeautifulSoup(visit().get(url).text, "html.parser").select("meta[property]")
        return {tag["property"]: tag["content"] for tag in tags}

    previews = [preview(url) for url in pages if not url.endswith(".ics")]
    said = {each["og:title"].removesuffix(" · Sump Street"): each["og:description"] for each in previews}
    assert len(said) == len(previews)
    assert said["Season 1"] == "Places and points: 1. Blue (3), 2. Red (0)."
    assert said["Match 1: Blue win at 1-5, paying ×5"].startswith("Blue saw off Red.")
    assert said["Fixtures"].startswith("Red v Blue, ")
    assert visit().get(previews[0]["og:image"])["Content-Type"] == "image/png"
