from typing import Any

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Gear, Member
from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import STATS
from campaigns.rules.schema.base import CATEGORIES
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

    def dice(self) -> dict[str, int]:
        dice = {name.removeprefix("die-"): str(face) for name, face in self.data.items() if name.startswith("die-")}
        if not set(dice.values()) <= set("123456"):
            raise Refusal("A winnings die shows 1 to 6.")
        return {slug: int(face) for slug, face in dice.items()}


class UndoForm(CorrectionForm):
    task = fields.CharField(required=False)


class GoldForm(CorrectionForm):
    amount = fields.WholeNumberField(
        what="the amount", min_value=-LARGEST_AMOUNT, help_text="In gc. A minus sign takes gold away, even into debt."
    )


class XPForm(CorrectionForm):
    amount = fields.WholeNumberField(
        what="the XP", min_value=-MOST_XP, max_value=MOST_XP, label="XP", help_text="A minus sign takes it away."
    )


class CharacteristicForm(CorrectionForm):
    stat = fields.ChoiceField(choices={stat: stat for stat in STATS}, label="Characteristic")
    amount = fields.WholeNumberField(
        what="the change", min_value=-9, max_value=9, label="Change", help_text="Such as 1 or -1."
    )


class TeachSkillForm(CorrectionForm):
    skill = fields.ChoiceField(widget=fields.QuickSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = self.campaign.rules
        lists = {
            name: {skill.slug: skill.name for skill in rules.skills.values() if skill.list == slug}
            for slug, name in rules.skill_lists.items()
        }
        self.with_choices("skill", lists)


class RemoveMarkForm(CorrectionForm):
    mark = fields.CharField(widget=fields.QuickSelect, label="Which one?")


class GiveItemForm(CorrectionForm):
    item = fields.ChoiceField(widget=fields.QuickSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        items = [item for item in self.campaign.rules.items.values() if not item.becomes]
        kinds = {
            name: {item.slug: item.name for item in items if item.category == kind} for kind, name in CATEGORIES.items()
        }
        self.with_choices("item", kinds)


class TakeItemForm(CorrectionForm):
    gear = fields.CampaignChoiceField(Gear, "team__campaign", label="Item")


class HandOverForm(CorrectionForm):
    seat = fields.CampaignChoiceField(Member, "campaign", label="New owner")
