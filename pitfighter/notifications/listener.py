"""Called by the gateway after each action. Adds the action's notices, and ends those that the action dealt with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.models import Action, ActionKind, Game
from pitfighter.notifications import events, inbox, reminders
from pitfighter.notifications.models import OPEN, Awaited, Notice


@dataclass(frozen=True)
class NoticeRule:
    # Names of ActionKinds.
    kinds: str
    tells: tuple[Callable[[Action], Iterable[Notice]], ...] = ()
    # What such an action can put an end to. A new notice also replaces those of these sorts about its subject.
    ends: tuple[Awaited, ...] = ()


ANYTHING = tuple(Awaited)
OF_A_RESULT = (Awaited.CONFIRMATION, Awaited.RULING)
OF_A_CAPTIVE = (Awaited.CAPTIVE, Awaited.TERMS)
BEFORE_A_MATCH = (Awaited.ACCEPTANCE, Awaited.START, Awaited.WAGER)
DICE = "ANSWER ROLL CARRY_ON TAKE_BACK"
ANNOUNCEMENT = NoticeRule("ANNOUNCE", (events.announcement_posted,))
MORDHEIM_RULES = [
    NoticeRule("CHALLENGE", (events.challenge_sent,)),
    NoticeRule(
        "ACCEPT_CHALLENGE DECLINE_CHALLENGE WITHDRAW_CHALLENGE", (events.challenge_closed,), (Awaited.CHALLENGE,)
    ),
    NoticeRule("MOVE_FIXTURE DROP_FIXTURE CLEAR_FIXTURES", (events.fixture_changed,), (Awaited.ACCEPTANCE,)),
    NoticeRule("ACCEPT_FIXTURE", ends=(Awaited.ACCEPTANCE,)),
    NoticeRule("PROPOSE_MATCH", (events.match_proposed,), (Awaited.ACCEPTANCE,)),
    NoticeRule("CHANGE_ARENA PLACE_OBSTACLE NUDGE_OBSTACLE REMOVE_OBSTACLE", (events.arena_changed,)),
    NoticeRule("ACCEPT", (events.match_accepted,), BEFORE_A_MATCH),
    NoticeRule("POST_ODDS OPEN_BOOK_ON_TIME", (events.book_opened,), BEFORE_A_MATCH),
    NoticeRule("PLACE_WAGER", ends=(Awaited.WAGER,)),
    # The app rolls old wounds as its book closes, and they can leave nobody to fight.
    NoticeRule(
        "CLOSE_BOOK CLOSE_BOOK_ON_TIME TAKE_TO_THE_STREETS", (events.match_ended,), (*BEFORE_A_MATCH, Awaited.FIXTURE)
    ),
    NoticeRule("BEGIN_SHOWING", (events.showing_began,)),
    NoticeRule("ASK_FOR_RESULT CUT_SHOWING_SHORT END_SHOWING", (events.match_ended,)),
    NoticeRule("RECORD_RESULT RECORD_AS_TRACKED", (events.result_recorded, events.match_ended), OF_A_RESULT),
    NoticeRule("PICK_LINE_UP", (events.result_recorded,), OF_A_RESULT),
    NoticeRule("DISPUTE_RESULT", (events.result_disputed,), OF_A_RESULT),
    NoticeRule("CONFIRM_RESULT RULE_ON_RESULT", (events.match_ended,), OF_A_RESULT),
    NoticeRule("CALL_OFF OFFER_TO_ABANDON ABANDON", (events.match_ended,), ANYTHING),
    NoticeRule(f"{DICE} RELEASE SACRIFICE RAISE_CAPTIVE", (events.captives_changed,), OF_A_CAPTIVE),
    NoticeRule("OFFER_TERMS", (events.terms_offered,), OF_A_CAPTIVE),
    NoticeRule("ANSWER_TERMS", (events.terms_answered,), OF_A_CAPTIVE),
    NoticeRule("FOUND_TEAM IMPORT_TEAM ADD_GANG", (events.team_founded,)),
    NoticeRule("APPROVE_TEAM ALLOW_ROSTER", (events.team_ruled_on,), (Awaited.APPROVAL,)),
    NoticeRule("AMEND_MATCH VOID_MATCH UNDO HAND_OVER", (events.correction_made,), ANYTHING),
    NoticeRule(
        "ADJUST_GOLD ADJUST_XP ADJUST_CHARACTERISTIC TEACH_SKILL REMOVE_MARK GIVE_ITEM TAKE_ITEM",
        (events.correction_made,),
    ),
    ANNOUNCEMENT,
    NoticeRule("RETIRE_TEAM SET_ORGANISER", ends=ANYTHING),
]
FIFTH_RULES = [
    NoticeRule("OPEN_TOURNAMENT", (events.tournament_opened,)),
    NoticeRule("ENTER_CONTENDER CLOSE_ENTRIES", ends=(Awaited.ENTRY,)),
    NoticeRule("DRAW_ROUND", (events.round_drawn,)),
    NoticeRule("ANSWER ROLL CONCEDE RECORD_ON_PAPER ADJUST_CONTENDER", ends=(Awaited.BOUT,)),
    ANNOUNCEMENT,
]
# By game, and kind of action.
RULE_FOR: dict[tuple[str, str], NoticeRule] = {
    (game, ActionKind[name]): rule
    for game, rules in ((Game.MORDHEIM, MORDHEIM_RULES), (Game.FIFTH, FIFTH_RULES))
    for rule in rules
    for name in rule.kinds.split()
}
TELLS_NOBODY = NoticeRule("")


def notify(action: Action) -> None:
    campaign = action.campaign
    match action.verb:
        case ActionKind.LEAVE_CAMPAIGN | ActionKind.REMOVE_MEMBER:
            inbox.delete(campaign.notices.exclude(user__in=campaign.members.exclude(user=None).values("user")))
        case ActionKind.DELETE_CAMPAIGN:
            inbox.delete(campaign.notices.all())
        case ActionKind.ARCHIVE_CAMPAIGN:
            inbox.update(done=list(campaign.notices.filter(OPEN)))
    rule = RULE_FOR.get((campaign.game, action.verb), TELLS_NOBODY) if _could_matter(action) else TELLS_NOBODY
    new = [notice for tell in rule.tells for notice in tell(action)]
    done = inbox.outdated_notices(campaign, rule.ends, by=new)
    if events.fixture_changed in rule.tells:
        done += reminders.outdated_reminders(campaign)
    if action.refunded_early_wagers:
        new = events.with_early_wager_refunds(action, new)
    inbox.update(
        new=[notice for notice in new if action.is_taken_by_app or notice.user_id != action.actor.user_id], done=done
    )


def _could_matter(action: Action) -> bool:
    """Most dice and line-ups are of no interest, which can be seen without a query."""
    if action.verb == ActionKind.PICK_LINE_UP:
        return bool(action.match and action.match.recorded_in_id == action.pk)
    if action.campaign.game == Game.MORDHEIM and ActionKind(action.verb).name in DICE.split():
        return not action.match.is_in_progress if action.match else bool(action.team_id)
    return True
