"""Rolling what a matchup leaves open: old wounds, extra fighters, scenario, line-ups, monsters, gates and order."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from campaigns.rules import scenarios
from campaigns.rules.arena import draw_gates
from campaigns.rules.auto_play.decisions import answer_automatically, strongest_line_up
from campaigns.rules.combat.combatant_builders import monster_combatant
from campaigns.rules.fight_sides import MONSTERS, FighterState
from campaigns.rules.injuries import roll_for_old_wounds
from campaigns.rules.refusal import Refusal
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.simulation.chance import Chance, random_face, shuffled
from campaigns.rules.simulation.fighters.participants import Participant, ParticipantMaker, participants_for
from campaigns.rules.simulation.matchup import Matchup, MatchupTeam, MatchupWarrior
from campaigns.rules.simulation.movement.ground import ground_of
from campaigns.rules.simulation.play.deployment import deploy
from campaigns.rules.simulation.state import SimulatedFight, SimulatedSide
from campaigns.rules.simulation.tables.dice_tables import DiceTable

MOST_LINE_UPS = 1024


class FightSetup:
    """Sets up one fight after another for the same matchup."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.rules, self.ground = matchup, matchup.book.rules, ground_of(matchup.arena)
        fewest, most = self.rules.limits.fewest_teams, self.rules.limits.most_teams
        if not fewest <= len(matchup.teams) <= most:
            raise Refusal(f"A match has {fewest} to {most} teams, not {len(matchup.teams)}.")
        self.rosters = [participants_for(team.warriors, matchup.book) for team in matchup.teams]
        self._monster_participant = ParticipantMaker(matchup.book, MONSTERS).make
        # Those that were given, and any that have been rolled so far.
        self.monsters = [self._monster_participant(MatchupWarrior(each)) for each in matchup.monsters]

        self._scenarios = DiceTable(partial(scenarios.roll_scenario, self.rules))
        self._gates = DiceTable(partial(draw_gates, [team.slug for team in matchup.teams]))
        self._old_wounds = [
            [(each, DiceTable(partial(roll_for_old_wounds, self.rules, "", each.old_wounds))) for each in scarred]
            for scarred in ([each for each in roster if each.old_wounds] for roster in self.rosters)
        ]
        self._extras = [self._add_extras(*each) for each in zip(matchup.teams, self.rosters, strict=True)]
        self._line_up, self._monster = lru_cache(MOST_LINE_UPS)(self._pick), cache(self._make_monster)

    def set_up(self, chance: Chance) -> SimulatedFight:
        matchup = self.matchup
        rolled, gates = matchup.scenario or self._scenarios.draw(chance), matchup.gates or self._gates.draw(chance)
        sides = []
        for seat, (team, gate) in enumerate(zip(matchup.teams, gates, strict=True)):
            benched = tuple(each for each, flares_up in self._old_wounds[seat] if flares_up.draw(chance))
            for bringer, how_many, extras in self._extras[seat]:
                benched += tuple(extras[0 if bringer in benched else how_many.draw(chance) :])
            if line_up := self._line_up(seat, benched, rolled.scenario.slug, rolled.limit):
                sides.append(SimulatedSide(team.slug, team.name, line_up, gate))
        if matchup.order:
            sides.sort(key=lambda side: matchup.order.index(side.slug))
        else:
            sides = shuffled(chance, sides)
        if monsters := self._roll_monsters(rolled, chance):
            sides.insert(0, SimulatedSide(MONSTERS, "the monsters", monsters, gate=""))
        fight = SimulatedFight(self.rules, rolled.scenario, self.ground, sides, chance)
        deploy(fight)
        return fight

    def _add_extras(
        self, team: MatchupTeam, roster: list[Participant]
    ) -> list[tuple[Participant, DiceTable[int], list[Participant]]]:
        """Everyone who could be brought joins the roster, and is benched for each fight that he does not come to."""
        rolls = [
            (bringer, DiceTable[int](each.roll), participants_for(each.warriors, self.matchup.book))
            for warrior, bringer in zip(team.warriors, roster, strict=True)
            for each in warrior.extras
        ]
        roster += [participant for _, _, extras in rolls for participant in extras]
        return rolls

    def _pick(self, seat: int, benched: tuple[Participant, ...], scenario: str, limit: int) -> list[Participant]:
        """In the roster's order, as in the tracker."""
        fit = [each for each in self.rosters[seat] if each not in benched]
        eligible = scenarios.eligible_warriors(self.rules.scenario(scenario), {each.slug: each.xp for each in fit})
        picked = strongest_line_up([each for each in fit if each.slug in eligible], limit)
        return [each for each in fit if each in picked]

    def _roll_monsters(self, rolled: RolledScenario, chance: Chance) -> Sequence[Participant]:
        count = scenarios.monster_count(rolled.scenario, len(self.matchup.teams))
        if not count or self.matchup.monsters:
            return self.monsters if count else ()
        kinds = answer_automatically(
            self.rules, scenarios.pick_monsters(self.rules, count), partial(random_face, chance)
        )
        return [self._monster(kind.slug, place, kinds.count(kind) > 1) for place, kind in enumerate(kinds, 1)]

    def _make_monster(self, slug: str, place: int, is_numbered: bool) -> Participant:
        kind, book = self.rules.monsters[slug], self.matchup.book
        name = f"{kind.name} {place}" if is_numbered else kind.name
        state = FighterState(
            f"{MONSTERS}-{place}", name, MONSTERS, max(1, kind.profile["W"]), kind.profile["Ld"], frozenset(kind.traits)
        )
        self.monsters.append(self._monster_participant(MatchupWarrior(monster_combatant(state, kind, book))))
        return self.monsters[-1]
