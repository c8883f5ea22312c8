"""House teams: made by an organiser, taking their own turns, and no source of gold."""

from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import ActionKind, Bargain, Phase, Role, Step, Team
from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, challenges, people, teams
from campaigns.services.dice import fair_die
from campaigns.standings import Standings
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.corrections.services import seats
from pitfighter.league import honours
from pitfighter.league.bettors import bettor_totals
from pitfighter.league.services import seasons
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import auto_play, captives, house_teams, house_turns, joined_steps, proposals, results
from pitfighter.matches.services import starting as start
from pitfighter.matches.services.phases import entrants_of
from pitfighter.notifications.models import NoticeKind
from tests.background import exported, imported
from tests.factories import plan, trio
from tests.table import fresh, gold, roster, warrior
from tests.todos import todos_for


@pytest.fixture(autouse=True)
def _seeded_dice_and_no_swallowed_errors(monkeypatch, caplog):
    monkeypatch.setattr("campaigns.services.dice.secrets.randbelow", Random(1).randrange)
    yield
    assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []


def make(table, warband="undead", rating=1, **options):
    veterans = house_teams.plan_house_team(table.campaign, warband, rating, partial(Random(0).randint, 1))
    return fresh(house_teams.make_house_team(table.as_organiser(), veterans=veterans, **options).team)


@pytest.fixture
def house(table):
    return make(table)


def open_book(table, *sides):
    match = proposals.propose_match(table.as_organiser(), teams=list(sides), arena=Arena()).match
    for entrant in match.entrants.filter(accepted=False):
        proposals.accept_match(table.by(entrant), entrant=entrant)
    joined_steps.draw_gates_and_post_odds(table.as_organiser(), match=match)
    return fresh(match)


def fight(table, *sides):
    start.close_book(table.as_organiser(), match=(match := open_book(table, *sides)), cover=True)
    while (match := fresh(match)).phase in (Phase.WOUNDS, Phase.SCENARIO):
        sequence = PreMatchSequence(match)
        assert auto_play.make_first_allowed_move(Actor(sequence.owners[0]), auto_play.dice_moves(sequence, fair_die))
    for entrant in entrants_of(match) if match.phase == Phase.LINE_UPS else ():
        auto_play.make_first_allowed_move(Actor(entrant.team.owner), auto_play.line_up_moves(entrant))
    return fresh(match)


def rout(table, match, winner, by):
    """Records a win in which every other team's fighters go out of action."""
    picked = match.fighters.filter(role=Role.PICKED)
    striker = picked.filter(entrant__team=winner).first().slug
    out = {each.slug: striker for each in picked.exclude(entrant__team=winner)}
    result = ReportedResult(table.entrant(match, winner).slug, {(striker, slug): 1 for slug in out}, out, [], [])
    results.record_result(by, match=match, result=result)


def todos(table, seat):
    return [todo.text for todo in todos_for([seat])]


def capture(table, captive, captor):
    careers.record(table.last_action, captive, [Effect(EffectKind.CAPTURED, slug=captor.slug)])
    house_turns.take_house_turns(table.campaign.teams.all())
    return fresh(captive)


def test_an_organiser_plays_alone_without_touching_the_houses_side(table):
    ours = table.team("Own", owner=table.organiser)
    rivals = [make(table, "undead", 150), make(table, "pit-fighters", 90)]
    for rival in rivals * 2:
        match = fight(table, ours, rival)
        rout(table, match, ours, table.as_organiser())
        assert table.entrant(match, rival).step == Step.DONE
        assert gold(rival) >= 5
        table.finish(table.entrant(match, ours))
        assert todos(table, table.organiser) == []
    assert Standings(table.campaign).leader == ours
    assert table.campaign.actions.filter(actor__is_house=True, verb=ActionKind.HIRE).exists()
    assert {notice.kind for notice in table.campaign.notices.all()} == {NoticeKind.WAGER}
    assert [row["bettor"] for row in bettor_totals(table.campaign, "profit")] == [table.organiser.pk]
    copy = imported(exported(table.campaign))
    assert copy.teams.run_by_the_house().count() == 2
    assert list(audit_mismatches(copy)) == []


def test_a_veteran_team_is_rated_alike_on_its_roster_and_in_lists(table):
    team = make(table, "undead", 250)
    assert 245 <= roster(team).rating <= 250
    assert Team.objects.with_rating().get(pk=team.pk).rating == roster(team).rating
    assert roster(team).rolls_due_in_words == []
    assert gold(team) == 15


def test_it_is_of_a_list_that_the_campaign_allows(table):
    table.set_house_rules(grades=["1a"])
    with pytest.raises(Refusal, match="do not allow"):
        make(table, "undead")


def test_two_house_teams_go_from_a_closed_book_to_the_fight_by_themselves(table, house):
    match = open_book(table, house, make(table, "pit-fighters"))
    assert [wager.stake for wager in match.wagers.all()] == [5, 5]
    start.close_book(table.as_organiser(), match=match)
    assert fresh(match).phase == Phase.FIGHT


def test_only_an_organiser_accepts_for_the_house(table, red, house):
    match = proposals.propose_match(table.by(red), teams=[red, house], arena=Arena()).match
    assert todos(table, table.organiser) == ["Accept a proposed match"]
    assert [notice.user for notice in table.campaign.notices.all()] == [table.organiser.user]
    with pytest.raises(Refusal, match="Only The House or an organiser"):
        proposals.accept_match(table.by(red), entrant=table.entrant(match, house))


def test_a_lone_players_result_waits_for_an_organiser(table, red, house):
    rout(table, match := fight(table, red, house), red, table.by(red))
    assert fresh(match).phase == Phase.RESULT
    assert table.organiser.user.notices.filter(text__startswith="Confirm the result").exists()


def test_the_house_goes_along_with_two_players(table, red, blue, house):
    rout(table, match := fight(table, red, blue, house), red, table.by(red))
    assert not table.entrant(match, house).confirmed
    table.confirm(match, blue)
    assert fresh(match).phase == Phase.SETTLED


def test_a_typed_scenario_can_still_be_taken_back(table, red, house):
    start.close_book(table.by(red), match=(match := open_book(table, red, house)), cover=True)
    table.answer(match, (3, 4), by=red)
    table.take_back(match, by=red)
    assert fresh(match).phase == Phase.SCENARIO


def test_it_sells_gear_to_make_its_wager(table, red, house):
    table.set_gold(house, 0)
    match = open_book(table, red, house)
    assert house.gear.filter(sold=True).exists()
    assert match.wagers.get().stake == 5


def test_it_sits_out_until_somebody_is_fit(table, house):
    for card in roster(house).cards:
        careers.record(table.last_action, card.warrior, [Effect(EffectKind.MISS, amount=2)])
    house_turns.take_house_turns(table.campaign.teams.all())
    assert house.actions.filter(verb=ActionKind.SIT_OUT).count() == 2


def test_the_worker_finishes_what_a_crash_left(table, red, house, settings, monkeypatch):
    match = fight(table, red, house)
    settings.ACTION_HOOKS_AFTER_COMMIT = []
    rout(table, match, red, table.as_organiser())
    table.confirm(match, red)
    monkeypatch.setattr(house_turns, "_caught_up", {})
    house_turns.take_overdue_turns()
    assert table.entrant(match, house).step == Step.DONE


def test_it_rolls_its_own_duel_and_an_injury_that_a_correction_adds(table, red, house, monkeypatch):
    match = fight(table, red, house)
    table.record(match, red, by=table.organiser)
    table.confirm(match, red)
    hero = next(each for each in table.entrant(match, house).fighters.filter(role=Role.PICKED) if each.is_hero)
    # 65 is Sold to the Pits, and the first of the duel's two endings is a win.
    faces = iter([5, 4, 0])
    monkeypatch.setattr("campaigns.services.dice.secrets.randbelow", lambda sides: next(faces, None) or 0)
    table.amend(match, red, out={hero.name: None})
    assert house.ledger.get(reason="prize").amount == 50


def test_it_asks_a_ransom_and_acts_only_once_that_is_turned_down(table, red, house):
    captive = capture(table, warrior("Red Vet"), house)
    captives.offer_terms(table.by(red), team=red, warrior=captive, gold=1)
    terms = Bargain.objects.get(closed_in=None)
    assert (terms.offered_by, terms.gold) == (house, 30)
    captives.answer_terms(table.by(red), team=red, bargain=terms, on=False)
    assert fresh(captive).fate == "killed"


def test_it_pays_no_ransom_but_takes_an_exchange(table, red, house):
    theirs = capture(table, house.warriors.last(), red)
    with pytest.raises(Refusal, match="pays no ransom"):
        captives.offer_terms(table.by(red), team=red, warrior=theirs, gold=5)
    ours = capture(table, warrior("Red Vet"), house)
    captives.offer_terms(table.by(red), team=red, warrior=theirs, gold=None, exchange=ours)
    assert (fresh(ours).captor, fresh(theirs).captor) == (None, None)


def test_its_gold_and_its_seat_reach_no_player(table, red, blue, house):
    olga, seat, match = table.as_organiser, house.owner, table.open_book(red, blue)
    tomorrow = timezone.now() + timedelta(1)
    for why, attempt in [
        ("bet only on themselves", lambda: table.place_wager(match, house, 5, on=red)),
        ("can only be retired", lambda: seats.hand_over_team(olga(), team=house, seat=red.owner, reason="A gift")),
        ("is a house team's", lambda: seats.hand_over_team(olga(), team=red, seat=seat, reason="A gift")),
        ("is a house team's", lambda: people.offer_seat(olga(), seat=seat, on=True)),
        ("is a house team's", lambda: teams.found_team(olga(), owner=seat, plan=plan("More", *trio("More")))),
        (
            "sends no challenges",
            lambda: challenges.send_challenge(olga(), challenger=house, challenged=red, at=tomorrow),
        ),
        ("Only an organiser", lambda: house_teams.set_house_team_ranked(Actor(red.owner), team=house, on=False)),
        ("Pick a colour", lambda: teams.edit_team(olga(), team=red, name="Red", colour="ash", emblem="gate")),
        ("Pick a colour", lambda: teams.edit_team(olga(), team=house, name="New", colour="ash", emblem="key")),
        ("Only a house team", lambda: house_teams.set_house_team_ranked(olga(), team=red, on=False)),
    ]:
        with pytest.raises(Refusal, match=why):
            attempt()


def test_out_of_the_standings_it_wins_nothing_and_a_closed_table_stays(table, red):
    house = make(table, is_ranked=False)
    rout(table, match := fight(table, red, house), house, table.as_organiser())
    table.confirm(match, red)
    assert [(row.team, row.lost) for row in Standings(table.campaign)] == [(red, 1)]
    assert honours.honour_roll(table.campaign, "wounds") == []
    seasons.close_season(table.as_organiser())
    house_teams.set_house_team_ranked(table.as_organiser(), team=house, on=True)
    campaign = fresh(table.campaign)
    assert [row.team for row in Standings(campaign, campaign.seasons.get())] == [red]
    assert house in [row.team for row in Standings(campaign)]


def test_a_double_tap_makes_one_team_near_the_campaigns_middle(table, red, visit):
    table.add_to_career("Red King", xp=100)
    form = visit(table.organiser).form(reverse("house_teams", args=[table.campaign.slug]), "make")
    assert [form.send().status_code for _ in range(2)] == [302, 302]
    assert 123 <= table.campaign.teams.run_by_the_house().with_rating().get().rating <= 143


def test_an_odd_round_robin_can_be_made_even(table, red, blue, green, visit):
    visit(table.organiser).form(reverse("fixtures", args=[table.campaign.slug]), "round_robin").send(fill="on")
    assert table.campaign.fixtures.count() == 6
    assert not table.campaign.teams.run_by_the_house().get().is_ranked


def test_the_page_takes_no_more_queries_for_more_teams(table, house, visit):
    def count():
        with CaptureQueriesContext(connection) as queries:
            olga.get(reverse("house_teams", args=[table.campaign.slug]))
        return len(queries)

    olga = visit(table.organiser)
    few = count()
    make(table, "pit-fighters")
    assert count() <= few <= 15


def test_no_house_team_takes_over_from_an_organiser_who_goes(table, house):
    with pytest.raises(Refusal, match="Nobody else here has an account"):
        people.leave_campaign(table.as_organiser())
    people.delete_account(table.organiser.user)
    assert not table.campaign.members.filter(is_organiser=True).exists()


@pytest.mark.parametrize("how", ["leaves", "deletes the account"])
def test_a_match_against_the_house_is_finished_after_its_player_goes(table, red, house, how):
    match = fight(table, red, house)
    people.leave_campaign(table.by(red)) if how == "leaves" else people.delete_account(red.owner.user)
    rout(table, match, house, table.as_organiser())
    if not table.entrant(match, red).confirmed:
        results.confirm_result(table.as_organiser(), entrant=table.entrant(match, red))
    assert table.entrant(match, house).step == Step.DONE
