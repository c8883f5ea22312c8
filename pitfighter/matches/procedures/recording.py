"""Putting what the dice gave into careers, and whom they brought on the roster."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from campaigns.models import Action, Group, Team, Warrior
from campaigns.roster import Roster
from campaigns.rules import founding, random_names
from campaigns.rules.captivity.special_fates import FateOutcome, FreeRecruit
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import careers, hiring


def career_recorder(holder: Warrior | Group | Team) -> Callable[[Action, Effect | Sequence[Effect]], None]:
    """The `apply` of a task whose outcome simply goes into the holder's career."""
    return lambda action, outcome: careers.record(action, holder, [outcome] if isinstance(outcome, Effect) else outcome)


def _record_for(action: Action, warrior: Warrior, effects: Sequence[Effect]) -> None:
    """A henchman's XP is his group's."""
    for effect in effects:
        holder = warrior.group if warrior.group and effect.kind == EffectKind.BONUS_XP else warrior
        careers.record(action, holder, [effect])


def add_free_recruit(action: Action, roster: Roster, recruit: FreeRecruit, group: Group | None) -> Warrior:
    """Puts him on the roster for nothing, in such a way that voiding the roll takes him off it."""
    rules, warband, unit = roster.rules, roster.warband, recruit.unit
    taken = list(roster.team.warriors.values_list("name", flat=True))
    name = recruit.name or random_names.warrior_name(rules, warband, unit, taken, secrets.choice)
    equipped = founding.equip_recruit(rules, warband, unit, founding.Recruit(name))
    sheet = equipped.sheet.with_effects([Effect(EffectKind.JOINED, slug=unit.slug), *recruit.effects])
    (warrior,) = hiring.create_warriors(action, roster.team, [replace(equipped, sheet=sheet, fee=0)], group)
    return warrior


def record_captive_fate(action: Action, roster: Roster, captives: Sequence[Warrior], outcome: FateOutcome) -> None:
    for captive in captives:
        _record_for(action, captive, outcome.captive)
    careers.record(action, roster.team, outcome.captor)
    for slug, effects in outcome.warriors.items():
        _record_for(action, roster.team.warriors.get(slug=slug), effects)
    for recruit in outcome.recruits:
        add_free_recruit(action, roster, recruit, _group_for(action, roster.team, recruit))


def _group_for(action: Action, team: Team, recruit: FreeRecruit) -> Group | None:
    if recruit.group:
        return team.groups.get(slug=recruit.group)
    return hiring.create_group_if_henchmen(action, team, recruit.unit, recruit.unit.plural)
