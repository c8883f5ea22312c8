"""Editing the TeamPlan of a team that is being founded."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from campaigns.rules.founding import Recruit, Squad, TeamPlan
from campaigns.rules.random_names import NamePicker, names_not_taken, unused_name, warrior_name
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit, Warband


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
        groups = self.rules.names[self.rules.warbands[plan.warband].names].groups
        ours = [squad.name for squad in plan.squads]
        # Groups have few names to choose from, so two teams may share one sooner than number it.
        unused = names_not_taken(groups, [*ours, *self.rivals]) or groups
        squad = Squad(unit.slug, (), "" if unit.is_individual else unused_name(unused, ours, self.pick))
        with_squad = replace(plan, squads=(*plan.squads, squad))
        return self.resize(with_squad, len(plan.squads), max(size, unit.mob), like or Recruit(""))

    def resize(self, plan: TeamPlan, place: int, size: int, like: Recruit) -> TeamPlan:
        warband, squad = self.rules.warbands[plan.warband], plan.squads[place]
        unit, recruits = self.rules.hireable_units(warband)[squad.unit], list(squad.recruits[:size])
        taken = [recruit.name for each in plan.squads for recruit in each.recruits]
        while len(recruits) < size:
            taken.append(warrior_name(self.rules, warband, unit, taken, self.pick, self.rivals))
            recruits.append(replace(like, name=taken[-1], key=""))
        squads = (*plan.squads[:place], replace(squad, recruits=tuple(recruits)), *plan.squads[place + 1 :])
        return replace(plan, squads=squads)


def without_squad_or_recruit(plan: TeamPlan, key: str) -> TeamPlan:
    """The plan without the squad or the recruit that has this key."""
    squads = [
        replace(squad, recruits=tuple(each for each in squad.recruits if key not in (squad.key, each.key)))
        for squad in plan.squads
    ]
    return replace(plan, squads=tuple(squad for squad in squads if squad.recruits))


def with_gear_copied(plan: TeamPlan, key: str, model: Recruit) -> TeamPlan:
    """The plan with the model's style and items on the squad or the recruit that has this key."""

    def armed(squad: Squad, recruit: Recruit) -> Recruit:
        return replace(recruit, style=model.style, items=model.items) if key in (squad.key, recruit.key) else recruit

    squads = [replace(squad, recruits=tuple(armed(squad, each) for each in squad.recruits)) for squad in plan.squads]
    return replace(plan, squads=tuple(squads))
