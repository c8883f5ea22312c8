"""What becomes of a captive without dice: release, ransom, exchange, sacrifice, and being raised from the dead."""

from dataclasses import replace

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Bargain, LedgerReason, Phase, Role, Team, Warrior
from campaigns.roster import Roster
from campaigns.rules import founding
from campaigns.rules.captivity.corpses import STRIPPED
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.founding import Recruit
from campaigns.rules.magic import AWAKENS, UNDEAD, ZOMBIE
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit
from campaigns.rules.trading import BoughtItem
from campaigns.rules.words import gc
from campaigns.services import careers, hiring
from campaigns.services.dice import require_no_roll_begun, seal_dice
from campaigns.services.roster_editor import start_roster_change
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.procedures.between_matches import (
    BetweenMatchesSequence,
    load_warrior_card,
    seal_dice_and_proceed,
)
from pitfighter.matches.procedures.captivity.captor_team import confiscated_gear
from wagers.services import require_gold_for_own_wager


@service(ActionKind.RELEASE)
def release_captive(action: Action, *, team: Team, warrior: Warrior) -> None:
    require_can_act_for(action, team.owner)
    _require_held(team, warrior)
    _free(action, warrior, f"Released by {team.name}")
    action.team = team
    action.say(f"{team.name} released {warrior.name}, with all the gear.")


@service(ActionKind.OFFER_TERMS)
def offer_terms(
    action: Action, *, team: Team, warrior: Warrior, gold: int | None, exchange: Warrior | None = None
) -> None:
    """Either side can name terms. They replace any that were on offer."""
    require_can_act_for(action, team.owner)
    captor = warrior.captor
    if captor is None or warrior.fate or team not in (captor, warrior.team):
        raise Refusal(f"{team.name} have no say over {warrior.name}.")
    if exchange:
        _require_held(warrior.team, exchange, owner=captor)
    for side in (captor, warrior.team) if exchange else (captor,):
        if not will_ransom_or_exchange(side, action.campaign.rules):
            raise Refusal(f"{side.name} never ransom or exchange a captive.", field="gold")
    if not (gold or exchange):
        raise Refusal("Name a ransom, or a captive to exchange.", field="gold")
    if gold and warrior.team.owner.is_house:
        raise Refusal("The house pays no ransom. It will exchange a captive for one of its own.", field="gold")
    on_offer = warrior.bargains.filter(closed_in=None).first()
    if on_offer:
        news = f"{on_offer.offered_by} have just offered other terms: {on_offer}. Send yours again to replace them."
        require_unchanged(action, news, terms=on_offer)
    warrior.bargains.filter(closed_in=None).update(closed_in=action)
    other = captor if team == warrior.team else warrior.team
    bargain = warrior.bargains.create(offered_by=team, offered_to=other, gold=gold or 0, exchange=exchange)
    action.team = team
    action.say(f"{team.name} offer terms: {warrior.name} goes home in return for {bargain}.")


def will_ransom_or_exchange(captor: Team, rules: Rulebook) -> bool:
    return captor.is_gang or captor.warband_in(rules).captivity.bargains


@service(ActionKind.ANSWER_TERMS)
def answer_terms(action: Action, *, team: Team, bargain: Bargain, on: bool) -> None:
    require_can_act_for(action, team.owner)
    captive, captor = bargain.captive, bargain.captive.captor
    if bargain.closed_in_id or captor is None:
        raise Refusal("Those terms are no longer on offer.")
    if team != bargain.offered_to and (on or team != bargain.offered_by):
        raise Refusal(f"Only {bargain.offered_to.name} can take those terms.", forbidden=True)
    Bargain.objects.filter(pk=bargain.pk).update(closed_in=action)
    action.team = team
    if not on:
        if captor.owner.is_house and bargain.offered_by == captor and team != captor:
            warning = f"The house then sells or kills {captive}, if its list allows. Until you answer, it waits."
            ask_to_confirm(action, "Turn the terms down?", warning, yes="Turn them down")
        return action.say(f"The terms for {captive.name} are off the table.")
    if bargain.gold:
        text = f"Ransom for {captive.name}: {gc(bargain.gold)}"
        careers.record(action, captive.team, [Effect(EffectKind.GOLD, text, LedgerReason.RANSOM, -bargain.gold)])
        careers.record(action, captor, [Effect(EffectKind.GOLD, text, LedgerReason.RANSOM, bargain.gold)])
        require_gold_for_own_wager(captive.team)
    _free(action, captive, f"Handed back by {captor.name} for {bargain}")
    if bargain.exchange:
        _free(action, bargain.exchange, f"Exchanged for {captive.name}")
    return action.say(f"{captive.name} goes home in return for {bargain}.")


@service(ActionKind.SACRIFICE)
def sacrifice_captive(action: Action, *, team: Team, warrior: Warrior) -> None:
    roster = _put_to_death(action, team, warrior, "sacrifice", f"Sacrificed by {team.name}")
    if roster.leader is None:
        raise Refusal("A sacrifice needs a leader to make it.")
    xp = roster.rules.figures.sacrifice_xp
    reward = Effect(EffectKind.BONUS_XP, f"Sacrificed {warrior}: +{xp} XP", amount=xp)
    careers.record(action, roster.leader.warrior, [reward])
    for label, slug in roster.warband.captivity.sacrifice_gives.items():
        if label in load_warrior_card(warrior).sheet.labels:
            item = roster.rules.items[slug]
            careers.record(action, team, [Effect(EffectKind.GAINS, f"From {warrior}: {item.name}", slug, item.price)])
    BetweenMatchesSequence(team).proceed(action)


@service(ActionKind.RAISE_CAPTIVE)
def raise_captive_as_zombie(action: Action, *, team: Team, warrior: Warrior) -> None:
    roster = _put_to_death(action, team, warrior, "raise", f"Killed and raised by {team.name}")
    _add_zombie(action, roster, warrior, roster.warband.units[roster.warband.raises or ""], [])


def awakenable_heroes(team: Team) -> list[Warrior]:
    """The enemy heroes who died of the team's latest match, if it had the Spell of Awakening on the field."""
    latest = team.entries.exclude(match__phase__in=(Phase.ARENA, Phase.CALLED_OFF)).select_related("match").last()
    if latest is None or not any(each.competed and AWAKENS in each.tags for each in latest.fighters.all()):
        return []
    deaths = latest.match.career_entries.in_force().filter(kind=EffectKind.GONE, slug=Fate.DEAD, for_show=False)
    fallen = latest.match.fighters.filter(role=Role.PICKED, warrior__in=deaths.values("warrior"))
    unclaimed = fallen.exclude(entrant=latest).exclude(warrior__career__slug=AWAKENS).select_related("warrior")
    return [each.warrior for each in unclaimed if each.is_hero and each.warrior]


@service(ActionKind.AWAKEN)
def awaken_dead_hero(action: Action, *, team: Team, warrior: Warrior) -> None:
    roster = start_roster_change(action, team).roster
    if warrior not in awakenable_heroes(team):
        raise Refusal(f"{warrior.name} is beyond the reach of the Spell of Awakening.")
    card, zombie = load_warrior_card(warrior), roster.rules.warbands[UNDEAD].units[ZOMBIE]
    from_life = {"profile": card.sheet.profile, "starting_xp": card.sheet.xp}
    unit = zombie.model_copy(update={"equipment": None, "lore": None, "group_size": 1, **from_life})
    seal_dice(action, warrior.team)
    careers.record(action, warrior, [Effect(EffectKind.STORY, f"Raised from the dead by {team.name}", AWAKENS)])
    is_looted = any(each.slug == STRIPPED for each in card.sheet.effects_of(EffectKind.STORY))
    arms = [] if is_looted else [gear.as_item for gear in card.gear if gear.as_item.category != "misc"]
    _add_zombie(action, roster, warrior, unit, [BoughtItem(item, 0, 0, free=True) for item in arms])


def _require_held(captor: Team, warrior: Warrior, owner: Team | None = None) -> None:
    if warrior.captor_id != captor.pk or warrior.fate or owner not in (None, warrior.team):
        raise Refusal(f"{warrior.name} is not a captive of {captor.name}{f' from {owner.name}' if owner else ''}.")


def _free(action: Action, captive: Warrior, text: str) -> None:
    captor = captive.captor
    assert captor
    require_no_roll_begun(captor)
    # Make the roll that captured him final, since it has now been acted on.
    seal_dice(action, captive.team)
    seal_dice(action, captor)
    Team.objects.filter(pk=captor.pk).update(witness=None)
    careers.record(action, captive, [Effect(EffectKind.FREED, text)])


def _put_to_death(action: Action, team: Team, warrior: Warrior, fate: str, text: str) -> Roster:
    roster = start_roster_change(action, team).roster
    _require_held(team, warrior)
    if fate not in roster.warband.captives:
        raise Refusal(f"{roster.warband.name} do not do that with a captive.")
    careers.record(action, team, confiscated_gear(load_warrior_card(warrior)))
    careers.record(action, warrior, [Effect(EffectKind.GONE, text, Fate.KILLED)])
    action.say(f"{warrior.name}: {text[0].lower()}{text[1:]}.")
    seal_dice_and_proceed(action, warrior.team)
    return roster


def _add_zombie(action: Action, roster: Roster, corpse: Warrior, unit: Unit, pieces: list[BoughtItem]) -> None:
    zombie = replace(
        founding.equip_recruit(roster.rules, roster.warband, unit, Recruit(corpse.name)), fee=0, pieces=pieces
    )
    hiring.add_recruits(
        action, roster, [zombie], hiring.create_group_if_henchmen(action, roster.team, unit, "The Risen")
    )
