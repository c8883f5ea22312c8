"""The exploration dice: rolling them, keeping six, changing some, and the shards and location that they find."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import D6, Option, Script, choose, roll
from campaigns.rules.exploration.chart import location_for
from campaigns.rules.exploration.discoveries import use_up_discoveries
from campaigns.rules.exploration.wording import matching_dice_in_words
from campaigns.rules.post_match.lookup import warband_post_match_rules
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Warband
from campaigns.rules.schema.exploration import Discovery
from campaigns.rules.schema.post_match import ExploringRule
from campaigns.rules.words import counted, listed, lower_first

KEEP = "keep"


@dataclass(frozen=True)
class DiceAbility:
    kind: str | None
    # Who or what gives it.
    name: str
    note: str = ""


@dataclass(frozen=True)
class ExploringParty:
    rules: Rulebook
    warband: Warband
    # Everyone who is with the team, by key.
    warriors: Mapping[str, WarriorSheet]
    # The keys of those who fought and were not taken out.
    standing: Sequence[str]
    carried: Mapping[str, Sequence[Item]] = field(default_factory=dict)
    discoveries: Sequence[Discovery] = ()

    @property
    def heroes(self) -> dict[str, WarriorSheet]:
        return {key: sheet for key, sheet in self.warriors.items() if sheet.is_hero}

    @property
    def searchers(self) -> dict[str, WarriorSheet]:
        return {key: self.warriors[key] for key in self.standing if self.warriors[key].is_hero}

    def abilities_of(self, key: str) -> Iterator[DiceAbility]:
        sheet = self.warriors[key]
        yield DiceAbility(sheet.unit.explores, sheet.name)
        yield from (DiceAbility(skill.explores, sheet.name) for skill in sheet.skills)
        for item in {each.slug: each for each in self.carried.get(key, ())}.values():
            yield DiceAbility(item.explores, f"{sheet.name}'s {lower_first(item.name)}", item.note)

    def abilities_of_kind(self, kind: str) -> list[DiceAbility]:
        """One for each time that the team can do this to its dice."""
        abilities = [each for key in self.standing for each in self.abilities_of(key)]
        abilities += [DiceAbility(each.explores, each.name) for each in self.discoveries for _ in range(each.times)]
        abilities += [
            DiceAbility(e.explores, e.name) for e in warband_post_match_rules(self.rules, self.warband, ExploringRule)
        ]
        return [each for each in abilities if each.kind == kind]

    def shards_for(self, dice: Sequence[int]) -> int:
        return sum(sum(dice) >= total for total in self.rules.wyrdstone.totals) + self.warband.extra_shards

    def finds_in_words(self, dice: Sequence[int]) -> str:
        location = location_for(dice)
        return counted(self.shards_for(dice), "shard") + (f" · {location.name}" if location else "")


def explore(party: ExploringParty, *, won: bool) -> Script[list[Effect]]:
    dice = []
    for key, hero in party.searchers.items():
        faces = [(yield from roll("explore", f"What does {hero.name} turn up?"))]
        if any(each.kind == "twice" for each in party.abilities_of(key)):
            faces.append((yield from roll("explore-twice", f"{hero.name} rolls a second die")))
        options = [Option(str(face), str(face)) for face in sorted(set(faces))]
        dice.append(int((yield from choose("keep-die", "Keep which?", options))))
    if won:
        dice.append((yield from roll("winners-die", "The winner's extra die")))
    for ability in party.abilities_of_kind("extra"):
        dice.append((yield from roll("extra-die", f"{ability.name}: an extra die")))
    for ability in party.abilities_of_kind("choose"):
        options = [Option(str(face), str(face), party.finds_in_words([*dice, face])) for face in D6.faces]
        dice.append(int((yield from choose("chosen-die", f"{_showing(dice)} {ability.name}: pick one more.", options))))
    kept = min(len(dice), party.rules.wyrdstone.dice_kept)
    for ability in party.abilities_of_kind("discard"):
        dice.append((yield from roll("extra-die", f"{ability.name}: an extra die")))
    while len(dice) > kept:
        yield from _drop_a_die(party, dice, kept)
    yield from _reroll_dice(party, dice)
    for ability in party.abilities_of_kind("shift"):
        yield from _shift_a_die(party, ability.name, dice)

    shards = party.shards_for(dice)
    effects = [Effect(EffectKind.SHARDS, f"{counted(shards, 'shard')}, from dice totalling {sum(dice)}", amount=shards)]
    if location := location_for(dice):
        effects.append(
            Effect(EffectKind.LOCATION, f"{matching_dice_in_words(location)}: {location.name}", location.slug, 1)
        )
    return effects + use_up_discoveries(party.discoveries, lambda each: each.until == "exploration")


def _showing(dice: Sequence[int]) -> str:
    return f"You have {listed(map(str, sorted(dice)))}."


def _changed(dice: Sequence[int], old: int, *new: int) -> list[int]:
    place = dice.index(old)
    return [*dice[:place], *new, *dice[place + 1 :]]


def _drop_a_die(party: ExploringParty, dice: list[int], kept: int) -> Script[None]:
    is_last = len(dice) == kept + 1
    options = [
        Option(str(face), f"Drop a {face}", party.finds_in_words(_changed(dice, face)) if is_last else "")
        for face in sorted(set(dice))
    ]
    dice.remove(int((yield from choose("drop-die", f"{_showing(dice)} Keep {kept} of them.", options))))


def _leave_them(party: ExploringParty, dice: Sequence[int]) -> Option:
    return Option(KEEP, "Leave them as they are", party.finds_in_words(dice))


def _reroll_dice(party: ExploringParty, dice: list[int]) -> Script[None]:
    # No die is rolled again twice.
    first_rolls, declined = list(dice), set()
    for ability in party.abilities_of_kind("reroll"):
        if ability in declined:
            continue
        options = [Option(f"{face}:0", f"Roll the {face} again") for face in sorted(set(first_rolls))]
        prompt = f"{_showing(dice)} {ability.name} can re-roll one. {ability.note}".strip()
        change = yield from choose("change-die", prompt, [*options, _leave_them(party, dice)])
        if change == KEEP:
            declined.add(ability)
        else:
            old = int(change.partition(":")[0])
            first_rolls.remove(old)
            dice[dice.index(old)] = yield from roll("new-die", "The new die")


def _shift_a_die(party: ExploringParty, name: str, dice: list[int]) -> Script[None]:
    options = [
        Option(f"{face}:{to}", f"Turn the {face} into a {to}", party.finds_in_words(_changed(dice, face, to)))
        for face in sorted(set(dice))
        for to in (face + 1, face - 1)
        if 0 < to < 7
    ]
    prompt = f"{_showing(dice)} {name} can change one."
    change = yield from choose("change-die", prompt, [*options, _leave_them(party, dice)])
    if change != KEEP:
        old, new = map(int, change.split(":"))
        dice[dice.index(old)] = new
