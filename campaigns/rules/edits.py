"""A campaign's own rules: edits in the shape of the shipped data, laid over it entry by entry.

Whatever has not been edited follows the shipped data, so a fix to that reaches every campaign. Nothing is ever removed,
so a slug that a roster holds always resolves. A slug that ends in `_own` is the campaign's own entry, and any other is
an edit of a shipped one, so nothing that is shipped later can take the place of the campaign's own.
"""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from campaigns.rules.descriptions.faults import InvalidRules, RuleFault
from campaigns.rules.inherited_combat_rules import with_shipped_combat
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import CombatEntry, Gift, Item, Lore, Monster, Skill, Unit, Warband
from campaigns.rules.schema.base import MOST_ENTRIES, RuleData
from campaigns.rules.schema.stored import STORED
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.trading import original_parts_cost
from campaigns.rules.words import lower_first

MOST_ERRORS = 5
PRINTED = " (printed)"
Edits = Mapping[str, Any]

# The tables that a campaign can add to, and the shape of an entry in each.
CONTENT: dict[str, type[RuleData] | None] = {
    "goods": Item,
    "skill_lists": None,
    "skills": Skill,
    "monsters": Monster,
    "traits": CombatEntry,
    "maximums": None,
    "lores": Lore,
    "gift_tables": None,
    "gifts": Gift,
    "hired_swords": Unit,
    "warbands": Warband,
}
# Each entry is only a name or a profile.
UNLIMITED = ("skill_lists", "maximums", "gift_tables")
# An edit of a shipped entry that was stored before these fields existed takes them from the shipped one.
NEWER_FIELDS = {"hired_swords": {"grade", "source", "hired_by", "not_hired_by"}, "lores": {"prayers"}}
OWN_SLUG = re.compile(f"[a-z0-9-]{{1,40}}{OWN_SUFFIX}")


def merge_edits(under: Edits, over: Edits) -> dict[str, Any]:
    result = dict(under)
    for table in over:
        if table not in ("house", *CONTENT):
            raise Refusal(f"{table[:40]!r} is not a part of the rules that a campaign can change.")
        result[table] = _overlay(table, under, over)
    for slug in over.get("warbands", ()):
        old, new = under.get("warbands", {}).get(slug, {}), _table("warbands.", slug, over["warbands"])
        parts = {part: _overlay(part, old, new, f"warbands.{slug}.") for part in ("units", "equipment")}
        result["warbands"][slug] = {**old, **new, **parts}
    return result


def _overlay(name: str, under: Edits, over: Edits, at: str = "") -> dict[str, Any]:
    """Lays `over` on `under`. With the shipped data as `under`, the new keys are all of the campaign's own entries."""
    old, new = under.get(name, {}), _table(at, name, over)
    if len(new.keys() - old.keys()) > MOST_ENTRIES and name not in UNLIMITED:
        raise _invalid(at + name, f"a campaign can add at most {MOST_ENTRIES} of its own")
    return {**old, **new}


def _table(at: str, name: str, parent: Edits) -> Edits:
    table = parent.get(name, {})
    if not isinstance(table, dict):
        raise _invalid(at + name, "it should hold named entries")
    return table


def with_omitted_fields_filled(edits: Edits) -> dict[str, Any]:
    """Fills in each entry's omitted fields, except an edited shipped warband's, which follow the shipped data."""

    def entry(table: str, shape: type[RuleData], slug: str, written: Any) -> Any:
        if shape is Warband and not slug.endswith(OWN_SUFFIX) and isinstance(written, dict):
            return STORED.fill_in_nested(shape, written)
        printed = getattr(shipped_rules(), table).get(slug)
        if printed and table in NEWER_FIELDS and isinstance(written, dict):
            written = printed.model_dump(include=NEWER_FIELDS[table]) | written
        return STORED.fill_in(shape, written)

    return dict(edits) | {
        table: {slug: entry(table, shape, slug, written) for slug, written in _table("", table, edits).items()}
        for table, shape in CONTENT.items()
        if shape and table in edits
    }


def edited_rules(edits: Edits) -> Rulebook:
    """Only the edits are validated. Every other entry is the shipped rulebook's own object, shared by all campaigns."""
    printed, edits = shipped_rules(), with_shipped_combat(with_omitted_fields_filled(edits))
    tables = {name: getattr(printed, name) for name in Rulebook.model_fields} | {"house": dict(printed.house)}
    edited = printed.warbands.keys() & edits.get("warbands", {}).keys()
    tables["warbands"] = printed.warbands | {slug: dict(printed.warbands[slug]) for slug in edited}
    try:
        return _with_distinct_names(Rulebook.model_validate(merge_edits(tables, edits), context=printed))
    except ValidationError as errors:
        found = errors.errors(include_url=False, include_context=False, include_input=False)[:MOST_ERRORS]
        raise InvalidRules([_fault([str(step) for step in each["loc"]], each["msg"]) for each in found]) from None


def _with_distinct_names(rules: Rulebook) -> Rulebook:
    """Marks a shipped warband or hired sword that has the name of one of the campaign's own, which may be older."""

    def marked(entry: Warband | Unit, taken: set[str]) -> Warband | Unit:
        if entry.slug.endswith(OWN_SUFFIX):
            return entry
        if isinstance(entry, Warband) and entry.variant and entry.list_name.casefold() in taken:
            variant = entry.variant.model_copy(update={"list_name": entry.list_name + PRINTED})
            entry = entry.model_copy(update={"variant": variant})
        return entry.model_copy(update={"name": entry.name + PRINTED}) if entry.name.casefold() in taken else entry

    tables = {}
    for table in ("warbands", "hired_swords"):
        entries = getattr(rules, table)
        taken = {each.name.casefold() for slug, each in entries.items() if slug.endswith(OWN_SUFFIX)}
        tables[table] = {slug: marked(each, taken) for slug, each in entries.items()}
    return rules.model_copy(update=tables)


def with_parts_prices(edits: Edits, rules: Rulebook) -> dict[str, Any]:
    """Writes down what each style's parts cost when it was priced, before a later edit changes them."""
    result = deepcopy(dict(edits))
    for warband, entry in result.get("warbands", {}).items():
        for slug, written in entry.get("equipment", {}).items():
            equipment = rules.warbands[warband].equipment[slug]
            for style in equipment.styles.values():
                written["styles"][style.slug]["parts_price"] = original_parts_cost(rules, equipment, style)
    return result


def with_spell_slugs(edits: Edits, before: Rulebook, after: Rulebook) -> dict[str, Any]:
    """Gives each edited spell one of its lore's six slugs: the one with its name or slug, or else one left over."""
    result = deepcopy(dict(edits))
    for slug, lore in result.get("lores", {}).items():
        new = after.lores[slug].spells
        old, left = list(before.lores.get(slug, after.lores[slug]).spells), dict(enumerate(new))
        for same in (["name"], ["slug"], []):
            for place, spell in list(left.items()):
                if alike := [each for each in old if all(getattr(each, by) == getattr(spell, by) for by in same)]:
                    lore["spells"][place]["slug"] = alike[0].slug
                    old.remove(alike[0])
                    del left[place]
    return result


def _fault(place: list[str], message: str) -> RuleFault:
    cause = message.removeprefix("Value error, ")
    if not place and ": " in cause:
        # A check of the whole rulebook starts its message with the path.
        path, cause = cause.split(": ", 1)
        place = path.split(".")
    return RuleFault(tuple(place), lower_first(cause))


def _invalid(path: str, cause: str) -> InvalidRules:
    return InvalidRules([RuleFault(tuple(path.split(".")), cause)])


def require_own_slugs(before: Rulebook, after: Rulebook) -> None:
    """Refuses a new slug without `_own`, except a shipped unit's in a campaign's own warband, which is also a tag."""
    new = [(table, slug) for table in CONTENT for slug in getattr(after, table) if slug not in getattr(before, table)]
    shipped_units = {slug for warband in shipped_rules().warbands.values() for slug in warband.units}
    for slug, warband in after.warbands.items():
        old, is_own = before.warbands.get(slug), slug.endswith(OWN_SUFFIX)
        units = warband.units.keys() - (old.units if old else ()) - (shipped_units if is_own else set())
        lists = () if is_own else warband.equipment.keys() - (old.equipment if old else ())
        new += [(f"warbands.{slug}.units", each) for each in sorted(units)]
        new += [(f"warbands.{slug}.equipment", each) for each in sorted(lists)]
    for at, slug in new:
        if not OWN_SLUG.fullmatch(slug):
            raise _invalid(
                f"{at}.{slug}", f"it is new, so its slug should be up to 40 characters, and then {OWN_SUFFIX}"
            )


def require_compatible_with_rosters(before: Rulebook, after: Rulebook, is_hired: Callable[[str], bool]) -> None:
    """Refuses edits that would change existing warriors or gear, which keep no copy of these few things.

    `is_hired` says whether the campaign has ever had a warrior of a race.
    """
    for slug, item in before.goods.items():
        if after.goods[slug].category != item.category:
            raise _invalid(f"goods.{slug}.category", "an item cannot change its kind. Add a new one")
        if item.brace and not after.goods[slug].brace:
            raise _invalid(f"goods.{slug}.brace", "somebody may own a brace, so it must stay true")
    # A match pins the combat rules, so those can change too.
    wording = {"name", "note", "list", "needs", "price", "combat"}
    for table in ("skills", "gifts"):
        for slug, entry in getattr(before, table).items():
            edited = getattr(after, table)[slug]
            changed = [] if edited is entry else [name for name, value in edited if value != getattr(entry, name)]
            if effects := set(changed) - wording:
                raise _invalid(f"{table}.{slug}.{min(effects)}", "warriors may already have this. Add a new one")
    for race, profile in before.maximums.items():
        lowered = [stat for stat, figure in after.maximums[race].items() if figure < profile[stat]]
        if lowered and is_hired(race):
            raise _invalid(f"maximums.{race}.{lowered[0]}", "it cannot be lowered, since warriors are of this race")
