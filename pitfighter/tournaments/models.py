from functools import cached_property
from itertools import accumulate

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from campaigns.models import Action, Campaign, Member
from campaigns.models.base import SluggedModel, partial_index
from campaigns.rules.refusal import Refusal
from campaigns.rules.user_text import NAME_LENGTH
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.bout_state import BoutEntry, BoutFighter, BoutState
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.rules.constants import PinnedConstants
from pitfighter.tournaments.rules.record import BoutRecord
from pitfighter.tournaments.rules.steps import BoutStep
from pitfighter.tournaments.rules.stored import STEP_KINDS, STORED


class Tournament(SluggedModel):
    class Stage(models.TextChoices):
        ENTRIES = "entries", "Taking entries"
        RUNNING = "running", "Under way"
        OVER = "over", "Finished"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="tournaments")
    name = models.CharField(max_length=NAME_LENGTH)
    places = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.ENTRIES)
    # The latest round that has been drawn, even if so many quit that it had no bout.
    round = models.PositiveSmallIntegerField(default=0)
    opened_at = models.DateTimeField()
    # The stake and the DCs as they were when the tournament opened.
    pinned = models.JSONField()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @cached_property
    def constants(self) -> PinnedConstants:
        return STORED.read(PinnedConstants, self.pinned)


class Contender(SluggedModel):
    """A player character, or with no player, an NPC."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="contenders")
    player = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    about = models.TextField(blank=True)
    entered_as = models.JSONField()
    # What the GM has added to the contender's pot, and how many bouts he had won by then.
    bonus = models.BigIntegerField(default=0)
    bonus_at_wins = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("contender", args=[self.slug])

    @property
    def is_npc(self) -> bool:
        return self.player_id is None

    @cached_property
    def build(self) -> CharacterStats:
        return STORED.read(CharacterStats, self.entered_as)

    @property
    def editable_values(self) -> list[object]:
        """The values that an edit replaces. Only the GM may see an NPC's, even as a digest."""
        return [self.name, self.about, self.entered_as]


class BetweenRounds(models.Model):
    """One thing that a fighter does, or has done to him, before a round. It is secret until that round is drawn."""

    class Kind(models.TextChoices):
        STAY = "stay"
        QUIT = "quit"
        DRINK = "drink"
        # `sides` is the hit die, and `amount` its face.
        REST = "rest"
        # The GM's changes, by `amount`.
        HP = "hp"
        HIT_DICE = "hit_dice"

    contender = models.ForeignKey(Contender, models.CASCADE, related_name="between_rounds")
    round = models.PositiveSmallIntegerField()
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    sides = models.PositiveSmallIntegerField(default=0)
    amount = models.SmallIntegerField(default=0)
    typed = models.BooleanField(default=False)
    taken_back_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("taken_back_in")

    def __str__(self) -> str:
        return f"{self.contender}: {self.kind}"

    @property
    def rolled_by_app(self) -> bool:
        return self.kind == self.Kind.REST and not self.typed


class Bout(SluggedModel):
    """With no second fighter it is a bye. The rest of its columns follow from its moves, and are kept to be listed."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="bouts")
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Contender, models.PROTECT, related_name="+")
    second = models.ForeignKey(Contender, models.PROTECT, null=True, related_name="+")
    entries = models.JSONField()
    winner = models.ForeignKey(Contender, models.PROTECT, null=True, related_name="+")
    ending = models.TextField(blank=True)
    winners_hp = models.PositiveSmallIntegerField(default=0)
    winners_spent = models.JSONField(default=list)
    # A BoutRecord, once the bout is over. From then on the bout is replayed only to be reopened.
    record = models.JSONField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.CheckConstraint(condition=~Q(first=F("second")), name="a_bout_has_two_fighters"),
            models.CheckConstraint(
                condition=Q(winner=None) | Q(winner=F("first")) | Q(winner=F("second")), name="a_fighter_wins_it"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}" if self.second else f"{self.first} has a bye"

    def get_absolute_url(self) -> str:
        return reverse("bout", args=[self.slug])

    @property
    def contenders(self) -> list[Contender]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def loser(self) -> Contender | None:
        return next((each for each in self.contenders if each.pk != self.winner_id), None) if self.winner_id else None

    @property
    def is_between_npcs(self) -> bool:
        return all(each.is_npc for each in self.contenders)

    @cached_property
    def all_moves(self) -> list["Move"]:
        return list(self.moves.all())

    @property
    def active_moves(self) -> list["Move"]:
        return [move for move in self.all_moves if not move.taken_back_in_id]

    @property
    def steps(self) -> list[BoutStep]:
        return [step for move in self.active_moves for step in move.as_steps]

    def replay(self) -> BoutReplay:
        """Replays a bout that is still going on, and refuses one that is over."""
        if self.winner:
            raise Refusal(f"The bout is over: {self.winner} won.")
        replay = self.replay_steps(self.steps)
        # Drop a last step that would now end the bout, since it did not when it was taken.
        return self.replay_steps(replay.steps[:-1]) if replay.state.winner else replay

    def replay_steps(self, steps: list[BoutStep]) -> BoutReplay:
        named = zip(self.entries, self.contenders, strict=True)
        entries = [STORED.read(BoutEntry, entry | {"name": each.name}) for entry, each in named]
        return BoutReplay(self.round, entries, self.tournament.constants, steps)

    def replayed_moves(self, replay: BoutReplay) -> list["Move"]:
        """The active moves that the replay got through, wholly or in part."""
        starts = accumulate((len(move.steps) for move in self.active_moves), initial=0)
        return [move for move, start in zip(self.active_moves, starts, strict=False) if start < len(replay.history)]

    @property
    def state(self) -> BoutState:
        if not self.winner:
            return self.replay().state
        record = STORED.read(BoutRecord, self.record)
        fighters = [
            BoutFighter(side, who.name, end.build, end.hp, list(end.spent), who.is_npc, drunk=False)
            for side, (who, end) in enumerate(zip(self.contenders, record.fighters, strict=True))
        ]
        winner, constants = fighters[self.contenders.index(self.winner)], self.tournament.constants
        return BoutState(
            self.round, fighters, constants, record.round, lines=record.story_lines, winner=winner, ending=self.ending
        )

    @property
    def version(self) -> str:
        """Changes with every move and every taking back. It is only counts, which give no secret away."""
        return f"{len(self.all_moves)}.{len(self.active_moves)}"

    def question_version(self, replay: BoutReplay) -> str:
        """Identifies the open question. Unlike `version`, this stays the same while two fighters answer in turn."""
        return f"{replay.times_asked}.{len(self.all_moves) - len(self.active_moves)}"


class Move(models.Model):
    """The steps of a bout that one tap made, which are taken back together."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="moves")
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    steps = models.JSONField()
    # Dice that were rolled at the table, which whoever typed them may take back.
    typed = models.BooleanField(default=False)
    taken_back_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("taken_back_in")

    def __str__(self) -> str:
        return self.action.sentence

    @property
    def as_steps(self) -> list[BoutStep]:
        return [STORED.read(STEP_KINDS[step["kind"]], step) for step in self.steps]
