"""The gear that a fight uses up: one-use items, drugs with their side effects, and fine clothes."""

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import Dice, Option, Script, choose, roll_at_most, roll_on_chart
from campaigns.rules.injuries import injury_effects
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Item

ADDICTED, HABIT = shipped_slug("conditions", "addicted"), shipped_slug("goods", "crimson-shade")
DRUG_PROOF = shipped_slug("tags", "drug-proof")


def use_up_item(sheet: WarriorSheet, item: Item, *, at_hand: bool, compulsory: bool) -> Script[list[Effect]]:
    name = item.name.lower()
    if not at_hand:
        return [Effect(EffectKind.GONE, f"Leaves, for want of {name}", Fate.LEFT)]
    if not compulsory:
        options = [Option("used", "Yes, it is gone"), Option("kept", "No, it was kept")]
        if (yield from choose("used", f"Did {sheet.name} use the {name}?", options)) == "kept":
            return []
    effects = [Effect(EffectKind.USED, f"Used the {name}", item.slug)]
    if (drug := sheet.rules.charts.drugs.get(item.slug)) and DRUG_PROOF not in sheet.tags:
        result = yield from roll_on_chart(
            "aftereffect", f"What does the {name} leave behind?", Dice(drug.dice), drug.chart
        )
        effects += injury_effects(sheet, result, item.name, f"{item.name}: {result.name.lower()}")
    return effects


def roll_for_ruin(item: Item) -> Script[list[Effect]]:
    prompt = f"What became of the {item.name.lower()}?"
    ruined = yield from roll_at_most("ruin", prompt, item.ruined_on, "Ruined", "No harm done")
    return [Effect(EffectKind.USED, f"{item.name}: ruined", item.slug)] if ruined else []
