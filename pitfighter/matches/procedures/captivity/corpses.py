"""Looting, dragging off and corrupting those who died in a team's latest match.

They wait on other teams' injury rolls, so most are rolled between matches, until the team begins another. What comes
of them is the match's, and a correction that spares the dead takes it back.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef

from campaigns.models import Action, CareerEntry, Entrant, Fighter, Gear, Phase, TaskKind, Warrior
from campaigns.models.kinds import task_key_pattern
from campaigns.roster import Roster, WarriorCard, load_roster
from campaigns.rules.captivity import corpses, special_fates
from campaigns.rules.captivity.special_fates import Captive, FateOutcome
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.dice import Script
from campaigns.rules.magic import AWAKENS
from campaigns.rules.schema.captivity import DEAD
from campaigns.services.dice import seal_dice
from pitfighter.matches.procedures.captivity.captor_team import captor_team, confiscated_gear
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.recording import record_captive_fate


@dataclass(frozen=True)
class Corpse:
    """A warrior whose injury roll killed or retired him. `entrant` and `roster` are the team that finds him."""

    entrant: Entrant
    roster: Roster
    # Those who fought for that team.
    finders: Sequence[Fighter]
    fighter: Fighter
    warrior: Warrior
    has_gear: bool
    # Somebody has looted him, dragged him off or raised him.
    is_taken: bool

    @cached_property
    def as_captive(self) -> Captive:
        card = load_roster(self.warrior.team, self.roster.rules).card(self.warrior.pk)
        return Captive(card.sheet, confiscated_gear(card), edge=self.entrant.won)

    def task(self, kind: TaskKind, verb: str, script: Callable[[], Script[FateOutcome]]) -> DiceTask[FateOutcome]:
        return DiceTask(kind.key(self.fighter.slug, self.entrant.slug), f"{verb} {self.fighter}", script, self._record)

    def _record(self, action: Action, outcome: FateOutcome) -> None:
        with action.attributed_to(match=self.entrant.match):
            record_captive_fate(action, self.roster, [self.warrior], outcome)
        # Make the roll that killed him final, since this depends on it. The team's own dice here stay open.
        if self.warrior.team_id == self.roster.team.pk:
            Entrant.objects.filter(pk=self.entrant.pk).update(sealed_by=action)
        else:
            seal_dice(action, self.warrior.team)


def loot_and_drag_off_tasks(roster: Roster) -> list[DiceTask[Any]]:
    if not roster.warband.captivity.has_use_for_corpses:
        return []
    begun = roster.team.entries.exclude(match__phase__in=(Phase.ARENA, Phase.CALLED_OFF))
    entrant = begun.select_related("match").last()
    if not entrant or entrant.match.phase != Phase.SETTLED or entrant.match.is_exhibition:
        return []
    untaken = [each for each in _find_corpses(entrant, roster) if not each.is_taken]
    return [task for each in untaken for task in (*_looting(each), *_dragging_off(each))]


def corruption_tasks(entrant: Entrant, roster: Roster, searchers: Sequence[WarriorCard]) -> list[DiceTask[Any]]:
    """For the purchases step, since each takes the search of one of these heroes."""
    if not (roster.warband.captivity.corrupts and roster.shard_count and searchers):
        return []
    team, heroes = captor_team(roster), {card.warrior.slug: card.warrior.name for card in searchers}

    def task(corpse: Corpse) -> DiceTask[FateOutcome]:
        name, profile = corpse.fighter.name, corpse.fighter.profile
        return corpse.task(
            TaskKind.CORRUPT, "Corruption:", lambda: corpses.take_stat_from_corpse(team, heroes, name, profile)
        )

    dead = [each for each in _find_corpses(entrant, roster) if each.warrior.fate == Fate.DEAD]
    return [task(each) for each in dead if corpses.corruption_gains_by_warrior(team, each.fighter.profile)]


def _find_corpses(entrant: Entrant, roster: Roster) -> list[Corpse]:
    his = CareerEntry.objects.in_force().filter(warrior=OuterRef("warrior"))
    injury = his.filter(match=entrant.match_id, task__regex=task_key_pattern(TaskKind.INJURY))
    fighters = entrant.match.fighters.select_related("warrior__team").annotate(
        is_lost=Exists(injury.filter(kind=EffectKind.GONE, slug__in=(Fate.DEAD, Fate.RETIRED))),
        has_gear=Exists(Gear.objects.filter(warrior=OuterRef("warrior"), lost_in=None, is_free=False)),
        is_taken=Exists(his.filter(kind=EffectKind.STORY, slug__in=(corpses.STRIPPED, AWAKENS))),
    )
    finders = [each for each in fighters if each.entrant_id == entrant.pk and each.competed]
    return [
        Corpse(entrant, roster, finders, each, each.warrior, each.has_gear, each.is_taken)
        for each in fighters
        if each.out and each.warrior and each.is_lost
    ]


def _looting(corpse: Corpse) -> Iterator[DiceTask[FateOutcome]]:
    looting, team = corpse.roster.warband.captivity.looting, corpse.roster.team.name
    if not (looting and corpse.has_gear):
        return
    if looters := [each.name for each in corpse.finders if looting.unit in each.tags and each != corpse.fighter]:
        yield corpse.task(
            TaskKind.ROB_THE_DEAD, "Loot", lambda: corpses.loot_corpse(team, looters, looting.on, corpse.as_captive)
        )


def _dragging_off(corpse: Corpse) -> Iterator[DiceTask[FateOutcome]]:
    entrant, fighter = corpse.entrant, corpse.fighter
    fate = next(iter(corpse.roster.warband.captivity.fates_for(DEAD)), None)
    if fate and entrant.won and fighter.entrant_id != entrant.pk and fighter.group_id:
        team = captor_team(corpse.roster)
        if team.can_impose(fate, corpse.warrior.hired_as.get("race")) and special_fates.has_room_for_fate(team, fate):
            yield corpse.task(
                TaskKind.DRAG_OFF, "Drag off", lambda: corpses.drag_off_corpse(team, fate, corpse.as_captive)
            )
