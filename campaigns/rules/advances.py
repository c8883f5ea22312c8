"""Advances for heroes and henchmen, promotion, and who takes over from a lost leader."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from campaigns.rules.career import Effect, Kind, Sheet
from campaigns.rules.dice import D6, TWO_D6, Option, Row, Script, choose, roll, roll_on
from campaigns.rules.schema import STATS, Advance, Skill
from campaigns.rules.words import listed

NOTHING_LEFT = Effect(Kind.STORY, "Advance: nothing left to learn")
ROLL_AGAIN = "roll-again"


@dataclass(frozen=True)
class GroupAdvance:
    effects: Sequence[Effect] = ()
    promoted: str = ""
    promoted_effects: Sequence[Effect] = ()


def hero_advance(sheet: Sheet) -> Script[Effect]:
    skills = learnable(sheet)
    anywhere = _with_room(sheet, STATS)
    if not skills and not anywhere:
        return NOTHING_LEFT
    prompt = f"What does {sheet.name} learn?"
    while True:
        advance = yield from roll_on(prompt, TWO_D6, sheet.rules.charts.hero_advances)
        if advance.gives == "skill" and skills:
            return (yield from _learn(sheet, skills))
        if advance.gives != "skill" and anywhere:
            capped = [stat for stat in advance.stats if stat not in anywhere]
            return _raised((yield from _hero_stat(sheet, advance, anywhere)), capped)
        prompt = "He has no more to gain from that. Roll again."


def learnable(sheet: Sheet) -> list[Skill]:
    known = {skill.slug for skill in sheet.skills}
    return [
        skill
        for skill in sheet.rules.skills.values()
        if skill.list in sheet.skill_lists and skill.slug not in known and known.isdisjoint(skill.not_with)
    ]


def _learn(sheet: Sheet, skills: list[Skill]) -> Script[Effect]:
    options = [Option(skill.slug, skill.name, skill.note, sheet.rules.skill_lists[skill.list]) for skill in skills]
    slug = yield from choose(f"Pick a skill for {sheet.name}", options)
    return Effect(Kind.SKILL, f"Advance: {sheet.rules.skills[slug].name}", slug)


def _hero_stat(sheet: Sheet, advance: Advance, anywhere: list[str]) -> Script[str]:
    stats = _with_room(sheet, advance.stats)
    if not stats:
        prompt = f"His {listed(advance.stats)} can rise no higher. Pick another."
        return (yield from choose(prompt, _stat_options(sheet, anywhere)))
    if advance.gives == "roll" and len(stats) == 2:
        chart = [Row((1, 3), f"+1 {stats[0]}"), Row((4, 6), f"+1 {stats[1]}")]
        return stats[chart.index((yield from roll_on("Which of the two?", D6, chart)))]
    return (yield from choose("Pick one", _stat_options(sheet, stats)))


def group_advance(sheet: Sheet, members: Mapping[str, str], heroes: int) -> Script[GroupAdvance]:
    """`sheet` is the group's shared one, and `members` its warriors' names by key."""
    effect = yield from _henchman_roll(sheet, may_promote=heroes < sheet.rules.limits.heroes)
    if effect:
        return GroupAdvance([effect])
    key = yield from choose("Who becomes a hero?", [Option(key, name) for key, name in members.items()])
    promotion = yield from _promote(replace(sheet, name=members[key]))
    rest = (yield from _henchman_roll(sheet, may_promote=False, who="the rest of ")) if len(members) > 1 else None
    return GroupAdvance([rest] if rest else [], key, promotion)


def _henchman_roll(sheet: Sheet, *, may_promote: bool, who: str = "") -> Script[Effect | None]:
    """The group's gain, or None for The Lad's Got Talent."""
    chart = sheet.rules.charts.henchman_advances
    raised = {effect.slug for effect in sheet.of_kind(Kind.STAT) if effect.amount > 0}
    left = [stat for advance in chart for stat in _with_room(sheet, advance.stats) if stat not in raised]
    if not left and not may_promote:
        return NOTHING_LEFT
    prompt = f"What do {who}{sheet.name} learn?"
    while True:
        advance = yield from roll_on(prompt, TWO_D6, chart)
        if advance.gives == "promotion":
            if may_promote:
                return None
            prompt = f"{'One promotion is the limit' if who else 'There is no room for another hero'}. Roll again."
            continue
        options = _stat_options(sheet, [stat for stat in advance.stats if stat in left])
        if not options:
            prompt = f"Their {listed(advance.stats)} can rise no higher. Roll again."
            continue
        # BS is little use to a group that has already taken WS, so it is not forced on them.
        if [option.value for option in options] == ["BS"] and "WS" in raised:
            options.append(Option(ROLL_AGAIN, "Roll again instead"))
        if (stat := (yield from choose("Pick one", options))) != ROLL_AGAIN:
            return _raised(stat)
        prompt = "Roll again."


def _promote(sheet: Sheet) -> Script[list[Effect]]:
    names = sheet.rules.skill_lists
    sets = [sheet.unit.skill_lists] if sheet.unit.skill_lists else list(combinations(sheet.warband.promotion_lists, 2))
    options = {" ".join(lists): listed(names[slug] for slug in lists) for lists in sets}
    lists = yield from choose(f"Pick {sheet.name}'s skill lists", [Option(*option) for option in options.items()])
    effects = [
        Effect(Kind.PROMOTED, f"The Lad's Got Talent: a hero, with {options[lists]} skills", lists),
        Effect(Kind.STARTING_XP, amount=sheet.xp),
        *(replace(effect, text=f"As a henchman: +1 {effect.slug}") for effect in sheet.of_kind(Kind.STAT)),
    ]
    return [*effects, (yield from hero_advance(replace(sheet, effects=effects)))]


def _with_room(sheet: Sheet, stats: Iterable[str]) -> list[str]:
    return [stat for stat in stats if sheet.profile[stat] < sheet.maximums[stat]]


def _stat_options(sheet: Sheet, stats: Iterable[str]) -> list[Option]:
    return [Option(stat, f"+1 {stat}", f"{sheet.profile[stat]} becomes {sheet.profile[stat] + 1}") for stat in stats]


def _raised(stat: str, capped: Sequence[str] = ()) -> Effect:
    why = f", with {listed(capped)} at the maximum" if capped else ""
    return Effect(Kind.STAT, f"Advance: +1 {stat}{why}", stat, 1)


def successor(heroes: Mapping[str, Sheet]) -> Script[str]:
    """The key of the hero with the best Ld, then the most XP, then the best of a roll-off."""
    claims = _best({key: (sheet.profile["Ld"], sheet.xp) for key, sheet in heroes.items()})
    while len(claims) > 1:
        rolls = {}
        for key in claims:
            rolls[key] = ((yield from roll(f"Roll off for the lead: {heroes[key].name}")),)
        claims = _best(rolls)
    return claims[0]


def _best(scores: Mapping[str, tuple[int, ...]]) -> list[str]:
    top = max(scores.values())
    return [key for key, score in scores.items() if score == top]
