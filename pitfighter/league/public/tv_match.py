"""Which match a campaign's TV is on."""

from datetime import timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from campaigns.models import Action, Campaign, Match, Phase
from campaigns.models.match import UNDECIDED, UNDER_WAY

# A book can be open for days, and a result can wait as long to be confirmed. Neither keeps the screen.
IDLE_AFTER, RESULT_STAYS = timedelta(hours=3), timedelta(minutes=3)
WITH_A_RESULT = (Phase.RESULT, Phase.SETTLED)
PRECEDENCE = dict.fromkeys(UNDER_WAY, 3) | dict.fromkeys(WITH_A_RESULT, 2) | {Phase.BOOK: 1, Phase.ARENA: 0}


def match_on_tv(campaign: Campaign) -> Match | None:
    """A fight, or else a new result, an open book or an arena being set up. Of two alike, the later to begin."""
    now = timezone.now()
    latest = Action.objects.filter(match=OuterRef("pk")).order_by("-pk").values("at")[:1]
    in_play = Q(phase__in=set(UNDECIDED) - {Phase.RESULT}, last_action_at__gt=now - IDLE_AFTER)
    recorded = Q(phase=Phase.RESULT, recorded_in__at__gt=now - RESULT_STAYS)
    settled = Q(phase=Phase.SETTLED, ended_in__at__gt=now - RESULT_STAYS)
    matches: QuerySet[Match] = campaign.matches.excluding_street_battles().alias(last_action_at=Subquery(latest))
    return max(
        matches.filter(in_play | recorded | settled),
        key=lambda match: (PRECEDENCE[Phase(match.phase)], match.fought_at, match.number),
        default=None,
    )
