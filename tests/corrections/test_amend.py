"""Teams start on 350 gc and stake 5 at 1-5. Their winnings dice are 3: 40 gc for a winner, and 30 for a loser."""

import pytest
from django.urls import reverse

from campaigns.models import Phase
from campaigns.roster import roster_as_of
from campaigns.rules.captivity.usual_fates import ENOUGH
from campaigns.rules.refusal import ConfirmationRequired, Refusal
from campaigns.services import gear, hiring, people
from campaigns.standings import Standings
from pitfighter.corrections.services import amend
from pitfighter.league.services import seasons
from pitfighter.matches.services import captives, finishing, starting
from tests.factories import group, hero, king
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior
from tests.todos import todos_for
from wagers.book import Book, CompulsoryWagerStatus


def records(table):
    return [(line.team.name, line.won, line.drew, line.lost) for line in Standings(fresh(table.campaign))]


def lose_vet(table, red, blue, *dice):
    """Red win, and Red Vet rolls these for his injury."""
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red, out={"Red Vet": "Blue King"})
    table.answer(ours, 3, *dice)
    table.finish(ours, theirs)
    return match


def test_a_new_winner_is_followed_by_wagers_winnings_xp_and_standings(table, red, blue, green):
    match = table.open_book(red, blue)
    table.place_wager(match, green, 20, on=red)
    table.finish(*table.settle(table.pick_line_ups(table.close_book(match)), red))
    assert gold(red) == 350 - 5 + 25 + 40
    assert gold(blue) == 350 - 5 + 30
    assert gold(green) == 350 - 20 + 100
    later = table.open_book(red, blue)
    odds = list(later.entrants.values_list("rating", "odds_second"))

    table.amend(match, blue)
    assert gold(red) == 350 - 5 + 30
    assert gold(blue) == 350 - 5 + 25 + 40
    assert gold(green) == 330
    assert sheet("Red King").xp == 21
    assert sheet("Blue King").xp == 22
    assert sheet("Blue Lad").xp == 2
    assert records(table) == [("Blue", 1, 0, 0), ("Green", 0, 0, 0), ("Red", 0, 0, 1)]
    assert list(later.entrants.values_list("rating", "odds_second")) == odds


def test_a_co_organiser_corrects_a_match_that_the_owners_settled_alone(table, red, blue, green):
    people.set_organiser(table.as_organiser(), seat=green.owner, on=True)
    amend.void_match(table.by(green), match=table.play(red, blue), reason="Wrong night")
    assert gold(red) == 350


def test_amending_to_a_draw_refunds_every_stake(table, red, blue):
    table.amend(table.play(red, blue), None)
    assert gold(red) == 380
    assert gold(blue) == 380


def test_wounds_and_a_winnings_die_can_be_amended(table, red, blue):
    match = table.play(red, blue)
    table.amend(match, red, wounds=[("Blue Vet", "Red King"), ("Blue Vet", "Red Lad")], dice={blue: 6})
    assert gold(blue) == 345 + 60
    assert sheet("Blue Vet").xp == 8 + 1 + 2
    assert sheet("Blue Vet").advances_due == [11]
    with pytest.raises(Refusal, match="cannot have rolled 7"):
        table.amend(match, red, dice={blue: 7})


def test_an_amendment_must_change_something_and_make_sense(table, red, blue):
    match = table.play(red, blue)
    with pytest.raises(Refusal, match="changes nothing"):
        table.amend(match, red)
    with pytest.raises(Refusal, match="every fighter out"):
        table.amend(match, red, out=dict.fromkeys(["Red King", "Red Vet", "Red Lad"]))
    with pytest.raises(Refusal, match="Only an organiser"):
        amend.void_match(table.by(blue), match=match, reason="I lost")


def test_an_advance_stays_when_its_xp_goes_and_is_not_earned_twice(table, red, blue):
    match = table.play(red, blue)
    advanced = sheet("Red Lad").profile
    assert advanced != sheet("Blue Lad").profile
    table.amend(match, blue)
    assert sheet("Red Lad").xp == 1
    assert sheet("Red Lad").profile == advanced
    table.amend(match, red)
    assert sheet("Red Lad").xp == 2
    assert sheet("Red Lad").advances_due == []


def test_spent_winnings_become_a_debt_that_blocks_spending_but_not_play(visit, table, red, blue):
    match = table.play(red, blue)
    table.set_gold(red, 10)
    table.amend(match, blue)
    assert gold(red) == 10 - 25 - 10
    assert "in debt" in visit(blue).reads(red)
    with pytest.raises(Refusal, match="short"):
        gear.buy(table.by(red), team=red, item="dagger")
    table.roll_harmlessly(blue)
    book = Book(table.open_book(red, blue))
    assert book.compulsory_wager_status(book.entrants[0]) == CompulsoryWagerStatus.EXCUSED
    table.finish(*table.settle(table.pick_line_ups(table.close_book(book.match)), red))
    assert gold(red) == -25 + 40


def test_a_casualty_who_is_struck_out_lives_and_earns_and_his_roll_stands_if_he_is_put_back(table, red, blue):
    match = lose_vet(table, red, blue, (1, 1))
    table.amend(match, red)
    assert warrior("Red Vet").fate == ""
    assert sheet("Red Vet").xp == 10
    table.amend(match, red, out={"Red Vet": "Blue King"})
    assert warrior("Red Vet").fate == "dead"
    assert sheet("Red Vet").xp == 8
    assert sequence(table.entrant(match, red)).next_question() is None


def test_a_robbery_and_a_duels_prize_go_and_come_back_with_their_casualty(table, blue):
    red = table.team("Red", king("Red King"), hero("Red Vet", style="orc"), group("Lads", "Lad"))
    match = lose_vet(table, red, blue, (3, 6))
    table.amend(match, red)
    assert carried("Red Vet") == ["axe", "dagger", "helmet", "shield"]
    table.amend(match, red, out={"Red Vet": None})
    assert carried("Red Vet") == []


def test_a_newly_recorded_casualty_rolls_now_and_the_result_applies_from_now(table, red, blue):
    match = table.play(red, blue)
    between = table.play(red, blue)
    table.amend(match, red, out={"Red Vet": "Blue King"})
    entrant = table.entrant(match, red)
    assert sheet("Red Vet").xp == 8 + 2
    assert [call.text for call in todos_for([red.owner])] == ["Roll an injury for Red"]
    proposed = table.propose(red, blue)
    table.roll(proposed, by=red, throw=lambda sides: 1)
    with pytest.raises(Refusal, match="injury from Match 1 to roll first"):
        starting.post_odds(table.by(red), match=proposed)

    table.answer(entrant, (2, 2))
    assert sheet("Red Vet").profile["M"] == 3
    assert sheet("Red Vet").xp == 8 + 2 + 2
    assert between.fighters.get(name="Red Vet").profile["M"] == 4
    table.take_back(entrant)
    assert sheet("Red Vet").profile["M"] == 4
    assert sheet("Red Vet").xp == 10
    table.answer(entrant, (4, 4))
    assert sequence(entrant).next_question() is None


def test_a_late_death_of_the_leader_is_followed_by_his_successor(table, red, blue):
    match = table.play(red, blue)
    table.amend(match, red, out={"Red King": None})
    table.answer(table.entrant(match, red), (1, 1))
    assert roster(red).leader.warrior.name == "Red Vet"
    table.amend(match, red)
    assert [each.name for each in roster(red).sheets if each.is_leader] == ["Red King"]


def test_a_match_can_be_amended_while_a_team_is_still_rolling(table, red, blue):
    match = table.start_fight(red, blue)
    ours, _ = table.settle(match, red, out={"Red Vet": None})
    table.answer(ours, 3)
    table.amend(match, blue)
    assert fresh(ours).step == "purchases"
    assert gold(red) == 345 + 30
    assert sheet("Red Vet").xp == 9


def test_a_captive_goes_free_but_a_ransom_that_was_paid_stands(table, red, blue):
    match = lose_vet(table, red, blue, (6, 1))
    captives.offer_terms(table.by(blue), team=blue, warrior=warrior("Red Vet"), gold=30)
    captives.answer_terms(table.by(red), team=red, bargain=warrior("Red Vet").bargains.get(), on=True)
    before = gold(red)
    said = table.amend(match, red).correction.consequences
    assert gold(red) == before
    assert "captor did with Red Vet stands" in str(said)
    table.amend(match, red, out={"Red Vet": "Blue King"})
    assert warrior("Red Vet").captor is None


def test_a_lad_who_has_become_a_hero_follows_his_old_groups_xp(table, blue):
    red = table.team("Red", king("King"), group("Lads", "Udo", "Veit"))
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red)
    table.answer(ours, 3, (6, 6), warrior("Udo").slug)
    table.finish(ours, theirs)
    table.amend(match, blue)
    assert sheet("Udo").is_hero
    assert sheet("Udo").xp == 1
    assert sheet("Veit").xp == 1


def test_after_voiding_gold_xp_standings_and_history_agree_that_it_did_not_count(visit, table, red, blue):
    match = lose_vet(table, red, blue, (1, 1))
    gear.buy(table.by(red), team=red, item="sword")
    table.void(match)
    assert gold(red) == 340
    assert gold(blue) == 350
    assert len(roster(red).stash) == 1
    assert roster(red).rating == 43
    assert roster(blue).rating == 43
    assert records(table) == [("Red", 0, 0, 0), ("Blue", 0, 0, 0)]
    assert "does not count" in visit(blue).reads(match)
    assert "Why: Never happened" in visit(blue).reads(match)
    assert "Matches0 Won0" in visit(blue).reads(warrior("Red King")).replace("0Won", "0 Won")

    table.amend(match, red, out={"Red Vet": "Blue King"})
    assert fresh(match).phase == Phase.SETTLED
    assert gold(red) == 400
    assert warrior("Red Vet").fate == "dead"


def test_voiding_frees_teams_that_had_not_finished(table, red, blue):
    match = table.start_fight(red, blue)
    table.settle(match, red)
    table.void(match)
    table.propose(red, blue)
    with pytest.raises(Refusal, match="Play it again"):
        table.amend(match, red)


def test_a_match_sat_out_for_a_voided_injury_is_not_saved_up(table, red, blue):
    match = lose_vet(table, red, blue, (3, 5), 1)
    table.play(red, blue)
    table.void(match)
    lose_vet(table, red, blue, (3, 5), 1)
    assert sheet("Red Vet").matches_to_miss == 1


def test_voiding_a_street_battle_takes_back_its_wyrdstone(table, red, blue):
    match = table.street_battle(red, blue)
    ours, _ = table.settle(match, red)
    table.roll_harmlessly(ours)
    assert (roster(red).shard_count, gold(red)) != (0, 350)
    finishing.finish_post_match(table.by(red), entrant=ours)
    table.void(match)
    assert roster(red).shard_count == 0
    assert gold(red) == 350


def test_a_correction_reaches_a_closed_seasons_table_and_title(table, red, blue):
    match = table.play(red, blue)
    seasons.close_season(table.as_organiser())
    said = table.amend(match, blue).correction.consequences
    assert "The champion of Season 1: Red → Blue." in dict(said)["Standings"]
    assert table.campaign.seasons.get().champion == blue


def test_a_preview_tells_every_consequence_and_changes_nothing(table, red, blue):
    match = table.play(red, blue)

    def void(seen):
        return amend.void_match(table.as_organiser(preview=seen), match=match, reason="Wrong teams")

    with pytest.raises(ConfirmationRequired) as shown:
        void("")
    said = dict(shown.value.consequences)
    assert said["Wagers"] == ["Red, 5 gc on Red: won 25 gc → refunded.", "Blue, 5 gc on Blue: lost → refunded."]
    assert said["Red"][:3] == ["Treasury: 410 gc → 350 gc.", "Rating: 49 → 43.", "Red King: XP 22 → 20."]
    assert fresh(match).phase == Phase.SETTLED
    assert gold(red) == 410

    gear.buy(table.by(red), team=red, item="sword")
    with pytest.raises(ConfirmationRequired) as again:
        void(shown.value.digest)
    assert dict(void(again.value.digest).correction.consequences)["Red"][0] == "Treasury: 400 gc → 340 gc."


def test_a_past_roster_keeps_a_warrior_whose_death_was_struck_out_at_the_time(table, red, blue, rules):
    match = lose_vet(table, red, blue, (1, 1))
    table.amend(match, red)
    second = table.play(red, blue)
    table.amend(match, red, out={"Red Vet": None})
    assert roster_as_of(red, rules, second.rated_in_id).rating == 49


def test_a_captives_late_death_ends_his_duel_and_is_past_taking_back(table, red, blue):
    first = table.play(red, blue)
    lose_vet(table, red, blue, (6, 1))
    duel = next(task.key for task in sequence(blue).optional_tasks() if task.key.startswith("pit:"))
    table.answer(blue, warrior("Blue King").slug, ENOUGH.value, "captive", "yes", by=table.organiser, task=duel)
    assert fresh(blue).is_mid_roll
    table.amend(first, red, out={"Red Vet": None})
    table.answer(table.entrant(first, red), (1, 1))
    assert not fresh(blue).is_mid_roll
    with pytest.raises(Refusal, match="An organiser can undo it"):
        table.take_back(table.entrant(first, red))


def test_a_match_sat_out_does_not_count_once_it_is_void(table, red, blue):
    lose_vet(table, red, blue, (3, 5), 1)
    table.void(table.play(red, blue))
    assert sheet("Red Vet").matches_to_miss == 1


def test_a_void_matchs_dice_cannot_be_taken_back(table, red, blue):
    match = table.start_fight(red, blue)
    ours, _ = table.settle(match, red)
    table.answer(ours, 3)
    table.void(match)
    with pytest.raises(Refusal, match="nothing to take back"):
        table.take_back(ours)


def test_the_preview_says_that_a_captive_stays_with_a_team_that_no_longer_won(table, red, blue, green):
    match = table.start_fight(red, blue, green)
    entrants = table.settle(match, blue, out={"Red Vet": None})
    table.answer(entrants[0], 3, (6, 1))
    table.finish(*entrants)
    said = dict(table.amend(match, green, out={"Red Vet": None}).correction.consequences)
    assert "Red Vet stays with Blue, unless you undo his roll." in said["Red"]


def test_the_preview_says_whose_exploration_would_have_had_other_dice(table, red, blue):
    match = table.street_battle(red, blue)
    table.finish(*table.settle(match, red))

    def told(correction):
        return [team for team, notes in correction.consequences if "exploration stays" in " ".join(notes)]

    assert told(table.amend(match, red, out={"Red Lad": None, "Blue Vet": None}).correction) == ["Blue"]
    assert told(table.amend(match, None, out={"Blue Vet": None}).correction) == ["Red"]


def test_the_new_rating_follows_an_amendment_but_nothing_that_came_later(table, red, blue, visit):
    match = table.play(red, blue)
    hiring.hire(table.by(red), team=red, unit="pursuer")
    table.amend(match, blue, wounds=[("Blue King", "Red Lad")])
    # Three warriors gain 1 XP each for competing. Blue's gain 1 more for the win, and their King 1 for the wound.
    assert [entrant.new_rating for entrant in match.entrants.all()] == [43 + 3, 43 + 7]
    assert "Rating 43 → 50" in visit(red).reads(match)
    assert visit(red).get(reverse("history_csv", args=[table.campaign.slug])).text.endswith('"won",50\r\n')


def test_the_new_rating_follows_a_late_injury_and_its_undoing(table, red, blue):
    match = table.play(red, blue)
    table.amend(match, red, out={"Blue Lad": "Red King"})
    table.answer(theirs := table.entrant(match, blue), 1)
    # Less the dead henchman's 5, with 1 XP for each of the two heroes.
    assert fresh(theirs).new_rating == 43 - 5 + 2
    table.undo(table.last_action)
    table.answer(theirs, 6)
    assert fresh(theirs).new_rating == 43 + 3


def test_the_new_rating_leaves_out_what_a_captor_did_once_the_team_had_finished(table, blue):
    squads = hero("Magister", "magister"), group("Brethren", "One", "Two", unit="brethren")
    cult = table.team("Cult", *squads, warband="cult-of-the-possessed")
    table.roll_harmlessly(cult)
    ours, theirs = table.settle(match := table.start_fight(cult, blue), cult, out={"Blue Vet": "Magister"})
    table.answer(theirs, 3, (6, 1))
    table.finish(theirs)
    table.roll_to_purchases(ours)
    captives.sacrifice_captive(table.by(cult), team=cult, warrior=warrior("Blue Vet"))
    table.amend(match, cult, dice={cult: 6}, out={"Blue Vet": "Magister"})
    assert fresh(theirs).new_rating == 43 + 3
