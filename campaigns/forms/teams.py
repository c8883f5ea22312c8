from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Gear, Group, Warrior


class EditTeamForm(PageForm):
    name = fields.NameField(label="Team name")
    colour = fields.CharField()
    emblem = fields.CharField()


class AllowPastLimitsForm(PageForm):
    allow = fields.BooleanField(required=False)


class HireForm(AllowPastLimitsForm):
    unit = fields.CharField()
    name = fields.NameField(required=False)
    count = fields.WholeNumberField(what="the number to hire", max_value=99)
    style = fields.CharField(required=False)
    in_kind = fields.BooleanField(required=False)
    boon = fields.CharField(required=False)

    @property
    def gifts(self) -> list[str]:
        return self.data.getlist("gifts")


class ReinforceForm(AllowPastLimitsForm):
    group = fields.CampaignChoiceField(Group, "team__campaign")
    name = fields.NameField(required=False)
    style = fields.CharField(required=False)


class PickWarriorForm(PageForm):
    warrior = fields.CampaignChoiceField(Warrior, "team__campaign")


class RenameWarriorForm(PageForm):
    name = fields.NameField()
    group_name = fields.NameField(required=False, label="The group's name")


class ToWarriorOrStashForm(AllowPastLimitsForm):
    warrior = fields.CampaignChoiceField(Warrior, "team__campaign", required=False)


class BuyForm(ToWarriorOrStashForm):
    item = fields.CharField()


class BuyStyleForm(PickWarriorForm):
    style = fields.CharField()


class BuyGiftForm(PickWarriorForm):
    gift = fields.CharField()


class PickGearForm(PageForm):
    gear = fields.CampaignChoiceField(Gear, "team__campaign")


class MoveGearForm(PickGearForm, ToWarriorOrStashForm):
    pass


class SwapGearForm(PickWarriorForm):
    other = fields.CampaignChoiceField(Warrior, "team__campaign", label="Team-mate")
