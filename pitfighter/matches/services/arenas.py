"""Building a match's arena, which can change until the odds are posted, and keeping it as a venue."""

from dataclasses import asdict, replace

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Match, Phase, Venue
from campaigns.rules import obstacles
from campaigns.rules.arena import Arena, Obstacle, Square
from campaigns.rules.refusal import Refusal
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.services.phases import entrants_of, require_participant, require_phase

MOST_VENUES = 100
DIRECTIONS = {"west": (-1, 0), "north": (0, -1), "south": (0, 1), "east": (1, 0)}


@service(ActionKind.CHANGE_ARENA)
def change_arena(action: Action, *, match: Match, arena: Arena) -> None:
    _require_editable(action, match)
    edits = (ActionKind.PLACE_OBSTACLE, ActionKind.NUDGE_OBSTACLE, ActionKind.REMOVE_OBSTACLE)
    latest = match.actions.filter(verb__in=[*edits, action.verb]).exclude(pk=action.pk).last()
    if latest and latest.verb in edits:
        warning = f"{latest.actor} has been changing its walls and pits by hand. Unless it is a venue, they are lost."
        ask_to_confirm(action, "Replace the arena?", warning, yes="Replace it")
    _save_arena(action, match, arena)
    action.say(f"The match will be fought at {arena.name}." if arena.name else f"A new arena: {arena}.")


@service(ActionKind.PLACE_OBSTACLE)
def place_obstacle(
    action: Action, *, match: Match, number: int | None, kind: str, square: Square, across: int, down: int, inches: int
) -> None:
    """Adds an obstacle, or with a `number`, changes that one."""
    _require_editable(action, match)
    number = _obstacle_as_shown(action, match, number).number if number else obstacles.next_obstacle_number(match.arena)
    _place(action, match, Obstacle(number, kind, *square, across, down, inches))


@service(ActionKind.NUDGE_OBSTACLE)
def nudge_obstacle(action: Action, *, match: Match, number: int, way: str) -> None:
    _require_editable(action, match)
    obstacle, (east, south) = _obstacle_as_shown(action, match, number), DIRECTIONS[way]
    _place(action, match, replace(obstacle, x=obstacle.x + east, y=obstacle.y + south))


@service(ActionKind.REMOVE_OBSTACLE)
def remove_obstacle(action: Action, *, match: Match, number: int) -> None:
    _require_editable(action, match)
    obstacle = _obstacle_as_shown(action, match, number)
    _save_arena(action, match, obstacles.without_obstacle(match.arena, number))
    action.say(f"{obstacle}: removed from {obstacle.location_text}.")


@service(ActionKind.SAVE_VENUE)
def save_venue(action: Action, *, match: Match, name: str, overwrite: bool = False) -> None:
    """Any member may keep any match's arena. The match itself takes the name only while it can still be changed."""
    _require_arena(match)
    arena, venues = replace(match.arena, name=name), list(action.campaign.venues.select_related("saved_by"))
    venue = next((each for each in venues if each.name.casefold() == name.casefold()), None)
    if venue and not overwrite:
        raise Refusal(f"There is already a venue called {venue}. Pick another name, or replace it.", field="name")
    if venue:
        require_can_act_for(action, venue.saved_by)
    elif len(venues) >= MOST_VENUES:
        raise Refusal(f"A campaign keeps {MOST_VENUES} venues at most. Remove one first.")
    venue = venue or Venue(campaign=action.campaign, saved_by=action.actor)
    venue.name, venue.layout = name, asdict(arena)
    venue.save()
    if match.phase == Phase.ARENA:
        _require_editable(action, match)
        _save_arena(action, match, arena)
    action.say(f"{name} is one of the campaign's venues.")


@service(ActionKind.REMOVE_VENUE)
def remove_venue(action: Action, *, venue: Venue) -> None:
    require_can_act_for(action, venue.saved_by)
    action.say(f"{venue} is no longer a venue. Its matches keep their arenas.")
    venue.delete()


def _require_arena(match: Match) -> None:
    if match.is_street:
        raise Refusal("A street battle has no arena.")


def _require_editable(action: Action, match: Match) -> None:
    require_participant(action, entrants_of(match))
    require_phase(action, match, Phase.ARENA)
    _require_arena(match)


def _obstacle_as_shown(action: Action, match: Match, number: int) -> Obstacle:
    """The numbered obstacle, if it is still as the page showed it. A removed obstacle's number is reused."""
    obstacle = obstacles.obstacle_by_number(match.arena, number)
    news = f"That was changed while this page was open. {obstacle}: at {obstacle.location_text}."
    require_unchanged(action, news, obstacle=asdict(obstacle))
    return obstacle


def _place(action: Action, match: Match, obstacle: Obstacle) -> None:
    _save_arena(action, match, obstacles.place_obstacle(match.arena, obstacle))
    action.say(f"{obstacle}: now at {obstacle.location_text}.")


def _save_arena(action: Action, match: Match, arena: Arena) -> None:
    """At the table everyone sees the arena go up. In a fight by the app, the other owners may not look again."""
    if match.by_app and replace(arena, name="") != replace(match.arena, name=""):
        others = [each.pk for each in entrants_of(match) if not action.actor.accepts_for(each.team.owner)]
        match.entrants.filter(pk__in=others).update(accepted=False)
    match.layout = asdict(arena)
    match.save()
