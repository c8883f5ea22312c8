"""Proposing a match."""

from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Action, Entrant, MatchKind
from campaigns.views.pages import Page, paged
from pitfighter.matches.forms import matches
from pitfighter.matches.services import proposals


def propose_match_page(request: HttpRequest, slug: str) -> HttpResponse:
    page, page_number = Page(request, slug=slug), request.POST.get("page")
    page.on_quietly("propose", matches.ProposeMatchForm, _propose)
    if not page_number and (action := page.submit()):
        return page.redirect(action.match)
    busy = set(Entrant.objects.unfinished().filter(match__campaign=page.campaign).values_list("team", flat=True))
    active = page.campaign.teams.active().order_by(Lower("name"), "pk")
    everyone = list(active.only("slug", "campaign", "owner", "warband"))
    own = [team for team in everyone if team.owner_id == page.member.pk]
    free = [team.slug for team in own if not team.is_gang and team.pk not in busy]
    if page_number:
        form = page.form(matches.ProposeMatchForm, **request.POST.dict() | {"teams": request.POST.getlist("teams")})
    else:
        form = page.form(
            matches.ProposeMatchForm,
            **{"teams": request.GET.getlist("teams") or [*free[:1], page.query_param("against")]}
            | _where_it_is_fought(page)
            | _as_last_time(page),
        )
    ticked, rows = form["teams"].value() or (), paged(request, everyone, page_number)
    # One's own teams, and any that are ticked, stay on every page.
    shown = [team.pk for team in (*rows, *own, *(each for each in everyone if each.slug in ticked))]
    teams = active.filter(pk__in=shown).select_related("owner").with_rating()
    context = {"form": form, "teams": teams, "rows": rows, "busy": busy, "ticked": ticked}
    # A fixture that has been dropped is refused once, and the match can then be proposed without it.
    context["fixture"] = None if form["fixture"].errors else page.query_param("fixture") or None
    return page.render("matches/propose.html", context)


def _where_it_is_fought(page: Page) -> dict[str, object]:
    """The form's entries for a fixture that the app is to fight, or for a match against the house."""
    slug, against = page.query_param("fixture"), page.query_param("against")
    if against and not slug:
        return {"by_app": page.campaign.teams.run_by_the_house().filter(slug=against).exists()}
    fixture = page.campaign.fixtures.filter(slug=slug, by_app=True).first() if slug else None
    return {"by_app": True, "closes_at": fixture.at if fixture.at > timezone.now() else None} if fixture else {}


def _as_last_time(page: Page) -> dict[str, object]:
    slug = page.query_param("again")
    if not (slug and (match := page.campaign.matches.filter(slug=slug).first())):
        return {}
    return {"teams": list(match.entrants.values_list("team__slug", flat=True)), "by_app": match.by_app}


def _propose(f: matches.ProposeMatchForm) -> Action:
    arena = None if f.kind == MatchKind.STREET else f.arena()
    return proposals.propose_match(
        f.actor,
        teams=list(f.teams),
        arena=arena,
        kind=f.kind,
        gang_rating=f.gang_rating,
        fixture=f.fixture,
        by_app=f.by_app and arena is not None,
        closes_at=f.closes_at,
    )
