from campaigns.models.answer import Answer
from campaigns.models.campaign import Action, Campaign, Member
from campaigns.models.career import CareerEntry
from campaigns.models.ledger import LedgerEntry, Reason
from campaigns.models.match import Blow, Entrant, Fighter, Match, Outcome, Phase, Role, Step
from campaigns.models.team import Draft, Gear, Group, Team, Warrior

__all__ = [
    "Action",
    "Answer",
    "Blow",
    "Campaign",
    "CareerEntry",
    "Draft",
    "Entrant",
    "Fighter",
    "Gear",
    "Group",
    "LedgerEntry",
    "Match",
    "Member",
    "Outcome",
    "Phase",
    "Reason",
    "Role",
    "Step",
    "Team",
    "Warrior",
]
