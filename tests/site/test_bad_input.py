from itertools import product

import pytest
from django.urls import reverse

from campaigns.models import Action
from campaigns.models.base import new_token
from pitfighter.matches.services import starting
from tests.factories import group, king
from tests.table import fresh, gold, warrior

JUNK = ["", "-1", "1.5", "9" * 5000, "\x00", "NaN", "<b>", "٣", "x" * 70]


@pytest.mark.parametrize(
    ("stake", "why"),
    [
        ("-5", "cannot be negative"),
        ("7.5", "whole number"),
        ("1.000", "whole number"),
        ("1e3", "whole number"),
        ("ten", "whole number"),
        ("9" * 30, "at most 1,000,000,000,000,000"),
        ("351", "1 gc short"),
        ("4", "at least 5 gc"),
    ],
)
def test_a_bad_stake_is_named_and_handed_back(visit, table, red, blue, stake, why):
    match = table.open_book(red, blue)
    response = visit(red).form(match, "wager").send(stake=stake)
    assert response.status_code == 422
    assert gold(red) == 350
    assert why in response.text
    assert f'value="{stake}"' in response.text


def test_a_double_tap_is_a_quiet_success_and_a_reused_form_is_told_so(visit, red):
    owner, armoury, key = visit(red), reverse("armoury", args=[red.slug]), new_token()
    assert [owner.send(armoury, "buy", item="sword", shown_price=10, key=key).status_code for _ in range(2)] == [
        302,
        302,
    ]
    assert "already sent once" in owner.send(armoury, "buy", item="axe", key=key).text
    assert gold(red) == 340


def test_a_stale_tab_is_told_where_the_match_has_got_to(visit, table, red, blue):
    match = table.start_fight(red, blue)
    assert "the fight is on" in visit(red).send(match, "close_book").text


def test_a_refused_result_keeps_every_tick(visit, table, red, blue):
    match = table.start_fight(red, blue)
    king_, lad = (match.fighters.get(name=name).slug for name in ("Red King", "Blue Lad"))
    ticks = {f"wounds-{lad}": f"{king_}:1", f"out-{lad}": king_}
    response = visit(red).send(
        reverse("result", args=[match.slug]), "record", shown_result=match.result_version, shown_tracker=0, **ticks
    )
    assert "Say who won" in response.text
    assert 'aria-label="Wounded by Red King" checked' in response.text
    assert 'aria-label="Taken out by Red King" checked' in response.text


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_a_plan_a_result_or_an_address_is_never_a_server_error(visit, table, red, blue, junk):
    match, owner = table.start_fight(red, blue), visit(red)
    found, before = reverse("found", args=[table.campaign.slug]), Action.objects.count()
    fields = dict.fromkeys(["name", "colour", "emblem", "name-0-0", "style-0-0", "item-0-0", "group-0"], junk)
    for extra in ({"found": "yes"}, {"edit": f"size {junk} {junk}"}, {"edit": f"drop 0 {junk}"}, {"unit": junk}):
        assert owner.send(
            found, "found", **{"warband": "pit-fighters", "unit": "pursuer", **fields, **extra}
        ).status_code in (200, 422)
    ticks = dict.fromkeys(["winner", f"wounds-{junk[:50]}", f"out-{junk[:50]}", "outside"], junk)
    assert (
        owner.send(
            reverse("result", args=[match.slug]), "record", shown_result=match.result_version, shown_tracker=0, **ticks
        ).status_code
        == 422
    )
    for url in (found, match, reverse("wagers", args=[table.campaign.slug]), reverse("hire", args=[red.slug])):
        assert owner.get(url, dict.fromkeys(["for", "by", "page", "count", "stake"], junk)).status_code in (200, 404)
    assert owner.post(match.get_absolute_url(), {"do": junk}).status_code == 422
    assert Action.objects.count() == before


@pytest.mark.parametrize("name", ["%s {0}", "猛虎隊 🐯", "كلاب الرماد"])
def test_a_name_in_any_script_is_shown_as_typed(visit, table, blue, name):
    team = table.team(name, king(f"{name} I"), group(name, f"{name} II", "Lad"), owner=table.player(name))
    assert f"{name} II fell to Blue King" in visit(team).reads(table.play(team, blue, out={f"{name} II": "Blue King"}))


def test_a_name_is_tidied_and_an_overlong_one_is_handed_back(visit, red):
    him = warrior("Red Vet")
    visit(red).form(him, "rename").send(name=" We\u0301nzel\u202e\n the  Red ")
    assert fresh(him).name == "Wénzel the Red"
    response = visit(red).send(him, "rename", name="x" * 61)
    assert "61 characters long, and the most is 60" in response.text
    assert "x" * 61 in response.text


def test_junk_in_any_field_at_the_ringside_is_no_server_error(visit, table, red, blue):
    owner, match = visit(red), table.propose(red, blue)

    def try_each_field(route, verb, **good):
        for name, junk in product(good, ("-1", "\x00", "Z99", "9" * 70)):
            assert owner.send(reverse(route, args=[match.slug]), verb, **good | {name: junk}).status_code < 500

    try_each_field("arena", "place", number="", kind="fire", square="K9", across=2, down=2, inches=3)
    try_each_field("arena", "nudge", number=1, way="east")
    table.roll(match, by=red)
    starting.post_odds(table.by(red), match=match)
    table.pick_line_ups(table.close_book(match))
    who, foe = (match.fighters.get(name=name).slug for name in ("Red Vet", "Blue Vet"))
    try_each_field("tracker", "strike", victim=foe, striker="nobody", stance="standing")
    try_each_field("tracker", "doors", side="")
    try_each_field("referee", "call", roll="yes", who=who, foe=foe, grip="", ticked="", to_hit="", square="")
    try_each_field("referee", "call", roll="yes", kind="feat", who=who, feat="over", obstacle="wall", inches=3)
