"""Reading rosters, in three queries however many teams and warriors there are."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from django.db.models import Q
from pydantic_core import to_json

from campaigns.models import Campaign, CareerEntry, Gear, GearMove, Match, Team, VoidedPeriod, Warrior
from campaigns.models.base import oldest_first
from campaigns.roster.team_roster import Roster
from campaigns.roster.warrior_card import WarriorCard
from campaigns.rules.career import EffectKind, WarriorSheet, unit_after_effects
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit
from campaigns.rules.schema.stored import STORED


def load_rosters(teams: Sequence[Team], rules: Rulebook, showing: Match | None = None) -> dict[int, Roster]:
    """Rosters by team id. With `showing`, that exhibition's XP counts as real, so that its advances can be rolled."""
    warriors = oldest_first(Warrior.objects.filter(team__in=teams).select_related("group", "captor"))
    counted = (
        Q(for_show=False) | Q(match=showing, kind__in=(EffectKind.MATCH_XP, EffectKind.BONUS_XP, EffectKind.ADVANCE))
        if showing
        else Q(for_show=False)
    )
    entries = oldest_first(CareerEntry.objects.in_force().filter(counted, team__in=teams))
    return _assemble(teams, rules, warriors, entries, oldest_first(Gear.objects.filter(team__in=teams, lost_in=None)))


def load_rosters_without_gear(teams: Sequence[Team], campaigns: Mapping[int, Campaign]) -> Iterator[Roster]:
    """Rosters without their gear, for teams of any of these campaigns, in two queries."""
    warriors = oldest_first(Warrior.objects.filter(team__in=teams).select_related("group", "captor"))
    entries = oldest_first(CareerEntry.objects.in_force().filter(for_show=False, team__in=teams))
    for pk, campaign in campaigns.items():
        if own := [team for team in teams if team.campaign_id == pk]:
            yield from _assemble(own, campaign.rules, warriors, entries, []).values()


def roster_as_of(team: Team, rules: Rulebook, then: int, *, amended: Match | None = None) -> Roster:
    """The roster just after the action with the id `then`. Its rows are changed to suit, and must not be saved.

    The effects of the `amended` match are taken as they stand today.
    """
    voided_then = VoidedPeriod.objects.filter(entry__team=team, began_in__lte=then, ended_in__gt=then).values("entry")
    in_force = Q(action__lte=then) & ~Q(voided_in__lte=then) & ~Q(pk__in=voided_then)
    if amended:
        # What has been carried over to a hero who was promoted later is already his as one of the group.
        twice = Q(kind=EffectKind.BONUS_XP, warrior__promoted_in__gt=then)
        # A captor can still be at their purchases in that match long after this team has left it.
        in_time = Q(action__lte=then) | Q(action__team=None) | Q(action__team=team)
        in_force = (in_force & ~Q(match=amended)) | (Q(in_time, match=amended, voided_in=None) & ~twice)
    entries = list(team.career.filter(in_force, for_show=False))
    warriors = list(team.warriors.filter(hired_in__lte=then))
    groups = team.groups.in_bulk()
    captors = Team.objects.filter(slug__in=[entry.slug for entry in entries if entry.kind == EffectKind.CAPTURED])
    for warrior in warriors:
        warrior.apply_career([entry for entry in entries if entry.warrior_id == warrior.pk], captors)
        warrior.group = groups.get(warrior.group_id)
    gear = {each.pk: each for each in team.gear.filter(bought_in__lte=then)}
    lost = {each.pk for each in gear.values() if each.lost_in_id}
    for change in GearMove.objects.filter(gear__team=team, gear__bought_in__lte=then, action__gt=then).reverse():
        piece = gear[change.gear_id]
        piece.warrior_id, piece.is_heirloom = change.was_with_id, change.was_heirloom
        (lost.add if change.was_lost else lost.discard)(piece.pk)
    return _assemble([team], rules, warriors, entries, [each for each in gear.values() if each.pk not in lost])[team.pk]


@lru_cache(maxsize=1024)
def _stored_unit(text: bytes) -> Unit:
    """Parses a stored unit. Cached, since most warriors were hired as one of a few units."""
    return STORED.read(Unit, json.loads(text))


def _assemble(
    teams: Sequence[Team],
    rules: Rulebook,
    warriors: Sequence[Warrior],
    all_entries: Iterable[CareerEntry],
    all_gear: Iterable[Gear],
) -> dict[int, Roster]:
    careers: dict[tuple[int, int | None, int | None], list[CareerEntry]] = defaultdict(list)
    for entry in all_entries:
        careers[entry.team_id, entry.warrior_id, entry.group_id].append(entry)
    owned: dict[tuple[int, int | None], list[Gear]] = defaultdict(list)
    for gear in all_gear:
        owned[gear.team_id, gear.warrior_id].append(gear)

    lists = {team.pk: team.warband_in(rules) for team in teams if not team.is_gang}

    def card(team: Team, warrior: Warrior) -> WarriorCard:
        shared = careers[team.pk, None, warrior.group_id] if warrior.group_id else []
        # What his group earns after he has gone is nothing to do with him.
        entries = [each for each in shared if not warrior.left_in_id or each.action_id < warrior.left_in_id]
        entries += careers[team.pk, warrior.pk, None]
        unit, effects = _stored_unit(to_json(warrior.hired_as)), [entry.effect for entry in entries]
        sheet = WarriorSheet(
            rules, lists[team.pk], unit_after_effects(lists[team.pk], unit, effects), warrior.name, effects
        )
        return WarriorCard(warrior, sheet, owned[team.pk, warrior.pk], entries)

    def roster(team: Team) -> Roster:
        cards = [card(team, warrior) for warrior in warriors if warrior.team_id == team.pk]
        return Roster(team, rules, cards, owned[team.pk, None], careers[team.pk, None, None])

    return {team.pk: roster(team) for team in teams}


def load_roster(team: Team, rules: Rulebook, showing: Match | None = None) -> Roster:
    return load_rosters([team], rules, showing)[team.pk]
