from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Member
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import DEAREST
from pitfighter.tournaments.models import Contender
from pitfighter.tournaments.rules import characters
from pitfighter.tournaments.rules.bout_state import GM, Side
from pitfighter.tournaments.rules.characters import ABILITIES, CHECKS, LARGEST_BONUS, MOST_HP, CharacterStats
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.rules.steps import AMOUNTS, SWITCHES
from pitfighter.tournaments.services.adjustments import BETWEEN_BOUTS
from pitfighter.tournaments.services.bouts import LAST_ROLLS

CLASSES = {
    **{slug: (f"{slug.title()} (d{each.hit_die})", each.hit_die) for slug, each in CONSTANTS.classes.items()},
    **{f"d{sides}": (f"Something else (d{sides})", sides) for sides in CONSTANTS.hit_dice},
}
PLACES_HELP = f"How many can enter, from {CONSTANTS.fewest_entrants} to {CONSTANTS.most_entrants}."


def _note(**options: Any) -> fields.NameField:
    return fields.NameField(
        max_length=200, label="Note", help_text="Players can read it, unless it is about an NPC.", **options
    )


def _side(**options: Any) -> fields.TypedChoiceField[Side]:
    return fields.TypedChoiceField(choices={0: 0, 1: 1}, coerce=int, **options)


class PlacesForm(PageForm):
    places = fields.WholeNumberField(what="the number of places", max_value=999, help_text=PLACES_HELP)


class TournamentForm(PlacesForm):
    name = fields.NameField()
    stake = fields.WholeNumberField(
        what="the stake",
        max_value=DEAREST,
        label="Stake, in GP",
        help_text="What each fighter pays to enter. It doubles with every win, and cannot be changed later.",
    )
    field_order = ["name"]


class CharacterStatsForm(PageForm):
    name = fields.NameField()
    calling = fields.ChoiceField(
        label="Class",
        widget=fields.QuickSelect,
        choices=[("", "Pick one"), *((slug, name) for slug, (name, _) in CLASSES.items())],
    )
    level = fields.WholeNumberField(what="the level", max_value=characters.MOST_HIT_DICE)
    trained = forms.MultipleChoiceField(required=False, choices={check: check.title() for check in CHECKS})
    more_dice = fields.NameField(required=False, label="Hit dice from other classes", help_text="Such as 2d6 + 1d8.")
    max_hp = fields.WholeNumberField(what="the HP", max_value=MOST_HP, required=False, label="Maximum HP")
    ac = fields.WholeNumberField(what="the AC", max_value=characters.HIGHEST_AC, required=False, label="Unarmoured AC")
    proficiency = fields.WholeNumberField(
        what="the bonus", min_value=0, max_value=LARGEST_BONUS, required=False, label="Proficiency bonus"
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for ability in ABILITIES:
            self.fields[ability] = fields.WholeNumberField(
                what=f"the {ability.title()} score", max_value=characters.HIGHEST_SCORE, label=ability.title()
            )
        for check in CHECKS:
            self.fields[check] = fields.WholeNumberField(
                what="the bonus", min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS, required=False, label=check.title()
            )

    @staticmethod
    def initial_for(contender: Contender) -> dict[str, Any]:
        build, first = contender.build, contender.build.hit_dice[0]
        return {
            **build.model_dump(),
            **dict(zip(ABILITIES, build.scores, strict=True)),
            **{str(check): bonus for check, bonus in build.bonuses.items()},
            "name": contender.name,
            "about": contender.about,
            "calling": build.calling or f"d{first}",
            "level": build.hit_dice.count(first),
            "more_dice": characters.format_hit_dice([each for each in build.hit_dice if each != first]),
        }

    @property
    def score_fields(self) -> list[forms.BoundField]:
        return [self[ability] for ability in ABILITIES]

    @property
    def override_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("max_hp", "ac", "proficiency", *CHECKS)]

    def character_stats(self) -> CharacterStats:
        given = self.cleaned_data
        dice = (CLASSES[given["calling"]][1],) * given["level"] + characters.parse_hit_dice(given["more_dice"])
        if len(dice) > (most := characters.MOST_HIT_DICE):
            raise Refusal(f"A fighter has at most {most} hit dice, not {len(dice)}.", field="more_dice")
        return CharacterStats(
            scores=tuple(given[ability] for ability in ABILITIES),
            hit_dice=dice,
            bonuses={check: given[check] for check in CHECKS if given[check] is not None},
            **{name: given[name] for name in ("calling", "trained", "proficiency", "ac", "max_hp")},
        )


class PlayerCharacterForm(CharacterStatsForm):
    player = fields.CampaignChoiceField(Member, "campaign", required=False, label="Played by")
    guest = fields.NameField(required=False, label="Or by someone with no account, called")


class NpcForm(CharacterStatsForm):
    about = fields.NameField(max_length=200, required=False, label="Description, which the players will see")


class EditContenderForm(NpcForm):
    note = _note(required=False)


class ShippedNpcForm(PageForm):
    npc = fields.IntegerField[int | None](required=False, min_value=0, max_value=len(characters.shipped_npcs()) - 1)


class BetweenRoundsForm(PageForm):
    contender = fields.CampaignChoiceField(Contender, "tournament__campaign")


class StayOrQuitForm(BetweenRoundsForm):
    stay = fields.BooleanField(required=False)


class RestForm(BetweenRoundsForm):
    sides = fields.IntegerField[int]()
    face = fields.WholeNumberField(what="the die", min_value=0, max_value=999, required=False)


class AdjustContenderForm(PageForm):
    what = fields.ChoiceField(choices=BETWEEN_BOUTS, widget=fields.QuickSelect, label="Change")
    amount = fields.WholeNumberField(
        what="the amount", min_value=-9999, max_value=9999, label="By", help_text="Such as 5 or -5."
    )
    note = _note()


class BoutRollForm(PageForm):
    side = fields.TypedChoiceField[int | None](choices={0: 0, 1: 1}, coerce=int, empty_value=None, required=False)
    strike = fields.BooleanField(required=False)


class BoutAnswerForm(PageForm):
    side = fields.TypedChoiceField[int](choices={0: 0, 1: 1, GM: GM}, coerce=int)
    choice = fields.CharField(required=False)
    die1, die2 = fields.die_field(), fields.die_field()

    def reply(self) -> list[int] | str:
        return self.choice or [face for face in (self.die1, self.die2) if face is not None]


class BoutSideForm(PageForm):
    side = _side()


class ConcedeForm(BoutSideForm):
    leaves = fields.BooleanField(required=False)


class AdjustBoutForm(PageForm):
    side = _side(label="Who")
    what = fields.ChoiceField(
        label="Change",
        widget=fields.QuickSelect,
        choices={
            "By an amount": LAST_ROLLS | AMOUNTS,
            "Switch on": {f"+{name}": label for name, label in SWITCHES.items()},
            "Switch off": {f"-{name}": f"No longer: {label.lower()}" for name, label in SWITCHES.items()},
        },
    )
    amount = fields.WholeNumberField(
        what="the amount",
        min_value=-MOST_HP,
        max_value=MOST_HP,
        required=False,
        label="By",
        help_text="Such as 5 or -5.",
    )
    note = _note()

    @property
    def signed_amount(self) -> int:
        """A switch goes on with 1 and off with -1."""
        return {"+": 1, "-": -1}.get(self.what[0], self.amount or 0)


class PaperResultForm(PageForm):
    side = _side(label="The winner")
    hp = fields.WholeNumberField(
        what="the HP", min_value=0, max_value=9999, required=False, label="The winner's HP left"
    )
