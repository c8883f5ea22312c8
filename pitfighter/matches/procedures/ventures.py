"""Who has a search left in the purchases step, and what a hero can do instead of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain, count
from typing import Any

from campaigns.models import Answer, GearMove, TaskKind
from campaigns.roster import WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.rules.hired_swords.finding import SEARCHER
from campaigns.rules.post_match.lookup import post_match_rule_of, post_match_rules_of
from campaigns.rules.post_match.ventures import TeamAssets, Venturer
from campaigns.rules.schema import Item
from campaigns.rules.schema.post_match import AssemblyRule, Venture
from campaigns.services import ledger
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.exploring import ExploringTasks, artefacts_found
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks


@dataclass(frozen=True)
class VentureTasks(BasePostMatchTasks):
    """A task counts as one of his searches from its first answer, so that he cannot begin two and finish the better."""

    answers: Sequence[Answer]

    @cached_property
    def _finished(self) -> set[str]:
        return {each.task for each in self.answers if each.ends_task}

    @cached_property
    def _begun(self) -> set[str]:
        return {each.task for each in self.answers}

    @cached_property
    def has_built_a_hired_sword(self) -> bool:
        """Whether a hired sword has been built in this step, which leaves no time to search."""
        cards = (*self.roster.hired_swords, *self.roster.departed)
        return any(post_match_rule_of(card.sheet, AssemblyRule) for card in cards if not self.was_with_the_team(card))

    def rare_item_search_key(self, card: WarriorCard) -> str | None:
        """The key of the search for a rare item that he is making, or could make next."""
        slug = card.warrior.slug
        keys = chain([TaskKind.SEARCH.key(slug)], (TaskKind.SEARCH.key(slug, number) for number in count(2)))
        key = next(each for each in keys if each not in self._finished)
        return (
            key if key in self._begun or (self._has_a_search_left(card) and not self.has_built_a_hired_sword) else None
        )

    def has_ventured(self, card: WarriorCard) -> bool:
        """Whether he has done something instead of a search."""
        return any(
            self._tries(card, rule) for rule in post_match_rules_of(card.sheet, Venture) if rule.instead_of_search
        )

    def tasks(self) -> Iterator[DiceTask[Any]]:
        """The ventures that have been begun, or could be."""
        party = ExploringTasks(self.entrant, self.roster, self.fighters).search_party
        for card in (card for card in self.roster.heroes if card.is_fit):
            for rule in post_match_rules_of(card.sheet, Venture):
                keys = (TaskKind.VENTURE.key(card.warrior.slug, rule.slug, number) for number in count(1))
                key = next(each for each in keys if each not in self._finished)
                hero = Venturer(party, card.warrior.slug, self._assets)
                if key in self._begun or (self._may_try(card, rule) and hero.can_try(rule)):
                    yield DiceTask(
                        key, f"{rule.name}: {card.warrior}", partial(hero.attempt, rule), self.record_effects
                    )

    def _may_try(self, card: WarriorCard, rule: Venture) -> bool:
        fighter = self.fighter_of(card)
        if fighter is None or (fighter.out and not rule.even_if_out):
            return False
        if any(
            self._tries(card, other)
            for other in post_match_rules_of(card.sheet, Venture)
            if other.slug in rule.not_with
        ):
            return False
        return self._has_a_search_left(card) if rule.instead_of_search else not self._tries(card, rule)

    def _tries(self, card: WarriorCard, rule: Venture) -> int:
        return sum(key.startswith(TaskKind.VENTURE.key(card.warrior.slug, rule.slug, "")) for key in self._begun)

    def _has_a_search_left(self, card: WarriorCard) -> bool:
        slug = card.warrior.slug
        extra = [
            e.amount
            for e in card.career_entries
            if (e.match_id, e.kind) == (self.entrant.match_id, EffectKind.SEARCHES)
        ]
        used = sum(key.startswith(TaskKind.SEARCH.key(slug)) for key in self._begun)
        used += sum((each.question, each.choice) == (SEARCHER, slug) for each in self.answers)
        used += sum(
            self._tries(card, rule) for rule in post_match_rules_of(card.sheet, Venture) if rule.instead_of_search
        )
        return used < max(extra, default=1)

    @cached_property
    def _assets(self) -> TeamAssets:
        team = self.roster.team
        gold, found = partial(ledger.balance, team), partial(artefacts_found, team)
        return TeamAssets(self.roster.shard_count, self.roster.stashed_items, gold, cache(self._wares), found)

    def _wares(self) -> list[tuple[Item, int]]:
        """The rare items that have lain in the stash since before the fight. Of several alike, the oldest goes."""
        ended = self.entrant.match.ended_in_id or 0
        oldest = {gear.item: gear for gear in reversed(self.roster.stash)}.values()
        rare = [e for e in oldest if e.as_item.rarity and e.listed_price and not e.as_item.unsellable]
        moved = set(GearMove.objects.filter(gear__in=rare, action__gt=ended, cause=None).values_list("gear", flat=True))
        return [(e.as_item, e.listed_price) for e in rare if e.bought_in_id < ended and e.pk not in moved]
