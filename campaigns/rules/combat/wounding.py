"""The scores that follow any hit, whether it comes from a blow, a throw or a fall, each with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from campaigns.rules.combat.attack_sequence import BlowScores, Target, WoundTally
from campaigns.rules.combat.combatant import Combatant, HeldItem
from campaigns.rules.combat.data import COMBAT, POISON_PROOF
from campaigns.rules.combat.modifiers import BY_HAND, NO_MODIFIERS, ManualModifiers, explain, total
from campaigns.rules.combat.rolls import NEVER, ScoreLine, score_text
from campaigns.rules.fight import EventKind, FightEvent, Stance
from campaigns.rules.schema.combat import CombatRule, Weapon

HitSource = Literal["blow", "throw", "fall", "fire"]
# The `thing` of the event that says that a lucky charm has been tried.
CHARM = "lucky-charm"


@dataclass(frozen=True)
class IncomingHit:
    """A hit, before anything is known of whom it lands on."""

    source: HitSource
    weapon: Weapon
    strength: int
    strength_why: str
    combat_rules: Sequence[CombatRule] = ()
    manual: ManualModifiers = NO_MODIFIERS


def score_to_wound(strength: int, toughness: int) -> int:
    lead = strength - toughness
    return NEVER if lead <= -4 else min(6, max(2, 4 - lead))


def scores_against(
    name: str, incoming: IncomingHit, victim: Combatant, held: Sequence[HeldItem]
) -> tuple[BlowScores, list[ScoreLine]]:
    """Every score but the one to hit. `held` is what the victim has in his hands, for its shield."""
    weapon, combat_rules, in_melee = incoming.weapon, incoming.combat_rules, incoming.source == "blow"
    wound, wound_line = _to_wound(incoming, victim)
    save, save_line = _save(incoming, victim, held)
    wards = [(each.name, each.step_aside) for each in victim.combat_rules if each.step_aside and in_melee]
    if incoming.source != "fire":
        wards += [(each.name, each.regenerates) for each in victim.combat_rules if each.regenerates]

    concussion = weapon.concussion and not any(each.hard_head for each in victim.combat_rules)
    usual_stun = COMBAT.concussion_stuns_on if concussion else COMBAT.stunned_on
    stunned_on = max([usual_stun, *(each.stunned_on for each in victim.combat_rules)])
    bonuses = [*((each.injury, each.name) for each in combat_rules), (incoming.manual.injury, BY_HAND)]
    can_be_critical = incoming.source in ("blow", "throw")
    critical_on = max(wound + 1, min([weapon.critical_on, *(each.critical_on for each in combat_rules)]))
    blow = BlowScores(
        name=name,
        hit=None,
        wound=wound,
        save=save,
        lotus=(weapon.lotus and POISON_PROOF not in victim.tags) or any(each.lotus for each in combat_rules),
        barrage=weapon.barrage,
        bowls_over=weapon.bowls_over,
        critical_on=min(critical_on, NEVER) if can_be_critical else NEVER,
        critical_bonus=sum(each.critical for each in combat_rules),
        wounds_die=weapon.wounds_die,
        wards=tuple(wards),
        stunned_on=-NEVER if any(each.stuns for each in combat_rules) else stunned_on,
        out_on=max([COMBAT.out_on, *(each.out_on for each in victim.combat_rules)]),
        injury_bonus=total(bonuses),
    )
    if weapon.bowls_over:
        return blow, [ScoreLine("To wound", "No", "A hit knocks down instead")]
    lines = [wound_line, *[_critical_line(blow, combat_rules)] * can_be_critical, save_line]
    lines += [ScoreLine(name, score_text(needed), "For each wound, after armour") for name, needed in wards]
    lines += [ScoreLine("Wounds", f"D{weapon.wounds_die}", name)] * bool(weapon.wounds_die)
    if in_melee and victim.state.stance == Stance.KNOCKED_DOWN:
        return blow, [*lines, ScoreLine("Out of action", "Always", "Any wound finishes one who is knocked down")]
    sources = [each.name for each in (*victim.combat_rules, *combat_rules) if _affects_injury_roll(each, victim)]
    stuns = f"On the injury roll. Stunned on {max(1, blow.stunned_on - blow.injury_bonus)}+"
    why = explain(stuns, bonuses, "concussion" * concussion, *sources)
    return blow, [*lines, ScoreLine("Out of action", score_text(blow.out_on - blow.injury_bonus), why)]


def _affects_injury_roll(rule: CombatRule, victim: Combatant) -> bool:
    return bool(rule.stunned_on or rule.out_on) if rule in victim.combat_rules else rule.stuns


def _critical_line(blow: BlowScores, combat_rules: Sequence[CombatRule]) -> ScoreLine:
    if blow.critical_on == NEVER:
        return ScoreLine("Critical", "No", "Not when a 6 is needed to wound")
    why = explain(
        "On the roll to wound, once a turn", [(each.critical, f"on its chart, {each.name}") for each in combat_rules]
    )
    return ScoreLine("Critical", score_text(blow.critical_on), why)


def _to_wound(incoming: IncomingHit, victim: Combatant) -> tuple[int, ScoreLine]:
    rules = victim.combat_rules if incoming.source == "blow" else ()
    weakening = [(-each.lowers_strength, f"S, {each.name}") for each in rules]
    needed = score_to_wound(incoming.strength + total(weakening), victim.stat("T"))
    bonuses = [(incoming.manual.to_wound, BY_HAND)]
    bonuses += [(1, "against the unholy")] * (not victim.tags.isdisjoint(incoming.weapon.holy_against))
    needed = NEVER if needed == NEVER else min(NEVER, needed - total(bonuses))
    slayers = [each for each in incoming.combat_rules if 0 < each.wounds_on < needed]
    needed = min([needed, *(each.wounds_on for each in slayers)])
    why = "" if incoming.strength_why == f"own S{incoming.strength}" else f" ({incoming.strength_why})"
    start = f"S{incoming.strength}{why} against {victim.stat_text('T')}"
    why = explain(start, weakening + bonuses, *(each.name for each in slayers))
    return needed, ScoreLine("To wound", score_text(needed), why)


def _save(incoming: IncomingHit, victim: Combatant, held: Sequence[HeldItem]) -> tuple[int, ScoreLine]:
    if incoming.weapon.no_save:
        return NEVER, ScoreLine("Armour save", "No", "Armour is no help against this")
    thrown, magical = incoming.source == "throw", any(each.magical for each in incoming.combat_rules)
    suits = [each for each in victim.combat_rules if each.save and not (magical and each.void_against_magic)]
    suit = min(suits, key=lambda each: each.save, default=None)
    shields = [] if suit and suit.no_shield else [(item.weapon.armour, item.name.lower()) for item in held]
    modifiers = [
        max(shields, default=(0, "")),
        *((each.armour + each.armour_against_missiles * thrown, each.name) for each in victim.combat_rules),
        (-min(6, max(0, incoming.strength - 3)), f"for S{incoming.strength}"),
        (-incoming.weapon.pierce, "for the weapon"),
        *((-each.pierce, each.name) for each in incoming.combat_rules),
        (-incoming.manual.pierce, BY_HAND),
    ]
    needed = min(NEVER, (suit.save if suit else NEVER) - total(modifiers))
    start = f"{suit.name} {score_text(suit.save)}" if suit else "No armour"
    return needed, ScoreLine("Armour save", score_text(needed), explain(start, modifiers))


def build_target(victim: Combatant, source: HitSource, *, bowled_over: bool = False) -> tuple[Target, list[ScoreLine]]:
    def best(field: str) -> int:
        return min((getattr(each, field) for each in victim.combat_rules if getattr(each, field)), default=NEVER)

    # A thick skull replaces the helmet's save, and is 1 better under one.
    helmet = best("skull") - (best("helmet") < NEVER) if best("skull") < NEVER else best("helmet")
    target = Target(
        name=victim.name,
        wounds=victim.state.wounds,
        helpless=source == "blow" and victim.state.stance == Stance.KNOCKED_DOWN,
        dodge=best("dodge") if source == "throw" else NEVER,
        charm=NEVER if CHARM in victim.state.spent else best("charm"),
        helmet=helmet,
        no_pain=any(each.no_pain for each in victim.combat_rules),
        # Jump Up is only for what an injury roll does.
        jumps_up=any(each.jumps_up for each in victim.combat_rules) and not bowled_over,
    )
    headgear = " and ".join(each.name for each in victim.combat_rules if each.helmet or each.skull)
    lines = [
        ScoreLine(
            "Wounds left", str(target.wounds), "Losing the last one brings an injury roll, as does each wound after it"
        )
    ]
    lines += escape_lines(target)
    if target.no_pain:
        lines.append(ScoreLine("Stunned", "No", "Knocked down instead"))
    elif helmet < NEVER:
        lines.append(ScoreLine("Knocked down, not stunned", score_text(helmet), headgear))
    if target.jumps_up:
        lines.append(ScoreLine("Knocked down", "No", "Jump Up, unless it comes from being stunned"))
    return target, lines


def escape_lines(target: Target) -> list[ScoreLine]:
    escapes = [
        ("Dodge", target.dodge, "Against each hit"),
        ("Lucky charm", target.charm, "Against the first hit of the fight"),
    ]
    return [ScoreLine(name, score_text(needed), why) for name, needed, why in escapes if needed < NEVER]


def harm_events(tally: WoundTally, victim: Combatant, by: str, unharmed: str) -> list[FightEvent]:
    slug = victim.state.slug
    events = [FightEvent(EventKind.SPENDS, slug, CHARM)] * tally.charm_tried
    if tally.wounds or tally.stance != Stance.STANDING:
        return [*events, FightEvent(EventKind.BLOW, slug, by=by, stance=tally.stance, wounds=tally.wounds)]
    return [*events, FightEvent(EventKind.REMARK, words=unharmed)]
