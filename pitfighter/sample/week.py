"""The week ahead in the sample league: early wagers, talk, challenges, and the notices that tell of them."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import ActionKind, Campaign, Fixture, PostKind, Team
from campaigns.rules.refusal import Refusal
from campaigns.services import challenges, posts
from pitfighter.notifications import inbox
from pitfighter.notifications.listener import RULE_FOR
from pitfighter.sample import texts
from pitfighter.sample.league import SampleLeague
from pitfighter.tipster.fixture_tips import tip_fixture
from wagers.fixture_services import place_fixture_wager

STAKES = (10, 15, 5, 20)
NOTICES_GO_BACK = timedelta(days=10)
# The notices of these actions can still be worked out afterwards.
KINDS_WITH_NOTICES = (
    ActionKind.CONFIRM_RESULT,
    ActionKind.END_SHOWING,
    ActionKind.ANNOUNCE,
    ActionKind.POST_ODDS,
    ActionKind.CHALLENGE,
    ActionKind.ACCEPT_CHALLENGE,
)


def announce_fixtures(league: SampleLeague) -> None:
    posts.announce(league.actor(league.organiser), text=texts.ANNOUNCEMENT)


def tip_and_bet_on_fixtures(league: SampleLeague, tip_fights: int) -> None:
    """The next few between players."""
    unplayed = league.campaign.fixtures.unplayed().with_teams()
    between_players = (each for each in unplayed if set(each.teams) <= set(league.teams))
    for place, (fixture, talk) in enumerate(zip(between_players, texts.ON_A_FIXTURE, strict=False)):
        if place == 0:
            # The others are tipped when somebody opens them.
            tip_fixture(fixture, tip_fights)
        home, away = fixture.teams
        watching = [team for team in league.teams if team not in fixture.teams]
        watching = league.rng.sample(watching, min(2, len(watching)))
        for team, backs in zip((home, *watching), (home, home, away), strict=False):
            _bet(league, fixture, team, backs)
        for team, words in zip((home, away, *watching), talk, strict=False):
            league.now += timedelta(minutes=4)
            text = words.format(home=home, away=away)
            posts.write_post(league.actor(team.owner), kind=PostKind.COMMENT, subject=fixture, text=text)


def _bet(league: SampleLeague, fixture: Fixture, purse: Team, backs: Team) -> None:
    # They may not have the gold.
    with suppress(Refusal):
        stake = league.rng.choice(STAKES)
        place_fixture_wager(league.actor(purse.owner), fixture=fixture, purse=purse, backs=backs, stake=stake)


def send_challenges(league: SampleLeague) -> None:
    """One that is accepted, if there are teams enough, and one that waits for the first player's answer."""
    first, *others = sorted(league.teams, key=lambda team: team.owner_id)
    evening = league.now.replace(hour=20, minute=0, second=0, microsecond=0)
    if len(others) > 1:
        ours, theirs = others[:2]
        at = evening + timedelta(days=12)
        sent = challenges.send_challenge(league.actor(ours.owner), challenger=ours, challenged=theirs, at=at)
        challenges.accept_challenge(league.actor(theirs.owner), challenge=league.campaign.challenges.get(sent_in=sent))
    at = evening + timedelta(days=6)
    challenges.send_challenge(league.actor(others[-1].owner), challenger=others[-1], challenged=first, at=at)


@transaction.atomic
def fill_inboxes(campaign: Campaign) -> None:
    """Fills the inboxes, since a campaign that is being built tells nobody. Call this last: they lead to its pages.

    An organiser takes their guests' turns, so they are told of what waits for a guest even if they caused it.
    """
    notices = []
    recent = campaign.actions.filter(verb__in=KINDS_WITH_NOTICES, at__gt=timezone.now() - NOTICES_GO_BACK)
    for action in recent.order_by("pk"):
        for notice in (notice for tell in RULE_FOR[campaign.game, action.verb].tells for notice in tell(action)):
            if notice.awaits or notice.user_id != action.actor.user_id:
                notice.at = action.at
                notices.append(notice)
    inbox.update(new=notices)
