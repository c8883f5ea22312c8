"""The rulebook's fates for a captive that take dice: being sold, and fighting In the Pit."""

from collections.abc import Mapping, Sequence

from campaigns.rules.captivity.special_fates import FateOutcome
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import Option, Script, ask_to_vouch, choose, roll, roll_at_most
from campaigns.rules.injuries import CasualtyCause, roll_serious_injury
from campaigns.rules.words import gc, listed

ENOUGH = Option("enough", "Nobody else")


def sell_captive(captive: WarriorSheet, captor: str, spoils: Sequence[Effect]) -> Script[FateOutcome]:
    face = yield from roll("captive-price", f"What does {captive.name} fetch?")
    gold = face * captive.rules.figures.captive_gold_per_pip
    price = Effect(EffectKind.GOLD, f"Sold {captive.name} for {gc(gold)}", "captive", gold)
    return FateOutcome([Effect(EffectKind.GONE, f"Sold by {captor}", Fate.SOLD)], [price, *spoils])


def fight_in_the_pit(
    captive: WarriorSheet, fit: Mapping[str, WarriorSheet], arms: Sequence[Effect], cause: CasualtyCause
) -> Script[FateOutcome]:
    figures = captive.rules.figures
    keys = yield from _pick_fighters(captive.name, fit)
    names = listed(fit[key].name for key in keys)
    ends = [*(Option(key, f"{fit[key].name} won") for key in keys), Option("captive", f"{captive.name} won")]
    while True:
        winner = yield from choose("pit-winner", "Fight it out on the table. Who struck the last blow?", ends)
        end = "won" if winner == "captive" else "lost"
        if (yield from ask_to_vouch(f"{captive.name} fought {names} In the Pit, and {end}. Is that right?")):
            break
    gold = Effect(EffectKind.GOLD, f"In the Pit: {gc(figures.duel_gold)}", "prize", figures.duel_gold)
    xp = Effect(EffectKind.BONUS_XP, f"In the Pit: +{figures.duel_xp} XP", amount=figures.duel_xp)
    if winner != "captive":
        killed = Effect(EffectKind.GONE, f"Killed In the Pit by {fit[winner].name}", Fate.KILLED)
        return FateOutcome([killed], [gold, *arms], {winner: [xp]})
    beaten = {}
    for key in keys:
        beaten[key] = yield from roll_serious_injury(fit[key], cause)
    prompt = f"Does {captive.name} go free?"
    kept = yield from roll_at_most("freedom", prompt, figures.captive_kept_on, "Kept, to fight another day", "Set free")
    freedom = [] if kept else [Effect(EffectKind.FREED, "Wins freedom In the Pit")]
    earned = [gold] if captive.unit.dramatis_persona else [xp, gold]
    return FateOutcome([*earned, *freedom], warriors=beaten)


def _pick_fighters(captive: str, fit: Mapping[str, WarriorSheet]) -> Script[list[str]]:
    keys: list[str] = []
    while True:
        options = [ENOUGH] if keys else []
        options += [Option(key, sheet.name) for key, sheet in fit.items() if key not in keys]
        key = yield from choose("pit-fighter", "Who else?" if keys else f"Who fights {captive}?", options)
        if key == ENOUGH.value:
            return keys
        keys.append(key)
