"""The dice that a team rolls outside any match: first spells, books of magic, and the fates of its captives."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from django.db.models import Count, Q

from campaigns.models import Action, Answer, Member, Phase, TaskKind, Team, Warrior
from campaigns.roster import WarriorCard, load_roster
from campaigns.rules import magic
from campaigns.rules.captivity import usual_fates
from campaigns.rules.captivity.special_fates import FateOutcome
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import Script
from campaigns.rules.injuries import CasualtyCause, EnemyTeam
from campaigns.rules.refusal import Refusal
from campaigns.services import careers
from campaigns.services.dice import seal_dice
from campaigns.services.roster_editor import RosterEditor
from pitfighter.matches.procedures.advancement import tasks_due_for_roster
from pitfighter.matches.procedures.captivity.captor_team import confiscated_gear
from pitfighter.matches.procedures.captivity.corpses import loot_and_drag_off_tasks
from pitfighter.matches.procedures.captivity.special_fates import (
    FateOnOffer,
    HeldCaptives,
    capture_key,
    eat_team_mate_tasks,
)
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.procedures.recording import career_recorder, record_captive_fate
from pitfighter.matches.services.endings import dissolve_team


class BetweenMatchesSequence(DiceSequence):
    team: Team
    step = "between"
    cached_properties_to_clear = ("editor", "captives", "held_captives", "warband_tasks")

    def __init__(self, team: Team) -> None:
        self.subject = self.team = team
        self.core_rules = self.rulebook = team.campaign.rules

    @cached_property
    def editor(self) -> RosterEditor:
        return RosterEditor(self.team, self.rulebook)

    @cached_property
    def captives(self) -> list[Warrior]:
        captures = Q(career__kind=EffectKind.CAPTURED, career__for_show=False)
        held = self.team.captives.in_captivity()
        return list(held.annotate(captures=Count("career", filter=captures)).order_by("pk"))

    @cached_property
    def held_captives(self) -> HeldCaptives:
        return HeldCaptives(self.editor.roster, self.captives)

    @property
    def fates_on_offer(self) -> list[FateOnOffer]:
        return [] if self.editor.why_locked else self.held_captives.fates_on_offer

    @cached_property
    def warband_tasks(self) -> list[DiceTask[Any]]:
        """The optional tasks that the warband's own rules give it, for captives and the dead."""
        if self.editor.why_locked:
            return []
        roster, fates = self.editor.roster, [self._fate_task(offer) for offer in self.fates_on_offer]
        return fates + loot_and_drag_off_tasks(roster) + eat_team_mate_tasks(roster, self.next_task_key(TaskKind.EAT))

    @property
    def captive_options(self) -> tuple[str, ...]:
        """What this team can do with a captive just now, besides handing him back."""
        if self.team.is_gang:
            return ("sell",) if self.team.is_active else ()
        return () if self.editor.why_locked else self.editor.roster.warband.captives

    @property
    def owners(self) -> list[Member]:
        return [self.team.owner]

    def tasks(self) -> list[DiceTask[Any]]:
        return self.committed_tasks() or ([] if self.editor.why_locked else tasks_due_for_roster(self.editor.roster))

    @property
    def is_stalled(self) -> bool:
        # A task that was begun can go away, as when another team takes the corpse that it was for.
        return super().is_stalled or (self.team.is_mid_roll and not self.committed_tasks())

    def optional_tasks(self) -> list[DiceTask[Any]]:
        tasks = self.unfinished_tasks(self.warband_tasks) + self._captive_tasks()
        for card in () if self.editor.why_locked else self.editor.roster.fit_cards:
            sheet = self.editor.roster.sheet_with_team_mates(card.sheet)
            for book in (gear for gear in card.bought_gear if magic.learnable_lores(gear.as_item, sheet)):
                title, script = (
                    f"{card.warrior} studies the {book}",
                    partial(magic.study_tome, card.sheet, book.as_item),
                )
                tasks.append(DiceTask(TaskKind.STUDY.key(book.slug), title, script, career_recorder(card.warrior)))
        return tasks

    def _captive_tasks(self) -> list[DiceTask[Any]]:
        tasks: list[DiceTask[Any]] = []
        for captive in self.captives:
            key, apply = capture_key(captive), partial(self._apply_outcome, [captive])
            if "sell" in self.captive_options:
                sale = partial(self._sale, captive)
                tasks.append(DiceTask(TaskKind.SELL_CAPTIVE.key(key), f"Sell {captive}", sale, apply))
            if "pit" in self.captive_options and self.editor.roster.fit_cards:
                # He can fight once after each of his captor's matches.
                key += f":{self.team.entries.played().count()}"
                duel, witness = partial(self._duel, captive), captive.team.owner
                tasks.append(DiceTask(TaskKind.IN_THE_PIT.key(key), f"{captive}, In the Pit", duel, apply, witness))
        return self.unfinished_tasks(tasks)

    def _fate_task(self, offer: FateOnOffer) -> DiceTask[FateOutcome]:
        apply = partial(self._apply_outcome, offer.captives)
        return DiceTask(offer.key, offer.title, partial(self.held_captives.fate_script, offer), apply)

    def proceed(self, action: Action) -> None:
        super().proceed(action)
        pending = self.next_question()
        self.team.is_mid_roll = bool(self.committed_tasks())
        self.team.witness = next((each.task.witness for each in self.witness_questions), None)
        self.team.save(update_fields=["is_mid_roll", "witness"])
        for captive in self.captives:
            if pending and captive.slug in pending.task.key:
                # Make the roll that captured him final, since this outcome depends on it.
                seal_dice(action, captive.team)

    def undo_answers(self, action: Action, answers: list[Answer]) -> None:
        earlier = answers[0].action
        others = Team.objects.filter(career__action=earlier).exclude(pk=self.team.pk)
        if moved_on := others.filter(actions__pk__gt=earlier.pk).first() or others.filter(status="retired").first():
            raise Refusal(f"That is final: {moved_on} have moved on since.")
        careers.void_entries_of_action(action, earlier)

    def _sale(self, captive: Warrior) -> Script[FateOutcome]:
        card = load_warrior_card(captive)
        return usual_fates.sell_captive(card.sheet, self.team.name, [] if self.team.is_gang else confiscated_gear(card))

    def _duel(self, captive: Warrior) -> Script[FateOutcome]:
        theirs = load_roster(captive.team, self.rulebook)
        card, leader = theirs.card(captive.pk), theirs.leader.warrior if theirs.leader else captive
        foe = EnemyTeam(captive.team.slug, captive.team.name, theirs.warband.name, leader.name)
        fit = {each.warrior.slug: each.sheet for each in self.editor.roster.fit_cards}
        cause = CasualtyCause([foe], foe, captive.name, fight_in_the_pit=True)
        return usual_fates.fight_in_the_pit(card.sheet, fit, confiscated_gear(card, arms_only=True), cause)

    def _apply_outcome(self, captives: Sequence[Warrior], action: Action, outcome: FateOutcome) -> None:
        record_captive_fate(action, self.editor.roster, captives, outcome)
        for team in {captive.team for captive in captives}:
            seal_dice_and_proceed(action, team)


def load_warrior_card(captive: Warrior) -> WarriorCard:
    return load_roster(captive.team, captive.team.campaign.rules).card(captive.pk)


def seal_dice_and_proceed(action: Action, team: Team) -> None:
    """After somebody else has changed its roster, seals the team's dice and applies whatever needs no roll."""
    seal_dice(action, team)
    between = BetweenMatchesSequence(Team.objects.get(pk=team.pk))
    entrant = between.editor.unfinished_entrant
    if entrant and entrant.match.phase == Phase.SETTLED:
        with action.attributed_to(match=entrant.match):
            PostMatchSequence(entrant).proceed(action)
        between.clear_cache()
    with action.attributed_to(match=None):
        between.proceed(action)
    if not entrant and team.is_active and between.editor.roster.is_dissolving:
        dissolve_team(action, team)
