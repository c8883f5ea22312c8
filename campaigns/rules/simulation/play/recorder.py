"""Writes a fight down as it is played. It rolls nothing, and changes nothing in the fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from campaigns.rules.arena import Obstacle, square_name
from campaigns.rules.combat.hits.sequence import ROT
from campaigns.rules.combat.magic.spells import KnownSpell
from campaigns.rules.combat.psychology.leadership import FIGHTER_TESTS, ROUT
from campaigns.rules.combat.slugs import NET
from campaigns.rules.combat.vocabulary.fighter_rules import HeldItem
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves
from campaigns.rules.fight_sides import FighterState, FightSide
from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
from campaigns.rules.simulation.play import commentary
from campaigns.rules.simulation.play.rule_commentary import effect_end_text, effect_start_text, rule_use_text
from campaigns.rules.simulation.record_format import XY, RecordedStep, StepKind
from campaigns.rules.simulation.state import STANDING, SimulatedFight, SimulatedFighter, SimulatedSide
from campaigns.rules.simulation.tables.exchanges import Harm, LandedHits

OFFENCES = {
    Nerves.BRAWLING: "turns on a team-mate",
    Nerves.SQUABBLING: "wastes the turn squabbling",
    Nerves.RUSHING: "rushes at the enemy",
}


class FightRecorder:
    """It keeps a tracker beside the fight, whose words it uses where the commentator has none."""

    def __init__(self, fight: SimulatedFight) -> None:
        self.fight, self.steps = fight, list[RecordedStep]()
        self.commentator = commentary.Commentator(fight)
        self.tracker = FightState(FightSide(each.slug, each.name, _states(each)) for each in fight.sides)

    def _add(
        self, kind: StepKind, who: str, words: str, events: Sequence[FightEvent] = (), **more: Any
    ) -> RecordedStep:
        said = [words, *map(self.tracker.play, events)]
        step = {"kind": kind.value, "who": who, "words": " ".join(filter(None, said)), **more}
        self.steps.append(cast(RecordedStep, step | {"events": [_as_json(each) for each in events]}))
        return self.steps[-1]

    def _xy(self, square: int) -> XY:
        return list(self.fight.ground.squares[square])

    def _add_move(self, kind: StepKind, who: SimulatedFighter, words: str, path: list[int], **more: Any) -> None:
        self._add(kind, who.slug, words, path=[self._xy(square) for square in path], **more)

    def _add_harm(self, step: RecordedStep, victim: SimulatedFighter, harm: Harm, by: str, unharmed: str = "") -> None:
        state = self.tracker.fighters[victim.slug]
        events = []
        if harm.regrown:
            words = f"{state.name}'s last wound closes as it is dealt."
            events.append(FightEvent(EventKind.REGROWS, state.slug, words=words, by=by, wounds=harm.regrown))
        if harm.wounds or harm.stance is not STANDING:
            source = "" if step["kind"] == StepKind.STRIKE else step["kind"]
            events.append(FightEvent(EventKind.BLOW, state.slug, source, by=by, stance=harm.stance, wounds=harm.wounds))
        said = " ".join(map(self.tracker.play, events)) or unharmed
        if ROT in harm.tally.inflicted:
            events.append(_infection(victim))
            said = f"{said} {events[-1].words}".strip()
        step["events"] += map(_as_json, events)
        step["words"] = f"{step['words']} {said}".strip()
        step["wounds"], step["wounds_left"], step["stance"] = harm.wounds, state.wounds, state.stance.value

    def begins_turn(self, side: SimulatedSide) -> None:
        step = self._add(StepKind.TURN, side.slug, "", [FightEvent(EventKind.TURN, side.slug)])
        number = step["number"] = self.tracker.sides[side.slug].turns
        step["words"] = f"Turn {number} for {side.name}."
        for each in side.fighters:
            if each.stance is not STANDING:
                stance = self.tracker.fighters[each.slug].stance
                words = self.commentator.next_line("gets up" if stance is STANDING else "stirs", each.name)
                self._add(StepKind.RECOVER, each.slug, words, stance=stance.value)

    def yields(self, side: SimulatedSide) -> None:
        self._add(StepKind.YIELD, side.slug, "", [FightEvent(EventKind.YIELDS, side.slug)])

    def ends_fight(self) -> None:
        self._add(StepKind.END, self.fight.winner or "", self.commentator.result())

    def opens_doors(self, side: SimulatedSide, fighter: SimulatedFighter | None, gate: str) -> None:
        rolled = FightEvent(EventKind.DOORS, side.slug)
        if fighter is None:
            self._add(
                StepKind.DOORS_SHUT, side.slug, self.commentator.next_line("doors stay shut", side.name), [rolled]
            )
            return
        events = [rolled, FightEvent(EventKind.ENTERS, fighter.slug, gate)]
        self._add(StepKind.ENTER, fighter.slug, "", events, square=self._xy(fighter.square), thing=gate)

    def moves(self, fighter: SimulatedFighter, path: list[int]) -> None:
        self._add_move(StepKind.MOVE, fighter, self.commentator.next_line("moves", fighter.name), path)

    def charges(self, fighter: SimulatedFighter, foe: SimulatedFighter, path: list[int]) -> None:
        words = self.commentator.charge(fighter, foe)
        events = [FightEvent(EventKind.CHARGES, fighter.slug, foe.slug)]
        self._add_move(StepKind.CHARGE, fighter, words, path, events=events, target=foe.slug)

    def flees(self, fighter: SimulatedFighter, path: list[int]) -> None:
        words = f"{fighter.name} {'runs for the wall' if path else 'cowers, with nowhere to run'}."
        self._add_move(StepKind.FLEE, fighter, words, path)

    def takes_test(self, fighter: SimulatedFighter, test: str, *, passed: bool) -> None:
        slug, events = fighter.slug, []
        if test == ROUT:
            events = [FightEvent(EventKind.HOLDS, fighter.side.slug)] if passed else []
        elif nerves := FIGHTER_TESTS[test].ends if passed else FIGHTER_TESTS[test].leaves:
            events = [FightEvent(EventKind.STEADIES if passed else EventKind.FAILS_TEST, slug, nerves)]
        words = commentary.leadership_test_text(fighter.name, test, passed=passed)
        self._add(StepKind.TEST, slug, words, events, thing=test, passed=passed)

    def fails_animosity_test(self, fighter: SimulatedFighter, nerves: Nerves) -> None:
        slug, words = fighter.slug, f"{fighter.name} {OFFENCES[nerves]}."
        events = [FightEvent(EventKind.FAILS_TEST, slug, nerves)]
        self._add(StepKind.TEST, slug, words, events, thing="animosity", passed=nerves is not Nerves.SQUABBLING)

    def spends(self, fighter: SimulatedFighter, events: Sequence[FightEvent]) -> None:
        """They join the step in which the rules were used."""
        own = [
            replace(each, who=fighter.slug, thing=fighter.participant.own_item_key(each.thing), words="")
            for each in events
        ]
        self.steps[-1]["events"] += map(_as_json, own)

    def strikes(self, fighter: SimulatedFighter, foe: SimulatedFighter, landed: LandedHits, harm: Harm) -> None:
        slug, target, events = fighter.slug, foe.slug, []
        for parry in foe.profile.parries[foe.parries_used :][: landed.parries_tried]:
            key = foe.participant.own_item_key(parry.key)
            events.append(FightEvent(EventKind.PARRIES, target, key))
            if parry.awkward:
                events.append(FightEvent(EventKind.HAMPERED, target, key, f"{parry.name} out of position"))
        step = self._add(
            StepKind.STRIKE, slug, "", events, target=target, hits=len(landed.hits), parried=landed.parried
        )
        self._add_harm(step, foe, harm, slug)
        step["words"] = self.commentator.attack(fighter, foe, landed, harm)

    def hits(self, fighter: SimulatedFighter, victim: SimulatedFighter, harm: Harm) -> None:
        step = self._add(StepKind.HIT, fighter.slug, "", target=victim.slug)
        by = "" if victim is fighter else fighter.slug
        self._add_harm(step, victim, harm, by, f"{victim.name} is hit, but unhurt.")

    def throws(
        self,
        fighter: SimulatedFighter,
        foe: SimulatedFighter,
        item: HeldItem,
        square: int,
        victim: SimulatedFighter | None,
        *,
        hit: bool,
    ) -> None:
        slug, key, thing = fighter.slug, fighter.participant.own_item_key(item.key), commentary.missile_name(item)
        place = square_name(self.fight.ground.squares[square])
        events = {
            "endless": [],
            "once": [FightEvent(EventKind.SPENDS, slug, key)],
            "fetched": [FightEvent(EventKind.THROWS, slug, key, f"The {thing}", square=place)],
        }[item.weapon.supply]
        step = self._add(StepKind.THROW, slug, "", events, target=foe.slug, thing=thing, passed=hit)
        step["square"], step["words"] = self._xy(square), self.commentator.throw(fighter, foe, thing, victim, hit=hit)

    def nets(self, fighter: SimulatedFighter, victim: SimulatedFighter, *, caught: bool) -> None:
        words = f"{victim.name} {'is caught in it' if caught else 'gets clear of it'}."
        events = [FightEvent(EventKind.HAMPERED, victim.slug, NET, "Netted")] if caught else []
        self._add(StepKind.NET, fighter.slug, words, events, target=victim.slug, passed=caught)

    def picks_up(self, fighter: SimulatedFighter, item: HeldItem, *, passed: bool) -> None:
        key, thing = fighter.participant.own_item_key(item.key), commentary.missile_name(item)
        words = f"{fighter.name} {'snatches up' if passed else 'fumbles for'} the {thing}."
        events = [FightEvent(EventKind.PICKS_UP, fighter.slug, key)] if passed else []
        self._add(StepKind.PICK_UP, fighter.slug, words, events, thing=thing, passed=passed)

    def casts(self, caster: SimulatedFighter, spell: KnownSpell, target: SimulatedFighter, *, passed: bool) -> None:
        slug, words = caster.slug, f"{caster.name} {'casts' if passed else 'fails to cast'} {spell.name}."
        events = [FightEvent(EventKind.CASTS, slug, spell.key, words)]
        self._add(StepKind.CAST, slug, "", events, target=target.slug, thing=spell.name, passed=passed)

    def resists(self, fighter: SimulatedFighter, spell: KnownSpell) -> None:
        self._add(StepKind.RESIST, fighter.slug, f"{fighter.name} escapes it.", thing=spell.name)

    def starts_spell(self, spell: SpellInPlay) -> None:
        bearer, kind = spell.bearer, StepKind.SPELL_STARTS if spell.is_magic else StepKind.RULE
        by, lasts = spell.caster.slug, " ".join([spell.lasts, *spell.until])
        event = FightEvent(EventKind.EFFECT_STARTS, bearer.slug, spell.key, spell.name, by, lasts=lasts)
        self._add(kind, bearer.slug, effect_start_text(spell), [event], thing=spell.name)

    def ends_spell(self, spell: SpellInPlay) -> None:
        slug, words = spell.bearer.slug, effect_end_text(spell)
        events = [FightEvent(EventKind.EFFECT_ENDS, slug, spell.key)]
        self._add(StepKind.SPELL_ENDS if spell.is_magic else StepKind.RULE, slug, words, events, thing=spell.name)

    def dispels(self, caster: SimulatedFighter, spell: KnownSpell) -> None:
        events = [FightEvent(EventKind.DISPELS, caster.slug)]
        self._add(StepKind.SPELL_ENDS, caster.slug, "", events, thing=spell.name)

    def undoes_spell(self, fighter: SimulatedFighter, spell: KnownSpell) -> None:
        self._add(StepKind.RESIST, fighter.slug, f"{fighter.name} undoes the spell.", thing=spell.name)

    def gains_wound(self, fighter: SimulatedFighter) -> None:
        event = FightEvent(EventKind.GAINS_WOUND, fighter.slug)
        self._add(StepKind.HEAL, event.who, "", [event], wounds_left=fighter.wounds, stance=fighter.stance.value)

    def rises_again(self, fighter: SimulatedFighter) -> None:
        event, square = FightEvent(EventKind.RETURNS, fighter.slug), self._xy(fighter.square)
        self._add(
            StepKind.ENTER, event.who, "", [event], square=square, wounds_left=fighter.wounds, stance=STANDING.value
        )

    def fights_on(self, fighter: SimulatedFighter, rule: str) -> None:
        slug, words = fighter.slug, f"{fighter.name} fights on by force of will."
        self._add(StepKind.RULE, slug, words, [FightEvent(EventKind.FIGHTS_ON, slug)], thing=rule)

    def refuses_to_fall(self, fighter: SimulatedFighter, rule: str) -> None:
        """It joins the step that took him out, so that no step leaves him so."""
        self.fights_on(fighter, rule)
        last, step = self.steps.pop(), self.steps[-1]
        step["events"] += last["events"]
        step["words"], step["stance"] = f"{step['words']} But {last['words']}", STANDING.value

    def catches_rot(self, fighter: SimulatedFighter) -> None:
        self._add(StepKind.RULE, fighter.slug, "", [_infection(fighter)], thing=ROT)

    def heals(self, fighter: SimulatedFighter, wounds: int) -> None:
        """With no wounds, he is only put back on his feet."""
        event = FightEvent(EventKind.HEALS if wounds else EventKind.REVIVES, fighter.slug, wounds=wounds)
        self._add(StepKind.HEAL, event.who, "", [event], wounds_left=fighter.wounds, stance=fighter.stance.value)

    def uses_rule(
        self, owner: SimulatedFighter, rule: str, victim: SimulatedFighter, events: Sequence[FightEvent]
    ) -> None:
        """`events` are what comes of it, and most have steps of their own."""
        words = rule_use_text(owner, rule, victim, events)
        self._add(StepKind.SPECIAL, owner.slug, words, target=victim.slug, thing=rule)

    def panics(self, fighter: SimulatedFighter) -> None:
        events = [FightEvent(EventKind.FAILS_TEST, fighter.slug, Nerves.FLEEING)]
        self._add(StepKind.PANIC, fighter.slug, f"{fighter.name} panics.", events)

    def clings_to_edge(self, fighter: SimulatedFighter, pit: Obstacle) -> None:
        words = f"{fighter.name} clings to the edge of the {commentary.pit_name(pit)}."
        self._add(StepKind.TEST, fighter.slug, words, thing="edge", passed=True)

    def falls(self, fighter: SimulatedFighter, pit: Obstacle, harm: Harm) -> None:
        words = f"{fighter.name} falls into the {commentary.pit_name(pit)}."
        step = self._add(StepKind.FALL, fighter.slug, words, square=self._xy(fighter.square), thing=pit.kind)
        self._add_harm(step, fighter, harm, "", "The fall does no harm.")

    def climbs(self, fighter: SimulatedFighter, pit: Obstacle) -> None:
        verb = "cannot climb" if fighter.pit else "climbs"
        words = f"{fighter.name} {verb} out of the {commentary.pit_name(pit)}."
        self._add(StepKind.CLIMB, fighter.slug, words, passed=not fighter.pit, square=self._xy(fighter.square))


def _infection(victim: SimulatedFighter) -> FightEvent:
    return FightEvent(EventKind.INFECTED, victim.slug, words=f"{victim.name} catches Nurgle's Rot.")


def _states(side: SimulatedSide) -> list[FighterState]:
    return [FighterState(e.slug, e.name, side.slug, e.wounds, 0, e.profile.tags, e.stance) for e in side.line_up]


def _as_json(event: FightEvent) -> dict[str, Any]:
    return {name: str(value) if isinstance(value, str) else value for name, value in vars(event).items()}
