"""What a file says that a warrior has: his profile, skills, injuries and gear."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from campaigns.rules import trading
from campaigns.rules.career import LEADS, Effect, EffectKind, WarriorSheet
from campaigns.rules.roster_import.imported_roster import unlisted_item
from campaigns.rules.roster_import.injuries import imported_injury, injury_by_name
from campaigns.rules.roster_import.name_matcher import NameMatcher, name_entry_pairs
from campaigns.rules.roster_import.spelling import exact_match, name_key
from campaigns.rules.roster_import.written_roster import WrittenWarrior
from campaigns.rules.schema import Item, NamedRuleData, Unit
from campaigns.rules.trading import BoughtItem
from campaigns.rules.warband_content import entries_offered, items_offered, likeliest_first
from campaigns.rules.words import signed

INJURY = "injury"
MISSES = re.compile(r"(?i)miss(?:es|ing)?\s+(?:the\s+)?(?:next\s*)?(\d)?\s*(?:game|match|battle)e?s?")


class WarriorMatcher:
    def __init__(self, matcher: NameMatcher) -> None:
        self.matcher, self.roster, self.rules = matcher, matcher.roster, matcher.roster.rules

    def stat_changes(self, entry: WrittenWarrior, unit: Unit) -> Iterator[Effect]:
        """The effects that turn his unit's profile into the file's, which already includes advances and injuries."""
        causes = {str(row.lowers): row.name for name in entry.injuries if (row := injury_by_name(self.rules, name))}
        advanced = {stat: max(0, unit.profile[stat] + by) for stat, by in entry.advances.items()}
        for stat, figure in (advanced | entry.profile).items():
            if stat in unit.written:
                continue
            if isinstance(figure, str):
                self.roster.note(f"{entry.name} has {stat} {figure} in the file, and keeps the list's figure.")
            elif by := figure - unit.profile[stat]:
                cause = f"{causes[stat]}:" if by < 0 and stat in causes else "Came with"
                yield Effect(EffectKind.STAT, f"{cause} {signed(by)} {stat}", stat, by)

    def _entries(self, table: str) -> list[Any]:
        return list(
            likeliest_first(
                getattr(self.rules, table), entries_offered(self.rules, table, self.roster.warband)
            ).values()
        )

    @cached_property
    def _usual_items(self) -> dict[str, Item]:
        return items_offered(self.rules, self.roster.warband)

    @cached_property
    def _known_items(self) -> dict[str, Item]:
        return likeliest_first(self.rules.items, self._usual_items)

    @cached_property
    def _known_rules(self) -> dict[str, NamedRuleData]:
        """Everything that a file may list among a warrior's rules or injuries, under its kind and slug."""
        rules = self.rules
        own_lists = {slug for unit in self.roster.warband.units.values() for slug in unit.skill_lists}
        tables: dict[str, Sequence[NamedRuleData]] = {
            EffectKind.SKILL: sorted(self._entries("skills"), key=lambda skill: skill.list not in own_lists),
            EffectKind.CONDITION: list(rules.conditions.values()),
            EffectKind.GIFT: self._entries("gifts"),
            EffectKind.TRAIT: self._entries("traits"),
        }
        known = {f"{kind}:{each.slug}": each for kind, table in tables.items() for each in table}
        for lore in self._entries("lores"):
            for key, spell in lore.spells_by_key.items():
                known[f"{EffectKind.SPELL}:{key}"] = NamedRuleData(slug=lore.slug, name=spell.name)
        for place, row in enumerate(rules.charts.hero_injuries):
            if not exact_match(row.name, name_entry_pairs(rules.conditions.values())):
                known[f"{INJURY}:{place}"] = NamedRuleData(slug=INJURY, name=row.name)
        return known

    def special_rules(self, place: int, entry: WrittenWarrior, unit: Unit) -> tuple[Unit, list[Effect]]:
        """His unit with any further traits, and his skills, spells and injuries."""
        rules, effects, traits = self.rules, [], list(unit.traits)
        injuries = []
        innate = name_entry_pairs(
            [*(rules.skills[each] for each in unit.skills), *(rules.traits[each] for each in traits)]
        )
        innate.append(("Hired sword", unit))
        if unit.large:
            innate += [("Large", unit), ("Large target", unit)]
        listed = [(name, EffectKind.TRAIT) for name in entry.rules]
        listed += [(name, EffectKind.SCAR) for name in entry.injuries]
        for name, kind_if_unknown in listed:
            if name_key(name) == "leader":
                effects.append(LEADS)
            elif misses := MISSES.fullmatch(name):
                effects.append(Effect(EffectKind.MISS, name.capitalize(), amount=int(misses[1] or 1)))
            elif exact_match(name, innate):
                continue
            elif row := injury_by_name(rules, name):
                injuries.append((row, name))
            elif (key := self.matcher.match_name("rule", name, self._known_rules, may_be_short=False)) is None:
                effects.append(Effect(kind_if_unknown, name))
            else:
                kind, _, slug = key.partition(":")
                name = self._known_rules[key].name
                if kind == EffectKind.TRAIT:
                    traits.append(slug)
                elif kind == INJURY:
                    injuries.append((rules.charts.hero_injuries[int(slug)], name))
                elif slug not in unit.skills:
                    effects.append(Effect(EffectKind(kind), name, slug))
        effects += [
            imported_injury(self.matcher, f"injury-{place}-{number}", entry, row, name, effects)
            for number, (row, name) in enumerate(injuries)
        ]
        return unit.model_copy(update={"traits": tuple(dict.fromkeys(traits))}), effects

    def items(self, names: Sequence[str], weapons: Sequence[str] = ()) -> list[Item]:
        known = [(item.name, item) for item in self._known_items.values()]
        items: list[Item] = []
        for name in names:
            # “Sword and shield” is two items, and “Rope and hook” is one.
            parts = [part.strip() for part in re.split(r"(?i)\s+and\s+|[&+/]", name)]
            is_several = all(exact_match(part, known) for part in parts) and not exact_match(name, known)
            items += (self._item(each, is_weapon=name in weapons) for each in (parts if is_several else [name]))
        return items

    def _item(self, name: str, *, is_weapon: bool) -> Item:
        slug = self.matcher.match_name("item", name, self._known_items, may_be_short=True, usual=self._usual_items)
        return self.rules.items[slug] if slug else unlisted_item(name, weapon=is_weapon)

    def gear(self, entry: WrittenWarrior, sheet: WarriorSheet) -> list[BoughtItem]:
        """What each warrior of the entry carries."""
        names = Counter([*entry.weapons, *entry.gear])
        for name, count in names.items():
            if count == entry.count > 2:
                names[name] = 1
                self.roster.note(f"{entry.name}: “{count}x {name}” was taken for one each.")
        items = self.items(list(names.elements()), entry.weapons)
        if sheet.unit.hired:
            kit = next(iter(sheet.unit.kits.values()))
            return [BoughtItem(item, 0, 0, free=True) for item in items] or trading.style_items(sheet, kit)
        free, prices = trading.free_items(sheet), trading.prices_on_his_lists(sheet)
        for piece in free:
            if piece.item in items:
                items.remove(piece.item)
        return [BoughtItem(item, prices.get(item.slug, item.price), 0) for item in items] + free
