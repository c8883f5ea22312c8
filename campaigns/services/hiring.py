"""Warriors joining a team and leaving it."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Gear, Group, LedgerReason, Team, Warrior
from campaigns.roster import Roster
from campaigns.rules import founding, grades, random_names, roster_limits, succession, trading
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet, base_rating, starting_xp_effect
from campaigns.rules.founding import EquippedRecruit, Recruit
from campaigns.rules.random_names import NamePicker
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.schema import Unit
from campaigns.rules.succession import may_lead
from campaigns.rules.trading import BoughtItem
from campaigns.rules.words import gc, listed
from campaigns.services import careers, gear_moves, hired_swords, hiring_terms, ledger
from campaigns.services.roster_editor import (
    RosterEditor,
    require_price_unchanged,
    require_within_limits,
    start_roster_change,
    use_up_trading_rolls,
)
from campaigns.stale_forms import require_unchanged


@service(ActionKind.HIRE)
def hire(
    action: Action,
    *,
    team: Team,
    unit: str,
    name: str = "",
    count: int = 1,
    style: str = "",
    gifts: Sequence[str] = (),
    in_kind: bool = False,
    boon: str = "",
    allow: bool = False,
    pick: NamePicker = secrets.choice,
) -> None:
    """Hires a hero, a hired sword or a new henchman group. A blank `name`, his or the group's, is made up.

    With `in_kind`, a hired sword takes his `fee_item` from the stash in place of gold.
    """
    editor = start_roster_change(action, team)
    roster, rules, kind = editor.roster, editor.rules, _unit_for_hire(editor, unit)
    taken = [group.name for group in roster.groups]
    group_name = "" if kind.is_individual else name or random_names.group_name(rules, roster.warband, taken, pick)
    refuse_if_problems(founding.squad_problems(rules, kind, group_name, count), field="count")
    refuse_if_problems(roster_limits.mob_problems(kind, count), field="count")
    boon = boon if roster.warband.boon else ""
    like = Recruit(name if kind.is_individual else "", style, gifts=tuple(gifts), heirloom=boon)
    recruits = _equipped_recruits(roster, kind, like, count, pick)
    free = editor.free_hire_rolls(kind)[:count]
    waived = len(free) or int(in_kind)
    recruits[:waived] = [replace(each, fee=each.fee - kind.cost) for each in recruits[:waived]]
    require_within_limits(action, team, hiring_terms.list_rule_problems(editor, recruits[0].sheet, count), allow=allow)
    recruits = hiring_terms.with_spare_mounts(roster, recruits)
    require_price_unchanged(action, sum(each.cost for each in recruits))
    use_up_trading_rolls(action, [*free, *editor.trading_rolls_for(EffectKind.FOR_HIRE, unit)])
    leaving = roster.warriors_who_shun(recruits[0].sheet)
    for card in leaving:
        warning = f"{card.warrior} will leave the team at once, for good."
        ask_to_confirm(action, f"Hire {kind.name}?", warning, yes="Hire")
    first, *_ = add_recruits(
        action, roster, recruits, create_group_if_henchmen(action, team, kind, group_name), allow=allow
    )
    if in_kind and not free:
        hired_swords.pay_in_kind(action, roster, kind)
    if kind.fee_shards and not free:
        hired_swords.pay_shards(action, roster, kind)
    if kind.leader and roster.leader:
        careers.hand_over_leadership(action, roster.leader.warrior, to=first)
    elif not (kind.leader or roster.leader or roster.succession.heirs) and may_lead(recruits[0].sheet):
        careers.record(action, first, [Effect(EffectKind.LEADER, "Leads the team, as the only hero who can")])
    for card in leaving:
        careers.record(action, card.warrior, [Effect(EffectKind.GONE, f"Will not serve beside {first}", Fate.LEFT)])
        action.say(f"{card.warrior} walks out.")


def _unit_for_hire(editor: RosterEditor, slug: str) -> Unit:
    rules, warband = editor.rules, editor.roster.warband
    if (known := warband.units.get(slug) or rules.hired_swords.get(slug)) and not rules.house.allows(known.grade):
        raise Refusal(grades.why_not_allowed(known))
    unit = warband.units.get(slug) or hired_swords.available_to_hire(editor).get(slug)
    if unit is None:
        raise Refusal(f"{warband.name} cannot hire that.")
    if why_not := why_no_new_leader(editor) if unit.leader else hired_swords.why_not_for_hire(editor, unit):
        raise Refusal(why_not)
    return unit


def why_no_new_leader(editor: RosterEditor) -> str:
    roster = editor.roster
    leader = roster.warband.leader
    if not succession.lacks_rehirable_leader(roster.warband, roster.sheets):
        return f"A team hires one {leader.name}. If that leader is lost, a hero takes over."
    if roster.warband.succession.new_leader == "at-once":
        return ""
    lost_in = max((card.warrior.left_in_id or 0 for card in roster.departed if card.sheet.unit.leader), default=0)
    fought_since = editor.team.entries.played().filter(match__ended_in__gt=lost_in).exists()
    return "" if fought_since else f"A new {leader.name} can be hired only after the team's next match."


@service(ActionKind.REINFORCE)
def reinforce(
    action: Action,
    *,
    team: Team,
    group: Group,
    name: str = "",
    style: str = "",
    allow: bool = False,
    pick: NamePicker = secrets.choice,
) -> None:
    editor = start_roster_change(action, team)
    roster = editor.roster
    if group not in roster.groups:
        raise Refusal(f"Nobody is left in {group.name}. Hire a new group instead.")
    members = roster.groups[group]
    sheet, kit = members[0].group_sheet, editor.kit_for_recruit(members)
    refuse_if_problems(founding.squad_problems(roster.rules, sheet.unit, group.name, len(members) + 1) + kit.problems)
    (recruit,) = _equipped_recruits(
        roster, sheet.unit, Recruit(name, style if roster.warband.mixed_groups else ""), 1, pick
    )
    require_within_limits(action, team, hiring_terms.list_rule_problems(editor, recruit.sheet), allow=allow)
    free = editor.free_hire_rolls(sheet.unit, joins_a_group=True)[:1]
    use_up_trading_rolls(action, free)
    if sheet.xp and not free:
        _spend_veteran_xp(editor, group, trading.veteran_xp_needed(sheet))
    pieces = [*(piece for quote in kit.quotes for piece in quote.pieces), *recruit.pieces]
    recruit = replace(recruit, fee=0 if free else recruit_fee(roster, sheet.unit, sheet.xp), pieces=pieces)
    (recruit,) = hiring_terms.with_spare_mounts(roster, [recruit])
    require_price_unchanged(action, recruit.cost)
    require_within_limits(action, team, roster.shared_limit_problems((), kit.items), allow=allow)
    (warrior,) = add_recruits(action, roster, [recruit], group, allow=allow)
    gear_moves.move(action, kit.from_stash, warrior=warrior)
    for quote in kit.quotes:
        quote.use_up_rolls(action)


def recruit_fee(roster: Roster, unit: Unit, group_xp: int) -> int:
    return roster.warband.units.get(unit.slug, unit).cost + trading.veteran_fee(roster.rules, group_xp)


@service(ActionKind.DISMISS)
def dismiss(action: Action, *, warrior: Warrior) -> None:
    roster = start_roster_change(action, warrior.team).roster
    card = roster.require_present(warrior)
    rest = [each.sheet for each in roster.cards if each is not card]
    ratio_units = [sheet.unit for sheet in rest if sheet.unit.ratio]
    broken = [problem for unit in ratio_units for problem in roster_limits.unit_problems(roster.rules, rest, unit)]
    refuse_if_problems([f"{each} Dismiss one of those first." for each in broken if each not in roster.breaches][:1])
    if card.sheet.is_leader:
        raise Refusal(f"{warrior.name} leads the team and cannot be dismissed.")
    if card.sheet.unit.slug in roster.warband.captivity.never_dismisses:
        raise Refusal(f"{card.sheet.unit.plural} cannot be dismissed.")
    kept = [each for each in card.bought_gear if not each.as_item.bound]
    gear_moves.move(action, kept, warrior=None, is_heirloom=False)
    careers.record(action, warrior, [Effect(EffectKind.GONE, "Dismissed", Fate.DISMISSED)])
    action.say(f"{warrior.team.name} dismissed {warrior.name}.")
    if followers := [
        each.warrior for each in roster.hired_swords if each.sheet.unit.leaves_with == card.sheet.unit.slug
    ]:
        names = listed(map(str, followers))
        for each in followers:
            careers.record(action, each, [Effect(EffectKind.GONE, f"Leaves with {warrior}", Fate.DISMISSED)])
        ask_to_confirm(action, f"Dismiss {warrior}?", f"{names} will leave too.", yes="Dismiss")
        action.say(f"{names} left too.")


@service(ActionKind.RENAME_WARRIOR)
def rename_warrior(action: Action, *, warrior: Warrior, name: str, group_name: str = "") -> None:
    require_can_act_for(action, warrior.team.owner)
    action.team, group = warrior.team, warrior.group
    news = f"While this page was open, the name became {warrior}{f', of {group}' if group else ''}."
    require_unchanged(action, news, name=warrior.name, group=group and group.name)
    for row, new_name in ((warrior, name), (group, group_name)):
        if row and new_name and new_name != row.name:
            action.say(f"{row.name} is now called {new_name}.")
            row.name = new_name
            row.save(update_fields=["name"])
    if not action.sentence:
        raise Refusal("That is the name already.", field="name")


def buy_companion(action: Action, roster: Roster, companion: str, price: int, *, allow: bool) -> None:
    unit = roster.rules.companions[companion]
    (recruit,) = _equipped_recruits(roster, unit, Recruit(""), 1, secrets.choice)
    group = create_group_if_henchmen(action, roster.team, unit, unit.plural)
    add_recruits(action, roster, [replace(recruit, fee=price)], group, allow=allow)


def create_group_if_henchmen(action: Action, team: Team, unit: Unit, name: str) -> Group | None:
    if unit.is_individual:
        return None
    group = team.groups.create(name=name, unit=unit.slug)
    if unit.starting_xp:
        careers.record(action, group, [starting_xp_effect(unit.starting_xp)])
    return group


def add_recruits(
    action: Action, roster: Roster, recruits: Sequence[EquippedRecruit], group: Group | None, *, allow: bool = False
) -> list[Warrior]:
    require_within_limits(action, roster.team, roster.hiring_problems([each.sheet for each in recruits]), allow=allow)
    warriors = create_warriors(action, roster.team, recruits, group)
    cost = sum(each.cost for each in recruits)
    action.say(f"{roster.team.name} took on {listed(map(str, warriors))}{f' for {gc(cost)}' if cost else ''}.")
    return warriors


def create_warriors(
    action: Action, team: Team, recruits: Sequence[EquippedRecruit], group: Group | None
) -> list[Warrior]:
    """Pays for the recruits and their gear, and puts them on the roster."""
    unit, who = recruits[0].sheet.unit, listed(each.recruit.name for each in recruits)
    fees, gear = sum(each.fee for each in recruits), sum(each.cost - each.fee for each in recruits)
    hired = f"Hired {who} ({unit.name if len(recruits) == 1 else unit.plural})"
    ledger.spend(action, team, (LedgerReason.HIRE, fees, hired), (LedgerReason.PURCHASE, gear, f"Gear for {who}"))
    warriors = []
    for each in recruits:
        name, rating = each.recruit.name, base_rating(each.sheet.rules, unit)
        warrior = team.warriors.create(
            group=group, name=name, hired_as=unit.as_stored_copy(), base_rating=rating, fee=each.fee, hired_in=action
        )
        joined = Effect(EffectKind.STORY, f"Hired for {gc(each.fee)}" if each.fee else "Joins the team")
        careers.record(action, warrior, [joined, *each.sheet.effects])
        create_gear(action, team, warrior, each.pieces)
        warriors.append(warrior)
    return warriors + _create_followers(action, team, recruits[0].sheet)


def _create_followers(action: Action, team: Team, sheet: WarriorSheet) -> list[Warrior]:
    followers: list[Warrior] = []
    for slug in sheet.unit.brings:
        # What a follower would bring in turn is left out, so that two cannot bring each other for ever.
        unit = sheet.rules.hired_swords[slug].model_copy(update={"cost": 0, "brings": ()})
        name = random_names.unused_name([unit.name], [each.name for each in followers], min)
        recruit = founding.equip_recruit(sheet.rules, sheet.warband, unit, Recruit(name))
        followers += create_warriors(action, team, [recruit], None)
    return followers


def create_gear(action: Action, team: Team, warrior: Warrior | None, pieces: Iterable[BoughtItem]) -> None:
    Gear.objects.bulk_create(
        Gear(
            team=team,
            warrior=warrior,
            item=piece.item.slug,
            bought_as=piece.item.as_stored_copy(),
            listed_price=piece.listed,
            paid=piece.paid,
            is_free=piece.free,
            is_heirloom=piece.heirloom,
            bought_in=action,
        )
        for piece in pieces
    )


def _equipped_recruits(
    roster: Roster, unit: Unit, like: Recruit, count: int, pick: NamePicker
) -> list[EquippedRecruit]:
    taken = [card.warrior.name for card in roster.all_cards]
    recruits = []
    for _ in range(count):
        taken.append(like.name or random_names.warrior_name(roster.rules, roster.warband, unit, taken, pick))
        named = replace(like, name=taken[-1])
        recruits.append(founding.equip_recruit(roster.rules, roster.warband, unit, named, founding=False))
        refuse_if_problems(list(recruits[-1].problems), field="style")
    return recruits


def _spend_veteran_xp(editor: RosterEditor, group: Group, xp: int) -> None:
    entrant = editor.entrant_at_purchases
    if entrant is None or entrant.veteran_xp is None:
        raise Refusal(f"Only a veteran can join {group.name}. After a match, make the veterans roll in the shop.")
    if entrant.veteran_xp < xp:
        raise Refusal(f"A recruit for {group.name} needs {xp} XP, and the veterans have {entrant.veteran_xp} left.")
    entrant.veteran_xp -= xp
    entrant.save(update_fields=["veteran_xp"])
