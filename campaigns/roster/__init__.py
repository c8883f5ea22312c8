"""A team's warriors with their careers and gear."""

from campaigns.roster.loading import load_roster, load_rosters, load_rosters_without_gear, roster_as_of
from campaigns.roster.team_roster import Roster
from campaigns.roster.warrior_card import WarriorCard

__all__ = ["Roster", "WarriorCard", "load_roster", "load_rosters", "load_rosters_without_gear", "roster_as_of"]
