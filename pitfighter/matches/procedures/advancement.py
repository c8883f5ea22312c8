"""The tasks that a roster is owed whenever they fall due: a new leader or hero, first spells, and advances."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.models import Action, Gear, Group, TaskKind
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import advances, carrying, magic, succession
from campaigns.rules.advances import GroupAdvance
from campaigns.rules.captivity.corpses import STRIPPED
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import Option, Script, choose, script_returning
from campaigns.rules.post_match.assembly import assembly_rule_due, roll_builders_lost_wounds
from campaigns.services import careers
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.recording import career_recorder


def tasks_due_for_roster(roster: Roster) -> list[DiceTask[Any]]:
    new_leader = [_succession_task(roster.succession.heirs)] if roster.succession.heirs else []
    promotions = [_understudy_task(roster, lost) for lost in roster.succession.heroes_to_replace]
    assembly = [_assembly_task(roster, card) for card in roster.cards_awaiting_assembly]
    spells = [_first_spell_task(roster, card) for card in roster.cards if magic.count_first_spells_due(card.sheet) > 0]
    leaving = [_leaving_task(card, why) for card in roster.cards if (why := roster.succession.why_he_leaves(card))]
    return [*leaving, *new_leader, *promotions, *assembly, *spells, *advance_tasks(roster)]


def advance_tasks(roster: Roster) -> list[DiceTask[Any]]:
    solo = [*roster.heroes, *roster.hired_swords]
    tasks: list[DiceTask[Any]] = [_hero_advance(roster, card, due) for card in solo for due in card.sheet.advances_due]
    for group, cards in roster.groups.items():
        tasks += [_group_advance(group, cards, due, roster.sheets) for due in cards[0].group_sheet.advances_due]
    return tasks


def _leaving_task(card: WarriorCard, why: str) -> DiceTask[Effect]:
    script = partial(script_returning, Effect(EffectKind.GONE, why, Fate.LEFT))
    key = TaskKind.LEAVES.key(card.warrior.slug)
    return DiceTask(key, f"{card.warrior} leaves", script, career_recorder(card.warrior))


def _succession_task(heirs: Sequence[WarriorCard]) -> DiceTask[str]:
    cards = {card.warrior.slug: card for card in heirs}

    def apply(action: Action, slug: str) -> None:
        careers.record(action, cards[slug].warrior, [Effect(EffectKind.LEADER, "Takes over as leader")])

    # The key names the heirs, since a team can lose more than one leader between the same two matches.
    key = TaskKind.SUCCESSION.key("-".join(cards))
    sheets = {slug: card.sheet for slug, card in cards.items()}
    return DiceTask(key, "A new leader", lambda: succession.roll_for_successor(sheets), apply)


def _understudy_task(roster: Roster, lost: WarriorCard) -> DiceTask[tuple[str, list[Effect]]]:
    cards = {card.warrior.slug: card for card in roster.succession.understudies}
    role = roster.warband.units[lost.sheet.unit.slug]

    def script() -> Script[tuple[str, list[Effect]]]:
        options = [Option(slug, card.warrior.name, f"{card.sheet.xp} XP") for slug, card in cards.items()]
        slug = yield from choose("lad", f"Who follows {lost.warrior} as the {role.name}?", options)
        lad = replace(roster.sheet_with_team_mates(cards[slug].group_sheet), name=cards[slug].warrior.name)
        return slug, (yield from advances.take_over_role(lad, role, lost.warrior.name))

    def apply(action: Action, outcome: tuple[str, list[Effect]]) -> None:
        slug, effects = outcome
        heir = cards[slug]
        _stash(action, heir, heir.bought_gear)
        careers.record(action, heir.warrior, effects)
        # After any other fate, a captor has his gear.
        if lost.warrior.fate in (Fate.DEAD, Fate.RETIRED) and not lost.warrior.captor_id and lost.gear:
            _hand_down(action, lost, heir)

    return DiceTask(TaskKind.PROMOTION.key(lost.warrior.slug), f"A new {role.name}", script, apply)


def _hand_down(action: Action, lost: WarriorCard, heir: WarriorCard) -> None:
    kit = Counter(gear.item for gear in lost.gear if gear.is_free) - Counter(e.item for e in heir.gear if e.is_free)
    # An opponent may have looted or raised him first.
    left = [] if lost.sheet.has_used_rule(STRIPPED) or lost.sheet.has_used_rule(magic.AWAKENS) else lost.bought_gear
    gains = [Effect(EffectKind.GAINS, slug=gear.item, amount=gear.listed_price) for gear in left]
    careers.record(action, lost.warrior, [Effect(EffectKind.STRIPPED, f"His gear goes to {heir.warrior}", "all")])
    careers.record(action, heir.warrior, [*(Effect(EffectKind.KIT, slug=slug) for slug in kit.elements()), *gains])


def _stash(action: Action, card: WarriorCard, gear: Sequence[Gear]) -> None:
    """Moves his gear by career entries, which taking the roll back reverses. A second of a free item stays with him."""
    free = {each.item for each in card.gear if each.is_free}
    for each in (each for each in gear if each.item not in free):
        text = f"To the stash: {card.warrior}'s {each.name.lower()}"
        careers.record(action, card.warrior, [Effect(EffectKind.USED, slug=each.item)])
        careers.record(action, card.warrior.team, [Effect(EffectKind.GAINS, text, each.item, each.listed_price)])


def _assembly_task(roster: Roster, built: WarriorCard) -> DiceTask[Effect]:
    rule = assembly_rule_due(built.sheet, roster.sheets)
    assert rule
    builder = next(card for card in roster.cards if rule.builder in card.sheet.tags)

    def apply(action: Action, cost: Effect) -> None:
        careers.record(action, builder.warrior, [cost])
        careers.record(action, built.warrior, [Effect(EffectKind.STORY, f"Built by {builder.warrior}", rule.slug)])

    key, title = TaskKind.ASSEMBLY.key(built.warrior.slug), f"Building {built.warrior}"
    return DiceTask(key, title, partial(roll_builders_lost_wounds, builder.sheet, rule), apply)


def _first_spell_task(roster: Roster, card: WarriorCard) -> DiceTask[Effect]:
    sheet, lore = card.sheet, card.sheet.lore
    assert lore
    key = TaskKind.SPELL.key(card.warrior.slug, magic.count_first_spells_due(sheet))
    script = partial(magic.learn_first_spell, roster.sheet_with_team_mates(sheet), lore)
    return DiceTask(key, f"Magic: {sheet.name}", script, career_recorder(card.warrior))


def _hero_advance(roster: Roster, card: WarriorCard, threshold: int) -> DiceTask[list[Effect]]:
    used = Effect(EffectKind.ADVANCE, amount=threshold)
    return DiceTask(
        TaskKind.ADVANCE.key(card.warrior.slug, threshold),
        f"Advance at {threshold} XP: {card.warrior.name}",
        lambda: advances.hero_advance_with_extras(roster.sheet_with_team_mates(card.sheet)),
        lambda action, gains: careers.record(action, card.warrior, [used, *gains]),
    )


def _group_advance(
    group: Group, cards: Sequence[WarriorCard], threshold: int, team: Sequence[WarriorSheet]
) -> DiceTask[GroupAdvance]:
    sheet, heroes = replace(cards[0].group_sheet, team_mates=team), sum(each.is_hero for each in team)
    members = {card.warrior.slug: card for card in cards}

    def apply(action: Action, advance: GroupAdvance) -> None:
        careers.record(action, group, [Effect(EffectKind.ADVANCE, amount=threshold), *advance.effects])
        if advance.promoted:
            lad = members[advance.promoted]
            after = lad.sheet.with_effects(advance.promoted_effects)
            if after.unit != lad.sheet.unit:
                _stash(action, lad, [gear for gear in lad.bought_gear if not carrying.may_use(after, gear.as_item)])
            careers.record(action, lad.warrior, advance.promoted_effects)

    names = {slug: card.warrior.name for slug, card in members.items()}
    key, title = TaskKind.ADVANCE.key(group.slug, threshold), f"Advance at {threshold} XP: {group.name}"
    return DiceTask(key, title, lambda: advances.group_advance(sheet, names, heroes), apply)
