"""Advances for heroes and henchmen, and promotion."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from campaigns.rules import magic, special_limits
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import TWO_D6, Option, Script, choose, roll_at_most, roll_on_chart
from campaigns.rules.injuries import roll_injury_outside_a_fight
from campaigns.rules.post_match.chaos import roll_permanent_stat
from campaigns.rules.post_match.lookup import post_match_rule_of, post_match_rules_of, rule_of_kind
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import STATS, Advance, Skill, Unit
from campaigns.rules.schema.post_match import BonusSkillRule, KnighthoodRule, RolledProfileRule, SkillInsteadRule
from campaigns.rules.words import listed

NOTHING_LEFT = Effect(EffectKind.STORY, "Advance: nothing left to learn")
SLAYERS_ONLY = [shipped_slug("skill_lists", slug) for slug in ("slayer", "dwarf-slayer")]
NO_ROOM = "There is no room for another hero"
ROLL_AGAIN, A_SPELL = "roll-again", "a spell"


@dataclass(frozen=True)
class GroupAdvance:
    effects: Sequence[Effect] = ()
    # The key of the henchman whom The Lad's Got Talent picked out.
    promoted: str = ""
    promoted_effects: Sequence[Effect] = ()


def hero_advance_with_extras(sheet: WarriorSheet) -> Script[list[Effect]]:
    """A hero's advance, and whatever it brings with it."""
    gain = yield from hero_advance(sheet)
    effects, after = [gain], sheet.with_effects([gain])
    if (
        gain.kind == EffectKind.FIXED
        and not after.unit.written
        and (rolled := post_match_rule_of(after, RolledProfileRule))
    ):
        effects.append(Effect(EffectKind.EQUIPMENT, "His body has settled, and he can carry gear", rolled.equipment))
    for rule in post_match_rules_of(after, BonusSkillRule):
        if gain.kind == EffectKind.SKILL and gain.slug in rule.of and (options := _bonus_skills(after, rule)):
            slug = yield from choose("skill", f"{rule.name}: pick one more for {sheet.name}", options)
            effects.append(Effect(EffectKind.SKILL, f"{rule.name}: {sheet.rules.skills[slug].name}", slug))
    return effects


def _bonus_skills(sheet: WarriorSheet, rule: BonusSkillRule) -> list[Option]:
    opened = sheet.with_effects([Effect(EffectKind.SKILL_LIST, slug=slug) for slug in rule.lists])
    return [_skill_option(sheet, skill) for skill in learnable_skills(opened) if skill.list in rule.lists]


def hero_advance(sheet: WarriorSheet) -> Script[Effect]:
    if lore := magic.inherited_lore(sheet):
        learn = Option("magic", f"Learn from the {lore.name}", "In place of this advance")
        options = [learn, Option("roll", "Roll as usual")]
        if (yield from choose("inherit-magic", f"{sheet.name} can take up the old leader's magic", options)) == "magic":
            return (yield from magic.learn_spell(sheet, lore))
    skills = _skill_options(sheet)
    can_rise = _below_maximum(sheet, STATS)
    if not skills and not can_rise:
        return NOTHING_LEFT
    prompt = f"What does {sheet.name} learn?"
    while True:
        advance = yield from roll_on_chart("hero-advance", prompt, TWO_D6, sheet.rules.charts.hero_advances)
        if advance.gives == "skill" and skills:
            return (yield from _pick_skill(sheet, skills))
        if advance.gives != "skill" and can_rise:
            stat = yield from _pick_stat(sheet, advance, can_rise)
            if stat in sheet.unit.written and post_match_rule_of(sheet, RolledProfileRule):
                return (yield from roll_permanent_stat(sheet, stat))
            if skills and any(rule.instead_of == stat for rule in post_match_rules_of(sheet, SkillInsteadRule)):
                options = [*_stat_options(sheet, [stat]), Option("skill", "A skill instead")]
                if (yield from choose("stat", "Pick one", options)) != stat:
                    return (yield from _pick_skill(sheet, skills))
            return _stat_gain(stat, [each for each in advance.stats if each not in can_rise])
        prompt = "There is no more to gain from that. Roll again."


def _pick_skill(sheet: WarriorSheet, options: Sequence[Option]) -> Script[Effect]:
    slug = yield from choose("skill", f"Pick a skill for {sheet.name}", options)
    if slug == A_SPELL and sheet.lore:
        return (yield from magic.learn_spell(sheet, sheet.lore))
    return Effect(EffectKind.SKILL, f"Advance: {sheet.rules.skills[slug].name}", slug)


def learnable_skills(sheet: WarriorSheet) -> list[Skill]:
    known = {skill.slug for skill in sheet.skills}
    meets = {None: True, "leader": sheet.is_leader, "caster": bool(sheet.lore)}
    skills = sheet.rules.skills
    on_his_lists = [skill for slug in sheet.skill_lists for skill in skills.values() if skill.list == slug]
    return [
        skill
        for skill in (*on_his_lists, *(skills[slug] for slug in sheet.unit.also_learns))
        if meets[skill.needs] and sheet.tags.isdisjoint(skill.barred)
        if not skill.only or sheet.tags.intersection(skill.only)
        if (skill.learning.repeatable or skill.slug not in known) and known.isdisjoint(skill.not_with)
        if known.issuperset(skill.learning.after) and sheet.xp >= skill.learning.xp
        if not special_limits.is_skill_at_team_limit(sheet, skill.slug)
    ]


def _skill_option(sheet: WarriorSheet, skill: Skill) -> Option:
    return Option(skill.slug, skill.name, skill.note, sheet.rules.skill_lists[skill.list])


def _skill_options(sheet: WarriorSheet) -> list[Option]:
    options = [_skill_option(sheet, skill) for skill in learnable_skills(sheet)]
    if (lore := sheet.lore) and magic.can_learn_or_ease_spell(sheet, lore):
        options.insert(0, Option(A_SPELL, f"A roll on the {lore.name}", heading="Magic"))
    return options


def _pick_stat(sheet: WarriorSheet, advance: Advance, can_rise: list[str]) -> Script[str]:
    stats = _below_maximum(sheet, advance.stats)
    if not stats:
        prompt = f"{listed(advance.stats)} can rise no higher. Pick another."
        return (yield from choose("stat", prompt, _stat_options(sheet, can_rise)))
    if advance.gives == "roll" and len(stats) == 2:
        is_first = yield from roll_at_most("either-stat", "Which of the two?", 3, f"+1 {stats[0]}", f"+1 {stats[1]}")
        return stats[0] if is_first else stats[1]
    return (yield from choose("stat", "Pick one", _stat_options(sheet, stats)))


def group_advance(sheet: WarriorSheet, members: Mapping[str, str], heroes: int) -> Script[GroupAdvance]:
    """Rolls a group's advance. `sheet` is the group's shared one, and `members` its warriors' names by key."""
    promotion = sheet.unit.promotion
    no_room = NO_ROOM if heroes >= sheet.rules.limits.heroes else ""
    why_no_hero = {"hero": no_room, "never": f"No {sheet.unit.name} becomes a hero", "dies": ""}[promotion]
    is_risky = bool(rule_of_kind(sheet, "hurt-by-talent"))
    if effect := (yield from _henchman_roll(sheet, why_no_hero, second_counts=is_risky)):
        return GroupAdvance([effect])
    fate = "hurt" if is_risky else "killed" if promotion == "dies" else ""
    prompt = f"Who gets ideas, and is {fate} for them?" if fate else "Who becomes a hero?"
    key = yield from choose("lad", prompt, [Option(key, name) for key, name in members.items()])
    lad = replace(sheet, name=members[key])
    if is_risky:
        effects = yield from roll_injury_outside_a_fight(lad)
    elif promotion == "dies":
        effects = [Effect(EffectKind.GONE, "The Lad's Got Talent, and is killed for it", Fate.KILLED)]
    else:
        effects = yield from _promote(lad)
    if len(members) == 1:
        return GroupAdvance([], key, effects)
    rest = yield from _henchman_roll(sheet, "Only one lad at a time", "the rest of ")
    return GroupAdvance([rest] if rest else [], key, effects)


def _henchman_roll(
    sheet: WarriorSheet, why_no_hero: str, who: str = "", *, second_counts: bool = False
) -> Script[Effect | None]:
    """The group's gain, or None for The Lad's Got Talent.

    `why_no_hero` rules that result out, if it is given: always, or with `second_counts`, the first time.
    """
    chart = sheet.rules.charts.henchman_advances
    raised = {effect.slug for effect in sheet.effects_of(EffectKind.STAT) if effect.amount > 0}
    left = [stat for advance in chart for stat in _below_maximum(sheet, advance.stats) if stat not in raised]
    if not left and why_no_hero:
        return NOTHING_LEFT
    prompt = f"What do {who}{sheet.name} learn?"
    while True:
        advance = yield from roll_on_chart("henchman-advance", prompt, TWO_D6, chart)
        if advance.gives == "promotion":
            if not why_no_hero:
                return None
            prompt = f"{why_no_hero}. Roll again."
            if second_counts:
                why_no_hero = ""
            continue
        options = _stat_options(sheet, [stat for stat in advance.stats if stat in left])
        if not options:
            prompt = f"Their {listed(advance.stats)} can rise no higher. Roll again."
            continue
        # BS is little use to a group that has already taken WS, so it is not forced on them.
        if [option.value for option in options] == ["BS"] and "WS" in raised:
            options.append(Option(ROLL_AGAIN, "Roll again instead"))
        if (stat := (yield from choose("stat", "Pick one", options))) != ROLL_AGAIN:
            return _stat_gain(stat)
        prompt = "Roll again."


def _promote(sheet: WarriorSheet) -> Script[list[Effect]]:
    if rule := post_match_rule_of(sheet, KnighthoodRule):
        knight = sheet.warband.units[rule.becomes]
        options = [
            Option("knight", f"He becomes a {knight.name}", "With its rules, gear and special skills, but no advance"),
            Option("keep", f"He stays a {sheet.unit.name}", "And rolls a hero's advance"),
        ]
        if (yield from choose("knighthood", f"Is {sheet.name} knighted?", options)) == "knight":
            special = [slug for slug in knight.skill_lists if slug in sheet.unit.barred_lists]
            effects = yield from _become_a_hero(sheet, "The Lad's Got Talent", special)
            return [*effects, Effect(EffectKind.BECOMES, f"Becomes a {knight.name}", knight.slug, 1)]
    effects = yield from _become_a_hero(sheet, "The Lad's Got Talent")
    return (yield from _with_first_advance(sheet, effects))


def take_over_role(sheet: WarriorSheet, role: Unit, predecessor: str) -> Script[list[Effect]]:
    """A henchman becomes a hero, in the role of one who was lost. `sheet` is his group's."""
    effects = yield from _become_a_hero(sheet, f"Follows {predecessor}")
    becomes = Effect(EffectKind.BECOMES, f"Becomes the {role.name}", role.slug)
    return (yield from _with_first_advance(sheet, [*effects, becomes]))


def _with_first_advance(sheet: WarriorSheet, promotion: Sequence[Effect]) -> Script[list[Effect]]:
    return [*promotion, *(yield from hero_advance_with_extras(replace(sheet, effects=()).with_effects(promotion)))]


def _become_a_hero(sheet: WarriorSheet, how: str, also: Sequence[str] = ()) -> Script[list[Effect]]:
    """He picks his skill lists, and has `also` besides."""
    names = sheet.rules.skill_lists
    heroes_lists = {slug for unit in sheet.warband.original_units if unit.hero for slug in unit.skill_lists}
    open_lists = tuple(slug for slug in names if slug in heroes_lists - {*sheet.unit.barred_lists, *SLAYERS_ONLY})
    pairs: list[tuple[str, ...]] = list(combinations(open_lists, 2))
    sets = [sheet.unit.skill_lists] if sheet.unit.skill_lists else pairs or [open_lists]
    options = {" ".join((*lists, *also)): listed(names[slug] for slug in (*lists, *also)) or "no" for lists in sets}
    choices = [Option(*option) for option in options.items()]
    lists = yield from choose("skill-lists", f"Pick {sheet.name}'s skill lists", choices)
    return [
        Effect(EffectKind.PROMOTED, f"{how}: a hero, with {options[lists]} skills", lists),
        Effect(EffectKind.STARTING_XP, amount=sheet.xp),
        *(replace(effect, text=f"As a henchman: +1 {effect.slug}") for effect in sheet.effects_of(EffectKind.STAT)),
    ]


def _below_maximum(sheet: WarriorSheet, stats: Iterable[str]) -> list[str]:
    return [stat for stat in stats if sheet.profile[stat] < sheet.maximums[stat]]


def _stat_options(sheet: WarriorSheet, stats: Iterable[str]) -> list[Option]:
    rolled = sheet.unit.written if post_match_rule_of(sheet, RolledProfileRule) else {}
    return [
        Option(stat, f"Roll to fix {stat}")
        if stat in rolled
        else Option(stat, f"+1 {stat}", f"{sheet.profile[stat]} becomes {sheet.profile[stat] + 1}")
        for stat in stats
    ]


def _stat_gain(stat: str, capped: Sequence[str] = ()) -> Effect:
    why = f", with {listed(capped)} at the maximum" if capped else ""
    return Effect(EffectKind.STAT, f"Advance: +1 {stat}{why}", stat, 1)
