from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Venue
from campaigns.rules import arena, obstacles
from campaigns.rules.arena import LONGEST, Arena
from campaigns.services.dice import fair_die
from pitfighter.matches.services.arenas import DIRECTIONS


class ArenaForm(PageForm):
    """A saved venue, or else a new arena to these measurements."""

    venue = fields.CampaignChoiceField(Venue, "campaign", required=False, empty_label="A new arena")
    shape = fields.ChoiceField(choices=[(shape, shape.title()) for shape in arena.SHAPES], initial=Arena.shape)
    danger = fields.ChoiceField(
        choices=[(slug, danger.name) for slug, danger in obstacles.DANGERS.items()], initial=Arena.danger
    )
    gate_width = fields.TypedChoiceField[int](
        label="Gate width", choices=[(size, f"{size} squares") for size in arena.GATE_WIDTHS], coerce=int
    )
    length = fields.WholeNumberField(what="the length", initial=Arena.length, help_text="In 1″ squares.")
    width = fields.WholeNumberField(
        what="the width", initial=Arena.width, help_text="A circle or square uses its length."
    )

    def arena(self) -> Arena:
        if self.venue:
            return self.venue.arena
        empty = arena.build_arena(shape=self.shape, length=self.length, width=self.width, gate_width=self.gate_width)
        return obstacles.scatter_obstacles(empty, self.danger, fair_die)


class PickVenueForm(PageForm):
    venue = fields.CampaignChoiceField(Venue, "campaign")


class SaveVenueForm(PageForm):
    name = fields.NameField(label="Its name")
    overwrite = fields.BooleanField(required=False, label="Replace the venue of that name")


class ObstacleNumberForm(PageForm):
    number = fields.IntegerField[int]()


class NudgeObstacleForm(ObstacleNumberForm):
    way = fields.ChoiceField(choices=[(way, way) for way in DIRECTIONS])


class ObstacleForm(PageForm):
    number = fields.IntegerField[int | None](required=False, widget=forms.HiddenInput)
    kind = fields.ChoiceField(choices=arena.OBSTACLES, initial="plain")
    square = fields.NameField(max_length=8, label="North-west square")
    across = fields.WholeNumberField(what="the squares across", max_value=LONGEST, initial=2)
    down = fields.WholeNumberField(what="the squares down", max_value=LONGEST, initial=2)
    inches = fields.WholeNumberField(
        what="the inches", max_value=obstacles.MOST_INCHES, initial=3, label="Height or depth, ″"
    )
