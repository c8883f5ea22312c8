"""Setting up a spell from the fight as it stands. Its dice are rolled as a call to the referee."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.cast_breakdown import cast_ruling
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.combat.magic.lasting_spells import lasting_spells
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.refusal import Refusal
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import combatants_in_teams, load_fighter_cards

# The kinds of call. The `who` of each is the caster, and its `thing` is the spell's key.
CAST, KEEP_SPELL, END_SPELL = "cast", "keep-spell", "end-spell"
MAGIC_CALLS = (CAST, KEEP_SPELL, END_SPELL)


def combatants_not_yielded(fight_log: FightLog) -> dict[str, Combatant]:
    """The fighters of the sides that have not yielded. Those who are out of action can still be raised."""
    sides, everyone = fight_log.fight.sides, combatants_in_teams(load_fighter_cards(fight_log))
    by_side = (state for side in sides.values() if not side.yielded for state in side.fighters)
    return {state.slug: everyone[state.slug] for state in by_side}


def caster_of(fighters: Mapping[str, Combatant], who: str, ticked: Collection[str]) -> Combatant:
    if who not in fighters:
        raise Refusal("Pick a fighter who is in the arena.")
    if not fighters[who].spells:
        raise Refusal(f"{fighters[who].name} knows no spell or prayer that is cast in a fight.")
    options = {each.slug for each in fighters[who].casting_options}
    return fighters[who].with_ticks(options.intersection(ticked))


def ruling_to_cast(
    fight_log: FightLog, fighters: Mapping[str, Combatant], caster: Combatant, key: str, picks: Sequence[Sequence[str]]
) -> RefereeRuling:
    playing = fight_log.fight.current_side
    if not (spell := next((each for each in caster.spells if each.key == key), None)):
        raise Refusal(f"Pick one of {caster.name}'s spells.")
    if playing and playing.slug != caster.state.side:
        raise Refusal(f"{caster.name} casts in his own turn. Start it in the tracker first.")
    if any(slug not in fighters for slugs in picks for slug in slugs):
        raise Refusal("One of those targets is no longer in the fight.")
    picked = [[fighters[slug] for slug in slugs] for slugs in picks]
    return cast_ruling(Cast(caster, spell, picked, list(fighters.values())))


def magic_ruling(
    fight_log: FightLog, kind: str, who: str, key: str, picks: Sequence[Sequence[str]], ticked: Collection[str]
) -> RefereeRuling:
    """For a spell that is in play, `picks` holds one list: the bearers who are meant."""
    fighters = combatants_not_yielded(fight_log)
    if kind == CAST:
        return ruling_to_cast(fight_log, fighters, caster_of(fighters, who, ticked), key, picks)
    meant = {slug for slugs in picks for slug in slugs}
    for each in lasting_spells(fighters.values()):
        bearers = [bearer for bearer in each.bearers if bearer.state.slug in meant]
        if (each.caster.state.slug, each.spell.key) == (who, key) and bearers:
            return each.ruling_to_test() if kind == KEEP_SPELL else replace(each, bearers=bearers).ruling_to_end()
    raise Refusal("That spell has already ended.")
