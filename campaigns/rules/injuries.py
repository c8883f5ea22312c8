"""Serious injuries, and the old wounds that they leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import Effect, Fate, Kind, Sheet
from campaigns.rules.dice import D6, D66, Option, Row, Script, choose, roll, roll_on
from campaigns.rules.schema import Injury
from campaigns.rules.words import counted, gc

OLD_BATTLE_WOUND = "old-battle-wound"
ONE_EYE = "one-eye"


@dataclass(frozen=True)
class Enemy:
    key: str
    name: str
    warband: str
    leader: str
    won: bool = False
    holds_captives: bool = True


@dataclass(frozen=True)
class Downfall:
    """How a warrior went out of action. A pit or a monster leaves no team to blame."""

    enemies: Sequence[Enemy]
    blamed: Enemy | None = None
    by_hero: str = ""

    @property
    def captor(self) -> Enemy | None:
        claims = [self.blamed, *(enemy for enemy in self.enemies if enemy.won)]
        return next((enemy for enemy in claims if enemy and enemy.holds_captives), None)


def old_wounds_bench(name: str, wounds: int) -> Script[bool]:
    chart = [Row((1, 1), "It flares up: he sits this one out"), Row((2, 6), "It holds")]
    for number in range(1, wounds + 1):
        which = f" ({number} of {wounds})" if wounds > 1 else ""
        if (yield from roll(f"Does {name}'s old wound hold?{which}", D6, chart)) == 1:
            return True
    return False


def serious_injury(sheet: Sheet, downfall: Downfall) -> Script[list[Effect]]:
    charts = sheet.rules.charts
    dice, chart = (D66, charts.hero_injuries) if sheet.is_hero else (D6, charts.henchman_injuries)
    casualty = _Casualty(sheet, downfall)
    yield from casualty.suffer((yield from roll_on(f"What became of {sheet.name}?", dice, chart)))
    return casualty.effects


class _Casualty:
    """Collects effects as they are rolled, because one injury can bear on the next: a second eye, a figure at 1."""

    def __init__(self, sheet: Sheet, downfall: Downfall) -> None:
        self.before = sheet
        self.downfall = downfall
        self.effects: list[Effect] = []

    @property
    def sheet(self) -> Sheet:
        return replace(self.before, effects=[*self.before.effects, *self.effects])

    @property
    def gone(self) -> bool:
        return any(effect.kind == Kind.GONE for effect in self.effects)

    def add(self, kind: Kind, text: str, slug: str = "", amount: int = 0) -> None:
        self.effects.append(Effect(kind, text, slug, amount))

    def suffer(self, injury: Injury) -> Script[None]:
        match injury.special:
            case "dead":
                self.add(Kind.GONE, "Dead of his wounds", Fate.DEAD)
            case "eye" if self.sheet.suffers(ONE_EYE):
                self.add(Kind.GONE, "Blinded in his other eye, and retires", Fate.RETIRED)
            case "robbed":
                self.add(Kind.STRIPPED, f"{injury.name}: loses everything he carried", "all")
            case "captured" if captor := self.downfall.captor:
                self.add(Kind.CAPTURED, f"Captured by {captor.name}", captor.key)
            case "captured":
                self.add(Kind.STORY, "Nobody there to capture him: Full Recovery")
            case "multiple":
                yield from self._multiple_injuries()
            case "enmity":
                self.add(Kind.CONDITION, f"Hates {(yield from self._hated())}", injury.condition)
            case "pits":
                yield from self._sold_to_the_pits()
            case _ if injury.then:
                detail = yield from roll_on(f"{injury.name}: how bad is it?", D6, injury.then)
                self._mark(detail, injury.name, f"{injury.name}: {detail.name.lower()}")
            case _:
                self._mark(injury, injury.name, injury.name)

    def _mark(self, injury: Injury, cause: str, text: str) -> None:
        before = len(self.effects)
        if injury.condition:
            self.add(Kind.CONDITION, text, injury.condition)
        if injury.misses:
            self.add(Kind.MISS, text, amount=injury.misses)
        if injury.xp:
            self.add(Kind.BONUS_XP, f"{cause}: +{injury.xp} XP", amount=injury.xp)
        if injury.lowers and self.sheet.profile[injury.lowers] > 1:
            self.add(Kind.STAT, f"{cause}: −1 {injury.lowers}", injury.lowers, -1)
        elif injury.lowers:
            self.add(Kind.STORY, f"{cause}: his {injury.lowers} can fall no lower")
        if len(self.effects) == before:
            self.add(Kind.STORY, text)

    def _roll_until(self, prompt: str, counts: Callable[[Injury], bool]) -> Script[Injury]:
        chart = self.before.rules.charts.hero_injuries
        injury = yield from roll_on(prompt, D66, chart)
        while not counts(injury):
            injury = yield from roll_on(f"{injury.name} does not count here. Roll again.", D66, chart)
        return injury

    def _multiple_injuries(self) -> Script[None]:
        count = yield from roll("How many injuries?")
        self.add(Kind.STORY, f"Multiple Injuries: {counted(count, 'more roll')}")
        for number in range(1, count + 1):
            injury = yield from self._roll_until(
                f"Injury {number} of {count}", lambda row: row.special not in ("dead", "captured", "multiple")
            )
            yield from self.suffer(injury)
            if self.gone:
                return

    def _hated(self) -> Script[str]:
        enemy = self.downfall.blamed
        if enemy is None:
            enemies = {enemy.key: enemy for enemy in self.downfall.enemies}
            options = [Option(key, enemy.name) for key, enemy in enemies.items()]
            enemy = enemies[(yield from choose("No team took him out. Which does he blame?", options))]
        grudge = yield from roll_on(f"Whom does he hate in {enemy.name}?", D6, self.before.rules.charts.grudges)
        return {
            "foe": self.downfall.by_hero or enemy.leader,
            "leader": enemy.leader,
            "team": f"all of {enemy.name}",
            "warband": f"every team of {enemy.warband}",
        }[grudge.against]

    def _sold_to_the_pits(self) -> Script[None]:
        figures = self.before.rules.figures
        if (yield from self._duel()):
            self.add(Kind.PRIZE, f"Sold to the Pits: won his duel and {gc(figures.duel_gold)}", "", figures.duel_gold)
            self.add(Kind.BONUS_XP, f"The duel: +{figures.duel_xp} XP", amount=figures.duel_xp)
            return
        self.add(Kind.STRIPPED, "Sold to the Pits: lost his duel, his weapons and his armour", "arms")
        worst = figures.worst_duel_injury
        injury = yield from self._roll_until(
            f"What did the duel do to him? Only 11 to {worst} counts.", lambda row: row.rolls[1] <= worst
        )
        yield from self.suffer(injury)

    def _duel(self) -> Script[bool]:
        name = self.before.name
        prompt = (
            f"{name} must duel a hired Pit Fighter at the table: M4 WS4 BS3 S4 T4 W1 I4 A2 Ld7, with morning star,"
            " spiked gauntlet and helmet. Roll off for the charge. How did it end?"
        )
        verdicts = [Option("yes", "That is what happened"), Option("no", "That is not what happened")]
        while True:
            end = yield from choose(prompt, [Option("won", "He won"), Option("lost", "He lost")])
            claim = f"{name} was Sold to the Pits and {end} his duel. Is that right?"
            if (yield from choose(claim, verdicts, for_witness=True)) == "yes":
                return end == "won"
