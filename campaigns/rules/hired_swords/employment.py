"""Settling with a hired sword after a match: whether he stays, and what he is owed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaigns.rules import upkeep
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.hired_swords.charts import (
    HiredSwordOutcome,
    MatchParticipation,
    ask_if_skirmish_won,
    charts_of,
    roll_on_his_chart,
)
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Item
from campaigns.rules.words import counted

# One with this trait waits for his upkeep, in a team with a priest of this lore.
DEVOUT, SIGMAR = shipped_slug("traits", "devout-gaoler"), shipped_slug("lores", "sigmar")
MINIONS = "By a D6: on 1 or 2, D3+1 Zombies; on 3 or 4, D3+1 Ghouls; on 5 or 6, a Vampire and 2 Ghouls"


@dataclass(frozen=True)
class OpponentTags:
    """The tags of the warbands and warriors that a team faced, and of the warbands whose leader it took out."""

    tags: Collection[str] = ()
    leaders_felled: Collection[str] = ()


@dataclass(frozen=True)
class Employment:
    """A hired sword, and the team that he was with for a match."""

    sheet: WarriorSheet
    team: Sequence[WarriorSheet]
    part: MatchParticipation
    shards: int = 0
    stash: Sequence[Item] = ()
    # He has been waiting for his upkeep since an earlier match.
    in_arrears: bool = False

    @property
    def has_lost_his_master(self) -> bool:
        master = self.sheet.unit.leaves_with
        return bool(master) and all(each.unit.slug != master for each in self.team)

    @property
    def is_owed_upkeep(self) -> bool:
        unit = self.sheet.unit
        # A follower's upkeep is added to his master's.
        charges = bool(unit.upkeep or unit.upkeep_shards) and not unit.is_follower
        return charges and (self.part.fought or self.in_arrears)

    @property
    def must_be_settled(self) -> bool:
        rolls = any(map(self.part.qualifies_for, charts_of(self.sheet, "upkeep")))
        return self.sheet.stays_one_match or self.has_lost_his_master or self.is_owed_upkeep or rolls

    def gold_due(self, opposition: OpponentTags) -> int:
        unit = self.sheet.unit
        lower = [gold for tag, gold in unit.upkeep_against.items() if tag in opposition.tags]
        lower += [gold for tag, gold in unit.upkeep_for_leader.items() if tag in opposition.leaders_felled]
        followers = [each.unit for each in self.team if each.unit.is_follower and each.unit.leaves_with == unit.slug]
        return min([upkeep.upkeep_due(unit, self.team), *lower]) + sum(each.upkeep for each in followers)

    def settle(self, opposition: OpponentTags) -> Script[HiredSwordOutcome]:
        sheet, is_owed = self.sheet, self.is_owed_upkeep
        if sheet.stays_one_match:
            return _leaves("Moves on after one match")
        if self.has_lost_his_master:
            return _leaves("Has nobody left to follow")
        for chart in filter(self.part.qualifies_for, charts_of(sheet, "upkeep")):
            row = yield from roll_on_his_chart(sheet, chart)
            match row.then:
                case "leaves":
                    return _leaves(row.name)
                case "robs":
                    return self._robs(row.name)
                case "free":
                    return self._waives()
                case "rescue":
                    return (yield from self._rescue())
            is_owed = is_owed or row.then == "charges"
        return (yield from self._pay(self.gold_due(opposition))) if is_owed else HiredSwordOutcome()

    def _pay(self, gold: int) -> Script[HiredSwordOutcome]:
        sheet, shards = self.sheet, self.sheet.unit.upkeep_shards
        if not shards:
            if not gold:
                return self._waives()
            will_wait = DEVOUT in sheet.unit.traits and any(each.unit.lore == SIGMAR for each in self.team)
            effects = yield from upkeep.settle_upkeep(sheet, "", gold, {}, will_wait=will_wait)
            return HiredSwordOutcome(tuple(effects[""]))
        due = counted(shards, "shard")
        if self.shards < shards:
            return _leaves(f"Leaves, for want of {due}")
        options = [Option("pay", f"Pay {due}"), Option("leave", f"Let {sheet.name} go", "For good, with any XP")]
        if (yield from choose("upkeep", f"{sheet.name} is owed {due}", options)) == "leave":
            return _leaves("Leaves unpaid")
        return HiredSwordOutcome(
            for_team=(Effect(EffectKind.SHARDS, f"Upkeep for {sheet.name}: {due}", amount=-shards),)
        )

    def _waives(self) -> HiredSwordOutcome:
        return HiredSwordOutcome((Effect(EffectKind.STORY, "Asks for no upkeep this time"),))

    def _robs(self, text: str) -> HiredSwordOutcome:
        stolen = [Effect(EffectKind.USED, f"Stolen: {item.name}", item.slug) for item in self.stash]
        if self.shards:
            stolen.append(Effect(EffectKind.SHARDS, f"Stolen: {counted(self.shards, 'shard')}", amount=-self.shards))
        return HiredSwordOutcome(_leaves(text).for_him, tuple(stolen))

    def _rescue(self) -> Script[HiredSwordOutcome]:
        name = self.sheet.name
        prompt = f"Minions come for {name}. {MINIONS}. Play D3 turns. Did she live, and her team take one of them out?"
        if (
            yield from ask_if_skirmish_won(prompt, f"{name} lived, and her team took out one of those who came for her")
        ):
            return self._waives()
        return _leaves("Leaves a team that did not stand by her")


def _leaves(text: str) -> HiredSwordOutcome:
    return HiredSwordOutcome((Effect(EffectKind.GONE, text, Fate.LEFT),))
