"""Whether a team's opponents can take its casualties alive, and have room for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.models import Entrant, Fighter
from campaigns.roster import Roster, load_roster
from campaigns.rules.captivity import taking_alive
from campaigns.rules.captivity.captor_team import cage_capacity
from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import Script
from campaigns.rules.injuries import CasualtyCause
from campaigns.rules.rulebook import Rulebook
from pitfighter.matches.procedures.captivity.captor_team import empty_cage_places


def can_capture(roster: Roster, warrior_id: int) -> bool:
    """Whether he goes into a match able to take somebody alive."""
    captivity, card = roster.warband.captivity, roster.card(warrior_id)
    if not (captivity.capture and card.sheet.is_hero):
        return False
    if captivity.cage and not cage_capacity(roster.warband, roster.tradable_items, roster.sheets):
        return False
    return any(captivity.capture.weapon in (item.slug, item.base) for item in card.bought_items)


@dataclass(frozen=True)
class CaptureAttempts:
    """The captures of one team's casualties. An opponent's limit is looked up once, and only if its list has one."""

    rules: Rulebook
    # By team id, any that have already been read.
    rosters: Mapping[int, Roster] = field(default_factory=dict)
    _is_full: dict[Entrant, bool] = field(default_factory=dict)

    def is_at_capture_limit(self, opponent: Entrant) -> bool:
        if opponent not in self._is_full:
            self._is_full[opponent] = not opponent.team.is_gang and self._has_reached_its_limit(opponent)
        return self._is_full[opponent]

    def capture_script(
        self, victim: WarriorSheet, fighter: Fighter, cause: CasualtyCause, by: Entrant
    ) -> Script[list[Effect]]:
        """His capture by the opponent who took him out, or nothing if he rolls for injury."""
        striker, enemy = fighter.out_by, cause.blamed
        if not (striker and taking_alive.CAPTURES in striker.tags and enemy and enemy.holds_captives) or cause.guarded:
            return []
        captivity = by.team.warband_in(self.rules).captivity
        if not (captivity.capture and taking_alive.can_be_caught(captivity.capture, victim)) or enemy.is_full:
            return []
        if captivity.cage and not empty_cage_places(self._roster_of(by), in_the_match=True):
            return []
        if not (yield from taking_alive.ask_if_caught(captivity.capture, victim, striker.name)):
            return []
        return [Effect(EffectKind.CAPTURED, f"Captured by {enemy.name}", enemy.key)]

    def _roster_of(self, opponent: Entrant) -> Roster:
        return self.rosters.get(opponent.team_id) or load_roster(opponent.team, self.rules)

    def _has_reached_its_limit(self, opponent: Entrant) -> bool:
        team = opponent.team
        warband = team.warband_in(self.rules)
        if not (limit := warband.captivity.limit):
            return False
        taken = opponent.match.career_entries.in_force().filter(kind=EffectKind.CAPTURED, slug=team.slug).count()
        pressed = team.warriors.filter(fate="", group__unit=limit.short_of).count()
        return taken >= limit.in_a_match or pressed >= warband.units[limit.short_of].most_pressed
