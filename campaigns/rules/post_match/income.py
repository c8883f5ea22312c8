"""Rules that change what a team is paid, or that cost it gold before it can spend any."""

from collections.abc import Sequence

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import Choice, Dice, Option, Script, ask_for_number, choose, roll, roll_to_reach
from campaigns.rules.post_match.lookup import post_match_rules_of
from campaigns.rules.schema import CoreRules, Item
from campaigns.rules.schema.post_match import BribeRule, GambleRule, IncomeRule
from campaigns.rules.words import gc


def size_for_income(rules: CoreRules, team: Sequence[WarriorSheet], eaten: int = 0) -> int:
    """The number of warriors by which the team's wyrdstone is priced. Whatever it has `eaten`, each counts as one."""
    counts, mobs, columns = [], set(), 0
    for sheet in (each for each in team if not each.unit.hired):
        his = post_match_rules_of(sheet, IncomeRule)
        columns = max([columns, *(rule.columns_smaller for rule in his)])
        if sheet.unit.mob:
            mobs.add(sheet.unit.slug)
        else:
            counts.append(max((rule.counts_as for rule in his), default=1))
    size = max(len(counts), sum(counts) - eaten) + len(mobs)
    smaller = [least for least in rules.wyrdstone.team_sizes if least <= size]
    return max(smaller[:-columns], default=1) if columns else size


def gamble(sheet: WarriorSheet, rule: GambleRule, treasury: int) -> Script[list[Effect]]:
    stake, ld = sheet.xp * rule.gold_per_xp, sheet.profile["Ld"]
    loss = max(0, min(stake, treasury))
    risk = Option("yes", "Risk it", f"Win {gc(stake)} on {ld} or less, or else lose {gc(loss)}")
    choice = yield from choose("gamble", f"Does {sheet.name} chance a Ld test?", [risk, Option("no", "Not this time")])
    if choice == "no":
        return []
    prompt, passed, failed = f"{sheet.name} tests on Ld {ld}", f"Wins {gc(stake)}", f"Loses {gc(loss)}"
    if not (yield from roll_to_reach("test:Ld", prompt, ld + 1, passed, failed)):
        return [Effect(EffectKind.GOLD, f"{rule.name}: wins {gc(stake)}", "loot", stake)]
    return [Effect(EffectKind.GOLD, f"{rule.name}: loses {gc(loss)}", "fee", -loss)] if loss else []


def pay_bribes(sheet: WarriorSheet, rule: BribeRule, treasury: int) -> Script[list[Effect]]:
    options = [Option("no", "No")]
    if treasury >= rule.gold_each:
        options.insert(0, Option("yes", "Yes"))
    if (yield Choice("bribed", f"Did {sheet.name} bribe anyone to fight on?", options)) == "no":
        return []
    prompt = f"How many bribes of {gc(rule.gold_each)}? Count each warrior each time that he was paid."
    gold = rule.gold_each * (yield from ask_for_number("bribes", prompt, treasury // rule.gold_each))
    return [Effect(EffectKind.GOLD, f"{rule.name}: {gc(gold)}", "fee", -gold)]


def roll_resale_dice(item: Item) -> Script[list[Effect]]:
    prompt = f"The {item.name.lower()} also fetches half of its price dice"
    gold = (yield from roll("resale-dice", prompt, Dice(item.price_dice))) * item.price_times // 2
    return [Effect(EffectKind.GOLD, f"{gc(gold)} more for the {item.name.lower()}", "loot", gold)] if gold else []
