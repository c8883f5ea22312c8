"""Whatever cannot be taken back says so first, and nothing that is owed is lost on the way."""

from dataclasses import asdict

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Draft, Phase, Step, Team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import fixtures, hiring, teams
from pitfighter.corrections.services import adjust
from pitfighter.matches.services import arenas
from tests.factories import group, hero, plan, trio
from tests.table import card, fresh, gold, roster, sequence, sheet, warrior

OLD_WOUND = Effect(EffectKind.CONDITION, "Old battle wound", "old-battle-wound")
ROT = Effect(EffectKind.CONDITION, "Nurgle's Rot", "rot")


def task(entrant, title):
    return next(each.key for each in sequence(entrant).optional_tasks() if each.title.startswith(title))


@pytest.fixture
def looters(table, red, blue):
    """Red, in the purchases after a street battle, with its one shard sold for 45 gc and a claim to two more."""
    ours, _ = table.settle(table.street_battle(red, blue), red)
    # Two 1s find the Well, where a 6 finds nothing.
    table.answer(ours, 1, 1, 2, warrior("Red Vet").slug, 6, "1")
    table.answer(ours, "shards", "2", task=task(ours, "Other loot"))
    return ours


def test_finishing_asks_before_it_drops_a_claim(looters, red, visit):
    asked = (phone := visit(red)).form(looters, "finish").send()
    assert fresh(looters).step == Step.PURCHASES
    assert "still waits for Blue to confirm it" in phone.question(asked)
    phone.agree(asked)
    assert fresh(looters).step == Step.DONE


def test_a_claim_stays_before_its_witness_while_its_owner_rolls_for_other_things(table, looters, red, blue, visit):
    form = (witness := visit(blue)).form(looters, "answer")
    table.answer(looters, (3, 4), task="veterans")
    table.answer(looters, "lucky-charm", task=task(looters, "Rare item"))
    assert "Confirm what Red claim" in witness.reads("/")
    assert "Red claim this. Loot: 2 shards." in witness.reads(looters)
    form.send(choice="yes")
    assert roster(red).shard_count == 2


def test_a_claim_shows_on_its_witnesss_own_pages(table, looters, blue, visit):
    for page in (blue, reverse("armoury", args=[blue.slug]), table.entrant(looters.match, blue)):
        assert "Red need you to confirm something" in visit(blue).reads(page)


def test_shards_claimed_as_loot_join_that_battles_sale(table, looters, red, blue):
    table.answer(looters, "yes", by=blue)
    table.answer(looters, "2")
    # Three warriors get 75 gc for three shards together.
    assert gold(red) == 350 + 75
    assert roster(red).shard_count == 0


def test_finishing_asks_before_it_drops_a_rare_find(table, red, blue, visit):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.roll_to_purchases(ours)
    table.answer(ours, "lucky-charm", (6, 6), task=task(ours, "Rare item"))
    asked = (phone := visit(red)).form(ours, "finish").send()
    assert fresh(ours).step == Step.PURCHASES
    assert "Lucky charm, 10 gc. You have not bought it" in phone.question(asked)


def test_undead_with_nobody_to_lead_them_are_told_that_they_will_dissolve(table, blue, visit):
    squads = hero("Count", "vampire"), hero("Dreg", "dreg"), group("Dead", "Zombie", unit="zombie")
    team = table.team("Risen", *squads, warband="undead")
    ours, _ = table.settle(table.start_fight(team, blue), blue, out={"Count": "Blue King"})
    table.answer(ours, 3, (1, 1))
    phone = visit(team)
    assert "frees the team" not in phone.reads(ours)
    asked = phone.form(ours, "finish").send()
    assert "Nobody is left who can lead Risen" in phone.question(asked)
    assert fresh(team).is_active
    phone.agree(asked)
    assert fresh(team).status == Team.Status.RETIRED


@pytest.mark.parametrize("finished", [True, False])
def test_a_void_says_when_it_is_for_good_and_offers_only_what_can_be_done(table, red, blue, visit, finished):
    entrants = table.settle(match := table.start_fight(red, blue), red)
    table.finish(*entrants[: 1 + finished])
    olga = visit(table.organiser)
    asked = olga.form(reverse("void", args=[match.slug]), "void").send(reason="Wrong teams")
    assert ("This is for good: Blue have not finished" in olga.question(asked)) is not finished
    olga.agree(asked)
    assert ("Let it count again" in olga.reads(match)) is finished


@pytest.mark.parametrize("edit", ["ready-made", "warband undead"])
def test_a_plan_built_by_hand_is_not_replaced_without_asking(table, visit, edit):
    seat = table.player("Anna")
    Draft.objects.create(owner=seat, author=seat, plan=asdict(plan("New", *trio("New"))))
    page = reverse("found", args=[table.campaign.slug])
    asked = (phone := visit(seat)).form(page, "found").send(edit=edit)
    assert "New King" in phone.get(page).text
    assert "The plan so far is lost: 3 warriors" in phone.question(asked)
    phone.agree(asked)
    assert "New King" not in phone.get(page).text


def test_an_untouched_ready_made_team_is_replaced_at_once(table, visit):
    page = (phone := visit(table.organiser)).get(reverse("found", args=[table.campaign.slug]))
    for _ in range(2):
        page = phone.form(page, "found").send(edit="ready-made")
        assert phone.question(page) == ""


def test_an_arena_built_by_hand_is_not_replaced_without_asking(table, red, blue, visit):
    page = reverse("arena", args=[(match := table.propose(red, blue)).slug])
    assert (phone := visit(red)).form(page, "generate").send(danger="bare").status_code == 302
    terms = {"number": None, "kind": "fire", "square": (10, 8), "across": 2, "down": 2, "inches": 3}
    arenas.place_obstacle(table.by(blue), match=match, **terms)
    assert "Blue has been changing its walls" in phone.question(phone.form(page, "generate").send(danger="bare"))
    assert len(fresh(match).arena.obstacles) == 1


@pytest.fixture
def last_two(table, red, blue):
    """A match that hangs on Blue King's old wound, with everybody else out of it."""
    for name in ("Red Vet", "Red Lad", "Blue Vet", "Blue Lad"):
        table.add_to_career(name, Effect(EffectKind.MISS, amount=1))
    for name in ("Red King", "Blue King"):
        table.add_to_career(name, OLD_WOUND)
    table.answer(match := table.close_book(table.open_book(red, blue)), 1)
    return match


def test_a_typed_die_that_would_abandon_the_match_is_queried(last_two, red, visit):
    asked = (phone := visit(red)).form(last_two, "answer").send(die1=1)
    assert fresh(last_two).phase == Phase.WOUNDS
    phone.agree(asked)
    assert fresh(last_two).phase == Phase.ABANDONED


def test_the_apps_die_is_never_queried_since_saying_no_would_roll_it_again(last_two, red, visit, monkeypatch):
    monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: 1)
    visit(red).form(last_two, "roll").send()
    assert fresh(last_two).phase == Phase.ABANDONED


def test_a_d66_that_lacks_a_die_keeps_the_other(table, red, blue, visit):
    _, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3)
    refused = (phone := visit(blue)).form(theirs, "answer").send(die1=4)
    phone.form(refused, "answer").send(die2=5)
    assert theirs.team.answers.last().faces == [4, 5]


def test_a_team_with_nobody_fit_can_sit_one_out(table, red, blue, visit):
    table.set_gold(red, 10)
    for name, matches in (("Red King", 1), ("Red Vet", 3), ("Red Lad", 2)):
        table.add_to_career(name, Effect(EffectKind.MISS, amount=matches))
    phone = visit(red)
    assert "Sit one out with Red" in phone.reads("/")
    phone.form(red, "sit_out").send()
    assert [sheet(name).matches_to_miss for name in ("Red King", "Red Vet", "Red Lad")] == [0, 2, 1]
    assert gold(red) == 10
    assert roster(red).rating == 43
    with pytest.raises(Refusal, match="nobody fit"):
        teams.sit_out(table.by(red), team=red)
    assert table.start_fight(red, blue).phase == Phase.FIGHT


def test_an_addict_takes_his_dose_from_the_stash_and_the_next_one_leaves(table, red, blue, visit):
    for name in ("Red King", "Red Vet"):
        table.add_to_career(name, Effect(EffectKind.CONDITION, "Addicted", "addicted"))
    adjust.give_item(table.as_organiser(), team=red, item="crimson-shade", reason="Found")
    match = table.propose(red, blue)
    assert "Red Vet is an addict with no crimson shade" in visit(red).reads(match)
    table.roll(match, by=red, throw=lambda sides: 1)
    visit(red).form(match, "post_odds").send()
    ours, _ = table.settle(table.pick_line_ups(table.close_book(match)), red)
    table.answer(ours, 3, (3, 4))
    assert [warrior(name).fate for name in ("Red King", "Red Vet")] == ["", "left"]
    assert roster(red).stash == []


def test_a_death_from_the_rot_is_called_one(table, red, blue, visit):
    table.add_to_career("Red Vet", ROT, Effect(EffectKind.STAT, "−2 T", "T", -2))
    table.answer(match := table.close_book(table.open_book(red, blue)), 4)
    assert match.answers.last().reading == "4: Dead of the Rot"
    page = visit(red).reads(table.pick_line_ups(match))
    assert "Dead of Nurgle's Rot: Red Vet." in page
    assert "Kept out" not in page + visit(red).reads(warrior("Red Vet"))


@pytest.fixture
def captive(table, red, blue):
    """Blue Vet, held by Red. Blue has a second, lesser hero."""
    hiring.hire(table.by(blue), team=blue, unit="pit-veteran", name="Junior")
    table.add_to_career("Blue Vet", xp=10)
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (6, 1))
    table.finish(ours, theirs)
    return warrior("Blue Vet")


def test_a_captive_does_not_take_the_lead_from_a_free_hero(table, captive, blue, green):
    _, theirs = table.settle(table.start_fight(green, blue), green, out={"Blue King": "Green King"})
    table.answer(theirs, 3, (1, 1))
    assert roster(blue).leader.warrior.name == "Junior"


def test_a_captive_does_not_catch_the_rot(table, captive, blue, green):
    table.add_to_career("Blue Lad", ROT)
    table.answer(match := table.close_book(table.open_book(blue, green)), 6)
    assert [name for _, name in sequence(match).next_question().question.chart_lines] == ["Blue King", "Junior"]


def test_a_fight_in_the_pit_shows_on_the_pages_of_the_team_that_must_vouch(table, captive, red, blue, visit):
    king = card("Red King").warrior.slug
    table.answer(red, king, "enough", king, task=task(red, "Blue Vet, In the Pit"))
    assert "Red need you to confirm a result" in visit(blue).reads(blue)


def test_a_team_that_is_turned_down_does_not_just_vanish(table, red, visit):
    second = teams.found_team(Actor(red.owner), owner=red.owner, plan=plan("Second", *trio("Second"))).team
    asked = (olga := visit(table.organiser)).form(second, "approve", on=False).send()
    assert "It can never be approved after that" in olga.question(asked)
    olga.agree(asked)
    assert "SecondRated 43 · Turned down" in visit(red).reads(table.campaign)


def test_retiring_says_which_fixtures_go_with_the_team(table, red, blue, visit):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    asked = (phone := visit(red)).form(reverse("manage", args=[red.slug]), "retire").send()
    assert "1 fixture of theirs will be off." in phone.question(asked)
    assert fresh(red).is_active


def test_a_claim_that_follows_an_undone_one_reopens_the_sale_too(table, looters, red, blue):
    table.answer(looters, "yes", by=blue)
    vouched = table.last_action
    table.answer(looters, "0")
    table.undo(vouched)
    table.answer(looters, "shards", "3", task=task(looters, "Other loot"))
    table.answer(looters, "yes", by=blue)
    table.answer(looters, "3")
    # Four shards together fetch 90 gc.
    assert gold(red) == 350 + 90


def test_the_referee_offers_an_addict_the_dose_in_the_stash(table, red, blue, visit):
    table.add_to_career("Red King", Effect(EffectKind.CONDITION, "Addicted", "addicted"))
    adjust.give_item(table.as_organiser(), team=red, item="crimson-shade", reason="Found")
    match = table.start_fight(red, blue)
    page = f"{reverse('referee', args=[match.slug])}?who={match.fighters.get(name='Red King').slug}"
    assert "Crimson shade applies" in visit(red).reads(page)


def test_finishing_asks_before_it_drops_a_find_whose_price_is_not_rolled(table, red, blue, visit):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.roll_to_purchases(ours)
    table.answer(ours, "blessed-water", (6, 6), task=task(ours, "Rare item"))
    assert "Rare item: Red King: that is half rolled" in visit(red).question(visit(red).form(ours, "finish").send())


def test_an_old_tab_does_not_replace_a_plan_made_on_another(table, visit):
    page, phone = reverse("found", args=[table.campaign.slug]), visit(table.organiser)
    old_tab = phone.form(page, "found")
    phone.form(page, "found").send(edit="add pit-king")
    assert "You have since planned 1 warrior on another page" in phone.question(old_tab.send(name="D"))
    assert len(phone.get(page).context["plan"].squads) == 1
