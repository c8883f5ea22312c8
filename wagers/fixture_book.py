"""A fixture's wagers and today's odds, until its match's own book opens."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign, Fixture, Match, Phase, Team
from campaigns.models.match import WITHOUT_A_RESULT
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import HouseRules
from wagers.limits import require_allowed_wager
from wagers.models import FixtureWager


@dataclass(frozen=True)
class FixtureBook:
    campaign: Campaign
    fixture: Fixture
    teams: list[Team]

    @property
    def match(self) -> Match | None:
        """The fixture's match, unless that came to nothing and left it to be played again."""
        match = self.fixture.match
        return match if match and match.phase not in WITHOUT_A_RESULT else None

    @property
    def house_rules(self) -> HouseRules:
        """A match keeps the rules that it was proposed under."""
        return self.match.core_rules.house if self.match else self.campaign.rules.house

    @property
    def why_closed(self) -> str:
        """Why the fixture takes no wagers, or "" while it does."""
        if self.match and self.match.phase == Phase.BOOK:
            return f"The odds have been posted, so wagers are now made on the page of {self.match}."
        if self.match and self.match.phase != Phase.ARENA:
            return f"The book has closed on {self.match}."
        if retired := next((team for team in self.teams if not team.is_active), None):
            return f"The fixture is off, as {retired} have left the campaign."
        if len({team.owner_id for team in self.teams}) < len(self.teams):
            return "The fixture is off, as one player runs two of its teams."
        return ""

    @cached_property
    def wagers(self) -> list[FixtureWager]:
        return list(self.fixture.wagers.in_force().select_related("bettor", "backs"))

    def wager_of(self, member_id: int) -> FixtureWager | None:
        return next((wager for wager in self.wagers if wager.bettor_id == member_id), None)

    def team_of(self, member_id: int) -> Team | None:
        return next((team for team in self.teams if team.owner_id == member_id), None)

    def require_allowed_wager(self, *, purse: Team, backs: Team, stake: int) -> None:
        if self.why_closed:
            raise Refusal(self.why_closed)
        require_allowed_wager(self.house_rules, self.teams, purse=purse, backs=backs, stake=stake)
