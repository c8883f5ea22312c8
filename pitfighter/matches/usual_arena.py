"""The arena that a fixture is fought in, unless its owners choose another."""

from collections import Counter
from random import Random

from campaigns.models import Campaign
from campaigns.rules import obstacles
from campaigns.rules.arena import Arena

RECENT_MATCHES = 10


def usual_arena(campaign: Campaign) -> Arena:
    """The one that recent matches have used most, and of those the latest."""
    layouts = campaign.matches.excluding_street_battles().exclude(rated_in=None).values_list("layout", flat=True)
    if used := Counter(map(Arena.from_layout, layouts[:RECENT_MATCHES])):
        return used.most_common(1)[0][0]
    # Seeded, so that the first match gets the very arena that its fixture's page showed.
    dice = Random(campaign.slug)
    return obstacles.scatter_obstacles(Arena(), Arena.danger, lambda sides: dice.randint(1, sides))
