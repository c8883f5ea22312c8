"""The list of what a campaign's public link and TV link show. Their pages are given nothing else.

They share their templates with the members' pages. To a template, a field that is not listed here does not exist, so
one that is added later stays private until somebody lists it. Reasons, disputes and the log's sentences are not listed.
"""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns import models
from campaigns.roster import Roster, WarriorCard
from campaigns.standings import Standings, StandingsRow
from pitfighter.league.charts import TeamSnapshot
from pitfighter.league.match_cards import MatchCard
from pitfighter.league.recaps.awards import Award
from pitfighter.league.recaps.recap import MatchRecap, Obituary, Recap
from pitfighter.matches.details import EntrantDetails, MatchDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.tournaments.bracket import Bracket, BracketBout, BracketFighter
from pitfighter.tournaments.models import Tournament
from pitfighter.tournaments.spectators import Scoreboard, WatchedBout, WatchedFighter
from wagers.book import Book
from wagers.models import Wager

FIELDS: dict[type, str] = {
    models.Campaign: """slug name state general_revision matches_revision season for_a_win for_a_draw for_a_loss
        time_zone""",
    models.Season: "__str__ number champion for_a_win for_a_draw for_a_loss",
    models.Member: "name",
    models.Action: "at actor",
    models.Team: "__str__ slug name colour emblem owner gold rating is_gang is_active get_status_display photo_key",
    models.Group: "name",
    models.Warrior: "slug name group fate captor team unit_name photo_key",
    models.Gear: "name item as_item is_heirloom",
    models.CareerEntry: "public_epitaph text is_harmful warrior group team match died_at fell felled_by",
    models.Match: """__str__ slug kind get_kind_display phase fought_at scenario line_up_limit is_street ended_in
        revision drawn get_phase_display is_exhibition is_in_progress photo_key by_app closes_at""",
    models.Entrant: """__str__ team player gate step step_name rating new_rating rating_change odds_first high_man
        forfeits has_nobody earns_winnings awaits_witness match won""",
    models.Fighter: "__str__ name out infected is_gang photo_key",
    models.Post: "slug kind text author warrior written_at edited_at",
    models.Fixture: "__str__ at teams",
    Wager: "bettor stake state pays backs",
    Roster: "warband rules rating size cards heroes hired_swords henchmen stash",
    WarriorCard: "warrior sheet gear lost_heirloom",
    Standings: "number",
    StandingsRow: "team place won drew lost points recent_results head_to_head",
    MatchCard: "html",
    MatchDetails: """headline opening_sentence summary book entrants entrants_with_rosters casualty_lines monsters
        arena_plan fight_log corrections disputing_entrants conflicts_of_interest winner tip tip_is_coming
        unapplied_rules""",
    Book: "entrants wagers",
    EntrantDetails: """entrant price recent_form wagers picked_fighters benched_fighters dead_of_the_rot
        fighters_who_stayed_outside winnings owes_injury other_career_entries experience_entries
        compulsory_wager_status tip""",
    FightLog: "commentary fight sides_with_entrants",
    TeamSnapshot: "team match rating gold",
    Recap: """subject headline story champion awards results earlier_results table_title table fallen earlier_deaths
        text""",
    MatchRecap: "match night entrants story",
    Award: "title winner figure sentence team is_gold",
    Obituary: "warrior team sentence",
    Tournament: "slug name opened_at get_stage_display",
    Scoreboard: "name progress stake is_over entrants champion champions_pot bracket bout",
    Bracket: "rounds last_bouts height quit_unfought",
    BracketBout: "title fighters is_live feeders",
    BracketFighter: "name has_won has_lost is_champion quit_with",
    WatchedBout: "round fighters winner commentary",
    WatchedFighter: "name hp full_hp is_npc conditions",
    Page: """number paginator has_other_pages has_previous has_next previous_page_number next_page_number
        start_index""",
    Paginator: "count num_pages",
}
# Objects from the game's rules are shown whole. These modules are pure, so nothing in them leads back to a row.
GAME_MODULES = ("campaigns.rules.", "wagers.odds", "wagers.payouts", "wagers.tips", "wagers.winnings")


def public_fields_only(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float | date | range):
        return value
    if type(value).__module__.startswith(GAME_MODULES):
        return value
    if isinstance(value, dict):
        return {key: public_fields_only(each) for key, each in value.items()}
    if isinstance(value, list | tuple | QuerySet):
        return [public_fields_only(each) for each in value]
    if isinstance(value, models.Post) and not value.is_public:
        return None
    if callable(value):
        return lambda: public_fields_only(value())
    return PublicPaginatedProxy(value) if isinstance(value, Page) else PublicProxy(value)


class PublicProxy:
    """Wraps an object, and exposes only the attributes that FIELDS lists for it."""

    def __init__(self, whole: Any) -> None:
        self._whole, self._fields = whole, FIELDS.get(type(whole), "").split()

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise AttributeError(name)
        return public_fields_only(getattr(self._whole, name))

    def __str__(self) -> str:
        return str(self._whole) if "__str__" in self._fields else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PublicProxy) and self._whole == other._whole

    def __hash__(self) -> int:
        return hash(self._whole)


class PublicPaginatedProxy(PublicProxy):
    def __iter__(self) -> Iterator[Any]:
        return map(public_fields_only, self._whole)

    def __len__(self) -> int:
        return len(self._whole)
