"""Which revisions an action raises, and so which cached pages it puts out of date. Only the gateway calls this.

Every revision is set to the value that `Campaign.revision` then has, so none is ever used twice. An action is taken to
have changed everything, unless its kind is listed here and what it wrote bears that out.
"""

from enum import IntEnum

from django.db.models import F, Q
from django.db.models.expressions import Combinable

from campaigns.models import Action, ActionKind, Campaign, CareerEntry, Entrant, LedgerEntry, Match, Step, Team
from campaigns.rules.career import EffectKind


class Scope(IntEnum):
    """The most that an action can change. Each includes those before it."""

    # What members have written, which is kept by `Campaign.revision` or not at all.
    POSTS = 0
    # The tracker of the action's match.
    FIGHT = 1
    # The action's team, any team or match whose gold it moved, and the matches that those teams have not finished with.
    TEAM = 2
    # The action's match, and every team in it.
    MATCH = 3
    CAMPAIGN = 4


CAMPAIGN_COLUMNS = {
    "revision": Scope.POSTS,
    "teams_revision": Scope.TEAM,
    "matches_revision": Scope.MATCH,
    "general_revision": Scope.CAMPAIGN,
}
_KINDS = {
    Scope.POSTS: "WRITE_POST ANNOUNCE EDIT_POST REMOVE_POST",
    Scope.FIGHT: "STRIKE MEND START_TURN TEST_NERVE TAKE_BACK_INCIDENT MAKE_CALL DROP_CALL",
    Scope.TEAM: """PLACE_WAGER WITHDRAW_WAGER FORCED_SALE HIRE REINFORCE DISMISS BUY BUY_STYLE BUY_GIFT SELL MOVE_GEAR
        PLACE_FIXTURE_WAGER WITHDRAW_FIXTURE_WAGER SWAP_GEAR""",
    Scope.MATCH: """PROPOSE_MATCH ACCEPT CHANGE_ARENA PLACE_OBSTACLE NUDGE_OBSTACLE REMOVE_OBSTACLE POST_ODDS CLOSE_BOOK
        TAKE_TO_THE_STREETS PICK_LINE_UP RECORD_AS_TRACKED RECORD_RESULT CONFIRM_RESULT DISPUTE_RESULT RULE_ON_RESULT
        FINISH CALL_OFF OFFER_TO_ABANDON ABANDON ANSWER ROLL CARRY_ON CHOOSE_APP_LINE_UP CLOSE_BOOK_ON_TIME
        BEGIN_SHOWING ASK_FOR_ODDS ASK_FOR_RESULT CUT_SHOWING_SHORT END_SHOWING PROPOSE_ON_TIME OPEN_BOOK_ON_TIME""",
}
SCOPES = {ActionKind[name]: scope for scope, names in _KINDS.items() for name in names.split()}


def revision_increments(scope: Scope) -> dict[str, Combinable]:
    """The values for an UPDATE that raises the campaign's revisions for this scope."""
    return {column: F("revision") + 1 for column, least in CAMPAIGN_COLUMNS.items() if scope >= least}


def bump_revisions(action: Action, scope: Scope) -> None:
    """Raises the revisions of the teams and matches that the action changed, once its service has run."""
    revision = action.campaign.revision
    # Nobody can see a campaign that is being built, so none of its pages is cached.
    if scope in (Scope.POSTS, Scope.CAMPAIGN) or action.campaign.state == Campaign.State.BUILDING:
        return
    entrants = list(Entrant.objects.filter(match=action.match)) if action.match and scope == Scope.MATCH else []
    # A late injury moves on whatever else its team is rolling for, which another team may be waiting to vouch for.
    if any(each.reopened and each.team_id == action.team_id for each in entrants) or _exceeded_scope(action, scope):
        Campaign.objects.filter(pk=action.campaign_id).update(**dict.fromkeys(CAMPAIGN_COLUMNS, revision))
        return
    matches = {action.match_id}
    if scope >= Scope.TEAM:
        paid = list(LedgerEntry.objects.filter(action=action).values_list("team", "match"))
        teams = {action.team_id, *(team for team, _ in paid), *(each.team_id for each in entrants)}
        matches.update(match for _, match in paid)
        Team.objects.filter(pk__in=teams).update(revision=revision)
        unfinished = Entrant.objects.filter(~Q(step=Step.DONE) | Q(reopened=True), team__in=teams)
        matches.update(unfinished.values_list("match", flat=True))
    if matches != {None}:
        Match.objects.filter(pk__in=matches).update(revision=revision)


def _exceeded_scope(action: Action, scope: Scope) -> bool:
    """Whether the action may have changed other teams, as dice between matches and changes to a captive can."""
    if not (action.match_id or (scope == Scope.TEAM and action.team_id)):
        return True
    if scope == Scope.FIGHT or action.verb in (ActionKind.PLACE_WAGER, ActionKind.WITHDRAW_WAGER):
        return False
    entries = CareerEntry.objects.filter(Q(action=action) | Q(voided_in=action))
    return any(
        match != action.match_id or kind == EffectKind.FREED or captor
        for match, kind, captor in entries.values_list("match", "kind", "warrior__captor")
    )
