import json

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.urls import reverse

from campaigns.models import Campaign, Fixture, Phase
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import Refusal
from campaigns.services import gear
from pitfighter.corrections.services import adjust
from pitfighter.matches.services import app_line_ups, arenas, endings, joined_steps, tips
from pitfighter.matches.services.tips import work_out_tips
from pitfighter.tipster.match_tips import tipster_record_in
from tests.background import exported, imported
from tests.table import fresh, roster
from wagers.fixture_services import place_fixture_wager
from wagers.models import odds_on
from wagers.odds import fair_odds_from_wins
from wagers.services import sell_gear_to_raise_wager

COMING, READY = "The tipster is working out the chances", "estimate, from 20 simulated fights"


def buy_a_sword(table, team, place=0):
    gear.buy(table.by(team), team=team, item="sword", warrior=roster(team).heroes[place].warrior)


def wins(match):
    return {each.team.name: each.tip_wins for each in match.entrants.all()}


def tipped(table, match, *shares):
    for entrant, share in zip(match.entrants.all(), shares, strict=True):
        match.entrants.filter(pk=entrant.pk).update(tip_wins=share)
    table.campaign.matches.filter(pk=match.pk).update(tip_fights=20, tip_asked_in=None)
    return fresh(match)


def test_a_fixture_is_tipped_only_once_looked_at_and_once_for_each_state_of_its_rosters(
    table, red, fixture, visit, simulated
):
    work_out_tips()
    assert COMING in visit(red).reads(fixture)
    assert simulated == []
    seen = fresh(table.campaign).revision
    work_out_tips()
    assert READY in visit(red).reads(visit(red).get(fixture, headers={"Seen-Revision": str(seen)}))
    table.set_gold(red, 400)
    assert READY in visit(red).reads(fixture)

    for hero in (0, 1):
        buy_a_sword(table, red, hero)
        assert "being worked out again" in visit(red).reads(fixture)
    work_out_tips()
    assert READY in visit(red).reads(fixture)
    assert len(simulated) == 2


def test_a_match_is_tipped_after_its_book_opens_in_its_own_arena_from_its_own_gates(table, red, blue, visit, simulated):
    match = table.open_book(blue, red, arena=(arena := Arena(shape="rectangle", length=24)))
    assert COMING in visit(red).reads(match)
    work_out_tips()
    assert READY in visit(red).reads(match)
    assert simulated[0].arena == arena
    gates = dict(zip((team.name for team in simulated[0].teams), simulated[0].gates, strict=True))
    assert gates == {each.team.name: each.gate for each in match.entrants.all()}


def test_a_tip_is_for_the_rosters_as_they_were_locked(table, red, blue, simulated):
    buy_a_sword(table, red)
    table.set_gold(red, 0)
    match = table.open_book(red, blue)
    sell_gear_to_raise_wager(table.by(red), match=match, gear=red.gear.filter(item="sword").last())
    work_out_tips()
    assert "Sword" in [item.name for item in simulated[0].teams[0].warriors[0].combatant.items]


def test_the_board_the_slip_and_the_tv_link_show_the_tip(table, red, blue, green, visit):
    match = tipped(table, table.open_book(red, blue), 12, 6)
    Campaign.objects.update(tv_token="t" * 32)
    # 60% of 50 gc, and 10% of the stake.
    board = "60% chance 10 gc is worth about 31"
    assert board in visit(green).reads(match)
    assert "About 30% to win" in visit(green).reads(match)
    assert board in visit().reads(reverse("campaign_tv", args=["t" * 32]))


def test_a_tip_leads_to_the_rules_that_it_leaves_out_without_playing_a_fight(table, red, blue, visit, simulated):
    adjust.give_item(table.as_organiser(), team=red, warrior=roster(red).leader.warrior, item="war-horn", reason="Won")
    board = BeautifulSoup(visit(blue).get(tipped(table, table.open_book(red, blue), 12, 6)).text, "html.parser")
    page = visit(blue).reads(board.find("a", string="What does it leave out?")["href"])
    assert "Red War horn:" in page
    assert "Blue None of their rules is left out" in page
    assert simulated == []


def test_with_the_tipster_off_nothing_is_simulated_or_shown(table, red, blue, fixture, visit, simulated):
    table.set_house_rules(tipster=False)
    assert "tipster" not in visit(red).reads(fixture)
    assert "tipster" not in visit(red).reads(table.open_book(red, blue))
    work_out_tips()
    assert simulated == []


def test_a_tip_that_comes_after_the_result_does_not_count(table, red, blue):
    table.record(match := table.start_fight(red, blue), red)
    tips.tip_match(fresh(match))
    assert (fresh(match).tip_fights, fresh(match).tip_asked_in) == (0, None)


def test_a_campaign_deleted_during_its_tip_is_no_error(table, red, blue, monkeypatch):
    def delete_meanwhile(*args, **kwargs):
        Campaign.objects.update(state=Campaign.State.DISCARDED)
        return tip_for(*args, **kwargs)

    match, tip_for = table.open_book(red, blue), tips.tip_for
    monkeypatch.setattr(tips, "tip_for", delete_meanwhile)
    tips.work_out_tips_and_spars()
    assert fresh(match).tip_fights == 0


def test_a_matchup_that_the_engine_cannot_play_is_not_tried_again(red, fixture, visit, monkeypatch):
    monkeypatch.setattr("pitfighter.tipster.tipping.estimate", lambda *_: 1 / 0)
    visit(red).get(fixture)
    work_out_tips()
    assert COMING not in visit(red).reads(fixture)
    assert not Fixture.objects.exclude(tip_asked_at=None).exists()


def test_the_record_follows_corrections_and_goes_into_a_file(table, red, blue, visit):
    match = tipped(table, table.start_fight(red, blue), 12, 6)
    table.finish(*table.settle(match, red))
    assert "The tipster's pickWon 1, lost 0" in visit(red).reads(reverse("tipster", args=[table.campaign.slug]))
    table.amend(fresh(match), blue)
    assert tipster_record_in(table.campaign).tipster.lost == 1
    content = exported(table.campaign)
    assert tipster_record_in(imported(content)) == tipster_record_in(table.campaign)

    file = json.loads(content)
    entrants = file["tables"]["entrants"]
    entrants["rows"][0][entrants["columns"].index("tip_wins")] = 15
    with pytest.raises(Refusal, match="more wins than fights"):
        imported(json.dumps(file).encode())
    table.void(fresh(match))
    assert tipster_record_in(table.campaign).matches == 0


def test_an_exhibition_is_not_in_the_record(table, red, blue):
    table.settle(tipped(table, table.start_fight(red, blue, kind="exhibition"), 12, 6), red)
    assert tipster_record_in(table.campaign).matches == 0


class TestAFairBookmaker:
    @pytest.fixture(autouse=True)
    def _fair(self, table):
        table.set_house_rules(fair_odds=True)

    @staticmethod
    def ask(table, *teams):
        match = table.propose(*teams)
        joined_steps.draw_gates_and_post_odds(table.by(teams[0]), match=fresh(match))
        return fresh(match)

    def test_the_match_waits_for_its_odds_and_then_takes_the_early_wagers(
        self, table, red, blue, green, fixture, visit
    ):
        assert "Odds to come" in visit(green).reads(fixture)
        place_fixture_wager(table.by(green), fixture=fixture, purse=green, backs=red, stake=20)
        match = self.ask(table, red, blue)
        assert "The book opens by itself" in visit(blue).reads(match)
        work_out_tips()
        assert fresh(match).phase == Phase.BOOK
        first, _ = prices = [odds_on(each) for each in match.entrants.all()]
        assert prices == fair_odds_from_wins(list(wins(match).values()))
        assert match.wagers.get().pays == 20 * first.returned // first.staked

    def test_proposing_again_in_another_order_gives_the_same_tip_from_the_same_gates(self, table, red, blue, simulated):
        first = self.ask(table, red, blue)
        work_out_tips()
        endings.call_off(table.by(red), match=first)
        cache.clear()
        second = self.ask(table, blue, red)
        for entrant in first.entrants.all():
            second.entrants.filter(team=entrant.team).update(gate=entrant.gate)
        work_out_tips()
        assert len(simulated) == 2
        assert wins(second) == wins(first)

    def test_an_arena_that_is_changed_during_the_fights_is_priced_in(self, table, red, blue, simulated, monkeypatch):
        match, tip_for, arena = self.ask(table, red, blue), tips.tip_for, Arena(shape="rectangle", length=24)

        def then_change(*args, **kwargs):
            monkeypatch.setattr(tips, "tip_for", tip_for)
            arenas.change_arena(table.by(red), match=match, arena=arena)
            return tip_for(*args, **kwargs)

        monkeypatch.setattr(tips, "tip_for", then_change)
        work_out_tips()
        assert (simulated[-1].arena, fresh(match).phase) == (arena, Phase.BOOK)

    def test_no_owner_can_send_in_another_line_up_than_the_one_priced(self, table, red, blue, visit):
        match = table.propose(red, blue, by_app=True)
        assert "Who fights" not in visit(red).reads(match)
        with pytest.raises(Refusal, match="line-ups that the app picks"):
            app_line_ups.choose_line_up(
                table.by(red), entrant=table.entrant(match, red), warriors=red.warriors.all()[:1]
            )

    def test_a_purchase_during_the_fights_is_priced_in(self, table, red, blue, simulated, monkeypatch):
        match, tip_for = self.ask(table, red, blue), tips.tip_for

        def then_buy(*args, **kwargs):
            monkeypatch.setattr(tips, "tip_for", tip_for)
            tip = tip_for(*args, **kwargs)
            buy_a_sword(table, red)
            return tip

        monkeypatch.setattr(tips, "tip_for", then_buy)
        work_out_tips()
        assert (len(simulated), fresh(match).phase) == (2, Phase.BOOK)

    def test_a_match_that_is_called_off_stops_waiting(self, table, red, blue):
        endings.call_off(table.by(red), match=(match := self.ask(table, red, blue)))
        work_out_tips()
        assert (fresh(match).phase, fresh(match).tip_asked_in) == (Phase.CALLED_OFF, None)

    def test_an_owner_can_get_the_odds_without_the_worker(self, table, red, blue, green, visit):
        match = self.ask(table, red, blue)
        assert visit(green).send(match, "price_now").status_code == 403
        visit(blue).form(match, "price_now").send()
        assert fresh(match).phase == Phase.BOOK

    def test_it_works_with_the_tipster_off(self, table, red, blue, visit):
        table.set_house_rules(fair_odds=True, tipster=False)
        match = self.ask(table, red, blue)
        work_out_tips()
        assert fresh(match).phase == Phase.BOOK
        assert "% chance" not in visit(red).reads(match)

    def test_the_reference_shows_no_chart(self, table, red, visit):
        page = visit(red).reads(reverse("campaign_rules_section", args=[table.campaign.slug, "charts"]))
        assert "A fair bookmaker uses no chart" in page
        assert "Gap in rating, from" not in page
