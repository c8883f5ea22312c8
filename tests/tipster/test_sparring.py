import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services import hiring
from pitfighter.hosting.campaign_deletion import delete_campaign_rows
from pitfighter.matches.services.tips import work_out_tips_and_spars
from pitfighter.tipster.models import Spar
from pitfighter.tipster.sparring import MOST_KEPT, SparResult
from tests.table import gold, roster


@pytest.fixture
def page(red, blue):
    return reverse("spar", args=[red.slug])


@pytest.fixture
def spar(red, page, visit):
    return lambda **changes: visit(red).form(page, "spar").send(**changes)


def test_a_spar_tries_every_change_and_leaves_no_trace(table, red, blue, page, spar, visit, simulated):
    before = gold(red), table.last_action
    leader = roster(red).leader.warrior
    spar(left_out=list(red.warriors.exclude(pk=leader.pk)), item="sword", warrior=leader, hire="pit-fighter")
    assert "The fights are being played" in visit(red).reads(page)
    work_out_tips_and_spars()
    as_it_stands, changed = ([each.combatant for each in matchup.teams[0].warriors] for matchup in simulated)
    assert len(as_it_stands) == 3
    assert [each.state.name for each in changed] == [leader.name, "The new Pit Fighter"]
    assert "Sword" in [item.name for item in changed[0].items]
    assert f"Sword for {leader.name}, 10 gc" in visit(red).reads(page)
    assert (gold(red), table.last_action) == before
    assert "With the change" not in visit(table.organiser).reads(page)


def test_a_spar_says_when_the_item_that_it_tries_has_a_rule_that_is_not_applied(red, page, spar, visit):
    spar(item="war-horn", warrior=roster(red).leader.warrior)
    work_out_tips_and_spars()
    assert "not applied War horn:" in visit(red).reads(page)


def test_both_sets_of_fights_have_the_same_dice(table, red, spar):
    leader = roster(red).leader.warrior
    spar(item="lantern", warrior=leader)
    work_out_tips_and_spars()
    result = SparResult(**Spar.objects.get().result)
    assert result.after == result.before


@pytest.mark.parametrize(("after", "words"), [(1040, "Too close"), (1200, "Better, by about 10"), (800, "Worse")])
def test_the_verdict(after, words):
    assert SparResult(2000, 1000, 50, after, after // 20).verdict.startswith(words)


def test_a_member_has_one_spar_waiting_and_keeps_a_few(spar):
    for _ in range(MOST_KEPT + 1):
        spar()
        work_out_tips_and_spars()
    spar()
    spar()
    assert (Spar.objects.count(), Spar.objects.exclude(waiting_since=None).count()) == (MOST_KEPT, 1)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"item": "sword", "warrior": "new-hire"}, "Pick somebody to hire"),
        ({"opponent": "nobody"}, "no longer on the list"),
    ],
)
def test_a_plan_that_cannot_be_tried_is_refused(red, spar, visit, changes, words):
    assert words in visit(red).reads(spar(**changes))
    assert not Spar.objects.exists()


def test_a_spar_needs_somebody_to_fight(red, spar, visit):
    assert "Leave at least one warrior in" in visit(red).reads(spar(left_out=list(red.warriors.all())))


def test_an_old_tab_does_not_leave_out_somebody_who_was_hired_since(table, red, page, visit):
    form = visit(red).form(page, "spar")
    hiring.hire(table.by(red), team=red, unit="pit-fighter")
    form.send()
    assert Spar.objects.get().plan["left_out"] == []


def test_a_swap_with_no_item_is_not_carried_into_the_next_spar(red, page, spar, visit):
    spar(instead_of="dagger")
    assert visit(red).form(page, "spar")["instead_of"] == ""


def test_a_warrior_who_leaves_before_the_spar_is_fought(table, red, page, spar, visit):
    spar(item="sword", warrior=(hero := roster(red).heroes[1].warrior))
    hiring.dismiss(table.by(red), warrior=hero)
    work_out_tips_and_spars()
    assert "The roster changed before this was fought" in visit(red).reads(page)


def test_there_is_no_sparring_with_the_tipster_off(table, red, blue, page, visit):
    table.set_house_rules(tipster=False)
    assert visit(red).send(page, "spar", opponent=blue).status_code == 403


def test_spars_go_with_their_campaign(table, spar):
    spar()
    Campaign.objects.update(state=Campaign.State.DISCARDED)
    delete_campaign_rows(table.campaign)
    assert not Spar.objects.exists()
    table.mismatches = list


def test_the_pages_queries_do_not_grow(table, red, page, spar, visit):
    def counts():
        visitor, found = visit(red), []
        teams = ":".join(table.campaign.teams.values_list("slug", flat=True))
        not_applied = f"{reverse('not_applied', args=[table.campaign.slug])}?teams={teams}"
        for where in (page, reverse("tipster", args=[table.campaign.slug]), not_applied):
            with CaptureQueriesContext(connection) as queries:
                visitor.get(where)
            found.append(len(queries))
        return found

    few = counts()
    table.team("Third")
    for _ in range(2):
        spar()
        work_out_tips_and_spars()
    assert counts() == few
    assert max(few) <= 15
