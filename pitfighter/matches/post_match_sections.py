"""Sorts a team's career entries from a match into the sections of the post-match page, each into only one.

Entries from the latest roll are shown beside its dice. After the next roll they move to the lists below.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from campaigns.models import Answer, CareerEntry, Fighter, Step, TaskKind, Warrior
from campaigns.models.kinds import task_kind
from campaigns.rules.career import DEATHS, EffectKind, Fate
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.services import settlement

# Every advance's text starts with this word, which the dice's heading has already said.
ADVANCE = "advance"


@dataclass(frozen=True)
class Milestone:
    """News that gets a headline: a death, a new leader, a promotion, or a result of the Eye of the Gods."""

    warrior: Warrior
    headline: str
    detail: str = ""
    is_death: bool = False


def career_entries_by_section(steps: PostMatchSequence, shown_answers: Sequence[Answer]) -> dict[str, list[Any]]:
    """`shown_answers` are the dice that the page is showing in its tray."""
    entries = (
        settlement.career_entries_from_match(steps.entrant).exclude(text="").select_related("warrior", "group", "team")
    )
    latest = {answer.action_id for answer in shown_answers}
    step_of = {answer.action_id: answer.step for answer in steps.answers}
    names = ("latest_milestones", "latest_entries", "milestones", "injuries", "changes", "experience")
    sections: dict[str, list[Any]] = {name: [] for name in names}
    for entry in entries:
        is_latest = entry.action_id in latest
        if entry.kind == EffectKind.MATCH_XP:
            sections["experience"].append(entry)
        elif milestone := _milestone(entry, steps, is_latest=is_latest):
            sections["latest_milestones" if is_latest else "milestones"].append(milestone)
        elif is_latest:
            sections["latest_entries"] += _without_what_the_dice_say(entry, shown_answers)
        else:
            sections["injuries" if step_of.get(entry.action_id) == Step.INJURIES else "changes"].append(entry)
    return sections


def _milestone(entry: CareerEntry, steps: PostMatchSequence, *, is_latest: bool) -> Milestone | None:
    warrior = entry.warrior
    if warrior is None or entry.for_show:
        return None
    if entry.kind == EffectKind.GONE and entry.slug in DEATHS:
        return Milestone(warrior, f"{warrior} is dead", _cause_of_death(entry, steps.fighters), is_death=True)
    if entry.kind in (EffectKind.GONE, EffectKind.GIFT) and task_kind(entry.task) == TaskKind.SPECIAL_RULE:
        return Milestone(warrior, f"The gods notice {warrior}", f"{entry.text}.")
    if entry.kind == EffectKind.LEADER and entry.amount >= 0:
        return Milestone(warrior, f"{warrior} now leads {entry.team}")
    if entry.kind == EffectKind.PROMOTED:
        return Milestone(warrior, f"{warrior} becomes a hero", "" if is_latest else f"{entry.text}.")
    return None


def _cause_of_death(entry: CareerEntry, fighters: Sequence[Fighter]) -> str:
    fighter = next((each for each in fighters if each.warrior_id == entry.warrior_id and each.out), None)
    if fighter and entry.slug == Fate.DEAD:
        return f"Fell to {fighter.out_by}." if fighter.out_by else ""
    return "" if entry.text.casefold() == Fate.DEAD else f"{entry.text}."


def _without_what_the_dice_say(entry: CareerEntry, answers: Sequence[Answer]) -> list[CareerEntry]:
    """A copy of the entry without the words shown with its dice, such as an injury's name. Empty if none are left."""
    said = {part.casefold() for each in answers if each.task == entry.task for part in each.reading.split(": ")}
    shortened = copy(entry)
    shortened.text = ": ".join(part for part in entry.text.split(": ") if part.casefold() not in {*said, ADVANCE})
    return [shortened] if shortened.text else []
