"""Leadership tests, and what comes of failing them."""

from campaigns.rules.combat.psychology.figures import PSYCHOLOGY
from campaigns.rules.combat.psychology.leadership import ROUT
from campaigns.rules.combat.turn_dice import roll_for_animosity, roll_to_wander
from campaigns.rules.fight_events import Nerves
from campaigns.rules.simulation.chance import random_choice, random_face
from campaigns.rules.simulation.fighters.profiles import CombatProfile
from campaigns.rules.simulation.fighters.ticks import profile_with_ticks
from campaigns.rules.simulation.fighters.turn_flags import RUSHING, STOOD_UP
from campaigns.rules.simulation.movement.ground import INCH
from campaigns.rules.simulation.movement.walking import engage, nearest_enemy, path_into_contact, path_towards, walk
from campaigns.rules.simulation.state import OUT, STANDING, STUNNED, SimulatedFight, SimulatedFighter, SimulatedSide
from campaigns.rules.simulation.tables.dice_tables import DiceTable

WANDERING, ANIMOSITY = DiceTable(roll_to_wander), DiceTable(roll_for_animosity)


def take_leadership_test(
    fight: SimulatedFight, fighter: SimulatedFighter, test: str, foe: CombatProfile | None = None
) -> bool:
    """`foe` is whom he fears, if that could change the test."""
    profile = profile_with_ticks(fight, fighter)
    if profile.leadership(test, None, foe) is None:
        return True
    table = profile.leadership(test, None if test == ROUT else _lender(fight, fighter), foe)
    assert table
    passed, spent = table.draw(fight.chance)
    if fight.recorder:
        fight.recorder.takes_test(fighter, test, passed=passed)
    if spent:
        fight.spend(fighter, spent)
    return passed


def _lender(fight: SimulatedFight, fighter: SimulatedFighter) -> CombatProfile | None:
    """The leader, or a beast's keeper, if he is near enough to lend his Ld."""
    side, tag = fighter.side, fighter.profile.lender_tag
    for mate in side.fighters:
        if tag in mate.profile.tags and mate.stance is STANDING and not mate.is_fleeing:
            inches = fight.ground.inches_between(mate.square, fighter.square)
            if inches <= mate.profile.leader_range:
                return mate.profile
    return None


def rout_tester(fight: SimulatedFight, side: SimulatedSide) -> SimulatedFighter | None:
    """Whose Ld the team tests on, if a test is due. It is whom the tracker names."""
    rules = fight.rules
    if rules.figures.rout_share * side.casualties < side.size or not (side.is_team and rules.house.rout_tests):
        return None
    return max((each for each in side.line_up if each.participant.authority), key=_claim_to_test, default=None)


def _claim_to_test(fighter: SimulatedFighter) -> tuple[object, ...]:
    return (
        fighter.stance is not OUT,
        fighter.participant.is_heeded,
        fighter.stance is not STUNNED,
        fighter.participant.authority,
    )


def is_all_alone(fight: SimulatedFight, fighter: SimulatedFighter) -> bool:
    for mate in fighter.side.fighters:
        is_company = mate is not fighter and mate.stance is STANDING and not mate.is_fleeing
        if is_company and fight.ground.inches_between(mate.square, fighter.square) <= PSYCHOLOGY.company_within:
            return False
    return sum(foe.stance is STANDING for foe in fighter.foes) > 1


def panic(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    """Nothing makes a monster leave."""
    if fighter.profile.is_monster:
        return
    fighter.is_fleeing = True
    if fight.recorder:
        fight.recorder.panics(fighter)
    if fighter.stance is STANDING:
        flee(fight, fighter)


def flee(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    """He runs 2D6 inches for the outer wall, away from the nearest enemy, and cowers when he gets there."""
    ground, (enemy, _) = fight.ground, nearest_enemy(fight, fighter)
    if enemy is None:
        return
    own, theirs = ground.distances(fighter.square), ground.distances(enemy.square)
    costs = {square: 2 * own[square] - theirs[square] for square in ground.squares_by_outer_wall}
    least = min(costs.values())
    goal = random_choice(fight.chance, [square for square, cost in costs.items() if cost == least])
    inches = random_face(fight.chance) + random_face(fight.chance) if fighter.profile.walk else 0
    if path := path_towards(fight, fighter, goal, INCH * inches):
        fight.disengage(fighter)
        fight.move(fighter, path[-1])
    if fight.recorder:
        fight.recorder.flees(fighter, path)


def try_to_rally(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    """He cannot, if the nearest model is an enemy who is up and fighting."""
    distances = fight.ground.distances(fighter.square)
    others = (each for each in fight.in_arena if each is not fighter)
    nearest = min(others, key=lambda each: distances[each.square], default=fighter)
    is_pursued = nearest.side is not fighter.side and nearest.stance is STANDING and not nearest.is_fleeing
    if (fighter.pit or not is_pursued) and take_leadership_test(fight, fighter, "rally"):
        fighter.is_fleeing = False
    elif not fighter.is_netted:
        flee(fight, fighter)


def take_stupidity_test(fight: SimulatedFight, fighter: SimulatedFighter) -> bool:
    fighter.is_stupid = not take_leadership_test(fight, fighter, "stupidity")
    if fighter.is_stupid and not (fighter.foes or fighter.is_netted) and WANDERING.draw(fight.chance):
        enemy, _ = nearest_enemy(fight, fighter)
        if enemy:
            walk(fight, fighter, path_towards(fight, fighter, enemy.square, fighter.profile.walk // 2, 2 * INCH))
    return not fighter.is_stupid


def take_animosity_test(fight: SimulatedFight, fighter: SimulatedFighter) -> bool:
    """Rolls for animosity. One who rushes the enemy still has his turn."""
    nerves = ANIMOSITY.draw(fight.chance) if profile_with_ticks(fight, fighter).has_animosity else None
    if nerves is None:
        return True
    brawl = _way_to_a_brawl(fight, fighter) if nerves is Nerves.BRAWLING else None
    if fight.recorder:
        fight.recorder.fails_animosity_test(
            fighter, Nerves.SQUABBLING if nerves is Nerves.BRAWLING and not brawl else nerves
        )
    if brawl:
        fight.brawlers.append(fighter)
        engage(fight, fighter, *brawl)
    elif nerves is Nerves.RUSHING:
        fighter.situation |= RUSHING
    return nerves is Nerves.RUSHING


def _way_to_a_brawl(fight: SimulatedFight, fighter: SimulatedFighter) -> tuple[SimulatedFighter, list[int]] | None:
    """The nearest team-mate who is no hero and is not fighting, if he can be charged."""
    distances, reach = fight.ground.distances(fighter.square), fighter.profile.charge
    mates = (e for e in fighter.side.fighters if e is not fighter and not e.foes and "hero" not in e.profile.tags)
    mate = min(mates, key=lambda each: distances[each.square], default=None)
    if mate is None or not reach or fighter.situation & STOOD_UP:
        return None
    path = path_into_contact(fight, fighter, mate, reach)
    return None if path is None else (mate, path)
