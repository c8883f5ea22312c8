"""Making up names for teams, groups and warriors."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Unit, Warband

# Picks one of the names, usually at random.
NamePicker = Callable[[Sequence[str]], str]
HIRED_SWORD_NAMES = shipped_slug("names", "empire")


def names_not_taken(names: Sequence[str], taken: Collection[str]) -> list[str]:
    folded = {name.casefold() for name in taken}
    return [name for name in names if name.casefold() not in folded]


def unused_name(names: Sequence[str], taken: Collection[str], pick: NamePicker) -> str:
    """One of `names` that is not taken, numbered if they all are."""
    numbered = [f"{names[0]} {number}" for number in range(2, len(taken) + 3)]
    return pick(names_not_taken(names, taken) or names_not_taken(numbered, taken)[:1])


def warrior_name(
    rules: Rulebook,
    warband: Warband,
    unit: Unit,
    taken: Collection[str],
    pick: NamePicker,
    rivals: Collection[str] = (),
) -> str:
    """A name that is not in his team (`taken`) or among `rivals`: the least used given name, and a new byname."""
    if unit.dramatis_persona:
        return unit.name
    if unit.is_follower:
        return unused_name([unit.name], taken, pick)
    names = rules.names[HIRED_SWORD_NAMES if unit.hired else warband.names]
    ours, theirs = (Counter(name.partition(" ")[0].casefold() for name in each) for each in (taken, rivals))
    uses = {given: (ours[given.casefold()], theirs[given.casefold()]) for given in names.given}
    fewest = min(uses.values())
    given = pick([given for given in names.given if uses[given] == fewest])
    if not unit.is_individual and not any(fewest):
        return given
    full_names, everyone = [f"{given} {byname}" for byname in names.bynames], [*taken, *rivals]
    shared = {name.partition(" ")[2] for name in taken}
    picked = unused_name(full_names, everyone, pick)
    in_order = [picked, *names_not_taken(full_names, everyone)]
    return next((name for name in in_order if name.partition(" ")[2] not in shared), picked)


def group_name(rules: Rulebook, warband: Warband, taken: Collection[str], pick: NamePicker) -> str:
    return unused_name(rules.names[warband.names].groups, taken, pick)
