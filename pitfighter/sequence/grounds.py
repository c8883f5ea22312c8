"""Building a match's arena, which can change until the odds are posted, and keeping it as a venue."""

from dataclasses import asdict, replace

from campaigns.gateway import act_for, service
from campaigns.models import Action, Match, Phase, Venue
from campaigns.rules import obstacles
from campaigns.rules.arena import Arena, Obstacle, Square
from campaigns.rules.refusal import Refusal
from pitfighter.sequence.parties import entrants_of, require_party, require_phase

MOST_VENUES = 100
STEPS = {"west": (-1, 0), "north": (0, -1), "south": (0, 1), "east": (1, 0)}


@service
def change_arena(action: Action, *, match: Match, arena: Arena) -> None:
    _require_builder(action, match)
    _rebuild(match, arena)
    action.say(f"The match will be fought at {arena.name}." if arena.name else f"A new arena: {arena}.")


@service
def place_obstacle(
    action: Action, *, match: Match, number: int | None, kind: str, square: Square, across: int, down: int, inches: int
) -> None:
    """A new one, or with a `number`, a change to that one."""
    _require_builder(action, match)
    arena = match.arena
    number = obstacles.numbered(arena, number).number if number else obstacles.next_number(arena)
    _place(action, match, Obstacle(number, kind, *square, across, down, inches))


@service
def nudge_obstacle(action: Action, *, match: Match, number: int, way: str) -> None:
    _require_builder(action, match)
    obstacle, (east, south) = obstacles.numbered(match.arena, number), STEPS[way]
    _place(action, match, replace(obstacle, x=obstacle.x + east, y=obstacle.y + south))


@service
def remove_obstacle(action: Action, *, match: Match, number: int) -> None:
    _require_builder(action, match)
    obstacle = obstacles.numbered(match.arena, number)
    _rebuild(match, obstacles.without(match.arena, number))
    action.say(f"{obstacle}: removed from {obstacle.place}.")


@service
def save_venue(action: Action, *, match: Match, name: str, overwrite: bool = False) -> None:
    """Any member may keep any match's arena. The match itself takes the name only while it can still be changed."""
    _require_arena(match)
    arena, venues = replace(match.arena, name=name), list(action.campaign.venues.select_related("saved_by"))
    venue = next((each for each in venues if each.name.casefold() == name.casefold()), None)
    if venue and not overwrite:
        raise Refusal(f"There is already a venue called {venue}. Pick another name, or replace it.", field="name")
    if venue:
        act_for(action, venue.saved_by)
    elif len(venues) >= MOST_VENUES:
        raise Refusal(f"A campaign keeps {MOST_VENUES} venues at most. Remove one first.")
    venue = venue or Venue(campaign=action.campaign, saved_by=action.actor)
    venue.name, venue.layout = name, asdict(arena)
    venue.save()
    if match.phase == Phase.ARENA:
        _require_builder(action, match)
        _rebuild(match, arena)
    action.say(f"{name} is one of the campaign's venues.")


@service
def remove_venue(action: Action, *, venue: Venue) -> None:
    act_for(action, venue.saved_by)
    action.say(f"{venue} is no longer a venue. Its matches keep their arenas.")
    venue.delete()


def _require_arena(match: Match) -> None:
    if match.is_street:
        raise Refusal("A street battle has no arena.")


def _require_builder(action: Action, match: Match) -> None:
    require_party(action, entrants_of(match))
    require_phase(action, match, Phase.ARENA)
    _require_arena(match)


def _place(action: Action, match: Match, obstacle: Obstacle) -> None:
    _rebuild(match, obstacles.place(match.arena, obstacle))
    action.say(f"{obstacle}: now at {obstacle.place}.")


def _rebuild(match: Match, arena: Arena) -> None:
    match.layout = asdict(arena)
    match.save()
