from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import TypedForm
from campaigns.forms.teams import EditTeamForm
from campaigns.models.ledger import LARGEST_AMOUNT
from pitfighter.transfers.roster_files import parsing

EXAMPLE = "Odo, Pit King, 20 XP: flail, helmet\n3 Pursuers: trident, net\nGold: 40"


class RosterFileForm(forms.Form):
    file = forms.FileField(
        required=False,
        label="A file",
        help_text="A typed list, CSV, xlsx, Markdown, Toolheim YAML or this app's own export.",
    )
    pasted = forms.CharField(
        required=False,
        strip=False,
        label="Or paste or type it",
        help_text="A list from your notes, a chat or a forum, or cells from a spreadsheet.",
        widget=forms.Textarea({"rows": 8, "placeholder": EXAMPLE}),
    )

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Pick a file or paste a roster: one of the two.")
        return self.cleaned_data

    def parse(self) -> parsing.ParsedRoster:
        if file := self.cleaned_data["file"]:
            return parsing.parse_file(file.read(parsing.LARGEST_FILE + 1))
        return parsing.parse_text(self.cleaned_data["pasted"])


class ImportTeamForm(EditTeamForm):
    gold = fields.WholeNumberField(what="the gold", min_value=-LARGEST_AMOUNT, label="Treasury, in gc")


class CampaignFileForm(TypedForm):
    file = forms.FileField(label="The campaign's file")
    key = fields.OneTimeKeyField()
