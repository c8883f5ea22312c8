"""What an owner can try in a spar, and the team that it would give them. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.roster import Roster, WarriorCard
from campaigns.rules import carrying, founding, trading
from campaigns.rules.career import WarriorSheet
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.founding import EquippedRecruit, Recruit
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.schema import Item
from campaigns.rules.simulation.matchup import MatchupTeam, MatchupWarrior
from campaigns.rules.words import gc, listed
from pitfighter.tipster.matchups import carried_items_by_slug, matchup_warrior

# In place of a warrior's slug.
NEW_HIRE = "new-hire"


@dataclass(frozen=True)
class SparPlan:
    """Each field is a slug, or several, and is empty where nothing changes."""

    left_out: Sequence[str] = ()
    item: str = ""
    warrior: str = ""
    instead_of: str = ""
    # A unit, or "unit:style".
    hire: str = ""


@dataclass
class TrialTeam:
    warriors: list[MatchupWarrior] = field(default_factory=list)
    # In words.
    changes: list[str] = field(default_factory=list)
    # The names, by slug, of those who would be paid for.
    paid_for: dict[str, str] = field(default_factory=dict)

    def as_matchup_team(self, roster: Roster) -> MatchupTeam:
        return MatchupTeam(roster.team.slug, roster.team.name, self.warriors)


def items_to_try(roster: Roster) -> dict[str, trading.Offer]:
    """Rare ones too, since it helps to know what is worth searching for."""
    offers = trading.offers_for_team(roster.rules, roster.warband, roster.sheets, has_fought=True)
    return {slug: offer for slug, offer in offers.items() if not offer.item.becomes}


def hires_to_try(roster: Roster) -> dict[str, str]:
    """The words for each, by what a plan calls it."""
    hires = {}
    for unit in roster.rules.hireable_units(roster.warband).values():
        if unit.most != 0 and not unit.leader:
            sheet = WarriorSheet(roster.rules, roster.warband, unit, unit.name)
            styles = trading.styles_for(sheet)
            # One who brings his own kit never comes without it.
            if not unit.kits:
                hires[unit.slug] = unit.name
            for slug, style in styles.items():
                hires[f"{unit.slug}:{slug}"] = unit.name if len(unit.kits) == 1 else f"{unit.name} ({style.name})"
    return hires


def trial_team(roster: Roster, plan: SparPlan, book: CombatBook) -> TrialTeam:
    """Refuses a plan that the roster, as it is today, does not allow."""
    trial = TrialTeam()
    fighting = [card for card in roster.fit_cards if card.warrior.slug not in plan.left_out]
    if not (fighting or plan.hire):
        raise Refusal("Leave at least one warrior in.", field="left_out")
    if resting := [card.warrior.name for card in roster.fit_cards if card.warrior.slug in plan.left_out]:
        trial.changes.append(f"Without {listed(resting)}")
    armed = _cards_to_arm(roster, fighting, plan)
    for card in fighting:
        gear = carried_items_by_slug(roster, card)
        if card in armed:
            free = {piece.slug for piece in card.gear if piece.is_free}
            gear = _with_the_item(roster, plan, card.sheet, gear, free)
            trial.paid_for[card.warrior.slug] = card.warrior.name
        trial.warriors.append(matchup_warrior(roster, card, gear, book))
    if plan.hire:
        recruit = _recruit(roster, plan.hire)
        gear = {f"{NEW_HIRE}-{place}": piece.item for place, piece in enumerate(recruit.pieces)}
        if plan.item and plan.warrior == NEW_HIRE:
            free = {slug for slug, piece in zip(gear, recruit.pieces, strict=True) if piece.free}
            gear = _with_the_item(roster, plan, recruit.sheet, gear, free)
        trial.warriors.append(MatchupWarrior.from_sheet(NEW_HIRE, recruit.sheet, gear, book, team=roster.team.name))
        trial.paid_for[NEW_HIRE] = recruit.sheet.name
        trial.changes.append(f"Hiring: {hires_to_try(roster)[plan.hire]}, {gc(recruit.cost)}")
    if plan.item:
        trial.changes.append(_purchase_in_words(roster, plan, armed))
    return trial


def _cards_to_arm(roster: Roster, fighting: Sequence[WarriorCard], plan: SparPlan) -> list[WarriorCard]:
    if not plan.item or (plan.warrior == NEW_HIRE and plan.hire):
        return []
    if plan.warrior == NEW_HIRE:
        raise Refusal("Pick somebody to hire, or give the item to another warrior.", field="hire")
    card = next((card for card in fighting if card.warrior.slug == plan.warrior), None)
    if card is None:
        raise Refusal("Give the item to a warrior who is not left out.", field="warrior")
    return roster.cards_armed_alike(card)


def _with_the_item(
    roster: Roster, plan: SparPlan, sheet: WarriorSheet, gear: dict[str, Item], free: set[str]
) -> dict[str, Item]:
    offer = items_to_try(roster).get(plan.item)
    if offer is None:
        raise Refusal("That item is not for sale to this team.", field="item")
    if sheet.unit.hired:
        raise Refusal(f"{sheet.name} is a hired sword, and fights with what he brought.", field="warrior")
    replaced = next((slug for slug, item in gear.items() if item.slug == plan.instead_of), None)
    if plan.instead_of and not replaced:
        raise Refusal(f"{sheet.name} does not carry that.", field="instead_of")
    after = {slug: item for slug, item in gear.items() if slug != replaced} | {f"trial-{sheet.name}": offer.item}

    def problems(carried: dict[str, Item]) -> list[str]:
        return carrying.carrying_problems(sheet, [item for slug, item in carried.items() if slug not in free])

    refuse_if_problems(
        [f"With that item: {each}" for each in problems(after) if each not in problems(gear)], field="item"
    )
    return after


def _recruit(roster: Roster, hire: str) -> EquippedRecruit:
    if hire not in hires_to_try(roster):
        raise Refusal(f"{roster.warband.name} cannot hire that.", field="hire")
    slug, _, style = hire.partition(":")
    unit = roster.rules.hireable_units(roster.warband)[slug]
    recruit = founding.equip_recruit(roster.rules, roster.warband, unit, Recruit(f"The new {unit.name}", style))
    refuse_if_problems([*recruit.problems, *roster.hiring_problems([recruit.sheet])], field="hire")
    return recruit


def _purchase_in_words(roster: Roster, plan: SparPlan, armed: Sequence[WarriorCard]) -> str:
    offer = items_to_try(roster)[plan.item]
    who = listed(card.warrior.name for card in armed) or "the new hire"
    replaced = roster.rules.items.get(plan.instead_of)
    swap = f" in place of the {replaced.name.lower()}" if replaced else ""
    price = gc(offer.price * max(1, len(armed)))
    return f"{offer.item.name} for {who}{swap}, {'from ' if offer.variable else ''}{price}"
