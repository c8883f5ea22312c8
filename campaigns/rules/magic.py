"""Learning spells and prayers."""

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import D6, Option, PlainChartRow, Script, choose, draw_lots, roll
from campaigns.rules.post_match.lookup import post_match_rule_of, rule_of_kind
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Item, Lore, Spell
from campaigns.rules.schema.post_match import ApprenticeRule

# The tag of the Spell of Awakening, and the warband and unit of the zombie that it makes.
AWAKENS, UNDEAD = shipped_slug("tags", "awakens"), shipped_slug("warbands", "undead")
ZOMBIE = shipped_slug("units", "zombie", warband=UNDEAD)
WARRIOR_WIZARD = shipped_slug("skills", "warrior-wizard")


def stops_his_spells(sheet: WarriorSheet, item: Item, lore: Lore | None = None) -> bool:
    """Whether the item stops him casting. Armour, helmets, shields and bucklers stop spells, but not prayers."""
    lore = lore or sheet.lore
    casts = lore is not None and not lore.prayers
    hindered = casts and all(skill.slug != WARRIOR_WIZARD for skill in sheet.skills)
    return hindered and not item.allows_spells and item.category in ("armour", "shield", "helmet")


def _master_of(sheet: WarriorSheet) -> WarriorSheet | None:
    rule = post_match_rule_of(sheet, ApprenticeRule)
    return next((each for each in sheet.team_mates if rule.master in each.tags and each.spells), None) if rule else None


def _spells_from(master: WarriorSheet, sheet: WarriorSheet, lore: Lore) -> dict[str, Spell]:
    """The master's spells that he lacks. One of the master's own lore stands for the one in its place in his."""
    his = dict(zip(master.lore.spells_by_key if master.lore else (), lore.spells_by_key, strict=False))
    keys = [his.get(key, key) for key in master.spells]
    return {k: sheet.rules.lores[k.partition(":")[0]].spells_by_key[k] for k in keys if k not in sheet.spells}


def can_learn_or_ease_spell(sheet: WarriorSheet, lore: Lore) -> bool:
    if master := _master_of(sheet):
        return bool(_spells_from(master, sheet, lore))
    known = [sheet.spells.get(key) for key in lore.spells_by_key]
    return any(spell is None or spell.difficulty for spell in known)


def learn_first_spell(sheet: WarriorSheet, lore: Lore) -> Script[Effect]:
    if sheet.spells or not rule_of_kind(sheet, "picks-first-spell"):
        return (yield from learn_spell(sheet, lore))
    options = [Option(key, spell.name, spell.note) for key, spell in lore.spells_by_key.items()]
    key = yield from choose("picked-spell", f"Pick {sheet.name}'s first spell", options)
    return Effect(EffectKind.SPELL, f"Learns {lore.spells_by_key[key].name}", key)


def learn_spell(sheet: WarriorSheet, lore: Lore) -> Script[Effect]:
    if (master := _master_of(sheet)) and (taught := _spells_from(master, sheet, lore)):
        names = [spell.name for spell in taught.values()]
        place = yield from draw_lots("taught-spell", f"What does {master.name} teach {sheet.name}?", names)
        return Effect(EffectKind.SPELL, f"Learns {names[place]}", list(taught)[place])
    chart = [PlainChartRow((face, face), spell.name) for face, spell in enumerate(lore.spells, 1)]
    prompt = f"{lore.name}: what does {sheet.name} learn?"
    while True:
        place = (yield from roll("spell", prompt, D6, chart)) - 1
        slug, name = list(lore.spells_by_key)[place], lore.spells[place].name
        if slug not in sheet.spells:
            return Effect(EffectKind.SPELL, f"Learns {name}", slug)
        if difficulty := sheet.spells[slug].difficulty:
            ease = Option("ease", f"Cast it on {difficulty - 1} instead of {difficulty}")
            options = [ease, Option("again", "Roll again")]
            if (yield from choose("known-spell", f"{sheet.name} knows {name} already", options)) == "ease":
                return Effect(EffectKind.SPELL, f"{name} becomes 1 easier", slug)
        prompt = f"{name} is known already. Roll again."


def count_first_spells_due(sheet: WarriorSheet) -> int:
    rolls = sheet.unit.lore and not sheet.unit.knows_every_spell
    return sheet.unit.first_spells - len(sheet.effects_of(EffectKind.SPELL)) if rolls else 0


def inherited_lore(sheet: WarriorSheet) -> Lore | None:
    """The old leader's magic, for an heir who has not had an advance since taking over."""
    lore = sheet.warband.leader.lore
    if not (sheet.warband.heir_casts and lore and sheet.is_leader and not sheet.lore):
        return None
    latest = sheet.effects_of(EffectKind.LEADER, EffectKind.ADVANCE)[-1]
    return sheet.rules.lores[lore] if latest.kind == EffectKind.LEADER else None


def learnable_lores(tome: Item, sheet: WarriorSheet) -> list[Lore]:
    """The lores that he could learn from the tome: its own, with the skill to read it, and a wizard's own too."""
    if sheet.warband.pre_fight.runes or _master_of(sheet):
        return []
    if not tome.teaches or not (sheet.lore or any(skill.reads_tomes for skill in sheet.skills)):
        return []
    lores = {lore.slug: lore for lore in (sheet.lore, sheet.rules.lores[tome.teaches]) if lore}
    allowed = [lore for lore in lores.values() if lore.prayers or not rule_of_kind(sheet, "prayers-only")]
    return [lore for lore in allowed if can_learn_or_ease_spell(sheet, lore)]


def study_tome(sheet: WarriorSheet, tome: Item) -> Script[list[Effect]]:
    options = [Option(lore.slug, lore.name) for lore in learnable_lores(tome, sheet)]
    lore = sheet.rules.lores[(yield from choose("lore", "Which magic?", options))]
    return [Effect(EffectKind.USED, f"Studies the {tome.name}", tome.slug), (yield from learn_spell(sheet, lore))]
