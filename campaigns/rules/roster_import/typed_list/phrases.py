"""Joining a line's words into the units, items and rules that they name, each with its count."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from campaigns.rules.roster_import.spelling import name_key
from campaigns.rules.roster_import.typed_list.line_parts import (
    ITEM_OR_RULE,
    LARGEST_COUNT,
    LinePart,
    Parts,
)
from campaigns.rules.roster_import.typed_list.prose import (
    is_remark,
)
from campaigns.rules.roster_import.typed_list.vocabulary import LABELS, Meaning, PartKind, Vocabulary

# In words, and in letters.
LONGEST_PHRASE, LONG_WORD = 6, 8
COUNTABLE = (PartKind.UNIT, PartKind.ITEM, PartKind.TEXT, PartKind.RULE)
# “Has” is not the plural of HA.
SAME_AS = {"and": "&", "&": "&", "has": "with"}


def join_into_phrases(words: Parts, vocabulary: Vocabulary) -> list[LinePart]:
    parts = _with_unknown_words_joined(list(_known_phrases(words, vocabulary)), vocabulary)
    return _with_counts(list(_with_remarks_whole(list(_without_fillers(parts)))))


def word_key(word: LinePart) -> str:
    return SAME_AS.get(word.text.casefold()) or name_key(word.text)


def _known_phrases(words: Parts, vocabulary: Vocabulary) -> Iterator[LinePart]:
    """At each word, takes the longest phrase that means something."""
    keys, place = [word_key(word) if word.kind == PartKind.TEXT else "" for word in words], 0
    while place < len(words):
        first, last = words[place], place
        key, found = "", None
        for end in range(place, min(place + LONGEST_PHRASE, len(words)) if keys[place] else place):
            if words[end].kind != PartKind.TEXT or (end > place and words[end].gap):
                break
            key += keys[end]
            if keys[end] and (meaning := _label(key, words, place, end) or vocabulary.meaning(key)):
                found, last = meaning, end
        if not found and first.gap and len(keys[place]) >= LONG_WORD:
            # It is found now, or “Champoin Hans” would be joined into one name.
            meaning = vocabulary.meaning_if_misspelt(keys[place])
            found = meaning if meaning and meaning.units else None
        part = replace(first, kind=found.kind if found else first.kind, end=words[last].end, meaning=found)
        if found and found.kind == PartKind.NUMBER:
            part.number = int(found.name)
        yield part
        place = last + 1


def _label(key: str, words: Parts, start: int, end: int) -> Meaning | None:
    # “Weapon notes” and the like are all headings of notes.
    is_of_notes = key.endswith("note") and end > start and key not in LABELS
    label = LABELS.get("note" if is_of_notes else key)
    if label is None:
        return None
    after = words[end + 1] if end + 1 < len(words) else None
    stands_alone = words[start].gap and (after is None or after.gap or after.kind != PartKind.TEXT)
    has_colon = (after and ":" in after.gap) or re.match(r"(/\w+)?:", words[end].line[words[end].end :])
    is_label = (has_colon and words[start].gap) or key in ("named", "called")
    if is_label or (stands_alone and (not start or label in ("hired", "group", "henchmen", "remark"))):
        return Meaning(PartKind.LABEL, label)
    return None


def _with_unknown_words_joined(parts: Parts, vocabulary: Vocabulary) -> list[LinePart]:
    """A Punisher Whip is no whip, and a Totem Warrior no warrior of another list: each stays whole, as written."""
    joined: list[LinePart] = []
    for part in parts:
        last = joined[-1] if joined and not part.gap else None
        # As Hans does in “Captain Hans sword”.
        names_a_unit = len(joined) > 1 and joined[-2].units and last and not last.gap and part.kind == PartKind.ITEM
        if last and _can_join(last, part, vocabulary) and not names_a_unit:
            last.kind, last.end, last.meaning = PartKind.TEXT, part.end, None
        else:
            joined.append(part)
    for part in joined:
        if part.kind == PartKind.TEXT and (meaning := vocabulary.meaning_if_misspelt(name_key(part.text))):
            part.kind, part.meaning = meaning.kind, meaning
    # Only in “Hans (Young)” is such a word surely no name.
    is_pair = [part.kind for part in joined[:2]] == [PartKind.TEXT] * 2 and joined[1].gap == "("
    if is_pair and (meaning := vocabulary.meaning_if_abbreviated(name_key(joined[1].text))):
        joined[1].kind, joined[1].meaning = meaning.kind, meaning
    return joined


def _can_join(first: LinePart, second: LinePart, vocabulary: Vocabulary) -> bool:
    kinds = {first.kind, second.kind}
    if first.kind == PartKind.TEXT and not name_key(first.text) and second.kind != PartKind.TEXT:
        return False
    if first.kind == PartKind.NUMBER:
        # “One-Ear Otto” is a name.
        return second.kind == PartKind.TEXT and first.meaning is not None and first.line[first.end] == "-"
    if second.kind == PartKind.NUMBER:
        # “Cold One” is a name too.
        return first.kind == PartKind.TEXT and second.number == 1 and second.meaning is not None
    if first.units and second.kind == PartKind.TEXT and vocabulary.is_like_gear(second.text):
        return True
    if vocabulary.warband and (first.units or second.units):
        return False
    is_unknown = PartKind.TEXT in kinds or (PartKind.UNIT in kinds and PartKind.ITEM not in kinds)
    return is_unknown and kinds <= {PartKind.TEXT, PartKind.UNIT, *ITEM_OR_RULE}


def _without_fillers(parts: Parts) -> Iterator[LinePart]:
    gap = ""
    for part in parts:
        if part.kind == PartKind.JOINER:
            gap = "&" if word_key(part) == "&" else "with"
        elif part.kind == PartKind.FILLER or (part.kind == PartKind.TEXT and not name_key(part.text)):
            gap = gap or part.gap
        else:
            part.gap = gap if gap in ("&", "with") and ";" not in part.gap else gap + part.gap
            gap = ""
            yield part


def _with_remarks_whole(parts: Parts) -> Iterator[LinePart]:
    """In “Leader: all near the Captain may use his Ld”, no Captain is listed."""
    starts = [place for place, part in enumerate(parts) if not place or part.gap not in ("", "with", '"')]
    for start, end in pairwise([*starts, len(parts)]):
        clause = parts[start:end]
        # But “3 Marksmen with bows but no swords” are.
        is_counted = [part.kind for part in clause[:2]] == [PartKind.NUMBER, PartKind.UNIT]
        is_listed = is_counted and any(part.gap == "with" for part in clause[2:3])
        if start and any(map(is_remark, clause[1:])) and not is_listed:
            yield replace(clause[0], kind=PartKind.TEXT, end=clause[-1].end, meaning=None)
        else:
            yield from clause


def _with_counts(parts: Parts) -> list[LinePart]:
    kept: list[LinePart] = []
    for place, part in enumerate(parts):
        before = kept[-1] if kept and kept[-1].kind in COUNTABLE and kept[-1].count is None else None
        after = parts[place + 1] if place + 1 < len(parts) and parts[place + 1].kind in COUNTABLE else None
        if part.kind not in (PartKind.NUMBER, PartKind.TIMES):
            kept.append(part)
        elif after and _counts_next(part, after, is_first=not kept):
            after.count, after.gap = part.number, part.gap
        elif before and before.kind == PartKind.ITEM and before.in_brackets and not part.in_brackets:
            # In “Zealot (spear, shield) x2”, it counts the Zealots.
            kept.append(part)
        elif before and (part.kind == PartKind.TIMES or part.meaning) and not part.follows_separator:
            before.count = part.number
        else:
            kept.append(part)
    return kept


def _counts_next(number: LinePart, after: LinePart, *, is_first: bool) -> bool:
    if after.gap and not (is_first and after.kind == PartKind.UNIT and not after.follows_separator):
        return False
    if number.kind == PartKind.TIMES:
        return bool(is_first or number.follows_separator or re.match(r"\d", number.text))
    if after.is_plural or number.meaning:
        return number.number <= LARGEST_COUNT
    # In “Sword 10 Axe 5” and “15 Youngblood”, it is a price.
    largest = 4 if after.kind == PartKind.ITEM else 12
    is_price = number.number > largest or any(unit.cost == number.number for unit in after.units)
    # Verminkin may be one or several.
    may_be_plural = any(unit.plural == unit.name for unit in after.units)
    return not is_price and bool(number.gap or number.number <= 2 or may_be_plural)
