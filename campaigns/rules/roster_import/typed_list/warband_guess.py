"""Which warband a typed list is of, going by its units and its title."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from campaigns.rules import grades
from campaigns.rules.roster_import.imported_roster import PLAIN_LIST
from campaigns.rules.roster_import.spelling import normalised_words
from campaigns.rules.roster_import.typed_list.line_parts import LinePart, Parts, typed_text
from campaigns.rules.roster_import.typed_list.phrases import word_key
from campaigns.rules.roster_import.typed_list.prose import is_sentence
from campaigns.rules.roster_import.typed_list.vocabulary import TITLE_WORDS, PartKind, unit_keys
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Warband

TITLE_LINES, MOST_TITLES, STEM, LONGEST_RUN = 8, 30, 6, 7


def _stems(text: str) -> set[str]:
    """Cut short, so that a Reiklander is of Reikland."""
    return {word[:STEM] for word in normalised_words(text) if word not in TITLE_WORDS}


def is_name_of_warband(warband: Warband, text: str) -> bool:
    """As the Skaven of Clan Eshin are by “My Skaven warband”."""
    return bool(_stems(text)) and _stems(text) <= _stems(warband.name)


def likeliest_warbands(rules: Rulebook, lines: Sequence[Parts]) -> list[Warband]:
    """The warband that fits best, with any that fit as well. Of those, the allowed and the commoner come first."""
    # By each way of writing a unit, and then by warband: its unit, and whether that is his full name.
    owners: dict[str, dict[str, tuple[str, bool]]] = defaultdict(dict)
    for warband in rules.warbands.values():
        for unit in warband.units.values():
            for key, is_full in unit_keys(unit, warband).items():
                if is_full or warband.slug not in owners[key]:
                    owners[key][warband.slug] = (unit.slug, is_full)
    found: dict[str, dict[str, bool]] = defaultdict(dict)
    for key in {key for line in lines for run in _runs(line) for key in _unit_keys_in(run, owners)}:
        for slug, (unit_slug, is_full) in owners[key].items():
            found[slug][unit_slug] = is_full or found[slug].get(unit_slug, False)
    leaders = {key for each in rules.warbands.values() for key in unit_keys(each.leader, each)}
    titles = [typed_text(run) for run in _title_runs(lines, leaders)][:MOST_TITLES]
    mentions = Counter(stem for title in titles for stem in _stems(title))

    def fit(warband: Warband) -> tuple[int, ...]:
        units, is_named = found[warband.slug], any(is_name_of_warband(warband, title) for title in titles)
        mentioned = sum(stem in mentions for stem in _stems(warband.name))
        return 2 * len(units) + 3 * is_named + (warband.leader.slug in units), sum(units.values()), mentioned

    fits = {slug: fit(warband) for slug, warband in rules.warbands.items()}
    best = max(fits.values())
    tied = [rules.warbands[slug] for slug in fits if fits[slug] == best and best[0]]
    tied.sort(key=lambda each: grades.likelihood_sort_key(rules, each))
    return sorted(tied, key=lambda each: not (each.slug == PLAIN_LIST and grades.is_allowed(rules, each)))


def _title_runs(lines: Sequence[Parts], leaders: set[str]) -> Iterator[list[LinePart]]:
    """The words down to the leader's line. Below it, “Hatred (Skaven)” names no warband of the list's."""
    for line in lines[:TITLE_LINES]:
        runs = list(_runs(line))
        yield from runs
        if any("".join(map(word_key, run)) in leaders for run in runs):
            return


def _runs(line: Parts) -> Iterator[list[LinePart]]:
    """Each stretch of words with no punctuation or figure in it, unless it reads as a sentence."""
    runs: list[list[LinePart]] = [[]]
    for part in line:
        is_word = part.kind == PartKind.TEXT and word_key(part) not in ("&", "with")
        if part.gap or not is_word:
            runs.append([])
        if is_word:
            runs[-1].append(part)
    for run in runs:
        if 0 < len(run) <= LONGEST_RUN and not is_sentence(" ".join(each.text for each in run[1:])):
            yield run


def _unit_keys_in(run: Parts, owners: dict[str, dict[str, tuple[str, bool]]]) -> list[str]:
    """The longest, so that a Witch Hunter Captain is not also a Captain."""
    keys = [word_key(word) for word in run]
    spans = ["".join(keys[start:end]) for start in range(len(keys)) for end in range(start + 1, len(keys) + 1)]
    return sorted((key for key in spans if key in owners), key=len)[-1:]
