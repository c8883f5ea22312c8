"""A young beast, a charge and the dice that fall due, through the tracker's and the referee's pages."""

import pytest
from django.urls import reverse

from campaigns.models import RefereeCall
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from tests.factories import group, hero
from tests.table import fresh

MONSTER_SLAYERS = (1, 2)


@pytest.fixture
def match(table, red, blue):
    booked = table.close_book(table.open_book(red, blue))
    match = table.pick_line_ups(booked, MONSTER_SLAYERS, "roll", 1)
    tracker.start_turn(table.by(red), match=match, side="monsters")
    return match


@pytest.fixture
def app_rolls(monkeypatch):
    return lambda face: monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: face)


def slug(match, name):
    return match.fighters.get(name=name).slug


def at(route, match, **query):
    return reverse(route, args=[match.slug], query=query)


def latest(match):
    return FightLog.for_match(fresh(match)).commentary[-1][1]


def wound_the_hydra(table, match, red, stance="standing"):
    pair = {"striker": slug(match, "Red King"), "victim": slug(match, "Young Hydra")}
    tracker.record_blow(table.by(red), match=match, stance=stance, **pair)


def test_a_hydra_breathes_on_whoever_is_ticked(match, red, visit, app_rolls):
    app_rolls(5)
    phone = visit(red)
    page = phone.send(at("tracker", match), "strike", go="special", striker=slug(match, "Young Hydra")).url
    phone.form(page, "call").send(roll="app", others=[slug(match, "Red Lad"), slug(match, "Blue Lad")])
    assert latest(match).count("Young Hydra takes") == 2


def test_a_knock_down_that_is_entered_by_hand_only_costs_it_an_attack(table, match, red, visit):
    wound_the_hydra(table, match, red, "knocked down")
    assert "Reeling, −1 A" in visit(red).reads(at("tracker", match))


def test_regrowth_is_rolled_once_however_many_phones_are_offered_it(table, match, red, blue, visit, app_rolls):
    app_rolls(4)
    wound_the_hydra(table, match, red)
    late = visit(blue).form(at("tracker", match), "turn_dice")
    visit(red).form(at("tracker", match), "turn_dice").send()
    assert latest(match) == "Young Hydra recovers a wound."
    assert "Those dice have been rolled already." in late.send().text


def test_the_next_turn_asks_before_it_skips_regrowth(table, match, red, visit):
    wound_the_hydra(table, match, red)
    assert "Young Hydra has dice still to roll" in visit(red).form(at("tracker", match), "turn").send().text


def test_a_charge_with_ones_own_dice_leaves_its_target_afraid(table, match, red, visit):
    hydra, lad = slug(match, "Young Hydra"), slug(match, "Red Lad")
    phone = visit(red)
    page = at("referee", match, kind="charge", who=hydra, foe=lad)
    assert "Within 6″ of Red King" in phone.reads(page)
    phone.form(page, "call").send(roll="yes", foe_ticked="borrows-ld")
    table.answer(call := RefereeCall.objects.get(), (4, 5), by=red)
    assert "9 against Ld 8" in latest(match)
    assert "Young Hydra attacks" in phone.reads(call.get_absolute_url())
    back = phone.send(at("tracker", match), "strike", go="referee", striker=lad, victim=hydra).url
    assert back.endswith("moments=charged&moments=afraid")


def test_an_orc_who_takes_offence_can_attack_a_team_mate(table, blue, visit, app_rolls):
    app_rolls(1)
    mob = table.team("Mob", hero("Boss", "orc-boss"), group("Boyz", "Gob", "Nob", unit="orc-boy"), warband="orc-mob")
    match = table.start_fight(mob, blue)
    tracker.start_turn(table.by(mob), match=match, side=table.entrant(match, mob).slug)
    phone, gob, nob = visit(mob), slug(match, "Gob"), slug(match, "Nob")
    phone.form(at("tracker", match), "turn_dice").send(ticked=f"{nob}:in-combat")
    assert latest(match) == "Gob turns on the nearest team-mate who is no hero, or else squabbles."
    assert "Gob attacks Nob" in phone.reads(at("referee", match, who=gob, foe=nob))


def test_the_referee_links_to_what_it_leaves_to_the_players(table, match, red, visit):
    page = reverse("campaign_rules_section", args=[table.campaign.slug, "unapplied"])
    referee = visit(red).get(at("referee", match, who=slug(match, "Red Lad"), foe=slug(match, "Young Hydra")))
    assert page in referee.text
    assert "Standard of Nagarythe" in visit(red).reads(page)
