"""Which cached pages each kind of action puts out of date."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.template import Context, Template

from campaigns.cache import cached
from campaigns.models import Campaign
from campaigns.services import gear, people
from pitfighter.matches.services import finishing
from tests.campaigns.warbands.lists import lose, task
from tests.factories import group, hero
from tests.table import fresh, warrior
from wagers import services as wagers


@pytest.fixture
def outdated(table):
    """Which of these teams and matches have their pages put out of date by `act`."""

    def after(act, *rows):
        def revisions():
            return [(fresh(table.campaign).general_revision, fresh(row).revision) for row in rows]

        before = revisions()
        act()
        return [row for row, old, new in zip(rows, before, revisions(), strict=True) if old != new]

    return after


def test_a_bet_changes_only_its_match_and_its_purse(table, red, blue, green, outdated):
    match = table.open_book(red, blue)
    assert outdated(lambda: table.place_wager(match, green, 5, on=red), match, red, blue, green) == [match, green]


def test_a_bet_changes_the_match_in_which_its_team_has_a_wager_to_make(table, red, blue, green, outdated):
    match, other = table.open_book(red, blue), table.open_book(green, table.team("Grey"))
    table.place_wager(match, green, 5, on=red)
    assert outdated(lambda: wagers.withdraw_wager(table.by(green), match=match, seat=green.owner), other) == [other]


def test_a_payout_changes_the_spectators_team(table, red, blue, green, outdated):
    grey, match = table.team("Grey"), table.open_book(red, blue)
    table.place_wager(match, green, 5, on=red)
    match = table.pick_line_ups(table.close_book(match))
    assert outdated(lambda: table.settle(match, red), red, blue, green, grey) == [red, blue, green]


def test_a_purchase_leaves_finished_matches_and_other_teams_alone(table, red, blue, outdated):
    match = table.play(red, blue)
    assert outdated(lambda: gear.buy(table.by(red), team=red, item="sword"), match, red, blue) == [red]


def test_a_kind_of_action_that_is_not_listed_changes_everything(table, red, blue, outdated):
    assert outdated(lambda: people.rename_seat(table.by(red), seat=red.owner, name="Rufus"), red, blue) == [red, blue]


def test_a_captors_dice_change_the_captives_team(table, red, outdated):
    champions = hero("A", "champion"), hero("B", "champion")
    slavers = table.team("Slavers", hero("Cap", "mercenary-captain"), *champions, warband="reikland")
    table.answer(ours := lose(table, red, slavers, "Red Vet"), (6, 1))
    table.finish(ours)
    assert outdated(lambda: table.answer(slavers, 1, task=task(slavers, "Sell")), red) == [red]


def test_a_team_that_dissolves_changes_the_team_of_the_captive_that_it_frees(table, red, blue, outdated):
    risen = table.team(
        "Risen",
        hero("Count", "vampire"),
        hero("Dreg", "dreg"),
        group("Dead", "Zombie", unit="zombie"),
        warband="undead",
    )
    table.answer(ours := lose(table, red, risen, "Red Vet"), (6, 1))
    table.finish(ours)
    theirs, _ = table.settle(table.start_fight(risen, blue), blue, out={"Count": "Blue King"})
    table.answer(theirs, 3, (1, 1))
    table.roll_to_purchases(theirs)
    assert warrior("Red Vet").captor == risen
    assert outdated(lambda: finishing.finish_post_match(table.by(risen), entrant=theirs), red) == [red]


def test_a_late_injury_drops_a_claim_from_the_page_of_a_team_that_was_not_in_the_match(table, red, blue, green, visit):
    earlier, duellist = table.play(red, green), warrior("Red Vet").slug
    table.answer(theirs := lose(table, blue, red, "Blue Vet"), (6, 1))
    table.finish(theirs)
    table.amend(earlier, red, out={"Red Vet": None})
    table.answer(red, duellist, "enough", duellist, task=task(red, "Blue Vet, In the Pit"))
    assert "Red need you to confirm" in visit(blue).reads(blue)
    table.answer(table.entrant(earlier, red), (1, 1))
    assert fresh(red).witness is None
    assert "Red need you to confirm" not in visit(blue).reads(blue)


def test_a_refused_action_leaves_nothing_cached_under_the_revision_that_the_next_one_takes(table, red, blue, visit):
    match, phone = table.open_book(red, blue), visit(red)
    assert phone.form(match, "wager").send(stake=10**5).status_code == 422
    table.place_wager(match, red, 17)
    assert "Red 17 gc" in phone.reads(match)


@pytest.mark.parametrize(("part", "shown"), [("<p>", "first"), ('<form method="post">{% csrf_token %}', "second")])
def test_a_part_of_a_page_is_kept_unless_it_holds_a_form_that_posts(rf, part, shown):
    template = Template('{% cached "part" 1 %}' + part + "{{ who }}{% endcached %}")
    context = {"request": rf.get("/"), "campaign": Campaign(), "csrf_token": "token"}
    template.render(Context(context | {"who": "first"}))
    assert template.render(Context(context | {"who": "second"})).endswith(shown)


def test_threads_that_want_the_same_thing_read_it_once():
    campaign, reads = Campaign(), []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cached(campaign, "thing", 1, lambda: reads.append(sum(range(10**6)))), range(4)))
    assert len(reads) == 1


def test_threads_that_want_different_things_do_not_wait_for_each_other():
    campaign, both_reading = Campaign(), Barrier(2, timeout=30)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda name: cached(campaign, name, 1, both_reading.wait), ["one", "other"])) == {0, 1}
