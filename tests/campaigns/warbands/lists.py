"""Small legal teams of each kind, and the moves that the special rules' tests share."""

import tomllib
from pathlib import Path

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.rulebook import shipped_rules
from campaigns.upgrades.from_0_1.shipped import SLUGS
from tests.factories import group, hero
from tests.snapshots import snapshotted
from tests.table import sequence

RULES = shipped_rules()
# Each list's printed figures, by slug. docs/warbands.md describes them.
FIGURES = {
    slug: figures
    for path in sorted(Path(__file__).with_name("figures").glob("*.toml"))
    for slug, figures in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
FIRST_LISTS = sorted(SLUGS["warbands"])


def found(table, warband, *squads, name="Ours", **options):
    """A leader called Boss, these squads, and two cheap henchmen called Extra 1 and 2 with no advance in sight."""
    units = RULES.warbands[warband].units.values()
    boss = (
        []
        if any(squad.unit == RULES.warbands[warband].leader.slug for squad in squads)
        else [hero("Boss", RULES.warbands[warband].leader.slug)]
    )
    extra = next(unit.slug for unit in units if not unit.is_individual)
    team = table.team(
        name, *boss, *squads, group("Extras", "Extra 1", "Extra 2", unit=extra), warband=warband, **options
    )
    table.add_to_career("Extra 1", xp=14 * bool(RULES.warbands[warband].units[extra].race))
    table.roll_harmlessly(team)
    return team


def lose(table, team, winner, *names):
    """The team loses, with these warriors taken out, and types a 1 for its winnings. The winner is finished."""
    striker = winner.warriors.filter(fate="").first().name
    ours, theirs = table.settle(table.start_fight(team, winner), winner, out=dict.fromkeys(names, striker))
    table.finish(theirs)
    table.answer(ours, 1)
    return ours


@snapshotted
def play_to_purchases(table, team, opponent):
    """The team, at the purchases step of a match in which nothing much happened."""
    ours = lose(table, team, opponent)
    while (dice := sequence(ours)).step != "purchases":
        pending = dice.next_question()
        table.answer(ours, (3, 4) if pending.is_roll else pending.question.options[0].value)
    return ours


def skill(slug):
    return Effect(EffectKind.SKILL, slug=slug)


def task(of, starting):
    return next(each.key for each in sequence(of).optional_tasks() if each.title.startswith(starting))
