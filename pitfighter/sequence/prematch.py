"""From proposing a match to closing its book."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import Max

from campaigns.gateway import act_for, service
from campaigns.models import Action, Entrant, Fighter, Match, Phase, Team
from campaigns.roster import Roster, load_rosters
from campaigns.rules.arena import Arena
from campaigns.rules.injuries import OLD_BATTLE_WOUND
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from pitfighter.sequence.before import BeforeTheFight
from pitfighter.sequence.parties import entrants_of, move_to, require_party, require_phase
from wagers.odds import price_match
from wagers.services import collect_compulsory_wagers


@service
def propose_match(action: Action, *, teams: Sequence[Team], arena: Arena) -> None:
    campaign, proposer = action.campaign, action.actor
    _check_teams(action, teams)
    match = action.match = campaign.matches.create(
        number=(campaign.matches.aggregate(last=Max("number"))["last"] or 0) + 1,
        proposed_at=action.at,
        layout=asdict(arena),
    )
    entrants = [match.entrants.create(team=team, accepted=proposer.plays_for(team.owner)) for team in teams]
    require_party(action, entrants)
    action.say(f"{proposer.name} proposed {match}: {listed(team.name for team in teams)}.")


@service
def accept(action: Action, *, entrant: Entrant) -> None:
    act_for(action, entrant.team.owner)
    require_phase(action, entrant.match, Phase.ARENA)
    entrant.accepted = True
    entrant.save()
    action.say(f"{entrant} accepted the match.")


@service
def change_arena(action: Action, *, match: Match, arena: Arena) -> None:
    require_party(action, entrants_of(match))
    require_phase(action, match, Phase.ARENA)
    match.layout = asdict(arena)
    match.save()
    action.say(f"The arena is now {arena.length} by {arena.width} squares, {arena.shape}.")


@service
def post_odds(action: Action, *, match: Match) -> None:
    entrants = entrants_of(match)
    require_party(action, entrants)
    require_phase(action, match, Phase.ARENA)
    if waiting := [entrant.team.owner.name for entrant in entrants if not entrant.accepted]:
        raise Refusal(f"The odds cannot go up until the match is accepted by {listed(waiting)}.")
    if not all(entrant.gate for entrant in entrants):
        raise Refusal("Draw for gates before posting the odds.")
    rosters = _fit_rosters(action, [entrant.team for entrant in entrants])
    prices = price_match(match.rules.odds, [roster.rating for roster in rosters])
    for entrant, roster, price in zip(entrants, rosters, prices, strict=True):
        entrant.rating, entrant.high_man = roster.rating, price.high_man
        entrant.odds_first, entrant.odds_second = price.odds.first, price.odds.second
        entrant.leader_name = roster.leader.warrior.name if roster.leader else ""
        entrant.save()
    move_to(action, match, Phase.BOOK)
    bill = ", ".join(f"{entrant} at {price.odds}" for entrant, price in zip(entrants, prices, strict=True))
    action.say(f"The book is open: {bill}.")


@service
def close_book(action: Action, *, match: Match, cover: bool = False) -> None:
    entrants = entrants_of(match)
    require_party(action, entrants)
    require_phase(action, match, Phase.BOOK)
    collect_compulsory_wagers(action, match, cover=cover)
    action.say(f"{action.actor.name} closed the book.")
    # Who is fit is fixed now, so that a captive freed later cannot slip in past his old wounds.
    rosters = load_rosters([entrant.team for entrant in entrants], match.rules)
    Fighter.objects.bulk_create(
        Fighter(
            match=match,
            entrant=entrant,
            warrior=card.warrior,
            group=card.warrior.group,
            name=card.warrior.name,
            title=card.sheet.unit.name,
            xp=card.sheet.xp,
            old_wounds=card.sheet.suffers(OLD_BATTLE_WOUND),
        )
        for entrant in entrants
        for card in rosters[entrant.team_id].fit
    )
    move_to(action, match, Phase.WOUNDS)
    BeforeTheFight(match).proceed(action)


def _check_teams(action: Action, teams: Sequence[Team]) -> None:
    limits = action.campaign.rules.limits
    if not limits.fewest_teams <= len(teams) <= limits.most_teams:
        raise Refusal(
            f"A match has {limits.fewest_teams} to {limits.most_teams} teams, not {len(teams)}.", field="teams"
        )
    owners: dict[int, Team] = {}
    for team in teams:
        if team.campaign_id != action.campaign_id or not team.is_active:
            raise Refusal(f"{team.name} is not an active team in this campaign.", field="teams")
        if other := owners.get(team.owner_id):
            raise Refusal(f"{other.name} and {team.name} have the same owner, {team.owner.name}.", field="teams")
        owners[team.owner_id] = team
    if busy := Entrant.objects.filter(team__in=teams).unfinished().first():
        raise Refusal(f"{busy} have not finished {busy.match} yet.", field="teams")
    _fit_rosters(action, teams)


def _fit_rosters(action: Action, teams: Sequence[Team]) -> list[Roster]:
    rosters = list(load_rosters(teams, action.campaign.rules).values())
    for roster in rosters:
        if not roster.fit:
            raise Refusal(f"{roster.team.name} have nobody fit to fight.", field="teams")
    return rosters
