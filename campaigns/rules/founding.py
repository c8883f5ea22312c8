"""A team on paper: what it would cost and what is still wrong with it. The live total and the founding share this."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from campaigns.rules import trading
from campaigns.rules.career import Sheet, base_rating, newcomer
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.trading import Piece
from campaigns.rules.words import NAME_LENGTH, gc

Pick = Callable[[Sequence[str]], str]


@dataclass(frozen=True)
class Recruit:
    name: str
    style: str = ""
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Squad:
    """A hero, or a henchman group."""

    unit: str
    recruits: tuple[Recruit, ...]
    name: str = ""


@dataclass(frozen=True)
class Plan:
    name: str
    colour: str
    emblem: str
    squads: tuple[Squad, ...] = ()
    warband: str = "pit-fighters"


@dataclass(frozen=True)
class Outfitted:
    recruit: Recruit
    sheet: Sheet
    pieces: Sequence[Piece]
    problems: Sequence[str]

    @property
    def cost(self) -> int:
        return self.sheet.unit.cost + sum(piece.paid for piece in self.pieces)


@dataclass(frozen=True)
class Review:
    squads: Sequence[tuple[Squad, Sequence[Outfitted]]]
    cost: int
    gold_left: int
    rating: int
    size: int
    problems: list[str]
    warnings: list[str]


def outfit(rules: Rulebook, warband: Warband, unit: Unit, recruit: Recruit) -> Outfitted:
    sheet = newcomer(rules, warband, unit, recruit.name or f"The {unit.name}")
    styles, offers = trading.styles_for(sheet), trading.offers_for(sheet, has_fought=False)
    pieces = trading.unbundle(sheet, styles[recruit.style]) if recruit.style in styles else []
    pieces += [Piece(offer.item, offer.price, offer.price) for slug in recruit.items if (offer := offers.get(slug))]
    problems = _name_problems(recruit.name, f"Every {unit.name}")
    if recruit.style and recruit.style not in styles:
        problems.append(f"{sheet.name} cannot fight in that style.")
    if not offers.keys() >= set(recruit.items):
        problems.append(f"{sheet.name} has gear that is not on his list.")
    problems += trading.carrying_problems(sheet, [piece.item for piece in pieces])
    return Outfitted(recruit, sheet, pieces, problems)


def review(rules: Rulebook, plan: Plan) -> Review:
    warband = rules.warbands[plan.warband]
    squads = [
        (squad, [outfit(rules, warband, warband.units[squad.unit], recruit) for recruit in squad.recruits])
        for squad in plan.squads
    ]
    everyone = [each for _, recruits in squads for each in recruits]
    units = [each.sheet.unit for each in everyone]
    cost = sum(each.cost for each in everyone)
    left = warband.starting_gold - cost

    problems = _name_problems(plan.name, "The team")
    if not any(unit.leader for unit in units):
        problems.append(f"The team needs a {warband.leader.name} to lead it.")
    if len(units) < warband.fewest:
        problems.append(f"The team needs at least {warband.fewest} warriors, and has {len(units)}.")
    problems += trading.size_problems(rules, warband, units, heroes=sum(unit.hero for unit in units))
    for squad in plan.squads:
        problems += squad_problems(rules, warband.units[squad.unit], squad.name, len(squad.recruits))
    problems += [problem for each in everyone for problem in each.problems]
    if left < 0:
        problems.append(f"The team costs {gc(cost)}, which is {gc(-left)} more than you have.")

    minimum = rules.limits.owner_minimum
    warning = f"Every match needs a wager of {gc(minimum)}. With {gc(left)} left, you would have to sell gear first."
    return Review(
        squads=squads,
        cost=cost,
        gold_left=left,
        rating=sum(base_rating(rules, unit) + unit.starting_xp for unit in units),
        size=len(units),
        problems=list(dict.fromkeys(problems)),
        warnings=[warning] if 0 <= left < minimum else [],
    )


def squad_problems(rules: Rulebook, unit: Unit, name: str, size: int) -> list[str]:
    if unit.hero:
        return [] if size == 1 else ["Heroes are hired one at a time."]
    problems = _name_problems(name, f"Every group of {unit.plural}")
    if not 1 <= size <= rules.limits.group_size:
        problems.append(f"A group has 1 to {rules.limits.group_size} warriors.")
    return problems


def _name_problems(name: str, who: str) -> list[str]:
    if not name:
        return [f"{who} needs a name."]
    return [f"“{name[:20]}…” is longer than {NAME_LENGTH} characters."] if len(name) > NAME_LENGTH else []


def unused(names: Sequence[str], taken: Collection[str], pick: Pick) -> str:
    """One of `names` that is not taken, numbered if they all are."""
    free = [name for name in names if name not in taken]
    return pick(free or [name for number in range(2, len(taken) + 3) if (name := f"{names[0]} {number}") not in taken])


def warrior_name(warband: Warband, unit: Unit, taken: Collection[str], pick: Pick) -> str:
    given = unused(warband.names.given, {name.partition(" ")[0] for name in taken} | set(taken), pick)
    return f"{given} {pick(warband.names.bynames)}" if unit.hero else given


def with_recruit(warband: Warband, plan: Plan, place: int, style: str, pick: Pick) -> Plan:
    squad = plan.squads[place]
    taken = [recruit.name for each in plan.squads for recruit in each.recruits]
    recruit = Recruit(warrior_name(warband, warband.units[squad.unit], taken, pick), style)
    return _with_squad_at(plan, place, replace(squad, recruits=(*squad.recruits, recruit)))


def without_recruit(plan: Plan, place: int, number: int) -> Plan:
    squad = plan.squads[place]
    return _with_squad_at(plan, place, replace(squad, recruits=squad.recruits[:number] + squad.recruits[number + 1 :]))


def _with_squad_at(plan: Plan, place: int, squad: Squad) -> Plan:
    squads = (*plan.squads[:place], squad, *plan.squads[place + 1 :])
    return replace(plan, squads=tuple(each for each in squads if each.recruits))


def with_squad(warband: Warband, plan: Plan, unit: str, styles: Sequence[str], pick: Pick) -> Plan:
    taken = [squad.name for squad in plan.squads]
    name = "" if warband.units[unit].hero else unused(warband.names.groups, taken, pick)
    plan = replace(plan, squads=(*plan.squads, Squad(unit, (), name)))
    for style in styles:
        plan = with_recruit(warband, plan, len(plan.squads) - 1, style, pick)
    return plan


def ready_made(warband: Warband, plan: Plan, team_names: Collection[str], pick: Pick) -> Plan:
    plan = replace(plan, name=plan.name or unused(warband.names.teams, team_names, pick), squads=())
    for squad in warband.ready_made:
        plan = with_squad(warband, plan, squad.unit, squad.styles, pick)
    return plan
