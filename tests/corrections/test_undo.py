import pytest
from django.urls import reverse

from campaigns.models import Member
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, people
from pitfighter.corrections.services import adjust, seats, undo
from pitfighter.matches.services import captives
from tests.campaigns.warbands.lists import found
from tests.factories import group, hero, king
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior

WHY = {"reason": "Agreed at the table"}


def test_one_correction_restores_a_dead_hero_and_records_who_and_why(visit, table, blue):
    red = table.team("Red", king("King"), hero("Wenzel", style="orc"), group("Lads", "Lad"))
    table.add_to_career("Wenzel", xp=4)
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Wenzel": "Blue King"})
    table.answer(ours, 3, (1, 1))
    death = table.last_action
    table.finish(ours, theirs)
    without = roster(red).rating

    table.undo(death)
    assert warrior("Wenzel").fate == ""
    assert sheet("Wenzel").xp == 12
    assert roster(red).rating - without == 17
    assert carried("Wenzel") == ["axe", "dagger", "helmet", "shield"]
    log = visit(blue).reads(reverse("campaign_log", args=[table.campaign.slug]) + "?show=corrections")
    assert "Olga undid this: Wenzel: Dead. Why: A slip" in log
    table.answer(ours, (4, 1))
    assert sheet("Wenzel").xp == 14


def test_one_roll_of_several_is_undone_alone(table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red, out={"Red King": None, "Red Vet": None})
    table.answer(ours, 3)
    both = table.roll(ours, everyone=True, throw=lambda sides: 2)
    assert [str(deed) for deed in undo.undoables_in(both)] == [
        "Red King: Leg Wound: −1 M.",
        "Red Vet: Leg Wound: −1 M.",
    ]
    table.undo(both)
    assert sheet("Red King").profile["M"] == 4
    assert sheet("Red Vet").profile["M"] == 3
    assert sheet("Red Vet").xp == 10


def test_an_undone_advance_is_rolled_again(table, red, blue):
    ours, theirs = table.settle(table.start_fight(red, blue), red)
    table.answer(ours, 3, (2, 3))
    advance = table.last_action
    table.finish(ours, theirs)
    table.undo(advance)
    assert sheet("Red Lad").profile["S"] == 3
    assert sheet("Red Lad").advances_due == [2]
    table.answer(red, (1, 1))
    assert sheet("Red Lad").profile["I"] == 4
    with pytest.raises(Refusal, match="has been already"):
        table.undo(advance)


def test_undoing_a_vampires_death_brings_his_team_back(table, red):
    undead = found(table, "undead", name="Crypt")
    name = roster(undead).leader.warrior.name
    ours, _ = table.settle(table.start_fight(undead, red), red, out={name: None})
    table.answer(ours, 3, (1, 1))
    death = table.last_action
    table.finish(ours)
    assert not fresh(undead).is_active
    table.undo(death)
    assert fresh(undead).is_active


def test_a_purchase_is_refunded_in_full_once_its_sale_is_undone(table, red):
    bought = gear.buy(table.by(red), team=red, item="sword")
    moved = gear.move_gear(table.by(red), team=red, gear=roster(red).stash[0], warrior=warrior("Red Vet"))
    sold = gear.sell(table.by(red), team=red, gear=warrior("Red Vet").gear.get(item="sword"))
    assert undo.Undoable(bought).dependent_actions == [sold, moved]
    with pytest.raises(Refusal, match=r"depend on that. “Red sold: Sword, 5 gc.” “Sword moved to Red Vet.”"):
        table.undo(bought)
    table.undo(sold)
    assert gold(red) == 340
    assert carried("Red Vet") == ["dagger", "sword"]
    table.undo(moved)
    table.undo(bought)
    assert gold(red) == 350
    assert carried("Red Vet") == ["dagger"]
    assert roster(red).stash == []
    with pytest.raises(Refusal, match="has been already"):
        table.undo(bought)


def test_undoing_a_style_gives_back_the_old_gear(table):
    red = table.team("Red", king("King", "orc"), group("Lads", "Udo", "Veit"))
    before = gold(red)
    table.undo(gear.buy_style(table.by(red), team=red, warrior=warrior("King"), style="empire"))
    assert gold(red) == before
    assert carried("King") == ["axe", "dagger", "helmet", "shield"]
    assert roster(red).stash == []


def test_a_hiring_can_be_undone_until_he_has_fought(table, red, blue):
    table.undo(hiring.hire(table.by(red), team=red, unit="pit-fighter", count=3, style="orc"))
    assert gold(red) == 350
    assert roster(red).rating == 43
    assert roster(red).departed == []
    hired = hiring.hire(table.by(red), team=red, unit="pit-veteran", name="Late")
    table.play(red, blue)
    with pytest.raises(Refusal, match="Match 1 was fought with him"):
        table.undo(hired)


def test_a_dismissal_is_undone_with_his_gear(table):
    red = table.team("Red", king("King"), hero("Wenzel", style="orc"), group("Lads", "Lad"))
    table.undo(hiring.dismiss(table.by(red), warrior=warrior("Wenzel")))
    assert carried("Wenzel") == ["axe", "dagger", "helmet", "shield"]
    assert roster(red).stash == []


def test_a_capture_waits_for_its_ransom_to_be_undone(table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red, out={"Red Vet": "Blue King"})
    table.answer(ours, 3, (6, 1))
    capture, before = table.last_action, (gold(red), gold(blue))
    captives.offer_terms(table.by(blue), team=blue, warrior=warrior("Red Vet"), gold=30)
    ransom = captives.answer_terms(table.by(red), team=red, bargain=warrior("Red Vet").bargains.get(), on=True)
    with pytest.raises(Refusal, match="goes home in return for 30 gc"):
        table.undo(capture)
    table.undo(ransom)
    assert (gold(red), gold(blue), warrior("Red Vet").captor) == (*before, blue)
    table.undo(capture)
    assert warrior("Red Vet").captor is None
    assert sequence(ours).next_question().task.title == "Injury: Red Vet"


def test_xp_characteristics_skills_and_items_are_adjusted_directly_and_undone(table, red):
    olga, vet = table.as_organiser, warrior("Red Vet")
    done = [
        adjust.adjust_xp(olga(), warrior=vet, amount=3, **WHY),
        adjust.adjust_characteristic(olga(), warrior=vet, stat="T", amount=1, **WHY),
        adjust.teach_skill(olga(), warrior=vet, skill="dodge", **WHY),
        adjust.give_item(olga(), team=red, warrior=vet, item="sword", **WHY),
        adjust.adjust_gold(olga(), team=red, amount=-400, **WHY),
    ]
    now = sheet("Red Vet")
    assert now.xp == 11
    assert now.advances_due == [11]
    assert now.profile["T"] == 4
    assert now.ability_names == ["Pit Fighter", "Dodge"]
    assert gold(red) == -50
    done.append(adjust.remove_skill_or_injury(olga(), warrior=vet, mark="skill:From Olga: Dodge", **WHY))
    done.append(adjust.take_item(olga(), gear=vet.gear.get(item="sword"), **WHY))
    assert sheet("Red Vet").ability_names == ["Pit Fighter"]
    assert carried("Red Vet") == ["dagger"]
    for action in reversed(done):
        table.undo(action)
    now = sheet("Red Vet")
    assert now.xp == 8
    assert now.profile["T"] == 3
    assert now.ability_names == ["Pit Fighter"]
    assert carried("Red Vet") == ["dagger"]
    assert gold(red) == 350


def test_an_adjustment_cannot_leave_a_figure_below_nought(table, red):
    with pytest.raises(Refusal, match="that much XP"):
        adjust.adjust_xp(table.as_organiser(), warrior=warrior("Red Vet"), amount=-9, **WHY)
    with pytest.raises(Refusal, match="T is 3"):
        adjust.adjust_characteristic(table.as_organiser(), warrior=warrior("Red Vet"), stat="T", amount=-4, **WHY)


def test_a_team_is_handed_over_and_its_past_stays_with_its_old_owner(visit, table, red, blue):
    match, heir = table.start_fight(red, blue), table.player("Heir")
    with pytest.raises(Refusal, match="must finish Match 1"):
        seats.hand_over_team(table.as_organiser(), team=red, seat=heir, **WHY)
    table.finish(*table.settle(match, red))
    seats.hand_over_team(table.as_organiser(), team=red, seat=heir, **WHY)
    gear.buy(table.by(heir), team=red, item="sword")
    with pytest.raises(Refusal, match="Only Heir"):
        gear.buy(table.by(red.owner), team=red, item="sword")
    assert "RedRed · rated 43" in visit(heir).reads(match)


def test_a_removed_member_is_shut_out_and_keeps_their_history(visit, table, red, blue):
    match, old_link, phone = table.play(red, blue), table.campaign.invite_token, visit(red)
    seats.remove_member(table.as_organiser(), seat=red.owner, **WHY)
    assert phone.get(match).status_code == 404
    assert Member.objects.get(name="Red").is_guest
    assert "Red 5 gc paid 25 gc" in visit(blue).reads(match)
    with pytest.raises(Refusal, match="withdrawn"):
        people.join(campaign=table.campaign, token=old_link, user=red.owner.user, name="Again")


def test_a_sale_waits_for_its_sellers_dismissal_and_a_skill_for_its_removal(table):
    red, olga = table.team("Red", king("King"), hero("Wenzel", style="orc"), group("Lads", "Lad")), table.as_organiser
    sold = gear.sell(table.by(red), team=red, gear=warrior("Wenzel").gear.get(item="axe"))
    assert undo.Undoable(sold).dependent_actions == []
    dismissed = hiring.dismiss(table.by(red), warrior=warrior("Wenzel"))
    taught = adjust.teach_skill(olga(), warrior=warrior("King"), skill="dodge", **WHY)
    removed = adjust.remove_skill_or_injury(olga(), warrior=warrior("King"), mark="skill:From Olga: Dodge", **WHY)
    assert undo.Undoable(sold).dependent_actions == [dismissed]
    assert undo.Undoable(taught).dependent_actions == [removed]


def test_a_promotion_is_undone_with_the_xp_that_followed_him(table, blue):
    red = table.team("Red", king("King"), group("Lads", "Udo", "Veit"))
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red)
    table.answer(ours, 3, (6, 6), warrior("Udo").slug)
    table.finish(ours, theirs)
    table.amend(match, blue)
    table.undo(warrior("Udo").promoted_in)
    assert not sheet("Udo").is_hero
    assert sheet("Udo").xp == 1
    assert sheet("Veit").xp == 1
