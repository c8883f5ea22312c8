"""The sample league's players: how they roll, and what they do with their teams after a match."""

import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from campaigns.gateway import Actor
from campaigns.models import Campaign, Entrant, Member, RefereeCall, TaskKind
from campaigns.roster import load_roster
from campaigns.rules import carrying
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import Choice, NumberQuestion
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, ledger, people, teams
from campaigns.services.roster_editor import RosterEditor
from pitfighter.accounts.models import User
from pitfighter.matches.procedures.captivity.corpses import loot_and_drag_off_tasks
from pitfighter.matches.services import captives, dice, finishing
from pitfighter.matches.services.auto_play import ServiceCall, dice_moves, make_first_allowed_move, shopping_moves
from pitfighter.matches.services.dice import Subject, sequence_of


def add_player(organiser: Actor, name: str, user: User | None) -> Member:
    """A player with no account is a guest."""
    campaign = organiser.member.campaign
    if user:
        return people.join(campaign=campaign, token=campaign.invite_token, user=user, name=name, at=organiser.at)
    people.add_guest(organiser, name=name)
    return campaign.members.get(name=name)


@dataclass
class SamplePlayers:
    organiser: Member
    rng: random.Random
    now: datetime

    @property
    def campaign(self) -> Campaign:
        return self.organiser.campaign

    def actor(self, member: Member) -> Actor:
        """An organiser acts for a guest."""
        return Actor(self.organiser if member.is_guest else member, at=self.now)

    def roll_die(self, sides: int) -> int:
        return self.rng.randint(1, sides)

    def roll_all_dice(self, subject: Subject, member: Member, task: str = "") -> None:
        subject.refresh_from_db()
        sequences = [sequence_of(subject)]
        while pending := (sequence := sequences.pop()).next_question(task):
            asked: dict[str, Any] = {"subject": subject, "task": pending.task.key, "then": sequences.append}
            asked["earlier"] = sequence
            question = pending.question
            if isinstance(question, NumberQuestion):
                dice.answer(self.actor(member), reply=str(self.rng.randint(1, min(question.most, 20))), **asked)
            elif not isinstance(question, Choice):
                dice.roll(self.actor(member), everyone=True, throw=self.roll_die, **asked)
            elif pending.for_witness:
                dice.answer(self.actor(self.organiser), reply=question.options[0].value, **asked)
            elif task or isinstance(subject, RefereeCall):
                # What to look for, and how to fight, are a player's whim.
                options = self.rng.sample(question.options, len(question.options))
                self.make_first_allowed_move(
                    member, (partial(dice.answer, reply=each.value, **asked) for each in options)
                )
            else:
                self.make_first_allowed_move(member, dice_moves(sequence, self.roll_die, then=sequences.append))
        subject.refresh_from_db()

    def make_first_allowed_move(self, member: Member, moves: Iterable[ServiceCall]) -> None:
        if not make_first_allowed_move(self.actor(member), moves):
            raise Refusal("Every answer to that question is refused.")

    def play_post_match(self, entrant: Entrant, *, shopping: bool) -> None:
        team = entrant.team
        self.roll_all_dice(entrant, team.owner)
        # Like any player, these sometimes ask for more than the rules allow.
        trading = [self.visit_trading_post] if shopping else []
        for step in (self.deal_with_captives, self.rob_the_dead, *trading, self.recruit):
            with suppress(Refusal):
                step(entrant)
        if entrant.match.is_street:
            # They may have come by a map, which is rolled for at once.
            self.roll_all_dice(entrant, team.owner)
        with suppress(Refusal):
            teams.allow_roster(self.actor(self.organiser), team=team)
        finishing.finish_post_match(self.actor(team.owner), entrant=entrant)

    def deal_with_captives(self, entrant: Entrant) -> None:
        team = entrant.team
        for captive in team.captives.in_captivity():
            tasks = [task for task in sequence_of(team).optional_tasks() if captive.slug in task.key]
            warband = load_roster(team, self.campaign.rules).warband
            fates = warband.captives
            if "sacrifice" in fates or "raise" in fates:
                kill = captives.sacrifice_captive if "sacrifice" in fates else captives.raise_captive_as_zombie
                kill(self.actor(team.owner), team=team, warrior=captive)
            elif tasks and (not warband.captivity.bargains or self.rng.random() < 0.5):
                self.roll_all_dice(team, team.owner, tasks[0].key)
            elif ledger.balance(captive.team) >= 40 and not captive.team.owner.is_house:
                captives.offer_terms(self.actor(team.owner), team=team, warrior=captive, gold=25)
                bargain = captive.bargains.get(closed_in=None)
                captives.answer_terms(self.actor(captive.team.owner), team=captive.team, bargain=bargain, on=True)
            else:
                captives.release_captive(self.actor(team.owner), team=team, warrior=captive)
        for corpse in captives.awakenable_heroes(team):
            captives.awaken_dead_hero(self.actor(team.owner), team=team, warrior=corpse)

    def rob_the_dead(self, entrant: Entrant) -> None:
        team = entrant.team
        if team.warband_in(self.campaign.rules).captivity.has_use_for_corpses:
            for task in loot_and_drag_off_tasks(load_roster(team, self.campaign.rules)):
                self.roll_all_dice(team, team.owner, task.key)

    def visit_trading_post(self, entrant: Entrant) -> None:
        team, rng = entrant.team, self.rng
        tasks = sequence_of(Entrant.objects.get(pk=entrant.pk)).optional_tasks()
        # What only this team can do is more tempting than what anyone can, and may bring gold in.
        own = [task for task in tasks if task.kind in (TaskKind.VENTURE, TaskKind.ERRAND, TaskKind.CORRUPT)]
        can_spend = ledger.balance(team) >= 60
        if own or (tasks and can_spend):
            self.roll_all_dice(entrant, team.owner, rng.choice(own or tasks).key)
        if not can_spend:
            return
        editor = RosterEditor(team, self.campaign.rules)
        if found := editor.trading_rolls_of_kind(EffectKind.FOR_HIRE):
            hiring.hire(self.actor(team.owner), team=team, unit=found[0].slug, pick=rng.choice)
            return
        if not (cards := editor.roster.fit_cards or editor.roster.cards[:1]):
            return
        card = min(cards, key=lambda each: (not each.sheet.is_hero, len(each.gear)))
        quotes = [editor.quote(offer) for offer in editor.market.values() if carrying.may_use(card.sheet, offer.item)]
        if quotes := [quote for quote in quotes if not (quote.why_not or quote.offer.item.not_in_pit)]:
            quote = next((each for each in quotes if each.trading_rolls), rng.choice(quotes))
            gear.buy(self.actor(team.owner), team=team, item=quote.offer.item.slug, warrior=card.warrior)

    def recruit(self, entrant: Entrant) -> None:
        team, rng = entrant.team, self.rng
        if (gold := ledger.balance(team)) < 100:
            return
        editor = RosterEditor(team, self.campaign.rules)
        roster = editor.roster
        if roster.groups and rng.random() < 0.3:
            self.roll_all_dice(entrant, team.owner, "veterans")
            group = min(roster.groups, key=lambda each: roster.groups[each][0].sheet.xp)
            hiring.reinforce(self.actor(team.owner), team=team, group=group, pick=rng.choice)
            return
        units = roster.rules.hireable_units(roster.warband).values()
        swords = [each for each in units if each.hired and each.cost < gold - 30]
        if swords and rng.random() < 0.3:
            hiring.hire(self.actor(team.owner), team=team, unit=rng.choice(swords).slug, pick=rng.choice)
        else:
            make_first_allowed_move(self.actor(team.owner), shopping_moves(editor, self.roll_die))
