"""A page that is drawn with the cache must be the page that is drawn without it, after every action."""

import gzip
import random
import re
from contextlib import suppress
from itertools import cycle

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.test import override_settings
from django.urls import reverse

from campaigns.models import Campaign, Entrant, MatchKind
from campaigns.roster import load_rosters
from campaigns.rules.refusal import Refusal
from campaigns.services import hiring, house_rules, people, teams
from pitfighter.accounts.models import User
from pitfighter.corrections.services import adjust, amend, seats, undo
from pitfighter.league.services import public_links, seasons
from pitfighter.matches.ringside import referee
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.services import endings
from pitfighter.sample.league import HowFought, SampleLeague
from tests.made_up_results import made_up_result
from tests.table import warrior

NO_CACHE = settings.CACHES | {"pages": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
ONE_TIME_VALUES = re.compile(r'name="(csrfmiddlewaretoken|key)" value="\w+"')
POLLED = ("title", "#page", "#notices")
REASON = {"reason": "At random"}


def drawn(visitor, url):
    response = visitor.get(url)
    return response.status_code, ONE_TIME_VALUES.sub("", response.text).splitlines()


class WatchedLeague(SampleLeague):
    """Every action begins with a call of `actor`, which is the moment to check what the one before it left."""

    visitors, checked_at = (), None

    def actor(self, member):
        self.check()
        return super().actor(member)

    def watch(self, visitors, stranger, *, thorough):
        self.visitors, self.stranger, self.thorough = visitors, stranger, thorough
        self.watched_team = self.teams[0]

    def check(self):
        campaign = Campaign.objects.get(pk=self.campaign.pk)
        if not self.visitors or campaign.revision == self.checked_at:
            return
        self.checked_at = campaign.revision
        for visitor, url in self.visits(campaign):
            with_cache = drawn(visitor, url)
            with override_settings(CACHES=NO_CACHE):
                assert with_cache == drawn(visitor, url), f"{url} after: {campaign.actions.last()}"
        if self.thorough:
            self.check_ratings(campaign)

    @staticmethod
    def check_ratings(campaign):
        """The SQL of `with_rating` against the Python of `Roster.rating`."""
        rated = list(campaign.teams.with_rating())
        rosters = load_rosters(rated, campaign.rules)
        assert [team.rating for team in rated] == [rosters[team.pk].rating for team in rated]

    def visits(self, campaign):
        matches, token = list(campaign.matches.all()), campaign.public_token
        if not self.thorough:
            yield self.visitors[0], campaign.get_absolute_url()
            yield self.visitors[1], (matches or [campaign])[0].get_absolute_url()
            yield self.visitors[1], self.watched_team.get_absolute_url()
            return
        urls = [reverse("history", args=[campaign.slug])]
        urls += [each.get_absolute_url() for each in (campaign, *campaign.teams.all(), *matches)]
        yield from zip(cycle(self.visitors), urls)
        yield self.stranger, reverse("public_results", args=[token])
        for match in matches[:1]:
            yield self.visitors[1], match.get_absolute_url()
            yield self.visitors[1], reverse("tracker", args=[match.slug])
            yield self.stranger, reverse("public_match", args=[token, match.slug])

    def enter_in_tracker(self, match, recorder, record):
        """The sample never calls the referee, so this opens with a call."""
        sides = FightLog.for_match(match).fight.teams_left
        who, foe = (side.fighters[-1].slug for side in sides[:2])
        called = referee.make_call(self.actor(recorder), match=match, details=CallDetails(who=who, foe=foe))
        self.roll_all_dice(match.calls.get(action=called), recorder)
        super().enter_in_tracker(match, recorder, record)

    def play_beside_an_open_book(self, kind, fought):
        """Two other teams wait with their book open, and bet on this match meanwhile."""
        self.teams, playing = self.teams[:2], self.teams[2:]
        later = self.propose_next_match(MatchKind.PIT)
        self.open_book(later, everyone_stakes=False)
        waiting, self.teams = self.teams, playing
        self.play_match(kind, fought)
        self.teams += waiting
        endings.call_off(self.actor(self.organiser), match=later)

    def correct(self):
        match = self.rng.choice(list(self.campaign.matches.filter(phase__in=("settled", "void"))))
        result = made_up_result(match, self.rng)
        undoable = list(undo.annotate_undoable(self.campaign.actions.all()).filter(undoable=True))
        with suppress(Refusal):
            amend.amend_match(self.actor(self.organiser), match=match, result=result, dice={}, **REASON)
        self.roll_late_injuries()
        for earlier in self.rng.sample(undoable, min(2, len(undoable))):
            for each in undo.undoables_in(earlier)[:1]:
                with suppress(Refusal):
                    undo.undo(self.actor(self.organiser), earlier=earlier, task=each.task, **REASON)
        # An injury whose roll was undone is owed again.
        self.roll_late_injuries()

    def roll_late_injuries(self):
        for entrant in Entrant.objects.owing_injuries():
            self.roll_all_dice(entrant, self.organiser)

    def reorganise(self):
        boss, team = self.organiser, self.rng.choice(self.teams)
        people.rename_seat(self.actor(boss), seat=team.owner, name="Renamed")
        teams.edit_team(self.actor(boss), team=team, name="Repainted", colour="ash", emblem="key")
        adjust.adjust_gold(self.actor(boss), team=team, amount=7, **REASON)
        house_rules.edit_rules(self.actor(boss), edits={"house": {"owner_maximum": 50}})
        seats.hand_over_team(self.actor(boss), team=team, seat=boss, **REASON)
        with suppress(Refusal):
            seasons.close_season(self.actor(boss))
        with suppress(Refusal):
            amend.void_match(self.actor(boss), match=self.campaign.matches.last(), **REASON)


def league_of(size, seed, visit, *, thorough):
    league = WatchedLeague(User.objects.create(username="organiser"), 0, random.Random(seed))
    for number in range(size):
        league.found_team(league.seat_player(number, User.objects.create(username=f"player{number}")), number + seed)
    public_links.set_public_link(league.actor(league.organiser), on=True)
    league.watch([visit(each) for each in (league.organiser, *league.teams)], visit(), thorough=thorough)
    return league


def test_no_page_is_stale_through_a_match(visit):
    league = league_of(2, 1, visit, thorough=False)
    league.play_match(MatchKind.PIT, HowFought.AT_THE_TABLE)
    league.check()


@pytest.mark.long
def test_no_page_is_stale_through_a_varied_league(visit):
    league = league_of(4, 1, visit, thorough=True)
    league.play_beside_an_open_book(MatchKind.PIT, HowFought.IN_THE_TRACKER)
    for kind in (MatchKind.STREET, MatchKind.EXHIBITION, MatchKind.PIT):
        league.play_match(kind)
        league.correct()
    league.reorganise()
    league.check()


def test_a_spectators_poll_gets_the_tracker_without_anything_of_their_own(table, red, blue, green, visit):
    url, phone = reverse("tracker", args=[table.start_fight(red, blue).slug]), visit(green)
    reply = phone.get(url, headers={"Seen-Revision": "0", "Accept-Encoding": "gzip"})
    polled, whole = (
        BeautifulSoup(text, "html.parser") for text in (gzip.decompress(reply.content), phone.get(url).text)
    )
    assert [polled.select_one(part).text.split() for part in POLLED] == [
        whole.select_one(part).text.split() for part in POLLED
    ]
    assert green.owner.user.username not in polled.text


def test_dismissing_a_warrior_ends_the_todo_for_his_late_injury(table, red, blue, visit):
    table.amend(table.play(red, blue), red, out={"Red Vet": "Blue King"})
    phone = visit(red)
    assert "Roll an injury for Red" in phone.reads(table.campaign)
    hiring.dismiss(table.by(red), warrior=warrior("Red Vet"))
    assert "Roll an injury for Red" not in phone.reads(table.campaign)
