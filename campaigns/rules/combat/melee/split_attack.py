"""One warrior's close-combat attacks, shared out between foes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from campaigns.rules.combat.hits.sequence import AttackChances
from campaigns.rules.combat.melee.attack import MeleeAttack
from campaigns.rules.combat.melee.attack_breakdown import attack_count_line, attack_sections
from campaigns.rules.combat.melee.script import MeleeScript
from campaigns.rules.combat.modifiers import modifiers_text, total_of_modifiers
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed


@dataclass(frozen=True)
class SplitAttack:
    """Each part is a MeleeAttack with its `share`. They are rolled in order, with one critical hit between them."""

    parts: Sequence[MeleeAttack]

    @cached_property
    def _parts_left(self) -> list[MeleeAttack]:
        """The parts, less the attacks that their foes deny him. The first foe's were never among those shared out."""
        first, *others = self.parts
        cut = [replace(part, share=part.attacks[-total_of_modifiers(part.attacks_denied_by_foe) :]) for part in others]
        return [first, *(part for part in cut if part.attacks)]

    def _count_line(self) -> ScoreLine:
        first, *others = self.parts
        count = sum(len(part.attacks) for part in self._parts_left)
        denials = [each for part in others for each in part.attacks_denied_by_foe]
        return ScoreLine("Attacks", str(count), modifiers_text(attack_count_line(first).why, denials))

    def ruling(self) -> RefereeRuling:
        attacker, defenders = self.parts[0].attacker, [part.defender for part in self.parts]
        MeleeScript(self.parts).check()
        script = MeleeScript(self._parts_left)
        standing = [each.name for each in defenders if each.state.stance == Stance.STANDING]
        fallen = [each.name for each in defenders if each.state.stance != Stance.STANDING]
        if standing and fallen:
            raise Refusal(f"{attacker.name} cannot attack {fallen[0]}, who is down, while fighting {standing[0]}.")
        notes = [note for each in (attacker, *defenders) for note in each.notes]
        sections = [
            (attacker.name, [self._count_line()]),
            *(e for part in self._parts_left for e in attack_sections(part)),
            *script.sections,
        ]
        title = f"{attacker.name} attacks {listed(each.name for each in defenders)}"
        return RefereeRuling(title, script.play, sections, notes, self._chances)

    def _chances(self) -> dict[str, Fraction]:
        found: dict[str, Fraction] = {}
        used = Fraction()
        for part in self._parts_left:
            cases = [(chance, is_used) for chance, is_used in ((used, True), (1 - used, False)) if chance]
            chances = AttackChances.weighted(
                (chance, part.sequence(critical_used=is_used).chances()) for chance, is_used in cases
            )
            # Two foes can share a name.
            name = part.defender.name
            while f"{name} is wounded" in found:
                name = f"The other {name}"
            found |= {f"{name} is wounded": chances.wound, f"{name} is taken out": chances.out}
            used = chances.critical
        return found
