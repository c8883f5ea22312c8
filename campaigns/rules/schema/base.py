"""Field types. They are bounded because organisers, and their files, fill them in too."""

from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.toml_files import WORDING
from campaigns.rules.user_text import NAME_LENGTH, clean_text

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
STATS: tuple[str, ...] = get_args(Stat)
Category = Literal["melee", "missile", "armour", "shield", "helmet", "misc"]
CATEGORIES: dict[str, str] = WORDING["item_categories"]
Grade = Literal["core", "1a", "1b", "1c"]
ReminderStep = Literal["founding", "hiring", "trading", "before-match", "fight", "injuries", "advances", "streets"]

NOTE_LENGTH = 300
DEAREST = 100_000
MOST_SLUGS, MOST_ENTRIES = 200, 500

T = TypeVar("T")


def _by_stat(figures: Any) -> Any:
    if isinstance(figures, list | tuple) and len(figures) == len(STATS):
        return dict(zip(STATS, figures, strict=True))
    if isinstance(figures, dict) and figures.keys() == set(STATS):
        return {stat: figures[stat] for stat in STATS}
    raise ValueError(f"a profile is nine figures: {' '.join(STATS)}")


def _with_slugs(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {slug: entry | {"slug": slug} if isinstance(entry, dict) else entry for slug, entry in table.items()}


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it cannot be blank")
    return text


# A slug has room for the variants of an item, such as "gromril-hook_own" and "dag_own-brace".
Slug = Annotated[str, StringConstraints(pattern=f"^[a-z0-9-]{{1,50}}({OWN_SUFFIX}(-brace)?)?$")]
Slugs = Annotated[tuple[Slug, ...], Field(max_length=MOST_SLUGS)]
Text = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(clean_text), AfterValidator(_not_blank)]
Note = Annotated[str, StringConstraints(max_length=NOTE_LENGTH), AfterValidator(clean_text)]
Reminders = dict[ReminderStep, Annotated[tuple[Note, ...], Field(max_length=12)]]
Gold = Annotated[int, Field(ge=0, le=DEAREST)]
Count = Annotated[int, Field(ge=0, le=99)]
Face = Annotated[int, Field(ge=1, le=6)]
Positive = Annotated[int, Field(ge=1, le=99)]
# Past 12, only a hero with a bonus can find it.
RAREST = 18
Rarity = Annotated[int, Field(ge=0, le=RAREST)]
StatChange = Annotated[int, Field(ge=-9, le=9)]
Profile = Annotated[dict[str, Count], BeforeValidator(_by_stat)]
BySlug = Annotated[dict[Slug, T], BeforeValidator(_with_slugs)]


class RuleData(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class NamedRuleData(RuleData):
    slug: Slug
    name: Text
    note: Note = ""
