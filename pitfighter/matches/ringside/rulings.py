"""Turning a player's question for the referee into a ruling: the scores needed, and the dice to roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.roster import load_rosters
from campaigns.rules import scenarios
from campaigns.rules.arena import parse_square
from campaigns.rules.combat import builders, feats, melee, throwing
from campaigns.rules.combat.attack_sequence import Parry
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.combat.rolls import RefereeRuling
from campaigns.rules.refusal import Refusal
from pitfighter.matches.ringside.fight_log import FightLog

KINDS = {"attack": "Attack", "throw": "Throw", "feat": "Fall or climb", "pick-up": "Pick up"}
DOORS = "doors"


@dataclass(frozen=True)
class CallDetails:
    """A RefereeCall stores these, so a field can be added, with a default, but never taken away."""

    kind: str = "attack"
    who: str = ""
    foe: str = ""
    # The optional combat rules that are ticked for each fighter.
    ticked: Sequence[str] = ()
    foe_ticked: Sequence[str] = ()
    # The fields of ManualModifiers.
    tweaks: Mapping[str, int] = field(default_factory=dict)

    grip: str = ""
    guard: str = ""
    moments: Sequence[str] = ()
    # The ticks in `parries` were made for this guard. With any other, he parries with whatever is made for it.
    parries_for: str = ""
    parries: Sequence[str] = ()

    thing: str = ""
    distance: int | None = None
    square: str = ""
    moved: bool = False

    feat: str = "fall"
    obstacle: str = "wall"
    inches: int | None = None


class RulingBuilder:
    def __init__(self, fight_log: FightLog, details: CallDetails) -> None:
        self.fight_log, self.details, self.modifiers = fight_log, details, ManualModifiers(**details.tweaks)
        charge = not {"charging", "charged"}.isdisjoint(details.moments)
        self.moments = {*details.moments, *["opening"] * charge}

    @cached_property
    def combatants(self) -> dict[str, Combatant]:
        match, fight = self.fight_log.match, self.fight_log.fight
        rules = match.rulebook
        rosters = load_rosters([entrant.team for entrant in self.fight_log.entrants], rules)
        cards = {card.warrior.pk: card for roster in rosters.values() for card in roster.all_cards}
        warriors = {each.slug: cards[each.warrior_id] for each in self.fight_log.fighters if each.warrior_id}
        gear: dict[str, dict] = {slug: {} for slug in fight.fighters}
        for owner, card in warriors.items():
            for piece in (*card.gear, *rosters[card.warrior.team_id].doses_for_addicts.get(card.warrior, ())):
                holder = fight.picked_up.get(piece.slug, owner)
                if piece.slug not in fight.dropped and piece.slug not in fight.fighters[holder].spent:
                    gear[holder][piece.slug] = piece.as_item

        combatants = {}
        for fighter in self.fight_log.fighters:
            state = fight.fighters[fighter.slug]
            if not state.is_in_play or fight.sides[state.side].yielded:
                continue
            if his := warriors.get(fighter.slug):
                lost = bool(his.lost_heirloom)
                combatants[state.slug] = builders.warrior_combatant(
                    state, his.sheet, gear[state.slug], lost_heirloom=lost
                )
            else:
                combatants[state.slug] = builders.monster_combatant(state, match.rules.monsters[fighter.monster], rules)
        return combatants

    @property
    def who(self) -> Combatant | None:
        return self.combatants.get(self.details.who)

    @property
    def foe(self) -> Combatant | None:
        foe = self.combatants.get(self.details.foe)
        return foe if foe and self.who and foe.state.side != self.who.state.side else None

    @property
    def parries(self) -> list[tuple[Parry, bool]]:
        """Each parry that the foe could make, and whether he means to."""
        if not self.foe:
            return []
        details, guard = self.details, self.foe.grip(self.details.guard)
        return [
            (parry, parry.key in details.parries if details.parries_for == guard.key else not parry.awkward)
            for parry in melee.available_parries(self.foe, guard)
        ]

    @property
    def dropped_weapon(self) -> str:
        lying = list(self.fight_log.fight.dropped)
        return lying[0] if len(lying) == 1 else self.details.thing

    def ruling(self) -> RefereeRuling:
        details = self.details
        if details.kind == DOORS:
            return self._doors()
        if not self.who:
            raise Refusal("Pick a fighter who is in the arena.")
        who = self.who.with_active_rules(details.ticked, self.moments)
        if details.kind == "feat":
            if not details.inches:
                raise Refusal("Enter the height or depth.")
            return feats.Feat(who, details.feat, details.obstacle, details.inches, self.modifiers).ruling()
        if details.kind == "pick-up":
            if not (dropped := self.fight_log.fight.dropped.get(self.dropped_weapon)):
                raise Refusal("Pick a weapon." if self.fight_log.fight.dropped else "No weapon is lying on the sand.")
            if who.beast:
                raise Refusal(f"{who.name} has no use for a weapon.")
            return feats.pick_up(who, self.dropped_weapon, dropped.name, self.modifiers)
        if not self.foe:
            raise Refusal("Pick an opponent who is in the arena.")
        seen_by_foe = {"opening": "opening", "charged": "charging"}
        foe_moments = [seen_by_foe[each] for each in self.moments if each in seen_by_foe]
        foe = self.foe.with_active_rules(details.foe_ticked, foe_moments)
        if details.kind == "throw":
            return self._throw(who, foe)
        who, foe = who.with_rules_against(foe), foe.with_rules_against(who)
        parries = [parry for parry, meant in self.parries if meant]
        grip, guard = self.who.grip(details.grip), self.foe.grip(details.guard)
        return melee.Attack(who, foe, grip, guard, parries, self.moments, self.modifiers).ruling()

    def _throw(self, who: Combatant, foe: Combatant) -> RefereeRuling:
        details, arms = self.details, throwing.throwables(who)
        if not arms:
            raise Refusal(f"{who.name} has nothing to throw.")
        if not details.distance:
            raise Refusal("Measure the distance, and enter it.")
        arm = next((each for each in arms if each.key == details.thing), arms[0])
        square = parse_square(details.square) if details.square else None
        others = [foe if slug == details.foe else each.with_active_rules() for slug, each in self.combatants.items()]
        arena = self.fight_log.match.arena
        return throwing.ThrownAttack(
            who, foe, arm, details.distance, arena, square, details.moved, others, self.modifiers
        ).ruling()

    def _doors(self) -> RefereeRuling:
        side, scenario = self.fight_log.side(self.details.who), self.fight_log.match.scenario
        if not (scenario and side.doors_due):
            raise Refusal(f"The doors are rolled for once, as each turn for {side.name} begins.")
        return RefereeRuling(f"The doors, for {side.name}", lambda: scenarios.revolving_doors(scenario, side))
