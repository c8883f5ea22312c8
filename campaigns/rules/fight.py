"""The state of a fight: who is standing, whose turn it is, and which weapons lie on the ground.

Only events are stored. The state is worked out by playing them through, so that any one can be left out again. For
the same reason, and because two phones can report out of order, no event is ever impossible here.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from campaigns.rules.arena import Square, parse_square
from campaigns.rules.fight_events import CAST, THROWN, EventKind, FightEvent, Nerves, Stance, worst_stance
from campaigns.rules.fight_sides import (
    GREAT_BEAST,
    MONSTERS,
    TEST_IF_OUT,
    FighterState,
    FightSide,
    LastingEffect,
    Takedown,
)
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.words import counted

# The durations of a caster's spells that end when he is left like this.
SPELLS_ENDED_BY = {
    Stance.KNOCKED_DOWN: ("caster-down",),
    Stance.STUNNED: ("caster-down", "caster-stunned"),
    Stance.OUT: ("caster-down", "caster-stunned", "caster-out", "caster-wounded", "next-cast"),
}


@dataclass(frozen=True)
class DroppedWeapon:
    name: str
    square: str

    @property
    def position(self) -> Square | None:
        return parse_square(self.square) if self.square else None


class FightState:
    def __init__(self, sides: Iterable[FightSide], *, rout_tests: bool = True, rout_share: int = 0) -> None:
        self.sides = {side.slug: side for side in sides}
        self.fighters = {fighter.slug: fighter for side in self.sides.values() for fighter in side.fighters}
        self.rout_tests, self.rout_share = rout_tests, rout_share or shipped_rules().figures.rout_share
        # The sides that have had a turn, the latest last.
        self.order: list[FightSide] = []
        self._credited: Counter[tuple[str, str]] = Counter()
        self._takedowns: list[Takedown] = []
        self.dropped: dict[str, DroppedWeapon] = {}
        self.picked_up: dict[str, str] = {}

    @property
    def wounds(self) -> Counter[tuple[str, str]]:
        """The wounds dealt, by striker and victim."""
        wounds = self._credited.copy()
        for each in self._takedowns:
            wounds[each.striker, each.victim] -= each.excess_wounds
        return Counter({pair: count for pair, count in wounds.items() if count > 0})

    @property
    def current_side(self) -> FightSide | None:
        return self.order[-1] if self.order else None

    @property
    def side_owing_rout_test(self) -> FightSide | None:
        """The side that owes a rout test. Losing a leader can bring one in another side's turn."""
        return next((side for side in self.sides.values() if side.rout_test_on and side.remaining_fighters), None)

    @property
    def sides_up_next(self) -> list[FightSide]:
        """The sides that may go next: any that has not had a turn, or else whichever has waited longest."""
        playing = [side for side in self.sides.values() if side.remaining_fighters]
        if not self.order:
            beasts = [side for side in playing if any(GREAT_BEAST in each.tags for each in side.remaining_fighters)]
            if beasts:
                return beasts
        return [side for side in playing if not side.turns] or [side for side in self.order if side.remaining_fighters][
            :1
        ]

    @property
    def teams_left(self) -> list[FightSide]:
        return [side for side in self.sides.values() if side.remaining_fighters and side.slug != MONSTERS]

    @property
    def is_over(self) -> bool:
        return len(self.teams_left) <= 1

    def standing_opponents(self, fighter: FighterState) -> list[FighterState]:
        yielded = {slug for slug, side in self.sides.items() if side.yielded}
        return [
            each
            for each in self.fighters.values()
            if each.slug in fighter.opponents and each.stance == Stance.STANDING and each.side not in yielded
        ]

    def play(self, event: FightEvent) -> str:
        """Applies the event, and returns the commentary."""
        if event.who in self.sides:
            return self._side_event(self.sides[event.who], event)
        if fighter := self.fighters.get(event.who):
            for each in (fighter, self.fighters.get(event.by)):
                if each and each.stance == Stance.WAITING:
                    each.stance = Stance.STANDING
            return self._blow(fighter, event) if event.kind == EventKind.BLOW else self._fighter_event(fighter, event)
        return event.words

    def _side_event(self, side: FightSide, event: FightEvent) -> str:
        if event.kind == EventKind.TURN:
            return self._turn(side)
        if event.kind == EventKind.DOORS:
            side.doors_due = False
            return event.words
        side.rout_test_on, side.yielded = None, side.yielded or event.kind == EventKind.YIELDS
        return f"{side.name} yield." if side.yielded else f"{side.name} hold their nerve."

    def _turn(self, side: FightSide) -> str:
        for each in self.sides.values():
            each.rout_test_on, each.doors_due = None, False
        for fighter in self.fighters.values():
            fighter.end_turn()
            fighter.has_begun = True
            if fighter.effects:
                fighter.end_effects("turn")
                fighter.end_effects("next-turn", side.slug)
                for key, effect in fighter.effects.items():
                    if (effect.lasts, effect.side) == ("end-of-next-turn", side.slug):
                        fighter.effects[key] = replace(effect, lasts="turn")
        self.order = [*(each for each in self.order if each is not side), side]
        side.turns += 1
        side.doors_due = bool(side.waiting_fighters)
        # The test comes before recovery, so a stunned leader cannot take it.
        must_test = self.rout_tests and side.must_test_for_rout(self.rout_share)
        side.rout_test_on = side.rout_tester() if must_test else None
        commentary = [f"Turn {side.turns} for {side.name}."]
        for fighter in side.remaining_fighters:
            fighter.hampered, fighter.hampered_next_turn = fighter.hampered_next_turn, {}
            fighter.nerves.discard(Nerves.STUPID)
            fighter.knock_downs, fighter.turns = 0, side.turns
            if fighter.stance == Stance.KNOCKED_DOWN:
                fighter.stance, fighter.just_stood_up = Stance.STANDING, True
                commentary.append(f"{fighter.name} gets up.")
            elif fighter.stance == Stance.STUNNED:
                fighter.stance = Stance.KNOCKED_DOWN
                commentary.append(f"{fighter.name} stirs.")
        return " ".join(commentary)

    def _blow(self, victim: FighterState, event: FightEvent) -> str:
        stance, striker = Stance(event.stance), self.fighters.get(event.by)
        wounds = self._implied_wounds(victim, stance, event.by) if event.wounds is None else event.wounds
        falls = stance == Stance.OUT and victim.stance != Stance.OUT
        if striker and striker.side != victim.side:
            self._credited[striker.slug, victim.slug] += wounds
            if falls:
                victim.out_by = striker.slug
        if stance == Stance.STANDING and victim.takedown:
            victim.takedown.late[event.by] += wounds
        if striker and not event.thing:
            victim.fresh_wounds += min(wounds, max(0, victim.wounds - 1))
        victim.wounds_lost = min(victim.most_wounds, victim.wounds_lost + wounds)
        if GREAT_BEAST in victim.tags and stance in (Stance.KNOCKED_DOWN, Stance.STUNNED):
            victim.knock_downs += 1
            reels = f"{victim.name} reels, and loses an attack until its turn."
            return f"{_commentary(striker, victim, Stance.STANDING, wounds)} {reels}" if wounds else reels
        victim.fell_this_turn |= falls
        victim.stance = worst_stance(victim.stance, stance)
        if falls and TEST_IF_OUT in victim.tags and self.rout_tests and (side := self.sides.get(victim.side)):
            side.rout_test_on = side.rout_tester()
        victim.has_been_down |= stance != Stance.STANDING
        self._end_effects_after_blow(victim, stance, wounds)
        if striker and not event.thing:
            self._come_to_blows(striker, victim)
        if event.wounds is None and stance == Stance.STANDING and not victim.wounds:
            victim.unresolved.add(event.by)
        return _commentary(striker, victim, stance, wounds)

    def _end_effects_after_blow(self, victim: FighterState, stance: Stance, wounds: int) -> None:
        if stance != Stance.STANDING:
            victim.end_effects("until-down")
        if wounds:
            victim.end_effects("until-wounded")
            self._end_spells_of(victim, "caster-wounded")
        self._end_spells_of(victim, *SPELLS_ENDED_BY.get(stance, ()))
        if stance in (Stance.STUNNED, Stance.OUT):
            victim.end_effects("stunned")
        if stance == Stance.OUT:
            self._end_close_combats(victim)

    def _end_spells_of(self, caster: FighterState, *durations: str) -> None:
        self._end_effects(lambda _, effect: effect.by == caster.slug and effect.is_ended_by(*durations))

    def _end_effects(self, ends: Callable[[str, LastingEffect], bool]) -> None:
        """On every fighter. `ends` is given each effect's key and the effect."""
        for fighter in self.fighters.values():
            if fighter.effects:
                fighter.effects = {key: effect for key, effect in fighter.effects.items() if not ends(key, effect)}

    def _come_to_blows(self, *fighters: FighterState) -> None:
        for each in fighters:
            self._end_spells_of(each, "caster-fights")

    def _end_close_combats(self, leaver: FighterState) -> None:
        """Ends the spells that last for one, for him and for whoever he leaves with nobody to fight."""
        for foe in (self.fighters[slug] for slug in leaver.opponents if slug in self.fighters):
            others = (self.fighters.get(slug) for slug in foe.opponents - {leaver.slug})
            self._end_spells_of(leaver, "combat-ends")
            if not any(each and each.is_in_play for each in others):
                self._end_spells_of(foe, "combat-ends")

    def _magic_event(self, fighter: FighterState, event: FightEvent) -> str:
        match event.kind:
            case EventKind.CASTS:
                fighter.spent_this_turn.add(CAST)
                fighter.casts += 1
                self._end_spells_of(fighter, "next-cast")
            case EventKind.DISPELS:
                self._end_effects(lambda key, effect: key.startswith("spells:") and effect.lasts != "whole-fight")
                return "Every spell in play ends."
            case EventKind.RELEASES:
                self._end_effects(lambda key, effect: key.startswith(f"{event.thing}:") and effect.by == fighter.slug)
            case EventKind.REVIVES if fighter.is_in_play:
                fighter.stance = Stance.STANDING
                fighter.forget_earlier_blows()
                return f"{fighter.name} is on their feet."
            case EventKind.RETURNS:
                fighter.stance, fighter.wounds_lost, fighter.out_by, fighter.effects = Stance.STANDING, 0, "", {}
                fighter.forget_earlier_blows()
                return f"{fighter.name} rises again."
            case EventKind.GAINS_WOUND:
                fighter.most_wounds += 1
                return f"{fighter.name} gains a wound."
        return event.words

    def _implied_wounds(self, victim: FighterState, stance: Stance, by: str) -> int:
        """How many wounds an entry stands for, when it says only what state the victim was left in."""
        if stance == Stance.STANDING:
            return 1
        if by in victim.unresolved:
            # This is what came of his own wound, which was therefore no late report.
            victim.unresolved.remove(by)
            if victim.takedown:
                victim.takedown.late -= Counter([by])
            return 0
        if stance == Stance.OUT and victim.stance in (Stance.KNOCKED_DOWN, Stance.STUNNED):
            return int(victim.stance == Stance.KNOCKED_DOWN)
        if victim.wounds > 1:
            victim.takedown = Takedown(by, victim.slug, victim.wounds)
            self._takedowns.append(victim.takedown)
        return max(1, victim.wounds)

    def _fighter_event(self, fighter: FighterState, event: FightEvent) -> str:
        match event.kind:
            case EventKind.ENTERS:
                return f"{fighter.name} enters by the {event.thing} gate."
            case EventKind.STANDS if fighter.is_in_play:
                fighter.stance, fighter.just_stood_up = Stance.STANDING, True
                fighter.forget_earlier_blows()
                return f"{fighter.name} is on their feet."
            case EventKind.HEALS:
                healed = event.wounds or 1
                fighter.wounds_lost = max(0, fighter.wounds_lost - healed)
                fighter.fresh_wounds = max(0, fighter.fresh_wounds - healed)
                fighter.forget_earlier_blows()
                return f"{fighter.name} recovers {counted(healed, 'wound') if healed > 1 else 'a wound'}."
            case EventKind.REGROWS:
                if (striker := self.fighters.get(event.by)) and striker.side != fighter.side:
                    self._credited[striker.slug, fighter.slug] += event.wounds or 1
            case EventKind.ROLLED_TO_REGROW:
                fighter.fresh_wounds = 0
            case EventKind.FIGHTS_ON:
                fighter.tests_to_fight_on += 1
                if fighter.stance == Stance.OUT:
                    fighter.stance = Stance.STANDING
            case EventKind.SPARED:
                fighter.stance, fighter.out_by, fighter.fell_this_turn = Stance.STUNNED, "", False
            case EventKind.PARTS:
                self._part(fighter)
            case EventKind.ROLLS:
                stat, _, figure = event.thing.partition(":")
                fighter.rolled[stat] = int(figure)
            case EventKind.BREAKS:
                fighter.spent.add(event.thing)
                fighter.broken.add(event.thing)
            case EventKind.INFECTED:
                fighter.infected = True
            case EventKind.CHARGES if target := self.fighters.get(event.thing):
                self._part(fighter)
                # A charge ends with the turn, so it counts only if the players are entering turns.
                fighter.charging = bool(self.order)
                target.was_charged |= fighter.charging and not self.standing_opponents(target)
                _engage(fighter, target)
            case EventKind.GRIPS:
                fighter.grip = event.thing
                if foe := self.fighters.get(event.by):
                    _engage(fighter, foe)
                    self._come_to_blows(fighter, foe)
            case EventKind.PARRIES:
                fighter.parried.add(event.thing)
            case EventKind.SPENDS if event.thing in fighter.effects and event.lasts != "turn":
                del fighter.effects[event.thing]
            case EventKind.SPENDS:
                (fighter.spent_this_turn if event.lasts == "turn" else fighter.spent).add(event.thing)
                if event.thing == THROWN:
                    self._come_to_blows(fighter)
            case EventKind.EFFECT_STARTS:
                side = self.fighters.get(event.by, fighter).side
                lasts, *until = event.lasts.split(" ")
                times = 1 + (fighter.effects[event.thing].times if event.thing in fighter.effects else 0)
                fighter.effects[event.thing] = LastingEffect(event.words, lasts, side, event.by, tuple(until), times)
                return ""
            case EventKind.EFFECT_ENDS:
                fighter.effects.pop(event.thing, None)
            case EventKind.FAILS_TEST:
                fighter.nerves.add(event.thing)
                if event.thing == Nerves.FLEEING:
                    self._part(fighter)
            case EventKind.STEADIES:
                fighter.nerves.discard(event.thing)
            case EventKind.HAMPERED:
                fighter.hampered_next_turn[event.thing] = event.words
                return ""
            case EventKind.THROWS:
                self.dropped[event.thing] = DroppedWeapon(event.words, event.square)
                return f"{event.words} lies {f'at {event.square}' if event.square else 'where it fell'}."
            case EventKind.PICKS_UP:
                self.dropped.pop(event.thing, None)
                self.picked_up[event.thing] = fighter.slug
            case _:
                return self._magic_event(fighter, event)
        return event.words

    def _part(self, fighter: FighterState) -> None:
        """He charges or flees, and so leaves whoever he was fighting."""
        self._end_spells_of(fighter, "caster-moves")
        self._end_close_combats(fighter)
        fighter.opponents.clear()
        for each in self.fighters.values():
            each.opponents.discard(fighter.slug)


def _engage(one: FighterState, other: FighterState) -> None:
    if one.side != other.side:
        one.opponents.add(other.slug)
        other.opponents.add(one.slug)


def _commentary(striker: FighterState | None, victim: FighterState, stance: Stance, wounds: int) -> str:
    many = f", with {counted(wounds, 'wound')}" if wounds > 1 else ""
    if not striker:
        return f"{victim.name} is {'wounded' if stance == Stance.STANDING else stance}{many}."
    verbs = {
        Stance.STANDING: f"wounds {victim.name}",
        Stance.KNOCKED_DOWN: f"knocks {victim.name} down",
        Stance.STUNNED: f"stuns {victim.name}",
        Stance.OUT: f"takes {victim.name} out" if wounds else f"finishes {victim.name} off",
    }
    return f"{striker.name} {verbs[stance]}{many}."
