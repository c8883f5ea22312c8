"""The lists' own terms, through the services and pages that apply them."""

import pytest
from django.urls import reverse

from campaigns.models import Gear
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, gear, hiring
from tests.campaigns.warbands.lists import RULES, found, lose, play_to_purchases, skill, task
from tests.factories import group, hero
from tests.table import card, fresh, gold, roster, sequence, warrior

DEAD = Effect(EffectKind.GONE, "Dead", Fate.DEAD)


def kill(table, name):
    careers.record(table.last_action, warrior(name), [DEAD])


def hire(table, team, unit, **options):
    """What it cost."""
    before = gold(team)
    hiring.hire(table.by(team), team=fresh(team), unit=unit, **options)
    return before - gold(team)


def buy(table, team, item, name=None):
    return gear.buy(table.by(team), team=fresh(team), item=item, warrior=name and warrior(name))


def move(table, team, item, to=None):
    piece = Gear.objects.get(team=team, item=item)
    gear.move_gear(table.by(team), team=fresh(team), gear=piece, warrior=to and warrior(to))


def test_a_shared_limit_holds_when_hiring(table):
    team = found(table, "black-orcs", hero("Zog", "young-un", gifts=("black-orc-blood",)))
    with pytest.raises(Refusal, match="at most 1 Young'un with Black Orc Blood"):
        hire(table, team, "young-un", gifts=["black-orc-blood"])


def test_a_second_marking_is_refused_when_hiring(table):
    with pytest.raises(Refusal, match="at most 1 Sacred Marking"):
        hire(
            table, found(table, "lizardmen"), "skink-great-crest", gifts=["poison-glands", "skink-mark-of-the-old-ones"]
        )


def test_the_one_swivel_gun_can_change_hands_and_its_gunner_has_no_mate(table):
    gunners = group("Guns", "Pim", unit="gunner", items=["swivel-gun"]), group("Spares", "Okke", unit="gunner")
    team = found(table, "pirates", *gunners)
    with pytest.raises(Refusal, match="at most 1 swivel gun"):
        buy(table, team, "swivel-gun", "Okke")
    with pytest.raises(Refusal, match="at most 1 swivel gun"):
        hiring.reinforce(table.by(team), team=team, group=warrior("Pim").group)
    move(table, team, "swivel-gun", "Okke")
    assert card("Okke").copies_of("swivel-gun")


def test_a_pirate_who_has_fought_needs_a_bad_leg_for_a_peg(table, blue):
    team = found(table, "pirates")
    table.play(team, blue)
    with pytest.raises(Refusal, match="no injury that calls for a peg leg"):
        buy(table, team, "peg-leg", "Boss")
    table.add_to_career("Boss", Effect(EffectKind.STAT, "Leg Wound", "M", -1))
    buy(table, team, "peg-leg", "Boss")
    assert card("Boss").copies_of("peg-leg")


def test_a_mask_never_comes_off_even_when_its_wearer_is_dismissed(table):
    team = found(table, "cursed-cavalcade", hero("Udo", "cavalcade-companion", heirloom="faceless-mask"))
    with pytest.raises(Refusal, match="never leaves its carrier"):
        move(table, team, "faceless-mask")
    with pytest.raises(Refusal, match="cannot hand over everything"):
        gear.swap_gear(table.by(team), team=team, warrior=warrior("Udo"), other=warrior("Boss"))
    hiring.dismiss(table.by(team), warrior=warrior("Udo"))
    assert roster(team).stash == []


def test_a_knight_who_is_hired_later_has_his_boon_and_cannot_sell_it(table, visit):
    team = found(table, "bretonnian-chapel-guard")
    assert "Warhorse, 40 gc" in visit(team.owner).get(reverse("hire", args=[team.slug])).text
    assert hire(table, team, "knight-errant", boon="warhorse") == 35 + 40
    with pytest.raises(Refusal, match="Nobody will buy"):
        gear.sell(table.by(team), team=team, gear=Gear.objects.get(item="warhorse"))


def test_the_ostermarkers_have_one_free_dog(table):
    team = found(table, "ostermarkers-reikland")
    before = gold(team)
    buy(table, team, "wardog")
    assert gold(team) == before
    with pytest.raises(Refusal, match="not for sale"):
        buy(table, team, "wardog")


def test_a_dead_riders_horse_goes_to_one_recruit(table):
    team = found(table, "imperial-outriders")
    kill(table, "Extra 1")
    assert [hire(table, team, "scout") for _ in range(2)] == [45 - 40, 45]


def test_a_reaver_is_hired_once_and_his_kit_is_not_replaced(table):
    team = found(table, "lustrian-reavers-conqueror", hero("Udo", "jungle-shadow"))
    with pytest.raises(Refusal, match="never replaced"):
        gear.buy_style(table.by(team), team=team, warrior=warrior("Boss"), style="usual")
    hiring.dismiss(table.by(team), warrior=warrior("Udo"))
    with pytest.raises(Refusal, match="never hires another"):
        hire(table, team, "shadow-wizard")


def test_war_beasts_are_only_replaced(table, blue):
    team = found(table, "lustrian-reavers-beastmaster", group("Dogs", "Rex", unit="estalian-warhound"))
    table.play(team, blue)
    with pytest.raises(Refusal, match="only in place of one that has died"):
        hire(table, team, "barbary-monkey")
    kill(table, "Rex")
    assert hire(table, team, "barbary-monkey") == 40
    with pytest.raises(Refusal, match="only in place of one that has died"):
        hire(table, team, "estalian-warhound")


def test_the_monks_buy_nothing_until_they_have_an_emissary_again(table):
    team = found(table, "battle-monks-of-cathay", hero("Udo", "officer"))
    kill(table, "Boss")
    table.roll_harmlessly(team)
    for refused in (lambda: buy(table, team, "sword", "Udo"), lambda: hire(table, team, "soldier")):
        with pytest.raises(Refusal, match="until the team has a new Emissary"):
            refused()
    hire(table, team, "emissary", name="Wei")
    assert roster(team).leader.warrior.name == "Wei"


def test_a_skink_priest_is_replaced_after_a_match_without_one(table, blue):
    team = found(table, "lizardmen", hero("Udo", "skink-great-crest"))
    ours = lose(table, team, blue, "Boss")
    table.answer(ours, (1, 1))
    table.finish(ours)
    with pytest.raises(Refusal, match="only after the team's next match"):
        hire(table, team, "skink-priest")
    table.play(team, blue)
    hire(table, team, "skink-priest", name="Tikal")
    assert roster(team).leader.warrior.name == "Tikal"


def test_a_black_orc_takes_over_before_a_young_un_with_more_ld(table):
    team = found(table, "black-orcs", hero("Big", "black-orc"), hero("Small", "young-un"))
    table.add_to_career("Small", Effect(EffectKind.STAT, slug="Ld", amount=3))
    kill(table, "Boss")
    assert [each.warrior.name for each in roster(team).succession.heirs] == ["Big"]


def test_beasthounds_do_not_guard_their_master_and_leave_when_he_dies(table, blue):
    team = found(
        table,
        "dark-elves",
        hero("Udo", "dark-elf-beastmaster", items=["sword"]),
        group("Hounds", "Rex", unit="cold-one-beasthound"),
    )
    ours = lose(table, team, blue, "Udo")
    table.answer(ours, (3, 6))
    table.finish(ours)
    assert card("Udo").gear == []
    ours = lose(table, team, blue, "Udo")
    table.answer(ours, (1, 1))
    table.finish(ours)
    assert warrior("Rex").fate == Fate.LEFT


def test_a_dog_of_war_hires_as_mercenaries_do_and_they_leave_when_he_dies(table, blue):
    team = found(table, "maneaters", hero("Udo", "ogre-youngblood"))
    with pytest.raises(Refusal, match="cannot hire that"):
        hire(table, team, "hired-pit-fighter")
    table.add_to_career("Boss", skill("dog-of-war"))
    hire(table, team, "hired-pit-fighter", name="Sword")
    ours = lose(table, team, blue, "Boss")
    table.answer(ours, (1, 1))
    table.roll_to_purchases(ours)
    assert warrior("Sword").fate == Fate.LEFT


def test_pirates_pay_20_gc_more_for_a_dwarf_beside_an_elf(table, blue):
    team = found(table, "pirates", hero("Dwarf", "hired-slayer"), hero("Elf", "elf-ranger"))
    table.finish(play_to_purchases(table, team, blue))
    assert [each.amount for each in team.ledger.filter(text__startswith="Keeping the peace")] == [-20]


def test_a_team_studies_one_liber_bubonicus(table, blue):
    team = found(table, "skaven-pestilens")
    table.add_to_career("Boss", Effect(EffectKind.USED, slug="liber-bubonicus"))
    ours = play_to_purchases(table, team, blue)
    options = sequence(ours).next_question(task(ours, "Rare item")).question.options
    assert {"censer", "liber-bubonicus"}.intersection(each.value for each in options) == {"censer"}


def test_each_foe_that_he_took_out_helps_him_find_chaos_armour(table, blue, visit):
    team = found(table, "black-dwarfs")
    ours, _ = table.settle(table.start_fight(team, blue), team, out={"Blue Vet": "Boss", "Blue Lad": "Boss"})
    table.roll_to_purchases(ours)
    page = visit(team.owner).get(reverse("rare_items", args=[team.slug]) + "?q=fuses+slows")
    assert "needs 11+" in page.text
    table.answer(ours, "chaos-armour", (5, 6), task=task(ours, "Rare item"))
    before = gold(team)
    buy(table, team, "chaos-armour", "Boss")
    assert before - gold(team) == 185 - card("Boss").sheet.xp


def test_a_third_elf_is_not_offered_powerful_build(table):
    team = found(table, "dark-elves", hero("One", "fellblade"), hero("Two", "fellblade"))
    for name in ("One", "Two"):
        table.add_to_career(name, skill("dark-elf-powerful-build"))
    table.add_to_career("Boss", Effect(EffectKind.BONUS_XP, amount=4))
    table.answer(team, (1, 1))
    options = {each.value for each in sequence(team).next_question().question.options}
    assert options & {"fey-quickness", "dark-elf-powerful-build"} == {"fey-quickness"}


def test_snotlings_come_five_at_first_and_then_singly(table):
    team = found(table, "night-goblins")
    with pytest.raises(Refusal, match="mob of Snotlings has 5"):
        hire(table, team, "snotling")
    assert hire(table, team, "snotling", count=5, name="Mob") == 50
    assert roster(team).size == 4
    last = roster(team).henchmen[-1].warrior
    kill(table, last.name)
    hiring.reinforce(table.by(team), team=team, group=last.group)
    assert len(roster(team).groups[last.group]) == 5


@pytest.mark.parametrize(("fallen", "xp"), [(4, 0), (5, 1)])
def test_a_snotling_mob_is_worth_xp_only_once_it_is_all_down(table, blue, fallen, xp):
    names = ["Ik", "Ak", "Ok", "Uk", "Ek"]
    team = found(table, "night-goblins", group("Mob", *names, unit="snotling"))
    blows = [("Blue Vet", name) for name in names[-fallen:]]
    before = card("Blue Vet").sheet.xp
    out = dict.fromkeys(names[-fallen:], "Blue Vet")
    _, theirs = table.settle(table.start_fight(team, blue), team, wounds=blows, out=out)
    table.finish(theirs)
    assert card("Blue Vet").sheet.xp - before == RULES.experience.competing + xp * RULES.experience.wounding


def test_a_rule_change_that_gives_a_hook_a_two_handed_partner_is_allowed(table):
    team = found(table, "pirates", hero("Udo", "ships-mate", items=["hook-hand", "axe"]))
    table.edit_rules({"goods": {"axe": RULES.goods["axe"].as_data() | {"weapon": {"hands": "both"}}}})
    assert fresh(team).allowances == ["Udo cannot carry the axe beside the hook hand."]
