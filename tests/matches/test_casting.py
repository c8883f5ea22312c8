"""Cast, through its pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Incident, RefereeCall
from campaigns.rules.career import Effect, EffectKind
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.magic import combatants_not_yielded
from pitfighter.matches.ringside.ruling_builder import RulingBuilder
from tests.table import fresh

SOULFIRE, HAMMER = "sigmar:soulfire", "sigmar:hammer-of-sigmar"
IN_RANGE = "on-spells-sigmar-soulfire-0"


@pytest.fixture
def match(table, red, blue, monkeypatch):
    """Red Vet knows two prayers, and the app rolls only 5s."""
    table.add_to_career("Red Vet", *(Effect(EffectKind.SPELL, slug=each) for each in (HAMMER, SOULFIRE)))
    started = table.start_fight(red, blue)
    monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: 5)
    return started


def slug(match, name):
    return match.fighters.get(name=name).slug


def cast_page(match, who="Red Vet", foe=""):
    return reverse("cast", args=[match.slug], query={"who": slug(match, who), "foe": foe and slug(match, foe)})


def board(match):
    return reverse("tracker", args=[match.slug])


def log(match):
    return FightLog.for_match(fresh(match))


def spells_on_him(match):
    return log(match).fight.fighters[slug(match, "Red Vet")].effect_names


def test_a_tapped_foe_picks_the_spell_and_its_wound_goes_to_the_result(match, red, visit):
    assert visit(red).form(cast_page(match, foe="Blue Lad"), "cast").send(roll="app").url == board(match)
    assert log(match).commentary[-1][1] == "Red Vet casts Soulfire (10, needing 9+). Red Vet takes Blue Lad out."
    assert log(match).result.wounds == {(slug(match, "Red Vet"), slug(match, "Blue Lad")): 1}


def test_changing_the_form_shows_the_chance_and_casts_nothing(match, red, visit):
    form = visit(red).form(cast_page(match, foe="Blue Lad"), "cast")
    assert "58%" in form.send(spell=f"spells:{HAMMER}").text
    assert not RefereeCall.objects.exists()


def test_a_lasting_spell_is_shown_to_all_and_can_be_ended_by_hand(table, match, red, visit):
    visit(red).form(cast_page(match), "cast").send(roll="app")
    assert "It lasts until the caster's next turn." in visit(red).reads(board(match))
    assert visit(red).reads(reverse("tv", args=[match.slug])).count("Hammer of Sigmar") == 2
    stale = visit(red).form(board(match), "spell")
    visit(red).form(board(match), "spell").send()
    assert spells_on_him(match) == []
    assert "That spell has already ended." in stale.send().text


def test_own_dice_can_be_taken_back_and_cast_again(table, match, red, visit):
    sent = visit(red).form(cast_page(match), "cast").send(roll="own")
    assert sent.url == RefereeCall.objects.get().get_absolute_url()
    table.answer(RefereeCall.objects.get(), (3, 4), by=red)
    assert spells_on_him(match) == ["Hammer of Sigmar"]
    tracker.take_back_incident(table.by(red), incident=Incident.objects.get())
    assert spells_on_him(match) == []
    assert "Roll for me" in visit(red).reads(cast_page(match))


@pytest.mark.parametrize(("first", "why"), [("app", "has tried to cast this turn"), ("own", "already rolling")])
def test_two_phones_cannot_both_cast(match, red, blue, visit, first, why):
    ours, theirs = (visit(each).form(cast_page(match), "cast") for each in (red, blue))
    ours.send(roll=first)
    assert why in theirs.send(roll="app").text
    assert RefereeCall.objects.count() == 1


def test_he_casts_only_in_his_own_turn(table, match, red, blue, visit):
    form = visit(red).form(cast_page(match), "cast")
    tracker.start_turn(table.by(blue), match=match, side=table.entrant(match, blue).slug)
    assert "casts in his own turn" in form.send(roll="app").text


def test_a_friend_is_no_target_for_soulfire(match, red, visit):
    form = visit(red).form(cast_page(match, foe="Blue Lad"), "cast")
    assert "cannot be cast on Red King" in form.send(roll="app", **{IN_RANGE: slug(match, "Red King")}).text


def test_one_with_no_spell_is_sent_back(match, red, visit):
    assert visit(red).get(cast_page(match, "Red King")).url == board(match)


def test_the_page_keeps_to_its_queries(match, red, visit):
    owner, where = visit(red), cast_page(match, foe="Blue Lad")
    owner.get(where)
    with CaptureQueriesContext(connection) as queries:
        owner.get(where)
    assert len(queries) <= 15


def test_one_under_control_can_attack_his_own_team(table, red, blue, visit, monkeypatch):
    table.add_to_career("Red Vet", Effect(EffectKind.SPELL, slug="shornaal-rituals:shornaals-temptation"))
    match = table.start_fight(red, blue)
    monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: 6)
    monkeypatch.setattr("campaigns.rules.combat.combatant_builders.stops_his_spells", lambda *_: False)
    visit(red).form(cast_page(match, foe="Blue King"), "cast").send(roll="app")
    opponents = RulingBuilder(log(match), CallDetails(who=slug(match, "Blue King"))).opponents
    assert {each.name.split()[0] for each in opponents.values()} == {"Blue"}


def test_a_caster_has_the_rules_that_a_foe_puts_on_all_who_are_near(table, red, blue):
    table.add_to_career("Blue King", Effect(EffectKind.GIFT, slug="cymbals"))
    match = table.start_fight(red, blue)
    assert "cymbals" in [each.slug for each in combatants_not_yielded(log(match))[slug(match, "Red Vet")].combat_rules]
