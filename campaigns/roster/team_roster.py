from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.models import ActionKind, CareerEntry, Gear, Group, Team, Warrior
from campaigns.roster.doses import Doses
from campaigns.roster.succession import TeamSuccession
from campaigns.roster.warrior_card import WarriorCard
from campaigns.rules import carrying, magic, roster_limits, special_limits
from campaigns.rules.captivity import captor_team
from campaigns.rules.career import EffectKind, Fate, WarriorSheet
from campaigns.rules.exploration.discoveries import discoveries_held
from campaigns.rules.post_match.assembly import assembly_rule_due
from campaigns.rules.post_match.chaos import mixed_marks_problems
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Unit, Warband
from campaigns.rules.schema.exploration import Discovery
from campaigns.rules.words import listed


@dataclass(frozen=True)
class Roster:
    """A team's warriors and gear at one moment. Read it again after any change."""

    team: Team
    rules: Rulebook
    # Including those who have left.
    all_cards: Sequence[WarriorCard] = ()
    stash: Sequence[Gear] = ()
    # What has happened to the team as a whole.
    career_entries: Sequence[CareerEntry] = ()

    @cached_property
    def warband(self) -> Warband:
        return self.team.warband_in(self.rules)

    @cached_property
    def cards(self) -> list[WarriorCard]:
        """Those still on the roster: the leader, the other heroes, hired swords, then group by group."""
        cards = [card for card in self.all_cards if not card.warrior.fate]
        return sorted(cards, key=lambda c: (c.warrior.group_id or 0, c.sheet.unit.hired, not c.sheet.is_leader))

    @property
    def uncaptured(self) -> list[WarriorCard]:
        return [card for card in self.cards if not card.warrior.captor_id]

    @property
    def sheets(self) -> list[WarriorSheet]:
        return [card.sheet for card in self.cards]

    @property
    def departed(self) -> list[WarriorCard]:
        return [card for card in self.all_cards if card.warrior.fate not in ("", Fate.UNHIRED, Fate.TEMPORARY)]

    @property
    def heroes(self) -> list[WarriorCard]:
        return [card for card in self.cards if card.sheet.is_hero]

    @property
    def hired_swords(self) -> list[WarriorCard]:
        return [card for card in self.cards if card.sheet.unit.hired]

    @property
    def henchmen(self) -> list[WarriorCard]:
        return [card for card in self.cards if card.warrior.group]

    @cached_property
    def groups(self) -> dict[Group, list[WarriorCard]]:
        groups = defaultdict(list)
        for card in self.cards:
            if card.warrior.group:
                groups[card.warrior.group].append(card)
        return dict(groups)

    @property
    def fit_cards(self) -> list[WarriorCard]:
        """Those who could fight, which a beast can do only beside its keeper."""
        able = [card for card in self.cards if card.is_fit and card not in self.doses.cards_without_a_dose]
        tags = {tag for card in able for tag in card.sheet.tags}
        return [card for card in able if card.sheet.unit.keeper is None or card.sheet.unit.keeper in tags]

    @cached_property
    def doses(self) -> Doses:
        return Doses(self)

    def gear_in_a_fight(self, card: WarriorCard) -> list[Gear]:
        """What he carries, and any dose that he takes from the stash."""
        return [*card.gear, *self.doses.from_stash_by_addict.get(card.warrior, ())]

    @cached_property
    def succession(self) -> TeamSuccession:
        return TeamSuccession(self)

    @property
    def leader(self) -> WarriorCard | None:
        return next((card for card in self.cards if card.sheet.is_leader), None)

    @property
    def is_dissolving(self) -> bool:
        return not self.team.is_gang and bool(self.warband.heir) and not (self.leader or self.succession.heirs)

    @cached_property
    def cards_awaiting_assembly(self) -> list[WarriorCard]:
        """Those whose builder has yet to pay for them. One who came in a file was paid for elsewhere."""
        due = [card for card in self.hired_swords if assembly_rule_due(card.sheet, self.sheets)]
        return [card for card in due if card.warrior.hired_in.verb != ActionKind.IMPORT_TEAM]

    @cached_property
    def rolls_due_in_words(self) -> list[str]:
        """What the team must roll for before it can fight, in words."""
        due = ["the rest of what they have begun"] if self.team.is_mid_roll else []
        if self.succession.heirs:
            due.append("a new leader")
        due += [f"who follows {card.warrior}" for card in self.succession.heroes_to_replace]
        due += [f"the cost of building {card.warrior}" for card in self.cards_awaiting_assembly]
        if casters := [sheet.name for sheet in self.sheets if magic.count_first_spells_due(sheet) > 0]:
            due.append(f"{'a first spell' if len(casters) == 1 else 'first spells'} for {listed(casters)}")
        advancing = {card.warrior.group or card.warrior: len(card.sheet.advances_due) for card in self.cards}
        if names := [str(who) for who, advances in advancing.items() if advances]:
            due.append(f"{'an advance' if sum(advancing.values()) == 1 else 'advances'} for {listed(names)}")
        return due

    @property
    def captors_awaiting_witness(self) -> list[Team]:
        """Captors who are waiting for this team's owner to vouch for a fight In the Pit."""
        captors = dict.fromkeys(card.warrior.captor for card in self.cards)
        return [each for each in captors if each and each.witness_id == self.team.owner_id]

    @property
    def can_sit_out(self) -> bool:
        return not (self.fit_cards or self.is_dissolving) and self.matches_to_miss > 0

    @property
    def matches_to_miss(self) -> int:
        return sum(sheet.matches_to_miss for sheet in self.sheets)

    @property
    def can_study_magic_or_raise_dead(self) -> bool:
        """Whether there may be a book of magic to study, or a corpse to raise."""
        books = any(
            magic.learnable_lores(item, self.sheet_with_team_mates(card.sheet))
            for card in self.cards
            for item in card.bought_items
            if item.teaches
        )
        return books or self.has_warrior_tagged(magic.AWAKENS)

    @property
    def rating(self) -> int:
        return sum(card.rating for card in self.cards)

    @property
    def size(self) -> int:
        return roster_limits.head_count(self.sheets)

    @property
    def size_limit(self) -> int:
        return roster_limits.size_limit(self.rules, self.warband, self.sheets, self.tradable_items)

    @property
    def has_arena_bonus(self) -> bool:
        return any(sheet.arena_bonus for sheet in self.sheets)

    @property
    def shard_count(self) -> int:
        # Shards that were sold before their match was voided come out of the next find.
        return max(0, sum(entry.amount for entry in self.career_entries if entry.kind == EffectKind.SHARDS))

    @property
    def prisoner_count(self) -> int:
        """The captives whom it has locked up when exploring."""
        return captor_team.count_prisoners(entry.effect for entry in self.career_entries)

    @property
    def discoveries(self) -> list[Discovery]:
        return discoveries_held(entry.effect for entry in self.career_entries)

    @property
    def import_notes(self) -> list[CareerEntry]:
        return [entry for entry in self.career_entries if entry.kind == EffectKind.NOTE]

    @property
    def imported_results(self) -> list[CareerEntry]:
        return [entry for entry in self.career_entries if entry.kind == EffectKind.RESULT]

    @property
    def tradable_gear(self) -> list[Gear]:
        """What the team could part with. A captive's gear is with his captor."""
        return [*self.stash, *(gear for card in self.uncaptured for gear in card.bought_gear)]

    @property
    def tradable_items(self) -> list[Item]:
        return [gear.as_item for gear in self.tradable_gear]

    @property
    def carried_items(self) -> list[Item]:
        return [item for card in self.uncaptured for item in card.bought_items]

    @property
    def stashed_items(self) -> list[Item]:
        return [gear.as_item for gear in self.stash]

    @cached_property
    def sold_out_slugs(self) -> set[str]:
        """The items that it only ever has one of, and has had."""
        if not (once := self.warband.trading.once):
            return set()
        used = {each.slug for card in self.all_cards for each in card.sheet.effects_of(EffectKind.USED)}
        return used.union(item.slug for item in self.tradable_items).intersection(once)

    @cached_property
    def breaches(self) -> list[str]:
        carried = [
            problem for card in self.cards for problem in carrying.carrying_problems(card.sheet, card.bought_items)
        ]
        gear = self.carried_items, self.stashed_items
        return roster_limits.roster_problems(self.rules, self.warband, self.sheets, *gear) + carried

    def warriors_who_shun(self, newcomer: WarriorSheet) -> list[WarriorCard]:
        return [card for card in self.cards if newcomer.unit.hired and card.sheet.unit.shuns in newcomer.tags]

    @property
    def hired_swords_from_leaders_skills(self) -> dict[str, Unit]:
        """The hired swords that its leader's skills open to it."""
        skills = self.leader.sheet.skills if self.leader else ()
        if not (kinds := tuple(kind for skill in skills for kind in skill.grants.hires_as)):
            return {}
        return self.rules.hired_swords_for(self.warband.model_copy(update={"hires": None, "hires_as": kinds}))

    def sheet_with_team_mates(self, sheet: WarriorSheet) -> WarriorSheet:
        return replace(sheet, team_mates=self.sheets)

    def has_warrior_tagged(self, tag: str | None) -> bool:
        return any(tag in sheet.tags for sheet in self.sheets)

    def card(self, warrior_id: int | None) -> WarriorCard:
        return next(card for card in self.all_cards if card.warrior.pk == warrior_id)

    def require_present(self, warrior: Warrior) -> WarriorCard:
        """The warrior's card, provided that he is with the team."""
        if warrior.team_id != self.team.pk or warrior.fate:
            raise Refusal(f"{warrior.name} is not on the roster of {self.team.name}.")
        if warrior.captor:
            raise Refusal(f"{warrior.name} is held captive by {warrior.captor.name}.")
        return self.card(warrior.pk)

    def cards_armed_alike(self, card: WarriorCard) -> list[WarriorCard]:
        """This warrior, and the rest of his group if they must all carry the same gear."""
        if not card.warrior.group or self.warband.mixed_groups or card.warrior.captor_id:
            return [card]
        return [each for each in self.groups[card.warrior.group] if not each.warrior.captor_id]

    def room_problems(self, newcomers: Sequence[WarriorSheet]) -> list[str]:
        """Why there is no room for these warriors of one of its own units, who cost nothing and are not hired."""
        sheets = [*self.sheets, *newcomers]
        size = roster_limits.size_problems(self.rules, self.warband, sheets, self.tradable_items)
        return roster_limits.unit_problems(self.rules, sheets, newcomers[0].unit) + size

    def shared_limit_problems(self, newcomers: Sequence[WarriorSheet], items: Sequence[Item]) -> list[str]:
        return special_limits.problems_of_adding(
            self.rules, self.warband, self.sheets, self.carried_items, newcomers, items
        )

    def hiring_problems(self, newcomers: Sequence[WarriorSheet]) -> list[str]:
        """Why the team cannot take on these warriors, who are all of one unit."""
        unit, sheets = newcomers[0].unit, [*self.sheets, *newcomers]
        size = [] if unit.hired else roster_limits.size_problems(self.rules, self.warband, sheets, self.tradable_items)
        shared = self.shared_limit_problems(newcomers, ()) + special_limits.warrior_problems(newcomers[0], ())
        # A group's recruit is hired as his group was, but counts against today's limits.
        today = self.warband.units.get(unit.slug) or self.rules.hired_swords.get(unit.slug, unit)
        gods = mixed_marks_problems(sheets) if unit.hero else []
        return roster_limits.unit_problems(self.rules, sheets, today) + size + shared + gods
