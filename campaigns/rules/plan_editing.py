"""Editing a TeamPlan, and making up names for it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.founding import Recruit, Squad, TeamPlan
from campaigns.rules.ready_made_teams import choose_warriors
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Unit, Warband

# Picks one of the names, usually at random.
NamePicker = Callable[[Sequence[str]], str]

HIRED_SWORD_NAMES = shipped_slug("names", "empire")


def _unused(names: Sequence[str], taken: Collection[str]) -> list[str]:
    folded = {name.casefold() for name in taken}
    return [name for name in names if name.casefold() not in folded]


def unused_name(names: Sequence[str], taken: Collection[str], pick: NamePicker) -> str:
    """One of `names` that is not taken, numbered if they all are."""
    return pick(_unused(names, taken) or _unused([f"{names[0]} {n}" for n in range(2, len(taken) + 3)], taken)[:1])


def warrior_name(
    rules: Rulebook,
    warband: Warband,
    unit: Unit,
    taken: Collection[str],
    pick: NamePicker,
    rivals: Collection[str] = (),
) -> str:
    """A name that nobody has in his team (`taken`) or outside it, with the least used given name and a new byname."""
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
    in_order = [picked := unused_name(full_names, everyone, pick), *_unused(full_names, everyone)]
    return next((name for name in in_order if name.partition(" ")[2] not in shared), picked)


def group_name(rules: Rulebook, warband: Warband, taken: Collection[str], pick: NamePicker) -> str:
    return unused_name(rules.names[warband.names].groups, taken, pick)


@dataclass(frozen=True)
class Recruiter:
    """Adds warriors to plans, under names that are not among `rivals`: those in use in the campaign."""

    rules: Rulebook
    rivals: Collection[str]
    pick: NamePicker

    def start(self, plan: TeamPlan, warband: Warband) -> TeamPlan:
        """The plan begun again with this warband's leader. A name that was made up for the old warband goes too."""
        is_made_up = plan.name in self.rules.names[self.rules.warbands[plan.warband].names].teams
        plan = replace(plan, name="" if is_made_up else plan.name, warband=warband.slug, squads=())
        return self.add(plan, warband.leader)

    def add(self, plan: TeamPlan, unit: Unit, like: Recruit | None = None, size: int = 1) -> TeamPlan:
        groups, ours = self.rules.names[self.rules.warbands[plan.warband].names].groups, [s.name for s in plan.squads]
        # Groups have few names to choose from, so two teams may share one sooner than number it.
        unused = _unused(groups, [*ours, *self.rivals]) or groups
        squad = Squad(unit.slug, (), "" if unit.is_individual else unused_name(unused, ours, self.pick))
        return self.resize(
            replace(plan, squads=(*plan.squads, squad)), len(plan.squads), max(size, unit.mob), like or Recruit("")
        )

    def resize(self, plan: TeamPlan, place: int, size: int, like: Recruit) -> TeamPlan:
        warband, squad = self.rules.warbands[plan.warband], plan.squads[place]
        unit, recruits = self.rules.units_for(warband)[squad.unit], list(squad.recruits[:size])
        taken = [recruit.name for each in plan.squads for recruit in each.recruits]
        while len(recruits) < size:
            taken.append(warrior_name(self.rules, warband, unit, taken, self.pick, self.rivals))
            recruits.append(replace(like, name=taken[-1], key=""))
        squads = (*plan.squads[:place], replace(squad, recruits=tuple(recruits)), *plan.squads[place + 1 :])
        return replace(plan, squads=squads)


def ready_made(
    rules: Rulebook,
    plan: TeamPlan,
    rivals: Collection[str],
    pick: NamePicker,
    extra_gold: int = 0,
    most_rating: int | None = None,
) -> TeamPlan:
    warband, recruiter = rules.warbands[plan.warband], Recruiter(rules, rivals, pick)
    plan = replace(plan, name=plan.name or unused_name(rules.names[warband.names].teams, rivals, pick), squads=())
    for hire in choose_warriors(rules, warband, extra_gold, most_rating):
        plan = recruiter.add(plan, hire.unit, hire.warrior.recruit, hire.size)
    return plan if plan.squads else recruiter.add(plan, warband.leader)


def without(plan: TeamPlan, key: str) -> TeamPlan:
    """The plan without the squad or the recruit that has this key."""
    squads = [
        replace(squad, recruits=tuple(each for each in squad.recruits if key not in (squad.key, each.key)))
        for squad in plan.squads
    ]
    return replace(plan, squads=tuple(squad for squad in squads if squad.recruits))


def armed_like(plan: TeamPlan, key: str, model: Recruit) -> TeamPlan:
    """The plan with the model's style and items on the squad or the recruit that has this key."""

    def armed(squad: Squad, recruit: Recruit) -> Recruit:
        return replace(recruit, style=model.style, items=model.items) if key in (squad.key, recruit.key) else recruit

    squads = [replace(squad, recruits=tuple(armed(squad, each) for each in squad.recruits)) for squad in plan.squads]
    return replace(plan, squads=tuple(squads))
