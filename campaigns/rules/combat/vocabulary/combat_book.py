"""Looking combat rules up: in what a match pinned, or failing that, in today's rulebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from campaigns.rules.combat.magic.spells import lasting_spell_rules, split_effect_key
from campaigns.rules.combat.vocabulary.coverage import as_lasting, is_applied
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, lasting_effect_of
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import Monster, Unit
from campaigns.rules.schema.base import NOTE_LENGTH
from campaigns.rules.schema.combat import CombatEntry, CombatRule, PinnedCombat, PinnedEntry
from campaigns.rules.user_text import NAME_LENGTH

# The name and text of a rule that is left to the players.
RuleNote = tuple[str, str]
# A key is one of these and a slug, such as "skills:step-aside"; or "spells:LORE:SPELL"; or "units:WARBAND:UNIT".
TABLES = ("items", "materials", "skills", "traits", "gifts", "conditions", "monsters")
# The key of the effect that is put on a fighter who is set on fire.
ALIGHT = "general:alight"


@dataclass(frozen=True)
class EntryRules:
    """An entry's rules, sorted into those that the referee applies and those that it can only show."""

    applied: tuple[FighterRule, ...] = ()
    unapplied: tuple[RuleNote, ...] = ()

    @classmethod
    def of(cls, entry: CombatEntry, name: str = "", key: str = "") -> "EntryRules":
        name = name or entry.name
        if entry.combat is None:
            return cls(unapplied=((name, entry.note),))
        applied, unapplied = [], []
        # Each further question has a slug of its own, by which it is ticked.
        questions = dict.fromkeys(rule.tick for rule in entry.combat if isinstance(rule.tick, str))
        slugs: dict[str | bool, str] = {tick: f"{entry.slug}-{n}" for n, tick in enumerate(questions, 1) if n > 1}
        for place, rule in enumerate(entry.combat):
            if is_applied(rule):
                applied.append(FighterRule.of(slugs.get(rule.tick, entry.slug), name, rule, f"{key}#{place}"))
            else:
                unapplied.append((name, rule_in_words(rule, is_left_out=True)))
        return cls(tuple(applied), tuple(unapplied))


class CombatBook:
    def __init__(self, rules: Rulebook, pinned: PinnedCombat | None = None) -> None:
        self.rules = rules
        self.figures = pinned.figures if pinned else rules.combat
        self._entries: dict[str, PinnedEntry | None] = dict(pinned.entries) if pinned else {}
        self._entry_rules: dict[tuple[str, str], EntryRules] = {}

    def entry(self, key: str) -> PinnedEntry | None:
        """None for what came in a roster file, and is on no list."""
        if key not in self._entries:
            self._entries[key] = _look_up(self.rules, key)
        return self._entries[key]

    def rules_of(self, key: str, name: str = "") -> EntryRules:
        if (key, name) not in self._entry_rules:
            entry = self.entry(key)
            self._entry_rules[key, name] = EntryRules.of(entry, name, key) if entry else EntryRules()
        return self._entry_rules[key, name]

    def lasting_rules_of(self, key: str) -> EntryRules:
        """What this spell, drug or triggered rule does to a fighter while it is on him."""
        if key == ALIGHT:
            return self.rules_of(key)
        if "#" in key:
            return self._effect_of_one_rule(key)
        if key.startswith("spells:"):
            spell = self.entry(split_effect_key(key)[0])
            if not spell:
                return EntryRules()
            # Its slug is the effect's key, so that using up one of its rules ends the effect.
            lasting_spell = spell.model_copy(update={"slug": key, "combat": lasting_spell_rules(spell.effects, key)})
            return EntryRules.of(lasting_spell, key=key)
        if not (entry := self.entry(key)):
            return EntryRules()
        lasting = tuple(as_lasting(rule) for rule in entry.combat or () if rule.lasts)
        return EntryRules.of(entry.model_copy(update={"combat": lasting}))

    def _effect_of_one_rule(self, key: str) -> EntryRules:
        entry = key.partition("#")[0]
        source = self.lasting_rules_of(entry) if entry.startswith("spells:") else self.rules_of(entry)
        rules = (each for each in source.applied if each.key == key)
        return EntryRules(tuple(filter(None, map(effect_left_by, rules))))

    def start_effect(self, key: str, on: str, by: str = "") -> list[FightEvent]:
        """Puts the drug or the like on a fighter, for as long as its first lasting rule says."""
        entry = self.entry(key)
        if not (entry and entry.combat):
            return []
        lasts = next((rule.lasts for rule in entry.combat if rule.lasts), None)
        return [FightEvent(EventKind.EFFECT_STARTS, on, key, entry.name, by, lasts=lasts)] if lasts else []

    def pin(self, keys: Iterable[str]) -> PinnedCombat:
        """Sorted, so that matches with the same rules share one copy."""
        entries = {key: entry for key in sorted(set(keys)) if (entry := self.entry(key))}
        return PinnedCombat.model_construct(figures=self.figures, entries=entries)


def effect_left_by(held: FighterRule) -> FighterRule | None:
    effect = lasting_effect_of(held.rule)
    return FighterRule.of(held.slug, held.name, effect, held.key) if effect else None


def _look_up(rules: Rulebook, key: str) -> PinnedEntry | None:
    table, _, slug = key.partition(":")
    parent, _, part = slug.partition(":")
    entry: CombatEntry | None = None
    if table in TABLES:
        entry = getattr(rules, table).get(slug)
    elif table == "general":
        entry = rules.combat.general.get(slug)
    elif table == "units":
        units = rules.warbands[parent].units if parent in rules.warbands else {}
        unit = units.get(part) or rules.hired_swords.get(part) or rules.companions.get(part)
        entry = unit and with_custom_note_as_rule(unit)
    elif table == "spells" and parent in rules.lores and (spell := rules.lores[parent].spells_by_key.get(slug)):
        return PinnedEntry.model_construct(slug=spell.slug, name=spell.name, note=spell.note, effects=spell.effects)
    if entry is None:
        return None
    note, weapon = entry.note if entry.combat is None else "", getattr(entry, "weapon", None)
    # An item's note can have grown past the limit, with what its material and the house rules add.
    note = note if len(note) <= NOTE_LENGTH else f"{note[: NOTE_LENGTH - 1]}…"
    name = entry.name[:NAME_LENGTH]
    return PinnedEntry.model_construct(slug=entry.slug, name=name, note=note, combat=entry.combat, weapon=weapon)


def with_custom_note_as_rule(entry: Unit | Monster) -> CombatEntry:
    """The referee cannot read a note that a campaign wrote for itself, so that is left to the players."""
    if entry.combat is None or not entry.note or entry.note in _shipped_notes():
        return entry
    return entry.model_copy(update={"combat": (*entry.combat, CombatRule(by_hand=entry.note))})


@cache
def _shipped_notes() -> frozenset[str]:
    rules = shipped_rules()
    units = (unit for each in rules.warbands.values() for unit in each.units.values())
    entries = (*rules.monsters.values(), *rules.hired_swords.values(), *rules.companions.values(), *units)
    return frozenset(entry.note for entry in entries)
