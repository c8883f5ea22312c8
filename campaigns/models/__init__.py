from campaigns.models.answer import Answer
from campaigns.models.bargain import Bargain
from campaigns.models.campaign import Action, Campaign, Member
from campaigns.models.career import CareerEntry
from campaigns.models.fight import Call, Incident
from campaigns.models.ledger import LedgerEntry, Reason
from campaigns.models.match import Blow, Entrant, Fighter, Match, MatchKind, Outcome, Phase, Role, Step
from campaigns.models.ruleset import Ruleset
from campaigns.models.team import Draft, Gear, Group, Team, Warrior
from campaigns.models.venue import Venue

__all__ = [
    "Action",
    "Answer",
    "Bargain",
    "Blow",
    "Call",
    "Campaign",
    "CareerEntry",
    "Draft",
    "Entrant",
    "Fighter",
    "Gear",
    "Group",
    "Incident",
    "LedgerEntry",
    "Match",
    "MatchKind",
    "Member",
    "Outcome",
    "Phase",
    "Reason",
    "Role",
    "Ruleset",
    "Step",
    "Team",
    "Venue",
    "Warrior",
]
