"""The worker's part in the tipster: tipping matches, and opening the books that were waiting for a fair price.

Nothing is queued. A row says that it is waiting until it has its answer, so a crash or a restore loses nothing.
"""

import logging
from contextlib import suppress
from threading import Lock

from campaigns.gateway import Actor, locked
from campaigns.models import Action, Campaign, Match, Phase
from campaigns.models.match import BEFORE_A_RESULT
from campaigns.revisions import Scope
from campaigns.roster import load_rosters, roster_as_of
from campaigns.rules.refusal import Refusal
from pitfighter.matches.services.phases import entrants_of, why_not_run_match
from pitfighter.matches.services.set_times import open_book_on_time
from pitfighter.matches.services.starting import OutdatedTip, post_odds
from pitfighter.tipster.fixture_tips import tip_next_fixture
from pitfighter.tipster.match_tips import store_tip
from pitfighter.tipster.matchups import ArenaAndGates
from pitfighter.tipster.sparring import fight_next_spar
from pitfighter.tipster.tipping import tip_for
from wagers.tips import Tip

logger = logging.getLogger(__name__)
_pricing_in_a_request = Lock()


def work_out_tips_and_spars() -> None:
    # The lock refuses a campaign that was deleted during its fights, and then nobody is waiting for them.
    with suppress(Refusal):
        work_out_tips()
        while fight_next_spar(between_sets=work_out_tips):
            work_out_tips()


def work_out_tips() -> None:
    """Matches come before fixtures, since their players are at the table."""
    while _tip_next_match() or tip_next_fixture():
        pass


def tip_match(match: Match, fights: int | None = None) -> None:
    """Tips a match whose odds are posted, for its rosters as they were locked. Whoever builds a campaign calls this."""
    assert match.rated_in_id
    entrants = entrants_of(match)
    rosters = [roster_as_of(each.team, match.rulebook, match.rated_in_id) for each in entrants]
    setting = ArenaAndGates.of_match(match, entrants)
    _stop_waiting(match, tip_for(match.campaign, rosters, match.combat_book, fights, setting))


def _todays_tip(match: Match) -> Tip:
    entrants = entrants_of(match)
    rosters = load_rosters([each.team for each in entrants], match.rulebook).values()
    return tip_for(match.campaign, rosters, match.combat_book, setting=ArenaAndGates.of_match(match, entrants))


def post_odds_without_the_worker(actor: Actor, *, match: Match) -> Action:
    """For when the worker has stopped. It holds a server's thread for seconds, so only one may at a time."""
    if match.phase != Phase.ARENA or not match.tip_asked_in_id:
        raise Refusal("This match is not waiting for its odds.")
    if why_not := why_not_run_match(actor.member, entrants_of(match)):
        raise Refusal(why_not, forbidden=True)
    if not _pricing_in_a_request.acquire(blocking=False):
        raise Refusal("Some odds are being worked out already. Try again in a few seconds.")
    try:
        return post_odds(actor, match=match, tip=_todays_tip(match))
    finally:
        _pricing_in_a_request.release()


def _tip_next_match() -> bool:
    """Returns whether any was waiting."""
    waiting = Match.objects.filter(tip_asked_in__isnull=False, campaign__state=Campaign.State.OPEN)
    match = waiting.select_related("campaign", "tip_asked_in__actor").order_by("tip_asked_in_id").first()
    if not (match and match.tip_asked_in):
        return False
    try:
        if match.phase == Phase.ARENA:
            tip, asked = _todays_tip(match), match.tip_asked_in
            open_book = open_book_on_time if asked.is_taken_by_app else post_odds
            # If a roster or the arena changed meanwhile, the match is still waiting, and is priced again.
            with suppress(OutdatedTip):
                open_book(Actor(asked.actor), match=match, tip=tip)
        elif match.phase in BEFORE_A_RESULT:
            tip_match(match)
        else:
            Match.objects.filter(pk=match.pk).update(tip_asked_in=None)
    except Refusal:
        # Such as a change of arena, which must be accepted again. The match's page says what it needs.
        _stop_waiting(match)
    except Exception:
        logger.exception("A match could not be tipped")
        _stop_waiting(match)
    return True


def _stop_waiting(match: Match, tip: Tip | None = None) -> None:
    with locked(match.campaign_id, Scope.POSTS, even_if_archived=True) as campaign:
        match = Match.objects.get(pk=match.pk)
        # The tipster's record counts only tips that came before the result.
        if tip and match.phase in BEFORE_A_RESULT and not match.tip_fights:
            store_tip(match, entrants_of(match), tip)
        Match.objects.filter(pk=match.pk).update(tip_asked_in=None, revision=campaign.revision)
