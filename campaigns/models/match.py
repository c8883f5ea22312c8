from collections import Counter
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from campaigns.models.base import SluggedModel, partial_index
from campaigns.models.campaign import Action, Campaign, Member
from campaigns.models.kinds import ActionKind
from campaigns.models.ruleset import Ruleset, pinned_combat, pinned_core_rules
from campaigns.models.team import Gear, Group, Team, Warrior, gold_subquery
from campaigns.rules.arena import Arena
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CoreRules, Scenario


class Phase(models.TextChoices):
    ARENA = "arena", "Setting up"
    BOOK = "book", "Book open"
    WOUNDS = "wounds", "Old wounds"
    SCENARIO = "scenario", "Scenario"
    LINE_UPS = "line-ups", "Line-ups"
    FIGHT = "fight", "Fighting"
    RESULT = "result", "Result to confirm"
    # In place of all five from WOUNDS to RESULT, for a match that the app plays.
    APP_FIGHT = "app-fight", "Being fought"
    SETTLED = "settled", "Settled"
    CALLED_OFF = "called-off", "Called off"
    ABANDONED = "abandoned", "Abandoned"
    VOID = "void", "Void"


BEFORE_THE_BOOK_CLOSES = (Phase.ARENA, Phase.BOOK)
AT_THE_TABLE = (Phase.WOUNDS, Phase.SCENARIO, Phase.LINE_UPS, Phase.FIGHT, Phase.RESULT)
UNDER_WAY = (*AT_THE_TABLE, Phase.APP_FIGHT)
UNDECIDED = (*BEFORE_THE_BOOK_CLOSES, *UNDER_WAY)
BEFORE_A_RESULT = tuple(phase for phase in UNDECIDED if phase != Phase.RESULT)
WITHOUT_A_RESULT = (Phase.CALLED_OFF, Phase.ABANDONED, Phase.VOID)

# The app opens a book this long before its set time, and if it is held up, keeps trying for this long after.
OPENS_BEFORE, WAITS_AFTER = timedelta(minutes=15), timedelta(hours=3)


class MatchKind(models.TextChoices):
    PIT = "pit", "Pit fight"
    STREET = "street", "Street battle"
    EXHIBITION = "exhibition", "Exhibition"


class Step(models.TextChoices):
    """How far one team has got in the post-match sequence. Each goes through it at its own pace."""

    MATCH = "match"
    WINNINGS = "winnings"
    INJURIES = "injuries"
    ADVANCES = "advances"
    PURCHASES = "purchases"
    DONE = "done", "New rating"


class Outcome(models.TextChoices):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


class Role(models.TextChoices):
    RESERVE = "reserve"
    BENCHED = "benched"  # by an old battle wound, or dead of the Rot
    PICKED = "picked"


FIGHT_BEGINS = (ActionKind.CLOSE_BOOK, ActionKind.CLOSE_BOOK_ON_TIME, ActionKind.TAKE_TO_THE_STREETS)


def book_opening_time(set_time: datetime) -> datetime | None:
    return set_time - OPENS_BEFORE if timezone.now() < set_time + WAITS_AFTER else None


@cache
def fought_at_expression(path: str = "") -> Coalesce:
    """When the fight began, or if it has not, when it was proposed. `path` leads to the match, as "match__" does.

    The odds may be posted days before it, and the result recorded, confirmed or corrected days after.
    """
    begun = Action.objects.filter(match=OuterRef(f"{path}pk"), verb__in=FIGHT_BEGINS)
    return Coalesce(Subquery(begun.order_by("at").values("at")[:1]), f"{path}proposed_at")


class MatchQuerySet(models.QuerySet["Match"]):
    def excluding_street_battles(self) -> Self:
        return self.exclude(kind=MatchKind.STREET)


class MatchManager(models.Manager):
    def get_queryset(self) -> models.QuerySet:
        matches: models.QuerySet = super().get_queryset().annotate(fought_at=fought_at_expression())
        return matches


class Match(SluggedModel):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="matches")
    number = models.PositiveIntegerField()
    season = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.ARENA)
    kind = models.CharField(max_length=16, choices=MatchKind, default=MatchKind.PIT)
    # The app fights it, and nobody meets at a table. Only then can its book have a set time to close.
    by_app = models.BooleanField(default=False)
    closes_at = models.DateTimeField(null=True)
    # The house rules and charts as they stood when the match was proposed.
    pinned = models.ForeignKey(Ruleset, models.PROTECT, related_name="+")
    # Its fighters' combat rules as they stood when the odds were posted. Only the ringside loads them.
    combat_rules = models.ForeignKey(Ruleset, models.PROTECT, null=True, related_name="+")
    proposed_at = models.DateTimeField()
    layout = models.JSONField()
    scenario_slug = models.CharField(max_length=64, blank=True)
    line_up_limit = models.PositiveSmallIntegerField(null=True)
    # Goes up whenever the line-ups or the recorded result change, so that nobody confirms what they have not seen.
    result_version = models.PositiveIntegerField(default=0)
    drawn = models.BooleanField(default=False)
    rated_in = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    recorded_in = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    ended_in = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    # Shared dice rolled before this action can no longer be taken back.
    sealed_by = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    # Set while it waits for its tip. With a fair bookmaker, it is waiting for its odds too.
    tip_asked_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")
    # How many simulated fights its tip is from, or 0 if it has none.
    tip_fights = models.PositiveIntegerField(default=0)
    # The campaign's revision when this match last changed, apart from changes that raise `general_revision`.
    revision = models.BigIntegerField(default=0)

    objects = MatchManager.from_queryset(MatchQuerySet)()

    class Meta:
        ordering = ("-number",)
        indexes = partial_index("tip_asked_in")
        constraints = [models.UniqueConstraint(fields=("campaign", "number"), name="match_numbers_are_unique")]

    def __str__(self) -> str:
        return f"Match {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])

    @property
    def photo_key(self) -> str:
        return f"match:{self.pk}"

    @cached_property
    def fought_at(self) -> datetime:
        """The one date that a match is shown under. It costs a query only if the match came through a foreign key."""
        return Match.objects.get(pk=self.pk).fought_at

    @property
    def core_rules(self) -> CoreRules:
        """The house rules, figures and charts as they stood when it was proposed."""
        return pinned_core_rules(self.pinned_id)

    @property
    def rulebook(self) -> Rulebook:
        """The match's pinned rules with today's content, since its rosters may hold newer warriors and gear."""
        return self.campaign.rules.with_core(self.core_rules)

    @property
    def combat_book(self) -> CombatBook:
        """Anything that the match did not pin, such as a skill given by a correction, has today's rules."""
        return CombatBook(self.rulebook, pinned_combat(self.combat_rules_id) if self.combat_rules_id else None)

    @property
    def is_street(self) -> bool:
        return self.kind == MatchKind.STREET

    @property
    def is_exhibition(self) -> bool:
        return self.kind == MatchKind.EXHIBITION

    @property
    def arena(self) -> Arena:
        return Arena.from_layout(self.layout)

    @property
    def scenario(self) -> Scenario | None:
        return self.core_rules.scenario(self.scenario_slug) if self.scenario_slug else None

    @property
    def is_in_progress(self) -> bool:
        return self.phase in UNDECIDED

    @property
    def was_revised_by_a_line_up(self) -> bool:
        return self.recorded_in is not None and self.recorded_in.verb == ActionKind.PICK_LINE_UP

    @property
    def is_under_way(self) -> bool:
        return self.phase in UNDER_WAY

    @property
    def owners_choose_line_ups(self) -> bool:
        """Whether owners may say who fights. A fair bookmaker's odds are for the app's own line-ups."""
        return self.by_app and (self.is_exhibition or not self.core_rules.house.fair_odds)

    @property
    def opens_at(self) -> datetime | None:
        """When the app will post the odds, unless it has given up waiting."""
        return book_opening_time(self.closes_at) if self.closes_at else None

    def is_book_past_closing_time(self, at: datetime) -> bool:
        """A book is shut from its set time, however late the worker is in closing it."""
        return self.phase == Phase.BOOK and self.closes_at is not None and self.closes_at <= at


def owes_injury_filter() -> Q:
    """Matches the entrants that a correction has left with an injury to roll."""
    owed = Fighter.objects.filter(entrant=OuterRef("pk"), owes_injury=True, warrior__fate="")
    return Q(Exists(owed), reopened=True)


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def unfinished(self) -> Self:
        return self.exclude(step=Step.DONE)

    def with_dice_to_come(self) -> Self:
        return self.filter(~Q(step=Step.DONE) | owes_injury_filter())

    def played(self) -> Self:
        """Entrants in settled matches, other than exhibitions."""
        return self.filter(match__phase=Phase.SETTLED).exclude(match__kind=MatchKind.EXHIBITION)

    def in_the_standings(self) -> Self:
        return self.filter(match__phase=Phase.SETTLED, match__kind=MatchKind.PIT)

    def owing_injuries(self) -> Self:
        return self.filter(owes_injury_filter(), match__phase=Phase.SETTLED)

    def with_gold(self) -> Self:
        return self.annotate(gold=gold_subquery("team"))


class Entrant(SluggedModel):
    """A team's part in a match."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="entrants")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")
    # Its owner at the time.
    player = models.ForeignKey(Member, models.PROTECT, related_name="entries")
    step = models.CharField(max_length=16, choices=Step, default=Step.MATCH)
    accepted = models.BooleanField(default=False)
    gate = models.CharField(max_length=8, blank=True)

    # Frozen when the odds are posted.
    rating = models.PositiveIntegerField(null=True)
    odds_first = models.PositiveIntegerField(null=True)
    odds_second = models.PositiveIntegerField(null=True)
    high_man = models.BooleanField(default=False)
    leader_name = models.TextField(blank=True)
    # How many of the tip's fights the team won, and the name of its best fighter in them.
    tip_wins = models.PositiveIntegerField(default=0)
    to_watch = models.TextField(blank=True)

    forfeits = models.BooleanField(default=False)
    # The team has no warrior fit to fight.
    has_nobody = models.BooleanField(default=False)
    would_abandon = models.BooleanField(default=False)
    # In a match that the app plays: the slugs of the warriors whom the owner wants sent in, or none to leave it to the
    # app, and whether they have asked for the result before the showing ends.
    wanted_warriors = models.JSONField(default=list)
    wants_result = models.BooleanField(default=False)

    # The result as recorded, which counts once the match is settled.
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    confirmed = models.BooleanField(default=False)
    dispute = models.TextField(blank=True)

    winnings_die = models.PositiveSmallIntegerField(null=True)
    # An opponent has yet to vouch for a duel or for loot.
    awaits_witness = models.BooleanField(default=False)
    # What is left of the veterans roll.
    veteran_xp = models.PositiveSmallIntegerField(null=True)
    new_rating = models.PositiveIntegerField(null=True)
    # A correction has asked the team for an injury roll after its own injuries step.
    reopened = models.BooleanField(default=False)
    # The team's dice rolled before this action can no longer be taken back.
    sealed_by = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")

    objects = EntrantQuerySet.as_manager()

    # Set by with_gold().
    gold: int

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(fields=("match", "team"), name="a_team_enters_once"),
            models.UniqueConstraint(fields=("team",), condition=~Q(step=Step.DONE), name="one_match_at_a_time"),
            models.UniqueConstraint(fields=("match",), condition=Q(outcome=Outcome.WON), name="one_winner"),
            models.CheckConstraint(condition=Q(winnings_die__range=(1, 6)), name="the_winnings_die_is_a_d6"),
        ]

    def __str__(self) -> str:
        return self.team.name

    def get_absolute_url(self) -> str:
        return reverse("post_match", args=[self.slug])

    @property
    def step_name(self) -> str:
        if self.step == Step.DONE and self.reopened:
            return Step.INJURIES
        return "exploration" if self.step == Step.WINNINGS and self.match.is_street else self.step

    @property
    def won(self) -> bool:
        return self.outcome == Outcome.WON

    @property
    def earns_winnings(self) -> bool:
        return not (self.forfeits or self.has_nobody)

    @cached_property
    def foes_felled_by_warrior_id(self) -> Counter[int]:
        """How many of the other side each of its warriors took out, by the warrior's id."""
        fallen = Fighter.objects.filter(out_by__entrant=self).exclude(entrant=self)
        return Counter(fallen.values_list("out_by__warrior", flat=True))

    @cached_property
    def gear_sold_after_match(self) -> list[Gear]:
        """What the team has sold in its purchases step, for anything at all, unless it also bought it then.

        A fighting style costs less than its parts, so a better price for those would be gold without end.
        """
        ended = self.match.ended_in_id or 0
        purchases = (ActionKind.BUY, ActionKind.BUY_STYLE, ActionKind.HIRE, ActionKind.REINFORCE)
        sold = self.team.gear.filter(sold=True, listed_price__gt=0, lost_in__match=self.match, lost_in__gt=ended)
        return list(sold.exclude(bought_in__gt=ended, bought_in__verb__in=purchases))

    @property
    def locks_roster(self) -> bool:
        return self.match.phase != Phase.ARENA and self.step not in (Step.PURCHASES, Step.DONE)

    @property
    def rating_change(self) -> int:
        return (self.new_rating or 0) - (self.rating or 0)


class Fighter(SluggedModel):
    """A warrior who was fit when the book closed, as he then was.

    A monster is a Fighter with no team. An outside gang, whose warriors we do not know, is a single Fighter.
    """

    match = models.ForeignKey(Match, models.PROTECT, related_name="fighters")
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, related_name="fighters")
    warrior = models.ForeignKey(Warrior, models.PROTECT, null=True, related_name="appearances")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    monster = models.CharField(max_length=64, blank=True)
    name = models.TextField()
    title = models.TextField(blank=True)
    xp = models.PositiveIntegerField(default=0)
    profile = models.JSONField(default=dict)
    old_wounds = models.PositiveSmallIntegerField(default=0)
    tags = models.JSONField(default=list)
    keeper = models.CharField(max_length=64, blank=True)
    role = models.CharField(max_length=8, choices=Role, default=Role.RESERVE)

    # In Revolving Doors a picked warrior may never get through the gate.
    stayed_outside = models.BooleanField(default=False)
    infected = models.BooleanField(default=False)
    # The item of each weapon of his that was destroyed.
    broken = models.JSONField(default=list)
    out = models.BooleanField(default=False)
    out_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="felled")
    # A correction left his injury to be rolled, and his XP waits on it.
    owes_injury = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(fields=("match", "warrior"), name="a_warrior_appears_once"),
            models.CheckConstraint(condition=Q(out=True) | Q(out_by=None), name="only_the_fallen_are_felled"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def competed(self) -> bool:
        return self.role == Role.PICKED and not self.stayed_outside

    @property
    def photo_key(self) -> str:
        return f"warrior:{self.warrior_id}"

    @property
    def is_hero(self) -> bool:
        return "hero" in self.tags

    @property
    def is_gang(self) -> bool:
        return bool(self.entrant_id) and not self.warrior_id


class Blow(models.Model):
    """The unsaved wounds that one fighter dealt another. Against an outside gang, how many of them he took out."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="blows")
    striker = models.ForeignKey(Fighter, models.PROTECT, related_name="blows_dealt")
    victim = models.ForeignKey(Fighter, models.PROTECT, related_name="blows_taken")
    wounds = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(fields=("striker", "victim"), name="one_row_for_each_pair"),
            models.CheckConstraint(condition=Q(wounds__gte=1) & ~Q(striker=F("victim")), name="a_blow_wounds_another"),
        ]

    def __str__(self) -> str:
        return f"{self.striker} wounded {self.victim}"
