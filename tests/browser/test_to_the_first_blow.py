import pytest
from django.utils import timezone

from campaigns.models import Match, Role
from campaigns.services import fixtures
from pitfighter.matches.services import dice, line_ups
from tests.browser.page_checks import check_page
from tests.table import gold
from wagers.fixture_services import place_fixture_wager

ORDINARY, MONSTER_SLAYERS = (3, 4), (1, 2)


@pytest.mark.parametrize(
    ("early_wagers", "scenario", "taps"),
    [(False, ORDINARY, 7), (True, ORDINARY, 5), (False, MONSTER_SLAYERS, 8)],
    ids=["plain", "early wagers", "a monster to choose"],
)
def test_from_a_fixture_to_the_tracker_is_at_most_eight_taps(
    phone, table, red, blue, green, monkeypatch, early_wagers, scenario, taps
):
    last = table.start_fight(red, blue)
    ours = table.entrant(last, red)
    line_ups.pick_line_up(table.by(red), entrant=ours, fighters=list(ours.fighters.exclude(name="Red Lad")))
    table.finish(*table.settle(last, red))
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    fixture = table.campaign.fixtures.get()
    for team in (red, blue) if early_wagers else ():
        place_fixture_wager(table.by(team), fixture=fixture, purse=team, backs=team, stake=5)
    # The first two are for the gates.
    faces = iter([1, 1, *scenario])
    monkeypatch.setattr(dice, "fair_die", lambda sides: next(faces))
    ann, bob, watcher = everyone = [phone(team.owner, width=390, height=844) for team in (red, blue, green)]
    for each in everyone:
        each.open(fixture)
    is_checked = taps == 7

    if is_checked:
        check_page(ann, "fixture-to-propose")
    ann.tap("Propose this match")
    bob.sees("Oval, 30 by 20 squares", "#acceptances")
    if is_checked:
        check_page(bob, "accept")
    bob.tap("Accept and post the odds")
    watcher.page.wait_for_url("**/m/*/")
    watcher.press(watcher.page.get_by_role("radio", name="Blue"))
    watcher.fill("Stake, in gc", "20")
    watcher.tap("Place the wager")
    for each in () if early_wagers else (ann, bob):
        each.tap("Place the wager")
    bob.tap("Close the book and roll the scenario")
    if scenario == MONSTER_SLAYERS:
        bob.tap("Troll")
    ann.tap("Send in, and open the tracker")
    bob.tap("Send them in")
    ann.page.wait_for_url("**/tracker/")
    ann.sees("Blue King")

    match = Match.objects.first()
    assert ann.taps + bob.taps == taps
    assert match.layout == last.layout
    assert [each.name for each in match.fighters.filter(role=Role.RESERVE)] == ["Red Lad"]
    assert gold(green) == 330
