"""Undoing one action, or one roll of the several that an action can hold."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.gateway import service
from campaigns.models import (
    Action,
    ActionKind,
    Answer,
    CareerEntry,
    Entrant,
    Fighter,
    Gear,
    GearMove,
    LedgerEntry,
    LedgerReason,
    Match,
    Step,
    TaskKind,
    Warrior,
)
from campaigns.models.kinds import task_key_pattern
from campaigns.roster import load_roster
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.refusal import Refusal
from campaigns.rules.trading import veteran_xp_needed
from campaigns.services import careers, gear_moves, ledger
from pitfighter.corrections.services.dependent_rolls import DEPENDENT_ROLLS
from pitfighter.corrections.services.late_injuries import make_injury_roll_due
from pitfighter.corrections.services.preview import as_correction
from pitfighter.matches.services import settlement

UNDONE_WHOLE = (
    *(ActionKind.BUY, ActionKind.BUY_STYLE, ActionKind.BUY_GIFT, ActionKind.SELL),
    *(ActionKind.MOVE_GEAR, ActionKind.SWAP_GEAR),
    *(ActionKind.HIRE, ActionKind.REINFORCE, ActionKind.DISMISS, ActionKind.SIT_OUT),
    *(ActionKind.RELEASE, ActionKind.ANSWER_TERMS, ActionKind.SACRIFICE, ActionKind.RAISE_CAPTIVE, ActionKind.AWAKEN),
    *(ActionKind.ADJUST_GOLD, ActionKind.ADJUST_XP, ActionKind.ADJUST_CHARACTERISTIC),
    *(ActionKind.TEACH_SKILL, ActionKind.REMOVE_MARK, ActionKind.GIVE_ITEM, ActionKind.TAKE_ITEM),
)
UNDONE_SINGLY = (
    *(TaskKind.VENTURE, TaskKind.SPECIAL_RULE, TaskKind.PROMOTION, TaskKind.ASSEMBLY),
    *(TaskKind.INJURY, TaskKind.ADVANCE, TaskKind.SPELL, TaskKind.ROT, TaskKind.USE, TaskKind.RUIN),
    *(TaskKind.UPKEEP, TaskKind.SELL_CAPTIVE, TaskKind.IN_THE_PIT, TaskKind.STUDY, TaskKind.HUNT, TaskKind.LOOT),
    *(TaskKind.MAP, TaskKind.LOCATION, TaskKind.BOUNTY, TaskKind.FINDS, TaskKind.ERRAND, TaskKind.PAWN),
    *(TaskKind.CAPTIVE_FATE, TaskKind.EAT, TaskKind.RUNES, *DEPENDENT_ROLLS),
)
# The rolls that act on a captive or a corpse.
AFTER_THE_INJURY = (TaskKind.SELL_CAPTIVE, TaskKind.IN_THE_PIT, TaskKind.CAPTIVE_FATE, *DEPENDENT_ROLLS)
# These strike out an entry that they act on: a mark that is removed, or an offer that is taken up.
USES_AN_ENTRY = (ActionKind.REMOVE_MARK, ActionKind.HIRE, ActionKind.REINFORCE, ActionKind.BUY)
# The ledger entries that an undo reverses itself. Any other gold came by a career entry, and goes back with that.
TRADE = (LedgerReason.HIRE, LedgerReason.PURCHASE, LedgerReason.SALE, LedgerReason.ADJUSTMENT)
MOST_NAMED = 5


def _undoable_rolls() -> QuerySet[CareerEntry]:
    entries = CareerEntry.objects.in_force().filter(for_show=False, task__regex=task_key_pattern(*UNDONE_SINGLY))
    return entries.exclude(kind=EffectKind.MATCH_XP)


def annotate_undoable(actions: QuerySet[Action]) -> QuerySet[Action]:
    return actions.annotate(
        undoable=Q(verb__in=UNDONE_WHOLE, undone_in=None) | Exists(_undoable_rolls().filter(action=OuterRef("pk")))
    )


@dataclass(frozen=True)
class Undoable:
    """What can be undone: all of an action, or with a `task`, that roll alone."""

    action: Action
    task: str = ""

    def __str__(self) -> str:
        if not self.task:
            return self.action.sentence
        holder = self.entries[0].warrior or self.entries[0].group or self.entries[0].team
        what = "; ".join(dict.fromkeys(entry.text for entry in self.entries if entry.text))
        return f"{what}." if holder.name in what else f"{holder}: {what}."

    @cached_property
    def entries(self) -> list[CareerEntry]:
        entries = CareerEntry.objects.in_force().filter(action=self.action).select_related("warrior", "group", "team")
        # Leave out XP for the match: it may have been settled in passing, and is settled again afterwards.
        entries = entries.exclude(kind=EffectKind.MATCH_XP)
        return list(entries.filter(task=self.task) if self.task else entries)

    def void_entries(self, correction: Action) -> None:
        carried_over = CareerEntry.objects.in_force().filter(task=TaskKind.AS_A_HENCHMAN)
        careers.void(correction, [*self.entries, *carried_over.filter(warrior__in=self.newcomer_ids)])

    @property
    def warrior_slugs(self) -> list[str]:
        return [entry.warrior.slug for entry in self.entries if entry.warrior]

    @cached_property
    def hired_warriors(self) -> list[Warrior]:
        return [] if self.task else list(Warrior.objects.filter(hired_in=self.action))

    @cached_property
    def gear(self) -> list[Gear]:
        """The gear that the action brought in, moved or took away."""
        touched = Q(moves__cause__in=self.entries)
        if not self.task:
            touched |= Q(bought_in=self.action) | Q(moves__action=self.action)
        return list(Gear.objects.filter(touched).distinct())

    @cached_property
    def newcomer_ids(self) -> list[int | None]:
        """The warriors whom the action hired or promoted. Everything that they have done since depends on it."""
        by_the_dice = self._warrior_ids_with(EffectKind.PROMOTED, EffectKind.JOINED)
        return [*(each.pk for each in self.hired_warriors), *by_the_dice]

    def _warrior_ids_with(self, *kinds: EffectKind) -> list[int | None]:
        return [each.warrior_id for each in self.entries if each.kind in kinds]

    @cached_property
    def matches_newcomers_fought(self) -> list[Match]:
        fought = Fighter.objects.filter(warrior__in=self.newcomer_ids, match__rated_in__gt=self.action.pk)
        return list(Match.objects.filter(pk__in=fought.values("match")).reverse())

    @property
    def _dependent_entries_filter(self) -> Q:
        """Matches the career entries that depend on the action."""
        moves = GearMove.objects.filter(action=self.action, cause=None).values_list("was_with", flat=True)
        carriers = [] if self.task else [*moves, *(each.warrior_id for each in self.gear)]
        advanced = [each.group_id for each in self.entries if each.kind == EffectKind.STAT]
        gone = [each.warrior for each in self.entries if each.kind == EffectKind.GONE and each.warrior]
        return (
            Q(warrior__in=self.newcomer_ids)
            # One who never died, or was never captured, cannot have been raised, ransomed or sold.
            | Q(
                warrior__in=self._warrior_ids_with(*careers.CHANGES_WARRIOR),
                kind__in=(*careers.CHANGES_WARRIOR, EffectKind.STORY),
                task__regex=f"^$|{task_key_pattern(*AFTER_THE_INJURY)}",
            )
            | Q(warrior__in=self._warrior_ids_with(EffectKind.FREED), kind__in=careers.CHANGES_WARRIOR)
            | Q(warrior__in=carriers, kind=EffectKind.GONE)
            | Q(task__in=[TaskKind.PROMOTION.key(warrior.slug) for warrior in gone])
            | Q(warrior__former_group__in=advanced, kind=EffectKind.PROMOTED)
            | Q(task__in=[TaskKind.PAWN.key(each.slug) for each in self.gear])
        )

    @cached_property
    def dependent_actions(self) -> list[Action]:
        """The later actions that built on this one, latest first."""
        reversals = (ActionKind.UNDO, ActionKind.TAKE_BACK)
        since = Q(action__gt=self.action.pk, action__undone_in=None) & ~Q(action__verb__in=reversals)
        groups = Warrior.objects.filter(hired_in=self.action).exclude(group__warriors__hired_in__lt=self.action.pk)
        founded = groups.exclude(group=None).values("group") if self.hired_warriors else []
        entries = CareerEntry.objects.in_force().filter(since, self._dependent_entries_filter | Q(group__in=founded))
        entries = entries.exclude(kind=EffectKind.MATCH_XP).exclude(task=TaskKind.AS_A_HENCHMAN)
        own = CareerEntry.objects.filter(action=self.action, task=self.task)
        changes = GearMove.objects.filter(since, Q(gear__in=self.gear) | Q(gear__warrior__in=self.newcomer_ids))
        bought = Gear.objects.filter(warrior__in=self.newcomer_ids, bought_in__gt=self.action.pk, lost_in=None)
        joined = Warrior.objects.filter(group__in=founded, hired_in__gt=self.action.pk, hired_in__undone_in=None)
        later = (
            Q(pk__in=entries.values("action"))
            | Q(pk__in=changes.filter(cause__voided_in=None).values("action"))
            | Q(pk__in=own.filter(voided_in__verb__in=USES_AN_ENTRY).values("voided_in"))
            | Q(pk__in=bought.values("bought_in"))
            | Q(pk__in=joined.values("hired_in"))
        )
        return list(annotate_undoable(self.action.campaign.actions.filter(later)).reverse())


def undoables_in(action: Action) -> list[Undoable]:
    if action.verb in UNDONE_WHOLE:
        return [] if action.undone_in_id else [Undoable(action)]
    tasks = _undoable_rolls().filter(action=action).values_list("task", flat=True)
    return [Undoable(action, task) for task in dict.fromkeys(tasks)]


@service(ActionKind.UNDO)
def undo(action: Action, *, earlier: Action, task: str = "", reason: str) -> None:
    undoable = Undoable(earlier, task)
    paid = list(LedgerEntry.objects.filter(action=earlier, reason__in=TRADE).select_related("team"))
    restored = [] if task else list(CareerEntry.objects.filter(voided_in=earlier))
    teams = [
        *(each.team_id for each in (*undoable.entries, *restored)),
        *(each.warrior.captor_id for each in undoable.entries if each.warrior and each.warrior.captor_id),
        *filter(None, [earlier.team_id]),
    ]
    with as_correction(action, teams, reason) as notes:
        _require_undoable(undoable)
        action.team, action.match = earlier.team, earlier.match
        action.say(f"{action.actor.name} undid this: {undoable}")
        undoable.void_entries(action)
        if task:
            notes[undoable.entries[0].team.name] += _roll_again(action, undoable)
        else:
            _undo_whole(action, undoable, restored, paid)
        for entrant in Entrant.objects.filter(match=earlier.match, team__in=teams):
            settlement.recompute_new_rating(entrant)


def _undo_whole(action: Action, undoable: Undoable, restored: list[CareerEntry], paid: list[LedgerEntry]) -> None:
    earlier = undoable.action
    if earlier.verb == ActionKind.REINFORCE and not any(each.kind == EffectKind.FREE_HIRE for each in restored):
        _refund_veteran_xp(earlier, undoable.hired_warriors[0])
    careers.reinstate(action, restored)
    gear_moves.undo_moves(action, earlier)
    gear_moves.move(action, Gear.objects.filter(bought_in=earlier, lost_in=None), lost_in=action)
    for warrior in undoable.hired_warriors:
        careers.record(action, warrior, [Effect(EffectKind.GONE, slug=Fate.UNHIRED)])
    for entry in paid:
        ledger.post(action, entry.team, LedgerReason(entry.reason), -entry.amount, f"Undone: {entry.text}")
    Action.objects.filter(pk=earlier.pk).update(undone_in=action)


def _require_undoable(undoable: Undoable) -> None:
    if undoable not in undoables_in(undoable.action):
        raise Refusal("That cannot be undone, or has been already.")
    if undoable.task and (match := undoable.action.match) and match.is_in_progress:
        raise Refusal(f"{match} is still being played. Take the roll back there, or wait until it is over.")
    since = [f"“{each}”" for each in undoable.dependent_actions]
    since += [f"{each} was fought with him." for each in undoable.matches_newcomers_fought]
    if since:
        more = f" And {len(since) - MOST_NAMED} more." if len(since) > MOST_NAMED else ""
        raise Refusal(f"Later actions depend on that. {' '.join(since[:MOST_NAMED])}{more}")


def _roll_again(action: Action, undoable: Undoable) -> list[str]:
    earlier, (kind, _, slug) = undoable.action, undoable.task.partition(":")
    answers = Answer.objects.filter(match=earlier.match, team=earlier.team, task=undoable.task, taken_back_in=None)
    had_answers = bool(answers.update(taken_back_in=action))
    if kind == TaskKind.LOCATION:
        return _search_again(action, undoable.entries[0], had_answers=had_answers)
    if kind != TaskKind.INJURY:
        return []
    fighter = Fighter.objects.get(slug=slug)
    entrant = Entrant.objects.get(fighters=fighter)
    notes = [] if Warrior.objects.get(appearances=fighter).fate else make_injury_roll_due(entrant, fighter)
    settlement.settle_experience(action, entrant)
    return notes


def _search_again(action: Action, undone: CareerEntry, *, had_answers: bool) -> list[str]:
    """A location is searched again, unless the team has finished or it could only give the same."""
    entrant = Entrant.objects.get(match=undone.match_id, team=undone.team_id)
    if had_answers and entrant.step != Step.DONE:
        return ["They roll for the location again."]
    careers.void(action, settlement.career_entries_from_match(entrant).filter(kind=EffectKind.LOCATION))
    return ["They lose the location, and do not roll for it again."]


def _refund_veteran_xp(earlier: Action, recruit: Warrior) -> None:
    """A recruit for an experienced group used up some of the veterans roll."""
    career = CareerEntry.objects.in_force().filter(group=recruit.group_id, action__lt=earlier.pk)
    sheet = load_roster(recruit.team, earlier.campaign.rules).card(recruit.pk).sheet
    xp = veteran_xp_needed(replace(sheet, effects=[entry.effect for entry in career.filter(for_show=False)]))
    Entrant.objects.filter(match=earlier.match, team=earlier.team).update(veteran_xp=F("veteran_xp") + xp)
