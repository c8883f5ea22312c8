"""The lists' rules for just before a fight: extra fighters, doses, runes, and what is asked afterwards."""

import pytest

from campaigns.models import Phase
from campaigns.rules import magic
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.magic.spells import why_not_cast
from campaigns.rules.dice import replay
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.pre_fight import roll_before_the_fight
from campaigns.rules.refusal import Refusal
from campaigns.services import careers
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import load_fighter_cards
from pitfighter.matches.services import line_ups
from tests.campaigns.warbands.lists import RULES, found, lose, skill, task
from tests.factories import group, hero
from tests.table import card, carried, fresh, gold, roster, sequence, sheet, warrior

MUSHROOMS = "mad-cap-mushrooms"


def give(holder, item):
    careers.record(warrior("Boss").hired_in, holder, [Effect(EffectKind.GAINS, slug=item, amount=10)])


def dead_with(table, slug):
    team = found(table, "restless-dead", group("Shamblers", "Rotter", unit="zombie"))
    table.add_to_career("Boss", skill(slug))
    return team


@pytest.mark.parametrize(("dice", "peasants"), [([(4, 5)], 0), ([(4, 4), [1]], 2), ([(4, 4), [6]], 4)])
def test_a_warmonger_who_passes_his_test_brings_d3_and_one(dice, peasants):
    monks = RULES.warbands["battle-monks-of-cathay"]
    script = roll_before_the_fight(monks, monks.pre_fight.rolls["warmonger"], "Emissary", 8)
    assert replay(script, dice).outcome == peasants


@pytest.mark.parametrize("kind", ["pit", "exhibition"])
def test_a_deathspeakers_zombies_fight_and_are_never_on_the_roster(table, red, kind):
    team = dead_with(table, "deathspeaker")
    size, match = roster(team).size, table.close_book(table.open_book(team, red, kind=kind))
    ours = table.entrant(match, team)
    table.answer(match, 6)
    assert ours.fighters.count() == size + 3
    table.take_back(match)
    assert ours.fighters.count() == size
    table.answer(match, 3)
    match = table.pick_line_ups(match)
    risen = list(ours.fighters.filter(group__name="Deathspeaker", role="picked"))
    assert len(risen) == 2
    assert load_fighter_cards(FightLog.for_match(match))[risen[0].slug].sheet.unit.name == "Zombie"
    with pytest.raises(Refusal, match="only beside"):
        line_ups.pick_line_up(table.by(team), entrant=ours, fighters=risen)
    table.settle(match, red, out={risen[0].name: "Red King"})
    table.answer(ours, 1)
    assert fresh(ours).step != "injuries"
    assert roster(team).size == size
    assert roster(team).departed == []


def test_the_forbidden_rite_is_lost_by_searching(table, red):
    team = dead_with(table, "forbidden-rite")
    table.answer(match := table.close_book(table.open_book(team, red)), 5)
    assert match.answers.last().reading == "5: 4 points to add to his casting"
    ours, theirs = table.settle(table.pick_line_ups(match), red)
    table.roll_to_purchases(ours)
    search = task(ours, "Rare item: Boss")
    table.answer(ours, sequence(ours).next_question(search).question.options[0].value, (1, 1), task=search)
    table.finish(ours, theirs)
    assert table.close_book(table.open_book(team, red)).phase == Phase.SCENARIO


def test_a_corpse_bomb_is_dead_with_no_roll_while_the_result_has_it_out(table, red):
    ours = lose(table, dead_with(table, "corpse-bomb"), red, "Rotter")
    table.answer(ours, warrior("Rotter").slug)
    assert warrior("Rotter").fate == "dead"
    table.amend(ours.match, red)
    assert warrior("Rotter").fate == ""


def test_a_held_wretch_dies_with_his_holder(table, red):
    squads = hero("Butcher", "flesh-merchant"), group("Meat", "Shield", unit="wretch")
    ours = lose(table, found(table, "court-of-the-profane-pleasures-whipmaster", *squads), red, "Butcher")
    table.answer(ours, (1, 1), warrior("Shield").slug)
    assert warrior("Shield").fate == "dead"
    table.amend(ours.match, red)
    assert warrior("Shield").fate == ""


def test_a_fanatic_fights_only_on_a_dose_and_always_eats_it(table, red):
    team = found(table, "night-goblins", group("Loons", "Loon", "Spare", unit="fanatic"))
    assert roster(team).doses.names_without_a_dose == ["Loon", "Spare"]
    give(team, MUSHROOMS)
    ours = lose(table, team, red)
    assert [each.name for each in ours.fighters.filter(title="Fanatic")] == ["Loon"]
    table.answer(ours, *[4 if sequence(ours).next_question().question.dice.count == 1 else (4, 4)])
    assert roster(team).stash == []


@pytest.mark.parametrize("attempts", [1, 2])
def test_runes_are_cast_before_the_first_turn_and_twice_with_an_apprentice(table, red, attempts):
    team = found(table, "dwarf-rangers", *[hero("Lad", "apprentice-runesmith")] * (attempts - 1))
    match = table.start_fight(team, red)
    slug, log = match.fighters.get(name="Boss").slug, FightLog.for_match(match)

    def why_not(log):
        smith = load_fighter_cards(log)[slug].combatant
        return why_not_cast(smith, smith.spells[0])

    for _ in range(attempts):
        assert why_not(log) == ""
        log.fight.play(FightEvent(EventKind.CASTS, slug))
    assert "no attempt" in why_not(log)
    log = FightLog.for_match(match)
    log.fight.play(FightEvent(EventKind.TURN, table.entrant(match, team).slug))
    assert "only before the first turn" in why_not(log)


def test_a_failed_rune_destroys_its_item_or_costs_a_coin(table, red):
    team = found(table, "dwarf-rangers", hero("Lad", "apprentice-runesmith"))
    give(warrior("Lad"), "axe")
    ours = lose(table, team, red)
    before = gold(team)
    table.answer(ours, "yes", f"{warrior('Lad').slug} axe", "yes", "small-item")
    assert carried("Lad") == ["dagger"]
    assert gold(team) == before - 1
    assert magic.learnable_lores(RULES.items["tome-of-magic"], card("Boss").sheet) == []


def test_tchars_blessing_is_d3_xp_unless_he_turns_out_to_have_fallen(table, red):
    team = found(table, "marauders-of-chaos-norse")
    table.add_to_career("Boss", Effect(EffectKind.SPELL, slug="tchar-rituals:tchars-blessing"))
    ours = lose(table, team, red)
    table.answer(ours, "yes")
    table.answer(ours, "yes", by=red)
    table.answer(ours, 6)
    assert sheet("Boss").total_amount(EffectKind.BONUS_XP) == 3
    table.amend(ours.match, red, out={"Boss": "Red King"})
    assert sheet("Boss").total_amount(EffectKind.BONUS_XP) == 0
