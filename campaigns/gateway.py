"""The one way to change a campaign.

A service is a function under `@service(kind)`. Callers pass it an Actor. It runs in one transaction with the campaign
locked, and is handed the Action that will record it. A Refusal rolls everything back.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, connections, models, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from campaigns.confirmation import require_agreement
from campaigns.models import Action, ActionKind, Campaign, Entrant, Match, Member, Team
from campaigns.models.base import new_token, only_row
from campaigns.revisions import SCOPES, Scope, bump_revisions, revision_increments
from campaigns.rules.refusal import Refusal

P = ParamSpec("P")
# What nearly every service that takes one of these goes on to use.
READ_WITH: Mapping[type[models.Model], tuple[str, ...]] = {Entrant: ("match", "team__owner"), Team: ("owner",)}


@dataclass(frozen=True)
class Actor:
    """Who is asking, with their form's one-time key and a digest of its content."""

    member: Member
    key: str = field(default_factory=new_token)
    digest: str = ""
    at: datetime = field(default_factory=timezone.now)
    # The facts that their form was drawn from. None where there was no page, as in the sample league.
    shown: Mapping[str, str] | None = None
    even_if_archived: bool = False


@contextmanager
def locked(campaign_id: int, scope: Scope = Scope.CAMPAIGN, *, even_if_archived: bool = False) -> Iterator[Campaign]:
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute(f"SET LOCAL lock_timeout = '{settings.LOCK_TIMEOUT}s'")
        # An UPDATE is the lock on both databases; select_for_update does nothing on SQLite.
        Campaign.objects.filter(pk=campaign_id).update(**revision_increments(scope))
        campaign = only_row(Campaign.objects.filter(pk=campaign_id))
        if campaign is None or campaign.state == Campaign.State.DISCARDED:
            raise Refusal("That campaign has been deleted.", forbidden=True)
        if campaign.state == Campaign.State.ARCHIVED and not even_if_archived:
            raise Refusal(f"{campaign} is archived, so nothing in it can be changed.", forbidden=True)
        yield campaign


def lock_rows(rows: models.QuerySet[Any]) -> None:
    """Locks rows until the transaction ends, always in the same order. On SQLite, a transaction locks everything."""
    if connections[rows.db].features.has_select_for_update:
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


@contextmanager
def snapshot() -> Iterator[None]:
    """A read-only transaction, for long reads. It sees the database as at one moment, and blocks no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        # Not `atomic`, which on SQLite takes the write lock as it begins.
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def service(
    kind: ActionKind,
) -> Callable[[Callable[Concatenate[Action, P], None]], Callable[Concatenate[Actor, P], Action]]:
    scope = SCOPES.get(kind, Scope.CAMPAIGN)

    def decorate(change: Callable[Concatenate[Action, P], None]) -> Callable[Concatenate[Actor, P], Action]:
        @wraps(change)
        def through_the_gateway(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Action:
            action = in_one_transaction(actor, *args, **kwargs)
            if scope >= Scope.MATCH:
                for hook in settings.ACTION_HOOKS_AFTER_COMMIT:
                    import_string(hook)(action)
            return action

        def in_one_transaction(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Action:
            with locked(actor.member.campaign_id, scope, even_if_archived=actor.even_if_archived) as campaign:
                if earlier := only_row(campaign.actions.filter(key=actor.key)):
                    if (earlier.actor_id, earlier.digest) != (actor.member.pk, actor.digest):
                        raise Refusal(
                            "That form was already sent once with other entries. Check this one, and send it again."
                        )
                    return earlier
                member = campaign.members.get(pk=actor.member.pk)
                if member.user_id != actor.member.user_id:
                    raise Refusal("That seat is no longer yours.", forbidden=True)
                action = campaign.actions.create(
                    actor=member, verb=kind, at=actor.at, key=actor.key, digest=actor.digest
                )
                action.shown = actor.shown
                change(action, *args, **{name: _read_again(campaign, value) for name, value in kwargs.items()})
                if scope >= Scope.MATCH:
                    run_after_service_hooks(action)
                require_agreement(action.preview, actor.shown)
                action.save(update_fields=("sentence", "team", "match", "as_organiser"))
                bump_revisions(action, scope)
                if campaign.state != Campaign.State.BUILDING:
                    for hook in settings.ACTION_HOOKS_BEFORE_COMMIT:
                        import_string(hook)(action)
                return action

        return through_the_gateway

    return decorate


def run_after_service_hooks(action: Action) -> None:
    """Puts right what any service may have upset. Running them twice does no more than once."""
    for hook in settings.ACTION_HOOKS_AFTER_SERVICE:
        import_string(hook)(action)


def even_if_archived(act: Callable[Concatenate[Actor, P], Action]) -> Callable[Concatenate[Actor, P], Action]:
    """Goes above `@service`, for the few services that work in an archived campaign."""

    @wraps(act)
    def let_through(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Action:
        return act(replace(actor, even_if_archived=True), *args, **kwargs)

    return let_through


def _read_again(campaign: Campaign, value: Any) -> Any:
    """Reloads a service's argument, since a row that was fetched before the lock may be stale."""
    if isinstance(value, list | models.QuerySet):
        return [_read_again(campaign, each) for each in value]
    if not isinstance(value, models.Model):
        return value
    # The base manager leaves out annotations, which only pages need.
    rows = type(value)._base_manager.all()
    if related := READ_WITH.get(type(value)):
        rows = rows.select_related(*related)
    try:
        row = rows.get(pk=value.pk)
    except ObjectDoesNotExist:
        raise Refusal("That is no longer there: somebody has just removed it.") from None
    match = row.match if isinstance(row, Entrant) else row
    if isinstance(match, Match) and match.campaign_id == campaign.pk:
        match.campaign = campaign
    return row


def require_organiser(action: Action, to: str) -> None:
    if not action.actor.is_organiser:
        raise Refusal(f"Only {action.campaign.organiser_title} can {to}.", forbidden=True)
    action.as_organiser = True


def require_can_act_for(action: Action, member: Member) -> None:
    """Refuses anyone but this member, or an organiser acting on their behalf."""
    if not action.actor.may_act_for(member.pk):
        raise Refusal(f"Only {member.name} or {action.campaign.organiser_title} can do that.", forbidden=True)
    action.as_organiser |= action.actor_id != member.pk
