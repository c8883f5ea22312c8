"""The result, the line-ups and the tracker, from pages that have fallen behind."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from campaigns.models import Incident, Phase
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import results
from tests.table import fresh, sheet


@pytest.fixture
def match(table, red, blue):
    return table.start_fight(red, blue)


def slug(match, name):
    return match.fighters.get(name=name).slug


def result_form(visitor, match):
    return visitor.form(reverse("result", args=[match.slug]), "record")


def tracker_form(visitor, match, verb="strike"):
    return visitor.form(reverse("tracker", args=[match.slug]), verb)


def blow(match, striker, victim, stance="standing"):
    return {"striker": slug(match, striker), "victim": slug(match, victim), "stance": stance}


def casualties(match):
    return {each.name: each.out_by and each.out_by.name for each in match.fighters.filter(out=True)}


def test_a_blow_tracked_while_the_result_form_is_open_joins_what_was_typed(table, match, red, blue, visit):
    phone = visit(red)
    form = result_form(phone, match)
    tracker.record_blow(table.by(blue), match=match, **blow(match, "Red Vet", "Blue King", "out of action"))
    refused = form.send(winner=table.entrant(match, red), **{f"out-{slug(match, 'Red Lad')}": "nobody"})
    assert fresh(match).phase == Phase.FIGHT
    assert "Red Vet takes Blue King out." in phone.reads(refused)

    phone.form(refused, "record").send()
    assert casualties(match) == {"Blue King": "Red Vet", "Red Lad": None}
    table.confirm(match, blue)
    table.finish(table.entrant(match, red))
    assert sheet("Red Vet").xp == 8 + 3


def test_a_blow_taken_back_while_the_result_form_is_open_leaves_it(table, match, red, blue, visit):
    for stance in ("knocked down", "out of action"):
        tracker.record_blow(table.by(blue), match=match, **blow(match, "Red Vet", "Blue King", stance))
    form = result_form(phone := visit(red), match)
    for incident in Incident.objects.all():
        tracker.take_back_incident(table.by(blue), incident=incident)
    phone.form(form.send(winner=table.entrant(match, red)), "record").send()
    assert fresh(match).phase == Phase.RESULT
    assert casualties(match) == {}
    assert match.blows.count() == 0


@pytest.mark.parametrize("meanwhile", ["a refusal", "a reload", "a panel"])
def test_an_old_result_form_stays_old_until_its_sender_has_seen_the_other_result(
    table, match, red, blue, visit, meanwhile
):
    form = result_form(phone := visit(red), match)
    table.record(match, blue, by=blue, out={"Red King": "Blue Vet"})
    redrawn = {
        "a refusal": form.send,
        "a reload": lambda: phone.get(f"{form.url}?{urlencode(form.entries, doseq=True)}"),
        "a panel": lambda: form.send(open=slug(match, "Blue Lad")),
    }[meanwhile]()
    refused = phone.form(redrawn, "record").send(winner=table.entrant(match, red))
    assert table.entrant(match, blue).won
    assert "A win for Blue Red King fell to Blue Vet." in phone.reads(refused)

    phone.form(refused, "record").send()
    assert table.entrant(match, red).won


def test_sending_the_same_line_up_again_leaves_the_result_and_its_dispute(table, match, red, blue, visit):
    form = visit(red).form(match, "line_up")
    table.record(match, red)
    results.dispute_result(table.by(blue), entrant=table.entrant(match, blue), reason="We won")
    form.send()
    assert table.entrant(match, red).confirmed
    assert "“We won”" in visit(table.organiser).reads(match)


def test_a_casualty_whose_striker_is_swapped_out_is_still_one_and_the_dispute_stays(table, match, red, blue, visit):
    table.record(match, red, wounds=[("Red Vet", "Blue Lad")], out={"Blue Lad": "Red Vet"})
    results.dispute_result(table.by(blue), entrant=table.entrant(match, blue), reason="He never fought")
    phone = visit(red)
    asked = phone.form(match, "line_up").send(fighters=[slug(match, "Red King"), slug(match, "Red Lad")])
    assert "Blue Lad is still out of action, but nobody gets the credit." in phone.question(asked)
    assert casualties(match) == {"Blue Lad": "Red Vet"}

    phone.agree(asked)
    assert casualties(match) == {"Blue Lad": None}
    assert match.blows.count() == 0
    assert not match.entrants.filter(confirmed=True).exists()
    assert "“He never fought”" in phone.reads(match)


def test_a_result_that_a_line_up_has_changed_is_no_longer_its_recorders(table, match, red, blue, visit):
    table.record(match, red, out={"Blue King": "Red Vet"})
    loser = visit(blue)
    loser.agree(loser.form(match, "line_up").send(fighters=[slug(match, "Blue Vet")]))
    page = visit(red).reads(match)
    assert "As recorded by Blue" in page
    assert "Blue King is no longer a casualty." in page


def test_a_result_being_typed_keeps_a_casualty_whose_striker_is_swapped_out(table, match, red, blue, visit):
    form = result_form(phone := visit(blue), match)
    visit(red).form(match, "line_up").send(fighters=[slug(match, "Red King")])
    refused = form.send(winner="draw", **{f"out-{slug(match, 'Blue Lad')}": slug(match, "Red Vet")})
    phone.form(refused, "record").send()
    assert casualties(match) == {"Blue Lad": None}


def test_an_old_line_up_form_does_not_undo_the_organisers(table, match, red, visit):
    form = visit(red).form(match, "line_up")
    for_red = f"{match.get_absolute_url()}?for={red.owner.slug}"
    visit(table.organiser).form(for_red, "line_up").send(fighters=[slug(match, "Red King")])
    assert "changed while this page was open, to Red King." in form.send().text
    assert match.fighters.filter(entrant__team=red, role="picked").count() == 1


def test_an_organiser_is_shown_a_dispute_that_came_in_before_overruling_it(table, match, red, blue, visit):
    table.record(match, red)
    form = (olga := visit(table.organiser)).form(match, "rule")
    results.dispute_result(table.by(blue), entrant=table.entrant(match, blue), reason="We won")
    asked = form.send()
    assert "Blue say: “We won”" in olga.question(asked)
    assert fresh(match).phase == Phase.RESULT
    olga.agree(asked)
    assert "Blue disputed the result, and an organiser ruled on it. They said: “We won”" in olga.reads(match)


@pytest.mark.parametrize("second_page", ["drawn before", "drawn after", "the same account's"])
def test_the_same_blow_from_a_second_phone_counts_only_if_it_is_another(table, match, red, blue, visit, second_page):
    phone = visit(red if second_page == "the same account's" else blue)
    early = tracker_form(phone, match)
    tracker_form(visit(red), match).send(**blow(match, "Red Vet", "Blue King"))
    tracker_form(visit(red), match).send(**blow(match, "Red Lad", "Blue Lad"))
    form = tracker_form(phone, match) if second_page == "drawn after" else early
    asked = form.send(**blow(match, "Red Vet", "Blue King"))
    assert Incident.objects.count() == 2
    assert "Red has already entered: Red Vet wounds Blue King." in phone.question(asked)
    phone.agree(asked)
    assert Incident.objects.count() == 3


def test_ones_own_second_blow_and_a_blow_in_a_later_turn_need_no_question(table, match, red, blue, visit):
    for _ in range(2):
        tracker_form(visit(red), match).send(**blow(match, "Red Vet", "Blue King"))
    tracker_form(visit(red), match, "turn").send()
    tracker_form(visit(blue), match).send(**blow(match, "Red Vet", "Blue King"))
    assert Incident.objects.count() == 4


def test_a_blow_by_a_fighter_who_is_out_is_queried_first(table, match, red, blue, visit):
    tracker.record_blow(table.by(red), match=match, **blow(match, "Red Vet", "Blue King", "out of action"))
    asked = tracker_form(phone := visit(blue), match).send(**blow(match, "Blue King", "Red Lad"))
    assert "Blue King is already out of action." in phone.question(asked)
    assert Incident.objects.count() == 1


def test_an_old_tab_does_not_start_a_turn_that_has_come_and_gone(table, match, red, blue, visit):
    form = tracker_form(visit(blue), match, "turn")
    for team in (red, blue):
        tracker.start_turn(table.by(red), match=match, side=table.entrant(match, team).slug)
    assert "It is now turn 1 for Blue." in form.send().text
    assert Incident.objects.count() == 2


def test_the_next_turn_asks_before_it_skips_the_roll_for_the_doors(table, red, blue, visit):
    match, phone = table.start_fight(red, blue, scenario=[(5, 6)]), visit(red)
    tracker_form(phone, match, "turn").send()
    assert "Red have not rolled for the doors" in phone.question(tracker_form(phone, match, "turn").send())
    assert Incident.objects.count() == 1


def call_form(visitor, match):
    pair = urlencode({"who": slug(match, "Red King"), "foe": slug(match, "Blue King")})
    return visitor.form(f"{reverse('referee', args=[match.slug])}?{pair}", "call")


@pytest.mark.parametrize("is_rolled", [False, True])
def test_the_same_attack_put_to_the_referee_on_two_phones_is_queried(table, match, red, blue, visit, is_rolled):
    call_form(visit(red), match).send(roll="yes")
    if is_rolled:
        table.roll(match.calls.get(), by=red, throw=lambda sides: 1)
    asked = call_form(phone := visit(blue), match).send(roll="yes")
    assert "Red has already put this to the referee" in phone.question(asked)
    assert match.calls.count() == 1


def test_dropping_a_call_asks_before_it_loses_typed_dice(table, match, red, visit):
    call_form(phone := visit(red), match).send(roll="yes")
    table.answer(call := match.calls.get(), 6, by=red)
    asked = phone.form(call, "drop").send()
    assert "Its dice so far are lost: 6" in phone.question(asked)
    assert fresh(call).is_open
    phone.agree(asked)
    assert not fresh(call).is_open


def test_recording_the_result_asks_before_it_leaves_a_call_unfinished(table, match, red, blue, visit):
    form = result_form(phone := visit(red), match)
    call_form(visit(blue), match).send(roll="yes")
    assert "not finished: Red King attacks Blue King." in phone.question(form.send(winner="draw"))
    assert fresh(match).phase == Phase.FIGHT


def test_a_blow_by_hand_is_queried_while_the_referee_is_rolling_for_it(match, red, blue, visit):
    call_form(visit(red), match).send(roll="yes")
    asked = tracker_form(phone := visit(blue), match).send(**blow(match, "Red King", "Blue King"))
    assert "Red is rolling for this with the referee" in phone.question(asked)


def test_a_blow_that_comes_after_the_result_is_not_dropped_in_silence(table, match, red, blue, visit):
    form = tracker_form(phone := visit(blue), match)
    table.record(match, red)
    landing = form.send(**blow(match, "Blue King", "Red Lad", "out of action")).url
    assert "Too late, so that was not done." in phone.reads(landing)
