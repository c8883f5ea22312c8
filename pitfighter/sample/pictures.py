"""The sample league's photos. Another process draws them, so that neither the server nor its worker loads Pillow."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from campaigns.models import Match, Member, Phase, Role
from campaigns.models.photo import PhotoSubject
from campaigns.photos.limits import SIZES
from campaigns.photos.resizing import PACKAGES
from campaigns.roster import Roster, WarriorCard, load_rosters
from campaigns.services import photos
from pitfighter.sample.art.subjects import PICTURE_SPECS, MiniatureSpec, PictureSpec
from pitfighter.sample.league import SampleLeague

MOST_PICTURES, TEAMS_PICTURED, MATCHES_PICTURED = 90, 8, 3


def add_photos(league: SampleLeague) -> None:
    wanted = list(islice(_wanted(league), MOST_PICTURES))
    for (author, subject, _), images in zip(wanted, draw_pictures([spec for *_, spec in wanted]), strict=True):
        photos.add_photo(league.actor(author), subject=subject, images=images, is_public=True)


def draw_pictures(specs: Sequence[PictureSpec]) -> list[dict[str, bytes]]:
    """For each, its image in each of SIZES."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pitfighter.sample.art", folder]
        subprocess.run(command, cwd=PACKAGES, input=PICTURE_SPECS.dump_json(list(specs)), check=True)
        return [{size: Path(folder, f"{n}.{size}").read_bytes() for size in SIZES} for n in range(len(specs))]


def _wanted(league: SampleLeague) -> Iterator[tuple[Member, PhotoSubject, PictureSpec]]:
    """Each picture with its author and subject. Those of matches and teams come first, in case there are too many."""
    campaign = league.campaign
    teams = list(campaign.teams.with_a_roster().select_related("owner").order_by("pk")[:TEAMS_PICTURED])
    rosters = load_rosters(teams, campaign.rules).values()
    miniatures = {card.warrior.pk: _miniature(roster, card) for roster in rosters for card in roster.all_cards}
    for match in campaign.matches.filter(phase=Phase.SETTLED).exclude(layout={})[:MATCHES_PICTURED]:
        if len(sides := _sides(match, miniatures)) > 1:
            yield league.organiser, match, PictureSpec("fight", str(match), sides[:2])
    # The house takes no photos.
    painted = [roster for roster in rosters if not roster.team.owner.is_house]
    for roster in painted:
        if members := tuple(miniatures[card.warrior.pk] for card in roster.cards):
            yield roster.team.owner, roster.team, PictureSpec("banner", roster.team.name, (members,))
    for roster in painted:
        for card in (*roster.cards, *roster.departed):
            miniature = miniatures[card.warrior.pk]
            yield roster.team.owner, card.warrior, PictureSpec("portrait", miniature.seed, ((miniature,),))


def _sides(match: Match, miniatures: dict[int, MiniatureSpec]) -> tuple[tuple[MiniatureSpec, ...], ...]:
    sides: dict[int | None, list[MiniatureSpec]] = {}
    for fighter in match.fighters.filter(role=Role.PICKED):
        if fighter.warrior_id in miniatures:
            sides.setdefault(fighter.entrant_id, []).append(miniatures[fighter.warrior_id])
    return tuple(map(tuple, sides.values()))


def _miniature(roster: Roster, card: WarriorCard) -> MiniatureSpec:
    unit, team = card.sheet.unit, roster.team
    # The dead carry nothing, so they are drawn with what was lost with them.
    gear = card.gear or list(card.warrior.gear.all())
    melee = [each.item for each in gear if each.as_item.category == "melee" and "gauntlet" not in each.item]
    return MiniatureSpec(
        seed=f"{card.warrior} of {team}",
        colour=team.colour,
        warband=team.warband,
        unit=unit.slug,
        race=unit.race or "",
        weapons=tuple(sorted(melee, key=lambda slug: slug == "dagger")),
        gear=tuple(each.item for each in gear),
        is_hero=card.sheet.is_hero,
    )
