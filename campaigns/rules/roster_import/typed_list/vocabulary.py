"""The phrases that mean something in a typed list, held by key so that more lists make a look-up no slower."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from campaigns.rules.roster_import.spelling import ALSO_CALLED, name_key, normalised_words, official_name_key
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.toml_files import read_toml
from campaigns.rules.warband_content import items_offered

SHORTEST_MISSPELT, LONGEST_MISSPELT = 6, 30
_WORDS = read_toml(Path(__file__).with_name("words.toml"))
_IS_ALSO_CALLED = re.compile(f"(gromril|ithilmar|)(?:{'|'.join(ALSO_CALLED)})").fullmatch


class PartKind(Enum):
    UNIT = auto()
    ITEM = auto()
    RULE = auto()
    INJURY = auto()
    LABEL = auto()
    JOINER = auto()
    FILLER = auto()
    TEXT = auto()
    QUOTED = auto()
    NUMBER = auto()
    TIMES = auto()
    PRICE = auto()
    XP = auto()
    PROFILE = auto()
    ADVANCE = auto()
    GOLD = auto()
    SHARDS = auto()
    RATING = auto()


@dataclass(frozen=True)
class Meaning:
    kind: PartKind
    # The rules' own name for it, or what a label or a number stands for.
    name: str = ""
    # The warband's unit and the hired sword of this name. A unit of another list has neither.
    units: tuple[Unit, ...] = ()
    # What else the name of a unit can be, as Pit Fighter is a skill.
    other_meaning: "Meaning | None" = None


def phrase_key(phrase: str) -> str:
    """Keeps “and”, since a crossbow and pistol are no crossbow pistol."""
    return "&".join(map(name_key, re.split(r"(?i)\band\b|&", phrase)))


def _keys(phrases: str) -> list[str]:
    return [phrase_key(each) for each in phrases.split(",") if each]


def _by_key(table: Mapping[str, str]) -> dict[str, str]:
    return {key: meaning for meaning, phrases in table.items() for key in _keys(phrases)}


SENTENCE_WORDS = frozenset(_WORDS["sentence"].split(","))
TITLE_WORDS, GONE_WORDS = frozenset(_keys(_WORDS["title"])), frozenset(_keys(_WORDS["gone"]))
SKILL_LISTS, RULE_WORDS = frozenset(_keys(_WORDS["skill_lists"])), frozenset(_keys(_WORDS["rule"]))
# Kinds of label: the headings over warriors, those over what is not the team, and the lists that a warrior has.
ROLE_LABELS, ASIDE_LABELS, LIST_LABELS = (
    ("hero", "henchmen", "hired"),
    ("games", "former"),
    ("gear", "rules", "injuries"),
)
COLUMNS, LABELS = _by_key(_WORDS["columns"]), _by_key(_WORDS["labels"])


def unit_keys(unit: Unit, warband: Warband | None = None) -> dict[str, bool]:
    """Every way of writing a unit, and whether it is his full name: Eshin Sorcerer, Sorcerer, Skaven Sorcerer."""
    own_words = normalised_words(warband.name) if warband else ()
    # Five Marauders are Chaos Marauders, but five Skaven are not Black Skaven.
    never_short = own_words if unit.is_individual else ()
    short = _keys(_WORDS["units"].get(unit.name, ""))
    for name in (unit.name, unit.plural):
        words = normalised_words(name.partition(" of ")[0])
        endings = ["".join(words[start:]) for start in range(len(words) if warband else 1)]
        short += [each for each in endings if len(each) > 2 and each not in (*never_short, "one")]
        if " of " in name:
            short.append("".join(reversed(normalised_words(name))))
    full = [phrase_key(unit.name), phrase_key(unit.plural)]
    prefixed = [word + key for word in own_words for key in (*short, *full)]
    # The Cult of the Possessed is not one of its Possessed.
    prefixed = [key for key in prefixed if key != "".join(own_words)]
    return dict.fromkeys([*short, *prefixed], False) | dict.fromkeys(full, True)


class Vocabulary:
    """Only the given warband's units are known by their short names."""

    def __init__(self, rules: Rulebook, warband: Warband | None) -> None:
        known = {key: Meaning(PartKind.NUMBER, number) for key, number in _by_key(_WORDS["numbers"]).items()}
        known |= dict.fromkeys(_keys(_WORDS["fillers"]), Meaning(PartKind.FILLER))
        known |= dict.fromkeys([*_keys(_WORDS["joiners"]), "&"], Meaning(PartKind.JOINER))
        for kind, name in _items_and_rules(rules, warband):
            keys = [phrase_key(name), name_key(name), *_keys(_WORDS["items"].get(name, ""))]
            known |= dict.fromkeys(keys, Meaning(kind, name))
        self.known = known | _units(rules, warband, known)
        self.known.pop("", None)
        self.warband = warband
        self._own_units = {key: each for key, each in self.known.items() if each.units and not each.units[0].hired}
        arms = [item for item in rules.goods.values() if item.category != "misc"]
        self._gear_words = {*_keys(_WORDS["gear"])}.union(*(normalised_words(item.name)[-1:] for item in arms))
        one_handed = [item for item in rules.items.values() if not (item.weapon and item.weapon.hands == "both")]
        self.one_handed = {
            item.name for item in one_handed if item.category == "melee" or "pistol" in item.name.lower()
        }
        self.sold_in_pairs = {item.name for item in one_handed if item.weapon and item.weapon.hands == "pair"}
        self._by_shortening = {
            shorter: key
            for key, meaning in self.known.items()
            if meaning.units or meaning.kind in (PartKind.ITEM, PartKind.RULE, PartKind.INJURY)
            for shorter in _shortenings(key)
        }

    def meaning(self, key: str) -> Meaning | None:
        return self.known.get(key) or (self.known.get(official_name_key(key)) if _IS_ALSO_CALLED(key) else None)

    def is_like_gear(self, text: str) -> bool:
        return not self._gear_words.isdisjoint(normalised_words(text)[-1:])

    def is_like_rule(self, text: str) -> bool:
        """A scaly tail is a mutation, but a blood axe is an axe."""
        words = normalised_words(text)
        return not RULE_WORDS.isdisjoint(words[-1:] if self.is_like_gear(text) else words)

    def meaning_if_misspelt(self, key: str) -> Meaning | None:
        """What it would mean but for one letter: two such spellings are the same once each has lost a letter."""
        close = filter(None, map(self._by_shortening.get, _shortenings(key) or [key]))
        found = next((self.known[each] for each in close if _is_one_slip(key, each)), None)
        # A shorter word is too often a name to be taken for anything but an item.
        return found if found and (len(key) >= SHORTEST_MISSPELT or found.kind == PartKind.ITEM) else None

    def meaning_if_abbreviated(self, key: str) -> Meaning | None:
        """The one unit of the warband's that it is short for, as Captn is for Captain."""
        if not 4 <= len(key) <= SHORTEST_MISSPELT:
            return None
        is_short_for = re.compile(key[:3] + ".*".join(["", *key[3:]])).match
        found = {each.units[0].name: each for full, each in self._own_units.items() if is_short_for(full)}
        return found.popitem()[1] if len(found) == 1 else None


def _is_one_slip(typed: str, meant: str) -> bool:
    """A letter is missing, extra, wrong or out of place. A raider is two slips from a rapier."""
    wrong = sum(one != other for one, other in zip(typed, meant, strict=False))
    return len(typed) != len(meant) or wrong < 2 or sorted(typed) == sorted(meant)


def _shortenings(key: str) -> list[str]:
    if not SHORTEST_MISSPELT <= len(key) <= LONGEST_MISSPELT:
        return []
    return [key, *(key[:place] + key[place + 1 :] for place in range(1, len(key)))]


def _items_and_rules(rules: Rulebook, warband: Warband | None) -> Iterator[tuple[PartKind, str]]:
    for table in (rules.traits, rules.gifts, rules.skills, rules.conditions):
        yield from ((PartKind.RULE, each.name) for each in table.values())
    yield from ((PartKind.RULE, spell.name) for lore in rules.lores.values() for spell in lore.spells)
    yield from ((PartKind.RULE, name) for name in ("Leader", "Large target"))
    yield from ((PartKind.INJURY, row.name) for row in rules.charts.hero_injuries if row.special != "dead")
    # Unless the warband can have the Marauders' own, a great axe is what players call a double-handed weapon.
    usual = items_offered(rules, warband) if warband else {}
    for slug, item in rules.items.items():
        key = name_key(item.name)
        if slug in usual or not _IS_ALSO_CALLED(key) or official_name_key(key) == key:
            yield PartKind.ITEM, item.name


def _units(rules: Rulebook, warband: Warband | None, things: Mapping[str, Meaning]) -> dict[str, Meaning]:
    everyone = [unit for each in rules.warbands.values() for unit in each.units.values()]
    units: dict[str, tuple[Unit, ...]] = {
        phrase_key(name): () for each in everyone for name in (each.name, each.plural)
    }
    for table, owner in ((rules.hired_swords, None), (warband.units if warband else {}, warband)):
        claims: dict[str, list[tuple[bool, Unit]]] = {}
        for unit in table.values():
            for key, is_full in unit_keys(unit, owner).items():
                # On an unknown list, an Ogre is as likely to be one of its own.
                if is_full or warband:
                    claims.setdefault(key, []).append((is_full, unit))
        for key, claimants in claims.items():
            # A short name that two units share is neither's, unless they are kinds of one thing, as Seers are.
            kinds = {unit.name.partition(" of ")[0] for _, unit in claimants}
            is_one_kind = len(claimants) == 1 or (len(kinds) == 1 and not any(is_full for is_full, _ in claimants))
            found = [unit for is_full, unit in claimants if is_full or is_one_kind]
            units[key] = (*found[:1], *units.get(key, ()))
    return {
        key: Meaning(PartKind.UNIT, "", found, things.get(key))
        for key, found in units.items()
        if found or key not in things
    }
