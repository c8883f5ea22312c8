"""How the shop sorts its items under headings."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.roster import Roster
from campaigns.rules import carrying
from campaigns.rules.schema import Item
from campaigns.services.roster_editor import PriceQuote

TODAY = "On offer today"
HEADINGS = {
    "melee": "Close combat weapons",
    "missile": "Missile weapons",
    **dict.fromkeys(("armour", "shield", "helmet"), "Armour and shields"),
    "misc": "Other gear",
}
FINER, UNUSABLE, BARRED = "Finer weapons", "Nobody on the team can use these", "Not allowed in the pit"
FOLDED = (FINER, UNUSABLE, BARRED)


class ItemSection(NamedTuple):
    heading: str
    quotes: list[PriceQuote]
    is_folded: bool


def matches_search(item: Item, search: str) -> bool:
    return all(word in f"{item.name} {item.note}".casefold() for word in search.casefold().split())


def item_sections(roster: Roster, quotes: Iterable[PriceQuote]) -> list[ItemSection]:
    by_heading: dict[str, list[PriceQuote]] = {heading: [] for heading in (TODAY, *HEADINGS.values(), *FOLDED)}
    for quote in quotes:
        by_heading[TODAY if quote.is_today_only else _heading(roster, quote.offer.item)].append(quote)
    return [ItemSection(heading, rows, heading in FOLDED) for heading, rows in by_heading.items() if rows]


def _heading(roster: Roster, item: Item) -> str:
    if item.not_in_pit:
        return BARRED
    if not (item.becomes or any(carrying.may_use(sheet, item) for sheet in roster.sheets if not sheet.unit.hired)):
        return UNUSABLE
    return FINER if item.category == "melee" and item.slug not in roster.rules.goods else HEADINGS[item.category]
