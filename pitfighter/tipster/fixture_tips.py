"""A fixture's tip follows today's rosters, and is worked out only once somebody looks at it.

A page that finds it out of date marks the fixture, so however much its teams buy, each fixture waits only once.
"""

import logging
from collections.abc import Iterable
from dataclasses import asdict

from django.utils import timezone

from campaigns.gateway import locked
from campaigns.models import Campaign, Fixture
from campaigns.revisions import Scope
from campaigns.roster import Roster, load_rosters
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.rulebook import Rulebook
from pitfighter.tipster.matchups import tip_inputs_digest
from pitfighter.tipster.tipping import tip_for
from wagers.fixture_book import FixtureBook
from wagers.tips import Tip

logger = logging.getLogger(__name__)


def fixture_rulebook(book: FixtureBook) -> Rulebook:
    """A match keeps the rules that it was proposed under."""
    return book.campaign.rules.with_core(book.match.core_rules) if book.match else book.campaign.rules


def latest_tip(book: FixtureBook) -> Tip | None:
    tip = Tip(**book.fixture.tip) if book.fixture.tip else None
    return tip if tip and tip.wins.keys() == {team.slug for team in book.teams} else None


def ask_for_tip_if_stale(book: FixtureBook, rosters: Iterable[Roster]) -> bool:
    """Returns whether a new tip is on its way."""
    fixture, house = book.fixture, book.house_rules
    if book.why_closed or book.campaign.state != Campaign.State.OPEN or not (house.tipster or house.fair_odds):
        return False
    if fixture.tip.get("digest") == tip_inputs_digest(book.campaign, rosters):
        return False
    if not fixture.tip_asked_at:
        Fixture.objects.filter(pk=fixture.pk, tip_asked_at=None).update(tip_asked_at=timezone.now())
    return True


def tip_next_fixture() -> bool:
    """Returns whether any was waiting."""
    waiting = Fixture.objects.filter(tip_asked_at__isnull=False, campaign__state=Campaign.State.OPEN)
    fixture = waiting.select_related("campaign", "match").order_by("tip_asked_at").first()
    if fixture:
        tip_fixture(fixture)
    return bool(fixture)


def tip_fixture(fixture: Fixture, fights: int | None = None) -> None:
    book = FixtureBook(fixture.campaign, fixture, fixture.teams)
    rules = fixture_rulebook(book)
    rosters = load_rosters(book.teams, rules).values()
    try:
        tip = tip_for(book.campaign, rosters, CombatBook(rules), fights)
    except Exception:
        logger.exception("A fixture could not be tipped")
        # An empty tip, so that these rosters are not asked about again.
        tip = Tip(0, {}, {}, tip_inputs_digest(book.campaign, rosters))
    with locked(fixture.campaign_id, Scope.POSTS, even_if_archived=True):
        Fixture.objects.filter(pk=fixture.pk).update(tip=asdict(tip), tip_asked_at=None)
