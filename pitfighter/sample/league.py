"""Founding the sample league's teams, and playing its matches."""

import random
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from itertools import cycle

from django.utils import timezone

from campaigns.models import AppFight, Entrant, Match, MatchKind, Member, Phase, Team
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.roster import load_roster
from campaigns.rules import arena, obstacles, ready_made_teams
from campaigns.rules.dice import DieRoller
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.stored_fight import StoredFight
from campaigns.services import fixtures, hiring, house_rules, ledger, people, teams
from pitfighter.accounts.models import User
from pitfighter.corrections.services import adjust, amend
from pitfighter.league.services import seasons
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import app_fights, arenas, house_teams, house_turns, proposals, results, starting, tips
from pitfighter.matches.services.auto_play import line_up_moves, make_first_allowed_move
from pitfighter.matches.services.phases import entrants_of
from pitfighter.sample import fight
from pitfighter.sample.players import SamplePlayers, add_player
from wagers import services as wagers
from wagers.book import Book, CompulsoryWagerStatus

# The lists that the first teams use. Later ones take the rest in turn.
WARBANDS = [
    shipped_slug("warbands", slug)
    for slug in ("pit-fighters", "orc-mob", "sisters-of-sigmar", "undead", "pirates", "skaven-pestilens")
]
MOST_IN_THE_ROUND_ROBIN = 12
# Opponents come from this many of those who have waited longest, so that in a large league all play about as often.
NEXT_IN_LINE = 12
# How many teams meet, match by match. As at a club, most are between two.
MATCH_SIZES = (2, 3, 2, 2, 2, 4, 2, 2, 3, 2)
EEL = {"name": "Sump Eel", "profile": [3, 3, 0, 4, 4, 3, 4, 2, 5], "note": "Kept in a flooded pit, and never fed."}
HOUSE_RULES = {"house": {"owner_maximum": 50}, "monsters": {"sump-eel_own": EEL}}
BETWEEN_MATCHES = timedelta(days=3)
HOUSE_WARBAND = shipped_slug("warbands", "norse-explorers")


class HowFought(Enum):
    BY_THE_APP = auto()
    AT_THE_TABLE = auto()
    IN_THE_TRACKER = auto()


class SampleLeague(SamplePlayers):
    def __init__(self, organiser: User, matches: int, rng: random.Random) -> None:
        # The last match's three days end yesterday evening, so nothing that the players do is dated in the future.
        now = timezone.now() - BETWEEN_MATCHES * matches - timedelta(days=1)
        now = now.replace(hour=19, minute=0, second=0, microsecond=0)
        seat = people.start_campaign(
            user=organiser, name="The Sump Street Pits", your_name="Organiser", is_sample=True, at=now
        )
        super().__init__(seat, rng, now)
        # The players' teams, whoever has waited longest first.
        self.teams: list[Team] = []
        self.match_sizes = cycle(MATCH_SIZES)

    def seat_player(self, number: int, user: User | None) -> Member:
        return add_player(self.actor(self.organiser), f"Player {number + 1}", user)

    def add_gang_and_house_rules(self) -> None:
        organiser = self.organiser
        visitor = add_player(self.actor(organiser), "Visitor", None)
        teams.add_gang(
            self.actor(organiser), owner=visitor, name="The Wharf Mob", purse=120, colour="ash", emblem="key"
        )
        house_rules.edit_rules(self.actor(organiser), edits=HOUSE_RULES)
        self.campaign.refresh_from_db()

    def make_house_team(self) -> None:
        veterans = house_teams.plan_house_team(self.campaign, HOUSE_WARBAND, throw=self.roll_die)
        house_teams.make_house_team(self.actor(self.organiser), veterans=veterans)
        self.take_house_turns()

    def take_house_turns(self) -> None:
        house_turns.take_house_turns(self.campaign.teams.all(), self.roll_die, self.now)

    def amend_a_winnings_die(self) -> None:
        """In the latest match that has a winnings die to raise."""
        entrants = Entrant.objects.filter(match__campaign=self.campaign, winnings_die__lt=6)
        if entrant := entrants.in_the_standings().last():
            match, dice = entrant.match, {entrant.slug: 6}
            fighters, blows = list(match.fighters.all()), list(match.blows.all())
            result = ReportedResult.from_match(match, entrants_of(match), fighters, blows)
            reason = "The winnings die was misread"
            amend.amend_match(self.actor(self.organiser), match=match, result=result, dice=dice, reason=reason)

    def end_season(self) -> None:
        seasons.close_season(self.actor(self.organiser))

    def draw_fixtures(self) -> None:
        teams, at = list(self.campaign.teams.active().exclude(warband="")), self.now + BETWEEN_MATCHES
        teams = teams[:MOST_IN_THE_ROUND_ROBIN]
        with suppress(Refusal):
            fixtures.draw_round_robin(self.actor(self.organiser), teams=teams, at=at, days=7, by_app=True)

    def found_team(self, owner: Member, number: int, warband: str = "") -> None:
        rules, pick = self.campaign.rules, self.rng.choice
        lists = [*WARBANDS, *(slug for slug in rules.warbands if slug not in WARBANDS)]
        emblem = EMBLEMS[(number + number // len(EMBLEMS)) % len(EMBLEMS)]
        plan = TeamPlan("", COLOURS[number % len(COLOURS)], emblem, warband=warband or lists[number % len(lists)])
        plan = ready_made_teams.ready_made_plan(rules, plan, teams.names_in_use(self.campaign), pick)
        team = teams.found_team(self.actor(self.organiser), owner=owner, plan=plan).team
        assert team
        self.teams.append(team)

    def play_match(
        self,
        kind: MatchKind,
        fought: HowFought = HowFought.BY_THE_APP,
        *,
        against_the_house: bool = False,
        shopping: bool = True,
        tip_fights: int = 0,
        scenario_dice: Sequence[int] = (),
    ) -> None:
        """A street battle is always at the table. With no `tip_fights`, the match has no tip."""
        next_evening = self.now + BETWEEN_MATCHES
        fought = HowFought.AT_THE_TABLE if kind == MatchKind.STREET else fought
        match = self.propose_next_match(
            kind, by_app=fought == HowFought.BY_THE_APP, against_the_house=against_the_house
        )
        first = entrants_of(match)[0].team.owner
        if match.is_street:
            starting.start_street_battle(self.actor(first), match=match)
        else:
            self.open_book(match, everyone_stakes=True, tip_fights=tip_fights)
            starting.close_book(self.actor(first), match=match, throw=self.die_roller_for(match, scenario_dice))
        if match.by_app:
            self.watch_the_app_fight(match)
        else:
            self.roll_all_dice(match, first)
            if match.phase != Phase.ABANDONED:
                self.fight_at_the_table(match, tracked=fought == HowFought.IN_THE_TRACKER)
        for entrant in entrants_of(match) if match.phase == Phase.SETTLED else ():
            if not entrant.team.owner.is_house:
                self.play_post_match(entrant, shopping=shopping)
        if against_the_house:
            self.take_house_turns()
        self.now = next_evening

    def die_roller_for(self, match: Match, scenario_dice: Sequence[int]) -> DieRoller:
        """The league's dice, apart from any that the app is to roll for this match's scenario."""
        faces, at_the_scenario = list(scenario_dice), Match.objects.filter(pk=match.pk, phase=Phase.SCENARIO)
        return lambda sides: faces.pop(0) if faces and at_the_scenario.exists() else self.roll_die(sides)

    def propose_next_match(self, kind: MatchKind, *, by_app: bool = False, against_the_house: bool = False) -> Match:
        for team in list(self.teams):
            team.refresh_from_db()
            if not team.is_active:
                self.teams.remove(team)
                self.found_team(team.owner, self.campaign.teams.count(), team.warband)
        size = min(len(self.teams), next(self.match_sizes))
        # Whoever has waited longest fights next.
        fighting = [self.teams[0], *self.rng.sample(self.teams[1:NEXT_IN_LINE], size - 1)]
        if against_the_house and (house := self.campaign.teams.run_by_the_house().active().first()):
            fighting[-1] = house if load_roster(house, self.campaign.rules).fit_cards else fighting[-1]
        self.teams.sort(key=fighting.__contains__)
        for team in fighting:
            if not team.owner.is_house:
                self.prepare_team(team)
        layout = arena.build_arena(shape=self.rng.choice(arena.SHAPES), length=30, width=20, gate_width=2)
        layout = obstacles.scatter_obstacles(layout, self.rng.choice(list(obstacles.DANGERS)[1:]), self.roll_die)
        proposer = self.actor(fighting[0].owner)
        match = proposals.propose_match(proposer, teams=fighting, arena=layout, kind=kind, by_app=by_app).match
        assert match
        if match.number == 1:
            arenas.save_venue(self.actor(fighting[0].owner), match=match, name="The Old Tannery")
        for entrant in entrants_of(match):
            if not entrant.accepted:
                owner = entrant.team.owner
                proposals.accept_match(self.actor(self.organiser if owner.is_house else owner), entrant=entrant)
        return match

    def open_book(self, match: Match, *, everyone_stakes: bool, tip_fights: int = 0) -> None:
        entrants = entrants_of(match)
        self.roll_all_dice(match, entrants[0].team.owner)
        starting.post_odds(self.actor(entrants[0].team.owner), match=match)
        if tip_fights:
            tips.tip_match(self.campaign.matches.get(pk=match.pk), tip_fights)
        for entrant in entrants if everyone_stakes else entrants[:1]:
            if entrant.team.owner.is_house:
                self.take_house_turns()
            else:
                self.place_wager(match, entrant)
        players = self.campaign.teams.active().filter(owner__is_house=False)
        watching = list(players.exclude(entries__match=match).with_gold())
        for team in self.rng.sample(watching, min(len(watching), 2)):
            if (stake := min(team.gold, self.rng.choice([5, 10, 15, 25]))) > 0:
                backs = self.rng.choice(entrants)
                # They may have to keep it for a match of their own.
                with suppress(Refusal):
                    wagers.place_wager(self.actor(team.owner), match=match, purse=team, backs=backs, stake=stake)

    def prepare_team(self, team: Team) -> None:
        roster = load_roster(team, self.campaign.rules)
        if not roster.fit_cards:
            henchmen = (each for each in roster.warband.units.values() if each.cost and not each.is_individual)
            unit = min(henchmen, key=lambda each: each.cost)
            needed = unit.cost - min(0, ledger.balance(team))
            adjust.adjust_gold(self.actor(self.organiser), team=team, amount=needed, reason="To get back on their feet")
            hiring.hire(self.actor(self.organiser), team=team, unit=unit.slug, allow=True, pick=self.rng.choice)
        if roster.rolls_due_in_words:
            self.roll_all_dice(team, team.owner)

    def place_wager(self, match: Match, entrant: Entrant) -> None:
        owner = entrant.team.owner
        while (book := Book(match)).compulsory_wager_status(
            own := book.entrants[book.entrants.index(entrant)]
        ) == CompulsoryWagerStatus.MUST_SELL:
            wagers.sell_gear_to_raise_wager(self.actor(owner), match=match, gear=book.saleable_gear(own)[0])
        if book.compulsory_wager_status(own) == CompulsoryWagerStatus.CAN_PAY:
            stake = max(book.minimum_stake, min(own.gold, self.rng.choice([5, 5, 10, 15, 20])))
            wagers.place_wager(self.actor(owner), match=match, purse=entrant.team, backs=entrant, stake=stake)

    def watch_the_app_fight(self, match: Match) -> None:
        app_fights.take_due_steps(match, self.now, self.roll_die)
        if ends_at := AppFight.objects.filter(match=match).values_list("ends_at", flat=True).first():
            self.now = ends_at
            app_fights.take_due_steps(match, self.now, self.roll_die)
        match.refresh_from_db()

    def fight_at_the_table(self, match: Match, *, tracked: bool) -> None:
        entrants = entrants_of(match)
        for entrant in entrants:
            make_first_allowed_move(self.actor(entrant.team.owner), line_up_moves(entrant))
        match.refresh_from_db()
        recorder, record = entrants[0].team.owner, fight.simulated_fight(match, str(self.rng.random()))
        if tracked:
            self.enter_in_tracker(match, recorder, record)
        fight.record_result(self.actor(recorder), match, record)
        for entrant in match.entrants.filter(confirmed=False):
            results.confirm_result(self.actor(entrant.team.owner), entrant=entrant)
        match.refresh_from_db()

    def enter_in_tracker(self, match: Match, recorder: Member, record: StoredFight) -> None:
        for events in fight.tracker_entries(record):
            fight.add_tracker_entry(self.actor(recorder), match=match, events=events)
