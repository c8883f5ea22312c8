"""The lines above the first warrior, which may give the team's name and its warband."""

from campaigns.rules.roster_import.spelling import normalised_words
from campaigns.rules.roster_import.typed_list.line_parts import (
    LinePart,
    Parts,
    has_gear_xp_or_profile,
    has_warrior_price,
    typed_text,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.prose import is_sentence
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.vocabulary import TITLE_WORDS, PartKind
from campaigns.rules.roster_import.typed_list.warband_guess import is_name_of_warband


def read_title(team: TypedTeam, line: TypedLine, parts: Parts, above: LinePart | None, label: str = "") -> bool:
    """Reads a line above the first warrior, such as “Gutter Kings (Skaven)”, for the team's name and its warband."""
    if has_gear_xp_or_profile(parts) or any(part.count for part in parts):
        return False
    runs: list[list[LinePart]] = []
    for part in parts:
        if part.kind not in (PartKind.NUMBER, PartKind.PRICE, PartKind.LABEL):
            if not runs or part.gap not in ("", "&", "with"):
                runs.append([])
            runs[-1].append(part)
    named = [
        run for run in runs if team.vocabulary.warband and is_name_of_warband(team.vocabulary.warband, typed_text(run))
    ]
    # “Witch Hunters” is a title, where “Witch Hunter” is a man.
    named = [run for run in named if not (len(run) == 1 and run[0].units) or run[0].is_plural or label == "warband"]
    named = [run for run in named if len(run) > 1 or not team.section or label]
    if has_warrior_price(parts) or (team.names_its_warband and len(runs) > 1):
        named = []
    units = [unit for part in parts for unit in part.units[:1]]
    is_a_warrior = any(unit.leader for unit in units) or any(len(run) == 1 and run[0].units for run in runs)
    is_apart = team.ends_block or line.layout.is_heading or not team.next_line
    is_title = not (
        team.title
        or team.section
        or is_a_warrior
        or has_warrior_price(parts)
        or has_gear_xp_or_profile(team.next_line[:1])
    )
    if not named and (label == "kind" or (not label and any(":" in part.gap for part in parts))):
        return False
    if not (named or label or (is_title and is_apart and (units or len(runs) > 1 or line.layout.is_heading))):
        return False
    team.offer_as_title(above)
    team.names_its_warband |= bool(named)
    others = [run for run in runs if run not in named and not is_sentence(typed_text(run))]
    others = [run for run in others if not TITLE_WORDS.issuperset(normalised_words(typed_text(run)))]
    if others and not team.title and not (label == "warband" and not team.vocabulary.warband and len(others) == 1):
        team.title = typed_text(others[0]).strip('"“”')
        named.append(others.pop(0))
    if others and not team.vocabulary.warband and not team.written_warband:
        team.written_warband = typed_text(others[0])
        named.append(others[0])
    for part in (part for run in named for part in run):
        part.is_used, part.meaning = True, None
    return True
