"""Rolling one of a list's own fates, for a captive, for all of them at once, or for people found when exploring."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.rules.captivity import wording
from campaigns.rules.captivity.captor_team import ESCORT, LARGE_CAPTIVE, CaptorTeam
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet, new_sheet
from campaigns.rules.dice import D6, TWO_D6, Choice, Option, Script, choose, draw_lots, roll, roll_to_reach, row_for
from campaigns.rules.quantities import D3, roll_quantity
from campaigns.rules.schema import CaptiveFate, CaptiveResult, Unit
from campaigns.rules.words import counted, gc

NEW_GROUP = "new"


@dataclass(frozen=True)
class Captive:
    sheet: WarriorSheet
    # His gear, as the captor would gain it.
    spoils: Sequence[Effect] = ()
    # 1 if the captor won the match that he was taken in, and -1 if his own team did.
    edge: int = 0

    @property
    def size(self) -> int:
        return LARGE_CAPTIVE if self.sheet.unit.large else 1


@dataclass(frozen=True)
class FreeRecruit:
    unit: Unit
    # Blank for somebody who was found when exploring.
    name: str = ""
    # The key of the group that he joins. Without one, he starts his own.
    group: str = ""
    effects: Sequence[Effect] = ()


@dataclass
class FateOutcome:
    # For each of the captives.
    captive: list[Effect] = field(default_factory=list)
    captor: list[Effect] = field(default_factory=list)
    # By the keys of the captor's warriors.
    warriors: dict[str, list[Effect]] = field(default_factory=lambda: defaultdict(list))
    recruits: list[FreeRecruit] = field(default_factory=list)


def has_room_for_fate(team: CaptorTeam, fate: CaptiveFate) -> bool:
    """Whether the fate could come to anything, which it cannot if it only makes recruits and none would fit."""
    units = [team.warband.units.get(result.becomes or "") for result in fate.results]
    return any(not unit or team.has_room_for([new_sheet(team.rules, team.warband, unit, "")]) for unit in units)


def impose_fate(team: CaptorTeam, fate: CaptiveFate, captive: Captive) -> Script[FateOutcome]:
    if fate.decided_by == "nothing":
        go_ahead = Option("yes", fate.name, wording.fate_in_words(team.warband, fate))
        yield Choice("go-ahead", f"Is this the end of {captive.sheet.name}?", [go_ahead])
    roller = FateRoller(team, fate)
    yield from roller.settle_captive(captive)
    return roller.outcome


def send_captives_away(
    team: CaptorTeam, fate: CaptiveFate, captives: Sequence[Captive], prisoners: int
) -> Script[FateOutcome]:
    count, roller = len(captives) + prisoners, FateRoller(team, fate)
    # Asked even of a lone hero, since the rest may take no dice.
    escorts = [Option(key, sheet.name, "Misses the next match") for key, sheet in team.available_escorts.items()]
    escort = yield Choice("escort", f"Who takes {counted(count, 'captive')} away, for good?", escorts)
    outcome = roller.outcome
    outcome.warriors[escort].append(Effect(EffectKind.MISS, f"{fate.name}: away for the next match", ESCORT, 1))
    outcome.captive.append(Effect(EffectKind.GONE, f"Sent away by {team.name}", Fate.KILLED))
    outcome.captor += [effect for captive in captives for effect in captive.spoils]
    sent = f"{fate.name}: {counted(count, 'captive')} sent away"
    outcome.captor.append(Effect(EffectKind.PRISONERS, sent, amount=-prisoners))
    yield from roller.reward_captor(next(each for each in fate.results if min(count, 6) <= each.up_to))
    return outcome


def capture_people_found(team: CaptorTeam, fate: CaptiveFate, count: int, places: int) -> Script[FateOutcome]:
    """For a location of the exploration chart. `places` are the empty ones in the team's cages."""
    roller = FateRoller(team, fate)
    for number in range(1, count + 1):
        who = f"prisoner {number} of {count}" if count > 1 else "the stranger"
        yield from roller.settle_person_found(who, has_a_place=number <= places)
    return roller.outcome


class FateRoller:
    """Gathers what comes of a fate in `outcome`."""

    def __init__(self, team: CaptorTeam, fate: CaptiveFate) -> None:
        self.team, self.fate, self.outcome = team, fate, FateOutcome()

    def settle_captive(self, captive: Captive) -> Script[None]:
        team, outcome, name = self.team, self.outcome, captive.sheet.name
        result = yield from self._decide(name, captive)
        spoils = captive.spoils
        if result.ends == "escapes":
            xp = (yield from roll_quantity("escape-xp", f"What has {name} learnt?", D3)) if captive.sheet.is_hero else 1
            outcome.captive.append(Effect(EffectKind.FREED, f"Escapes from {team.name}"))
            if captive.sheet.advance_thresholds:
                outcome.captive.append(Effect(EffectKind.BONUS_XP, f"The escape: +{xp} XP", amount=xp))
            spoils = ()
        elif unit := self._unit_with_room(result):
            group = (yield from self._pick_group(unit, name)) if result.joins_a_group else ""
            unit = _as_he_was(unit, captive.sheet) if result.as_he_was else unit
            outcome.recruits.append(FreeRecruit(unit, name, group, team.groups[group].gear if group else ()))
            outcome.captive.append(Effect(EffectKind.GONE, f"Now with {team.name}, among the {unit.plural}", Fate.LEFT))
            spoils = () if group else spoils
        else:
            end = "Eaten" if result.ends == "eaten" else "Put to death"
            why = ", who had no room for him" if result.becomes else ""
            outcome.captive.append(Effect(EffectKind.GONE, f"{end} by {team.name}{why}", Fate.KILLED))
        if result.ends == "eaten":
            outcome.captor.append(meal_effect(name, captive.size))
        outcome.captor += spoils
        yield from self.reward_captor(result)

    def settle_person_found(self, who: str, *, has_a_place: bool) -> Script[None]:
        outcome = self.outcome
        result = yield from self._decide(who)
        if (unit := self._unit_with_room(result)) and unit.most_pressed:
            outcome.recruits.append(FreeRecruit(unit))
        elif unit:
            self._record(EffectKind.STORY, f"one more for the {unit.plural}, free under Hire")
            outcome.captor.append(Effect(EffectKind.FREE_HIRE, slug=unit.slug))
        elif result.ends == "eaten":
            outcome.captor.append(meal_effect(who, 1))
        elif result.ends == "locked-up" and has_a_place:
            self._record(EffectKind.PRISONERS, f"{who} is locked up", amount=1)
        else:
            why = ", for want of room" if result.becomes or result.ends == "locked-up" else ""
            self._record(EffectKind.STORY, f"{who} is left behind{why}")
        yield from self.reward_captor(result)

    def reward_captor(self, result: CaptiveResult) -> Script[None]:
        xp = result.xp
        for die in range(1, result.xp_d3 + 1):
            xp += yield from roll_quantity("xp", "How much more XP?" if die > 1 else "How much XP?", D3)
        if result.gold_per_pip:
            gold = result.gold_per_pip * (yield from roll("gold", f"How much gold? D6 × {result.gold_per_pip}"))
            self._record(EffectKind.GOLD, gc(gold), "captive", gold)
        if result.shards:
            self._record(EffectKind.SHARDS, counted(result.shards, "shard"), amount=result.shards)
        shares = yield from self._share_xp(xp, result.xp_to)
        for key, share in shares.items():
            text = f"{self.fate.name}: +{share} XP"
            self.outcome.warriors[key].append(Effect(EffectKind.BONUS_XP, text, amount=share))

    def _record(self, kind: EffectKind, text: str, slug: str = "", amount: int = 0) -> None:
        self.outcome.captor.append(Effect(kind, f"{self.fate.name}: {text}", slug, amount))

    def _decide(self, who: str, captive: Captive | None = None) -> Script[CaptiveResult]:
        fate, leader = self.fate, self.team.warriors[self.team.leader_key]
        if fate.decided_by == "die":
            chart = wording.fate_chart_rows(self.team.warband, fate)
            face = yield from roll("fate", f"What becomes of {who}?", D6, chart)
            return fate.results[chart.index(row_for(chart, face))]
        if fate.decided_by == "nothing":
            return fate.results[0]
        success, failure = (wording.result_in_words(self.team.warband, each) for each in fate.results)
        if fate.decided_by == "test" or captive is None:
            prompt = f"{leader.name} tests on Ld {self.team.leadership_for_pressing}, for {who}"
            fails = yield from roll_to_reach("press", prompt, self.team.leadership_for_pressing + 1, success, failure)
        else:
            ours, theirs = (
                self.team.leadership_for_pressing + (captive.edge > 0),
                captive.sheet.profile["Ld"] + (captive.edge < 0),
            )
            score = ours + (yield from roll("press", f"{leader.name} makes his offer: 2D6 + {ours}", TWO_D6))
            # He must reach the leader's score to hold out.
            prompt = f"{who} resists: 2D6 + {theirs}, against {score}"
            fails = yield from roll_to_reach("resist", prompt, score - theirs, success, failure)
        return fate.results[1 if fails else 0]

    def _unit_with_room(self, result: CaptiveResult) -> Unit | None:
        team = self.team
        if unit := team.warband.units.get(result.becomes or ""):
            newcomers = [*(each.unit for each in self.outcome.recruits if each.unit.slug == unit.slug), unit]
            if team.has_room_for([new_sheet(team.rules, team.warband, each, "") for each in newcomers]):
                return unit
        return None

    def _pick_group(self, unit: Unit, name: str) -> Script[str]:
        options = [Option(NEW_GROUP, "A group of his own", "His gear goes to the stash")]
        options += [
            Option(key, group.name, "He has their XP, and swaps his gear for theirs")
            for key, group in self.team.groups.items()
            if group.unit == unit.slug
        ]
        key = yield from choose("group", f"Which group does {name} join?", options)
        return "" if key == NEW_GROUP else key

    def _share_xp(self, xp: int, to: str) -> Script[Counter[str]]:
        team = self.team
        heroes = {key: sheet for key, sheet in team.heroes.items() if sheet.advance_thresholds}
        keys = [key for key in heroes if to != "leader" or key == team.leader_key]
        shares: Counter[str] = Counter()
        if not keys:
            return shares
        for point in range(1, xp + 1):
            prompt = f"Who gains XP {point} of {xp}?" if xp > 1 else "Who gains the XP?"
            if to == "random":
                gainer = keys[(yield from draw_lots("lucky-hero", prompt, [heroes[key].name for key in keys]))]
            else:
                options = [Option(key, heroes[key].name, f"On {heroes[key].xp + shares[key]} XP") for key in keys]
                gainer = yield from choose("gains-xp", prompt, options)
            shares[gainer] += 1
        return shares


def meal_effect(name: str, size: int) -> Effect:
    return Effect(EffectKind.MEAL, f"Ate {name}, and count as {size} fewer when next selling wyrdstone", amount=size)


def _as_he_was(unit: Unit, sheet: WarriorSheet) -> Unit:
    """Less the skills that are a leader's or a wizard's, or that would arm him from another list."""
    skills = tuple(skill.slug for skill in sheet.skills if not (skill.needs or skill.opens))
    return unit.model_copy(update={"profile": sheet.profile, "skills": skills})
