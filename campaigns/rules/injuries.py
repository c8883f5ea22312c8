"""Serious injuries, and the old wounds that they leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import (
    D6,
    D66,
    Choice,
    Option,
    Script,
    ask_to_vouch,
    ask_yes_or_no,
    choose,
    roll,
    roll_at_most,
    roll_on_chart,
)
from campaigns.rules.post_match.lookup import post_match_rule_of, post_match_rules_of, rule_of_kind
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import CoreRules, Injury, Item
from campaigns.rules.schema.post_match import EternalRule, IgnoredInjuryRule, InjuryCauseRule
from campaigns.rules.trading import style_parts_text
from campaigns.rules.words import counted, gc, profile_text

OLD_BATTLE_WOUND = shipped_slug("conditions", "old-battle-wound")
ONE_EYE = shipped_slug("conditions", "one-eye")
HATES = "Hates "
WHOLE_TEAM, WHOLE_KIND = "all of {}", "every team of {}"
DUELLIST = shipped_slug("hired_swords", "hired-pit-fighter")
TAKEN_ALIVE = Option("captured", "Taken alive")
NO_XP = Effect(EffectKind.STORY, "Comes through, but has nothing left to learn")


@dataclass(frozen=True)
class EnemyTeam:
    key: str
    name: str
    warband: str
    leader: str
    won: bool = False
    holds_captives: bool = True
    # Its list has a limit on captives, which it has reached.
    is_full: bool = False


@dataclass(frozen=True)
class CasualtyCause:
    """How a warrior went out of action. A pit or a monster leaves no team to blame."""

    enemies: Sequence[EnemyTeam]
    blamed: EnemyTeam | None = None
    by_hero: str = ""
    # A loyal beast of his was still standing.
    guarded: bool = False
    # A team-mate makes him 1 less likely to die.
    steadied: bool = False
    # It was a captive who beat him.
    fight_in_the_pit: bool = False
    # In place of his unit's `dies_on`, when he fell to his own weapon.
    dies_on: int = 0
    # The bounty hunter who took him out had named him before the fight.
    was_the_mark: bool = False

    @property
    def captor(self) -> EnemyTeam | None:
        claims = [self.blamed, *(enemy for enemy in self.enemies if enemy.won)]
        return next((enemy for enemy in claims if enemy and enemy.holds_captives), None)


def hatred_texts_against(sheet: WarriorSheet, team: str) -> list[str]:
    """Each way in which another's career could say that he hates this warrior."""
    names = [WHOLE_TEAM.format(team), WHOLE_KIND.format(sheet.warband.name)]
    if sheet.is_hero:
        names.append(sheet.name)
    return [HATES + name for name in names]


def roll_for_old_wounds(rules: CoreRules, name: str, wounds: int) -> Script[bool]:
    flares_on = rules.figures.old_wound_flares_on
    for number in range(1, wounds + 1):
        prompt = f"Does {name}'s old wound hold?" + (f" ({number} of {wounds})" if wounds > 1 else "")
        if (yield from roll_at_most("old-wound", prompt, flares_on, "It flares up: out of this match", "It holds")):
            return True
    return False


def roll_serious_injury(
    sheet: WarriorSheet, cause: CasualtyCause, carried: Sequence[Item] = ()
) -> Script[list[Effect]]:
    casualty, prompt = _Casualty(sheet, cause, carried), f"What became of {sheet.name}?"
    if cause.was_the_mark and cause.blamed and cause.blamed.holds_captives:
        yield Choice("bounty", f"{sheet.name} fell to a bounty hunter, and does not roll", [TAKEN_ALIVE])
        return [Effect(EffectKind.CAPTURED, f"Captured by {cause.blamed.name}", cause.blamed.key)]
    rule = post_match_rule_of(sheet, InjuryCauseRule, carried)
    if rule and not (rule.only_if_no_foe and cause.blamed):
        is_so = yield from ask_yes_or_no("injury-cause", rule.question)
        if is_so and not rule.dies_on:
            return [Effect(EffectKind.STORY, f"{rule.name}: Full Recovery")]
        cause = replace(cause, dies_on=rule.dies_on) if is_so else cause
    if not (sheet.is_hero or sheet.unit.dramatis_persona):
        dies_on = cause.dies_on or sheet.unit.dies_on
        if not dies_on:
            return []
        worst = dies_on - cause.steadied
        rows = [Injury(rolls=(1, worst), name="Dead", special="dead")] if worst else []
        rows.append(Injury(rolls=(worst + 1, 6), name="Full Recovery"))
        injury = yield from roll_on_chart("serious-injury", prompt, D6, rows)
    else:
        injury = yield from casualty.roll_as_a_hero()
    yield from casualty.suffer(injury)
    if sheet.unit.dramatis_persona:
        return [NO_XP if each.kind == EffectKind.BONUS_XP else each for each in casualty.effects]
    return casualty.effects


def roll_injury_outside_a_fight(sheet: WarriorSheet, carried: Sequence[Item] = ()) -> Script[list[Effect]]:
    """A roll on the heroes' chart with no foe behind it. Whoever it ends keeps the XP from his last match."""
    casualty = _Casualty(sheet, CasualtyCause(enemies=()), carried)
    injury = yield from casualty.roll_as_a_hero()
    yield from casualty.suffer(injury)
    fates: dict[str, str] = {Fate.DEAD: Fate.KILLED, Fate.RETIRED: Fate.LEFT}
    effects = [replace(e, slug=fates[e.slug]) if e.kind == EffectKind.GONE else e for e in casualty.effects]
    # A henchman has no XP of his own.
    return [each for each in effects if sheet.is_hero or each.kind != EffectKind.BONUS_XP]


def injury_effects(sheet: WarriorSheet, injury: Injury, cause: str, text: str) -> list[Effect]:
    """The effects of a chart's row that needs no more dice."""
    effects = []
    if injury.condition:
        effects.append(Effect(EffectKind.CONDITION, text, injury.condition))
    if injury.misses:
        effects.append(Effect(EffectKind.MISS, text, amount=injury.misses))
    if injury.xp:
        effects.append(Effect(EffectKind.BONUS_XP, f"{cause}: +{injury.xp} XP", amount=injury.xp))
    if injury.raises:
        effects.append(Effect(EffectKind.GROWTH, f"{cause}: +1 {injury.raises}", injury.raises, 1))
    if injury.lowers and sheet.profile[injury.lowers] > 1:
        effects.append(Effect(EffectKind.STAT, f"{cause}: −1 {injury.lowers}", injury.lowers, -1))
    elif injury.lowers:
        effects.append(Effect(EffectKind.STORY, f"{cause}: {injury.lowers} can fall no lower"))
    return effects or [Effect(EffectKind.STORY, text)]


class _Casualty:
    """Collects effects as they are rolled, because one injury can bear on the next: a second eye, a stat at 1."""

    def __init__(self, sheet: WarriorSheet, cause: CasualtyCause, carried: Sequence[Item]) -> None:
        self.before = sheet
        self.cause = cause
        self.carried = carried
        self.effects: list[Effect] = []

    @property
    def sheet(self) -> WarriorSheet:
        return self.before.with_effects(self.effects)

    def add(self, kind: EffectKind, text: str, slug: str = "", amount: int = 0) -> None:
        self.effects.append(Effect(kind, text, slug, amount))

    def roll_as_a_hero(self) -> Script[Injury]:
        sheet = self.before
        prompt, chart = f"What became of {sheet.name}?", sheet.rules.charts.hero_injuries
        injury = yield from roll_on_chart("serious-injury", prompt, D66, chart)
        skill = next((skill for skill in sheet.skills if skill.rerolls_injury), None)
        if tough := skill or rule_of_kind(sheet, "injury-reroll", self.carried):
            options = [Option("keep", f"Keep {injury.name}"), Option("again", "Roll again", "The second roll stands")]
            if (yield from choose("injury-reroll", f"{tough.name}: does {sheet.name} roll again?", options)) == "again":
                injury = yield from roll_on_chart("serious-injury", prompt, D66, chart)
        eternal, wounds = post_match_rule_of(sheet, EternalRule), sheet.profile["W"]
        can_harm = injury.lowers or injury.then or injury.condition or injury.special
        if eternal and can_harm and injury.special != "dead" and wounds > 1:
            pay = Option("wound", "Lose a Wound instead", f"W{wounds} becomes W{wounds - 1}, for good")
            if (yield from choose("eternal", eternal.name, [Option("keep", f"Keep {injury.name}"), pay])) == "wound":
                return Injury(rolls=(0, 0), name=f"{eternal.name}, in place of {injury.name}", lowers="W")
        return injury

    def suffer(self, injury: Injury) -> Script[None]:
        if (yield from self._ignores(injury)):
            return
        match injury.special:
            case _ if injury.guardable and self.cause.guarded:
                self.add(EffectKind.STORY, f"{injury.name}, but a loyal beast stands guard: Full Recovery")
            case _ if injury.not_in_the_pit and self.cause.fight_in_the_pit:
                self.add(EffectKind.STORY, f"{injury.name} does not happen In the Pit: Full Recovery")
            case "dead":
                yield from self._die()
            case "eye" if self.sheet.injury_count(ONE_EYE):
                self.add(EffectKind.GONE, "Blinded in the other eye, and retires", Fate.RETIRED)
            case "robbed":
                self.add(EffectKind.STRIPPED, f"{injury.name}: loses every piece of gear", "all")
            case "captured" if self.before.stays_one_match:
                self.add(EffectKind.STORY, "Captured, but slips away: Full Recovery")
            case "captured" if (captor := self.cause.captor) and captor.is_full:
                prompt = f"{captor.name} can take no more captives. Roll again."
                yield from self._suffer_another(prompt, lambda row: row.special != "captured")
            case "captured" if captor := self.cause.captor:
                self.add(EffectKind.CAPTURED, f"Captured by {captor.name}", captor.key)
            case "captured":
                self.add(EffectKind.STORY, "Captured, but by nobody: Full Recovery")
            case "multiple":
                yield from self._multiple_injuries()
            case "enmity" if not (self.cause.blamed or self.cause.enemies):
                self.add(EffectKind.STORY, f"{injury.name}, but with nobody to hate: Full Recovery")
            case "enmity":
                self.add(EffectKind.CONDITION, HATES + (yield from self._roll_hated_enemy()), injury.condition)
            case "pits":
                yield from self._sold_to_the_pits()
            case _ if injury.then:
                detail = yield from roll_on_chart("injury-detail", f"{injury.name}: how bad is it?", D6, injury.then)
                self.effects += injury_effects(self.sheet, detail, injury.name, f"{injury.name}: {detail.name.lower()}")
            case _:
                self.effects += injury_effects(self.sheet, injury, injury.name, injury.name)

    def _ignores(self, injury: Injury) -> Script[bool]:
        for rule in post_match_rules_of(self.before, IgnoredInjuryRule, self.carried):
            if injury.rolls[0] in rule.rolls:
                prompt = f"Does the {rule.name.lower()} take the blow?"
                if not (yield from roll_at_most("ignore-injury", prompt, rule.on - 1, injury.name, "No harm done")):
                    self.add(EffectKind.STORY, f"{injury.name}, but only to the {rule.name.lower()}: Full Recovery")
                    return True
        return False

    def _die(self) -> Script[None]:
        sheet = self.sheet
        if (survivor := rule_of_kind(sheet, "cheats-death")) and not sheet.has_used_rule(survivor.slug):
            self.add(EffectKind.STORY, f"{survivor.name}: cheats death, this once", survivor.slug)
            yield from self._multiple_injuries()
            return
        if eternal := post_match_rule_of(sheet, EternalRule):
            wounds = sheet.profile["W"]
            prompt = f"{eternal.name}: how many of {sheet.name}'s {counted(wounds, 'Wound')} are lost?"
            lost = yield from roll_quantity("wounds-lost", prompt, eternal.for_death)
            if lost < wounds:
                self.add(EffectKind.STAT, f"{eternal.name}, in place of death: −{lost} W", "W", -lost)
                return
        self.add(EffectKind.GONE, "Dead", Fate.DEAD)

    def _suffer_another(self, prompt: str, counts: Callable[[Injury], bool]) -> Script[None]:
        chart = self.before.rules.charts.hero_injuries
        injury = yield from roll_on_chart("further-injury", prompt, D66, chart)
        while not counts(injury):
            injury = yield from roll_on_chart(
                "further-injury", f"{injury.name} does not count here. Roll again.", D66, chart
            )
        yield from self.suffer(injury)

    def _multiple_injuries(self) -> Script[None]:
        count = yield from roll("injury-count", "How many injuries?")
        self.add(EffectKind.STORY, f"Multiple Injuries: {counted(count, 'more roll')}")
        for number in range(1, count + 1):
            prompt = f"Injury {number} of {count}"
            yield from self._suffer_another(prompt, lambda row: row.special not in ("dead", "captured", "multiple"))
            if any(effect.kind == EffectKind.GONE for effect in self.effects):
                return

    def _roll_hated_enemy(self) -> Script[str]:
        enemy = self.cause.blamed
        if enemy is None:
            enemies = {enemy.key: enemy for enemy in self.cause.enemies}
            options = [Option(key, enemy.name) for key, enemy in enemies.items()]
            enemy = enemies[(yield from choose("blame", "No team struck the blow. Which gets the blame?", options))]
        grudge = yield from roll_on_chart(
            "grudge", f"Who in {enemy.name} is hated?", D6, self.before.rules.charts.grudges
        )
        people = {"foe": self.cause.by_hero or enemy.leader, "leader": enemy.leader}
        teams = {"team": WHOLE_TEAM.format(enemy.name), "warband": WHOLE_KIND.format(enemy.warband)}
        return (people | teams)[grudge.against]

    def _sold_to_the_pits(self) -> Script[None]:
        figures = self.before.rules.figures
        if (yield from self._duel()):
            gold = figures.duel_gold
            self.add(EffectKind.GOLD, f"Sold to the Pits: won the duel and {gc(gold)}", "prize", gold)
            self.add(EffectKind.BONUS_XP, f"The duel: +{figures.duel_xp} XP", amount=figures.duel_xp)
            return
        self.add(EffectKind.STRIPPED, "Sold to the Pits: lost the duel, and all weapons and armour", "arms")
        worst = figures.worst_duel_injury
        prompt = f"What did the duel do? Only 11 to {worst} counts."
        yield from self._suffer_another(prompt, lambda row: row.rolls[1] <= worst)

    def _duel(self) -> Script[bool]:
        name, rules = self.before.name, self.before.rules
        foe = rules.hired_swords[DUELLIST]
        profile = profile_text(foe.profile)
        arms = style_parts_text(rules, next(iter(foe.kits.values())))
        prompt = f"{name} must duel a hired {foe.name} ({profile}; {arms}). Roll off for the charge. How did it end?"
        while True:
            end = yield from choose("duel", prompt, [Option("won", f"{name} won"), Option("lost", f"{name} lost")])
            if (yield from ask_to_vouch(f"{name} was Sold to the Pits and {end} the duel. Is that right?")):
                return end == "won"
