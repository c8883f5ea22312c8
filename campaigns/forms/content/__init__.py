"""The forms for a campaign's own content, by the kind that a page's address names."""

from campaigns.forms.content.base import BaseEntryForm
from campaigns.forms.content.equipment import EquipmentListForm, StyleForm
from campaigns.forms.content.hired_swords import HiredSwordForm
from campaigns.forms.content.items_skills_monsters import ItemForm, MonsterForm, SkillForm
from campaigns.forms.content.lores import LoreForm
from campaigns.forms.content.races import RaceForm
from campaigns.forms.content.warbands import UnitForm, WarbandForm

EDITORS: dict[str, type[BaseEntryForm]] = {
    "warband": WarbandForm,
    "unit": UnitForm,
    "list": EquipmentListForm,
    "style": StyleForm,
    "item": ItemForm,
    "skill": SkillForm,
    "monster": MonsterForm,
    "hired-sword": HiredSwordForm,
    "lore": LoreForm,
    "race": RaceForm,
}
