from typing import Any, Self

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Gear, Member
from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.career import WarriorSheet
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import STATS, Warband
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.warband_content import entries_offered, items_offered, slugs_named_by_units
from pitfighter.matches.forms.results import ResultForm

MOST_XP = 9999


class CorrectionForm(PageForm):
    reason = fields.NameField(max_length=200, label="Why?", help_text="Every member will be able to read it.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Field ids start with the form's name, since a page holds several of these forms, each with a reason.
        super().__init__(*args, auto_id=f"{type(self).__name__}-%s", **kwargs)
        self.fields["reason"] = self.fields.pop("reason")


class AmendForm(CorrectionForm, ResultForm):
    """`die-ENTRANT` holds that team's winnings die."""

    rule = None  # type: ignore[assignment]

    def winnings_dice(self) -> dict[str, int]:
        dice = {name.removeprefix("die-"): str(face) for name, face in self.data.items() if name.startswith("die-")}
        if not set(dice.values()) <= set("123456"):
            raise Refusal("A winnings die shows 1 to 6.")
        return {slug: int(face) for slug, face in dice.items()}


class UndoForm(CorrectionForm):
    task = fields.CharField(required=False)


class AdjustGoldForm(CorrectionForm):
    amount = fields.WholeNumberField(
        what="the amount", min_value=-LARGEST_AMOUNT, help_text="In gc. A minus sign takes gold away, even into debt."
    )


class AdjustXPForm(CorrectionForm):
    amount = fields.WholeNumberField(
        what="the XP", min_value=-MOST_XP, max_value=MOST_XP, label="XP", help_text="A minus sign takes it away."
    )


class AdjustCharacteristicForm(CorrectionForm):
    stat = fields.ChoiceField(choices={stat: stat for stat in STATS}, label="Characteristic")
    amount = fields.WholeNumberField(
        what="the change", min_value=-9, max_value=9, label="Change", help_text="Such as 1 or -1."
    )


class TeachSkillForm(CorrectionForm):
    skill = fields.ChoiceField(widget=fields.QuickSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            self.with_choices("skill", {slug: slug for slug in self.campaign.rules.skills})

    def with_skills_for(self, sheet: WarriorSheet) -> Self:
        """Offers the common skills, and those of his own warband and unit."""
        rules = self.campaign.rules
        lists: dict[str, dict[str, str]] = {}
        for skill in entries_offered(
            rules, "skills", sheet.warband, slugs_named_by_units(rules, "skills", [sheet.unit])
        ).values():
            lists.setdefault(rules.skill_lists[skill.list], {})[skill.slug] = skill.name
        return self.with_choices("skill", lists)


class RemoveSkillOrInjuryForm(CorrectionForm):
    mark = fields.CharField(widget=fields.QuickSelect, label="Which one?")


class GiveItemForm(CorrectionForm):
    item = fields.ChoiceField(widget=fields.QuickSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            self.with_choices(
                "item", {slug: slug for slug, item in self.campaign.rules.items.items() if not item.becomes}
            )

    def with_items_for(self, warband: Warband) -> Self:
        items = [item for item in items_offered(self.campaign.rules, warband).values() if not item.becomes]
        kinds = {
            name: {item.slug: item.name for item in items if item.category == kind} for kind, name in CATEGORIES.items()
        }
        return self.with_choices("item", kinds)


class TakeItemForm(CorrectionForm):
    gear = fields.CampaignChoiceField(Gear, "team__campaign", label="Item")


class HandOverForm(CorrectionForm):
    seat = fields.CampaignChoiceField(Member, "campaign", label="New owner")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = self.fields["seat"]
        assert isinstance(seats, fields.CampaignFieldMixin)
        seats.queryset = seats.queryset.people()
