"""What the organiser of a new campaign should do next, until its first match has been played."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from campaigns.models import Campaign, Match, Team


class FirstStep(NamedTuple):
    title: str
    advice: str
    # Pairs of a label and a URL, the likeliest first.
    links: list[tuple[str, str]]
    is_done: bool


def first_steps(
    campaign: Campaign, *, has_players: bool, teams: Sequence[Team], match: Match | None
) -> list[FirstStep]:
    def url(route: str) -> str:
        return reverse(route, args=[campaign.slug])

    owners = {team.owner_id for team in teams if team.is_active and not team.is_gang}
    return [
        FirstStep(
            "Invite your players",
            "Send them the link, or let them scan its QR code. Anyone without a phone can be a guest.",
            [("Invite players", url("people")), ("Play against the house", url("house_teams"))],
            is_done=has_players,
        ),
        FirstStep(
            "Get two teams founded",
            "Each player founds their own, and you found a guest's under People. A ready-made team takes one tap.",
            [
                ("Found a team", url("found")),
                ("See who has one", url("people")),
                ("Add a house team", url("house_teams")),
            ],
            is_done=len(owners) > 1 or match is not None,
        ),
        FirstStep(
            "Propose the first match",
            "Do that when the players are at the table. Until then, a date lets everybody bet on it.",
            [("Propose a match", url("propose")), ("Set a date", url("fixtures"))],
            is_done=match is not None,
        ),
        FirstStep(
            "Play it",
            "Its page leads you from the odds to the result, and says whom it is waiting for.",
            [(f"Go to {match}", match.get_absolute_url())] if match else [],
            is_done=False,
        ),
    ]
