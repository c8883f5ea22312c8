"""What a match owes one team in gold and XP, worked out from its recorded facts and settled by difference."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet

from campaigns.models import Action, Blow, CareerEntry, Entrant, Fighter, LedgerEntry, Phase, Reason, Step
from campaigns.rules.career import Fate, Kind
from campaigns.rules.experience import Award, Deeds, shared_award
from campaigns.rules.words import signed
from campaigns.services import ledger
from campaigns.services.ledger import Due
from wagers.winnings import MatchWinnings, match_winnings

Holder = tuple[int | None, int | None]  # a hero's id, or a group's


def winnings_of(entrant: Entrant, die: int) -> MatchWinnings:
    match = entrant.match
    assert match.scenario
    return match_winnings(match.rules.figures, match.scenario, die=die, won=entrant.won)


def gold_dues(entrant: Entrant) -> list[Due]:
    if entrant.match.phase != Phase.SETTLED:
        return []
    dues = []
    if entrant.winnings_die and entrant.earns_winnings:
        winnings = winnings_of(entrant, entrant.winnings_die)
        dues.append(Due(entrant.team_id, Reason.WINNINGS, winnings.gold, f"Match winnings: {winnings.arithmetic}"))
    if prizes := sum(entry.amount for entry in career_entries(entrant).filter(kind=Kind.PRIZE)):
        dues.append(Due(entrant.team_id, Reason.PRIZE, prizes, "Prize for a duel in the pits"))
    return dues


def gold_entries(entrant: Entrant) -> QuerySet[LedgerEntry]:
    return entrant.match.ledger.filter(team=entrant.team_id, reason__in=(Reason.WINNINGS, Reason.PRIZE))


def settle_gold(action: Action, entrant: Entrant) -> None:
    ledger.settle(action, entrant.match, gold_dues(entrant), gold_entries(entrant))


def career_entries(entrant: Entrant) -> QuerySet[CareerEntry]:
    """Everything that this match did to this team's warriors."""
    team = Q(warrior__team=entrant.team_id) | Q(group__team=entrant.team_id)
    return CareerEntry.objects.standing().filter(team, match=entrant.match_id)


def deeds_of(
    fighter: Fighter,
    fighters: Sequence[Fighter],
    blows: Sequence[Blow],
    *,
    won: bool,
    lost: Collection[int | None] = (),
) -> Deeds:
    monsters = {each.pk for each in fighters if each.monster}
    dealt = [blow for blow in blows if blow.striker_id == fighter.pk]
    return Deeds(
        hero=fighter.is_hero,
        won=won,
        survived=fighter.warrior_id not in lost,
        opponents_wounded=sum(blow.victim_id not in monsters for blow in dealt),
        monster_wounds=sum(blow.wounds for blow in dealt if blow.victim_id in monsters),
        monsters_slain=sum(each.out_by_id == fighter.pk for each in fighters if each.monster),
    )


def experience_dues(entrant: Entrant) -> dict[Holder, Award]:
    """Nothing is due until the injuries have shown who lived to earn it."""
    match = entrant.match
    if match.phase != Phase.SETTLED or entrant.step in (Step.WINNINGS, Step.INJURIES):
        return {}
    fighters, blows = list(match.fighters.all()), list(match.blows.all())
    gone = career_entries(entrant).filter(kind=Kind.GONE).exclude(slug=Fate.DISMISSED)
    lost = {entry.warrior_id for entry in gone}
    deeds: dict[Holder, list[Deeds]] = defaultdict(list)
    for fighter in fighters:
        if fighter.entrant_id == entrant.pk and fighter.competed:
            holder = (None, fighter.group_id) if fighter.group_id else (fighter.warrior_id, None)
            deeds[holder].append(deeds_of(fighter, fighters, blows, won=entrant.won, lost=lost))
    return {holder: shared_award(match.rules.experience, members) for holder, members in deeds.items()}


def experience_outstanding(entrant: Entrant) -> list[CareerEntry]:
    """The entries, as yet unsaved, that would bring each warrior's XP from this match to what he earned."""
    dues = experience_dues(entrant)
    rest = Counter({holder: award.xp for holder, award in dues.items()})
    for entry in career_entries(entrant).filter(kind=Kind.MATCH_XP):
        rest[entry.warrior_id, entry.group_id] -= entry.amount
    return [
        CareerEntry(
            warrior_id=holder[0],
            group_id=holder[1],
            match=entrant.match,
            kind=Kind.MATCH_XP,
            amount=xp,
            text=f"{signed(xp)} XP: {dues.get(holder, Award()).reasons or 'not earned after all'}",
        )
        for holder, xp in rest.items()
        if xp
    ]


def settle_experience(action: Action, entrant: Entrant) -> None:
    entries = experience_outstanding(entrant)
    for entry in entries:
        entry.action = action
    CareerEntry.objects.bulk_create(entries)
