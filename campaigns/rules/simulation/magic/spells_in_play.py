"""Spells and other effects that last: putting them on a fighter, and ending them when the tracker would."""

from dataclasses import dataclass

from campaigns.rules.fight import SPELLS_ENDED_BY
from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter, SimulatedSide


@dataclass(eq=False)
class SpellInPlay:
    """Or any other lasting effect, such as being on fire."""

    key: str
    name: str
    lasts: str
    caster: SimulatedFighter
    bearer: SimulatedFighter
    chance_to_last: float | None
    # Whose turn begins with the roll to keep it up, or to throw it off.
    tested_by: SimulatedFighter
    # Whatever ends it sooner.
    until: tuple[str, ...] = ()

    def is_ended_by(self, *words: str) -> bool:
        return not {self.lasts, *self.until}.isdisjoint(words)

    @property
    def is_magic(self) -> bool:
        return self.key.startswith("spells:")


def has_effect(fighter: SimulatedFighter, key: str) -> bool:
    profile_key = fighter.profile.key
    return key in profile_key.effects and key not in profile_key.spent


def start(fight: SimulatedFight, spell: SpellInPlay) -> None:
    bearer, key = spell.bearer, spell.key
    fight.spells = [*(each for each in fight.spells if (each.key, each.bearer) != (key, bearer)), spell]
    profile_key = bearer.profile.key
    bearer.switch_profile(effects=profile_key.effects | {key}, spent=profile_key.spent - {key})
    if fight.recorder:
        fight.recorder.starts_spell(spell)


def _end(fight: SimulatedFight, spell: SpellInPlay) -> None:
    fight.spells.remove(spell)
    spell.bearer.switch_profile(effects=spell.bearer.profile.key.effects - {spell.key})


def end_all(fight: SimulatedFight, spells: list[SpellInPlay]) -> None:
    for spell in spells:
        _end(fight, spell)


def end_spells_cast_by(fight: SimulatedFight, caster: SimulatedFighter, *durations: str) -> None:
    end_all(fight, [each for each in fight.spells if each.caster is caster and each.is_ended_by(*durations)])


def end_for_harm(fight: SimulatedFight, victim: SimulatedFighter, stance: Stance, *, is_wounded: bool) -> None:
    end_spells_cast_by(fight, victim, *SPELLS_ENDED_BY.get(stance, ()))
    ended = []
    if is_wounded:
        end_spells_cast_by(fight, victim, "caster-wounded")
        ended.append("until-wounded")
    if stance is not Stance.STANDING:
        ended.append("until-down")
    if stance in (Stance.STUNNED, Stance.OUT):
        ended.append("stunned")
    end_all(fight, [each for each in fight.spells if each.bearer is victim and each.is_ended_by(*ended)])


def shake_off(fight: SimulatedFight, bearer: SimulatedFighter, key: str) -> None:
    for spell in [each for each in fight.spells if (each.key, each.bearer) == (key, bearer)]:
        _end(fight, spell)
        if fight.recorder:
            fight.recorder.ends_spell(spell)


def begin_turn(fight: SimulatedFight, side: SimulatedSide) -> None:
    # One roll decides for everyone on whom a caster keeps a spell up.
    rolls: dict[tuple[SimulatedFighter, str], float] = {}
    for spell in fight.spells.copy():
        is_casters_turn = spell.caster.side is side
        if spell.lasts == "turn" or (spell.lasts == "next-turn" and is_casters_turn):
            _end(fight, spell)
        elif spell.lasts == "end-of-next-turn" and is_casters_turn:
            spell.lasts = "turn"
        elif spell.chance_to_last is not None and spell.tested_by.side is side and spell.bearer in fight.in_arena:
            rolled = rolls.setdefault((spell.tested_by, spell.name), fight.chance())
            if rolled >= spell.chance_to_last:
                _end(fight, spell)
                if fight.recorder:
                    fight.recorder.ends_spell(spell)
