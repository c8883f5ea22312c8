"""Picking a thrown or dropped weapon up, on a test of Initiative."""

from fractions import Fraction

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.initiative import InitiativeTest
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.combat.rolls import outcome_chances
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.combat.spare_reroll import with_own_spare_reroll
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.words import lower_first


def pick_up_ruling(warrior: Combatant, key: str, name: str, manual: ManualModifiers) -> RefereeRuling:
    warrior.require_standing("pick anything up")
    test, thing = InitiativeTest.for_warrior(warrior, manual), lower_first(name)

    def script() -> Script[list[FightEvent]]:
        if (yield from test.roll()):
            return [FightEvent(EventKind.PICKS_UP, warrior.state.slug, key, f"{warrior.name} snatches up {thing}.")]
        return [FightEvent(EventKind.REMARK, words=f"{warrior.name} fumbles for {thing}.")]

    def chances() -> dict[str, Fraction]:
        return {"Picks it up": outcome_chances(test.roll)[True]}

    title, sections = f"{warrior.name} reaches for {thing}", [(warrior.name, [test.score_line()])]
    return RefereeRuling(title, lambda: with_own_spare_reroll(warrior, script()), sections, warrior.notes, chances)
