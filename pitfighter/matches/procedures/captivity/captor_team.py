"""Reading from a roster what the rules need to know of a captor: its warriors, its room and the gear it takes."""

from collections.abc import Sequence

from campaigns.roster import Roster, WarriorCard
from campaigns.rules import roster_limits
from campaigns.rules.captivity.captor_team import LARGE_CAPTIVE, CaptorTeam, GroupWithRoom, cage_capacity
from campaigns.rules.career import Effect, EffectKind


def captor_team(roster: Roster) -> CaptorTeam:
    def kit(cards: Sequence[WarriorCard]) -> list[Effect]:
        best_armed = max(cards, key=lambda card: len(card.bought_gear))
        return [Effect(EffectKind.GAINS, slug=gear.item, amount=gear.listed_price) for gear in best_armed.bought_gear]

    return CaptorTeam(
        roster.rules,
        roster.warband,
        roster.team.name,
        {card.warrior.slug: card.sheet for card in roster.uncaptured},
        lambda newcomers: not roster.room_problems(newcomers),
        {
            group.slug: GroupWithRoom(group.name, group.unit, kit(cards))
            for group, cards in roster.groups.items()
            if len(cards) < roster_limits.group_size_limit(roster.rules, cards[0].sheet.unit)
        },
        max((each.presses_at for each in roster.discoveries), default=0),
    )


def empty_cage_places(roster: Roster, *, in_the_match: bool = False) -> int:
    """In the team's cages. One that was `in_the_match` counts, even if it has been sent away or sold since."""
    if not (cage := roster.warband.captivity.cage):
        return 0
    places = cage_capacity(roster.warband, roster.tradable_items, roster.sheets)
    if in_the_match:
        places = max(places, cage.holds)
    held = sum(LARGE_CAPTIVE if each.hired_as.get("large") else 1 for each in roster.team.captives.in_captivity())
    return max(0, places - held - roster.prisoner_count)


def confiscated_gear(card: WarriorCard, *, arms_only: bool = False) -> list[Effect]:
    return [
        Effect(EffectKind.GAINS, f"Taken from {card.warrior}: {gear.name}", gear.item, gear.listed_price)
        for gear, item in zip(card.bought_gear, card.bought_items, strict=True)
        if not (arms_only and item.category == "misc")
    ]
