"""The order of blows in one close combat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from campaigns.rules.combat.combatant import NOTHING, Combatant
from campaigns.rules.combat.hits.wounding import SEEN_BY_FOE, rules_affecting_fighter
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, HeldItem, ItemsInHand, one_for_each_slug
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.fight_events import Nerves, Stance

ORDER_TERMS = {
    *((effect, "I") for effect in ("add", "set", "times")),
    *(("has", word) for word in ("strike-first", "strike-last", "whipcrack")),
    ("immune", "strike-last"),
}


class StrikePriority(IntEnum):
    """Initiative decides only between those in the same band."""

    FIRST = 1
    USUAL = 2
    LAST = 3
    JUST_STOOD_UP = 4


@dataclass(frozen=True)
class EngagedFighter:
    combatant: Combatant
    grip: ItemsInHand
    charging: bool = False
    # He was in this combat before the charge, so it is not his first round.
    already_fighting: bool = False
    # The charge was at somebody else on his side.
    not_charged: bool = False

    @property
    def why_no_blows(self) -> str:
        state = self.combatant.state
        if state.stance != Stance.STANDING:
            return state.stance.capitalize()
        return "Failed a test for stupidity" if Nerves.STUPID in state.nerves else ""

    def moments(self, *, is_charged: bool) -> set[str]:
        is_opening = self.charging or (is_charged and not self.already_fighting)
        moments = {"blow": True, "charging": self.charging, "charged": is_charged, "opening": is_opening}
        return {word for word, is_so in moments.items() if is_so}

    @property
    def optional_rules(self) -> list[FighterRule]:
        """The ticks that could change the order."""
        return one_for_each_slug(e for e in self.combatant.tickable_rules if not e.on and e.terms & ORDER_TERMS)

    @property
    def first_round_strike_first_name(self) -> str:
        """What lets him strike first, if it is still his first round."""
        rules = [*(each for item in self.grip.items for each in item.rules), *self.combatant.combat_rules]
        return next(
            (each.name for each in rules if "strike-first" in each.rule.has and "opening" in each.rule.when), ""
        )

    @property
    def strikes_sooner_if_charged(self) -> bool:
        return not self.charging and list(_turns(self, is_charged=True)) != list(_turns(self, is_charged=False))

    @property
    def has_choice_of_weapons(self) -> bool:
        """Whether holding something else could change when he strikes."""

        def timing(grip: ItemsInHand) -> frozenset[object]:
            rules = (each for item in grip.items for each in item.rules if each.terms & ORDER_TERMS)
            return frozenset((each.terms & ORDER_TERMS, each.rule.when) for each in rules)

        return len(set(map(timing, self.combatant.ways_to_fill_hands))) > 1


@dataclass(frozen=True)
class TurnToStrike:
    name: str
    band: StrikePriority
    initiative: int
    why: str = ""


def order_of_blows(combat: Sequence[EngagedFighter]) -> list[list[TurnToStrike]]:
    """Each place in the order, from the first. Those who share a place roll off for it."""

    def rank(turn: TurnToStrike) -> tuple[int, int]:
        return turn.band, -turn.initiative

    turns: list[TurnToStrike] = []
    for fighter in (each for each in combat if not each.why_no_blows):
        foes = [each for each in combat if each.combatant.state.side != fighter.combatant.state.side]
        is_charged = any(each.charging for each in foes) and not (fighter.charging or fighter.not_charged)
        turns += _turns(fighter, foes, is_charged=is_charged)
    return [list(tied) for _, tied in groupby(sorted(turns, key=rank), rank)]


def _turns(fighter: EngagedFighter, foes: Sequence[EngagedFighter] = (), *, is_charged: bool) -> Iterator[TurnToStrike]:
    who, moments = fighter.combatant, fighter.moments(is_charged=is_charged)
    seen = {"blow", *(SEEN_BY_FOE[each] for each in moments if each in SEEN_BY_FOE)}
    theirs = [each for foe in foes for each in foe.combatant.rules_that_hold(foe.grip.items, seen, who.tags)]
    foe_tags = NOTHING.union(*(foe.combatant.tags for foe in foes))

    def rules_with(items: Sequence[HeldItem]) -> RulesInForce:
        return RulesInForce(rules_affecting_fighter(who.rules_that_hold(items, moments, foe_tags), theirs), who.profile)

    rules = rules_with(fighter.grip.items)
    initiative = max(rules_with([item]).stat("I") for item in fighter.grip.items)
    band, why = _band(fighter, rules)
    if (whips := rules.giving("has", "whipcrack")) and is_charged and band == StrikePriority.USUAL:
        yield TurnToStrike(
            who.name, StrikePriority.FIRST, initiative, f"{whips[0].name}: one extra attack, at the charger"
        )
        why = "The rest of the attacks"
    yield TurnToStrike(who.name, band, initiative, why)
    for extra in (each.attack for each in rules.giving("extra_attack") if each.attack):
        own_band, why = _band(fighter, rules_with([extra]))
        if own_band != band and (extra.has("strike-first") or extra.has("strike-last")):
            yield TurnToStrike(who.name, own_band, initiative, why)


def _band(fighter: EngagedFighter, rules: RulesInForce) -> tuple[StrikePriority, str]:
    if fighter.combatant.state.just_stood_up:
        return StrikePriority.JUST_STOOD_UP, "Stood up this turn, so strikes last of all"
    if (heavy := rules.giving("has", "strike-last")) and not rules.any("immune", "strike-last"):
        return StrikePriority.LAST, f"{heavy[0].name}: strikes last"
    if fighter.charging:
        return StrikePriority.FIRST, "Charged, so strikes first"
    if not (quick := rules.giving("has", "strike-first")):
        return StrikePriority.USUAL, ""
    why, when = f"{quick[0].name}: strikes first", quick[0].rule.when
    if "opening" in when:
        why += " in the first round"
    elif "charged" in when:
        why += " against a charger"
    return StrikePriority.FIRST, why
