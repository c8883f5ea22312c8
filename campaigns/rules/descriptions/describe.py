"""The rules that the app enforces, described from the same fields that it enforces."""

from collections.abc import Container, Iterator, Sequence
from functools import cache

from campaigns.rules import grades
from campaigns.rules.captivity.wording import captivity_in_words
from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.combat.slugs import LOST_HEIRLOOM
from campaigns.rules.descriptions import terms_in_words
from campaigns.rules.dice import roll_range_text
from campaigns.rules.exploration.chart import ANYONE, EVERYWHERE
from campaigns.rules.hired_swords import terms
from campaigns.rules.post_match.lookup import post_match_rules_of, warband_post_match_rules
from campaigns.rules.pre_fight import pre_fight_in_words
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import Injury, Item, Skill, Unit, Warband
from campaigns.rules.schema.base import ReminderStep
from campaigns.rules.schema.content import USUAL_DIES_ON
from campaigns.rules.schema.post_match import PostMatchRule
from campaigns.rules.toml_files import WORDING
from campaigns.rules.words import a_or_an, counted, gc, listed, signed, tag_name

RuleDescription = tuple[str, str]  # a name, and what it means

EXPLORING: dict[str, str] = WORDING["unit_explores"]
FATES: dict[str, str] = WORDING["captive_fates"]
SPECIAL_INJURIES: dict[str, str] = WORDING["special_injuries"]
REMINDER_STEPS: dict[str, str] = WORDING["reminder_steps"]
LOYALTY = {
    "guards": ", whom it saves from robbery, capture and the pits while it stands",
    "follows": "",
    "leaves": ", and is gone for good if he is",
}
GEAR_KINDS = {"melee": "close-combat weapons", "missile": "missile weapons", "armour": "armour"}
GEAR_KINDS |= {"shield": "shields", "helmet": "helmets", "misc": "other gear"}
AS_WRITTEN = "As written in the file that the team came from. The app does not apply it."


def ability_descriptions(sheet: WarriorSheet) -> Iterator[RuleDescription]:
    """What a player needs to remember about him at the table."""
    unit, rules = sheet.unit, sheet.rules
    if sheet.is_leader:
        yield "Leader", f'Team-mates within {sheet.warband.leader_range}" may use this Ld.'
    traits = [rules.traits[slug] for slug in sheet.traits]
    yield from ((each.name, each.note) for each in (*sheet.skills, *sheet.gifts, *traits))
    the_teams = warband_post_match_rules(rules, sheet.warband, PostMatchRule)
    yield from (
        (each.name, each.note)
        for each in post_match_rules_of(sheet, PostMatchRule)
        if each.note and each not in the_teams
    )
    yield from ((effect.text, AS_WRITTEN) for effect in sheet.effects_of(EffectKind.TRAIT))
    for effect in sheet.effects_of(EffectKind.SKILL_LIST, EffectKind.MAXIMUM):
        place, _, gain = effect.text.rpartition(": ")
        yield gain, f"From a book that was found when exploring ({place})."
    if unit.large:
        yield "Large", "Anyone may aim at it, at +1 to hit."
    # A shipped hired sword's note is only his line in the shop.
    printed = shipped_rules().hired_swords.get(unit.slug) if unit.hired else None
    if unit.note and not (printed and printed.note == unit.note):
        yield unit.name, unit.note
    if upkeep := terms.upkeep_text(unit):
        yield f"Upkeep {upkeep}", terms.upkeep_terms_text(unit)


def spell_descriptions(sheet: WarriorSheet) -> Iterator[RuleDescription]:
    for slug, spell in sheet.spells.items():
        lore = sheet.rules.lores[slug.partition(":")[0]]
        yield f"{spell.name} ({spell.difficulty or 'auto'})", f"{spell.note} {lore.name}. {lore.note}".strip()


def unit_rules_in_words(sheet: WarriorSheet) -> Iterator[str]:
    unit, rules = sheet.unit, sheet.rules
    is_horde = (unit.group_size or 0) > rules.limits.group_size
    groups = "Any number can form one group." if is_horde else f"Groups of up to {unit.group_size}."
    lore, gifts = rules.lores[unit.lore] if unit.lore else None, unit.gifts and rules.gift_tables[unit.gifts]
    first_spells = "every spell" if unit.knows_every_spell else counted(unit.first_spells, "spell")
    never_learns = listed((rules.skill_lists.get(slug, slug) for slug in unit.barred_lists), "or")
    keeper = a_or_an(tag_name(unit.keeper or ""))
    # Of hired swords, a team has one of each.
    is_limited = unit.most is not None and not unit.leader and not (unit.hired and unit.most == 1)
    lines = (
        (unit.starting_xp, f"Starts on {unit.starting_xp} XP."),
        (is_limited, f"At most {unit.most_pressed or unit.most}."),
        (unit.replaces, f"Takes the place of one {listed(map(tag_name, unit.replaces), 'or')}."),
        (unit.grade and not unit.hired, f"Grade {unit.grade}, from {unit.source}."),
        (unit.ratio, unit.ratio and f"At most {unit.ratio.most} for each {tag_name(unit.ratio.per)}."),
        (unit.group_size, groups),
        (unit.size_bonus, f"The team can have {counted(unit.size_bonus, 'more warrior')}."),
        (unit.rating is not None, f"Adds {unit.rating} to the rating{'' if unit.learns == 'never' else ', plus XP'}."),
        (unit.learns == "slowly", "Every advance takes twice the XP."),
        (unit.learns == "never", "Gains no XP."),
        (unit.skill_lists, f"Skills: {listed(rules.skill_lists[slug] for slug in unit.skill_lists)}."),
        (unit.also_learns, f"Can also learn {listed(rules.skills[slug].name for slug in unit.also_learns)}."),
        (never_learns, f"Never learns {never_learns} skills."),
        (unit.promotion == "never", "Never becomes a hero."),
        (unit.promotion == "dies", "Is killed instead of being promoted."),
        (unit.never_leads, "Never leads."),
        (lore, lore and f"Starts with {first_spells} from {lore.name}."),
        (gifts, f"{'Must' if unit.needs_gift else 'May'} buy {gifts} when hired."),
        (unit.explores, EXPLORING.get(unit.explores or "")),
        (unit.equipment, unit.equipment and f"Equipment list: {sheet.warband.equipment[unit.equipment].name}."),
        (unit.never_carries, _never_carries(rules, unit.never_carries)),
        (unit.dies_on == 0, "Never rolls for injury."),
        (unit.dies_on not in (0, USUAL_DIES_ON), f"Out of action, is lost on a D6 of {unit.dies_on} or less."),
        (unit.steadied_by, f"Adds 1 to that die with {a_or_an(tag_name(unit.steadied_by or ''))}."),
        (unit.mob, f"First hired as a mob of {unit.mob}, which counts as one warrior."),
        (unit.keeper, f"Fights only beside {keeper}{LOYALTY[unit.loyalty]}."),
        (unit.short_upkeep, f"If gold is short, takes {gc(unit.short_upkeep)} and counts as two warriors."),
        (unit.eats, f"If gold is short, eats two of the team instead: {listed(map(tag_name, unit.eats), 'or')}."),
        (unit.shuns, f"Leaves if the team hires any {tag_name(unit.shuns or '')}."),
    )
    yield from (str(line) for applies, line in lines if applies)
    yield from terms.hiring_conditions(rules, unit)


def _never_carries(rules: Rulebook, kinds: Sequence[str]) -> str:
    if GEAR_KINDS.keys() <= {*kinds}:
        return "Carries nothing."
    if {"melee", "missile", "armour", "shield", "helmet"} == {*kinds}:
        return "Carries no weapons or armour."
    names = (GEAR_KINDS.get(kind) or terms_in_words.name_for_slug(rules, kind) for kind in kinds)
    return f"Carries no {listed(names, 'or')}."


def warband_notes(warband: Warband) -> str:
    notes = [warband.variant.list_note if warband.variant else "", warband.note]
    return " ".join(filter(None, dict.fromkeys(notes)))


def warband_rules_in_words(rules: Rulebook, warband: Warband) -> Iterator[str]:
    leader, heir = warband.leader.name, warband.units.get(warband.heir or "")
    if fates := listed((FATES[fate] for fate in warband.captives), "or"):
        usual = "traded or released" if warband.captivity.bargains else "released"
        yield f"Besides being {usual}, a captive can be {fates}."
    yield from captivity_in_words(rules, warband)
    yield from pre_fight_in_words(rules, warband)
    yield from (
        f"{each.name}: {each.note}" for each in warband_post_match_rules(rules, warband, PostMatchRule) if each.note
    )
    if warband.mixed_groups:
        yield "Henchmen in one group can carry different gear."
    if warband.rarity_bonus:
        yield f"+{warband.rarity_bonus} when searching for a rare item."
    if warband.extra_shards:
        yield f"Exploring yields {counted(warband.extra_shards, 'more shard')}."
    for place, tag in warband.explores_as.items():
        where = "When exploring" if place == EVERYWHERE else f"At the {tag_name(place)}, when exploring"
        yield f"{where}, it counts as {'any other warband' if tag == ANYONE else tag_name(tag)}."
    if warband.heirloom:
        yield (
            f"The {leader} inherits one item, for half its price. "
            f"Without it he is at {lost_heirloom_text(rules)} until he buys another at 150%."
        )
    if heir:
        yield (
            f"Only the {heir.name} can take over from the {leader}, and with neither the team dissolves. "
            f"A new {leader} can be hired a match later."
        )
    if warband.heir_casts:
        yield f"Whoever succeeds the {leader} can learn one of that leader's spells in place of their next advance."
    yield from terms_in_words.list_terms(rules, warband)


def reminders_for_step(
    rules: Rulebook, warband: Warband | None, step: ReminderStep, tags: Container[str]
) -> list[RuleDescription]:
    """What players must apply themselves at this step: the warband's rules, and those of the units among `tags`."""
    units = [*(warband.units.values() if warband else ()), *rules.hired_swords.values(), *rules.companions.values()]
    present = [unit for unit in units if unit.reminders and unit.slug in tags]
    holders: list[Warband | Unit] = [warband, *present] if warband else [*present]
    return [(each.name, " ".join(each.reminders[step])) for each in holders if each.reminders.get(step)]


def all_reminders(entry: Warband | Unit) -> list[RuleDescription]:
    lines = {str(step): " ".join(notes) for step, notes in entry.reminders.items()}
    return [(heading, lines[step]) for step, heading in REMINDER_STEPS.items() if lines.get(step)]


def employers_in_words(rules: Rulebook, sword: Unit) -> str:
    """By whichever is shorter: the lists that can hire him, or those that cannot."""
    lists = grades.group_variants_by_list(each for each in rules.warbands.values() if grades.is_allowed(rules, each))
    names: dict[bool, list[str]] = {True: [], False: []}
    for variants in lists:
        verdicts = [each.may_hire(sword) for each in variants]
        if len(set(verdicts)) == 1:
            names[verdicts[0]].append(variants[0].list_name)
        else:
            for each, verdict in zip(variants, verdicts, strict=True):
                names[verdict].append(each.name)
    if len(names[False]) < len(names[True]):
        return f"any warband but {listed(names[False], 'or')}" if names[False] else "any warband"
    return listed(names[True]) or "nobody"


@cache
def _unit_names() -> dict[str, str]:
    """By slug, the shipped units' names that differ from it only by an apostrophe, as a Ship's Mate's does."""
    units = (unit for warband in shipped_rules().warbands.values() for unit in warband.units.values())
    return {unit.slug: unit.name for unit in units if tag_name(unit.slug) == unit.name.replace("'", "")}


def _name_for(tag: str) -> str:
    return _unit_names().get(tag) or tag_name(tag)


def restrictions_in_words(item: Item | Skill) -> str:
    lines = [f"Only: {listed(map(_name_for, item.only), 'or')}."] if item.only else []
    if item.barred:
        lines.append(f"Never: {listed(map(_name_for, item.barred), 'or')}.")
    if isinstance(item, Item):
        lines += terms_in_words.item_terms(item)
    return " ".join(lines)


def injury_in_words(rules: Rulebook, injury: Injury) -> str:
    if injury.special:
        return SPECIAL_INJURIES[injury.special].format(gold=gc(rules.figures.duel_gold), xp=rules.figures.duel_xp)
    if injury.then:
        return "D6. " + " ".join(f"{roll_range_text(row)}: {row.name.lower()}." for row in injury.then)
    if injury.condition:
        return rules.conditions[injury.condition].note
    if injury.lowers:
        return f"−1 {injury.lowers}."
    return f"+{injury.xp} XP." if injury.xp else ""


def lost_heirloom_text(rules: Rulebook) -> str:
    return f"{signed(rules.combat.general_bonus(LOST_HEIRLOOM, 'hit'))} on every test and to hit"
