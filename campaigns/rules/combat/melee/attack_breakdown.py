"""A close-combat attack as the referee shows it: each score, with its reason."""

from collections.abc import Sequence
from fractions import Fraction

from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.hits.explanations import stat_text
from campaigns.rules.combat.hits.sequence import BlowScores, Parry
from campaigns.rules.combat.hits.wounding import IncomingHit
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW, MeleeAttack
from campaigns.rules.combat.melee.script import MeleeScript
from campaigns.rules.combat.modifiers import BY_HAND, modifiers_text
from campaigns.rules.combat.psychology.fear import fear_chances
from campaigns.rules.combat.rolls import ALWAYS, score_text
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.words import signed


def attack_ruling(attack: MeleeAttack) -> RefereeRuling:
    script = MeleeScript([attack])
    script.check()
    attacker, defender = attack.attacker, attack.defender
    count = [] if attack.finishes_off else [(attacker.name, [attack_count_line(attack)])]

    def chances() -> dict[str, Fraction]:
        return fear_chances(script.fear_tests) | attack.sequence().chances().by_label

    title, notes = f"{attacker.name} attacks {defender.name}", attacker.notes + defender.notes
    return RefereeRuling(title, script.play, [*count, *attack_sections(attack), *script.sections], notes, chances)


def attack_count_line(attack: MeleeAttack) -> ScoreLine:
    """How his number of attacks comes about."""
    count, rules = attack.count, attack.rules_with_both_hands
    weapons = [item for item in attack.grip.items if item.held != "shield"]
    idle = [f"{item.name.lower()} out of position" for item in weapons if item.key in attack.attacker.state.hampered]
    if count.first is None:
        return ScoreLine("Attacks", str(len(count.attacks)), f"{weapons[0].name} out of position")
    if count.first.held == "special":
        start = f"One with {count.first.name.lower()}"
    else:
        words = [stat_text(rules, "A"), *(f"doubled by {each.name}" for each in rules.psychology_rules("frenzy")[:1])]
        if rules.any("has", "frenzy") and (immunities := rules.giving("immune", "psychology")):
            words.append(f"no frenzy with {immunities[0].name}")
        start = ", ".join(words)
    why = modifiers_text(start, [*((1, item.name.lower()) for item in count.others), *count.modifiers], *idle)
    return ScoreLine("Attacks", str(len(count.attacks)), why)


def attack_sections(attack: MeleeAttack) -> list[tuple[str, Sequence[ScoreLine]]]:
    name = attack.defender.name
    if attack.finishes_off:
        return [(name, [ScoreLine("Out of action", "Always", "A stunned warrior is finished off with no roll")])]
    against = "" if attack.share is None else f", on {name}"
    keys = [item.key for item in attack.attacks]
    blows = [
        (f"{hit.name} ×{keys.count(key)}{against}", _blow_lines(attack, hit, blow))
        for (key, hit), blow in zip(attack.hits.items(), attack.blows, strict=True)
    ]
    return [*blows, (name, [*map(_parry_line, attack.parries), *explanations.target_lines(attack.first_hit)])]


def _blow_lines(attack: MeleeAttack, hit: IncomingHit, blow: BlowScores) -> list[ScoreLine]:
    lines = [ScoreLine("To hit", score_text(blow.hit or 0), _why_to_hit(attack, hit, blow))]
    if attack.reach:
        lines.append(ScoreLine("Reach", f"{attack.reach}″", "From outside the combat"))
    if attack.parries and not blow.parryable:
        why = f"S{hit.strength} is twice his S or more" if attack.is_too_strong_to_parry(hit) else "Nothing parries it"
        lines.append(ScoreLine("Can be parried", "No", why))
    if attack.bear_hug_strength_lead is not None:
        gap = attack.bear_hug_strength_lead + 1
        why = f"Two hits become one wound with no save, unless the foe's D6 beats his by {gap} or more"
        lines.append(ScoreLine("Bear hug", "D6 + S", why))
    wounding = explanations.wound_lines(hit, blow)
    if attack.attacker.has_done_this_turn(CRITICAL_BLOW):
        used = ScoreLine("Critical", "No", "He has had one in this turn. Start the next in the tracker for another")
        wounding = [used if line.label == used.label else line for line in wounding]
    return [*lines, *explanations.dodge_lines(blow), *wounding]


def _why_to_hit(attack: MeleeAttack, hit: IncomingHit, blow: BlowScores) -> str:
    if hit.attack.score_needed("hit") == ALWAYS:
        return "It cannot miss"
    if blow.hit is None:
        return "Knocked down" if hit.defence.stat("WS") else "WS0"
    return modifiers_text(
        f"{stat_text(hit.attack, 'WS')} against {stat_text(hit.defence, 'WS')}",
        [*hit.attack.modifiers_to("hit"), (attack.manual.to_hit, BY_HAND)],
        *explanations.score_cap_texts(hit.attack, "hit"),
        "only 6s while afraid" if attack.is_afraid else "",
        explanations.reroll_text(hit.attack, "hit", "misses", "hits", attack.hatred_rules(hit)),
        "a 6 wounds automatically" if blow.lotus else "",
    )


def _parry_line(parry: Parry) -> ScoreLine:
    parts = [f"Must {'equal or beat' if parry.bonus == 1 else 'beat'} the best roll to hit"]
    if parry.bonus not in (0, 1):
        parts.append(f"at {signed(parry.bonus)}")
    if parry.twice:
        parts.append("with a re-roll")
    if parry.awkward:
        parts.append("and then cannot attack next turn")
    return ScoreLine(f"{parry.name} parries", "D6", ", ".join(parts))
