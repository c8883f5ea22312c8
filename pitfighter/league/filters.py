"""The filters of the history and the log. They are sent in the address, so a filtered page can be shared."""

import re
import sys
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any, ClassVar, TypeVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from campaigns.cache import cached
from campaigns.forms.base import PageForm
from campaigns.forms.fields import CampaignChoiceField, NameField, QuickSelect, WholeNumberField
from campaigns.models import Answer, Entrant, Fighter, Game, Member, Role, Team, Venue, Warrior
from campaigns.rules.roster_import.spelling import name_key

M = TypeVar("M", bound=Model)
ANY = ("", "Any")
SHOWN = {
    "": "Everything",
    "dice": "All dice",
    "typed": "Players' own dice",
    "rolled": "The app's dice",
    "corrections": "Corrections",
    "organisers": "Done as an organiser",
}


class DayField(forms.DateField):
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 12, 31))]
    widget = forms.DateInput({"type": "date"})


class DigestDatesForm(forms.Form):
    since = DayField(required=False, label="From")
    until = DayField(required=False, label="To")

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "It cannot be earlier than “From”.")

    @property
    def typed_values(self) -> dict[str, str]:
        return {name: self.data.get(name, "") for name in self.fields}

    @property
    def problems(self) -> list[str]:
        return [f"“{field.label}”: {problem}" for field in self for problem in field.errors]


class BaseFilterForm(PageForm):
    """Each field has a method such as `since_condition`, which turns its value into a condition on the rows."""

    since = DayField(required=False, label="From")
    until = DayField(required=False, label="To")
    dated_by: ClassVar[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name not in ("since", "until")])
        self.with_choices("player", [ANY, *self.choices_from(Member)])
        self.with_choices("team", [ANY, *self.choices_from(Team)])

    def choices_from(self, model: type[Member | Team | Venue]) -> list[Any]:
        def read() -> list[Any]:
            rows = Member.objects.people() if model is Member else model.objects.all()
            return list(rows.filter(campaign=self.campaign).order_by("name").values_list("slug", "name"))

        return cached(self.campaign, f"choices:{model.__name__}", 0, read)

    def filter_rows(self, rows: QuerySet[M]) -> QuerySet[M]:
        if not self.is_valid():
            return rows.none()
        filled_in = {name: value for name, value in self.cleaned_data.items() if value}
        return rows.filter(*(getattr(self, f"{name}_condition")(value) for name, value in filled_in.items()))

    def since_condition(self, day: date) -> Q:
        return Q(**{f"{self.dated_by}__gte": datetime.combine(day, time(), self.campaign.zone)})

    def until_condition(self, day: date) -> Q:
        return ~self.since_condition(day + timedelta(1))


class HistoryFilterForm(BaseFilterForm):
    dated_by = "fought_at"
    team = CampaignChoiceField(Team, "campaign", required=False)
    player = CampaignChoiceField(Member, "campaign", required=False)
    warrior = NameField(required=False)
    scenario = forms.ChoiceField(required=False, widget=QuickSelect)
    venue = NameField(required=False, widget=QuickSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.with_choices("scenario", [ANY, *((each.slug, each.name) for each in self.campaign.rules.charts.scenarios)])
        # Accept the requested name too, since a venue that has been removed still has its matches.
        venues = dict.fromkeys([*(name for _, name in self.choices_from(Venue)), self.data.get("venue")])
        self.with_choices("venue", [ANY, *((name, name) for name in venues if name)])

    def team_condition(self, team: Team) -> Q:
        return Q(pk__in=team.entries.values("match"))

    def player_condition(self, player: Member) -> Q:
        return Q(pk__in=Entrant.objects.filter(player=player).values("match"))

    def warrior_condition(self, name: str) -> Q:
        # Compared here, since SQLite ignores neither accents nor any but ASCII capitals.
        team, wanted = self.cleaned_data["team"], name_key(name) or name
        warriors = team.warriors.all() if team else Warrior.objects.filter(team__campaign=self.campaign)
        names = warriors.values_list("pk", "name", "group__name")
        named = [pk for pk, his, groups in names if name in his or wanted in name_key(f"{his} {groups or ''}")]
        fought = Fighter.objects.filter(warrior__in=named, role=Role.PICKED, stayed_outside=False)
        return Q(pk__in=fought.values("match"))

    def scenario_condition(self, slug: str) -> Q:
        return Q(scenario_slug=slug)

    def venue_condition(self, name: str) -> Q:
        return Q(layout__name=name)


class LogFilterForm(BaseFilterForm):
    dated_by = "at"
    show = forms.ChoiceField(required=False, widget=QuickSelect, choices=SHOWN)
    player = CampaignChoiceField(Member, "campaign", required=False, label="Done by")
    team = CampaignChoiceField(Team, "campaign", required=False)
    match = WholeNumberField(what="the match's number", max_value=10**6, required=False, label="Match number")
    words = NameField(required=False, label="With the words")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.campaign.game != Game.MORDHEIM:
            del self.fields["team"], self.fields["match"]
            self.with_choices("show", {kind: label for kind, label in SHOWN.items() if kind != "organisers"})

    def show_condition(self, kind: str) -> Q | Exists:
        dice = Answer.objects.filter(action=OuterRef("pk"), choice="")
        conditions: dict[str, Q | Exists] = {
            "dice": Exists(dice),
            "typed": Exists(dice.filter(typed=True)),
            "rolled": Exists(dice.filter(typed=False)),
            "corrections": Q(correction__isnull=False),
            "organisers": Q(as_organiser=True),
        }
        return conditions[kind]

    def player_condition(self, player: Member) -> Q:
        return Q(actor=player)

    def team_condition(self, team: Team) -> Q:
        """The team's own actions, and the steps that it shared with its opponents."""
        return Q(team=team) | Q(team=None, match__in=team.entries.values("match"))

    def match_condition(self, number: int) -> Q:
        return Q(match__number=number)

    def words_condition(self, words: str) -> Q:
        return Q(sentence__regex=_in_any_case(words))


def _in_any_case(words: str) -> str:
    """A pattern such as [Ää][Ss]. SQLite, and PostgreSQL in the C locale, know the capitals of ASCII letters alone."""
    letters = [re.escape(letter) for letter in words]
    cases = ["".join(re.findall(letter, _letters_with_case(), re.IGNORECASE)) for letter in letters]
    return "".join(f"[{found}]" if found else letter for letter, found in zip(letters, cases, strict=True))


@cache
def _letters_with_case() -> str:
    return "".join(letter for letter in map(chr, range(sys.maxunicode + 1)) if letter.lower() != letter.upper())
