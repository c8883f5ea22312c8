"""A tournament's current state. Pots, HP and hit dice are all worked out from its Bout and BetweenRounds rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.rules.words import counted
from pitfighter.tournaments.models import BetweenRounds, Bout, Contender, Tournament
from pitfighter.tournaments.rules.characters import format_hit_dice
from pitfighter.tournaments.rules.constants import format_gp

Kind = BetweenRounds.Kind
DECISIONS = {"": "is waiting for", Kind.STAY: "is staying for", Kind.QUIT: "is quitting before"}


@dataclass
class ContenderCondition:
    hp: int
    spent: list[int] = field(default_factory=list)
    drunk: bool = False


@dataclass(frozen=True)
class ContenderState:
    contender: Contender
    tournament: Tournament
    bouts: Sequence[Bout]
    between_rounds: Sequence[BetweenRounds]

    @property
    def win_count(self) -> int:
        return sum(bout.winner_id == self.contender.pk for bout in self.bouts if bout.second_id)

    @property
    def bye_count(self) -> int:
        return sum(not bout.second_id for bout in self.bouts)

    @property
    def current_bout(self) -> Bout | None:
        """The one that he is fighting now."""
        return next((bout for bout in self.bouts if not bout.winner_id), None)

    @property
    def round_lost(self) -> int | None:
        return next((bout.round for bout in self.bouts if bout.winner_id not in (None, self.contender.pk)), None)

    @property
    def round_quit_before(self) -> int | None:
        """The round that he quit before, once it has been drawn."""
        return next((n for n in range(1, self.tournament.round + 1) if self.decision_for(n) == Kind.QUIT), None)

    @property
    def is_still_in(self) -> bool:
        return not (self.round_lost or self.round_quit_before)

    @property
    def pot_bonus(self) -> int:
        """What the GM added to his pot, doubled by each win since."""
        return self.contender.bonus << max(0, self.win_count - self.contender.bonus_at_wins)

    @property
    def pot(self) -> int:
        return 0 if self.round_lost else max(0, (self.tournament.constants.stake << self.win_count) + self.pot_bonus)

    @property
    def pot_after_a_win(self) -> int:
        return 2 * self.pot

    @property
    def is_between_bouts(self) -> bool:
        return self.tournament.stage == Tournament.Stage.RUNNING and self.is_still_in and not self.current_bout

    def decision_for(self, number: int) -> str:
        decisions = [e.kind for e in self.between_rounds if e.round == number and e.kind in (Kind.STAY, Kind.QUIT)]
        return decisions[-1] if decisions else ""

    @property
    def decision(self) -> str:
        return self.decision_for(self.tournament.round + 1)

    @property
    def is_deciding(self) -> bool:
        return self.is_between_bouts and not (self.contender.is_npc or self.decision)

    @property
    def rests_and_drinks(self) -> list[BetweenRounds]:
        """His drink, or the hit dice of his rest, since his last bout."""
        since = max((bout.round for bout in self.bouts if bout.second_id), default=0)
        return [each for each in self.between_rounds if each.round > since and each.kind in (Kind.DRINK, Kind.REST)]

    @property
    def undoable_rest_or_drink(self) -> BetweenRounds | None:
        """The one that can be taken back. One from before a bye cannot."""
        return next((each for each in reversed(self.rests_and_drinks) if each.round > self.tournament.round), None)

    def condition_before(self, number: int) -> ContenderCondition:
        build, fought = self.contender.build, [bout for bout in self.bouts if bout.second_id and bout.winner_id]
        now, since = ContenderCondition(build.full_hp), fought[-1].round if fought else 0
        if fought and not self.round_lost:
            now.spent = list(fought[-1].winners_spent)
            now.hp = now.hp if self.contender.is_npc else min(now.hp, fought[-1].winners_hp)
        for each in (each for each in self.between_rounds if since < each.round <= number):
            if each.kind == Kind.REST:
                now.hp, now.spent = build.hp_after_hit_die(now.hp, each.amount), [*now.spent, each.sides]
            elif each.kind == Kind.DRINK:
                now.drunk = True
            elif each.kind == Kind.HP:
                now.hp = max(1, min(build.full_hp, now.hp + each.amount))
            elif each.kind == Kind.HIT_DICE:
                now.spent = build.hit_dice_spent_after_regaining(now.spent, each.amount)
        return now

    @cached_property
    def condition(self) -> ContenderCondition:
        """His condition now, including what he has done since the last draw, which the other players must not see."""
        return self.condition_before(self.tournament.round + 1)

    @property
    def unspent_hit_dice(self) -> list[int]:
        return self.contender.build.unspent_hit_dice(self.condition.spent)

    @property
    def spendable_die_sizes(self) -> list[int]:
        """The sizes of hit die that he has left, if he is hurt."""
        return list(dict.fromkeys(self.unspent_hit_dice)) if self.condition.hp < self.contender.build.full_hp else []

    @property
    def hit_dice_text(self) -> str:
        return format_hit_dice(self.unspent_hit_dice) or "none"

    @property
    def shown_facts(self) -> list[str]:
        """What his player, or the GM, decides on. The other players must not see it, even as a digest."""
        facts = [f"has a pot of {format_gp(self.pot)}"]
        if self.is_between_bouts:
            facts += [
                f"has {self.condition.hp} HP and {counted(len(self.unspent_hit_dice), 'hit die', 'hit dice')} left",
                *(["is drunk"] if self.condition.drunk else []),
                f"{DECISIONS[self.decision]} round {self.tournament.round + 1}",
            ]
        return facts


class TournamentRows:
    """What the states of some tournaments are worked out from, in three queries."""

    def __init__(self, tournaments: Sequence[Tournament]) -> None:
        self.contenders = list(
            Contender.objects.filter(tournament__in=tournaments).select_related("player").order_by("pk")
        )
        self.bouts = list(Bout.objects.filter(tournament__in=tournaments).defer("entries", "record"))
        self.between_rounds = list(
            BetweenRounds.objects.filter(contender__tournament__in=tournaments, taken_back_in=None)
        )


class TournamentState:
    def __init__(self, tournament: Tournament, rows: TournamentRows | None = None) -> None:
        self.tournament, rows = tournament, rows or TournamentRows([tournament])
        contenders: dict[int | None, Contender] = {
            each.pk: each for each in rows.contenders if each.tournament_id == tournament.pk
        }
        self.bouts = [bout for bout in rows.bouts if bout.tournament_id == tournament.pk]
        for contender in contenders.values():
            contender.tournament = tournament
        for bout in self.bouts:
            bout.tournament = tournament
            bout.first, bout.second = contenders[bout.first_id], contenders.get(bout.second_id)
            bout.winner = contenders.get(bout.winner_id)
        self.contender_states = [
            ContenderState(
                contender,
                tournament,
                [bout for bout in self.bouts if pk in (bout.first_id, bout.second_id)],
                [each for each in rows.between_rounds if each.contender_id == pk],
            )
            for pk, contender in contenders.items()
        ]

    def contender_state(self, contender: Contender) -> ContenderState:
        return next(each for each in self.contender_states if each.contender == contender)

    @property
    def states_still_in(self) -> list[ContenderState]:
        return [each for each in self.contender_states if each.is_still_in]

    @property
    def contenders_still_in(self) -> list[Contender]:
        return [each.contender for each in self.states_still_in]

    @property
    def unfinished_bouts(self) -> list[Bout]:
        return [bout for bout in self.bouts if not bout.winner_id]

    @property
    def unfinished_npc_bouts(self) -> list[Bout]:
        return [bout for bout in self.unfinished_bouts if bout.is_between_npcs]

    @property
    def undecided_contenders(self) -> list[Contender]:
        return [each.contender for each in self.contender_states if each.is_deciding]

    @property
    def empty_place_count(self) -> int:
        return max(0, self.tournament.places - len(self.contender_states))

    @property
    def champion(self) -> ContenderState | None:
        return next(iter(self.states_still_in), None) if self.tournament.stage == Tournament.Stage.OVER else None
