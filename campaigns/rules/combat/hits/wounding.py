"""The scores that follow any hit, and the events that come of it. explanations.py gives the reasons in words."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal

from campaigns.rules.combat.combatant import NOTHING, Combatant
from campaigns.rules.combat.hits.sequence import ROT, AttackProgress, BlowScores, Critical, Target
from campaigns.rules.combat.modifiers import NO_MODIFIERS, ManualModifiers
from campaigns.rules.combat.rolls import ALWAYS, NEVER, Reroll
from campaigns.rules.combat.slugs import PROOFS
from campaigns.rules.combat.vocabulary.combat_book import ALIGHT
from campaigns.rules.combat.vocabulary.coverage import AFTER_A_HIT
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, HeldItem, RuleContext, without_conditions
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.dice import D6
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance

HitSource = Literal["blow", "throw", "fall", "spell"]
# A hit that `has` one of these meets the condition of the same name.
QUALITIES = ("magic", "fire", "poison")
# Each moment, as the one who is attacked sees it.
SEEN_BY_FOE = {"opening": "opening", "charged": "charging", "charging": "charged"}
INSTEAD_OF_A_WOUND = {"knocked-down": Stance.KNOCKED_DOWN, "stunned": Stance.STUNNED, "out": Stance.OUT}
HEALING = ("healed", "mended", "extra-wound")
OTHER_INFLICTIONS = ("wound", "injury", "alight", "fleeing", "disarmed", *HEALING)
# No bonus brings an injury roll up to this.
OUT_OF_REACH = 999


@dataclass(frozen=True, slots=True)
class IncomingHit:
    """One weapon's hit on one victim, with the rules in force for each side of it."""

    name: str
    source: HitSource
    victim: Combatant
    attack: RulesInForce
    defence: RulesInForce
    manual: ManualModifiers = NO_MODIFIERS
    # What is so, as the attacker and the victim see it, and whether either has a rule that a hit could set off.
    facts: Set[str] = NOTHING
    victims_facts: Set[str] = NOTHING
    may_trigger: bool = False
    notes_sixes: bool = False

    @property
    def strength(self) -> int:
        return self.attack.modified_figure(self.attack.stat("S"), "strength") + self.manual.strength

    @property
    def can_be_critical(self) -> bool:
        barred = self.attack.any("cannot", "critical") or self.defence.any("immune", "criticals")
        return self.source != "fall" and not barred

    @property
    def causes_concussion(self) -> bool:
        return self.attack.any("has", "concussion") and not self.defence.any("immune", "concussion")

    @property
    def charm(self) -> FighterRule | None:
        """His best save against a hit, of those that work only once."""
        once = [each for each in self.defence.giving("save", "hit") if each.rule.once]
        return min(once, key=lambda each: each.rule.save["hit"], default=None)


def weapon_hit(
    attacker: Combatant,
    victim: Combatant,
    using: Sequence[HeldItem],
    guard: Sequence[HeldItem],
    source: HitSource,
    *,
    facts: Set[str] = NOTHING,
    beside: Set[str] = NOTHING,
    also: Sequence[FighterRule] = (),
    manual: ManualModifiers = NO_MODIFIERS,
) -> IncomingHit:
    """`facts` are as the attacker sees them, and `guard` is what the victim has in his hands."""
    his = {source, *facts, *_facts_between(attacker, victim, facts)}
    own = attacker.rules_that_hold(using, his, victim.tags, beside)
    if qualities := _qualities(own):
        own = attacker.rules_that_hold(using, his | qualities, victim.tags, beside)
    seen = {SEEN_BY_FOE[each] for each in facts if each in SEEN_BY_FOE}
    seen |= {source, *qualities, *_facts_between(victim, attacker, seen)}
    theirs = victim.rules_that_hold(victim.without_unusable_shields(guard), seen, attacker.tags)
    attack = RulesInForce(rules_affecting_fighter([*own, *also], theirs), attacker.profile)
    defence = RulesInForce(rules_affecting_fighter(theirs, own), victim.profile)
    may_trigger = not (attacker.triggers | victim.triggers).isdisjoint(AFTER_A_HIT)
    sixes = "six" in attacker.triggers and bool(attacker.rules_that_hold(using, his, victim.tags, on="six"))
    return IncomingHit(
        using[0].name, source, victim, attack, defence, manual, his | qualities, seen, may_trigger, sixes
    )


def triggered_hit(held: FighterRule, owner: Combatant, victim: Combatant, source: HitSource) -> IncomingHit:
    """A hit that a rule deals by itself. Of its owner's other rules, only those that name it in `wielding` count."""
    effects = FighterRule.of(held.slug, held.name, without_conditions(held.rule))
    as_a_weapon = HeldItem(held.slug, held.name, held.slug, "special", natural=True)
    own = [effects, *(e for e in owner.rules_that_hold([as_a_weapon], {source}, victim.tags) if e.rule.wielding)]
    return hit_with_no_weapon(held.name, source, own, owner.profile, victim, owner.tags)


def fall_hit(
    name: str, rules: Sequence[FighterRule], strength: int, victim: Combatant, manual: ManualModifiers
) -> IncomingHit:
    """A hit that no fighter deals."""
    own = [each for each in rules if each.conditions_are_met(RuleContext({"fall"}, foe_tags=victim.tags))]
    return replace(hit_with_no_weapon(name, "fall", own, {"S": strength}, victim), manual=manual)


def hit_with_no_weapon(
    name: str,
    source: HitSource,
    rules: Sequence[FighterRule],
    profile: Mapping[str, int],
    victim: Combatant,
    attackers_tags: Set[str] = NOTHING,
    facts: Set[str] = NOTHING,
) -> IncomingHit:
    """A hit that has only these rules. The victim meets it with his default guard."""
    guard = victim.without_unusable_shields(victim.default_defensive_items)
    theirs = victim.rules_that_hold(guard, {source, *facts, *_qualities(rules)}, attackers_tags)
    attack, defence = rules_affecting_fighter(rules, theirs), rules_affecting_fighter(theirs, rules)
    return IncomingHit(name, source, victim, RulesInForce(attack, profile), RulesInForce(defence, victim.profile))


def rules_affecting_fighter(own: Sequence[FighterRule], foes: Sequence[FighterRule]) -> list[FighterRule]:
    """A fighter's own rules, and those that his foe's put on him."""
    return [*(each for each in own if each.rule.to != "foe"), *(each for each in foes if each.rule.to == "foe")]


def _qualities(rules: Sequence[FighterRule]) -> set[str]:
    return {word for each in rules if each.rule.to != "foe" for word in each.rule.has if word in QUALITIES}


def _facts_between(fighter: Combatant, foe: Combatant, moments: Set[str]) -> set[str]:
    facts = {
        "fresh": "opening" in moments or PROOFS["tiring"] in fighter.tags,
        "foe-down": "down" in foe.facts,
        "foe-stronger": foe.profile["S"] > fighter.profile["S"],
    }
    return {word for word, is_so in facts.items() if is_so}


def score_to_wound(strength: int, toughness: int) -> int:
    lead = strength - toughness
    return NEVER if lead <= -4 else min(6, max(2, 4 - lead))


def save_modifier(strength: int) -> int:
    return -min(6, max(0, strength - 3))


def blow_scores(hit: IncomingHit) -> BlowScores:
    """Every score but the one to hit."""
    attack, defence, figures = hit.attack, hit.defence, hit.victim.figures
    wound, bonus = _to_wound(hit), attack.total("critical")
    criticals = (figures.critical(face + bonus) for face in D6.faces)
    instead = [INSTEAD_OF_A_WOUND.get(each.rule.inflicts or "") for each in attack.giving("inflicts")]
    rolls_to_wound = not (instead or attack.any("cannot", "wound") or attack.score_needed("wound") == ALWAYS)
    wounds = [each.rule.wounds for each in attack.giving("wounds")]
    wards = [] if attack.any("ignores", "ward") else defence.giving("save", "ward")
    dodges = [] if attack.any("ignores", "dodge") else defence.giving("save", "hit")
    return BlowScores(
        name=hit.name,
        hit=None,
        wound=wound,
        save=_armour_save(hit),
        wound_reroll=attack.reroll("wound"),
        save_reroll=defence.reroll("armour"),
        dodge=min([NEVER, *(each.rule.save["hit"] for each in dodges if not each.rule.once)]),
        lotus=rolls_to_wound and attack.any("has", "sixes-wound"),
        barrage=attack.any("has", "barrage"),
        instead=next(filter(None, instead), None),
        inflicts=next((word for word in OTHER_INFLICTIONS if instead and attack.any("inflicts", word)), ""),
        critical_on=min(NEVER, max(wound + 1, attack.score_needed("critical", 6))) if hit.can_be_critical else NEVER,
        criticals=tuple(Critical(each.name, each.wounds, each.no_save, each.injury) for each in criticals),
        wounds=max([1, *(each for each in wounds if isinstance(each, int))]),
        wounds_die=max([0, *(int(each[1:]) for each in wounds if isinstance(each, str))]),
        wards=tuple((each.name, each.rule.save["ward"]) for each in wards),
        stunned_on=_stunned_on(hit),
        out_on=_or_never(max(defence.values("injury_chart", "out"), default=figures.out_on)),
        injury_bonus=attack.total("injury") + hit.manual.injury,
        injury_reroll=_injury_reroll(attack),
        infects=attack.any("has", ROT),
        is_noted=hit.may_trigger,
        notes_sixes=hit.notes_sixes,
        critical_save=defence.save("critical"),
        injury_save=defence.save("injury"),
        sure_save=_sure_save(hit),
        down_on=max(defence.values("injury_chart", "knocked-down"), default=None),
    )


def _injury_reroll(attack: RulesInForce) -> Reroll:
    """Whoever the rule belongs to, it is the result that is bad for him that is rolled again."""
    is_the_victims = {each.rule.to == "foe" for each in attack.giving("reroll", "injury")}
    if len(is_the_victims) != 1:
        return Reroll.NOTHING
    return Reroll.SUCCESS if is_the_victims.pop() else Reroll.FAILURE


def usual_score_to_wound(hit: IncomingHit) -> int:
    """Before any rule that says what he needs at worst."""
    needed = score_to_wound(hit.strength, hit.defence.stat("T"))
    return NEVER if needed == NEVER else min(NEVER, needed - hit.attack.total("wound") - hit.manual.to_wound)


def _to_wound(hit: IncomingHit) -> int:
    return NEVER if hit.attack.any("cannot", "wound") else hit.attack.score_needed("wound", usual_score_to_wound(hit))


def _sure_save(hit: IncomingHit) -> int:
    return hit.defence.save("unmodified") if hit.defence.any("immune", "no-save") else NEVER


def _armour_save(hit: IncomingHit) -> int:
    if hit.attack.any("ignores", "armour"):
        return _sure_save(hit)
    bonus = hit.defence.total("armour") + save_modifier(hit.strength) - hit.attack.total("pierce") - hit.manual.pierce
    return min(hit.defence.save("armour") - bonus, hit.defence.save("unmodified"))


def _stunned_on(hit: IncomingHit) -> int:
    figures = hit.victim.figures
    score = max(hit.defence.values("injury_chart", "stunned"), default=figures.stunned_on)
    # Concussion changes the usual chart, and not a hardier one of his own.
    if hit.causes_concussion and score <= figures.stunned_on:
        score = min(score, figures.concussion_stuns_on)
    score = hit.attack.score_needed("stun", score)
    return -OUT_OF_REACH if score == ALWAYS else _or_never(score)


def _or_never(score: int) -> int:
    return OUT_OF_REACH if score >= NEVER else score


def target_defences(hit: IncomingHit) -> Target:
    """What he has against the attack as a whole."""
    victim, defence, charm = hit.victim, hit.defence, hit.charm
    return Target(
        name=victim.name,
        wounds=victim.state.wounds,
        helpless=hit.source == "blow" and victim.state.stance == Stance.KNOCKED_DOWN,
        charm=charm.rule.save["hit"] if charm else NEVER,
        charm_name=charm.name if charm else "",
        helmet=defence.save("stun"),
        no_pain=defence.any("immune", "stunned"),
        # Jump Up is only for what an injury roll does.
        jumps_up=defence.any("immune", "knocked-down") and not hit.attack.any("inflicts", *INSTEAD_OF_A_WOUND),
        regrowth=defence.save("regrowth") if hit.source == "blow" else NEVER,
    )


def harm_events(tally: AttackProgress, hit: IncomingHit, by: str, unharmed: str) -> list[FightEvent]:
    victim = hit.victim
    events = [victim.spend(hit.charm)] if hit.charm and tally.charm_tried else []
    harm, slug = [], victim.state.slug
    if tally.regrown:
        words = f"{victim.name}'s last wound closes as it is dealt."
        harm.append(FightEvent(EventKind.REGROWS, slug, words=words, by=by, wounds=tally.regrown))
    if tally.wounds or tally.stance != Stance.STANDING:
        source = "" if hit.source == "blow" else hit.source
        harm.append(FightEvent(EventKind.BLOW, slug, source, by=by, stance=tally.stance, wounds=tally.wounds))
    for word in sorted(tally.inflicted):
        harm += infliction_events(word, victim)
    return events + (harm or [FightEvent(EventKind.REMARK, words=unharmed)])


def infliction_events(word: str, victim: Combatant) -> list[FightEvent]:
    slug, name = victim.state.slug, victim.name
    match word:
        case "alight":
            burning = FightEvent(EventKind.EFFECT_STARTS, slug, ALIGHT, "Alight", lasts="fight")
            return [burning, FightEvent(EventKind.REMARK, words=f"{name} is set alight.")]
        case "fleeing":
            return [FightEvent(EventKind.FAILS_TEST, slug, Nerves.FLEEING, f"{name} flees 2D6″.")]
        case "disarmed":
            weapon = victim.items_in_hand().items[0]
            dropped = FightEvent(EventKind.THROWS, slug, weapon.key, f"The {weapon.name.lower()}")
            return [] if weapon.natural else [FightEvent(EventKind.REMARK, words=f"{name} is disarmed."), dropped]
        case "extra-wound" if not victim.state.wounds_lost:
            return [FightEvent(EventKind.GAINS_WOUND, slug)]
        case "healed" | "mended" if not victim.state.wounds_lost:
            return []
        case "mended" | "extra-wound":
            return [FightEvent(EventKind.HEALS, slug)]
        case "healed":
            return [FightEvent(EventKind.HEALS, slug, wounds=victim.state.wounds_lost)]
    return [FightEvent(EventKind.INFECTED, slug, words=f"{name} catches Nurgle's Rot.")]
