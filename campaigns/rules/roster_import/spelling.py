"""Comparing names, whatever their spelling, case or plural."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import TypeVar

from campaigns.rules.toml_files import read_toml

T = TypeVar("T")
LEAST_SIMILARITY, LONGEST_NAME = 0.88, 120
_NAMES = read_toml(Path(__file__).with_name("spelling.toml"))
SPELLINGS: dict[str, str] = _NAMES["spellings"]
ALSO_CALLED: dict[str, str] = _NAMES["also_called"]
FILLERS: list[str] = _NAMES["fillers"]
VAGUE: list[str] = _NAMES["vague"]


@lru_cache(maxsize=4096)
def normalised_words(name: str) -> tuple[str, ...]:
    """The name's words, without capitals, accents, punctuation or plurals."""
    # One sign can stand for several words.
    letters = unicodedata.normalize("NFKD", name[:LONGEST_NAME].casefold())[:LONGEST_NAME]
    bare = "".join(filterfalse(unicodedata.combining, letters)).replace("'", "").replace("’", "")
    return tuple(_singular(word) for word in re.findall(r"[^\W_]+", bare) if word not in FILLERS)


def _singular(word: str) -> str:
    if word.endswith("ies"):
        word = f"{word[:-3]}y"
    elif word.endswith("men"):
        word = f"{word[:-3]}man"
    elif len(word) > 2 and word[-1] == "s" != word[-2]:
        word = word[:-1]
    return SPELLINGS.get(word, word)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return "".join(normalised_words(name))


def official_name_key(name: str) -> str:
    """The key of the rules' own name for it: that of “Throwing knives”, for “throwing stars”."""
    key = name_key(name)
    for pattern, meant in ALSO_CALLED.items():
        key = re.sub(f"^(gromril|ithilmar|)(?:{pattern})$", rf"\g<1>{meant}", key)
    return key


def exact_match(name: str, known: Iterable[tuple[str, T]]) -> T | None:
    """The entry with this name, in any spacing or word order: “Old battlewound”, “Mercenaries of Middenheim”."""
    key, words = name_key(name), set(normalised_words(name))
    matches = (it for each, it in known if key and (name_key(each) == key or set(normalised_words(each)) == words))
    return next(matches, None)


def loose_matches(name: str, known: Iterable[tuple[str, T]], *, may_be_short: bool = True) -> list[T]:
    """The entries of which the name is a synonym or a misspelling, or failing that, an abbreviation."""
    known, words, key = list(known), set(normalised_words(name)), official_name_key(name)
    close = get_close_matches(key, [name_key(each) for each, _ in known], 1, LEAST_SIMILARITY)
    found = [it for each, it in known if name_key(each) in close]
    may_be_short = may_be_short and key not in VAGUE
    found = found or [it for each, it in known if may_be_short and words and words < set(normalised_words(each))]
    return [it for place, it in enumerate(found) if it not in found[:place]]
