"""Which of the fighters' rules a simulated fight leaves out, so that none is silently ignored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.rules.combat.vocabulary.combat_book import RuleNote
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words
from campaigns.rules.simulation.fighters.participants import Participant
from campaigns.rules.simulation.fighters.profiles import CombatProfile
from campaigns.rules.simulation.played_rules import is_played


class LeftOutRule(NamedTuple):
    name: str
    text: str
    # The names of those who have it.
    fighters: list[str]


def rules_left_out(participants: Sequence[Participant]) -> list[LeftOutRule]:
    holders: dict[RuleNote, list[str]] = {}
    left_out = {profile: list(_left_out(profile)) for profile in {participant.fresh for participant in participants}}
    for participant in participants:
        for note in dict.fromkeys([*participant.combatant.unapplied, *left_out[participant.fresh]]):
            holders.setdefault(note, []).append(participant.name)
    return [LeftOutRule(name, text, fighters) for (name, text), fighters in holders.items()]


def _left_out(profile: CombatProfile) -> Iterator[RuleNote]:
    combatant = profile.combatant
    for held in profile.all_rules:
        rule, own = held.rule, held.attack.rules if held.attack else ()
        is_unticked = held in combatant.tickable_rules and held.slug not in {*combatant.ticked, *profile.tick_answers}
        is_never_chosen = (rule.single_attack or rule.natural_weapon) and held.attack not in profile.grip.items
        if is_unticked or not is_played(held):
            yield held.name, rule_in_words(rule, is_left_out=True)
        elif is_never_chosen:
            yield held.name, f"He never chooses to attack with {rule.attack_name}."
        elif rule.by_hand:
            yield held.name, rule.by_hand
        elif "whipcrack" in rule.has or any({"strike-first", "strike-last"} & {*each.rule.has} for each in own):
            yield held.name, "Its extra attack is made with his others, and not at its own time."
    for spell in combatant.spells:
        if spell in profile.spells:
            yield from ((spell.name, each.by_hand) for each in spell.effects if each.by_hand)
        elif not spell.stopped_by:
            yield spell.name, f"It is never cast. {spell.note}".strip()
    if profile.attack_on(profile) is None and not any("attack" in e.rule.cannot for e in profile.all_rules):
        yield "Attacks", "He has more than the referee takes at a time, and makes none."
