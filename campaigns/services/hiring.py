"""Warriors joining a team and leaving it."""

import secrets
from collections.abc import Sequence

from campaigns.gateway import act_for, service
from campaigns.models import Action, Group, Reason, Team, Warrior
from campaigns.roster import Roster
from campaigns.rules import founding, trading
from campaigns.rules.career import Effect, Fate, Kind, base_rating
from campaigns.rules.founding import Outfitted, Pick, Recruit
from campaigns.rules.refusal import Refusal, refuse_any
from campaigns.rules.schema import Unit
from campaigns.rules.words import gc, listed
from campaigns.services import careers, gear, ledger
from campaigns.services.workshop import Workshop, open_workshop


@service
def hire(
    action: Action,
    *,
    team: Team,
    unit: str,
    name: str = "",
    count: int = 1,
    style: str = "",
    pick: Pick = secrets.choice,
) -> None:
    """A hero, or a new henchman group. `name` is his or the group's, and is made up if left blank."""
    roster = open_workshop(action, team).roster
    kind = roster.warband.units.get(unit)
    if kind is None:
        raise Refusal(f"{roster.warband.name} have no such warrior.")
    if kind.leader:
        raise Refusal(f"A team has one {kind.name} in its life. If he is lost, a hero takes over.")
    group_names = [group.name for group in roster.groups]
    group_name = "" if kind.hero else name or founding.unused(roster.warband.names.groups, group_names, pick)
    refuse_any(founding.squad_problems(roster.rules, kind, group_name, count), field="count")
    recruits = _outfit(roster, kind, [name if kind.hero else ""] * count, style, pick)
    group = None if kind.hero else team.groups.create(name=group_name, unit=kind.slug)
    warriors = _take_on(action, roster, recruits, group)
    if kind.hero and not roster.heroes:
        careers.record(action, warriors[0], [Effect(Kind.LEADER, "Leads the team, as its only hero")])


@service
def reinforce(
    action: Action, *, team: Team, group: Group, name: str = "", style: str = "", pick: Pick = secrets.choice
) -> None:
    workshop = open_workshop(action, team)
    roster = workshop.roster
    if group not in roster.groups:
        raise Refusal(f"Nobody is left in {group.name}. Hire a new group instead.")
    members = roster.groups[group]
    sheet = members[0].sheet
    refuse_any(founding.squad_problems(roster.rules, sheet.unit, group.name, len(members) + 1))
    recruits = _outfit(roster, sheet.unit, [name], style, pick)
    if sheet.xp:
        _draw_on_veterans(workshop, group, sheet.xp)
    _take_on(action, roster, recruits, group, sheet.xp)


@service
def dismiss(action: Action, *, warrior: Warrior) -> None:
    card = open_workshop(action, warrior.team).roster.at_hand(warrior)
    if card.sheet.leads:
        raise Refusal(f"{warrior.name} leads the team and cannot be dismissed.")
    warrior.gear.filter(lost_in=None, is_free=False).update(warrior=None)
    careers.record(action, warrior, [Effect(Kind.GONE, "Dismissed", Fate.DISMISSED)])
    action.say(f"{warrior.team.name} dismissed {warrior.name}.")


@service
def release(action: Action, *, team: Team, warrior: Warrior) -> None:
    act_for(action, team.owner)
    if warrior.captor_id != team.pk:
        raise Refusal(f"{warrior.name} is not a captive of {team.name}.")
    Warrior.objects.filter(pk=warrior.pk).update(captor=None)
    # The roll that captured him has now been acted on.
    warrior.team.entries.unfinished().update(sealed_by=action)
    careers.record(action, warrior, [Effect(Kind.STORY, f"Released by {team.name}")])
    action.team = team
    action.say(f"{team.name} released {warrior.name}, with his gear.")


@service
def rename_warrior(action: Action, *, warrior: Warrior, name: str, group_name: str = "") -> None:
    act_for(action, warrior.team.owner)
    action.team = warrior.team
    for row, new_name in ((warrior, name), (warrior.group, group_name)):
        if row and new_name and new_name != row.name:
            action.say(f"{row.name} will be billed as {new_name}.")
            row.name = new_name
            row.save(update_fields=["name"])
    if not action.sentence:
        raise Refusal("That is his name already.", field="name")


def enlist(
    action: Action, roster: Roster, recruits: Sequence[Outfitted], group: Group | None, xp: int = 0
) -> list[Warrior]:
    """Pays for the recruits and their gear, and puts them on the roster."""
    unit = recruits[0].sheet.unit
    fee = trading.hiring_fee(roster.rules, unit, xp)
    who = listed(each.recruit.name for each in recruits)
    charges = [
        (Reason.HIRE, fee * len(recruits), f"Hired {who} ({unit.name if len(recruits) == 1 else unit.plural})"),
        (Reason.PURCHASE, sum(piece.paid for each in recruits for piece in each.pieces), f"Gear for {who}"),
    ]
    ledger.spend(action, roster.team, charges)
    warriors = []
    for each in recruits:
        warrior = roster.team.warriors.create(
            group=group,
            name=each.recruit.name,
            unit=unit.slug,
            profile=unit.profile,
            base_rating=base_rating(roster.rules, unit),
            fee=fee,
            hired_in=action,
        )
        careers.record(action, warrior, [Effect(Kind.STORY, f"Hired for {gc(fee)}"), *each.sheet.effects])
        gear.hand_out(action, roster.team, warrior, each.pieces)
        gear.give_free_item(action, roster, warrior)
        warriors.append(warrior)
    return warriors


def _take_on(
    action: Action, roster: Roster, recruits: Sequence[Outfitted], group: Group | None, xp: int = 0
) -> list[Warrior]:
    warriors = enlist(action, roster, recruits, group, xp)
    cost = sum(warrior.fee for warrior in warriors) + sum(piece.paid for each in recruits for piece in each.pieces)
    action.say(f"{roster.team.name} hired {listed(warrior.name for warrior in warriors)} for {gc(cost)}.")
    return warriors


def _outfit(roster: Roster, unit: Unit, names: Sequence[str], style: str, pick: Pick) -> list[Outfitted]:
    refuse_any(roster.room_problems(unit, len(names)))
    taken = [card.warrior.name for card in roster.everyone]
    recruits = []
    for name in names:
        taken.append(name or founding.warrior_name(roster.warband, unit, taken, pick))
        recruits.append(founding.outfit(roster.rules, roster.warband, unit, Recruit(taken[-1], style)))
        refuse_any(list(recruits[-1].problems), field="style")
    return recruits


def _draw_on_veterans(workshop: Workshop, group: Group, xp: int) -> None:
    entrant = workshop.purchases
    if entrant is None or entrant.veteran_xp is None:
        raise Refusal(f"Only a veteran can join {group.name}. Make the veterans roll in the purchases step of a match.")
    if entrant.veteran_xp < xp:
        raise Refusal(f"A recruit for {group.name} needs {xp} XP, and the veterans have {entrant.veteran_xp} left.")
    entrant.veteran_xp -= xp
    entrant.save(update_fields=["veteran_xp"])
