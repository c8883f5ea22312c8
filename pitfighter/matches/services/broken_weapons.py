"""Weapons that were destroyed in a fight, as by a sword breaker. They are lost when the result stands."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q

from campaigns.models import Action, Fighter, Gear, Match, TaskKind
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.slugs import BREAKS_WEAPONS
from campaigns.rules.refusal import Refusal
from campaigns.services import careers


def breakable_weapons(match: Match, fighters: Collection[Fighter]) -> dict[str, list[Gear]]:
    """By the slug of each fighter whose foe can break one: those that he has, and any that this match took."""
    # An outside gang could carry anything.
    breakers = {each.entrant_id for each in fighters if BREAKS_WEAPONS in each.tags or each.is_gang}
    exposed = {each.warrior_id: each.slug for each in fighters if each.warrior_id and breakers - {each.entrant_id}}
    lost_here = Q(
        moves__cause__match=match, moves__cause__task__startswith=TaskKind.BROKEN, moves__cause__voided_in=None
    )
    found: dict[str, list[Gear]] = {}
    for gear in Gear.objects.filter(Q(lost_in=None) | lost_here, warrior__in=exposed).distinct():
        if gear.as_item.category == "melee" and gear.warrior_id:
            found.setdefault(exposed[gear.warrior_id], []).append(gear)
    return found


def items_by_owner(match: Match, pieces: Collection[str], fighters: Collection[Fighter]) -> dict[str, list[str]]:
    """The items of these pieces of gear, by their owner's slug. One can break in the hand of whoever picked it up."""
    weapons = breakable_weapons(match, fighters) if pieces else {}
    items = {owner: sorted(gear.item for gear in his if gear.slug in pieces) for owner, his in weapons.items()}
    return {owner: his for owner, his in items.items() if his}


def require_breakable(match: Match, broken: Mapping[str, Sequence[str]], fighters: Mapping[str, Fighter]) -> None:
    weapons = breakable_weapons(match, fighters.values()) if broken else {}
    for slug, items in broken.items():
        if Counter(items) - Counter(gear.item for gear in weapons.get(slug, ())):
            raise Refusal(f"{fighters[slug]} has no such weapon that could have been broken in this match.")


def remove_broken_weapons(action: Action, match: Match, fighter: Fighter) -> None:
    """Takes what the result now says from him, in place of whatever it said before."""
    task = TaskKind.BROKEN.key(fighter.slug)
    careers.void(action, match.career_entries.in_force().filter(task=task))
    if fighter.warrior:
        names = {gear.item: gear.name for gear in fighter.warrior.gear.all()}
        losses = [Effect(EffectKind.USED, f"{names.get(item, item)}: broken", item) for item in fighter.broken]
        with action.attributed_to(task=task):
            careers.record(action, fighter.warrior, losses)
