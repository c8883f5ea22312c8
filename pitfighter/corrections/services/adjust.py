"""Changing a team's gold, or a warrior's XP, characteristics, skills or gear, directly."""

from dataclasses import replace

from campaigns.gateway import service
from campaigns.models import Action, ActionKind, Gear, LedgerReason, Team, Warrior
from campaigns.roster import WarriorCard, load_roster
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import gc, signed
from campaigns.services import careers, gear_moves, ledger
from pitfighter.corrections.services.preview import as_correction

HIGHEST_CHARACTERISTIC = 99
MARKS = (EffectKind.SKILL, EffectKind.CONDITION, EffectKind.TRAIT, EffectKind.SCAR, EffectKind.SPELL)


@service(ActionKind.ADJUST_GOLD)
def adjust_gold(action: Action, *, team: Team, amount: int, reason: str) -> None:
    with as_correction(action, [team.pk], reason):
        _require_change(amount)
        action.team = team
        ledger.post(action, team, LedgerReason.ADJUSTMENT, amount, f"From {action.actor.name}: {reason}")
        change = f"by {signed(amount)} gc, to {gc(ledger.balance(team))}"
        action.say(f"{action.actor.name} adjusted the gold of {team.name} {change}.")


@service(ActionKind.ADJUST_XP)
def adjust_xp(action: Action, *, warrior: Warrior, amount: int, reason: str) -> None:
    with as_correction(action, [warrior.team_id], reason):
        _require_change(amount)
        if _card_on_roster(action, warrior).sheet.xp + amount < 0:
            raise Refusal(f"{warrior} does not have that much XP to lose.", field="amount")
        _record(action, warrior, Effect(EffectKind.BONUS_XP, f"{signed(amount)} XP", amount=amount))


@service(ActionKind.ADJUST_CHARACTERISTIC)
def adjust_characteristic(action: Action, *, warrior: Warrior, stat: str, amount: int, reason: str) -> None:
    with as_correction(action, [warrior.team_id], reason):
        _require_change(amount)
        figure = _card_on_roster(action, warrior).sheet.profile[stat]
        if not 0 <= figure + amount <= HIGHEST_CHARACTERISTIC:
            raise Refusal(f"{stat} is {figure}, and must stay from 0 to {HIGHEST_CHARACTERISTIC}.", field="amount")
        _record(action, warrior, Effect(EffectKind.STAT, f"{signed(amount)} {stat}", stat, amount))


@service(ActionKind.TEACH_SKILL)
def teach_skill(action: Action, *, warrior: Warrior, skill: str, reason: str) -> None:
    with as_correction(action, [warrior.team_id], reason):
        sheet = _card_on_roster(action, warrior).sheet
        lesson = sheet.rules.skills[skill]
        if lesson in sheet.skills:
            raise Refusal(f"{warrior} knows {lesson.name} already.", field="skill")
        _record(action, warrior, Effect(EffectKind.SKILL, lesson.name, skill))


def removable_skills_and_injuries(card: WarriorCard) -> dict[str, str]:
    """The skills, spells and lasting injuries that he gained after he was hired. Only those can be removed."""
    return {f"{entry.kind}:{entry.text}": entry.text for entry in card.career_entries if entry.kind in MARKS}


@service(ActionKind.REMOVE_MARK)
def remove_skill_or_injury(action: Action, *, warrior: Warrior, mark: str, reason: str) -> None:
    with as_correction(action, [warrior.team_id], reason):
        card = _card_on_roster(action, warrior)
        if mark not in removable_skills_and_injuries(card):
            raise Refusal(f"{warrior} does not have that.", field="mark")
        entry = [each for each in card.career_entries if f"{each.kind}:{each.text}" == mark][-1]
        careers.void(action, [entry])
        action.say(f"{action.actor.name} took this from {entry.group or warrior}: {entry.text}.")


@service(ActionKind.GIVE_ITEM)
def give_item(action: Action, *, team: Team, warrior: Warrior | None = None, item: str, reason: str) -> None:
    with as_correction(action, [team.pk], reason):
        if team.is_gang:
            raise Refusal("An outside gang keeps its roster elsewhere.")
        if warrior:
            _card_on_roster(action, warrior)
        action.team, given = team, action.campaign.rules.items[item]
        gift = Effect(EffectKind.GAINS, f"From {action.actor.name}: {given.name}", item, given.price)
        careers.record(action, warrior or team, [gift])
        action.say(f"{action.actor.name} gave {warrior or team}: {given.name}.")


@service(ActionKind.TAKE_ITEM)
def take_item(action: Action, *, gear: Gear, reason: str) -> None:
    with as_correction(action, [gear.team_id], reason):
        if gear.lost_in_id:
            raise Refusal(f"The team no longer has that {gear.name.lower()}.", field="gear")
        action.team = gear.team
        gear_moves.move(action, [gear], lost_in=action)
        action.say(f"{action.actor.name} took this from {gear.warrior or gear.team}: {gear.name}.")


def _require_change(amount: int) -> None:
    if not amount:
        raise Refusal("Enter an amount to give, or a negative one to take.", field="amount")


def _card_on_roster(action: Action, warrior: Warrior) -> WarriorCard:
    if warrior.fate:
        raise Refusal(f"{warrior} is not on the roster. To bring him back, undo whatever took him off it.")
    action.team = warrior.team
    return load_roster(warrior.team, action.campaign.rules).card(warrior.pk)


def _record(action: Action, warrior: Warrior, effect: Effect) -> None:
    """A henchman shares his XP, profile and skills with his group."""
    holder = warrior.group or warrior
    careers.record(action, holder, [replace(effect, text=f"From {action.actor.name}: {effect.text}")])
    action.say(f"{action.actor.name} gave {holder}: {effect.text}.")
