"""Matches that the app plays, from proposal to report."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import AppFight, Match, Phase, Role, Step
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.simulation import match_fight
from campaigns.rules.simulation.fighters import loadout
from campaigns.rules.simulation.play import turns
from campaigns.services import challenges, fixtures, people
from pitfighter.corrections.services import adjust
from pitfighter.matches.services import app_fights, app_line_ups, endings, house_teams, proposals, starting
from pitfighter.notifications.models import NoticeKind
from tests.app_matches import closed, dice, in_days, settled, showing
from tests.factories import group, hero, king
from tests.table import carried, fresh, gold, sequence, sheet, warrior
from wagers import services as wagers

OLD_WOUND = Effect(EffectKind.CONDITION, slug="old-battle-wound")


@pytest.fixture(autouse=True)
def _no_swallowed_errors(caplog):
    yield
    assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []


def picked(match, team):
    return [each.name for each in match.fighters.filter(entrant__team=team, role=Role.PICKED)]


def overdue(match):
    Match.objects.filter(pk=match.pk).update(closes_at=timezone.now() - timedelta(seconds=1))
    return fresh(match)


@pytest.mark.parametrize(
    ("d6s", "scenario", "fighters"),
    [
        ((1, 1), "Battle of the Champions", 3),
        ((1, 2), "Monster Slayers", 10),
        ((3, 4), "One-on-one fight", 9),
        ((5, 6), "Revolving Doors", 9),
        ((6, 6, 1), "Even the Odds", 9),
    ],
)
def test_three_teams_fight_each_scenario_and_it_settles_as_recorded(table, red, blue, green, d6s, scenario, fighters):
    match = settled(table, red, blue, green, d6s=d6s)
    record = match.app_fight.record
    assert (match.phase, match.scenario.name) == (Phase.SETTLED, scenario)
    assert sum(len(side["fighters"]) for side in record["sides"]) == fighters
    fallen = {step.get("target", step["who"]) for step in record["steps"] if step.get("stance") == "out of action"}
    assert {each.slug for each in match.fighters.filter(out=True)} == fallen
    # Equal teams are at 1-5, so the winner's 5 gc comes back as 25.
    assert {each.slug: gold(each.team) for each in match.entrants.all()} == {
        each.slug: 370 if each.slug == record["winner"] else 345 for each in match.entrants.all()
    }
    table.finish(*match.entrants.all())


def test_a_hero_earns_for_competing_winning_and_each_opponent_that_the_record_has_him_wound(table, red, blue):
    match = settled(table, red, blue)
    before = {name: sheet(name).xp for name in ("Red King", "Red Vet", "Blue King", "Blue Vet")}
    table.finish(*match.entrants.all())
    record = match.app_fight.record
    for him in match.fighters.filter(name__in=before):
        wounded = {step["target"] for step in record["steps"] if step["who"] == him.slug and step.get("wounds")}
        assert sheet(him.name).xp - before[him.name] == 1 + (him.entrant.slug == record["winner"]) + len(wounded)


def test_a_fight_that_runs_out_of_turns_is_a_draw_and_refunds(table, red, blue, monkeypatch):
    monkeypatch.setattr(turns, "MOST_TURNS", 1)
    assert settled(table, red, blue).drawn
    assert (gold(red), gold(blue)) == (350, 350)


def test_an_exhibition_moves_no_gold(table, red, blue):
    table.finish(*settled(table, red, blue, kind="exhibition").entrants.all())
    assert (gold(red), gold(blue)) == (350, 350)


def test_a_drug_is_used_up_without_asking_and_what_the_app_never_uses_is_kept(table, red, blue):
    for item in ("tears-of-shallaya", "jungle-trap"):
        adjust.give_item(table.as_organiser(), team=red, warrior=warrior("Red King"), item=item, reason="A gift")
    ours = table.entrant(settled(table, red, blue), red)
    table.roll_to_purchases(ours)
    assert {"tears-of-shallaya", "jungle-trap"} & set(carried("Red King")) == {"jungle-trap"}
    assert not ours.match.answers.filter(question="used").exists()


def test_the_report_keeps_to_fifteen_queries(table, red, blue, green, visit, django_assert_max_num_queries):
    match, phone = settled(table, red, blue), visit(green)
    table.finish(*match.entrants.all())
    with django_assert_max_num_queries(15):
        assert "The app fought this match" in phone.get(match.get_absolute_url()).text


def test_one_who_carries_two_doses_uses_up_one(table, red, blue):
    for _ in range(2):
        dose = {"warrior": warrior("Red King"), "item": "tears-of-shallaya"}
        adjust.give_item(table.as_organiser(), team=red, **dose, reason="A gift")
    table.roll_to_purchases(table.entrant(settled(table, red, blue), red))
    assert carried("Red King").count("tears-of-shallaya") == 1


def test_a_drug_that_the_fight_did_not_take_is_kept(table, red, blue, monkeypatch):
    monkeypatch.setattr(loadout, "would_tick", lambda *_: False)
    adjust.give_item(table.as_organiser(), team=red, warrior=warrior("Red King"), item="mandrake-root", reason="A gift")
    assert showing(table, red, blue).app_fight.record["used"] == []


def test_whoever_catches_the_rot_has_it_once_the_match_settles(table, red, blue, monkeypatch):
    table.add_to_career("Red King", Effect(EffectKind.GIFT, slug="nurgles-rot"))

    def with_an_infection(matchup, warriors, seed):
        caught = [slug for slug, each in warriors.items() if each.sheet.name == "Blue Lad"]
        return match_fight.play_match_fight(matchup, warriors, seed) | {"infected": caught}

    monkeypatch.setattr(app_fights, "play_match_fight", with_an_infection)
    match = settled(table, red, blue)
    assert "rot" in sheet("Blue Lad").tags
    assert "Nurgle's Rot" not in [each["name"] for each in match.app_fight.record["not_applied"]]


def test_a_team_that_old_wounds_leave_with_nobody_loses_and_with_no_team_left_it_is_abandoned(table, red, blue):
    for name in ("Red King", "Red Vet", "Red Lad"):
        table.add_to_career(name, OLD_WOUND)
    match = settled(table, red, blue, d6s=(1, 1, 1, 3, 4))
    assert table.entrant(match, blue).won
    table.finish(*match.entrants.all())
    for name in ("Blue King", "Blue Vet", "Blue Lad"):
        table.add_to_career(name, OLD_WOUND)
    assert closed(table, table.open_book(red, blue, by_app=True), *[1] * 6).phase == Phase.ABANDONED


@pytest.mark.parametrize(("d6s", "sent"), [((3, 4), ["Red Vet", "Red Lad"]), ((1, 1), ["Red King"])])
def test_an_owners_line_up_is_kept_unless_none_of_them_may_fight(table, red, blue, visit, d6s, sent):
    match = table.open_book(red, blue, by_app=True)
    visit(red).form(match, "app_line_up").send(warriors=[warrior(name).slug for name in ("Red Vet", "Red Lad")])
    with pytest.raises(Refusal, match="Blue Lad is not with Red"):
        app_line_ups.choose_line_up(table.by(red), entrant=table.entrant(match, red), warriors=[warrior("Blue Lad")])
    assert picked(closed(table, match, *d6s), red) == sent


def test_a_set_time_is_in_the_campaigns_zone_and_is_shown_to_whoever_must_accept(table, red, blue, visit):
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Asia/Tokyo")
    page, day = reverse("propose", args=[table.campaign.slug]), in_days(5).date()
    entries = {"teams": [red.slug, blue.slug], "by_app": "true"}
    refused = visit(red).form(page, "propose").send(**entries, closes_at="2020-01-01T19:00")
    assert "The book must close at a time to come" in refused.text
    visit(red).form(page, "propose").send(**entries, closes_at=f"{day}T19:00")
    match = Match.objects.get()
    assert match.closes_at == datetime(day.year, day.month, day.day, 10, tzinfo=UTC)
    assert f"The app fights this match on {day:%A} {day.day} {day:%B}, 19:00" in visit(blue).reads(match)


def test_a_challenge_becomes_a_fixture_and_a_match_whose_book_closes_at_its_time(table, red, blue):
    challenges.send_challenge(table.by(red), challenger=red, challenged=blue, at=(at := in_days(3)), by_app=True)
    challenges.accept_challenge(table.by(blue), challenge=table.campaign.challenges.get())
    match = proposals.propose_fixture(table.by(red), fixture=table.campaign.fixtures.get()).match
    assert (match.by_app, match.closes_at, table.entrant(match, blue).accepted) == (True, at, False)


def test_a_round_robin_can_be_left_to_the_app(table, red, blue, green):
    fixtures.draw_round_robin(table.as_organiser(), teams=[red, blue, green], at=in_days(1), days=7, by_app=True)
    assert [each.by_app for each in table.campaign.fixtures.all()] == [True] * 3


def test_the_app_plays_no_street_battle(table, red, blue):
    with pytest.raises(Refusal, match="only in the pit"):
        table.propose(red, blue, kind="street", by_app=True)


def test_a_set_time_that_passes_before_the_odds_are_posted_is_dropped(table, red, blue):
    match = overdue(table.propose(red, blue, by_app=True, closes_at=in_days(1)))
    table.roll(match, by=red)
    starting.post_odds(table.by(red), match=match)
    assert fresh(match).closes_at is None


def test_the_book_is_shut_from_its_set_time_even_with_no_worker(table, red, blue, green):
    match = table.open_book(red, blue, by_app=True, closes_at=in_days(1))
    table.place_wager(match, green, 10, on=red)
    with pytest.raises(Refusal, match="Only an organiser can close the book before its set time"):
        starting.close_book(table.by(red), match=match, cover=True)
    overdue(match)
    for too_late in (
        lambda: table.place_wager(match, red, 50),
        lambda: wagers.withdraw_wager(table.by(green), match=match, seat=green.owner),
        lambda: endings.call_off(table.by(red), match=match),
    ):
        with pytest.raises(Refusal, match="book has closed"):
            too_late()


def test_the_worker_stakes_for_the_absent_sells_for_the_short_and_lets_the_penniless_forfeit(table, red):
    short = table.team("Short", king("K", items=["sword", "axe"]), hero("V"), group("G", "L"), gold=3)
    broke = table.team("Broke", gold=0)
    match = table.open_book(red, short, broke, by_app=True, closes_at=in_days(1))
    app_fights.advance_due_fights()
    assert fresh(match).phase == Phase.BOOK
    overdue(match)
    app_fights.advance_due_fights()
    assert AppFight.objects.fought().filter(match=match).exists()
    # The axe, at 5 gc, sells for 2.
    assert {"axe", "sword"} & set(carried("K")) == {"sword"}
    assert {each.purse.name: each.stake for each in match.wagers.all()} == {"Red": 5, "Short": 5}
    assert table.entrant(match, broke).forfeits


def test_a_visit_closes_fights_and_settles_what_a_dead_worker_has_not(table, red, blue, green, visit):
    match = overdue(table.open_book(red, blue, by_app=True, closes_at=in_days(1)))
    assert "The fight is on" in visit(green).reads(match)
    AppFight.objects.update(ends_at=timezone.now())
    assert "The app fought this match" in visit(green).reads(match)
    assert "· The app" in visit(green).reads(reverse("log", args=[match.slug]))


def test_every_member_is_told_that_it_is_on_and_each_bettor_how_it_ended(table, red, blue, green):
    match, notices = settled(table, red, blue), table.campaign.notices
    told = notices.filter(kind=NoticeKind.FIGHT, leads_to=reverse("replay", args=[match.slug]))
    assert {each.user for each in told} == {each.user for each in table.campaign.members.all()}
    assert {each.user for each in notices.filter(kind=NoticeKind.WAGER)} == {red.owner.user, blue.owner.user}


def test_it_settles_early_once_every_owner_has_asked_or_an_organiser_says_so(table, red, blue, green, visit):
    match = showing(table, red, blue)
    visit(red).form(match, "ask_for_result").send()
    assert visit(green).send(match, "ask_for_result", entrant=table.entrant(match, blue)).status_code == 403
    assert visit(red).send(match, "cut_short").status_code == 403
    assert fresh(match).phase == Phase.APP_FIGHT
    visit(blue).form(match, "ask_for_result").send()
    table.finish(*match.entrants.all())
    visit(table.organiser).form(again := showing(table, red, blue), "cut_short").send()
    assert fresh(again).phase == Phase.SETTLED


def test_an_old_tab_does_not_ask_for_the_result_again(table, red, blue, visit):
    match = showing(table, red, blue)
    first, second = (visit(red).form(match, "ask_for_result") for _ in range(2))
    first.send()
    assert "Red have already asked" in visit(red).reads(second.send())


def house_team(table):
    veterans = house_teams.plan_house_team(table.campaign, "undead", 1, dice())
    return fresh(house_teams.make_house_team(table.as_organiser(), veterans=veterans).team)


def test_a_solo_player_waits_for_nobody(table, red):
    match = showing(table, red, house := house_team(table))
    app_fights.ask_for_result(table.by(red), entrant=table.entrant(match, red))
    assert table.entrant(match, house).step == Step.DONE
    assert sequence(table.entrant(match, red)).next_question().task.key == "winnings"


def test_two_house_teams_fight_and_finish_by_themselves(table):
    match = settled(table, house_team(table), house_team(table))
    assert [each.step for each in match.entrants.all()] == [Step.DONE] * 2


def test_a_correction_changes_the_result_and_the_report_says_so_but_the_record_stays(table, red, blue, visit):
    match = settled(table, red, blue)
    text, loser = match.app_fight.text, match.entrants.get(outcome="lost").team
    table.amend(match, loser)
    assert gold(loser) == 370
    assert "The replay is from before any correction." in visit(red).reads(match)
    table.void(match)
    assert (gold(red), gold(blue), fresh(match).app_fight.text) == (350, 350, text)


def test_an_organiser_can_abandon_only_a_match_that_the_app_has_long_failed_to_fight(table, red, blue):
    match = closed(table, table.open_book(red, blue, by_app=True))
    with pytest.raises(Refusal, match="the app is fighting"):
        endings.abandon(table.as_organiser(), match=match)
    endings.abandon(replace(table.as_organiser(), at=in_days(1)), match=match)
    app_fights.take_due_steps(match)
    assert (gold(red), AppFight.objects.fought().count()) == (350, 0)


def test_an_organiser_can_abandon_a_match_whose_book_has_long_failed_to_close(table, red, blue, visit, monkeypatch):
    match = table.open_book(red, blue, by_app=True, closes_at=in_days(1))
    table.place_wager(match, red, 20)
    with pytest.raises(Refusal, match="the book is open"):
        endings.abandon(table.as_organiser(), match=overdue(match))
    Match.objects.update(closes_at=in_days(-1))
    monkeypatch.setattr(app_fights, "advance_if_overdue", lambda _: False)
    visit(table.organiser).form(match, "abandon").send()
    assert (fresh(match).phase, gold(red)) == (Phase.ABANDONED, 350)
