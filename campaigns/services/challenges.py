"""Challenges: how two players agree on a fixture without an organiser."""

from datetime import datetime

from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Challenge, FixtureTeam, Team
from campaigns.rules.refusal import Refusal
from campaigns.services import fixtures

MOST_UNANSWERED = 5
ENDINGS: dict[str, str] = {
    ActionKind.ACCEPT_CHALLENGE: "accepted",
    ActionKind.DECLINE_CHALLENGE: "declined",
    ActionKind.WITHDRAW_CHALLENGE: "withdrawn",
}


@service(ActionKind.CHALLENGE)
def send_challenge(action: Action, *, challenger: Team, challenged: Team, at: datetime, by_app: bool = False) -> None:
    require_can_act_for(action, challenger.owner)
    if challenger.owner.is_house:
        raise Refusal("A house team sends no challenges. Schedule its match instead.")
    _require_able_to_meet(challenger, challenged)
    fixtures.require_time_zone_unchanged(action)
    if at <= action.at:
        raise Refusal(
            f"{fixtures.format_day_and_time(action, at)} has passed. Pick a time that is still to come.", field="at"
        )
    pair, unanswered = [challenger, challenged], action.campaign.challenges.unanswered()
    if earlier := unanswered.filter(challenger__in=pair, challenged__in=pair).first():
        sent = f"{earlier.challenger} have already challenged {earlier.challenged}"
        raise Refusal(
            f"{sent}, for {fixtures.format_day_and_time(action, earlier.at)}. Answer or withdraw that one first."
        )
    if unanswered.filter(challenger=challenger).count() >= MOST_UNANSWERED:
        raise Refusal(f"{challenger} have {MOST_UNANSWERED} unanswered challenges, which is the most. Withdraw one.")
    fixtures.require_no_duplicate_fixture(action, pair, at)
    action.campaign.challenges.create(
        challenger=challenger, challenged=challenged, at=at, by_app=by_app, sent_in=action
    )
    action.team = challenger
    when = fixtures.format_day_and_time(action, at)
    action.say(f"{challenger} challenged {challenged} to fight on {when}.")
    if by_app:
        action.say("The app will fight it.")


@service(ActionKind.ACCEPT_CHALLENGE)
def accept_challenge(action: Action, *, challenge: Challenge) -> None:
    challenger, challenged, when = (
        challenge.challenger,
        challenge.challenged,
        fixtures.format_day_and_time(action, challenge.at),
    )
    _close(action, challenge, by=challenged)
    _require_able_to_meet(challenger, challenged)
    if challenge.at <= action.at:
        raise Refusal(f"That challenge was for {when}, which has passed. Send one of your own for another time.")
    # An organiser may have listed the same fixture meanwhile.
    listed = action.campaign.fixtures.unplayed().between([challenger, challenged]).filter(at=challenge.at)
    if not listed.exists():
        fixtures.add_fixtures(action, [(challenge.at, [challenger, challenged])], by_app=challenge.by_app)
    if challenge.by_app:
        agreed = list(listed.values_list("pk", flat=True))
        action.campaign.fixtures.filter(pk__in=agreed).update(by_app=True)
        FixtureTeam.objects.filter(fixture__in=agreed).update(accepted=True)
    action.say(f"{challenged} accepted a challenge from {challenger}. They meet on {when}.")
    if challenge.by_app:
        action.say("The app will fight it.")


@service(ActionKind.DECLINE_CHALLENGE)
def decline_challenge(action: Action, *, challenge: Challenge) -> None:
    _close(action, challenge, by=challenge.challenged)
    action.say(f"{challenge.challenged} declined a challenge from {challenge.challenger}.")


@service(ActionKind.WITHDRAW_CHALLENGE)
def withdraw_challenge(action: Action, *, challenge: Challenge) -> None:
    _close(action, challenge, by=challenge.challenger)
    action.say(f"{challenge.challenger} withdrew their challenge to {challenge.challenged}.")


def _close(action: Action, challenge: Challenge, *, by: Team) -> None:
    require_can_act_for(action, by.owner)
    if challenge.closed_in:
        raise Refusal(f"That challenge has already been {ENDINGS[challenge.closed_in.verb]}.")
    challenge.closed_in, action.team = action, by
    challenge.save()


def _require_able_to_meet(challenger: Team, challenged: Team) -> None:
    for team in (challenger, challenged):
        if team.is_gang or not team.is_active:
            why = "an outside gang" if team.is_gang else team.get_status_display().lower()
            raise Refusal(f"{team} cannot fight in the pit: they are {why}.")
    if challenger.owner_id == challenged.owner_id:
        raise Refusal(f"{challenger.owner} runs both sides. Each team in a match has a different owner.")
