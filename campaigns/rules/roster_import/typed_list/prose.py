"""Telling a sentence from a name, and a line of a story from a line of a list."""

from collections.abc import Iterator

from campaigns.rules.roster_import.typed_list.line_parts import ITEM_OR_RULE, LinePart, Parts
from campaigns.rules.roster_import.typed_list.vocabulary import SENTENCE_WORDS, PartKind
from campaigns.rules.user_text import NAME_LENGTH

MOST_WORDS_IN_A_NAME = 7
PARTICLES = frozenset(["the", "of", "a", "von", "van", "der", "de", "da", "le", "la", "el", "al"])


def is_sentence(text: str) -> bool:
    words = text.replace("’", "'").split()
    # A capital marks such a word as part of a name, unless it comes first: “Born To Die”.
    telling = [words[0].casefold(), *words[1:]] if words else []
    small = [word for word in words if word.islower() and word not in PARTICLES]
    is_long = len(words) > MOST_WORDS_IN_A_NAME or len(text) > NAME_LENGTH or len(small) > (3 if text.islower() else 1)
    return is_long or not SENTENCE_WORDS.isdisjoint(telling)


def is_remark(part: LinePart) -> bool:
    return part.kind == PartKind.TEXT and is_sentence(part.text)


def is_name(part: LinePart) -> bool:
    return part.kind == PartKind.QUOTED or (part.kind == PartKind.TEXT and not is_sentence(part.text))


def is_prose(parts: Parts) -> bool:
    """Whether most of the line is sentences. It is not if it opens as a warrior's would, and runs on into a remark."""
    # What is in brackets after a name only describes it.
    is_described = len(parts) > 1 and parts[1].in_brackets and is_name(parts[0]) and not parts[0].in_brackets
    parts = [part for part in parts if not (is_described and part.in_brackets and part.kind == PartKind.TEXT)]
    stray = sum(len(part.text.split()) for part in parts if is_remark(part))
    for place, part in enumerate(parts[:2]):
        # His name may come between, as in “Captain Hans: the same as before”.
        rest = parts[place + 1 :]
        rest = rest[1:] if rest[1:] and is_name(rest[0]) and not rest[0].gap and rest[0].text.istitle() else rest
        is_set_off = part.gap and (not rest or rest[0].gap not in ("", ",", "with", "&", "."))
        if is_remark(part):
            break
        if part.kind in (PartKind.UNIT, PartKind.LABEL) and is_set_off:
            return False
    known = sum(part.kind not in (PartKind.TEXT, PartKind.NUMBER, PartKind.QUOTED) for part in parts)
    small = sum(word.islower() for part in parts if is_name(part) for word in part.text.split())
    return stray > 2 * known or (small >= known > 0 and parts[0].line.endswith((".", "!", "?")))


def gear_and_rules_in_prose(parts: Parts) -> Iterator[LinePart]:
    """Those that are set off from the sentences, as in “Lucky charm: ignores the first hit; Sword”."""
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        if part.kind in ITEM_OR_RULE and part.follows_any_of(";|") and (not after or after.follows_any_of(";|:-–—")):
            yield part
