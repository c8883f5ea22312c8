"""What every change to a roster starts from: whether it is allowed now, and what the market has."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.gateway import act_for
from campaigns.models import Action, CareerEntry, Entrant, Phase, Step, Team
from campaigns.roster import Roster, load_roster
from campaigns.rules.career import Kind
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Workshop:
    team: Team
    rules: Rulebook

    @cached_property
    def roster(self) -> Roster:
        return load_roster(self.team, self.rules)

    @cached_property
    def entrant(self) -> Entrant | None:
        """The team's part in the match that it has not finished with, if any."""
        return self.team.entries.unfinished().select_related("match").first()

    @property
    def purchases(self) -> Entrant | None:
        return self.entrant if self.entrant and self.entrant.step == Step.PURCHASES else None

    @cached_property
    def has_fought(self) -> bool:
        return self.team.entries.filter(match__phase=Phase.SETTLED).exists()

    @cached_property
    def finds(self) -> dict[str, CareerEntry]:
        """The rare items that heroes have found in this purchases step and the team has not yet bought."""
        if not self.purchases:
            return {}
        found = self.purchases.match.career_entries.filter(voided_in=None, kind=Kind.FOUND, warrior__team=self.team)
        return {entry.slug: entry for entry in found.filter(purchase=None)}

    @property
    def closed(self) -> str:
        """Why the roster cannot be changed, if it cannot."""
        if not self.team.is_active:
            return f"This team is {self.team.get_status_display().lower()}, so its roster cannot change."
        if self.entrant and self.entrant.locks_roster:
            return f"The roster is locked for {self.entrant.match} until the team reaches its purchases."
        return ""


def open_workshop(action: Action, team: Team) -> Workshop:
    act_for(action, team.owner)
    workshop = Workshop(team, action.campaign.rules)
    if workshop.closed:
        raise Refusal(workshop.closed)
    action.team = team
    if entrant := workshop.purchases:
        # The team is now building on its dice, so they are past taking back.
        entrant.sealed_by = action
        entrant.save(update_fields=["sealed_by"])
        action.match = entrant.match
    return workshop
