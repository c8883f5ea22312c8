"""A warrior's name, which may be before his unit, or on the line above or below it."""

from campaigns.rules.roster_import.typed_list.line_parts import LinePart, Parts
from campaigns.rules.roster_import.typed_list.phrases import (
    THINGS,
    WORDS,
    is_name,
    is_remark,
    is_surely_a_unit,
    label_of,
    span,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind
from campaigns.rules.roster_import.typed_list.warrior_details import take_details
from campaigns.rules.roster_import.typed_list.warrior_starts import is_name_below


def start_line(team: TypedTeam, line: TypedLine, parts: Parts, place: int, above: LinePart | None) -> None:
    before, rest = parts[:place], parts[place + 1 :]
    part = parts[place]
    if not before and _is_row_of_last(team, part, rest):
        team.current = team.warriors[-1]
        team.current.use(part)
        take_details(team, line, rest)
        return
    # In “Beastmen (3 Gors)” and “Captain Hans - Mercenary Captain”, the first unit is only part of a name.
    size = next((at for at, each in enumerate(rest) if each.gap or each.kind == PartKind.UNIT), len(rest))
    second = rest[size] if size < len(rest) and not part.count else None
    # So is a henchman's in “Ivan the Bear, Esaul”.
    is_nickname = before and not part.gap and not any(unit.hero for unit in part.units)
    is_heros = second and is_nickname and not second.count and any(unit.hero for unit in second.units)
    is_beside = second and second.units and second.gap and (is_heros or not second.follows_comma)
    if second and is_beside and (is_surely_a_unit(second) or second.units == part.units or second.count):
        before, part, rest = parts[: place + 1 + size], second, rest[size + 1 :]
    if before and part.follows_comma and all(each.kind in THINGS for each in before):
        take_details(team, line, before)
        before = []
    if any(map(is_name, before)) and part.gap and rest and _runs_on(part, rest[0]):
        part.kind, part.meaning, part.end = PartKind.TEXT, None, rest[0].end
        rest[0].is_used, rest = True, rest[1:]
    warrior = team.start(line, part)
    names = [each for each in before if each.kind in (*WORDS, *THINGS, PartKind.UNIT)]
    if names and not any(map(is_remark, names)):
        if len(names) > 1 or names[0].units != part.units or not part.units:
            warrior.call(span(names))
        warrior.use(*names)
        warrior.count = warrior.count or names[0].count
        if not part.gap:
            warrior.phrase = span([names[0], part])
    for each in before:
        if each.kind == PartKind.LABEL:
            warrior.use(each)
        elif each not in names:
            warrior.take_figure(each, part if each.kind != PartKind.NUMBER or each.number >= 10 else None)
    take_details(team, line, rest, part)
    if warrior.lacks_count and any(each.gap == "&" for each in names):
        # As in “Hans & Fritz (Marksmen)”.
        warrior.count = sum(each.follows_comma for each in names[1:]) + 1
    if not warrior.name:
        _name_from_above(team, warrior, above)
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


def _name_from_above(team: TypedTeam, warrior: TypedWarrior, above: LinePart | None) -> None:
    if above:
        warrior.call(above.text)
        warrior.use(above)
        warrior.named_by, warrior.count = above, warrior.count or above.count
        return
    # A name with XP beside it, or with a unit in it, was at first taken for a warrior.
    last = team.warriors[-2] if len(team.warriors) > 1 and team.warriors[-1] is warrior else None
    if not last or not last.is_bare or last.count or last.named_by or warrior.line.number - last.line.number > 2:
        return
    is_usual = any(each.named_by for each in team.warriors[-3:-2])
    is_adjacent = not warrior.line.starts_block
    if last.unit:
        is_same = last.unit is warrior.unit and (last.unit.leader or last.part.is_plural)
        # A form gives the nameless their unit for a name: “Group 1 - Zombie” above “Zombie”.
        is_nameless = last.section == "hired" or last.line.text.startswith("Group")
        is_short = is_nameless and last.unit is warrior.unit and not warrior.line.text.startswith("Group")
        is_name = is_adjacent and (is_same or is_usual if last.phrase else is_short)
    else:
        is_name = not last.name and (is_usual or (is_adjacent and not last.is_priced))
    if is_name and last.line is not warrior.line:
        warrior.call(last.phrase or last.part.text)
        warrior.use(*last.parts)
        warrior.named_by, warrior.xp = last.part, last.xp if warrior.xp is None else warrior.xp
        team.warriors.remove(last)


def take_lone_name(team: TypedTeam, line: TypedLine, parts: Parts) -> bool:
    """A line with only a name on it is the team's, or that of the warrior above or below it."""
    words = [part for part in parts if part.kind not in (PartKind.NUMBER, PartKind.PRICE)]
    if not words or words[0] is not parts[0] or words[0].count or not all(map(is_name, words)):
        return False
    if any(":" in part.gap for part in parts):
        return False
    if team.current and is_name_below(team, line, parts):
        team.current.call(parts[0].text)
        team.current.use(parts[0])
        team.notes.append(f"“{parts[0].text}” was taken for the name of the {team.current.kind} above it.")
        return True
    if team.current and team.current is not team.group:
        is_like_gear = line.layout in team.gear_layouts and not line.starts_block
        precedes_unit = team.names_come_above and any(part.kind == PartKind.UNIT for part in team.following[:1])
        if line.layout.is_under(team.layout) or ((team.label or is_like_gear) and not precedes_unit):
            return False
        team.label = ""
        if not (line.starts_block or team.names_come_above or line.layout != team.layout):
            return True
    words[0].end = words[-1].end
    for part in words[1:]:
        part.is_used = True
    if (
        team.following
        and team.following[0].kind not in (PartKind.UNIT, PartKind.TEXT)
        and label_of(team.following) != "kind"
    ):
        team.offer_as_title(words[0])
    team.above = None if words[0].is_used else words[0]
    return True


def take_labelled_name(team: TypedTeam, line: TypedLine, rest: Parts, above: LinePart | None) -> Parts:
    size = next((place for place, part in enumerate(rest) if place and part.gap), len(rest))
    rest[0].end, rest[0].kind = rest[size - 1].end, PartKind.TEXT
    for part in rest[1:size]:
        part.is_used = True
    if team.current and not (team.current.name or line.starts_block):
        team.current.call(rest[0].text)
        team.current.use(rest[0])
        return rest[size:]
    team.offer_as_title(above)
    if label_of(team.following) != "kind" and not any(part.kind == PartKind.UNIT for part in team.following):
        team.offer_as_title(rest[0])
    team.above = None if rest[0].is_used else rest[0]
    return ()
