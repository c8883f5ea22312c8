"""The arena's own page: the plan to set a table up from, and until the odds are posted, its editor."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse

from campaigns.models import Action, ActionKind, Match, Phase
from campaigns.rules.arena import parse_square
from campaigns.views.pages import Page
from pitfighter.matches.forms import arenas as forms
from pitfighter.matches.services import arenas
from pitfighter.matches.views.pit_fight_page import PitFightPage


def arena_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = PitFightPage(request, slug)
    match = page.match
    _add_handlers(page, match)
    if action := page.submit():
        # Clear the selection: the obstacle has gone, and its number may be given to another.
        deselect = action.verb in (ActionKind.CHANGE_ARENA, ActionKind.REMOVE_OBSTACLE)
        return page.redirect(request.path if deselect else None)
    details, arena = page.details, match.arena
    editing = match.phase == Phase.ARENA and details.may_run_match(page.member) and not page.archived
    selected = next((e for e in arena.obstacles if editing and str(e.number) == page.query_param("edit")), None)
    context = {
        "match": match,
        "details": details,
        "editing": editing,
        "selected": selected,
        "selected_data": selected and asdict(selected),
        "directions": zip(arenas.DIRECTIONS, "←↑↓→", strict=True),
        "obstacle_form": page.form(
            forms.ObstacleForm, **(asdict(selected) | {"square": selected.corner_name} if selected else {})
        ),
        "arena_form": page.form(forms.ArenaForm, **asdict(arena)),
        "venue_form": page.form(forms.SaveVenueForm, name=arena.name),
        "venues": page.campaign.venues.all(),
    }
    return page.render("matches/arena.html", context)


def _add_handlers(page: Page, match: Match) -> None:
    def place(f: forms.ObstacleForm) -> Action:
        square, number = parse_square(f.square), f.number
        size = {"across": f.across, "down": f.down, "inches": f.inches}
        return arenas.place_obstacle(f.actor, match=match, number=number, kind=f.kind, square=square, **size)

    page.on("generate", forms.ArenaForm, lambda f: arenas.change_arena(f.actor, match=match, arena=f.arena()))
    page.on("use_venue", forms.PickVenueForm, lambda f: arenas.change_arena(f.actor, match=match, arena=f.venue.arena))
    page.on_quietly("place", forms.ObstacleForm, place)
    page.on_quietly(
        "nudge",
        forms.NudgeObstacleForm,
        lambda f: arenas.nudge_obstacle(f.actor, match=match, number=f.number, way=f.way),
    )
    page.on("remove", forms.ObstacleNumberForm, lambda f: arenas.remove_obstacle(f.actor, match=match, number=f.number))
    page.on(
        "save_venue",
        forms.SaveVenueForm,
        lambda f: arenas.save_venue(f.actor, match=match, name=f.name, overwrite=f.overwrite),
    )
    page.on("remove_venue", forms.PickVenueForm, lambda f: arenas.remove_venue(f.actor, venue=f.venue))
