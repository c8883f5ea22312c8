"""The post-match and the report say each thing once."""

import pytest
from django.urls import reverse

from tests.photos import add_photo
from tests.table import warrior


@pytest.fixture
def loser(table, red, blue):
    """Blue, with their winnings rolled and these warriors' injuries to come."""

    def settle(*fallen):
        wounds = [("Red King", name) for name in fallen]
        _, theirs = table.settle(
            table.start_fight(red, blue), red, wounds=wounds, out=dict.fromkeys(fallen, "Red King")
        )
        table.answer(theirs, 3)
        return theirs

    return settle


def test_the_winnings_are_shown_once_with_their_die_and_once_after_it(visit, table, blue, loser):
    theirs = loser("Blue Vet")
    assert visit(blue).reads(theirs).count("× 10") == 1
    table.answer(theirs, (4, 4))
    assert visit(blue).reads(theirs).count("× 10") == 1


def test_beside_its_dice_an_injury_adds_only_what_they_do_not_say(visit, table, blue, loser):
    table.answer(theirs := loser("Blue King", "Blue Vet"), (2, 2))
    context = visit(blue).get(theirs).context
    assert [each.text for each in context["latest_entries"]] == ["−1 M"]
    assert context["injuries"] == []
    table.answer(theirs, (4, 4))
    context = visit(blue).get(theirs).context
    assert context["latest_entries"] == []
    assert [each.text for each in context["injuries"]] == ["Leg Wound: −1 M"]


def test_a_dead_leader_and_his_heir_each_get_a_card_and_only_the_owner_is_offered_the_epitaph(
    visit, table, red, blue, loser
):
    table.answer(theirs := loser("Blue King"), (1, 1))
    page, epitaph = visit(blue).reads(theirs), reverse("epitaph", args=[warrior("Blue King").slug])
    assert page.count("Blue King is dead Pit King. Fell to Red King.") == 1
    assert page.count("Blue Vet now leads Blue") == 1
    assert [epitaph in visit(team).get(theirs).text for team in (blue, red)] == [True, False]


def test_a_card_has_the_warriors_photo(visit, table, blue, loser):
    photo = add_photo(blue.owner, warrior("Blue Vet"))
    table.answer(theirs := loser("Blue Vet"), (1, 1))
    assert reverse("photo", args=[photo.slug, "small"]) in visit(blue).get(theirs).text


def test_a_death_that_is_taken_back_has_no_card(visit, table, blue, loser):
    table.answer(theirs := loser("Blue Vet"), (1, 1))
    table.take_back(theirs)
    assert "is dead" not in visit(blue).reads(theirs)


def test_a_promotion_gets_a_card_that_outlasts_its_dice(visit, table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.answer(ours, 3, (5, 5))
    table.roll_harmlessly(ours)
    assert visit(red).reads(ours).count("Red Lad becomes a hero") == 1
    table.finish(ours)
    assert visit(red).reads(ours).count("Red Lad becomes a hero") == 1


def test_a_death_in_an_exhibition_has_no_card(visit, table, red, blue):
    _, theirs = table.settle(table.start_fight(red, blue, kind="exhibition"), red, out={"Blue Vet": None})
    table.answer(theirs, 3, (1, 1))
    assert "is dead" not in visit(blue).reads(theirs)


def test_finish_says_what_it_closes_and_only_a_hero_who_stayed_up_can_search(visit, table, blue, loser):
    table.roll_to_purchases(theirs := loser("Blue Vet"))
    assert "next match: hiring veterans, 1 search for a rare item" in visit(blue).reads(theirs)


def test_the_report_and_its_text_give_each_victim_one_sentence(visit, table, red, blue):
    wounds = [("Red King", "Blue Vet"), ("Red Vet", "Blue Vet"), ("Red King", "Blue Lad"), ("Blue King", "Red Lad")]
    match = table.start_fight(red, blue)
    _, theirs = table.settle(match, red, wounds=wounds, out={"Blue Vet": "Red King", "Blue Lad": "Red King"})
    table.answer(theirs, 3, (2, 2), 1)
    for report in (visit(red).reads(match), visit(red).reads(reverse("report_text", args=[match.slug]))):
        assert "Red Lad was wounded by Blue King." in report
        assert "Blue Vet was wounded by Red Vet, and fell to Red King. Leg Wound: −1 M." in report
        assert "Blue Lad fell to Red King, and died." in report
        assert report.count("Leg Wound") == 1


def test_whoever_confirms_is_told_of_a_casualty_with_no_wound(visit, table, red, blue):
    table.record(match := table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    assert "Blue Vet fell to Red King. No wound is recorded for Red King." in visit(blue).reads(match)
