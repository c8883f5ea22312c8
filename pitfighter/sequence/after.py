"""One team's steps once the result stands: winnings, injuries, advances, purchases and its new rating."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from campaigns.gateway import act_for, service
from campaigns.models import Action, Answer, Entrant, Fighter, Group, Step
from campaigns.roster import Card, Roster, load_roster
from campaigns.rules import advances, injuries, trading
from campaigns.rules.advances import GroupAdvance
from campaigns.rules.career import Effect, Kind
from campaigns.rules.dice import roll
from campaigns.rules.injuries import Downfall, Enemy
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import Item
from campaigns.rules.words import gc
from campaigns.services import careers, ledger
from pitfighter.sequence import settlement
from pitfighter.sequence.parties import entrants_of
from pitfighter.sequence.procedures import Procession, Task, Turn

NEXT_STEP: dict[str, Step] = {Step.WINNINGS: Step.INJURIES, Step.INJURIES: Step.ADVANCES, Step.ADVANCES: Step.PURCHASES}


class AfterTheFight(Procession):
    entrant: Entrant

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.match = entrant.match

    @cached_property
    def roster(self) -> Roster:
        return load_roster(self.entrant.team, self.match.rules)

    @cached_property
    def opponents(self) -> list[Entrant]:
        return [entrant for entrant in entrants_of(self.match) if entrant != self.entrant]

    @cached_property
    def fighters(self) -> list[Fighter]:
        return list(self.entrant.fighters.select_related("out_by"))

    @property
    def casualties(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.out]

    def forget(self) -> None:
        vars(self).pop("roster", None)

    @property
    def step(self) -> str:
        return self.entrant.step

    def authorise(self, action: Action, turn: Turn) -> None:
        if not turn.for_witness:
            act_for(action, self.entrant.team.owner)
        elif not any(opponent.team.owner_id == action.actor_id for opponent in self.opponents):
            if not action.actor.is_organiser:
                raise Refusal("An opponent or an organiser must confirm the duel.", forbidden=True)
            action.as_organiser = True

    def tasks(self) -> list[Task[Any]]:
        if self.step == Step.WINNINGS:
            return [self._winnings()] if self.entrant.earns_winnings and not self.entrant.winnings_die else []
        if self.step == Step.INJURIES:
            return [task for task in map(self._injury, self.casualties) if not self.is_done(task.key)]
        if self.step == Step.ADVANCES:
            roster = self.roster
            return [
                *([self._succession()] if roster.heroes and not roster.leader else []),
                *(self._hero_advance(card, due) for card in roster.heroes for due in card.sheet.advances_due),
                *(
                    self._group_advance(group, cards, due)
                    for group, cards in roster.groups.items()
                    for due in cards[0].sheet.advances_due
                ),
            ]
        return []

    def optional_tasks(self) -> list[Task[Any]]:
        if self.step != Step.PURCHASES:
            return []
        unhurt = {fighter.warrior_id for fighter in self.fighters if not fighter.out}
        tasks: list[Task[Any]] = [self._search(c) for c in self.roster.heroes if c.is_fit and c.warrior.pk in unhurt]
        if any(cards[0].sheet.xp for cards in self.roster.groups.values()):
            tasks.insert(0, self._veterans())
        return [task for task in tasks if not self.is_done(task.key)]

    def leave_step(self, action: Action) -> bool:
        if self.step not in NEXT_STEP:
            return False
        self.entrant.step = NEXT_STEP[self.step]
        self.entrant.save()
        if self.step == Step.ADVANCES:
            settlement.settle_experience(action, self.entrant)
        return True

    def proceed(self, action: Action) -> None:
        super().proceed(action)
        # Stored so that the opponents' home pages can call on them without replaying anyone's dice.
        waits = bool((turn := self.turn()) and turn.for_witness)
        if waits != self.entrant.awaits_witness:
            self.entrant.awaits_witness = waits
            self.entrant.save()

    def rewind(self, action: Action, answers: list[Answer]) -> None:
        entrant, before = self.entrant, ledger.balance(self.entrant.team)
        careers.void(action, answers[0].action)
        entrant.step = answers[0].step
        if answers[0].task == "winnings":
            entrant.winnings_die = None
        if answers[0].task == "veterans":
            entrant.veteran_xp = None
        entrant.save()
        settlement.settle_gold(action, entrant)
        if ledger.balance(entrant.team) < min(before, 0):
            raise Refusal("The gold from that roll is already staked on another match. Withdraw that wager first.")

    def _winnings(self) -> Task[int]:
        def apply(action: Action, die: int) -> None:
            self.entrant.winnings_die = die
            self.entrant.save()
            settlement.settle_gold(action, self.entrant)
            action.say(f"{self.entrant} take {gc(settlement.winnings_of(self.entrant, die).gold)}.")

        return Task("winnings", "Match winnings", lambda: roll("How big was the crowd?"), apply)

    def _injury(self, fighter: Fighter) -> Task[list[Effect]]:
        card = self.roster.card(fighter.warrior_id)

        def apply(action: Action, effects: list[Effect]) -> None:
            careers.record(action, card.warrior, effects)
            settlement.settle_gold(action, self.entrant)

        return Task(
            f"injury:{fighter.slug}",
            f"Injury: {card.warrior.name}",
            lambda: injuries.serious_injury(card.sheet, self._downfall(fighter)),
            apply,
        )

    def _downfall(self, fighter: Fighter) -> Downfall:
        enemies: dict[int | None, Enemy] = {
            each.pk: Enemy(
                key=each.team.slug,
                name=each.team.name,
                warband=self.match.rules.warbands[each.team.warband].name,
                leader=each.leader_name or f"whoever leads {each.team.name}",
                won=each.won,
                holds_captives=each.team.is_active,
            )
            for each in self.opponents
        }
        foe = fighter.out_by
        blamed = enemies.get(foe.entrant_id) if foe else None
        return Downfall(list(enemies.values()), blamed, foe.name if foe and foe.is_hero else "")

    def _succession(self) -> Task[str]:
        heroes = {card.warrior.slug: card for card in self.roster.heroes}

        def apply(action: Action, slug: str) -> None:
            careers.record(action, heroes[slug].warrior, [Effect(Kind.LEADER, "Takes over as leader")])

        sheets = {slug: card.sheet for slug, card in heroes.items()}
        return Task("succession", "A new leader", lambda: advances.successor(sheets), apply)

    def _hero_advance(self, card: Card, threshold: int) -> Task[Effect]:
        def apply(action: Action, effect: Effect) -> None:
            careers.record(action, card.warrior, [Effect(Kind.ADVANCE, amount=threshold), effect])

        return Task(
            f"advance:{card.warrior.slug}:{threshold}",
            f"Advance at {threshold} XP: {card.warrior.name}",
            lambda: advances.hero_advance(card.sheet),
            apply,
        )

    def _group_advance(self, group: Group, cards: list[Card], threshold: int) -> Task[GroupAdvance]:
        members = {card.warrior.slug: card.warrior for card in cards}

        def apply(action: Action, advance: GroupAdvance) -> None:
            careers.record(action, group, [Effect(Kind.ADVANCE, amount=threshold), *advance.effects])
            if advance.promoted:
                careers.record(action, members[advance.promoted], advance.promoted_effects)

        sheet = replace(cards[0].sheet, name=group.name)
        names = {slug: warrior.name for slug, warrior in members.items()}
        return Task(
            f"advance:{group.slug}:{threshold}",
            f"Advance at {threshold} XP: {group.name}",
            lambda: advances.group_advance(sheet, names, len(self.roster.heroes)),
            apply,
        )

    def _veterans(self) -> Task[int]:
        def apply(action: Action, xp: int) -> None:
            self.entrant.veteran_xp = xp
            self.entrant.save()

        return Task("veterans", "Veterans for hire", trading.veterans_roll, apply)

    def _search(self, card: Card) -> Task[Item | None]:
        def apply(action: Action, item: Item | None) -> None:
            if item:
                careers.record(action, card.warrior, [Effect(Kind.FOUND, f"Found for sale: {item.name}", item.slug)])

        offers = trading.market(self.roster.rules, self.roster.warband, has_fought=True).values()
        name = card.warrior.name
        return Task(
            f"search:{card.warrior.slug}", f"Rare item: {name}", lambda: trading.rarity_roll(name, offers), apply
        )


@service
def finish(action: Action, *, entrant: Entrant) -> None:
    act_for(action, entrant.team.owner)
    if entrant.step == Step.DONE:
        raise Refusal(f"{entrant} have already finished with this match.")
    if entrant.step != Step.PURCHASES:
        raise Refusal(f"{entrant} have not reached their purchases yet.")
    entrant.new_rating = load_roster(entrant.team, entrant.match.rules).rating
    entrant.step, entrant.sealed_by = Step.DONE, action
    entrant.save()
    action.match, action.team = entrant.match, entrant.team
    action.say(f"{entrant} are ready to fight again, rated {entrant.new_rating}.")
