"""A list's own rolls before a fight, and the questions after it about what they cost."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import (
    Option,
    Script,
    ask_to_vouch,
    choose,
    roll_d3,
    roll_to_reach,
)
from campaigns.rules.quantities import D3, roll_quantity
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, PreFightRoll, Warband
from campaigns.rules.schema.pre_fight import Expendable
from campaigns.rules.words import counted, gc, listed, tag_name

# The tags of a fighter who has one attempt at a rune, who has a second, and who makes one of his list's rolls.
INSCRIBES, INSCRIBES_TWICE, ROLLS = "inscribes", "inscribes-twice", "rolls-"
NOBODY, SMALL_ITEM = "nobody", "small-item"
# Effects by their warrior's key.
Losses = dict[str, list[Effect]]


def can_inscribe_runes(sheet: WarriorSheet) -> bool:
    runes = sheet.warband.pre_fight.runes
    return bool(runes and sheet.lore and sheet.lore.slug == runes.lore)


def pre_fight_ability_tags(sheet: WarriorSheet, team: Sequence[WarriorSheet], *, has_searched: bool) -> Iterator[str]:
    """What he can do before this fight, as his tags in it. `team` are those who are fit for it."""
    rules = sheet.warband.pre_fight
    for each in rules.rolls.values():
        if each.slug in sheet.labels and not (each.unless_searched and has_searched):
            yield ROLLS + each.slug
    if rules.runes and can_inscribe_runes(sheet):
        yield INSCRIBES
        if any(rules.runes.second_with in each.labels for each in team):
            yield INSCRIBES_TWICE


def rune_attempts(tags: Collection[str]) -> int:
    return (INSCRIBES in tags) + (INSCRIBES_TWICE in tags)


def roll_before_the_fight(warband: Warband, rule: PreFightRoll, name: str, leadership: int) -> Script[int]:
    prompt = f"{rule.name}: {name} tests on Ld {leadership}"
    if rule.test and (yield from roll_to_reach("test:Ld", prompt, leadership + 1, "Passed", "Failed")):
        return 0

    def meaning(number: int) -> str:
        unit = warband.units.get(rule.brings or "")
        return f"{counted(number, unit.name, unit.plural)} for this fight" if unit else f"{number} {rule.counts}"

    rolled = yield from roll_d3("how-many", f"{rule.name}: how many for {name}?", lambda d3: meaning(d3 + rule.plus))
    return rolled + rule.plus


def ask_if_expendable_lost(
    rule: Expendable, holder_key: str, holder: str, candidates: Mapping[str, WarriorSheet]
) -> Script[Losses]:
    kind = next(iter(candidates.values())).unit.name
    prompt, end = {
        "bursts": (f"Did a {kind} burst? He is dead, with no roll.", "Burst"),
        "held": (f"Did {holder} hold a {kind}? He dies too.", f"Died with {holder}"),
    }[rule.lost_if]
    options = [Option(NOBODY, "No"), *(Option(key, sheet.name) for key, sheet in candidates.items())]
    key = yield from choose("lost", prompt, options)
    if key == NOBODY:
        return {}
    losses = {key: [Effect(EffectKind.GONE, end, Fate.DEAD)]}
    if rule.lost_if == "held":
        # An entry on the holder keeps his death from being undone while this loss stands.
        losses[holder_key] = [Effect(EffectKind.STORY, f"Took {candidates[key].name} with him")]
    return losses


def ask_what_runes_ruined(
    smith: str, attempts: int, small_item: int, team: Mapping[str, tuple[str, Sequence[Item]]]
) -> Script[Losses]:
    """`team` holds each fighter's name and gear, by his key. The smith's own key is `smith`."""
    options = [Option(SMALL_ITEM, f"A belt or boots, for {gc(small_item)}", heading="Anyone")]
    items = {f"{key} {item.slug}": item for key, (_, gear) in team.items() for item in gear}
    options += [Option(value, item.name, heading=team[value.split()[0]][0]) for value, item in items.items()]
    losses: Losses = {}
    for prompt in (f"Did {team[smith][0]} roll a 2 for a rune?", "And for his other rune?")[:attempts]:
        if (yield from choose("rune-failed", prompt, [Option("no", "No"), Option("yes", "Yes")])) == "no":
            break
        value = yield from choose("ruined", "What did it destroy?", options, compact=True)
        if item := items.get(value):
            key, loss = value.split()[0], Effect(EffectKind.USED, f"{item.name}: destroyed by a rune", item.slug)
        else:
            key, loss = smith, Effect(EffectKind.GOLD, f"A ruined belt or boots: {gc(small_item)}", "fee", -small_item)
        losses.setdefault(key, []).append(loss)
    return losses


def roll_xp_for_kept_vow(sheet: WarriorSheet) -> Script[list[Effect]]:
    vow = next(spell.name for spell in sheet.spells.values() if spell.slug == sheet.warband.pre_fight.vow)
    options = [Option("no", "No"), Option("yes", "Yes", "An opponent confirms it")]
    claim = f"{sheet.name} took {vow} before the fight, and cast nothing in it. Is that right?"
    while (yield from choose("vow", f"Did {sheet.name} take {vow}, and cast nothing?", options)) == "yes":
        if (yield from ask_to_vouch(claim)):
            xp = yield from roll_quantity("xp", "How much XP?", D3)
            return [Effect(EffectKind.BONUS_XP, f"{vow}: +{xp} XP", amount=xp)]
    return []


def pre_fight_in_words(rules: Rulebook, warband: Warband) -> Iterator[str]:
    """In words, for the reference."""
    pre_fight, units = warband.pre_fight, warband.units
    for each in pre_fight.rolls.values():
        what = f"{units[each.brings].plural} for that fight" if each.brings else each.counts
        dice = f"D3 + {each.plus}" if each.plus else "D3"
        test = "a passed Ld test gives " if each.test else ""
        unless = ", unless he searched for a rare item after the last match" if each.unless_searched else ""
        yield f"{each.name}, before a fight: {test}{dice} {what}{unless}."
    for unit, item in pre_fight.doses.items():
        dose = rules.items[item].name.lower()
        yield f"A {units[unit].name} uses up {dose} in every fight, his own or the stash's. With none, he sits out."
    if runes := pre_fight.runes:
        yield (
            f"{rules.lores[runes.lore].name} are cast before the first turn: once, or twice if the team has a fit "
            f"{tag_name(runes.second_with)}. The injuries step asks what a roll of 2 destroyed."
        )
    for rule in pre_fight.expendables.values():
        who, name = listed(map(tag_name, rule.by), "or"), units[rule.unit].name
        end = "bursts is dead" if rule.lost_if == "bursts" else "is held dies with his holder"
        yield f"{who}: a {name} who {end}, with no injury roll."
    spells = (spell for lore in rules.lores.values() for spell in lore.spells)
    if vow := pre_fight.vow and next((spell.name for spell in spells if spell.slug == pre_fight.vow), None):
        yield f"The injuries step rolls the XP for {vow}, once an opponent has confirmed it."
