import pytest
from django.urls import reverse

from campaigns.models import Incident, Phase, RefereeCall, Venue
from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from pitfighter.matches.ringside import referee, tracker
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.ruling_builder import RulingBuilder
from pitfighter.matches.services import arenas, endings, line_ups
from tests.factories import group, hero, king
from tests.table import carried, fresh, sheet

PIT = {"number": None, "kind": "fire", "square": (10, 8), "across": 2, "down": 2, "inches": 3}


@pytest.fixture
def match(table, red, blue):
    return table.start_fight(red, blue)


def slug(match, name):
    return match.fighters.get(name=name).slug


def strike(table, match, striker, victim, stance=Stance.OUT, by=None):
    hand = table.by(by or match.entrants.first())
    return tracker.record_blow(
        hand, match=match, striker=slug(match, striker), victim=slug(match, victim), stance=stance
    )


def call(table, match, who, foe="", **terms):
    terms = CallDetails(who=slug(match, who), foe=foe and slug(match, foe), **terms)
    return RefereeCall.objects.get(
        action=referee.make_call(table.by(match.entrants.first()), match=match, details=terms)
    )


def figure(match, name):
    return FightLog.for_match(fresh(match)).fighter_state(slug(match, name))


def test_a_match_keeps_its_arena_when_the_venue_changes_or_goes(table, red, blue, green):
    first = table.propose(red, blue)
    arenas.place_obstacle(table.by(red), match=first, **PIT)
    arenas.save_venue(table.by(red), match=first, name="The Sump")
    second = table.propose(green, table.team("Grey"))
    arenas.change_arena(table.by(green), match=second, arena=Venue.objects.get().arena)
    arenas.nudge_obstacle(table.by(green), match=second, number=1, way="east")
    with pytest.raises(Refusal, match="already a venue called The Sump"):
        arenas.save_venue(table.by(green), match=second, name="the sump")
    with pytest.raises(Refusal, match="Only Red or an organiser"):
        arenas.save_venue(table.by(green), match=second, name="The Sump", overwrite=True)
    arenas.remove_venue(table.by(red), venue=Venue.objects.get())
    assert [(fresh(each).arena.name, fresh(each).arena.obstacles[0].location_text) for each in (first, second)] == [
        ("The Sump", "K9 to L10"),
        ("The Sump", "L9 to M10"),
    ]


def test_the_arena_is_fixed_once_there_are_odds_and_is_never_a_spectators_to_change(table, red, blue, green):
    with pytest.raises(Refusal, match="Only an owner with a team"):
        arenas.place_obstacle(table.by(green), match=(match := table.open_book(red, blue)), **PIT)
    with pytest.raises(Refusal, match="the book is open"):
        arenas.change_arena(table.by(red), match=match, arena=Arena("square", 20, 20))


def test_the_tracked_result_pays_the_xp_that_the_blows_earned(table, match, red, blue):
    strike(table, match, "Red Vet", "Blue King", Stance.STUNNED)
    strike(table, match, "Red King", "Blue King", by=blue)
    tracker.start_turn(table.by(blue), match=match, side=table.entrant(match, blue).slug)
    tracker.record_rout_test(table.by(blue), match=match, side=table.entrant(match, blue).slug, on=False)
    tracker.submit_tracked_result(table.by(red), match=match)
    table.confirm(match, blue)
    table.finish(table.entrant(match, red))
    assert sheet("Red Vet").xp == 8 + 3
    assert sheet("Red King").xp == 20 + 2
    assert match.fighters.get(out=True).out_by.name == "Red King"


def test_a_result_is_not_recorded_from_a_tracker_that_has_moved_on_or_is_unfinished(table, match, red):
    tab = table.by(red, result=match.result_version, tracker=0)
    with pytest.raises(Refusal, match="More than one team"):
        tracker.submit_tracked_result(tab, match=match)
    strike(table, match, "Red Vet", "Blue King")
    with pytest.raises(Refusal, match="tracker has changed"):
        tracker.submit_tracked_result(tab, match=match)


def test_any_entry_can_be_taken_back_and_the_later_ones_stand(table, match, blue):
    strike(table, match, "Red Vet", "Blue King")
    strike(table, match, "Red Vet", "Blue Lad")
    tracker.take_back_incident(table.by(blue), incident=Incident.objects.first())
    assert [figure(match, name).stance for name in ("Blue King", "Blue Lad")] == [Stance.STANDING, Stance.OUT]


def test_two_phones_starting_one_turn_recover_once(table, match, red, blue):
    strike(table, match, "Red Vet", "Blue King", Stance.STUNNED)
    side = table.entrant(match, blue).slug
    tracker.start_turn(table.by(red), match=match, side=side)
    with pytest.raises(Refusal, match="already begun"):
        tracker.start_turn(table.by(blue), match=match, side=side)
    assert figure(match, "Blue King").stance == Stance.KNOCKED_DOWN


def test_a_spectator_watches_the_tracker_and_cannot_touch_it(table, match, green, visit):
    page = reverse("tracker", args=[match.slug])
    assert "Is hit" not in visit(green).reads(page)
    sent = visit(green).send(page, "strike", victim=slug(match, "Red Vet"), striker="nobody", stance="stunned")
    assert sent.status_code == 403
    assert Incident.objects.count() == 0


def test_a_tracked_fighter_cannot_be_dropped_from_the_line_up(table, match, red):
    strike(table, match, "Red Vet", "Blue King")
    with pytest.raises(Refusal, match="Red Vet is in the tracker"):
        line_ups.pick_line_up(
            table.by(red), entrant=table.entrant(match, red), fighters=match.fighters.filter(name="Red King")
        )


def test_the_result_form_starts_from_the_tracker(table, match, red, visit):
    strike(table, match, "Red Vet", "Blue King")
    account = visit(red).get(reverse("result", args=[match.slug])).context["result"]
    assert (account.winner, account.out) == ("", {slug(match, "Blue King"): slug(match, "Red Vet")})


def test_the_doors_let_a_random_warrior_in_by_a_random_gate_on_a_three(table, red, blue):
    match = table.start_fight(red, blue, scenario=[(5, 6)])
    with pytest.raises(Refusal, match="has not entered"):
        strike(table, match, "Red Vet", "Blue King")
    for team, dice in ((red, (2,)), (blue, (3, 2, 4))):
        side = table.entrant(match, team).slug
        tracker.start_turn(table.by(team), match=match, side=side)
        made = referee.make_call(table.by(team), match=match, details=CallDetails("doors", side))
        table.answer(RefereeCall.objects.get(action=made), *dice, by=team)
        with pytest.raises(Refusal, match="rolled for once"):
            referee.make_call(table.by(team), match=match, details=CallDetails("doors", side))
    score = FightLog.for_match(match)
    assert score.commentary[-1][1] == "Blue Vet enters by the west gate."
    assert len(score.result.stayed_outside) == 5


def test_a_calls_dice_go_into_the_tracker_and_can_be_taken_back(table, match, red):
    # The Vet has S4 and two attacks with his dagger. The King is T4, and as good a swordsman.
    attack = call(table, match, "Red Vet", "Blue King")
    table.answer(attack, 4, 3, 4, 5, by=red)
    assert figure(match, "Blue King").stance == Stance.OUT
    table.take_back(attack, by=red)
    assert figure(match, "Blue King").stance == Stance.STANDING
    table.answer(attack, 1, by=red)
    assert figure(match, "Blue King").stance == Stance.KNOCKED_DOWN


def test_a_call_keeps_its_numbers_while_another_phone_changes_the_score(table, match, red, blue):
    attack = call(table, match, "Red Vet", "Blue King")
    strike(table, match, "Red King", "Blue King", Stance.STUNNED, by=blue)
    table.answer(attack, 4, 3, 4, 1, by=red)
    assert figure(match, "Blue King").stance == Stance.STUNNED
    assert len(FightLog.for_match(match).fight.wounds) == 2


def test_only_an_organiser_takes_back_what_the_app_rolled(table, match, red):
    table.roll(call(table, match, "Red Vet", "Blue King"), by=red)
    with pytest.raises(Refusal, match="Only an organiser"):
        tracker.take_back_incident(table.by(red), incident=Incident.objects.get())
    tracker.take_back_incident(table.as_organiser(), incident=Incident.objects.get())
    assert FightLog.for_match(match).commentary == []


def test_a_thrown_spear_changes_hands_on_the_sand_and_is_its_owners_afterwards(table, blue):
    ours = table.team("Red", king("Wenzel"), hero("Udo"), group("Lads", "Osric", unit="pursuer", items=["spear"]))
    match = table.start_fight(ours, blue)
    table.answer(call(table, match, "Osric", "Blue Vet", kind="throw", distance=3, square="K9"), 6, 1, by=ours)
    ((key, dropped),) = FightLog.for_match(match).fight.dropped.items()
    assert dropped.square == "K9"
    with pytest.raises(Refusal, match="nothing to throw"):
        call(table, match, "Osric", "Blue Vet", kind="throw", distance=3)
    table.answer(call(table, match, "Blue Vet", kind="pick-up", thing=key), 1, by=blue)
    assert (
        str(RulingBuilder(FightLog.for_match(match), CallDetails(who=slug(match, "Blue Vet"))).who.items_in_hand())
        == "Spear"
    )
    table.finish(*table.settle(match, ours))
    assert carried("Osric") == ["dagger", "spear"]
    assert carried("Blue Vet") == ["dagger"]


def test_the_tracker_closes_with_the_result_and_the_report_tells_it(table, match, red, visit):
    strike(table, match, "Red Vet", "Blue King")
    unfinished = call(table, match, "Red King", "Blue Vet")
    table.settle(match, red)
    with pytest.raises(Refusal, match="already stands"):
        strike(table, match, "Red Vet", "Blue Lad")
    with pytest.raises(Refusal, match="not the roll that is due"):
        table.answer(unfinished, 6, by=red, task="call")
    assert fresh(match).phase == Phase.SETTLED
    assert "Red Vet takes Blue King out." in visit(red).reads(match)


def test_a_charger_keeps_his_charges_ws_when_he_is_struck_back(table, red, blue):
    table.add_to_career("Blue Vet", Effect(EffectKind.SKILL, slug="unstoppable-charge"))
    match = table.start_fight(red, blue)
    terms = CallDetails(who=slug(match, "Red Vet"), foe=slug(match, "Blue Vet"), moments=["charged"])
    assert "against WS6" in RulingBuilder(FightLog.for_match(match), terms).ruling().sections[1][1][0].why


def test_one_fighters_modifiers_do_not_follow_the_form_to_another(match, red, visit):
    page, vet, king_ = reverse("referee", args=[match.slug]), slug(match, "Red Vet"), slug(match, "Red King")
    sent = [
        visit(red).send(page, "call", who=who, ticks_for=vet, strength=2, moments="charging") for who in (vet, king_)
    ]
    terms = [each.context["call_details"] for each in sent]
    assert [(each.tweaks, list(each.moments)) for each in terms] == [({"strength": 2}, ["charging"]), ({}, [])]


def test_the_tv_has_something_to_say_at_every_step(table, red, blue, green, visit):
    match = table.open_book(red, blue)

    def shown():
        return visit(green).reads(reverse("tv", args=[match.slug]))

    table.close_book(match)
    assert "closed the book" in shown()
    table.record(table.pick_line_ups(match), red)
    assert "A win for Red, if the owners agree" in shown()
    endings.abandon(table.as_organiser(), match=match)
    table.propose(red, blue)
    assert "refunded" in shown()
    assert "On to Match 2" in shown()


def test_names_stay_text_at_the_ringside(table, blue, visit):
    name = '<img src=x onerror="alert(1)">'
    team = table.team(name, king(name), hero("Udo"), group("Lads", "Jost"), owner=table.player("Ann"))
    match = table.start_fight(team, blue)
    arenas.save_venue(table.by(team), match=match, name=name)
    strike(table, match, name, "Blue Lad")
    pages = [reverse(route, args=[match.slug]) for route in ("arena", "tracker", "referee", "tv")]
    for page in (*pages, call(table, match, name, "Blue Vet")):
        html = visit(team).get(page).text
        assert "&lt;img" in html, page
        assert "<img" not in html, page


def test_a_call_can_be_dropped_until_the_app_has_rolled_for_it(table, match, red, visit):
    typed, rolled = (call(table, match, "Red Vet", "Blue King") for _ in range(2))
    for each in (typed, rolled):
        table.answer(each, 4, by=red)
    rolled.answers.update(typed=False)
    assert visit(red).agree(visit(red).send(typed, "drop")).url == reverse("tracker", args=[match.slug])
    assert visit(red).send(rolled, "drop").status_code == 403
    assert [fresh(each).is_open for each in (typed, rolled)] == [False, True]
