from django.urls import reverse

from campaigns.models import Draft, Team
from campaigns.services import people
from campaigns.standings import Standings
from pitfighter.matches.form_guide import FormGuide
from pitfighter.matches.services import results
from tests.factories import group, king
from tests.table import fresh, warrior
from tests.todos import todos_for


def calls(who):
    return [call.text for call in todos_for([fresh(getattr(who, "owner", who))])]


def test_every_page_agrees_on_the_treasury(visit, table, red, blue, green):
    table.set_gold(green, 80)
    match = table.open_book(red, blue)
    table.place_wager(match, green, 30, on=red)
    for who in (green, table.organiser):
        for route in ("team", "armoury", "hire", "ledger"):
            assert "Treasury50 gc" in visit(who).reads(reverse(route, args=[green.slug]))
        assert "treasury of Green 50 gc" in visit(who).reads(f"{match.get_absolute_url()}?for={green.owner.slug}")
    assert [line.team.gold for line in Standings(table.campaign) if line.team == green] == [50]


def test_the_roster_explains_a_changed_figure(visit, table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red, out={"Red Vet": None})
    table.answer(ours, 4, (2, 2))
    assert '<span class="harm">3</span>' in visit(blue).get(red).text
    assert "Leg Wound: −1 M" in visit(blue).reads(red)
    assert "Taken out of action. Leg Wound: −1 M.+2 XP: competed, won." in visit(blue).reads(warrior("Red Vet"))


def test_the_winnings_show_their_arithmetic_and_reloading_never_rolls(visit, table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.answer(ours, 4)
    for _ in range(2):
        assert "(4 rolled + 1 for the win) × 10 50 gc" in visit(red).reads(ours)
    assert ours.team.answers.count() == 1


def test_the_report_tells_the_story(visit, table, red, blue, green):
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red, wounds=[("Red King", "Blue Lad")], out={"Blue Lad": "Red King"})
    table.answer(theirs, 2, 1)
    table.finish(ours)
    report = visit(green).reads(match)
    for line in (
        "Red win at 1-5",
        "Red saw off Blue. Blood on the sand",
        "Blue Lad fell to Red King, and died",
        "Rating 43 → 50",
        "Waiting for Blue",
    ):
        assert line in report
    assert "as an organiser" not in report


def test_a_career_names_each_victim_once(visit, table, red, blue):
    wounds = [("Red King", "Blue Lad"), ("Red King", "Blue Vet")]
    table.settle(table.start_fight(red, blue), red, wounds=wounds, out={"Blue Lad": "Red King"})
    career = visit(red).reads(warrior("Red King"))
    assert "Wounded Blue Vet." in career
    assert "Took out Blue Lad." in career


def test_the_report_says_when_an_organiser_with_a_stake_ruled(visit, table, red, blue):
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    match = table.start_fight(red, blue)
    table.record(match, red)
    results.rule_on_result(table.by(red), match=match)
    assert "Red had a team or a wager in this match, and ruled on it as an organiser" in visit(blue).reads(match)


def test_an_owner_who_must_forfeit_is_told_the_ways_out(visit, table, blue):
    poor = table.team("Poor", king("K"), group("L", "A", "B"), gold=0)
    assert "ask an organiser for gold, or to retire the team" in visit(poor).reads(table.open_book(poor, blue))


def test_standings_form_and_wagers_count_only_what_stood(visit, table, red, blue, green):
    table.play(blue, red)
    table.finish(*table.settle(table.start_fight(green, blue), None))
    table.play(blue, red)
    unconfirmed = table.start_fight(red, blue)
    table.record(unconfirmed, red)
    assert [(t.team.name, t.won, t.drew, t.lost) for t in Standings(table.campaign)] == [
        ("Blue", 2, 1, 0),
        ("Green", 0, 1, 0),
        ("Red", 0, 0, 2),
    ]
    guide = FormGuide(unconfirmed, [red, blue])
    assert guide.recent_form(blue.pk) == ["won", "drew", "won"]
    assert guide.recent_form(red.pk) == ["lost", "lost"]
    assert "Wagers4 Staked and settled10 gc Profit40 gc" in visit(blue).reads(
        reverse("wagers", args=[table.campaign.slug])
    )


def test_home_leads_with_what_waits_on_each_player(table, red, blue, green):
    match = table.open_book(red, blue)
    table.place_wager(match, red, 5)
    assert calls(red) == []
    assert calls(blue) == ["Place the wager for Blue"]
    assert calls(green) == ["The book is open"]
    table.pick_line_ups(table.close_book(match))
    table.record(match, red, out={"Red Vet": None})
    assert calls(red) == []
    assert calls(blue) == ["Confirm the result"]
    assert calls(green) == []
    table.confirm(match, blue)
    table.finish(table.entrant(match, blue))
    assert calls(red) == ["Roll winnings for Red"]
    assert calls(blue) == []
    table.answer(table.entrant(match, red), 1, (6, 5), "won")
    assert calls(red) == []
    assert calls(blue) == calls(table.organiser) == ["Confirm what Red claim"]


def test_a_plan_is_kept_between_visits_until_it_is_founded(visit, table):
    anna, page = table.player("Anna"), reverse("found", args=[table.campaign.slug])
    plan = {
        "warband": "pit-fighters",
        "name": "Dogs",
        "colour": "moss",
        "emblem": "key",
        "squad": ["a", "b"],
    }
    plan |= {"unit-a": "pit-king", "recruit-a": "osric", "name-osric": "Osric", "style-osric": "orc"}
    plan |= {"unit-b": "pursuer", "group-b": "Nets", "recruit-b": "udo", "name-udo": "Udo", "item-udo": ["net", ""]}
    assert "at least 3 warriors" in visit(anna).send(page, "found", found="yes", **plan).text
    assert "Spent130 gc Left370 gc" in visit(anna).reads(page)
    plan |= {"recruit-b": ["udo", "veit"], "name-veit": "Veit", "shown_price": 155, "shown_purse": 500}
    assert visit(anna).send(page, "found", found="yes", **plan).status_code == 302
    assert Team.objects.with_gold().get().gold == 345
    assert Draft.objects.count() == 0


def test_ticks_and_terms_are_kept_while_paging_through_a_long_list_of_opponents(visit, table, monkeypatch):
    monkeypatch.setattr("campaigns.views.pages.PAGE_LENGTH", 2)
    first, second, third, fourth, ours = (table.team(name) for name in ("A", "B", "C", "D", "Ours"))
    phone, url = visit(ours), reverse("propose", args=[table.campaign.slug])
    assert list(phone.get(url).context["teams"]) == [first, second, ours]
    turned = phone.send(url, "propose", page=2, teams=[ours.slug, second.slug], kind="street").context
    assert list(turned["teams"]) == [second, third, fourth, ours]
    assert turned["form"]["kind"].value() == "street"
    assert turned["ticked"] == [ours.slug, second.slug]
    assert table.campaign.matches.count() == 0


def test_a_team_below_the_top_of_the_table_is_still_shown_to_its_owner(visit, table, red, blue, monkeypatch):
    monkeypatch.setattr("pitfighter.league.front_pages.overview.TOP_OF_THE_TABLE", 1)
    table.play(red, blue)
    shown = visit(blue).get(table.campaign).context["overview"]
    assert [line.team for line in shown.standings_rows] == [red]
    assert [team.gold for team in shown.own_teams] == [375]
