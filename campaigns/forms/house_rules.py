"""The house rules form, and the file that carries a campaign's own warbands and items to another."""

import json
import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from campaigns.forms.fields import WholeNumberField
from campaigns.forms.rules import BaseRulesForm
from campaigns.models.ruleset import ruleset_data
from campaigns.rules.descriptions.faults import RuleFault
from campaigns.rules.descriptions.house_rules import SETTINGS, WOUND_XP
from campaigns.rules.edits import Edits
from campaigns.rules.grades import GRADES
from campaigns.rules.json_size import count_values
from campaigns.rules.schema import HouseRules
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.services.house_rules import PRESETS
from campaigns.upgrades.from_0_1.own_slugs import OwnSlugs

ODDS_ROWS = 10
# Versions 2 and 4 only added fields. Version 3 marks the slugs of a campaign's own entries.
FILE_FORMAT, FILE_VERSION, LARGEST_FILE = "pitfighter-rules", 4, 1_000_000
# Checking keeps a report of every fault, at over 1 kB each.
MOST_VALUES = 30_000


class OddsField(forms.Field):
    def to_python(self, value: str | None) -> list[int] | None:
        if not (text := (value or "").strip()):
            return None
        odds = re.fullmatch(r"([1-9][0-9]?) *[-–:/] *([1-9][0-9]?)", text)
        if odds is None:
            raise forms.ValidationError(f"Write odds as two numbers from 1 to 99, such as 1-5, not “{text[:20]}”.")
        return [int(odds[1]), int(odds[2])]


class HouseRulesForm(BaseRulesForm):
    owner_minimum = WholeNumberField(what="the smallest wager", max_value=DEAREST)
    owner_maximum = WholeNumberField(what="the largest wager", max_value=DEAREST, required=False)
    spectator_maximum = WholeNumberField(what="the largest wager", max_value=DEAREST)
    stake_on_top = forms.BooleanField(required=False)
    fair_odds = forms.BooleanField(required=False)
    tipster = forms.BooleanField(required=False)
    starting_gold = WholeNumberField(what="the starting gold", max_value=DEAREST)
    grades = forms.MultipleChoiceField(choices=GRADES, required=False, widget=forms.CheckboxSelectMultiple)
    fighters = WholeNumberField(what="the number who may fight", max_value=40)
    wound_xp = forms.ChoiceField(choices=WOUND_XP)
    underdog = forms.BooleanField(required=False)
    rout_tests = forms.BooleanField(required=False)
    spear_range = WholeNumberField(what="the range", max_value=99)
    hammer_range = WholeNumberField(what="the range", max_value=99)
    typed_dice = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            setting = SETTINGS[name]
            field.label = f"{setting.label}, in {setting.unit}" if setting.unit else setting.label
            field.help_text = setting.printed
        for row in range(ODDS_ROWS):
            gap = WholeNumberField(what="the gap", min_value=0, max_value=DEAREST, required=False)
            for name, label, field in (
                ("gap", "From a gap of", gap),
                ("low", "Low Man", OddsField(required=False)),
                ("high", "High Man", OddsField(required=False)),
            ):
                field.widget.attrs["aria-label"] = f"{label}, row {row + 1}"
                self.fields[f"{name}{row}"] = field

    @staticmethod
    def initial_for(house: HouseRules) -> dict[str, Any]:
        initial = house.model_dump()
        for row, band in enumerate(house.odds):
            low, high = ("-".join(map(str, odds)) for odds in (band.low_man, band.high_man))
            initial |= {f"gap{row}": band.from_gap, f"low{row}": low, f"high{row}": high}
        return initial

    @property
    def setting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    @property
    def odds_rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{row}"] for name in ("gap", "low", "high")] for row in range(ODDS_ROWS)]

    def clean(self) -> dict[str, Any]:
        given, self.odds = self.cleaned_data, []
        for row in range(ODDS_ROWS):
            cells = {name: given.get(f"{name}{row}") for name in ("gap", "low", "high")}
            if None not in cells.values():
                self.odds.append({"from_gap": cells["gap"], "low_man": cells["low"], "high_man": cells["high"]})
            elif any(cell is not None for cell in cells.values()) and not self.errors:
                blank = next(name for name, cell in cells.items() if cell is None)
                self.add_error(f"{blank}{row}", f"Fill in all of row {row + 1} of the odds chart, or none of it.")
        return given

    def field_and_message_for(self, fault: RuleFault, edits: Edits) -> tuple[str | None, str]:
        name = "".join(fault.path[1:2])
        return name if name in self.fields else None, fault.sentence(SETTINGS[name].label if name else "")

    def edits(self) -> Edits:
        return {"house": {name: self.cleaned_data[name] for name in self.base_fields} | {"odds": self.odds}}


class PresetForm(BaseRulesForm):
    preset = forms.ChoiceField(choices={slug: name for slug, (name, _) in PRESETS.items()})

    def edits(self) -> Edits:
        return {"house": PRESETS[self.cleaned_data["preset"]][1]}


def rules_file_content(edits: Edits) -> dict[str, Any]:
    content = {table: entries for table, entries in edits.items() if table != "house"}
    return {"format": FILE_FORMAT, "version": FILE_VERSION, "rules": content}


def as_base64(upload: UploadedFile) -> str:
    """A file as a field that can be sent again. URL-safe, so it does not grow when a browser encodes it."""
    return urlsafe_base64_encode(upload.read(LARGEST_FILE + 1))


class RulesFileForm(BaseRulesForm):
    """Reads an uploaded rules file from `content`, where the view has put the file in base64."""

    file = forms.FileField(label="A rules file from another campaign", required=False)
    has_plain_slugs = False

    def clean_file(self) -> Edits:
        if not self.data.get("content"):
            raise forms.ValidationError("Choose a rules file.")
        try:
            saved = urlsafe_base64_decode(self.data.get("content", ""))
            if len(saved) > LARGEST_FILE:
                raise forms.ValidationError("A rules file is at most 1 MB.")
            if count_values(saved) > MOST_VALUES:
                raise forms.ValidationError(f"A rules file holds at most {MOST_VALUES:,} values.")
            content = json.loads(saved)
        except json.JSONDecodeError as error:
            raise forms.ValidationError(f"That is not a rules file: its JSON breaks at line {error.lineno}.") from None
        except (ValueError, RecursionError):
            raise forms.ValidationError("That is not a rules file: it should be JSON, saved as Unicode text.") from None
        is_ours = isinstance(content, dict) and content.get("format") == FILE_FORMAT
        if not (is_ours and isinstance(content.get("rules"), dict)):
            raise forms.ValidationError(f"That is not a rules file: it needs “format”: “{FILE_FORMAT}”, and “rules”.")
        if content.get("version") not in range(1, FILE_VERSION + 1):
            raise forms.ValidationError(f"This site reads rules files up to version {FILE_VERSION}.")
        if "house" in content["rules"]:
            raise forms.ValidationError("House rules are set on their own page, not by a file.")
        rules: Edits = content["rules"]
        if content["version"] < 3:
            self.has_plain_slugs = True
            return OwnSlugs(ruleset_data(self.campaign.edits_id), rules).rules(rules)
        return rules

    def field_and_message_for(self, fault: RuleFault, edits: Edits) -> tuple[str | None, str]:
        """Whoever mends the file also needs the path, as the file spells it."""
        _, words = super().field_and_message_for(fault, edits)
        words = f"{words[:-1]} ({fault.dotted_path} in the file)."
        return None, words.replace(OWN_SUFFIX, "") if self.has_plain_slugs else words

    def edits(self) -> Edits:
        edits: Edits = self.cleaned_data["file"]
        return edits
