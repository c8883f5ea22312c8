"""The one rule: a line that names a unit starts a warrior, and what is named on or under it is his."""

import re

from campaigns.rules.roster_import.spelling import name_key
from campaigns.rules.roster_import.typed_list.line_parts import (
    DEAREST_WARRIOR,
    LinePart,
    Lines,
    Parts,
    has_gear_xp_or_profile,
    is_surely_a_unit,
    label_of,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.prose import gear_and_rules_in_prose, is_name, is_prose
from campaigns.rules.roster_import.typed_list.title import read_title
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import (
    ASIDE_LABELS,
    LIST_LABELS,
    ROLE_LABELS,
    PartKind,
    Vocabulary,
)
from campaigns.rules.roster_import.typed_list.warrior_details import read_details
from campaigns.rules.roster_import.typed_list.warrior_names import read_labelled_name, read_lone_name
from campaigns.rules.roster_import.typed_list.warrior_starts import index_of_unit, index_of_unlisted_unit, start_warrior

TEAM_FIGURES = (PartKind.GOLD, PartKind.SHARDS, PartKind.RATING)


def read_lines(lines: Lines, vocabulary: Vocabulary) -> TypedTeam:
    """Marks each part of a line that it uses, so that the rest can be shown."""
    listed = [(line, () if is_prose(parts) else parts) for line, parts in lines]
    team = TypedTeam(
        vocabulary,
        unit_layouts={line.layout for line, parts in listed if any(map(is_surely_a_unit, parts[:2]))},
        gear_layouts={line.layout for line, parts in listed if parts and parts[0].kind == PartKind.ITEM},
    )
    for place, (line, parts) in enumerate(listed):
        if place + 1 < len(listed):
            below, team.next_line = listed[place + 1]
            team.ends_block = below.starts_block
        else:
            team.next_line, team.ends_block = (), True
        _read_line(team, line, parts)
        if team.current and not parts:
            read_details(team, line, list(gear_and_rules_in_prose(lines[place][1])), may_repeat=True)
    return team


def _read_line(team: TypedTeam, line: TypedLine, parts: Parts) -> None:
    above, team.possible_name = team.possible_name, None
    if line.starts_block:
        team.label = ""
    if not parts:
        _pass_over(team, line)
        return
    parts = _take_team_figures(team, parts)
    if above and [part.kind for part in parts] == [PartKind.TIMES]:
        # A form gives the number between the name and the type.
        above.count, parts[0].is_used = parts[0].number, True
        team.possible_name = above
        return
    parts = _take_size(team, line, parts)
    label = label_of(parts)
    if label:
        parts = _take_label(team, line, parts, above)
    if not parts or (not team.warriors and label in ("", "hero") and read_title(team, line, parts, above)):
        return
    place = None if label in LIST_LABELS else index_of_unit(team, line, parts)
    if team.section == "stash" and (place is None or label):
        _take_stash(team, parts)
        return
    if place is None and label not in LIST_LABELS:
        place = index_of_unlisted_unit(team, line, parts, above, is_labelled=label in ("kind", *ROLE_LABELS))
    if place is not None:
        start_warrior(team, line, parts, place, above)
    elif not read_lone_name(team, line, parts):
        read_details(team, line, parts, may_repeat=label in LIST_LABELS)
    elif line.layout.is_heading and team.possible_name:
        team.current = None
    if label in LIST_LABELS or (label in ROLE_LABELS and place is not None):
        team.label = ""


def _pass_over(team: TypedTeam, line: TypedLine) -> None:
    """What is listed after a story, or under a warrior who is crossed out, is not the last warrior's."""
    is_indented = line.layout.is_under(team.layout)
    if not line.text:
        if line.skipped and not is_indented:
            team.current = team.interrupted = None
        return
    if team.is_past_warriors:
        team.section = "games"
    is_his = is_indented or (team.layout.is_heading and not line.layout.is_heading)
    if line.starts_block and team.current and not team.current.has_nothing_listed and not is_his:
        team.current, team.interrupted = None, team.current


def _take_team_figures(team: TypedTeam, parts: Parts) -> Parts:
    is_a_warriors = any(part.kind == PartKind.UNIT for part in parts) and bool(
        team.warriors or has_gear_xp_or_profile(parts)
    )
    is_a_summary = not is_a_warriors and any(part.kind in (PartKind.SHARDS, PartKind.RATING) for part in parts)
    for part in parts:
        is_plain = bool(re.match(r"(?i)(gold( crowns)?|gc|crowns|rating)\W*x?\d", part.text))
        if is_a_summary and part.kind == PartKind.PRICE and _is_left_over(part):
            part.kind, is_plain = PartKind.GOLD, True
        # “Starting gold: 500” is not what the team has, and nor is a figure on a warrior's line.
        if part.kind in TEAM_FIGURES and is_plain and (is_a_warriors or not part.gap):
            part.kind = PartKind.PRICE
        elif part.kind in TEAM_FIGURES and team.section != "games":
            (team.loose_figures if is_plain else team.figures)[part.kind].append(part)
            if len(team.warriors) > 1 and not is_plain and not is_a_warriors:
                team.is_past_warriors, team.current = True, None
    return [part for part in parts if part.kind not in TEAM_FIGURES]


def _take_size(team: TypedTeam, line: TypedLine, parts: Parts) -> Parts:
    """Reads “3 models” straight under a group's name."""
    group = team.current
    if (
        not group
        or not group.has_nothing_listed
        or group.count
        or line.starts_block
        or (group.unit and group.unit.is_individual)
    ):
        return parts
    for part in parts:
        is_generic = group.unit and len(parts) == 1 and not part.units and name_key(part.text) == "warrior"
        size = part.count if is_generic else part.number
        if size and (is_generic or re.fullmatch(r"(?i)[1-5] models?", part.text)):
            group.count = size
            group.mark_used(part)
            team.notes.append(f"Line {line.number} was read as the size of {group}: {size}.")
            return [each for each in parts if each is not part]
    return parts


def _is_left_over(price: LinePart) -> bool:
    """As in “Rating 142, 31 gc, 2 shards”, where a greater sum would be what the team cost."""
    return price.gap in (",", ";", "|", "/") and price.text[0].isdecimal() and price.number < DEAREST_WARRIOR


def _take_label(team: TypedTeam, line: TypedLine, parts: Parts, above: LinePart | None) -> Parts:
    """Acts on a heading, or on the word before a colon, and returns what is still to be read."""
    label, first, rest = parts[0].name, parts[0], parts[1:]
    has_unit = any(part.kind == PartKind.UNIT for part in rest)
    if label == "remark":
        # What is under a heading of notes is not the last warrior's.
        if line.starts_block and not rest:
            team.current = None
        return ()
    if label in ASIDE_LABELS:
        # “Games: 3” is no heading.
        if team.warriors and not (rest and rest[0].follows_any_of(":/")):
            team.section, team.current = label, None
        return ()
    first.is_used = True
    if label in ("name", "kind") and team.section == "stash":
        team.section = ""
    is_a_figure = all(part.kind in (PartKind.NUMBER, PartKind.PRICE) for part in rest)
    # Under the leader, the word is his rule.
    is_leading = team.current and team.current.unit and team.current.unit.leader
    is_a_rule = name_key(first.text) == "leader" and (is_leading or not is_a_figure)
    if label in LIST_LABELS:
        team.label = label
        if team.interrupted and team.interrupted.section == team.section and not team.is_past_warriors:
            team.current = team.interrupted
        if label == "gear" and (
            team.is_past_warriors
            or not team.warriors
            or (line.layout.is_heading and not team.is_current_line_a_heading)
        ):
            team.section = "stash"
    elif label in (*ROLE_LABELS, "stash") and not is_a_rule:
        team.section, team.label = label, ""
        team.current = team.group = None
        team.is_past_warriors = False
        if label == "henchmen" and not has_unit and rest and rest[0].kind == PartKind.ITEM:
            team.current = team.group = TypedWarrior(line, first)
        return () if is_a_figure and label != "stash" else rest
    elif label == "hero" and team.current and not has_unit:
        first.kind, first.meaning = PartKind.RULE, None
        return parts
    elif label == "group":
        if rest and rest[0].kind == PartKind.NUMBER and not rest[0].gap:
            rest[0].is_used, rest = True, rest[1:]
        team.group = None
        if not any(part.kind == PartKind.UNIT or part.count for part in rest[:1]) and not has_unit:
            team.current = team.group = TypedWarrior(line, first)
    elif label == "name" and rest and not has_unit:
        return read_labelled_name(team, line, rest, above)
    elif label in ("title", "warband", "kind") and not team.warriors and read_title(team, line, rest, above, label):
        return ()
    team.possible_name = above if label == "kind" and not rest else None
    return rest


def _take_stash(team: TypedTeam, parts: Parts) -> None:
    for place, part in enumerate(parts):
        is_priced_item = place and not part.follows_separator
        if part.kind == PartKind.PRICE and not is_priced_item:
            team.figures[PartKind.GOLD].append(part)
        elif part.kind == PartKind.ITEM or (is_name(part) and team.vocabulary.is_like_gear(part.text)):
            team.stash.append(part)
            part.is_used = True
        elif part.kind in (PartKind.PRICE, PartKind.NUMBER):
            part.is_used = bool(is_priced_item)
