"""Where the post-match page says each thing that a match did to a team, so that it is said once.

What came of the latest dice goes beside them. It joins the lists when the next dice take their place.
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

# Every advance's text starts so, and its dice are already under that heading.
ADVANCE = "advance"


@dataclass(frozen=True)
class Milestone:
    """A death, a new leader, a promotion, or the gods' notice."""

    warrior: Warrior
    headline: str
    detail: str = ""
    is_death: bool = False


def results_of(steps: PostMatchSequence, in_the_tray: Sequence[Answer]) -> dict[str, list[Any]]:
    entries = (
        settlement.career_entries_from_match(steps.entrant).exclude(text="").select_related("warrior", "group", "team")
    )
    latest = {answer.action_id for answer in in_the_tray}
    step_of = {answer.action_id: answer.step for answer in steps.answers}
    places = ("latest_milestones", "latest_entries", "milestones", "injuries", "changes", "experience")
    results: dict[str, list[Any]] = {place: [] for place in places}
    for entry in entries:
        is_latest = entry.action_id in latest
        if entry.kind == EffectKind.MATCH_XP:
            results["experience"].append(entry)
        elif milestone := _milestone(entry, steps, is_latest=is_latest):
            results["latest_milestones" if is_latest else "milestones"].append(milestone)
        elif is_latest:
            results["latest_entries"] += _beyond_the_dice(entry, in_the_tray)
        else:
            results["injuries" if step_of.get(entry.action_id) == Step.INJURIES else "changes"].append(entry)
    return results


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


def _beyond_the_dice(entry: CareerEntry, answers: Sequence[Answer]) -> list[CareerEntry]:
    """The entry less what its dice already read, such as the name of an injury. Nothing, if they read it all."""
    said = {part.casefold() for each in answers if each.task == entry.task for part in each.reading.split(": ")}
    shortened = copy(entry)
    shortened.text = ": ".join(part for part in entry.text.split(": ") if part.casefold() not in {*said, ADVANCE})
    return [shortened] if shortened.text else []
