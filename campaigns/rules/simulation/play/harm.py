"""What follows a blow, a throw or a fall: lost wounds, going down, the edge of a pit, and coming back."""

from collections.abc import Sequence

from campaigns.rules.arena import Obstacle
from campaigns.rules.combat.climbs_and_falls import ClimbOutcome
from campaigns.rules.combat.turn_dice import FALLEN
from campaigns.rules.combat.vocabulary.combat_book import ALIGHT
from campaigns.rules.fight_events import EventKind, FightEvent, Stance, worst_stance
from campaigns.rules.simulation.chance import random_choice, random_face
from campaigns.rules.simulation.magic import spells_in_play
from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
from campaigns.rules.simulation.play import psychology
from campaigns.rules.simulation.state import OUT, STANDING, SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.exchanges import UNHARMED, Harm


def apply_harm(
    fight: SimulatedFight,
    victim: SimulatedFighter,
    harm: Harm,
    by: SimulatedFighter | None,
    charm_spent: Sequence[FightEvent],
) -> None:
    if harm.charm_tried:
        fight.spend(victim, charm_spent)
    credited = by.participant.tally if by and by.side is not victim.side else None
    if credited:
        credited.wounds_dealt += harm.wounds + harm.regrown
    if harm.wounds:
        _set_wounds(victim, max(0, victim.wounds - harm.wounds))
    stance = harm.stance
    if stance is not STANDING and stance is not OUT and victim.profile.never_lies_down:
        victim.switch_profile(knock_downs=victim.profile.key.knock_downs + 1)
    else:
        if fight.spells:
            spells_in_play.end_for_harm(fight, victim, harm.stance, is_wounded=bool(harm.wounds))
        if stance is OUT:
            victim.felled_by = credited or victim.felled_by
            _take_out(fight, victim)
        elif stance is not STANDING:
            _go_down(fight, victim, stance)
    if harm.tally.inflicted and not fight.is_over:
        _inflict(fight, victim, harm.tally.inflicted)


def _go_down(fight: SimulatedFight, victim: SimulatedFighter, stance: Stance) -> None:
    was_standing, victim.stance = victim.stance is STANDING, worst_stance(victim.stance, stance)
    if victim.profile.changes_when_down:
        victim.switch_profile(has_been_down=True)
    if was_standing and (pit := fight.ground.edges.get(victim.square)):
        _test_at_edge(fight, victim, pit)


def _inflict(fight: SimulatedFight, victim: SimulatedFighter, words: frozenset[str]) -> None:
    """What a hit leaves him with besides wounds. The recorder has already noted the Rot."""
    if victim.stance is OUT:
        return
    if "alight" in words:
        spells_in_play.start(fight, SpellInPlay(ALIGHT, "Alight", "fight", victim, victim, None, victim))
    if "fleeing" in words:
        psychology.panic(fight, victim)
    if "healed" in words:
        heal(fight, victim, victim.most_wounds)


def heal(fight: SimulatedFight, fighter: SimulatedFighter, most: int) -> None:
    if healed := min(most, fighter.most_wounds - fighter.wounds):
        _set_wounds(fighter, fighter.wounds + healed)
        if fight.recorder:
            fight.recorder.heals(fighter, healed)


def _set_wounds(fighter: SimulatedFighter, wounds: int) -> None:
    fighter.wounds = wounds
    if fighter.profile.changes_when_wounded:
        fighter.switch_profile(wounds_lost=fighter.most_wounds - wounds)


def _take_out(fight: SimulatedFight, victim: SimulatedFighter) -> None:
    victim.stance = OUT
    if victim.profile.fights_on and _fights_on(fight, victim):
        return
    _count_casualty(victim, 1)
    victim.side.fallen.append(victim)
    fight.remove_from_arena(victim)
    if victim in victim.side.sharers:
        victim.side.share_rules()


def _fights_on(fight: SimulatedFight, victim: SimulatedFighter) -> bool:
    for name, table in victim.profile.turn_dice(FALLEN, victim.trigger_snapshot).items():
        if any(each.kind == EventKind.FIGHTS_ON for each in table.draw(fight.chance).events):
            victim.stance, victim.tests_to_fight_on = STANDING, 1
            victim.switch_profile(has_been_down=True)
            if fight.recorder:
                fight.recorder.refuses_to_fall(victim, name)
            return True
    return False


def _count_casualty(victim: SimulatedFighter, count: int) -> None:
    """A count of -1 takes it back."""
    victim.participant.tally.taken_out += count
    victim.side.casualties += count * victim.participant.casualty
    if victim.felled_by:
        victim.felled_by.takedowns += count


def bring_back(fight: SimulatedFight, fallen: SimulatedFighter, square: int) -> None:
    """He was out of action, and returns unhurt."""
    _count_casualty(fallen, -1)
    fallen.side.fallen.remove(fallen)
    spells_in_play.end_all(fight, [each for each in fight.spells if each.bearer is fallen])
    fallen.felled_by, fallen.pit, fallen.situation = None, None, 0
    _set_wounds(fallen, fallen.most_wounds)
    fight.put_in_arena(fallen, square)
    if fallen in fallen.side.sharers:
        fallen.side.share_rules()
    if fight.recorder:
        fight.recorder.rises_again(fallen)


def _test_at_edge(fight: SimulatedFight, victim: SimulatedFighter, pit: Obstacle) -> None:
    room = nearest_free_square(fight, victim, sorted(map(fight.ground.square_number, pit.squares)))
    if room is None:
        return
    tables = victim.profile.climb_or_fall("edge", pit.kind, pit.inches, victim.stance)
    outcome, harm = tables.attempt.draw(fight.chance), UNHARMED
    if outcome is ClimbOutcome.SUCCEEDS:
        if fight.recorder:
            fight.recorder.clings_to_edge(victim, pit)
        return
    fight.disengage(victim)
    fight.move(victim, room)
    victim.pit = pit
    if outcome is ClimbOutcome.FALLS:
        _, harm = tables.exchange(victim.wounds, random_face(fight.chance, tables.hits_die)).draw(fight.chance)
    if fight.recorder:
        fight.recorder.falls(victim, pit, harm)
    apply_harm(fight, victim, harm, None, tables.charm_spent)


def nearest_free_square(fight: SimulatedFight, fighter: SimulatedFighter, squares: Sequence[int]) -> int | None:
    free = {each: fight.ground.inches_between(fighter.square, each) for each in squares if not fight.occupants[each]}
    least = min(free.values(), default=0)
    return random_choice(fight.chance, [each for each, inches in free.items() if inches == least]) if free else None
