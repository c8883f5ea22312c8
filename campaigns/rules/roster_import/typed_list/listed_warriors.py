"""Finding the one list among the warriors that a text names, which may also tell stories, or be no roster at all."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.typed_list.line_parts import Lines
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import ASIDE_LABELS, PartKind

# This many unused words between two warriors mean that they are not in the same list.
PARAGRAPH = 25
NO_ROSTER = (
    "That does not look like a roster: no line names a warrior, and there is no row of headings. "
    "Give each warrior a line, such as “3 Zealots: spear, shield”, or give a table a Type and a Name column. "
    "From a longer text, paste only the list."
)


def warriors_in_roster(team: TypedTeam, lines: Lines, *, is_a_rereading: bool) -> list[TypedWarrior]:
    """`is_a_rereading` says that the text has passed for a roster before, and is now read as another warband."""
    stray = [
        sum(len(part.text.split()) for part in parts if part.kind == PartKind.TEXT and not part.is_used)
        for _, parts in lines
    ]
    stray_before = dict(zip((line.number for line, _ in lines), accumulate(stray, initial=0), strict=False))
    is_mostly_prose = sum(stray) > max(PARAGRAPH, sum(part.is_used for _, parts in lines for part in parts))
    named = _with_groups_joined(list(without_headings(_with_profiles_joined(_without_title(team)))))
    warriors = _without_mentions(named, stray_before) if is_mostly_prose else named
    if not (is_a_rereading or _is_a_roster(warriors, is_mostly_prose=is_mostly_prose)):
        raise Refusal(NO_ROSTER)
    _require_one_list(warriors)
    if not (warriors := _still_in_the_team(warriors, team.notes)):
        raise Refusal(NO_ROSTER)
    return warriors


def _with_profiles_joined(warriors: Sequence[TypedWarrior]) -> list[TypedWarrior]:
    """A table of profiles that starts again from the leader describes those above it, and adds nobody."""
    start = next((place for place, each in enumerate(warriors) if each.profile), 0)
    listed, rows = warriors[:start], warriors[start:]
    leader = next((each for each in listed if each.unit and each.unit.leader), listed[0] if listed else None)
    is_equipped = any(part.line == row.line.text or not row.profile for row in rows for part in row.gear)
    if not leader or not _describes(rows[0], leader) or is_equipped:
        return list(warriors)
    for place, row in enumerate(rows):
        alike = [each for each in listed if _describes(row, each) and not each.profile]
        is_for_all = all(later.kind != row.kind for later in rows[place + 1 :])
        for each in alike if is_for_all else alike[:1]:
            each.profile = row.profile
        for part in row.gear if alike and row.profile else row.parts:
            part.is_used = False
    return list(listed)


def _describes(row: TypedWarrior, warrior: TypedWarrior) -> bool:
    return (row.kind == warrior.kind and row.name in (warrior.name, "")) or str(row) == warrior.name


def _without_title(team: TypedTeam) -> list[TypedWarrior]:
    """Above a leader, an unknown name with only numbers beside it is the team's: “The Sooty Few 12-3”."""
    match team.warriors:
        case [first, second, *_] if (
            second.unit and second.unit.leader and first.has_nothing_listed and first.xp is None
        ):
            if not (first.unit or first.section or first.name):
                first.leave_out()
                if not team.title:
                    team.title, first.unit_part.is_used = first.kind, True
                return team.warriors[1:]
    return team.warriors


def _without_mentions(warriors: Sequence[TypedWarrior], stray_before: dict[int, int]) -> list[TypedWarrior]:
    """Drops those who are only spoken of: above the leader, or in a stretch with nobody who is clearly listed."""
    stretches: list[list[TypedWarrior]] = []
    for warrior in warriors:
        if not stretches or stray_before[warrior.line.number] - stray_before[stretches[-1][-1].line.number] > PARAGRAPH:
            stretches.append([])
        stretches[-1].append(warrior)
    kept = [each for stretch in stretches if any(each.is_clearly_listed for each in stretch) for each in stretch]
    start = next((place for place, each in enumerate(kept) if each.unit and each.unit.leader), 0)
    kept = [each for place, each in enumerate(kept) if place >= start or each.is_clearly_listed]
    for warrior in warriors:
        if warrior not in kept:
            warrior.leave_out()
    return kept


def _is_a_roster(warriors: Sequence[TypedWarrior], *, is_mostly_prose: bool) -> bool:
    equipped = sum(each.is_equipped for each in warriors)
    if is_mostly_prose:
        is_led = any(each.unit and each.unit.leader for each in warriors)
        clear = sum(each.is_clearly_listed for each in warriors) if is_led else equipped
        return clear > 2 and 2 * clear > len(warriors)
    # With no unit that the rules know, it takes two who are equipped, or one who is among others with prices.
    is_listed = any(each.unit and (each.is_clearly_listed or (each.name and not each.lacks_count)) for each in warriors)
    return is_listed or equipped > 1 or (equipped > 0 and sum(each.is_priced for each in warriors) > 1)


def _require_one_list(warriors: Sequence[TypedWarrior]) -> None:
    """A team has one leader, who on an unknown list is taken to come first."""
    present = [each for each in warriors if not (each.is_gone or each.section == "former")]
    leaders = [each for each in present if each.unit and each.unit.leader]
    if not leaders:
        runs = [next(run) for _, run in groupby(present, key=lambda each: each.kind)]
        leaders = [each for each in runs if each.kind == runs[0].kind and each.name in (runs[0].name, "")]
    if leaders[1:] == present[-1:] and len(present) > 2 and not leaders[-1].gear:
        # A last mention of him, with no list after it, is a remark.
        leaders[-1].section = "games"
    elif len(leaders) > 1:
        first, second = leaders[:2]
        raise Refusal(
            f"The {first.kind} on line {first.line.number} comes again on line {second.line.number}, as if this were "
            "a diary or held several teams. Paste only the one list that you want to bring in."
        )


def _still_in_the_team(warriors: Sequence[TypedWarrior], notes: list[str]) -> list[TypedWarrior]:
    gone = [each for each in warriors if each.is_gone or each.section in ASIDE_LABELS]
    for warrior in gone:
        warrior.leave_out()
        notes.append(
            f"{warrior}, on line {warrior.line.number}, seems to have left the team, and was left out."
            if warrior.is_gone
            else "Warriors are named below the list too, and were left out. See that the list is up to date."
        )
    return [each for each in warriors if each not in gone]


def without_headings(warriors: Sequence[TypedWarrior]) -> Iterator[TypedWarrior]:
    """A bare “Champions” above Hans and Fritz is not a warrior, but says what they are."""
    heading: TypedWarrior | None = None
    for warrior, after in zip(warriors, [*warriors[1:], None], strict=False):
        if heading and _is_one_of(warrior, heading):
            if not warrior.unit:
                warrior.name = str(warrior)
            warrior.unit, warrior.count = heading.unit, warrior.size
        else:
            heading = None
        is_bare = warrior.lacks_count and warrior.has_nothing_listed and not warrior.name
        if is_bare and after and _is_one_of(after, warrior) and (after.unit or not warrior.is_priced):
            heading = warrior
        else:
            yield warrior


def _is_one_of(warrior: TypedWarrior, heading: TypedWarrior) -> bool:
    is_only_named = not (warrior.unit or warrior.name or warrior.count) and warrior.unit_part.kind == PartKind.TEXT
    return warrior.section == heading.section and (warrior.unit is heading.unit or is_only_named)


def _with_groups_joined(warriors: Sequence[TypedWarrior]) -> list[TypedWarrior]:
    """Makes one group of the like henchmen who each have a line under its heading."""
    joined: list[TypedWarrior] = []
    for warrior in warriors:
        last = joined[-1] if joined else None
        if last and warrior.group and warrior.group is last.group and warrior.line.text == last.line.text:
            gear = [[(part.name, part.count) for part in each.gear] for each in (warrior, last)]
            if warrior.count is None and gear[0] == gear[1]:
                last.count, last.has_own_lines = last.size + 1, True
                continue
        joined.append(warrior)
    return joined
