"""From a fixture to the fight, where one tap takes several steps."""

from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Match, Phase
from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import fixtures
from pitfighter.matches.services import arenas, dice, endings, line_ups, proposals
from pitfighter.matches.usual_arena import usual_arena
from tests.table import fresh

OLD_WOUND = Effect(EffectKind.CONDITION, slug="old-battle-wound")


@pytest.fixture
def fixture(table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    return table.campaign.fixtures.get()


@pytest.fixture
def proposed(table, red, blue):
    return proposals.propose_match(table.by(red), teams=[red, blue], arena=Arena()).match


def verbs(match):
    return list(match.actions.values_list("verb", flat=True))


def poll(visitor, where, seen_phase):
    return visitor.get(where, headers={"HX-Request": "true", "Seen-Phase": seen_phase}).get("HX-Redirect")


def test_the_usual_arena_is_the_one_most_fought_in_and_then_the_latest(table, red, blue):
    def fight_in(name):
        endings.call_off(table.by(red), match=table.open_book(red, blue, arena=Arena(name=name)))
        return usual_arena(table.campaign).name

    assert [fight_in(name) for name in ("Sump", "Cellar", "Sump", "Yard")] == ["Sump", "Cellar", "Sump", "Sump"]


def test_a_fixture_is_proposed_in_the_arena_that_it_showed_and_waits_for_the_other_owner(visit, table, red, fixture):
    shown = visit(red).get(fixture).context["usual"]["arena_plan"]["arena"]
    visit(red).form(fixture, "propose").send()
    match = fresh(fixture).match
    assert match.arena == shown
    assert [each.accepted for each in match.entrants.all()] == [True, False]


def test_a_proposal_is_refused_if_the_usual_arena_has_changed(visit, table, red, blue, green, fixture):
    form = visit(red).form(fixture, "propose")
    endings.call_off(table.by(blue), match=table.open_book(blue, green))
    assert "The usual arena has changed" in form.send().text
    assert fresh(fixture).match is None


def test_when_both_owners_propose_the_second_is_taken_to_the_first_ones_match(visit, red, blue, fixture):
    forms = [visit(team).form(fixture, "propose") for team in (red, blue)]
    assert {form.send().url for form in forms} == {Match.objects.get().get_absolute_url()}


def test_the_fixtures_page_sends_an_owner_on_to_accept_and_a_spectator_on_to_bet(visit, red, blue, green, fixture):
    visit(red).form(fixture, "propose").send()
    there = Match.objects.get().get_absolute_url()
    assert [poll(visit(team), fixture, "") for team in (blue, green)] == [there, None]
    assert poll(visit(blue), fixture, "arena") is None
    visit(blue).form(there, "accept").send(begin="yes")
    assert poll(visit(green), fixture, "arena") == there


def test_the_last_to_accept_draws_the_gates_and_posts_the_odds_once(visit, blue, proposed):
    form = visit(blue).form(proposed, "accept")
    assert [form.send(begin="yes").status_code for _ in range(2)] == [302, 302]
    assert verbs(proposed) == ["propose_match", "accept", "roll", "post_odds"]


def test_an_owner_can_accept_without_locking_the_rosters(visit, blue, proposed):
    visit(blue).form(proposed, "accept").send()
    assert verbs(proposed) == ["propose_match", "accept"]


def test_nothing_is_accepted_or_rolled_if_the_arena_has_changed(visit, table, red, blue, proposed):
    form = visit(blue).form(proposed, "accept")
    arenas.change_arena(table.by(red), match=proposed, arena=replace(proposed.arena, length=20))
    assert "The arena has been changed" in form.send(begin="yes").text
    assert verbs(proposed) == ["propose_match", "change_arena"]


def test_the_odds_still_wait_for_a_third_owner(visit, table, red, blue, green):
    match = proposals.propose_match(table.by(red), teams=[red, blue, green], arena=Arena()).match
    assert "Accept and post" not in visit(blue).reads(match)
    assert "until it is accepted by Green" in visit(blue).form(match, "accept").send(begin="yes").text
    assert verbs(match) == ["propose_match"]


def test_the_odds_are_not_offered_until_a_team_has_rolled_what_is_due(visit, table, red, blue, proposed):
    table.add_to_career("Red Vet", Effect(EffectKind.BONUS_XP, amount=3))
    assert "post the odds" not in visit(blue).reads(proposed)
    visit(blue).form(proposed, "accept").send()
    assert "Post the odds" not in visit(blue).reads(proposed)
    table.answer(red, (3, 4), "WS")
    assert "Back to Match 1" in visit(red).reads(reverse("between_matches", args=[red.slug]))
    assert "Post the odds" in visit(blue).reads(proposed)


def test_posting_the_odds_keeps_a_gate_that_was_drawn_by_hand(visit, table, red, blue):
    table.answer(match := table.propose(red, blue), 4)
    visit(red).form(match, "post_odds").send()
    assert fresh(match).phase == Phase.BOOK
    assert table.entrant(match, red).gate == "west"


def test_closing_the_book_rolls_old_wounds_and_then_the_scenario_once(visit, table, red, blue, monkeypatch):
    table.add_to_career("Red Vet", OLD_WOUND)
    table.place_wager(match := table.open_book(red, blue), red, 5)
    faces = iter([1, 3, 4])
    monkeypatch.setattr(dice, "fair_die", lambda sides: next(faces))
    form = visit(red).form(match, "close_book")
    assert [form.send(roll="yes").status_code for _ in range(2)] == [302, 302]
    assert verbs(match)[-3:] == ["close_book", "roll", "roll"]
    assert fresh(match).phase == Phase.LINE_UPS
    assert "It flares up" in visit(blue).reads(match)


def test_a_book_that_cannot_close_rolls_nothing(visit, table, red, blue):
    match = table.open_book(red, blue)
    assert "still waiting for a stake" in visit(red).send(match, "close_book", roll="yes").text
    assert not match.answers.exclude(step=Phase.ARENA).exists()


def test_whoever_asked_for_the_tracker_is_taken_to_it_when_the_last_line_up_is_in(visit, table, red, blue):
    table.answer(match := table.close_book(table.open_book(red, blue)), (3, 4))
    waiting_at = visit(red).form(match, "line_up").send(track="yes").url
    assert poll(visit(red), waiting_at, "line-ups") is None
    theirs = table.entrant(match, blue)
    line_ups.pick_line_up(table.by(blue), entrant=theirs, fighters=list(theirs.fighters.all()))
    assert poll(visit(red), waiting_at, "line-ups") == reverse("tracker", args=[match.slug])
    assert poll(visit(blue), match, "line-ups") is None
