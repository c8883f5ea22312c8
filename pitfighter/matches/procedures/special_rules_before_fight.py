"""The tasks of a list's own rules for just before a fight: its rolls then, and what it is asked after the fight."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from campaigns.models import Action, Answer, Entrant, Fighter, TaskKind
from campaigns.roster import Roster, WarriorCard, load_roster
from campaigns.rules import pre_fight
from campaigns.rules.captivity.special_fates import FreeRecruit
from campaigns.rules.career import Effect, EffectKind, Fate, new_sheet
from campaigns.rules.pre_fight import ROLLS, Losses
from campaigns.rules.schema import PreFightRoll
from campaigns.services import hiring
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import add_free_recruit, career_recorder


def pre_fight_tags(roster: Roster, card: WarriorCard) -> list[str]:
    sheet = card.sheet
    rolls = roster.warband.pre_fight.rolls.values()
    # Looked up only if it matters, since it takes two queries.
    has_searched = any(each.unless_searched and each.slug in sheet.labels for each in rolls) and _has_searched(card)
    team = [each.sheet for each in roster.fit_cards]
    return list(pre_fight.pre_fight_ability_tags(sheet, team, has_searched=has_searched))


def _has_searched(card: WarriorCard) -> bool:
    team = card.warrior.team
    latest = team.entries.played().last()
    answers = Answer.objects.filter(team=team, task__startswith=TaskKind.SEARCH.key(card.warrior.slug))
    return bool(latest) and answers.filter(match__entrants=latest, taken_back_in=None).exists()


def pre_fight_roll_tasks(fighter: Fighter, entrant: Entrant) -> Iterator[DiceTask[int]]:
    for slug in (tag.removeprefix(ROLLS) for tag in fighter.tags if tag.startswith(ROLLS)):
        warband = entrant.team.warband_in(fighter.match.rulebook)
        if rule := warband.pre_fight.rolls.get(slug):
            script = partial(pre_fight.roll_before_the_fight, warband, rule, fighter.name, fighter.profile["Ld"])
            apply = partial(_summon, fighter, entrant, rule)
            yield DiceTask(TaskKind.PRE_FIGHT.key(fighter.slug, slug), f"{rule.name}: {fighter.name}", script, apply)


def _summon(summoner: Fighter, entrant: Entrant, rule: PreFightRoll, action: Action, count: int) -> None:
    """Each is a warrior who leaves as he joins, so that he can fight and yet is never on the roster."""
    if not (rule.brings and count):
        return
    roster = load_roster(entrant.team, summoner.match.rulebook)
    unit = roster.warband.units[rule.brings]
    leaves = Effect(EffectKind.GONE, f"Came for {summoner.match} only", Fate.TEMPORARY)
    # Apart from the match, since his leaving must count even in an exhibition, or if the match is voided.
    with action.attributed_to(match=None):
        group = hiring.create_group_if_henchmen(action, entrant.team, unit, rule.name)
        for _ in range(count):
            warrior = add_free_recruit(action, roster, FreeRecruit(unit, effects=[leaves]), group)
            summoner.match.fighters.create(
                entrant=entrant,
                warrior=warrior,
                group=group,
                name=warrior.name,
                title=f"{unit.name} (this fight only)",
                profile=unit.profile,
                tags=sorted(new_sheet(roster.rules, roster.warband, unit, warrior.name).tags),
                keeper=ROLLS + rule.slug,
            )


class PreFightFollowUpTasks(BasePostMatchTasks):
    """What one team's injuries step asks about the choices that it made before the fight."""

    def tasks_before_injuries(self) -> list[DiceTask[Any]]:
        # Only one bursts, however many know how.
        return list(self._loss_tasks("bursts", TaskKind.BURST))[:1]

    def tasks_after_injuries(self) -> list[DiceTask[Any]]:
        tasks: list[DiceTask[Any]] = list(self._loss_tasks("held", TaskKind.HELD))
        rules = self.roster.warband.pre_fight
        for fighter, card in self.cards_of_those_who_fought.items():
            if rules.runes and (attempts := pre_fight.rune_attempts(fighter.tags)):
                team = {
                    each.warrior.slug: (each.warrior.name, each.bought_items)
                    for each in self.cards_of_those_who_fought.values()
                }
                ruin = partial(
                    pre_fight.ask_what_runes_ruined, card.warrior.slug, attempts, rules.runes.small_item, team
                )
                tasks.append(DiceTask(TaskKind.RUNES.key(fighter.slug), f"Runes: {fighter}", ruin, self.record_effects))
            if not fighter.out and any(spell.slug == rules.vow for spell in card.sheet.spells.values()):
                vow, apply = partial(pre_fight.roll_xp_for_kept_vow, card.sheet), career_recorder(card.warrior)
                tasks.append(DiceTask(TaskKind.VOW.key(fighter.slug), f"Magic: {fighter}", vow, apply))
        return tasks

    def _loss_tasks(self, lost_if: str, kind: TaskKind) -> Iterator[DiceTask[Losses]]:
        bursts = lost_if == "bursts"
        for rule in (each for each in self.roster.warband.pre_fight.expendables.values() if each.lost_if == lost_if):
            candidates = {
                card.warrior.slug: card.sheet
                for fighter, card in self.cards_of_those_who_fought.items()
                if card.sheet.unit.slug == rule.unit and not card.warrior.fate and (fighter.out or not bursts)
            }
            if not candidates:
                continue
            for fighter, card in self.cards_of_those_who_fought.items():
                is_dead = fighter.out and card.warrior.fate == Fate.DEAD
                if card.sheet.labels.intersection(rule.by) and (bursts or is_dead):
                    script = partial(
                        pre_fight.ask_if_expendable_lost, rule, card.warrior.slug, fighter.name, candidates
                    )
                    title = f"{self.roster.warband.units[rule.unit].name}: {fighter}"
                    yield DiceTask(kind.key(fighter.slug), title, script, self.record_effects)
