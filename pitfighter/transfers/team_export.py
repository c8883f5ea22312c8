"""Writing one team's file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from campaigns.models import ActionKind, CareerEntry, Entrant, Gear, Team
from campaigns.models.match import fought_at_expression
from campaigns.models.team import EMBLEMS
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.rules.roster_import import team_file
from campaigns.rules.roster_import.team_file import (
    SavedEffect,
    SavedGear,
    SavedGroup,
    SavedLedgerEntry,
    SavedWarrior,
    TeamFile,
)
from campaigns.rules.words import listed


def team_file_json(roster: Roster) -> str:
    team = roster.team
    alone = [_group_of_one(card) for card in roster.cards if not card.warrior.group]
    groups = [_group(group.name, cards) for group, cards in roster.groups.items()]
    file = TeamFile(
        format=team_file.FORMAT,
        version=team_file.VERSION,
        name=team.name,
        colour=team.colour,
        # Whoever brings a house team in runs it as their own.
        emblem=team.emblem if team.emblem in EMBLEMS else EMBLEMS[0],
        warband=team.warband,
        warband_name=roster.warband.name,
        squads=[*alone, *groups, *map(_group_of_one, roster.departed)],
        stash=_gear(roster.stash),
        career=[*_effects(roster.career_entries), *_results(team)],
        ledger=list(_ledger(team)),
    )
    return file.model_dump_json(exclude_defaults=True, indent=1)


def _group(name: str, cards: Sequence[WarriorCard]) -> SavedGroup:
    shared = _effects(entry for entry in cards[0].career_entries if entry.group_id)
    members = [_warrior(card, [entry for entry in card.career_entries if not entry.group_id]) for card in cards]
    return SavedGroup(name=name, unit=cards[0].sheet.unit, shared=shared, members=members)


def _group_of_one(card: WarriorCard) -> SavedGroup:
    return SavedGroup(name=card.warrior.name, unit=card.sheet.unit, members=[_warrior(card, card.career_entries)])


def _warrior(card: WarriorCard, entries: Iterable[CareerEntry]) -> SavedWarrior:
    return SavedWarrior(name=card.warrior.name, career=_effects(entries), gear=_gear(card.gear))


def _effects(entries: Iterable[CareerEntry]) -> list[SavedEffect]:
    return [
        SavedEffect(kind=EffectKind.STORY, text=entry.text)
        if entry.kind in team_file.ONLY_A_STORY
        else SavedEffect(kind=EffectKind(entry.kind), text=entry.text, slug=entry.slug, amount=entry.amount)
        for entry in entries
        if entry.kind not in (*team_file.STAYS_BEHIND, EffectKind.NOTE)
    ]


def _gear(gear: Iterable[Gear]) -> list[SavedGear]:
    return [SavedGear(item=e.bought_as, listed=e.listed_price, free=e.is_free, heirloom=e.is_heirloom) for e in gear]


def _results(team: Team) -> Iterator[SavedEffect]:
    """The team's matches, as words, since its opponents are not in the file."""
    played, opponents = team.entries.played(), defaultdict(list)
    others = Entrant.objects.filter(match__in=played.values("match")).exclude(team=team)
    for match, name in others.values_list("match", "team__name"):
        opponents[match].append(name)
    for match, outcome, at in played.values_list("match", "outcome", fought_at_expression("match__")):
        text = f"{team.campaign.format_day(at)}: {outcome} against {listed(opponents[match])}"
        yield SavedEffect(kind=EffectKind.RESULT, text=text)


def _ledger(team: Team) -> Iterator[SavedLedgerEntry]:
    for entry in team.ledger.select_related("action"):
        imported = entry.action.verb == ActionKind.IMPORT_TEAM
        dated = entry.text if imported else f"{entry.text} ({team.campaign.format_day(entry.action.at)})"
        yield SavedLedgerEntry(reason=entry.reason, amount=entry.amount, text=dated[:2000])
