"""Makes a Combatant from a warrior's sheet, or from a monster. Neither needs a database."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.spells import KnownSpell
from campaigns.rules.combat.slugs import BREAKS_WEAPONS, CASTER, LARGE, LOST_HEIRLOOM, MONSTER, WIZARD, warband_tag
from campaigns.rules.combat.vocabulary.combat_book import ALIGHT, CombatBook, EntryRules, with_custom_note_as_rule
from campaigns.rules.combat.vocabulary.fighter_rules import FISTS, NATURAL, FighterRule, Held, HeldItem, without_repeats
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.injuries import HATES, hatred_texts_against
from campaigns.rules.magic import stops_his_spells
from campaigns.rules.pre_fight import can_inscribe_runes
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Monster, SpellEffect
from campaigns.rules.schema.combat import CombatRule, PinnedCombat, Weapon


def warrior_combatant(
    state: FighterState,
    sheet: WarriorSheet,
    gear: Mapping[str, Item],
    book: CombatBook,
    *,
    lost_heirloom: bool = False,
    team: str = "",
) -> Combatant:
    """A warrior as the referee sees him. `gear` is what he has on him now, by a key for each piece."""
    unit, abilities = sheet.unit, _ability_keys(sheet)
    labels = {key.rpartition(":")[2] for key in abilities} | _caster_labels(sheet, book.rules)
    labels.update(map(warband_tag, sheet.warband.hires_as), hatred_texts_against(sheet, team))
    if unit.large:
        labels.add(LARGE)
    parts, items = [_arena_rules(sheet), _grudges(sheet)], []
    for key, item in gear.items():
        if item.not_in_pit:
            continue
        held, rules = _equipped(key, item, book)
        if held:
            items.append(held)
        else:
            labels.update((item.slug, item.category))
        parts.append(rules)
    if lost_heirloom:
        parts.append(EntryRules.of(book.figures.general[LOST_HEIRLOOM]))
    parts += [*map(book.rules_of, abilities), _unit_rules(sheet, book)]
    combatant = _combatant(state, sheet.profile, book, parts, labels, items, beast=not (unit.equipment or unit.hired))
    spells = tuple(_known_spells(sheet, gear.values(), book))
    fixed = frozenset(effect.slug for effect in sheet.effects_of(EffectKind.FIXED))
    return replace(combatant, spells=spells, leader_range=sheet.warband.leader_range, xp=sheet.xp, fixed=fixed)


def line_up_profile_and_tags(
    sheet: WarriorSheet, gear: Iterable[Item], book: CombatBook
) -> tuple[dict[str, int], set[str]]:
    """His profile, and the tags that his combat rules give him, for the tracker and the result, which read no rules."""
    state = FighterState("", sheet.name, "", sheet.profile["W"], sheet.profile["Ld"], sheet.tags)
    who = warrior_combatant(state, sheet, {str(place): item for place, item in enumerate(gear)}, book)
    rules = who.rules_without_foe()
    tags: set[str] = {word for each in rules.giving("rout") for word in each.rule.rout}
    tags.update(BREAKS_WEAPONS for each in who.triggered_rules("parry") if each.rule.inflicts == "broken")
    return sheet.profile | {"W": rules.stat("W")}, tags


def monster_combatant(state: FighterState, kind: Monster, book: CombatBook) -> Combatant:
    # The match pinned the monster with its charts.
    own = EntryRules.of(
        with_custom_note_as_rule(kind.model_copy(update={"combat": kind.combat or ()})), key=f"monsters:{kind.slug}"
    )
    parts = [*(book.rules_of(f"traits:{slug}") for slug in kind.traits), own]
    return _combatant(state, kind.profile, book, parts, {kind.slug, *kind.traits, LARGE, MONSTER}, [], beast=True)


def rules_to_pin(rules: Rulebook, sheets: Iterable[WarriorSheet], gear: Iterable[Item]) -> PinnedCombat:
    """The rules of these warriors, their spells and this gear, and of any monster that they could meet."""
    keys = [ALIGHT, *(f"traits:{slug}" for monster in rules.monsters.values() for slug in monster.traits)]
    keys += [key for item in gear if not item.not_in_pit for key in _item_keys(item, rules)]
    for sheet in sheets:
        keys += [*_ability_keys(sheet), _unit_key(sheet), *(f"spells:{key}" for key in sheet.spells)]
    return CombatBook(rules).pin(keys)


def _combatant(
    state: FighterState,
    profile: Mapping[str, int],
    book: CombatBook,
    parts: list[EntryRules],
    labels: set[str],
    items: list[HeldItem],
    *,
    beast: bool,
) -> Combatant:
    parts = [*parts, *map(book.lasting_rules_of, state.effects)]
    bare = book.figures.general[NATURAL if beast else FISTS]
    held: Held = "both" if beast else "special"
    return Combatant(
        state,
        {**profile, **state.rolled},
        book.figures,
        unarmed=HeldItem(bare.slug, bare.name, bare.slug, held, EntryRules.of(bare).applied, natural=True),
        items=items,
        combat_rules=without_repeats(rule for part in parts for rule in part.applied),
        unapplied=list(dict.fromkeys(note for part in parts for note in part.unapplied)),
        labels=frozenset(labels),
    )


def _caster_labels(sheet: WarriorSheet, rules: Rulebook) -> set[str]:
    """His lores, and what kind of caster they make him."""
    labels = {key.partition(":")[0] for key in sheet.spells}
    if any(not rules.lores[lore].prayers for lore in labels):
        labels.add(WIZARD)
    if labels and not can_inscribe_runes(sheet):
        labels.add(CASTER)
    return labels


def _known_spells(sheet: WarriorSheet, gear: Iterable[Item], book: CombatBook) -> Iterator[KnownSpell]:
    """Those that are cast in a fight. One whose effects are not written is left to the players."""
    worn = [item for item in gear if not item.not_in_pit]
    for slug, spell in sheet.spells.items():
        key, lore = f"spells:{slug}", sheet.rules.lores[slug.partition(":")[0]]
        entry = book.entry(key) or spell
        effects = entry.effects
        if effects is None:
            effects = (SpellEffect(by_hand=entry.note or "What it does is yours to apply."),)
        if effects:
            stopped_by = next((item.name for item in worn if stops_his_spells(sheet, item, lore)), "")
            yield KnownSpell(key, spell.name, entry.note, spell.difficulty, lore.prayers, effects, stopped_by)


def _ability_keys(sheet: WarriorSheet) -> list[str]:
    return [
        *(f"skills:{skill.slug}" for skill in sheet.skills),
        *(f"gifts:{gift.slug}" for gift in sheet.gifts),
        *(f"traits:{slug}" for slug in sheet.traits),
        *(f"conditions:{effect.slug}" for effect in sheet.effects_of(EffectKind.CONDITION)),
    ]


def _unit_key(sheet: WarriorSheet) -> str:
    return f"units:{sheet.warband.slug}:{sheet.unit.slug}"


def _unit_rules(sheet: WarriorSheet, book: CombatBook) -> EntryRules:
    """From the book and not from his own copy of the unit, so that they reach warriors who are already hired."""
    unit, key = sheet.unit, _unit_key(sheet)
    if (entry := book.entry(key)) and entry.combat is not None:
        return book.rules_of(key)
    return EntryRules(unapplied=((unit.name, unit.note),)) if unit.note else EntryRules()


def _arena_rules(sheet: WarriorSheet) -> EntryRules:
    """The Pit Fighter skill, whose figures are on his card too."""
    skill = next((each for each in sheet.skills if each.arena_bonus), None)
    if skill is None:
        return EntryRules()
    return EntryRules((FighterRule.of(skill.slug, skill.name, CombatRule.model_construct(add=sheet.arena_bonus)),))


def _grudges(sheet: WarriorSheet) -> EntryRules:
    """Bitter Enmity. His career names whom he hates in the words that are among that foe's labels."""
    grudges = [each for each in sheet.effects_of(EffectKind.CONDITION) if each.text.startswith(HATES)]
    rules = ((each, CombatRule.model_construct(against=(each.text,), has=("hatred",))) for each in grudges)
    return EntryRules(tuple(FighterRule.of(each.slug, "Bitter Enmity", rule) for each, rule in rules))


def _item_keys(item: Item, rules: Rulebook) -> list[str]:
    for material in rules.materials:
        if item.slug == f"{material}-{item.base}" and item.category == "melee":
            return [f"items:{item.base}", f"materials:{material}"]
    return [f"items:{item.slug}"]


def _equipped(key: str, item: Item, book: CombatBook) -> tuple[HeldItem | None, EntryRules]:
    """The item as a weapon or shield, if it is one, and the rules that count whatever he has in his hands."""
    keys = _item_keys(item, book.rules)
    if not (entry := book.entry(keys[0])):
        plain = HeldItem(key, item.name, item.slug, "one", worth=item.price) if item.category == "melee" else None
        return plain, EntryRules(unapplied=((item.name, item.note),))
    parts = [book.rules_of(each, item.name if keys[1:] else "") for each in keys]
    applied = tuple(rule for part in parts for rule in part.applied)
    unapplied = tuple(note for part in parts for note in part.unapplied)
    weapon = entry.weapon or Weapon()
    if item.thrown:
        weapon = weapon.model_copy(update={"range": book.rules.thrown_ranges[item.thrown]})
    held: Held
    if item.category == "melee":
        held = weapon.hands
    elif item.category == "shield" and applied:
        held = "shield"
    elif weapon.range or weapon.range_by_strength:
        held = "thrown"
    elif item.category == "missile" and applied:
        return None, EntryRules(unapplied=((item.name, "It has no range, so the referee cannot throw it."),))
    else:
        return None, EntryRules(applied, unapplied)
    return HeldItem(key, item.name, entry.slug, held, applied, weapon, item.price), EntryRules(unapplied=unapplied)
