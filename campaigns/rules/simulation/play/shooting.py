"""The shooting phase: breath and the like, thrown weapons, where they land, and fetching them back."""

from campaigns.rules.combat.combatant import NOTHING
from campaigns.rules.combat.hits.sequence import Hit
from campaigns.rules.combat.scatter import roll_to_scatter, scatter_square
from campaigns.rules.combat.throwing import PLAIN_HIT
from campaigns.rules.simulation.fighters.ticks import profile_with_ticks
from campaigns.rules.simulation.movement.walking import nearest_enemy, path_towards, walk
from campaigns.rules.simulation.play import triggers
from campaigns.rules.simulation.play.harm import apply_harm
from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.dice_tables import DiceTable
from campaigns.rules.simulation.tables.pairings import ThrowTables

SCATTERING = DiceTable(roll_to_scatter)
# In inches, for a rule that is used in place of a throw. There is no template on a grid.
BREATH = 6
A_THROW = frozenset(["throw"])


def has_a_shot(fight: SimulatedFight, fighter: SimulatedFighter, square: int, enemy: SimulatedFighter) -> bool:
    return _is_in_breath(fight, fighter, square, enemy) or _missile_for(fight, fighter, square, enemy) is not None


def _is_in_breath(fight: SimulatedFight, fighter: SimulatedFighter, square: int, enemy: SimulatedFighter) -> bool:
    if "shooting" not in fighter.profile.triggers or fight.ground.inches_between(square, enemy.square) > BREATH:
        return False
    has_a_rule = profile_with_ticks(fight, fighter).triggered("shooting", enemy.profile, NOTHING)
    return bool(has_a_rule) and fight.ground.is_in_sight(square, enemy.square)


def _breathe(fight: SimulatedFight, fighter: SimulatedFighter, enemy: SimulatedFighter) -> None:
    """Hits fall on any other enemy who is beside the target, too."""
    ground, victims = fight.ground, [enemy]
    if any(
        each.first.rule.hits
        for each in profile_with_ticks(fight, fighter).triggered("shooting", enemy.profile, NOTHING)
    ):
        near = (each for each in fighter.side.enemies if ground.inches_between(each.square, enemy.square) <= 1)
        victims = [each for each in near if ground.is_in_sight(fighter.square, each.square)]
    triggers.set_off(fight, fighter, "shooting", victims)


def _missile_for(fight: SimulatedFight, fighter: SimulatedFighter, square: int, enemy: SimulatedFighter) -> int | None:
    """Which of his missiles he would throw from this square. Nobody throws into a combat, or through a wall."""
    if enemy.foes or fighter.foes:
        return None
    inches = fight.ground.inches_between(square, enemy.square)
    for missile in range(len(fighter.profile.missiles)):
        if missile not in fighter.thrown:
            tables = fighter.profile.throws(missile, enemy.profile, enemy.stance)
            is_of_use = tables.is_worthwhile and not (tables.entangling and enemy.is_netted)
            if is_of_use and inches <= tables.range and fight.ground.is_in_sight(square, enemy.square):
                return missile
    return None


def shoot(fight: SimulatedFight, fighter: SimulatedFighter, *, moved: bool) -> None:
    enemy, _ = nearest_enemy(fight, fighter)
    if enemy and _is_in_breath(fight, fighter, fighter.square, enemy):
        _breathe(fight, fighter, enemy)
    elif enemy and (missile := _missile_for(fight, fighter, fighter.square, enemy)) is not None:
        _throw(fight, fighter, missile, enemy, moved=moved)


def _throw(
    fight: SimulatedFight, fighter: SimulatedFighter, missile: int, enemy: SimulatedFighter, *, moved: bool
) -> None:
    ground, profile, struck = fight.ground, fighter.profile, dict[SimulatedFighter, tuple[Hit, ...]]()
    item, tables = profile.missiles[missile], profile.throws(missile, enemy.profile, enemy.stance)
    aim, fumbles = tables.aim(ground.inches_between(fighter.square, enemy.square), moved), 0
    for _ in range(tables.count):
        (hit, is_fumbled), square = aim.draw(fight.chance), enemy.square
        scatters = not (hit or is_fumbled or item.natural)
        if scatters:
            square = ground.square_number(
                scatter_square(ground.arena, ground.squares[square], *SCATTERING.draw(fight.chance))
            )
        victim = fight.occupants[square] if hit or scatters else None
        fumbles += is_fumbled
        if item.weapon.supply != "endless":
            fighter.thrown[missile] = square if item.weapon.supply == "fetched" else None
        if fight.recorder:
            fight.recorder.throws(fighter, enemy, item, square, victim, hit=bool(hit))
        if victim:
            struck[victim] = (*struck.get(victim, ()), hit or PLAIN_HIT)
    if profile.spent_by_attacking:
        fight.spend(fighter, profile.spent_by_attacking)
    for victim, hits in struck.items():
        if not fight.is_over:
            _land_on(fight, fighter, profile.throws(missile, victim.profile, victim.stance), victim, hits)
    for _ in range(fumbles):
        for trigger in tables.fumble_rules:
            triggers.play_trigger(fight, trigger, fighter, enemy)


def _land_on(
    fight: SimulatedFight,
    thrower: SimulatedFighter,
    tables: ThrowTables,
    victim: SimulatedFighter,
    hits: tuple[Hit, ...],
) -> None:
    if tables.entangling:
        netted, tally = tables.entangling.draw(fight.chance)
        victim.is_netted |= netted
        if fight.recorder:
            fight.recorder.nets(thrower, victim, caught=netted)
        if tally.charm_tried:
            fight.spend(victim, tables.charm_spent)
        return
    landed, harm = tables.exchange(victim.wounds, hits).draw(fight.chance)
    if fight.recorder:
        fight.recorder.hits(thrower, victim, harm)
    apply_harm(fight, victim, harm, thrower, tables.charm_spent)
    for contact in landed.contacts:
        triggers.play_hit_triggers(fight, tables.rules_set_off_by(contact), thrower, victim)
    for _ in range(harm.wounds):
        triggers.set_off(fight, victim, "wounded", (), A_THROW)


def fetch_thrown_weapon(fight: SimulatedFight, fighter: SimulatedFighter, most: int) -> bool:
    """He goes for a weapon of his own if it lies within his move. Returns whether he did."""
    distances = fight.ground.distances(fighter.square)
    for missile, square in fighter.thrown.items():
        if square is None or distances[square] > most:
            continue
        path = path_towards(fight, fighter, square, most)
        if (path[-1] if path else fighter.square) != square:
            continue
        walk(fight, fighter, path)
        if has_it := fighter.profile.initiative_test.draw(fight.chance):
            del fighter.thrown[missile]
        if fight.recorder:
            fight.recorder.picks_up(fighter, fighter.profile.missiles[missile], passed=has_it)
        return True
    return False
