"""Hired swords as the lines of a compact list, for the shop and the reference."""

from typing import NamedTuple

from campaigns.rules.hired_swords import terms
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit

DRAMATIS_PERSONAE = "Dramatis Personae"


class HiredSwordRow(NamedTuple):
    slug: str
    name: str
    note: str
    fee: str
    terms: str
    # A word on how he stands with this team or this campaign.
    status: str


def hired_sword_row(rules: Rulebook, unit: Unit, status: str = "") -> HiredSwordRow:
    return HiredSwordRow(
        unit.slug,
        terms.name_with_partner(rules, unit),
        unit.note,
        terms.fee_text(unit),
        terms.upkeep_and_rating_text(rules, unit),
        status,
    )
