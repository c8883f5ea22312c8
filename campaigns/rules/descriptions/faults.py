"""What is wrong with an edit to the rules: where in the data, and what the pages call that place."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.toml_files import WORDING
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import tag_name

NOUNS: dict[str, str] = WORDING["entry_nouns"]
# For the start of some of pydantic's messages.
PLAINER = {
    "input should": "it should",
    "string should": "it should",
    "field required": "it is missing",
    "extra inputs are not permitted": "there is no such field",
}
LONGEST_PART = 180


@dataclass(frozen=True)
class RuleFault:
    # Such as ("goods", "sword", "price").
    path: tuple[str, ...]
    cause: str

    @property
    def dotted_path(self) -> str:
        return _printable(".".join(self.path))

    def entries_and_field(self, rules: Rulebook, edits: Mapping[str, Any]) -> tuple[dict[str, str], str]:
        """The entries that lead to the fault, in words by slug, and then its field, if it is in one."""
        steps, holders, entries = list(self.path), [edits, rules], {}
        # Within an entry, `skills` and the like are fields that list slugs.
        tables = set(NOUNS)
        while len(steps) > 1 and steps[0] in tables:
            table, slug, *steps = steps
            holders = [_child(_child(each, table), slug) for each in holders]
            names = [name for each in holders if isinstance(name := _child(each, "name"), str) and name]
            entries[slug] = f"{NOUNS[table]} “{(names[0] if names else tag_name(slug))[:NAME_LENGTH]}”"
            tables = {"units", "kits", "styles", "equipment"}
        return entries, "".join(steps[:1])

    def sentence(self, *place: str) -> str:
        cause = next(
            (new + self.cause[len(old) :] for old, new in PLAINER.items() if self.cause.startswith(old)), self.cause
        )
        where, cause = _printable(", ".join(filter(None, place))), _printable(cause)
        return f"{where}: {cause}." if where else f"{cause[:1].upper()}{cause[1:]}."


class InvalidRules(Refusal):
    """Its own message gives each fault by its path. A form words them again, as its page does."""

    def __init__(self, faults: list[RuleFault]) -> None:
        super().__init__(" ".join(fault.sentence(fault.dotted_path) for fault in faults))
        self.faults = faults


def _child(parent: object, name: str) -> Any:
    return parent.get(name) if isinstance(parent, Mapping) else getattr(parent, name, None)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:LONGEST_PART]))
