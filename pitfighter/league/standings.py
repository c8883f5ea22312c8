from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from campaigns.models import Campaign, Entrant, Match, MatchKind, Outcome, Phase, Team

FORM_LENGTH = 5


def standings(campaign: Campaign) -> QuerySet[Team]:
    """Pit fights alone. Most wins first, then most draws, then fewest losses, then the higher rating."""

    def times(outcome: Outcome) -> Count:
        return Count(
            "entries",
            filter=Q(entries__match__phase=Phase.SETTLED, entries__match__kind=MatchKind.PIT, entries__outcome=outcome),
        )

    return (
        campaign.teams.exclude(status=Team.Status.DECLINED)
        .select_related("owner")
        .with_gold()
        .with_rating()
        .annotate(won=times(Outcome.WON), drew=times(Outcome.DREW), lost=times(Outcome.LOST))
        .order_by("-won", "-drew", "lost", "-rating", "pk")
    )


def form_before(match: Match) -> dict[int, list[str]]:
    """Each entered team's latest outcomes, oldest first, by team id."""
    earlier = Entrant.objects.filter(
        team__entries__match=match,
        match__kind=MatchKind.PIT,
        match__phase=Phase.SETTLED,
        match__number__lt=match.number,
    ).annotate(ago=Window(RowNumber(), partition_by=F("team"), order_by=F("pk").desc()))
    form: dict[int, list[str]] = {}
    for entrant in earlier.filter(ago__lte=FORM_LENGTH):
        form.setdefault(entrant.team_id, []).append(entrant.outcome)
    return form
