"""The shape of the files in data/."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from campaigns.rules.dice import D6, D66, TWO_D6, ChartRow, Dice

STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
Category = Literal["melee", "missile", "armour", "shield", "helmet", "misc"]

T = TypeVar("T")


def _name_the_figures(figures: Sequence[int]) -> dict[str, int]:
    return dict(zip(STATS, figures, strict=True))


def _tell_slugs(table: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {slug: {"slug": slug, **entry} for slug, entry in table.items()}


def _one_row_per_roll(dice: Dice) -> Callable[[Sequence[ChartRow]], Sequence[ChartRow]]:
    def check(chart: Sequence[ChartRow]) -> Sequence[ChartRow]:
        for total in dice.totals:
            rows = sum(row.rolls[0] <= total <= row.rolls[1] for row in chart)
            if rows != 1:
                raise ValueError(f"a {dice} roll of {total} has {rows} rows")
        return chart

    return check


Profile = Annotated[dict[str, int], BeforeValidator(_name_the_figures)]
BySlug = Annotated[dict[str, T], BeforeValidator(_tell_slugs)]
D6Chart = Annotated[tuple[T, ...], AfterValidator(_one_row_per_roll(D6))]
TwoD6Chart = Annotated[tuple[T, ...], AfterValidator(_one_row_per_roll(TWO_D6))]
D66Chart = Annotated[tuple[T, ...], AfterValidator(_one_row_per_roll(D66))]


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Data):
    slug: str
    name: str
    note: str = ""


class Limits(Data):
    fewest_teams: int
    most_teams: int
    fighters: int
    heroes: int
    group_size: int
    melee_weapons: int
    missile_weapons: int
    owner_minimum: int
    spectator_maximum: int


class Figures(Data):
    warrior_rating: int
    large_rating: int
    gold_per_pip: int
    winners_bonus: int
    gold_per_veteran_xp: int
    duel_gold: int
    duel_xp: int
    worst_duel_injury: int


class Experience(Data):
    competing: int
    winning: int
    wounding: int
    monster_wound: int
    monster_slain: int
    hero_thresholds: tuple[int, ...]
    henchman_thresholds: tuple[int, ...]


class OddsBand(Data):
    from_gap: int
    low_man: tuple[int, int]
    high_man: tuple[int, int]


class Item(Named):
    category: Category
    price: int
    rarity: int = 0
    # The plain weapon, when this is one made of a special material.
    base: str = ""


class Material(Named):
    multiplier: int
    rarity: int


class Skill(Named):
    list: str
    arena_bonus: dict[Stat, int] = {}
    not_with: tuple[str, ...] = ()
    opens: Category | None = None


class Monster(Named):
    profile: Profile


class Result(Data):
    rolls: tuple[int, int]
    name: str


class Scenario(Result):
    slug: str
    note: str
    champions_only: bool = False
    winnings_bonus: int = 0
    teams_per_monster: int = 0
    enter_one_by_one: bool = False
    # The number who may fight is a D6 plus this.
    limit_bonus: int | None = None


class Injury(Result):
    lowers: Stat | None = None
    condition: str = ""
    misses: int = 0
    xp: int = 0
    special: Literal["dead", "multiple", "eye", "robbed", "enmity", "captured", "pits"] | None = None
    then: "D6Chart[Injury] | None" = None


class Grudge(Result):
    against: Literal["foe", "leader", "team", "warband"]


class Advance(Result):
    gives: Literal["skill", "roll", "pick", "promotion"]
    stats: tuple[Stat, ...] = ()


class Charts(Data):
    scenarios: TwoD6Chart[Scenario]
    henchman_injuries: D6Chart[Injury]
    hero_injuries: D66Chart[Injury]
    grudges: D6Chart[Grudge]
    hero_advances: TwoD6Chart[Advance]
    henchman_advances: TwoD6Chart[Advance]


class Style(Named):
    price: int
    items: tuple[str, ...]


class EquipmentList(Data):
    prices: dict[str, int]
    styles: BySlug[Style] = {}
    # What each material multiplies a weapon's price by, before the team's first match.
    materials: dict[str, int] = {}


class Trait(Data):
    name: str
    note: str


class Unit(Named):
    plural: str
    hero: bool = False
    leader: bool = False
    cost: int
    most: int | None = None
    starting_xp: int = 0
    profile: Profile
    race: str
    large: bool = False
    # How many times the usual XP each advance takes.
    slowness: int = 1
    equipment: str
    never_carries: tuple[Category, ...] = ()
    skills: tuple[str, ...] = ()
    # A henchman with lists of his own takes them on promotion instead of picking two.
    skill_lists: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()


class ReadyMade(Data):
    unit: str
    styles: tuple[str, ...]


class Names(Data):
    teams: tuple[str, ...]
    groups: tuple[str, ...]
    given: tuple[str, ...]
    bynames: tuple[str, ...]


class Warband(Named):
    starting_gold: int
    fewest: int
    most: int
    free_item: str
    promotion_lists: tuple[str, ...]
    units: BySlug[Unit]
    equipment: dict[str, EquipmentList]
    ready_made: tuple[ReadyMade, ...]
    names: Names

    @property
    def leader(self) -> Unit:
        return next(unit for unit in self.units.values() if unit.leader)
