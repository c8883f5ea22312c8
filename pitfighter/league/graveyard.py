"""A campaign's dead."""

from django.db.models import (
    Exists,
    IntegerField,
    OuterRef,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce

from campaigns.models import (
    Campaign,
    CareerEntry,
    Fighter,
    Post,
    PostKind,
)
from campaigns.models.match import fought_at_expression
from campaigns.rules.career import DEATHS, EffectKind


def deaths_in(campaign: Campaign, season: int | None = None) -> QuerySet[CareerEntry]:
    """The deaths, latest first, each with `died_at`, whether he `fell` in its match, and whom he was `felled_by`."""
    deaths = CareerEntry.objects.in_force().filter(
        team__campaign=campaign, kind=EffectKind.GONE, slug__in=DEATHS, for_show=False
    )
    if season:
        # A death between matches belongs to the next season to close after it.
        closed = campaign.seasons.filter(closed_in__gt=OuterRef("action")).order_by("number").values("number")[:1]
        number = Coalesce("match__season", Subquery(closed), campaign.season, output_field=IntegerField())
        deaths = deaths.alias(season=number).filter(season=season)
    fall = Fighter.objects.filter(warrior=OuterRef("warrior"), match=OuterRef("match"), out=True)
    epitaphs = Post.objects.filter(warrior=OuterRef("warrior"), kind=PostKind.EPITAPH).reverse().values("text")
    deaths = deaths.annotate(
        epitaph=Subquery(epitaphs[:1]),
        public_epitaph=Subquery(epitaphs.filter(is_public=True)[:1]),
        died_at=Coalesce(fought_at_expression("match__"), "action__at"),
        fell=Exists(fall),
        felled_by=Subquery(fall.values("out_by__name")),
    )
    return deaths.select_related("warrior", "team", "match").defer("match__layout").reverse()
