"""Which hired swords a team can take on today, and paying those whose fee is not gold."""

from collections.abc import Callable

from campaigns.models import Action, TaskKind
from campaigns.models.kinds import task_key_pattern
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.hired_swords.terms import name_with_partner
from campaigns.rules.post_match.lookup import rules_matching
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Unit
from campaigns.rules.schema.post_match import AssemblyRule
from campaigns.rules.words import counted
from campaigns.services import careers
from campaigns.services.roster_editor import RosterEditor

NEVER_RETURNS = shipped_slug("traits", "cursed-pilgrim")
# The skill that brings a hired sword one follower, and the follower.
GUARDIAN, BODYGUARD = shipped_slug("skills", "merchants-guardian"), shipped_slug("hired_swords", "merchants-bodyguard")


def available_to_hire(editor: RosterEditor) -> dict[str, Unit]:
    """Those who work for this warband, and any follower who is ready to join."""
    rules, roster = editor.rules, editor.roster
    ready = [each.slug for each in editor.trading_rolls_of_kind(EffectKind.FOR_HIRE)]
    if _is_owed_a_bodyguard(roster):
        ready.append(BODYGUARD)
    followers = {slug: unit for slug in ready if (unit := rules.hired_swords.get(slug)) and unit.is_follower}
    return followers | rules.hired_swords_for(roster.warband) | roster.hired_swords_from_leaders_skills


def _is_owed_a_bodyguard(roster: Roster) -> bool:
    guards = [card for card in (*roster.cards, *roster.departed) if card.sheet.unit.slug == BODYGUARD]
    return any(
        all(guard.warrior.pk < card.warrior.pk and guard.warrior.fate for guard in guards)
        for card in roster.hired_swords
        if any(skill.slug == GUARDIAN for skill in card.sheet.skills)
    )


def why_cannot_be_rehired(roster: Roster, unit: Unit, last_match: Callable[[], int | None]) -> str:
    """What in the team's past keeps him away. `last_match` gives that match's id, and is called only if it matters."""
    if not (unit.dramatis_persona or unit.not_twice_running):
        return ""
    for card in (card for card in roster.departed if card.sheet.unit.slug in (unit.slug, *unit.brings)):
        name, fate = card.sheet.unit.name, card.warrior.fate
        if unit.dramatis_persona and fate not in (Fate.LEFT, Fate.DISMISSED):
            return f"{name} was lost in this team's service."
        if NEVER_RETURNS in unit.traits and fate == Fate.LEFT:
            return f"{name} went unpaid, and never returns."
        if unit.not_twice_running and (match := _left_after(card)) and match == last_match():
            return f"The team must first fight a match without {name_with_partner(roster.rules, unit)}."
    return ""


def _left_after(card: WarriorCard) -> int | None:
    """The id of the match that he left straight after, unless he was also hired after it and so took no part."""
    gone = next(each for each in card.career_entries if each.kind == EffectKind.GONE)
    return gone.match_id if gone.task or gone.match_id != card.warrior.hired_in.match_id else None


def why_not_for_hire(editor: RosterEditor, unit: Unit) -> str:
    if why_not := why_cannot_be_rehired(editor.roster, unit, lambda: editor.last_match_id):
        return why_not
    if unit.must_be_found and not editor.trading_rolls_for(EffectKind.FOR_HIRE, unit.slug):
        name = name_with_partner(editor.rules, unit)
        if unit.dramatis_persona:
            return f"Your heroes must first find {name}, straight after a match."
        return f"The {name} must first agree, and can be asked straight after a match."
    if rules_matching(editor.rules, AssemblyRule, {unit.slug}) and editor.has_fought:
        entrant = editor.entrant_at_purchases
        searches = editor.team.answers.filter(taken_back_in=None, task__regex=task_key_pattern(TaskKind.SEARCH))
        if not entrant or searches.filter(match=entrant.match_id).exists():
            return f"A {unit.name} is built straight after a match, before anyone searches for a rare item."
    held = editor.roster.shard_count
    if held < unit.fee_shards and not editor.free_hire_rolls(unit):
        return f"The fee is {counted(unit.fee_shards, 'shard')} of wyrdstone, and the team has {held or 'none'}."
    return ""


def can_pay_in_kind(roster: Roster, unit: Unit) -> bool:
    return any(gear.item == unit.fee_item for gear in roster.stash)


def pay_in_kind(action: Action, roster: Roster, unit: Unit) -> None:
    if not (unit.fee_item and can_pay_in_kind(roster, unit)):
        raise Refusal(f"The stash holds nothing that {unit.name} takes in place of gold.")
    text = f"Paid {unit.name} one {roster.rules.items[unit.fee_item].name.lower()}"
    careers.record(action, roster.team, [Effect(EffectKind.USED, text, unit.fee_item)])
    action.say(f"{text}.")


def pay_shards(action: Action, roster: Roster, unit: Unit) -> None:
    text = f"Paid {counted(unit.fee_shards, 'shard')} for {unit.name}"
    careers.record(action, roster.team, [Effect(EffectKind.SHARDS, text, amount=-unit.fee_shards)])
    action.say(f"{text}.")
