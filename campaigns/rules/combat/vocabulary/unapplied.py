"""Everything in the rules that the referee leaves to the players, in whole or in part."""

from dataclasses import dataclass
from functools import lru_cache

from campaigns.rules.combat.vocabulary.coverage import Coverage, as_lasting, combat_entries, coverage_of, is_applied
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CombatEntry, Spell

# By the first part of an entry's path.
HEADINGS = {
    "goods": "Weapons, armour and gear",
    "materials": "Weapons, armour and gear",
    "skills": "Skills",
    "lores": "Spells and prayers",
}
ANY_OTHER = "Warriors and monsters"


@dataclass(frozen=True)
class UnappliedEntry:
    name: str
    is_partly_applied: bool
    # What is left to the players.
    text: str


@dataclass(frozen=True)
class UnappliedRules:
    # How many entries bear on a fight, applied or not.
    total: int
    by_heading: dict[str, list[UnappliedEntry]]

    @property
    def count(self) -> int:
        return sum(map(len, self.by_heading.values()))


@lru_cache(8)
def unapplied_rules(rules: Rulebook) -> UnappliedRules:
    by_heading: dict[str, list[UnappliedEntry]] = {heading: [] for heading in (*HEADINGS.values(), ANY_OTHER)}
    total = 0
    for path, entry in combat_entries(rules):
        coverage = coverage_of(entry)
        total += coverage != Coverage.NO_BEARING
        if coverage in (Coverage.PARTLY, Coverage.UNAPPLIED):
            found = UnappliedEntry(entry.name, coverage == Coverage.PARTLY, _left_to_the_players(entry))
            by_heading[HEADINGS.get(path.partition(".")[0], ANY_OTHER)].append(found)
    return UnappliedRules(
        total, {name: sorted(found, key=lambda e: e.name) for name, found in by_heading.items() if found}
    )


def _left_to_the_players(entry: CombatEntry | Spell) -> str:
    if entry.combat is None:
        return entry.note
    rules = map(as_lasting, entry.combat) if isinstance(entry, Spell) else entry.combat
    texts = (each.by_hand if is_applied(each) else rule_in_words(each, is_left_out=True) for each in rules)
    return " ".join(filter(None, texts))
