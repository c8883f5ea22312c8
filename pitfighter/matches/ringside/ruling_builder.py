"""Turning a player's question for the referee into a ruling: the scores needed, and the dice to roll."""

from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.rules import scenarios
from campaigns.rules.arena import parse_square
from campaigns.rules.combat import throwing
from campaigns.rules.combat.climbs_and_falls import ClimbOrFall
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import Parry
from campaigns.rules.combat.melee.attack import TESTED, MeleeAttack, available_parries
from campaigns.rules.combat.melee.attack_breakdown import attack_ruling
from campaigns.rules.combat.melee.charge import Charge
from campaigns.rules.combat.melee.script import MeleeScript
from campaigns.rules.combat.melee.split_attack import SplitAttack
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.combat.picking_up import pick_up_ruling
from campaigns.rules.combat.psychology.all_alone import ALL_ALONE, roll_for_all_alone
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.combat.slugs import WILD
from campaigns.rules.combat.triggers.special_rule_use import SpecialRuleUse, usable_special_rules
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, HeldItem, ItemsInHand
from campaigns.rules.fight_events import Nerves, Stance
from campaigns.rules.refusal import Refusal
from pitfighter.matches.ringside.call_details import DOORS, CallDetails, Defence
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import FighterCard, combatants_in_teams, load_fighter_cards
from pitfighter.matches.ringside.leadership import LEADERSHIP, leadership_test
from pitfighter.matches.ringside.magic import MAGIC_CALLS, magic_ruling
from pitfighter.matches.ringside.turn_dice import TURN_DICE, turn_dice


@dataclass(frozen=True)
class Defender:
    """A foe, with what his player has chosen for him."""

    combatant: Combatant
    defence: Defence

    @property
    def guard(self) -> ItemsInHand:
        return self.combatant.items_in_hand(self.defence.guard)

    @property
    def ways_to_defend(self) -> list[ItemsInHand]:
        return [each for each in self.combatant.ways_to_fill_hands if not each.is_special_attack]

    @property
    def parries(self) -> list[tuple[Parry, bool]]:
        """Each parry that he could make, and whether he means to."""
        defence, guard = self.defence, self.guard
        return [
            (parry, parry.key in defence.parries if defence.parries_for == guard.key else not parry.awkward)
            for parry in available_parries(self.combatant, guard)
        ]


class RulingBuilder:
    def __init__(self, fight_log: FightLog, details: CallDetails) -> None:
        self.fight_log, self.details, self.modifiers = fight_log, details, ManualModifiers(**details.tweaks)

    @cached_property
    def cards(self) -> dict[str, FighterCard]:
        return load_fighter_cards(self.fight_log)

    @cached_property
    def combatants(self) -> dict[str, Combatant]:
        sides, everyone = self.fight_log.fight.sides, combatants_in_teams(self.cards)
        return {slug: e for slug, e in everyone.items() if e.state.is_in_play and not sides[e.state.side].yielded}

    @property
    def who(self) -> Combatant | None:
        return self.combatants.get(self.details.who)

    @property
    def foe(self) -> Combatant | None:
        return self.opponents.get(self.details.foe)

    @cached_property
    def opponents(self) -> dict[str, Combatant]:
        if not (who := self.who):
            return {}
        others = {slug: each for slug, each in self.combatants.items() if each is not who}

        def turns_on_friends(fighter: Combatant) -> bool:
            return Nerves.BRAWLING in fighter.state.nerves or WILD in fighter.tags

        # If either of two team-mates turns on the other, both strike.
        return {
            slug: each
            for slug, each in others.items()
            if each.controlling_side != who.controlling_side or turns_on_friends(who) or turns_on_friends(each)
        }

    @property
    def others(self) -> list[Combatant]:
        return [e for slug, e in self.combatants.items() if slug in self.details.others and slug != self.details.who]

    @property
    def special_rule(self) -> FighterRule | None:
        """The one that is picked, or else his first."""
        rules = usable_special_rules(self.who) if self.who else []
        return next((each for each in rules if each.slug == self.details.thing), next(iter(rules), None))

    @property
    def fear_tests(self) -> list[LeadershipTest]:
        """Those that this charge or attack would begin with, before any tick excuses them."""
        who, foe = self.who, self.foe
        if not (who and foe and self.details.kind in ("attack", "charge")):
            return []
        if self.details.kind == "charge":
            return Charge(who, foe).fear_tests
        moments = [each for each in self.details.moments if each != TESTED]
        return MeleeScript(
            [MeleeAttack(who, foe, who.items_in_hand(), foe.items_in_hand(), moments=moments)]
        ).fear_tests

    @cached_property
    def weapons_and_targets(self) -> list[tuple[HeldItem, str]]:
        """Each attack's weapon, and whom it goes on. There are none until he can attack."""
        if not (self.who and self.foe and self.details.kind == "attack"):
            return []
        try:
            weapons = self._attack_on(self.who, self._defender(self.details.foe)).count.attacks
        except Refusal:
            return []
        named = dict(enumerate(self.details.targets))
        return [(weapon, named.get(place) or self.details.foe) for place, weapon in enumerate(weapons)]

    @property
    def defenders(self) -> list[Defender]:
        """The foe, and then any others between whom the attacks are split."""
        slugs = dict.fromkeys([self.details.foe, *(slug for _, slug in self.weapons_and_targets)])
        return [self._defender(slug) for slug in slugs if slug in self.opponents]

    def _defender(self, slug: str) -> Defender:
        defence = self.details.defence_of(slug)
        return Defender(self.opponents[slug].with_ticks(defence.foe_ticked), defence)

    @property
    def dropped_weapon_key(self) -> str:
        lying = list(self.fight_log.fight.dropped)
        return lying[0] if len(lying) == 1 else self.details.thing

    def ruling(self) -> RefereeRuling:
        details = self.details
        if details.kind == DOORS:
            return self._doors()
        if details.kind in MAGIC_CALLS:
            return magic_ruling(self.fight_log, details.kind, details.who, details.thing, details.picks, details.ticked)
        if details.kind == LEADERSHIP:
            return self._leadership()
        if details.kind == TURN_DICE:
            everyone = combatants_in_teams(self.cards)
            return turn_dice(self.fight_log.fight, everyone, details.thing, details.ticked).ruling()
        if not self.who:
            raise Refusal("Pick a fighter who is in the arena.")
        who = self.who.with_ticks(details.ticked)
        if details.kind == "feat":
            if not details.inches:
                raise Refusal("Pick the wall or pit, or enter its height or depth.")
            return ClimbOrFall(who, details.feat, details.obstacle, details.inches, self.modifiers).ruling()
        if details.kind == "pick-up":
            return self._pick_up(who)
        if details.kind == "special":
            if not self.special_rule:
                raise Refusal(f"{who.name} has no special rule left to use.")
            return SpecialRuleUse(who, self.special_rule, self.others).ruling()
        if not self.foe:
            raise Refusal("Pick an opponent who is in the arena.")
        if details.kind == "charge":
            return Charge(who, self._defender(details.foe).combatant, details.distance).ruling()
        if details.kind == "throw":
            return self._throw(who, self._defender(details.foe).combatant)
        return self._attack(self.who)

    def _pick_up(self, who: Combatant) -> RefereeRuling:
        lying = self.fight_log.fight.dropped
        if self.dropped_weapon_key not in lying:
            raise Refusal("Pick a weapon." if lying else "No weapon is lying on the sand.")
        if who.is_beast:
            raise Refusal(f"{who.name} has no use for a weapon.")
        return pick_up_ruling(who, self.dropped_weapon_key, lying[self.dropped_weapon_key].name, self.modifiers)

    def _leadership(self) -> RefereeRuling:
        details = self.details
        test = leadership_test(self.fight_log, self.cards, details.thing, details.who, details.ticked)
        if test.slug != ALL_ALONE:
            return test.ruling()
        foes = [e for e in self.others if e.state.side != test.side.slug and e.state.stance == Stance.STANDING]
        return replace(test.ruling(), script=lambda: roll_for_all_alone(test, foes))

    def _attack_on(self, attacker: Combatant, defender: Defender) -> MeleeAttack:
        # Whoever splits his attacks is facing two or more.
        moments = [*self.details.moments, "outnumbered"] if self.details.is_split else self.details.moments
        who = attacker.with_ticks(self.details.ticked)
        parries = [parry for parry, meant in defender.parries if meant]
        grip = who.items_in_hand(self.details.grip)
        return MeleeAttack(
            who, defender.combatant, grip, defender.guard, parries, moments, self.modifiers, touching=self.others
        )

    def _attack(self, attacker: Combatant) -> RefereeRuling:
        if any(slug not in self.opponents for _, slug in self.weapons_and_targets):
            raise Refusal("One of the attacks is on somebody who is no longer in the fight. Pick another foe for it.")
        first, *others = attacks = [self._attack_on(attacker, each) for each in self.defenders]
        if not others:
            return attack_ruling(first)
        shares = [
            [weapon for weapon, slug in self.weapons_and_targets if slug == each.defender.state.slug]
            for each in attacks
        ]
        if not shares[0]:
            raise Refusal(
                f"No attack is left for {first.defender.name}. Give one back, or change whom this is against."
            )
        return SplitAttack([replace(each, share=share) for each, share in zip(attacks, shares, strict=True)]).ruling()

    @property
    def most_throws(self) -> int:
        if not (self.who and self.foe and (weapon := self._weapon_to_throw(self.who))):
            return 1
        who = self.who.with_ticks(self.details.ticked)
        return throwing.ThrownAttack(who, self.foe, weapon, 1, self.fight_log.match.arena).most_throws

    def _weapon_to_throw(self, who: Combatant) -> HeldItem | None:
        """The one that is picked, or else his first."""
        weapons = throwing.throwables(who)
        return next((each for each in weapons if each.key == self.details.thing), next(iter(weapons), None))

    def _throw(self, who: Combatant, foe: Combatant) -> RefereeRuling:
        details, weapon = self.details, self._weapon_to_throw(who)
        if not weapon:
            raise Refusal(f"{who.name} has nothing to throw.")
        if not details.distance:
            raise Refusal("Measure the distance, and enter it.")
        square = parse_square(details.square) if details.square else None
        others = [foe if slug == details.foe else each for slug, each in self.combatants.items()]
        arena = self.fight_log.match.arena
        return throwing.ThrownAttack(
            who, foe, weapon, details.distance, arena, square, details.moved, others, self.modifiers, details.throws
        ).ruling()

    def _doors(self) -> RefereeRuling:
        side, scenario = self.fight_log.side(self.details.who), self.fight_log.match.scenario
        if not (scenario and side.doors_due):
            raise Refusal(f"The doors are rolled for once, as each turn for {side.name} begins.")
        return RefereeRuling(f"The doors, for {side.name}", lambda: scenarios.roll_revolving_doors(scenario, side))
