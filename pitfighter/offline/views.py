import json

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static

from campaigns.views.teams import TeamPage

# The dark theme's --soot.
THEME_COLOUR = "#141110"
ICONS = [("any", 192), ("any", 512), ("maskable", 512)]
# All that the pages in templates/offline load.
OFFLINE_FILES = [
    *(f"css/{sheet}.css" for sheet in ("base", "layout", "controls", "roster")),
    "fonts/im-fell-english-sc.woff2",
    "sprite.svg",
    "favicon.svg",
]


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    content = {
        "id": "/",
        "name": "Pit Fighter",
        "description": "Rosters, odds and wagers for your pit fights.",
        "lang": "en-GB",
        "start_url": "/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": static(f"icons/{use}-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for use, size in ICONS
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    """An upgrade changes this reply, which is what makes a browser replace its worker."""
    site = {"static": settings.STATIC_URL, "files": OFFLINE_FILES, "page": render_to_string("offline/offline.html")}
    script = f'const SITE = {json.dumps(site)};\nimportScripts("{static("service-worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


def offline_roster(request: HttpRequest, slug: str) -> HttpResponse:
    """The copy of a roster that its owner's phone keeps. It has no form, script or photo."""
    page = TeamPage(request, slug=slug)
    if page.team.owner_id != page.member.pk or page.team.is_gang:
        return redirect(page.team)
    response = page.render("offline/roster.html", {"team": page.team, "roster": page.editor.roster, "offline": True})
    response["Revision"] = page.campaign.revision
    return response
