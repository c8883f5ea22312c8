"""A list's rules for captives in words, made from the same fields that are enforced."""

from collections.abc import Iterator

from campaigns.rules.captivity.captor_team import LARGE_CAPTIVE
from campaigns.rules.dice import Dice, PlainChartRow, roll_range_text
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CaptiveFate, CaptiveResult, Warband
from campaigns.rules.schema.captivity import DEAD, HELD
from campaigns.rules.words import counted, listed, lower_first, tag_name

ENDS = {
    "dies": "Gone for good",
    "sent-away": "Gone for good",
    "eaten": f"Eaten, so the team counts as 1 fewer ({LARGE_CAPTIVE} if he is large) when it next sells wyrdstone",
    "escapes": "Escapes with his gear and D3 XP, or 1 for a henchman",
    "locked-up": "Locked up, if there is room",
}
BARRED = {"large": "anyone large", "animal": "an animal", "hero": "a hero", "hired": "a hired sword"}
XP_TO = {"heroes": "for the heroes", "leader": "for the leader", "random": "for a random hero"}


def result_in_words(warband: Warband, result: CaptiveResult) -> str:
    end = f"Joins the {warband.units[result.becomes].plural}" if result.becomes else ENDS[result.ends]
    if result.becomes and result.as_he_was:
        end += ", with his profile and skills"
    d3 = str(Dice(result.xp_d3, sides=3)) if result.xp_d3 else ""
    xp = " + ".join(str(part) for part in (d3, result.xp) if part)
    gains = (
        (xp, f"{xp} XP {XP_TO[result.xp_to]}"),
        (result.gold_per_pip, f"D6 × {result.gold_per_pip} gc"),
        (result.shards, f"{counted(result.shards, 'shard')} for the team"),
    )
    rewards = listed(words for applies, words in gains if applies)
    return rewards if result.ends == "sent-away" and rewards else ". ".join(filter(None, [end, rewards]))


def fate_chart_rows(warband: Warband, fate: CaptiveFate) -> list[PlainChartRow]:
    lows = [1, *(result.up_to + 1 for result in fate.results)]
    return [
        PlainChartRow((low, result.up_to), result_in_words(warband, result))
        for low, result in zip(lows, fate.results, strict=False)
    ]


def fate_in_words(warband: Warband, fate: CaptiveFate) -> str:
    results = [result_in_words(warband, each) for each in fate.results]
    if fate.decided_by == "nothing":
        return f"{results[0]}."
    if fate.decided_by in ("test", "contest"):
        test = "The leader tests on his Ld. Passed"
        contest = "He and the leader each add their Ld to 2D6, and 1 if they won the match. If the leader's is higher"
        success, failure = map(lower_first, results)
        return f"{test if fate.decided_by == 'test' else contest}: {success}. Otherwise: {failure}."
    rows = " ".join(f"{roll_range_text(row)}: {row.name}." for row in fate_chart_rows(warband, fate))
    if fate.decided_by == "die":
        return f"D6. {rows}"
    return f"Every captive is gone for good, and a hero misses the next match to take them. By their number, {rows}"


def captivity_in_words(rules: Rulebook, warband: Warband) -> Iterator[str]:
    captivity, units = warband.captivity, warband.units
    if not captivity.bargains:
        yield "It never ransoms or exchanges a captive."
    if capture := captivity.capture:
        victim = listed((tag_name(tag).lower() for tag in capture.only), "or") or "warrior"
        barred = listed((BARRED.get(tag, f"any {tag_name(tag)}") for tag in capture.barred), "or")
        barred = barred and f" It never takes {barred}."
        weapon = rules.items[capture.weapon].name.lower()
        chance = f" on a {capture.on}+" if capture.on > 1 else ""
        yield f"A {victim} whom a hero takes out with the {weapon} is captured{chance}, with no injury roll.{barred}"
    if cage := captivity.cage:
        name = rules.items[cage.item].name
        yield f"That needs room in its {name}, which holds {cage.holds}. A large captive counts as {LARGE_CAPTIVE}."
    if limit := captivity.limit:
        unit = units[limit.short_of]
        yield (
            f"It takes at most {counted(limit.in_a_match, 'captive')} in a match, and none while it has "
            f"{unit.most_pressed} {unit.plural}. A roll of Captured is then made again."
        )
    for fate in captivity.fates.values():
        yield f"{fate.name}, {_whom_it_takes(warband, fate)}. {fate_in_words(warband, fate)}"
    for tag, item in captivity.sacrifice_gives.items():
        yield f"Sacrificing one of the {tag_name(tag)} also gives it the {rules.items[item].name.lower()}."
    for slug in captivity.never_dismisses:
        yield f"{units[slug].plural} cannot be dismissed."
    if captivity.eats_team_mates:
        yield "While it has wyrdstone it can eat one of its own, as it would a captive, but for no XP."
    if captivity.corrupts:
        yield (
            "In the purchases step, for 1 shard and a hero's search, it can give one characteristic of anyone who died "
            f"of the match to a {listed((units[slug].name for slug in captivity.corrupts), 'or')}."
        )
    if looting := captivity.looting:
        yield (
            f"Each {units[looting.unit].name} who fought rolls for each warrior, of any team, who is lost to his "
            f"injuries. A {looting.on}+ takes all his gear."
        )


def _whom_it_takes(warband: Warband, fate: CaptiveFate) -> str:
    kind = f"{listed((tag_name(tag).lower() for tag in fate.only), 'or')} " if fate.only else ""
    kinds = {
        HELD: f"a {kind}captive" + (" whom it has held through a match" if fate.waits else ""),
        DEAD: f"a dead enemy {kind}henchman (after a win, on a {warband.captivity.drags_on}+)",
    }
    whom = listed((kinds.get(each, f"the {tag_name(each)}") for each in fate.takes), "or")
    return f"for {whom}, if it has a {tag_name(fate.needs)}" if fate.needs else f"for {whom}"
