"""Rolling on the charts that come with a hired sword's traits and skills."""

from dataclasses import dataclass
from pathlib import Path

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import D6, Dice, Option, Script, ask_to_vouch, choose, roll, roll_on_chart
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.injuries import CasualtyCause, roll_serious_injury
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema.hired_sword_charts import HiredSwordChart, HiredSwordChartRow, HiredSwordCharts, Occasion
from campaigns.rules.slug_checks import require_known
from campaigns.rules.toml_files import read_toml
from campaigns.rules.words import counted, gc, lower_first

SWORD_FIGURES = HiredSwordCharts.model_validate(read_toml(Path(__file__).with_name("charts.toml")))


@dataclass(frozen=True)
class HiredSwordOutcome:
    for_him: tuple[Effect, ...] = ()
    for_team: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class MatchParticipation:
    """What a hired sword did in a match."""

    fought: bool = True
    out: bool = False
    felled: bool = False

    def qualifies_for(self, chart: HiredSwordChart) -> bool:
        standing = self.fought and not self.out
        met = {None: True, "fought": self.fought, "standing": standing, "felled": standing and self.felled}
        return met[chart.needs]


def charts_of(sheet: WarriorSheet, when: Occasion | None = None) -> list[HiredSwordChart]:
    his = {*sheet.unit.traits, *(skill.slug for skill in sheet.skills)}
    return [chart for chart in SWORD_FIGURES.charts.values() if chart.of in his and when in (None, chart.when)]


def roll_on_his_chart(sheet: WarriorSheet, chart: HiredSwordChart) -> Script[HiredSwordChartRow]:
    if len(chart.rows) == 1:
        return chart.rows[0]
    return (yield from roll_on_chart(f"chart:{chart.slug}", f"{chart.name}: a roll for {sheet.name}", D6, chart.rows))


def roll_for_finds(sheet: WarriorSheet, chart: HiredSwordChart) -> Script[HiredSwordOutcome]:
    """What he adds to the team's exploring or to its sale of wyrdstone, or takes from it."""
    options = [Option("try", "Let him try", "It can lose value too"), Option("no", "Sell it as it is")]
    if chart.when == "selling" and (yield from choose("refine", f"{sheet.name} can refine the stone", options)) == "no":
        return HiredSwordOutcome()
    row = yield from roll_on_his_chart(sheet, chart)
    if row.then == "ambush":
        return HiredSwordOutcome(for_him=tuple((yield from _ambush(sheet))))
    text = f"{chart.name}, {sheet.name}: {row.name if row.gains else lower_first(row.name)}"
    effects = [Effect(EffectKind.SHARDS, text, amount=row.shards)] if row.shards else []
    if row.gains:
        effects.append(Effect(EffectKind.GAINS, text, row.gains))
    if row.discovery:
        effects.append(Effect(EffectKind.DISCOVERY, text, row.discovery, 1))
    if row.gold_dice:
        gold = yield from roll("gold", "How much?", Dice(abs(row.gold_dice)))
        change, gold = ("gains", gold) if row.gold_dice > 0 else ("loses", -gold)
        effects.append(Effect(EffectKind.GOLD, f"{chart.name}: the stone {change} {gc(abs(gold))}", "wyrdstone", gold))
    return HiredSwordOutcome(for_team=tuple(effects))


def ask_if_skirmish_won(prompt: str, claim: str) -> Script[bool]:
    """Whether a fight on the table went the team's way, which an opponent must vouch for."""
    while (yield from choose("skirmish", prompt, [Option("won", "Yes"), Option("lost", "No")])) == "won":
        if (yield from ask_to_vouch(f"{claim}. Is that right?")):
            return True
    return False


def _ambush(sheet: WarriorSheet) -> Script[list[Effect]]:
    number = yield from roll("brigands", "How many brigands?", Dice(sides=3))
    foes = f"{counted(number, 'brigand')}, each a Mercenary Warrior with a club and a dagger"
    prompt = f"{sheet.name} is charged by {foes}. Fight it out on the table. Did he win?"
    if (yield from ask_if_skirmish_won(prompt, f"{sheet.name} beat {counted(number, 'brigand')}")):
        return [Effect(EffectKind.STORY, "Fights off an ambush")]
    return (yield from roll_serious_injury(sheet, CasualtyCause([])))


def check_chart_slugs(rules: Rulebook) -> None:
    require_known("armourer", "item", SWORD_FIGURES.armourer, rules.items)
    for slug, chart in SWORD_FIGURES.charts.items():
        require_known(slug, "trait or skill", [chart.of], rules.traits.keys() | rules.skills.keys())
        require_known(slug, "item", [item for row in chart.rows for item in (row.gains, *row.sells)], rules.items)
        require_known(slug, "discovery", [row.discovery for row in chart.rows], CHART.discoveries)


check_chart_slugs(shipped_rules())
