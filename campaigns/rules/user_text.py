"""Names and other short text that people type: how long a name can be, and what is removed from them."""

import re
import unicodedata

NAME_LENGTH = 60
# Control characters, and the direction overrides that would let a name reorder the sentence around it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
# Putting a run of accents in order takes time by the square of its length, so a long one is done in pieces.
_RUN_OF_MARKS = re.compile(r"([^\w\x00-\x7f]{30})")


def clean_text(text: str) -> str:
    composed = "".join(unicodedata.normalize("NFC", piece) for piece in _RUN_OF_MARKS.split(text))
    return " ".join(_UNPRINTABLE.sub(" ", composed).split())
