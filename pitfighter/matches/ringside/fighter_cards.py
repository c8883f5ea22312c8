"""Each fighter in the line-ups as he is now, with his rules and whatever gear he still has on him."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from campaigns.roster import load_rosters
from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.combatant_builders import monster_combatant, warrior_combatant
from campaigns.rules.combat.melee.charge import movement_in_words
from campaigns.rules.combat.slugs import ANIMAL
from campaigns.rules.combat.triggers.special_rule_use import usable_special_rules
from campaigns.rules.descriptions import describe
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import Item
from pitfighter.matches.ringside.fight_log import FightLog


@dataclass(frozen=True)
class FighterCard:
    unit: str
    combatant: Combatant
    # A monster has no sheet and no gear.
    sheet: WarriorSheet | None
    gear: Mapping[str, Item]

    @property
    def state(self) -> FighterState:
        return self.combatant.state

    @property
    def tags(self) -> frozenset[str]:
        return self.sheet.tags if self.sheet else frozenset()

    @property
    def icon(self) -> str:
        """What stands in for his photo."""
        if not self.sheet:
            # Each beast of the chart has an icon of its own name.
            return next((slug for slug in shipped_rules().charts.monsters if slug in self.combatant.labels), "skull")
        by_tag = {"leader": "crown", "hero": "sword", ANIMAL: "paw"}
        return next((icon for tag, icon in by_tag.items() if tag in self.combatant.tags), "person")

    @property
    def movement_text(self) -> str:
        return movement_in_words(self.combatant)

    @property
    def has_special_rule(self) -> bool:
        return self.state.is_in_play and bool(usable_special_rules(self.combatant))

    @cached_property
    def gear_names(self) -> list[str]:
        counts = Counter(item.name for item in self.gear.values() if not item.not_in_pit)
        return [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]

    @cached_property
    def rule_names(self) -> list[str]:
        if not self.sheet:
            traits = (each for each in self.combatant.combat_rules if each.key.startswith("traits:"))
            return list(dict.fromkeys(each.name for each in traits))
        injuries = self.sheet.effects_of(EffectKind.CONDITION, EffectKind.SCAR)
        described = (*describe.ability_descriptions(self.sheet), *describe.spell_descriptions(self.sheet))
        return [*(name for name, _ in described if name != self.unit), *(each.text for each in injuries)]

    @cached_property
    def status_labels(self) -> list[str]:
        """Whatever sets him apart from a fighter who is simply standing."""
        state = self.state
        if not state.is_in_play:
            return ["Out of action" if state.stance == Stance.OUT else "Not in yet"]
        is_standing = state.stance == Stance.STANDING
        troubles = [
            "" if is_standing else state.stance.capitalize(),
            "Just stood up" if is_standing and state.just_stood_up else "",
            "Roll for injury" if state.owes_injury else "",
            *map(str.capitalize, sorted(state.nerves)),
            *state.hampered.values(),
            *state.effect_names,
            "Has the Rot" if state.infected else "",
            f"Reeling, −{state.knock_downs} A" if state.knock_downs else "",
            *(f"{each} next turn" for each in state.hampered_next_turn.values()),
        ]
        return [each for each in troubles if each]

    @property
    def stats(self) -> list[tuple[str, object]]:
        """As he fights in the arena, with the Pit Fighter skill counted in."""
        written = dict[str, str](self.sheet.unit.written.items() if self.sheet else ())
        written = {stat: dice for stat, dice in written.items() if stat not in self.state.rolled}
        # A beast's A falls as it is hurt.
        bonus = self.sheet.arena_bonus if self.sheet else {"A": self.combatant.stat("A") - self.combatant.profile["A"]}
        return [(stat, written.get(stat, n + bonus.get(stat, 0))) for stat, n in self.combatant.profile.items()]


def load_fighter_cards(fight_log: FightLog) -> dict[str, FighterCard]:
    """By the fighter's slug, in three queries."""
    match, fight = fight_log.match, fight_log.fight
    book = match.combat_book
    rosters = load_rosters([entrant.team for entrant in fight_log.entrants], book.rules)
    on_rosters = {card.warrior.pk: card for roster in rosters.values() for card in roster.all_cards}
    warriors = {each.slug: on_rosters[each.warrior_id] for each in fight_log.fighters if each.warrior_id}
    gear: dict[str, dict[str, Item]] = {slug: {} for slug in fight.fighters}
    for owner, card in warriors.items():
        for piece in rosters[card.warrior.team_id].gear_in_a_fight(card):
            holder = fight.picked_up.get(piece.slug, owner)
            if piece.slug not in fight.dropped and piece.slug not in fight.fighters[holder].spent:
                gear[holder][piece.slug] = piece.as_item

    cards = {}
    for fighter in fight_log.fighters:
        state, carried = fight.fighters[fighter.slug], gear[fighter.slug]
        if his := warriors.get(fighter.slug):
            team, lost_heirloom = fight.sides[state.side].name, bool(his.lost_heirloom)
            combatant = warrior_combatant(state, his.sheet, carried, book, lost_heirloom=lost_heirloom, team=team)
        else:
            combatant = monster_combatant(state, match.core_rules.monsters[fighter.monster], book)
        cards[fighter.slug] = FighterCard(fighter.title, combatant, his.sheet if his else None, carried)
    return cards


def combatants_in_teams(cards: Mapping[str, FighterCard]) -> dict[str, Combatant]:
    """Everyone in the line-ups, each knowing his team and the rules that it shares."""
    teams = defaultdict(list)
    for card in cards.values():
        teams[card.state.side].append(card.combatant)
    foes = {side: [each for other in teams if other != side for each in teams[other]] for side in teams}
    return {slug: e.combatant.with_team(teams[e.state.side], foes[e.state.side]) for slug, e in cards.items()}
