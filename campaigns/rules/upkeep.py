"""What a beast or a hired sword is owed after a match, and the ways of settling it."""

from collections.abc import Iterable, Mapping, Sequence

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.schema import Unit
from campaigns.rules.words import gc, tag_name

# The slug of a match that is missed for want of upkeep.
UNPAID = "unpaid"
LEAVES_UNPAID = Effect(EffectKind.GONE, "Leaves unpaid", Fate.LEFT)


def upkeep_due(unit: Unit, team: Iterable[WarriorSheet]) -> int:
    tags = {tag for sheet in team for tag in sheet.tags}
    return max([unit.upkeep, *(gold for tag, gold in unit.upkeep_beside.items() if tag in tags)])


def settle_upkeep(
    sheet: WarriorSheet, key: str, due: int, food: Mapping[str, str], *, will_wait: bool = False, is_short: bool = False
) -> Script[dict[str, list[Effect]]]:
    """Settles his upkeep, returning effects by warriors' keys. `food` is who could be eaten, if gold is short."""
    options = [Option("pay", f"Pay {gc(due)}"), Option("leave", f"Let {sheet.name} go", "For good, with any XP")]
    meal = sheet.rules.figures.eaten_for_upkeep
    if len(food) >= meal:
        options.insert(1, Option("feed", f"Feed {sheet.name} {meal} team-mates instead"))
    if will_wait:
        options.insert(1, Option("owe", "Pay after the next match", f"{sheet.name} stays, and sits that one out"))
    short = sheet.unit.short_upkeep
    if is_short and short:
        note = f"{sheet.name} counts as two warriors until paid in full"
        options.insert(1, Option("short", f"Pay {gc(short)}", note))
    choice = yield from choose("upkeep", f"{sheet.name} is owed {gc(due)}", options)
    if choice == "short":
        return {key: [Effect(EffectKind.GOLD, f"Short upkeep for {sheet.name}: {gc(short)}", "upkeep", -short)]}
    if choice == "owe":
        return {key: [Effect(EffectKind.MISS, "Will not fight until paid", UNPAID, 1)]}
    if choice == "pay":
        return {key: [Effect(EffectKind.GOLD, f"Upkeep for {sheet.name}: {gc(due)}", "upkeep", -due)]}
    if choice == "leave":
        return {key: [LEAVES_UNPAID]}
    eaten: dict[str, list[Effect]] = {}
    while len(eaten) < meal:
        options = [Option(mate, name) for mate, name in food.items() if mate not in eaten]
        victim = yield from choose("eaten", "Who is eaten?", options)
        eaten[victim] = [Effect(EffectKind.GONE, f"Eaten by {sheet.name}", Fate.KILLED)]
    return eaten


def settle_feud(gold: int, sides: Mapping[str, Sequence[str]]) -> Script[list[str]]:
    """The keys of those who leave, or none if it is paid. `sides` holds the keys of each tag's warriors."""
    options = [Option("pay", f"Pay {gc(gold)}")]
    options += [Option(tag, f"Let every {tag_name(tag)} go", "For good, with any XP") for tag in sides]
    prompt = f"Keeping the peace between {' and '.join(map(tag_name, sides))} costs {gc(gold)}"
    choice = yield from choose("upkeep", prompt, options)
    return list(sides.get(choice, ()))
