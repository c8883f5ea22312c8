"""What a campaign's file holds: its tables, their columns, and the shape of each cell.

This is the format, which does not follow the models. A change to it is a new VERSION, with a step in upgrades.py.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, Base64Bytes, Field, TypeAdapter, ValidationError

from campaigns import models as game
from campaigns.models.team import COLOURS, EMBLEMS, HOUSE_EMBLEM
from campaigns.photos.limits import SIZES
from campaigns.photos.webp import validate_webp
from campaigns.rules import arena, obstacles
from campaigns.rules.arena import Arena
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.fight_events import FightEvent
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import Item, Unit
from campaigns.rules.schema.base import Count
from campaigns.rules.stored_fight import LONGEST_RECORD, StoredFight
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.tournaments import models as tournaments
from pitfighter.tournaments.rules.bout_state import BoutEntry
from pitfighter.tournaments.rules.characters import CharacterStats, HitDie
from pitfighter.tournaments.rules.constants import PinnedConstants
from pitfighter.tournaments.rules.record import BoutRecord
from pitfighter.tournaments.rules.steps import BoutStep
from wagers.models import FixtureWager, Wager

FORMAT, VERSION = "pitfighter-campaign", 4
# Rows are named in the file by labels in place of their slugs, which are secret addresses on the site that wrote it.
SLUG = re.compile(r"\b[a-z0-9]{12}\b")


def _check_layout(plan: Arena) -> Arena:
    try:
        arena.build_arena(shape=plan.shape, length=plan.length, width=plan.width, gate_width=plan.gate_width)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    fitting = [
        each.kind in arena.OBSTACLES
        and 0 <= each.x < each.x + each.across <= plan.length
        and 0 <= each.y < each.y + each.down <= min(plan.width, arena.LONGEST)
        for each in plan.obstacles
    ]
    if plan.danger not in obstacles.DANGERS or len(fitting) > obstacles.MOST_OBSTACLES or not all(fitting):
        raise ValueError("its walls and pits do not fit it")
    return plan


def _check_record(text: str) -> str:
    try:
        _RECORD.validate_json(text, strict=True)
    except ValidationError:
        raise ValueError("it is not the record of a fight") from None
    return text


_RECORD = TypeAdapter(StoredFight)
ArenaLayout = Annotated[Arena, AfterValidator(_check_layout)]
RecordText = Annotated[str, Field(max_length=LONGEST_RECORD), AfterValidator(_check_record)]


@dataclass(frozen=True)
class FileTable:
    model: type[models.Model]
    # The lookup from one of its rows to the campaign.
    path: str
    # As the file names them. Any other field is not exported.
    columns: str
    # The field for each column that no longer has its name.
    renamed: Mapping[str, str] = field(default_factory=dict)
    # Fields whose text can hold the slugs of other rows.
    holds_slugs: tuple[str, ...] = ()
    # What a field must look like, where its model does not say.
    shapes: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def fields(self) -> dict[str, models.Field]:
        """By their names, in the order of the columns."""
        fields = {each.name: each for each in self.model._meta.concrete_fields}
        return {name: fields[name] for name in (self.renamed.get(each, each) for each in self.columns.split())}

    def rows_of(self, campaign: game.Campaign) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{self.path: campaign.pk}).order_by("pk")


DieFace = Annotated[int, Field(ge=1, le=1000)]

# A row refers to rows of earlier tables, except by columns that can be empty.
TABLES = {
    "rulesets": FileTable(game.Ruleset, "", "text"),
    "campaign": FileTable(game.Campaign, "pk", "edits for_a_draw for_a_loss for_a_win game name season slug time_zone"),
    "members": FileTable(game.Member, "campaign", "is_house name slug"),
    "teams": FileTable(
        game.Team,
        "campaign",
        "allowances colour duelling emblem is_ranked name own_list owner sealed_by slug starting_gold status warband "
        "witness",
        renamed={"duelling": "is_mid_roll"},
        shapes={"allowances": list[str], "colour": Literal[COLOURS], "emblem": Literal[(*EMBLEMS, HOUSE_EMBLEM)]},
    ),
    "matches": FileTable(
        game.Match,
        "campaign",
        "by_app closes_at "
        "combat_rules drawn ended_in kind layout line_up_limit number phase pinned proposed_at rated_in recorded_in "
        "result_version scenario_slug sealed_by season slug tip_asked_in tip_fights",
        shapes={"layout": ArenaLayout},
    ),
    "actions": FileTable(game.Action, "campaign", "actor as_organiser at match sentence team undone_in verb"),
    "corrections": FileTable(
        game.Correction,
        "action__campaign",
        "action consequences reason",
        shapes={"consequences": list[tuple[str, list[str]]]},
    ),
    "venues": FileTable(game.Venue, "campaign", "layout name saved_by slug", shapes={"layout": ArenaLayout}),
    "groups": FileTable(game.Group, "team__campaign", "name slug team unit"),
    "warriors": FileTable(
        game.Warrior,
        "team__campaign",
        "base_rating captor fate fee former_group group hired_as hired_in left_in name promoted_in role slug team",
        shapes={"hired_as": Unit, "fate": Literal[("", *Fate)]},
    ),
    "gear": FileTable(
        game.Gear,
        "team__campaign",
        "bought_as bought_in is_free is_heirloom item listed_price lost_in paid slug sold sold_for team warrior",
        shapes={"bought_as": Item},
    ),
    "careers": FileTable(
        game.CareerEntry,
        "team__campaign",
        "action amount for_show group kind match slug task team text voided_in warrior",
        holds_slugs=("slug", "task"),
        shapes={"kind": EffectKind},
    ),
    "lapses": FileTable(game.VoidedPeriod, "entry__team__campaign", "began_in ended_in entry"),
    "handovers": FileTable(game.GearMove, "gear__team__campaign", "action cause gear was_heirloom was_lost was_with"),
    "ledger": FileTable(game.LedgerEntry, "team__campaign", "action amount match reason team text"),
    "bargains": FileTable(
        game.Bargain, "offered_by__campaign", "captive closed_in exchange gold offered_by offered_to slug"
    ),
    "entrants": FileTable(
        game.Entrant,
        "match__campaign",
        "accepted awaits_witness confirmed dispute forfeits gate has_nobody high_man leader_name match new_rating "
        "odds_first odds_second outcome player rating reopened sealed_by slug step team veteran_xp winnings_die "
        "tip_wins to_watch wanted_warriors wants_result would_abandon",
        holds_slugs=("wanted_warriors",),
        shapes={"gate": Literal[("", *arena.GATES)], "wanted_warriors": list[str]},
    ),
    "fighters": FileTable(
        game.Fighter,
        "match__campaign",
        "broken entrant group infected keeper match monster name old_wounds out out_by owes_injury profile role slug "
        "stayed_outside tags title warrior xp",
        shapes={"profile": dict[str, Count], "tags": list[str], "broken": list[str]},
    ),
    "blows": FileTable(game.Blow, "match__campaign", "match striker victim wounds"),
    "earnings": FileTable(
        game.Earning, "entrant__match__campaign", "amount entrant facts reasons", holds_slugs=("facts",)
    ),
    "calls": FileTable(
        game.RefereeCall,
        "match__campaign",
        "action is_open match sealed_by slug terms title",
        holds_slugs=("terms",),
        shapes={"terms": CallDetails},
    ),
    "incidents": FileTable(
        game.Incident,
        "match__campaign",
        "action call events match rolled_by_app slug taken_back_in words",
        holds_slugs=("events",),
        shapes={"events": list[FightEvent]},
    ),
    "app_fights": FileTable(
        game.AppFight,
        "match__campaign",
        "began_at ends_at layout match text",
        holds_slugs=("text",),
        shapes={"layout": ArenaLayout, "text": RecordText},
    ),
    "answers": FileTable(
        game.Answer,
        "action__campaign",
        "action by_witness call chart choice ends_task faces lit_line match prompt question reading step "
        "taken_back_in task team title typed",
        holds_slugs=("task", "choice"),
        shapes={"faces": list[DieFace], "chart": list[tuple[str, str]]},
    ),
    "wagers": FileTable(Wager, "match__campaign", "backs bettor match pays placed_in purse stake withdrawn_in"),
    "seasons": FileTable(game.Season, "campaign", "champion closed_in for_a_draw for_a_loss for_a_win number"),
    "placings": FileTable(game.Placing, "season__campaign", "gold player rating season team"),
    "fixtures": FileTable(game.Fixture, "campaign", "at by_app match slug"),
    "billings": FileTable(game.FixtureTeam, "fixture__campaign", "accepted fixture team"),
    "fixture_wagers": FileTable(
        FixtureWager, "purse__campaign", "backs bettor ended_in ending fixture placed_in purse stake"
    ),
    "challenges": FileTable(game.Challenge, "campaign", "at by_app challenged challenger closed_in sent_in slug"),
    "photos": FileTable(
        game.Photo,
        "campaign",
        "author is_public large match slug small team warrior",
        shapes={
            name: Annotated[Base64Bytes, AfterValidator(partial(validate_webp, size=size))]
            for name, size in SIZES.items()
        },
    ),
    "posts": FileTable(
        game.Post, "campaign", "author edited_at fixture is_public kind match slug team text warrior written_at"
    ),
    "tournaments": FileTable(
        tournaments.Tournament,
        "campaign",
        "name opened_at pinned places round slug stage",
        shapes={"pinned": PinnedConstants},
    ),
    "contenders": FileTable(
        tournaments.Contender,
        "tournament__campaign",
        "about bonus bonus_at_wins entered_as name player slug tournament",
        shapes={"entered_as": CharacterStats},
    ),
    "breathers": FileTable(
        tournaments.BetweenRounds,
        "contender__tournament__campaign",
        "action amount contender kind round sides taken_back_in typed",
    ),
    "bouts": FileTable(
        tournaments.Bout,
        "tournament__campaign",
        "ending entries first record round second slug tournament winner winners_hp winners_spent",
        shapes={"entries": list[BoutEntry], "winners_spent": list[HitDie], "record": BoutRecord | None},
    ),
    "moves": FileTable(
        tournaments.Move,
        "bout__tournament__campaign",
        "action bout steps taken_back_in typed",
        shapes={"steps": list[BoutStep]},
    ),
}


def swap_slugs(value: Any, names: dict[str, str]) -> Any:
    """Text, or JSON, with each slug or label in it swapped for the other."""
    if isinstance(value, str):
        return SLUG.sub(lambda found: names.get(found[0], found[0]), value)
    if isinstance(value, list):
        return [swap_slugs(each, names) for each in value]
    return {key: swap_slugs(each, names) for key, each in value.items()} if isinstance(value, dict) else value
