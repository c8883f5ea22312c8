"""Leadership tests, the order of blows and the tracker's board, through their pages."""

import pytest
from django.urls import reverse

from campaigns.models import Incident, RefereeCall
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.fight_events import Stance
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from tests.campaigns.warbands.lists import found
from tests.factories import group, hero, king
from tests.table import fresh


@pytest.fixture
def match(table, red, blue):
    return table.start_fight(red, blue)


@pytest.fixture
def app_rolls(monkeypatch):
    return lambda face: monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: face)


@pytest.fixture
def routing(table, match, red):
    """Red owe a rout test, on their King's Ld 8."""
    tracker.record_blow(
        table.by(red), match=match, striker="nobody", victim=slug(match, "Red Lad"), stance="out of action"
    )
    tracker.start_turn(table.by(red), match=match, side=table.entrant(match, red).slug)
    return at("tracker", match)


def slug(match, name):
    return match.fighters.get(name=name).slug


def at(route, match, **query):
    return reverse(route, args=[match.slug], query=query)


def page_of(match, name):
    return at("leadership", match, who=slug(match, name))


def latest(match):
    return FightLog.for_match(fresh(match)).commentary[-1][1]


@pytest.mark.parametrize(
    ("face", "words"), [(4, "8 against Ld 8. Red hold their nerve."), (5, "10 against Ld 8. Red yield.")]
)
def test_the_app_rolls_a_rout_test_in_one_tap(match, red, routing, visit, app_rolls, face, words):
    app_rolls(face)
    assert visit(red).form(routing, "test").send().url == routing
    assert latest(match) == f"Rout test: {words}"


def test_a_rout_test_with_ones_own_dice_is_owed_again_once_it_is_taken_back(table, match, red, routing, visit):
    sent = visit(red).form(routing, "test").send(own_dice="yes")
    assert sent.url == RefereeCall.objects.get().get_absolute_url()
    table.answer(RefereeCall.objects.get(), (6, 5), by=red)
    assert "Blue are the last team standing" in visit(red).reads(routing)
    tracker.take_back_incident(table.by(red), incident=Incident.objects.last())
    assert "Red must take a rout test" in visit(red).reads(routing)


def test_a_second_phone_cannot_roll_a_rout_test_that_has_been_passed(match, red, blue, routing, visit, app_rolls):
    late = visit(blue).form(routing, "test")
    app_rolls(1)
    visit(red).form(routing, "test").send()
    assert "Red have no rout test to take just now." in late.send().text
    assert RefereeCall.objects.count() == 1


def test_a_rout_test_that_is_being_rolled_cannot_be_passed_by_hand(red, blue, routing, visit):
    late = visit(blue).form(routing, "nerve")
    visit(red).form(routing, "test").send(own_dice="yes")
    assert "Somebody has begun to roll this test." in late.send().text


@pytest.mark.parametrize(
    ("ticked", "words"),
    [([], "8 against Ld 7. Red Lad hits only on 6s"), (["borrows-ld"], "8 against Ld 8. Red Lad fights as usual")],
)
def test_a_fighter_tests_on_his_own_leadership_or_his_leaders(match, red, visit, app_rolls, ticked, words):
    app_rolls(4)
    page = page_of(match, "Red Lad")
    assert "Within 6″ of Red King, so needs 8 or less" in visit(red).reads(page)
    assert visit(red).form(page, "test").send(test="fear-charged", ticked=ticked).url == at("tracker", match)
    assert words in latest(match)


def test_a_failed_test_is_on_his_tile_until_an_organiser_takes_the_apps_roll_back(table, match, red, visit, app_rolls):
    app_rolls(6)
    visit(red).form(page_of(match, "Red Lad"), "test").send(test="all-alone")
    assert "Fleeing" in visit(red).reads(at("tracker", match))
    tracker.take_back_incident(table.as_organiser(), incident=Incident.objects.get())
    assert "Fleeing" not in visit(red).reads(at("tracker", match))


def test_a_reikland_captain_is_heard_from_twelve_inches(table, blue, visit):
    squads = (hero("Kurt", "mercenary-captain"), group("Lads", "Jost", "Udo", unit="warrior"))
    match = table.start_fight(team := table.team("Reik", *squads, warband="reikland"), blue)
    assert "Within 12″ of Kurt" in visit(team).reads(page_of(match, "Jost"))


def test_an_old_page_does_not_borrow_from_a_leader_who_has_since_fallen(table, match, red, visit):
    form = visit(red).form(page_of(match, "Red Lad"), "test")
    tracker.record_blow(table.by(red), match=match, striker="nobody", victim=slug(match, "Red King"), stance="stunned")
    assert "Nobody can lend Red Lad a better Leadership" in form.send(test="other", ticked="borrows-ld").text
    assert not RefereeCall.objects.exists()


def test_a_test_that_needs_no_roll_goes_straight_into_the_commentary(table, blue, visit):
    team = table.team("Ours", king("King"), hero("Slayer", "hired-slayer", "axes"), group("Lads", "A", "B"))
    match = table.start_fight(team, blue)
    sent = visit(team).form(page_of(match, "Slayer"), "test").send(test="all-alone", own_dice="yes")
    assert sent.url == at("tracker", match)
    assert latest(match) == "No roll is needed for Slayer (Deathwish). Slayer fights on."


@pytest.mark.parametrize(("name", "why"), [("Red Lad", "Red Lad is out of action"), ("", "not in the line-ups")])
def test_the_page_of_somebody_who_cannot_test_leads_back_and_says_why(match, red, routing, visit, name, why):
    phone = visit(red)
    assert why in phone.reads(phone.get(at("leadership", match, who=name and slug(match, name))).url)


def test_the_order_of_blows_follows_who_charged_and_who_has_just_stood_up(table, match, red, green, visit):
    lad, vet, their_king = (slug(match, name) for name in ("Red Lad", "Red Vet", "Blue King"))
    tracker.record_blow(table.by(red), match=match, striker="nobody", victim=vet, stance="knocked down")
    tracker.start_turn(table.by(red), match=match, side=table.entrant(match, red).slug)
    page = visit(green).get(at("strike_order", match, charging=lad, **{"in": [vet, their_king, lad, "junk"]}))
    assert [turn.name for (turn,) in page.context["order"]] == ["Red Lad", "Blue King", "Red Vet"]


def test_two_tiles_and_one_button_roll_an_attack_and_stay_on_the_tracker(match, red, visit, app_rolls):
    # The Vet's dagger hits and wounds the King on 5s, and a 5 to injure takes him out.
    app_rolls(5)
    pair = {"striker": slug(match, "Red Vet"), "victim": slug(match, "Blue King")}
    assert visit(red).send(at("tracker", match), "strike", roll="yes", **pair).url == at("tracker", match)
    assert "Red Vet takes Blue King out" in latest(match)


def test_a_fighter_who_is_afraid_misses_on_a_five_and_the_referee_is_told(match, red, visit, app_rolls):
    app_rolls(5)
    phone, pair = visit(red), {"striker": slug(match, "Red Vet"), "victim": slug(match, "Blue King")}
    phone.form(page_of(match, "Red Vet"), "test").send(test="fear-charged")
    assert phone.send(at("tracker", match), "strike", go="referee", **pair).url.endswith("&moments=afraid")
    phone.send(at("tracker", match), "strike", roll="yes", **pair)
    assert not FightLog.for_match(match).fight.wounds


def test_the_app_rolls_no_attack_for_a_fighter_who_is_stupid(match, red, visit, app_rolls):
    app_rolls(6)
    phone, pair = visit(red), {"striker": slug(match, "Red Vet"), "victim": slug(match, "Blue King")}
    phone.form(page_of(match, "Red Vet"), "test").send(test="stupidity")
    assert "makes no attacks until the next one" in phone.send(at("tracker", match), "strike", roll="yes", **pair).text


def test_one_tile_stands_its_fighter_up(table, match, red, visit):
    tracker.record_blow(table.by(red), match=match, striker="nobody", victim=slug(match, "Red Vet"), stance="stunned")
    visit(red).send(at("tracker", match), "strike", striker=slug(match, "Red Vet"), how="stands")
    assert latest(match) == "Red Vet is on their feet."


def test_an_onlooker_sees_each_fighters_unit_and_gear(match, green, visit):
    tile = visit(green).reads(at("tracker", match)).partition("Red King")[2].partition("Red Vet")[0]
    assert "Pit King" in tile
    assert "Dagger" in tile


def test_a_cold_blooded_team_tests_on_three_dice_as_soon_as_its_tyrant_falls(table, client, blue):
    lizards = found(table, "lizardmen", hero("Scales", "saurus-totem-warrior"))
    table.add_to_career("Boss", Effect(EffectKind.SKILL, slug="tyrant"))
    match = table.start_fight(lizards, blue)
    boss = match.fighters.get(name="Boss").slug
    tracker.record_blow(table.by(blue), match=match, victim=boss, striker=tracker.NOBODY, stance=Stance.OUT)
    client.force_login(lizards.owner.user)
    page = client.get(reverse("tracker", args=[match.slug])).text
    assert "on the lowest two of 3D6, on the Leadership of <bdi>Extra 1</bdi>" in page
