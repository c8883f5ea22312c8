"""One warrior's close-combat attacks, shared out between foes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rules.combat.attack_sequence import AttackChances
from campaigns.rules.combat.melee import Attack
from campaigns.rules.combat.rolls import RefereeRuling, against
from campaigns.rules.dice import Script
from campaigns.rules.fight import FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed


@dataclass(frozen=True)
class SplitAttack:
    """Each part is an Attack with its `share`. They are rolled in order, with one critical hit between them."""

    parts: Sequence[Attack]

    def ruling(self) -> RefereeRuling:
        first, *others = self.parts
        attacker, defenders = first.attacker, [part.defender for part in self.parts]
        for part in self.parts:
            part.check()
        standing = [each.name for each in defenders if each.state.stance == Stance.STANDING]
        fallen = [each.name for each in defenders if each.state.stance != Stance.STANDING]
        if standing and fallen:
            raise Refusal(f"{attacker.name} cannot attack {fallen[0]}, who is down, while fighting {standing[0]}.")
        notes = [note for each in (attacker, *defenders) for note in each.notes]
        # The number of attacks is counted against the first foe alone.
        notes += [
            (f"{part.defender.name}: {rule.name}", f"It costs {attacker.name} an attack: take it off under Modifiers.")
            for part in others
            for rule in part.defender.combat_rules
            if rule.denies_attacks
        ]
        sections = [(attacker.name, [first.all_attacks()[1]]), *(e for part in self.parts for e in part.sections)]
        title = f"{attacker.name} attacks {listed(each.name for each in defenders)}"
        return RefereeRuling(title, self._script, sections, notes, self._chances)

    def _script(self) -> Script[list[FightEvent]]:
        events, critical_used = [], False
        for number, part in enumerate(self.parts, 1):
            tally = yield from against(part.defender.name, number, part.play(critical_used=critical_used))
            events += part.events(tally)
            critical_used = tally.critical_used
        return events

    def _chances(self) -> dict[str, Fraction]:
        found: dict[str, Fraction] = {}
        used = Fraction()
        for part in self.parts:
            cases = [(chance, is_used) for chance, is_used in ((used, True), (1 - used, False)) if chance]
            chances = AttackChances.weighted((chance, part.chances(critical_used=is_used)) for chance, is_used in cases)
            # Two foes can share a name.
            name = part.defender.name
            while f"{name} is wounded" in found:
                name = f"The other {name}"
            found |= {f"{name} is wounded": chances.wound, f"{name} is taken out": chances.out}
            used = chances.critical
        return found
