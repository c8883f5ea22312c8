"""What a team can take from those who died of its last match, and from its own warriors by eating them."""

from collections.abc import Mapping, Sequence

from campaigns.rules.captivity.captor_team import CaptorTeam
from campaigns.rules.captivity.special_fates import Captive, FateOutcome, FateRoller, meal_effect
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.dice import Choice, Option, Script, choose, roll_at_most
from campaigns.rules.hired_swords.finding import SEARCHER
from campaigns.rules.schema import CaptiveFate

# The slug of the story on a corpse whose gear has been taken.
STRIPPED = "stripped"


def loot_corpse(team: str, looters: Sequence[str], on: int, corpse: Captive) -> Script[FateOutcome]:
    name = corpse.sheet.name
    for looter in looters:
        prompt = f"Does {looter} get to {name}'s body?"
        if on == 1 or not (yield from roll_at_most("rob", prompt, on - 1, "No chance", "Takes all the gear")):
            return FateOutcome([Effect(EffectKind.STORY, f"Looted by {team}", STRIPPED)], list(corpse.spoils))
    return FateOutcome(captor=[Effect(EffectKind.STORY, f"Nobody got to {name}'s body")])


def drag_off_corpse(team: CaptorTeam, fate: CaptiveFate, corpse: Captive) -> Script[FateOutcome]:
    name, on = corpse.sheet.name, team.warband.captivity.drags_on
    prompt = f"Is there life left in {name}?"
    if on > 1 and (yield from roll_at_most("drag-off", prompt, on - 1, "Past saving", "Dragged off, and patched up")):
        return FateOutcome(captor=[Effect(EffectKind.STORY, f"{name} was past saving")])
    roller = FateRoller(team, fate)
    yield from roller.settle_captive(corpse)
    # His own team has lost him already.
    roller.outcome.captive = [Effect(EffectKind.STORY, f"Left for dead, and dragged off by {team.name}", STRIPPED)]
    return roller.outcome


def corruption_gains_by_warrior(team: CaptorTeam, profile: Mapping[str, int]) -> dict[str, list[str]]:
    """For each warrior who could gain by a corpse with this profile, the characteristics that would rise."""
    able = {key: each for key, each in team.warriors.items() if each.unit.slug in team.warband.captivity.corrupts}
    gains = {key: [stat for stat, own in each.profile.items() if profile[stat] > own] for key, each in able.items()}
    return {key: stats for key, stats in gains.items() if stats}


def take_stat_from_corpse(
    team: CaptorTeam, heroes: Mapping[str, str], dead: str, profile: Mapping[str, int]
) -> Script[FateOutcome]:
    gains = corruption_gains_by_warrior(team, profile)
    options = [Option(key, team.warriors[key].name, team.warriors[key].unit.name) for key in gains]
    key = yield from choose("corrupted", f"Who takes something of {dead}'s?", options)
    sheet = team.warriors[key]
    options = [Option(stat, f"{stat} {sheet.profile[stat]} becomes {profile[stat]}") for stat in gains[key]]
    stat = yield from choose("stat", f"What does {sheet.name} take?", options)
    # Under this name, the answer uses up that hero's search.
    yield Choice(SEARCHER, "It takes 1 shard, and a hero's search. Whose?", [Option(*each) for each in heroes.items()])
    text = f"Corruption: {dead}'s {stat} {profile[stat]}"
    rise = Effect(EffectKind.STAT, text, stat, profile[stat] - sheet.profile[stat])
    shard = Effect(EffectKind.SHARDS, "Corruption: 1 shard used", amount=-1)
    return FateOutcome([Effect(EffectKind.STORY, f"Defiled by {team.name}")], [shard], {key: [rise]})


def eat_team_mate(team: Mapping[str, Captive]) -> Script[FateOutcome]:
    options = [Option(key, each.sheet.name, each.sheet.unit.name) for key, each in team.items()]
    key = yield Choice("eaten", "Who is eaten? His gear goes to the stash, and he is gone for good.", options)
    eaten = team[key]
    gone = Effect(EffectKind.GONE, "Eaten by his own team", Fate.KILLED)
    return FateOutcome(captor=[meal_effect(eaten.sheet.name, eaten.size), *eaten.spoils], warriors={key: [gone]})
