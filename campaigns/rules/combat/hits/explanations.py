"""The reasons for the scores that wounding.py works out, in words."""

from collections.abc import Sequence

from campaigns.rules.combat.hits.sequence import BlowScores
from campaigns.rules.combat.hits.wounding import IncomingHit, save_modifier, target_defences, usual_score_to_wound
from campaigns.rules.combat.modifiers import BY_HAND, modifiers_text
from campaigns.rules.combat.rolls import NEVER, Reroll, score_text
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.combat.vocabulary.rule_text import WORDS
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import GREAT_BEAST
from campaigns.rules.words import listed


def _names(rules: Sequence[FighterRule]) -> list[str]:
    return list(dict.fromkeys(each.name for each in rules))


def stat_text(rules: RulesInForce, stat: str) -> str:
    """A characteristic with what changes it, such as "WS5 (Pit Fighter)"."""
    sources = listed(_names([each for effect in ("add", "set", "times") for each in rules.giving(effect, stat)]))
    return f"{stat}{rules.stat(stat)}{f' ({sources})' if sources else ''}"


def score_cap_texts(rules: RulesInForce, roll: str) -> list[str]:
    scores = zip(rules.giving("needs", roll), rules.values("needs", roll), strict=True)
    return [f"{score_text(score).lower()} at worst for {each.name}" for each, score in scores]


def reroll_text(rules: RulesInForce, roll: str, failures: str, successes: str, also: Sequence[FighterRule] = ()) -> str:
    match rules.reroll(roll, also_failures=bool(also)):
        case Reroll.FAILURE:
            return f"{failures} re-rolled for {[*rules.giving('reroll', roll), *also][0].name}"
        case Reroll.SUCCESS:
            return f"{successes} re-rolled for {rules.giving('reroll_successes', roll)[0].name}"
    return ""


def wound_lines(hit: IncomingHit, blow: BlowScores, strength_why: str = "") -> list[ScoreLine]:
    """From the roll to wound to the injury roll. `strength_why` is for a hit that no fighter deals."""
    if blow.instead:
        verb = {Stance.STUNNED: "stuns", Stance.OUT: "takes him out"}.get(blow.instead, "knocks down")
        return [ScoreLine("To wound", "No", f"A hit {verb} instead")]
    if blow.inflicts and blow.inflicts != "wound":
        instead = ScoreLine("To wound", "No", f"A hit {WORDS['inflicts'][blow.inflicts]} instead")
        return [instead, _injury_line(hit, blow)] if blow.inflicts == "injury" else [instead]
    if blow.inflicts:
        lines = [ScoreLine("To wound", "Always", hit.attack.giving("inflicts")[0].name)]
    else:
        lines = [_wound_line(hit, blow, strength_why)]
        if hit.source != "fall":
            lines.append(_critical_line(hit, blow))
    if blow.infects:
        lines.append(ScoreLine("Nurgle's Rot", "6", "On the roll to wound"))
    lines.append(ScoreLine("Armour save", score_text(blow.save), _why_save(hit, blow)))
    lines += [ScoreLine(name, score_text(needed), "For each wound, after armour") for name, needed in blow.wards]
    if many := hit.attack.giving("wounds"):
        lines.append(ScoreLine("Wounds", f"D{blow.wounds_die}" if blow.wounds_die else str(blow.wounds), many[0].name))
    if hit.source == "blow" and hit.victim.state.stance == Stance.KNOCKED_DOWN:
        return [*lines, ScoreLine("Out of action", "Always", "Any wound finishes one who is knocked down")]
    return [*lines, _injury_line(hit, blow)]


def _wound_line(hit: IncomingHit, blow: BlowScores, strength_why: str) -> ScoreLine:
    attack = hit.attack
    if bans := attack.giving("cannot", "wound"):
        return ScoreLine("To wound", "No", f"{bans[0].name}: no harm to this foe")
    bonuses, start = attack.modifiers_to("strength"), strength_why or f"own {stat_text(attack, 'S')}"
    if fixed := attack.giving("set", "strength"):
        start = fixed[-1].name.lower()
        after = (each for each in attack.giving("add", "strength") if each.rule.to == "foe" or each.rule.per)
        bonuses = [(each.rule.add["strength"], each.name) for each in after]
    multiplied = (f"×{each.rule.times['strength']} {each.name}" for each in attack.giving("times", "strength"))
    source = modifiers_text(start, [*bonuses, (hit.manual.strength, BY_HAND)], *multiplied)
    strength = f"S{hit.strength}" if source == f"own S{hit.strength}" else f"S{hit.strength} ({source})"
    why = modifiers_text(
        f"{strength} against {stat_text(hit.defence, 'T')}",
        [*attack.modifiers_to("wound"), (hit.manual.to_wound, BY_HAND)],
        *(_names(attack.giving("needs", "wound")) if blow.wound < usual_score_to_wound(hit) else ()),
        reroll_text(attack, "wound", "failures", "successes"),
    )
    return ScoreLine("To wound", score_text(blow.wound), why)


def _critical_line(hit: IncomingHit, blow: BlowScores) -> ScoreLine:
    if bans := [*hit.attack.giving("cannot", "critical"), *hit.defence.giving("immune", "criticals")]:
        return ScoreLine("Critical", "No", bans[0].name)
    if blow.critical_on == NEVER:
        return ScoreLine("Critical", "No", "Not when a 6 is needed to wound")
    bonuses = [(amount, f"on its chart, {name}") for amount, name in hit.attack.modifiers_to("critical")]
    return ScoreLine(
        "Critical", score_text(blow.critical_on), modifiers_text("On the roll to wound, once a turn", bonuses)
    )


def _why_save(hit: IncomingHit, blow: BlowScores) -> str:
    defence = hit.defence
    if hit.attack.any("ignores", "armour") and blow.save >= NEVER:
        return "Armour is no help against this"
    again = reroll_text(defence, "armour", "failures", "successes")
    if (fixed := defence.best_save("unmodified")) and blow.save == defence.save("unmodified"):
        return modifiers_text(f"{fixed.name}: a fixed save, with no modifiers", [], again)
    suit = defence.best_save("armour")
    modifiers = [
        *defence.modifiers_to("armour"),
        (save_modifier(hit.strength), f"for S{hit.strength}"),
        *((-amount, name) for amount, name in hit.attack.modifiers_to("pierce")),
        (-hit.manual.pierce, BY_HAND),
    ]
    return modifiers_text(
        f"{suit.name} {score_text(defence.save('armour'))}" if suit else "No armour", modifiers, again
    )


def _injury_line(hit: IncomingHit, blow: BlowScores) -> ScoreLine:
    stunned_on = max(1, blow.stunned_on - blow.injury_bonus)
    start = f"On the injury roll. Stunned on {stunned_on}+" if stunned_on < NEVER else "On the injury roll"
    sources = _names([*hit.defence.giving("injury_chart"), *hit.attack.giving("needs", "stun")])
    bonuses = [*hit.attack.modifiers_to("injury"), (hit.manual.injury, BY_HAND)]
    again = {Reroll.FAILURE: "any other result re-rolled", Reroll.SUCCESS: "re-rolled"}.get(blow.injury_reroll, "")
    why = modifiers_text(start, bonuses, "concussion" if hit.causes_concussion else "", *sources, again)
    return ScoreLine("Out of action", score_text(blow.out_on - blow.injury_bonus), why)


def dodge_lines(blow: BlowScores) -> list[ScoreLine]:
    return [ScoreLine("Dodge", score_text(blow.dodge), "Against each hit")] if blow.dodge < NEVER else []


def charm_lines(hit: IncomingHit) -> list[ScoreLine]:
    if not (charm := hit.charm):
        return []
    return [
        ScoreLine(charm.name, score_text(charm.rule.save["hit"]), f"Against the first hit of the {charm.rule.once}")
    ]


def target_lines(hit: IncomingHit) -> list[ScoreLine]:
    target, why = target_defences(hit), "Losing the last one brings an injury roll, as does each wound after it"
    lines = [ScoreLine("Wounds left", str(target.wounds), why), *charm_lines(hit)]
    for kind, label in (("critical", "Resists a critical hit"), ("injury", "Shrugs off an injury")):
        if save := hit.defence.best_save(kind):
            lines.append(ScoreLine(label, score_text(hit.defence.save(kind)), save.name))
    if target.regrowth < NEVER:
        why = "For its last wound at once, and for the others as the turn ends"
        lines.append(ScoreLine("Regrows", score_text(target.regrowth), why))
    if GREAT_BEAST in hit.victim.tags:
        lines.append(ScoreLine("Knocked down or stunned", "No", "It loses 1 A instead, until its next turn"))
    elif target.no_pain:
        lines.append(ScoreLine("Stunned", "No", "Knocked down instead"))
    elif target.helmet < NEVER:
        headgear = " and ".join(_names(hit.defence.giving("save", "stun")))
        lines.append(ScoreLine("Knocked down, not stunned", score_text(target.helmet), headgear))
    if target.jumps_up:
        name = hit.defence.giving("immune", "knocked-down")[0].name
        lines.append(ScoreLine("Knocked down", "No", f"{name}, unless it comes from being stunned"))
    return lines
