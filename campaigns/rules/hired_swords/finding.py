"""Finding those who are not simply for hire: the Dramatis Personae, and a hired sword who must be talked round."""

from collections.abc import Mapping

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import Choice, Option, Script, highest_passing_roll, roll_at_most
from campaigns.rules.hired_swords.terms import name_with_partner
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit
from campaigns.rules.words import listed

# The name of the question whose answers are the heroes who were sent.
SEARCHER, ENOUGH = "searcher", "enough"


def highest_roll_to_find(sheet: WarriorSheet) -> int:
    """The most that he can roll on a D6 and still be under his Initiative."""
    return highest_passing_roll(sheet.profile["I"] - 1)


def for_hire_effect(rules: Rulebook, unit: Unit) -> Effect:
    return Effect(EffectKind.FOR_HIRE, f"Found for hire: {name_with_partner(rules, unit)}", unit.slug)


def search_for_dramatis_persona(
    rules: Rulebook, unit: Unit, heroes: Mapping[str, WarriorSheet]
) -> Script[list[Effect]]:
    """All the searchers are named before any of them rolls."""
    name, sent = name_with_partner(rules, unit), list[str]()
    while True:
        left = {key: hero for key, hero in heroes.items() if key not in sent}
        options = [Option(key, hero.name, f"Needs {highest_roll_to_find(hero)} or less") for key, hero in left.items()]
        if sent:
            options.insert(0, Option(ENOUGH, f"Send {listed(heroes[key].name for key in sent)}"))
        # A lone option is asked too, so that the answers still fit when other heroes have gone on to rare items.
        key = yield Choice(SEARCHER, "Anyone else?" if sent else f"Who looks for {name}?", options)
        if key == ENOUGH:
            break
        sent.append(key)
    for hero in (heroes[key] for key in sent):
        if (
            yield from roll_at_most(
                "seek", f"Does {hero.name} find {name}?", highest_roll_to_find(hero), "Found", "No sign"
            )
        ):
            return [for_hire_effect(rules, unit)]
    return []


def ask_to_join(rules: Rulebook, unit: Unit) -> Script[list[Effect]]:
    prompt, refuses_on = f"Will the {unit.name} work for you?", unit.agrees_on - 1
    refuses = yield from roll_at_most("agrees", prompt, refuses_on, "Not this time", "Yes")
    return [] if refuses else [for_hire_effect(rules, unit)]
