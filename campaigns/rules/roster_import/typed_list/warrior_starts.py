"""Telling whether a typed line starts a warrior and which of its words name his unit, and starting him."""

from campaigns.rules.roster_import.typed_list.line_parts import (
    ITEM_OR_RULE,
    UNKNOWN_WORDS,
    LinePart,
    Parts,
    has_gear_xp_or_profile,
    has_warrior_price,
    is_surely_a_unit,
    label_of,
    opens_list_of_rules,
    typed_text,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.prose import is_name, is_remark
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.vocabulary import LABELS, LIST_LABELS, PartKind, phrase_key
from campaigns.rules.roster_import.typed_list.warrior_details import read_details
from campaigns.rules.roster_import.typed_list.warrior_names import (
    is_name_below,
    read_name_from_above,
)


def index_of_unit(team: TypedTeam, line: TypedLine, parts: Parts) -> int | None:
    """The index of the part that names a known unit, if the line starts a warrior of one."""
    for place, part in enumerate(parts):
        before, after = parts[:place], parts[place + 1 : place + 2]
        if part.kind == PartKind.LABEL and part.name in (*LIST_LABELS, "remark"):
            return None
        # It may only begin a sentence, or a heading such as “Slayer Skills”.
        runs_on = any(is_remark(x) or LABELS.get(phrase_key(x.text)) in LIST_LABELS for x in after if not x.gap)
        if part.kind != PartKind.UNIT or runs_on:
            continue
        if (
            part.meaning
            and part.meaning.other_meaning
            and not part.count
            and _is_an_item_or_rule(team, line, parts, place)
        ):
            continue
        # As in “Hatred (Vampires)” and “killed by a Vampire”.
        follows_rule = len(before) == 1 and before[0].kind in (PartKind.RULE, PartKind.INJURY)
        if follows_rule and team.current and not (part.follows_separator or part.count):
            continue
        # In “Thane with axe, Engineer”, an unlisted unit comes first.
        is_armed = any(each.kind == PartKind.ITEM and each.gap == "with" for each in before[1:2])
        if is_armed and is_name(before[0]) and part.follows_separator:
            return None
        is_mentioned = any(map(is_remark, before[-1:]))
        if not is_mentioned or part.gap == ":" or any(each.kind in (PartKind.UNIT, PartKind.ITEM) for each in after):
            return place
    return None


def _is_an_item_or_rule(team: TypedTeam, line: TypedLine, parts: Parts, place: int) -> bool:
    """Whether a word such as Pit Fighter is here the skill, and not the unit."""
    if (
        not team.current
        or has_gear_xp_or_profile(parts[place + 1 :])
        or (has_warrior_price(parts[place + 1 :]) and not team.label)
    ):
        return bool(team.current and place and parts[0].kind in ITEM_OR_RULE)
    if place:
        return parts[0].kind in ITEM_OR_RULE
    is_among_rules = any(part.kind == PartKind.RULE and not part.in_brackets for part in parts[1:2])
    # “Hunter: he may fire each turn” is no Witch Hunter.
    is_explained = any(map(is_remark, parts[1:2])) and all(len(parts[0].text) < len(x.name) for x in parts[0].units)
    return is_among_rules or is_explained or team.label == "rules" or line.layout.is_under(team.layout)


def index_of_unlisted_unit(
    team: TypedTeam, line: TypedLine, parts: Parts, above: LinePart | None, *, is_labelled: bool
) -> int | None:
    """A name that is on no list starts a warrior if it is laid out as one, and has a count, a price or gear."""
    first, rest = parts[0], parts[1:]
    # A Berserker may be a warrior as well as a skill.
    is_set_out = line.layout == team.layout and (line.starts_block or line.layout.is_bold or line.layout.bullet)
    may_be_a_unit = is_name(first) or (first.kind == PartKind.RULE and (first.count or (is_set_out and rest)))
    if not may_be_a_unit or (team.is_past_warriors and team.section != "games") or (team.label and not is_labelled):
        return None
    if first.kind == PartKind.RULE and not (
        first.count or has_warrior_price(rest) or (":" in rest[0].gap and has_gear_xp_or_profile(rest))
    ):
        return None
    leads_to_gear = bool(rest) and not rest[0].follows_separator and has_gear_xp_or_profile(rest)
    is_gear_below = has_gear_xp_or_profile(team.next_line[:1]) or label_of(team.next_line) in (*LIST_LABELS, "profile")
    is_headed_alike = line.layout.is_heading and any(line.layout == last.line.layout for last in team.warriors[-1:])
    is_gear_below |= is_headed_alike and has_warrior_price(team.next_line[:1])
    is_apart = line.starts_block or bool(above) or leads_to_gear or not team.current
    if not is_labelled:
        if team.current and team.current is not team.group and line.layout.is_under(team.layout):
            if not (team.current.lacks_count and team.current.has_nothing_listed and leads_to_gear):
                return None
        elif line.layout in team.gear_layouts and not (
            is_apart and line.layout in (team.unit_layouts or {line.layout})
        ):
            return None
        if team.vocabulary.is_like_gear(first.text) and not (leads_to_gear or above):
            return None
        if is_name_below(team, line, parts) or (first.text[0].islower() and not line.text.islower()):
            return None
        has_count = any(part.count for part in parts[:2])
        is_under_name = above and team.names_come_above and not line.starts_block
        if not (has_count or has_warrior_price(rest) or has_gear_xp_or_profile(rest) or is_gear_below or is_under_name):
            return None
    # In “Grom - Runesmith”, the second is his unit.
    is_pair = rest and is_name(rest[0]) and not first.count and not team.vocabulary.is_like_gear(rest[0].text)
    if not is_pair or opens_list_of_rules(rest):
        return 0
    return 0 if rest[0].gap in (":", "with", "+", "&") or rest[0].text.islower() else 1


def start_warrior(team: TypedTeam, line: TypedLine, parts: Parts, place: int, above: LinePart | None) -> None:
    before, rest = parts[:place], parts[place + 1 :]
    part = parts[place]
    if not before and _is_row_of_last(team, part, rest):
        team.current = team.warriors[-1]
        team.current.mark_used(part)
        read_details(team, line, rest)
        return
    # In “Beastmen (3 Gors)” and “Captain Hans - Mercenary Captain”, the first unit is only part of a name.
    size = next((at for at, each in enumerate(rest) if each.gap or each.kind == PartKind.UNIT), len(rest))
    second = rest[size] if size < len(rest) and not part.count else None
    # So is a henchman's in “Ivan the Bear, Esaul”.
    is_nickname = before and not part.gap and not any(unit.hero for unit in part.units)
    is_heros = second and is_nickname and not second.count and any(unit.hero for unit in second.units)
    is_beside = second and second.units and second.gap and (is_heros or not second.follows_separator)
    if second and is_beside and (is_surely_a_unit(second) or second.units == part.units or second.count):
        before, part, rest = parts[: place + 1 + size], second, rest[size + 1 :]
    if before and part.follows_separator and all(each.kind in ITEM_OR_RULE for each in before):
        read_details(team, line, before)
        before = []
    if any(map(is_name, before)) and part.gap and rest and _runs_on(part, rest[0]):
        part.kind, part.meaning, part.end = PartKind.TEXT, None, rest[0].end
        rest[0].is_used, rest = True, rest[1:]
    warrior = team.add_warrior(line, part)
    names = [each for each in before if each.kind in (*UNKNOWN_WORDS, *ITEM_OR_RULE, PartKind.UNIT)]
    if names and not any(map(is_remark, names)):
        if len(names) > 1 or names[0].units != part.units or not part.units:
            warrior.set_name(typed_text(names))
        warrior.mark_used(*names)
        warrior.count = warrior.count or names[0].count
        if not part.gap:
            warrior.phrase = typed_text([names[0], part])
    for each in before:
        if each.kind == PartKind.LABEL:
            warrior.mark_used(each)
        elif each not in names:
            warrior.take_figure(each, part if each.kind != PartKind.NUMBER or each.number >= 10 else None)
    read_details(team, line, rest, part)
    if warrior.lacks_count and any(each.gap == "&" for each in names):
        # As in “Hans & Fritz (Marksmen)”.
        warrior.count = sum(each.follows_separator for each in names[1:]) + 1
    if not warrior.name:
        read_name_from_above(team, warrior, above)
    elif above and not team.title and team.warriors[0] is warrior:
        team.title, above.is_used = above.text.strip('"“”'), True


def _is_row_of_last(team: TypedTeam, part: LinePart, rest: Parts) -> bool:
    """Whether the line is the last warrior's row in a table of his own, which names his unit again."""
    is_a_row = [each.kind for each in rest] == [PartKind.PROFILE] and not (part.count or rest[0].count)
    return is_a_row and any(last.unit in part.units and not last.profile for last in team.warriors[-1:])


def _runs_on(part: LinePart, after: LinePart) -> bool:
    """Whether a unit's short name only begins another's: in “Gitz - Squig Herder”, Gitz is no Squig."""
    is_short = bool(part.units) and all(len(part.text) < len(unit.name) and not unit.leader for unit in part.units)
    return is_short and not after.gap and after.kind == PartKind.TEXT and after.text.istitle() and is_name(after)
