"""Reading a campaign's file of any version, by way of each version since.

When what a file means changes, VERSION goes up and gets an UpgradeStep here. A field that is only renamed needs
neither: its table's `renamed` keeps the file's name for the column.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, transaction

from campaigns.models import Campaign
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import Item, Unit
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.stored import STORED, StoredDefaults
from campaigns.upgrades.from_0_1 import bouts, commentary, content, payments, questions
from campaigns.upgrades.tables import Source, Tables
from pitfighter.tournaments.rules import stored as tournament_defaults
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.transfers.campaign_file.tables import TABLES, VERSION

# What reading or upgrading raises over rows that the app could not have written.
UNREADABLE = (
    ArithmeticError,
    AttributeError,
    DataError,
    IntegrityError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class UpgradeStep:
    """From one version to the next."""

    # By table, the columns that it adds and what they hold until `passes` fill them in.
    added: Mapping[str, Mapping[str, Any]]
    # The same functions that the migrations run, under the name of the table that each is about.
    passes: Mapping[str, Callable[[Tables], None]]


# By the version that they start from.
STEPS = {
    1: UpgradeStep(
        added={
            "gear": {"sold_for": 0},
            "incidents": {"words": ""},
            "answers": {"question": ""},
            "wagers": {"pays": 0},
            "tournaments": {"pinned": bouts.FIGURES},
            "bouts": {"record": None},
        },
        passes={
            "answers": questions.upgrade,
            "rulesets": content.upgrade,
            "incidents": commentary.upgrade,
            "matches": payments.upgrade,
            "wagers": payments.upgrade_wagers,
            "bouts": bouts.upgrade,
        },
    ),
    # Version 3 also has new tables, which an older file simply lacks.
    2: UpgradeStep(added={}, passes={}),
    3: UpgradeStep(
        added={
            "matches": {
                "combat_rules": None,
                "by_app": False,
                "closes_at": None,
                "tip_asked_in": None,
                "tip_fights": 0,
            },
            "entrants": {"wanted_warriors": [], "wants_result": False, "tip_wins": 0, "to_watch": ""},
            "fighters": {"broken": []},
            "fixtures": {"by_app": False},
            "billings": {"accepted": False},
            "challenges": {"by_app": False},
            "members": {"is_house": False},
            "teams": {"is_ranked": True},
            "warriors": {"role": ""},
        },
        passes={},
    ),
}
# Validating these would give today's default to any field that they leave out, so they are filled in first.
STORED_COPIES: dict[str, tuple[str, StoredDefaults, type[RuleData]]] = {
    "warriors": ("hired_as", STORED, Unit),
    "gear": ("bought_as", STORED, Item),
    "contenders": ("entered_as", tournament_defaults.STORED, CharacterStats),
}


class FileUpgrade:
    def __init__(self, version: int) -> None:
        self.steps = [STEPS[each] for each in range(version, VERSION)]

    def upgrade_row(self, title: str, cells: dict[str, Any]) -> dict[str, Any]:
        """Takes an unchecked row keyed by the file's columns, and returns it upgraded and keyed by field names."""
        row = dict(cells)
        for step in self.steps:
            row |= step.added.get(title, {})
        if title in STORED_COPIES and STORED_COPIES[title][0] in row:
            column, stored, shape = STORED_COPIES[title]
            row[column] = stored.fill_in(shape, row[column])
        renamed = TABLES[title].renamed
        return {renamed.get(column, column): value for column, value in row.items()}

    def run_passes(self, campaign: Campaign) -> None:
        """Runs each step's passes. Call it once every row is stored, and before anything reads the campaign."""
        sources = {title: Source(table.model, table.path, table.renamed) for title, table in TABLES.items()}
        tables = Tables(sources, campaign.pk, DEFAULT_DB_ALIAS, transaction.atomic)
        for title, upgrade in (each for step in self.steps for each in step.passes.items()):
            try:
                upgrade(tables)
            except UNREADABLE:
                raise Refusal(
                    f"{title}: its rows, or those that go with them, are not as the app wrote them."
                ) from None
        campaign.refresh_from_db()
