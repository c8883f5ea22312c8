"""Cutting a typed line into words and figures: XP, prices, profiles, gold and the like."""

import re
from collections.abc import Iterator

from campaigns.rules.roster_import.typed_list.line_parts import LinePart
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind
from campaigns.rules.schema import STATS

FULL_NAMES = "move(?:ment)?|weapon skill|ballistic skill|str(?:ength)?|toughness|wounds?|init(?:iative)?|att(?:acks?)?"
STAT = rf"(?:ws|bs|ld|leadership|{FULL_NAMES}|[mstwia])"
STAT_OF = {"we": "WS", "ba": "BS", "le": "Ld"} | {stat.casefold(): stat for stat in STATS}
# Of 4(5) or 1/2, the second figure is with a weapon or a skill.
VALUE = r"(?:\d?d6|\d\d?(?!\d))[\"”″]?(?: ?\(\d\d?\))?"
BARE_VALUE = rf"(?:{VALUE}(?:/\d(?=[ |]))?|[-–](?= |\|))"
SAVE = r"(?:[ ,|/]{1,3}(?:sv|save)[ :]{0,2}(?:\+?\d\+?|-))?"
COIN = r"(?:gold crowns?|gold|crowns?|gcs?|gk|g|warp tokens?|wt|pts?|points?)\b"
SUM = r"(?:\d{1,3}(?:[,.]\d{3})+|\d{1,9})(?!\d)"
BETWEEN = r"[ :=|–-]{0,5}"
LEFT = r"(?:left(?: ?over)?|remaining|unspent|spare|saved|in hand|in (?:the )?(?:bank|treasury|stash))"
TREASURY = r"treasury|treasure(?: chest)?|war ?chest|bank|coffers|cash|💰"
PURSE = rf"(?:{TREASURY}|leaves|leaving|{LEFT}(?: {COIN})?|(?:gold|gc) {LEFT})"
XP = r"(?:xp|exp|experience)(?: points)?(?![a-z])\.?"
SHARD = r"(?:(?:w[yi]e?rd|weird|warp) ?stones?(?: shards?)?|shards?(?: of wyrdstone)?)\b"
CLUB = "(?:club|mace|hammer|staff)"
PATTERNS = {
    "headings": r"(?:model )?" + "[ |,/]+".join(STATS) + r"\b(?:[ |,/]+(?:sv|save|ref)\b)?",
    # The price lists' “club, mace or hammer” is one weapon.
    "alternatives": rf"(?:{CLUB}, ){{0,2}}{CLUB} or(?= {CLUB})",
    # A list builder gives each warrior's share of the rating, and the warband's grade.
    "ratings": r"\d+ warband rating(?=, \d)|(?<=\()[12][abc](?=\))",
    "profile": rf"(?:{STAT}[ :=]{{0,2}}{VALUE}[ ,;|/]{{0,3}}){{2,8}}{STAT}[ :=]{{0,2}}{VALUE}{SAVE}",
    "bare_profile": rf"{VALUE}(?:[ ,|/-]{{1,3}}{BARE_VALUE}){{8,11}}\+?",
    "advance": rf"[+-]\d ?{STAT}(?![\w/])|{STAT} ?[+-]\d\b(?! ?[a-z])",
    "stat": rf"(?-i:WS|BS|L[dD]|[MSTWIA])(?:: ?)?{VALUE}(?!\w)",
    "xp": (
        rf"\d{{1,4}}(?:x | ?){XP}(?! ?[:=] ?\d+ ?(?:$|[,;|)]))"
        rf"|(?:total |starting |group )?{XP}[ :=|(]{{0,3}}x?\d{{1,4}}\b"
    ),
    "gold": rf"(?:{PURSE}|gold crowns|gold|gc|crowns){BETWEEN}(?:\(x)?{SUM}(?: ?{COIN})?|{SUM} ?(?:{COIN} )?{LEFT}",
    "shards": rf"{SHARD}{BETWEEN}x?\d{{1,3}}\b|\d{{1,3}} ?x? ?{SHARD}(?: {LEFT})?",
    "rating": rf"(?:(?:warband |team )?rating|wbr|wr){BETWEEN}\d{{1,5}}\b",
    "price": (
        rf"(?:\d\d? ?[x×] ?)?{SUM}(?: |\|(?=gc$))?(?:{COIN}|rating\b)"
        rf"|\d\d? ?[x×] ?\d+\b(?! ?-?h)|(?:cost|price|@){BETWEEN}\d+(?: ?{COIN})?"
    ),
    "misses": r"miss(?:es|ing)? (?:the )?(?:next ?)?\d? ?(?:game|match|battle)e?s?",
    "ordinal": r"(?:#|no\. ?)\d{1,3}\b",
    "quoted": r"[\"“„][^\"“”„,]{1,60}[\"”“]",
    "hands": r"2[ -]?(?:handed|hander|hand(?! weapons)|hw|h)\b|\d(?:st|nd|rd|th)\b",
    "groups": r"\d groups of \d\b",
    "times": r"\d{1,3} ?(?:[x×](?!bow)|x(?=xbow))(?!\d)|(?:[x×]|(?:number|qty|quantity|count) ?[:=]) ?\d{1,3}\b",
    "number": r"\d+(?: (?:men|models?|minis|figs)\b(?![ -]at\b))?",
    "word": r"['‘’]?[^\W\d_](?:[^\W_]|['’](?=\w)|[\u0300-\u036f])*?(?=x\d|[^\w'’\u0300-\u036f]|['’](?!\w)|$)|&",
}
FIGURE_OR_WORD = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in PATTERNS.items()), re.IGNORECASE)
# Any other pattern has the kind of its own name.
KINDS = {
    "headings": PartKind.FILLER,
    "alternatives": PartKind.FILLER,
    "ratings": PartKind.FILLER,
    "ordinal": PartKind.FILLER,
    "bare_profile": PartKind.PROFILE,
    "stat": PartKind.PROFILE,
    "misses": PartKind.RULE,
    "groups": PartKind.TIMES,
    "hands": PartKind.TEXT,
    "word": PartKind.TEXT,
}


def words_and_figures(line: str) -> Iterator[LinePart]:
    end = depth = 0
    for found in FIGURE_OR_WORD.finditer(line):
        gap, pattern = line[end : found.start()], str(found.lastgroup)
        depth = max(0, depth + sum(map(gap.count, "([{")) - sum(map(gap.count, ")]}")))
        if not end:
            gap = "|"
        gap = "" if gap == "-" else gap.replace(" ", "")
        end, kind = found.end(), KINDS.get(pattern) or PartKind[pattern.upper()]
        part = LinePart(kind, line, found.start(), end, gap, bool(depth))
        if pattern == "bare_profile":
            _read_bare_profile(part)
        elif pattern == "groups":
            part.number = int(found[0][0]) * int(found[0][-1])
        elif kind in (PartKind.PROFILE, PartKind.ADVANCE):
            part.stats = _labelled_figures(found[0], is_advance=kind == PartKind.ADVANCE)
        elif kind != PartKind.TEXT and (digits := re.search(SUM, found[0])):
            part.number = int(re.sub(r"\D", "", digits[0]))
        yield part


def _figure(text: str) -> int | str:
    figure = re.match(r"(?i)\d?d6|\d+", text)
    if not figure:
        return 0
    return int(figure[0]) if figure[0].isdecimal() else figure[0].upper()


def _stat(word: str) -> str:
    return STAT_OF.get(word[:2].casefold()) or word[0].upper()


def _labelled_figures(text: str, *, is_advance: bool) -> dict[str, int | str]:
    if is_advance:
        return {_stat(text.strip("+- 0123456789")): int(re.findall(r"[+-]\d", text)[0])}
    pairs = re.findall(rf"(?i)(?<![a-z])({STAT})[ :=]{{0,2}}({VALUE})", text)
    return {_stat(stat): _figure(value) for stat, value in pairs}


def _read_bare_profile(part: LinePart) -> None:
    """Finds the nine figures that could be a profile, since a count may come before them, and a save or cost after."""
    # In a profile that is parted by spaces, 1/2 is one figure.
    text = part.text if re.search(r"[ |]", part.text) else part.text.replace("/", " ")
    values = re.findall(rf"(?i){VALUE}(?:/\d(?=[ |]))?|(?<=[ |])-(?=[ |])", text.replace("–", "-") + " ")
    if len(dashless := [each for each in values if each != "-"]) >= len(STATS):
        values = dashless
    figures = [_figure(each) for each in values]
    for start in range(len(figures) - len(STATS) + 1):
        profile = dict(zip(STATS, figures[start:], strict=False))
        numbers = {stat: figure for stat, figure in profile.items() if isinstance(figure, int)}
        if max(numbers.values(), default=99) <= 10 and numbers.get("W", 0) <= 5 and numbers.get("Ld", 0) > 3:
            part.stats = profile
            part.count = figures[0] if start == 1 and isinstance(figures[0], int) and figures[0] < 10 else None
            return
    part.kind = PartKind.TEXT
