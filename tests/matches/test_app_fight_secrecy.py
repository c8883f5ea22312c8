"""Nothing about an app's fight can be learnt early, or rolled again."""

from dataclasses import replace

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.models import AppFight, Phase
from campaigns.rules.refusal import Refusal
from campaigns.rules.simulation import match_fight
from pitfighter.league.services import public_links
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import app_fights, app_line_ups, app_pre_match, endings, line_ups, starting
from tests.app_matches import closed, in_days, showing
from tests.background import exported
from tests.table import fresh, gold


def crash(*args, **kwargs):
    raise RuntimeError("The power has gone")


def test_while_the_book_is_open_there_is_nothing_to_learn(table, red, blue, visit):
    match = table.open_book(red, blue, by_app=True, closes_at=in_days(1))
    visit(red).get(match)
    app_fights.advance_due_fights()
    app_fights.take_due_steps(match)
    with pytest.raises(Refusal, match="not due to close"):
        app_fights.close_book_on_time(table.as_organiser(), match=match, throw=crash)
    assert not AppFight.objects.exists()
    assert (fresh(match).scenario_slug, match.fighters.count()) == ("", 0)
    assert {each.task for each in match.answers.all()} == {"gates"}


def test_a_crash_as_the_book_closes_leaves_it_open_with_nothing_rolled(table, red, blue, monkeypatch):
    match = table.open_book(red, blue, by_app=True)
    monkeypatch.setattr(app_pre_match, "move_to_phase", crash)
    with pytest.raises(RuntimeError):
        closed(table, match)
    assert (fresh(match).phase, fresh(match).scenario_slug, AppFight.objects.count()) == (Phase.BOOK, "", 0)


def test_a_crash_at_any_later_step_ends_in_the_same_fight_paid_once(table, red, blue, monkeypatch):
    match = closed(table, table.open_book(red, blue, by_app=True))
    first = app_fights.simulate_app_fight(match)
    for step in ("app_fights.play_match_fight", "app_fights.record_as_json", "results.PostMatchSequence"):
        with monkeypatch.context() as patch:
            patch.setattr(f"pitfighter.matches.services.{step}", crash)
            with pytest.raises(RuntimeError):
                app_fights.take_due_steps(match), app_fights.take_due_steps(match, in_days(1))
        assert (fresh(match).phase, gold(red), gold(blue)) == (Phase.APP_FIGHT, 345, 345)
    for _ in range(2):
        app_fights.take_due_steps(match, in_days(1))
    assert fresh(match).app_fight.record == first
    assert sorted([gold(red), gold(blue)]) == [345, 370]


@pytest.mark.django_db(transaction=True)
def test_the_fight_is_played_outside_any_transaction(table, red, blue, visit, monkeypatch):
    match, seen, record_fight = table.open_book(red, blue, by_app=True), [], match_fight.record_fight
    monkeypatch.setattr(
        match_fight, "record_fight", lambda *a: seen.append(connection.in_atomic_block) or record_fight(*a)
    )
    table.place_wager(match, red, 5)
    visit(red).form(match, "close_book").send(roll="yes")
    visit(red).get(match)
    assert seen == [False]


def test_once_the_book_has_closed_nobody_gets_another_fight_or_a_refund(table, red, blue):
    match = showing(table, red, blue)
    ours, record = table.entrant(match, red), match.app_fight.record
    olga = replace(table.as_organiser(), at=in_days(0.1))
    for attempt in (
        lambda: endings.call_off(olga, match=match),
        lambda: endings.offer_to_abandon(olga, entrant=ours, on=True),
        lambda: endings.abandon(olga, match=match),
        lambda: table.take_back(match, by=table.organiser),
        lambda: starting.close_book(olga, match=match),
        lambda: line_ups.pick_line_up(olga, entrant=ours, fighters=list(ours.fighters.all())[:1]),
        lambda: app_line_ups.choose_line_up(olga, entrant=ours, warriors=[]),
        lambda: tracker.start_turn(olga, match=match, side=ours.slug),
        lambda: table.record(match, red),
        lambda: table.void(match),
        lambda: table.place_wager(match, red, 50),
        lambda: app_fights.begin_showing(olga, match=match, record=record | {"winner": None}),
        lambda: app_fights.end_showing(olga, match=match),
    ):
        with pytest.raises(Refusal):
            attempt()
    assert (fresh(match).phase, fresh(match).app_fight.record) == (Phase.APP_FIGHT, record)


def test_during_the_showing_only_the_replay_has_the_result_and_nothing_has_the_seed(table, red, blue, visit):
    public_links.set_public_link(table.as_organiser(), on=True)
    match, campaign, olga = showing(table, red, blue), fresh(table.campaign), visit(table.organiser)
    assert not match.blows.exists()
    assert not match.fighters.filter(out=True).exists()
    assert [each.outcome for each in match.entrants.all()] == ["", ""]
    assert (gold(red), gold(blue)) == (345, 345)
    routes = {
        match.slug: "match log report_text tracker result",
        campaign.slug: "campaign history campaign_log standings wagers history_csv wagers_csv digest",
        campaign.public_token: "public public_results",
    }
    urls = ["/", *(reverse(route, args=[slug]) for slug, names in routes.items() for route in names.split())]
    seen = [olga.get(url, follow=True).getvalue().decode() for url in urls]
    seen += [each.text for each in campaign.notices.all()]
    fight = match.app_fight
    secrets = [fight.seed, *(step["words"] for step in fight.record["steps"] if step["kind"] in ("strike", "end"))]
    assert [secret for secret in secrets if any(secret in text for text in seen)] == []
    assert fight.seed not in exported(campaign).decode()
