"""Who is told of an action, and in what words. Each function gives its notices unsaved, and listener.py stores them."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q, Sum
from django.urls import reverse

from campaigns.models import Action, ActionKind, Bargain, CareerEntry, Correction, LedgerEntry, Match, Phase, Team
from campaigns.rules.career import EffectKind
from campaigns.rules.words import gc, signed
from pitfighter.notifications import reminders
from pitfighter.notifications.inbox import unsaved_notices
from pitfighter.notifications.models import Awaited, Notice, NoticeKind
from pitfighter.notifications.recipients import awaited_user_ids, owner_seats, user_ids
from pitfighter.tournaments.models import Bout
from wagers.models import FixtureWager, Wager


def _tell(action: Action, users: Iterable[int | None], kind: str, text: str, url: str, **fields: Any) -> list[Notice]:
    """A guest has no account to tell."""
    return unsaved_notices(action.campaign, filter(None, set(users)), kind=kind, text=text, leads_to=url, **fields)


def _ask(action: Action, awaits: str, subject: Any, kind: str, text: str, url: str = "", **fields: Any) -> list[Notice]:
    """Tells everyone whom the subject is waiting for."""
    users, url = awaited_user_ids(action.campaign, awaits, subject.slug), url or subject.get_absolute_url()
    return _tell(action, users, kind, text, url, awaits=awaits, subject=subject.slug, **fields)


def _match(action: Action) -> Match:
    assert action.match
    return action.match


def _title(match: Match) -> str:
    return " v ".join(match.entrants.values_list("team__name", flat=True))


def challenge_sent(action: Action) -> list[Notice]:
    challenge = action.campaign.challenges.get(sent_in=action)
    return _ask(action, Awaited.CHALLENGE, challenge, NoticeKind.CHALLENGE, action.sentence, until=challenge.at)


def challenge_closed(action: Action) -> list[Notice]:
    challenge = action.campaign.challenges.with_teams().get(closed_in=action)
    users = [team.owner.user_id for team in (challenge.challenger, challenge.challenged)]
    return _tell(action, users, NoticeKind.CHALLENGE, action.sentence, challenge.get_absolute_url())


def fixture_changed(action: Action) -> Iterator[Notice]:
    """Tells those who have been reminded of a fixture that it has moved, or is off."""
    campaign = action.campaign
    for told in reminders.outdated_reminders(campaign):
        fixture = campaign.fixtures.filter(slug=told.subject).first()
        # If it is still tomorrow's, this is its reminder too.
        fields = reminders.reminder_fields(fixture) if fixture and reminders.is_reminder_due(fixture) else {}
        url = fixture.get_absolute_url() if fixture else reverse("fixtures", args=[campaign.slug])
        yield from _tell(action, [told.user_id], NoticeKind.FIXTURE, action.sentence, url, **fields)


def match_proposed(action: Action) -> list[Notice]:
    return _ask(action, Awaited.ACCEPTANCE, action.match, NoticeKind.CHALLENGE, action.sentence)


def arena_changed(action: Action) -> list[Notice]:
    match = _match(action)
    if not match.by_app:
        return []
    text = f"The arena for {_title(match)} has changed, so the match needs accepting again."
    return _ask(action, Awaited.ACCEPTANCE, match, NoticeKind.CHALLENGE, text)


def match_accepted(action: Action) -> list[Notice]:
    match = _match(action)
    if match.opens_at or match.entrants.filter(accepted=False).exists():
        return []
    return _ask(action, Awaited.START, match, NoticeKind.CHALLENGE, f"{_title(match)} is accepted, and can begin.")


def book_opened(action: Action) -> list[Notice]:
    return _ask(action, Awaited.WAGER, action.match, NoticeKind.BOOK, action.sentence)


def showing_began(action: Action) -> list[Notice]:
    url = reverse("replay", args=[_match(action).slug])
    return _tell(action, user_ids(action.campaign, Q()), NoticeKind.FIGHT, action.sentence, url)


def result_recorded(action: Action) -> list[Notice]:
    match = _match(action)
    if match.phase != Phase.RESULT or match.recorded_in_id != action.pk:
        return []
    text = f"Confirm the result of {_title(match)}. {action.sentence}"
    return _ask(action, Awaited.CONFIRMATION, match, NoticeKind.RESULT, text)


def result_disputed(action: Action) -> list[Notice]:
    return _ask(action, Awaited.RULING, action.match, NoticeKind.RESULT, action.sentence)


def match_ended(action: Action) -> Iterator[Notice]:
    """Tells each bettor how their wager ended, and any other owner if their match is off."""
    match = _match(action)
    if match.ended_in_id != action.pk:
        return
    url, title = match.get_absolute_url(), _title(match)
    wagers = [] if match.is_exhibition else list(Wager.objects.filter(match=match).in_force_with_related())
    for wager in wagers:
        yield from _tell(action, [wager.bettor.user_id], NoticeKind.WAGER, f"{title}: {_outcome(wager)}", url)
    if match.phase != Phase.SETTLED:
        rest = user_ids(action.campaign, owner_seats(match.entrants.all())) - {wager.bettor.user_id for wager in wagers}
        yield from _tell(action, rest, NoticeKind.CHALLENGE, f"{title} was {match.get_phase_display().lower()}.", url)


def _outcome(wager: Wager) -> str:
    if wager.state == "won":
        return f"your {wager} won, and pays {gc(wager.pays)}."
    if wager.state == "lost":
        return f"you lost your {wager}."
    ending = "a draw" if wager.match.phase == Phase.SETTLED else wager.match.get_phase_display().lower()
    return f"it was {ending}, so your {wager} is refunded."


def with_early_wager_refunds(action: Action, notices: list[Notice]) -> list[Notice]:
    """Adds each refund of an early wager to its bettor's notice of this action, making one if there is none."""
    url, notices = reverse("fixtures", args=[action.campaign.slug]), list(notices)
    refunded = FixtureWager.objects.filter(ended_in=action, ending=FixtureWager.Ending.REFUNDED)
    for wager in refunded.exclude(bettor__user=None).select_related("bettor", "backs"):
        user = wager.bettor.user_id
        if all(notice.user_id != user for notice in notices):
            notices += _tell(action, [user], NoticeKind.WAGER, action.sentence, url)
        next(notice for notice in notices if notice.user_id == user).text += f" Your {wager} is refunded."
    return notices


def captives_changed(action: Action) -> Iterator[Notice]:
    """Tells both sides of a capture, and the captive's own side how it ended."""
    ended = Q(kind=EffectKind.FREED) | Q(kind=EffectKind.GONE, warrior__captor__isnull=False)
    entries = CareerEntry.objects.filter(Q(kind=EffectKind.CAPTURED) | ended, action=action, for_show=False)
    for entry in entries.select_related("warrior__captor__owner", "team__owner"):
        warrior, team = entry.warrior, entry.team
        assert warrior
        if entry.kind == EffectKind.CAPTURED and warrior.captor:
            text = f"{warrior.captor} have captured {warrior} of {team}."
            for notice in _ask(action, Awaited.CAPTIVE, warrior, NoticeKind.CAPTIVE, text, _captives(warrior.captor)):
                notice.leads_to = _captives(team) if notice.user_id == team.owner.user_id else notice.leads_to
                yield notice
        else:
            text = f"{warrior} of {team}: {entry.text}."
            yield from _tell(action, [team.owner.user_id], NoticeKind.CAPTIVE, text, team.get_absolute_url())


def terms_offered(action: Action) -> list[Notice]:
    bargain = Bargain.objects.filter(offered_by=action.team, closed_in=None).latest("pk")
    return _ask(action, Awaited.TERMS, bargain, NoticeKind.CAPTIVE, action.sentence, _captives(bargain.offered_to))


def terms_answered(action: Action) -> Iterator[Notice]:
    bargains = Bargain.objects.filter(closed_in=action).select_related("offered_by__owner", "offered_to__owner")
    # An exchange also ends any terms for the other captive.
    for team in {team for bargain in bargains for team in (bargain.offered_by, bargain.offered_to)}:
        yield from _tell(action, [team.owner.user_id], NoticeKind.CAPTIVE, action.sentence, team.get_absolute_url())


def _captives(team: Team) -> str:
    return reverse("between_matches", args=[team.slug])


def team_founded(action: Action) -> list[Notice]:
    team = action.team
    if team is None or team.status != Team.Status.PENDING:
        return []
    text = f"{team.owner} has a new team, {team}, that is waiting for your approval."
    return _ask(action, Awaited.APPROVAL, team, NoticeKind.APPROVAL, text)


def team_ruled_on(action: Action) -> list[Notice]:
    team = action.team
    assert team
    return _tell(action, [team.owner.user_id], NoticeKind.APPROVAL, action.sentence, team.get_absolute_url())


def announcement_posted(action: Action) -> list[Notice]:
    """It quotes none of the announcement, which its author may yet change or remove."""
    campaign = action.campaign
    url = reverse("announcements", args=[campaign.slug])
    return _tell(action, user_ids(campaign, Q()), NoticeKind.ANNOUNCEMENT, action.sentence, url)


def correction_made(action: Action) -> Iterator[Notice]:
    """Tells the owners of the teams concerned and of any whose gold moved, each with their own sum."""
    reason = Correction.objects.get(action=action).reason
    moved = dict(LedgerEntry.objects.filter(action=action).order_by().values_list("team").annotate(Sum("amount")))
    concerned = Q(pk__in=[action.team_id, *moved])
    if action.match and not action.team:
        concerned |= Q(pk__in=action.match.entrants.values("team"))
    teams = list(action.campaign.teams.filter(concerned).select_related("owner"))
    url = (action.team or action.match or action.campaign).get_absolute_url()
    # That sentence has the sum in it already.
    sums = {} if action.verb == ActionKind.ADJUST_GOLD else moved
    for owner in {*(team.owner for team in teams), *filter(None, [action.former_owner])}:
        gold = [f"{team}: {signed(sums[team.pk])} gc." for team in teams if team.owner == owner and sums.get(team.pk)]
        text = " ".join([action.sentence, *gold, f"Reason: “{reason}”"])
        yield from _tell(action, [owner.user_id], NoticeKind.CORRECTION, text, url)


def tournament_opened(action: Action) -> list[Notice]:
    tournament = action.campaign.tournaments.latest("pk")
    return _ask(action, Awaited.ENTRY, tournament, NoticeKind.TOURNAMENT, action.sentence)


def round_drawn(action: Action) -> Iterator[Notice]:
    # Another tournament may have bouts waiting too, whose players have been told.
    told = action.campaign.notices.filter(awaits=Awaited.BOUT).values("subject")
    bouts = Bout.objects.filter(tournament__campaign=action.campaign, winner=None, moves=None).exclude(slug__in=told)
    for bout in bouts.select_related("tournament", "first", "second"):
        if not bout.is_between_npcs:
            text = f"Your bout in round {bout.round} of {bout.tournament} is ready: {bout}."
            yield from _ask(action, Awaited.BOUT, bout, NoticeKind.TOURNAMENT, text)
