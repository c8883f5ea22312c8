"""When a fighter goes less far than he could: to keep abreast of his team, to get the charge, or for a monster."""

from campaigns.rules.simulation.fighters.turn_flags import RUSHING, STOOD_UP
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.ground import APART, DIAGONAL, INCH
from campaigns.rules.simulation.movement.rivals import enemy_to_close_with
from campaigns.rules.simulation.movement.walking import nearest_enemy
from campaigns.rules.simulation.state import STANDING, SimulatedFight, SimulatedFighter, SimulatedSide

# A fighter, the enemy whom he is closing with, and how far off he is.
Approach = tuple[SimulatedFighter, SimulatedFighter, int]


def never_holds_back(fighter: SimulatedFighter) -> bool:
    """Whether he waits for nobody."""
    return fighter.profile.must_charge or fighter.profile.is_monster or bool(fighter.situation & RUSHING)


def charge_reach(fighter: SimulatedFighter) -> int:
    """How far he would charge. Only one who must charge runs ahead of his team."""
    profile, most = fighter.profile, fighter.side.pace
    return profile.charge if profile.charge < most or profile.must_charge or fighter.situation & RUSHING else most


def front_line_distances(approaches: list[Approach]) -> dict[SimulatedSide, int]:
    """For each side that they make for, how near to it three in four of them can get. Somebody always moves on."""
    gaps: dict[SimulatedSide, list[int]] = {}
    for fighter, enemy, distance in approaches:
        run, pace = fighter.profile.run, fighter.side.pace
        # A team that waited for those who cannot keep its pace would give the first charge away.
        if run and not enemy.foes and (run >= pace or pace == UNREACHABLE):
            gaps.setdefault(enemy.side, []).append(distance - (run if run < pace else pace))
    return {side: sorted(some)[(3 * len(some) - 1) // 4] for side, some in gaps.items()}


def puts_off_the_charge(fight: SimulatedFight, side: SimulatedSide, movers: list[SimulatedFighter]) -> bool:
    """Whether a team's first charge waits until its front line can make it. It waits one turn at most.

    A team at a side gate starts nearly in file towards an end gate, whose team starts abreast. If the foremost could
    charge alone while an advance waits for the line, the team in file would gain.
    """
    if len(movers) < 2 or side.has_waited or side.has_met_the_enemy:
        return False
    approaches, in_reach = [], []
    for fighter in movers:
        enemy, distance = enemy_to_close_with(fight, fighter)
        if enemy and not fighter.pit:
            approaches.append((fighter, enemy, distance))
            if distance <= charge_reach(fighter) + DIAGONAL:
                if never_holds_back(fighter) or enemy.foes or enemy.profile.is_monster or enemy.stance is not STANDING:
                    return False
                in_reach.append(enemy.side)
    if in_reach:
        lines = front_line_distances(approaches)
        side.has_waited = all(lines.get(each, 0) > DIAGONAL for each in in_reach)
    return side.has_waited


def stopping_distance(
    fight: SimulatedFight, fighter: SimulatedFighter, enemy: SimulatedFighter, distance: int, front_line: int
) -> int:
    """How near to the enemy he goes, when he is not charging."""
    short, reach = APART, charge_reach(fighter)
    if not (enemy.foes or fighter.situation & RUSHING):
        # The faster of the two waits just out of the other's reach, and so gets the charge.
        if distance >= (safe := charge_reach(enemy) + APART) and reach >= safe:
            short = safe
        if front_line > short and not never_holds_back(fighter):
            short = front_line
    if enemy.profile.is_monster and enemy.stance is STANDING and not never_holds_back(fighter):
        if inches := _spell_range(fighter):
            is_in_sight = fight.ground.is_in_sight(fighter.square, enemy.square)
            return max(short, INCH * (inches - 1)) if is_in_sight else short
        if distance <= reach and not _has_support(fight, fighter, enemy):
            return distance
    return short


def dares_to_charge(fight: SimulatedFight, fighter: SimulatedFighter, monster: SimulatedFighter) -> bool:
    if monster.stance is not STANDING or never_holds_back(fighter):
        return True
    return not _spell_range(fighter) and _has_support(fight, fighter, monster)


def _spell_range(fighter: SimulatedFighter) -> int:
    """In inches, of the best spell that he has left to cast at a foe from out of contact. 0 if he has none."""
    profile = fighter.profile
    if not profile.spells or not profile.can_cast:
        return 0
    left = (inches for key, inches in profile.spell_ranges.items() if key not in profile.key.spent)
    return max(left, default=0)


def _has_support(fight: SimulatedFight, fighter: SimulatedFighter, monster: SimulatedFighter) -> bool:
    """Whether a team-mate is fighting it, or half of those who are making for it can charge now."""
    if any(each.side is fighter.side for each in monster.foes):
        return True
    # He counts as able, since a spell may carry him there.
    coming = able = 1
    for mate in fighter.side.fighters:
        is_free = mate.stance is STANDING and not (mate.foes or mate.pit or mate.is_fleeing or mate.is_stupid)
        if is_free and mate is not fighter and mate.profile.charge and not _spell_range(mate):
            enemy, distance = nearest_enemy(fight, mate)
            if enemy is monster:
                coming += 1
                able += distance <= charge_reach(mate) + INCH and not mate.situation & STOOD_UP
    return 2 * able >= coming
