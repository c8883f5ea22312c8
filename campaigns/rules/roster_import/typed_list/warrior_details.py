"""What follows a unit, on its line or under it: his name, gear, rules and figures."""

import re
from dataclasses import replace
from itertools import islice

from campaigns.rules.roster_import.spelling import name_key, normalised_words
from campaigns.rules.roster_import.typed_list.line_parts import (
    ITEM_OR_RULE,
    LARGEST_COUNT,
    UNKNOWN_WORDS,
    LinePart,
    Parts,
    opens_list_of_rules,
    typed_text,
)
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.prose import is_name, is_remark
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import (
    ASIDE_LABELS,
    GONE_WORDS,
    LABELS,
    LIST_LABELS,
    SKILL_LISTS,
    Meaning,
    PartKind,
)
from campaigns.rules.roster_import.written_roster import MOST_THINGS

DITTO = re.compile(
    r"(?i)(?:ditto|as above|(?:the )?same(?: gear| kit)?(?: as (?:above|([^,;.()|]+)))?)(?= ?(?:[,;.()|]|$))"
)


def read_details(
    team: TypedTeam, line: TypedLine, parts: Parts, before: LinePart | None = None, *, may_repeat: bool = False
) -> None:
    """With `may_repeat`, the line may only be describing what he has already."""
    label = team.label
    had = team.current.gear_and_rule_names if may_repeat and team.current else set()
    for place, part in enumerate(parts):
        warrior, after = team.current, parts[place + 1] if place + 1 < len(parts) else None
        if warrior is None:
            return
        if part.kind == PartKind.LABEL:
            label = _take_inner_label(team, warrior, part, after) or label
        elif label == "remark" or part.is_used:
            pass
        elif part.name in had:
            warrior.mark_used(part)
        elif part.gap and (ditto := DITTO.match(part.line, part.start)):
            _copy_gear(team, warrior, [each for each in parts[place:] if each.start < ditto.end()], ditto[1] or "")
        elif _is_another_warrior(team, part, before, after, label):
            team.add_warrior(line, part)
            label = ""
        elif after and after.gap == "with" and part.gap and _is_some_of(warrior, part):
            _split_off(team, warrior, part)
        elif before and before.kind == PartKind.INJURY and part.gap in ("(", ":") and part.kind != PartKind.NUMBER:
            warrior.injuries[-1:] = [f"{before.name} ({part.text[:30]})"]
            warrior.mark_used(part)
        elif after and _runs_on_into_gear(team, warrior, part, before, after, label):
            pass
        elif part.kind in (*ITEM_OR_RULE, *UNKNOWN_WORDS, PartKind.UNIT):
            is_a_rule = opens_list_of_rules(parts[place : place + 2]) and not warrior.lacks_count
            is_a_rule |= bool(before and part.in_brackets and part.gap == "," and before.name in warrior.rules[-1:])
            _take_words(team, warrior, part, before, "rules" if is_a_rule else label)
        else:
            warrior.take_figure(part, before)
        before = part


def _take_inner_label(team: TypedTeam, warrior: TypedWarrior, part: LinePart, after: LinePart | None) -> str:
    if part.name in (*ASIDE_LABELS, "remark", "stash"):
        return "remark"
    warrior.mark_used(part)
    if part.name == "group" and after and not after.gap and (after.kind == PartKind.NUMBER or len(after.text) == 1):
        warrior.mark_used(after)
    elif part.name == "hired":
        warrior.section = "hired"
        warrior.unit = next((unit for unit in warrior.unit_part.units if unit.hired), warrior.unit)
    return part.name if part.name in (*LIST_LABELS, "name") else ""


def _copy_gear(team: TypedTeam, warrior: TypedWarrior, words: Parts, name: str) -> None:
    """Reads “ditto” and “same as Hans”."""
    above = (each for each in reversed(team.warriors[-LARGEST_COUNT:]) if each is not warrior)
    called = set(normalised_words(name))
    other = next((each for each in above if called.issubset(normalised_words(f"{each.name} {each.kind}"))), None)
    if other and other.gear and not warrior.gear:
        for item in islice(other.gear_of_each(team.vocabulary, []), MOST_THINGS):
            warrior.gear.append(replace(words[0], kind=PartKind.ITEM, count=None, meaning=Meaning(PartKind.ITEM, item)))
        warrior.mark_used(*words)
        team.notes.append(f"{warrior}: “{typed_text(words)}” was taken for the gear of {other}.")


def _is_another_warrior(
    team: TypedTeam, part: LinePart, before: LinePart | None, after: LinePart | None, label: str
) -> bool:
    """As in a message that lists the whole team in one line."""
    if part.kind != PartKind.UNIT or not before or part.in_brackets or (after and not after.gap and is_remark(after)):
        return False
    if is_remark(before) and after and after.gap == "with" and after.kind == PartKind.ITEM:
        return True
    if part.count:
        return bool(part.gap) or before.kind != PartKind.TEXT
    is_listed = part.follows_separator or part.gap == "|" or (not part.gap and before.kind == PartKind.ITEM)
    may_be_a_thing = part.meaning and part.meaning.other_meaning and not (after and after.gap == "with")
    return is_listed and not may_be_a_thing and label not in ("rules", "injuries")


def _runs_on_into_gear(
    team: TypedTeam, warrior: TypedWarrior, part: LinePart, before: LinePart | None, after: LinePart, label: str
) -> bool:
    """As “half” does in “half with bows”. Such words are no item, and are left unread."""
    if part.kind != PartKind.TEXT or after.kind != PartKind.ITEM or after.gap not in ("", "with"):
        return False
    return not (team.vocabulary.is_like_gear(part.text) or _is_his_name(team, warrior, part, before, label))


def _is_some_of(warrior: TypedWarrior, part: LinePart) -> bool:
    if part.kind == PartKind.NUMBER:
        return bool(warrior.count or warrior.lacks_count)
    return bool(warrior.split_from) and name_key(part.text) in ("other", "rest")


def _split_off(team: TypedTeam, warrior: TypedWarrior, number: LinePart) -> None:
    """Reads “3 Warriors, 2 with swords and 1 with an axe” as two groups."""
    whole = warrior.split_from or warrior
    count = number.number if number.kind == PartKind.NUMBER else max(whole.size, 1)
    whole.count = max(0, whole.size - count)
    some = team.add_warrior(warrior.line, warrior.unit_part)
    some.count, some.xp, some.gear = count, whole.xp, [*whole.gear]
    some.split_from, some.has_own_lines = whole, True
    some.mark_used(number)
    if not whole.count and whole in team.warriors:
        team.warriors.remove(whole)


def _take_words(team: TypedTeam, warrior: TypedWarrior, part: LinePart, before: LinePart | None, label: str) -> None:
    if part.kind == PartKind.UNIT and part.meaning and part.meaning.other_meaning:
        part.kind, part.meaning = part.meaning.other_meaning.kind, part.meaning.other_meaning
    elif part.kind == PartKind.UNIT and not part.units:
        part.kind, part.meaning = PartKind.TEXT, None
    # What follows a colon or is in brackets after an item or a rule only explains it.
    explains = before is not None and before.kind in ITEM_OR_RULE and part.gap in ("(", ":", "-", "–")
    if part.kind == PartKind.ITEM:
        # Among rules, “Two-handed” is what a flail is.
        if label == "rules" and name_key(part.text) != name_key(part.name):
            return
        # “Sword (gromril sword)” is one sword.
        describes_last = before in warrior.gear[-1:] and part.gap == "("
        if before and describes_last and part.name.endswith(f" {before.name.casefold()}"):
            part.count = part.count or warrior.gear[-1].count
            warrior.gear.pop()
        warrior.gear.append(part)
    elif part.kind in ITEM_OR_RULE:
        (warrior.rules if part.kind == PartKind.RULE else warrior.injuries).append(part.name)
    elif name_key(part.text) in GONE_WORDS and not explains:
        warrior.is_gone = True
    elif not is_name(part) or explains or SKILL_LISTS.issuperset(normalised_words(part.text)):
        return
    elif LABELS.get(name_key(part.text)) in LIST_LABELS:
        pass
    elif _is_his_name(team, warrior, part, before, label):
        warrior.set_name(part.text)
        warrior.phrase = "" if part.gap else typed_text([warrior.unit_part, part])
    elif _is_another_name(team, warrior, part, before):
        warrior.set_name(f"{warrior.name}, {part.text}")
        warrior.name_count += 1
    elif label in ("rules", "injuries"):
        (warrior.rules if label == "rules" else warrior.injuries).append(part.text)
    elif part.kind == PartKind.TEXT and _may_be_gear(team, warrior, part, before, label):
        if team.vocabulary.is_like_rule(part.text):
            warrior.rules.append(part.text)
        else:
            warrior.gear.append(part)
    else:
        return
    warrior.mark_used(part)


def _is_his_name(team: TypedTeam, warrior: TypedWarrior, part: LinePart, before: LinePart | None, label: str) -> bool:
    if (
        warrior.name
        or part.count
        or not warrior.has_nothing_listed
        or before is None
        or is_remark(before)
        or label in LIST_LABELS
    ):
        return False
    if label != "name" and part.line != warrior.line.text:
        return False
    if label == "name" or part.kind == PartKind.QUOTED:
        return True
    is_capitalised = not part.text.islower() or (not part.gap and part.line.islower())
    return (
        is_capitalised and part.gap not in ("with", "+") and not (part.gap and team.vocabulary.is_like_gear(part.text))
    )


def _is_another_name(team: TypedTeam, warrior: TypedWarrior, part: LinePart, before: LinePart | None) -> bool:
    follows_name = before is not None and warrior.name.endswith(before.text) and part.gap in (",", "&")
    is_a_group = warrior.has_nothing_listed and warrior.unit_part.is_plural
    return follows_name and is_a_group and part.text.istitle() and not team.vocabulary.is_like_gear(part.text)


def _may_be_gear(team: TypedTeam, warrior: TypedWarrior, part: LinePart, before: LinePart | None, label: str) -> bool:
    if label == "gear" or team.vocabulary.is_like_gear(part.text):
        return True
    if before is None:
        # “Alignment: Lawful” is no item.
        is_few = (part.count or 1) <= max(5, 2 * warrior.size)
        return is_few and not re.match(r"( & \w+)?:", part.line[part.end :]) and len(part.text.split()) <= 3
    is_in_a_list = part.gap == "with" or (part.follows_separator and "." not in part.gap and before.is_used)
    return is_in_a_list or (part.gap.endswith(":") and before.is_used)
