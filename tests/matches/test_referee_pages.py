"""The referee's form, its first die, and the dice tray."""

from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns import gateway
from campaigns.models import RefereeCall
from campaigns.rules.fight_events import Stance
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.services import arenas, dice, starting
from tests.background import exported, imported
from tests.matches.referee_calls import asked, call
from tests.table import Table


@pytest.fixture
def match(table, red, blue):
    return table.start_fight(red, blue)


@pytest.fixture
def rolled(monkeypatch):
    """The app's dice, which all show 5."""
    faces = []
    monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: faces.append(5) or 5)
    return faces


def slug(match, name):
    return match.fighters.get(name=name).slug


def form(phone, match, who="Red Vet", foe="Blue King", **more):
    query = urlencode({"who": slug(match, who), "foe": slug(match, foe), **more})
    return phone.form(f"{reverse('referee', args=[match.slug])}?{query}", "call")


def test_one_tap_makes_the_call_and_rolls_it_once(match, red, visit, rolled):
    tab = form(visit(red), match)
    for _ in range(2):
        tab.send(roll="app")
    assert match.incidents.get().words == "Red Vet takes Blue King out."


def test_the_log_names_a_call_once_however_many_dice_it_takes(match, red, visit, rolled):
    form(visit(red), match).send(roll="app")
    assert match.calls.get().action.sentence == (
        "Red Vet attacks Blue King, 5: A hit; 5: A hit; 5: A wound; 5: Out of action. Red Vet takes Blue King out."
    )


def test_a_repeat_is_queried_before_any_die_is_rolled(match, red, blue, visit, rolled):
    form(visit(red), match).send(roll="yes")
    query = form(phone := visit(blue), match).send(roll="app")
    assert rolled == []
    phone.agree(query)
    assert match.incidents.get().rolled_by_app


@pytest.fixture
def just_before_the_lock(monkeypatch):
    """Lets another phone's tap in after the next request has begun, but before it has the lock."""

    def let_in(tap):
        locked = gateway.locked

        def after_the_tap(*args, **kwargs):
            monkeypatch.setattr(gateway, "locked", locked)
            tap()
            return locked(*args, **kwargs)

        monkeypatch.setattr(gateway, "locked", after_the_tap)

    return let_in


class TestRollingFromTheBoardAsAnotherPhoneTaps:
    @pytest.fixture
    def charge(self, table, match, red, rolled):
        tracker.start_turn(table.as_organiser(), match=match, side=table.entrant(match, red).slug)
        details = CallDetails("charge", slug(match, "Red Vet"), slug(match, "Blue King"), distance=2)
        return lambda: dice.make_call_and_roll(table.as_organiser(), match=match, details=details)

    def moments_of_the_attack(self, phone, match):
        board = phone.form(reverse("tracker", args=[match.slug]), "strike")
        board.send(striker=slug(match, "Red Vet"), victim=slug(match, "Blue King"), roll="yes")
        return match.calls.get(terms__kind="attack").terms["moments"]

    def test_a_charge_that_has_just_landed_counts(self, match, red, visit, charge, just_before_the_lock):
        phone = visit(red)
        just_before_the_lock(charge)
        assert self.moments_of_the_attack(phone, match) == ["charging"]

    def test_a_charge_whose_turn_has_just_ended_does_not(
        self, table, match, red, blue, visit, charge, just_before_the_lock
    ):
        charge()
        phone, blues = visit(red), table.entrant(match, blue).slug
        just_before_the_lock(lambda: tracker.start_turn(table.as_organiser(), match=match, side=blues))
        assert self.moments_of_the_attack(phone, match) == []


def test_the_first_die_makes_the_call(match, red, visit):
    form(visit(red), match).send(die1=4)
    assert asked(match.calls.get()) == "Dagger, to hit (2 of 2): 4+"


def test_a_first_die_is_not_read_as_the_answer_to_a_roll_that_was_not_shown(table, match, red, visit):
    tab = form(phone := visit(red), match)
    king = slug(match, "Blue King")
    tracker.record_blow(table.by(red), match=match, striker="nobody", victim=king, stance=Stance.KNOCKED_DOWN)
    assert "That die was for another roll" in phone.reads(tab.send(die1=6))
    assert match.calls.count() == 0


def test_whose_dice_were_last_rolled_is_remembered_for_the_next_roll(match, red, visit, rolled):
    def put_forward():
        page = BeautifulSoup(visit(red).get(match.calls.last()).text, "html.parser")
        return page.select_one(".dice-choice")["class"][-1]

    form(visit(red), match).send(die1=4)
    assert put_forward() == "own"
    visit(red).form(match.calls.get(), "roll").send()
    form(visit(red), match, foe="Blue Vet").send(roll="yes")
    assert put_forward() == "app"


def test_split_attacks_go_into_the_tracker_as_one_entry(table, match, red, visit):
    form(visit(red), match).send(targets=[slug(match, "Blue King"), slug(match, "Blue Lad")], roll="yes")
    table.answer(match.calls.get(), 4, 4, 3, 4, 4, 5, by=red)
    assert match.incidents.get().words == "Red Vet stuns Blue King. Red Vet takes Blue Lad out."


def test_a_blow_by_hand_on_any_foe_of_a_split_is_queried_while_it_is_being_rolled(match, red, blue, visit):
    form(visit(red), match).send(targets=[slug(match, "Blue King"), lad := slug(match, "Blue Lad")], roll="yes")
    board = (phone := visit(blue)).form(reverse("tracker", args=[match.slug]), "strike")
    sent = board.send(striker=slug(match, "Red Vet"), victim=lad, stance="stunned")
    assert "Red is rolling for this with the referee" in phone.question(sent)


def split_with_a_parry(phone, match):
    lad = slug(match, "Blue Lad")
    drawn = phone.form(form(phone, match).send(targets=[slug(match, "Blue King"), lad]), "call")
    drawn.send(roll="yes", **{f"{lad}-parries": drawn[f"{lad}-guard"]})


def test_a_second_foe_chooses_his_own_parry(table, match, red, visit):
    split_with_a_parry(visit(red), match)
    table.answer(match.calls.get(), 1, 4, by=red)
    assert asked(match.calls.get()) == "Blue Lad's dagger, to parry: 5+"


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Blue Lad", "Blue Lad"], "No attack is left for Blue King"), (["Blue King", "Red King"], "Pick another foe")],
)
def test_an_impossible_split_is_refused(match, red, visit, names, cause):
    sent = form(phone := visit(red), match).send(targets=[slug(match, name) for name in names], roll="app")
    assert cause in phone.reads(sent)
    assert match.calls.count() == 0


def test_a_diving_charge_is_a_charge(match, red, visit):
    assert form(visit(red), match).send(moments="diving").context["question"].prompt == "Dagger, to hit (1 of 2): 3+"


def test_a_fall_takes_its_pit_from_the_plan(table, red, blue, visit):
    match = table.propose(red, blue)
    pit = {"number": None, "kind": "spiked", "square": (10, 8), "across": 2, "down": 2, "inches": 2}
    arenas.place_obstacle(table.by(red), match=match, **pit)
    table.roll(match, by=red)
    starting.post_odds(table.by(red), match=match)
    match = table.pick_line_ups(table.close_book(match))
    tab = form(phone := visit(red), match, kind="feat")
    assert "Spiked pit, 2″ deep" in phone.reads(tab.url)
    # S4 against T3.
    assert "A wound67% chance" in phone.reads(tab.send(place="spiked-2"))
    tab.send(place="spiked-2", roll="yes")
    assert match.calls.get().title == "Red Vet falls: 2″ spiked pit"


@pytest.mark.parametrize(("change", "moments"), [({"kind": "throw"}, []), ({"foe": "Blue Vet"}, ["charging"])])
def test_entries_do_not_follow_the_form_to_another_kind_of_call_or_foe(match, red, visit, change, moments):
    change = {name: slug(match, value) if name == "foe" else value for name, value in change.items()}
    sent = form(visit(red), match).send(strength=2, moments="charging", foe_ticked="mandrake-root", **change)
    details = sent.context["call_details"]
    assert (details.tweaks, list(details.foe_ticked), list(details.moments)) == ({}, [], moments)


def test_the_address_keeps_the_entries_only_until_the_call_is_made(match, red, visit):
    tab = form(phone := visit(red), match, strength=2, calls_made=0)
    assert tab["strength"] == "2"
    tab.send(roll="yes")
    assert phone.form(tab.url, "call")["strength"] == ""


def test_each_chart_is_under_its_own_die(table, match, red, visit):
    table.answer(attack := call(table, match, "Red Vet", "Blue King"), 4, 3, 4, 3, by=red)
    rows = BeautifulSoup(visit(red).get(attack).text, "html.parser").select(".rolled")
    assert [row.select_one(".highlighted td").text for row in rows] == ["A hit", "A miss", "A wound", "Stunned"]


@pytest.mark.parametrize(("dice", "offered"), [((1, 1), True), ((4, 1, 4, 1), False)])
def test_a_foe_who_is_left_standing_is_offered_his_return_blows(table, match, red, visit, dice, offered):
    table.answer(attack := call(table, match, "Red Vet", "Blue King"), *dice, by=red)
    assert ("Blue King strikes back" in visit(red).reads(attack)) == offered


def test_a_half_rolled_split_keeps_its_dice_and_its_parry_through_an_export_and_an_import(table, match, red, visit):
    split_with_a_parry(visit(red), match)
    table.answer(match.calls.get(), 1, by=red)
    copy = Table(campaign=imported(exported(table.campaign)))
    resumed = RefereeCall.objects.get(match__campaign=copy.campaign)
    copy.answer(resumed, 4, by=copy.organiser)
    assert asked(resumed) == "Blue Lad's dagger, to parry: 5+"
