"""The tasks of the injuries step: what each fighter used up, and what became of those who fell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from campaigns.models import Entrant, Fighter, TaskKind
from campaigns.roster import WarriorCard
from campaigns.rules import carrying, injuries, used_up_gear
from campaigns.rules.career import Effect
from campaigns.rules.dice import Script
from campaigns.rules.injuries import CasualtyCause, EnemyTeam
from campaigns.rules.post_match.lookup import post_match_rule_of
from campaigns.rules.schema.post_match import InjuryCauseRule
from pitfighter.matches.procedures.captivity.taking_alive import CaptureAttempts
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.hired_swords import bounty_target_slug
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import career_recorder
from pitfighter.matches.procedures.special_rules_before_fight import PreFightFollowUpTasks


def must_roll_for_injury(fighter: Fighter, card: WarriorCard) -> bool:
    hurt = fighter.out or any(item.always_injures for item in card.bought_items)
    return hurt and bool(
        card.sheet.is_hero or post_match_rule_of(card.sheet, InjuryCauseRule) or card.sheet.unit.dies_on
    )


@dataclass(frozen=True)
class CasualtyTasks(BasePostMatchTasks):
    opponents: Sequence[Entrant]
    captures: CaptureAttempts

    def tasks(self) -> list[DiceTask[Any]]:
        alive = {fighter: card for fighter, card in self.cards_of_those_who_fought.items() if not card.warrior.fate}
        injury_rolls = [
            self.injury_task(fighter) for fighter, card in alive.items() if must_roll_for_injury(fighter, card)
        ]
        if self.entrant.match.is_exhibition:
            return injury_rolls
        gear = [task for fighter in alive for task in self._gear_tasks(fighter)]
        follow_ups = PreFightFollowUpTasks(self.entrant, self.roster, self.fighters)
        return [*gear, *follow_ups.tasks_before_injuries(), *injury_rolls, *follow_ups.tasks_after_injuries()]

    def injury_task(self, fighter: Fighter) -> DiceTask[list[Effect]]:
        card = self.roster.card(fighter.warrior_id)
        script = partial(self._injury, fighter, card)
        key = TaskKind.INJURY.key(fighter.slug)
        return DiceTask(key, f"Injury: {card.warrior.name}", script, career_recorder(card.warrior))

    def _injury(self, fighter: Fighter, card: WarriorCard) -> Script[list[Effect]]:
        cause = self._cause(fighter, card)
        by = next((each for each in self.opponents if fighter.out_by and fighter.out_by.entrant_id == each.pk), None)
        captured = (yield from self.captures.capture_script(card.sheet, fighter, cause, by)) if by else []
        return captured or (yield from injuries.roll_serious_injury(card.sheet, cause, card.current_items))

    def _gear_tasks(self, fighter: Fighter) -> Iterator[DiceTask[list[Effect]]]:
        card = self.roster.card(fighter.warrior_id)
        sheet, apply = card.sheet, career_recorder(card.warrior)
        carried = {item.slug: item for item in card.bought_items if self.entrant.match.is_street or not item.not_in_pit}
        used = {slug: item for slug, item in carried.items() if carrying.with_errata(sheet.rules, item).one_use}
        needed = {item.needs for item in carried.values()}
        if used_up_gear.ADDICTED in fighter.tags:
            used.setdefault(used_up_gear.HABIT, sheet.rules.items[used_up_gear.HABIT])
            needed.add(used_up_gear.HABIT)
        at_hand = {*carried, *(gear.item for gear in self.roster.stash)}
        dose = sheet.warband.pre_fight.doses.get(sheet.unit.slug)
        if dose and dose in at_hand:
            used.setdefault(dose, sheet.rules.items[dose])
            needed.add(dose)
        if used and self.entrant.match.by_app:
            # The fight says what he used, so his owner is not asked.
            needed |= {item for who, item in self.entrant.match.app_fight.record["used"] if who == fighter.slug}
            used = {slug: item for slug, item in used.items() if slug in needed}
        for slug, item in used.items():
            script = partial(used_up_gear.use_up_item, sheet, item, at_hand=slug in at_hand, compulsory=slug in needed)
            yield DiceTask(TaskKind.USE.key(fighter.slug, slug), f"{item.name}: {sheet.name}", script, apply)
        for slug, item in carried.items():
            if item.ruined_on and fighter.out:
                script = partial(used_up_gear.roll_for_ruin, item)
                yield DiceTask(TaskKind.RUIN.key(fighter.slug, slug), f"{item.name}: {sheet.name}", script, apply)

    def _cause(self, fighter: Fighter, card: WarriorCard) -> CasualtyCause:
        enemies: dict[int | None, EnemyTeam] = {each.pk: self._enemy(each, card) for each in self.opponents}
        foe = fighter.out_by
        return CasualtyCause(
            enemies=list(enemies.values()),
            blamed=enemies.get(foe.entrant_id) if foe else None,
            by_hero=foe.name if foe and foe.is_hero else "",
            guarded=any(self._guards(each, fighter) for each in self.fighters),
            dies_on=max((item.dies_on for item in card.bought_items if fighter.out and not foe), default=0),
            was_the_mark=bool(foe and bounty_target_slug(foe) == fighter.slug),
            steadied=self.roster.has_warrior_tagged(card.sheet.unit.steadied_by),
        )

    def _guards(self, beast: Fighter, keeper: Fighter) -> bool:
        is_at_hand = beast.keeper in keeper.tags and beast.competed and not beast.out
        return is_at_hand and self.roster.card(beast.warrior_id).sheet.unit.loyalty == "guards"

    def _enemy(self, opponent: Entrant, casualty: WarriorCard) -> EnemyTeam:
        team = opponent.team
        return EnemyTeam(
            key=team.slug,
            name=team.name,
            warband=f"the same kind as {team.name}" if team.is_gang else team.warband_in(self.roster.rules).name,
            leader=opponent.leader_name or f"whoever leads {team.name}",
            won=opponent.won,
            # After a correction, he may be rolling when he is already somebody's captive.
            holds_captives=team.is_active and not casualty.warrior.captor_id,
            is_full=self.captures.is_at_capture_limit(opponent),
        )
