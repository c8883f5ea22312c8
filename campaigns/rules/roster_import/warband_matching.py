"""Which of the rules' warbands a written roster is of."""

from collections.abc import Iterable

from campaigns.rules import grades
from campaigns.rules.roster_import.imported_roster import (
    AS_WRITTEN,
    unlisted_warband,
)
from campaigns.rules.roster_import.name_matcher import NameMatcher, name_entry_pairs
from campaigns.rules.roster_import.spelling import exact_match, loose_matches, normalised_words
from campaigns.rules.roster_import.written_roster import WrittenRoster
from campaigns.rules.schema import Warband

MOST_KINDS_TRIED = 30
UNNAMED = "An unnamed list"


def match_warband(matcher: NameMatcher, written: WrittenRoster) -> Warband:
    rules, name, kinds = matcher.roster.rules, written.warband, {entry.kind for entry in written.entries}
    # Loose matching is slow, and is tried on every list.
    sample = sorted(kinds)[:MOST_KINDS_TRIED]

    def fit(slug: str) -> tuple[int, int]:
        known = name_entry_pairs(rules.warbands[slug].units.values())
        exact = sum(bool(exact_match(each, known)) for each in kinds)
        return exact, sum(bool(loose_matches(each, known)) for each in sample)

    def best_of(slugs: Iterable[str]) -> str:
        likeliest_first = sorted(slugs, key=lambda slug: grades.likelihood_sort_key(rules, rules.warbands[slug]))
        return max(likeliest_first, key=fit, default=AS_WRITTEN)

    def is_described(slug: str) -> bool:
        """As “Orcs & Goblins” is, by words from its own name and its units'. Most of the warriors must fit too."""
        warband = rules.warbands[slug]
        unit_names = [unit.name for unit in warband.units.values()]
        words = normalised_words(" ".join([warband.name, "warband team", *unit_names]))
        return {*normalised_words(name)} <= {*words} and 2 * max(fit(slug)) > len(kinds)

    # Names come before slugs, since a campaign's own list can be called what a shipped one's slug is.
    known = [(each.name, slug) for slug, each in rules.warbands.items()] + [(slug, slug) for slug in rules.warbands]
    if written.warband_slug:
        guess = written.warband_slug
    elif name:
        near = loose_matches(name, known) or filter(is_described, rules.warbands)
        guess = exact_match(name, known) or best_of(near)
    else:
        best = best_of(rules.warbands)
        guess = best if any(fit(best)) else AS_WRITTEN
    others = {AS_WRITTEN: "None of these: keep it as written"}
    answer = matcher.ask("warband", f"The warband: {name}" if name else "The warband", guess, rules.warbands, others)
    found = rules.warbands.get(answer)
    if name:
        matcher.note_match(name, found)
    else:
        matcher.roster.note(f"The file names no warband. It was taken for {found.name if found else 'one of its own'}.")
    return found or unlisted_warband(rules, name or UNNAMED)
