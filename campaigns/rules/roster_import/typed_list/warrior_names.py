"""A warrior's name, which may be before his unit, or on the line above or below it."""

from campaigns.rules.roster_import.typed_list.line_parts import (
    LinePart,
    Parts,
    label_of,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.prose import is_name
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind


def read_name_from_above(team: TypedTeam, warrior: TypedWarrior, above: LinePart | None) -> None:
    if above:
        warrior.set_name(above.text)
        warrior.mark_used(above)
        warrior.name_above, warrior.count = above, warrior.count or above.count
        return
    # A name with XP beside it, or with a unit in it, was at first taken for a warrior.
    last = team.warriors[-2] if len(team.warriors) > 1 and team.warriors[-1] is warrior else None
    if (
        not last
        or not last.has_nothing_listed
        or last.count
        or last.name_above
        or warrior.line.number - last.line.number > 2
    ):
        return
    is_usual = any(each.name_above for each in team.warriors[-3:-2])
    is_adjacent = not warrior.line.starts_block
    if last.unit:
        is_same = last.unit is warrior.unit and (last.unit.leader or last.unit_part.is_plural)
        # A form gives the nameless their unit for a name: “Group 1 - Zombie” above “Zombie”.
        is_nameless = last.section == "hired" or last.line.text.startswith("Group")
        is_short = is_nameless and last.unit is warrior.unit and not warrior.line.text.startswith("Group")
        is_name = is_adjacent and (is_same or is_usual if last.phrase else is_short)
    else:
        is_name = not last.name and (is_usual or (is_adjacent and not last.is_priced))
    if is_name and last.line is not warrior.line:
        warrior.set_name(last.phrase or last.unit_part.text)
        warrior.mark_used(*last.parts)
        warrior.name_above, warrior.xp = last.unit_part, last.xp if warrior.xp is None else warrior.xp
        team.warriors.remove(last)


def read_lone_name(team: TypedTeam, line: TypedLine, parts: Parts) -> bool:
    """A line with only a name on it is the team's, or that of the warrior above or below it."""
    words = [part for part in parts if part.kind not in (PartKind.NUMBER, PartKind.PRICE)]
    if not words or words[0] is not parts[0] or words[0].count or not all(map(is_name, words)):
        return False
    if any(":" in part.gap for part in parts):
        return False
    if team.current and is_name_below(team, line, parts):
        team.current.set_name(parts[0].text)
        team.current.mark_used(parts[0])
        team.notes.append(f"“{parts[0].text}” was taken for the name of the {team.current.kind} above it.")
        return True
    if team.current and team.current is not team.group:
        is_like_gear = line.layout in team.gear_layouts and not line.starts_block
        precedes_unit = team.names_come_above and any(part.kind == PartKind.UNIT for part in team.next_line[:1])
        if line.layout.is_under(team.layout) or ((team.label or is_like_gear) and not precedes_unit):
            return False
        team.label = ""
        if not (line.starts_block or team.names_come_above or line.layout != team.layout):
            return True
    words[0].end = words[-1].end
    for part in words[1:]:
        part.is_used = True
    if (
        team.next_line
        and team.next_line[0].kind not in (PartKind.UNIT, PartKind.TEXT)
        and label_of(team.next_line) != "kind"
    ):
        team.offer_as_title(words[0])
    team.possible_name = None if words[0].is_used else words[0]
    return True


def read_labelled_name(team: TypedTeam, line: TypedLine, rest: Parts, above: LinePart | None) -> Parts:
    size = next((place for place, part in enumerate(rest) if place and part.gap), len(rest))
    rest[0].end, rest[0].kind = rest[size - 1].end, PartKind.TEXT
    for part in rest[1:size]:
        part.is_used = True
    if team.current and not (team.current.name or line.starts_block):
        team.current.set_name(rest[0].text)
        team.current.mark_used(rest[0])
        return rest[size:]
    team.offer_as_title(above)
    if label_of(team.next_line) != "kind" and not any(part.kind == PartKind.UNIT for part in team.next_line):
        team.offer_as_title(rest[0])
    team.possible_name = None if rest[0].is_used else rest[0]
    return ()


def is_name_below(team: TypedTeam, line: TypedLine, parts: Parts) -> bool:
    warrior = team.current
    is_alone = (
        len(parts) == 1
        and len(parts[0].text.split()) <= 5
        and not (parts[0].count or parts[0].text.islower() or team.vocabulary.is_like_gear(parts[0].text))
    )
    if not (warrior and warrior.unit and warrior.has_nothing_listed and is_alone) or warrior.name or team.label:
        return False
    is_next = line.number == warrior.line.number + 1 and not line.layout.bullet
    return is_next and (team.ends_block or not any(part.units for part in team.next_line))
