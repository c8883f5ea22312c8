"""What every form that edits a campaign's rules has in common."""

from campaigns.forms.base import PageForm
from campaigns.models import Action
from campaigns.rules.descriptions.faults import InvalidRules, RuleFault
from campaigns.rules.descriptions.field_labels import field_label
from campaigns.rules.edits import Edits
from campaigns.rules.refusal import Refusal
from campaigns.services.house_rules import edit_rules


class BaseRulesForm(PageForm):
    def edits(self) -> Edits:
        raise NotImplementedError

    def save(self, *, replacing: bool = False, ask: bool = False) -> Action:
        edits = self.edits()
        try:
            return edit_rules(self.actor, edits=edits, replacing=replacing, ask=ask)
        except InvalidRules as invalid:
            named = [self.field_and_message_for(fault, edits) for fault in invalid.faults]
            raise Refusal(" ".join(words for _, words in named), field=named[0][0]) from None

    def field_and_message_for(self, fault: RuleFault, edits: Edits) -> tuple[str | None, str]:
        """The form's field that the fault is in, if it has one, and the fault in the page's words."""
        entries, field = fault.entries_and_field(self.campaign.rules, edits)
        return None, fault.sentence(*entries.values(), field_label(field))
